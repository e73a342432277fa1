// Operators, conversions and the functions of numbers.
#include "spirv/write_operations.h"

Id spirv_put_operation(SpirvWriter *w, uint32_t opcode, Type type, const Id *operands,
                       uint32_t count) {
    if (!(opcode & EXTENDED))
        return spirv_put_value(w, opcode, type, operands, count);
    if (UNLIKELY(!w->extended_set))
        w->extended_set = w->next_id++;
    Id type_id = spirv_type(w, type);
    uint32_t *words = spirv_begin(w, &w->code, SpvOpExtInst, count + 4);
    words[0] = type_id;
    words[2] = w->extended_set;
    words[3] = opcode - EXTENDED;
    for (uint32_t i = 0; i < count; i++)
        words[4 + i] = operands[i];
    return words[1] = w->next_id++;
}

static inline void find_operand_ids(SpirvWriter *w, const Instruction *instruction, Id *ids) {
    for (uint32_t i = 0; i < instruction->count; i++)
        ids[i] = spirv_id(w, instruction->operands[i]);
}

// One instruction with the same operands, chosen by the type of the first.
Id spirv_write_direct(SpirvWriter *w, const Instruction *instruction) {
    Id operands[INLINE_OPERANDS] = {0};
    find_operand_ids(w, instruction, operands);
    uint32_t opcode = spirv_opcode(instruction->op, spirv_type_of(w, instruction->operands[0]));
    return spirv_put_operation(w, opcode, instruction->type, operands, instruction->count);
}

Id spirv_splat(SpirvWriter *w, Value scalar, Type vector) {
    if (is_constant(scalar))
        return spirv_constant(w, splat_constant(w->module, vector, scalar));
    Id id = spirv_id(w, scalar);
    return spirv_put_value(w, SpvOpCompositeConstruct, vector, (Id[]){id, id, id, id},
                           rows_of(vector));
}

// An operand that may be a scalar where SPIR-V wants the shape of `type`.
static Id widened_operand(SpirvWriter *w, Value value, Type type) {
    Type own = spirv_type_of(w, value);
    if (shape_of(own) == shape_of(type))
        return spirv_id(w, value);
    return spirv_splat(w, value, with_scalar(type, own));
}

static Id take_column(SpirvWriter *w, Id matrix, Type type, uint32_t index) {
    return PUT_VALUE(w, SpvOpCompositeExtract, fixed_types[type].element, matrix, index);
}

// ---- Operators ----

static Id combine_by_columns(SpirvWriter *w, uint32_t opcode, Type type, Id left, Id right) {
    Id columns[4];
    for (uint32_t i = 0; i < columns_of(type); i++) {
        Id first = take_column(w, left, type, i);
        Id second = take_column(w, right, type, i);
        columns[i] = PUT_VALUE(w, opcode, fixed_types[type].element, first, second);
    }
    return spirv_put_value(w, SpvOpCompositeConstruct, type, columns, columns_of(type));
}

static NEVER_INLINE Id combine_shapes(SpirvWriter *w, const Instruction *instruction) {
    Type type = instruction->type;
    uint32_t opcode = spirv_opcode(instruction->op, type);
    Value left = instruction->operands[0];
    Value right = instruction->operands[1];
    bool is_left_scalar = !shape_of(spirv_type_of(w, left));
    if (opcode == SpvOpFMul && (is_left_scalar || !shape_of(spirv_type_of(w, right)))) {
        Id whole = spirv_id(w, is_left_scalar ? right : left);
        return PUT_VALUE(w, shape_of(type) > 3 ? SpvOpMatrixTimesScalar : SpvOpVectorTimesScalar,
                         type, whole, spirv_id(w, is_left_scalar ? left : right));
    }
    Id first = widened_operand(w, left, type);
    Id second = widened_operand(w, right, type);
    if (shape_of(type) > 3)
        return combine_by_columns(w, opcode, type, first, second);
    return PUT_VALUE(w, opcode, type, first, second);
}

static ALWAYS_INLINE Id put_binary(SpirvWriter *w, const Instruction *instruction,
                                   uint32_t opcode) {
    Id left = spirv_id(w, instruction->operands[0]);
    Id right = spirv_id(w, instruction->operands[1]);
    return spirv_put_result(w, &w->code, opcode, spirv_type(w, instruction->type),
                            SPIRV_WORDS(left, right));
}

