// How GLSL spells each operation.
#include "text/glsl/writer.h"

#define STATEMENTS(text) {PATTERN(text, PRIMARY), .flags = SPELLED_AS_STATEMENT}

// In ES the result is lowp or mediump, and so would be its product with a literal. A variable of
// its own makes it highp.
#define NARROW(text) {PATTERN(text, PRIMARY), .flags = SPELLED_AS_INITIALIZER}

static Type first_type(const Printer *p, const Instruction *instruction) {
    return value_type(p, instruction->operands[0]);
}

static const Spelling unchanged = {PATTERN("$.0", PRIMARY)};

// ---- Operators. On vectors, GLSL's comparisons and logic are functions. ----

static const Spelling *choose_comparison(Printer *p, const Instruction *instruction) {
    static const Spelling functions[] = {{CALL("equal")},       {CALL("notEqual")},
                                         {CALL("lessThan")},    {CALL("lessThanEqual")},
                                         {CALL("greaterThan")}, {CALL("greaterThanEqual")}};
    (void)p;
    return instruction->type == TYPE_BOOL ? NULL : &functions[instruction->op - OP_EQUAL];
}

static const Spelling *choose_not(Printer *p, const Instruction *instruction) {
    static const Spelling function = {CALL("not")};
    (void)p;
    return instruction->type == TYPE_BOOL ? NULL : &function;
}

static const Spelling *choose_logic(Printer *p, const Instruction *instruction) {
    static const Spelling scalars[] = {
        {INFIX("&&", LOGICAL_AND, AS_CONDITION | LOGICAL_AND, AS_CONDITION), .skippable = 2},
        {INFIX("||", LOGICAL_OR, AS_CONDITION | LOGICAL_OR, AS_CONDITION), .skippable = 2}};
    static const Spelling vectors[][3] = {
        {PATTERN_OF("bvec2(uvec2($0) & uvec2($1))"), PATTERN_OF("bvec3(uvec3($0) & uvec3($1))"),
         PATTERN_OF("bvec4(uvec4($0) & uvec4($1))")},
        {PATTERN_OF("bvec2(uvec2($0) | uvec2($1))"), PATTERN_OF("bvec3(uvec3($0) | uvec3($1))"),
         PATTERN_OF("bvec4(uvec4($0) | uvec4($1))")}};
    (void)p;
    bool is_or = instruction->op == OP_OR;
    if (scalar_of(instruction->type) != TYPE_BOOL)
        return NULL;
    return is_scalar(instruction->type) ? &scalars[is_or]
                                        : &vectors[is_or][rows_of(instruction->type) - 2];
}

static const Spelling *choose_product(Printer *p, const Instruction *instruction) {
    static const Spelling by_component = {CALL("matrixCompMult")};
    return is_matrix(instruction->type) && is_matrix(first_type(p, instruction)) &&
                   is_matrix(value_type(p, instruction->operands[1]))
               ? &by_component
               : NULL;
}

static void print_component_of_copy(Printer *p, const Instruction *pointer) {
    print_type(p, pointee_of(first_type(p, pointer)));
    print_pattern(p, "($0)[$1]", pointer);
}

// Mesa 26 crashes on a loop that fills an array from the components of a uniform vector, unless the
// vector is read whole (in nir_opt_find_array_copies).
static const Spelling *choose_element(Printer *p, const Instruction *pointer) {
    static const Spelling of_copy = {CUSTOM(print_component_of_copy, PRIMARY)};
    Space space = space_of(pointer->type);
    return (space == SPACE_UNIFORM || space == SPACE_IMMEDIATE) &&
                   is_vector(pointee_of(first_type(p, pointer)))
               ? &of_copy
               : NULL;
}

static const Spelling *choose_in_mesh(Printer *p, const Instruction *pointer) {
    static const Spelling of_mesh = {CUSTOM(print_mesh_element, PRIMARY)};
    if (space_of(pointer->type) == SPACE_OUTPUT)
        return &of_mesh;
    return is_constant(pointer->operands[1]) ? NULL : choose_element(p, pointer);
}

// Mesa 26 crashes on `ivec4(x)[i]`, unless the vector is in a variable.
static const Spelling *choose_component(Printer *p, const Instruction *element) {
    static const Spelling of_variable = {PATTERN("$.0[$1]", PRIMARY), .repeated = 1};
    return is_vector(first_type(p, element)) ? &of_variable : NULL;
}

