#include "lower/imported/layouts_types.h"

static bool has_natural_stride(const Module *module, const TypeInfo *array) {
    const TypeInfo *element = type_info(module, array->element);
    return array->stride == round_up(element->size, element->alignment);
}

// Whether a structure can stay as it is, if the types of its members can.
static bool has_natural_members(const Module *module, const TypeInfo *info) {
    uint64_t end = 0;
    uint32_t oddities = info->members[0].offset | (info->size & (info->alignment - 1));
    for (const Member *member = info->members; member < info->members + info->count; member++) {
        const TypeInfo *part = type_info(module, member->type);
        oddities |= (member->offset < end) | (member->offset & (part->alignment - 1)) |
                    member->matrix_stride | member->is_row_major | member->size | member->alignment;
        end = (uint64_t)member->offset + part->size;
    }
    return !oddities && end <= info->size;
}

bool has_awkward_layouts(const Module *module) {
    for (uint32_t i = 0; i < module->types.count; i++) {
        const TypeInfo *info = &module->types.items[i];
        if (info->kind == KIND_ARRAY && !(info->flags & HAS_HANDLE) &&
            !has_natural_stride(module, info))
            return true;
        if (info->kind == KIND_STRUCT && info->count && !has_natural_members(module, info))
            return true;
    }
    return false;
}

StoredTypes *start_stored_types(Module *module) {
    StoredTypes types = {module, module->types.count,
                         ALLOCATE_ZEROED(module->context, StoredStruct, module->types.count)};
    return copy_bytes(module->context, &types, sizeof types);
}

static Type innermost_element(const Module *module, Type type) {
    while (kind_of(module, type) == KIND_ARRAY)
        type = type_info(module, type)->element;
    return type;
}

bool is_stored_by_rows(const Module *module, const Member *member) {
    return member->is_row_major && is_matrix(innermost_element(module, member->type));
}

static Type stride_wrapper(StoredTypes *types, Type element, uint32_t stride, uint32_t at) {
    Module *module = types->module;
    if (!types->wrapper_table.slots)
        init_table(module->context, &types->wrapper_table, 8);
    uint32_t hash = finish_hash(mix_hash(element, stride));
    Slot *slot = first_slot(&types->wrapper_table, hash);
    for (; slot->id; slot = next_slot(&types->wrapper_table, slot)) {
        const Member *member = type_info(module, slot->id)->members;
        if (member->type == element && member->size == stride)
            return slot->id;
    }
    Member *member = ALLOCATE(module->context, Member, 1);
    *member = (Member){intern_string(module, "value"), element, at, .size = stride};
    Type wrapper = struct_type(module, intern_string(module, "Padded"), member, 1);
    fill_slot(module->context, &types->wrapper_table, slot, hash, wrapper);
    return wrapper;
}

static Type strided_array(StoredTypes *types, Type element, const TypeInfo *shape, uint32_t at) {
    const TypeInfo *info = type_info(types->module, element);
    if (shape->stride < info->size || shape->stride % info->alignment)
        return 0;
    if (shape->stride != round_up(info->size, info->alignment))
        element = stride_wrapper(types, element, shape->stride, at);
    return array_type_with(types->module, element, shape->count, shape->count_override, 0, at);
}

static Type stored_matrix(StoredTypes *types, const Member *member, Type matrix) {
    if (member->is_row_major)
        matrix = transposed_type(matrix);
    TypeInfo info = fixed_types[matrix];
    if (!member->matrix_stride || member->matrix_stride == info.stride)
        return matrix;
    info.stride = member->matrix_stride;
    return strided_array(types, info.element, &info, member->at);
}

static Type stored_struct(StoredTypes *types, Type type);

// `type` is the member's own, or that of an element in it.
static Type stored_part(StoredTypes *types, const Member *member, Type type) {
    if (type < FIRST_TABLE_TYPE)
        return is_matrix(type) ? stored_matrix(types, member, type) : type;
    TypeInfo info = *type_info(types->module, type);
    if (info.kind == KIND_STRUCT)
        return stored_struct(types, type);
    if (info.kind != KIND_ARRAY)
        return type;
    Type element = stored_part(types, member, info.element);
    if (element == info.element && has_natural_stride(types->module, &info))
        return type;
    return element ? strided_array(types, element, &info, member->at) : 0;
}

