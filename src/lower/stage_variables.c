#include "lower/stage_variables.h"

#include "ir/native.h"

typedef struct Stage {
    const StageVariables *settings;
    Value builtins[BUILTIN_COUNT]; // The inputs that the entry point has loaded.
    GlobalId first_output;         // The others follow it, in the order of the members.
    // A mesh shader's outputs are arrays. While these are set, they give the length of those that
    // are declared and the element of those that are written.
    uint32_t array_length;
    Value element;
} Stage;

enum { VEC3U = VECTOR_TYPE(TYPE_U32, 3), VEC4F = VECTOR_TYPE(TYPE_F32, 4) };

Value emit_linear_index(Builder *b, Value id, Value extent) {
    Value index = emit_part(b, id, 2);
    for (uint32_t axis = 2; axis--;) {
        Value scaled = emit2(b, OP_MULTIPLY, index, emit_part(b, extent, axis));
        index = emit2(b, OP_ADD, scaled, emit_part(b, id, axis));
    }
    return index;
}

Parameter located_inputs(Module *module, const Function *entry, Member *inputs, uint32_t count) {
    Name name = intern_string(module, entry->stage == KRAIT_VERTEX ? "Attributes" : "Varyings");
    Type type = struct_type(module, name, inputs, count);
    return (Parameter){intern_string(module, "inputs"), type, entry->at};
}

Value workgroup_size_constant(Module *module, const Function *function) {
    Value sizes[3];
    for (uint32_t axis = 0; axis < 3; axis++) {
        Value size = function->workgroup_size[axis].constant;
        sizes[axis] = integer_constant(module, TYPE_U32, size ? constant_integer(module, size) : 1);
    }
    return composite_constant(module, VEC3U, sizes, 3);
}

static Value emit_workgroup_size(Builder *b) {
    const Function *entry = function_at(b->module, b->function);
    const Early *size = entry->workgroup_size;
    if (!size[0].override && !size[1].override && !size[2].override)
        return workgroup_size_constant(b->module, entry);
    Value parts[3];
    for (uint32_t axis = 0; axis < 3; axis++)
        parts[axis] = emit_size(b, size[axis]);
    return emit_construct(b, VEC3U, parts, 3);
}

// What crosses the interface: a parameter, a result or a member of either.
static Member crossing(Name name, Type type, uint32_t at, Interface interface) {
    return (Member){.name = name, .type = type, .at = at, .interface = interface};
}

static GlobalId declare_stage_variable(Rewriter *r, const Stage *stage, const Member *member,
                                       Space space) {
    Type type = member->type;
    if (member->interface.builtin == BUILTIN_SAMPLE_MASK)
        type = array_type(r->module, type, 1, member->at);
    else if (stage->settings->widens_f16 && is_made_of(type, SCALAR_BIT(TYPE_F16)))
        type = with_scalar(type, TYPE_F32);
    if (stage->array_length)
        type = array_type(r->module, type, stage->array_length, member->at);
    Type pointer = pointer_to(type, space, space == SPACE_INPUT ? ACCESS_READ : ACCESS_READ_WRITE);
    return add_global(r->module,
                      (Global){member->name, pointer, member->at, .interface = member->interface});
}

// A pointer to the value, which in a sample mask is the only element.
static Value emit_stage_pointer(Builder *b, const Stage *stage, GlobalId global) {
    Value pointer = emit_global(b, global);
    if (stage->element)
        return emit_element(b, pointer, stage->element);
    bool is_mask = global_at(b->module, global)->interface.builtin == BUILTIN_SAMPLE_MASK;
    return is_mask ? emit_part(b, pointer, 0) : pointer;
}

// ---- Inputs ----

static Value load_stage_variable(Rewriter *r, Stage *stage, const Member *input) {
    Builtin builtin = input->interface.builtin;
    if (builtin && stage->builtins[builtin])
        return stage->builtins[builtin];
    GlobalId global = declare_stage_variable(r, stage, input, SPACE_INPUT);
    Value value = emit_load(r->b, emit_stage_pointer(r->b, stage, global));
    if (r->b->code[value].type != input->type)
        value = emit_convert(r->b, value, TYPE_F16);
    return stage->builtins[builtin] = value;
}

static Value load_grid_builtin(Rewriter *r, Stage *stage, Builtin builtin) {
    Name name = intern_string(r->module, builtin_table[builtin].name);
    Member input = crossing(name, VEC3U, r->b->at, (Interface){.builtin = (uint8_t)builtin});
    return load_stage_variable(r, stage, &input);
}

