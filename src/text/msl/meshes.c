// Object and mesh functions (MSL #2.20, #5.1.7, #5.1.8), which are WGSL's task and mesh shaders.
//
// A mesh takes its vertices and primitives as structures with attributes, and its indices apart.
// Those structures are made here, and filled member by member from the author's.
#include "ir/native.h"
#include "text/msl/metal.h"

struct MetalMesh {
    MeshOutput output;
    Type vertex, primitive; // The second is void if a primitive has only its indices.
    bool adds_point_size;
};

static bool is_indices(const Member *member) {
    Builtin builtin = member->interface.builtin;
    return builtin >= BUILTIN_POINT_INDEX && builtin <= BUILTIN_TRIANGLE_INDICES;
}

static bool has_member_named(const Module *module, Type type, Name name) {
    const TypeInfo *info = type_info(module, type);
    for (uint32_t i = 0; i < info->count; i++)
        if (info->members[i].name == name)
            return true;
    return false;
}

// No member of a primitive may have the name of one of a vertex.
static Type make_mesh_part(Module *module, const MetalMesh *mesh, bool is_primitive) {
    Type source = is_primitive ? mesh->output.primitives.element : mesh->output.vertices.element;
    ARRAY(Member) members = {0};
    for (uint32_t i = 0; i < type_info(module, source)->count; i++) {
        const Member *given = &type_info(module, source)->members[i];
        bool is_array = given->interface.builtin == BUILTIN_CLIP_DISTANCES;
        Member member = {given->name, is_array ? TYPE_F32 : given->type, given->at,
                         .interface = given->interface};
        while (is_primitive && has_member_named(module, mesh->vertex, member.name))
            member.name = affixed_name(module, "primitive_", member.name, "");
        for (uint32_t j = is_array ? type_info(module, given->type)->count : !is_indices(given); j;
             j--)
            ARRAY_PUSH(module->context, &members, member);
    }
    if (!is_primitive && mesh->adds_point_size)
        ARRAY_PUSH(module->context, &members,
                   (Member){intern_string(module, "point_size"), TYPE_F32, NOWHERE,
                            .interface = {BUILTIN_POINT_SIZE}});
    Name name = intern_string(module, is_primitive ? "MeshPrimitive" : "MeshVertex");
    return members.count ? struct_type(module, name, members.items, members.count) : TYPE_VOID;
}

static void describe_mesh(Module *module, const Function *entry, MetalMesh *mesh) {
    mesh->output = describe_mesh_output(module, entry);
    Type vertex = mesh->output.vertices.element;
    mesh->adds_point_size =
        mesh->output.corners == 1 &&
        find_builtin_member(module, vertex, BUILTIN_POINT_SIZE) == type_info(module, vertex)->count;
    mesh->vertex = make_mesh_part(module, mesh, false);
    mesh->primitive = make_mesh_part(module, mesh, true);
}

// Callers first. What a mesh function calls only reads the payload, which it has as const.
static void find_mesh_callees(Printer *p) {
    Module *module = p->module;
    bool *serves_mesh = metal_of(p)->serves_mesh =
        ALLOCATE_ZEROED(module->context, bool, module->functions.count);
    for (uint32_t i = module->order.count; i--;) {
        FunctionId id = module->order.items[i];
        const Function *function = function_at(module, id);
        serves_mesh[id] |= function->stage == KRAIT_MESH;
        for (Value value = 1; serves_mesh[id] && value < function->count; value++)
            if (function->code[value].op == OP_CALL)
                serves_mesh[function->code[value].detail] = true;
    }
}

void prepare_metal_meshes(Printer *p) {
    Module *module = p->module;
    Metal *metal = metal_of(p);
    if (!has_op(&p->ops, OP_SET_MESH_COUNTS) && !has_op(&p->ops, OP_EMIT_MESH_TASKS))
        return;
    find_mesh_callees(p);
    metal->meshes = ALLOCATE(module->context, MetalMesh, module->functions.count);
    for (uint32_t i = 0; i < module->order.count; i++) {
        FunctionId id = module->order.items[i];
        const Function *function = function_at(module, id);
        metal->has_payload |= function->payload != 0;
        if (function->stage == KRAIT_MESH)
            describe_mesh(module, function, &metal->meshes[id]);
    }
}

static const MetalMesh *current_mesh(const Printer *p) {
    return &metal_of(p)->meshes[current_function(p)];
}

void mark_mesh_boundaries(Printer *p, FunctionId entry) {
    mark_metal_boundary(p, metal_of(p)->meshes[entry].vertex, BOUNDARY_VARYINGS);
    mark_metal_boundary(p, metal_of(p)->meshes[entry].primitive, BOUNDARY_VARYINGS);
}

