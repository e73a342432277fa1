// Entry points: their interfaces and their modes.
#include "ir/native.h"
#include "spirv/writer.h"

// Both promises together say that the depth is unchanged.
static void write_depth_modes(SpirvWriter *w, Id function, uint32_t flags) {
    PUT(w, modes, SpvOpExecutionMode, function, SpvExecutionModeDepthReplacing);
    if ((flags & INTERFACE_DEPTH_LESS) && (flags & INTERFACE_DEPTH_GREATER))
        PUT(w, modes, SpvOpExecutionMode, function, SpvExecutionModeDepthUnchanged);
    else if (flags & INTERFACE_DEPTH_LESS)
        PUT(w, modes, SpvOpExecutionMode, function, SpvExecutionModeDepthLess);
    else if (flags & INTERFACE_DEPTH_GREATER)
        PUT(w, modes, SpvOpExecutionMode, function, SpvExecutionModeDepthGreater);
}

static void write_mesh_modes(SpirvWriter *w, Id id, const Function *function) {
    static const uint16_t topologies[] = {SpvExecutionModeOutputPoints,
                                          SpvExecutionModeOutputLinesEXT,
                                          SpvExecutionModeOutputTrianglesEXT};
    MeshOutput output = describe_mesh_output(w->module, function);
    PUT(w, modes, SpvOpExecutionMode, id, topologies[output.corners - 1]);
    PUT(w, modes, SpvOpExecutionMode, id, SpvExecutionModeOutputVertices, output.vertices.most);
    PUT(w, modes, SpvOpExecutionMode, id, SpvExecutionModeOutputPrimitivesEXT,
        output.primitives.most);
}

// The builtin counts for every entry point in the module.
static bool shares_workgroup_size(const Module *module, const Function *function) {
    for (uint32_t i = 0; i < module->order.count; i++) {
        const Function *other = function_at(module, module->order.items[i]);
        if (has_workgroups(other->stage) && memcmp(other->workgroup_size, function->workgroup_size,
                                                   sizeof other->workgroup_size) != 0)
            return false;
    }
    return true;
}

// Every Vulkan device takes the size from a builtin constant, which 1.6 replaces with LocalSizeId.
static void write_kept_workgroup_size(SpirvWriter *w, Id id, const Function *function) {
    enum { VEC3U = VECTOR_TYPE(TYPE_U32, 3) };
    Id sizes[3];
    for (uint32_t axis = 0; axis < 3; axis++)
        sizes[axis] = spirv_early_size(w, function->workgroup_size[axis]);
    if (w->version >= 16) {
        PUT(w, modes, SpvOpExecutionModeId, id, SpvExecutionModeLocalSizeId, sizes[0], sizes[1],
            sizes[2]);
        return;
    }
    if (!shares_workgroup_size(w->module, function))
        fail(w->context, span_at(function->at),
             "before SPIR-V 1.6, a workgroup size that is kept as a specialisation constant counts "
             "for the whole module: write one entry point at a time, or version 1.6");
    PUT(w, modes, SpvOpExecutionMode, id, SpvExecutionModeLocalSize, 1, 1, 1);
    if (!w->has_workgroup_size)
        DECORATE(w,
                 spirv_put_result(w, &w->declarations, SpvOpSpecConstantComposite,
                                  spirv_type(w, VEC3U), sizes, 3),
                 SpvDecorationBuiltIn, SpvBuiltInWorkgroupSize);
    w->has_workgroup_size = true;
}

static void write_workgroup_size(SpirvWriter *w, Id id, const Function *function) {
    uint32_t operands[5] = {id, SpvExecutionModeLocalSize};
    for (uint32_t axis = 0; axis < 3; axis++) {
        Early size = function->workgroup_size[axis];
        if (size.override) {
            write_kept_workgroup_size(w, id, function);
            return;
        }
        operands[2 + axis] =
            size.constant ? (uint32_t)constant_integer(w->module, size.constant) : 1;
    }
    spirv_put(w, &w->modes, SpvOpExecutionMode, operands, COUNT_OF(operands));
}

