// Arrays of textures, samplers or buffers at one binding, indexed at run time.
//
// Vulkan must be told when the index differs between invocations.
#include "ir/native.h"
#include "spirv/writer.h"

typedef struct IndexingCapabilities {
    uint16_t dynamic, non_uniform;
} IndexingCapabilities;

#define INDEXING(kind)                                                                          \
    (IndexingCapabilities) {                                                                    \
        SpvCapability##kind##ArrayDynamicIndexing, SpvCapability##kind##ArrayNonUniformIndexing \
    }

static IndexingCapabilities indexing_capabilities(const Module *module, Type pointer) {
    if (space_of(pointer) != SPACE_HANDLE)
        return space_of(pointer) == SPACE_UNIFORM ? INDEXING(UniformBuffer)
                                                  : INDEXING(StorageBuffer);
    const TypeInfo *info = type_info(module, pointee_of(pointer));
    if (info->kind == KIND_ACCELERATION_STRUCTURE) // These need no capability.
        return (IndexingCapabilities){SpvCapabilityShader, SpvCapabilityShader};
    uint32_t flags = info->kind == KIND_TEXTURE ? info->texture.flags : 0;
    if (flags & TEXTURE_SUBPASS)
        return INDEXING(InputAttachment);
    if (flags & TEXTURE_BUFFER)
        return flags & TEXTURE_STORAGE ? INDEXING(StorageTexelBuffer)
                                       : INDEXING(UniformTexelBuffer);
    return flags & TEXTURE_STORAGE ? INDEXING(StorageImage) : INDEXING(SampledImage);
}

void spirv_find_binding_arrays(SpirvWriter *w) {
    for (GlobalId id = 1; id < w->module->globals.count; id++)
        w->has_binding_arrays |= global_at(w->module, id)->is_binding_array;
    w->has_non_uniform_indices = w->has_binding_arrays && has_non_uniform_mark(w->module);
}

// The step by which a pointer, or the handle that it loads, picks a binding at run time, or NULL.
static const Instruction *find_choice_of_binding(const SpirvWriter *w, Value value) {
    const Instruction *choice = NULL;
    const Instruction *step = &w->body[value];
    for (; step->op == OP_LET || step->op == OP_LOAD || step->op == OP_MEMBER_POINTER ||
           step->op == OP_ELEMENT_POINTER;
         step = &w->body[step->operands[0]])
        if (step->op == OP_ELEMENT_POINTER)
            choice = step;
    if (step->op != OP_GLOBAL || !global_at(w->module, step->detail)->is_binding_array || !choice)
        return NULL;
    return is_constant(choice->operands[1]) ? NULL : choice;
}

// In SPIR-V input a mark can be on any step. The other front ends mark each choice itself, but one
// that was passed to a function is made again.
static bool may_differ(const SpirvWriter *w, const Instruction *choice) {
    return w->has_non_uniform_indices &&
           (w->module->language == KRAIT_SPIRV || (choice->flags & FLAG_NON_UNIFORM) ||
            w->body[choice->operands[1]].op == OP_PARAMETER);
}

static bool is_handle_parameter(const SpirvWriter *w, Value value) {
    while (w->body[value].op == OP_LET)
        value = w->body[value].operands[0];
    return w->body[value].op == OP_PARAMETER && !is_pointer(w->body[value].type);
}

bool spirv_mark_binding_choice(SpirvWriter *w, Id id, Value source) {
    const Instruction *choice = find_choice_of_binding(w, source);
    bool differs = choice ? may_differ(w, choice)
                          : w->has_non_uniform_indices && is_handle_parameter(w, source);
    if (choice) {
        IndexingCapabilities capabilities = indexing_capabilities(w->module, choice->type);
        spirv_require(w, capabilities.dynamic);
        spirv_require(w, differs ? capabilities.non_uniform : capabilities.dynamic);
    }
    if (differs) {
        spirv_require(w, SpvCapabilityShaderNonUniform);
        DECORATE(w, id, SpvDecorationNonUniform);
    }
    return differs;
}
