#include "lower/imported/meshes.h"

#include "ir/uses.h"
#include "lower/imported/steps.h"
#include "lower/pointer_parameters.h"

enum { VERTICES, PRIMITIVES, VERTEX_COUNT, PRIMITIVE_COUNT, MESH_MEMBER_COUNT };
enum { VEC3U = VECTOR_TYPE(TYPE_U32, 3) };

// Where an output array has gone. A structure's members follow one another from `member` on.
typedef struct MeshPlace {
    GlobalId mesh;
    uint32_t array, member;
} MeshPlace;

typedef struct Meshes {
    MeshPlace *places; // By global.
    GlobalId *outputs; // By function: the `mesh_output` of the entry point that reaches it.
} Meshes;

typedef struct Elements {
    ARRAY(Member) members;
    uint32_t count;
} Elements;

// ---- The output variable ----

static bool is_per_primitive(Interface interface) {
    Builtin builtin = interface.builtin;
    if (!builtin)
        return interface.flags & INTERFACE_PER_PRIMITIVE;
    return builtin != BUILTIN_POSITION && builtin != BUILTIN_POINT_SIZE &&
           builtin != BUILTIN_CLIP_DISTANCES && builtin != BUILTIN_CULL_DISTANCES;
}

static void add_element_member(Module *module, Elements *elements, Member member) {
    Interface *interface = &member.interface;
    krait_language target = module->context->options->target;
    if (!interface->builtin &&
        ((!is_scalar(member.type) && !is_vector(member.type)) || interface->component))
        fail(module->context, span_at(member.at),
             "a mesh shader's output must be a scalar or a vector with a location of its own");
    if (interface->builtin >= WGSL_BUILTIN_COUNT && interface->builtin < BUILTIN_MESH_TASK_SIZE &&
        target != KRAIT_SPIRV)
        refuse_for_target(module, member.at, "the builtin '%s' of a mesh",
                          builtin_table[interface->builtin].name);
    if (!interface->builtin && !is_made_of(member.type, FLOATS))
        interface->interpolation = INTERPOLATION_FLAT;
    ARRAY_PUSH(module->context, &elements->members, member);
}

static void add_struct_members(Module *module, Elements *elements, const Global *global,
                               Type type) {
    Interface outer = global->interface;
    for (uint32_t i = 0; i < type_info(module, type)->count; i++, outer.location++) {
        Member own = type_info(module, type)->members[i];
        if (own.interface.flags & INTERFACE_LOCATION)
            outer.location = own.interface.location;
        own.interface.location = outer.location;
        own.interface.flags |= outer.flags | INTERFACE_LOCATION;
        if (!own.interface.interpolation)
            own.interface.interpolation = outer.interpolation;
        add_element_member(module, elements,
                           (Member){own.name, own.type, global->at, .interface = own.interface});
    }
}

static void place_output(Module *module, Meshes *m, Elements arrays[2], GlobalId id) {
    Global *global = global_at(module, id);
    if (global->interface.builtin == BUILTIN_POINT_SIZE &&
        module->context->options->target != KRAIT_SPIRV) {
        global->pointer = pointer_to(pointee_of(global->pointer), SPACE_PRIVATE, ACCESS_READ_WRITE);
        global->interface = (Interface){0};
        return;
    }
    const TypeInfo *array = type_info(module, pointee_of(global->pointer));
    const TypeInfo *element = type_info(module, array->element);
    bool is_struct = element->kind == KIND_STRUCT;
    uint32_t which = is_per_primitive(global->interface) ||
                     (is_struct && is_per_primitive(element->members[0].interface));
    Elements *elements = &arrays[which];
    if (m->places[id].mesh)
        fail(module->context, span_at(global->at),
             "two mesh shaders share this output: write one entry point at a time");
    m->places[id] = (MeshPlace){module->globals.count, which, elements->members.count};
    if (elements->count && elements->count != array->count)
        fail(module->context, span_at(global->at),
             "this output's length must be the mesh shader's most %s, %u",
             which ? "primitives" : "vertices", elements->count);
    elements->count = array->count;
    if (is_struct)
        add_struct_members(module, elements, global, array->element);
    else
        add_element_member(
            module, elements,
            (Member){global->name, array->element, global->at, .interface = global->interface});
}

