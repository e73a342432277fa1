// Shift counts wrap at the width (WGSL #bit-expr), and bit ranges end there
// (#extractBits-signed-builtin).
#include "lower/harden_steps.h"

static Value mask_shift(Rewriter *r, void *state, Instruction *instruction) {
    uint32_t width = bit_width(instruction->type);
    if (is_below(range_of_operand(r, state, 1), width))
        return KEEP;
    Value *count = &instruction->operands[1];
    Type type = type_of(r->b, *count);
    *count =
        emit_typed(r->b, OP_AND, type, 0, *count, integer_constant(r->module, type, width - 1));
    return KEEP;
}

const Lowering mask_shifts = {
    .name = "mask_shifts",
    .ops = OPS(OP_SHIFT_LEFT, OP_SHIFT_RIGHT),
    .rewrite = mask_shift,
};

static Value clamp_bit_range(Rewriter *r, void *state, Instruction *instruction) {
    uint32_t width = bit_width(instruction->type);
    Value *offset = &instruction->operands[instruction->count - 2];
    Value *count = offset + 1;
    int64_t last_offset = range_of_operand(r, state, instruction->count - 2).high;
    if (last_offset + range_of_operand(r, state, instruction->count - 1).high <= width)
        return KEEP;
    Value end = u32_constant(r->module, width);
    if (last_offset > width)
        *offset = emit2(r->b, OP_MIN, *offset, end);
    Value room = emit2(r->b, OP_SUBTRACT, end, *offset);
    *count = emit2(r->b, OP_MIN, *count, room);
    return KEEP;
}

const Lowering clamp_bit_ranges = {
    .name = "clamp_bit_ranges",
    .ops = OPS(OP_EXTRACT_BITS, OP_INSERT_BITS),
    .rewrite = clamp_bit_range,
};
