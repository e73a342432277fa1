// Mesh shading, rays, cooperative matrices and printing: the operations of ir/native.h.
#include "spirv/counterparts.h"
#include "spirv/write_operations.h"

// ---- Mesh shading ----

Id spirv_write_mesh_counts(SpirvWriter *w, const Instruction *instruction) {
    Id vertices = spirv_id(w, instruction->operands[0]);
    PUT(w, code, SpvOpSetMeshOutputsEXT, vertices, spirv_id(w, instruction->operands[1]));
    return 0;
}

void spirv_launch_meshes(SpirvWriter *w, const Instruction *instruction) {
    Id size = spirv_id(w, instruction->operands[0]);
    Id operands[4];
    for (uint32_t axis = 0; axis < 3; axis++)
        operands[axis] = PUT_VALUE(w, SpvOpCompositeExtract, TYPE_U32, size, axis);
    GlobalId payload = function_at(w->module, w->function)->payload;
    operands[3] = payload ? spirv_use_global(w, payload)->id : 0;
    spirv_put(w, &w->code, SpvOpEmitMeshTasksEXT, operands, payload ? 4 : 3);
}

// ---- Rays ----

static Id ray_member(SpirvWriter *w, Value ray, RayMember member) {
    Type type = part_type(w->module, spirv_type_of(w, ray), member);
    return PUT_VALUE(w, SpvOpCompositeExtract, type, spirv_id(w, ray), member);
}

// Pushes the structure, flags and mask that start both instructions that cast a ray.
static void push_ray_start(SpirvWriter *w, Value structure, Value ray) {
    spirv_push_part(w, spirv_id(w, structure));
    spirv_push_part(w, ray_member(w, ray, RAY_FLAGS));
    spirv_push_part(w, ray_member(w, ray, RAY_CULL_MASK));
}

static void push_ray_course(SpirvWriter *w, Value ray) {
    static const RayMember order[] = {RAY_ORIGIN, RAY_T_MIN, RAY_DIRECTION, RAY_T_MAX};
    for (uint32_t i = 0; i < COUNT_OF(order); i++)
        spirv_push_part(w, ray_member(w, ray, order[i]));
}

Id spirv_write_ray_cast(SpirvWriter *w, const Instruction *instruction) {
    const Value *operands = instruction->operands;
    uint32_t first = w->parts.count;
    if (instruction->op == OP_RAY_QUERY_INITIALIZE) {
        spirv_push_part(w, spirv_id(w, operands[0]));
        push_ray_start(w, operands[1], operands[2]);
        push_ray_course(w, operands[2]);
    } else {
        push_ray_start(w, operands[0], operands[1]);
        for (uint32_t i = 0; i < 3; i++)
            spirv_push_part(
                w, PUT_VALUE(w, SpvOpCompositeExtract, TYPE_U32, spirv_id(w, operands[3]), i));
        push_ray_course(w, operands[1]);
        spirv_push_part(w, spirv_id(w, operands[2]));
    }
    spirv_put(w, &w->code, spirv_opcode(instruction->op, TYPE_F32), w->parts.items + first,
              w->parts.count - first);
    w->parts.count = first;
    return 0;
}

Id spirv_write_ray_step(SpirvWriter *w, const Instruction *instruction) {
    Id operands[2] = {spirv_id(w, instruction->operands[0])};
    if (instruction->count > 1)
        operands[1] = spirv_id(w, instruction->operands[1]);
    uint32_t opcode = spirv_opcode(instruction->op, TYPE_F32);
    if (instruction->type != TYPE_VOID)
        return spirv_put_value(w, opcode, instruction->type, operands, instruction->count);
    spirv_put(w, &w->code, opcode, operands, instruction->count);
    return 0;
}

void spirv_end_any_hit(SpirvWriter *w, const Instruction *instruction) {
    bool ignores = instruction->detail == IGNORES_HIT;
    spirv_begin(w, &w->code, ignores ? SpvOpIgnoreIntersectionKHR : SpvOpTerminateRayKHR, 0);
}

Id spirv_write_hit_field(SpirvWriter *w, const Instruction *instruction) {
    uint32_t field = instruction->detail % OF_COMMITTED;
    Id operands[2] = {spirv_id(w, instruction->operands[0])};
    if (field < FIELD_WORLD_ORIGIN)
        operands[1] = spirv_number(w, instruction->detail >= OF_COMMITTED);
    return spirv_put_value(w, query_field_opcodes[field], instruction->type, operands,
                           operands[1] ? 2 : 1);
}

