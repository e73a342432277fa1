// The capabilities, extensions and version that a module turns out to need.
#include "spirv/writer.h"

typedef struct Extension {
    const char *name;
    uint32_t core_version; // From which it is not named.
    SpvCapability first, last;
} Extension;

enum { NEVER_CORE = 100 };

static const Extension extensions[] = {
    {"SPV_KHR_16bit_storage", 13, SpvCapabilityStorageBuffer16BitAccess,
     SpvCapabilityStorageInputOutput16},
    {"SPV_KHR_8bit_storage", 15, SpvCapabilityStorageBuffer8BitAccess,
     SpvCapabilityStoragePushConstant8},
    {"SPV_EXT_demote_to_helper_invocation", 16, SpvCapabilityDemoteToHelperInvocation,
     SpvCapabilityDemoteToHelperInvocation},
    {"SPV_EXT_shader_atomic_float_add", NEVER_CORE, SpvCapabilityAtomicFloat32AddEXT,
     SpvCapabilityAtomicFloat64AddEXT},
    {"SPV_KHR_shader_draw_parameters", 13, SpvCapabilityDrawParameters,
     SpvCapabilityDrawParameters},
    {"SPV_KHR_multiview", 13, SpvCapabilityMultiView, SpvCapabilityMultiView},
    {"SPV_EXT_descriptor_indexing", 15, SpvCapabilityShaderNonUniform,
     SpvCapabilityStorageTexelBufferArrayNonUniformIndexing},
    {"SPV_KHR_physical_storage_buffer", 15, SpvCapabilityPhysicalStorageBufferAddresses,
     SpvCapabilityPhysicalStorageBufferAddresses},
    {"SPV_EXT_shader_viewport_index_layer", NEVER_CORE, SpvCapabilityShaderViewportIndexLayerEXT,
     SpvCapabilityShaderViewportIndexLayerEXT},
    {"SPV_KHR_fragment_shader_barycentric", NEVER_CORE, SpvCapabilityFragmentBarycentricKHR,
     SpvCapabilityFragmentBarycentricKHR},
    {"SPV_KHR_fragment_shading_rate", NEVER_CORE, SpvCapabilityFragmentShadingRateKHR,
     SpvCapabilityFragmentShadingRateKHR},
    {"SPV_EXT_shader_image_int64", NEVER_CORE, SpvCapabilityInt64ImageEXT,
     SpvCapabilityInt64ImageEXT},
    {"SPV_EXT_mesh_shader", NEVER_CORE, SpvCapabilityMeshShadingEXT, SpvCapabilityMeshShadingEXT},
    {"SPV_KHR_ray_query", NEVER_CORE, SpvCapabilityRayQueryKHR, SpvCapabilityRayQueryKHR},
    {"SPV_KHR_ray_tracing", NEVER_CORE, SpvCapabilityRayTracingKHR, SpvCapabilityRayTracingKHR},
    {"SPV_KHR_ray_tracing_position_fetch", NEVER_CORE, SpvCapabilityRayQueryPositionFetchKHR,
     SpvCapabilityRayQueryPositionFetchKHR},
    {"SPV_KHR_ray_tracing_position_fetch", NEVER_CORE, SpvCapabilityRayTracingPositionFetchKHR,
     SpvCapabilityRayTracingPositionFetchKHR},
    {"SPV_KHR_cooperative_matrix", NEVER_CORE, SpvCapabilityCooperativeMatrixKHR,
     SpvCapabilityCooperativeMatrixKHR},
    {"SPV_KHR_vulkan_memory_model", 15, SpvCapabilityVulkanMemoryModel,
     SpvCapabilityVulkanMemoryModel},
};

void spirv_require(SpirvWriter *w, SpvCapability capability) {
    if (capability == SpvCapabilityShader) // It is always there.
        return;
    for (uint32_t i = 0; i < w->capabilities.count; i++)
        if (w->capabilities.items[i] == (uint32_t)capability)
            return;
    ARRAY_PUSH(w->context, &w->capabilities, capability);
}

