// Conversions, operators and comparisons, and the functions of GLSL.std.450.
//
// SPIR-V's instruction says whether its integers are signed, and the IR's operands do. So each row
// of a table says what the operands must become.
#include "spirv/reader.h"

typedef struct Counterpart {
    uint16_t op;
    uint8_t form;
} Counterpart;

#define ROW(name, op, form) [SpvOp##name - SpvOpTranspose] = {OP_##op, FORM_##form}
static const Counterpart core_counterparts[] = {
    ROW(Transpose, TRANSPOSE, PLAIN),
    ROW(QuantizeToF16, QUANTIZE_TO_F16, PLAIN),
    ROW(SNegate, NEGATE, SIGNED),
    ROW(FNegate, NEGATE, FLOATS),
    ROW(IAdd, ADD, INTEGERS),
    ROW(FAdd, ADD, FLOATS),
    ROW(ISub, SUBTRACT, INTEGERS),
    ROW(FSub, SUBTRACT, FLOATS),
    ROW(IMul, MULTIPLY, INTEGERS),
    ROW(FMul, MULTIPLY, FLOATS),
    ROW(UDiv, DIVIDE, UNSIGNED),
    ROW(SDiv, DIVIDE, SIGNED),
    ROW(FDiv, DIVIDE, FLOATS),
    ROW(UMod, REMAINDER, UNSIGNED),
    ROW(SRem, REMAINDER, SIGNED),
    ROW(FRem, REMAINDER, FLOATS),
    ROW(VectorTimesScalar, MULTIPLY, PLAIN),
    ROW(MatrixTimesScalar, MULTIPLY, PLAIN),
    ROW(VectorTimesMatrix, MATRIX_MULTIPLY, PLAIN),
    ROW(MatrixTimesVector, MATRIX_MULTIPLY, PLAIN),
    ROW(MatrixTimesMatrix, MATRIX_MULTIPLY, PLAIN),
    ROW(Dot, DOT, FLOATS),
    ROW(Any, ANY, BOOLS),
    ROW(All, ALL, BOOLS),
    ROW(IsNan, IS_NAN, FLOATS),
    ROW(IsInf, IS_INFINITE, FLOATS),
    ROW(LogicalEqual, EQUAL, BOOLS),
    ROW(LogicalNotEqual, NOT_EQUAL, BOOLS),
    ROW(LogicalOr, OR, BOOLS),
    ROW(LogicalAnd, AND, BOOLS),
    ROW(LogicalNot, NOT, BOOLS),
    ROW(IEqual, EQUAL, INTEGERS),
    ROW(INotEqual, NOT_EQUAL, INTEGERS),
    ROW(UGreaterThan, GREATER, UNSIGNED),
    ROW(SGreaterThan, GREATER, SIGNED),
    ROW(UGreaterThanEqual, GREATER_EQUAL, UNSIGNED),
    ROW(SGreaterThanEqual, GREATER_EQUAL, SIGNED),
    ROW(ULessThan, LESS, UNSIGNED),
    ROW(SLessThan, LESS, SIGNED),
    ROW(ULessThanEqual, LESS_EQUAL, UNSIGNED),
    ROW(SLessThanEqual, LESS_EQUAL, SIGNED),
    ROW(FOrdEqual, EQUAL, FLOATS),
    ROW(FUnordNotEqual, NOT_EQUAL, FLOATS),
    ROW(FOrdLessThan, LESS, FLOATS),
    ROW(FUnordLessThan, GREATER_EQUAL, UNORDERED),
    ROW(FOrdGreaterThan, GREATER, FLOATS),
    ROW(FUnordGreaterThan, LESS_EQUAL, UNORDERED),
    ROW(FOrdLessThanEqual, LESS_EQUAL, FLOATS),
    ROW(FUnordLessThanEqual, GREATER, UNORDERED),
    ROW(FOrdGreaterThanEqual, GREATER_EQUAL, FLOATS),
    ROW(FUnordGreaterThanEqual, LESS, UNORDERED),
    ROW(BitwiseOr, OR, INTEGERS),
    ROW(BitwiseXor, XOR, INTEGERS),
    ROW(BitwiseAnd, AND, INTEGERS),
    ROW(Not, COMPLEMENT, INTEGERS),
    ROW(BitReverse, REVERSE_BITS, INTEGERS),
    ROW(DPdx, DPDX, FLOATS),
    ROW(DPdy, DPDY, FLOATS),
    ROW(Fwidth, FWIDTH, FLOATS),
    ROW(DPdxFine, DPDX_FINE, FLOATS),
    ROW(DPdyFine, DPDY_FINE, FLOATS),
    ROW(FwidthFine, FWIDTH_FINE, FLOATS),
    ROW(DPdxCoarse, DPDX_COARSE, FLOATS),
    ROW(DPdyCoarse, DPDY_COARSE, FLOATS),
    ROW(FwidthCoarse, FWIDTH_COARSE, FLOATS),
};
#undef ROW

