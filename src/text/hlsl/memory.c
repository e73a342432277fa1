// Byte-address buffers and atomics. byte_access has left each access to a storage buffer with a
// view of its own, which is printed as a method's receiver and its first argument.
#include "text/hlsl/parts.h"

static const Instruction *view_of(const Printer *p, const Instruction *access) {
    const Instruction *pointer = &p->code[access->operands[0]];
    return pointer->op == OP_BUFFER_VIEW ? pointer : NULL;
}

// `buffer.Load2(offset` for words, and `buffer.Load<float16_t>(offset` for anything else.
static void begin_buffer_access(Printer *p, const Instruction *access, const char *method) {
    const Instruction *view = view_of(p, access);
    Type type = pointee_of(view->type);
    print_value(p, view->operands[0], AS_BASE);
    put(p, method);
    if (scalar_of(type) != TYPE_U32) {
        require_shader_model(p, 62, "a buffer's 16- or 64-bit number", access->at);
        put(p, "<");
        print_type(p, type);
        put(p, ">");
    } else if (type != TYPE_U32) {
        put_bytes(p, &"1234"[rows_of(type) - 1], 1);
    }
    put(p, "(");
    print_value(p, view->operands[1], ANYWHERE);
}

static void print_buffer_load(Printer *p, const Instruction *load) {
    begin_buffer_access(p, load, ".Load");
    put(p, ")");
}

static void print_buffer_store(Printer *p, const Instruction *store) {
    begin_buffer_access(p, store, ".Store");
    put(p, ", ");
    print_value(p, store->operands[1], ANYWHERE);
    put(p, ")");
}

const Spelling *choose_hlsl_load(Printer *p, const Instruction *instruction) {
    static const Spelling from_buffer = {CUSTOM(print_buffer_load, PRIMARY)};
    return view_of(p, instruction) ? &from_buffer : NULL;
}

const Spelling *choose_hlsl_store(Printer *p, const Instruction *instruction) {
    static const Spelling to_buffer = {CUSTOM(print_buffer_store, PRIMARY)};
    return view_of(p, instruction) ? &to_buffer : NULL;
}

void print_hlsl_buffer_length(Printer *p, const Instruction *instruction) {
    Type pointer = value_type(p, instruction->operands[0]);
    begin_size_query(p, with_pointee(pointer, buffer_type(p->module, 0, 0)));
    print_value(p, instruction->operands[0], ANYWHERE);
    put(p, ")");
}

// ---- Atomics ----

static const char *interlocked_name(Op op) {
    switch (op) {
    case OP_ATOMIC_ADD:
    case OP_ATOMIC_SUB: return "InterlockedAdd";
    case OP_ATOMIC_MAX:
    case OP_ATOMIC_STORE_MAX: return "InterlockedMax";
    case OP_ATOMIC_MIN:
    case OP_ATOMIC_STORE_MIN: return "InterlockedMin";
    case OP_ATOMIC_AND: return "InterlockedAnd";
    case OP_ATOMIC_LOAD:
    case OP_ATOMIC_OR: return "InterlockedOr";
    case OP_ATOMIC_XOR: return "InterlockedXor";
    case OP_ATOMIC_COMPARE_EXCHANGE_WEAK: return "InterlockedCompareExchange";
    default: return "InterlockedExchange";
    }
}

static Type atomic_value_type(const Printer *p, const Instruction *atomic) {
    return atomic->count > 1 ? value_type(p, atomic->operands[1]) : atomic->type;
}

static bool is_wide_atomic(const Printer *p, const Instruction *atomic) {
    return fixed_types[atomic_value_type(p, atomic)].size == 8;
}

// FXC would saturate a difference of two literals.
static void print_negated_constant(Printer *p, Value constant) {
    uint32_t negated = 0 - (uint32_t)constant_integer(p->module, constant);
    print_value(p, u32_constant(p->module, negated), ANYWHERE);
}

