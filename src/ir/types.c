// Making types, with their layouts (WGSL #memory-layouts).
#include "ir/module.h"

#define ALIGNMENT_OF(bytes, rows) ((bytes) * ((rows) == 3 ? 4 : (rows)))
#define VECTOR(scalar, bytes, flags, rows) \
    [VECTOR_TYPE(scalar, rows)] = {        \
        KIND_VECTOR, 1, flags, scalar, rows, bytes, (bytes) * (rows), ALIGNMENT_OF(bytes, rows)}
#define MATRIX(scalar, bytes, flags, columns, rows)                   \
    [MATRIX_TYPE(scalar, columns, rows)] = {                          \
        KIND_MATRIX,                                                  \
        2,                                                            \
        (flags) | HAS_MATRIX | ((rows) == 3 ? HAS_PADDING : 0) |      \
            (ALIGNMENT_OF(bytes, rows) < 16 ? HAS_NARROW_MATRIX : 0), \
        VECTOR_TYPE(scalar, rows),                                    \
        columns,                                                      \
        ALIGNMENT_OF(bytes, rows),                                    \
        (columns) * ALIGNMENT_OF(bytes, rows),                        \
        ALIGNMENT_OF(bytes, rows)}
#define MATRICES_OF(scalar, bytes, flags, columns)                                      \
    MATRIX(scalar, bytes, flags, columns, 2), MATRIX(scalar, bytes, flags, columns, 3), \
        MATRIX(scalar, bytes, flags, columns, 4)
#define SCALAR(scalar, bytes, flags)                                                            \
    [scalar] = {KIND_SCALAR, 0, flags, 0, 1, 0, bytes, bytes}, VECTOR(scalar, bytes, flags, 2), \
    VECTOR(scalar, bytes, flags, 3), VECTOR(scalar, bytes, flags, 4)
#define FLOAT(scalar, bytes, flags)                                     \
    SCALAR(scalar, bytes, flags), MATRICES_OF(scalar, bytes, flags, 2), \
        MATRICES_OF(scalar, bytes, flags, 3), MATRICES_OF(scalar, bytes, flags, 4)

const TypeInfo fixed_types[FIRST_TABLE_TYPE] = {
    [0] = {KIND_VOID, 0, HAS_NO_VALUE},
    [TYPE_VOID] = {KIND_VOID, 0, HAS_NO_VALUE},
    [TYPE_SAMPLER] = {KIND_SAMPLER, 0, HAS_HANDLE, .alignment = 1},
    [TYPE_COMPARISON_SAMPLER] = {KIND_SAMPLER, 0, HAS_HANDLE, .alignment = 1},
    [TYPE_ACCELERATION_STRUCTURE] = {KIND_ACCELERATION_STRUCTURE, 0, HAS_HANDLE, .alignment = 1},
    {KIND_ACCELERATION_STRUCTURE, 0, HAS_HANDLE, .alignment = 1},
    [TYPE_RAY_QUERY] = {KIND_RAY_QUERY, 0, HAS_HANDLE, .alignment = 1},
    {KIND_RAY_QUERY, 0, HAS_HANDLE, .alignment = 1},
    SCALAR(TYPE_BOOL, 4, HAS_BOOL),
    SCALAR(TYPE_ABSTRACT_INT, 8, HAS_ABSTRACT),
    SCALAR(TYPE_I8, 1, HAS_8_BIT),
    SCALAR(TYPE_U8, 1, HAS_8_BIT),
    SCALAR(TYPE_I16, 2, HAS_16_BIT),
    SCALAR(TYPE_U16, 2, HAS_16_BIT),
    SCALAR(TYPE_I32, 4, 0),
    SCALAR(TYPE_U32, 4, 0),
    SCALAR(TYPE_I64, 8, HAS_64_BIT),
    SCALAR(TYPE_U64, 8, HAS_64_BIT),
    FLOAT(TYPE_ABSTRACT_FLOAT, 8, HAS_ABSTRACT),
    FLOAT(TYPE_F16, 2, HAS_16_BIT),
    FLOAT(TYPE_F32, 4, 0),
    FLOAT(TYPE_F64, 8, HAS_64_BIT),
    [FIRST_TABLE_TYPE - 1] = {KIND_POINTER, 0, HAS_NO_VALUE}, // Stands for every pointer.
};

const FormatInfo format_table[FORMAT_COUNT] = {
    {"unknown", 0, 4, false},
#define TEXEL_FORMAT(id, ...) {__VA_ARGS__},
#include "ir/formats.def"
};

