// The spellings that dialects share. A dialect's own row takes the place of one.
#include "text/features.h"
#include "text/plan.h"

#define OWN(form) {form, .outermost = PRIMARY}
#define BINARY(sign, kind, before, after) \
    {INFIX(sign, kind, (before) | TYPES_NUMBERS, (after) | TYPES_NUMBERS)}
#define SHIFTING(sign) {INFIX(sign, SHIFT, AS_OPERAND, AS_OPERAND | TYPES_NUMBERS)}
#define OF_ONE_TYPE(name) {CALL(name), .right = TYPES_NUMBERS}
#define MULTIPLICATIVE(sign) BINARY(sign, PRODUCT, AS_TERM, AS_OPERAND)
#define ADDITIVE(sign) BINARY(sign, SUM, AS_TERM | SUM, AS_TERM)
#define BITWISE(sign, kind) BINARY(sign, kind, AS_OPERAND | (kind), AS_OPERAND)
#define RELATIONAL(sign) BINARY(sign, COMPARISON, AS_COMPARED, AS_COMPARED)

const Spelling common_spellings[OP_COUNT] = {
    [OP_LET] = OWN(FORM_ALIAS),
    [OP_DISCARD] = {PATTERN("discard", PRIMARY)},
    [OP_TERMINATE] = {PATTERN("discard", PRIMARY)},
    [OP_CALL] = OWN(FORM_FUNCTION),
    [OP_LOAD] = OWN(FORM_LOAD),
    [OP_STORE] = OWN(FORM_STORE),
    [OP_STORE_SWIZZLE] = OWN(FORM_STORE),
    [OP_MEMBER_POINTER] = OWN(FORM_MEMBER),
    [OP_ELEMENT_POINTER] = OWN(FORM_ELEMENT),
    [OP_CONSTRUCT] = OWN(FORM_CONSTRUCTOR),
    [OP_MEMBER] = OWN(FORM_MEMBER),
    [OP_ELEMENT] = OWN(FORM_ELEMENT),
    [OP_SWIZZLE] = OWN(FORM_SWIZZLE),
    [OP_CONVERT] = OWN(FORM_CONSTRUCTOR),

    [OP_NEGATE] = {PREFIX("-", NEGATIVE, AS_OPERAND & ~NEGATIVE)},
    [OP_NOT] = {PREFIX("!", UNARY, AS_OPERAND)},
    [OP_COMPLEMENT] = {PREFIX("~", UNARY, AS_OPERAND)},
    [OP_ADD] = ADDITIVE("+"),
    [OP_SUBTRACT] = ADDITIVE("-"),
    [OP_MULTIPLY] = MULTIPLICATIVE("*"),
    [OP_MATRIX_MULTIPLY] = MULTIPLICATIVE("*"),
    [OP_DIVIDE] = MULTIPLICATIVE("/"),
    [OP_REMAINDER] = MULTIPLICATIVE("%"),
    [OP_AND] = BITWISE("&", BIT_AND),
    [OP_OR] = BITWISE("|", BIT_OR),
    [OP_XOR] = BITWISE("^", BIT_XOR),
    [OP_SHIFT_LEFT] = SHIFTING("<<"),
    [OP_SHIFT_RIGHT] = SHIFTING(">>"),
    [OP_EQUAL] = RELATIONAL("=="),
    [OP_NOT_EQUAL] = RELATIONAL("!="),
    // WGSL reads `a < b >> c` as a template list.
    [OP_LESS] = BINARY("<", LESS_THAN, AS_COMPARED, AS_COMPARED & ~SHIFT),
    [OP_LESS_EQUAL] = RELATIONAL("<="),
    [OP_GREATER] = RELATIONAL(">"),
    [OP_GREATER_EQUAL] = RELATIONAL(">="),

    [OP_ALL] = {CALL("all")},
    [OP_ANY] = {CALL("any")},
    [OP_ABS] = {CALL("abs")},
    [OP_SIGN] = {CALL("sign")},
    [OP_MIN] = OF_ONE_TYPE("min"),
    [OP_MAX] = OF_ONE_TYPE("max"),
    [OP_CLAMP] = OF_ONE_TYPE("clamp"),
    [OP_ACOS] = {CALL("acos")},
    [OP_ASIN] = {CALL("asin")},
    [OP_ATAN] = {CALL("atan")},
    [OP_CEIL] = {CALL("ceil")},
    [OP_COS] = {CALL("cos")},
    [OP_COSH] = {CALL("cosh")},
    [OP_EXP] = {CALL("exp")},
    [OP_EXP2] = {CALL("exp2")},
    [OP_FLOOR] = {CALL("floor")},
    [OP_LOG] = {CALL("log")},
    [OP_LOG2] = {CALL("log2")},
    [OP_SIN] = {CALL("sin")},
    [OP_SINH] = {CALL("sinh")},
    [OP_SQRT] = {CALL("sqrt")},
    [OP_TAN] = {CALL("tan")},
    [OP_TANH] = {CALL("tanh")},
    [OP_TRUNC] = {CALL("trunc")},
    [OP_POW] = OF_ONE_TYPE("pow"),
    [OP_STEP] = OF_ONE_TYPE("step"),
    [OP_SMOOTHSTEP] = OF_ONE_TYPE("smoothstep"),
    [OP_LDEXP] = {CALL("ldexp")},
    [OP_LENGTH] = {CALL("length")},
    [OP_DISTANCE] = {CALL("distance")},
    [OP_DOT] = {CALL("dot")},
    [OP_CROSS] = {CALL("cross")},
    [OP_NORMALIZE] = {CALL("normalize")},
    [OP_REFLECT] = {CALL("reflect")},
    [OP_REFRACT] = OF_ONE_TYPE("refract"),
    [OP_DETERMINANT] = {CALL("determinant")},
    [OP_TRANSPOSE] = {CALL("transpose")},
};

// For brackets that yield a value.
const Spelling logical_and = {FORM_BRACKET, .outermost = LOGICAL_AND};
const Spelling logical_or = {FORM_BRACKET, .outermost = LOGICAL_OR};
const Spelling conditional = {FORM_BRACKET, .outermost = CONDITIONAL};

// ---- The module's table ----

COLD static const Spelling *refuse_operation(Printer *p, const Instruction *instruction) {
    Context *context = p->module->context;
    refuse_feature(context, instruction->at,
                   format_text(context, "'%s'", operation_table[instruction->op].name),
                   p->dialect->name, NULL);
}

const Spelling *common_spelling(Op op) {
    static const Spelling refusal = {CHOICE(refuse_operation)};
    return common_spellings[op].form ? &common_spellings[op] : &refusal;
}

void gather_spellings(Printer *p) {
    const Dialect *dialect = p->dialect;
    for (uint32_t word = 0; word < COUNT_OF(p->ops.words); word++) {
        for (uint64_t rest = p->ops.words[word]; rest; rest &= rest - 1) {
            Op op = (Op)(word * 64 + lowest_bit(rest));
            const Spelling *rows[] = {&dialect->spellings[op], &common_spellings[op]};
            const Spelling *spelling = rows[!rows[0]->form];
            if (UNLIKELY(!spelling->form & (op > OP_UNREACHABLE)))
                spelling = dialect->other_calls && (traits_of(op) & IS_CALLABLE)
                               ? dialect->other_calls
                               : common_spelling(op);
            p->spellings[op] = spelling;
        }
    }
}
