// What stands at module scope, and the two texts as wholes.
#include "inspect/naga/exporter.h"
#include "inspect/naga/naga.h"
#include "inspect/views.h"
#include "ir/native.h"
#include "ir/uses.h"
#include "lower/added_resources.h"

// `functions` and `entries` hold their analyses, if that is what is being written.
typedef struct Lists {
    Text overrides, globals, functions, entries;
    bool is_analysis, has_external_texture;
} Lists;

static void start_body(Exporter *e, NagaBody *body, NagaSummary *summary) {
    Context *context = e->context;
    *body = (NagaBody){.expressions = {context}, .statements = {context}, .locals = {context}};
    summary->stages = IN_ANY_STAGE;
    summary->global_uses = ALLOCATE_ZEROED(context, uint8_t, e->module->globals.count);
    body->summary = summary;
    e->body = body;
}

static NodeId default_node(Exporter *e, const Override *override) {
    if (override->initializer)
        return export_body(e, function_at(e->module, override->initializer));
    return override->constant ? global_constant_node(e, override->constant) : 0;
}

static NodeId early_node(Exporter *e, Early early) {
    NagaBody *body = e->body;
    e->body = &e->global_body;
    NodeId node = early.constant ? global_constant_node(e, early.constant) : 0;
    if (early.override)
        node = e->override_handles[early.override]
                   ? add_override_node(e, early.override)
                   : default_node(e, override_at(e->module, early.override));
    e->body = body;
    return node;
}

// ---- Overrides, constants and variables ----

// Naga's are scalars, and each needs a key. An override-expression gets one that no author can
// have.
static void export_overrides(Exporter *e, Text *text) {
    Module *module = e->module;
    e->override_handles = ALLOCATE_ZEROED(e->context, uint32_t, module->overrides.count);
    for (OverrideId id = 1, count = 0; id < module->overrides.count; id++) {
        Override override = *override_at(module, id);
        e->at = override.at;
        if (!is_scalar(override.type))
            continue;
        if (override.id > UINT16_MAX)
            refuse_for_naga(e, "an override whose id is above 65535");
        if (!override.name && !override.has_id)
            override.name = intern_string(module, format_text(e->context, "derived#%u", id));
        append_ron(e, text, "(name: $n, id: $o, ty: $t, init: $o),", override.name,
                   override.has_id ? override.id + 1 : 0, override.type,
                   default_node(e, &override));
        e->override_handles[id] = ++count;
    }
}

static void export_declarations(Exporter *e) {
    const Module *module = e->module;
    const bool *is_shown = shown_types(module);
    bool is_wgsl = module->language == KRAIT_WGSL; // Lowerings leave the others' old types behind.
    for (uint32_t i = 0, count = module->types.count; is_wgsl && i < count; i++) {
        const TypeInfo *info = &module->types.items[i];
        if (is_shown[i] && info->kind == KIND_STRUCT && !info->result_struct &&
            !(info->flags & HAS_WIDE_ATOMIC))
            naga_type(e, FIRST_TABLE_TYPE + i);
    }
    for (uint32_t i = 0; is_wgsl && i < module->named_constants.count; i++) {
        NamedConstant named = module->named_constants.items[i];
        if (!type_has(module, constant_at(module, named.value)->type, HAS_ABSTRACT))
            naga_constant(e, named.value, named.name);
    }
}

static void export_variable(Exporter *e, Lists *lists, const Global *global) {
    static const char *const decorations[] = {"", "COHERENT", "VOLATILE", "COHERENT | VOLATILE"};
    Text *text = &lists->globals;
    Type type = naga_variable_type(e, global);
    const TypeInfo *info = type_info(e->module, type);
    bool is_buffer = space_of(global->pointer) == SPACE_STORAGE;
    e->at = global->at;
    if (space_of(global->pointer) == SPACE_IMMEDIATE && (info->flags & HAS_16_BIT))
        refuse_for_naga(e, "16-bit numbers in immediate data");
    lists->has_external_texture |=
        info->kind == KIND_TEXTURE && (info->texture.flags & TEXTURE_EXTERNAL);
    append_ron(e, text, "(name: $n, space: $s, ", global->name, naga_space(e, global->pointer));
    append_pattern(
        text, global->has_binding ? "binding: Some((group: $u, binding: $u))" : "binding: None",
        global->group, global->binding);
    append_ron(e, text, ", ty: $t, init: $o, memory_decorations: (\"$s\")),", type,
               early_node(e, global->initial),
               decorations[is_buffer ? global->qualifiers >> 1 & 3 : 0]);
}