Id spirv_write_arithmetic(SpirvWriter *w, const Instruction *instruction) {
    Type type = instruction->type;
    if (shape_of(type) &&
        (shape_of(type) > 3 || !shape_of(spirv_type_of(w, instruction->operands[0])) ||
         !shape_of(spirv_type_of(w, instruction->operands[1]))))
        return combine_shapes(w, instruction);
    return put_binary(w, instruction, spirv_opcode(instruction->op, type));
}

Id spirv_write_comparison(SpirvWriter *w, const Instruction *instruction) {
    Type type = spirv_type_of(w, instruction->operands[0]);
    return put_binary(w, instruction, spirv_opcode(instruction->op, type));
}

Id spirv_write_matrix_multiply(SpirvWriter *w, const Instruction *instruction) {
    SpvOp opcode = SpvOpMatrixTimesMatrix;
    if (is_vector(instruction->type))
        opcode = is_vector(spirv_type_of(w, instruction->operands[0])) ? SpvOpVectorTimesMatrix
                                                                       : SpvOpMatrixTimesVector;
    return put_binary(w, instruction, opcode);
}

// ---- Conversions ----

static Id number_in(SpirvWriter *w, Type type, int32_t number) {
    return spirv_constant(w, is_made_of(type, FLOATS) ? float_constant(w->module, type, number)
                                                      : integer_constant(w->module, type, number));
}

// The source's sign decides how it widens, and OpUConvert must give an unsigned result.
static Id convert_integer(SpirvWriter *w, Id id, Type from, Type to) {
    if (bit_width(from) == bit_width(to))
        return PUT_VALUE(w, SpvOpBitcast, to, id);
    if (is_made_of(from, SIGNED_INTEGERS) || bit_width(from) > bit_width(to))
        return PUT_VALUE(w, SpvOpSConvert, to, id);
    if (is_made_of(to, UNSIGNED_INTEGERS))
        return PUT_VALUE(w, SpvOpUConvert, to, id);
    Type wide = to + (TYPE_U32 - TYPE_I32); // Each unsigned type follows its signed one.
    return PUT_VALUE(w, SpvOpBitcast, to, PUT_VALUE(w, SpvOpUConvert, wide, id));
}

uint32_t spirv_conversion(Type from, Type to) {
    static const uint16_t opcodes[3][3] = {{SpvOpFConvert, SpvOpConvertFToS, SpvOpConvertFToU},
                                           {SpvOpConvertSToF, SpvOpSConvert, SpvOpSConvert},
                                           {SpvOpConvertUToF, SpvOpUConvert, SpvOpUConvert}};
    return opcodes[spirv_scalar_classes[from >> 4]][spirv_scalar_classes[to >> 4]];
}

Id spirv_convert(SpirvWriter *w, Id id, Type from, Type to) {
    if (from == to)
        return id;
    if (is_made_of(to, BOOLS))
        return PUT_VALUE(w, spirv_opcode(OP_NOT_EQUAL, from), to, id, number_in(w, from, 0));
    if (is_made_of(from, BOOLS)) {
        Id one = number_in(w, to, 1);
        return PUT_VALUE(w, SpvOpSelect, to, id, one, number_in(w, to, 0));
    }
    if (is_made_of(to, FLOATS) || is_made_of(from, FLOATS))
        return PUT_VALUE(w, spirv_conversion(from, to), to, id);
    return convert_integer(w, id, from, to);
}

Id spirv_write_convert(SpirvWriter *w, const Instruction *instruction) {
    Type from = spirv_type_of(w, instruction->operands[0]);
    Type to = instruction->type;
    Id id = spirv_id(w, instruction->operands[0]);
    if (!is_matrix(to) || from == to)
        return spirv_convert(w, id, from, to);
    Id columns[4];
    for (uint32_t i = 0; i < columns_of(to); i++)
        columns[i] =
            PUT_VALUE(w, SpvOpFConvert, fixed_types[to].element, take_column(w, id, from, i));
    return spirv_put_value(w, SpvOpCompositeConstruct, to, columns, columns_of(to));
}

static Id put_unless_same_type(SpirvWriter *w, const Instruction *instruction, uint32_t opcode) {
    Id id = spirv_id(w, instruction->operands[0]);
    if (spirv_type_of(w, instruction->operands[0]) == instruction->type)
        return id;
    return PUT_VALUE(w, opcode, instruction->type, id);
}

