// Operations that only SPIR-V and GLSL have, written with WGSL's.
#include "ir/expansions.h"
#include "ir/imported.h"
#include "lower/imported/steps.h"

#include <math.h>

// ---- Inverse ----

typedef struct Minors {
    Builder *b;
    Value elements[4][4]; // By column and row.
    Value known[16][16];  // Determinants, by the sets of columns and rows that they keep.
} Minors;

// By Laplace's expansion along the first of the columns.
static Value emit_minor(Minors *m, uint32_t columns, uint32_t rows) {
    uint32_t column = lowest_bit(columns);
    if (is_power_of_two(columns))
        return m->elements[column][lowest_bit(rows)];
    if (m->known[columns][rows])
        return m->known[columns][rows];
    Value sum = 0;
    bool subtracts = false;
    for (uint32_t rest = rows; rest; rest &= rest - 1, subtracts = !subtracts) {
        uint32_t row = lowest_bit(rest);
        Value minor = emit_minor(m, columns & (columns - 1), rows & ~(1U << row));
        Value term = emit2(m->b, OP_MULTIPLY, m->elements[column][row], minor);
        sum = sum ? emit2(m->b, subtracts ? OP_SUBTRACT : OP_ADD, sum, term) : term;
    }
    return m->known[columns][rows] = sum;
}

static void build_inverse(Rewriter *r, uint32_t variant) {
    (void)variant;
    Builder *b = r->b;
    Type type = type_of(b, 1);
    uint32_t size = rows_of(type);
    uint32_t all = (1U << size) - 1;
    Minors minors = {b};
    for (uint32_t column = 0; column < size; column++) {
        Value vector = emit_part(b, 1, column);
        for (uint32_t row = 0; row < size; row++)
            minors.elements[column][row] = emit_part(b, vector, row);
    }
    Value adjugate[16];
    for (uint32_t i = 0; i < size * size; i++) {
        Value minor = emit_minor(&minors, all & ~(1U << i % size), all & ~(1U << i / size));
        adjugate[i] = (i / size + i % size) % 2 ? emit1(b, OP_NEGATE, minor) : minor;
    }
    Value one = float_constant(r->module, scalar_of(type), 1);
    Value scale = emit2(b, OP_DIVIDE, one, emit_minor(&minors, all, all));
    Value inverse = emit2(b, OP_MULTIPLY, emit_construct(b, type, adjugate, size * size), scale);
    emit_statement(b, OP_RETURN, inverse);
}

// ---- NaNs and infinities. A compiler may assume that a comparison of floats meets neither. ----

static Value emit_class_test(Builder *b, Value value, Op comparison) {
    Type bits = with_scalar(type_of(b, value), TYPE_U32);
    value = emit_bitcast(b, emit_convert(b, value, TYPE_F32), bits);
    value = emit2(b, OP_AND, value, integer_constant(b->module, bits, 0x7FFFFFFF));
    return emit2(b, comparison, value, integer_constant(b->module, bits, 0x7F800000));
}

// ---- Compare and exchange: again for as long as it fails for no reason ----

static Value emit_strong_exchange(Builder *b, const Value *operands) {
    Value found = emit_variable(b, intern_string(b->module, "found"), type_of(b, operands[1]), 0);
    emit_statement(b, OP_LOOP, 0);
    Value result = emit_operation(b, OP_ATOMIC_COMPARE_EXCHANGE_WEAK, operands, 3);
    Value old = emit_member(b, result, 0);
    emit_store(b, found, old);
    Value exchanged = emit_member(b, result, 1);
    emit_statement(b, OP_IF, emit2(b, OP_OR, exchanged, emit2(b, OP_NOT_EQUAL, old, operands[1])));
    emit_statement(b, OP_BREAK, 0);
    emit_statement(b, OP_END_IF, 0);
    emit_statement(b, OP_END_LOOP, 0);
    return emit_load(b, found);
}

// ---- Scans. Faster ways hold only while every invocation is active. ----