static Value load_stage_input(Rewriter *r, Stage *stage, const Member *input) {
    Builtin builtin = input->interface.builtin;
    if (builtin != BUILTIN_WORKGROUP_INDEX && builtin != BUILTIN_GLOBAL_INVOCATION_INDEX)
        return load_stage_variable(r, stage, input);
    Value extent = load_grid_builtin(r, stage, BUILTIN_NUM_WORKGROUPS);
    if (builtin == BUILTIN_WORKGROUP_INDEX)
        return emit_linear_index(r->b, load_grid_builtin(r, stage, BUILTIN_WORKGROUP_ID), extent);
    extent = emit2(r->b, OP_MULTIPLY, extent, emit_workgroup_size(r->b));
    Value id = load_grid_builtin(r, stage, BUILTIN_GLOBAL_INVOCATION_ID);
    return emit_linear_index(r->b, id, extent);
}

static Value load_stage_parameter(Rewriter *r, Stage *stage, const Parameter *parameter) {
    const TypeInfo *info = type_info(r->module, parameter->type);
    r->b->at = parameter->at;
    if (info->kind != KIND_STRUCT) {
        Member input =
            crossing(parameter->name, parameter->type, parameter->at, parameter->interface);
        return load_stage_input(r, stage, &input);
    }
    const Member *members = info->members;
    uint32_t count = info->count;
    Value *parts = ALLOCATE(r->module->context, Value, count);
    for (uint32_t i = 0; i < count; i++)
        parts[i] = load_stage_input(r, stage, &members[i]);
    Value whole = emit_construct(r->b, parameter->type, parts, count);
    return emit_typed(r->b, OP_LET, parameter->type, parameter->name, whole, 0);
}

// ---- Outputs ----

static void declare_stage_outputs(Rewriter *r, Stage *stage, const Function *function) {
    stage->first_output = r->module->globals.count;
    const TypeInfo *info = type_info(r->module, function->result);
    if (info->kind == KIND_STRUCT) {
        const Member *end = info->members + info->count;
        for (const Member *member = info->members; member < end; member++)
            declare_stage_variable(r, stage, member, SPACE_OUTPUT);
    } else if (info->kind != KIND_VOID) {
        Member output = crossing(0, function->result, function->at, function->result_interface);
        declare_stage_variable(r, stage, &output, SPACE_OUTPUT);
    }
}

static void give_point_size(Rewriter *r, const Stage *stage) {
    Member output = crossing(0, TYPE_F32, r->b->at, (Interface){BUILTIN_POINT_SIZE});
    GlobalId global = declare_stage_variable(r, stage, &output, SPACE_OUTPUT);
    Value pointer = emit_stage_pointer(r->b, stage, global);
    emit_store(r->b, pointer, float_constant(r->module, TYPE_F32, 1));
}

static Value convert_clip_space(Builder *b, ClipSpace clip_space, Value position) {
    Module *module = b->module;
    Value one = float_constant(module, TYPE_F32, 1);
    Value scale[4] = {one, float_constant(module, TYPE_F32, -1), one, one};
    if (clip_space == CLIP_SPACE_VULKAN)
        return emit2(b, OP_MULTIPLY, position, composite_constant(module, VEC4F, scale, 4));
    Value parts[4];
    for (uint32_t i = 0; i < 4; i++)
        parts[i] = emit_part(b, position, i);
    parts[1] = emit1(b, OP_NEGATE, parts[1]);
    parts[2] = emit2(b, OP_MULTIPLY, parts[2], float_constant(module, TYPE_F32, 2));
    parts[2] = emit2(b, OP_SUBTRACT, parts[2], parts[3]);
    return emit_construct(b, VEC4F, parts, 4);
}

static void store_stage_output(Rewriter *r, const Stage *stage, GlobalId global, Value value) {
    const StageVariables *settings = stage->settings;
    Builtin builtin = global_at(r->module, global)->interface.builtin;
    if (builtin == BUILTIN_POSITION && settings->clip_space && !r->options->keep_coordinate_space &&
        r->module->convention != CONVENTION_NONE)
        value = convert_clip_space(r->b, settings->clip_space, value);
    else if (builtin == BUILTIN_FRAG_DEPTH && settings->clamps_depth) {
        Value zero = zero_constant(r->module, TYPE_F32);
        value = emit3(r->b, OP_CLAMP, value, zero, float_constant(r->module, TYPE_F32, 1));
    } else if (settings->widens_f16 && is_made_of(type_of(r->b, value), SCALAR_BIT(TYPE_F16)))
        value = emit_convert(r->b, value, TYPE_F32);
    emit_store(r->b, emit_stage_pointer(r->b, stage, global), value);
}

