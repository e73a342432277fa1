// Clamps indices (WGSL #out-of-bounds-access-sec). A pointer is clamped where it is formed, so
// whatever is done with it later is safe.
#include "lower/harden_steps.h"

static uint32_t guarantee_for(Type base) {
    Space space = space_of(base);
    return space == SPACE_UNIFORM || space == SPACE_STORAGE || space == SPACE_ADDRESS
               ? KRAIT_BUFFER_BOUNDS
               : KRAIT_INDEX_BOUNDS;
}

// Zero for an array of bindings and one behind a buffer address, which no target can count.
static Value emit_unfixed_length(Builder *b, Value array) {
    Type type = type_of(b, array);
    OverrideId override = type_info(b->module, pointee_of(type))->count_override;
    if (override)
        return emit_size(b, (Early){0, override});
    const Instruction *source = &b->code[array];
    if (space_of(type) != SPACE_STORAGE ||
        (source->op == OP_GLOBAL && global_at(b->module, source->detail)->is_binding_array))
        return 0;
    return emit_typed(b, OP_ARRAY_LENGTH, TYPE_U32, 0, array, 0);
}

// WebGPU binds at least one element of a runtime-sized array.
static bool needs_check(const Rewriter *r, Hardening *hardening, Type base, uint32_t count) {
    if (!(hardening->guarantees & guarantee_for(base)))
        return false;
    if (count || is_constant(r->old[r->position].operands[1]))
        return !is_below(range_of_operand(r, hardening, 1), larger_of(count, 1));
    return !is_below_length(ranges_for(r, hardening), r->position);
}

Value emit_index_test(Rewriter *r, Hardening *hardening, const Instruction *element) {
    Builder *b = r->b;
    Value base = element->operands[0];
    Value index = element->operands[1];
    uint32_t count = type_info(r->module, pointee_of(type_of(b, base)))->count;
    if (is_constant_index_inside(r->module, r->old, &r->old[r->position]) ||
        !needs_check(r, hardening, type_of(b, base), count))
        return 0;
    Value end = count ? u32_constant(r->module, count) : emit_unfixed_length(b, base);
    if (!end)
        return 0;
    if (bit_width(type_of(b, index)) < 64)
        return emit2(b, OP_LESS, emit_as_u32(b, index), end);
    Value wide = emit_convert(b, index, TYPE_U64);
    return emit2(b, OP_LESS, wide, emit_convert(b, end, TYPE_U64));
}

static Value clamp_index(Rewriter *r, void *state, Instruction *instruction) {
    Hardening *hardening = state;
    Builder *b = r->b;
    Value base = instruction->operands[0];
    Value *index = &instruction->operands[1];
    Type type = type_of(b, base);
    uint32_t count = type_info(r->module, pointee_of(type))->count;
    if (is_constant_index_inside(r->module, b->code, instruction) ||
        !needs_check(r, hardening, type, count))
        return KEEP;
    if (count == 1) {
        *index = u32_constant(r->module, 0);
    } else if (count) {
        Value given = emit_as_u32(b, *index);
        *index = emit_typed(b, OP_MIN, TYPE_U32, 0, given, u32_constant(r->module, count - 1));
    } else {
        Value length = emit_unfixed_length(b, base);
        *index = length ? emit_clamp_below(b, *index, length) : *index;
    }
    return KEEP;
}

// Most indices pick a vector's component, and many functions have no other. The search has no
// branch on the operation, which comes at random.
static bool has_doubtful_index(Rewriter *r, void *state, const Function *function) {
    enum { BATCH = 64 };
    (void)state;
    const Instruction *code = function->code;
    if (!has_op(&function->ops, OP_ELEMENT) && !has_op(&function->ops, OP_ELEMENT_POINTER))
        return false;
    for (Value first = 0; first < function->count; first += BATCH) {
        uint64_t elements = 0;
        for (Value value = smaller_of(first + BATCH, function->count); value-- > first;)
            elements = elements << 1 | (code[value].op == OP_ELEMENT) |
                       (code[value].op == OP_ELEMENT_POINTER);
        for (; elements; elements &= elements - 1)
            if (!is_constant_index_inside(r->module, code, &code[first + lowest_bit(elements)]))
                return true;
    }
    return false;
}

const Lowering clamp_indices = {
    .name = "clamp_indices",
    .ops = OPS(OP_ELEMENT, OP_ELEMENT_POINTER),
    .wants = has_doubtful_index,
    .rewrite = clamp_index,
};