Id spirv_write_bitcast(SpirvWriter *w, const Instruction *instruction) {
    return put_unless_same_type(w, instruction, SpvOpBitcast);
}

// ---- Functions ----

Id spirv_write_reduction(SpirvWriter *w, const Instruction *instruction) {
    return put_unless_same_type(w, instruction, spirv_opcode(instruction->op, TYPE_BOOL));
}

// Before 1.4, one condition cannot choose between vectors.
Id spirv_write_select(SpirvWriter *w, const Instruction *instruction) {
    const Value *operands = instruction->operands;
    Id if_false = spirv_id(w, operands[0]);
    Id if_true = spirv_id(w, operands[1]);
    Id condition = w->version >= 14 ? spirv_id(w, operands[2])
                                    : widened_operand(w, operands[2], instruction->type);
    return PUT_VALUE(w, SpvOpSelect, instruction->type, condition, if_true, if_false);
}

Id spirv_write_mix(SpirvWriter *w, const Instruction *instruction) {
    Id operands[3];
    for (uint32_t i = 0; i < 3; i++)
        operands[i] = widened_operand(w, instruction->operands[i], instruction->type);
    return spirv_put_operation(w, spirv_opcode(OP_MIX, TYPE_F32), instruction->type, operands, 3);
}

// SPIR-V leaves a clamp undefined if low > high, which constants cannot be in WGSL.
Id spirv_write_clamp(SpirvWriter *w, const Instruction *instruction) {
    if (is_constant(instruction->operands[1]) && is_constant(instruction->operands[2]))
        return spirv_write_direct(w, instruction);
    Type type = instruction->type;
    Id operands[INLINE_OPERANDS] = {0};
    find_operand_ids(w, instruction, operands);
    operands[1] = spirv_put_operation(w, spirv_opcode(OP_MAX, type), type, operands, 2);
    return spirv_put_operation(w, spirv_opcode(OP_MIN, type), type, operands + 1, 2);
}

Id spirv_write_saturate(SpirvWriter *w, const Instruction *instruction) {
    Type type = instruction->type;
    Id value = spirv_id(w, instruction->operands[0]);
    Id zero = number_in(w, type, 0);
    return spirv_put_operation(w, spirv_opcode(OP_CLAMP, type), type,
                               SPIRV_WORDS(value, zero, number_in(w, type, 1)));
}

Id spirv_write_dot(SpirvWriter *w, const Instruction *instruction) {
    Type type = instruction->type;
    if (is_made_of(type, FLOATS))
        return put_binary(w, instruction, SpvOpDot);
    Type vector = spirv_type_of(w, instruction->operands[0]);
    Id operands[INLINE_OPERANDS] = {0};
    find_operand_ids(w, instruction, operands);
    Id products = spirv_put_value(w, SpvOpIMul, vector, operands, 2);
    Id sum = PUT_VALUE(w, SpvOpCompositeExtract, type, products, 0);
    for (uint32_t i = 1; i < rows_of(vector); i++)
        sum = PUT_VALUE(w, SpvOpIAdd, type, sum,
                        PUT_VALUE(w, SpvOpCompositeExtract, type, products, i));
    return sum;
}

Id spirv_write_packed_dot(SpirvWriter *w, const Instruction *instruction) {
    spirv_require(w, SpvCapabilityDotProduct);
    spirv_require(w, SpvCapabilityDotProductInput4x8BitPacked);
    Id left = spirv_id(w, instruction->operands[0]);
    return PUT_VALUE(w, spirv_opcode(instruction->op, TYPE_U32), instruction->type, left,
                     spirv_id(w, instruction->operands[1]),
                     SpvPackedVectorFormatPackedVectorFormat4x8Bit);
}

Id spirv_write_interpolation(SpirvWriter *w, const Instruction *instruction) {
    spirv_require(w, SpvCapabilityInterpolationFunction);
    Id operands[INLINE_OPERANDS] = {0};
    find_operand_ids(w, instruction, operands);
    return spirv_put_operation(w, spirv_opcode(instruction->op, TYPE_F32), instruction->type,
                               operands, instruction->count);
}

Id spirv_write_controlled_derivative(SpirvWriter *w, const Instruction *instruction) {
    spirv_require(w, SpvCapabilityDerivativeControl);
    return spirv_write_direct(w, instruction);
}
