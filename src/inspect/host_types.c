// Vectors and matrices are plain arrays, and every gap is a member or an extra component:
//
//     struct Light {                     typedef struct scene_Light {
//         power: f32,                        float power;
//         turn: mat3x3f,                     uint8_t padding[12];
//     }                                      float turn[3][4];
//                                        } scene_Light;
//
// A runtime-sized array cannot be a member in C++. It is left out, and gets a type for its elements
// and macros for its offset and stride.
#include "inspect/host_types.h"

#include "base/characters.h"
#include "inspect/patterns.h"

#include <stdlib.h>

typedef struct HostType {
    const char *name;         // A structure's, once it is declared.
    uint32_t size, alignment; // In C.
    bool is_declared;
} HostType;

typedef struct Declarer {
    Text *text;
    HostNames *names;
    HostType *types; // By index.
} Declarer;

// A comment must not end early, open another, or go on to the next line through `\` or `??/`.
void append_host_comment(Text *text, const char *indent, const char *documentation) {
    if (!documentation)
        return;
    append_pattern(text, "$s/* ", indent);
    Character character;
    for (const char *next = documentation; *next; next += character.size) {
        character = read_character(next);
        bool is_sign = *next == '*' || *next == '/' || *next == '?';
        if (*next == '\n')
            append_pattern(text, "\n$s * ", indent);
        else if (is_control_code(character.code))
            append_character(text, ' ');
        else
            append_bytes(text, next, character.size);
        if (is_sign && (next[1] == '/' ? *next != '/' : next[1] == '*' && *next == '/'))
            append_character(text, ' ');
    }
    append_string(text, " */\n");
}

// ---- Declarators ----

static bool is_unsized(const krait_type *type) {
    return type->element && !type->count;
}

static bool is_packed(const krait_type *type) {
    return type->kind == KRAIT_SCALAR || type->kind == KRAIT_VECTOR || type->kind == KRAIT_ATOMIC;
}

static const char *scalar_spelling(krait_scalar scalar) {
    static const char *const names[] = {
        [KRAIT_I32] = "int32_t",  [KRAIT_U32] = "uint32_t", [KRAIT_I64] = "int64_t",
        [KRAIT_U64] = "uint64_t", [KRAIT_I16] = "int16_t",  [KRAIT_U16] = "uint16_t",
        [KRAIT_I8] = "int8_t",    [KRAIT_U8] = "uint8_t",   [KRAIT_F32] = "float",
        [KRAIT_F64] = "double",   [KRAIT_F16] = "uint16_t"};
    return names[scalar] ? names[scalar] : "uint32_t";
}

static uint32_t scalar_size(const krait_type *type) {
    while (type->element)
        type = type->element;
    return type->size;
}

static uint64_t host_size(const Declarer *d, const krait_type *type) {
    if (type->kind == KRAIT_STRUCTURE)
        return d->types[type->index].size;
    return type->element ? (uint64_t)type->count * type->stride : type->size;
}

static uint32_t host_alignment(const Declarer *d, const krait_type *type) {
    while (type->element)
        type = type->element;
    return type->kind == KRAIT_STRUCTURE ? d->types[type->index].alignment : type->size;
}

// Each of the two halves is for a `type` that must fill `room` bytes. Scalars and vectors do so
// with more components, and anything else by standing in a structure with padding.
static void append_dimensions(const Declarer *d, const krait_type *type, uint64_t room) {
    if (is_packed(type) && room % scalar_size(type) == 0) {
        if (room > scalar_size(type))
            append_pattern(d->text, "[$u]", (uint32_t)(room / scalar_size(type)));
    } else if (type->element && room == host_size(d, type)) {
        append_pattern(d->text, "[$u]", type->count);
        append_dimensions(d, type->element, type->stride);
    }
}

static void append_base(const Declarer *d, const krait_type *type, uint64_t room) {
    uint64_t size = host_size(d, type);
    if (is_packed(type) && room % scalar_size(type) == 0) {
        append_string(d->text, scalar_spelling(type->scalar));
    } else if (room != size) {
        append_string(d->text, "struct { ");
        append_base(d, type, size);
        append_string(d->text, " value");
        append_dimensions(d, type, size);
        append_pattern(d->text, "; uint8_t padding[$u]; }", (uint32_t)(room - size));
    } else if (type->element) {
        append_base(d, type->element, type->stride);
    } else {
        append_pattern(d->text, "struct $s", d->types[type->index].name);
    }
}

// SPIR-V may put the next member in the padding at the end of this one. Then it is mere bytes.
static bool fits_in(const Declarer *d, const krait_type *type, uint64_t room) {
    return host_size(d, type) <= room &&
           (!type->element || fits_in(d, type->element, type->stride));
}

// Returns the bytes that it takes: all of `room`, if it `must_fill` that.
static uint32_t append_declarator(const Declarer *d, const krait_type *type, const char *name,
                                  uint32_t room, bool must_fill) {
    if (!fits_in(d, type, room)) {
        append_pattern(d->text, "uint8_t $s[$u];\n", name, room);
        return room;
    }
    room = must_fill ? room : (uint32_t)host_size(d, type);
    append_base(d, type, room);
    append_pattern(d->text, " $s", name);
    append_dimensions(d, type, room);
    append_string(d->text, ";\n");
    return room;
}

