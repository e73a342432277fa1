// A cooperative matrix that would reach outside its array loads as zeros, and is not stored. An
// index among an invocation's own components is clamped.
#include "lower/harden_steps.h"

// Zero behind a buffer address, where nothing can count.
static Value emit_array_count(Builder *b, Value array) {
    const TypeInfo *info = type_info(b->module, pointee_of(type_of(b, array)));
    if (info->count)
        return u32_constant(b->module, info->count);
    if (info->count_override)
        return emit_size(b, (Early){0, info->count_override});
    if (space_of(type_of(b, array)) == SPACE_ADDRESS)
        return 0;
    return emit_typed(b, OP_ARRAY_LENGTH, TYPE_U32, 0, array, 0);
}

// Whether index + stride * (lines - 1) + width <= count, with no step that can wrap.
static Value emit_fits(Builder *b, const Instruction *access, Cooperative form, Value count) {
    const Value *operands = access->operands;
    Type element = part_type(b->module, pointee_of(type_of(b, operands[0])), 0);
    uint32_t lines = access->detail ? form.rows : form.columns;
    uint32_t bytes = (access->detail ? form.columns : form.rows) * fixed_types[form.scalar].size;
    Value width = u32_constant(b->module, (bytes - 1) / fixed_types[element].size + 1);
    Value room = emit2(b, OP_SUBTRACT, count, emit2(b, OP_MIN, operands[1], count));
    Value has_line = emit2(b, OP_GREATER_EQUAL, room, width);
    if (lines == 1)
        return has_line;
    Value rest = emit2(b, OP_SUBTRACT, room, width);
    Value widest = emit2(b, OP_DIVIDE, rest, u32_constant(b->module, lines - 1));
    return emit2(b, OP_AND, has_line, emit2(b, OP_LESS_EQUAL, operands[2], widest));
}

static Value clamp_component(Builder *b, Instruction *element) {
    Type matrix = pointee_of(type_of(b, element->operands[0]));
    if (kind_of(b->module, matrix) != KIND_COOPERATIVE_MATRIX)
        return KEEP;
    Value length =
        emit_typed(b, OP_COOPERATIVE_LENGTH, TYPE_U32, 0, zero_constant(b->module, matrix), 0);
    element->operands[1] = emit_clamp_below(b, element->operands[1], length);
    return KEEP;
}

static Value guard_matrix_access(Rewriter *r, void *state, Instruction *instruction) {
    Builder *b = r->b;
    bool is_load = instruction->op == OP_COOPERATIVE_LOAD;
    Space space = space_of(type_of(b, instruction->operands[0]));
    bool is_buffer = space == SPACE_STORAGE || space == SPACE_ADDRESS;
    if (!(((const Hardening *)state)->guarantees &
          (is_buffer ? KRAIT_BUFFER_BOUNDS : KRAIT_INDEX_BOUNDS)))
        return KEEP;
    if (instruction->op == OP_ELEMENT_POINTER)
        return clamp_component(b, instruction);
    Type matrix = is_load ? instruction->type : type_of(b, instruction->operands[3]);
    Value count = emit_array_count(b, instruction->operands[0]);
    if (!count)
        return KEEP;
    Value fits = emit_fits(b, instruction, cooperative_form(type_info(r->module, matrix)), count);
    Value result = is_load ? emit_variable(b, 0, matrix, zero_constant(r->module, matrix)) : 0;
    emit_statement(b, OP_IF, fits);
    Value loaded = emit_copy(b, instruction);
    if (is_load)
        emit_store(b, result, loaded);
    emit_statement(b, OP_END_IF, 0);
    return is_load ? emit_load(b, result) : HANDLED;
}

const Lowering bound_cooperative_matrices = {
    .name = "bound_cooperative_matrices",
    .ops = OPS(OP_COOPERATIVE_LOAD, OP_COOPERATIVE_STORE, OP_ELEMENT_POINTER),
    .rewrite = guard_matrix_access,
};
