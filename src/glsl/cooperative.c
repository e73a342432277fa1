// Cooperative matrices (GL_KHR_cooperative_matrix). ir/native.h describes their operations.
#include "glsl/builtins.h"

#include "ir/native.h"

enum { SUBGROUP_SCOPE = 3, ROW_MAJOR_ORDER = 0, COLUMN_MAJOR_ORDER = 1 };

// ',' constant
static uint32_t parse_type_argument(Parser *p, const char *what, uint32_t least, uint32_t most) {
    expect_token(p, TOKEN_COMMA);
    uint32_t at = p->next->at;
    int64_t value = glsl_parse_integer_argument(p, what);
    if (value < least || value > most)
        REFUSE(p, at, "%s must be from %u to %u, not %lld", what, least, most, (long long)value);
    return (uint32_t)value;
}

// '<' type ',' scope ',' rows ',' columns ',' use '>'
Type glsl_parse_matrix_type(Parser *p) {
    expect_token(p, TOKEN_LESS);
    uint32_t at = p->next->at;
    enter_nesting(p);
    Cooperative form = {glsl_parse_type(p)};
    p->depth--;
    if (!is_scalar(form.scalar) || form.scalar == TYPE_BOOL)
        REFUSE(p, at, "a cooperative matrix must hold numbers, not %s",
               glsl_type_text(p, form.scalar));
    if (parse_type_argument(p, "a scope", 0, INT32_MAX) != SUBGROUP_SCOPE)
        REFUSE(p, p->next[-1].at, "a cooperative matrix is supported only with gl_ScopeSubgroup");
    form.rows = parse_type_argument(p, "the number of rows", 1, LONGEST_COOPERATIVE_SIDE);
    form.columns = parse_type_argument(p, "the number of columns", 1, LONGEST_COOPERATIVE_SIDE);
    form.role = parse_type_argument(p, "a matrix's use", COOPERATIVE_A, COOPERATIVE_C);
    expect_token(p, TOKEN_GREATER);
    p->module->is_native = true;
    return cooperative_matrix_type(p->module, form);
}

// ---- Expressions ----

// A parameter may be about to be assigned to, and then needs a variable of its own.
Operand glsl_place_of_matrix(Parser *p, Operand matrix) {
    if (matrix.flags == OPERAND_PARAMETER)
        glsl_check_writable(p, matrix);
    Value variable = emit_variable(&p->b, 0, matrix.type, matrix.value);
    uint16_t flags = OPERAND_PLACE | (matrix.flags == OPERAND_PARAMETER ? 0 : OPERAND_READ_ONLY);
    return (Operand){variable, matrix.type, matrix.at, flags};
}

Value glsl_construct_matrix(Parser *p, Type type, Value argument) {
    Type from = type_of(&p->b, argument);
    Cooperative form = cooperative_form(type_info(p->module, type));
    if (is_scalar(from))
        return emit_filled_matrix(&p->b, type, glsl_convert_scalars(p, argument, form.scalar));
    if (!is_cooperative_matrix(p->module, from))
        return 0;
    Value matrix = emit_matrix_conversion(&p->b, OP_CONVERT, argument, form.scalar);
    return type_of(&p->b, matrix) == type ? matrix : 0;
}

Value glsl_combine_matrices(Parser *p, Op op, Value left, Value right) {
    Type left_type = type_of(&p->b, left);
    if (left_type == type_of(&p->b, right))
        return op <= OP_DIVIDE ? emit_matrix_arithmetic(&p->b, op, left, right) : 0;
    bool is_first = is_cooperative_matrix(p->module, left_type);
    Value matrix = is_first ? left : right;
    Type type = type_of(&p->b, matrix);
    Value factor = glsl_try_implicit(p, is_first ? right : left, part_type(p->module, type, 0));
    return op == OP_MULTIPLY && factor
               ? emit_typed(&p->b, OP_COOPERATIVE_SCALE, type, 0, matrix, factor)
               : 0;
}

// ---- Functions ----

static Value call_multiply_add(Call *call) {
    const Module *module = call->b->module;
    const Operand *given = call->next;
    if (remaining_count(call) < 3 ||
        !can_multiply_and_add(module, given[0].type, given[1].type, given[2].type))
        return 0;
    Value operands[3];
    uint32_t bits = 0;
    for (uint32_t i = 0; i < COUNT_OF(operands); i++) {
        operands[i] = call->next++->value;
        bits |= (uint32_t)is_made_of(part_type(module, given[i].type, 0), SIGNED_INTEGERS) << i;
    }
    bits |= bits & SIGNED_C ? SIGNED_RESULT : 0;
    if (remaining_count(call)) {
        int64_t asked =
            constant_integer(module, glsl_take_constant(call, TYPE_I32, "the matrix operands"));
        bool may_saturate = is_made_of(part_type(module, given[2].type, 0), INTEGERS);
        if (asked && (asked != SATURATES || !may_saturate))
            REFUSE(call->p, call->next[-1].at,
                   "the only matrix operand is saturation, for a sum of integers");
        bits |= (uint32_t)asked;
    }
    return emit_list(call->b, call->op, given[2].type, bits, operands, COUNT_OF(operands));
}

// coopMatLoad(matrix, array, index, stride, layout), and coopMatStore.
static Value call_matrix_access(Call *call) {
    Parser *p = call->p;
    const Operand *matrix = call->next;
    const Operand *array = matrix + 1;
    if (remaining_count(call) < 2 || !is_cooperative_matrix(p->module, matrix->type) ||
        kind_of(p->module, array->type) != KIND_ARRAY)
        return 0;
    call->next += 2;
    bool is_store = call->op == OP_COOPERATIVE_STORE;
    Value stored = is_store ? value_of(p, *matrix) : 0;
    Value index = glsl_take(call, TYPE_U32);
    Value stride = glsl_take(call, TYPE_U32);
    int64_t order = constant_integer(p->module, glsl_take_constant(call, TYPE_I32, "the layout"));
    if (order != ROW_MAJOR_ORDER && order != COLUMN_MAJOR_ORDER)
        REFUSE(p, call->next[-1].at, "the layout must be row-major or column-major");
    Type pointer = type_of(call->b, array->value);
    Instruction element = {OP_ELEMENT_POINTER, 2,
                           with_pointee(pointer, part_type(p->module, pointee_of(pointer), 0)),
                           .operands = {array->value, index}};
    Value access = emit_matrix_access(call->b, matrix->type, stored, element, stride,
                                      order == ROW_MAJOR_ORDER);
    if (!access)
        REFUSE(p, array->at, "this must be an array of numbers in a %sbuffer or in shared memory",
               is_store ? "writable " : "");
    if (!is_store)
        glsl_store(p, *matrix, access);
    return NO_RESULT;
}

Value glsl_call_matrix(Call *call) {
    glsl_require_operation(call);
    return call->op == OP_COOPERATIVE_MULTIPLY_ADD ? call_multiply_add(call)
                                                   : call_matrix_access(call);
}
