// How HLSL spells each operation.
#include "text/hlsl/parts.h"

static Type first_type(const Printer *p, const Instruction *instruction) {
    return value_type(p, instruction->operands[0]);
}

static bool is_bare_literal(const Printer *p, Value value) {
    return is_constant(value) && constant_at(p->module, value)->type == TYPE_I32;
}

void print_typed_value(Printer *p, Value value, uint32_t place) {
    if (!is_bare_literal(p, value)) {
        print_value(p, value, place);
        return;
    }
    put(p, "int(");
    print_value(p, value, ANYWHERE);
    put(p, ")");
}

// ---- Composites and conversions ----

static const Spelling *choose_construct(Printer *p, const Instruction *instruction) {
    static const Spelling list = {PATTERN("{$A}", PRIMARY), .flags = SPELLED_AS_INITIALIZER};
    static const Spelling splat = {PATTERN("($T)$-0", UNARY)};
    if (!is_numeric(instruction->type))
        return &list;
    return instruction->count == 1 && is_scalar(first_type(p, instruction)) ? &splat : NULL;
}

// FXC builds an array argument in the callee's own storage, which a call within the arguments may
// then use too. So those are worked out first.
static const Spelling *choose_call(Printer *p, const Instruction *call) {
    static const Spelling prepared = {FORM_FUNCTION, .outermost = PRIMARY, .repeated = UINT16_MAX};
    for (uint32_t i = 0; i < call->count; i++)
        if (type_has(p->module, pointee_of(type_in(p->module, p->code, operands_of(call)[i])),
                     HAS_ARRAY))
            return &prepared;
    return NULL;
}

static void print_zero(Printer *p, const Instruction *instruction) {
    print_value(p, zero_constant(p->module, instruction->type), ANYWHERE);
}

// DXC cannot take a part of `(S)0`.
static const Spelling *choose_part(Printer *p, const Instruction *instruction) {
    static const Spelling zero = {CUSTOM(print_zero, UNARY), .skippable = 2};
    Value whole = instruction->operands[0];
    return is_constant(whole) && is_zero_constant(p->module, whole) ? &zero : NULL;
}

static const Spelling *choose_element_pointer(Printer *p, const Instruction *instruction) {
    static const Spelling marked = {PATTERN("$.0[NonUniformResourceIndex($1)]", PRIMARY)};
    (void)p;
    return space_of(instruction->type) == SPACE_HANDLE && (instruction->flags & FLAG_NON_UNIFORM)
               ? &marked
               : NULL;
}

static void print_double_bits(Printer *p, const Instruction *instruction) {
    Identifier low = new_temporary(p);
    Identifier high = new_temporary(p);
    Type words = with_scalar(instruction->type, TYPE_U32);
    print_declaration(p, words, low);
    put(p, ", ");
    put_identifier(p, high);
    print_pattern(p, "\nasuint($0, ", instruction);
    put_identifier(p, low);
    put(p, ", ");
    put_identifier(p, high);
    print_pattern(p, ")\n$R = ($T(", instruction);
    put_identifier(p, high);
    print_pattern(p, ") << 32u) | $T(", instruction);
    put_identifier(p, low);
    put(p, ")");
}

static void print_double_from_bits(Printer *p, const Instruction *instruction) {
    Instruction words = *instruction;
    words.type = with_scalar(instruction->type, TYPE_U32);
    print_pattern(p, "asdouble($T($0), $T($-0 >> 32u))", &words);
}

