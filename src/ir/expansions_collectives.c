#include "ir/expansions.h"
#include "ir/imported.h"

enum { BALLOT = VECTOR_TYPE(TYPE_U32, 4) };

static Value without_booleans(Builder *b, Value value) {
    return is_made_of(type_of(b, value), BOOLS) ? emit_convert(b, value, TYPE_U32) : value;
}

// A broadcast's invocation must be a constant that is in range. Elsewhere that is only undefined.
Value emit_subgroup_operation(Builder *b, Op op, Value value, Value second) {
    enum { LAST_IN_QUAD = 3, LAST_IN_SUBGROUP = 127 };
    if (op == OP_SUBGROUP_BROADCAST &&
        (!is_constant(second) || constant_integer(b->module, second) > LAST_IN_SUBGROUP))
        op = OP_SUBGROUP_SHUFFLE;
    if (op == OP_QUAD_BROADCAST)
        second = u32_constant(b->module, constant_integer(b->module, second) & LAST_IN_QUAD);
    Value operands[] = {without_booleans(b, value), second};
    Value result = emit_operation(b, op, operands, second ? 2 : 1);
    return emit_convert(b, result, scalar_of(type_of(b, value)));
}

Value emit_subgroup_scan(Builder *b, Op reduction, ScanKind kind, uint32_t cluster_size,
                         Value value) {
    static const Op scans[2][2] = {{OP_SUBGROUP_INCLUSIVE_ADD, OP_SUBGROUP_EXCLUSIVE_ADD},
                                   {OP_SUBGROUP_INCLUSIVE_MUL, OP_SUBGROUP_EXCLUSIVE_MUL}};
    if (kind != SCAN_CLUSTERED && (reduction == OP_SUBGROUP_ADD || reduction == OP_SUBGROUP_MUL))
        return emit1(b, scans[reduction == OP_SUBGROUP_MUL][kind], value);
    Value number = without_booleans(b, value);
    Value result = emit_typed(b, OP_SUBGROUP_SCAN, type_of(b, number),
                              make_scan(reduction, kind, cluster_size), number, 0);
    return emit_convert(b, result, scalar_of(type_of(b, value)));
}

Value emit_subgroup_all_equal(Builder *b, Value value) {
    Value shared = emit_subgroup_operation(b, OP_SUBGROUP_BROADCAST_FIRST, value, 0);
    Value is_equal = emit2(b, OP_EQUAL, value, shared);
    if (is_vector(type_of(b, value)))
        is_equal = emit1(b, OP_ALL, is_equal);
    return emit1(b, OP_SUBGROUP_ALL, is_equal);
}

static Value load_subgroup_builtin(Builder *b, Builtin builtin) {
    return emit_load(b,
                     emit_global(b, builtin_variable(b->module, builtin, SPACE_INPUT, 0, b->at)));
}

// The index of each word's first bit.
static Value ballot_word_starts(Module *module) {
    Value starts[4];
    for (uint32_t i = 0; i < 4; i++)
        starts[i] = u32_constant(module, i * 32);
    return composite_constant(module, BALLOT, starts, 4);
}

// A ballot of the lowest `count` bits.
static Value lowest_ballot_bits(Builder *b, Value count) {
    Module *module = b->module;
    Value starts = ballot_word_starts(module);
    Value most = integer_constant(module, BALLOT, 31);
    Value one = integer_constant(module, BALLOT, 1);
    Value counts = emit2(b, OP_SUBTRACT, emit2(b, OP_MAX, emit_splat(b, count, 4), starts), starts);
    Value next_bit = emit2(b, OP_SHIFT_LEFT, one, emit2(b, OP_AND, counts, most));
    Value partial = emit2(b, OP_SUBTRACT, next_bit, one);
    Value is_full = emit2(b, OP_GREATER, counts, most);
    return emit3(b, OP_SELECT, partial, integer_constant(module, BALLOT, -1), is_full);
}

static Value whole_subgroup_ballot(Builder *b) {
    return lowest_ballot_bits(b, load_subgroup_builtin(b, BUILTIN_SUBGROUP_SIZE));
}

Value emit_subgroup_mask(Builder *b, Op comparison) {
    Value index = load_subgroup_builtin(b, BUILTIN_SUBGROUP_INVOCATION_ID);
    Value end = index;
    if (comparison != OP_LESS && comparison != OP_GREATER_EQUAL)
        end = emit2(b, OP_ADD, index, u32_constant(b->module, 1));
    Value below = lowest_ballot_bits(b, end);
    if (comparison == OP_LESS || comparison == OP_LESS_EQUAL)
        return below;
    Value other = comparison == OP_EQUAL ? lowest_ballot_bits(b, index) : whole_subgroup_ballot(b);
    return emit2(b, OP_XOR, below, other);
}

Value emit_ballot_bit(Builder *b, Value ballot, Value index) {
    Module *module = b->module;
    if (!index)
        index = load_subgroup_builtin(b, BUILTIN_SUBGROUP_INVOCATION_ID);
    Value word = emit_element(b, ballot, emit2(b, OP_SHIFT_RIGHT, index, u32_constant(module, 5)));
    word = emit2(b, OP_SHIFT_RIGHT, word, emit2(b, OP_AND, index, u32_constant(module, 31)));
    return emit_convert(b, emit2(b, OP_AND, word, u32_constant(module, 1)), TYPE_BOOL);
}

static Value reduce_ballot_words(Builder *b, Op op, Value words) {
    Value result = emit_part(b, words, 0);
    for (uint32_t i = 1; i < 4; i++)
        result = emit2(b, op, result, emit_part(b, words, i));
    return result;
}

Value emit_ballot_count(Builder *b, Value ballot, Op comparison) {
    Value mask = comparison ? emit_subgroup_mask(b, comparison) : whole_subgroup_ballot(b);
    Value counts = emit1(b, OP_COUNT_ONE_BITS, emit2(b, OP_AND, ballot, mask));
    return reduce_ballot_words(b, OP_ADD, counts);
}

// An empty word gives all ones, which loses an unsigned minimum and a signed maximum.
Value emit_ballot_search(Builder *b, Value ballot, bool finds_highest) {
    Value words = emit2(b, OP_AND, ballot, whole_subgroup_ballot(b));
    Value places = emit1(b, finds_highest ? OP_FIRST_LEADING_BIT : OP_FIRST_TRAILING_BIT, words);
    places = emit2(b, OP_OR, places, ballot_word_starts(b->module));
    if (!finds_highest)
        return reduce_ballot_words(b, OP_MIN, places);
    places = emit_bitcast(b, places, signed_type(BALLOT));
    return emit_bitcast(b, reduce_ballot_words(b, OP_MAX, places), TYPE_U32);
}

void emit_control_barrier(Builder *b, uint32_t orders) {
    uint32_t beyond_workgroup = orders & (ORDERS_STORAGE | ORDERS_TEXTURES);
    if (beyond_workgroup && (orders & ORDERS_FOR_DEVICE))
        emit_typed(b, OP_MEMORY_BARRIER, TYPE_VOID, beyond_workgroup | ORDERS_FOR_DEVICE, 0, 0);
    if (orders & ORDERS_STORAGE)
        emit_statement(b, OP_STORAGE_BARRIER, 0);
    if (orders & ORDERS_TEXTURES)
        emit_statement(b, OP_TEXTURE_BARRIER, 0);
    if ((orders & ORDERS_WORKGROUP) || !beyond_workgroup)
        emit_statement(b, OP_WORKGROUP_BARRIER, 0);
}