static Op combining_operation(Op reduction) {
    switch (reduction) {
    case OP_SUBGROUP_ADD: return OP_ADD;
    case OP_SUBGROUP_MUL: return OP_MULTIPLY;
    case OP_SUBGROUP_MIN: return OP_MIN;
    case OP_SUBGROUP_MAX: return OP_MAX;
    case OP_SUBGROUP_AND: return OP_AND;
    case OP_SUBGROUP_OR: return OP_OR;
    default: return OP_XOR;
    }
}

static Value identity_of(Module *module, Op op, Type type) {
    bool is_signed = is_made_of(type, SIGNED_INTEGERS);
    if (is_made_of(type, FLOATS) && (op == OP_MIN || op == OP_MAX))
        return float_constant(module, type, op == OP_MIN ? INFINITY : -INFINITY);
    if (is_made_of(type, FLOATS))
        return float_constant(module, type, op == OP_MULTIPLY);
    if (op == OP_MIN || op == OP_AND)
        return integer_constant(module, type, op == OP_MIN && is_signed ? INT32_MAX : -1);
    return integer_constant(module, type,
                            op == OP_MAX && is_signed ? INT32_MIN : op == OP_MULTIPLY);
}

static Value load_subgroup_input(Builder *b, Builtin builtin) {
    return emit_load(b,
                     emit_global(b, builtin_variable(b->module, builtin, SPACE_INPUT, 0, b->at)));
}

static void build_scan(Rewriter *r, uint32_t scan) {
    Builder *b = r->b;
    Module *module = r->module;
    Op op = combining_operation(scan_reduction(scan));
    Type type = type_of(b, 1);
    Value active = emit1(b, OP_SUBGROUP_BALLOT, bool_constant(module, true));
    Value own = load_subgroup_input(b, BUILTIN_SUBGROUP_INVOCATION_ID);
    Value total =
        emit_variable(b, intern_string(module, "total"), type, identity_of(module, op, type));
    Value zero = u32_constant(module, 0);
    Value size = load_subgroup_input(b, BUILTIN_SUBGROUP_SIZE);
    CountedLoop loop = begin_counted_loop(b, zero, size, u32_constant(module, 1));
    Value other = emit2(b, OP_SUBGROUP_SHUFFLE, 1, loop.index);
    Value counts;
    if (scan_kind(scan) == SCAN_CLUSTERED)
        counts = emit2(b, OP_LESS, emit2(b, OP_XOR, loop.index, own),
                       u32_constant(module, scan_cluster_size(scan)));
    else
        counts =
            emit2(b, scan_kind(scan) == SCAN_INCLUSIVE ? OP_LESS_EQUAL : OP_LESS, loop.index, own);
    counts = emit2(b, OP_AND, counts, emit_ballot_bit(b, active, loop.index));
    Value before = emit_load(b, total);
    emit_store(b, total, emit3(b, OP_SELECT, before, emit2(b, op, before, other), counts));
    end_counted_loop(b, loop);
    emit_statement(b, OP_RETURN, emit_load(b, total));
}

static Value apply_imported_polyfill(Rewriter *r, void *state, Instruction *instruction) {
    static const Helper inverse = {"inverse", build_inverse, {"m"}};
    static const Helper scan = {"subgroup_scan", build_scan, {"value"}};
    (void)state;
    const Value *operands = instruction->operands;
    if (target_keeps(r->module, KEEPS_GLSL_FUNCTIONS) && instruction->op != OP_SUBGROUP_SCAN)
        return KEEP;
    switch (instruction->op) {
    case OP_INVERSE: return call_helper(r, &inverse, 0, instruction->type, operands, 1);
    case OP_IS_NAN: return emit_class_test(r->b, operands[0], OP_GREATER);
    case OP_IS_INFINITE: return emit_class_test(r->b, operands[0], OP_EQUAL);
    case OP_ATOMIC_COMPARE_EXCHANGE: return emit_strong_exchange(r->b, operands);
    default: return call_helper(r, &scan, instruction->detail, instruction->type, operands, 1);
    }
}

const Lowering imported_polyfills = {
    .name = "imported polyfills",
    .ops = OPS(OP_INVERSE, OP_IS_NAN, OP_IS_INFINITE, OP_ATOMIC_COMPARE_EXCHANGE, OP_SUBGROUP_SCAN),
    .rewrite = apply_imported_polyfill,
};