static const Spelling *choose_bitcast(Printer *p, const Instruction *instruction) {
    static const Spelling casts[] = {
        [TYPE_I32 >> 4] = {CALL("asint")},
        [TYPE_U32 >> 4] = {CALL("asuint")},
        [TYPE_I64 >> 4] = {PATTERN("$T($0)", PRIMARY)},
        [TYPE_U64 >> 4] = {PATTERN("$T($0)", PRIMARY)},
        [TYPE_I16 >> 4] = {CALL("asint16")},
        [TYPE_U16 >> 4] = {CALL("asuint16")},
        [TYPE_I8 >> 4] = {PATTERN("$T($0)", PRIMARY)},
        [TYPE_U8 >> 4] = {PATTERN("$T($0)", PRIMARY)},
        [TYPE_F32 >> 4] = {CALL("asfloat")},
        [TYPE_F64 >> 4] = {CUSTOM(print_double_from_bits, PRIMARY), .repeated = 1},
        [TYPE_F16 >> 4] = {CALL("asfloat16")}};
    static const Spelling of_double = {CUSTOM(print_double_bits, PRIMARY),
                                       .flags = SPELLED_AS_STATEMENT};
    if (first_type(p, instruction) == instruction->type)
        return &casts[TYPE_I64 >> 4];
    if (scalar_of(first_type(p, instruction)) == TYPE_F64)
        return &of_double;
    return &casts[instruction->type >> 4];
}

// ---- Operators and functions ----

static const Spelling *choose_shift(Printer *p, const Instruction *instruction) {
    static const Spelling left = {PATTERN("int($0) << $-1", SHIFT)};
    static const Spelling right = {PATTERN("int($0) >> $-1", SHIFT)};
    if (!is_bare_literal(p, instruction->operands[0]))
        return NULL;
    return instruction->op == OP_SHIFT_LEFT ? &left : &right;
}

static void print_conditional(Printer *p, const Instruction *instruction) {
    const Value *operands = instruction->operands;
    print_value(p, operands[2], AS_CONDITION);
    put(p, " ? ");
    if (is_constant(operands[0]))
        print_typed_value(p, operands[1], AS_COMPARED);
    else
        print_value(p, operands[1], AS_COMPARED);
    put(p, " : ");
    print_value(p, operands[0], AS_COMPARED);
}

// HLSL 2021 has `select` and no `?:` on vectors; before, it was the other way round.
static const Spelling *choose_select(Printer *p, const Instruction *instruction) {
    static const Spelling scalar = {CUSTOM(print_conditional, CONDITIONAL), .skippable = 3};
    static const Spelling vector = {PATTERN("select($2, $1, $0)", PRIMARY)};
    if (is_scalar(value_type(p, instruction->operands[2])))
        return &scalar;
    ((HlslOutput *)p->state)->uses_select = true;
    return &vector;
}

static const Spelling *choose_abs(Printer *p, const Instruction *instruction) {
    static const Spelling same = {PATTERN("$T($0)", PRIMARY)};
    (void)p;
    return is_made_of(instruction->type, UNSIGNED_INTEGERS) ? &same : NULL;
}

// FXC doubles a dot product of two components by adding each term twice, which can overflow where
// the sum would not. It leaves a factor of -2 alone.
static const Spelling *choose_reflect(Printer *p, const Instruction *instruction) {
    static const Spelling formula = {PATTERN("$+0 + -2.0f * dot($1, $0) * $-1", SUM),
                                     .repeated = 3};
    (void)p;
    return instruction->type == VECTOR_TYPE(TYPE_F32, 2) ? &formula : NULL;
}

static const char *bit_function(Op op) {
    switch (op) {
    case OP_COUNT_ONE_BITS: return "countbits(";
    case OP_FIRST_LEADING_BIT: return "firstbithigh(";
    case OP_FIRST_TRAILING_BIT: return "firstbitlow(";
    default: return "reversebits(";
    }
}

// They give a uint, whose "no bit" must stay all ones in any type.
static void print_bit_function(Printer *p, const Instruction *instruction) {
    bool converts = scalar_of(instruction->type) != TYPE_U32;
    bool extends = bit_width(instruction->type) == 64 && instruction->op != OP_REVERSE_BITS;
    if (converts)
        print_pattern(p, extends ? "$T(asint(" : "$T(", instruction);
    put(p, bit_function(instruction->op));
    print_typed_value(p, instruction->operands[0], ANYWHERE);
    put_bytes(p, ")))", 1 + (size_t)converts + extends);
}

