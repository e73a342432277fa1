// A compiler that takes a loop for endless may assume that it is never entered, and so remove the
// checks around it. A loop that is not plainly finite therefore also ends after 2^64 passes:
//
//     while (busy() & any(passes_left != vec2(0u))) {
//         passes_left -= vec2(1u, u32(passes_left.x == 0u));
//
// Each loop has its own countdown. A shared one would make a uniform loop depend on an earlier one
// that is not, and FXC would refuse its barriers.
//
// A countdown can slow a tight loop by a fifth. Most counted loops that can wrap do without:
//
//     for (var i = first; i <= min(last, 0xfffffffeu); i++) {
//
// UNREACHABLE would let a compiler assume as much, and can follow an endless loop, so it goes.
#include "lower/harden_steps.h"

enum { TWO_WORDS = VECTOR_TYPE(TYPE_U32, 2) };

typedef struct PendingCheck {
    const LoopFacts *loop;
    Value cap, countdown; // One of the two.
} PendingCheck;

typedef struct LoopBounds {
    Hardening *hardening;
    bool has_new_way_on;        // In this function, control now gets where it did not.
    ARRAY(PendingCheck) checks; // Of the open loops that still need theirs.
} LoopBounds;

static void *start_bounding_loops(Rewriter *r, const void *settings) {
    LoopBounds *bounds = ALLOCATE(r->module->context, LoopBounds, 1);
    *bounds = (LoopBounds){(Hardening *)settings};
    return bounds;
}

// It goes before the variable that a `for` declares, which must stay next to its loop.
static Value declare_countdown(Rewriter *r, const Instruction *loop) {
    Builder *b = r->b;
    Value *declared = &r->map[r->position - 1];
    bool declares = loop->detail == SHAPE_FOR_DECLARING && *declared == b->count - 1;
    Instruction declaration = b->code[b->count - 1];
    b->count -= declares;
    Value most = integer_constant(r->module, TWO_WORDS, -1);
    Value countdown = emit_variable(b, intern_string(r->module, "passes_left"), TWO_WORDS, most);
    if (declares)
        *declared = emit_copy(b, &declaration);
    return countdown;
}

// `goes_on` is the loop's own test, or zero.
static void count_down(Builder *b, Value countdown, Value goes_on) {
    Value none = zero_constant(b->module, TWO_WORDS);
    Value remain = emit2(b, OP_NOT_EQUAL, emit_load(b, countdown), none);
    remain = emit_typed(b, OP_ANY, TYPE_BOOL, 0, remain, 0);
    emit_statement(b, OP_BREAK_UNLESS, emit_both(b, goes_on, remain));
    Value left = emit_load(b, countdown);
    Value low = emit_load(b, emit_part(b, countdown, 0));
    Value borrow = emit_convert(b, emit2(b, OP_EQUAL, low, u32_constant(b->module, 0)), TYPE_U32);
    Value step = emit_typed(b, OP_CONSTRUCT, TWO_WORDS, 0, u32_constant(b->module, 1), borrow);
    emit_store(b, countdown, emit2(b, OP_SUBTRACT, left, step));
}

// Whether the header's test is the counter's comparison, and comes straight after it.
static bool ends_in_comparison(const Rewriter *r, const LoopFacts *loop) {
    return loop->test == loop->header_end && r->old[loop->test].operands[0] == loop->test - 1 &&
           r->old[loop->test - 1].op >= OP_LESS && r->old[loop->test - 1].op <= OP_GREATER_EQUAL;
}

// Puts a comparison with the capped bound in place of the one that has just been copied.
static Value compare_with_cap(Rewriter *r, PendingCheck check) {
    Builder *b = r->b;
    const Instruction *old = &r->old[r->position - 1];
    Value *copy = &r->map[r->position - 1];
    b->count -= *copy == b->count - 1;
    Value sides[] = {new_value(r, old->operands[0]), new_value(r, old->operands[1])};
    Value *bound = &sides[old->operands[1] == check.loop->bound];
    *bound = emit2(b, counts_up(check.loop) ? OP_MIN : OP_MAX, *bound, check.cap);
    *copy = emit2(b, old->op, sides[0], sides[1]);
    return *copy;
}

static void plan_check(Rewriter *r, LoopBounds *bounds, const Instruction *opening) {
    Ranges *ranges = ranges_for(r, bounds->hardening);
    const LoopFacts *loop = facts_of_loop(ranges, r->position);
    if (is_finite_loop(ranges, loop))
        return;
    PendingCheck check = {loop, ends_in_comparison(r, loop) ? cap_for_bound(ranges, loop) : 0};
    check.countdown = check.cap ? 0 : declare_countdown(r, opening);
    ARRAY_PUSH(r->module->context, &bounds->checks, check);
    bounds->has_new_way_on = true;
}

static Value bound_loop(Rewriter *r, void *state, Instruction *instruction) {
    LoopBounds *bounds = state;
    if (instruction->op == OP_UNREACHABLE) {
        bounds->has_new_way_on = true;
        return HANDLED;
    }
    if (instruction->op == OP_LOOP)
        plan_check(r, bounds, instruction);
    if (!bounds->checks.count || ARRAY_LAST(&bounds->checks).loop->header_end != r->position)
        return KEEP;
    PendingCheck check = bounds->checks.items[--bounds->checks.count];
    if (check.cap) {
        instruction->operands[0] = compare_with_cap(r, check);
        return KEEP;
    }
    if (instruction->op == OP_LOOP)
        emit_copy(r->b, instruction);
    count_down(r->b, check.countdown, instruction->operands[0]);
    return HANDLED;
}

// A function that only `return` could leave may now come to its end.
static void return_after_loops(Rewriter *r, void *state) {
    LoopBounds *bounds = state;
    Builder *b = r->b;
    Type result = function_at(r->module, b->function)->result;
    if (bounds->has_new_way_on && result != TYPE_VOID && b->code[b->count - 1].op != OP_RETURN)
        emit_statement(b, OP_RETURN, zero_constant(r->module, result));
    bounds->has_new_way_on = false;
}

const Lowering bound_loops = {
    .name = "bound_loops",
    .ops = OPS(OP_LOOP, OP_BREAK_UNLESS, OP_UNREACHABLE),
    .start = start_bounding_loops,
    .leave = return_after_loops,
    .rewrite = bound_loop,
};
