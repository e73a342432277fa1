// A float that is converted to an integer becomes the nearest number that both types hold
// (WGSL #floating-point-conversion): 1e20f gives 2147483520i, and an infinite f16 gives 65504i.
#include "lower/harden_steps.h"

#include <math.h>

static int significand_bits(Type type) {
    if (scalar_of(type) == TYPE_F16)
        return 11;
    return scalar_of(type) == TYPE_F32 ? 24 : 53;
}

Value emit_clamp_to_fit(Builder *b, Value value, Type integer) {
    Type from = type_of(b, value);
    bool is_signed = is_made_of(integer, SIGNED_INTEGERS);
    int bits = (int)bit_width(integer) - is_signed;
    int spacing_bits = bits > significand_bits(from) ? bits - significand_bits(from) : 0;
    double end = ldexp(1, bits);
    double low = is_signed ? -end : 0;
    double high = end - ldexp(1, spacing_bits);
    if (scalar_of(from) == TYPE_F16) {
        low = fmax(low, -LARGEST_HALF);
        high = fmin(high, LARGEST_HALF);
    }
    Value operands[3] = {value};
    operands[1] = float_constant(b->module, from, low);
    operands[2] = float_constant(b->module, from, high);
    return emit_list(b, OP_CLAMP, from, 0, operands, 3);
}

static Value saturate_conversion(Rewriter *r, void *state, Instruction *conversion) {
    (void)state;
    if (is_made_of(conversion->type, INTEGERS))
        conversion->operands[0] =
            emit_clamp_to_fit(r->b, conversion->operands[0], conversion->type);
    return KEEP;
}

const Lowering saturate_conversions = {
    .name = "saturate_conversions",
    .ops = OPS(OP_CONVERT),
    .rewrite = saturate_conversion,
    .subjects = FLOATS,
    .results = INTEGERS,
};