// WGSL's unused variables stay, unless they have a type that only a lowering could have removed.
static void export_variables(Exporter *e, Lists *lists) {
    Module *module = e->module;
    uint32_t *handles = e->global_handles =
        ALLOCATE_ZEROED(e->context, uint32_t, module->globals.count);
    for (uint32_t i = 0; i < module->order.count; i++) {
        const Function *function = references_of(module, module->order.items[i]);
        for (uint32_t j = 0; j < function->reference_count; j++)
            if (function->code[function->references[j]].op == OP_GLOBAL)
                handles[function->code[function->references[j]].detail] = true;
    }
    bool keeps_all = module->language == KRAIT_WGSL && !e->context->options->entry_point;
    for (GlobalId id = 1, count = 0; id < module->globals.count; id++) {
        const Global *global = global_at(module, id);
        if (handles[id] ||
            (keeps_all && !type_has(module, pointee_of(global->pointer), HAS_BUFFER))) {
            handles[id] = ++count;
            export_variable(e, lists, global);
        }
    }
}

// ---- Functions ----

static void append_function(Exporter *e, Text *text, const Function *function) {
    NagaBody *body = e->body;
    e->at = function->at;
    append_ron(e, text, "(name: $n, arguments: [", function->name);
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        const Parameter *parameter = &function->parameters[i];
        append_ron(e, text, "(name: $n, ty: $t, binding: ", parameter->name, parameter->type);
        append_naga_binding(e, text, parameter->type, parameter->interface);
        append_string(text, "),");
    }
    if (function->result == TYPE_VOID) {
        append_string(text, "], result: None");
    } else {
        append_ron(e, text, "], result: Some((ty: $t, binding: ", function->result);
        append_naga_binding(e, text, function->result, function->result_interface);
        append_string(text, "))");
    }
    append_pattern(text, ", local_variables: [$s], expressions: [$s], named_expressions: {",
                   finish_text(&body->locals), finish_text(&body->expressions));
    for (NodeId id = 1; id <= body->nodes.count; id++)
        if (node_at(e, id)->name)
            append_ron(e, text, "$h: $N,", id, node_at(e, id)->name);
    append_pattern(text, "}, body: [$s], diagnostic_filter_leaf: None)",
                   finish_text(&body->statements));
}

static const char *early_depth_test(const Function *entry) {
    if (entry->has_early_fragment_tests)
        return "Some(Force)";
    switch (entry->depth_promises) {
    case 0: return "None";
    case INTERFACE_DEPTH_LESS: return "Some(Allow(conservative: LessEqual))";
    case INTERFACE_DEPTH_GREATER: return "Some(Allow(conservative: GreaterEqual))";
    default: return "Some(Allow(conservative: Unchanged))";
    }
}

static void append_workgroup_size(Exporter *e, Text *text, const Function *entry) {
    uint32_t sizes[3];
    NodeId nodes[3];
    for (uint32_t axis = 0; axis < 3; axis++) {
        Early size = entry->workgroup_size[axis];
        sizes[axis] = size.constant ? (uint32_t)constant_integer(e->module, size.constant)
                                    : has_workgroups(entry->stage);
        nodes[axis] = early_node(e, (Early){0, size.override});
    }
    append_pattern(text, "workgroup_size: ($u, $u, $u), ", sizes[0], sizes[1], sizes[2]);
    append_ron(e, text,
               nodes[0] || nodes[1] || nodes[2] ? "workgroup_size_overrides: Some(($o, $o, $o))"
                                                : "workgroup_size_overrides: None",
               nodes[0], nodes[1], nodes[2]);
}

