// Entry points: their stages and modes.
#include "spirv/reader.h"

// SPIR-V's later modes that only tune precision or scheduling, and that our grammar may not have.
enum { MAXIMALLY_RECONVERGES = 6023, FAST_MATH_DEFAULT = 6028 };

static krait_stage stage_of_model(uint32_t model) {
    switch (model) {
    case SpvExecutionModelVertex: return KRAIT_VERTEX;
    case SpvExecutionModelFragment: return KRAIT_FRAGMENT;
    case SpvExecutionModelGLCompute: return KRAIT_COMPUTE;
    case SpvExecutionModelTaskEXT: return KRAIT_TASK;
    case SpvExecutionModelMeshEXT: return KRAIT_MESH;
    case SpvExecutionModelRayGenerationKHR: return KRAIT_RAY_GENERATION;
    case SpvExecutionModelAnyHitKHR: return KRAIT_ANY_HIT;
    case SpvExecutionModelClosestHitKHR: return KRAIT_CLOSEST_HIT;
    case SpvExecutionModelMissKHR: return KRAIT_MISS;
    case SpvExecutionModelIntersectionKHR: return KRAIT_INTERSECTION;
    case SpvExecutionModelCallableKHR: return KRAIT_CALLABLE;
    default: return KRAIT_NO_STAGE;
    }
}

// An entry point of a stage that we lack does no harm when the caller wants another.
void note_entry_point(Reader *r) {
    const char *name = string_operand(r, 3, NULL);
    const char *wanted = r->context->options->entry_point;
    if (stage_of_model(r->in[1]))
        ARRAY_PUSH(r->context, &r->entry_points, r->word);
    else if (!wanted || strcmp(wanted, name) == 0)
        refuse_spirv_feature(r, "the %s stage of entry point '%s'",
                             enumerant_text(r->context, "ExecutionModel", r->in[1]), name);
}

// A function's modes are kept as if they were its decorations.
void note_execution_mode(Reader *r) {
    attach_decoration(r, definition_of(r, r->in[1]), (Decoration){0, r->word, EXECUTION_MODE});
}

static void set_workgroup_size(Reader *r, FunctionId id, uint32_t axis, Early size) {
    Module *module = r->module;
    Type type = size.constant ? constant_at(module, size.constant)->type
                              : override_at(module, size.override)->type;
    require_spirv(r, unsigned_type(type) == TYPE_U32, "a workgroup size must be a 32-bit integer");
    require_spirv(r, !size.constant || constant_at(module, size.constant)->bits - 1 < INT32_MAX,
                  "a workgroup size is out of range");
    function_at(module, id)->workgroup_size[axis] = size;
}

static void read_local_size(Reader *r, FunctionId id, bool by_id) {
    require_spirv(r, r->length == 6, "a workgroup size has three operands");
    for (uint32_t axis = 0; axis < 3 && !r->workgroup_size; axis++) {
        uint32_t word = r->in[3 + axis];
        set_workgroup_size(r, id, axis,
                           by_id ? early_operand(r, word, NO_MEMBER)
                                 : (Early){u32_constant(r->module, word)});
    }
}

static uint32_t mesh_limit(const Reader *r) {
    enum { LARGEST = 1 << 16 };
    require_spirv(r, r->length == 4 && r->in[3] - 1 < LARGEST, "a mesh's size is out of range");
    return r->in[3];
}

static void read_execution_mode(Reader *r, FunctionId id) {
    uint32_t mode = r->in[2];
    Translation *entry = &ARRAY_LAST(&r->translations);
    // Entry points share the depth's variable, and these are only promises.
    bool is_alone = r->entry_points.count == 1;
    switch (mode) {
    case SpvExecutionModeLocalSize:
    case SpvExecutionModeLocalSizeId:
        read_local_size(r, id, mode != SpvExecutionModeLocalSize);
        break;
    case SpvExecutionModeEarlyFragmentTests:
        function_at(r->module, id)->has_early_fragment_tests = true;
        break;
    case SpvExecutionModeDepthGreater:
        r->depth_flags = is_alone ? INTERFACE_DEPTH_GREATER : 0;
        break;
    case SpvExecutionModeDepthLess: r->depth_flags = is_alone ? INTERFACE_DEPTH_LESS : 0; break;
    case SpvExecutionModeOutputVertices: entry->most_vertices = mesh_limit(r); break;
    case SpvExecutionModeOutputPrimitivesEXT: entry->most_primitives = mesh_limit(r); break;
    case SpvExecutionModeOutputPoints: entry->corners = 1; break;
    case SpvExecutionModeOutputLinesEXT: entry->corners = 2; break;
    case SpvExecutionModeOutputTrianglesEXT: entry->corners = 3; break;
    case SpvExecutionModeOriginUpperLeft:
    case SpvExecutionModeDepthReplacing:
    case SpvExecutionModeDepthUnchanged:
    case SpvExecutionModeSubgroupUniformControlFlowKHR:
    case MAXIMALLY_RECONVERGES:
    case FAST_MATH_DEFAULT: break;
    case SpvExecutionModeDenormPreserve:
    case SpvExecutionModeDenormFlushToZero:
    case SpvExecutionModeSignedZeroInfNanPreserve:
    case SpvExecutionModeRoundingModeRTE:
    case SpvExecutionModeRoundingModeRTZ:
        report(r->context, KRAIT_WARNING, span_at(r->b.at),
               "the execution mode %s is not kept, so the device's default holds",
               enumerant_text(r->context, "ExecutionMode", mode));
        break;
    default:
        refuse_spirv_feature(r, "the execution mode %s",
                             enumerant_text(r->context, "ExecutionMode", mode));
    }
}

