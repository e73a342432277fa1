// What no shader can reach: the verifier's refusals, and evaluation outside WGSL's rules.
#include "ir/builder.h"
#include "ir/evaluate.h"
#include "ir/print.h"
#include "ir/verify.h"

#include <math.h>
#include <stdio.h>

static int failures;

static void expect_text(const char *text, const char *wanted) {
    if (strstr(text, wanted))
        return;
    printf("wanted \"%s\" in \"%s\"\n", wanted, text);
    failures++;
}

// ---- The verifier ----

// The constants that `build_function` starts with.
#define YES (CONSTANT_BIT + 1)
#define ONE (CONSTANT_BIT + 2)
#define ABSTRACT (CONSTANT_BIT + 3)

typedef struct Row {
    Op op;
    Value first, second;
    Type type; // Zero for none.
    uint32_t detail;
} Row;

typedef struct Body {
    const char *verdict;
    Row rows[8];
    Type result;
} Body;

#define LET_ONE {OP_LET, ONE, 0, TYPE_U32}
#define DEFAULT_CASE {OP_CASE, .detail = 1}

static const Body bodies[] = {
    {"valid", {{OP_LOOP}, LET_ONE, {OP_CONTINUING}, {OP_IGNORE, 2}, {OP_END_LOOP}}, TYPE_U32},
    {"valid",
     {{OP_IF, YES, .detail = SHAPE_CHOICE},
      {OP_ELSE, ONE},
      {OP_END_IF, ONE, 0, TYPE_U32},
      {OP_IGNORE, 3}}},
    {"valid", {{OP_SWITCH, ONE}, DEFAULT_CASE, {OP_RETURN, ONE}, {OP_END_SWITCH}}, TYPE_U32},
    {"in 'f' at instruction 1 (%1: u32 = ADD 1u, true): no overload",
     {{OP_ADD, ONE, YES, TYPE_U32}}},
    {"must exist and be concrete", {{OP_IGNORE, ABSTRACT}}},
    {"made before it is used", {{OP_IGNORE, 2}, LET_ONE}},
    {"must be a value", {{OP_IGNORE, ONE}, {OP_IGNORE, 1}}},
    {"has ended", {{OP_IF, YES}, LET_ONE, {OP_ELSE}, {OP_IGNORE, 2}, {OP_END_IF}}},
    {"has ended", {{OP_IF, YES}, LET_ONE, {OP_END_IF}, {OP_LOOP}, {OP_IGNORE, 2}, {OP_END_LOOP}}},
    {"a CONTINUE skips",
     {{OP_LOOP}, {OP_CONTINUE}, LET_ONE, {OP_CONTINUING}, {OP_IGNORE, 3}, {OP_END_LOOP}}},
    {"must yield the same type", {{OP_IF, YES}, {OP_ELSE, YES}, {OP_END_IF, ONE, 0, TYPE_U32}}},
    {"the shape of an operator", {{OP_IF, YES}, {OP_ELSE, ONE}, {OP_END_IF, ONE, 0, TYPE_U32}}},
    {"not directly in its kind", {{OP_LOOP}, {OP_END_IF}}},
    {"ends inside a bracket", {{OP_LOOP}}},
    {"nothing that it could leave", {{OP_IF, YES}, {OP_BREAK}, {OP_END_IF}}},
    {"only BREAK_IF", {{OP_LOOP}, {OP_CONTINUING}, {OP_BREAK}, {OP_END_LOOP}}},
    {"last of a CONTINUING", {{OP_LOOP}, {OP_BREAK_IF, YES}, {OP_END_LOOP}}},
    {"exactly one default", {{OP_SWITCH, ONE}, {OP_CASE, ONE}, {OP_END_SWITCH}}},
    {"run off its end", {{OP_LOOP}, {OP_BREAK_UNLESS, YES}, {OP_END_LOOP}}, TYPE_U32},
    {"run off its end", {{OP_IF, YES}, {OP_RETURN, ONE}, {OP_END_IF}}, TYPE_U32},
    {"what the function declares", {{OP_RETURN, YES}}, TYPE_U32},
    {"earlier in the order", {{OP_CALL, .detail = 1}}},
    {"writable pointer", {LET_ONE, {OP_STORE, 1, ONE}}},
    {"make up its type", {{OP_CONSTRUCT, ONE, ONE, VECTOR_TYPE(TYPE_U32, 3)}}},
    {"numbers of one size", {{OP_BITCAST, ONE, 0, TYPE_F16}}},
};

