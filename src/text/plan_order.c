// Keeps the order of evaluation: what each operation reads and writes, and which values may move.
#include "text/planner.h"

// ---- Moving values ----

static bool is_stable(const Plan *plan) {
    return is_cheap(plan) && !plan->effects;
}

void pin_reference(Planner *planner, Value value) {
    Plan *plans = planner->plans;
    for (; plans[value].kind == PLAN_REFERENCE && !is_stable(&plans[value]);
         value = planner->code[value].operands[0]) {
        const Instruction *instruction = &planner->code[value];
        for (uint32_t i = 1; i < instruction->count; i++) {
            Value index = instruction->operands[i];
            if (!is_constant(index) && plans[index].kind == PLAN_INLINED &&
                !is_stable(&plans[index]))
                make_statement(planner, index, PLAN_BOUND);
        }
        plans[value].effects = 0;
        plans[value].weight = ACCESS_WEIGHT;
    }
}

void hold_in_place(Planner *planner, Value value) {
    if (planner->plans[value].kind == PLAN_REFERENCE)
        pin_reference(planner, value);
    else if (planner->plans[value].kind == PLAN_INLINED)
        make_statement(planner, value, PLAN_BOUND);
}

static uint32_t conflicts_of(uint32_t effects) {
    uint32_t writes = effects >> WRITE_SHIFT;
    return writes | (writes | effects) << WRITE_SHIFT;
}

// WGSL evaluates operands from left to right, so a value need not give way to a later operand of
// its user. Those have been looked at already, and so have all that is inlined in them.
static bool is_in_later_operand(const Planner *planner, Value value, Value between, Value user) {
    const Plan *plan = &planner->plans[between];
    Op op = planner->code[user].op;
    return !planner->p->dialect->is_c_like && planner->last_statement < value &&
           (op < OP_ALL || (traits_of(op) & IS_CALLABLE)) &&
           (plan->kind == PLAN_DROPPED || was_inlined(plan));
}

static bool can_move(const Planner *planner, Value value, Value user) {
    const Plan *plans = planner->plans;
    if (value < planner->barrier)
        return is_stable(&plans[value]) || planner->is_expression;
    uint32_t conflicts = conflicts_of(plans[value].effects);
    if (conflicts && user - value > LONGEST_SEARCH)
        return false;
    for (Value between = value + 1; conflicts && between < user; between++)
        if ((plans[between].effects & conflicts) &&
            !is_in_later_operand(planner, value, between, user))
            return false;
    return true;
}

void check_operand(Planner *planner, Value operand, Value user) {
    Plan *plan = &planner->plans[operand];
    if ((was_inlined(plan) && !is_cheap(plan) && !planner->is_expression) ||
        (operand <= planner->fence && !can_move(planner, operand, user)))
        hold_in_place(planner, operand);
}

Burden use_many_operands(Planner *planner, Value user) {
    const Instruction *instruction = &planner->code[user];
    const Value *operands = operands_of(instruction);
    Burden sum = {0};
    for (uint32_t i = instruction->count; i--;)
        use_operand(planner, operands[i], user, &sum);
    return sum;
}

// ---- Effects ----

static uint32_t call_effects(Planner *planner, const Instruction *call) {
    uint32_t effects = planner->p->function_effects[call->detail];
    uint32_t result = effects & ~(CALLER_MEMORY | CALLER_MEMORY << WRITE_SHIFT);
    if (result == effects)
        return result;
    const Value *arguments = operands_of(call);
    for (uint32_t i = 0; i < call->count; i++) {
        if (is_constant(arguments[i]) || !is_pointer(planner->code[arguments[i]].type))
            continue;
        uint32_t memory = planner->plans[arguments[i]].memory;
        result |= memory | (effects >> WRITE_SHIFT & CALLER_MEMORY ? memory << WRITE_SHIFT : 0);
    }
    // An `inout` argument's indices must mean the same when it is copied back.
    for (uint32_t i = 0; i < call->count; i++)
        if (!is_constant(arguments[i]) &&
            (planner->plans[arguments[i]].effects & result >> WRITE_SHIFT))
            pin_reference(planner, arguments[i]);
    return result;
}

uint32_t own_effects(Planner *planner, const Instruction *instruction, uint32_t traits) {
    if (instruction->op == OP_CALL)
        return call_effects(planner, instruction);
    if (traits & (NEEDS_QUAD | NEEDS_SUBGROUP)) {
        uint32_t shift = traits & NEEDS_QUAD ? DERIVATIVE_FILTER_SHIFT : SUBGROUP_FILTER_SHIFT;
        planner->p->collectives |= traits & (NEEDS_QUAD | NEEDS_SUBGROUP);
        planner->p->has_filters |= (instruction->flags >> shift & 3) != FILTER_ERROR;
    }
    uint32_t memory = SHARED_MEMORY;
    Value first = instruction->count ? operands_of(instruction)[0] : CONSTANT_BIT;
    if (!is_constant(first) && is_pointer(planner->code[first].type))
        memory = planner->plans[first].memory;
    else if (traits & IS_FRAGMENT_ONLY)
        memory |= CONTROL;
    return (traits & READS_MEMORY ? memory : 0) |
           (traits & (NEEDS_QUAD | NEEDS_SUBGROUP) ? CONTROL : 0) |
           (traits & WRITES_MEMORY ? memory << WRITE_SHIFT : 0);
}
