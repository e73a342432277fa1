// Types and constants, as krait.h describes them.
#include "inspect/reflector.h"

_Static_assert(KRAIT_F16 == TYPE_F16 >> 4 && KRAIT_BOOL == TYPE_BOOL >> 4, "scalars correspond");
_Static_assert(+KRAIT_BYTES == +KIND_BUFFER && +KRAIT_SCALAR == +KIND_SCALAR, "so do kinds");

// ---- Types ----

static uint32_t count_with_overrides(const Subject *subject, const TypeInfo *info) {
    if (!(info->flags & HAS_OVERRIDE_SIZE) || info->kind == KIND_STRUCT)
        return info->count;
    Value count = subject->override_values[info->count_override];
    int64_t number = count ? constant_integer(subject->module, count) : 0;
    return number > 0 && number <= UINT32_MAX / info->stride ? (uint32_t)number : 0;
}

uint32_t size_with_overrides(const Subject *subject, Type type) {
    const TypeInfo *info = type_info(subject->module, type);
    if (!(info->flags & HAS_OVERRIDE_SIZE) || info->kind == KIND_STRUCT)
        return info->size;
    return larger_of(count_with_overrides(subject, info), 1) * info->stride;
}

const char *key_of_override(const Subject *subject, OverrideId id) {
    const Override *override = override_at(subject->module, id);
    if (override->has_id)
        return format_text(subject->module->context, "%u", override->id);
    return name_text(subject->module, override->name);
}

static const krait_type *list_type(Reflector *r, krait_type type) {
    type.index = r->types.count;
    const krait_type *listed = copy_bytes(r->context, &type, sizeof type);
    ARRAY_PUSH(r->context, &r->types, listed);
    return listed;
}

// The IR keeps a matrix's layout in the member that holds it. Here it makes a type of its own.
static const krait_type *member_type(Reflector *r, Subject *subject, Type type,
                                     const Member *member) {
    const krait_type *natural = reflect_type(r, subject, type);
    krait_type own = *natural;
    if (natural->kind == KRAIT_ARRAY) {
        own.element = member_type(r, subject, type_info(subject->module, type)->element, member);
        return own.element == natural->element ? natural : list_type(r, own);
    }
    if (natural->kind != KRAIT_MATRIX)
        return natural;
    if (member->is_row_major) {
        own.element = reflect_type(r, subject, VECTOR_TYPE(scalar_of(type), columns_of(type)));
        own.count = rows_of(type);
        own.alignment = own.element->alignment;
        own.is_row_major = true;
    }
    own.stride = member->matrix_stride ? member->matrix_stride : own.alignment;
    own.size = own.count * own.stride;
    return own.is_row_major || own.stride != natural->stride ? list_type(r, own) : natural;
}

static const krait_member *reflect_members(Reflector *r, Subject *subject, const TypeInfo *info) {
    krait_member *members = ALLOCATE(r->context, krait_member, info->count);
    for (uint32_t i = 0; i < info->count; i++) {
        const Member *member = &info->members[i];
        const krait_type *type = member_type(r, subject, member->type, member);
        members[i] = (krait_member){name_text(subject->module, member->name),
                                    documentation_at(&r->documentation, member->at), type,
                                    member->offset, member->size ? member->size : type->size};
    }
    return members;
}

const krait_type *reflect_type(Reflector *r, Subject *subject, Type type) {
    // Numbers are the same in every module.
    const krait_type **known = &(is_numeric(type) ? &r->source : subject)->types[type];
    if (*known)
        return *known;
    const TypeInfo *info = type_info(subject->module, type);
    krait_type described = {(krait_type_kind)info->kind, .size = size_with_overrides(subject, type),
                            .alignment = info->alignment};
    described.name = type_name(subject->module, type);
    if (info->kind == KIND_STRUCT) {
        described.count = info->count;
        described.members = reflect_members(r, subject, info);
        described.documentation = structure_documentation(&r->documentation, subject->module, type);
    } else if (info->kind == KIND_SCALAR) {
        described.scalar = (krait_scalar)(type >> 4);
    } else if (info->kind > KIND_BUFFER) { // A cooperative matrix in a structure is opaque.
        described.kind = KRAIT_BYTES;
        described.count = info->size;
        described.stride = 1;
        described.element = reflect_type(r, subject, TYPE_U8);
        described.scalar = described.element->scalar;
    } else {
        described.count = info->kind == KIND_ATOMIC ? 1 : count_with_overrides(subject, info);
        described.stride = info->kind == KIND_ATOMIC ? info->size : info->stride;
        described.element =
            reflect_type(r, subject, info->kind == KIND_BUFFER ? TYPE_U8 : info->element);
        described.scalar = described.element->scalar;
    }
    return *known = list_type(r, described);
}

// ---- Constants ----

// Stops counting soon after `limit`.
static uint64_t scalar_count(const krait_type *type, uint64_t limit) {
    if (type->kind == KRAIT_SCALAR)
        return 1;
    if (type->element)
        return type->count > limit ? type->count
                                   : type->count * scalar_count(type->element, limit / type->count);
    uint64_t count = 0;
    for (uint32_t i = 0; i < type->count && count <= limit; i++)
        count += scalar_count(type->members[i].type, limit - count);
    return count;
}

static krait_number *flatten(Module *module, Value value, krait_number *next) {
    Type type = constant_at(module, value)->type;
    if (is_scalar(type)) {
        next->natural = constant_at(module, value)->bits;
        return next + 1;
    }
    for (uint32_t i = 0; i < type_info(module, type)->count; i++)
        next = flatten(module, constant_element(module, value, i), next);
    return next;
}

krait_constant reflect_constant(Reflector *r, Name name, uint32_t at, Type type, Value value) {
    enum { MOST_VALUES = 1 << 16 }; // A few characters can make a huge array of zeros.
    Module *module = r->source.module;
    krait_constant constant = {name_text(module, name), documentation_at(&r->documentation, at),
                               reflect_type(r, &r->source, type)};
    uint64_t count = value ? scalar_count(constant.type, MOST_VALUES) : 0;
    if (count && count <= MOST_VALUES) {
        krait_number *values = ALLOCATE(r->context, krait_number, count);
        flatten(module, value, values);
        constant.values = values;
        constant.value_count = count;
    }
    return constant;
}