static void build_function(Module *module, const Body *body) {
    bool_constant(module, true);
    u32_constant(module, 1);
    integer_constant(module, TYPE_ABSTRACT_INT, 1);
    Function function = {intern_string(module, "f"), NOWHERE,
                         body->result ? body->result : TYPE_VOID};
    Builder b;
    begin_body(&b, module, add_function(module, &function), COUNT_OF(body->rows));
    for (const Row *row = body->rows; row->op; row++)
        emit_typed(&b, row->op, row->type ? row->type : TYPE_VOID, row->detail, row->first,
                   row->second);
    finish_body(&b);
    ARRAY_PUSH(module->context, &module->order, b.function);
}

static void check_body(Module *module, const void *body) {
    build_function(module, body);
    verify_module(module, "the test");
}

static void check_printing(Module *module, const void *body) {
    build_function(module, body);
    expect_text(module_text(module), "function #1 'f' -> void\n"
                                     "    1  IF #4 true\n"
                                     "    2  ELSE 1u\n"
                                     "    3  %3: u32 = END_IF 1u\n"
                                     "    4  IGNORE %3\n");
}

// ---- The evaluator ----

typedef struct Sum {
    const char *expected;
    Op op;
    Type from, to;
    double first, second;
} Sum;

static const Sum sums[] = {
    {"7i", OP_DIVIDE, TYPE_I32, TYPE_I32, 7, 0},
    {"0", OP_REMAINDER, TYPE_I64, TYPE_I64, -0x1p63, -1},
    {"-128", OP_DIVIDE, TYPE_I8, TYPE_I8, -128, -1},
    {"44", OP_ADD, TYPE_U8, TYPE_U8, 200, 100},
    {"6u", OP_SHIFT_LEFT, TYPE_U32, TYPE_U32, 3, 33},
    {"9223372036854775807", OP_DIVIDE, TYPE_U64, TYPE_U64, -1, 2},
    {"15", OP_COUNT_LEADING_ZEROS, TYPE_I16, TYPE_I16, 1},
    {"inf", OP_DIVIDE, TYPE_F64, TYPE_F64, 1, 0},
    {"infh", OP_MULTIPLY, TYPE_F16, TYPE_F16, 300, 300},
    {"nanf", OP_SQRT, TYPE_F32, TYPE_F32, -1},
    {"true", OP_NOT_EQUAL, TYPE_F32, TYPE_BOOL, NAN, NAN},
    {"0i", OP_CONVERT, TYPE_F32, TYPE_I32, NAN},
    {"-128", OP_CONVERT, TYPE_F32, TYPE_I8, -1000},
    {"18446744073709549568", OP_CONVERT, TYPE_F64, TYPE_U64, 1e30},
    {"vec2(0u, 1072693248u)", OP_BITCAST, TYPE_F64, VECTOR_TYPE(TYPE_U32, 2), 1},
};

static Value make_number(Module *module, Type type, double number) {
    return is_made_of(type, FLOATS) ? float_constant(module, type, number)
                                    : integer_constant(module, type, (int64_t)number);
}

static void check_sum(Module *module, const void *item) {
    const Sum *sum = item;
    Value operands[2];
    operands[0] = make_number(module, sum->from, sum->first);
    operands[1] = make_number(module, sum->from, sum->second);
    uint32_t count = larger_of(operation_table[sum->op].operand_count, 1);
    Value result =
        evaluate(module, &(Application){sum->op, sum->to, 0, operands, count, span_at(NOWHERE)});
    if (strcmp(constant_text(module, result), sum->expected) != 0) {
        printf("wanted %s, not %s\n", sum->expected, constant_text(module, result));
        failures++;
    }
}

// `verdict` is part of the first error, or "valid" for none.
static void run(void (*check)(Module *, const void *), const void *item, const char *verdict) {
    static const krait_options options;
    Context *context = create_context(&options, 1 << 16);
    jmp_buf way_out;
    context->on_error = context->on_fatal = &way_out;
    if (!setjmp(way_out))
        check(create_module(context, KRAIT_SPIRV, 0), item);
    expect_text(context->error_count ? context->diagnostics.items[0].message : "valid", verdict);
    destroy_context(context);
}

int main(void) {
    for (uint32_t i = 0; i < COUNT_OF(bodies); i++)
        run(check_body, &bodies[i], bodies[i].verdict);
    run(check_printing, &bodies[1], "valid");
    for (uint32_t i = 0; i < COUNT_OF(sums); i++)
        run(check_sum, &sums[i], "valid");
    return failures != 0;
}