static void declare_alias(const Declarer *d, const krait_type *type, const char *name,
                          uint32_t size) {
    append_string(d->text, "typedef ");
    append_declarator(d, type, name, size, true);
    append_pattern(d->text, "static_assert(sizeof($s) == $u, \"size\");\n", name, size);
}

// ---- Structures ----

static int compare_offsets(const void *first, const void *second) {
    const krait_member *a = first;
    const krait_member *b = second;
    return (a->offset > b->offset) - (a->offset < b->offset);
}

static const krait_member *members_by_offset(Context *context, const krait_type *type) {
    for (uint32_t i = 1; i < type->count; i++) {
        if (type->members[i].offset < type->members[i - 1].offset) {
            krait_member *members =
                copy_bytes(context, type->members, type->count * sizeof *members);
            qsort(members, type->count, sizeof *members, compare_offsets);
            return members;
        }
    }
    return type->members;
}

static void append_padding(const Declarer *d, uint32_t scope, uint32_t from, uint32_t to) {
    if (to > from)
        append_pattern(d->text, "    uint8_t $s[$u];\n",
                       claim_member_name(d->names, scope, "padding"), to - from);
}

// `members` are in the order of their offsets, and all have a size.
static void append_members(const Declarer *d, const krait_type *type, const krait_member *members,
                           uint32_t count) {
    const HostType *host = &d->types[type->index];
    uint32_t scope = FIRST_MEMBER_SCOPE + type->index;
    const char **names = ALLOCATE(d->text->context, const char *, count);
    for (uint32_t i = 0; i < count; i++)
        names[i] = claim_member_name(d->names, scope, members[i].name);
    append_pattern(d->text, "typedef struct $s {\n", host->name);
    uint32_t end = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t next = i + 1 < count ? members[i + 1].offset : host->size;
        append_padding(d, scope, end, members[i].offset);
        append_host_comment(d->text, "    ", members[i].documentation);
        append_string(d->text, "    ");
        end = members[i].offset +
              append_declarator(d, members[i].type, names[i], next - members[i].offset, false);
    }
    append_padding(d, scope, end, host->size);
    append_pattern(d->text, "} $s;\nstatic_assert(sizeof($s) == $u, \"size\");\n", host->name,
                   host->name, host->size);
    for (uint32_t i = 0; i < count; i++)
        append_pattern(d->text, "static_assert(offsetof($s, $s) == $u, \"offset\");\n", host->name,
                       names[i], members[i].offset);
}

static void declare_tail(const Declarer *d, const char *owner, const char *name,
                         const krait_type *array) {
    declare_alias(d, array->element, claim_type_name(d->names, NAME_PARTS(owner, name, "element")),
                  array->stride);
    append_pattern(d->text, "#define $s $uu\n",
                   claim_macro_name(d->names, NAME_PARTS(owner, name, "stride")), array->stride);
}

static void declare_parts(const Declarer *d, const krait_type *type);

static void declare_structure(const Declarer *d, const krait_type *type) {
    const krait_member *members = members_by_offset(d->text->context, type);
    bool has_tail = type->count && is_unsized(members[type->count - 1].type);
    uint32_t count = type->count - has_tail;
    HostType *host = &d->types[type->index];
    *host = (HostType){NULL, has_tail ? members[count].offset : type->size, 1, true};
    bool is_aligned = true;
    for (uint32_t i = 0; i < type->count; i++) {
        declare_parts(d, members[i].type);
        uint32_t alignment = i < count ? host_alignment(d, members[i].type) : 1;
        host->alignment = larger_of(host->alignment, alignment);
        is_aligned &= members[i].offset % alignment == 0;
    }
    is_aligned &= host->size % host->alignment == 0;
    host->alignment = is_aligned ? host->alignment : 1;
    append_character(d->text, '\n');
    append_host_comment(d->text, "", type->documentation);
    const char *name = *type->name ? type->name : "structure";
    if (count) {
        host->name = claim_type_name(d->names, NAME_PARTS(name));
        append_string(d->text, is_aligned ? "" : "#pragma pack(push, 1)\n");
        append_members(d, type, members, count);
        append_string(d->text, is_aligned ? "" : "#pragma pack(pop)\n");
    }
    if (has_tail) {
        declare_tail(d, name, members[count].name, members[count].type);
        append_pattern(d->text, "#define $s $uu\n",
                       claim_macro_name(d->names, NAME_PARTS(name, members[count].name, "offset")),
                       host->size);
    }
}

static void declare_parts(const Declarer *d, const krait_type *type) {
    while (type->element)
        type = type->element;
    if (type->kind == KRAIT_STRUCTURE && !d->types[type->index].is_declared)
        declare_structure(d, type);
}

void append_host_types(Text *text, HostNames *names, const krait_reflection *reflection) {
    Declarer d = {text, names, ALLOCATE_ZEROED(text->context, HostType, reflection->type_count)};
    for (size_t i = 0; i < reflection->resource_count; i++) {
        const krait_resource *resource = &reflection->resources[i];
        const krait_type *type = resource->type;
        if (type)
            declare_parts(&d, type);
        if (!type || type->kind == KRAIT_STRUCTURE)
            continue;
        append_character(text, '\n');
        if (is_unsized(type))
            declare_tail(&d, resource->name, "", type);
        else
            declare_alias(&d, type, claim_type_name(names, NAME_PARTS(resource->name)), type->size);
    }
}
