#include "ir/ranges.h"

#include "ir/sameness.h"

enum { MOST_RANGE_STEPS = 32, MOST_GUARDS = 8, EVERY_COMPONENT = 4 };

// Only ranges of 32 bits or fewer are computed with, so that an int64_t holds any exact result.
static const Range ANY_NUMBER = {INT64_MIN, INT64_MAX};

static Range follow_range(Ranges *ranges, Value value, uint32_t component);

static int64_t least_number(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static int64_t greatest_number(int64_t a, int64_t b) {
    return a > b ? a : b;
}

static Range join_ranges(Range a, Range b) {
    return (Range){least_number(a.low, b.low), greatest_number(a.high, b.high)};
}

static bool is_within(Range range, Range outer) {
    return range.low >= outer.low && range.high <= outer.high;
}

static bool is_narrow_integer(Type type) {
    return is_made_of(type, INTEGERS) && bit_width(type) <= 32;
}

static Range range_of_type(Type type) {
    if (!is_narrow_integer(type))
        return ANY_NUMBER;
    int64_t count = (int64_t)1 << bit_width(type);
    return is_made_of(type, SIGNED_INTEGERS) ? (Range){-count / 2, count / 2 - 1}
                                             : (Range){0, count - 1};
}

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

// With no position, no guard is used. Neither is one while a variable may be undefined, since a
// compiler can give each use of that a different value.
static void begin_question(Ranges *ranges, Value position) {
    ranges->steps_left = MOST_RANGE_STEPS;
    ranges->guard_end = 0;
    if (!position || !ranges->may_have_guards)
        return;
    find_guards(ranges->module, ranges->code, position, &ranges->guards);
    ranges->guard_end = ranges->guards.held.count;
    ranges->first_guard = larger_of(ranges->guard_end, MOST_GUARDS) - MOST_GUARDS;
    for (uint32_t i = ranges->first_guard; i < ranges->guard_end; i++) {
        Guard *guard = &ranges->guards.held.items[i];
        if (!guard->is_unnamed)
            *guard = (Guard){without_names(ranges, guard->lesser),
                             without_names(ranges, guard->greater), guard->is_strict, true};
    }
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

// ---- Variables and loops ----

static Range range_of_counter_type(const Ranges *ranges, const LoopFacts *loop) {
    return range_of_type(pointee_of(ranges->code[loop->counter].type));
}

static bool has_counter(Ranges *ranges, const LoopFacts *loop) {
    return loop->store && is_narrow_integer(pointee_of(ranges->code[loop->counter].type)) &&
           !variable_in_body(ranges, loop->counter)->escapes;
}

// What the counter can be when it has passed the test.
static Range range_after_test(Ranges *ranges, const LoopFacts *loop) {
    Range range = range_of_counter_type(ranges, loop);
    Range bound = follow_range(ranges, loop->bound, 0);
    if (counts_up(loop))
        range.high = greatest_number(range.low, bound.high - (loop->comparison == OP_LESS));
    else
        range.low = least_number(range.high, bound.low + (loop->comparison == OP_GREATER));
    return range;
}

// What the store's value is, if that is `counter op something`.
static const Instruction *counter_update(const Ranges *ranges, const LoopFacts *loop) {
    Value stored = ranges->code[loop->store].operands[1];
    if (is_constant(stored) || ranges->code[stored].count != 2)
        return NULL;
    Value left = ranges->code[stored].operands[0];
    bool loads_counter = !is_constant(left) && left > loop->start &&
                         ranges->code[left].op == OP_LOAD &&
                         ranges->code[left].operands[0] == loop->counter;
    return loads_counter ? &ranges->code[stored] : NULL;
}

// The value that the counter starts from, or zero if that is not known. With no other store, the
// loop may find it further on when it is entered again, but never further back.
static Value first_counter_value(Ranges *ranges, const LoopFacts *loop) {
    const Instruction *before = &ranges->code[loop->start - 1];
    if (before->op == OP_STORE && before->operands[0] == loop->counter)
        return before->operands[1];
    if (loop->counter + 1 != loop->start && variable_in_body(ranges, loop->counter)->earlier_store)
        return 0;
    return ranges->code[loop->counter].operands[0];
}

static int64_t progress_by_steps(const Ranges *ranges, const LoopFacts *loop, Range passed,
                                 Range step) {
    Range whole = range_of_counter_type(ranges, loop);
    if (counts_up(loop))
        return passed.high + step.high <= whole.high ? step.low : -1;
    return passed.low + step.low >= whole.low ? -step.high : -1;
}

// Halving or doubling moves a counter only while it is positive.
static int64_t progress_by_factor(Ranges *ranges, const LoopFacts *loop, Range passed, bool grows,
                                  Range factor) {
    if (factor.low < 2 || grows != counts_up(loop))
        return -1;
    if (!grows)
        return passed.low > 0 ? 1 : -1;
    Value first = first_counter_value(ranges, loop);
    bool fits = passed.high <= range_of_counter_type(ranges, loop).high / factor.high;
    return fits && loop->test < loop->store && first && follow_range(ranges, first, 0).low > 0 ? 1
                                                                                               : -1;
}

// The least distance that the store moves a counter that has passed the test towards its bound.
// Negative if it may move it away, or wrap.
static int64_t least_progress(Ranges *ranges, const LoopFacts *loop, Range passed) {
    const Instruction *update = counter_update(ranges, loop);
    if (!update)
        return -1;
    Range step = follow_range(ranges, update->operands[1], 0);
    switch (update->op) {
    case OP_ADD: return progress_by_steps(ranges, loop, passed, step);
    case OP_SUBTRACT:
        return progress_by_steps(ranges, loop, passed, (Range){-step.high, -step.low});
    case OP_MULTIPLY:
    case OP_DIVIDE:
        return progress_by_factor(ranges, loop, passed, update->op == OP_MULTIPLY, step);
    case OP_SHIFT_LEFT:
    case OP_SHIFT_RIGHT:
        if (!is_below(step, bit_width(update->type)))
            return -1;
        return progress_by_factor(ranges, loop, passed, update->op == OP_SHIFT_LEFT,
                                  (Range){(int64_t)1 << step.low, (int64_t)1 << step.high});
    default: return -1;
    }
}

static Range range_of_counter(Ranges *ranges, const LoopFacts *loop) {
    Range range = range_after_test(ranges, loop);
    Value first = first_counter_value(ranges, loop);
    if (!first || least_progress(ranges, loop, range) < 0)
        return range;
    Range start = follow_range(ranges, first, 0);
    if (counts_up(loop))
        range.low = least_number(start.low, range.high);
    else
        range.high = greatest_number(start.high, range.low);
    return range;
}

static Range range_of_load(Ranges *ranges, Value load) {
    Value variable = ranges->code[load].operands[0];
    if (ranges->code[variable].op != OP_VARIABLE || !is_scalar(ranges->code[load].type))
        return ANY_NUMBER;
    Value named = without_names(ranges, load);
    if (named != load)
        return follow_range(ranges, named, 0);
    const Loops *loops = loops_in_body(ranges);
    const LoopFacts *loop = &loops->loops.items[loops->notes.items[load]];
    if (load > loop->store || !has_counter(ranges, loop))
        return ANY_NUMBER;
    // Earlier passes made the counter, and this pass's guards say nothing of those.
    uint32_t guard_end = ranges->guard_end;
    ranges->guard_end = 0;
    Range range = range_of_counter(ranges, loop);
    ranges->guard_end = guard_end;
    return range;
}

const LoopFacts *facts_of_loop(Ranges *ranges, Value loop) {
    const Loops *loops = loops_in_body(ranges);
    return &loops->loops.items[loops->notes.items[loop]];
}

// If the store comes before the test, the first pass may wrap, but no other.
bool is_finite_loop(Ranges *ranges, const LoopFacts *loop) {
    begin_question(ranges, 0);
    if (loop->never_repeats)
        return true;
    return loop->stores_every_pass && has_counter(ranges, loop) &&
           least_progress(ranges, loop, range_after_test(ranges, loop)) > 0;
}

// What the store adds to the counter, if that is a constant. Zero otherwise.
static int64_t constant_step(const Ranges *ranges, const LoopFacts *loop) {
    const Instruction *update = counter_update(ranges, loop);
    if (!update || (update->op != OP_ADD && update->op != OP_SUBTRACT) ||
        !is_constant(update->operands[1]))
        return 0;
    int64_t step = constant_integer(ranges->module, update->operands[1]);
    return update->op == OP_ADD ? step : -step;
}

// A step that is a power of two brings a counter that wraps back to the same values, which have all
// passed the test. So with a steady bound and no other way out, the loop would never end.
Value cap_for_bound(Ranges *ranges, const LoopFacts *loop) {
    if (loop->exit_count != 1 || !loop->stores_every_pass || loop->store < loop->test ||
        !has_counter(ranges, loop) || is_constant(loop->bound))
        return 0;
    int64_t stride = counts_up(loop) ? constant_step(ranges, loop) : -constant_step(ranges, loop);
    if (stride <= 0 || (stride & (stride - 1)) || !is_loop_invariant(ranges, loop, loop->bound))
        return 0;
    int64_t margin = stride - (loop->comparison == OP_LESS || loop->comparison == OP_GREATER);
    Range whole = range_of_counter_type(ranges, loop);
    return integer_constant(ranges->module, ranges->code[loop->bound].type,
                            counts_up(loop) ? whole.high - margin : whole.low + margin);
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

// ---- Guards ----

static ALWAYS_INLINE bool is_side_of_guard(Ranges *ranges, Value value, Value side) {
    return value == side ||
           (!is_constant(side) && ranges->code[side].op == ranges->code[value].op &&
            are_one_value(ranges, value, side));
}

// A bound is followed with only the guards before its own, so that no two lead to each other.
static Range narrow_by_guards(Ranges *ranges, Value value, Range range) {
    uint32_t end = ranges->guard_end;
    for (uint32_t i = ranges->first_guard; i < end; i++) {
        Guard guard = ranges->guards.held.items[i];
        Range narrowed = range;
        ranges->guard_end = i;
        if (is_side_of_guard(ranges, value, guard.lesser))
            narrowed.high = follow_range(ranges, guard.greater, 0).high - guard.is_strict;
        else if (is_side_of_guard(ranges, value, guard.greater))
            narrowed.low = follow_range(ranges, guard.lesser, 0).low + guard.is_strict;
        else
            continue;
        if (narrowed.low <= narrowed.high && is_within(narrowed, range)) // Else it never runs.
            range = narrowed;
    }
    ranges->guard_end = end;
    return range;
}

static bool is_guard_of_element(Ranges *ranges, Guard guard, const Instruction *element) {
    Value bound = guard.is_strict ? origin_of_bits(ranges, guard.greater) : CONSTANT_BIT;
    if (is_constant(bound) || ranges->code[bound].op != OP_ARRAY_LENGTH)
        return false;
    Value index = origin_of_bits(ranges, element->operands[1]);
    return are_one_value(ranges, element->operands[0], ranges->code[bound].operands[0]) &&
           are_one_value(ranges, index, origin_of_bits(ranges, guard.lesser)) &&
           (type_in(ranges->module, ranges->code, guard.lesser) == TYPE_U32 ||
            is_below(follow_range(ranges, element->operands[1], 0), (int64_t)INT32_MAX + 1));
}

bool is_below_length(Ranges *ranges, Value element) {
    if (!has_op(&ranges->ops, OP_ARRAY_LENGTH))
        return false;
    begin_question(ranges, element);
    for (uint32_t i = ranges->first_guard; i < ranges->guard_end; i++)
        if (is_guard_of_element(ranges, ranges->guards.held.items[i], &ranges->code[element]))
            return true;
    return false;
}

// The result is always within the range of the value's type.
static Range follow_range(Ranges *ranges, Value value, uint32_t component) {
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
