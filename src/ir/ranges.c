#include "ir/ranges_parts.h"

static Range range_of_constant(const Module *module, Value value, uint32_t component) {
    const Constant *constant = constant_at(module, value);
    if (constant->type == TYPE_U32 || constant->type == TYPE_I32)
        return (Range){(int64_t)constant->bits, (int64_t)constant->bits};
    if (!is_made_of(constant->type, INTEGERS))
        return ANY_NUMBER;
    int64_t number = (int64_t)component_bits(module, value, component % EVERY_COMPONENT);
    Range range = {number, number};
    for (uint32_t i = 1; component == EVERY_COMPONENT && i < constant->count; i++) {
        number = (int64_t)component_bits(module, value, i);
        range = join_ranges(range, (Range){number, number});
    }
    return range.low < 0 && is_made_of(constant->type, UNSIGNED_INTEGERS) ? ANY_NUMBER : range;
}

// ---- Invocation ids ----

uint32_t workgroup_extent(const Module *module, const Function *entry, uint32_t axis) {
    Value size = entry->workgroup_size[axis].constant;
    if (size)
        return (uint32_t)constant_integer(module, size);
    return entry->workgroup_size[axis].override ? UINT32_MAX : 1;
}

uint32_t workgroup_invocations(const Module *module, const Function *entry) {
    uint64_t count = 1;
    for (uint32_t axis = 0; axis < 3; axis++) {
        count *= workgroup_extent(module, entry, axis);
        count = count < UINT32_MAX ? count : UINT32_MAX;
    }
    return (uint32_t)count;
}

static Range range_of_input(const Ranges *ranges, Interface interface, uint32_t component) {
    const Function *entry = function_at(ranges->module, ranges->function);
    if (!has_workgroups(entry->stage)) // Elsewhere a structure of inputs can hold anything.
        return ANY_NUMBER;
    if (interface.builtin == BUILTIN_LOCAL_INVOCATION_INDEX)
        return (Range){0, (int64_t)workgroup_invocations(ranges->module, entry) - 1};
    if (interface.builtin != BUILTIN_LOCAL_INVOCATION_ID)
        return ANY_NUMBER;
    uint32_t extent = 1;
    for (uint32_t axis = 0; axis < 3; axis++)
        if (component == axis || component == EVERY_COMPONENT)
            extent = larger_of(extent, workgroup_extent(ranges->module, entry, axis));
    return (Range){0, extent - 1};
}

static Range range_of_member(const Ranges *ranges, const Instruction *member, uint32_t component) {
    Value base = member->operands[0];
    if (is_constant(base) || ranges->code[base].op != OP_PARAMETER)
        return ANY_NUMBER;
    const TypeInfo *info = type_info(ranges->module, ranges->code[base].type);
    return range_of_input(ranges, info->members[member->detail].interface, component);
}

static Range range_of_input_variable(const Ranges *ranges, Value pointer, uint32_t component) {
    const Instruction *source = &ranges->code[pointer];
    if (source->op == OP_ELEMENT_POINTER &&
        is_vector(pointee_of(ranges->code[source->operands[0]].type)) &&
        is_constant_index_inside(ranges->module, ranges->code, source)) {
        component = (uint32_t)constant_integer(ranges->module, source->operands[1]);
        source = &ranges->code[source->operands[0]];
    }
    if (source->op != OP_GLOBAL)
        return ANY_NUMBER;
    return range_of_input(ranges, global_at(ranges->module, source->detail)->interface, component);
}

// ---- Operations. These give the true result, before it wraps. ----

static Range range_of_product(Range a, Range b) {
    if (a.high > INT32_MAX && b.high > INT32_MAX)
        return ANY_NUMBER;
    Range by_low =
        join_ranges((Range){a.low * b.low, a.low * b.low}, (Range){a.high * b.low, a.high * b.low});
    Range by_high = join_ranges((Range){a.low * b.high, a.low * b.high},
                                (Range){a.high * b.high, a.high * b.high});
    return join_ranges(by_low, by_high);
}

static Range range_of_quotient(Range a, Range b) {
    if (b.low <= 0)
        return ANY_NUMBER;
    return (Range){a.low / (a.low < 0 ? b.low : b.high), a.high / (a.high < 0 ? b.high : b.low)};
}

