// The switches that FXC refuses or gets wrong: see fxc.h.
#include "lower/hlsl/fxc.h"

// An open loop or switch.
typedef struct Exit {
    Value flag; // For a switch that has a `continue`. Nested ones share it.
    bool becomes_loop, is_renumbered;
    uint32_t last_number;
} Exit;

typedef ARRAY(Exit) Exits;

static void *start_plain_switches(Rewriter *r, const void *settings) {
    (void)settings;
    return ALLOCATE_ZEROED(r->module->context, Exits, 1);
}

typedef struct SwitchSurvey {
    uint32_t cases;
    bool continues; // The loop around it.
    bool has_top_bit;
} SwitchSurvey;

static SwitchSurvey survey_switch(const Module *module, const Instruction *opening) {
    SwitchSurvey survey = {0};
    uint32_t switches = 1;
    uint32_t loops = 0;
    for (const Instruction *next = opening + 1; switches; next++) {
        survey.continues |= next->op == OP_CONTINUE && !loops;
        if (next->op == OP_CASE && switches == 1) {
            survey.cases++;
            for (uint32_t i = 0; i < next->count; i++)
                survey.has_top_bit |= constant_at(module, operands_of(next)[i])->bits > INT32_MAX;
        }
        switches += (next->op == OP_SWITCH) - (next->op == OP_END_SWITCH);
        loops += (next->op == OP_LOOP) - (next->op == OP_END_LOOP);
    }
    return survey;
}

static bool has_switch(Rewriter *r, void *state, const Function *function) {
    (void)r;
    (void)state;
    return has_op(&function->ops, OP_SWITCH);
}

static Value innermost_flag(const Exits *exits) {
    return exits->count ? ARRAY_LAST(exits).flag : 0;
}

// Which case the selector picks, counting from one those that are not the default.
static Value number_of_case(Builder *b, const Instruction *opening, Value selector) {
    Value picked = u32_constant(b->module, 0);
    uint32_t number = 0;
    uint32_t switches = 1;
    for (const Instruction *next = opening + 1; switches; next++) {
        switches += (next->op == OP_SWITCH) - (next->op == OP_END_SWITCH);
        if (next->op != OP_CASE || switches > 1 || next->detail)
            continue;
        Value own = u32_constant(b->module, ++number);
        for (uint32_t i = 0; i < next->count; i++)
            picked = emit3(b, OP_SELECT, picked, own,
                           emit2(b, OP_EQUAL, selector, operands_of(next)[i]));
    }
    return picked;
}

static Value renumber_case(Builder *b, Exit *exit, const Instruction *label) {
    if (!exit->is_renumbered)
        return KEEP;
    Value number = label->detail ? 0 : u32_constant(b->module, ++exit->last_number);
    return emit_typed(b, OP_CASE, TYPE_VOID, label->detail, number, 0);
}

static Value open_switch(Rewriter *r, Exits *exits, Value *selector) {
    SwitchSurvey survey = survey_switch(r->module, &r->old[r->position]);
    Exit exit = {survey.continues ? innermost_flag(exits) : 0, survey.cases == 1,
                 survey.cases > 1 && survey.has_top_bit};
    if (survey.continues && !exit.flag)
        exit.flag = emit_variable(r->b, intern_string(r->module, "continues"), TYPE_BOOL,
                                  bool_constant(r->module, false));
    ARRAY_PUSH(r->module->context, exits, exit);
    if (exit.is_renumbered)
        *selector = number_of_case(r->b, &r->old[r->position], *selector);
    if (!exit.becomes_loop)
        return KEEP;
    emit_statement(r->b, OP_LOOP, 0);
    r->position++; // Its CASE.
    return HANDLED;
}

static void close_switch(Builder *b, Exits *exits) {
    Exit exit = exits->items[--exits->count];
    if (exit.becomes_loop && b->code[b->count - 1].op != OP_BREAK)
        emit_statement(b, OP_BREAK, 0);
    emit_statement(b, exit.becomes_loop ? OP_END_LOOP : OP_END_SWITCH, 0);
    if (!exit.flag)
        return;
    emit_statement(b, OP_IF, emit_load(b, exit.flag));
    emit_statement(b, innermost_flag(exits) ? OP_BREAK : OP_CONTINUE, 0);
    emit_statement(b, OP_END_IF, 0);
}

static Value rewrite_switch(Rewriter *r, void *state, Instruction *instruction) {
    Exits *exits = state;
    switch (instruction->op) {
    case OP_LOOP: ARRAY_PUSH(r->module->context, exits, (Exit){0}); return KEEP;
    case OP_END_LOOP: exits->count--; return KEEP;
    case OP_SWITCH: return open_switch(r, exits, &instruction->operands[0]);
    case OP_CASE: return renumber_case(r->b, &ARRAY_LAST(exits), instruction);
    case OP_END_SWITCH: close_switch(r->b, exits); return HANDLED;
    default:
        if (!innermost_flag(exits))
            return KEEP;
        emit_store(r->b, innermost_flag(exits), bool_constant(r->module, true));
        emit_statement(r->b, OP_BREAK, 0);
        return HANDLED;
    }
}

const Lowering plain_switches = {
    .name = "plain switches",
    .ops = OPS(OP_LOOP, OP_END_LOOP, OP_SWITCH, OP_CASE, OP_END_SWITCH, OP_CONTINUE),
    .start = start_plain_switches,
    .wants = has_switch,
    .rewrite = rewrite_switch,
};