// Without a mode that preserves NaNs, Vulkan does not tell NMin from FMin.
#define ROW(name, op, form) [GLSLstd450##name] = {OP_##op, FORM_##form}
static const Counterpart glsl_counterparts[] = {
    ROW(Round, ROUND, FLOATS),
    ROW(RoundEven, ROUND, FLOATS),
    ROW(Trunc, TRUNC, FLOATS),
    ROW(FAbs, ABS, FLOATS),
    ROW(SAbs, ABS, SIGNED),
    ROW(FSign, SIGN, FLOATS),
    ROW(SSign, SIGN, SIGNED),
    ROW(Floor, FLOOR, FLOATS),
    ROW(Ceil, CEIL, FLOATS),
    ROW(Fract, FRACT, FLOATS),
    ROW(Radians, RADIANS, FLOATS),
    ROW(Degrees, DEGREES, FLOATS),
    ROW(Sin, SIN, FLOATS),
    ROW(Cos, COS, FLOATS),
    ROW(Tan, TAN, FLOATS),
    ROW(Asin, ASIN, FLOATS),
    ROW(Acos, ACOS, FLOATS),
    ROW(Atan, ATAN, FLOATS),
    ROW(Sinh, SINH, FLOATS),
    ROW(Cosh, COSH, FLOATS),
    ROW(Tanh, TANH, FLOATS),
    ROW(Asinh, ASINH, FLOATS),
    ROW(Acosh, ACOSH, FLOATS),
    ROW(Atanh, ATANH, FLOATS),
    ROW(Atan2, ATAN2, FLOATS),
    ROW(Pow, POW, FLOATS),
    ROW(Exp, EXP, FLOATS),
    ROW(Log, LOG, FLOATS),
    ROW(Exp2, EXP2, FLOATS),
    ROW(Log2, LOG2, FLOATS),
    ROW(Sqrt, SQRT, FLOATS),
    ROW(InverseSqrt, INVERSE_SQRT, FLOATS),
    ROW(Determinant, DETERMINANT, PLAIN),
    ROW(MatrixInverse, INVERSE, PLAIN),
    ROW(FMin, MIN, FLOATS),
    ROW(UMin, MIN, UNSIGNED),
    ROW(SMin, MIN, SIGNED),
    ROW(NMin, MIN, FLOATS),
    ROW(FMax, MAX, FLOATS),
    ROW(UMax, MAX, UNSIGNED),
    ROW(SMax, MAX, SIGNED),
    ROW(NMax, MAX, FLOATS),
    ROW(FClamp, CLAMP, FLOATS),
    ROW(UClamp, CLAMP, UNSIGNED),
    ROW(SClamp, CLAMP, SIGNED),
    ROW(NClamp, CLAMP, FLOATS),
    ROW(FMix, MIX, FLOATS),
    ROW(Step, STEP, FLOATS),
    ROW(SmoothStep, SMOOTHSTEP, FLOATS),
    ROW(Fma, FMA, FLOATS),
    ROW(PackSnorm4x8, PACK_4X8_SNORM, FLOATS),
    ROW(PackUnorm4x8, PACK_4X8_UNORM, FLOATS),
    ROW(PackSnorm2x16, PACK_2X16_SNORM, FLOATS),
    ROW(PackUnorm2x16, PACK_2X16_UNORM, FLOATS),
    ROW(PackHalf2x16, PACK_2X16_FLOAT, FLOATS),
    ROW(UnpackSnorm2x16, UNPACK_2X16_SNORM, UNSIGNED),
    ROW(UnpackUnorm2x16, UNPACK_2X16_UNORM, UNSIGNED),
    ROW(UnpackHalf2x16, UNPACK_2X16_FLOAT, UNSIGNED),
    ROW(UnpackSnorm4x8, UNPACK_4X8_SNORM, UNSIGNED),
    ROW(UnpackUnorm4x8, UNPACK_4X8_UNORM, UNSIGNED),
    ROW(Length, LENGTH, FLOATS),
    ROW(Distance, DISTANCE, FLOATS),
    ROW(Cross, CROSS, FLOATS),
    ROW(Normalize, NORMALIZE, FLOATS),
    ROW(FaceForward, FACE_FORWARD, FLOATS),
    ROW(Reflect, REFLECT, FLOATS),
    ROW(Refract, REFRACT, FLOATS),
    ROW(FindILsb, FIRST_TRAILING_BIT, INTEGERS),
    ROW(FindSMsb, FIRST_LEADING_BIT, SIGNED),
    ROW(FindUMsb, FIRST_LEADING_BIT, UNSIGNED),
};
#undef ROW

enum { MOST_OPERANDS_IN_ROW = 3 };

// What an operand may be made of before it is given a form,
static const uint16_t given_scalars[] = {
    [FORM_FLOATS] = FLOATS,   [FORM_BOOLS] = BOOLS,       [FORM_INTEGERS] = INTEGERS,
    [FORM_SIGNED] = INTEGERS, [FORM_UNSIGNED] = INTEGERS, [FORM_UNORDERED] = FLOATS};

