// The functions of GL_EXT_ray_query and GL_EXT_ray_tracing. ir/native.h describes their operations.
#include "glsl/builtins.h"

#include "ir/native.h"

// The argument's pointer, or zero if it is of another type.
static Value take_handle(Call *call, Type type) {
    return next_type(call) == type ? call->next++->value : 0;
}

// `records` receives the three arguments that a pipeline's ray has after its mask.
static Value take_ray(Call *call, Value *records) {
    Value parts[RAY_PART_COUNT];
    for (uint32_t i = 0; i < RAY_PART_COUNT; i++) {
        parts[i] = glsl_take(call, ray_part_types[i]);
        for (uint32_t j = 0; records && i == 1 && j < 3; j++)
            records[j] = glsl_take(call, TYPE_U32);
    }
    return emit_ray(call->b, parts);
}

// ---- Queries ----

static Value call_initialize(Call *call, Value query) {
    Value structure = take_handle(call, TYPE_ACCELERATION_STRUCTURE);
    if (!structure)
        return 0;
    Value operands[3] = {query, emit_load(call->b, structure)};
    operands[2] = take_ray(call, NULL);
    return emit_list(call->b, call->op, TYPE_VOID, 0, operands, COUNT_OF(operands));
}

static bool take_is_committed(Call *call) {
    return !is_zero_constant(call->b->module,
                             glsl_take_constant(call, TYPE_BOOL, "the choice of intersection"));
}

static Value call_field(Call *call, Value query, HitMember field) {
    bool is_committed = field < FIELD_WORLD_ORIGIN && take_is_committed(call);
    Value value = emit_query_field(call->b, query, field, is_committed);
    bool is_signed = field >= HIT_INSTANCE_CUSTOM_DATA && field <= HIT_PRIMITIVE_INDEX &&
                     field != HIT_RECORD_OFFSET;
    return is_signed ? emit_convert(call->b, value, TYPE_I32) : value;
}

static Value call_vertices(Call *call, Value query) {
    Value vertices = emit_hit_vertices(call->b, query, take_is_committed(call));
    if (next_type(call) != type_of(call->b, vertices))
        return 0;
    glsl_store(call->p, *call->next++, vertices);
    return NO_RESULT;
}

Value glsl_call_ray_query(Call *call) {
    Value query = take_handle(call, TYPE_RAY_QUERY);
    if (!query)
        return 0;
    switch (call->op) {
    case OP_RAY_QUERY_INITIALIZE: return call_initialize(call, query);
    case OP_RAY_QUERY_FIELD: return call_field(call, query, call->detail);
    case OP_RAY_QUERY_CANDIDATE_VERTICES: return call_vertices(call, query);
    case OP_RAY_QUERY_PROCEED: return emit_typed(call->b, call->op, TYPE_BOOL, 0, query, 0);
    case OP_RAY_QUERY_GENERATE:
        return emit_typed(call->b, call->op, TYPE_VOID, 0, query, glsl_take(call, TYPE_F32));
    default: return emit_typed(call->b, call->op, TYPE_VOID, 0, query, 0);
    }
}

// ---- Pipelines ----

// The last argument is the location of a variable.
static Value take_payload(Call *call, Space space) {
    Value location = glsl_take_constant(call, TYPE_I32, "the payload's location");
    if (!is_complete(call))
        return 0;
    int64_t number = constant_integer(call->b->module, location);
    GlobalId id = glsl_payload_at(call->p, space, (uint32_t)number);
    if (!id)
        REFUSE(call->p, call->next[-1].at, "no %s variable has the location %lld",
               space_names[space], (long long)number);
    return emit_global(call->b, id);
}

static Value call_trace(Call *call) {
    Value structure = take_handle(call, TYPE_ACCELERATION_STRUCTURE);
    if (!structure)
        return 0;
    Value records[3];
    Value operands[4] = {emit_load(call->b, structure)};
    operands[1] = take_ray(call, records);
    operands[2] = take_payload(call, SPACE_RAY_PAYLOAD);
    operands[3] = glsl_compose(call->p, VECTOR_TYPE(TYPE_U32, 3), records, COUNT_OF(records));
    return emit_list(call->b, call->op, TYPE_VOID, 0, operands, COUNT_OF(operands));
}

Value glsl_call_ray_pipeline(Call *call) {
    glsl_require_operation(call);
    if (call->op == OP_TRACE_RAY)
        return call_trace(call);
    if (call->op == OP_EXECUTE_CALLABLE) {
        Value record = glsl_take(call, TYPE_U32);
        return emit_typed(call->b, call->op, TYPE_VOID, 0, record,
                          take_payload(call, SPACE_CALLABLE_DATA));
    }
    Value t = glsl_take(call, TYPE_F32);
    return emit_typed(call->b, call->op, TYPE_BOOL, 0, t, glsl_take(call, TYPE_U32));
}
