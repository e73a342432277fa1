// What an author's own tests add to a range.
#include "ir/ranges_parts.h"

enum { MOST_RANGE_STEPS = 32, MOST_GUARDS = 8 };

void begin_question(Ranges *ranges, Value position) {
    ranges->steps_left = MOST_RANGE_STEPS;
    ranges->guard_end = 0;
    if (!position || !ranges->may_have_guards)
        return;
    find_guards(ranges->module, ranges->code, position, &ranges->guards);
    ranges->guard_end = ranges->guards.held.count;
    ranges->first_guard = larger_of(ranges->guard_end, MOST_GUARDS) - MOST_GUARDS;
    for (uint32_t i = ranges->first_guard; i < ranges->guard_end; i++) {
        Guard *guard = &ranges->guards.held.items[i];
        if (!guard->is_unnamed)
            *guard = (Guard){without_names(ranges, guard->lesser),
                             without_names(ranges, guard->greater), guard->is_strict, true};
    }
}

static ALWAYS_INLINE bool is_side_of_guard(Ranges *ranges, Value value, Value side) {
    return value == side ||
           (!is_constant(side) && ranges->code[side].op == ranges->code[value].op &&
            are_one_value(ranges, value, side));
}

// A bound is followed with only the guards before its own, so that no two lead to each other.
Range narrow_by_guards(Ranges *ranges, Value value, Range range) {
    uint32_t end = ranges->guard_end;
    for (uint32_t i = ranges->first_guard; i < end; i++) {
        Guard guard = ranges->guards.held.items[i];
        Range narrowed = range;
        ranges->guard_end = i;
        if (is_side_of_guard(ranges, value, guard.lesser))
            narrowed.high = follow_range(ranges, guard.greater, 0).high - guard.is_strict;
        else if (is_side_of_guard(ranges, value, guard.greater))
            narrowed.low = follow_range(ranges, guard.lesser, 0).low + guard.is_strict;
        else
            continue;
        if (narrowed.low <= narrowed.high && is_within(narrowed, range)) // Else it never runs.
            range = narrowed;
    }
    ranges->guard_end = end;
    return range;
}

static bool is_guard_of_element(Ranges *ranges, Guard guard, const Instruction *element) {
    Value bound = guard.is_strict ? origin_of_bits(ranges, guard.greater) : CONSTANT_BIT;
    if (is_constant(bound) || ranges->code[bound].op != OP_ARRAY_LENGTH)
        return false;
    Value index = origin_of_bits(ranges, element->operands[1]);
    return are_one_value(ranges, element->operands[0], ranges->code[bound].operands[0]) &&
           are_one_value(ranges, index, origin_of_bits(ranges, guard.lesser)) &&
           (type_in(ranges->module, ranges->code, guard.lesser) == TYPE_U32 ||
            is_below(follow_range(ranges, element->operands[1], 0), (int64_t)INT32_MAX + 1));
}

bool is_below_length(Ranges *ranges, Value element) {
    if (!has_op(&ranges->ops, OP_ARRAY_LENGTH))
        return false;
    begin_question(ranges, element);
    for (uint32_t i = ranges->first_guard; i < ranges->guard_end; i++)
        if (is_guard_of_element(ranges, ranges->guards.held.items[i], &ranges->code[element]))
            return true;
    return false;
}
