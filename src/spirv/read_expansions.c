// Arithmetic that is not one operation of the IR on operands of one type.
#include "spirv/reader.h"

// ---- Conversions ----

static Type numeric_result(Reader *r, uint32_t scalars, Value operand) {
    Type type = result_type(r);
    if (!is_made_of(type, scalars) || shape_of(type) != shape_of(type_of(&r->b, operand)))
        refuse_spirv(r, "this instruction cannot make %s of %s", type_name(r->module, type),
                     type_name(r->module, type_of(&r->b, operand)));
    return type;
}

static Value read_float_to_integer(Reader *r, bool is_signed) {
    Value value = operand_among(r, 3, FLOATS);
    Type type = numeric_result(r, INTEGERS, value);
    value =
        emit_convert(&r->b, value, scalar_of(is_signed ? signed_type(type) : unsigned_type(type)));
    return with_signedness(r, value, type);
}

static Value read_conversion(Reader *r, Form form, bool to_float) {
    Value value = operand_in_form(r, 3, form);
    Type scalar = scalar_of(numeric_result(r, to_float ? FLOATS : INTEGERS, value));
    return to_float ? emit_convert(&r->b, value, scalar) : resized_integer(r, value, scalar);
}

static Value read_bitcast(Reader *r, uint32_t index) {
    Value value = operand_among(r, index, NUMBERS);
    Type own = type_of(&r->b, value);
    Type type = result_type(r);
    require_spirv(r,
                  is_made_of(type, NUMBERS) && !is_matrix(type) &&
                      fixed_types[type].size == fixed_types[own].size,
                  "a bitcast must be between numbers of one size");
    if (unsigned_type(own) == unsigned_type(type))
        return with_signedness(r, value, type);
    return emit_bitcast(&r->b, value, type);
}

// ---- Integers ----

static Value count_operand(Reader *r, uint32_t index) {
    return resized_integer(r, operand_among(r, index, INTEGERS), TYPE_U32);
}

static Value read_shift(Reader *r, Op op, Form form) {
    Value value = operand_in_form(r, 3, form);
    return with_signedness(r, emit2(&r->b, op, value, count_operand(r, 4)), result_type(r));
}

static Value read_bit_field(Reader *r, Op op, Form form) {
    Value operands[4];
    uint32_t count = r->length - 3;
    for (uint32_t i = 0; i < count; i++)
        operands[i] = i + 2 < count ? operand_in_form(r, 3 + i, form) : count_operand(r, 3 + i);
    return with_signedness(r, emit_operation(&r->b, op, operands, count), result_type(r));
}

static Value read_bit_count(Reader *r) {
    Value count = emit1(&r->b, OP_COUNT_ONE_BITS, operand_among(r, 3, INTEGERS));
    return resized_integer(r, count, scalar_of(numeric_result(r, INTEGERS, count)));
}

static Value construct_pair(Reader *r, Value first, Value second) {
    Type type = result_type(r);
    require_spirv(r,
                  kind_of(r->module, type) == KIND_STRUCT && type_info(r->module, type)->count == 2,
                  "the result must be a structure of two members");
    Value parts[2] = {first, second};
    for (uint32_t i = 0; i < 2; i++)
        parts[i] = with_signedness(r, parts[i], part_type(r->module, type, i));
    return emit_construct(&r->b, type, parts, 2);
}

static Value read_wide_result(Reader *r, Halves (*emit)(Builder *, Value, Value), Form form) {
    Value left = operand_in_form(r, 3, form);
    Value right = of_type(r, operand_in_form(r, 4, form), type_of(&r->b, left));
    Halves halves = emit(&r->b, left, right);
    return construct_pair(r, halves.low, halves.high);
}

static Value unpacked_bytes(Reader *r, Value word) {
    enum { VEC4U = VECTOR_TYPE(TYPE_U32, 4) };
    require_spirv(r, bit_width(type_of(&r->b, word)) == 32, "a packed vector has 32 bits");
    Value shifts[4];
    for (uint32_t i = 0; i < COUNT_OF(shifts); i++)
        shifts[i] = u32_constant(r->module, 24 - 8 * i);
    Value words = emit_splat(&r->b, word, 4);
    words = emit2(&r->b, OP_SHIFT_LEFT, words, composite_constant(r->module, VEC4U, shifts, 4));
    return emit2(&r->b, OP_SHIFT_RIGHT, words, integer_constant(r->module, VEC4U, 24));
}

