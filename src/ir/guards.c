#include "ir/guards.h"

enum { MOST_CONDITION_STEPS = 16, RECENT_JUNCTIONS = 8 };

typedef struct GuardScan {
    Module *module;
    const Instruction *code;
    Guards *guards;
    uint32_t steps_left;
} GuardScan;

// ---- What a condition tells ----

static void add_guard(const GuardScan *scan, Value lesser, Value greater, bool is_strict) {
    ARRAY_PUSH(scan->module->context, &scan->guards->held, (Guard){lesser, greater, is_strict});
}

static void note_comparison(const GuardScan *scan, const Instruction *comparison, bool holds) {
    Op op = comparison->op;
    Value left = comparison->operands[0];
    Value right = comparison->operands[1];
    Type type = type_in(scan->module, scan->code, left);
    if (type != TYPE_I32 && type != TYPE_U32)
        return;
    if (op == OP_EQUAL || op == OP_NOT_EQUAL) {
        if (holds == (op == OP_NOT_EQUAL) && type == TYPE_U32 && is_constant(right) &&
            is_zero_constant(scan->module, right))
            add_guard(scan, right, left, true);
        return;
    }
    bool is_strict = holds == (op == OP_LESS || op == OP_GREATER);
    if (holds == (op == OP_LESS || op == OP_LESS_EQUAL))
        add_guard(scan, left, right, is_strict);
    else
        add_guard(scan, right, left, is_strict);
}

// All zeros if it is none, or not a recent one.
static Junction junction_at(const GuardScan *scan, Value value) {
    const Instruction *instruction = &scan->code[value];
    if (instruction->op == OP_AND || instruction->op == OP_OR)
        return (Junction){value, instruction->operands[0], instruction->operands[1],
                          instruction->op == OP_AND};
    uint32_t count = instruction->op == OP_END_IF ? scan->guards->junctions.count : 0;
    for (uint32_t i = 1; i <= count && i <= RECENT_JUNCTIONS; i++)
        if (scan->guards->junctions.items[count - i].end == value)
            return scan->guards->junctions.items[count - i];
    return (Junction){0};
}

static void follow_condition(GuardScan *scan, Value condition, bool holds) {
    if (is_constant(condition) || !scan->steps_left)
        return;
    scan->steps_left--;
    const Instruction *instruction = &scan->code[condition];
    Op op = instruction->op;
    if (op >= OP_EQUAL && op <= OP_GREATER_EQUAL) {
        note_comparison(scan, instruction, holds);
    } else if (op == OP_NOT || op == OP_LET) {
        follow_condition(scan, instruction->operands[0], holds != (op == OP_NOT));
    } else {
        Junction junction = junction_at(scan, condition);
        if (junction.end && junction.is_conjunction == holds) {
            follow_condition(scan, junction.first, holds);
            follow_condition(scan, junction.second, holds);
        }
    }
}

// `test` is an IF or a BREAK_UNLESS.
static void assume_test(GuardScan *scan, Value test, bool holds) {
    const Instruction *instruction = &scan->code[test];
    scan->steps_left = MOST_CONDITION_STEPS;
    if (instruction->op != OP_IF || instruction->detail < SHAPE_AND)
        follow_condition(scan, instruction->operands[0], holds);
}

// ---- Brackets ----

static bool follows_jump(const GuardScan *scan, Value position) {
    Op last = scan->code[position - 1].op;
    return last == OP_RETURN || last == OP_BREAK || last == OP_CONTINUE;
}

static void note_junction(const GuardScan *scan, GuardScope scope, Value end) {
    Value condition = scan->code[scope.opening].operands[0];
    Value if_true = scan->code[scope.divider].operands[0];
    Value if_false = scan->code[end].operands[0];
    if (scan->code[end].type != TYPE_BOOL)
        return;
    if (is_constant(if_false) && is_zero_constant(scan->module, if_false))
        ARRAY_PUSH(scan->module->context, &scan->guards->junctions,
                   (Junction){end, condition, if_true, true});
    else if (is_constant(if_true) && !is_zero_constant(scan->module, if_true))
        ARRAY_PUSH(scan->module->context, &scan->guards->junctions,
                   (Junction){end, condition, if_false, false});
}

static void leave_branches(GuardScan *scan, GuardScope scope, Value end) {
    if (scan->code[end].count)
        note_junction(scan, scope, end);
    else if (follows_jump(scan, scope.divider ? scope.divider : end))
        assume_test(scan, scope.opening, false);
    else if (follows_jump(scan, end))
        assume_test(scan, scope.opening, true);
}

// A `continue` may have skipped a body's guards, and a case knows nothing of the one before it.
static void pass_bracket(GuardScan *scan, Value position) {
    Guards *guards = scan->guards;
    Op op = scan->code[position].op;
    if (opens_bracket(op))
        ARRAY_PUSH(scan->module->context, &guards->scopes,
                   (GuardScope){position, 0, guards->held.count});
    GuardScope *scope = &ARRAY_LAST(&guards->scopes);
    guards->held.count = scope->outer_count;
    guards->scopes.count -= closes_bracket(op);
    if (op == OP_ELSE)
        scope->divider = position;
    if (op == OP_IF || op == OP_ELSE)
        assume_test(scan, scope->opening, op == OP_IF);
    else if (op == OP_END_IF)
        leave_branches(scan, *scope, position);
}

_Static_assert(OP_END_SWITCH == OP_IF + 8 && OP_BREAK_UNLESS == OP_IF + 11,
               "brackets are told by their order");

void find_guards(Module *module, const Instruction *code, Value position, Guards *guards) {
    if (!guards->position || position < guards->position)
        guards->position = guards->held.count = guards->scopes.count = guards->junctions.count = 0;
    GuardScan scan = {module, code, guards};
    for (Value next = guards->position; next < position; next++) {
        uint32_t op = code[next].op;
        if (op - OP_IF > OP_BREAK_UNLESS - OP_IF)
            continue;
        if (op <= OP_END_SWITCH)
            pass_bracket(&scan, next);
        else if (op == OP_BREAK_UNLESS)
            assume_test(&scan, next, true);
    }
    guards->position = position;
}