// ---- Selecting and constructing ----

static void print_conditional(Printer *p, const Instruction *select) {
    print_value(p, select->operands[2], AS_CONDITION | LOGICAL_AND | LOGICAL_OR);
    put(p, " ? ");
    print_value(p, select->operands[1], AS_CONDITION);
    put(p, " : ");
    print_value(p, select->operands[0], AS_CONDITION | CONDITIONAL);
}

static void print_component(Printer *p, Value vector, uint32_t index, const char *after) {
    if (is_constant(vector)) {
        print_value(p, constant_element(p->module, vector, index), AS_OPERAND);
    } else {
        print_value(p, vector, AS_BASE);
        put_bytes(p, &".x.y.z.w"[(size_t)index * 2], 2);
    }
    put(p, after);
}

static void print_conditionals(Printer *p, const Instruction *select) {
    print_type(p, select->type);
    put(p, "(");
    for (uint32_t i = 0; i < rows_of(select->type); i++) {
        print_component(p, select->operands[2], i, " ? ");
        print_component(p, select->operands[1], i, " : ");
        print_component(p, select->operands[0], i, i + 1 < rows_of(select->type) ? ", " : ")");
    }
}

static const Spelling *choose_select(Printer *p, const Instruction *instruction) {
    static const Spelling conditional = {CUSTOM(print_conditional, CONDITIONAL), .skippable = 3};
    static const Spelling by_component = {CUSTOM(print_conditionals, PRIMARY), .repeated = 7};
    static const Spelling mix = {CALL("mix")};
    if (value_type(p, instruction->operands[2]) == TYPE_BOOL)
        return &conditional;
    return is_made_of(instruction->type, FLOATS) || has_glsl_version(p, 310, 450) ? &mix
                                                                                  : &by_component;
}

// Mesa 26 loses the constants among the arguments of an f16 vector's constructor.
static const Spelling *choose_constructor(Printer *p, const Instruction *instruction) {
    static const Spelling widened[] = {PATTERN_OF("$T(vec2($A))"), PATTERN_OF("$T(vec3($A))"),
                                       PATTERN_OF("$T(vec4($A))")};
    (void)p;
    if (instruction->type - VECTOR_TYPE(TYPE_F16, 2) >= COUNT_OF(widened))
        return NULL;
    for (uint32_t i = 0; i < instruction->count; i++)
        if (is_constant(instruction->operands[i]))
            return &widened[rows_of(instruction->type) - 2];
    return NULL;
}

// ---- Functions ----

// `all` and `any` of a scalar, and `abs` of an unsigned number.
static const Spelling *choose_unless_trivial(Printer *p, const Instruction *instruction) {
    Type type = first_type(p, instruction);
    return type == TYPE_BOOL || is_made_of(type, UNSIGNED_INTEGERS) ? &unchanged : NULL;
}

static const Spelling *choose_fma(Printer *p, const Instruction *instruction) {
    static const Spelling fused = {CALL("fma")};
    static const Spelling plain = {PATTERN("$+0 * $-1 + $+2", SUM)};
    (void)instruction;
    return has_glsl_version(p, 320, 400) ? &fused : &plain;
}

// GLSL counts bits in signed integers.
static const Spelling *choose_bit_scan(Printer *p, const Instruction *instruction) {
    static const Spelling scans[][2] = {{{CALL("bitCount")}, PATTERN_OF("$T(bitCount($0))")},
                                        {{CALL("findMSB")}, PATTERN_OF("$T(findMSB($0))")},
                                        {{CALL("findLSB")}, PATTERN_OF("$T(findLSB($0))")}};
    // A lowp -1 that is made unsigned need not have all 32 bits.
    static const Spelling scans_in_es[][2] = {
        {NARROW("bitCount($0)"), NARROW("$T(bitCount($0))")},
        {NARROW("findMSB($0)"), STATEMENTS("$R = $T(findMSB($0) + 1)\n$R--")},
        {NARROW("findLSB($0)"), STATEMENTS("$R = $T(findLSB($0) + 1)\n$R--")}};
    uint32_t scan = (uint32_t)instruction->op - OP_COUNT_ONE_BITS;
    return &(is_glsl_es(p) ? scans_in_es : scans)[scan][scalar_of(instruction->type) != TYPE_I32];
}

