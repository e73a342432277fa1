// Building a function's body. The builder never folds or drops anything.
//
// Give each emitting call its own statement: C leaves the order of arguments open, so two in one
// call would make our output depend on the compiler.
#ifndef KRAIT_IR_BUILDER_H
#define KRAIT_IR_BUILDER_H

#include "ir/constants.h"
#include "ir/textures.h"

typedef struct Builder {
    Module *module;
    FunctionId function;
    Instruction *code; // Moves as it grows.
    uint32_t count, capacity;
    uint32_t expected_count;
    uint32_t at;    // What new instructions get as their place in the source,
    uint32_t flags; // and as their flags.
    uint32_t scalars;
    OpSet ops;
} Builder;

// Starts a new body for the function. Several builders may be open at once.
void begin_body(Builder *b, Module *module, FunctionId function, uint32_t expected_count);

// The same, but it takes no memory until the first instruction is emitted. Up to then, raising its
// `count` takes over that many of `prefix`, which is only read.
void begin_body_from(Builder *b, Module *module, FunctionId function, uint32_t expected_count,
                     const Instruction *prefix);

static inline bool has_own_code(const Builder *b) {
    return b->capacity != 0;
}

// Emits OP_PARAMETER for each of the function's parameters. They must come first.
void emit_parameters(Builder *b);

// Gives the body to the function. It does not touch the module's `order`.
void finish_body(Builder *b);
void finish_body_untrimmed(Builder *b); // It keeps the unused end of its array too.

void grow_body(Builder *b); // Makes room for one more, at least.

static inline Type type_of(const Builder *b, Value value) {
    return type_in(b->module, b->code, value);
}

// ---- With the type given. Nothing is checked. ----

// The operands end at the first zero.
static inline Value emit_typed(Builder *b, Op op, Type type, uint32_t detail, Value first,
                               Value second) {
    if (UNLIKELY(b->count >= b->capacity))
        grow_body(b);
    uint16_t count = (uint16_t)((first != 0) + (second != 0));
    b->code[b->count] = (Instruction){(uint16_t)op,
                                      count,
                                      type,
                                      b->at,
                                      b->flags & 255,
                                      detail & 0xFFFFFF,
                                      .operands = {first, second}};
    add_op(&b->ops, op);
    b->scalars |= scalar_hint(type);
    return b->count++;
}

Value emit_list(Builder *b, Op op, Type type, uint32_t detail, const Value *operands,
                uint32_t count);

// For an instruction without a value: a bracket, a jump, a barrier. The operand may be zero.
static inline void emit_statement(Builder *b, Op op, Value operand) {
    emit_typed(b, op, TYPE_VOID, 0, operand, 0);
}

// ---- With the type inferred. Operands that do not fit the operation are an error. ----

Value emit_operation(Builder *b, Op op, const Value *operands, uint32_t count);
Value emit1(Builder *b, Op op, Value first);
Value emit2(Builder *b, Op op, Value first, Value second);
Value emit3(Builder *b, Op op, Value first, Value second, Value third);
Value emit_texture(Builder *b, Op op, const TextureOperands *operands);
Value emit_call(Builder *b, FunctionId function, const Value *arguments, uint32_t count);

// `initial` may be zero, for none. Returns the pointer.
static inline Value emit_variable(Builder *b, Name name, Type type, Value initial) {
    Type pointer = pointer_to(type, SPACE_FUNCTION, ACCESS_READ_WRITE);
    return emit_typed(b, OP_VARIABLE, pointer, name, initial, 0);
}

static inline Value emit_global(Builder *b, GlobalId global) {
    return emit_typed(b, OP_GLOBAL, global_at(b->module, global)->pointer, global, 0, 0);
}

Value emit_override(Builder *b, OverrideId override);

// A length or a workgroup size, in u32. One that is absent is 1.
Value emit_size(Builder *b, Early size);

static inline Value emit_load(Builder *b, Value pointer) {
    return emit_typed(b, OP_LOAD, pointee_of(b->code[pointer].type), 0, pointer, 0);
}

static inline void emit_store(Builder *b, Value pointer, Value value) {
    emit_typed(b, OP_STORE, TYPE_VOID, 0, pointer, value);
}

// These take a composite and give a value, or take a pointer to one and give a pointer.
Value emit_member(Builder *b, Value base, uint32_t index);
Value emit_element(Builder *b, Value base, Value index);
Value emit_part(Builder *b, Value base, uint32_t index); // Whichever of the two fits.

// A swizzle of one component is an ELEMENT.
Value emit_swizzle(Builder *b, Value vector, uint32_t swizzle);

Value emit_construct(Builder *b, Type type, const Value *parts, uint32_t count);

// These three return the value itself when it has the type already.
Value emit_convert(Builder *b, Value value, Type scalar); // Keeps its shape.
Value emit_bitcast(Builder *b, Value value, Type type);
Value emit_splat(Builder *b, Value value, uint32_t count); // A scalar constant gives a constant.

// `for (index = first; index < end; index += step) { ... }`, in u32.
typedef struct CountedLoop {
    Value counter, step;
    Value index; // For the body to use.
} CountedLoop;

CountedLoop begin_counted_loop(Builder *b, Value first, Value end, Value step);
void end_counted_loop(Builder *b, CountedLoop loop);

#endif
