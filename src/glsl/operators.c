// What the operators do to values (GLSL 5.9). The IR's take fewer shapes than GLSL's.
#include "glsl/parser.h"

#include "ir/native.h"

enum { MOST_COMPARED_PARTS = 1 << 20 };

static const uint8_t binary_operations[] = {
    OP_ADD,         OP_SUBTRACT,      OP_MULTIPLY, OP_DIVIDE,   OP_REMAINDER, OP_SHIFT_LEFT,
    OP_SHIFT_RIGHT, OP_AND,           OP_XOR,      OP_OR,       OP_LESS,      OP_GREATER,
    OP_LESS_EQUAL,  OP_GREATER_EQUAL, OP_EQUAL,    OP_NOT_EQUAL};

static Value splat(Parser *p, Value scalar, Type type) {
    Value column = emit_splat(&p->b, scalar, rows_of(type));
    return is_matrix(type)
               ? glsl_compose(p, type, (Value[]){column, column, column, column}, columns_of(type))
               : column;
}

static Value part_of(Parser *p, Value composite, uint32_t index) {
    return is_constant(composite) ? constant_element(p->module, composite, index)
                                  : emit_part(&p->b, composite, index);
}

static Value negate(Parser *p, Value value, Type type) {
    if (is_constant(value) && type == TYPE_F32)
        return scalar_constant(p->module, type,
                               constant_at(p->module, value)->bits ^ (uint64_t)1 << 63);
    if (is_matrix(type))
        return fold_or_emit(p, OP_MULTIPLY, type, 0, value,
                            float_constant(p->module, scalar_of(type), -1));
    if (is_made_of(type, UNSIGNED_INTEGERS))
        return fold_or_emit(p, OP_SUBTRACT, type, 0, zero_constant(p->module, type), value);
    return fold_or_emit(p, OP_NEGATE, type, 0, value, 0);
}

Value glsl_unary(Parser *p, Token sign, Value value) {
    Type type = type_of(&p->b, value);
    p->b.at = sign.at;
    if (sign.kind == TOKEN_MINUS && is_made_of(type, NUMBERS))
        return negate(p, value, type);
    if (sign.kind == TOKEN_MINUS && kind_of(p->module, type) == KIND_COOPERATIVE_MATRIX)
        return emit_matrix_arithmetic(&p->b, OP_NEGATE, value, 0);
    if (sign.kind == TOKEN_PLUS && is_made_of(type, NUMBERS))
        return value;
    if (sign.kind == TOKEN_BANG ? type == TYPE_BOOL
                                : sign.kind == TOKEN_TILDE && is_made_of(type, INTEGERS))
        return fold_or_emit(p, sign.kind == TOKEN_BANG ? OP_NOT : OP_COMPLEMENT, type, 0, value, 0);
    REFUSE(p, sign.at, "'%s' does not take %s", glsl_sign_text(sign.kind), glsl_type_text(p, type));
}

// ---- Binary operators. Each gives zero if its operands do not fit. ----

// One bool for two values of any one type.
static Value compare_whole(Parser *p, Op op, Value left, Value right) {
    Type type = type_of(&p->b, left);
    if (is_numeric(type) && !is_matrix(type)) {
        Value each = fold_or_emit(p, op, with_scalar(type, TYPE_BOOL), 0, left, right);
        return is_scalar(type)
                   ? each
                   : fold_or_emit(p, op == OP_EQUAL ? OP_ALL : OP_ANY, TYPE_BOOL, 0, each, 0);
    }
    if (is_cooperative_matrix(p->module, type))
        REFUSE(p, p->b.at, "cooperative matrices cannot be compared");
    Value result = 0;
    for (uint32_t i = 0; i < type_info(p->module, type)->count; i++) {
        if (++p->compared_parts > MOST_COMPARED_PARTS)
            REFUSE(p, p->b.at, "the shader compares more than the limit of %d parts of composites",
                   MOST_COMPARED_PARTS);
        Value first = part_of(p, left, i);
        Value part = compare_whole(p, op, first, part_of(p, right, i));
        result = result
                     ? fold_or_emit(p, op == OP_EQUAL ? OP_AND : OP_OR, TYPE_BOOL, 0, result, part)
                     : part;
    }
    return result;
}

static Value shift(Parser *p, Op op, Value value, Value count) {
    Type type = type_of(&p->b, value);
    Type count_type = type_of(&p->b, count);
    if (!is_made_of(type, INTEGERS) || !is_made_of(count_type, INTEGERS) ||
        (shape_of(count_type) && shape_of(count_type) != shape_of(type)))
        return 0;
    count = emit_splat(&p->b, glsl_convert_scalars(p, count, TYPE_U32), rows_of(type));
    return fold_or_emit(p, op, type, 0, value, count);
}

Value glsl_by_columns(Parser *p, Op op, Value left, Value right, Type type) {
    Value columns[4];
    for (uint32_t i = 0; i < columns_of(type); i++) {
        Value first = is_scalar(type_of(&p->b, left)) ? left : part_of(p, left, i);
        Value second = is_scalar(type_of(&p->b, right)) ? right : part_of(p, right, i);
        columns[i] = fold_or_emit(p, op, fixed_types[type].element, 0, first, second);
    }
    return glsl_compose(p, type, columns, columns_of(type));
}

