// Cooperative matrices (SPV_KHR_cooperative_matrix): see ir/native.h.
#include "spirv/counterparts.h"
#include "spirv/reader.h"

static Cooperative form_of_matrix(const Reader *r, Type type) {
    if (!is_cooperative_matrix(r->module, type))
        refuse_spirv(r, "the type here must be a cooperative matrix, not %s",
                     type_name(r->module, type));
    return cooperative_form(type_info(r->module, type));
}

static Value matrix_at(Reader *r, uint32_t index) {
    Value matrix = operand_at(r, index);
    form_of_matrix(r, type_of(&r->b, matrix));
    return matrix;
}

// ---- Declarations ----

static uint32_t side_at(Reader *r, uint32_t index) {
    uint64_t side = settled_integer(r, r->in[index]);
    if (side - 1 >= LONGEST_COOPERATIVE_SIDE)
        refuse_spirv(r, "a side of a cooperative matrix must be from 1 to %d, not %lld",
                     LONGEST_COOPERATIVE_SIDE, (long long)side);
    return (uint32_t)side;
}

Type read_matrix_type(Reader *r) {
    Cooperative form = {type_definition(r, r->in[2])->value};
    require_spirv(r, is_scalar(form.scalar) && form.scalar != TYPE_BOOL,
                  "a cooperative matrix must hold numbers");
    if (settled_integer(r, r->in[3]) != SpvScopeSubgroup)
        refuse_spirv_feature(r, "a cooperative matrix whose scope is not the subgroup");
    form.rows = side_at(r, 4);
    form.columns = side_at(r, 5);
    uint64_t role = settled_integer(r, r->in[6]);
    require_spirv(r, role <= COOPERATIVE_C, "a cooperative matrix has no such use");
    form.role = (uint32_t)role;
    r->module->is_native = r->has_matrices = true;
    return cooperative_matrix_type(r->module, form);
}

bool declares_matrix_constant(const Reader *r, Type type) {
    uint32_t opcode = opcode_in(r->in);
    if (opcode == SpvOpSpecConstantOp)
        return r->length == 5 && r->in[3] == SpvOpCooperativeMatrixLengthKHR;
    return (opcode == SpvOpConstantComposite || opcode == SpvOpSpecConstantComposite) &&
           is_cooperative_matrix(r->module, type);
}

static Value read_filled_matrix(Reader *r) {
    require_spirv(r, r->length == 4, "a cooperative matrix is made of one scalar");
    Type type = result_type(r);
    // Only a scalar can be asked for, so that constants cannot lead back here.
    require_spirv(r, definition_of(r, r->in[3])->kind != ID_MATRIX_CONSTANT,
                  "a cooperative matrix is made of a scalar");
    Value scalar = of_type(r, operand_at(r, 3), form_of_matrix(r, type).scalar);
    return emit_filled_matrix(&r->b, type, scalar);
}

Value read_matrix_constant(Reader *r, uint32_t id) {
    if (!r->block || r->block == NO_BLOCK)
        refuse_spirv_feature(r, "a cooperative matrix's value or length outside a function");
    Cursor user = save_cursor(r);
    go_to_word(r, definition_of(r, id)->word);
    Value value = opcode_in(r->in) == SpvOpSpecConstantOp ? read_matrix_length(r, r->in[4])
                                                          : read_filled_matrix(r);
    restore_cursor(r, user);
    return value;
}

// ---- Their own instructions ----

// A load has the pointer where a store has the layout, and the other operands follow alike.
Value read_matrix_access(Reader *r, bool is_store) {
    uint32_t layout = is_store ? 3 : 4;
    Value stored = is_store ? matrix_at(r, 2) : 0;
    Type type = is_store ? type_of(&r->b, stored) : result_type(r);
    form_of_matrix(r, type);
    uint64_t order = settled_integer(r, r->in[layout]);
    if (order > SPIRV_COLUMN_MAJOR)
        refuse_spirv_feature(r, "a cooperative matrix that is neither row- nor column-major");
    require_spirv(r, r->length > layout + 1, "this layout needs a stride");
    Value stride = of_type(r, resized_integer(r, operand_at(r, layout + 1), TYPE_U32), TYPE_U32);
    Value pointer = pointer_of_id(r, r->in[is_store ? 1 : 3]);
    if (r->length > layout + 2)
        read_memory_access(r, pointer, layout + 2);
    Value access = emit_matrix_access(&r->b, type, stored, r->b.code[pointer], stride,
                                      order == SPIRV_ROW_MAJOR);
    if (!access)
        refuse_spirv_feature(r,
                             "a cooperative matrix anywhere but at an element of an array of "
                             "numbers in a %sbuffer or in workgroup memory,",
                             is_store ? "writable " : "");
    return access;
}

