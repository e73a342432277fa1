// The ranges of variables and counters, and whether a loop ends.
#include "ir/ranges_parts.h"

static Range range_of_counter_type(const Ranges *ranges, const LoopFacts *loop) {
    return range_of_type(pointee_of(ranges->code[loop->counter].type));
}

static bool has_counter(Ranges *ranges, const LoopFacts *loop) {
    return loop->store && is_narrow_integer(pointee_of(ranges->code[loop->counter].type)) &&
           !variable_in_body(ranges, loop->counter)->escapes;
}

// What the counter can be when it has passed the test.
static Range range_after_test(Ranges *ranges, const LoopFacts *loop) {
    Range range = range_of_counter_type(ranges, loop);
    Range bound = follow_range(ranges, loop->bound, 0);
    if (counts_up(loop))
        range.high = greatest_number(range.low, bound.high - (loop->comparison == OP_LESS));
    else
        range.low = least_number(range.high, bound.low + (loop->comparison == OP_GREATER));
    return range;
}

// What the store's value is, if that is `counter op something`.
static const Instruction *counter_update(const Ranges *ranges, const LoopFacts *loop) {
    Value stored = ranges->code[loop->store].operands[1];
    if (is_constant(stored) || ranges->code[stored].count != 2)
        return NULL;
    Value left = ranges->code[stored].operands[0];
    bool loads_counter = !is_constant(left) && left > loop->start &&
                         ranges->code[left].op == OP_LOAD &&
                         ranges->code[left].operands[0] == loop->counter;
    return loads_counter ? &ranges->code[stored] : NULL;
}

// The value that the counter starts from, or zero if that is not known. With no other store, the
// loop may find it further on when it is entered again, but never further back.
static Value first_counter_value(Ranges *ranges, const LoopFacts *loop) {
    const Instruction *before = &ranges->code[loop->start - 1];
    if (before->op == OP_STORE && before->operands[0] == loop->counter)
        return before->operands[1];
    if (loop->counter + 1 != loop->start && variable_in_body(ranges, loop->counter)->earlier_store)
        return 0;
    return ranges->code[loop->counter].operands[0];
}

static int64_t progress_by_steps(const Ranges *ranges, const LoopFacts *loop, Range passed,
                                 Range step) {
    Range whole = range_of_counter_type(ranges, loop);
    if (counts_up(loop))
        return passed.high + step.high <= whole.high ? step.low : -1;
    return passed.low + step.low >= whole.low ? -step.high : -1;
}

// Halving or doubling moves a counter only while it is positive.
static int64_t progress_by_factor(Ranges *ranges, const LoopFacts *loop, Range passed, bool grows,
                                  Range factor) {
    if (factor.low < 2 || grows != counts_up(loop))
        return -1;
    if (!grows)
        return passed.low > 0 ? 1 : -1;
    Value first = first_counter_value(ranges, loop);
    bool fits = passed.high <= range_of_counter_type(ranges, loop).high / factor.high;
    return fits && loop->test < loop->store && first && follow_range(ranges, first, 0).low > 0 ? 1
                                                                                               : -1;
}

// The least distance that the store moves a counter that has passed the test towards its bound.
// Negative if it may move it away, or wrap.
static int64_t least_progress(Ranges *ranges, const LoopFacts *loop, Range passed) {
    const Instruction *update = counter_update(ranges, loop);
    if (!update)
        return -1;
    Range step = follow_range(ranges, update->operands[1], 0);
    switch (update->op) {
    case OP_ADD: return progress_by_steps(ranges, loop, passed, step);
    case OP_SUBTRACT:
        return progress_by_steps(ranges, loop, passed, (Range){-step.high, -step.low});
    case OP_MULTIPLY:
    case OP_DIVIDE:
        return progress_by_factor(ranges, loop, passed, update->op == OP_MULTIPLY, step);
    case OP_SHIFT_LEFT:
    case OP_SHIFT_RIGHT:
        if (!is_below(step, bit_width(update->type)))
            return -1;
        return progress_by_factor(ranges, loop, passed, update->op == OP_SHIFT_LEFT,
                                  (Range){(int64_t)1 << step.low, (int64_t)1 << step.high});
    default: return -1;
    }
}

