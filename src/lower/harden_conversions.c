// A float that is converted to an integer becomes the nearest number that both types hold
// (WGSL #floating-point-conversion): 1e20f gives 2147483520i, and an infinite f16 gives 65504i.
#include "lower/harden_steps.h"

#include <math.h>

static int significand_bits(Type type) {
    if (scalar_of(type) == TYPE_F16)
        return 11;
    return scalar_of(type) == TYPE_F32 ? 24 : 53;
}

static Value saturate_conversion(Rewriter *r, void *state, Instruction *instruction) {
    (void)state;
    Value *operand = &instruction->operands[0];
    Type from = type_of(r->b, *operand);
    if (!is_made_of(instruction->type, INTEGERS))
        return KEEP;
    bool is_signed = is_made_of(instruction->type, SIGNED_INTEGERS);
    int bits = (int)bit_width(instruction->type) - is_signed;
    int spacing_bits = bits > significand_bits(from) ? bits - significand_bits(from) : 0;
    double end = ldexp(1, bits);
    double low = is_signed ? -end : 0;
    double high = end - ldexp(1, spacing_bits);
    if (scalar_of(from) == TYPE_F16) {
        low = fmax(low, -LARGEST_HALF);
        high = fmin(high, LARGEST_HALF);
    }
    Value operands[3] = {*operand};
    operands[1] = float_constant(r->module, from, low);
    operands[2] = float_constant(r->module, from, high);
    *operand = emit_list(r->b, OP_CLAMP, from, 0, operands, 3);
    return KEEP;
}

const Lowering saturate_conversions = {
    .name = "saturate_conversions",
    .ops = OPS(OP_CONVERT),
    .rewrite = saturate_conversion,
    .subjects = FLOATS,
};