// Four bytes of a packed operand, or a vector, in the result's scalar.
static Value dot_operand(Reader *r, uint32_t index, bool is_signed) {
    Value value = operand_among(r, index, INTEGERS);
    Type type = type_of(&r->b, value);
    value = with_signedness(r, value, is_signed ? signed_type(type) : unsigned_type(type));
    if (is_scalar(type))
        value = unpacked_bytes(r, value);
    return resized_integer(r, value, result_type(r));
}

static Value read_integer_dot(Reader *r, uint32_t opcode) {
    if (r->length > 5 && opcode != SpvOpSUDot && unsigned_type(result_type(r)) == TYPE_U32) {
        Value left = operand_in_form(r, 3, FORM_UNSIGNED);
        Value right = operand_in_form(r, 4, FORM_UNSIGNED);
        Op op = opcode == SpvOpSDot ? OP_DOT4_I8_PACKED : OP_DOT4_U8_PACKED;
        return with_signedness(r, emit2(&r->b, op, left, right), result_type(r));
    }
    Value left = dot_operand(r, 3, opcode != SpvOpUDot);
    return emit2(&r->b, OP_DOT, left, dot_operand(r, 4, opcode == SpvOpSDot));
}

// ---- Floats ----

static Value read_modulo(Reader *r, Form form) {
    Value dividend = operand_in_form(r, 3, form);
    Value divisor = of_type(r, operand_in_form(r, 4, form), type_of(&r->b, dividend));
    return with_signedness(r, emit_modulo(&r->b, dividend, divisor), result_type(r));
}

static Value read_outer_product(Reader *r) {
    Value column = operand_among(r, 3, FLOATS);
    Value row = operand_among(r, 4, FLOATS);
    require_spirv(r, is_vector(type_of(&r->b, column)) && is_vector(type_of(&r->b, row)),
                  "an outer product takes vectors");
    return emit_outer_product(&r->b, column, row);
}

// Unlike NOT_EQUAL, it is false for a NaN.
static Value read_ordered_inequality(Reader *r) {
    Value left = operand_among(r, 3, FLOATS);
    Value right = operand_among(r, 4, FLOATS);
    Value is_less = emit2(&r->b, OP_LESS, left, right);
    return emit2(&r->b, OP_OR, is_less, emit2(&r->b, OP_GREATER, left, right));
}

Value read_special_arithmetic(Reader *r, uint32_t opcode) {
    switch (opcode) {
    case SpvOpConvertFToU: return read_float_to_integer(r, false);
    case SpvOpConvertFToS: return read_float_to_integer(r, true);
    case SpvOpConvertSToF: return read_conversion(r, FORM_SIGNED, true);
    case SpvOpConvertUToF: return read_conversion(r, FORM_UNSIGNED, true);
    case SpvOpFConvert: return read_conversion(r, FORM_FLOATS, true);
    case SpvOpSConvert: return read_conversion(r, FORM_SIGNED, false);
    case SpvOpUConvert: return read_conversion(r, FORM_UNSIGNED, false);
    case SpvOpBitcast: return read_bitcast(r, 3);
    case SpvOpShiftLeftLogical: return read_shift(r, OP_SHIFT_LEFT, FORM_INTEGERS);
    case SpvOpShiftRightLogical: return read_shift(r, OP_SHIFT_RIGHT, FORM_UNSIGNED);
    case SpvOpShiftRightArithmetic: return read_shift(r, OP_SHIFT_RIGHT, FORM_SIGNED);
    case SpvOpBitFieldInsert: return read_bit_field(r, OP_INSERT_BITS, FORM_INTEGERS);
    case SpvOpBitFieldSExtract: return read_bit_field(r, OP_EXTRACT_BITS, FORM_SIGNED);
    case SpvOpBitFieldUExtract: return read_bit_field(r, OP_EXTRACT_BITS, FORM_UNSIGNED);
    case SpvOpBitCount: return read_bit_count(r);
    case SpvOpIAddCarry: return read_wide_result(r, emit_add_with_carry, FORM_UNSIGNED);
    case SpvOpISubBorrow: return read_wide_result(r, emit_subtract_with_borrow, FORM_UNSIGNED);
    case SpvOpUMulExtended: return read_wide_result(r, emit_wide_multiply, FORM_UNSIGNED);
    case SpvOpSMulExtended: return read_wide_result(r, emit_wide_multiply, FORM_SIGNED);
    case SpvOpSDot:
    case SpvOpUDot:
    case SpvOpSUDot: return read_integer_dot(r, opcode);
    case SpvOpSMod: return read_modulo(r, FORM_SIGNED);
    case SpvOpFMod: return read_modulo(r, FORM_FLOATS);
    case SpvOpOuterProduct: return read_outer_product(r);
    case SpvOpFOrdNotEqual: return read_ordered_inequality(r);
    case SpvOpFUnordEqual: return emit1(&r->b, OP_NOT, read_ordered_inequality(r));
    default: refuse_spirv_feature(r, "%s", opcode_text(r->context, opcode));
    }
}

