// WGSL #uniformity: barriers, derivatives and subgroup operations must be reached by all the
// invocations of their scope together.
//
//     uniformity.c          what each function requires, and which requirements fail
//     uniformity_graph.c    a function's graph of dependencies
//     uniformity_search.c   following them, and what calls pass on
//     uniformity_report.c   telling the author
//     uniformity_quick.c    a test that needs none of those
#ifndef KRAIT_IR_UNIFORMITY_H
#define KRAIT_IR_UNIFORMITY_H

#include "ir/module.h"

// Reports the failures: errors as faults, and the rest by the filter in force at the builtin.
// The module's `order` must be set.
void check_uniformity(Module *module);

// Whether some operation with one of the traits might fail that check for its control flow. It
// looks at no condition, so it is quick, and wrong only in saying yes.
bool may_be_reached_apart(const Module *module, uint32_t traits);

// ---- Finding without reporting ----

typedef struct Uniformity Uniformity;
typedef uint32_t FlowNode;

// A call has inputs: the control flow, and for each argument its value and, if it is a pointer into
// the function space, what that holds.
enum { FLOW_INPUT = 0 };

static inline uint32_t value_input(uint32_t argument) {
    return 2 * argument + 1;
}

static inline uint32_t contents_input(uint32_t argument) {
    return 2 * argument + 2;
}

static inline uint32_t argument_of_input(uint32_t input) {
    return (input - 1) / 2;
}

// That one input of a builtin or of a CALL be uniform.
typedef struct Requirement {
    FunctionId function;
    Value instruction;
    uint32_t input;
    Filter filter; // Never FILTER_OFF.
    FlowNode node;
    // For a CALL: the gravest of the callee's requirements that rest on this input.
    const struct Requirement *inner;
} Requirement;

typedef struct UniformityFailure {
    const Requirement *requirement;
    FlowNode cause; // Failures in one function share it when one condition is behind them all.
    Uniformity *analysis;
} UniformityFailure;

typedef ARRAY(UniformityFailure) UniformityFailures;

// Every requirement that cannot be proved, in the function where it meets the non-uniform value.
UniformityFailures find_uniformity_failures(Module *module);

#endif
