#include "ir/sameness.h"

enum { MOST_ALIASES = 6, DEEPEST_MATCH = 5 };

static bool is_word(Type type) {
    return type == TYPE_I32 || type == TYPE_U32;
}

// A variable that keeps its initial value is as good as a `let`.
static bool loads_initial_value(Ranges *ranges, const Instruction *load) {
    const Instruction *variable = &ranges->code[load->operands[0]];
    if (variable->op != OP_VARIABLE || !variable->count || !is_word(load->type))
        return false;
    const VariableFacts *facts = variable_in_body(ranges, load->operands[0]);
    return !facts->escapes && !facts->last_store;
}

Value without_names(Ranges *ranges, Value value) {
    for (uint32_t i = 0; i < MOST_ALIASES && !is_constant(value); i++) {
        const Instruction *instruction = &ranges->code[value];
        if (instruction->op == OP_LET)
            value = instruction->operands[0];
        else if (instruction->op == OP_LOAD && loads_initial_value(ranges, instruction))
            value = ranges->code[instruction->operands[0]].operands[0];
        else
            break;
    }
    return value;
}

Value origin_of_bits(Ranges *ranges, Value value) {
    value = without_names(ranges, value);
    for (uint32_t i = 0; i < MOST_ALIASES && !is_constant(value); i++) {
        const Instruction *cast = &ranges->code[value];
        if ((cast->op != OP_CONVERT && cast->op != OP_BITCAST) || !is_word(cast->type) ||
            !is_word(type_in(ranges->module, ranges->code, cast->operands[0])))
            break;
        value = without_names(ranges, cast->operands[0]);
    }
    return value;
}

// Whether equal operands give equal results, with every guarantee off.
static bool is_repeatable(const Ranges *ranges, const Instruction *instruction) {
    Value operand = instruction->operands[0];
    switch (instruction->op) {
    case OP_GLOBAL:
    case OP_OVERRIDE:
    case OP_MEMBER:
    case OP_MEMBER_POINTER:
    case OP_SWIZZLE:
    case OP_ARRAY_LENGTH: return true;
    case OP_ELEMENT:
    case OP_ELEMENT_POINTER:
        return is_constant_index_inside(ranges->module, ranges->code, instruction);
    // A host may bind one buffer twice, and tracing a ray may change the subgroup.
    case OP_LOAD:
        return space_of(ranges->code[operand].type) == SPACE_INPUT && !ranges->module->is_native;
    case OP_ADD:
    case OP_SUBTRACT:
    case OP_MULTIPLY:
    case OP_CONVERT:
    case OP_BITCAST: return is_made_of(type_in(ranges->module, ranges->code, operand), INTEGERS);
    default: return false;
    }
}

static bool match_values(Ranges *ranges, Value first, Value second, uint32_t depth) {
    first = without_names(ranges, first);
    second = without_names(ranges, second);
    if (first == second || is_constant(first) || is_constant(second))
        return first == second;
    const Instruction *a = &ranges->code[first];
    const Instruction *b = &ranges->code[second];
    if (a->op != b->op || a->type != b->type || a->detail != b->detail)
        return false;
    if (a->op == OP_LOAD && ranges->code[a->operands[0]].op == OP_VARIABLE)
        return a->operands[0] == b->operands[0] && is_word(a->type) &&
               load_one_value(loops_in_body(ranges), ranges->code, first, second);
    bool matches = depth && is_repeatable(ranges, a);
    for (uint32_t i = 0; matches && i < a->count; i++)
        matches = match_values(ranges, a->operands[i], b->operands[i], depth - 1);
    return matches;
}

bool are_one_value(Ranges *ranges, Value first, Value second) {
    return match_values(ranges, first, second, DEEPEST_MATCH);
}

static bool is_unchanged_in_loop(Ranges *ranges, const LoopFacts *loop, Value load) {
    const Value *links = loops_in_body(ranges)->links;
    Value next_store = links[links[load]];
    return !variable_in_body(ranges, ranges->code[load].operands[0])->escapes &&
           links[load] < loop->start && (!next_store || next_store > loop->end);
}

static bool follow_invariant(Ranges *ranges, const LoopFacts *loop, Value value, uint32_t depth) {
    if (is_constant(value) || value < loop->start)
        return true;
    const Instruction *instruction = &ranges->code[value];
    bool is_steady =
        is_repeatable(ranges, instruction) || (traits_of(instruction->op) & IS_FOLDABLE);
    if (instruction->op == OP_LOAD) {
        const Instruction *pointer = &ranges->code[instruction->operands[0]];
        if (pointer->op == OP_VARIABLE)
            return is_word(instruction->type) && is_unchanged_in_loop(ranges, loop, value);
        Space space = space_of(pointer->type);
        is_steady |= space == SPACE_UNIFORM || space == SPACE_IMMEDIATE;
    }
    is_steady &= depth && instruction->count <= INLINE_OPERANDS;
    for (uint32_t i = 0; is_steady && i < instruction->count; i++)
        is_steady = follow_invariant(ranges, loop, instruction->operands[i], depth - 1);
    return is_steady;
}

bool is_loop_invariant(Ranges *ranges, const LoopFacts *loop, Value value) {
    return follow_invariant(ranges, loop, value, DEEPEST_MATCH);
}
