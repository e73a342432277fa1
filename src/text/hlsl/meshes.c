// Task and mesh shaders.
//
// HLSL gives a mesh shader its payload as a parameter, where WGSL has a variable that any function
// may read. So the payload is groupshared in both stages, and a mesh shader first copies it there.
#include "text/hlsl/parts.h"

#include "ir/native.h"
#include "ir/ranges.h"
#include "lower/added_resources.h"
#include "lower/hlsl/stages.h"
#include "text/minify/minify.h"

enum { NAME_OF_PAYLOAD, NAME_OF_VERTICES, NAME_OF_INDICES, NAME_OF_PRIMITIVES };

static void put_mesh_name(Printer *p, uint32_t which) {
    static const char *const wanted[] = {"payload_in", "vertices_out", "indices_out",
                                         "primitives_out"};
    Name *name = &((HlslOutput *)p->state)->mesh_names[which];
    if (!*name)
        *name = claim_global_name(p, intern_string(p->module, wanted[which]));
    put_identifier(p, *name);
}

// ---- Payloads ----

// DXC takes only a structure, so any other type becomes the one member of one. A matrix must be in
// an array (see lower/hlsl/dxc.h), and packed the same way however the two stages are translated.
static void name_payload(Printer *p, GlobalId id) {
    Module *module = p->module;
    Global *global = global_at(module, id);
    Payload *payload = &((HlslOutput *)p->state)->payloads[id];
    *payload = (Payload){claim_global_name(p, global->name), pointee_of(global->pointer)};
    p->global_names[id] = payload->name;
    bool has_matrix = type_has(module, payload->type, HAS_MATRIX);
    if (kind_of(module, payload->type) == KIND_STRUCT && !has_matrix)
        return;
    if (has_matrix) {
        payload->type = array_type(module, payload->type, 1, global->at);
        ((HlslOutput *)p->state)->has_matrix_in_memory = true;
    }
    payload->type = sketch_struct(module, "Payload", &(MemberSketch){"value", payload->type}, 1);
    keep_type_names(p, payload->type);
    p->global_names[id] = intern_string(
        module,
        format_text(module->context, "%s.%s%s", name_text(module, payload->name),
                    name_text(module, member_name(p, payload->type, 0)), has_matrix ? "[0]" : ""));
}

void name_payloads(Printer *p) {
    HlslOutput *output = p->state;
    const Module *module = p->module;
    output->payloads = ALLOCATE_ZEROED(module->context, Payload, module->globals.count);
    for (uint32_t i = 0; i < module->order.count; i++) {
        GlobalId id = function_at(module, module->order.items[i])->payload;
        if (id && !output->payloads[id].name)
            name_payload(p, id);
    }
}

static Payload payload_at(const Printer *p, GlobalId id) {
    return ((const HlslOutput *)p->state)->payloads[id];
}

void declare_payload(Printer *p, GlobalId id) {
    enum { LARGEST_PAYLOAD = 16384 };
    Payload payload = payload_at(p, id);
    if (!payload.name)
        return;
    if (packed_size_of(p->module, payload.type) > LARGEST_PAYLOAD)
        refuse_feature(p->module->context, global_at(p->module, id)->at,
                       "a payload of more than 16 KiB", "HLSL", NULL);
    put(p, "groupshared ");
    print_declaration(p, payload.type, payload.name);
    end_statement(p);
}

typedef struct PayloadStep {
    const struct PayloadStep *outer;
    Identifier name; // Of a member, or of the counter that is an index.
    bool is_index;
} PayloadStep;

static void print_steps(Printer *p, const PayloadStep *step) {
    if (!step)
        return;
    print_steps(p, step->outer);
    put(p, step->is_index ? "[" : ".");
    put_identifier(p, step->name);
    put(p, step->is_index ? "]" : "");
}

static void open_counting_loop(Printer *p, Identifier counter, uint32_t count) {
    begin_line(p);
    put(p, "for (uint ");
    put_identifier(p, counter);
    put(p, " = 0u; ");
    put_identifier(p, counter);
    put(p, " < ");
    put_unsigned(p, count);
    put(p, "u; ++");
    put_identifier(p, counter);
    put(p, ")");
    open_block(p);
}