static void print_bit_field(Printer *p, const Instruction *instruction) {
    put(p, instruction->op == OP_EXTRACT_BITS ? "bitfieldExtract(" : "bitfieldInsert(");
    print_values(p, instruction->operands, instruction->count - 2U);
    print_glsl_argument(p, instruction->operands[instruction->count - 2], TYPE_I32);
    print_glsl_argument(p, instruction->operands[instruction->count - 1], TYPE_I32);
    put(p, ")");
}

void print_glsl_result_member(Printer *p, const Instruction *instruction, uint32_t index) {
    print_pattern(p, "$R.", instruction);
    put_identifier(p, member_name(p, instruction->type, index));
}

static void print_frexp(Printer *p, const Instruction *instruction) {
    print_glsl_result_member(p, instruction, 0);
    print_pattern(p, " = frexp($0, ", instruction);
    print_glsl_result_member(p, instruction, 1);
    put(p, ")");
}

static const Spelling *choose_half_packing(Printer *p, const Instruction *instruction) {
    static const Spelling functions[] = {{CALL("packHalf2x16")}, NARROW("unpackHalf2x16($0)")};
    meet_glsl_need(p, NEED_HALF_PACKING, instruction->at);
    return &functions[instruction->op == OP_UNPACK_2X16_FLOAT];
}

// Where there is no choice between coarse and fine, the driver makes it.
static const Spelling *choose_derivative(Printer *p, const Instruction *instruction) {
    static const Spelling functions[] = {
        {CALL("dFdx")},   {CALL("dFdxCoarse")},   {CALL("dFdxFine")},
        {CALL("dFdy")},   {CALL("dFdyCoarse")},   {CALL("dFdyFine")},
        {CALL("fwidth")}, {CALL("fwidthCoarse")}, {CALL("fwidthFine")}};
    uint32_t index = (uint32_t)instruction->op - OP_DPDX;
    return &functions[has_glsl_version(p, 0, 450) ? index : index - index % 3];
}

static const Spelling *choose_other_call(Printer *p, const Instruction *instruction) {
    Op op = instruction->op;
    if (op >= OP_TEXTURE_SAMPLE && op <= OP_TEXTURE_NUM_SAMPLES)
        return choose_glsl_texture(p, instruction);
    if (traits_of(op) & IS_ATOMIC)
        return choose_glsl_atomic(p, instruction);
    if (op >= OP_DPDX && op <= OP_FWIDTH_FINE)
        return choose_derivative(p, instruction);
    return op >= OP_SUBGROUP_ELECT && op <= OP_QUAD_SWAP_DIAGONAL
               ? choose_glsl_subgroup(p, instruction)
               : NULL;
}

const Spelling glsl_other_calls = {CHOICE(choose_other_call)};