static bool has_leading_filler(const StoredTypes *types, Type logical) {
    Type inner = innermost_element(types->module, logical);
    return inner >= FIRST_TABLE_TYPE && types->structs[inner - FIRST_TABLE_TYPE].has_leading_filler;
}

// The first member of a structure is at its start, so one has to be added before any that is not.
static Type rebuild_struct(StoredTypes *types, Type type) {
    Module *module = types->module;
    TypeInfo info = *type_info(module, type);
    uint32_t first = info.members[0].offset != 0;
    Member *members = ALLOCATE(module->context, Member, info.count + first);
    if (first)
        members[0] = (Member){intern_string(module, "padding"),
                              info.members[0].offset < 4 ? TYPE_F16 : TYPE_U32, info.members[0].at};
    for (uint32_t i = 0; i < info.count; i++) {
        const Member *old = &info.members[i];
        members[first + i] = (Member){old->name, stored_part(types, old, old->type), old->at,
                                      old->offset, .qualifiers = old->qualifiers};
    }
    types->structs[type - FIRST_TABLE_TYPE].has_leading_filler |= first;
    return struct_type_at_offsets(module, info.name, members, info.count + first, 0);
}

static Type find_stored_struct(StoredTypes *types, Type type) {
    Module *module = types->module;
    TypeInfo info = *type_info(module, type);
    bool is_same = has_natural_members(module, &info);
    uint64_t end = info.members[0].offset ? 2 : 0;
    for (const Member *member = info.members; member < info.members + info.count; member++) {
        Type stored = stored_part(types, member, member->type);
        const TypeInfo *part = type_info(module, stored);
        if (!stored || member->offset < end || (member->offset & (part->alignment - 1)))
            return 0;
        end = (uint64_t)member->offset + part->size;
        is_same &= stored == member->type;
        types->structs[type - FIRST_TABLE_TYPE].has_leading_filler |=
            has_leading_filler(types, member->type);
    }
    return is_same ? type : rebuild_struct(types, type);
}

// Answers are kept, since a few lines can declare a type with millions of parts.
static Type stored_struct(StoredTypes *types, Type type) {
    StoredStruct *known = &types->structs[type - FIRST_TABLE_TYPE];
    if (!known->is_known) {
        known->type =
            type_info(types->module, type)->count ? find_stored_struct(types, type) : type;
        known->is_known = true;
    }
    return known->type;
}

Type stored_variable_type(StoredTypes *types, Type pointer) {
    Type logical = pointee_of(pointer);
    Type stored = stored_part(types, &(Member){.at = NOWHERE}, logical);
    // Storing a whole structure would overwrite the bytes under its filler.
    return (access_of(pointer) & ACCESS_WRITE) && has_leading_filler(types, logical) ? 0 : stored;
}

// ---- Logical types ----

// The type keeps its number, so that no instruction has to change.
static void lay_out_afresh(Module *module, Type type) {
    TypeInfo info = *type_info(module, type);
    Type fresh;
    if (info.kind == KIND_ARRAY) {
        fresh = array_type_with(module, info.element, info.count, info.count_override, 0, NOWHERE);
    } else {
        Member *members = ALLOCATE(module->context, Member, info.count);
        for (uint32_t i = 0; i < info.count; i++) {
            const Member *old = &info.members[i];
            members[i] = (Member){old->name, old->type, old->at, .interface = old->interface,
                                  .qualifiers = old->qualifiers};
        }
        fresh = struct_type(module, info.name, members, info.count);
    }
    module->types.items[type - FIRST_TABLE_TYPE] = *type_info(module, fresh);
    module->types.count -= info.kind == KIND_STRUCT;
}

void forget_awkward_layouts(StoredTypes *types) {
    Module *module = types->module;
    bool *is_awkward = ALLOCATE(module->context, bool, types->logical_count);
    for (uint32_t i = 0; i < types->logical_count; i++) {
        Type type = FIRST_TABLE_TYPE + i;
        is_awkward[i] = !type_has(module, type, HAS_HANDLE) &&
                        stored_part(types, &(Member){.at = NOWHERE}, type) != type;
    }
    for (uint32_t i = 0; i < types->logical_count; i++)
        if (is_awkward[i])
            lay_out_afresh(module, FIRST_TABLE_TYPE + i);
}
