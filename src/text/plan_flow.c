// Plans brackets and jumps: links the parts of each bracket, and finds those that are operators.
#include "text/planner.h"

void plan_jump(Planner *planner, Value value) {
    if (planner->code[value].op == OP_CONTINUE)
        planner->plans[ARRAY_LAST(&planner->p->brackets).loop].flags |= HAS_CONTINUE;
    plan_statement(planner, value);
    planner->barrier = planner->fence = value;
}

void plan_opening(Planner *planner, Value value) {
    Printer *p = planner->p;
    Value outer_loop = p->brackets.count ? ARRAY_LAST(&p->brackets).loop : 0;
    bool is_loop = planner->code[value].op == OP_LOOP;
    ARRAY_PUSH(p->module->context, &p->brackets,
               (Bracket){value, value, planner->barrier, is_loop ? value : outer_loop});
    plan_operand(planner, value);
    planner->barrier = planner->fence = value;
    planner->effects |= is_loop ? CONTROL : 0;
}

void plan_part(Planner *planner, Value value) {
    Bracket *bracket = &ARRAY_LAST(&planner->p->brackets);
    plan_operand(planner, value)->link = bracket->first;
    planner->plans[bracket->part].link = value;
    planner->barrier = planner->fence = bracket->part = value;
}

Op short_circuit_of(const Printer *p, Value end) {
    if (p->code[end].type != TYPE_BOOL)
        return OP_NONE;
    Value opening = p->plans[end].link;
    Value middle = p->plans[opening].link;
    Value first = p->code[middle].operands[0];
    Value second = p->code[end].operands[0];
    if (is_constant(first) && !is_zero_constant(p->module, first) && middle == opening + 1 &&
        p->code[opening].detail != SHAPE_AND)
        return OP_OR;
    return is_constant(second) && is_zero_constant(p->module, second) && end == middle + 1
               ? OP_AND
               : OP_NONE;
}

// A bracket that yields a value and holds no statement is an operator: &&, || or ?:.
static bool plan_operator(Planner *planner, Value end, const Bracket *bracket, uint32_t uses) {
    const Printer *p = planner->p;
    Plan *opening = &planner->plans[bracket->first];
    Plan *middle = &planner->plans[opening->link];
    Plan *plan = &planner->plans[end];
    Op op = short_circuit_of(p, end);
    uint32_t inner_effects = middle->effects | plan->effects;
    if (planner->last_statement > bracket->first ||
        (!op && !(p->dialect->is_c_like && is_numeric(planner->code[end].type))) ||
        (p->dialect->is_eager && (must_be_evaluated(inner_effects) || opening->effects > READS)))
        return false;
    opening->kind = middle->kind = PLAN_DROPPED;
    planner->barrier = bracket->outer_barrier;
    const Spelling *logical = op == OP_AND ? &logical_and : &logical_or;
    uint32_t weight = larger_of(plan->weight, larger_of(opening->weight, middle->weight));
    plan->uses = uses;
    finish_value(planner, end, PLAN_INLINED, op ? logical : &conditional,
                 (Burden){inner_effects | opening->effects, weight + OPERATION_WEIGHT});
    return true;
}

void plan_closing(Planner *planner, Value value) {
    uint32_t uses = planner->plans[value].uses;
    plan_part(planner, value);
    const Bracket *bracket = &planner->p->brackets.items[--planner->p->brackets.count];
    if (planner->code[value].type == TYPE_VOID || !plan_operator(planner, value, bracket, uses))
        planner->last_statement = value;
}