static void write_stage_modes(SpirvWriter *w, Id id, const Function *function) {
    if (function->stage == KRAIT_FRAGMENT)
        PUT(w, modes, SpvOpExecutionMode, id, SpvExecutionModeOriginUpperLeft);
    if (function->has_early_fragment_tests)
        PUT(w, modes, SpvOpExecutionMode, id, SpvExecutionModeEarlyFragmentTests);
    if (has_workgroups(function->stage))
        write_workgroup_size(w, id, function);
    if (function->stage == KRAIT_MESH)
        write_mesh_modes(w, id, function);
}

void spirv_require_stage(SpirvWriter *w, const Function *function) {
    if (function->stage > KRAIT_COMPUTE)
        spirv_require_in(w,
                         has_workgroups(function->stage) ? SpvCapabilityMeshShadingEXT
                                                         : SpvCapabilityRayTracingKHR,
                         14, stage_names[function->stage], function->at);
}

// Before 1.4, an interface lists only inputs and outputs.
static void add_to_interface(SpirvWriter *w, FunctionId entry_point, GlobalId id) {
    WrittenGlobal *written = &w->globals.items[id];
    const Global *global = global_at(w->module, id);
    Space space = space_of(global->pointer);
    bool crosses_stages = space == SPACE_INPUT || space == SPACE_OUTPUT;
    if (crosses_stages || w->version >= 14)
        *spirv_extend(w, &w->entry_points, 1) = written->id;
    if (global->has_binding || space == SPACE_IMMEDIATE)
        ARRAY_PUSH(w->context, &w->resources[entry_point], id);
    if (crosses_stages && !written->is_decorated)
        spirv_decorate_stage_variable(w, written->id, global,
                                      function_at(w->module, entry_point)->stage);
    written->is_decorated = true;
    if (global->interface.builtin == BUILTIN_FRAG_DEPTH)
        write_depth_modes(w, w->functions[entry_point].id,
                          global->interface.flags |
                              function_at(w->module, entry_point)->depth_promises);
}

static void list_interface(SpirvWriter *w, FunctionId entry_point) {
    find_uses(w->module, entry_point, &w->uses);
    w->resources[entry_point] = (IdArray){0};
    for (uint32_t i = 0; i < w->uses.globals.count; i++)
        add_to_interface(w, entry_point, w->uses.globals.items[i]);
}

void spirv_write_entry_point(SpirvWriter *w, FunctionId id) {
    static const uint16_t models[STAGE_COUNT] = {
        [KRAIT_VERTEX] = SpvExecutionModelVertex,
        [KRAIT_FRAGMENT] = SpvExecutionModelFragment,
        [KRAIT_COMPUTE] = SpvExecutionModelGLCompute,
        [KRAIT_TASK] = SpvExecutionModelTaskEXT,
        [KRAIT_MESH] = SpvExecutionModelMeshEXT,
        [KRAIT_RAY_GENERATION] = SpvExecutionModelRayGenerationKHR,
        [KRAIT_ANY_HIT] = SpvExecutionModelAnyHitKHR,
        [KRAIT_CLOSEST_HIT] = SpvExecutionModelClosestHitKHR,
        [KRAIT_MISS] = SpvExecutionModelMissKHR,
        [KRAIT_INTERSECTION] = SpvExecutionModelIntersectionKHR,
        [KRAIT_CALLABLE] = SpvExecutionModelCallableKHR,
    };
    const Function *function = function_at(w->module, id);
    const NameRecord *name = &w->module->names.records.items[function->name];
    uint32_t start = section_size(&w->entry_points);
    spirv_put_string(w, &w->entry_points, SpvOpEntryPoint,
                     SPIRV_WORDS(models[function->stage], w->functions[id].id), name->text,
                     name->length);
    write_stage_modes(w, w->functions[id].id, function);
    list_interface(w, id);
    uint32_t size = section_size(&w->entry_points) - start;
    spirv_check_limit(w, size, MOST_INSTRUCTION_WORDS,
                      "words for an entry point's name and variables", function->at);
    w->entry_points.start[start] = size << 16 | SpvOpEntryPoint;
}
