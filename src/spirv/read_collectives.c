// What invocations do together: barriers, atomics and subgroup operations.
#include "spirv/reader.h"

// ---- Barriers ----

enum {
    ACQUIRES = SpvMemorySemanticsAcquireMask | SpvMemorySemanticsAcquireReleaseMask |
               SpvMemorySemanticsSequentiallyConsistentMask,
    RELEASES = SpvMemorySemanticsReleaseMask | SpvMemorySemanticsAcquireReleaseMask |
               SpvMemorySemanticsSequentiallyConsistentMask
};

// The ORDERS_ bits of a scope at `index` and the semantics after it, if those have an `ordering`.
static uint32_t orders_operand(Reader *r, uint32_t index, uint32_t ordering) {
    uint64_t scope = settled_integer(r, r->in[index]);
    uint64_t semantics = settled_integer(r, r->in[index + 1]);
    uint32_t orders = (semantics & SpvMemorySemanticsWorkgroupMemoryMask ? ORDERS_WORKGROUP : 0) |
                      (semantics & SpvMemorySemanticsUniformMemoryMask ? ORDERS_STORAGE : 0) |
                      (semantics & SpvMemorySemanticsImageMemoryMask ? ORDERS_TEXTURES : 0);
    if (!orders || !(semantics & ordering) || scope == SpvScopeInvocation)
        return 0;
    bool is_wide = scope != SpvScopeWorkgroup && scope != SpvScopeSubgroup;
    return is_wide ? orders | ORDERS_FOR_DEVICE : orders;
}

static void emit_memory_barrier(Reader *r, uint32_t orders) {
    if (orders)
        emit_typed(&r->b, OP_MEMORY_BARRIER, TYPE_VOID, orders, 0, 0);
}

void read_barrier(Reader *r, bool waits) {
    uint32_t orders = orders_operand(r, waits ? 2 : 1, ACQUIRES | RELEASES);
    uint64_t scope = waits ? settled_integer(r, r->in[1]) : SpvScopeInvocation;
    if (scope == SpvScopeWorkgroup) {
        emit_control_barrier(&r->b, orders);
        return;
    }
    require_spirv(r, !waits || scope == SpvScopeSubgroup,
                  "a barrier waits for a workgroup or a subgroup");
    if (!waits || settled_integer(r, r->in[2]) != SpvScopeSubgroup)
        emit_memory_barrier(r, orders);
    if (waits)
        emit_statement(&r->b, OP_SUBGROUP_BARRIER, 0);
}

// ---- Atomics ----

// The IR compares as the memory's type does, so the other signedness needs a loop.
static Value emit_mismatched_extreme(Reader *r, Op op, Value pointer, Value value) {
    Builder *b = &r->b;
    Type type = pointee_of(type_of(b, pointer));
    Value latest = emit_variable(b, 0, type, emit1(b, OP_ATOMIC_LOAD, pointer));
    emit_statement(b, OP_LOOP, 0);
    Value expected = emit_load(b, latest);
    Value wanted = emit2(b, op, emit_bitcast(b, expected, type_of(b, value)), value);
    wanted = emit_bitcast(b, wanted, type);
    Value found = emit3(b, OP_ATOMIC_COMPARE_EXCHANGE, pointer, expected, wanted);
    emit_store(b, latest, found);
    emit_statement(b, OP_CONTINUING, 0);
    emit_statement(b, OP_BREAK_IF, emit2(b, OP_EQUAL, found, expected));
    emit_statement(b, OP_END_LOOP, 0);
    return emit_load(b, latest);
}

static Value read_atomic_extreme(Reader *r, Value pointer, bool is_maximum, Form form) {
    Value value = operand_in_form(r, 6, form);
    Type type = pointee_of(type_of(&r->b, pointer));
    if (type_of(&r->b, value) == type ||
        unsigned_type(type_of(&r->b, value)) != unsigned_type(type))
        return emit2(&r->b, is_maximum ? OP_ATOMIC_MAX : OP_ATOMIC_MIN, pointer, value);
    return emit_mismatched_extreme(r, is_maximum ? OP_MAX : OP_MIN, pointer, value);
}

static Value read_atomic_update(Reader *r, Op op, Value pointer, uint32_t index) {
    Type type = pointee_of(type_of(&r->b, pointer));
    return emit2(&r->b, op, pointer, with_signedness(r, operand_at(r, index), type));
}

