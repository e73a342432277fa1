// Signatures, with the semantics and the limits of entry points.
#include "text/hlsl/parts.h"

#include "ir/ranges.h"
#include "ir/uses.h"
#include "lower/hlsl/stages.h"
#include "text/minify/minify.h"

// ---- Stage interfaces ----

static void give_role(const Printer *p, Type type, StructRole role) {
    if (kind_of(p->module, type) != KIND_STRUCT)
        return;
    uint8_t *own = &((HlslOutput *)p->state)->struct_roles[type - FIRST_TABLE_TYPE];
    *own = (uint8_t)larger_of(*own, role);
}

static StructRole result_role(const Function *entry) {
    return entry->stage == KRAIT_FRAGMENT ? ROLE_IS_TARGETS : ROLE_IS_VARYING;
}

void find_struct_roles(Printer *p) {
    const Module *module = p->module;
    HlslOutput *output = p->state;
    output->struct_roles = ALLOCATE_ZEROED(module->context, uint8_t, module->types.count);
    for (uint32_t i = 0; i < module->order.count; i++) {
        const Function *entry = function_at(module, module->order.items[i]);
        if (!entry->stage)
            continue;
        give_role(p, entry->result, result_role(entry));
        if (entry->mesh_output) {
            give_role(p, mesh_output_type(entry, OP_SET_MESH_VERTEX), ROLE_IS_VARYING);
            give_role(p, mesh_output_type(entry, OP_SET_MESH_PRIMITIVE), ROLE_IS_VARYING);
        }
        for (uint32_t j = 0; j < entry->parameter_count; j++)
            give_role(p, entry->parameters[j].type, ROLE_IS_INPUTS);
    }
}

void print_hlsl_modifiers(Printer *p, Interface interface, Type type, StructRole role) {
    if ((interface.flags & INTERFACE_INVARIANT) && role != ROLE_IS_INPUTS)
        put(p, "precise ");
    if (interface.builtin == BUILTIN_BARYCENTRIC_LINEAR)
        put(p, "noperspective ");
    if (interface.builtin || role == ROLE_IS_TARGETS)
        return;
    if (interface.interpolation == INTERPOLATION_FLAT || is_made_of(type, INTEGERS) ||
        (interface.flags & (INTERFACE_PER_VERTEX | INTERFACE_PER_PRIMITIVE))) {
        put(p, "nointerpolation ");
        return;
    }
    if (interface.interpolation == INTERPOLATION_LINEAR)
        put(p, "noperspective ");
    if (interface.sampling == SAMPLING_CENTROID || interface.sampling == SAMPLING_SAMPLE)
        put(p, interface.sampling == SAMPLING_CENTROID ? "centroid " : "sample ");
}

static void print_system_value(Printer *p, Interface interface, uint32_t at) {
    static const struct {
        const char *name;
        uint32_t model;
    } values[BUILTIN_COUNT] = {[BUILTIN_VERTEX_INDEX] = {"VertexID"},
                               [BUILTIN_INSTANCE_INDEX] = {"InstanceID"},
                               [BUILTIN_POSITION] = {"Position"},
                               [BUILTIN_CLIP_DISTANCES] = {"ClipDistance"},
                               [BUILTIN_FRONT_FACING] = {"IsFrontFace"},
                               [BUILTIN_FRAG_DEPTH] = {"Depth"},
                               [BUILTIN_PRIMITIVE_INDEX] = {"PrimitiveID"},
                               [BUILTIN_SAMPLE_INDEX] = {"SampleIndex"},
                               [BUILTIN_SAMPLE_MASK] = {"Coverage"},
                               [BUILTIN_LOCAL_INVOCATION_ID] = {"GroupThreadID"},
                               [BUILTIN_LOCAL_INVOCATION_INDEX] = {"GroupIndex"},
                               [BUILTIN_GLOBAL_INVOCATION_ID] = {"DispatchThreadID"},
                               [BUILTIN_WORKGROUP_ID] = {"GroupID"},
                               [BUILTIN_CULL_DISTANCES] = {"CullDistance"},
                               [BUILTIN_LAYER] = {"RenderTargetArrayIndex"},
                               [BUILTIN_VIEWPORT_INDEX] = {"ViewportArrayIndex"},
                               [BUILTIN_VIEW_INDEX] = {"ViewID", 61},
                               [BUILTIN_BARYCENTRIC] = {"Barycentrics", 61},
                               [BUILTIN_BARYCENTRIC_LINEAR] = {"Barycentrics1", 61},
                               [BUILTIN_SHADING_RATE] = {"ShadingRate", 64},
                               [BUILTIN_CULL_PRIMITIVE] = {"CullPrimitive", 65}};
    Context *context = p->module->context;
    Builtin builtin = interface.builtin;
    const char *name = builtin_table[builtin].name;
    if (!values[builtin].name)
        refuse_feature(context, at, format_text(context, "the builtin %s", name), "HLSL", NULL);
    require_shader_model(p, values[builtin].model, name, at);
    put_colon(p);
    put(p, "SV_");
    put(p, values[builtin].name);
    if (builtin == BUILTIN_CLIP_DISTANCES || builtin == BUILTIN_CULL_DISTANCES)
        put_unsigned(p, interface.location);
    if (interface.flags & (INTERFACE_DEPTH_LESS | INTERFACE_DEPTH_GREATER))
        put(p, interface.flags & INTERFACE_DEPTH_LESS ? "LessEqual" : "GreaterEqual");
}