static void print_atomic_operand(Printer *p, const Instruction *atomic) {
    Type type = atomic_value_type(p, atomic);
    if (atomic->op == OP_ATOMIC_LOAD)
        print_typed_value(p, zero_constant(p->module, type), ANYWHERE);
    else if (atomic->op == OP_ATOMIC_SUB && type == TYPE_U32 && is_constant(atomic->operands[1]))
        print_negated_constant(p, atomic->operands[1]);
    else if (atomic->op == OP_ATOMIC_SUB)
        print_pattern(p, type == TYPE_I32 ? "asint(0u - asuint($1))" : "0u - $+1", atomic);
    else if (is_vector(type))
        print_pattern(p, "uint64_t($.1.x) | (uint64_t($.1.y) << 32u)", atomic);
    else
        print_typed_value(p, atomic->operands[1], ANYWHERE);
}

// All but the argument that takes the old value, and the closing parenthesis.
static void begin_interlocked(Printer *p, const Instruction *atomic) {
    const Instruction *view = view_of(p, atomic);
    if (view)
        print_pattern(p, "$.0.", view);
    put(p, interlocked_name(atomic->op));
    if (view && is_wide_atomic(p, atomic))
        put(p, "64");
    print_pattern(p, view ? "($1, " : "($0, ", view ? view : atomic);
    print_atomic_operand(p, atomic);
}

static void print_atomic_update(Printer *p, const Instruction *atomic) {
    begin_interlocked(p, atomic);
    put(p, ")");
}

static void print_atomic_fetch(Printer *p, const Instruction *atomic) {
    begin_interlocked(p, atomic);
    print_pattern(p, ", $R)", atomic);
}

static void print_atomic_store(Printer *p, const Instruction *atomic) {
    Identifier unused = new_temporary(p);
    print_declaration(p, atomic_value_type(p, atomic), unused);
    next_statement(p);
    begin_interlocked(p, atomic);
    put(p, ", ");
    put_identifier(p, unused);
    put(p, ")");
}

static void print_result_member(Printer *p, const Instruction *atomic, uint32_t index) {
    print_pattern(p, "$R.", atomic);
    put_identifier(p, member_name(p, atomic->type, index));
}

static void print_compare_exchange(Printer *p, const Instruction *atomic) {
    begin_interlocked(p, atomic);
    print_pattern(p, ", $2, ", atomic);
    print_result_member(p, atomic, 0);
    print_pattern(p, ")\n", atomic);
    print_result_member(p, atomic, 1);
    put(p, " = ");
    print_result_member(p, atomic, 0);
    print_pattern(p, " == $-1", atomic);
}

// Between two barriers nobody can be writing. FXC takes only a plain load for uniform.
static bool is_uniform_load(const Printer *p, const Instruction *atomic) {
    return atomic->op == OP_ATOMIC_LOAD && !view_of(p, atomic) &&
           atomic + 1 < p->code + p->function->count && atomic[-1].op == OP_WORKGROUP_BARRIER &&
           atomic[1].op == OP_WORKGROUP_BARRIER;
}

#define STATEMENT(function) CUSTOM(function, PRIMARY), .flags = SPELLED_AS_STATEMENT

const Spelling *choose_hlsl_atomic(Printer *p, const Instruction *instruction) {
    static const Spelling update = {CUSTOM(print_atomic_update, PRIMARY)};
    static const Spelling wide_update = {CUSTOM(print_atomic_update, PRIMARY), .repeated = 2};
    static const Spelling fetch = {STATEMENT(print_atomic_fetch)};
    static const Spelling store = {STATEMENT(print_atomic_store)};
    static const Spelling compare_exchange = {STATEMENT(print_compare_exchange), .repeated = 2};
    static const Spelling plain_load = {PATTERN("$0", PRIMARY)};
    if (is_uniform_load(p, instruction))
        return &plain_load;
    if (is_made_of(atomic_value_type(p, instruction), FLOATS))
        refuse_feature(p->module->context, instruction->at, "an atomic float", "HLSL", NULL);
    if (is_wide_atomic(p, instruction))
        require_shader_model(p, 66, "a 64-bit atomic", instruction->at);
    switch (instruction->op) {
    case OP_ATOMIC_STORE: return &store;
    case OP_ATOMIC_EXCHANGE: return &fetch;
    case OP_ATOMIC_COMPARE_EXCHANGE_WEAK: return &compare_exchange;
    case OP_ATOMIC_STORE_MIN:
    case OP_ATOMIC_STORE_MAX: return &wide_update;
    default: return has_users(p, instruction) ? &fetch : &update;
    }
}
