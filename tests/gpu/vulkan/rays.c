/* Acceleration structures and ray tracing pipelines. Their memory is the end of the one buffer. */
#include "runner.h"

#include <string.h>

enum { TRIANGLE, BOX, INSTANCES };
enum { STRUCTURE_SIZE = 1 << 18, TRIANGLE_SIZE = 9 * sizeof(float), RECORD_SIZE = 64 };

/* The three structures come first. */
enum {
    SCRATCH_OFFSET = RAY_MEMORY_OFFSET + 3 * STRUCTURE_SIZE,
    INSTANCES_OFFSET = SCRATCH_OFFSET + STRUCTURE_SIZE,
    RECORDS_OFFSET = INSTANCES_OFFSET + 1024
};

static void build_structure(Job *job, uint32_t which, VkGeometryTypeKHR type,
                            VkAccelerationStructureGeometryDataKHR data) {
    enum { ALLOW_DATA_ACCESS = 0x800 }; /* Newer than the headers. */
    const Device *device = job->device;
    VkAccelerationStructureTypeKHR level = which == INSTANCES
                                               ? VK_ACCELERATION_STRUCTURE_TYPE_TOP_LEVEL_KHR
                                               : VK_ACCELERATION_STRUCTURE_TYPE_BOTTOM_LEVEL_KHR;
    VkAccelerationStructureCreateInfoKHR create = {
        TYPE(ACCELERATION_STRUCTURE_CREATE_INFO_KHR), .buffer = device->buffer,
        .offset = RAY_MEMORY_OFFSET + which * STRUCTURE_SIZE, .size = STRUCTURE_SIZE,
        .type = level};
    CHECK(EXTENDED(device, vkCreateAccelerationStructureKHR)(device->handle, &create, NULL,
                                                             &job->structures[which]));
    VkAccelerationStructureGeometryKHR geometry = {TYPE(ACCELERATION_STRUCTURE_GEOMETRY_KHR),
                                                   .geometryType = type, .geometry = data};
    VkAccelerationStructureBuildGeometryInfoKHR build = {
        TYPE(ACCELERATION_STRUCTURE_BUILD_GEOMETRY_INFO_KHR),
        .type = level,
        .flags = ALLOW_DATA_ACCESS,
        .dstAccelerationStructure = job->structures[which],
        .geometryCount = 1,
        .pGeometries = &geometry,
        .scratchData = {device->address + SCRATCH_OFFSET}};
    const VkAccelerationStructureBuildRangeInfoKHR range = {which == INSTANCES ? 2 : 1};
    const VkAccelerationStructureBuildRangeInfoKHR *ranges = &range;
    EXTENDED(device, vkCmdBuildAccelerationStructuresKHR)(device->commands, 1, &build, &ranges);
    full_barrier(device);
}

static void place_instance(const Job *job, uint32_t which) {
    const Device *device = job->device;
    VkAccelerationStructureDeviceAddressInfoKHR info = {
        TYPE(ACCELERATION_STRUCTURE_DEVICE_ADDRESS_INFO_KHR),
        .accelerationStructure = job->structures[which]};
    VkAccelerationStructureInstanceKHR instance = {
        {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 1}}},
        .instanceCustomIndex = 7 + which,
        .mask = 1 << which,
        .accelerationStructureReference =
            EXTENDED(device, vkGetAccelerationStructureDeviceAddressKHR)(device->handle, &info)};
    memcpy(device->memory + INSTANCES_OFFSET + which * sizeof instance, &instance, sizeof instance);
}

VkAccelerationStructureKHR build_scene(Job *job, Span shapes) {
    VkDeviceAddress address = job->device->address;
    VkAccelerationStructureGeometryDataKHR triangle = {
        .triangles = {TYPE(ACCELERATION_STRUCTURE_GEOMETRY_TRIANGLES_DATA_KHR),
                      .vertexFormat = VK_FORMAT_R32G32B32_SFLOAT,
                      .vertexData = {address + shapes.offset + 6 * sizeof(float)},
                      .vertexStride = TRIANGLE_SIZE / 3, .maxVertex = 2,
                      .indexType = VK_INDEX_TYPE_NONE_KHR}};
    VkAccelerationStructureGeometryDataKHR box = {
        .aabbs = {TYPE(ACCELERATION_STRUCTURE_GEOMETRY_AABBS_DATA_KHR),
                  .data = {address + shapes.offset}, .stride = sizeof(VkAabbPositionsKHR)}};
    VkAccelerationStructureGeometryDataKHR instances = {
        .instances = {TYPE(ACCELERATION_STRUCTURE_GEOMETRY_INSTANCES_DATA_KHR),
                      .data = {address + INSTANCES_OFFSET}}};
    build_structure(job, TRIANGLE, VK_GEOMETRY_TYPE_TRIANGLES_KHR, triangle);
    build_structure(job, BOX, VK_GEOMETRY_TYPE_AABBS_KHR, box);
    place_instance(job, TRIANGLE);
    place_instance(job, BOX);
    build_structure(job, INSTANCES, VK_GEOMETRY_TYPE_INSTANCES_KHR, instances);
    return job->structures[INSTANCES];
}

void destroy_scene(Job *job) {
    PFN_vkDestroyAccelerationStructureKHR destroy =
        EXTENDED(job->device, vkDestroyAccelerationStructureKHR);
    for (size_t i = 0; i < COUNT(job->structures) && job->structures[i]; i++)
        destroy(job->device->handle, job->structures[i], NULL);
}

