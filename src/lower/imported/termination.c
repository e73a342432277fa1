// TERMINATE ends an invocation, but WGSL's `discard`, and some drivers' for HLSL and MSL, go on as
// a helper. That could run a loop which the shader meant to skip, and for ever. So it is followed
// by a return through every caller:
//
//     fn clip() { if c { discard; is_terminated = true; return; } }
//     fn main() { clip(); if is_terminated { return; } ... }
#include "lower/imported/steps.h"

typedef struct Termination {
    bool *terminates; // By function.
    GlobalId flag;
    // In the current function.
    uint32_t loop_depth;
    uint32_t continuing_depth; // Of the outermost loop whose CONTINUING we are in, or zero.
    bool calls_in_continuing;  // Nothing can return from there, so every loop tests the flag.
} Termination;

static void *start_termination(Rewriter *r, const void *settings) {
    (void)settings;
    Termination *t = ALLOCATE_ZEROED(r->module->context, Termination, 1);
    t->terminates = ALLOCATE_ZEROED(r->module->context, bool, r->module->functions.count);
    return t;
}

static void follow_loops(Termination *t, Op op) {
    if (op == OP_LOOP)
        t->loop_depth++;
    else if (op == OP_CONTINUING && !t->continuing_depth)
        t->continuing_depth = t->loop_depth;
    else if (op == OP_END_LOOP && t->loop_depth-- == t->continuing_depth)
        t->continuing_depth = 0;
}

static bool may_terminate(Rewriter *r, void *state, const Function *function) {
    Termination *t = state;
    bool terminates = has_op(&function->ops, OP_TERMINATE);
    t->calls_in_continuing = false;
    for (Value i = 1; i < function->count; i++) {
        const Instruction *instruction = &function->code[i];
        follow_loops(t, instruction->op);
        if (instruction->op == OP_TERMINATE ||
            (instruction->op == OP_CALL && t->terminates[instruction->detail])) {
            terminates = true;
            t->calls_in_continuing |= t->continuing_depth != 0;
        }
    }
    return t->terminates[r->function] = terminates;
}

static Value termination_flag(Rewriter *r, Termination *t) {
    Module *module = r->module;
    if (!t->flag)
        t->flag =
            add_global(module, (Global){intern_string(module, "is_terminated"),
                                        pointer_to(TYPE_BOOL, SPACE_PRIVATE, ACCESS_READ_WRITE),
                                        r->b->at,
                                        {bool_constant(module, false)}});
    return emit_global(r->b, t->flag);
}

static void emit_any_return(Rewriter *r) {
    Type result = function_at(r->module, r->function)->result;
    emit_statement(r->b, OP_RETURN, result == TYPE_VOID ? 0 : zero_constant(r->module, result));
}

static void terminate(Rewriter *r, Termination *t) {
    if (!function_at(r->module, r->function)->stage || t->continuing_depth)
        emit_store(r->b, termination_flag(r, t), bool_constant(r->module, true));
    emit_statement(r->b, r->options->target == KRAIT_WGSL ? OP_DISCARD : OP_TERMINATE, 0);
    if (!t->continuing_depth)
        emit_any_return(r);
}

static Value rewrite_termination(Rewriter *r, void *state, Instruction *instruction) {
    Termination *t = state;
    follow_loops(t, instruction->op);
    if (instruction->op == OP_TERMINATE) {
        terminate(r, t);
        return HANDLED;
    }
    bool tests =
        instruction->op == OP_CALL ? t->terminates[instruction->detail] : t->calls_in_continuing;
    if (!tests || t->continuing_depth)
        return KEEP;
    Value value = emit_copy(r->b, instruction);
    emit_statement(r->b, OP_IF, emit_load(r->b, termination_flag(r, t)));
    emit_any_return(r);
    emit_statement(r->b, OP_END_IF, 0);
    return value;
}

const Lowering termination = {
    .name = "termination",
    .ops = OPS(OP_TERMINATE, OP_CALL, OP_LOOP, OP_CONTINUING, OP_END_LOOP),
    .start = start_termination,
    .wants = may_terminate,
    .rewrite = rewrite_termination,
};