static Range range_of_remainder(Range a, Range b) {
    if (b.low <= 0)
        return ANY_NUMBER;
    return (Range){a.low < 0 ? greatest_number(a.low, 1 - b.high) : 0,
                   a.high > 0 ? least_number(a.high, b.high - 1) : 0};
}

static Range range_of_bitwise(Op op, Range a, Range b) {
    if (op == OP_AND && (a.low >= 0 || b.low >= 0))
        return (Range){0, least_number(a.low >= 0 ? a.high : b.high, b.low >= 0 ? b.high : a.high)};
    if (a.low < 0 || b.low < 0)
        return ANY_NUMBER;
    int64_t ones = a.high | b.high;
    for (uint32_t shift = 1; shift < 32; shift *= 2)
        ones |= ones >> shift;
    return (Range){op == OP_OR ? greatest_number(a.low, b.low) : 0, ones};
}

static Range range_of_shift(const Instruction *shift, Range a, Range count) {
    if (!is_below(count, bit_width(shift->type)))
        return ANY_NUMBER;
    Range factor = {(int64_t)1 << count.low, (int64_t)1 << count.high};
    if (shift->op == OP_SHIFT_LEFT)
        return range_of_product(a, factor);
    return a.low >= 0 ? range_of_quotient(a, factor) : (Range){a.low, greatest_number(a.high, -1)};
}

static Range range_of_binary(Ranges *ranges, const Instruction *instruction, uint32_t component) {
    // The second operand is the likelier to be a constant, so it goes first while steps are left.
    Range b = follow_range(ranges, instruction->operands[1], component);
    Range a = follow_range(ranges, instruction->operands[0], component);
    switch (instruction->op) {
    case OP_ADD: return (Range){a.low + b.low, a.high + b.high};
    case OP_SUBTRACT: return (Range){a.low - b.high, a.high - b.low};
    case OP_MULTIPLY: return range_of_product(a, b);
    case OP_DIVIDE: return range_of_quotient(a, b);
    case OP_REMAINDER: return range_of_remainder(a, b);
    case OP_SHIFT_LEFT:
    case OP_SHIFT_RIGHT: return range_of_shift(instruction, a, b);
    case OP_MIN: return (Range){least_number(a.low, b.low), least_number(a.high, b.high)};
    case OP_MAX: return (Range){greatest_number(a.low, b.low), greatest_number(a.high, b.high)};
    case OP_SELECT: return join_ranges(a, b);
    default: return range_of_bitwise(instruction->op, a, b);
    }
}

// Targets disagree about a clamp whose limits cross.
static Range range_of_clamp(Ranges *ranges, const Instruction *clamp, uint32_t component) {
    Range low = follow_range(ranges, clamp->operands[1], component);
    Range high = follow_range(ranges, clamp->operands[2], component);
    return low.high <= high.low ? (Range){low.low, high.high} : ANY_NUMBER;
}

static Range range_of_conversion(Ranges *ranges, const Instruction *cast, uint32_t component) {
    Type from = type_in(ranges->module, ranges->code, cast->operands[0]);
    if (is_made_of(from, BOOLS))
        return (Range){0, 1};
    if (!is_made_of(from, INTEGERS) || shape_of(from) != shape_of(cast->type))
        return ANY_NUMBER;
    return follow_range(ranges, cast->operands[0], component);
}

static Range range_of_element(Ranges *ranges, const Instruction *element) {
    Value index = element->operands[1];
    if (!is_constant(index) ||
        !is_vector(type_in(ranges->module, ranges->code, element->operands[0])))
        return ANY_NUMBER;
    uint64_t component = (uint64_t)constant_integer(ranges->module, index);
    if (component >= rows_of(type_in(ranges->module, ranges->code, element->operands[0])))
        return ANY_NUMBER;
    return follow_range(ranges, element->operands[0], (uint32_t)component);
}

