// A cooperative matrix that would reach outside its array loads as zeros, and is not stored. An
// index among an invocation's own components is clamped. What may be undefined for some component
// is done to each in turn, where the guards for scalars apply.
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

static Value emit_own_count(Builder *b, Type matrix) {
    return emit_typed(b, OP_COOPERATIVE_LENGTH, TYPE_U32, 0, zero_constant(b->module, matrix), 0);
}

static Value clamp_component(Builder *b, Instruction *element) {
    Type matrix = pointee_of(type_of(b, element->operands[0]));
    if (kind_of(b->module, matrix) != KIND_COOPERATIVE_MATRIX)
        return KEEP;
    element->operands[1] = emit_clamp_below(b, element->operands[1], emit_own_count(b, matrix));
    return KEEP;
}

// A conversion stays whole, since matrices of two types may deal out their components differently.
static Value guard_components(Builder *b, uint32_t guarantees, Instruction *each) {
    Type matrix = type_of(b, each->operands[0]);
    Type result = part_type(b->module, each->type, 0);
    bool divides = each->detail == OP_DIVIDE && (guarantees & KRAIT_DIVISION);
    bool truncates = each->detail == OP_CONVERT && (guarantees & KRAIT_CONVERSIONS) &&
                     is_made_of(part_type(b->module, matrix, 0), FLOATS);
    if (!is_made_of(result, INTEGERS) || (!divides && !truncates))
        return KEEP;
    Value variable = emit_variable(b, 0, matrix, each->operands[0]);
    Value divisors = divides ? emit_variable(b, 0, matrix, each->operands[1]) : 0;
    Value count = emit_own_count(b, matrix);
    Value first = u32_constant(b->module, 0);
    CountedLoop loop = begin_counted_loop(b, first, count, u32_constant(b->module, 1));
    Value pointer = emit_element(b, variable, loop.index);
    Value component = emit_load(b, pointer);
    if (divides)
        component =
            emit2(b, OP_DIVIDE, component, emit_load(b, emit_element(b, divisors, loop.index)));
    else
        component = emit_clamp_to_fit(b, component, result);
    emit_store(b, pointer, component);
    end_counted_loop(b, loop);
    each->operands[0] = emit_load(b, variable);
    return divides ? each->operands[0] : KEEP;
}

static Value guard_matrix_operation(Rewriter *r, void *state, Instruction *instruction) {
    Builder *b = r->b;
    uint32_t guarantees = ((const Hardening *)state)->guarantees;
    if (instruction->op == OP_COOPERATIVE_EACH)
        return guard_components(b, guarantees, instruction);
    bool is_load = instruction->op == OP_COOPERATIVE_LOAD;
    Space space = space_of(type_of(b, instruction->operands[0]));
    bool is_buffer = space == SPACE_STORAGE || space == SPACE_ADDRESS;
    if (!(guarantees & (is_buffer ? KRAIT_BUFFER_BOUNDS : KRAIT_INDEX_BOUNDS)))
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

const Lowering guard_cooperative_matrices = {
    .name = "guard_cooperative_matrices",
    .ops = OPS(OP_COOPERATIVE_LOAD, OP_COOPERATIVE_STORE, OP_COOPERATIVE_EACH, OP_ELEMENT_POINTER),
    .rewrite = guard_matrix_operation,
};
