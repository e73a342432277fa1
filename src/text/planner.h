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

// For `stale_from`: the value goes by a name. One that is inlined and has been used has zero.
#define NEVER_STALE 0x80000000U

struct Bracket {
    Value first, part;
    Value outer_barrier;
    Value loop; // The nearest.
};

typedef struct Planner {
    Printer *p;
    const Instruction *code;
    Plan *plans;
    Value barrier;        // The last place that control flow can leave or join.
    Value fence;          // That, or the last write.
    Value last_statement; // Or the last declaration.
    uint32_t effects;     // Of the whole body.
    uint32_t variable_count, most_weight, bound_flags, addressed_spaces;
    bool is_expression, keeps_unused;
} Planner;

static inline bool is_cheap(const Plan *plan) {
    return plan->weight < OPERATION_WEIGHT;
}

static inline bool was_inlined(const Plan *plan) {
    return !plan->stale_from;
}

static inline bool must_be_evaluated(uint32_t effects) {
    return effects > READS || (effects & CONTROL);
}

// ---- plan_order.c ----

// Has the value worked out where it stands, and not where it is used.
void hold_in_place(Planner *planner, Value value);

// Declares the indices on a reference's path, which makes its text cheap and always the same.
void pin_reference(Planner *planner, Value value);

// For an operand that was used before, or that a write or a jump has followed.
void check_operand(Planner *planner, Value operand, Value user);

// Those of an operation with these traits, without its operands'.
uint32_t own_effects(Planner *planner, const Instruction *instruction, uint32_t traits);

// ---- plan_flow.c ----

void plan_opening(Planner *planner, Value value);
void plan_part(Planner *planner, Value value);
void plan_closing(Planner *planner, Value value);
void plan_jump(Planner *planner, Value value);

// ---- operator_chains.c ----

void plan_operator_chain(Printer *p, Value value);

// ---- plan.c ----

void plan_unusual_value(Planner *planner, Value value, uint32_t uses);

// ---- The path that every instruction takes ----

// What a user takes on from the operands that are printed in it.
typedef struct Burden {
    uint32_t effects, weight;
} Burden;

static ALWAYS_INLINE void use_operand(Planner *planner, Value operand, Value user, Burden *sum) {
    Plan *plan = plan_of(planner->plans, operand);
    if (UNLIKELY(plan->stale_from <= planner->fence))
        check_operand(planner, operand, user);
    uint32_t if_inlined = (plan->stale_from >> 31) - 1;
    plan->stale_from &= NEVER_STALE;
    sum->effects |= plan->effects & if_inlined;
    sum->weight = larger_of(sum->weight, plan->weight & if_inlined);
}

Burden use_many_operands(Planner *planner, Value user);

// From the last to the first: see can_move.
static ALWAYS_INLINE Burden use_operands(Planner *planner, Value user) {
    const Instruction *instruction = &planner->code[user];
    if (UNLIKELY(instruction->count > 2))
        return use_many_operands(planner, user);
    Burden sum = {0};
    use_operand(planner, instruction->operands[1], user, &sum);
    use_operand(planner, instruction->operands[0], user, &sum);
    return sum;
}

static ALWAYS_INLINE void finish_value(Planner *planner, Value value, PlanKind kind,
                                       const Spelling *spelling, Burden burden) {
    Plan *plan = &planner->plans[value];
    uint32_t uses = plan->uses;
    plan->spelling = spelling;
    plan->effects = burden.effects;
    plan->stale_from = value;
    plan->weight = (uint16_t)burden.weight;
    plan->kind = (uint8_t)kind;
    plan->form = spelling->form;
    if (UNLIKELY((uses - 1) | (burden.effects >> WRITE_SHIFT) | (burden.weight > MOST_WEIGHT) |
                 spelling->flags | (planner->code[value].flags & planner->bound_flags)))
        plan_unusual_value(planner, value, uses);
}

static ALWAYS_INLINE Plan *give_name(Planner *planner, Value value, PlanKind kind) {
    Plan *plan = &planner->plans[value];
    plan->stale_from = NEVER_STALE;
    plan->kind = (uint8_t)kind;
    plan->form = FORM_NAME;
    plan->back = 0;
    return plan;
}

static inline void make_statement(Planner *planner, Value value, PlanKind kind) {
    give_name(planner, value, kind);
    planner->last_statement = larger_of(planner->last_statement, value);
}

// For a statement, or a part of a bracket, which may yet turn out to be an operator.
static ALWAYS_INLINE Plan *plan_operand(Planner *planner, Value value) {
    Burden burden = {0};
    const Instruction *instruction = &planner->code[value];
    use_operand(planner, instruction->op == OP_CASE ? 0 : instruction->operands[0], value, &burden);
    Plan *plan = give_name(planner, value, PLAN_STATEMENT);
    plan->spelling = &common_spellings[instruction->op];
    plan->effects = burden.effects;
    plan->weight = (uint16_t)burden.weight;
    return plan;
}

static ALWAYS_INLINE Plan *plan_statement(Planner *planner, Value value) {
    planner->last_statement = value;
    return plan_operand(planner, value);
}

#endif