void print_mesh_parameter(Printer *p) {
    static const char *const topologies[] = {NULL, "point", "line", "triangle"};
    require_metal(p, 30, "mesh shading", p->function->at);
    if (p->function->stage == KRAIT_TASK) {
        put(p, "metal::mesh_grid_properties mesh_grid");
        return;
    }
    const MetalMesh *mesh = current_mesh(p);
    put(p, "metal::mesh<");
    print_type(p, mesh->vertex);
    put(p, ", ");
    print_type(p, mesh->primitive);
    put(p, ", ");
    put_unsigned(p, mesh->output.vertices.most);
    put(p, ", ");
    put_unsigned(p, mesh->output.primitives.most);
    put(p, ", topology::");
    put(p, topologies[mesh->output.corners]);
    put(p, "> mesh_object");
}

// ---- Operations ----

static void print_given_member(Printer *p, const Instruction *set, uint32_t index) {
    print_pattern(p, "$.1.", set);
    put_identifier(p, member_name(p, value_type(p, set->operands[1]), index));
}

static void print_subscript(Printer *p, uint32_t index) {
    put(p, "[");
    put_unsigned(p, index);
    put(p, "]");
}

// Up to the closing brace.
static void print_mesh_part(Printer *p, const Instruction *set, Type part) {
    const TypeInfo given = *type_info(p->module, value_type(p, set->operands[1]));
    const char *before = "{";
    print_type(p, part);
    for (uint32_t i = 0; i < given.count; i++) {
        const Member *member = &given.members[i];
        bool is_array = member->interface.builtin == BUILTIN_CLIP_DISTANCES;
        uint32_t count = is_array ? type_info(p->module, member->type)->count : !is_indices(member);
        for (uint32_t j = 0; j < count; j++, before = ", ") {
            put(p, before);
            print_given_member(p, set, i);
            if (is_array)
                print_subscript(p, j);
        }
    }
}

static void print_set_vertex(Printer *p, const Instruction *set) {
    print_pattern(p, "mesh_object.set_vertex($0, ", set);
    print_mesh_part(p, set, current_mesh(p)->vertex);
    put(p, current_mesh(p)->adds_point_size ? ", 1.0})" : "})");
}

static void print_set_primitive(Printer *p, const Instruction *set) {
    const MetalMesh *mesh = current_mesh(p);
    uint32_t corners = mesh->output.corners;
    for (uint32_t i = 0; i < corners; i++) {
        print_pattern(p, i ? "\nmesh_object.set_index($+0 * " : "mesh_object.set_index($+0 * ",
                      set);
        put_unsigned(p, corners);
        put(p, "u + ");
        put_unsigned(p, i);
        put(p, "u, uchar(");
        print_given_member(p, set, mesh->output.indices_member);
        if (corners > 1)
            print_subscript(p, i);
        put(p, "))");
    }
    if (mesh->primitive == TYPE_VOID)
        return;
    print_pattern(p, "\nmesh_object.set_primitive($0, ", set);
    print_mesh_part(p, set, mesh->primitive);
    put(p, "})");
}

const Spelling *choose_metal_mesh_operation(Printer *p, const Instruction *instruction) {
    static const Spelling barrier = {PATTERN(
        "threadgroup_barrier(mem_flags::mem_threadgroup | mem_flags::mem_object_data)", PRIMARY)};
    static const Spelling counts = {PATTERN("mesh_object.set_primitive_count($1)", PRIMARY),
                                    .skippable = 1};
    static const Spelling vertex = {CUSTOM(print_set_vertex, PRIMARY), .repeated = 2};
    static const Spelling primitive = {CUSTOM(print_set_primitive, PRIMARY),
                                       .flags = SPELLED_AS_STATEMENT, .repeated = 3};
    static const Spelling launch = {PATTERN("mesh_grid.set_threadgroups_per_grid($0)", PRIMARY)};
    switch (instruction->op) {
    case OP_SET_MESH_COUNTS: return &counts;
    case OP_SET_MESH_VERTEX: return &vertex;
    case OP_SET_MESH_PRIMITIVE: return &primitive;
    case OP_EMIT_MESH_TASKS: return &launch;
    default: // A workgroup barrier, which also orders a task's writes to its payload.
        return metal_of(p)->has_payload && p->function->stage != KRAIT_COMPUTE
                   ? &barrier
                   : &metal_spellings[OP_WORKGROUP_BARRIER];
    }
}
