#include "ir/native.h"

// ---- Mesh shading ----

uint32_t find_builtin_member(const Module *module, Type type, Builtin builtin) {
    const TypeInfo *info = type_info(module, type);
    uint32_t index = 0;
    while (index < info->count && info->members[index].interface.builtin != builtin)
        index++;
    return index;
}

static MeshArray describe_mesh_array(const Module *module, Type output, Builtin array,
                                     Builtin count) {
    uint32_t member = find_builtin_member(module, output, array);
    const TypeInfo *info = type_info(module, part_type(module, output, member));
    return (MeshArray){member, find_builtin_member(module, output, count), info->element,
                       info->count};
}

MeshOutput describe_mesh_output(const Module *module, const Function *entry) {
    Type type = pointee_of(global_at(module, entry->mesh_output)->pointer);
    MeshOutput output = {
        describe_mesh_array(module, type, BUILTIN_VERTICES, BUILTIN_VERTEX_COUNT),
        describe_mesh_array(module, type, BUILTIN_PRIMITIVES, BUILTIN_PRIMITIVE_COUNT)};
    Type primitive = output.primitives.element;
    do
        output.indices_member = find_builtin_member(
            module, primitive, (Builtin)(BUILTIN_POINT_INDEX + output.corners++));
    while (output.indices_member == type_info(module, primitive)->count);
    return output;
}

// ---- Rays ----

enum { VEC3F = VECTOR_TYPE(TYPE_F32, 3), MAT4X3F = MATRIX_TYPE(TYPE_F32, 4, 3) };

typedef struct Field {
    const char *name;
    Type type;
} Field;

static const Field hit_fields[QUERY_FIELD_COUNT] = {
    {"kind", TYPE_U32},
    {"t", TYPE_F32},
    {"instance_custom_data", TYPE_U32},
    {"instance_index", TYPE_U32},
    {"sbt_record_offset", TYPE_U32},
    {"geometry_index", TYPE_U32},
    {"primitive_index", TYPE_U32},
    {"barycentrics", VECTOR_TYPE(TYPE_F32, 2)},
    {"front_face", TYPE_BOOL},
    {"object_to_world", MAT4X3F},
    {"world_to_object", MAT4X3F},
    [FIELD_OBJECT_ORIGIN] = {.type = VEC3F},
    [FIELD_OBJECT_DIRECTION] = {.type = VEC3F},
    [FIELD_WORLD_ORIGIN] = {.type = VEC3F},
    [FIELD_WORLD_DIRECTION] = {.type = VEC3F},
    [FIELD_T_MIN] = {.type = TYPE_F32},
    [FIELD_FLAGS] = {.type = TYPE_U32},
    [FIELD_IS_BOX_OPAQUE] = {.type = TYPE_BOOL},
};

static Type predeclare_struct(Module *module, const char *name, const Field *fields,
                              uint32_t count) {
    Member *members = ALLOCATE(module->context, Member, count);
    for (uint32_t i = 0; i < count; i++)
        members[i] = (Member){intern_string(module, fields[i].name), fields[i].type, NOWHERE};
    return struct_type(module, intern_string(module, name), members, count);
}

Type ray_description_type(Module *module) {
    static const Field fields[] = {{"flags", TYPE_U32}, {"cull_mask", TYPE_U32}, {"tmin", TYPE_F32},
                                   {"tmax", TYPE_F32},  {"origin", VEC3F},       {"dir", VEC3F}};
    if (!module->ray_description)
        module->ray_description = predeclare_struct(module, "RayDesc", fields, COUNT_OF(fields));
    return module->ray_description;
}

Type ray_intersection_type(Module *module) {
    if (!module->ray_intersection)
        module->ray_intersection =
            predeclare_struct(module, "RayIntersection", hit_fields, HIT_MEMBER_COUNT);
    return module->ray_intersection;
}

Type ray_query_result_type(Module *module, Op op, uint32_t detail) {
    switch (op) {
    case OP_RAY_QUERY_PROCEED: return TYPE_BOOL;
    case OP_RAY_QUERY_COMMITTED:
    case OP_RAY_QUERY_CANDIDATE: return ray_intersection_type(module);
    case OP_RAY_QUERY_COMMITTED_VERTICES:
    case OP_RAY_QUERY_CANDIDATE_VERTICES: return array_type(module, VEC3F, 3, NOWHERE);
    case OP_RAY_QUERY_FIELD: return hit_fields[detail % OF_COMMITTED].type;
    default: return TYPE_VOID;
    }
}

// ---- Cooperative matrices ----

bool can_multiply_and_add(const Module *module, Type a, Type b, Type c) {
    Type types[] = {a, b, c};
    Cooperative forms[COUNT_OF(types)];
    for (uint32_t role = COOPERATIVE_A; role <= COOPERATIVE_C; role++) {
        if (!is_cooperative_matrix(module, types[role]))
            return false;
        forms[role] = cooperative_form(type_info(module, types[role]));
        if (forms[role].role != role)
            return false;
    }
    return forms[0].rows == forms[2].rows && forms[0].columns == forms[1].rows &&
           forms[1].columns == forms[2].columns;
}

