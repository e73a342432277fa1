// The entry points that stand around task and mesh shaders.
#include "lower/native.h"

#include "ir/imported.h"
#include "ir/native.h"
#include "ir/ranges.h"
#include "ir/verify.h"

enum { VEC3U = VECTOR_TYPE(TYPE_U32, 3) };

static bool guarantees(const Builder *b, uint32_t guarantee) {
    return !(b->module->context->options->unchecked & guarantee);
}

// Moves the body to a function of its own.
static FunctionId add_inner_function(Module *module, const Function *entry) {
    Parameter *parameters = ALLOCATE(module->context, Parameter, entry->parameter_count);
    for (uint32_t i = 0; i < entry->parameter_count; i++)
        parameters[i] = (Parameter){entry->parameters[i].name, entry->parameters[i].type,
                                    entry->parameters[i].at};
    Name name = affixed_name(module, "", entry->name, "_body");
    return add_function(module, &(Function){name, entry->at, entry->result,
                                            .parameter_count = entry->parameter_count,
                                            .parameters = parameters, .code = entry->code,
                                            .count = entry->count, .ops = entry->ops,
                                            .scalars = entry->scalars});
}

static uint32_t find_local_index(const Module *module, const Parameter *parameter) {
    return find_builtin_member(module, parameter->type, BUILTIN_LOCAL_INVOCATION_INDEX);
}

static bool has_local_index(const Module *module, const Parameter *parameter) {
    const TypeInfo *info = type_info(module, parameter->type);
    return info->kind == KIND_STRUCT
               ? find_local_index(module, parameter) < info->count
               : parameter->interface.builtin == BUILTIN_LOCAL_INVOCATION_INDEX;
}

// Emits the entry point's parameters, with one more if need be, and returns the invocation's index.
static Value emit_inputs(Builder *b) {
    Module *module = b->module;
    Function *entry = function_at(module, b->function);
    // Its other inputs are variables still, and a builtin must not have two.
    if (module->language != KRAIT_WGSL && module->context->options->target == KRAIT_SPIRV)
        return emit_load(b, emit_global(b, builtin_variable(module, BUILTIN_LOCAL_INVOCATION_INDEX,
                                                            SPACE_INPUT, 0, entry->at)));
    uint32_t index = 0;
    while (index < entry->parameter_count && !has_local_index(module, &entry->parameters[index]))
        index++;
    if (index == entry->parameter_count) {
        Parameter *parameters = ALLOCATE(module->context, Parameter, index + 1);
        for (uint32_t i = 0; i < index; i++)
            parameters[i] = entry->parameters[i];
        parameters[entry->parameter_count++] = (Parameter){intern_string(module, "local_index"),
                                                           TYPE_U32,
                                                           entry->at,
                                                           {BUILTIN_LOCAL_INVOCATION_INDEX}};
        entry->parameters = parameters;
    }
    emit_parameters(b);
    const Parameter *parameter = &entry->parameters[index];
    return parameter->type == TYPE_U32
               ? index + 1
               : emit_member(b, index + 1, find_local_index(module, parameter));
}

// ---- Tasks ----

// The product is compared by division, since it could wrap.
static Value emit_limited_size(Builder *b, Value size) {
    enum { USUAL_PER_DIMENSION = 65535, USUAL_IN_ALL = 1 << 22 };
    Module *module = b->module;
    const krait_options *options = module->context->options;
    if (options->task_limit_is_zero)
        return zero_constant(module, VEC3U);
    uint32_t each =
        options->task_limit_per_dimension ? options->task_limit_per_dimension : USUAL_PER_DIMENSION;
    Value room = u32_constant(module, options->task_limit_in_all ? options->task_limit_in_all
                                                                 : USUAL_IN_ALL);
    Value divisors = emit2(b, OP_MAX, size, integer_constant(module, VEC3U, 1));
    for (uint32_t axis = 0; axis < 2; axis++)
        room = emit2(b, OP_DIVIDE, room, emit_part(b, divisors, axis));
    Value fits =
        emit1(b, OP_ALL, emit2(b, OP_LESS_EQUAL, size, integer_constant(module, VEC3U, each)));
    Value last = emit_part(b, size, 2);
    fits = emit2(b, OP_AND, fits, emit2(b, OP_LESS_EQUAL, last, room));
    return emit3(b, OP_SELECT, zero_constant(module, VEC3U), size, fits);
}

// Only the first invocation's result counts, and all must launch with the same.
static void launch_meshes(Builder *b, Value result, Value local_index) {
    Module *module = b->module;
    GlobalId shared =
        add_global(module, (Global){intern_string(module, "task_size"),
                                    pointer_to(VEC3U, SPACE_WORKGROUP, ACCESS_READ_WRITE), b->at});
    emit_statement(b, OP_IF, emit2(b, OP_EQUAL, local_index, u32_constant(module, 0)));
    Value size = type_of(b, result) == VEC3U ? result : emit_member(b, result, 0);
    if (guarantees(b, KRAIT_TASK_LIMITS))
        size = emit_limited_size(b, size);
    emit_store(b, emit_global(b, shared), size);
    emit_statement(b, OP_END_IF, 0);
    emit_statement(b, OP_WORKGROUP_BARRIER, 0);
    emit_statement(b, OP_EMIT_MESH_TASKS, emit_load(b, emit_global(b, shared)));
}

