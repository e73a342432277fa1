// Counted loops: those that compare a variable with a bound, and change it in one place only.
//
//     for (var i = first; i < bound; i += step) { ... }
//
// The test may also be `if c { break; }`, `if c { } else { break; }` or `break if c`, and the first
// operand of an `&&`. This finds the shape; ranges.h does the arithmetic.
#ifndef KRAIT_IR_LOOPS_H
#define KRAIT_IR_LOOPS_H

#include "ir/constants.h"

typedef struct VariableFacts {
    Value last_store, earlier_store;
    uint32_t tested_by; // While scanning: the outermost open loop whose test is behind us.
    bool escapes;       // Something other than a load or a store has its address.
} VariableFacts;

typedef struct LoopFacts {
    Value start, end;
    Value header_end; // The BREAK_UNLESS that every pass reaches first, or else the LOOP.
    bool never_repeats;
    uint32_t exit_count; // At least the ways out of it.

    // A pass goes on only if `counter comparison bound` holds at `test`. No pass skips the test.
    Value test, counter, bound;
    Op comparison;
    Value store;            // The loop's only store to the counter, if that is in no inner loop.
    bool stores_every_pass; // No pass skips that either.

    uint32_t outer; // The loop around it.

    // While scanning.
    uint32_t depth;
    bool may_have_continued, in_continuing;
} LoopFacts;

typedef struct Loops {
    // By instruction. For a VARIABLE, its index in `variables`. For a LOOP, its index in `loops`.
    // For a LOAD of a VARIABLE, the loop whose test of that variable it comes after, or zero.
    IdArray notes;
    // By instruction too. For a LOAD of a VARIABLE, the last STORE to it before, or else the
    // VARIABLE. For those two, the next STORE, or zero.
    Value *links;
    ARRAY(VariableFacts) variables;
    ARRAY(LoopFacts) loops; // Index zero is outside every loop.
    IdArray brackets;
} Loops;

static inline bool counts_up(const LoopFacts *loop) {
    return loop->comparison == OP_LESS || loop->comparison == OP_LESS_EQUAL;
}

// One walk over the body. Start `loops` as all zeros, and reuse it.
void find_loops(Module *module, const Instruction *code, uint32_t count, Loops *loops);

// Whether two LOADs of one VARIABLE, both of which can be used at some place, give one value there.
bool load_one_value(const Loops *loops, const Instruction *code, Value first, Value second);

#endif