Value read_matrix_product(Reader *r) {
    Value operands[3];
    Type types[3];
    uint32_t integers = 0;
    for (uint32_t i = 0; i < COUNT_OF(operands); i++) {
        operands[i] = matrix_at(r, 3 + i);
        types[i] = type_of(&r->b, operands[i]);
        integers |= (uint32_t)is_made_of(form_of_matrix(r, types[i]).scalar, INTEGERS) << i;
    }
    Type type = result_type(r);
    require_spirv(r,
                  can_multiply_and_add(r->module, types[0], types[1], types[2]) &&
                      can_multiply_and_add(r->module, types[0], types[1], type),
                  "the sizes or the uses of these matrices do not fit together");
    if (is_made_of(form_of_matrix(r, type).scalar, INTEGERS))
        integers |= SIGNED_RESULT | SATURATES;
    uint32_t bits = r->length > 6 ? r->in[6] : 0;
    require_spirv(r, !(bits & ~integers), "only a matrix of integers can be signed or saturate");
    return emit_list(&r->b, OP_COOPERATIVE_MULTIPLY_ADD, type, bits, operands, COUNT_OF(operands));
}

Value read_matrix_length(Reader *r, uint32_t type_id) {
    Type type = type_definition(r, type_id)->value;
    form_of_matrix(r, type);
    Value length =
        emit_typed(&r->b, OP_COOPERATIVE_LENGTH, TYPE_U32, 0, zero_constant(r->module, type), 0);
    return with_signedness(r, length, result_type(r));
}

// ---- Arithmetic ----

// What an instruction does, and how it reads its operands and its result.
typedef struct MatrixRow {
    uint16_t opcode, op;
    uint8_t operands, result;
} MatrixRow;

#define ROW(name, op, operands, result) {SpvOp##name, OP_##op, FORM_##operands, FORM_##result}
static const MatrixRow matrix_rows[] = {
    ROW(FAdd, ADD, FLOATS, FLOATS),
    ROW(IAdd, ADD, INTEGERS, INTEGERS),
    ROW(FSub, SUBTRACT, FLOATS, FLOATS),
    ROW(ISub, SUBTRACT, INTEGERS, INTEGERS),
    ROW(FMul, MULTIPLY, FLOATS, FLOATS),
    ROW(IMul, MULTIPLY, INTEGERS, INTEGERS),
    ROW(FDiv, DIVIDE, FLOATS, FLOATS),
    ROW(SDiv, DIVIDE, SIGNED, SIGNED),
    ROW(UDiv, DIVIDE, UNSIGNED, UNSIGNED),
    ROW(FNegate, NEGATE, FLOATS, FLOATS),
    ROW(SNegate, NEGATE, INTEGERS, INTEGERS),
    ROW(FConvert, CONVERT, FLOATS, FLOATS),
    ROW(SConvert, CONVERT, SIGNED, SIGNED),
    ROW(UConvert, CONVERT, UNSIGNED, UNSIGNED),
    ROW(ConvertFToS, CONVERT, FLOATS, SIGNED),
    ROW(ConvertFToU, CONVERT, FLOATS, UNSIGNED),
    ROW(ConvertSToF, CONVERT, SIGNED, FLOATS),
    ROW(ConvertUToF, CONVERT, UNSIGNED, FLOATS),
    ROW(Bitcast, BITCAST, PLAIN, PLAIN),
};
#undef ROW

static Type scalar_in_form(const Reader *r, Type scalar, Form form) {
    require_spirv(r, form == FORM_PLAIN || is_made_of(scalar, FLOATS) == (form == FORM_FLOATS),
                  "this instruction is not for matrices of such numbers");
    if (form == FORM_SIGNED)
        return signed_type(scalar);
    return form == FORM_UNSIGNED || form == FORM_INTEGERS ? unsigned_type(scalar) : scalar;
}

