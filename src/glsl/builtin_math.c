// The builtin functions of values (GLSL 8.1 to 8.8), and derivatives.
#include "glsl/builtins.h"

#include "ir/expansions.h"

enum { SHORT_FLOATS = SCALAR_BIT(TYPE_F16) | SCALAR_BIT(TYPE_F32), MOST_MATH_ARGUMENTS = 4 };

// The one type that the next `count` arguments are converted to: the widest shape among them, of
// the first of `scalars` that they all reach. Zero if there is none.
static Type shared_type(const Call *call, uint32_t count, uint32_t scalars) {
    uint32_t present = 0;
    uint32_t shape = 0;
    if (!count || count > remaining_count(call) || count > MOST_MATH_ARGUMENTS)
        return 0;
    for (const Operand *argument = call->next; argument < call->next + count; argument++) {
        if (!is_numeric(argument->type))
            return 0;
        scalars &= call->p->conversions->to[argument->type >> 4];
        present |= SCALAR_BIT(argument->type);
        shape = larger_of(shape, shape_of(argument->type));
    }
    return scalars ? lowest_bit(scalars & present ? scalars & present : scalars) << 4 | shape : 0;
}

// Takes `count` arguments of their shared type, and returns that. Those with a bit in the call's
// detail may be scalars, which are widened if `widens`.
static Type take_alike(Call *call, uint32_t count, uint32_t scalars, Value *values, bool widens) {
    Type type = shared_type(call, count, scalars);
    for (uint32_t i = 0; type && i < count; i++) {
        bool is_narrow = call->detail >> i & 1 && is_scalar(next_type(call)) && is_vector(type);
        values[i] = glsl_take(call, is_narrow ? scalar_of(type) : type);
        if (is_narrow && widens)
            values[i] = emit_splat(call->b, values[i], rows_of(type));
    }
    return call->has_failed ? 0 : type;
}

static Value emit_if_fitting(Call *call, Op op, const Value *values, uint32_t count) {
    Type types[MOST_MATH_ARGUMENTS];
    for (uint32_t i = 0; i < count; i++)
        types[i] = type_of(call->b, values[i]);
    Type type = resolve_operation(call->b->module, op, 0, types, count, &no_conversions);
    return type ? emit_list(call->b, op, type, 0, values, count) : 0;
}

static Value call_alike(Call *call, Op op, uint32_t scalars) {
    const OperationInfo *info = &operation_table[op];
    Value values[MOST_MATH_ARGUMENTS];
    scalars &= info->scalars;
    Type type = take_alike(call, info->operand_count, scalars, values, op != OP_MIX);
    if (!type || !(info->shapes >> shape_of(type) & 1) || (op == OP_MULTIPLY && !is_matrix(type)))
        return 0;
    if (op == OP_MULTIPLY)
        return glsl_by_columns(call->p, op, values[0], values[1], type);
    if (info->signature[0] == 'T' || info->signature[0] == 'S')
        return emit_list(call->b, op, info->signature[0] == 'T' ? type : scalar_of(type), 0, values,
                         info->operand_count);
    return emit_if_fitting(call, op, values, info->operand_count);
}

// GLSL has no abs or sign of an unsigned integer, so that converts to a float.
static uint32_t number_overloads(const Call *call) {
    bool needs_sign = call->op == OP_ABS || call->op == OP_SIGN;
    return needs_sign && is_made_of(next_type(call), UNSIGNED_INTEGERS) ? FLOATS : NUMBERS;
}

static Value call_plain(Call *call) {
    Type type = next_type(call);
    Type result = resolve_operation(call->b->module, call->op, 0, &type, 1, call->p->conversions);
    return result ? emit_typed(call->b, call->op, result, 0, glsl_take(call, type), 0) : 0;
}