// and what it can be taken with as it is.
static const uint16_t ready_scalars[] = {[FORM_FLOATS] = FLOATS,
                                         [FORM_BOOLS] = BOOLS,
                                         [FORM_INTEGERS] = INTEGERS,
                                         [FORM_SIGNED] = SIGNED_INTEGERS,
                                         [FORM_UNSIGNED] = UNSIGNED_INTEGERS,
                                         [FORM_UNORDERED] = 0};

Value operand_in_form(Reader *r, uint32_t index, Form form) {
    if (form == FORM_PLAIN)
        return operand_at(r, index);
    Value value = operand_among(r, index, given_scalars[form]);
    if (given_scalars[form] != INTEGERS)
        return value;
    Type type = type_of(&r->b, value);
    if (form == FORM_INTEGERS)
        return is_made_of(result_type(r), INTEGERS) ? with_signedness(r, value, result_type(r))
                                                    : value;
    return with_signedness(r, value, form == FORM_SIGNED ? signed_type(type) : unsigned_type(type));
}

// The IR has geometry only for vectors, so a scalar becomes (x, 0).
static Value emit_scalar_geometry(Builder *b, Op op, Value *operands, uint32_t count) {
    Type scalar = type_of(b, operands[0]);
    if (op == OP_NORMALIZE)
        return emit1(b, OP_SIGN, operands[0]);
    for (uint32_t i = 0; i < count - (op == OP_REFRACT); i++) {
        Value parts[] = {operands[i], zero_constant(b->module, scalar)};
        operands[i] = emit_construct(b, VECTOR_TYPE(scalar, 2), parts, 2);
    }
    return emit_part(b, emit_operation(b, op, operands, count), 0);
}

static Value emit_counterpart(Reader *r, Counterpart row, Value *operands, uint32_t count) {
    Builder *b = &r->b;
    Type first = type_of(b, operands[0]);
    if (row.form == FORM_INTEGERS && count == 2)
        operands[1] = with_signedness(r, operands[1], first);
    if (row.op == OP_REFRACT)
        operands[2] = emit_convert(b, operands[2], scalar_of(first));
    else if (row.form == FORM_FLOATS)
        for (uint32_t i = 1; i < count; i++)
            of_type(r, operands[i], first);
    if (row.op >= OP_NORMALIZE && row.op <= OP_REFRACT && is_scalar(first))
        return emit_scalar_geometry(b, row.op, operands, count);
    if (count == 2)
        return emit2(b, row.op, operands[0], operands[1]);
    return emit_operation(b, row.op, operands, count);
}

// The operands are the instruction's words from `first` on.
NEVER_INLINE static Value read_counterpart(Reader *r, Counterpart row, uint32_t first) {
    uint32_t count = r->length - first;
    Value operands[MOST_OPERANDS_IN_ROW] = {0};
    require_spirv(r, count == operation_table[row.op].operand_count || row.op == OP_MATRIX_MULTIPLY,
                  "this function has the wrong number of operands");
    for (uint32_t i = 0; i < count; i++)
        operands[i] = operand_in_form(r, first + i, row.form);
    Value value = emit_counterpart(r, row, operands, count);
    if (row.form == FORM_UNORDERED)
        return emit1(&r->b, OP_NOT, value);
    return with_signedness(r, value, result_type(r));
}

// Most arithmetic has two operands that already have the right type.
static ALWAYS_INLINE Value read_matching_pair(Reader *r, Counterpart row) {
    Operand left = typed_operand(r, r->in[3]);
    Operand right = typed_operand(r, r->in[4]);
    Type type = left.type;
    if (row.form == FORM_PLAIN)
        return emit2(&r->b, row.op, left.value, right.value);
    if (type != right.type || !is_made_of(type, ready_scalars[row.form]) || shape_of(type) > 3)
        return 0;
    Type result = resolve_equal_pair(row.op, type);
    return result == result_type(r) ? emit_typed(&r->b, row.op, result, 0, left.value, right.value)
                                    : 0;
}

Value read_arithmetic(Reader *r, uint32_t opcode) {
    uint32_t index = opcode - SpvOpTranspose;
    if (index >= COUNT_OF(core_counterparts) || !core_counterparts[index].op)
        return read_special_arithmetic(r, opcode);
    Counterpart row = core_counterparts[index];
    Value value = r->length == 5 ? read_matching_pair(r, row) : 0;
    return value ? value : read_counterpart(r, row, 3);
}

Value read_extended_instruction(Reader *r) {
    const Definition *set = definition_of_kind(r, r->in[3], ID_SET, "an instruction set");
    uint32_t function = r->in[4];
    if (set->value == SET_PRINTING)
        read_print(r);
    if (set->value >= SET_PRINTING)
        return 0;
    if (set->value != SET_GLSL)
        refuse_spirv_feature(r, "the instruction set %s",
                             (const char *)(instruction_of(r, set) + 2));
    if (function < COUNT_OF(glsl_counterparts) && glsl_counterparts[function].op)
        return read_counterpart(r, glsl_counterparts[function], 5);
    return read_special_function(r, function);
}
