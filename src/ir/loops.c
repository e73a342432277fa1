#include "ir/loops.h"

typedef struct LoopScan {
    Module *module;
    const Instruction *code;
    Loops *found;
    uint32_t *notes; // Also, for a STORE, twice its loop plus one if no pass skips it,
                     // and for the END_IF of an `&&`, its first operand.
    uint32_t current;
    Value last_return; // Or whatever else may leave every loop.
} LoopScan;

static LoopFacts *current_loop(const LoopScan *scan) {
    return &scan->found->loops.items[scan->current];
}

// NULL if the value is not a VARIABLE.
static VariableFacts *facts_of_variable(const LoopScan *scan, Value value) {
    if (is_constant(value) || scan->code[value].op != OP_VARIABLE)
        return NULL;
    return &scan->found->variables.items[scan->notes[value]];
}

// Whether each pass that is followed by another comes to the current instruction.
static bool is_on_every_pass(const LoopScan *scan) {
    const LoopFacts *loop = current_loop(scan);
    return scan->current && loop->depth == scan->found->brackets.count &&
           (loop->in_continuing || !loop->may_have_continued);
}

static bool is_counter_load(const LoopScan *scan, Value value) {
    if (is_constant(value) || value < current_loop(scan)->start)
        return false;
    const Instruction *load = &scan->code[value];
    return load->op == OP_LOAD && is_made_of(load->type, INTEGERS) &&
           facts_of_variable(scan, load->operands[0]);
}

_Static_assert(OP_LESS + 1 == OP_LESS_EQUAL && OP_LESS + 2 == OP_GREATER &&
                   OP_LESS + 3 == OP_GREATER_EQUAL,
               "comparisons are mirrored and negated by their order");

static Op mirrored_comparison(Op op) {
    return (Op)(OP_LESS + ((op - OP_LESS) ^ 2));
}

static Op negated_comparison(Op op) {
    return (Op)(OP_LESS + ((op - OP_LESS) ^ 3));
}

// The loop is left at `test` unless `condition` is `holds`.
static void note_test(LoopScan *scan, Value test, Value condition, bool holds) {
    LoopFacts *loop = current_loop(scan);
    if (loop->test || !is_on_every_pass(scan))
        return;
    for (int steps = 0; steps < 4 && condition && !is_constant(condition); steps++) {
        const Instruction *instruction = &scan->code[condition];
        if (instruction->op == OP_END_IF && holds) {
            condition = scan->notes[condition];
        } else if (instruction->op == OP_NOT || instruction->op == OP_LET) {
            holds ^= instruction->op == OP_NOT;
            condition = instruction->operands[0];
        } else if (instruction->op >= OP_LESS && instruction->op <= OP_GREATER_EQUAL) {
            uint32_t side = !is_counter_load(scan, instruction->operands[0]);
            if (!is_counter_load(scan, instruction->operands[side]))
                return;
            Op op = side ? mirrored_comparison(instruction->op) : instruction->op;
            loop->test = test;
            loop->comparison = holds ? op : negated_comparison(op);
            loop->counter = scan->code[instruction->operands[side]].operands[0];
            loop->bound = instruction->operands[!side];
            VariableFacts *counter = facts_of_variable(scan, loop->counter);
            counter->tested_by = counter->tested_by ? counter->tested_by : scan->current;
            return;
        }
    }
}

static void note_if(LoopScan *scan, Value position) {
    const Instruction *branch = &scan->code[position];
    if (branch[1].op == OP_BREAK)
        note_test(scan, position, branch->operands[0], false);
    else if (branch[1].op == OP_ELSE && branch[2].op == OP_BREAK)
        note_test(scan, position, branch->operands[0], true);
    ARRAY_PUSH(scan->module->context, &scan->found->brackets, position);
}

static void note_end_if(LoopScan *scan, Value position) {
    Value branch = scan->found->brackets.items[--scan->found->brackets.count];
    Value otherwise = scan->code[position].operands[0];
    bool is_conjunction = is_constant(otherwise) && is_zero_constant(scan->module, otherwise);
    scan->notes[position] = is_conjunction ? scan->code[branch].operands[0] : 0;
}

static void note_load(const LoopScan *scan, Value position) {
    Value pointer = scan->code[position].operands[0];
    const VariableFacts *variable = facts_of_variable(scan, pointer);
    if (!variable)
        return;
    scan->notes[position] = variable->tested_by;
    scan->found->links[position] = variable->last_store ? variable->last_store : pointer;
}

static void note_store(LoopScan *scan, Value position) {
    Value pointer = scan->code[position].operands[0];
    VariableFacts *variable = facts_of_variable(scan, pointer);
    if (!variable)
        return;
    scan->found->links[variable->last_store ? variable->last_store : pointer] = position;
    scan->found->links[position] = 0;
    variable->earlier_store = variable->last_store;
    variable->last_store = position;
    scan->notes[position] = scan->current * 2 + is_on_every_pass(scan);
}

