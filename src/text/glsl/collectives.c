// What invocations do together: atomics, barriers and subgroup operations.
#include "text/glsl/writer.h"

// ---- Atomics ----

static bool is_on_image(const Printer *p, const Instruction *atomic) {
    return space_of(value_type(p, atomic->operands[0])) == SPACE_TEXEL;
}

static bool is_in_fixed_payload(const Printer *p, const Instruction *atomic) {
    return space_of(value_type(p, atomic->operands[0])) == SPACE_TASK_PAYLOAD &&
           glsl_writer(p)->stage == KRAIT_MESH;
}

// GLSL has no atomic that only reads, only writes or subtracts.
static void print_atomic(Printer *p, const Instruction *atomic) {
    static const char *const patterns[] = {
        "Or($0, $T(0))", "Exchange($A)", "Add($A)", "Add($0, -$.1)", "Max($A)",
        "Min($A)",       "And($A)",      "Or($A)",  "Xor($A)",       "Exchange($A)"};
    uint32_t index = (uint32_t)atomic->op - OP_ATOMIC_LOAD;
    if (atomic->op == OP_ATOMIC_LOAD && is_in_fixed_payload(p, atomic)) {
        print_pattern(p, "($0)", atomic);
        return;
    }
    put(p, is_on_image(p, atomic) ? "imageAtomic" : "atomic");
    print_pattern(p, index < COUNT_OF(patterns) ? patterns[index] : "CompSwap($A)", atomic);
}

static void print_weak_exchange(Printer *p, const Instruction *atomic) {
    print_glsl_result_member(p, atomic, 0);
    put(p, " = ");
    print_atomic(p, atomic);
    next_statement(p);
    print_glsl_result_member(p, atomic, 1);
    put(p, " = ");
    print_glsl_result_member(p, atomic, 0);
    print_pattern(p, " == $+1", atomic);
}

const Spelling *choose_glsl_atomic(Printer *p, const Instruction *instruction) {
    static const Spelling plain = {CUSTOM(print_atomic, PRIMARY)};
    static const Spelling weak = {CUSTOM(print_weak_exchange, PRIMARY),
                                  .flags = SPELLED_AS_STATEMENT, .repeated = 2};
    Context *context = p->module->context;
    Type type = pointee_of(value_type(p, instruction->operands[0]));
    if (kind_of(p->module, type) == KIND_ATOMIC)
        type = type_info(p->module, type)->element;
    if (type != TYPE_I32 && type != TYPE_U32)
        refuse_feature(context, instruction->at,
                       format_text(context, "an atomic on %s", type_name(p->module, type)), "GLSL",
                       NULL);
    if (is_on_image(p, instruction))
        meet_glsl_need(p, NEED_IMAGE_ATOMIC, instruction->at);
    return instruction->op == OP_ATOMIC_COMPARE_EXCHANGE_WEAK ? &weak : &plain;
}

// ---- Barriers ----

const Spelling *choose_glsl_barrier(Printer *p, const Instruction *instruction) {
    static const Spelling subgroup = PATTERN_OF("subgroupBarrier()");
    static const Spelling all = PATTERN_OF("memoryBarrier()");
    static const Spelling workgroup = PATTERN_OF("groupMemoryBarrier()");
    if (instruction->op == OP_SUBGROUP_BARRIER) {
        meet_glsl_need(p, NEED_SUBGROUP, instruction->at);
        return &subgroup;
    }
    meet_glsl_need(p, NEED_MEMORY_BARRIER, instruction->at);
    bool is_local =
        glsl_writer(p)->stage == KRAIT_COMPUTE && !(instruction->detail & ORDERS_FOR_DEVICE);
    return is_local ? &workgroup : &all;
}

// ---- Subgroups ----

static const uint8_t scalar_needs[16] = {
    [TYPE_F16 / 16] = NEED_SUBGROUP_F16,   [TYPE_I8 / 16] = NEED_SUBGROUP_INT8,
    [TYPE_U8 / 16] = NEED_SUBGROUP_INT8,   [TYPE_I16 / 16] = NEED_SUBGROUP_INT16,
    [TYPE_U16 / 16] = NEED_SUBGROUP_INT16, [TYPE_I64 / 16] = NEED_SUBGROUP_INT64,
    [TYPE_U64 / 16] = NEED_SUBGROUP_INT64};