static Value read_relaxed_atomic(Reader *r, uint32_t opcode, Value pointer) {
    Builder *b = &r->b;
    Type type = pointee_of(type_of(b, pointer));
    switch (opcode) {
    case SpvOpAtomicLoad: return emit1(b, OP_ATOMIC_LOAD, pointer);
    case SpvOpAtomicStore: return read_atomic_update(r, OP_ATOMIC_STORE, pointer, 4);
    case SpvOpAtomicExchange: return read_atomic_update(r, OP_ATOMIC_EXCHANGE, pointer, 6);
    case SpvOpAtomicIIncrement:
    case SpvOpAtomicIDecrement:
        require_spirv(r, is_made_of(type, INTEGERS), "this atomic needs an integer");
        return emit2(b, opcode == SpvOpAtomicIIncrement ? OP_ATOMIC_ADD : OP_ATOMIC_SUB, pointer,
                     integer_constant(r->module, type, 1));
    case SpvOpAtomicFAddEXT:
    case SpvOpAtomicIAdd: return read_atomic_update(r, OP_ATOMIC_ADD, pointer, 6);
    case SpvOpAtomicISub: return read_atomic_update(r, OP_ATOMIC_SUB, pointer, 6);
    case SpvOpAtomicSMin: return read_atomic_extreme(r, pointer, false, FORM_SIGNED);
    case SpvOpAtomicUMin: return read_atomic_extreme(r, pointer, false, FORM_UNSIGNED);
    case SpvOpAtomicSMax: return read_atomic_extreme(r, pointer, true, FORM_SIGNED);
    case SpvOpAtomicUMax: return read_atomic_extreme(r, pointer, true, FORM_UNSIGNED);
    case SpvOpAtomicAnd: return read_atomic_update(r, OP_ATOMIC_AND, pointer, 6);
    case SpvOpAtomicOr: return read_atomic_update(r, OP_ATOMIC_OR, pointer, 6);
    case SpvOpAtomicXor: return read_atomic_update(r, OP_ATOMIC_XOR, pointer, 6);
    default: {
        Value value = operand_at(r, 7);
        return emit3(b, OP_ATOMIC_COMPARE_EXCHANGE, pointer, operand_at(r, 8), value);
    }
    }
}

// The IR's atomics are relaxed, so an ordering becomes barriers around one.
Value read_atomic(Reader *r, uint32_t opcode) {
    uint32_t index = opcode == SpvOpAtomicStore ? 1 : 3;
    Value pointer = pointer_of_id(r, r->in[index]);
    Type type = type_of(&r->b, pointer);
    Space space = space_of(type);
    require_spirv(r, space == SPACE_WORKGROUP || space == SPACE_STORAGE || space >= SPACE_ADDRESS,
                  "an atomic must be in memory that invocations share");
    require_spirv(r, opcode == SpvOpAtomicLoad || (access_of(type) & ACCESS_WRITE),
                  "this atomic changes memory that is read-only");
    emit_memory_barrier(r, orders_operand(r, index + 1, RELEASES));
    Value result = read_relaxed_atomic(r, opcode, pointer);
    emit_memory_barrier(r, orders_operand(r, index + 1, ACQUIRES));
    return opcode == SpvOpAtomicStore ? 0 : result;
}

// ---- Subgroups. Word 3 is the scope. ----

static Value invocation_operand(Reader *r, uint32_t index) {
    return of_type(r, resized_integer(r, operand_at(r, index), TYPE_U32), TYPE_U32);
}

static Value ballot_operand(Reader *r, uint32_t index) {
    return with_signedness(r, operand_at(r, index), VECTOR_TYPE(TYPE_U32, 4));
}

static Value read_exchange(Reader *r, Op op) {
    Value value = operand_among(r, 4, ALL_SCALARS);
    return emit_subgroup_operation(&r->b, op, value, r->length > 5 ? invocation_operand(r, 5) : 0);
}

// The IR's quad broadcast is from a constant invocation.
static Value read_quad_broadcast(Reader *r) {
    Builder *b = &r->b;
    Value value = operand_among(r, 4, ALL_SCALARS);
    Value index = invocation_operand(r, 5);
    if (is_constant(index))
        return emit_subgroup_operation(b, OP_QUAD_BROADCAST, value, index);
    Value result = emit_subgroup_operation(b, OP_QUAD_BROADCAST, value, index_constant(r, 0));
    for (uint32_t i = 1; i < 4; i++) {
        Value other = emit_subgroup_operation(b, OP_QUAD_BROADCAST, value, index_constant(r, i));
        result =
            emit3(b, OP_SELECT, result, other, emit2(b, OP_EQUAL, index, index_constant(r, i)));
    }
    return result;
}

static Value read_quad_swap(Reader *r) {
    uint64_t direction = settled_integer(r, r->in[5]);
    require_spirv(r, direction < 3, "a quad swap's direction must be 0, 1 or 2");
    return emit_subgroup_operation(&r->b, (Op)(OP_QUAD_SWAP_X + direction),
                                   operand_among(r, 4, ALL_SCALARS), 0);
}

static Value read_ballot_count(Reader *r) {
    static const Op comparisons[] = {OP_NONE, OP_LESS_EQUAL, OP_LESS};
    require_spirv(r, r->in[4] < COUNT_OF(comparisons), "a ballot is reduced or scanned");
    return emit_ballot_count(&r->b, ballot_operand(r, 5), comparisons[r->in[4]]);
}

