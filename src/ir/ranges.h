// What an integer can be at run time, so that checks which cannot fail are left out.
//
// Nothing is computed until it is asked for. A question follows a bounded number of operands, and
// each body is walked once for its loops and once for its guards. Arithmetic that may wrap gives
// its type's whole range. No answer relies on a guarantee that can be switched off.
#ifndef KRAIT_IR_RANGES_H
#define KRAIT_IR_RANGES_H

#include "ir/guards.h"
#include "ir/loops.h"

// Inclusive, and true of every component. A 64-bit integer that is not a small constant has the
// range of an i64, whatever its sign.
typedef struct Range {
    int64_t low, high;
} Range;

typedef struct Ranges {
    Module *module;
    FunctionId function;
    const Instruction *code;
    uint32_t count;
    OpSet ops;
    uint32_t steps_left;
    bool may_have_guards;
    bool has_facts; // `loops` is about this body.
    Loops loops;
    Guards guards;
    uint32_t first_guard, guard_end; // Those of `guards` that the question may use.
} Ranges;

// Start `ranges` as all zeros, and reuse it. The function may get a new body while it is in use.
void begin_ranges(Ranges *ranges, Module *module, FunctionId function);

// Where the instruction at `position` uses it. Ask about positions in their order.
Range range_of(Ranges *ranges, Value value, Value position);

// Whether the ELEMENT_POINTER is guarded by a test of its index against its own array's length.
bool is_below_length(Ranges *ranges, Value element);

static inline bool is_below(Range range, int64_t end) {
    return range.low >= 0 && range.high < end;
}

static inline bool includes(Range range, int64_t number) {
    return range.low <= number && number <= range.high;
}

static inline bool is_constant_index_inside(const Module *module, const Instruction *code,
                                            const Instruction *element) {
    Type type = pointee_of(type_in(module, code, element->operands[0]));
    Value index = element->operands[1];
    return is_constant(index) && constant_at(module, index)->bits < type_info(module, type)->count;
}

// Whether an integer operation's true result may be outside its type.
bool may_overflow(Ranges *ranges, Value value);

static inline const Loops *loops_in_body(Ranges *ranges) {
    if (!ranges->has_facts)
        find_loops(ranges->module, ranges->code, ranges->count, &ranges->loops);
    ranges->has_facts = true;
    return &ranges->loops;
}

static inline const VariableFacts *variable_in_body(Ranges *ranges, Value variable) {
    const Loops *loops = loops_in_body(ranges);
    return &loops->variables.items[loops->notes.items[variable]];
}

const LoopFacts *facts_of_loop(Ranges *ranges, Value loop);

// Whether the loop repeats only finitely often, whatever its inner loops and calls do.
bool is_finite_loop(Ranges *ranges, const LoopFacts *loop);

// For a loop that is endless if its counter ever wraps: the constant at which to cap its bound, so
// that it ends there and is otherwise as it was. Zero for any other loop.
Value cap_for_bound(Ranges *ranges, const LoopFacts *loop);

// A compute entry point's invocations along one axis.
uint32_t workgroup_extent(const Module *module, const Function *entry, uint32_t axis);

// Along all three, or UINT32_MAX if there are more.
uint32_t workgroup_invocations(const Module *module, const Function *entry);

#endif