void print_hlsl_semantic(Printer *p, Interface interface, StructRole role, uint32_t at) {
    enum { RENDER_TARGETS = 8 };
    if (interface.builtin) {
        print_system_value(p, interface, at);
    } else if (interface.flags & INTERFACE_LOCATION) {
        if (role == ROLE_IS_TARGETS && interface.location >= RENDER_TARGETS)
            refuse_feature(p->module->context, at, "a fragment output above location 7", "HLSL",
                           NULL);
        put_colon(p);
        put(p, role == ROLE_IS_TARGETS ? "SV_Target" : "LOC");
        put_unsigned(p, interface.flags & INTERFACE_BLEND_SOURCE_1 ? 1 : interface.location);
    }
}

// ---- Compute shaders ----

enum { MOST_SHARED_BYTES = 32768 };

static void print_thread_counts(Printer *p, const Function *entry) {
    enum { MOST_THREADS = 1024, DEEPEST_WORKGROUP = 64 };
    if (workgroup_invocations(p->module, entry) > MOST_THREADS ||
        workgroup_extent(p->module, entry, 2) > DEEPEST_WORKGROUP)
        refuse_feature(p->module->context, entry->at,
                       "a workgroup of more than 1024 invocations, or deeper than 64,", "HLSL",
                       NULL);
    put(p, "[numthreads(");
    for (uint32_t axis = 0; axis < 3; axis++) {
        put_unsigned(p, workgroup_extent(p->module, entry, axis));
        put(p, axis < 2 ? ", " : ")]");
    }
    end_line(p);
}

// Workgroup memory has no padding. A type far beyond the limit is not looked into.
uint64_t packed_size_of(const Module *module, Type type) {
    const TypeInfo *info = type_info(module, type);
    if (!(info->flags & HAS_PADDING) || info->size > MOST_SHARED_BYTES * 16)
        return info->size;
    if (info->kind != KIND_STRUCT)
        return info->count * packed_size_of(module, info->element);
    uint64_t size = 0;
    for (uint32_t i = 0; i < info->count; i++)
        size += packed_size_of(module, info->members[i].type);
    return size;
}

static uint64_t shared_size_of(const Module *module, GlobalId id) {
    Type pointer = global_at(module, id)->pointer;
    return space_of(pointer) == SPACE_WORKGROUP || space_of(pointer) == SPACE_TASK_PAYLOAD
               ? packed_size_of(module, pointee_of(pointer))
               : 0;
}

void check_shared_memory(Module *module) {
    uint64_t size = 0;
    for (GlobalId id = 1; id < module->globals.count; id++)
        size += shared_size_of(module, id);
    if (size <= MOST_SHARED_BYTES)
        return;
    Uses uses = {{0}};
    for (uint32_t i = 0; i < module->order.count; i++) {
        if (!has_workgroups(function_at(module, module->order.items[i])->stage))
            continue;
        find_uses(module, module->order.items[i], &uses);
        size = 0;
        for (uint32_t j = 0; j < uses.globals.count; j++) {
            size += shared_size_of(module, uses.globals.items[j]);
            if (size > MOST_SHARED_BYTES)
                refuse_feature(module->context, global_at(module, uses.globals.items[j])->at,
                               "more than 32 KiB of workgroup memory", "HLSL", NULL);
        }
    }
}

static void print_wave_size(Printer *p, const Function *entry) {
    uint64_t size = constant_at(p->module, entry->subgroup_size.constant)->bits;
    require_shader_model(p, 66, "@subgroup_size", entry->at);
    put(p, "[WaveSize(");
    put_unsigned(p, size);
    put(p, ")]");
    end_line(p);
}

// ---- Inputs that are asked for ----

static void ask_for_builtin(Printer *p, const Parameter *parameter) {
    Builtin builtin = parameter->interface.builtin;
    bool is_for_waves = builtin != BUILTIN_HELPER_INVOCATION;
    require_shader_model(p, is_for_waves ? 60 : 66, builtin_table[builtin].name, parameter->at);
    if (is_for_waves)
        put(p, builtin == BUILTIN_SUBGROUP_SIZE ? "WaveGetLaneCount()" : "WaveGetLaneIndex()");
    else
        put(p, "IsHelperLane()");
}

static void ask_for_vertices(Printer *p, const Parameter *parameter, Identifier attribute) {
    require_shader_model(p, 61, "a per-vertex input", parameter->at);
    for (uint32_t vertex = 0; vertex < 3; vertex++) {
        put(p, vertex ? ", GetAttributeAtVertex(" : "{GetAttributeAtVertex(");
        put_identifier(p, attribute);
        put(p, ", ");
        put_unsigned(p, vertex);
        put(p, vertex < 2 ? ")" : ")}");
    }
}

