// The decorations on an entry point's inputs and outputs.
#include "ir/imported.h"
#include "spirv/counterparts.h"
#include "spirv/writer.h"

// Mesh shading and ray tracing bring these builtins with them.
static SpirvBuiltin builtin_in_stage(Builtin builtin, Space space, krait_stage stage) {
    SpirvBuiltin row = spirv_builtin(builtin, space);
    if (stage > KRAIT_COMPUTE && (builtin == BUILTIN_PRIMITIVE_INDEX || builtin == BUILTIN_LAYER ||
                                  builtin == BUILTIN_VIEWPORT_INDEX))
        row.capability = 0;
    if (stage >= KRAIT_RAY_GENERATION && builtin == BUILTIN_INSTANCE_INDEX)
        row.builtin = SpvBuiltInInstanceId;
    return row;
}

// A ray's invocation may move to another subgroup, and reporting a hit shortens the ray.
static bool changes_while_running(const SpirvWriter *w, Builtin builtin, krait_stage stage) {
    if (builtin == BUILTIN_SUBGROUP_INVOCATION_ID || builtin == BUILTIN_SUBGROUP_SIZE)
        return stage >= KRAIT_RAY_GENERATION;
    return builtin == BUILTIN_HELPER_INVOCATION
               ? w->version >= 16
               : builtin == BUILTIN_RAY_T_CURRENT_MAX && stage == KRAIT_INTERSECTION;
}

static void decorate_builtin(SpirvWriter *w, Id id, const Global *global, krait_stage stage) {
    Builtin builtin = global->interface.builtin;
    SpirvBuiltin row = builtin_in_stage(builtin, space_of(global->pointer), stage);
    DECORATE(w, id, SpvDecorationBuiltIn, row.builtin);
    if (!w->has_memory_model && changes_while_running(w, builtin, stage))
        DECORATE(w, id, SpvDecorationVolatile);
    if (row.capability)
        spirv_require(w, row.capability);
    if (row.capability == SpvCapabilityGroupNonUniform)
        spirv_require_version(w, 13, builtin_table[builtin].name, global->at);
}

// A variable, or one member of a block.
typedef struct Decorated {
    Id id;
    uint32_t member; // Counted from one.
} Decorated;

// The words are the decoration and its operands.
static ALWAYS_INLINE void put_decoration(SpirvWriter *w, Decorated target, const uint32_t *words,
                                         uint32_t count) {
    uint32_t *place =
        spirv_begin(w, &w->annotations, target.member ? SpvOpMemberDecorate : SpvOpDecorate,
                    count + (target.member ? 2 : 1));
    *place++ = target.id;
    if (target.member)
        *place++ = target.member - 1;
    memcpy(place, words, count * sizeof *words);
}

static void mark_as(SpirvWriter *w, Decorated target, SpvDecoration decoration) {
    put_decoration(w, target, SPIRV_WORDS(decoration));
}

static void decorate_interpolation(SpirvWriter *w, Decorated target, Interface interface) {
    if (interface.flags & INTERFACE_PER_VERTEX) {
        mark_as(w, target, SpvDecorationPerVertexKHR);
        spirv_require(w, SpvCapabilityFragmentBarycentricKHR);
    }
    if (interface.interpolation == INTERPOLATION_FLAT)
        mark_as(w, target, SpvDecorationFlat);
    else if (interface.interpolation == INTERPOLATION_LINEAR)
        mark_as(w, target, SpvDecorationNoPerspective);
    if (interface.sampling == SAMPLING_CENTROID)
        mark_as(w, target, SpvDecorationCentroid);
    if (interface.sampling == SAMPLING_SAMPLE) {
        mark_as(w, target, SpvDecorationSample);
        spirv_require(w, SpvCapabilitySampleRateShading);
    }
}