enum {
    VERTEX = STAGE_BIT(KRAIT_VERTEX),
    FRAGMENT = STAGE_BIT(KRAIT_FRAGMENT),
    TASK = STAGE_BIT(KRAIT_TASK),
    MESH = STAGE_BIT(KRAIT_MESH),
    COMPUTE = STAGE_BIT(KRAIT_COMPUTE) | TASK | MESH,
    FOUND = STAGE_BIT(KRAIT_ANY_HIT) | STAGE_BIT(KRAIT_CLOSEST_HIT),
    HIT = FOUND | STAGE_BIT(KRAIT_INTERSECTION),
    HIT_OR_MISS = HIT | STAGE_BIT(KRAIT_MISS),
    RAY = HIT_OR_MISS | STAGE_BIT(KRAIT_RAY_GENERATION) | STAGE_BIT(KRAIT_CALLABLE),
    TYPE_VEC2U = VECTOR_TYPE(TYPE_U32, 2),
    TYPE_MAT4X3F = MATRIX_TYPE(TYPE_F32, 4, 3),
    TYPE_0 = 0,
    TYPE_VEC3U = VECTOR_TYPE(TYPE_U32, 3),
    TYPE_VEC2F = VECTOR_TYPE(TYPE_F32, 2),
    TYPE_VEC3F = VECTOR_TYPE(TYPE_F32, 3),
    TYPE_VEC4F = VECTOR_TYPE(TYPE_F32, 4)
};

const BuiltinInfo builtin_table[BUILTIN_COUNT] = {
    {"", 0, 0, 0, 0},
#define BUILTIN(id, name, type, ...) {name, TYPE_##type, __VA_ARGS__},
#include "ir/builtins.def"
};

static Type add_type(Module *module, const TypeInfo *info) {
    ARRAY_PUSH(module->context, &module->types, *info);
    return module->types.count - 1 + FIRST_TABLE_TYPE;
}

// These fields settle all the others. `name` stands for its whole union.
static Slot *find_type_slot(const Module *module, const TypeInfo *key, uint32_t *hash) {
    uint64_t state = mix_hash(0, (uint64_t)key->element << 32 | key->count);
    *hash = finish_hash(mix_hash(state, (uint64_t)key->name << 32 | (key->stride + key->kind)));
    Slot *slot = first_slot(&module->type_table, *hash);
    for (; slot->id; slot = next_slot(&module->type_table, slot)) {
        const TypeInfo *info = type_info(module, slot->id);
        if (info->kind == key->kind && info->element == key->element && info->count == key->count &&
            info->stride == key->stride && info->name == key->name &&
            info->result_struct == key->result_struct)
            break;
    }
    return slot;
}

static Type intern_type(Module *module, const TypeInfo *info) {
    uint32_t hash;
    Slot *slot = find_type_slot(module, info, &hash);
    if (slot->id)
        return slot->id;
    Type type = add_type(module, info);
    fill_slot(module->context, &module->type_table, slot, hash, type);
    return type;
}

static uint32_t checked_size(const Module *module, uint64_t size, uint32_t at) {
    if (size > UINT32_MAX)
        fail(module->context, span_at(at), "this type is too large: it must be smaller than 4 GiB");
    return (uint32_t)size;
}

static uint8_t depth_around(const Module *module, uint32_t depth, uint32_t at) {
    if (depth >= MOST_TYPE_DEPTH)
        fail(module->context, span_at(at), "this type nests deeper than the limit of %d",
             MOST_TYPE_DEPTH);
    return (uint8_t)(depth + 1);
}

static uint16_t count_flags(uint32_t count, OverrideId count_override) {
    if (count_override)
        return HAS_OVERRIDE_SIZE;
    return count ? 0 : HAS_RUNTIME_SIZE;
}

Type array_type(Module *module, Type element, uint32_t count, uint32_t at) {
    return array_type_with(module, element, count, 0, 0, at);
}

Type array_type_with(Module *module, Type element, uint32_t count, OverrideId count_override,
                     uint32_t stride, uint32_t at) {
    const TypeInfo *part = type_info(module, element);
    if (!stride)
        stride = checked_size(module, round_up(part->size, part->alignment), at);
    TypeInfo info = {
        .kind = KIND_ARRAY,
        .depth = depth_around(module, part->depth, at),
        .flags = part->flags | HAS_ARRAY | count_flags(count, count_override) |
                 (stride != part->size ? HAS_PADDING : 0),
        .element = element,
        .count = count,
        .stride = stride,
        .size = checked_size(module, (uint64_t)stride * larger_of(count, 1), at),
        .alignment = part->alignment,
        .count_override = count_override,
    };
    return intern_type(module, &info);
}