static NodeId mesh_limit_node(Exporter *e, const Function *entry, MeshArray array) {
    Type output = pointee_of(global_at(e->module, entry->mesh_output)->pointer);
    Type type = part_type(e->module, output, array.member);
    return early_node(e, (Early){0, type_info(e->module, type)->count_override});
}

static void append_mesh(Exporter *e, Text *text, const Function *entry) {
    static const char *const topologies[] = {NULL, "Points", "Lines", "Triangles"};
    if (entry->stage != KRAIT_MESH) {
        append_string(text, "None");
        return;
    }
    MeshOutput mesh = describe_mesh_output(e->module, entry);
    NodeId vertices = mesh_limit_node(e, entry, mesh.vertices);
    NodeId primitives = mesh_limit_node(e, entry, mesh.primitives);
    append_ron(
        e, text,
        "Some((topology: $s, max_vertices: $u, max_vertices_override: $o, max_primitives: $u, "
        "max_primitives_override: $o, vertex_output_type: $t, primitive_output_type: $t, "
        "output_variable: $h))",
        topologies[mesh.corners], mesh.vertices.most, vertices, mesh.primitives.most, primitives,
        mesh.vertices.element, mesh.primitives.element, e->global_handles[entry->mesh_output]);
}

static void check_inputs(Exporter *e, const Function *entry) {
    bool is_one_row = true;
    for (uint32_t axis = 1; axis < COUNT_OF(entry->workgroup_size); axis++) {
        Value size = entry->workgroup_size[axis].constant;
        is_one_row &= !size || constant_integer(e->module, size) == 1;
    }
    const uint64_t barycentrics = BUILTIN_BIT(BARYCENTRIC) | BUILTIN_BIT(BARYCENTRIC_LINEAR);
    uint64_t inputs = input_builtins(e->module, entry);
    e->at = entry->at;
    if (!is_one_row && (inputs & (BUILTIN_BIT(SUBGROUP_ID) | BUILTIN_BIT(SUBGROUP_INVOCATION_ID))))
        refuse_for_naga(e, "a place in a subgroup, in a workgroup of more than one dimension");
    if ((inputs & barycentrics) == barycentrics)
        refuse_for_naga(e, "both kinds of barycentric coordinates in one entry point");
}

static void append_entry_point(Exporter *e, Text *text, const Function *entry) {
    static const char *const stages[STAGE_COUNT] = {
        NULL,   "Vertex",        "Fragment", "Compute",    "Task",
        "Mesh", "RayGeneration", "AnyHit",   "ClosestHit", "Miss"};
    uint32_t payload = e->global_handles[entry->payload];
    check_inputs(e, entry);
    append_ron(e, text, "(name: $N, stage: $s, early_depth_test: $s, ", entry->name,
               stages[entry->stage], early_depth_test(entry));
    append_workgroup_size(e, text, entry);
    append_string(text, ", function: ");
    append_function(e, text, entry);
    append_string(text, ", mesh_info: ");
    append_mesh(e, text, entry);
    append_ron(e, text, ", task_payload: $o, incoming_ray_payload: $o)",
               has_workgroups(entry->stage) ? payload : 0,
               has_workgroups(entry->stage) ? 0 : payload);
}

// The module's text is made for the analysis too, since that is what numbers the types.
static void export_functions(Exporter *e, Lists *lists) {
    const Module *module = e->module;
    Text unwanted = {e->context};
    for (uint32_t i = 0, count = 0; i < module->order.count; i++) {
        FunctionId id = module->order.items[i];
        const Function *function = function_at(module, id);
        Text *list = function->stage ? &lists->entries : &lists->functions;
        Text *text = lists->is_analysis ? &unwanted : list;
        NagaBody body;
        start_body(e, &body, &e->summaries[id]);
        e->summaries[id].handle = function->stage ? 0 : count++;
        export_body(e, function);
        unwanted.count = 0;
        (function->stage ? append_entry_point : append_function)(e, text, function);
        append_character(text, ',');
        if (lists->is_analysis)
            append_function_analysis(e, list, function);
        e->body = &e->global_body;
    }
}

// ---- The whole ----