// The operands have one scalar type.
static Value combine_numbers(Parser *p, Op op, Value left, Value right) {
    Type types[2] = {type_of(&p->b, left), type_of(&p->b, right)};
    Type type = larger_of(types[0], types[1]);
    bool has_scalar = !shape_of(types[0]) || !shape_of(types[1]);
    if (op == OP_MULTIPLY && is_matrix(type) && !has_scalar) {
        type = resolve_operation(p->module, OP_MATRIX_MULTIPLY, 0, types, 2, &no_conversions);
        return type ? fold_or_emit(p, OP_MATRIX_MULTIPLY, type, 0, left, right) : 0;
    }
    bool is_bitwise = op == OP_AND || op == OP_OR || op == OP_XOR;
    if ((types[0] != types[1] && !has_scalar) ||
        !is_made_of(type, is_bitwise || op == OP_REMAINDER ? INTEGERS : NUMBERS))
        return 0;
    if (op == OP_DIVIDE && is_matrix(type))
        return glsl_by_columns(p, op, left, right, type);
    if (is_bitwise || (is_matrix(type) && op != OP_MULTIPLY)) {
        left = types[0] == type ? left : splat(p, left, type);
        right = types[1] == type ? right : splat(p, right, type);
    }
    return fold_or_emit(p, op, type, 0, left, right);
}

// GL_EXT_buffer_reference2: a reference moves in steps of its block's size.
static Value move_reference(Parser *p, Op op, Value reference, Value count) {
    Builder *b = &p->b;
    Type type = type_of(b, reference);
    Type count_type = type_of(b, count);
    const StructFacts *facts = glsl_facts(p, type);
    if ((op != OP_ADD && op != OP_SUBTRACT) || !facts->target_size || !is_scalar(count_type))
        return 0;
    Value size = integer_constant(p->module, TYPE_U64, facts->target_size);
    Value address = emit_bitcast(b, emit_member(b, reference, 0), TYPE_U64);
    count = glsl_convert_scalars(p, glsl_convert_scalars(p, count, TYPE_I64), TYPE_U64);
    address = emit2(b, op, address, fold_or_emit(p, OP_MULTIPLY, TYPE_U64, 0, count, size));
    address = emit_bitcast(b, address, VECTOR_TYPE(TYPE_U32, 2));
    return emit_construct(b, type, &address, 1);
}

static Value combine_others(Parser *p, Op op, Value left, Value right) {
    Type left_type = type_of(&p->b, left);
    Type right_type = type_of(&p->b, right);
    if (is_cooperative_matrix(p->module, left_type) || is_cooperative_matrix(p->module, right_type))
        return glsl_combine_matrices(p, op, left, right);
    if (glsl_is_reference(p, left_type) && is_made_of(right_type, INTEGERS))
        return move_reference(p, op, left, right);
    if (glsl_is_reference(p, right_type) && is_made_of(left_type, INTEGERS) && op == OP_ADD)
        return move_reference(p, op, right, left);
    bool compares =
        left_type == right_type && left_type != TYPE_VOID && (op == OP_EQUAL || op == OP_NOT_EQUAL);
    return compares ? compare_whole(p, op, left, right) : 0;
}

static Value combine(Parser *p, Op op, Value left, Value right) {
    Type left_type = type_of(&p->b, left);
    Type right_type = type_of(&p->b, right);
    if (!is_numeric(left_type) || !is_numeric(right_type))
        return combine_others(p, op, left, right);
    if (op == OP_SHIFT_LEFT || op == OP_SHIFT_RIGHT)
        return shift(p, op, left, right);
    if (scalar_of(left_type) != scalar_of(right_type)) {
        Type scalar = glsl_common_scalar(p, left_type, right_type);
        if (!scalar)
            return 0;
        left = glsl_convert_scalars(p, left, scalar);
        right = glsl_convert_scalars(p, right, scalar);
    }
    if (op == OP_EQUAL || op == OP_NOT_EQUAL)
        return shape_of(left_type) == shape_of(right_type) ? compare_whole(p, op, left, right) : 0;
    if (op < OP_EQUAL)
        return combine_numbers(p, op, left, right);
    bool is_ordered = is_scalar(left_type) && is_scalar(right_type) && left_type != TYPE_BOOL;
    return is_ordered ? fold_or_emit(p, op, TYPE_BOOL, 0, left, right) : 0;
}

Value glsl_binary(Parser *p, Token sign, Value left, Value right) {
    Type left_type = type_of(&p->b, left);
    Type right_type = type_of(&p->b, right);
    uint32_t index = sign.kind - (sign.kind >= TOKEN_PLUS_ASSIGN ? TOKEN_PLUS_ASSIGN : TOKEN_PLUS);
    p->b.at = sign.at;
    // Most operators are + - * / on floats and their vectors.
    if (index <= TOKEN_SLASH - TOKEN_PLUS && (left_type | right_type) - TYPE_F32 < 4 &&
        (left_type & right_type) >= TYPE_F32 &&
        (left_type == right_type || !shape_of(left_type) || !shape_of(right_type)))
        return fold_or_emit(p, binary_operations[index], left_type | right_type, 0, left, right);
    Value result = 0;
    if (sign.kind != TOKEN_XOR)
        result = combine(p, binary_operations[index], left, right);
    else if (left_type == TYPE_BOOL && right_type == TYPE_BOOL)
        result = fold_or_emit(p, OP_NOT_EQUAL, TYPE_BOOL, 0, left, right);
    if (!result)
        REFUSE(p, sign.at, "'%s' does not take %s and %s", glsl_sign_text(sign.kind),
               glsl_type_text(p, left_type), glsl_type_text(p, right_type));
    return result;
}
