#include "ir/capabilities.h"

#include "ir/native.h"

static const struct {
    const char *name, *user;
} capability_table[CAPABILITY_COUNT] = {
#define CAPABILITY(id, user) {#id, user},
#include "ir/capabilities.def"
};

static bool is_capability_name(const char *given, const char *name) {
    while (*name &&
           (*given == *name || (*name >= 'A' && *name <= 'Z' && *given == *name - 'A' + 'a'))) {
        given++;
        name++;
    }
    return !*given && !*name;
}

PUBLIC uint64_t krait_capability_named(const char *name) {
    for (uint32_t i = 0; name && i < CAPABILITY_COUNT; i++)
        if (is_capability_name(name, capability_table[i].name))
            return (uint64_t)1 << i;
    return 0;
}

PUBLIC const char *krait_capability_name(uint64_t capability) {
    bool exists = is_power_of_two(capability) && lowest_bit(capability) < CAPABILITY_COUNT;
    return exists ? capability_table[lowest_bit(capability)].name : NULL;
}

typedef struct Survey {
    const Module *module;
    CapabilityUses uses;
    bool *seen_types;
    uint32_t at;
} Survey;

static void need_if(Survey *s, bool is_needed, Capability capability) {
    if (is_needed && !(s->uses.used >> capability & 1)) {
        s->uses.used |= (uint64_t)1 << capability;
        s->uses.first_at[capability] = s->at;
    }
}

// ---- Types and variables ----

static void survey_interface(Survey *s, Interface interface) {
    Builtin builtin = interface.builtin;
    need_if(s, builtin == BUILTIN_PRIMITIVE_INDEX, CAN_PRIMITIVE_INDEX);
    need_if(s, builtin == BUILTIN_CLIP_DISTANCES, CAN_CLIP_DISTANCES);
    need_if(s, builtin == BUILTIN_CULL_DISTANCES, CAN_CULL_DISTANCE);
    need_if(s, builtin == BUILTIN_VIEW_INDEX, CAN_MULTIVIEW);
    need_if(s, builtin == BUILTIN_DRAW_INDEX, CAN_DRAW_INDEX);
    need_if(s, builtin == BUILTIN_POINT_INDEX, CAN_MESH_SHADER_POINT_TOPOLOGY);
    need_if(s, builtin == BUILTIN_BARYCENTRIC || builtin == BUILTIN_BARYCENTRIC_LINEAR,
            CAN_SHADER_BARYCENTRICS);
    need_if(s, builtin == BUILTIN_SAMPLE_INDEX || interface.sampling == SAMPLING_SAMPLE,
            CAN_MULTISAMPLED_SHADING);
    need_if(s, builtin_table[builtin].features & KRAIT_FEATURE_SUBGROUPS, CAN_SUBGROUP);
    need_if(s, builtin == BUILTIN_HIT_VERTICES, CAN_RAY_HIT_VERTEX_POSITION);
    need_if(s, interface.flags & INTERFACE_BLEND_SOURCE_1, CAN_DUAL_SOURCE_BLENDING);
    need_if(s, interface.flags & INTERFACE_PER_VERTEX, CAN_PER_VERTEX);
    need_if(s, interface.flags & INTERFACE_PER_PRIMITIVE, CAN_MESH_SHADER);
}

static void survey_texture(Survey *s, const TypeInfo *info) {
    Texture texture = info->texture;
    const char *format = format_table[texture.format].name;
    need_if(s, texture.dimension == DIMENSION_CUBE && (texture.flags & TEXTURE_ARRAYED),
            CAN_CUBE_ARRAY_TEXTURES);
    need_if(s, texture.flags & TEXTURE_EXTERNAL, CAN_TEXTURE_EXTERNAL);
    need_if(s, strstr(format, "16") && strstr(format, "norm"),
            CAN_STORAGE_TEXTURE_16BIT_NORM_FORMATS);
    need_if(s, info->count, CAN_TEXTURE_ATOMIC);
    need_if(s, texture.format == FORMAT_R64UINT, CAN_TEXTURE_INT64_ATOMIC);
}

static void survey_scalar(Survey *s, Type scalar) {
    need_if(s, scalar == TYPE_F64, CAN_FLOAT64);
    need_if(s, scalar == TYPE_F16, CAN_SHADER_FLOAT16);
    need_if(s, scalar == TYPE_I64 || scalar == TYPE_U64, CAN_SHADER_INT64);
    need_if(s, scalar == TYPE_I16 || scalar == TYPE_U16, CAN_SHADER_INT16);
}

