// Integer division and remainder (WGSL #arithmetic-expr).
//
// x / 0 and MIN / -1 give x, and their remainders 0, which is what dividing by one gives. No target
// defines a remainder with a negative operand, so that is computed from the quotient, whether or
// not the guarantee is on.
#include "lower/harden_steps.h"

static int64_t most_negative(Type type) {
    return (int64_t)(UINT64_MAX << (bit_width(type) - 1));
}

// It cannot overflow: the product is no further from zero than the dividend.
static Value emit_signed_remainder(Builder *b, Type type, Value dividend, Value divisor) {
    Value quotient = emit_typed(b, OP_DIVIDE, type, 0, dividend, divisor);
    Value product = emit_typed(b, OP_MULTIPLY, type, 0, quotient, divisor);
    return emit_typed(b, OP_SUBTRACT, type, 0, dividend, product);
}

static void build_signed_division(Rewriter *r, uint32_t op) {
    enum { DIVIDEND = 1, DIVISOR };
    Builder *b = r->b;
    Type type = type_of(b, DIVIDEND);
    Value by_zero = emit2(b, OP_EQUAL, DIVISOR, zero_constant(r->module, type));
    Value lowest = integer_constant(r->module, type, most_negative(type));
    Value is_lowest = emit2(b, OP_EQUAL, DIVIDEND, lowest);
    Value negates = emit2(b, OP_EQUAL, DIVISOR, integer_constant(r->module, type, -1));
    Value overflows = emit2(b, OP_AND, is_lowest, negates);
    Value is_undefined = emit2(b, OP_OR, by_zero, overflows);
    Value choices[] = {DIVISOR, integer_constant(r->module, type, 1), is_undefined};
    Value divisor = emit_list(b, OP_SELECT, type, 0, choices, 3);
    Value result = op == OP_DIVIDE ? emit2(b, OP_DIVIDE, DIVIDEND, divisor)
                                   : emit_signed_remainder(b, type, DIVIDEND, divisor);
    emit_statement(b, OP_RETURN, result);
}

static Value call_signed_division(Rewriter *r, const Instruction *instruction) {
    static const Helper divide = {"safe_divide", build_signed_division, {"a", "b"}};
    static const Helper remainder = {"safe_remainder", build_signed_division, {"a", "b"}};
    Value arguments[2];
    for (uint32_t i = 0; i < 2; i++)
        arguments[i] = emit_splat(r->b, instruction->operands[i], rows_of(instruction->type));
    return call_helper(r, instruction->op == OP_DIVIDE ? &divide : &remainder, instruction->op,
                       instruction->type, arguments, 2);
}

static Value guard_signed_division(Rewriter *r, Hardening *hardening, Instruction *instruction) {
    Range divisor = range_of_operand(r, hardening, 1);
    if (divisor.low > 0 && instruction->op == OP_DIVIDE)
        return KEEP;
    Range dividend = range_of_operand(r, hardening, 0);
    bool may_fail = includes(divisor, 0) ||
                    (includes(divisor, -1) && dividend.low <= most_negative(instruction->type));
    if (may_fail && (hardening->guarantees & KRAIT_DIVISION))
        return call_signed_division(r, instruction);
    if (instruction->op == OP_DIVIDE || (dividend.low >= 0 && divisor.low >= 0))
        return KEEP;
    return emit_signed_remainder(r->b, instruction->type, instruction->operands[0],
                                 instruction->operands[1]);
}

static Value guard_one_division(Rewriter *r, void *state, Instruction *instruction) {
    Hardening *hardening = state;
    if (is_made_of(instruction->type, SIGNED_INTEGERS))
        return guard_signed_division(r, hardening, instruction);
    if ((hardening->guarantees & KRAIT_DIVISION) &&
        includes(range_of_operand(r, hardening, 1), 0)) {
        Value *divisor = &instruction->operands[1];
        Type type = type_of(r->b, *divisor);
        *divisor =
            emit_typed(r->b, OP_MAX, type, 0, *divisor, integer_constant(r->module, type, 1));
    }
    return KEEP;
}

const Lowering guard_division = {
    .name = "guard_division",
    .ops = OPS(OP_DIVIDE, OP_REMAINDER),
    .rewrite = guard_one_division,
    .subjects = INTEGERS,
    .results = INTEGERS,
};