static void decorate_interface(SpirvWriter *w, Decorated target, Interface interface, Space space,
                               krait_stage stage) {
    if (interface.flags & INTERFACE_LOCATION)
        put_decoration(w, target, SPIRV_WORDS(SpvDecorationLocation, interface.location));
    if (interface.component)
        put_decoration(w, target, SPIRV_WORDS(SpvDecorationComponent, interface.component));
    if (interface.flags & (INTERFACE_BLEND_SOURCE_0 | INTERFACE_BLEND_SOURCE_1))
        put_decoration(
            w, target,
            SPIRV_WORDS(SpvDecorationIndex, (interface.flags & INTERFACE_BLEND_SOURCE_1) != 0));
    if ((interface.flags & INTERFACE_INVARIANT) && space == SPACE_OUTPUT)
        mark_as(w, target, SpvDecorationInvariant);
    if (interface.flags & INTERFACE_PER_PRIMITIVE)
        mark_as(w, target, SpvDecorationPerPrimitiveEXT);
    // Vulkan allows no interpolation on a vertex's inputs or a fragment's outputs.
    if (stage == KRAIT_FRAGMENT ? space == SPACE_INPUT : space == SPACE_OUTPUT)
        decorate_interpolation(w, target, interface);
}

static bool has_member_with(const TypeInfo *info, uint8_t flags) {
    for (uint32_t i = 0; i < info->count; i++)
        if (info->members[i].interface.flags & flags)
            return true;
    return false;
}

static bool has_decorated_member(const TypeInfo *info) {
    for (uint32_t i = 0; i < info->count; i++) {
        Interface own = info->members[i].interface;
        if (own.flags || own.interpolation || own.sampling)
            return true;
    }
    return false;
}

// Either a block has a location or all its members do. Returns whether they do.
static bool decorate_members(SpirvWriter *w, Type type, const Global *global, krait_stage stage) {
    const TypeInfo *info = type_info(w->module, type);
    bool has_locations = has_member_with(info, INTERFACE_LOCATION);
    if (spirv_recall(w, MEMO_STAGE_BLOCK, type))
        return has_locations;
    Id id = spirv_remember(w, MEMO_STAGE_BLOCK, type, spirv_type(w, type));
    // Drivers heed the decorations of members only in a block.
    if (has_decorated_member(info))
        DECORATE(w, id, SpvDecorationBlock);
    uint32_t next = global->interface.location;
    for (uint32_t i = 0; i < info->count; i++) {
        Interface interface = info->members[i].interface;
        if (has_locations && !(interface.flags & INTERFACE_LOCATION)) {
            interface.flags |= INTERFACE_LOCATION;
            interface.location = next;
        }
        next = interface.location + location_count(w->module, info->members[i].type);
        decorate_interface(w, (Decorated){id, i + 1}, interface, space_of(global->pointer), stage);
    }
    return has_locations;
}

void spirv_require_stage_variable(SpirvWriter *w, const Global *global) {
    const TypeInfo *info = type_info(w->module, pointee_of(global->pointer));
    if ((global->interface.flags & INTERFACE_PER_PRIMITIVE) ||
        (info->kind == KIND_STRUCT && has_member_with(info, INTERFACE_PER_PRIMITIVE)))
        spirv_require_in(w, SpvCapabilityMeshShadingEXT, 14, "per_primitive", global->at);
}

void spirv_decorate_stage_variable(SpirvWriter *w, Id id, const Global *global, krait_stage stage) {
    Interface interface = global->interface;
    Type type = pointee_of(global->pointer);
    if (type_has(w->module, type, HAS_16_BIT))
        spirv_require(w, SpvCapabilityStorageInputOutput16);
    while (kind_of(w->module, type) == KIND_ARRAY)
        type = type_info(w->module, type)->element;
    interface.flags &= (uint8_t)~INTERFACE_LOCATION;
    if (interface.builtin)
        decorate_builtin(w, id, global, stage);
    else if (type < FIRST_TABLE_TYPE || !decorate_members(w, type, global, stage))
        interface.flags |= INTERFACE_LOCATION;
    // Vulkan wants a fragment's integer inputs to be flat, even the builtin ones.
    if (stage == KRAIT_FRAGMENT && is_made_of(type, INTEGERS | SCALAR_BIT(TYPE_F64)) &&
        !(interface.flags & INTERFACE_PER_VERTEX))
        interface.interpolation = INTERPOLATION_FLAT;
    decorate_interface(w, (Decorated){id}, interface, space_of(global->pointer), stage);
}
