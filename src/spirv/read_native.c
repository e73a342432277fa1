// Mesh shading, rays and printing: see ir/native.h.
#include "spirv/counterparts.h"
#include "spirv/reader.h"

static Value count_at(Reader *r, uint32_t index) {
    return with_signedness(r, operand_at(r, index), TYPE_U32);
}

// ---- Meshes ----

static void read_mesh_counts(Reader *r) {
    Value vertices = count_at(r, 1);
    emit_typed(&r->b, OP_SET_MESH_COUNTS, TYPE_VOID, 0, vertices, count_at(r, 2));
}

static void read_mesh_launch(Reader *r) {
    if (function_at(r->module, r->b.function)->stage != KRAIT_TASK)
        refuse_spirv_feature(r, "launching meshes from anything but a task shader's entry point");
    Value counts[3];
    for (uint32_t axis = 0; axis < 3; axis++)
        counts[axis] = count_at(r, 1 + axis);
    if (r->length > 4)
        mention_interface(r, r->in[4]);
    emit_statement(&r->b, OP_EMIT_MESH_TASKS,
                   emit_construct(&r->b, VECTOR_TYPE(TYPE_U32, 3), counts, 3));
    emit_statement(&r->b, OP_RETURN, 0);
}

// ---- Casting rays ----

static Value scene_operand(Reader *r, uint32_t index) {
    definition_of_kind(r, r->in[index], ID_HANDLE, "an acceleration structure");
    Value structure = emit_load(&r->b, usable_definition(r, r->in[index])->value);
    return of_type(r, structure, TYPE_ACCELERATION_STRUCTURE);
}

// `gap` other operands come between the mask and the origin.
static Value ray_operands(Reader *r, uint32_t first, uint32_t gap) {
    Value parts[RAY_PART_COUNT];
    for (uint32_t i = 0; i < RAY_PART_COUNT; i++)
        parts[i] =
            with_signedness(r, operand_at(r, first + i + (i < 2 ? 0 : gap)), ray_part_types[i]);
    return emit_ray(&r->b, parts);
}

// `space` is the one that a shader sends from, and the next is the one that it receives in.
static Value sent_variable(Reader *r, uint32_t index, Space space) {
    Value pointer = pointer_of_id(r, r->in[index]);
    Space own = space_of(r->b.code[pointer].type);
    if (r->b.code[pointer].op != OP_GLOBAL || (own != space && own != space + 1))
        refuse_spirv(r, "this takes a whole variable of %s memory", space_names[space]);
    return pointer;
}

static void read_trace(Reader *r) {
    Value operands[4] = {scene_operand(r, 1)};
    operands[1] = ray_operands(r, 2, 3);
    operands[2] = sent_variable(r, 11, SPACE_RAY_PAYLOAD);
    Value records[3];
    for (uint32_t i = 0; i < COUNT_OF(records); i++)
        records[i] = count_at(r, 4 + i);
    operands[3] = emit_construct(&r->b, VECTOR_TYPE(TYPE_U32, 3), records, COUNT_OF(records));
    emit_list(&r->b, OP_TRACE_RAY, TYPE_VOID, 0, operands, COUNT_OF(operands));
}

static void read_callable_call(Reader *r) {
    Value record = count_at(r, 1);
    emit_typed(&r->b, OP_EXECUTE_CALLABLE, TYPE_VOID, 0, record,
               sent_variable(r, 2, SPACE_CALLABLE_DATA));
}

static Value read_hit_report(Reader *r) {
    Value t = of_type(r, operand_at(r, 3), TYPE_F32);
    return emit_typed(&r->b, OP_REPORT_INTERSECTION, TYPE_BOOL, 0, t, count_at(r, 4));
}

// ---- Ray queries ----

// glslang makes every query a private variable, and the IR's belong to a function.
Value private_query_pointer(Reader *r, Definition *definition) {
    if (!definition->value) {
        note_ray_queries(r->module);
        ARRAY_PUSH(r->context, &r->queries, r->b.function);
        Name name = name_of_id(r, definition);
        ARRAY_PUSH(r->context, &r->queries, emit_variable(&r->b, name, TYPE_RAY_QUERY, 0));
        definition->value = r->queries.count;
    }
    if (r->queries.items[definition->value - 2] != r->b.function)
        refuse_spirv_feature(r, "a private ray query that several functions use");
    r->has_escapes = true;
    return r->queries.items[definition->value - 1];
}

static Value query_operand(Reader *r, uint32_t index) {
    Value query = pointer_of_id(r, r->in[index]);
    return of_type(r, query, pointer_to(TYPE_RAY_QUERY, SPACE_FUNCTION, ACCESS_READ_WRITE));
}

static void read_query_start(Reader *r) {
    Value operands[3] = {query_operand(r, 1)};
    operands[1] = scene_operand(r, 2);
    operands[2] = ray_operands(r, 3, 0);
    emit_list(&r->b, OP_RAY_QUERY_INITIALIZE, TYPE_VOID, 0, operands, COUNT_OF(operands));
}

