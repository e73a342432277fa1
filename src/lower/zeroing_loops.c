#include "lower/zeroing_loops.h"

#include "lower/harden_steps.h"

enum { LARGEST_PLAIN_ZERO = 256 }; // In bytes.

static bool is_large_aggregate(const Module *module, Type type) {
    const TypeInfo *info = type_info(module, type);
    return (info->flags & HAS_ARRAY) && info->size > LARGEST_PLAIN_ZERO;
}

bool is_large_zero(const Module *module, Value value) {
    return is_constant(value) && is_zero_constant(module, value) &&
           is_large_aggregate(module, constant_at(module, value)->type);
}

static void zero_each_part(Builder *b, Value pointer, Value start) {
    Module *module = b->module;
    Type type = pointee_of(type_of(b, pointer));
    uint32_t count = type_info(module, type)->count;
    limit_parts(b, start);
    if (!is_large_aggregate(module, type)) {
        emit_store(b, pointer, zero_constant(module, type));
    } else if (kind_of(module, type) == KIND_STRUCT) {
        for (uint32_t i = 0; i < count; i++)
            zero_each_part(b, emit_member(b, pointer, i), start);
    } else {
        Value first = u32_constant(module, 0);
        Value end = u32_constant(module, count);
        CountedLoop loop = begin_counted_loop(b, first, end, u32_constant(module, 1));
        zero_each_part(b, emit_element(b, pointer, loop.index), start);
        end_counted_loop(b, loop);
    }
}

void zero_by_loops(Builder *b, Value pointer) {
    zero_each_part(b, pointer, b->count);
}

// Few modules have such a constant, and the others need no walk.
static void *find_large_zero(Rewriter *r, const void *settings) {
    (void)settings;
    Module *module = r->module;
    for (uint32_t i = 1; i < module->constants.count; i++)
        if (module->constants.items[i].type >= FIRST_TABLE_TYPE &&
            is_large_zero(module, CONSTANT_BIT + i))
            return module;
    return NULL;
}

static Value replace_large_zero(Rewriter *r, void *state, Instruction *instruction) {
    (void)state;
    Builder *b = r->b;
    if (!instruction->count ||
        !is_large_zero(r->module, instruction->operands[instruction->count - 1]))
        return KEEP;
    if (instruction->op == OP_STORE) {
        zero_by_loops(b, instruction->operands[0]);
        return HANDLED;
    }
    Value variable = emit_variable(b, instruction->detail, pointee_of(instruction->type), 0);
    zero_by_loops(b, variable);
    return variable;
}

const Lowering zeroing_loops = {
    .name = "zeroing loops",
    .ops = OPS(OP_VARIABLE, OP_STORE),
    .start = find_large_zero,
    .rewrite = replace_large_zero,
};
