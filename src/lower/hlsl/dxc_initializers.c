#include "ir/uses.h"
#include "lower/hlsl/dxc.h"
#include "lower/zeroing_loops.h"

typedef struct Initializers {
    Value *taken; // By global.
    uint32_t global_count;
    Uses uses;
} Initializers;

static bool has_composite_initializer(const Global *global) {
    return global->initial.constant && !is_numeric(pointee_of(global->pointer));
}

static void take_assigned(Module *module, const Function *function, Value *taken) {
    const Instruction *code = function->code;
    for (const Instruction *store = code; store < code + function->count; store++) {
        if (store->op != OP_STORE || is_numeric(pointee_of(code[store->operands[0]].type)))
            continue;
        const Instruction *root = &code[pointer_root(code, store->operands[0])];
        if (root->op != OP_GLOBAL || !has_composite_initializer(global_at(module, root->detail)))
            continue;
        taken[root->detail] = global_at(module, root->detail)->initial.constant;
        global_at(module, root->detail)->initial.constant = 0;
    }
}

static void *take_initializers(Rewriter *r, const void *settings) {
    (void)settings;
    Module *module = r->module;
    bool has_any = false;
    for (GlobalId id = 1; id < module->globals.count; id++)
        has_any |= has_composite_initializer(global_at(module, id));
    // A library has no entry point to assign them.
    if (!has_any || !module->order.count || !function_at(module, ARRAY_LAST(&module->order))->stage)
        return NULL;
    Initializers state = {ALLOCATE_ZEROED(module->context, Value, module->globals.count),
                          module->globals.count};
    for (uint32_t i = 0; i < module->order.count; i++)
        take_assigned(module, function_at(module, module->order.items[i]), state.taken);
    return copy_bytes(module->context, &state, sizeof state);
}

static Value taken_from(const Initializers *state, GlobalId id) {
    return id < state->global_count ? state->taken[id] : 0;
}

static bool uses_taken_initializer(Rewriter *r, void *state, const Function *function) {
    Uses *uses = &((Initializers *)state)->uses;
    if (!function->stage)
        return false;
    find_uses(r->module, r->function, uses);
    for (uint32_t i = 0; i < uses->globals.count; i++)
        if (taken_from(state, uses->globals.items[i]))
            return true;
    return false;
}

static void assign_initializers(Rewriter *r, void *state) {
    const IdArray *globals = &((const Initializers *)state)->uses.globals;
    for (uint32_t i = 0; i < globals->count; i++) {
        Value initial = taken_from(state, globals->items[i]);
        if (initial && is_large_zero(r->module, initial))
            zero_by_loops(r->b, emit_global(r->b, globals->items[i]));
        else if (initial)
            emit_store(r->b, emit_global(r->b, globals->items[i]), initial);
    }
}

const Lowering assigned_initializers = {
    .name = "assigned initializers",
    .ops = OPS(OP_NONE),
    .start = take_initializers,
    .wants = uses_taken_initializer,
    .enter = assign_initializers,
};