// DXC crashes on the copy of a payload's structure or array that holds a vector.
static void copy_payload_part(Printer *p, Identifier copy, Type type, const PayloadStep *steps) {
    if (kind_of(p->module, type) == KIND_STRUCT) {
        const TypeInfo *info = type_info(p->module, type);
        for (uint32_t i = 0; i < info->count; i++)
            copy_payload_part(p, copy, info->members[i].type,
                              &(PayloadStep){steps, member_name(p, type, i), false});
    } else if (kind_of(p->module, type) == KIND_ARRAY) {
        const TypeInfo *info = type_info(p->module, type);
        PayloadStep element = {steps, new_temporary(p), true};
        open_counting_loop(p, element.name, info->count);
        copy_payload_part(p, copy, info->element, &element);
        close_block(p);
        end_line(p);
    } else {
        begin_line(p);
        put_identifier(p, copy);
        print_steps(p, steps);
        put(p, " = ");
        put_mesh_name(p, NAME_OF_PAYLOAD);
        print_steps(p, steps);
        end_statement(p);
    }
}

void copy_payload_in(Printer *p, const Function *entry) {
    uint32_t index = 0;
    while (entry->parameters[index].interface.builtin != BUILTIN_LOCAL_INVOCATION_INDEX)
        index++;
    begin_line(p);
    put(p, "if (");
    put_identifier(p, parameter_name(p, index));
    put(p, " == 0u)");
    open_block(p);
    Payload payload = payload_at(p, entry->payload);
    copy_payload_part(p, payload.name, payload.type, NULL);
    close_block(p);
    end_line(p);
    put_line(p, "GroupMemoryBarrierWithGroupSync();");
}

// ---- Signatures ----

void print_mesh_attributes(Printer *p, const Function *entry) {
    enum { MOST_MESH_THREADS = 128, MOST_OUTPUTS = 256 };
    Context *context = p->module->context;
    require_shader_model(p, 65, "mesh shading", entry->at);
    if (workgroup_invocations(p->module, entry) > MOST_MESH_THREADS)
        refuse_feature(context, entry->at, "a task or mesh shader of more than 128 invocations",
                       "HLSL", NULL);
    if (!entry->mesh_output)
        return;
    MeshOutput mesh = describe_mesh_output(p->module, entry);
    if (mesh.vertices.most > MOST_OUTPUTS || mesh.primitives.most > MOST_OUTPUTS)
        refuse_feature(context, entry->at, "a mesh of more than 256 vertices or primitives", "HLSL",
                       NULL);
    put_line(p,
             mesh.corners == 2 ? "[outputtopology(\"line\")]" : "[outputtopology(\"triangle\")]");
}

// With no count, it is no array.
static void print_mesh_parameter(Printer *p, uint32_t which, Type type, uint32_t count) {
    static const char *const modifiers[] = {"in payload ", "out vertices ", "out indices ",
                                            "out primitives "};
    put(p, ",");
    continue_on_next_line(p);
    put(p, modifiers[which]);
    print_type(p, type);
    put(p, " ");
    put_mesh_name(p, which);
    if (!count)
        return;
    put(p, "[");
    put_unsigned(p, count);
    put(p, "]");
}

Type mesh_output_type(const Function *entry, Op op) {
    for (const Instruction *write = entry->code; write < entry->code + entry->count; write++)
        if (write->op == op && write->detail != ONLY_INDICES)
            return entry->code[write->operands[1]].type;
    return 0;
}

void print_mesh_parameters(Printer *p, const Function *entry) {
    MeshOutput mesh = describe_mesh_output(p->module, entry);
    if (entry->payload)
        print_mesh_parameter(p, NAME_OF_PAYLOAD, payload_at(p, entry->payload).type, 0);
    print_mesh_parameter(p, NAME_OF_VERTICES, mesh_output_type(entry, OP_SET_MESH_VERTEX),
                         mesh.vertices.most);
    print_mesh_parameter(p, NAME_OF_INDICES, VECTOR_TYPE(TYPE_U32, mesh.corners),
                         mesh.primitives.most);
    Type primitive = mesh_output_type(entry, OP_SET_MESH_PRIMITIVE);
    if (primitive)
        print_mesh_parameter(p, NAME_OF_PRIMITIVES, primitive, mesh.primitives.most);
}

// ---- Operations ----

void print_mesh_operation(Printer *p, const Instruction *instruction) {
    if (instruction->op == OP_EMIT_MESH_TASKS) {
        print_pattern(p, "DispatchMesh($.0.x, $.0.y, $.0.z, ", instruction);
        put_identifier(p, payload_at(p, p->function->payload).name);
        put(p, ")");
    } else if (instruction->detail == ONLY_INDICES) {
        MeshOutput mesh = describe_mesh_output(p->module, p->function);
        put_mesh_name(p, NAME_OF_INDICES);
        print_pattern(p, "[$0] = $.1.", instruction);
        put_identifier(p, member_name(p, mesh.primitives.element, mesh.indices_member));
    } else {
        put_mesh_name(p, instruction->op == OP_SET_MESH_VERTEX ? NAME_OF_VERTICES
                                                               : NAME_OF_PRIMITIVES);
        print_pattern(p, "[$0] = $1", instruction);
    }
}