void spirv_require_version(SpirvWriter *w, uint32_t version, const char *feature, uint32_t at) {
    if (w->version >= version)
        return;
    if (w->context->options->spirv.version)
        fail(w->context, span_at(at), "'%s' needs SPIR-V 1.%u or later, but the target is 1.%u",
             feature, version % 10, w->version % 10);
    w->version = version;
}

void spirv_require_in(SpirvWriter *w, SpvCapability capability, uint32_t version,
                      const char *feature, uint32_t at) {
    spirv_require_version(w, version, feature, at);
    spirv_require(w, capability);
}

void spirv_require_narrow_access(SpirvWriter *w, Type type, Space space) {
    static const uint16_t narrow_access[][2] = {
        [SPACE_UNIFORM] = {SpvCapabilityUniformAndStorageBuffer16BitAccess,
                           SpvCapabilityUniformAndStorageBuffer8BitAccess},
        [SPACE_STORAGE] = {SpvCapabilityStorageBuffer16BitAccess,
                           SpvCapabilityStorageBuffer8BitAccess},
        [SPACE_IMMEDIATE] = {SpvCapabilityStoragePushConstant16, SpvCapabilityStoragePushConstant8},
    };
    space = space == SPACE_SHADER_RECORD ? SPACE_STORAGE : space;
    if (type_has(w->module, type, HAS_16_BIT))
        spirv_require(w, narrow_access[space][0]);
    if (type_has(w->module, type, HAS_8_BIT))
        spirv_require(w, narrow_access[space][1]);
}

static bool is_extension_used(const SpirvWriter *w, const Extension *extension) {
    for (uint32_t i = 0; i < w->capabilities.count; i++)
        if (w->capabilities.items[i] >= (uint32_t)extension->first &&
            w->capabilities.items[i] <= (uint32_t)extension->last)
            return true;
    return false;
}

static bool has_storage_buffers(const SpirvWriter *w) {
    for (GlobalId id = 1; id < w->globals.count; id++)
        if (w->globals.items[id].id && space_of(global_at(w->module, id)->pointer) == SPACE_STORAGE)
            return true;
    return false;
}

static void name_extension(SpirvWriter *w, Section *output, const char *name) {
    spirv_put_string(w, output, SpvOpExtension, NULL, 0, name, strlen(name));
}

static void import_set(SpirvWriter *w, Section *output, Id set, const char *name) {
    if (set)
        spirv_put_string(w, output, SpvOpExtInstImport, &set, 1, name, strlen(name));
}

void spirv_write_needs(SpirvWriter *w, Section *output) {
    spirv_put(w, output, SpvOpCapability, SPIRV_WORDS(SpvCapabilityShader));
    for (uint32_t i = 0; i < w->capabilities.count; i++)
        spirv_put(w, output, SpvOpCapability, &w->capabilities.items[i], 1);
    if (w->version < 13 && has_storage_buffers(w))
        name_extension(w, output, "SPV_KHR_storage_buffer_storage_class");
    for (uint32_t i = 0; w->capabilities.count && i < COUNT_OF(extensions); i++)
        if (w->version < extensions[i].core_version && is_extension_used(w, &extensions[i]))
            name_extension(w, output, extensions[i].name);
    if (w->printing_set && w->version < 16)
        name_extension(w, output, "SPV_KHR_non_semantic_info");
    import_set(w, output, w->extended_set, "GLSL.std.450");
    import_set(w, output, w->printing_set, "NonSemantic.DebugPrintf");
    SpvAddressingModel addressing =
        w->has_addresses ? SpvAddressingModelPhysicalStorageBuffer64 : SpvAddressingModelLogical;
    SpvMemoryModel model = w->has_memory_model ? SpvMemoryModelVulkan : SpvMemoryModelGLSL450;
    spirv_put(w, output, SpvOpMemoryModel, SPIRV_WORDS(addressing, model));
}
