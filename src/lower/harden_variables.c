// Function and private variables without an initial value get zero (WGSL #var-decls). Targets store
// an initial value where the variable is declared, so one in a loop is zeroed on each pass.
#include "lower/harden_steps.h"

void zero_private_variables(Module *module) {
    for (GlobalId id = 1; id < module->globals.count; id++) {
        Global *global = global_at(module, id);
        if (space_of(global->pointer) == SPACE_PRIVATE && !global->initial.constant &&
            !global->initial.override)
            global->initial.constant = zero_constant(module, pointee_of(global->pointer));
    }
}

GlobalId add_zeroed_private(Module *module, const char *name, Type type) {
    return add_global(module, (Global){intern_string(module, name),
                                       pointer_to(type, SPACE_PRIVATE, ACCESS_READ_WRITE), NOWHERE,
                                       .initial.constant = zero_constant(module, type)});
}

static Value zero_variable(Rewriter *r, void *state, Instruction *instruction) {
    (void)state;
    if (!instruction->count &&
        kind_of(r->module, pointee_of(instruction->type)) != KIND_RAY_QUERY) {
        instruction->operands[0] = zero_constant(r->module, pointee_of(instruction->type));
        instruction->count = 1;
    }
    return KEEP;
}

static bool has_bare_variable(Rewriter *r, void *state, const Function *function) {
    (void)r;
    (void)state;
    uint32_t count = has_op(&function->ops, OP_VARIABLE) ? function->count : 0;
    for (const Instruction *next = function->code; next < function->code + count; next++)
        if (UNLIKELY((next->op == OP_VARIABLE) & !next->count))
            return true;
    return false;
}

const Lowering zero_variables = {
    .name = "zero_variables",
    .ops = OPS(OP_VARIABLE),
    .wants = has_bare_variable,
    .rewrite = zero_variable,
};
