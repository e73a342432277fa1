#include "ir/imported.h"

#include "ir/expansions.h"
#include "ir/native.h"

enum { VEC3F = VECTOR_TYPE(TYPE_F32, 3) };

// ---- Stages and their variables ----

static Type builtin_variable_type(Module *module, Builtin builtin, uint32_t count, uint32_t at) {
    if (builtin == BUILTIN_SAMPLE_MASK)
        return array_type(module, TYPE_U32, 1, at);
    if (builtin == BUILTIN_HIT_VERTICES)
        return array_type(module, VEC3F, 3, at);
    Type type = builtin_table[builtin].type;
    return type ? type : array_type(module, TYPE_F32, larger_of(count, 1), at);
}

static GlobalId builtin_of_type(Module *module, Builtin builtin, Space space, Type type,
                                uint32_t at) {
    Type pointer = pointer_to(type, space, space == SPACE_INPUT ? ACCESS_READ : ACCESS_READ_WRITE);
    // Builtins are made last, however many variables the source declares.
    for (GlobalId id = module->globals.count - 1; id; id--) {
        const Global *global = global_at(module, id);
        if (global->interface.builtin == builtin && global->pointer == pointer)
            return id;
    }
    Name name = intern_string(module, builtin_table[builtin].name);
    return add_global(module, (Global){name, pointer, at, .interface.builtin = (uint8_t)builtin});
}

GlobalId builtin_variable(Module *module, Builtin builtin, Space space, uint32_t count,
                          uint32_t at) {
    return builtin_of_type(module, builtin, space,
                           builtin_variable_type(module, builtin, count, at), at);
}

GlobalId mesh_builtin_variable(Module *module, Builtin builtin, uint32_t count, uint32_t length,
                               uint32_t at) {
    Type type = array_type(module, builtin_variable_type(module, builtin, count, at), length, at);
    return builtin_of_type(module, builtin, SPACE_OUTPUT, type, at);
}

bool stage_has_builtin(krait_stage stage, Builtin builtin, Space space) {
    const BuiltinInfo *info = &builtin_table[builtin];
    if (space == SPACE_OUTPUT && stage == KRAIT_MESH &&
        (info->output_stages & STAGE_BIT(KRAIT_VERTEX)))
        return true;
    if (space == SPACE_OUTPUT)
        return info->output_stages & STAGE_BIT(stage);
    // The table has WGSL's stages, which for these are fewer.
    if (builtin == BUILTIN_SUBGROUP_INVOCATION_ID || builtin == BUILTIN_SUBGROUP_SIZE)
        return true;
    if (builtin == BUILTIN_CLIP_DISTANCES)
        return stage == KRAIT_FRAGMENT;
    return info->input_stages & STAGE_BIT(stage);
}

enum {
    HIT_STAGES = STAGE_BIT(KRAIT_ANY_HIT) | STAGE_BIT(KRAIT_CLOSEST_HIT),
    TRACING_STAGES =
        STAGE_BIT(KRAIT_RAY_GENERATION) | STAGE_BIT(KRAIT_CLOSEST_HIT) | STAGE_BIT(KRAIT_MISS)
};

bool stage_has_space(krait_stage stage, Space space) {
    switch (space) {
    case SPACE_WORKGROUP: return has_workgroups(stage);
    case SPACE_TASK_PAYLOAD: return stage == KRAIT_TASK || stage == KRAIT_MESH;
    case SPACE_RAY_PAYLOAD: return STAGE_BIT(stage) & TRACING_STAGES;
    case SPACE_INCOMING_PAYLOAD: return (STAGE_BIT(stage) & HIT_STAGES) || stage == KRAIT_MISS;
    case SPACE_HIT_ATTRIBUTE: return (STAGE_BIT(stage) & HIT_STAGES) || stage == KRAIT_INTERSECTION;
    case SPACE_CALLABLE_DATA: return (STAGE_BIT(stage) & TRACING_STAGES) || stage == KRAIT_CALLABLE;
    case SPACE_INCOMING_CALLABLE_DATA: return stage == KRAIT_CALLABLE;
    case SPACE_SHADER_RECORD: return stage >= KRAIT_RAY_GENERATION;
    default: return true;
    }
}

bool stage_has_operation(krait_stage stage, Op op, uint32_t detail) {
    switch (op) {
    case OP_TERMINATE: return stage == (detail ? KRAIT_ANY_HIT : KRAIT_FRAGMENT);
    case OP_SET_MESH_COUNTS: return stage == KRAIT_MESH;
    case OP_TRACE_RAY: return stage_has_space(stage, SPACE_RAY_PAYLOAD);
    case OP_EXECUTE_CALLABLE: return stage_has_space(stage, SPACE_CALLABLE_DATA);
    case OP_REPORT_INTERSECTION: return stage == KRAIT_INTERSECTION;
    case OP_COOPERATIVE_LOAD:
    case OP_COOPERATIVE_STORE:
    case OP_COOPERATIVE_MULTIPLY_ADD: return has_workgroups(stage);
    default:
        return (stage == KRAIT_FRAGMENT || !(traits_of(op) & IS_FRAGMENT_ONLY)) &&
               (has_workgroups(stage) || !(traits_of(op) & IS_COMPUTE_ONLY));
    }
}

