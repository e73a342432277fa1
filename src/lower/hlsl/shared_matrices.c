#include "lower/hlsl/shared_matrices.h"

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