const Spelling glsl_spellings[OP_COUNT] = {
    [OP_ARRAY_LENGTH] = PATTERN_OF("uint($.0.length())"),
    [OP_ELEMENT_POINTER] = {CHOICE(choose_element), .skipped = IF_INDEX_IS_CONSTANT},
    [OP_ELEMENT] = {CHOICE(choose_component), .skipped = IF_INDEX_IS_CONSTANT},
    [OP_CONSTRUCT] = {CHOICE(choose_constructor)},
    [OP_BITCAST] = {CHOICE(choose_glsl_bitcast)},

    [OP_NOT] = {CHOICE(choose_not)},
    [OP_MULTIPLY] = {CHOICE(choose_product)},
    [OP_AND] = {CHOICE(choose_logic)},
    [OP_OR] = {CHOICE(choose_logic)},
    [OP_EQUAL] = {CHOICE(choose_comparison)},
    [OP_NOT_EQUAL] = {CHOICE(choose_comparison)},
    [OP_LESS] = {CHOICE(choose_comparison)},
    [OP_LESS_EQUAL] = {CHOICE(choose_comparison)},
    [OP_GREATER] = {CHOICE(choose_comparison)},
    [OP_GREATER_EQUAL] = {CHOICE(choose_comparison)},

    [OP_ALL] = {CHOICE(choose_unless_trivial)},
    [OP_ANY] = {CHOICE(choose_unless_trivial)},
    [OP_ABS] = {CHOICE(choose_unless_trivial)},
    [OP_SELECT] = {CHOICE(choose_select)},
    [OP_ACOSH] = {CALL("acosh")},
    [OP_ASINH] = {CALL("asinh")},
    [OP_ATANH] = {CALL("atanh")},
    [OP_DEGREES] = {CALL("degrees")},
    [OP_FRACT] = {CALL("fract")},
    [OP_INVERSE_SQRT] = {CALL("inversesqrt")},
    [OP_RADIANS] = {CALL("radians")},
    [OP_ROUND] = {CALL("roundEven")},
    [OP_ATAN2] = {CALL("atan")},
    [OP_FMA] = {CHOICE(choose_fma)},
    [OP_MIX] = {CALL("mix")},
    [OP_FREXP] = {CUSTOM(print_frexp, PRIMARY), .flags = SPELLED_AS_STATEMENT},
    [OP_FACE_FORWARD] = {CALL("faceforward")},
    [OP_INVERSE] = {CALL("inverse")},
    [OP_IS_NAN] = {CALL("isnan")},
    [OP_IS_INFINITE] = {CALL("isinf")},

    [OP_COUNT_ONE_BITS] = {CHOICE(choose_bit_scan)},
    [OP_FIRST_LEADING_BIT] = {CHOICE(choose_bit_scan)},
    [OP_FIRST_TRAILING_BIT] = {CHOICE(choose_bit_scan)},
    [OP_REVERSE_BITS] = {CALL("bitfieldReverse")},
    [OP_EXTRACT_BITS] = {CUSTOM(print_bit_field, PRIMARY)},
    [OP_INSERT_BITS] = {CUSTOM(print_bit_field, PRIMARY)},

    [OP_PACK_4X8_SNORM] = {CALL("packSnorm4x8")},
    [OP_UNPACK_4X8_SNORM] = NARROW("unpackSnorm4x8($0)"),
    [OP_PACK_4X8_UNORM] = {CALL("packUnorm4x8")},
    [OP_UNPACK_4X8_UNORM] = NARROW("unpackUnorm4x8($0)"),
    [OP_PACK_2X16_SNORM] = {CALL("packSnorm2x16")},
    [OP_UNPACK_2X16_SNORM] = {CALL("unpackSnorm2x16")},
    [OP_PACK_2X16_UNORM] = {CALL("packUnorm2x16")},
    [OP_UNPACK_2X16_UNORM] = {CALL("unpackUnorm2x16")},
    [OP_PACK_2X16_FLOAT] = {CHOICE(choose_half_packing)},
    [OP_UNPACK_2X16_FLOAT] = {CHOICE(choose_half_packing)},

    [OP_TEXTURE_QUERY_LEVEL] = {CHOICE(choose_glsl_texture)},
    [OP_TEXEL_POINTER] = {CHOICE(choose_glsl_texture)},
    [OP_ATOMIC_COMPARE_EXCHANGE] = {CHOICE(choose_glsl_atomic)},

    [OP_SET_MESH_COUNTS] = {CALL("SetMeshOutputsEXT")},
    [OP_EMIT_MESH_TASKS] = {PATTERN("EmitMeshTasksEXT($.0.x, $.0.y, $.0.z)", PRIMARY),
                            .repeated = 1},

    [OP_MEMORY_BARRIER] = {CHOICE(choose_glsl_barrier)},
    [OP_SUBGROUP_BARRIER] = {CHOICE(choose_glsl_barrier)},
    // A barrier alone orders only workgroup memory, and drivers have differed even on that.
    [OP_WORKGROUP_BARRIER] = STATEMENTS("memoryBarrierShared()\nbarrier()"),
    [OP_STORAGE_BARRIER] = STATEMENTS("memoryBarrierBuffer()\nbarrier()"),
    [OP_TEXTURE_BARRIER] = STATEMENTS("memoryBarrierImage()\nbarrier()"),
};

void adjust_glsl_spellings(Printer *p) {
    static const Spelling in_mesh = {CHOICE(choose_in_mesh)};
    if (glsl_writer(p)->stage == KRAIT_MESH)
        p->spellings[OP_ELEMENT_POINTER] = &in_mesh;
    if (p->module->language != KRAIT_GLSL) // No other multiplies matrices by component.
        p->spellings[OP_MULTIPLY] = &common_spellings[OP_MULTIPLY];
}