// The array and the index are kept apart, so that the whole matrix can be kept inside the array.
Value emit_matrix_access(Builder *b, Type matrix, Value stored, Instruction element, Value stride,
                         bool is_row_major) {
    if (element.op != OP_ELEMENT_POINTER)
        return 0;
    Type pointer = element.type;
    Value array = element.operands[0];
    Value index = element.operands[1];
    Space space = space_of(pointer);
    if ((space != SPACE_STORAGE && space != SPACE_WORKGROUP && space != SPACE_ADDRESS) ||
        kind_of(b->module, pointee_of(type_of(b, array))) != KIND_ARRAY ||
        !is_made_of(pointee_of(pointer), NUMBERS) || is_matrix(pointee_of(pointer)) ||
        (stored && !(access_of(pointer) & ACCESS_WRITE)))
        return 0;
    index = is_constant(index)
                ? u32_constant(b->module, (uint32_t)constant_integer(b->module, index))
                : emit_convert(b, index, TYPE_U32);
    return emit_list(b, stored ? OP_COOPERATIVE_STORE : OP_COOPERATIVE_LOAD,
                     stored ? TYPE_VOID : matrix, is_row_major,
                     (Value[]){array, index, stride, stored}, stored ? 4 : 3);
}

// ---- Printing ----

PrintConversion next_conversion(const char *format) {
    const char *next = strchr(format, '%');
    while (next && next[1] == '%')
        next = strchr(next + 2, '%');
    PrintConversion conversion = {next, .components = 1};
    if (!next)
        return conversion;
    next += 1 + strspn(next + 1, "-+ #0");
    next += strspn(next, "0123456789");
    next += *next == '.' ? 1 + strspn(next + 1, "0123456789") : 0;
    conversion.modifier = next;
    if (next[0] == 'v' && next[1] >= '2' && next[1] <= '4') {
        conversion.components = (uint32_t)(next[1] - '0');
        next += 2;
    }
    conversion.end = next + (*next != 0);
    if (*next && strchr("diouxX", *next))
        conversion.scalar = *next == 'd' || *next == 'i' ? TYPE_I32 : TYPE_U32;
    else if (*next && strchr("aAeEfFgG", *next))
        conversion.scalar = TYPE_F32;
    return conversion;
}

// ---- Binding arrays ----

void set_bound_type(Module *module, Global *global, Type type) {
    TypeInfo array = *type_info(module, pointee_of(global->pointer));
    if (global->is_binding_array)
        type = array_type_with(module, type, array.count, array.count_override, array.stride,
                               global->at);
    global->pointer = with_pointee(global->pointer, type);
}

bool has_non_uniform_mark(const Module *module) {
    for (uint32_t i = 0; i < module->order.count; i++) {
        const Function *function = function_at(module, module->order.items[i]);
        for (Value value = 1; value < function->count; value++)
            if (function->code[value].flags & FLAG_NON_UNIFORM)
                return true;
    }
    return false;
}

// An index is uniform only if it is computed from constants, read-only memory and the ids of a
// whole workgroup. Whatever passes through a variable or a call is taken to vary.
static bool starts_varying(const Function *header, const Instruction *code, Value value) {
    const Instruction *instruction = &code[value];
    if (instruction->op == OP_PARAMETER) {
        Builtin builtin = header->parameters[value - 1].interface.builtin;
        return builtin != BUILTIN_WORKGROUP_ID && builtin != BUILTIN_NUM_WORKGROUPS &&
               builtin != BUILTIN_DRAW_INDEX;
    }
    if (instruction->op == OP_LOAD)
        return access_of(code[instruction->operands[0]].type) & ACCESS_WRITE;
    return instruction->op == OP_END_IF ||
           (traits_of(instruction->op) & (READS_MEMORY | NEEDS_QUAD | NEEDS_SUBGROUP));
}

void mark_non_uniform_bindings(const Module *module, const Function *header, Instruction *code,
                               uint32_t count) {
    bool *varies = ALLOCATE(module->context, bool, count);
    for (Value value = 1; value < count; value++) {
        Instruction *instruction = &code[value];
        const Value *operands = operands_of(instruction);
        varies[value] = starts_varying(header, code, value);
        for (uint32_t i = 0; i < instruction->count; i++)
            varies[value] |= !is_constant(operands[i]) && varies[operands[i]];
        if (instruction->op == OP_ELEMENT_POINTER && varies[value] &&
            code[operands[0]].op == OP_GLOBAL &&
            global_at(module, code[operands[0]].detail)->is_binding_array)
            instruction->flags |= FLAG_NON_UNIFORM;
    }
}
