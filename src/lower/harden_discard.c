// `discard` makes an invocation a helper: it goes on, so that its neighbours' derivatives stay
// right, but nothing that it writes is seen (WGSL #discard-statement). For a target that can only
// terminate:
//
//     discard;                   discarded = true;
//     buffer[i] = dpdx(x);       let d = dpdx(x); if (!discarded) { buffer[i] = d; }
//     return color;              if (discarded) { terminate; } return color;
//
// Where no neighbour can need the invocation any more, it terminates at once.
#include "lower/harden_steps.h"

enum {
    NEEDS_NEIGHBOURS = 1 << 0, // These hold of a function or of something that it calls.
    SETS_FLAG = 1 << 1
};

enum { NEIGHBOURLY = NEEDS_QUAD | NEEDS_SUBGROUP };

typedef struct Discards {
    uint8_t *facts;    // By function.
    Value *last_needs; // By function: a DISCARD before this position sets the flag.
    GlobalId flag;
    uint32_t open_continuings;
    IdArray loops; // For each open loop, `open_continuings` at its start.
} Discards;

// ---- Which discards set the flag ----

static bool needs_neighbours(const Discards *discards, const Instruction *instruction) {
    if (instruction->op == OP_CALL)
        return discards->facts[instruction->detail] & NEEDS_NEIGHBOURS;
    return traits_of(instruction->op) & NEIGHBOURLY;
}

// The position after which nothing in the body needs neighbours, even by going round a loop.
static Value find_last_need(const Discards *discards, const Function *function) {
    Value last = 0;
    Value loop_end = 0;
    if (!has_op(&function->ops, OP_CALL) && !(traits_of_set(&function->ops) & NEIGHBOURLY))
        return 0;
    for (uint32_t position = function->count, depth = 0; !last && --position;) {
        const Instruction *instruction = &function->code[position];
        if (instruction->op == OP_END_LOOP && !depth++)
            loop_end = position;
        depth -= instruction->op == OP_LOOP;
        if (needs_neighbours(discards, instruction))
            last = depth ? loop_end : position;
    }
    return last;
}

// Callees first: what needs neighbours.
static void find_needs(Module *module, Discards *discards) {
    for (uint32_t i = 0; i < module->order.count; i++) {
        FunctionId id = module->order.items[i];
        discards->last_needs[id] = find_last_need(discards, function_at(module, id));
        discards->facts[id] = discards->last_needs[id] ? NEEDS_NEIGHBOURS : 0;
    }
}

// Callers first: a call that comes before a need is before it as a whole.
static void pass_needs_down(Module *module, Discards *discards) {
    for (uint32_t i = module->order.count; i--;) {
        FunctionId id = module->order.items[i];
        const Function *function = references_of(module, id);
        for (uint32_t j = 0; j < function->reference_count; j++) {
            const Instruction *use = &function->code[function->references[j]];
            if (use->op == OP_CALL && function->references[j] < discards->last_needs[id])
                discards->last_needs[use->detail] = UINT32_MAX;
        }
    }
}

static bool sets_flag(Module *module, const Discards *discards, FunctionId id) {
    const Function *function = references_of(module, id);
    for (uint32_t i = 0; i < function->reference_count; i++) {
        const Instruction *use = &function->code[function->references[i]];
        if (use->op == OP_CALL && (discards->facts[use->detail] & SETS_FLAG))
            return true;
    }
    Value end = has_op(&function->ops, OP_DISCARD) ? discards->last_needs[id] : 0;
    for (Value position = 1; position < smaller_of(end, function->count); position++)
        if (function->code[position].op == OP_DISCARD)
            return true;
    return false;
}

// Returns whether any function does.
static bool find_flag_setters(Module *module, Discards *discards) {
    bool any = false;
    for (uint32_t i = 0; i < module->order.count; i++) {
        FunctionId id = module->order.items[i];
        if (sets_flag(module, discards, id)) {
            discards->facts[id] |= SETS_FLAG;
            any = true;
        }
    }
    return any;
}

// ---- Rewriting ----

static bool checks_flag(const Rewriter *r, const Discards *discards) {
    return function_at(r->module, r->function)->stage && (discards->facts[r->function] & SETS_FLAG);
}