static Value read_reduction(Reader *r, uint32_t opcode) {
    static const struct {
        Op op;
        Form form;
    } rows[] = {
        {OP_SUBGROUP_ADD, FORM_INTEGERS}, {OP_SUBGROUP_ADD, FORM_FLOATS},
        {OP_SUBGROUP_MUL, FORM_INTEGERS}, {OP_SUBGROUP_MUL, FORM_FLOATS},
        {OP_SUBGROUP_MIN, FORM_SIGNED},   {OP_SUBGROUP_MIN, FORM_UNSIGNED},
        {OP_SUBGROUP_MIN, FORM_FLOATS},   {OP_SUBGROUP_MAX, FORM_SIGNED},
        {OP_SUBGROUP_MAX, FORM_UNSIGNED}, {OP_SUBGROUP_MAX, FORM_FLOATS},
        {OP_SUBGROUP_AND, FORM_INTEGERS}, {OP_SUBGROUP_OR, FORM_INTEGERS},
        {OP_SUBGROUP_XOR, FORM_INTEGERS}, {OP_SUBGROUP_AND, FORM_BOOLS},
        {OP_SUBGROUP_OR, FORM_BOOLS},     {OP_SUBGROUP_XOR, FORM_BOOLS},
    };
    Op op = rows[opcode - SpvOpGroupNonUniformIAdd].op;
    Value value = operand_in_form(r, 5, rows[opcode - SpvOpGroupNonUniformIAdd].form);
    uint32_t manner = r->in[4];
    if (manner > SpvGroupOperationClusteredReduce)
        refuse_spirv_feature(r, "the group operation %s",
                             enumerant_text(r->context, "GroupOperation", manner));
    if (manner == SpvGroupOperationReduce)
        return emit_subgroup_operation(&r->b, op, value, 0);
    if (manner != SpvGroupOperationClusteredReduce)
        return emit_subgroup_scan(
            &r->b, op, manner == SpvGroupOperationInclusiveScan ? SCAN_INCLUSIVE : SCAN_EXCLUSIVE,
            0, value);
    uint64_t size = r->length > 6 ? settled_integer(r, r->in[6]) : 0;
    require_spirv(r, is_power_of_two(size) && size <= 128,
                  "a cluster's size must be a power of two, up to 128");
    return emit_subgroup_scan(&r->b, op, SCAN_CLUSTERED, (uint32_t)size, value);
}

static Value read_subgroup_operation(Reader *r, uint32_t opcode) {
    Builder *b = &r->b;
    switch (opcode) {
    case SpvOpGroupNonUniformElect: return emit_operation(b, OP_SUBGROUP_ELECT, NULL, 0);
    case SpvOpGroupNonUniformAll: return emit1(b, OP_SUBGROUP_ALL, operand_at(r, 4));
    case SpvOpGroupNonUniformAny: return emit1(b, OP_SUBGROUP_ANY, operand_at(r, 4));
    case SpvOpGroupNonUniformAllEqual:
        return emit_subgroup_all_equal(b, operand_among(r, 4, ALL_SCALARS));
    case SpvOpGroupNonUniformBroadcast: return read_exchange(r, OP_SUBGROUP_BROADCAST);
    case SpvOpGroupNonUniformBroadcastFirst: return read_exchange(r, OP_SUBGROUP_BROADCAST_FIRST);
    case SpvOpGroupNonUniformShuffle: return read_exchange(r, OP_SUBGROUP_SHUFFLE);
    case SpvOpGroupNonUniformShuffleXor: return read_exchange(r, OP_SUBGROUP_SHUFFLE_XOR);
    case SpvOpGroupNonUniformShuffleUp: return read_exchange(r, OP_SUBGROUP_SHUFFLE_UP);
    case SpvOpGroupNonUniformShuffleDown: return read_exchange(r, OP_SUBGROUP_SHUFFLE_DOWN);
    case SpvOpGroupNonUniformBallot: return emit1(b, OP_SUBGROUP_BALLOT, operand_at(r, 4));
    case SpvOpGroupNonUniformInverseBallot: return emit_ballot_bit(b, ballot_operand(r, 4), 0);
    case SpvOpGroupNonUniformBallotBitExtract: {
        Value ballot = ballot_operand(r, 4);
        return emit_ballot_bit(b, ballot, invocation_operand(r, 5));
    }
    case SpvOpGroupNonUniformBallotBitCount: return read_ballot_count(r);
    case SpvOpGroupNonUniformBallotFindLSB:
        return emit_ballot_search(b, ballot_operand(r, 4), false);
    case SpvOpGroupNonUniformBallotFindMSB:
        return emit_ballot_search(b, ballot_operand(r, 4), true);
    case SpvOpGroupNonUniformQuadBroadcast: return read_quad_broadcast(r);
    case SpvOpGroupNonUniformQuadSwap: return read_quad_swap(r);
    default: return read_reduction(r, opcode);
    }
}

Value read_subgroup_instruction(Reader *r, uint32_t opcode) {
    require_spirv(r, settled_integer(r, r->in[3]) == SpvScopeSubgroup,
                  "this operation's scope must be the subgroup");
    Value value = read_subgroup_operation(r, opcode);
    return with_signedness(r, value, result_type(r));
}