void note_stage(Module *module, krait_stage stage) {
    module->is_native |= stage > KRAIT_COMPUTE;
    if (stage >= KRAIT_RAY_GENERATION)
        module->enabled |= KRAIT_FEATURE_WGPU_RAY_TRACING_PIPELINE;
}

uint32_t location_count(const Module *module, Type type) {
    enum { PLENTY = 1 << 16 }; // Beyond any device, and small enough to add up.
    const TypeInfo *info = type_info(module, type);
    uint64_t count = 0;
    if (info->kind == KIND_ARRAY || info->kind == KIND_MATRIX)
        count = (uint64_t)info->count * location_count(module, info->element);
    else if (info->kind == KIND_STRUCT)
        for (uint32_t i = 0; i < info->count && count < PLENTY; i++)
            count += location_count(module, info->members[i].type);
    else
        count = info->size > 16 ? 2 : 1;
    return count < PLENTY ? (uint32_t)count : PLENTY;
}

// ---- Rays ----

void note_ray_queries(Module *module) {
    module->is_native = true;
    module->enabled |= KRAIT_FEATURE_WGPU_RAY_QUERY;
}

const Type ray_part_types[RAY_PART_COUNT] = {TYPE_U32, TYPE_U32, VEC3F, TYPE_F32, VEC3F, TYPE_F32};

Value emit_ray(Builder *b, const Value parts[RAY_PART_COUNT]) {
    Value members[] = {[RAY_FLAGS] = parts[0], [RAY_CULL_MASK] = parts[1], [RAY_ORIGIN] = parts[2],
                       [RAY_T_MIN] = parts[3], [RAY_DIRECTION] = parts[4], [RAY_T_MAX] = parts[5]};
    return emit_construct(b, ray_description_type(b->module), members, COUNT_OF(members));
}

static Value ask_query(Builder *b, Op op, uint32_t detail, Value query) {
    return emit_typed(b, op, ray_query_result_type(b->module, op, detail), detail, query, 0);
}

Value emit_query_field(Builder *b, Value query, uint32_t field, bool is_committed) {
    if (field >= HIT_MEMBER_COUNT)
        return ask_query(b, OP_RAY_QUERY_FIELD, field | (is_committed ? OF_COMMITTED : 0), query);
    Value hit =
        ask_query(b, is_committed ? OP_RAY_QUERY_COMMITTED : OP_RAY_QUERY_CANDIDATE, 0, query);
    Value value = emit_member(b, hit, field);
    if (field != HIT_KIND || is_committed)
        return value;
    return emit_convert(b, emit2(b, OP_EQUAL, value, u32_constant(b->module, HITS_BOX)), TYPE_U32);
}

Value emit_hit_vertices(Builder *b, Value query, bool is_committed) {
    b->module->enabled |= KRAIT_FEATURE_WGPU_RAY_QUERY_VERTEX_RETURN;
    return ask_query(
        b, is_committed ? OP_RAY_QUERY_COMMITTED_VERTICES : OP_RAY_QUERY_CANDIDATE_VERTICES, 0,
        query);
}

// ---- Cooperative matrices ----

Value emit_matrix_conversion(Builder *b, Op op, Value matrix, Type scalar) {
    Cooperative form = cooperative_form(type_info(b->module, type_of(b, matrix)));
    if (form.scalar == scalar)
        return matrix;
    // An integer is extended by its own sign, and only then takes the other.
    if (op == OP_CONVERT && is_made_of(form.scalar, INTEGERS) && is_made_of(scalar, INTEGERS)) {
        Type resized =
            is_made_of(form.scalar, SIGNED_INTEGERS) ? signed_type(scalar) : unsigned_type(scalar);
        if (resized != scalar) {
            matrix = emit_matrix_conversion(b, OP_CONVERT, matrix, resized);
            op = OP_BITCAST;
        }
    }
    form.scalar = scalar;
    return emit_typed(b, OP_COOPERATIVE_EACH, cooperative_matrix_type(b->module, form), op, matrix,
                      0);
}

Value emit_matrix_arithmetic(Builder *b, Op op, Value first, Value second) {
    Type type = type_of(b, first);
    if (op == OP_ADD || op == OP_SUBTRACT)
        return emit_typed(b, (Op)(OP_COOPERATIVE_ADD + (op - OP_ADD)), type, 0, first, second);
    Type scalar = part_type(b->module, type, 0);
    if (op == OP_NEGATE && is_made_of(scalar, FLOATS)) // In this form, WGSL and MSL have it.
        return emit_typed(b, OP_COOPERATIVE_SCALE, type, 0, first,
                          float_constant(b->module, scalar, -1));
    return emit_typed(b, OP_COOPERATIVE_EACH, type, op, first, second);
}

Value emit_filled_matrix(Builder *b, Type matrix, Value scalar) {
    if (scalar == zero_constant(b->module, type_of(b, scalar)))
        return zero_constant(b->module, matrix);
    return emit_typed(b, OP_COOPERATIVE_FILL, matrix, 0, scalar, 0);
}