static void read_query_step(Reader *r, Op op) {
    Value query = query_operand(r, 1);
    Value t = op == OP_RAY_QUERY_GENERATE ? of_type(r, operand_at(r, 2), TYPE_F32) : 0;
    emit_typed(&r->b, op, TYPE_VOID, 0, query, t);
}

// Zero if the instruction reads no part of a query.
static Value read_query_part(Reader *r, uint32_t opcode) {
    uint32_t field = 0;
    while (field < QUERY_FIELD_COUNT && query_field_opcodes[field] != opcode)
        field++;
    bool is_field = field < QUERY_FIELD_COUNT;
    if (!is_field && opcode != SpvOpRayQueryGetIntersectionTriangleVertexPositionsKHR)
        return 0;
    bool is_committed = r->length > 4 && settled_integer(r, r->in[4]) != 0;
    Value query = query_operand(r, 3);
    if (is_field)
        return with_signedness(r, emit_query_field(&r->b, query, field, is_committed),
                               result_type(r));
    return copy_logically(r, emit_hit_vertices(&r->b, query, is_committed),
                          value_type(r, r->in[1]));
}

// ---- Printing ----

void read_print(Reader *r) {
    enum { DEBUG_PRINTF = 1 };
    require_spirv(r, r->in[4] == DEBUG_PRINTF && r->length > 5, "this is not a DebugPrintf");
    const Definition *string = definition_of(r, r->in[5]);
    if (!string->kind || opcode_in(instruction_of(r, string)) != SpvOpString)
        refuse_spirv_id(r, r->in[5], "a string");
    Cursor call = save_cursor(r);
    go_to_word(r, string->word);
    spend_effort(r, r->length);
    Name format = intern_string(r->module, string_operand(r, 2, NULL));
    restore_cursor(r, call);
    uint32_t first = r->parts.count;
    for (uint32_t i = 6; i < r->length; i++)
        push_part(r, operand_among(r, i, ALL_SCALARS));
    emit_parts(r, OP_DEBUG_PRINT, TYPE_VOID, format, first);
}

// ---- Any of them ----

bool read_native_statement(Reader *r, uint32_t opcode) {
    switch (opcode) {
    case SpvOpSetMeshOutputsEXT: read_mesh_counts(r); break;
    case SpvOpTraceRayKHR: read_trace(r); break;
    case SpvOpExecuteCallableKHR: read_callable_call(r); break;
    case SpvOpRayQueryInitializeKHR: read_query_start(r); break;
    case SpvOpRayQueryTerminateKHR: read_query_step(r, OP_RAY_QUERY_TERMINATE); break;
    case SpvOpRayQueryGenerateIntersectionKHR: read_query_step(r, OP_RAY_QUERY_GENERATE); break;
    case SpvOpRayQueryConfirmIntersectionKHR: read_query_step(r, OP_RAY_QUERY_CONFIRM); break;
    case SpvOpCooperativeMatrixStoreKHR: read_matrix_access(r, true); break;
    default: return false;
    }
    return true;
}

Value read_native_result(Reader *r, uint32_t opcode) {
    switch (opcode) {
    case SpvOpReportIntersectionKHR: return read_hit_report(r);
    case SpvOpRayQueryProceedKHR:
        return emit_typed(&r->b, OP_RAY_QUERY_PROCEED, TYPE_BOOL, 0, query_operand(r, 3), 0);
    case SpvOpCooperativeMatrixLoadKHR: return read_matrix_access(r, false);
    case SpvOpCooperativeMatrixMulAddKHR: return read_matrix_product(r);
    case SpvOpCooperativeMatrixLengthKHR: return read_matrix_length(r, r->in[3]);
    default: return read_query_part(r, opcode);
    }
}

void read_native_terminator(Reader *r, uint32_t opcode) {
    r->ends_rays |= opcode != SpvOpEmitMeshTasksEXT;
    if (opcode == SpvOpEmitMeshTasksEXT)
        read_mesh_launch(r);
    else
        emit_typed(&r->b, OP_TERMINATE, TYPE_VOID,
                   opcode == SpvOpIgnoreIntersectionKHR ? IGNORES_HIT : ENDS_SEARCH, 0, 0);
}

Space native_space(uint32_t storage) {
    switch (storage) {
    case SpvStorageClassTaskPayloadWorkgroupEXT: return SPACE_TASK_PAYLOAD;
    case SpvStorageClassRayPayloadKHR: return SPACE_RAY_PAYLOAD;
    case SpvStorageClassIncomingRayPayloadKHR: return SPACE_INCOMING_PAYLOAD;
    case SpvStorageClassHitAttributeKHR: return SPACE_HIT_ATTRIBUTE;
    case SpvStorageClassCallableDataKHR: return SPACE_CALLABLE_DATA;
    case SpvStorageClassIncomingCallableDataKHR: return SPACE_INCOMING_CALLABLE_DATA;
    default: return SPACE_NONE;
    }
}
