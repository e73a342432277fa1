#include "lower/compact.h"

#include "ir/uses.h"

static bool keep_entry_points(Module *module) {
    FunctionId *roots = ALLOCATE(module->context, FunctionId, module->order.count);
    uint32_t count = 0;
    for (uint32_t i = 0; i < module->order.count; i++)
        if (function_at(module, module->order.items[i])->stage)
            roots[count++] = module->order.items[i];
    if (count)
        order_functions(module, roots, count);
    return count;
}

// ---- Instructions ----

// The mentions that are needed, and then one of each other variable that a host sees.
static void keep_mentions(Compaction *c, FunctionId id) {
    const Function *function = references_of(c->module, id);
    Liveness *liveness = &c->functions[id];
    for (uint32_t i = 0; i < function->reference_count; i++) {
        Value value = function->references[i];
        bool counts = (function->code[value].op == OP_GLOBAL) & !liveness->is_dropped[value];
        c->last_mentioner[function->code[value].detail & -(uint32_t)counts] = id;
    }
    for (uint32_t i = 0; liveness->dropped_count && i < function->reference_count; i++) {
        const Instruction *use = &function->code[function->references[i]];
        if (use->op == OP_GLOBAL && c->last_mentioner[use->detail] != id &&
            (space_of(use->type) > SPACE_WORKGROUP || use->detail == function->mesh_output)) {
            c->last_mentioner[use->detail] = id;
            liveness->is_dropped[function->references[i]] = false;
            liveness->dropped_count--;
        }
    }
}

static bool has_unneeded(Rewriter *r, void *state, const Function *function) {
    (void)function;
    return ((const Compaction *)state)->functions[r->function].dropped_count;
}

static void drop_unneeded(Rewriter *r, void *state) {
    leave_out_instructions(r, ((const Compaction *)state)->functions[r->function].is_dropped);
}

static Value forget_loop_variable(Rewriter *r, void *state, Instruction *loop) {
    (void)state;
    if (loop->detail == SHAPE_FOR_DECLARING && r->is_dropped[r->position - 1])
        loop->detail = SHAPE_FOR;
    return KEEP;
}

const Lowering unneeded_instructions = {"compact", OPS(OP_LOOP), .wants = has_unneeded,
                                        .enter = drop_unneeded, .rewrite = forget_loop_variable};

// ---- Module scope ----

static Value renumber_global(Rewriter *r, void *state, Instruction *mention) {
    (void)r;
    mention->detail = ((const Compaction *)state)->new_ids[mention->detail] & 0xFFFFFF;
    return KEEP;
}

const Lowering moved_globals = {"moved globals", OPS(OP_GLOBAL), .rewrite = renumber_global};

static void drop_globals(Compaction *c) {
    Module *module = c->module;
    uint32_t count = 1;
    for (GlobalId id = 1; id < module->globals.count; id++) {
        if (!c->last_mentioner[id])
            continue;
        c->moves_globals |= count != id;
        if (c->moves_globals)
            module->globals.items[count] = module->globals.items[id];
        c->new_ids[id] = count++;
    }
    module->globals.count = count;
    for (uint32_t i = 0; i < module->order.count; i++) {
        Function *function = function_at(module, module->order.items[i]);
        function->payload = c->new_ids[function->payload];
        function->mesh_output = c->new_ids[function->mesh_output];
    }
}

static void mark_constant(bool *is_used, Value value) {
    is_used[(value - CONSTANT_BIT) & -(value >> 31)] = true;
}

static void drop_named_constants(const Compaction *c) {
    Module *module = c->module;
    bool *is_used = ALLOCATE_ZEROED(module->context, bool, module->constants.count);
    for (GlobalId id = 1; id < module->globals.count; id++)
        mark_constant(is_used, global_at(module, id)->initial.constant);
    for (uint32_t i = 0; i < module->order.count; i++) {
        const Function *function = function_at(module, module->order.items[i]);
        const bool *is_dropped = c->functions[module->order.items[i]].is_dropped;
        for (Value value = 1; value < function->count; value++)
            for (uint32_t j = 0; !is_dropped[value] && j < function->code[value].count; j++)
                mark_constant(is_used, operands_of(&function->code[value])[j]);
    }
    uint32_t count = 0;
    for (uint32_t i = 0; i < module->named_constants.count; i++)
        if (is_used[module->named_constants.items[i].value - CONSTANT_BIT])
            module->named_constants.items[count++] = module->named_constants.items[i];
    module->named_constants.count = count;
}

bool uses_all_declarations(Module *module) {
    if (module->named_constants.count || !keep_entry_points(module))
        return false;
    bool *is_mentioned = ALLOCATE_ZEROED(module->context, bool, module->globals.count);
    for (uint32_t i = 0; i < module->order.count; i++) {
        const Function *function = references_of(module, module->order.items[i]);
        for (uint32_t j = 0; j < function->reference_count; j++) {
            const Instruction *use = &function->code[function->references[j]];
            is_mentioned[use->op == OP_GLOBAL ? use->detail : 0] = true;
        }
    }
    return !memchr(is_mentioned + 1, false, module->globals.count - 1);
}

Compaction begin_compacting_bodies(Module *module) {
    Context *context = module->context;
    Compaction c = {module, ALLOCATE(context, Liveness, module->functions.count),
                    ALLOCATE_ZEROED(context, FunctionId, 2 * module->globals.count)};
    c.new_ids = c.last_mentioner + module->globals.count;
    for (uint32_t i = 0; i < module->order.count; i++) {
        FunctionId id = module->order.items[i];
        c.functions[id] = find_liveness(context, function_at(module, id));
        keep_mentions(&c, id);
    }
    return c;
}

Compaction begin_compacting(Module *module) {
    bool has_entry_points = keep_entry_points(module);
    Compaction c = begin_compacting_bodies(module);
    if (has_entry_points)
        drop_globals(&c);
    if (has_entry_points && module->named_constants.count)
        drop_named_constants(&c);
    return c;
}

void compact_module(Module *module) {
    Compaction c = begin_compacting(module);
    const Pass passes[] = {{&unneeded_instructions, &c}, {&moved_globals, &c}};
    run_step(module, passes, 1 + c.moves_globals);
}
