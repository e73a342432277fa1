/* Runs jobs on Vulkan 1.3. A request's memory is read straight into one mapped buffer, of which
 * every buffer binding, vertex buffer and texture upload is a range. */
#ifndef RUNNER_H
#define RUNNER_H

#include "../common/wire.h"

#include <vulkan/vulkan.h>

#define TYPE(name) .sType = VK_STRUCTURE_TYPE_##name
#define CHECK(call) check_result(call, #call)
#define EXTENDED(device, name) ((PFN_##name)vkGetDeviceProcAddr((device)->handle, #name))

enum {
    MEMORY_SIZE = 256 << 20,
    RAY_MEMORY_OFFSET = MEMORY_SIZE - (2 << 20), /* A request must end before it. */
    MAX_STAGES = 6,
    MAX_GROUPS = 8,
    MAX_BINDINGS = 128,
    MAX_STEPS = 8,
    MAX_IMMEDIATE_SIZE = 256
};

typedef struct Device {
    VkPhysicalDevice physical;
    VkDevice handle;
    VkQueue queue;
    VkCommandBuffer commands;
    VkDescriptorPool descriptors;
    VkBuffer buffer;
    VkDeviceAddress address;
    uint8_t *memory;
    VkPipeline dirty_workgroup;
} Device;

typedef struct Binding {
    Slot slot;
    uint32_t element; /* Those of an array come in order. */
    VkDescriptorType type;
    VkDescriptorBufferInfo buffer;
    VkDescriptorImageInfo image;
    VkBufferView texels;
    VkAccelerationStructureKHR scene;
} Binding;

typedef struct Image {
    VkImage handle;
    VkDeviceMemory memory;
    VkImageView view;
    VkFormat format;
    VkImageAspectFlags aspect;
    VkExtent3D extent;
    VkSampleCountFlagBits samples;
} Image;

typedef struct Specialisation {
    VkSpecializationInfo info;
    VkSpecializationMapEntry entries[16];
} Specialisation;

/* What one job creates, all destroyed after it. */
typedef struct Job {
    const Device *device;
    const Request *request;
    Binding bindings[MAX_BINDINGS];
    Image images[MAX_BINDINGS]; /* In the order of the request's textures. */
    uint32_t binding_count, image_count, group_count, pipeline_count, module_count;
    VkDescriptorSetLayout set_layouts[MAX_GROUPS];
    VkDescriptorSet sets[MAX_GROUPS];
    VkPipelineLayout layout;
    VkPipeline pipelines[MAX_STEPS];
    VkShaderModule modules[MAX_STAGES * MAX_STEPS];
    Specialisation specialisations[MAX_STAGES]; /* For the latest modules. */
    VkAccelerationStructureKHR structures[3];
} Job;

/* device.c */
void check_result(VkResult result, const char *call);
Device open_device(void);
VkDeviceMemory allocate_memory(const Device *device, VkMemoryRequirements needs);
void full_barrier(const Device *device);

/* bindings.c */
Binding *add_binding(Job *job, const json_t *resource, VkDescriptorType type);
void add_buffer(Job *job, const json_t *buffer);
void create_descriptors(Job *job);
void destroy_bindings(Job *job);

/* textures.c */
VkCompareOp compare_field(const json_t *object, const char *name);
void add_texture(Job *job, const json_t *texture);
void add_sampler(Job *job, const json_t *sampler);
void read_textures(const Job *job);
void destroy_textures(Job *job);

/* draw.c */
void record_draw(Job *job, const json_t *draw);

/* rays.c */
VkAccelerationStructureKHR build_scene(Job *job, Span shapes);
void destroy_scene(Job *job);
void record_trace(Job *job, const json_t *trace);

/* pipelines.c */
VkPipelineShaderStageCreateInfo create_stage(Job *job, const json_t *shader,
                                             VkShaderStageFlagBits stage);
void use_pipeline(Job *job, VkPipelineBindPoint point, VkPipeline pipeline);
void record_dispatch(Job *job, const json_t *dispatch);
void destroy_pipelines(Job *job);

#endif
