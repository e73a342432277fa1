// What the files that plan a body share. plan.c says how they decide.
#ifndef KRAIT_TEXT_PLANNER_H
#define KRAIT_TEXT_PLANNER_H

#include "text/plan.h"

// Memory, in few enough classes for a mask. Variables that share a bit only cost a temporary.
enum {
    LOCAL_BITS = 9,
    PRIVATE_BITS = 4,
    LOCAL_MEMORY = (1 << LOCAL_BITS) - 1,
    PRIVATE_MEMORY = ((1 << PRIVATE_BITS) - 1) << LOCAL_BITS,
    CALLER_MEMORY = 1 << 13, // Behind a pointer parameter.
    SHARED_MEMORY = 1 << 14, // Workgroup, storage and textures.
    CONTROL = 1 << 15,       // Read by what depends on which invocations run, or may not return.
    WRITE_SHIFT = 16,
    READS = (1 << WRITE_SHIFT) - 1
};

enum {
    ACCESS_WEIGHT = 1,
    OPERATION_WEIGHT = 6, // Any text that weighs less may be repeated.
    MOST_WEIGHT = 40 * OPERATION_WEIGHT,
    MOST_EXPRESSION_WEIGHT = DEEPEST_LONE_EXPRESSION * OPERATION_WEIGHT,
    LONGEST_SEARCH = 64 // For a conflict between a value and its user.
};

#define NEVER_NEEDED UINT32_MAX

struct Bracket {
    Value first, part;
    Value outer_barrier;
    Value loop; // The nearest.
};

typedef struct Planner {
    Printer *p;
    const Instruction *code;
    Plan *plans;
    uint32_t *uses;
    Value barrier;        // The last place that control flow can leave or join.
    Value fence;          // That, or the last write.
    Value last_statement; // Or the last declaration.
    uint32_t effects;     // Of the whole body.
    uint32_t variable_count, most_weight;
    bool is_expression, keeps_unused;
} Planner;

static inline void make_statement(Planner *planner, Value value, PlanKind kind) {
    planner->plans[value].kind = (uint8_t)kind;
    planner->last_statement = larger_of(planner->last_statement, value);
}

static inline bool is_cheap(const Plan *plan) {
    return plan->weight < OPERATION_WEIGHT;
}

static inline bool must_be_evaluated(uint32_t effects) {
    return effects > READS || (effects & CONTROL);
}

// ---- plan_order.c ----

// Has the value worked out where it stands, and not where it is used.
void hold_in_place(Planner *planner, Value value);

// Declares the indices on a reference's path, which makes its text cheap and always the same.
void pin_reference(Planner *planner, Value value);

// For an operand that was used before, or that a write or a jump has followed. Returns whether it
// is still printed in its user.
bool check_operand(Planner *planner, Value operand, Value user);

// Those of an operation with these traits, without its operands'.
uint32_t own_effects(Planner *planner, const Instruction *instruction, uint32_t traits);

// ---- plan_flow.c ----

void plan_control_flow(Planner *planner, Value value);

// ---- operator_chains.c ----

void plan_operator_chain(Printer *p, Value value);

// ---- plan.c ----

void plan_unusual_value(Planner *planner, Value value);

// ---- The path that every instruction takes ----

static ALWAYS_INLINE void use_operand(Planner *planner, Value operand, Value user, Plan *sum) {
    if (is_constant(operand))
        return;
    Plan *plan = &planner->plans[operand];
    if (plan->kind >= PLAN_NAMED)
        return;
    if (UNLIKELY(operand <= planner->fence || (plan->flags & WAS_USED)) &&
        !check_operand(planner, operand, user))
        return;
    plan->flags |= WAS_USED;
    sum->effects |= plan->effects;
    sum->weight = plan->weight > sum->weight ? plan->weight : sum->weight;
}

void use_many_operands(Planner *planner, Value user, Plan *sum);

// From the last to the first: see can_move. An operand that is not there is value zero, whose plan
// is a statement's.
static ALWAYS_INLINE void use_operands(Planner *planner, Value user, Plan *sum) {
    const Instruction *instruction = &planner->code[user];
    if (UNLIKELY(instruction->count > 2)) {
        use_many_operands(planner, user, sum);
        return;
    }
    use_operand(planner, instruction->operands[1], user, sum);
    use_operand(planner, instruction->operands[0], user, sum);
}

static ALWAYS_INLINE void finish_value(Planner *planner, Value value, const Plan *plan) {
    planner->plans[value] = *plan;
    if (UNLIKELY(plan->effects > READS))
        planner->fence = value;
    if (planner->uses[value] != 1 || plan->weight > MOST_WEIGHT || plan->spelling->flags ||
        (planner->code[value].flags & planner->p->dialect->bound_flags))
        plan_unusual_value(planner, value);
}

// Also for the parts of a bracket, which may yet turn out to be an operator.
static inline Plan *plan_operands(Planner *planner, Value value) {
    Plan *plan = &planner->plans[value];
    *plan = (Plan){&common_spellings[planner->code[value].op], .kind = PLAN_STATEMENT};
    use_operands(planner, value, plan);
    return plan;
}

static inline Plan *plan_statement(Planner *planner, Value value) {
    planner->last_statement = value;
    return plan_operands(planner, value);
}

#endif