void print_hlsl_prologue(Printer *p, const Function *function) {
    IdArray *attributes = &((HlslOutput *)p->state)->attributes;
    const Identifier *attribute = attributes->items;
    attributes->count = 0;
    for (uint32_t i = 0; function->stage && i < function->parameter_count; i++) {
        const Parameter *parameter = &function->parameters[i];
        if (!is_asked_for(parameter->interface))
            continue;
        begin_line(p);
        print_parameter(p, i);
        put(p, " = ");
        if (parameter->interface.builtin)
            ask_for_builtin(p, parameter);
        else
            ask_for_vertices(p, parameter, *attribute++);
        end_statement(p);
    }
    if (function->stage == KRAIT_MESH && function->payload)
        copy_payload_in(p, function);
}

// ---- Signatures ----

// A function can return an array only by another name.
static void print_array_result(Printer *p) {
    Module *module = p->module;
    const char *text = format_text(module->context, "%.*s_result",
                                   NAME_ARGUMENTS(&module->names, p->function->name));
    Identifier name = claim_inner_name(p, intern_string(module, text));
    put(p, "typedef ");
    print_declaration(p, p->function->result, name);
    end_statement(p);
    put_identifier(p, name);
}

static void declare_attribute(Printer *p, const Parameter *parameter) {
    Identifier name = new_temporary(p);
    ARRAY_PUSH(p->module->context, &((HlslOutput *)p->state)->attributes, name);
    print_declaration(p, part_type(p->module, parameter->type, 0), name);
}

static bool promises_depth(const Module *module, const Function *entry) {
    const TypeInfo *info = type_info(module, entry->result);
    uint32_t flags = entry->result_interface.flags;
    for (uint32_t i = 0; info->kind == KIND_STRUCT && i < info->count; i++)
        flags |= info->members[i].interface.flags;
    return flags & DEPTH_PROMISES;
}

static void declare_unread_position(Printer *p, const Function *entry) {
    continue_on_next_line(p);
    if (promises_depth(p->module, entry))
        put(p, "noperspective centroid ");
    put(p, "float4 ");
    put_identifier(p, claim_local_name(p, intern_string(p->module, "position")));
    put_colon(p);
    put(p, "SV_Position");
}

static void print_entry_parameters(Printer *p, const Function *entry) {
    bool adds_position = lacks_position(p->module, entry);
    if (adds_position)
        declare_unread_position(p, entry);
    bool is_first = !adds_position;
    for (uint32_t i = 0; i < entry->parameter_count; i++) {
        const Parameter *parameter = &entry->parameters[i];
        if (parameter->interface.builtin && is_asked_for(parameter->interface))
            continue;
        if (parameter->interface.builtin == BUILTIN_VIEW_INDEX && entry->stage == KRAIT_TASK)
            refuse_feature(p->module->context, parameter->at, "a task shader's view_index", "HLSL",
                           NULL);
        if (!is_first)
            put(p, ",");
        if (entry->parameter_count > 1 || adds_position || entry->mesh_output)
            continue_on_next_line(p);
        is_first = false;
        if (entry->stage == KRAIT_FRAGMENT)
            print_hlsl_modifiers(p, parameter->interface, parameter->type, ROLE_IS_INPUTS);
        if (parameter->interface.flags & INTERFACE_PER_VERTEX)
            declare_attribute(p, parameter);
        else
            print_parameter(p, i);
        print_hlsl_semantic(p, parameter->interface, ROLE_IS_INPUTS, parameter->at);
    }
}

static void print_entry_signature(Printer *p, FunctionId id) {
    const Function *entry = p->function;
    if (entry->stage > KRAIT_COMPUTE)
        print_mesh_attributes(p, entry);
    if (has_workgroups(entry->stage))
        print_thread_counts(p, entry);
    if (entry->subgroup_size.constant)
        print_wave_size(p, entry);
    if (entry->has_early_fragment_tests)
        put_line(p, "[earlydepthstencil]");
    if (entry->result_interface.flags & INTERFACE_INVARIANT)
        put(p, "precise ");
    print_type(p, entry->result);
    put(p, " ");
    put_identifier(p, p->function_names[id]);
    put(p, "(");
    print_entry_parameters(p, entry);
    if (entry->mesh_output)
        print_mesh_parameters(p, entry);
    put(p, ")");
    print_hlsl_semantic(p, entry->result_interface, result_role(entry), entry->at);
}

void print_hlsl_signature(Printer *p, FunctionId id) {
    const Function *function = p->function;
    if (function->stage) {
        print_entry_signature(p, id);
        return;
    }
    if (kind_of(p->module, function->result) == KIND_ARRAY)
        print_array_result(p);
    else
        print_type(p, function->result);
    put(p, " ");
    print_name_and_parameters(p, id);
}