static const Spelling *choose_helper_test(Printer *p, const Instruction *instruction) {
    static const Spelling call = {CALL("IsHelperLane")};
    require_shader_model(p, 66, "a test for a helper invocation", instruction->at);
    return &call;
}

static bool has_workgroup_memory(const Module *module) {
    for (GlobalId id = 1; id < module->globals.count; id++)
        if (space_of(global_at(module, id)->pointer) == SPACE_WORKGROUP)
            return true;
    return false;
}

// GLSL may name workgroup memory in any stage, and HLSL only where there is some.
static void print_memory_barrier(Printer *p, const Instruction *instruction) {
    if (!(instruction->detail & ORDERS_WORKGROUP) || !has_workgroup_memory(p->module))
        put(p, "DeviceMemoryBarrier()");
    else
        put(p, instruction->detail == ORDERS_WORKGROUP ? "GroupMemoryBarrier()"
                                                       : "AllMemoryBarrier()");
}

// ---- Subgroups ----

// The first escape of each is its first operand.
static const char *const wave_patterns[] = {
#define WAVE(id, pattern) [OP_##id - OP_SUBGROUP_ELECT] = pattern
    WAVE(SUBGROUP_ELECT, "WaveIsFirstLane()"),
    WAVE(SUBGROUP_ALL, "WaveActiveAllTrue($0)"),
    WAVE(SUBGROUP_ANY, "WaveActiveAnyTrue($0)"),
    WAVE(SUBGROUP_BALLOT, "WaveActiveBallot($0)"),
    WAVE(SUBGROUP_ADD, "WaveActiveSum($0)"),
    WAVE(SUBGROUP_EXCLUSIVE_ADD, "WavePrefixSum($0)"),
    WAVE(SUBGROUP_INCLUSIVE_ADD, "WavePrefixSum($0) + $-0"),
    WAVE(SUBGROUP_MUL, "WaveActiveProduct($0)"),
    WAVE(SUBGROUP_EXCLUSIVE_MUL, "WavePrefixProduct($0)"),
    WAVE(SUBGROUP_INCLUSIVE_MUL, "WavePrefixProduct($0) * $-0"),
    WAVE(SUBGROUP_MIN, "WaveActiveMin($0)"),
    WAVE(SUBGROUP_MAX, "WaveActiveMax($0)"),
    WAVE(SUBGROUP_BROADCAST_FIRST, "WaveReadLaneFirst($0)"),
    WAVE(SUBGROUP_AND, "WaveActiveBitAnd($0)"),
    WAVE(SUBGROUP_OR, "WaveActiveBitOr($0)"),
    WAVE(SUBGROUP_XOR, "WaveActiveBitXor($0)"),
    WAVE(SUBGROUP_BROADCAST, "WaveReadLaneAt($0, $1)"),
    WAVE(SUBGROUP_SHUFFLE, "WaveReadLaneAt($0, $1)"),
    WAVE(SUBGROUP_SHUFFLE_XOR, "WaveReadLaneAt($0, WaveGetLaneIndex() ^ $-1)"),
    WAVE(SUBGROUP_SHUFFLE_UP, "WaveReadLaneAt($0, WaveGetLaneIndex() - $+1)"),
    WAVE(SUBGROUP_SHUFFLE_DOWN, "WaveReadLaneAt($0, WaveGetLaneIndex() + $+1)"),
    WAVE(QUAD_BROADCAST, "QuadReadLaneAt($0, $1)"),
    WAVE(QUAD_SWAP_X, "QuadReadAcrossX($0)"),
    WAVE(QUAD_SWAP_Y, "QuadReadAcrossY($0)"),
    WAVE(QUAD_SWAP_DIAGONAL, "QuadReadAcrossDiagonal($0)"),
};

