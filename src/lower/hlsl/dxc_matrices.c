#include "lower/hlsl/dxc.h"

// ---- Workgroup variables ----

static void *wrap_shared_matrices(Rewriter *r, const void *settings) {
    (void)settings;
    Module *module = r->module;
    bool wraps = false;
    for (GlobalId id = 1; id < module->globals.count; id++) {
        Global *global = global_at(module, id);
        Type type = pointee_of(global->pointer);
        if (space_of(global->pointer) == SPACE_WORKGROUP && type_has(module, type, HAS_MATRIX) &&
            kind_of(module, type) != KIND_ARRAY) {
            global->pointer =
                with_pointee(global->pointer, array_type(module, type, 1, global->at));
            wraps = true;
        }
    }
    return wraps ? module : NULL;
}

static Value enter_array(Rewriter *r, void *state, Instruction *mention) {
    (void)state;
    if (mention->type == global_at(r->module, mention->detail)->pointer)
        return KEEP;
    return emit_part(r->b, emit_global(r->b, mention->detail), 0);
}

const Lowering shared_matrices = {
    .name = "shared matrices",
    .ops = OPS(OP_GLOBAL),
    .start = wrap_shared_matrices,
    .rewrite = enter_array,
    .subjects = POINTERS_INTO(SPACE_BIT(SPACE_WORKGROUP)),
};

// ---- Parameters ----

static bool points_around_matrix(const Module *module, Type type) {
    return space_of(type) == SPACE_FUNCTION && !is_numeric(pointee_of(type)) &&
           type_has(module, pointee_of(type), HAS_MATRIX);
}

static bool indexes_parameter_matrix(Rewriter *r, void *state, const Function *function) {
    (void)state;
    bool may_have = false;
    for (uint32_t i = 0; i < function->parameter_count; i++)
        may_have |= points_around_matrix(r->module, function->parameters[i].type);
    const Instruction *code = function->code;
    for (Value value = 1; may_have && value < function->count; value++)
        if (code[value].op == OP_ELEMENT_POINTER &&
            is_matrix(pointee_of(code[code[value].operands[0]].type)) &&
            code[pointer_root(code, value)].op == OP_PARAMETER)
            return true;
    return false;
}

static void copy_parameters_in(Rewriter *r, void *state) {
    (void)state;
    for (Value value = 1; value <= r->position; value++) {
        Type type = r->old[value].type;
        if (points_around_matrix(r->module, type))
            r->map[value] =
                emit_variable(r->b, r->old[value].detail, pointee_of(type), emit_load(r->b, value));
    }
}

static void copy_parameters_out(Rewriter *r) {
    for (Value value = 1; r->old[value].op == OP_PARAMETER; value++)
        if (r->map[value] != value)
            emit_store(r->b, value, emit_load(r->b, r->map[value]));
}

static Value copy_out_at_return(Rewriter *r, void *state, Instruction *instruction) {
    (void)state;
    (void)instruction;
    copy_parameters_out(r);
    return KEEP;
}

static void copy_out_at_end(Rewriter *r, void *state) {
    (void)state;
    if (function_at(r->module, r->function)->result == TYPE_VOID &&
        r->old[r->old_count - 1].op != OP_RETURN)
        copy_parameters_out(r);
}

const Lowering parameter_matrices = {
    .name = "parameter matrices",
    .ops = OPS(OP_RETURN),
    .wants = indexes_parameter_matrix,
    .enter = copy_parameters_in,
    .leave = copy_out_at_end,
    .rewrite = copy_out_at_return,
};
