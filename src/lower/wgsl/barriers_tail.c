// Optimisers wrap a body in a `switch` of one case, so that every return can be a `break`. This
// makes those returns again, which is how early exits are recognised.
#include "lower/wgsl/barriers.h"

typedef struct Tail {
    Value opening;  // Of the switch that ends the function.
    uint32_t depth; // Of the loops and switches that are open, from that one on.
} Tail;

static bool ends_with_switch(Rewriter *r, void *state, const Function *function) {
    (void)r;
    Value end = function->count - 1;
    end -= function->code[end].op == OP_RETURN;
    if (function->stage != KRAIT_COMPUTE || function->code[end].op != OP_END_SWITCH)
        return false;
    *(Tail *)state = (Tail){bracket_around(function, end)};
    return true;
}

static Value return_for_break(Rewriter *r, void *state, Instruction *instruction) {
    Tail *tail = state;
    Op op = instruction->op;
    if (r->position >= tail->opening)
        tail->depth += (uint32_t)opens_bracket(op) - (uint32_t)closes_bracket(op);
    if (op != OP_BREAK || tail->depth != 1)
        return KEEP;
    emit_statement(r->b, OP_RETURN, 0);
    return HANDLED;
}

static const Lowering last_breaks = {
    .name = "last breaks",
    .ops = OPS(OP_LOOP, OP_END_LOOP, OP_SWITCH, OP_END_SWITCH, OP_BREAK),
    .wants = ends_with_switch,
    .rewrite = return_for_break,
};

void make_last_breaks_returns(Module *module) {
    run_step(module, &(Pass){&last_breaks, &(Tail){0}}, 1);
}