static void print_wave_operation(Printer *p, const Instruction *instruction) {
    Op op = instruction->op;
    const char *pattern = wave_patterns[op - OP_SUBGROUP_ELECT];
    if (!instruction->count) {
        put(p, pattern);
        return;
    }
    // The bitwise ones take only unsigned integers.
    Type type = first_type(p, instruction);
    bool casts =
        op >= OP_SUBGROUP_AND && op <= OP_SUBGROUP_XOR && is_made_of(type, SIGNED_INTEGERS);
    const char *operand = strchr(pattern, '$');
    if (casts)
        print_pattern(p, "$T(", instruction);
    put_bytes(p, pattern, (size_t)(operand - pattern));
    if (casts) {
        put(p, "u");
        print_pattern(p, "$T($0)))", instruction);
        return;
    }
    print_typed_value(p, instruction->operands[0], ANYWHERE);
    print_pattern(p, operand + 2, instruction);
}

static const Spelling *choose_wave_operation(Printer *p, const Instruction *instruction) {
    static const Spelling call = {CUSTOM(print_wave_operation, PRIMARY)};
    static const Spelling inclusive = {CUSTOM(print_wave_operation, SUM), .repeated = 1};
    Op op = instruction->op;
    require_shader_model(p, 60, operation_table[op].name, instruction->at);
    return op == OP_SUBGROUP_INCLUSIVE_ADD || op == OP_SUBGROUP_INCLUSIVE_MUL ? &inclusive : &call;
}

// ---- The table ----

#define BITS {CUSTOM(print_bit_function, PRIMARY)}
#define SAMPLING {CUSTOM(print_hlsl_sampling, PRIMARY)}
#define QUERY {CUSTOM(print_hlsl_texture_query, PRIMARY)}
#define ATOMIC {CHOICE(choose_hlsl_atomic)}
#define WAVES {CHOICE(choose_wave_operation)}