static bool has_discard_work(Rewriter *r, void *state, const Function *function) {
    return has_op(&function->ops, OP_DISCARD) || has_op(&function->ops, OP_IS_HELPER_INVOCATION) ||
           checks_flag(r, state);
}

static void terminate_if_flagged(Builder *b, GlobalId flag) {
    emit_statement(b, OP_IF, emit_load(b, emit_global(b, flag)));
    emit_statement(b, OP_TERMINATE, 0);
    emit_statement(b, OP_END_IF, 0);
}

static void build_terminate(Rewriter *r, uint32_t variant) {
    (void)variant;
    emit_statement(r->b, OP_TERMINATE, 0);
}

static void replace_discard(Rewriter *r, const Discards *discards) {
    // SPIR-V lets nothing leave a continue construct but its end, and does not look into calls.
    static const Helper terminate = {"terminate", build_terminate, {NULL}};
    if (r->position < discards->last_needs[r->function])
        emit_store(r->b, emit_global(r->b, discards->flag), bool_constant(r->module, true));
    else if (discards->open_continuings)
        call_helper(r, &terminate, 0, TYPE_VOID, NULL, 0);
    else
        emit_statement(r->b, OP_TERMINATE, 0);
}

static Value ask_flag_too(Builder *b, const Discards *discards, const Instruction *question) {
    Value is_helper = emit_copy(b, question);
    return emit2(b, OP_OR, is_helper, emit_load(b, emit_global(b, discards->flag)));
}

static Value rewrite_for_discard(Rewriter *r, void *state, Instruction *instruction) {
    Discards *discards = state;
    switch (instruction->op) {
    case OP_DISCARD: replace_discard(r, discards); return HANDLED;
    case OP_IS_HELPER_INVOCATION:
        return discards->flag ? ask_flag_too(r->b, discards, instruction) : KEEP;
    case OP_LOOP:
        ARRAY_PUSH(r->module->context, &discards->loops, discards->open_continuings);
        break;
    case OP_CONTINUING: discards->open_continuings++; break;
    case OP_END_LOOP:
        discards->open_continuings = discards->loops.items[--discards->loops.count];
        break;
    default:
        if (checks_flag(r, discards))
            terminate_if_flagged(r->b, discards->flag);
    }
    return KEEP;
}

static void check_flag_at_end(Rewriter *r, void *state) {
    const Discards *discards = state;
    if (checks_flag(r, discards) && r->b->code[r->b->count - 1].op != OP_RETURN &&
        function_at(r->module, r->function)->result == TYPE_VOID)
        terminate_if_flagged(r->b, discards->flag);
}

static const Lowering replace_discards = {
    .name = "replace_discards",
    .ops = OPS(OP_DISCARD, OP_RETURN, OP_LOOP, OP_CONTINUING, OP_END_LOOP, OP_IS_HELPER_INVOCATION),
    .wants = has_discard_work,
    .leave = check_flag_at_end,
    .rewrite = rewrite_for_discard,
};

bool lower_discards(Module *module, const Hardening *hardening, Pass *pass) {
    bool demotes = hardening->guarantees & KRAIT_DEMOTION;
    if ((demotes && hardening->target.has_demotion) || !module_has_op(module, OP_DISCARD))
        return false;
    Discards *discards = ALLOCATE_ZEROED(module->context, Discards, 1);
    discards->facts = ALLOCATE_ZEROED(module->context, uint8_t, module->functions.count);
    discards->last_needs = ALLOCATE_ZEROED(module->context, Value, module->functions.count);
    *pass = (Pass){&replace_discards, discards};
    if (!demotes)
        return true;
    find_needs(module, discards);
    pass_needs_down(module, discards);
    if (!find_flag_setters(module, discards))
        return true;
    discards->flag = add_zeroed_private(module, "discarded", TYPE_BOOL);
    bool *masked = ALLOCATE(module->context, bool, module->functions.count);
    for (FunctionId id = 0; id < module->functions.count; id++)
        masked[id] = discards->facts[id] & SETS_FLAG;
    // What the masks hold must be hardened in its turn.
    WriteMask mask = {discards->flag, masked};
    run_step(module, (Pass[]){*pass, {&mask_writes, &mask}}, 2);
    return false;
}
