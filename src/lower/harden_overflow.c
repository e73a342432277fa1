// Signed integers wrap in WGSL. Compilers of the C++ family assume that they do not, and optimise
// by it, bounds checks included. So arithmetic that may overflow is done on unsigned integers.
#include "lower/harden_steps.h"
#include "lower/polyfills.h"

_Static_assert(TYPE_U32 == TYPE_I32 + 16 && TYPE_U64 == TYPE_I64 + 16 &&
                   TYPE_U16 == TYPE_I16 + 16 && TYPE_U8 == TYPE_I8 + 16,
               "each unsigned scalar follows its signed one");

static Type unsigned_type_for(Type type) {
    return type + 16;
}

static Value emit_unsigned_operand(Builder *b, Value value) {
    Type type = type_of(b, value);
    if (!is_made_of(type, SIGNED_INTEGERS)) // A shift's count.
        return value;
    if (is_constant(value) && constant_at(b->module, value)->count < 2)
        return integer_constant(b->module, unsigned_type_for(type),
                                (int64_t)component_bits(b->module, value, 0));
    // A chain of operations stays unsigned until its end.
    if (!is_constant(value) && b->code[value].op == OP_CONVERT &&
        type_of(b, b->code[value].operands[0]) == unsigned_type_for(type))
        return b->code[value].operands[0];
    return emit_convert(b, value, scalar_of(unsigned_type_for(type)));
}

static Value emit_wrapping(Builder *b, Op op, Type type, Value first, Value second) {
    first = emit_unsigned_operand(b, first);
    second = emit_unsigned_operand(b, second);
    Value result = emit_typed(b, op, unsigned_type_for(type), 0, first, second);
    return emit_convert(b, result, scalar_of(type));
}

// A polyfill in the same step would not see the unsigned `dot` that is made here.
static Value wrap_dot(Rewriter *r, Instruction dot) {
    Type type = dot.type;
    dot.type = unsigned_type_for(type);
    for (uint32_t i = 0; i < dot.count; i++)
        dot.operands[i] = emit_unsigned_operand(r->b, dot.operands[i]);
    return emit_convert(r->b, apply_polyfill(r, NULL, &dot), type);
}

static Value wrap_one_overflow(Rewriter *r, void *state, Instruction *instruction) {
    Op op = instruction->op;
    Type type = instruction->type;
    Value operand = instruction->operands[0];
    // Shifting a negative number is undefined too.
    if (!may_overflow(ranges_for(r, state), r->position) &&
        (op != OP_SHIFT_LEFT || range_of_operand(r, state, 0).low >= 0))
        return KEEP;
    if (op == OP_DOT && ((const Hardening *)state)->target.lacks_integer_dot)
        return wrap_dot(r, *instruction);
    if (op != OP_NEGATE && op != OP_ABS)
        return emit_wrapping(r->b, op, type, operand, instruction->operands[1]);
    Value zero = zero_constant(r->module, scalar_of(type));
    Value negated = emit_wrapping(r->b, OP_SUBTRACT, type, zero, operand);
    return op == OP_NEGATE ? negated : emit2(r->b, OP_MAX, operand, negated);
}

const Lowering wrap_signed_overflow = {
    .name = "wrap_signed_overflow",
    .ops = OPS(OP_ADD, OP_SUBTRACT, OP_MULTIPLY, OP_NEGATE, OP_ABS, OP_DOT, OP_SHIFT_LEFT),
    .rewrite = wrap_one_overflow,
    .subjects = SIGNED_INTEGERS,
    .results = SIGNED_INTEGERS,
};
