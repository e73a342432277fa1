// When two instructions give one value. An author tests `id.x` and then indexes by `id.x`, and the
// IR has an instruction for each mention.
#ifndef KRAIT_IR_SAMENESS_H
#define KRAIT_IR_SAMENESS_H

#include "ir/ranges.h"

// For integers and pointers that can both be used at some place. False if there is no telling.
bool are_one_value(Ranges *ranges, Value first, Value second);

// Whether every pass of one run of the loop gives it the same value, short of a data race.
bool is_loop_invariant(Ranges *ranges, const LoopFacts *loop, Value value);

// The value that a `let`, or a variable that never changes, gives a name to.
Value without_names(Ranges *ranges, Value value);

// The value that has only been named, or converted between i32 and u32, to give this one.
Value origin_of_bits(Ranges *ranges, Value value);

#endif