static Range range_of_construction(Ranges *ranges, const Instruction *vector, uint32_t component) {
    if (component < vector->count && vector->count == rows_of(vector->type))
        return follow_range(ranges, vector->operands[component], 0);
    Range range = follow_range(ranges, vector->operands[0], EVERY_COMPONENT);
    for (uint32_t i = 1; i < vector->count; i++)
        range = join_ranges(range, follow_range(ranges, vector->operands[i], EVERY_COMPONENT));
    return range;
}

static Range exact_range(Ranges *ranges, Value value, uint32_t component) {
    const Instruction *instruction = &ranges->code[value];
    switch (instruction->op) {
    case OP_LET: return follow_range(ranges, instruction->operands[0], component);
    case OP_LOAD:
        if (space_of(ranges->code[instruction->operands[0]].type) == SPACE_INPUT)
            return range_of_input_variable(ranges, instruction->operands[0], component);
        return range_of_load(ranges, value);
    case OP_PARAMETER: {
        const Function *function = function_at(ranges->module, ranges->function);
        return range_of_input(ranges, function->parameters[value - 1].interface, component);
    }
    case OP_MEMBER: return range_of_member(ranges, instruction, component);
    case OP_ELEMENT: return range_of_element(ranges, instruction);
    case OP_SWIZZLE:
        if (component != EVERY_COMPONENT)
            component = swizzle_component(instruction->detail, component);
        return follow_range(ranges, instruction->operands[0], component);
    case OP_CONSTRUCT: return range_of_construction(ranges, instruction, component);
    case OP_CONVERT:
    case OP_BITCAST: return range_of_conversion(ranges, instruction, component);
    case OP_NEGATE: {
        Range range = follow_range(ranges, instruction->operands[0], component);
        return (Range){-range.high, -range.low};
    }
    case OP_ABS: {
        Range range = follow_range(ranges, instruction->operands[0], component);
        return (Range){0, greatest_number(range.high, -range.low)};
    }
    case OP_CLAMP: return range_of_clamp(ranges, instruction, component);
    case OP_ADD:
    case OP_SUBTRACT:
    case OP_MULTIPLY:
    case OP_DIVIDE:
    case OP_REMAINDER:
    case OP_AND:
    case OP_OR:
    case OP_XOR:
    case OP_SHIFT_LEFT:
    case OP_SHIFT_RIGHT:
    case OP_MIN:
    case OP_MAX:
    case OP_SELECT: return range_of_binary(ranges, instruction, component);
    default: return ANY_NUMBER;
    }
}

Range follow_range(Ranges *ranges, Value value, uint32_t component) {
    if (is_constant(value))
        return range_of_constant(ranges->module, value, component);
    Type type = ranges->code[value].type;
    Range whole = range_of_type(type);
    if (!ranges->steps_left || !is_narrow_integer(type))
        return whole;
    ranges->steps_left--;
    Range exact = exact_range(ranges, value, component);
    Range range = is_within(exact, whole) ? exact : whole;
    return ranges->guard_end && ranges->code[value].op != OP_LET && is_scalar(type)
               ? narrow_by_guards(ranges, value, range)
               : range;
}

void begin_ranges(Ranges *ranges, Module *module, FunctionId function) {
    ranges->module = module;
    ranges->function = function;
    ranges->code = function_at(module, function)->code;
    ranges->count = function_at(module, function)->count;
    ranges->ops = function_at(module, function)->ops;
    ranges->has_facts = false;
    ranges->guards.position = 0;
    // A compiler can give each use of an undefined variable a different value.
    ranges->may_have_guards =
        (has_op(&ranges->ops, OP_IF) || has_op(&ranges->ops, OP_BREAK_UNLESS)) &&
        !(module->context->options->unchecked & KRAIT_ZEROED_VARIABLES);
}

Range range_of(Ranges *ranges, Value value, Value position) {
    if (is_constant(value))
        return range_of_constant(ranges->module, value, EVERY_COMPONENT);
    begin_question(ranges, position);
    return follow_range(ranges, value, EVERY_COMPONENT);
}

bool may_overflow(Ranges *ranges, Value value) {
    Type type = ranges->code[value].type;
    begin_question(ranges, 0);
    return !is_narrow_integer(type) ||
           !is_within(exact_range(ranges, value, EVERY_COMPONENT), range_of_type(type));
}