static Range range_of_counter(Ranges *ranges, const LoopFacts *loop) {
    Range range = range_after_test(ranges, loop);
    Value first = first_counter_value(ranges, loop);
    if (!first || least_progress(ranges, loop, range) < 0)
        return range;
    Range start = follow_range(ranges, first, 0);
    if (counts_up(loop))
        range.low = least_number(start.low, range.high);
    else
        range.high = greatest_number(start.high, range.low);
    return range;
}

// A compiler can give each use of an undefined variable a different value, and of what is made
// from one too.
static bool is_counter_defined(Ranges *ranges, const LoopFacts *loop) {
    if (!(ranges->module->context->options->unchecked & KRAIT_ZEROED_VARIABLES))
        return true;
    const Instruction *update = counter_update(ranges, loop);
    return is_constant(first_counter_value(ranges, loop)) && update &&
           is_constant(update->operands[1]);
}

Range range_of_load(Ranges *ranges, Value load) {
    Value variable = ranges->code[load].operands[0];
    if (ranges->code[variable].op != OP_VARIABLE || !is_scalar(ranges->code[load].type))
        return ANY_NUMBER;
    Value named = without_names(ranges, load);
    if (named != load)
        return follow_range(ranges, named, 0);
    const Loops *loops = loops_in_body(ranges);
    const LoopFacts *loop = &loops->loops.items[loops->notes.items[load]];
    if (load > loop->store || !has_counter(ranges, loop) || !is_counter_defined(ranges, loop))
        return ANY_NUMBER;
    // Earlier passes made the counter, and this pass's guards say nothing of those.
    uint32_t guard_end = ranges->guard_end;
    ranges->guard_end = 0;
    Range range = range_of_counter(ranges, loop);
    ranges->guard_end = guard_end;
    return range;
}

const LoopFacts *facts_of_loop(Ranges *ranges, Value loop) {
    const Loops *loops = loops_in_body(ranges);
    return &loops->loops.items[loops->notes.items[loop]];
}

// If the store comes before the test, the first pass may wrap, but no other.
bool is_finite_loop(Ranges *ranges, const LoopFacts *loop) {
    begin_question(ranges, 0);
    if (loop->never_repeats)
        return true;
    return loop->stores_every_pass && has_counter(ranges, loop) &&
           least_progress(ranges, loop, range_after_test(ranges, loop)) > 0;
}

// What the store adds to the counter, if that is a constant. Zero otherwise.
static int64_t constant_step(const Ranges *ranges, const LoopFacts *loop) {
    const Instruction *update = counter_update(ranges, loop);
    if (!update || (update->op != OP_ADD && update->op != OP_SUBTRACT) ||
        !is_constant(update->operands[1]))
        return 0;
    int64_t step = constant_integer(ranges->module, update->operands[1]);
    return update->op == OP_ADD ? step : -step;
}

// A step that is a power of two brings a counter that wraps back to the same values, which have all
// passed the test. So with a steady bound and no other way out, the loop would never end.
Value cap_for_bound(Ranges *ranges, const LoopFacts *loop) {
    if (loop->exit_count != 1 || !loop->stores_every_pass || loop->store < loop->test ||
        !has_counter(ranges, loop) || is_constant(loop->bound))
        return 0;
    int64_t stride = counts_up(loop) ? constant_step(ranges, loop) : -constant_step(ranges, loop);
    if (stride <= 0 || (stride & (stride - 1)) || !is_loop_invariant(ranges, loop, loop->bound))
        return 0;
    int64_t margin = stride - (loop->comparison == OP_LESS || loop->comparison == OP_GREATER);
    Range whole = range_of_counter_type(ranges, loop);
    return integer_constant(ranges->module, ranges->code[loop->bound].type,
                            counts_up(loop) ? whole.high - margin : whole.low + margin);
}