static void survey_type(Survey *s, Type type) {
    type = pointee_of(type);
    if (s->seen_types[type])
        return;
    s->seen_types[type] = true;
    const TypeInfo *info = type_info(s->module, type);
    bool is_for_rays = info->kind == KIND_RAY_QUERY || info->kind == KIND_ACCELERATION_STRUCTURE;
    need_if(s, info->kind == KIND_RAY_QUERY, CAN_RAY_QUERY);
    need_if(s, is_for_rays && (type & WITH_VERTEX_RETURN), CAN_RAY_HIT_VERTEX_POSITION);
    need_if(s, info->kind == KIND_COOPERATIVE_MATRIX, CAN_COOPERATIVE_MATRIX);
    need_if(s, info->kind == KIND_ATOMIC && info->size == 8, CAN_SHADER_INT64_ATOMIC_MIN_MAX);
    need_if(s, info->kind == KIND_ATOMIC && info->element == TYPE_F32, CAN_SHADER_FLOAT32_ATOMIC);
    if (info->kind == KIND_SCALAR)
        survey_scalar(s, type);
    if (info->kind == KIND_TEXTURE)
        survey_texture(s, info);
    survey_type(s, info->element);
    for (uint32_t i = 0; info->kind == KIND_STRUCT && i < info->count; i++) {
        survey_interface(s, info->members[i].interface);
        survey_type(s, info->members[i].type);
    }
}

// As the first four of a binding array's capabilities are ordered, or 4 for acceleration
// structures.
static uint32_t kind_of_binding_array(const Module *module, const Global *global) {
    const TypeInfo *element =
        type_info(module, type_info(module, pointee_of(global->pointer))->element);
    if (space_of(global->pointer) != SPACE_HANDLE)
        return space_of(global->pointer) == SPACE_UNIFORM ? 1 : 3;
    if (element->kind == KIND_ACCELERATION_STRUCTURE)
        return 4;
    return element->kind == KIND_TEXTURE && (element->texture.flags & TEXTURE_STORAGE) ? 2 : 0;
}

static void survey_global(Survey *s, const Global *global) {
    Space space = space_of(global->pointer);
    s->at = global->at;
    survey_type(s, global->pointer);
    survey_interface(s, global->interface);
    need_if(s, space == SPACE_IMMEDIATE, CAN_IMMEDIATES);
    need_if(s, space == SPACE_TASK_PAYLOAD, CAN_MESH_SHADER);
    need_if(s, space >= SPACE_RAY_PAYLOAD, CAN_RAY_TRACING_PIPELINE);
    need_if(s, global->qualifiers & QUALIFIER_COHERENT, CAN_MEMORY_DECORATION_COHERENT);
    need_if(s, global->qualifiers & QUALIFIER_VOLATILE, CAN_MEMORY_DECORATION_VOLATILE);
    if (global->is_binding_array) {
        uint32_t kind = kind_of_binding_array(s->module, global);
        need_if(s, true,
                kind == 4 ? CAN_ACCELERATION_STRUCTURE_BINDING_ARRAY
                          : (Capability)(CAN_TEXTURE_AND_SAMPLER_BINDING_ARRAY + kind));
    }
}

// ---- Functions ----

static bool is_ever_used(const Function *function, Value value) {
    for (const Instruction *next = function->code + value; next < function->code + function->count;
         next++)
        for (uint32_t i = 0; i < next->count; i++)
            if (operands_of(next)[i] == value)
                return true;
    return false;
}

static void survey_atomic(Survey *s, const Function *function, Value value) {
    const Instruction *atomic = &function->code[value];
    Type pointer = function->code[atomic->operands[0]].type;
    Type held = pointee_of(pointer);
    held = kind_of(s->module, held) == KIND_ATOMIC ? type_info(s->module, held)->element : held;
    need_if(s, space_of(pointer) == SPACE_TEXEL, CAN_TEXTURE_ATOMIC);
    need_if(s, held == TYPE_F32, CAN_SHADER_FLOAT32_ATOMIC);
    if ((held != TYPE_I64 && held != TYPE_U64) ||
        (s->uses.used & CAPABILITY_BIT(SHADER_INT64_ATOMIC_ALL_OPS)))
        return;
    bool is_plain = (atomic->op == OP_ATOMIC_MIN || atomic->op == OP_ATOMIC_MAX) &&
                    space_of(pointer) != SPACE_WORKGROUP &&
                    space_of(pointer) != SPACE_TASK_PAYLOAD && !is_ever_used(function, value);
    need_if(s, !is_plain, CAN_SHADER_INT64_ATOMIC_ALL_OPS);
    need_if(s, is_plain && space_of(pointer) != SPACE_TEXEL, CAN_SHADER_INT64_ATOMIC_MIN_MAX);
}