const Spelling hlsl_spellings[OP_COUNT] = {
    [OP_LOAD] = {CHOICE(choose_hlsl_load)},
    [OP_STORE] = {CHOICE(choose_hlsl_store)},
    [OP_ELEMENT_POINTER] = {CHOICE(choose_element_pointer)},
    [OP_BUFFER_VIEW] = {PATTERN("$0", PRIMARY)}, // Its user prints its operands.
    [OP_BUFFER_LENGTH] = {CUSTOM(print_hlsl_buffer_length, PRIMARY)},

    [OP_CONSTRUCT] = {CHOICE(choose_construct)},
    [OP_CALL] = {CHOICE(choose_call)},
    [OP_MEMBER] = {CHOICE(choose_part), .skipped = IF_BASE_IS_RUN_TIME},
    [OP_ELEMENT] = {CHOICE(choose_part), .skipped = IF_BASE_IS_RUN_TIME},
    [OP_BITCAST] = {CHOICE(choose_bitcast)},

    [OP_MATRIX_MULTIPLY] = {PATTERN("mul($1, $0)", PRIMARY)},
    [OP_SHIFT_LEFT] = {CHOICE(choose_shift)},
    [OP_SHIFT_RIGHT] = {CHOICE(choose_shift)},
    [OP_SELECT] = {CHOICE(choose_select)},
    [OP_ABS] = {CHOICE(choose_abs)},
    [OP_SIGN] = {PATTERN("$T(sign($0))", PRIMARY)},
    [OP_DEGREES] = {CALL("degrees")},
    [OP_RADIANS] = {CALL("radians")},
    [OP_FRACT] = {CALL("frac")},
    [OP_INVERSE_SQRT] = {CALL("rsqrt")},
    [OP_ROUND] = {CALL("round")},
    [OP_SATURATE] = {CALL("saturate")},
    [OP_ATAN2] = {CALL("atan2")},
    [OP_FMA] = {CALL("mad")},
    [OP_REFLECT] = {CHOICE(choose_reflect)},
    [OP_MIX] = {CALL("lerp")},
    [OP_QUANTIZE_TO_F16] = {PATTERN("f16tof32(f32tof16($0))", PRIMARY)},
    [OP_COUNT_ONE_BITS] = BITS,
    [OP_FIRST_LEADING_BIT] = BITS,
    [OP_FIRST_TRAILING_BIT] = BITS,
    [OP_REVERSE_BITS] = BITS,
    [OP_DOT4_U8_PACKED] = {PATTERN("dot4add_u8packed($A, 0u)", PRIMARY)},
    [OP_DOT4_I8_PACKED] = {PATTERN("dot4add_i8packed($A, 0)", PRIMARY)},
    [OP_PACK_2X16_FLOAT] = {PATTERN("f32tof16($.0.x) | (f32tof16($.0.y) << 16u)", BIT_OR),
                            .repeated = 1},
    [OP_UNPACK_2X16_FLOAT] = {PATTERN("f16tof32(uint2($-0 & 0xFFFFu, $-0 >> 16u))", PRIMARY),
                              .repeated = 1},

    [OP_DPDX] = {CALL("ddx")},
    [OP_DPDX_COARSE] = {CALL("ddx_coarse")},
    [OP_DPDX_FINE] = {CALL("ddx_fine")},
    [OP_DPDY] = {CALL("ddy")},
    [OP_DPDY_COARSE] = {CALL("ddy_coarse")},
    [OP_DPDY_FINE] = {CALL("ddy_fine")},
    [OP_FWIDTH] = {CALL("fwidth")},
    [OP_FWIDTH_COARSE] = {PATTERN("abs(ddx_coarse($0)) + abs(ddy_coarse($0))", SUM), .repeated = 1},
    [OP_FWIDTH_FINE] = {PATTERN("abs(ddx_fine($0)) + abs(ddy_fine($0))", SUM), .repeated = 1},

    [OP_TEXTURE_SAMPLE] = SAMPLING,
    [OP_TEXTURE_SAMPLE_BIAS] = SAMPLING,
    [OP_TEXTURE_SAMPLE_COMPARE] = SAMPLING,
    [OP_TEXTURE_SAMPLE_COMPARE_LEVEL] = SAMPLING,
    [OP_TEXTURE_SAMPLE_GRAD] = SAMPLING,
    [OP_TEXTURE_SAMPLE_LEVEL] = SAMPLING,
    [OP_TEXTURE_GATHER] = SAMPLING,
    [OP_TEXTURE_GATHER_COMPARE] = SAMPLING,
    [OP_TEXTURE_LOAD] = {CUSTOM(print_hlsl_texture_load, PRIMARY)},
    [OP_TEXTURE_STORE] = {CUSTOM(print_hlsl_texture_store, PRIMARY)},
    [OP_TEXTURE_QUERY_LEVEL] = {PATTERN("float2($.0.CalculateLevelOfDetail($1, $2), "
                                        "$.0.CalculateLevelOfDetailUnclamped($1, $2))",
                                        PRIMARY),
                                .repeated = 7},
    [OP_IS_HELPER_INVOCATION] = {CHOICE(choose_helper_test)},
    [OP_TEXEL_POINTER] = {CUSTOM(print_hlsl_texel_pointer, PRIMARY)},
    [OP_TEXTURE_DIMENSIONS] = QUERY,
    [OP_TEXTURE_NUM_LAYERS] = QUERY,
    [OP_TEXTURE_NUM_LEVELS] = QUERY,
    [OP_TEXTURE_NUM_SAMPLES] = QUERY,

    [OP_ATOMIC_LOAD] = ATOMIC,
    [OP_ATOMIC_STORE] = ATOMIC,
    [OP_ATOMIC_ADD] = ATOMIC,
    [OP_ATOMIC_SUB] = ATOMIC,
    [OP_ATOMIC_MAX] = ATOMIC,
    [OP_ATOMIC_MIN] = ATOMIC,
    [OP_ATOMIC_AND] = ATOMIC,
    [OP_ATOMIC_OR] = ATOMIC,
    [OP_ATOMIC_XOR] = ATOMIC,
    [OP_ATOMIC_EXCHANGE] = ATOMIC,
    [OP_ATOMIC_COMPARE_EXCHANGE_WEAK] = ATOMIC,
    [OP_ATOMIC_STORE_MIN] = ATOMIC,
    [OP_ATOMIC_STORE_MAX] = ATOMIC,

    [OP_WORKGROUP_BARRIER] = {PATTERN("GroupMemoryBarrierWithGroupSync()", PRIMARY)},
    [OP_STORAGE_BARRIER] = {PATTERN("DeviceMemoryBarrierWithGroupSync()", PRIMARY)},
    [OP_TEXTURE_BARRIER] = {PATTERN("DeviceMemoryBarrierWithGroupSync()", PRIMARY)},
    [OP_MEMORY_BARRIER] = {CUSTOM(print_memory_barrier, PRIMARY)},

    [OP_SUBGROUP_ELECT] = WAVES,
    [OP_SUBGROUP_ALL] = WAVES,
    [OP_SUBGROUP_ANY] = WAVES,
    [OP_SUBGROUP_BALLOT] = WAVES,
    [OP_SUBGROUP_ADD] = WAVES,
    [OP_SUBGROUP_EXCLUSIVE_ADD] = WAVES,
    [OP_SUBGROUP_INCLUSIVE_ADD] = WAVES,
    [OP_SUBGROUP_MUL] = WAVES,
    [OP_SUBGROUP_EXCLUSIVE_MUL] = WAVES,
    [OP_SUBGROUP_INCLUSIVE_MUL] = WAVES,
    [OP_SUBGROUP_MIN] = WAVES,
    [OP_SUBGROUP_MAX] = WAVES,
    [OP_SUBGROUP_BROADCAST_FIRST] = WAVES,
    [OP_SUBGROUP_AND] = WAVES,
    [OP_SUBGROUP_OR] = WAVES,
    [OP_SUBGROUP_XOR] = WAVES,
    [OP_SUBGROUP_BROADCAST] = WAVES,
    [OP_SUBGROUP_SHUFFLE] = WAVES,
    [OP_SUBGROUP_SHUFFLE_XOR] = WAVES,
    [OP_SUBGROUP_SHUFFLE_UP] = WAVES,
    [OP_SUBGROUP_SHUFFLE_DOWN] = WAVES,
    [OP_QUAD_BROADCAST] = WAVES,
    [OP_QUAD_SWAP_X] = WAVES,
    [OP_QUAD_SWAP_Y] = WAVES,
    [OP_QUAD_SWAP_DIAGONAL] = WAVES,

    [OP_SET_MESH_COUNTS] = {CALL("SetMeshOutputCounts")},
    [OP_SET_MESH_VERTEX] = {CUSTOM(print_mesh_operation, PRIMARY)},
    [OP_SET_MESH_PRIMITIVE] = {CUSTOM(print_mesh_operation, PRIMARY)},
    [OP_EMIT_MESH_TASKS] = {CUSTOM(print_mesh_operation, PRIMARY), .repeated = 1},
    [OP_RAY_QUERY_INITIALIZE] = {CHOICE(choose_ray_operation)},
    [OP_RAY_QUERY_PROCEED] = {PATTERN("$.0.Proceed()", PRIMARY)},
    [OP_RAY_QUERY_GENERATE] = {PATTERN("$.0.CommitProceduralPrimitiveHit($1)", PRIMARY)},
    [OP_RAY_QUERY_CONFIRM] = {PATTERN("$.0.CommitNonOpaqueTriangleHit()", PRIMARY)},
    [OP_RAY_QUERY_TERMINATE] = {PATTERN("$.0.Abort()", PRIMARY)},
    [OP_RAY_QUERY_FIELD] = {CHOICE(choose_ray_operation)},
};

// Accesses are half of most code, and few modules give them anything to choose.
void adjust_hlsl_spellings(Printer *p) {
    const Module *module = p->module;
    bool has_handle_arrays = false;
    for (GlobalId id = 1; id < module->globals.count; id++)
        has_handle_arrays |= global_at(module, id)->is_binding_array;
    if (!has_handle_arrays)
        p->spellings[OP_ELEMENT_POINTER] = &common_spellings[OP_ELEMENT_POINTER];
    if (!has_op(&p->ops, OP_BUFFER_VIEW)) {
        p->spellings[OP_LOAD] = &common_spellings[OP_LOAD];
        p->spellings[OP_STORE] = &common_spellings[OP_STORE];
    }
}