static void declare_mesh_output(Module *module, Meshes *m, FunctionId entry, Uses *uses) {
    static const char *const type_names[] = {"Vertex", "Primitive"};
    static const uint8_t builtins[] = {BUILTIN_VERTICES, BUILTIN_PRIMITIVES, BUILTIN_VERTEX_COUNT,
                                       BUILTIN_PRIMITIVE_COUNT};
    uint32_t at = function_at(module, entry)->at;
    Elements arrays[2] = {0};
    uses->lists_functions = true;
    find_uses(module, entry, uses);
    for (uint32_t i = 0; i < uses->globals.count; i++)
        if (space_of(global_at(module, uses->globals.items[i])->pointer) == SPACE_OUTPUT)
            place_output(module, m, arrays, uses->globals.items[i]);
    Member *members = ALLOCATE(module->context, Member, MESH_MEMBER_COUNT);
    for (uint32_t i = 0; i < MESH_MEMBER_COUNT; i++)
        members[i] = (Member){intern_string(module, builtin_table[builtins[i]].name), TYPE_U32, at,
                              .interface.builtin = builtins[i]};
    for (uint32_t i = VERTICES; i <= PRIMITIVES; i++) {
        Type element = struct_type(module, intern_string(module, type_names[i]),
                                   arrays[i].members.items, arrays[i].members.count);
        members[i].type = array_type(module, element, arrays[i].count, at);
    }
    Type type = struct_type(module, intern_string(module, "Mesh"), members, MESH_MEMBER_COUNT);
    GlobalId mesh =
        add_global(module, (Global){intern_string(module, "mesh"),
                                    pointer_to(type, SPACE_WORKGROUP, ACCESS_READ_WRITE), at});
    function_at(module, entry)->mesh_output = mesh;
    for (uint32_t i = 0; i < uses->functions.count; i++)
        m->outputs[uses->functions.items[i]] = mesh;
}

// ---- Accesses. A pointer to an output array becomes one to the vertices or the primitives. ----

static const Global *output_behind(const Rewriter *r, Value old, uint32_t *depth) {
    for (*depth = 0; r->old[old].op != OP_GLOBAL; old = r->old[old].operands[0])
        *depth += r->old[old].op != OP_LET;
    return global_at(r->module, r->old[old].detail);
}

// Y is the only component that Vulkan's clip space changes, and it does so both ways alike.
static Value converted_position(Rewriter *r, Value pointer, Value value) {
    Builder *b = r->b;
    Convention convention = r->module->convention;
    bool is_whole = type_of(b, value) == builtin_table[BUILTIN_POSITION].type;
    if (!clip_space_changes(r->module, 0))
        return value;
    Op op = r->old[r->position].op;
    if (op == OP_STORE_SWIZZLE || (convention != CONVENTION_VULKAN && (!is_whole || op == OP_LOAD)))
        fail(r->module->context, span_at(b->at),
             "to change its clip space, a mesh shader must store each position whole");
    if (is_whole) {
        Value copy = emit_variable(b, 0, type_of(b, value), value);
        convert_position(b, copy, 0);
        return emit_load(b, copy);
    }
    Value index = b->code[pointer].operands[1];
    Value is_y = emit2(b, OP_EQUAL, index, integer_constant(r->module, type_of(b, index), 1));
    return emit3(b, OP_SELECT, value, emit1(b, OP_NEGATE, value), is_y);
}

// Loads or stores all of one element, which was a structure.
static Value access_members(Builder *b, const Instruction *access, Type type, uint32_t first) {
    uint32_t count = type_info(b->module, type)->count;
    Value *parts = ALLOCATE(b->module->context, Value, count);
    for (uint32_t i = 0; i < count; i++) {
        Value pointer = emit_member(b, access->operands[0], first + i);
        if (access->op == OP_LOAD)
            parts[i] = emit_load(b, pointer);
        else
            emit_store(b, pointer, emit_member(b, access->operands[1], i));
    }
    return access->op == OP_LOAD ? emit_construct(b, type, parts, count) : HANDLED;
}

// The sizes go to a private variable, which nothing reads.
static Value drop_point_size(const Rewriter *r, Instruction *access) {
    if (is_pointer(access->type))
        retype_pointer(r->b, access);
    if (access->op == OP_STORE && access->operands[1] != float_constant(r->module, TYPE_F32, 1))
        report(r->module->context, KRAIT_WARNING, span_at(access->at),
               "the point size is dropped: every point of a mesh will be one pixel");
    return KEEP;
}

