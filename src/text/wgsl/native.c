// What wgpu adds to WGSL: see ir/native.h.
#include "text/wgsl/parts.h"

#include "ir/native.h"

// A structure that WGSL predeclares keeps its names, whatever else would like it.
static void keep_name(Printer *p, Type type) {
    if (!type)
        return;
    use_type(p, type);
    TypeUse *use = &p->types.items[type - FIRST_TABLE_TYPE];
    use->name = type_info(p->module, type)->name;
    use->keeps_names = true;
}

// SPIR-V and GLSL often declare a scene in a stage that does not use it, so for them this waits
// until one of the types is printed.
static void need_rays(const Printer *p) {
    need_wgsl_features(p, p->module->enabled & (KRAIT_FEATURE_WGPU_RAY_QUERY |
                                                KRAIT_FEATURE_WGPU_RAY_TRACING_PIPELINE));
}

void reserve_wgsl_native_names(Printer *p) {
    static const char *const words[] = {
        "acceleration_structure",
        "ray_query",
        "RayDesc",
        "RayIntersection",
        "coop_mat8x8",
        "coop_mat16x16",
        "coopLoadT",
        "coopStoreT",
        "textureAtomicMin",
        "textureAtomicMax",
        "textureAtomicAdd",
        "textureAtomicAnd",
        "textureAtomicOr",
        "textureAtomicXor",
        "subgroupBarrier",
        "task_payload",
        "ray_payload",
        "incoming_ray_payload",
        "i16",
        "u16",
    };
    for (uint32_t i = 0; i < COUNT_OF(words); i++)
        reserve_name(p, words[i]);
    for (uint32_t op = OP_RAY_QUERY_INITIALIZE; op <= OP_DEBUG_PRINT; op++)
        if (has_op(&p->ops, (Op)op))
            reserve_name(p, operation_table[op].name);
    keep_name(p, p->module->ray_description);
    keep_name(p, p->module->ray_intersection);
    if (p->module->language == KRAIT_WGSL)
        need_rays(p);
}

void print_wgsl_native_type(Printer *p, Type type) {
    const TypeInfo *info = type_info(p->module, type);
    if (info->kind == KIND_COOPERATIVE_MATRIX) {
        need_wgsl_features(p, KRAIT_FEATURE_WGPU_COOPERATIVE_MATRIX);
        p->used_scalars |= SCALAR_BIT(info->element);
    } else {
        need_rays(p);
        // SPIR-V and GLSL do not say which of theirs give vertex positions.
        if (p->module->language != KRAIT_WGSL &&
            (p->module->enabled & KRAIT_FEATURE_WGPU_RAY_QUERY_VERTEX_RETURN))
            type |= WITH_VERTEX_RETURN;
        if (type & WITH_VERTEX_RETURN)
            need_wgsl_features(p, KRAIT_FEATURE_WGPU_RAY_QUERY_VERTEX_RETURN);
    }
    put(p, type_name(p->module, type));
}

static void print_variable_attribute(Printer *p, const char *opening, GlobalId global) {
    p->used_globals[global] = true;
    put(p, opening);
    put_identifier(p, p->global_names[global]);
    put(p, ")");
}

void print_wgsl_stage(Printer *p, const Function *entry) {
    static const char *const depth_tests[] = {"force", "less_equal", "greater_equal", "unchanged"};
    bool is_for_rays = entry->stage >= KRAIT_RAY_GENERATION;
    put(p, "@");
    put(p, stage_names[entry->stage]);
    if (entry->stage > KRAIT_COMPUTE)
        need_wgsl_features(p, is_for_rays ? KRAIT_FEATURE_WGPU_RAY_TRACING_PIPELINE
                                          : KRAIT_FEATURE_WGPU_MESH_SHADER);
    if (entry->mesh_output)
        print_variable_attribute(p, "(", entry->mesh_output);
    if (entry->payload)
        print_variable_attribute(p, is_for_rays ? " @incoming_payload(" : " @payload(",
                                 entry->payload);
    if (p->module->is_native && (entry->has_early_fragment_tests || entry->depth_promises)) {
        put(p, " @early_depth_test(");
        put(p, depth_tests[entry->depth_promises / INTERFACE_DEPTH_LESS]);
        put(p, ")");
    }
}

// ---- Operations ----

static void print_call(Printer *p, const Instruction *instruction) {
    put(p, operation_table[instruction->op].name);
    put(p, "(");
    print_values(p, operands_of(instruction),
                 instruction->op == OP_TRACE_RAY ? 3 : instruction->count);
    put(p, ")");
}

// It stands only in a texture atomic, as that call's first arguments.
static void print_texel(Printer *p, const Instruction *instruction) {
    print_values(p, instruction->operands, instruction->count);
}

static void print_texture_atomic(Printer *p, const Instruction *instruction) {
    put(p, "textureAtomic");
    put(p, operation_table[instruction->op].name + strlen("atomic"));
    put(p, "(");
    print_reference(p, instruction->operands[0], ANYWHERE);
    print_pattern(p, ", $1)", instruction);
}

static void print_matrix_access(Printer *p, const Instruction *instruction) {
    put(p, operation_table[instruction->op].name);
    put(p, instruction->detail ? "T" : "");
    print_pattern(p, instruction->op == OP_COOPERATIVE_LOAD ? "<$T>(&" : "($3, &", instruction);
    print_reference(p, instruction->operands[0], AS_BASE);
    print_pattern(p, "[$1], $2)", instruction);
}

static void print_debug_print(Printer *p, const Instruction *instruction) {
    need_wgsl_features(p, KRAIT_FEATURE_WGPU_DEBUG_PRINTF);
    put(p, "debugPrintf(\"");
    put(p, name_text(p->module, instruction->detail));
    print_pattern(p, instruction->count ? "\", $A)" : "\")", instruction);
}

const Spelling *choose_wgsl_native(Printer *p, const Instruction *instruction) {
    static const Spelling call = {CUSTOM(print_call, PRIMARY)};
    static const Spelling texel = {CUSTOM(print_texel, PRIMARY)};
    static const Spelling texture_atomic = {CUSTOM(print_texture_atomic, PRIMARY)};
    static const Spelling matrix_access = {CUSTOM(print_matrix_access, PRIMARY)};
    static const Spelling debug_print = {CUSTOM(print_debug_print, PRIMARY)};
    static const Spelling sum = {PATTERN("$+0 + $+1", SUM)};
    static const Spelling difference = {PATTERN("$+0 - $+1", SUM)};
    static const Spelling product = {PATTERN("$-0 * $-1", PRODUCT)};
    (void)p;
    switch (instruction->op) {
    case OP_TEXEL_POINTER: return &texel;
    case OP_COOPERATIVE_LOAD:
    case OP_COOPERATIVE_STORE: return &matrix_access;
    case OP_COOPERATIVE_ADD: return &sum;
    case OP_COOPERATIVE_SUBTRACT: return &difference;
    case OP_COOPERATIVE_SCALE: return &product;
    case OP_DEBUG_PRINT: return &debug_print;
    default: return traits_of(instruction->op) & IS_ATOMIC ? &texture_atomic : &call;
    }
}