// WGSL wants one type for all three, and only a constant's is free to change.
static void unify_workgroup_size(Reader *r, Early sizes[3]) {
    Type type = 0;
    for (uint32_t axis = 0; axis < 3; axis++) {
        Type own = override_at(r->module, sizes[axis].override)->type;
        if (type && own && own != type)
            refuse_spirv_feature(
                r, "a workgroup size of both signed and unsigned specialisation constants");
        type = own ? own : type;
    }
    for (uint32_t axis = 0; axis < 3; axis++)
        if (sizes[axis].constant)
            sizes[axis].constant = with_signedness(r, sizes[axis].constant, type ? type : TYPE_U32);
}

static void declare_entry_point(Reader *r) {
    Cursor entry = save_cursor(r);
    FunctionId id = request_function(r, r->in[2], NULL, 0, r->word);
    Function *function = function_at(r->module, id);
    krait_stage stage = function->stage = stage_of_model(r->in[1]);
    note_stage(r->module, stage);
    function->name = intern_string(r->module, string_operand(r, 3, NULL));
    require_spirv(r, function->result == TYPE_VOID, "an entry point must return nothing");
    uint32_t next = definition_of(r, r->in[2])->decorations;
    for (; next; next = r->decorations.items[next].previous) {
        spend_effort(r, 1);
        if (r->decorations.items[next].member == EXECUTION_MODE) {
            go_to_word(r, r->decorations.items[next].operand);
            read_execution_mode(r, id);
        }
    }
    restore_cursor(r, entry);
    for (uint32_t axis = 0; has_workgroups(stage) && axis < 3; axis++) {
        if (r->workgroup_size)
            set_workgroup_size(r, id, axis, early_operand(r, r->workgroup_size, axis));
        Early size = function_at(r->module, id)->workgroup_size[axis];
        require_spirv(r, size.constant || size.override, "this stage needs a workgroup size");
    }
    unify_workgroup_size(r, function_at(r->module, id)->workgroup_size);
}

static void refuse_repeated_entry_points(Reader *r) {
    uint16_t *stages = ALLOCATE_ZEROED(r->context, uint16_t, r->module->names.records.count);
    for (uint32_t i = 0; i < r->entry_points.count; i++) {
        const Function *entry = function_at(r->module, r->translations.items[i].function);
        go_to_word(r, r->entry_points.items[i]);
        require_spirv(r, !(stages[entry->name] & STAGE_BIT(entry->stage)),
                      "another entry point of this stage has the same name");
        stages[entry->name] |= STAGE_BIT(entry->stage);
    }
}

void declare_entry_points(Reader *r) {
    if (!r->entry_points.count)
        fail(r->context, span_at(NOWHERE), "the module has no entry point that krait can read");
    for (uint32_t i = 0; i < r->entry_points.count; i++) {
        go_to_word(r, r->entry_points.items[i]);
        declare_entry_point(r);
    }
    if (r->entry_points.count > 1)
        refuse_repeated_entry_points(r);
}

// These two say how large the mesh is, even if nothing is written to them.
static void mention_mesh_arrays(Reader *r, const Translation *entry) {
    require_spirv(r, entry->most_vertices && entry->most_primitives && entry->corners,
                  "a mesh shader needs a topology, and its most vertices and primitives");
    Builtin indices = (Builtin)(BUILTIN_POINT_INDEX + entry->corners - 1);
    GlobalId arrays[2] = {
        mesh_builtin_variable(r->module, BUILTIN_POSITION, 0, entry->most_vertices, r->b.at)};
    arrays[1] = mesh_builtin_variable(r->module, indices, 0, entry->most_primitives, r->b.at);
    for (uint32_t i = 0; i < COUNT_OF(arrays); i++)
        emit_statement(&r->b, OP_IGNORE, emit_global(&r->b, arrays[i]));
}

void begin_entry_point(Reader *r, const Translation *entry) {
    uint32_t index;
    go_to_word(r, entry->entry_point);
    if (function_at(r->module, entry->function)->stage == KRAIT_MESH)
        mention_mesh_arrays(r, entry);
    for (string_operand(r, 3, &index); index < r->length; index++)
        mention_interface(r, r->in[index]);
}