static Value matrix_in_form(Reader *r, uint32_t index, Form form) {
    Value matrix = matrix_at(r, index);
    Type own = form_of_matrix(r, type_of(&r->b, matrix)).scalar;
    Type scalar = scalar_in_form(r, own, form);
    Type result = form_of_matrix(r, result_type(r)).scalar;
    if (form == FORM_INTEGERS && unsigned_type(result) == scalar)
        scalar = result;
    return emit_matrix_conversion(&r->b, OP_BITCAST, matrix, scalar);
}

static Value read_matrix_arithmetic(Reader *r, MatrixRow row) {
    Type result = form_of_matrix(r, result_type(r)).scalar;
    Type scalar = scalar_in_form(r, result, row.result);
    Value value = matrix_in_form(r, 3, row.operands);
    Type type = type_of(&r->b, value);
    if (row.op == OP_CONVERT) {
        value = emit_matrix_conversion(&r->b, OP_CONVERT, value, scalar);
    } else if (row.op != OP_BITCAST) {
        Value second = r->length > 4 ? of_type(r, matrix_in_form(r, 4, row.operands), type) : 0;
        value = emit_matrix_arithmetic(&r->b, row.op, value, second);
    }
    require_spirv(r,
                  bit_width(form_of_matrix(r, type_of(&r->b, value)).scalar) == bit_width(result),
                  "the result's components must be as wide as the operand's");
    return emit_matrix_conversion(&r->b, OP_BITCAST, value, result);
}

static Value read_scaled_matrix(Reader *r) {
    Value matrix = matrix_at(r, 3);
    Type type = type_of(&r->b, matrix);
    Value factor = of_type(r, operand_at(r, 4), form_of_matrix(r, type).scalar);
    return emit_typed(&r->b, OP_COOPERATIVE_SCALE, type, 0, matrix, factor);
}

// ---- Components. Only a pointer reaches one, so the composite goes through a variable. ----

static bool leads_into_matrix(const Reader *r, Type type, uint32_t first) {
    for (uint32_t i = first; i + 1 < r->length; i++) {
        const TypeInfo *info = type_info(r->module, type);
        if ((info->kind != KIND_ARRAY && info->kind != KIND_STRUCT) || r->in[i] >= info->count)
            return false;
        type = part_type(r->module, type, r->in[i]);
    }
    return first < r->length && is_cooperative_matrix(r->module, type);
}

static Value read_matrix_component(Reader *r, bool inserts) {
    uint32_t first = inserts ? 5 : 4;
    if (definition_of(r, r->in[first - 1])->kind == ID_HANDLE)
        return 0;
    Value whole = operand_at(r, first - 1);
    if (!leads_into_matrix(r, type_of(&r->b, whole), first))
        return 0;
    Value variable = emit_variable(&r->b, 0, type_of(&r->b, whole), whole);
    Value pointer = variable;
    for (uint32_t i = first; i + 1 < r->length; i++)
        pointer = emit_part(&r->b, pointer, r->in[i]);
    uint32_t count = type_info(r->module, pointee_of(type_of(&r->b, pointer)))->count;
    pointer = emit_part(&r->b, pointer, smaller_of(r->in[r->length - 1], count - 1));
    if (inserts)
        store_through(r, pointer, operand_at(r, 3));
    return emit_load(&r->b, inserts ? variable : pointer);
}

Value read_matrix_computation(Reader *r, uint32_t opcode) {
    if (opcode == SpvOpCompositeExtract || opcode == SpvOpCompositeInsert)
        return read_matrix_component(r, opcode == SpvOpCompositeInsert);
    const Definition *result = definition_of(r, r->in[1]);
    if (result->kind != ID_TYPE || !is_cooperative_matrix(r->module, result->value))
        return 0;
    if (opcode == SpvOpCompositeConstruct)
        return read_filled_matrix(r);
    if (opcode == SpvOpMatrixTimesScalar)
        return read_scaled_matrix(r);
    for (uint32_t i = 0; i < COUNT_OF(matrix_rows); i++)
        if (matrix_rows[i].opcode == opcode)
            return read_matrix_arithmetic(r, matrix_rows[i]);
    return 0;
}