static void survey_choice(Survey *s, const Function *function, const Instruction *step) {
    const Instruction *array = &function->code[step->operands[0]];
    Value index = step->operands[1];
    uint32_t flags = step->flags | (is_constant(index) ? 0 : function->code[index].flags);
    if (array->op != OP_GLOBAL || !(flags & FLAG_NON_UNIFORM) ||
        !global_at(s->module, array->detail)->is_binding_array)
        return;
    uint32_t kind = kind_of_binding_array(s->module, global_at(s->module, array->detail));
    need_if(s, kind < 4,
            (Capability)(CAN_TEXTURE_AND_SAMPLER_BINDING_ARRAY_NON_UNIFORM_INDEXING + kind));
}

static void survey_instruction(Survey *s, const Function *function, Value value) {
    const Instruction *instruction = &function->code[value];
    Op op = instruction->op;
    bool is_for_subgroups = (traits_of(op) & (NEEDS_SUBGROUP | IS_NATIVE)) == NEEDS_SUBGROUP;
    s->at = instruction->at;
    survey_type(s, instruction->type);
    need_if(s, is_for_subgroups, CAN_SUBGROUP);
    need_if(s, is_for_subgroups && function->stage == KRAIT_VERTEX, CAN_SUBGROUP_VERTEX_STAGE);
    need_if(s, op == OP_SUBGROUP_BARRIER, CAN_SUBGROUP_BARRIER);
    // These may have only a constant of the type.
    need_if(s, op == OP_COOPERATIVE_STORE || op == OP_COOPERATIVE_LENGTH, CAN_COOPERATIVE_MATRIX);
    need_if(s, op == OP_RAY_QUERY_COMMITTED_VERTICES || op == OP_RAY_QUERY_CANDIDATE_VERTICES,
            CAN_RAY_HIT_VERTEX_POSITION);
    need_if(s, op == OP_DEBUG_PRINT, CAN_DEBUG_PRINTF);
    need_if(s, op == OP_QUANTIZE_TO_F16 || op == OP_PACK_2X16_FLOAT || op == OP_UNPACK_2X16_FLOAT,
            CAN_SHADER_FLOAT16_IN_FLOAT32);
    if (traits_of(op) & IS_ATOMIC)
        survey_atomic(s, function, value);
    else if (op == OP_ELEMENT_POINTER)
        survey_choice(s, function, instruction);
    else if (op == OP_GLOBAL)
        survey_global(s, global_at(s->module, instruction->detail));
}

static void survey_function(Survey *s, const Function *function) {
    s->at = function->at;
    need_if(s, function->stage == KRAIT_TASK || function->stage == KRAIT_MESH, CAN_MESH_SHADER);
    need_if(s, function->stage >= KRAIT_RAY_GENERATION, CAN_RAY_TRACING_PIPELINE);
    need_if(s, function->has_early_fragment_tests || function->depth_promises,
            CAN_EARLY_DEPTH_TEST);
    survey_type(s, function->result);
    survey_interface(s, function->result_interface);
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        s->at = function->parameters[i].at;
        survey_interface(s, function->parameters[i].interface);
    }
    for (Value value = 1; value < function->count; value++)
        survey_instruction(s, function, value);
}

static Survey survey_functions(const Module *module) {
    Survey s = {module, .seen_types = ALLOCATE_ZEROED(module->context, bool,
                                                      FIRST_TABLE_TYPE + module->types.count)};
    for (uint32_t i = 0; i < module->order.count; i++)
        survey_function(&s, function_at(module, module->order.items[i]));
    return s;
}

CapabilityUses find_capabilities(const Module *module) {
    return survey_functions(module).uses;
}

void check_capabilities(const Module *module) {
    uint64_t missing = module->context->options->missing_capabilities;
    if (!(missing & CAPABILITY_BIT(SHADER_INT64_ATOMIC_ALL_OPS)))
        missing &= ~CAPABILITY_BIT(SHADER_INT64_ATOMIC_MIN_MAX);
    Survey s = survey_functions(module);
    for (GlobalId id = 1; id < module->globals.count; id++)
        survey_global(&s, global_at(module, id));
    for (uint64_t bits = s.uses.used & missing; bits; bits &= bits - 1)
        report(module->context, KRAIT_ERROR, span_at(s.uses.first_at[lowest_bit(bits)]),
               "%s needs the capability %s, which is turned off",
               capability_table[lowest_bit(bits)].user, capability_table[lowest_bit(bits)].name);
    stop_after_errors(module->context);
}

void refuse_capabilities(const Module *module, uint64_t lacking, const char *target) {
    CapabilityUses uses = find_capabilities(module);
    if (!(uses.used & lacking))
        return;
    uint32_t first = lowest_bit(uses.used & lacking);
    fail(module->context, span_at(uses.first_at[first]), "%s cannot be written in %s",
         capability_table[first].user, target);
}