// wgpu fills a buffer with these for each external texture.
static Type external_parameters(Module *module, Type *transfer) {
    const MemberSketch curve[] = {
        {"a", TYPE_F32}, {"b", TYPE_F32}, {"g", TYPE_F32}, {"k", TYPE_F32}};
    *transfer = sketch_struct(module, "NagaExternalTextureTransferFn", curve, COUNT_OF(curve));
    const MemberSketch parameters[] = {{"yuv_conversion_matrix", MATRIX_TYPE(TYPE_F32, 4, 4)},
                                       {"gamut_conversion_matrix", MATRIX_TYPE(TYPE_F32, 3, 3)},
                                       {"src_tf", *transfer},
                                       {"dst_tf", *transfer},
                                       {"sample_transform", MATRIX_TYPE(TYPE_F32, 3, 2)},
                                       {"load_transform", MATRIX_TYPE(TYPE_F32, 3, 2)},
                                       {"size", VECTOR_TYPE(TYPE_U32, 2)},
                                       {"num_planes", TYPE_U32}};
    return sketch_struct(module, "NagaExternalTextureParams", parameters, COUNT_OF(parameters));
}

static const char *special_types(Exporter *e, const Lists *lists) {
    static const char *const fields[] = {"ray_desc", "ray_intersection", "ray_vertex_return",
                                         "external_texture_params",
                                         "external_texture_transfer_function"};
    Type types[COUNT_OF(fields)] = {e->module->ray_description, e->module->ray_intersection,
                                    e->hit_vertices};
    if (lists->has_external_texture)
        types[3] = external_parameters(e->module, &types[4]);
    Text text = {e->context};
    for (uint32_t i = 0; i < COUNT_OF(fields); i++)
        append_ron(e, &text, types[i] ? "$s: Some($t), " : "$s: None, ", fields[i], types[i]);
    append_pattern(&text, "predeclared_types: {$s}", finish_text(&e->predeclared));
    return finish_text(&text);
}

static void append_analysis(Exporter *e, Text *text, Lists *lists) {
    append_string(text, "(type_flags: [");
    append_type_flags(e, text);
    append_pattern(text, "], functions: [$s], entry_points: [$s], const_expression_types: [",
                   finish_text(&lists->functions), finish_text(&lists->entries));
    for (NodeId id = 1; id <= e->body->nodes.count; id++) {
        append_node_type(e, text, node_at(e, id));
        append_character(text, ',');
    }
    append_string(text, "])");
}

static void append_whole(Exporter *e, Text *text, Lists *lists, const char *special) {
    append_string(text, "(types: [");
    for (uint32_t i = 1; i < e->types.records.count; i++)
        append_string(text, e->types.records.items[i].text);
    append_pattern(
        text,
        "], special_types: ($s), constants: [$s], overrides: [$s], global_variables: [$s], "
        "global_expressions: [$s], functions: [$s], entry_points: [$s], "
        "diagnostic_filters: [], diagnostic_filter_leaf: None, doc_comments: None)",
        special, finish_text(&e->constants), finish_text(&lists->overrides),
        finish_text(&lists->globals), finish_text(&e->body->expressions),
        finish_text(&lists->functions), finish_text(&lists->entries));
}

// Naga wants an override's expression before any type that it sizes, so overrides come first.
void append_naga_module(Text *text, Module *module, bool is_analysis) {
    Context *context = module->context;
    Exporter e = {module, context, .at = NOWHERE, .constants = {context}, .predeclared = {context}};
    Lists lists = {{context}, {context}, {context}, {context}, is_analysis};
    init_names(context, &e.types, 16);
    e.summaries = ALLOCATE_ZEROED(context, NagaSummary, module->functions.count);
    start_body(&e, &e.global_body, &e.summaries[0]);
    export_overrides(&e, &lists.overrides);
    export_declarations(&e);
    export_variables(&e, &lists);
    export_functions(&e, &lists);
    const char *special = special_types(&e, &lists);

    Text compact = {context};
    if (is_analysis)
        append_analysis(&e, &compact, &lists);
    else
        append_whole(&e, &compact, &lists, special);
    lay_out_ron(text, finish_text(&compact));
}