const Spelling *choose_glsl_subgroup(Printer *p, const Instruction *instruction) {
    static const struct {
        uint8_t need;
        Spelling spelling;
    } rows[] = {
#define ROW(id, need, ...) [OP_##id - OP_SUBGROUP_ELECT] = {NEED_##need, __VA_ARGS__}
        ROW(SUBGROUP_ELECT, SUBGROUP, {CALL("subgroupElect")}),
        ROW(SUBGROUP_ALL, SUBGROUP_VOTE, {CALL("subgroupAll")}),
        ROW(SUBGROUP_ANY, SUBGROUP_VOTE, {CALL("subgroupAny")}),
        ROW(SUBGROUP_BALLOT, SUBGROUP_BALLOT, {CALL("subgroupBallot")}),
        ROW(SUBGROUP_ADD, SUBGROUP_ARITHMETIC, {CALL("subgroupAdd")}),
        ROW(SUBGROUP_EXCLUSIVE_ADD, SUBGROUP_ARITHMETIC, {CALL("subgroupExclusiveAdd")}),
        ROW(SUBGROUP_INCLUSIVE_ADD, SUBGROUP_ARITHMETIC, {CALL("subgroupInclusiveAdd")}),
        ROW(SUBGROUP_MUL, SUBGROUP_ARITHMETIC, {CALL("subgroupMul")}),
        ROW(SUBGROUP_EXCLUSIVE_MUL, SUBGROUP_ARITHMETIC, {CALL("subgroupExclusiveMul")}),
        ROW(SUBGROUP_INCLUSIVE_MUL, SUBGROUP_ARITHMETIC, {CALL("subgroupInclusiveMul")}),
        ROW(SUBGROUP_MIN, SUBGROUP_ARITHMETIC, {CALL("subgroupMin")}),
        ROW(SUBGROUP_MAX, SUBGROUP_ARITHMETIC, {CALL("subgroupMax")}),
        ROW(SUBGROUP_BROADCAST_FIRST, SUBGROUP_BALLOT, {CALL("subgroupBroadcastFirst")}),
        ROW(SUBGROUP_AND, SUBGROUP_ARITHMETIC, {CALL("subgroupAnd")}),
        ROW(SUBGROUP_OR, SUBGROUP_ARITHMETIC, {CALL("subgroupOr")}),
        ROW(SUBGROUP_XOR, SUBGROUP_ARITHMETIC, {CALL("subgroupXor")}),
        ROW(SUBGROUP_BROADCAST, SUBGROUP_BALLOT, PATTERN_OF("subgroupBroadcast($0, uint($1))")),
        ROW(SUBGROUP_SHUFFLE, SUBGROUP_SHUFFLE, PATTERN_OF("subgroupShuffle($0, uint($1))")),
        ROW(SUBGROUP_SHUFFLE_XOR, SUBGROUP_SHUFFLE, {CALL("subgroupShuffleXor")}),
        ROW(SUBGROUP_SHUFFLE_UP, SUBGROUP_RELATIVE, {CALL("subgroupShuffleUp")}),
        ROW(SUBGROUP_SHUFFLE_DOWN, SUBGROUP_RELATIVE, {CALL("subgroupShuffleDown")}),
        ROW(QUAD_BROADCAST, SUBGROUP_QUAD, PATTERN_OF("subgroupQuadBroadcast($0, uint($1))")),
        ROW(QUAD_SWAP_X, SUBGROUP_QUAD, {CALL("subgroupQuadSwapHorizontal")}),
        ROW(QUAD_SWAP_Y, SUBGROUP_QUAD, {CALL("subgroupQuadSwapVertical")}),
        ROW(QUAD_SWAP_DIAGONAL, SUBGROUP_QUAD, {CALL("subgroupQuadSwapDiagonal")}),
#undef ROW
    };
    uint32_t index = (uint32_t)instruction->op - OP_SUBGROUP_ELECT;
    meet_glsl_need(p, (GlslNeed)rows[index].need, instruction->at);
    meet_glsl_need(p, (GlslNeed)scalar_needs[instruction->type >> 4], instruction->at);
    return &rows[index].spelling;
}