// Lavapipe 26 aborts in LLVM, on a processor with AVX-512, if a boolean output is not a constant.
static void store_by_branching(Rewriter *r, const Stage *stage, GlobalId global, Value flag) {
    emit_statement(r->b, OP_IF, flag);
    store_stage_output(r, stage, global, bool_constant(r->module, true));
    emit_statement(r->b, OP_ELSE, 0);
    store_stage_output(r, stage, global, bool_constant(r->module, false));
    emit_statement(r->b, OP_END_IF, 0);
}

// An entry point sets its vertices in one place, and its primitives in another.
static Value store_mesh_element(Rewriter *r, Stage *stage, const Instruction *instruction) {
    MeshOutput mesh = describe_mesh_output(r->module, function_at(r->module, r->function));
    bool is_primitive = instruction->op == OP_SET_MESH_PRIMITIVE;
    MeshArray array = is_primitive ? mesh.primitives : mesh.vertices;
    stage->array_length = array.most;
    stage->element = instruction->operands[0];
    bool has_point_size = false;
    for (uint32_t i = 0; i < type_info(r->module, array.element)->count; i++) {
        Member member = type_info(r->module, array.element)->members[i];
        if (is_primitive && i != mesh.indices_member)
            member.interface.flags |= INTERFACE_PER_PRIMITIVE;
        has_point_size |= member.interface.builtin == BUILTIN_POINT_SIZE;
        GlobalId global = declare_stage_variable(r, stage, &member, SPACE_OUTPUT);
        Value value = emit_member(r->b, instruction->operands[1], i);
        if (member.interface.builtin == BUILTIN_CULL_PRIMITIVE)
            store_by_branching(r, stage, global, value);
        else
            store_stage_output(r, stage, global, value);
    }
    if (!is_primitive && mesh.corners == 1 && stage->settings->sizes_points && !has_point_size)
        give_point_size(r, stage);
    stage->array_length = stage->element = 0;
    return HANDLED;
}

// ---- The hooks ----

static void *start_stage_variables(Rewriter *r, const void *settings) {
    Stage *stage = ALLOCATE(r->module->context, Stage, 1);
    stage->settings = settings;
    stage->array_length = stage->element = 0;
    return stage;
}

static bool has_stage_values(Rewriter *r, void *state, const Function *function) {
    (void)r;
    (void)state;
    return function->stage &&
           (function->parameter_count || function->result != TYPE_VOID || function->mesh_output);
}

static bool move_signature_to_variables(Rewriter *r, void *state) {
    Stage *stage = state;
    memset(stage->builtins, 0, sizeof stage->builtins);
    Function *function = function_at(r->module, r->function);
    for (uint32_t i = 0; i < function->parameter_count; i++)
        r->map[i + 1] = load_stage_parameter(r, stage, &function->parameters[i]);
    declare_stage_outputs(r, stage, function);
    if (function->stage == KRAIT_VERTEX && stage->settings->sizes_points)
        give_point_size(r, stage);
    function->parameter_count = 0;
    function->result = TYPE_VOID;
    function->result_interface = (Interface){0};
    return true;
}

static Value store_through_variables(Rewriter *r, void *state, Instruction *instruction) {
    Stage *stage = state;
    if (instruction->op != OP_RETURN)
        return store_mesh_element(r, stage, instruction);
    Value result = instruction->operands[0];
    if (!result)
        return KEEP;
    const TypeInfo *info = type_info(r->module, type_of(r->b, result));
    if (info->kind == KIND_STRUCT)
        for (uint32_t i = 0, count = info->count; i < count; i++)
            store_stage_output(r, stage, stage->first_output + i, emit_member(r->b, result, i));
    else
        store_stage_output(r, stage, stage->first_output, result);
    emit_statement(r->b, OP_RETURN, 0);
    return HANDLED;
}

const Lowering stage_variables = {
    .name = "stage variables",
    .ops = OPS(OP_RETURN, OP_SET_MESH_VERTEX, OP_SET_MESH_PRIMITIVE),
    .start = start_stage_variables,
    .wants = has_stage_values,
    .signature = move_signature_to_variables,
    .rewrite = store_through_variables,
};
