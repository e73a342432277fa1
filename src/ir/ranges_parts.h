// What the files of the range analysis share.
#ifndef KRAIT_IR_RANGES_PARTS_H
#define KRAIT_IR_RANGES_PARTS_H

#include "ir/sameness.h"

enum { EVERY_COMPONENT = 4 };

// Only ranges of 32 bits or fewer are computed with, so that an int64_t holds any exact result.
#define ANY_NUMBER ((Range){INT64_MIN, INT64_MAX})

static inline int64_t least_number(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static inline int64_t greatest_number(int64_t a, int64_t b) {
    return a > b ? a : b;
}

static inline Range join_ranges(Range a, Range b) {
    return (Range){least_number(a.low, b.low), greatest_number(a.high, b.high)};
}

static inline bool is_within(Range inner, Range outer) {
    return inner.low >= outer.low && inner.high <= outer.high;
}

static inline bool is_narrow_integer(Type type) {
    return is_made_of(type, INTEGERS) && bit_width(type) <= 32;
}

static inline Range range_of_type(Type type) {
    if (!is_narrow_integer(type))
        return ANY_NUMBER;
    int64_t count = (int64_t)1 << bit_width(type);
    return is_made_of(type, SIGNED_INTEGERS) ? (Range){-count / 2, count / 2 - 1}
                                             : (Range){0, count - 1};
}

// The result is always within the range of the value's type.
Range follow_range(Ranges *ranges, Value value, uint32_t component);

// ---- ranges_loops.c ----

Range range_of_load(Ranges *ranges, Value load);

// ---- ranges_guards.c ----

// Renews the steps that may be taken, and finds the guards at `position`, unless that is zero.
void begin_question(Ranges *ranges, Value position);

Range narrow_by_guards(Ranges *ranges, Value value, Range range);

#endif
