#include "lower/fall_through.h"

#include "lower/rewrite.h"

typedef struct Case {
    Value selector;   // Old.
    Value next;       // The CASE that it falls into, if any.
    Value is_entered; // New: whether the case that falls into this one ran.
} Case;

typedef struct Chains {
    Case *cases; // By old position.
    IdArray constants;
} Chains;

static void *start_fall_through(Rewriter *r, const void *settings) {
    (void)settings;
    return ALLOCATE_ZEROED(r->module->context, Chains, 1);
}

static void find_chains(Rewriter *r, void *state) {
    Context *context = r->module->context;
    Case *cases = ((Chains *)state)->cases = ALLOCATE_ZEROED(context, Case, r->old_count);
    Value *latest = ALLOCATE(context, Value, r->old_count); // Each open SWITCH, or its last CASE.
    uint32_t depth = 0;
    for (Value position = 1; position < r->old_count; position++) {
        Op op = r->old[position].op;
        if (op == OP_SWITCH) {
            cases[position].selector = r->old[position].operands[0];
            latest[depth++] = position;
        } else if (op == OP_END_SWITCH) {
            depth--;
        } else if (op == OP_CASE) {
            Case *before = &cases[latest[depth - 1]];
            cases[position].selector = before->selector;
            before->next = r->old[position - 1].op == OP_FALL_THROUGH ? position : 0;
            latest[depth - 1] = position;
        }
    }
}

// Collects the constants of a chain from `position` on. Returns whether it has the default.
static bool collect_constants(const Rewriter *r, Chains *chains, Value position) {
    bool has_default = false;
    chains->constants.count = 0;
    for (; position; position = chains->cases[position].next) {
        const Instruction *label = &r->old[position];
        has_default |= label->detail;
        for (uint32_t i = 0; i < label->count; i++)
            ARRAY_PUSH(r->module->context, &chains->constants, operands_of(label)[i]);
    }
    return has_default;
}

// Goes on from `result`, which may be zero, with a comparison for each constant.
static Value join_comparisons(Builder *b, Value result, Value selector, Op comparison,
                              const Value *constants, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        Value term = emit2(b, comparison, selector, constants[i]);
        result = result ? emit2(b, comparison == OP_EQUAL ? OP_OR : OP_AND, result, term) : term;
    }
    return result ? result : bool_constant(b->module, true);
}

static Value join_case(Rewriter *r, void *state, Instruction *instruction) {
    Chains *chains = state;
    if (instruction->op == OP_FALL_THROUGH) {
        if (r->old[r->position + 1].op == OP_CASE)
            emit_statement(r->b, OP_END_IF, 0);
        return HANDLED;
    }
    const Case *own = &chains->cases[r->position];
    const IdArray *constants = &chains->constants;
    if (!own->next)
        return own->is_entered ? HANDLED : KEEP;
    if (!own->is_entered) {
        bool has_default = collect_constants(r, chains, r->position);
        emit_list(r->b, OP_CASE, TYPE_VOID, has_default, constants->items, constants->count);
    }
    Value selector = new_value(r, own->selector);
    Value runs;
    if (instruction->detail) { // The default runs unless a later case was chosen.
        collect_constants(r, chains, own->next);
        runs =
            join_comparisons(r->b, 0, selector, OP_NOT_EQUAL, constants->items, constants->count);
    } else {
        runs = join_comparisons(r->b, own->is_entered, selector, OP_EQUAL, operands_of(instruction),
                                instruction->count);
    }
    chains->cases[own->next].is_entered = runs;
    emit_statement(r->b, OP_IF, runs);
    return HANDLED;
}

static bool falls_through(Rewriter *r, void *state, const Function *function) {
    (void)r;
    (void)state;
    return has_op(&function->ops, OP_FALL_THROUGH);
}

static const Lowering fall_through = {
    .name = "fall-through",
    .ops = OPS(OP_CASE, OP_FALL_THROUGH),
    .start = start_fall_through,
    .wants = falls_through,
    .enter = find_chains,
    .rewrite = join_case,
};

void remove_fall_through(Module *module) {
    if (module_has_op(module, OP_FALL_THROUGH))
        run_step(module, &(Pass){&fall_through}, 1);
}