Type atomic_type(Module *module, Type value) {
    const TypeInfo *part = &fixed_types[value];
    uint16_t flags = part->flags | HAS_ATOMIC | (part->size == 8 ? HAS_WIDE_ATOMIC : 0);
    return intern_type(
        module, &(TypeInfo){KIND_ATOMIC, 0, flags, value, 1, 0, part->size, part->alignment});
}

Type buffer_type(Module *module, uint32_t size, OverrideId size_override) {
    uint16_t flags = HAS_BUFFER | count_flags(size, size_override);
    return intern_type(module, &(TypeInfo){KIND_BUFFER, 0, flags, 0, size, 1, size, 4,
                                           .count_override = size_override});
}

Type texture_type(Module *module, Type scalar, Texture texture) {
    return intern_type(module, &(TypeInfo){KIND_TEXTURE, 0, HAS_HANDLE, scalar, .alignment = 1,
                                           .texture = texture});
}

Type atomic_texture_type(Module *module, Type scalar, Texture texture) {
    return intern_type(module, &(TypeInfo){KIND_TEXTURE, 0, HAS_HANDLE, scalar, 1, .alignment = 1,
                                           .texture = texture});
}

Type cooperative_matrix_type(Module *module, Cooperative form) {
    const TypeInfo *part = &fixed_types[form.scalar];
    uint32_t count = form.rows * form.columns;
    return intern_type(module, &(TypeInfo){KIND_COOPERATIVE_MATRIX, 0, part->flags, form.scalar,
                                           count, form.rows << 2 | form.role, count * part->size,
                                           part->alignment});
}

static uint32_t member_alignment(const Module *module, const Member *member) {
    return member->alignment ? member->alignment : type_info(module, member->type)->alignment;
}

static uint64_t member_end(const Module *module, const Member *member) {
    return (uint64_t)member->offset +
           (member->size ? member->size : type_info(module, member->type)->size);
}

Type struct_type(Module *module, Name name, Member *members, uint32_t count) {
    uint64_t end = 0;
    for (Member *member = members; member < members + count; member++) {
        uint64_t offset = round_up(end, member_alignment(module, member));
        member->offset = checked_size(module, offset, member->at);
        end = member_end(module, member);
    }
    return struct_type_at_offsets(module, name, members, count, 0);
}

Type struct_type_at_offsets(Module *module, Name name, Member *members, uint32_t count,
                            uint32_t size) {
    TypeInfo info = {KIND_STRUCT, 1, .count = count, .alignment = 1, .name = name};
    info.members = members;
    uint64_t end = 0;
    uint64_t used = 0;
    uint32_t at = NOWHERE;
    for (const Member *member = members; member < members + count; member++) {
        const TypeInfo *part = type_info(module, member->type);
        at = member->at;
        info.flags |= part->flags;
        info.depth = (uint8_t)larger_of(info.depth, depth_around(module, part->depth, at));
        info.alignment = larger_of(info.alignment, member_alignment(module, member));
        if (member_end(module, member) > end)
            end = member_end(module, member);
        used += part->size;
    }
    info.size = size ? size : checked_size(module, round_up(end, info.alignment), at);
    if (used != info.size)
        info.flags |= HAS_PADDING;
    return add_type(module, &info);
}

Type result_struct_type(Module *module, ResultStruct which, Type value) {
    static const char *const names[][3] = {
        [RESULT_FREXP] = {"frexp_result", "fract", "exp"},
        [RESULT_MODF] = {"modf_result", "fract", "whole"},
        [RESULT_EXCHANGE] = {"compare_exchange_result", "old_value", "exchanged"},
    };
    TypeInfo key = {KIND_STRUCT, .element = value, .count = 2, .result_struct = which};
    key.name = intern_string(module, names[which][0]);
    uint32_t hash;
    Slot *slot = find_type_slot(module, &key, &hash);
    if (slot->id)
        return slot->id;

    Type second = which == RESULT_MODF ? value : TYPE_BOOL;
    if (which == RESULT_FREXP)
        second = with_scalar(value, is_made_of(value, ABSTRACTS) ? TYPE_ABSTRACT_INT : TYPE_I32);
    Member *members = ALLOCATE(module->context, Member, 2);
    members[0] = (Member){intern_string(module, names[which][1]), value, NOWHERE};
    members[1] = (Member){intern_string(module, names[which][2]), second, NOWHERE};
    Type type = struct_type(module, key.name, members, 2);
    ARRAY_LAST(&module->types).element = value;
    ARRAY_LAST(&module->types).result_struct = which;
    fill_slot(module->context, &module->type_table, slot, hash, type);
    return type;
}