// ---- Meshes ----

static Value emit_output_member(Builder *b, uint32_t member) {
    return emit_member(b, emit_global(b, function_at(b->module, b->function)->mesh_output), member);
}

static Value emit_count(Builder *b, MeshArray array, const char *name) {
    Value given = emit_load(b, emit_output_member(b, array.count_member));
    Value count = emit2(b, OP_MIN, given, u32_constant(b->module, array.most));
    return emit_typed(b, OP_LET, TYPE_U32, intern_string(b->module, name), count, 0);
}

static Value emit_clamped_primitive(Builder *b, const MeshOutput *output, Value primitive,
                                    Value vertex_count) {
    Value copy =
        emit_variable(b, intern_string(b->module, "primitive"), type_of(b, primitive), primitive);
    Value last = emit2(b, OP_SUBTRACT, vertex_count, u32_constant(b->module, 1));
    Value limit = emit_splat(b, last, output->corners);
    Value indices = emit_member(b, copy, output->indices_member);
    emit_store(b, indices, emit2(b, OP_MIN, emit_load(b, indices), limit));
    return emit_load(b, copy);
}

static void copy_mesh_out(Builder *b, Value local_index) {
    Module *module = b->module;
    const Function *entry = function_at(module, b->function);
    MeshOutput output = describe_mesh_output(module, entry);
    if (!output.vertices.most || !output.primitives.most || entry->workgroup_size[0].override ||
        entry->workgroup_size[1].override || entry->workgroup_size[2].override)
        fail(module->context, span_at(entry->at),
             "the overrides that size a mesh shader cannot be kept: fill them in");
    Value step = u32_constant(module, workgroup_invocations(module, entry));
    bool clamps = guarantees(b, KRAIT_MESH_INDICES);
    emit_statement(b, OP_WORKGROUP_BARRIER, 0);
    Value vertices = emit_count(b, output.vertices, "vertex_count");
    Value primitives = emit_count(b, output.primitives, "primitive_count");
    if (clamps) // With no vertex, no index is in range.
        primitives = emit3(b, OP_SELECT, primitives, vertices,
                           emit2(b, OP_EQUAL, vertices, u32_constant(module, 0)));
    emit_typed(b, OP_SET_MESH_COUNTS, TYPE_VOID, 0, vertices, primitives);

    CountedLoop loop = begin_counted_loop(b, local_index, vertices, step);
    Value vertex =
        emit_load(b, emit_element(b, emit_output_member(b, output.vertices.member), loop.index));
    emit_typed(b, OP_SET_MESH_VERTEX, TYPE_VOID, 0, loop.index, vertex);
    end_counted_loop(b, loop);

    loop = begin_counted_loop(b, local_index, primitives, step);
    Value primitive =
        emit_load(b, emit_element(b, emit_output_member(b, output.primitives.member), loop.index));
    if (clamps)
        primitive = emit_clamped_primitive(b, &output, primitive, vertices);
    emit_typed(b, OP_SET_MESH_PRIMITIVE, TYPE_VOID, 0, loop.index, primitive);
    end_counted_loop(b, loop);
}

static FunctionId wrap_entry_point(Module *module, FunctionId id) {
    const Function entry = *function_at(module, id);
    FunctionId inner = add_inner_function(module, &entry);
    function_at(module, id)->result = TYPE_VOID;
    function_at(module, id)->result_interface = (Interface){0};
    Builder b;
    begin_body(&b, module, id, 64);
    Value local_index = emit_inputs(&b);
    if (entry.payload)
        emit_global(&b, entry.payload);
    Value *arguments = ALLOCATE(module->context, Value, entry.parameter_count);
    for (uint32_t i = 0; i < entry.parameter_count; i++)
        arguments[i] = i + 1;
    Value result = emit_call(&b, inner, arguments, entry.parameter_count);
    if (entry.stage == KRAIT_TASK)
        launch_meshes(&b, result, local_index);
    else
        copy_mesh_out(&b, local_index);
    finish_body(&b);
    return inner;
}

// One that came from SPIR-V or GLSL may be in the lower form already.
static bool has_wgsl_form(const Function *function) {
    return function->stage == KRAIT_TASK ? function->result != TYPE_VOID
                                         : function->mesh_output != 0;
}

void lower_mesh_stages(Module *module) {
    IdArray order = {0};
    for (uint32_t i = 0; i < module->order.count; i++) {
        FunctionId id = module->order.items[i];
        if (has_wgsl_form(function_at(module, id))) {
            FunctionId inner = wrap_entry_point(module, id);
            ARRAY_PUSH(module->context, &order, inner);
        }
        ARRAY_PUSH(module->context, &order, id);
    }
    module->order = order;
    verify_if_enabled(module, "mesh stages");
}