static Value rewrite_output_access(Rewriter *r, const Meshes *m, Instruction *instruction) {
    Builder *b = r->b;
    Value old = r->old[r->position].operands[0];
    Type pointee = pointee_of(r->old[old].type);
    uint32_t depth;
    const Global *global = output_behind(r, old, &depth);
    if (space_of(global->pointer) != SPACE_OUTPUT)
        return drop_point_size(r, instruction);
    uint32_t member = m->places[global - r->module->globals.items].member;
    bool is_struct = kind_of(r->module, pointee) == KIND_STRUCT;
    if (is_pointer(instruction->type)) {
        instruction->detail += instruction->op == OP_MEMBER_POINTER ? member : 0;
        bool is_element = !depth && instruction->op == OP_ELEMENT_POINTER &&
                          kind_of(r->module, pointee_of(instruction->type)) != KIND_STRUCT;
        retype_pointer(b, instruction);
        return is_element ? emit_member(b, emit_copy(b, instruction), member) : KEEP;
    }
    if (!depth)
        fail(r->module->context, span_at(b->at),
             "a mesh shader's output must be used one element at a time");
    if (is_struct)
        return access_members(b, instruction, pointee, member);
    if (global->interface.builtin != BUILTIN_POSITION)
        return KEEP;
    Value pointer = instruction->operands[0];
    if (instruction->op == OP_LOAD)
        return converted_position(r, pointer, emit_copy(b, instruction));
    instruction->operands[1] = converted_position(r, pointer, instruction->operands[1]);
    return KEEP;
}

static Value rewrite_mesh_use(Rewriter *r, void *state, Instruction *instruction) {
    const Meshes *m = state;
    Builder *b = r->b;
    GlobalId mesh = m->outputs[r->function];
    if (instruction->op == OP_SET_MESH_COUNTS) {
        for (uint32_t i = 0; i < 2; i++)
            emit_store(b, emit_member(b, emit_global(b, mesh), VERTEX_COUNT + i),
                       instruction->operands[i]);
        return HANDLED;
    }
    if (instruction->op == OP_GLOBAL) {
        MeshPlace place = m->places[instruction->detail];
        retype_pointer(b, instruction);
        return place.mesh ? emit_member(b, emit_global(b, place.mesh), place.array) : KEEP;
    }
    Value old = r->old[r->position].operands[0];
    if (is_constant(old) || space_of(r->old[old].type) != SPACE_OUTPUT)
        return KEEP;
    return instruction->op == OP_IGNORE ? HANDLED : rewrite_output_access(r, m, instruction);
}

static bool is_in_mesh_shader(Rewriter *r, void *state, const Function *function) {
    (void)function;
    return ((const Meshes *)state)->outputs[r->function];
}

static const Lowering mesh_outputs = {
    .name = "mesh outputs",
    .ops = OPS(OP_GLOBAL, OP_LET, OP_MEMBER_POINTER, OP_ELEMENT_POINTER, OP_LOAD, OP_STORE,
               OP_STORE_SWIZZLE, OP_IGNORE, OP_SET_MESH_COUNTS),
    .wants = is_in_mesh_shader,
    .rewrite = rewrite_mesh_use,
};

// ---- Tasks ----

static bool is_task_shader(Rewriter *r, void *state, const Function *function) {
    (void)state;
    return function->stage == KRAIT_TASK && r->options->target != KRAIT_SPIRV;
}

// WGSL's task shader must have a payload.
static bool return_task_size(Rewriter *r, void *state) {
    (void)state;
    Module *module = r->module;
    Function *entry = function_at(module, r->function);
    entry->result = VEC3U;
    entry->result_interface.builtin = BUILTIN_MESH_TASK_SIZE;
    if (!entry->payload) {
        Type pointer = pointer_to(TYPE_U32, SPACE_TASK_PAYLOAD, ACCESS_READ_WRITE);
        entry->payload =
            add_global(module, (Global){intern_string(module, "payload"), pointer, entry->at});
        emit_global(r->b, entry->payload);
    }
    return true;
}

static void launch_nothing(Rewriter *r, void *state) {
    (void)state;
    if (r->b->code[r->b->count - 1].op != OP_RETURN)
        emit_statement(r->b, OP_RETURN, zero_constant(r->module, VEC3U));
}

static Value rewrite_launch(Rewriter *r, void *state, Instruction *instruction) {
    if (instruction->op == OP_RETURN)
        launch_nothing(r, state);
    else
        emit_statement(r->b, OP_RETURN, instruction->operands[0]);
    return HANDLED;
}

static const Lowering task_sizes = {
    .name = "task sizes",
    .ops = OPS(OP_EMIT_MESH_TASKS, OP_RETURN),
    .wants = is_task_shader,
    .signature = return_task_size,
    .leave = launch_nothing,
    .rewrite = rewrite_launch,
};

void raise_mesh_stages(Module *module) {
    lower_pointer_parameters(module, &(PointerSettings){0});
    Meshes m = {ALLOCATE_ZEROED(module->context, MeshPlace, module->globals.count),
                ALLOCATE_ZEROED(module->context, GlobalId, module->functions.count)};
    Uses uses = {0};
    for (uint32_t i = 0; i < module->order.count; i++)
        if (function_at(module, module->order.items[i])->stage == KRAIT_MESH)
            declare_mesh_output(module, &m, module->order.items[i], &uses);
    run_step(module, (Pass[]){{&mesh_outputs, &m}, {&task_sizes}}, 2);
}