Id spirv_write_hit_vertices(SpirvWriter *w, const Instruction *instruction) {
    spirv_require(w, SpvCapabilityRayQueryPositionFetchKHR);
    Id query = spirv_id(w, instruction->operands[0]);
    return PUT_VALUE(w, SpvOpRayQueryGetIntersectionTriangleVertexPositionsKHR, instruction->type,
                     query, spirv_number(w, instruction->op == OP_RAY_QUERY_COMMITTED_VERTICES));
}

// ---- Cooperative matrices ----

Id spirv_write_matrix_access(SpirvWriter *w, const Instruction *instruction) {
    const Value *operands = instruction->operands;
    Id pointer = spirv_element_pointer(w, operands[0], operands[1]);
    Id layout = spirv_number(w, instruction->detail ? SPIRV_ROW_MAJOR : SPIRV_COLUMN_MAJOR);
    Id stride = spirv_id(w, operands[2]);
    Id id = 0;
    if (instruction->op == OP_COOPERATIVE_LOAD)
        id =
            PUT_VALUE(w, SpvOpCooperativeMatrixLoadKHR, instruction->type, pointer, layout, stride);
    else
        PUT(w, code, SpvOpCooperativeMatrixStoreKHR, pointer, spirv_id(w, operands[3]), layout,
            stride);
    spirv_qualify_access(w, id ? 6 : 5, operands[0], !id);
    return id;
}

static uint32_t matrix_opcode(const SpirvWriter *w, const Instruction *instruction) {
    Type scalar = type_info(w->module, instruction->type)->element;
    switch (instruction->op == OP_COOPERATIVE_EACH ? instruction->detail : instruction->op) {
    case OP_COOPERATIVE_MULTIPLY_ADD: return SpvOpCooperativeMatrixMulAddKHR;
    case OP_COOPERATIVE_ADD: return spirv_opcode(OP_ADD, scalar);
    case OP_COOPERATIVE_SUBTRACT: return spirv_opcode(OP_SUBTRACT, scalar);
    case OP_COOPERATIVE_SCALE: return SpvOpMatrixTimesScalar;
    case OP_COOPERATIVE_FILL: return SpvOpCompositeConstruct;
    case OP_NEGATE: return SpvOpSNegate;
    case OP_BITCAST: return SpvOpBitcast;
    case OP_CONVERT:
        return spirv_conversion(
            type_info(w->module, spirv_type_of(w, instruction->operands[0]))->element, scalar);
    default: return spirv_opcode((Op)instruction->detail, scalar);
    }
}

Id spirv_write_matrix_operation(SpirvWriter *w, const Instruction *instruction) {
    Id operands[INLINE_OPERANDS];
    uint32_t count = instruction->count;
    for (uint32_t i = 0; i < count; i++)
        operands[i] = spirv_id(w, instruction->operands[i]);
    if (instruction->op == OP_COOPERATIVE_MULTIPLY_ADD && instruction->detail)
        operands[count++] = instruction->detail;
    return spirv_put_value(w, matrix_opcode(w, instruction), instruction->type, operands, count);
}

Id spirv_write_matrix_length(SpirvWriter *w, const Instruction *instruction) {
    return PUT_VALUE(w, SpvOpCooperativeMatrixLengthKHR, TYPE_U32,
                     spirv_type(w, spirv_type_of(w, instruction->operands[0])));
}

// ---- Printing ----

Id spirv_write_print(SpirvWriter *w, const Instruction *instruction) {
    enum { DEBUG_PRINTF = 1 };
    if (!w->printing_set)
        w->printing_set = w->next_id++;
    Id format = w->next_id++;
    const NameRecord *text = &w->module->names.records.items[instruction->detail];
    spirv_put_string(w, &w->sources, SpvOpString, &format, 1, text->text, text->length);
    uint32_t first = w->parts.count;
    spirv_push_part(w, w->printing_set);
    spirv_push_part(w, DEBUG_PRINTF);
    spirv_push_part(w, format);
    for (uint32_t i = 0; i < instruction->count; i++)
        spirv_push_part(w, spirv_id(w, operands_of(instruction)[i]));
    spirv_put_parts(w, &w->code, SpvOpExtInst, spirv_type(w, TYPE_VOID), first);
    return 0;
}