static Value call_mix(Call *call) {
    if (remaining_count(call) != 3 || !is_made_of(call->next[2].type, BOOLS))
        return call_alike(call, OP_MIX, FLOATS);
    Value values[3];
    Type type = take_alike(call, 2, ALL_SCALARS, values, false);
    if (!type || is_matrix(type))
        return 0;
    values[2] = glsl_take(call, with_scalar(type, TYPE_BOOL));
    return emit_list(call->b, OP_SELECT, type, 0, values, 3);
}

static Value call_mod(Call *call) {
    Value values[2];
    Type type = take_alike(call, 2, FLOATS, values, false);
    return type && !is_matrix(type) ? emit_modulo(call->b, values[0], values[1]) : 0;
}

// The IR has these for vectors only. A scalar is a vector whose other component is zero.
static Value call_geometry(Call *call) {
    Builder *b = call->b;
    uint32_t count = call->op == OP_REFRACT ? 2 : operation_table[call->op].operand_count;
    Value values[3];
    Type type = take_alike(call, count, FLOATS, values, false);
    if (!type || is_matrix(type))
        return 0;
    if (is_scalar(type) && (call->op == OP_DOT || call->op == OP_NORMALIZE))
        return emit_list(b, call->op == OP_DOT ? OP_MULTIPLY : OP_SIGN, type, 0, values, count);
    for (uint32_t i = 0; is_scalar(type) && i < count; i++)
        values[i] = emit_construct(b, VECTOR_TYPE(type, 2),
                                   (Value[]){values[i], zero_constant(b->module, type)}, 2);
    if (call->op == OP_REFRACT)
        values[count++] = glsl_take(call, scalar_of(type));
    if (is_scalar(type))
        return emit_part(b, emit_operation(b, call->op, values, count), 0);
    return emit_list(b, call->op, call->op == OP_DOT ? scalar_of(type) : type, 0, values, count);
}

static Value call_outer_product(Call *call) {
    Type type = shared_type(call, 2, FLOATS);
    if (!type || !is_vector(call->next[0].type) || !is_vector(call->next[1].type))
        return 0;
    Value column = glsl_take(call, with_scalar(next_type(call), scalar_of(type)));
    return emit_outer_product(call->b, column,
                              glsl_take(call, with_scalar(next_type(call), scalar_of(type))));
}

static Value call_ldexp(Call *call) {
    Value values[2];
    Type type = take_alike(call, 1, FLOATS, values, false);
    if (!type || is_matrix(type))
        return 0;
    return emit_typed(call->b, OP_LDEXP, type, 0, values[0],
                      glsl_take(call, with_scalar(type, TYPE_I32)));
}

static Value call_bit_search(Call *call) {
    Value result = call_alike(call, call->op, INTEGERS);
    return result ? emit_convert(call->b, result, signed_type(scalar_of(type_of(call->b, result))))
                  : 0;
}

static Value call_bit_field(Call *call) {
    uint32_t count = operation_table[call->op].operand_count;
    Value values[4];
    Type type = take_alike(call, count - 2, INTEGERS, values, false);
    for (uint32_t i = count - 2; i < count; i++)
        values[i] = glsl_convert_scalars(call->p, glsl_take(call, TYPE_I32), TYPE_U32);
    return type ? emit_list(call->b, call->op, type, 0, values, count) : 0;
}

// ---- Reading bits as another type ----

static Value call_bitcast(Call *call) {
    Type type = next_type(call);
    if (!is_numeric(type) || is_matrix(type))
        return 0;
    Value value = glsl_take(call, with_scalar(type, call->detail & 0xF0));
    return emit_bitcast(call->b, value, with_scalar(type, (call->detail & 15) << 4));
}

static Value call_pack(Call *call) {
    Type from = call->detail & 0xF0;
    Type to = (call->detail & 15) << 4;
    uint32_t width = larger_of(bit_width(from), bit_width(to));
    Value value = glsl_take(call, VECTOR_TYPE(from, width / bit_width(from)));
    return emit_bitcast(call->b, value, VECTOR_TYPE(to, width / bit_width(to)));
}