static void note_escapes(const LoopScan *scan, const Instruction *instruction) {
    for (uint32_t i = 0; i < instruction->count; i++) {
        VariableFacts *variable = facts_of_variable(scan, operands_of(instruction)[i]);
        if (variable)
            variable->escapes = true;
    }
}

static void open_loop(LoopScan *scan, Value position) {
    Loops *found = scan->found;
    ARRAY_PUSH(scan->module->context, &found->brackets, position);
    ARRAY_PUSH(scan->module->context, &found->loops,
               (LoopFacts){.start = position,
                           .header_end = position,
                           .outer = scan->current,
                           .depth = found->brackets.count});
    scan->current = scan->notes[position] = found->loops.count - 1;
}

static void end_loop_body(const LoopScan *scan, Value position) {
    LoopFacts *loop = current_loop(scan);
    Op last = scan->code[position - 1].op;
    if (!loop->in_continuing)
        loop->never_repeats = !loop->may_have_continued && (last == OP_BREAK || last == OP_RETURN);
    loop->in_continuing = true;
}

static void close_loop(LoopScan *scan, Value position) {
    LoopFacts *loop = current_loop(scan);
    loop->end = position;
    // The scan skips the operations that end a task or an intersection shader.
    bool may_end_shader = scan->module->is_native && scan->module->language != KRAIT_WGSL;
    loop->exit_count += scan->last_return > loop->start || may_end_shader;
    if (loop->test) {
        VariableFacts *counter = facts_of_variable(scan, loop->counter);
        if (counter->tested_by == scan->current)
            counter->tested_by = 0;
        if (loop->counter < loop->start && counter->earlier_store < loop->start &&
            counter->last_store > loop->start &&
            scan->notes[counter->last_store] / 2 == scan->current) {
            loop->store = counter->last_store;
            loop->stores_every_pass = scan->notes[loop->store] & 1;
        }
    }
    scan->found->brackets.count--;
    scan->current = loop->outer;
}

static void note_control_flow(LoopScan *scan, Value position) {
    const Instruction *instruction = &scan->code[position];
    LoopFacts *loop = current_loop(scan);
    switch (instruction->op) {
    case OP_IF: note_if(scan, position); break;
    case OP_END_IF: note_end_if(scan, position); break;
    case OP_SWITCH: ARRAY_PUSH(scan->module->context, &scan->found->brackets, position); break;
    case OP_END_SWITCH: scan->found->brackets.count--; break;
    case OP_LOOP: open_loop(scan, position); break;
    case OP_CONTINUE: loop->may_have_continued = true; break;
    case OP_CONTINUING: end_loop_body(scan, position); break;
    case OP_END_LOOP:
        end_loop_body(scan, position);
        close_loop(scan, position);
        break;
    case OP_RETURN:
    case OP_TERMINATE: scan->last_return = position; break;
    case OP_BREAK: loop->exit_count++; break;
    case OP_BREAK_IF:
        loop->exit_count++;
        note_test(scan, position, instruction->operands[0], false);
        break;
    case OP_BREAK_UNLESS:
        loop->exit_count++;
        if (loop->header_end == loop->start && !loop->may_have_continued)
            loop->header_end = position;
        note_test(scan, position, instruction->operands[0], true);
        break;
    default: break;
    }
}

void find_loops(Module *module, const Instruction *code, uint32_t count, Loops *loops) {
    loops->variables.count = loops->loops.count = 0;
    ARRAY_RESERVE(module->context, &loops->notes, 2 * count);
    loops->links = loops->notes.items + count;
    ARRAY_PUSH(module->context, &loops->loops, (LoopFacts){0});
    LoopScan scan = {module, code, loops, loops->notes.items, 0};
    for (Value position = 1; position < count; position++) {
        const Instruction *instruction = &code[position];
        Op op = instruction->op;
        if (op > OP_STORE) // No later operation takes a pointer to a function's whole scalar.
            continue;
        if (op == OP_LOAD) {
            note_load(&scan, position);
        } else if (op == OP_STORE) {
            note_store(&scan, position);
        } else if (op == OP_VARIABLE) {
            scan.notes[position] = loops->variables.count;
            loops->links[position] = 0;
            ARRAY_PUSH(module->context, &loops->variables, (VariableFacts){0});
        } else if (op == OP_LET || op == OP_CALL) {
            note_escapes(&scan, instruction);
            if (op == OP_CALL && module->language != KRAIT_WGSL) // It may terminate.
                scan.last_return = position;
        } else {
            note_control_flow(&scan, position);
        }
    }
}

// Control goes from the earlier load to the later only forwards, or round loops that start between.
bool load_one_value(const Loops *loops, const Instruction *code, Value first, Value second) {
    Value earlier = smaller_of(first, second);
    Value later = larger_of(first, second);
    if (loops->variables.items[loops->notes.items[code[first].operands[0]]].escapes ||
        loops->links[earlier] != loops->links[later])
        return false;
    Value next_store = loops->links[loops->links[later]];
    const LoopFacts *loop =
        &loops->loops.items[next_store ? loops->notes.items[next_store] / 2 : 0];
    while (loop->start > later)
        loop = &loops->loops.items[loop->outer];
    return loop->start < earlier;
}
