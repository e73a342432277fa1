// An override's initializer can declare nothing, so `a + b + c + ...` stays one expression however
// long it is. A loop prints it, and its length adds no depth. Chromium refuses a very long one, so
// this is only for WGSL input, which has had it all along. Others are cut: see prepare_initializer.
#include "text/planner.h"

typedef struct ChainLink {
    Value left, right;
    const Spelling *sign;
} ChainLink;

static ChainLink chain_link_at(const Printer *p, Value value) {
    static const Spelling signs[] = {
        {INFIX("&&", LOGICAL_AND, AS_CONDITION | LOGICAL_AND, AS_CONDITION)},
        {INFIX("||", LOGICAL_OR, AS_CONDITION | LOGICAL_OR, AS_CONDITION)}};
    const Instruction *last = &p->code[value];
    if (last->op != OP_END_IF)
        return (ChainLink){last->operands[0], last->operands[1], &common_spellings[last->op]};
    Value opening = p->plans[value].link;
    bool is_or = short_circuit_of(p, value) == OP_OR;
    const Instruction *second = is_or ? last : &p->code[p->plans[opening].link];
    return (ChainLink){p->code[opening].operands[0], second->operands[0], &signs[is_or]};
}

static void print_operator_chain(Printer *p, const Instruction *last) {
    IdArray links = {0};
    Value value = (Value)(last - p->code);
    const Spelling *spelling;
    do {
        ARRAY_PUSH(p->module->context, &links, value);
        value = chain_link_at(p, value).left;
        spelling = p->plans[value].spelling;
    } while (spelling->form == FORM_CUSTOM && spelling->print == print_operator_chain);
    print_value(p, value, ANYWHERE);
    while (links.count) {
        ChainLink link = chain_link_at(p, links.items[--links.count]);
        put_bytes(p, link.sign->text, link.sign->length);
        print_value(p, link.right, link.sign->right);
    }
}

void plan_operator_chain(Printer *p, Value value) {
    Plan *plan = &p->plans[value];
    ChainLink link = plan->spelling == &logical_and || plan->spelling == &logical_or ||
                             (has_common_spelling(p, value) && plan->spelling->form == FORM_INFIX)
                         ? chain_link_at(p, value)
                         : (ChainLink){0};
    if (!link.left || is_constant(link.left) || p->module->language != KRAIT_WGSL)
        return;
    const Plan *left = &p->plans[link.left];
    if (left->kind != PLAN_INLINED || !(left->spelling->outermost & link.sign->left))
        return;
    uint32_t right_weight = is_constant(link.right) ? 0 : p->plans[link.right].weight;
    plan->weight = (uint16_t)larger_of(left->weight, right_weight + OPERATION_WEIGHT);
    Spelling chain = {CUSTOM(print_operator_chain, link.sign->outermost)};
    plan->spelling = copy_bytes(p->module->context, &chain, sizeof chain);
    plan->form = FORM_CUSTOM;
}