static Value call_repack(Call *call) {
    Type from = next_type(call);
    if (!is_made_of(from, INTEGERS))
        return 0;
    Type to = is_made_of(from, SIGNED_INTEGERS) ? call->detail : unsigned_type(call->detail);
    uint32_t count = fixed_types[from].size / fixed_types[to].size;
    if (count * fixed_types[to].size != fixed_types[from].size || count > 4)
        return 0;
    return emit_bitcast(call->b, glsl_take(call, from), VECTOR_TYPE(to, count));
}

// ---- Functions with `out` arguments ----

static void store_output(Call *call, Value value) {
    const Operand *place = call->next;
    Value converted = place < call->end ? glsl_try_implicit(call->p, value, place->type) : 0;
    call->has_failed |= !converted;
    if (converted)
        glsl_store(call->p, *call->next++, converted);
}

static Value call_split(Call *call) {
    Value value;
    Type type = take_alike(call, 1, FLOATS, &value, false);
    Value parts = type ? emit_if_fitting(call, call->op, &value, 1) : 0;
    if (!parts)
        return 0;
    store_output(call, emit_member(call->b, parts, 1));
    return emit_member(call->b, parts, 0);
}

static Value call_wide(Call *call) {
    Type scalar = call->detail ? TYPE_I32 : TYPE_U32;
    Value values[2];
    call->detail = 0;
    if (!take_alike(call, 2, SCALAR_BIT(scalar), values, false))
        return 0;
    Halves result;
    if (call->op == OP_MULTIPLY)
        result = emit_wide_multiply(call->b, values[0], values[1]);
    else
        result = (call->op == OP_ADD ? emit_add_with_carry
                                     : emit_subtract_with_borrow)(call->b, values[0], values[1]);
    store_output(call, result.high);
    if (call->op != OP_MULTIPLY)
        return result.low;
    store_output(call, result.low);
    return NO_RESULT;
}

// ---- Derivatives ----

static Value call_derivative(Call *call) {
    Builder *b = call->b;
    glsl_require_stage(call, KRAIT_FRAGMENT);
    Value value;
    Type type = take_alike(call, 1, SHORT_FLOATS, &value, false);
    if (!type || is_matrix(type))
        return 0;
    value = emit_typed(b, call->op, with_scalar(type, TYPE_F32), 0,
                       emit_convert(b, value, TYPE_F32), 0);
    if (call->op >= OP_DPDY && call->op <= OP_DPDY_FINE && glsl_window_is_flipped(call->p))
        value = emit1(b, OP_NEGATE, value);
    return emit_convert(b, value, scalar_of(type));
}

Value glsl_call_math(Call *call, Form form) {
    switch (form) {
    case FORM_FLOAT: return call_alike(call, call->op, SHORT_FLOATS);
    case FORM_REAL: return call_alike(call, call->op, FLOATS);
    case FORM_NUMBER: return call_alike(call, call->op, number_overloads(call));
    case FORM_PLAIN: return call_plain(call);
    case FORM_ATAN:
        return call_alike(call, remaining_count(call) == 2 ? OP_ATAN2 : OP_ATAN, SHORT_FLOATS);
    case FORM_MIX: return call_mix(call);
    case FORM_MOD: return call_mod(call);
    case FORM_GEOMETRY: return call_geometry(call);
    case FORM_OUTER_PRODUCT: return call_outer_product(call);
    case FORM_COMPARE:
        return is_vector(next_type(call)) ? call_alike(call, call->op, ALL_SCALARS) : 0;
    case FORM_LDEXP: return call_ldexp(call);
    case FORM_BIT_SEARCH: return call_bit_search(call);
    case FORM_BIT_FIELD: return call_bit_field(call);
    case FORM_BITCAST: return call_bitcast(call);
    case FORM_PACK: return call_pack(call);
    case FORM_REPACK: return call_repack(call);
    case FORM_DERIVATIVE: return call_derivative(call);
    case FORM_SPLIT: return call_split(call);
    default: return call_wide(call);
    }
}