/* A pipeline may lack the last two of each. */
enum { GENERATION, MISS, CLOSEST_HIT, ANY_HIT, INTERSECTION, CALLABLE };
enum { GENERATION_GROUP, MISS_GROUP, TRIANGLE_GROUP, BOX_GROUP, CALLABLE_GROUP, GROUP_COUNT };

static VkRayTracingShaderGroupCreateInfoKHR describe_group(uint32_t group) {
    const uint32_t unused = VK_SHADER_UNUSED_KHR;
    VkRayTracingShaderGroupCreateInfoKHR info = {TYPE(RAY_TRACING_SHADER_GROUP_CREATE_INFO_KHR),
                                                 .generalShader = unused, unused, unused, unused};
    if (group != TRIANGLE_GROUP && group != BOX_GROUP) {
        info.generalShader = group == CALLABLE_GROUP ? CALLABLE : group;
        return info;
    }
    info.type = group == BOX_GROUP ? VK_RAY_TRACING_SHADER_GROUP_TYPE_PROCEDURAL_HIT_GROUP_KHR
                                   : VK_RAY_TRACING_SHADER_GROUP_TYPE_TRIANGLES_HIT_GROUP_KHR;
    info.closestHitShader = CLOSEST_HIT;
    info.anyHitShader = ANY_HIT;
    info.intersectionShader = group == BOX_GROUP ? INTERSECTION : unused;
    return info;
}

static VkPipeline create_ray_pipeline(Job *job, const json_t *trace, uint32_t stage_count) {
    static const VkShaderStageFlagBits kinds[] = {
        VK_SHADER_STAGE_RAYGEN_BIT_KHR,       VK_SHADER_STAGE_MISS_BIT_KHR,
        VK_SHADER_STAGE_CLOSEST_HIT_BIT_KHR,  VK_SHADER_STAGE_ANY_HIT_BIT_KHR,
        VK_SHADER_STAGE_INTERSECTION_BIT_KHR, VK_SHADER_STAGE_CALLABLE_BIT_KHR};
    VkPipelineShaderStageCreateInfo stages[COUNT(kinds)];
    for (uint32_t i = 0; i < stage_count && i < COUNT(kinds); i++)
        stages[i] = create_stage(
            job, i ? json_array_get(field(trace, "ray_stages"), i - 1) : field(trace, "shader"),
            kinds[i]);
    VkRayTracingShaderGroupCreateInfoKHR groups[GROUP_COUNT];
    for (uint32_t group = 0; group < GROUP_COUNT; group++)
        groups[group] = describe_group(group);
    VkRayTracingPipelineCreateInfoKHR info = {TYPE(RAY_TRACING_PIPELINE_CREATE_INFO_KHR),
                                              .stageCount = stage_count,
                                              .pStages = stages,
                                              .groupCount = stage_count - 1,
                                              .pGroups = groups,
                                              .maxPipelineRayRecursionDepth = 1,
                                              .layout = job->layout};
    VkPipeline pipeline;
    CHECK(EXTENDED(job->device, vkCreateRayTracingPipelinesKHR)(
        job->device->handle, VK_NULL_HANDLE, VK_NULL_HANDLE, 1, &info, NULL, &pipeline));
    return pipeline;
}

static VkStridedDeviceAddressRegionKHR table_of(const Device *device, uint32_t group,
                                                VkDeviceSize count) {
    VkDeviceSize offset = RECORDS_OFFSET + (VkDeviceSize)group * RECORD_SIZE;
    return (VkStridedDeviceAddressRegionKHR){device->address + offset, RECORD_SIZE,
                                             count * RECORD_SIZE};
}

void record_trace(Job *job, const json_t *trace) {
    enum { HANDLE_SIZE = 32 };
    const Device *device = job->device;
    uint32_t group_count = (uint32_t)json_array_size(field(trace, "ray_stages"));
    VkPipeline pipeline = create_ray_pipeline(job, trace, group_count + 1);
    use_pipeline(job, VK_PIPELINE_BIND_POINT_RAY_TRACING_KHR, pipeline);
    for (uint32_t group = 0; group < group_count; group++) {
        uint32_t offset = RECORDS_OFFSET + group * RECORD_SIZE;
        uint32_t data = 100 + group;
        CHECK(EXTENDED(device, vkGetRayTracingShaderGroupHandlesKHR)(
            device->handle, pipeline, group, 1, HANDLE_SIZE, device->memory + offset));
        memcpy(device->memory + offset + HANDLE_SIZE, &data, sizeof data);
    }
    VkStridedDeviceAddressRegionKHR tables[] = {
        table_of(device, GENERATION_GROUP, 1), table_of(device, MISS_GROUP, 1),
        table_of(device, TRIANGLE_GROUP, 1 + (group_count > BOX_GROUP)),
        table_of(device, CALLABLE_GROUP, group_count > CALLABLE_GROUP)};
    PFN_vkCmdTraceRaysKHR trace_rays = EXTENDED(device, vkCmdTraceRaysKHR);
    trace_rays(device->commands, &tables[0], &tables[1], &tables[2], &tables[3],
               number_at(trace, "workgroups", 0), number_at(trace, "workgroups", 1),
               number_at(trace, "workgroups", 2));
}