// ---- GLSL.std.450. Its operands start at word 5. ----

static void require_operands(const Reader *r, uint32_t count) {
    require_spirv(r, r->length == 5 + count, "this function has the wrong number of operands");
}

// The second part is returned with the first, or stored through a pointer.
static Value read_split(Reader *r, Op op, bool has_pointer) {
    require_operands(r, 1 + has_pointer);
    Value both = emit1(&r->b, op, operand_among(r, 5, FLOATS));
    Value first = emit_member(&r->b, both, 0);
    Value second = emit_member(&r->b, both, 1);
    if (!has_pointer)
        return construct_pair(r, first, second);
    Value pointer = pointer_of_id(r, r->in[6]);
    store_through(r, pointer, with_signedness(r, second, pointee_of(type_of(&r->b, pointer))));
    return first;
}

static Value read_ldexp(Reader *r) {
    require_operands(r, 2);
    Value fraction = operand_among(r, 5, FLOATS);
    Value exponent = resized_integer(r, operand_in_form(r, 6, FORM_SIGNED), TYPE_I32);
    return emit2(&r->b, OP_LDEXP, fraction, exponent);
}

static Value read_interpolation(Reader *r, Op op) {
    require_operands(r, op == OP_INTERPOLATE_AT_CENTROID ? 1 : 2);
    Value pointer = pointer_of_id(r, r->in[5]);
    Type type = type_of(&r->b, pointer);
    require_spirv(r, space_of(type) == SPACE_INPUT && is_made_of(pointee_of(type), FLOATS),
                  "only an input of floats can be interpolated");
    Value where = 0;
    if (op == OP_INTERPOLATE_AT_SAMPLE)
        where = with_signedness(r, operand_at(r, 6), TYPE_I32);
    else if (op == OP_INTERPOLATE_AT_OFFSET)
        where = operand_of_type(r, r->in[6], VECTOR_TYPE(TYPE_F32, 2));
    return emit_typed(&r->b, op, pointee_of(type), 0, pointer, where);
}

Value read_special_function(Reader *r, uint32_t function) {
    switch (function) {
    case GLSLstd450Modf: return read_split(r, OP_MODF, true);
    case GLSLstd450ModfStruct: return read_split(r, OP_MODF, false);
    case GLSLstd450Frexp: return read_split(r, OP_FREXP, true);
    case GLSLstd450FrexpStruct: return read_split(r, OP_FREXP, false);
    case GLSLstd450Ldexp: return read_ldexp(r);
    case GLSLstd450PackDouble2x32:
    case GLSLstd450UnpackDouble2x32: require_operands(r, 1); return read_bitcast(r, 5);
    case GLSLstd450InterpolateAtCentroid: return read_interpolation(r, OP_INTERPOLATE_AT_CENTROID);
    case GLSLstd450InterpolateAtSample: return read_interpolation(r, OP_INTERPOLATE_AT_SAMPLE);
    case GLSLstd450InterpolateAtOffset: return read_interpolation(r, OP_INTERPOLATE_AT_OFFSET);
    default: refuse_spirv(r, "GLSL.std.450 has no function %u", function);
    }
}
