// A header for C11 and C++11: a shader's numbers as macros, its buffers' types, and translations.
#include "inspect/host_types.h"
#include "inspect/views.h"

typedef struct Header {
    Text *text;
    HostNames names;
} Header;

static void define_number(Header *h, const char *const *parts, uint32_t number) {
    append_pattern(h->text, "#define $s $uu\n", claim_macro_name(&h->names, parts), number);
}

// Every byte that could end the string, or be part of a trigraph, is written in octal.
static void define_string(Header *h, const char *const *parts, const char *string) {
    append_pattern(h->text, "#define $s \"", claim_macro_name(&h->names, parts));
    for (; *string; string++) {
        uint32_t byte = (uint8_t)*string;
        if (byte < ' ' || byte > '~' || strchr("\"\\?", *string))
            append_pattern(h->text, "\\$u$u$u", byte >> 6, byte >> 3 & 7, byte & 7);
        else
            append_character(h->text, *string);
    }
    append_string(h->text, "\"\n");
}

// SPIR-V and GLSL may leave a buffer's variable without a name.
static const char *name_of(const krait_resource *resource) {
    return *resource->name || !resource->type ? resource->name : resource->type->name;
}

static void define_bindings(Header *h, const krait_reflection *reflection) {
    for (size_t i = 0; i < reflection->resource_count; i++) {
        const krait_resource *resource = &reflection->resources[i];
        if (resource->kind == KRAIT_IMMEDIATE_DATA)
            continue;
        append_string(h->text, i ? "" : "\n");
        append_host_comment(h->text, "", resource->documentation);
        define_number(h, NAME_PARTS(name_of(resource), "group"), resource->place.target_group);
        define_number(h, NAME_PARTS(name_of(resource), "binding"), resource->place.target_binding);
    }
}

static void define_locations(Header *h, const char *entry, const krait_varying *varyings,
                             size_t count, const char *side) {
    for (const krait_varying *varying = varyings; varying && varying < varyings + count; varying++)
        if (!varying->builtin)
            define_number(h, NAME_PARTS(entry, side, varying->name, "location"), varying->location);
}

static void define_entry_point(Header *h, const krait_entry_point *entry) {
    static const char *const axes[] = {"x", "y", "z"};
    append_character(h->text, '\n');
    append_host_comment(h->text, "", entry->documentation);
    define_string(h, NAME_PARTS(entry->name, "name"), entry->name);
    for (uint32_t axis = 0; axis < COUNT_OF(axes); axis++)
        if (entry->workgroup_size[axis])
            define_number(h, NAME_PARTS(entry->name, "workgroup", axes[axis]),
                          entry->workgroup_size[axis]);
    define_locations(h, entry->name, entry->inputs, entry->input_count, "in");
    define_locations(h, entry->name, entry->outputs, entry->output_count, "out");
}

static const char *literal_suffix(Type scalar) {
    if (is_made_of(scalar, FLOATS))
        return scalar == TYPE_F32 || scalar == TYPE_F16 ? "f" : "";
    return is_made_of(scalar, UNSIGNED_INTEGERS) ? "u" : "";
}

// Only scalars. The most negative integer has no literal.
static void define_constant(Header *h, const krait_constant *constant) {
    Type scalar = (Type)constant->type->scalar << 4;
    if (constant->type->kind != KRAIT_SCALAR || !constant->value_count ||
        !is_finite_number(scalar, constant->values[0].natural))
        return;
    krait_number number = constant->values[0];
    bool is_least = is_made_of(scalar, SIGNED_INTEGERS) && number.integer == INT64_MIN;
    append_host_comment(h->text, "", constant->documentation);
    append_pattern(h->text, "#define $s (",
                   claim_macro_name(&h->names, NAME_PARTS(constant->name)));
    Type written = scalar == TYPE_F16 ? TYPE_F32 : scalar;
    append_number(h->text, scalar == TYPE_BOOL ? TYPE_U32 : written, number.natural + is_least);
    append_pattern(h->text, is_least ? "$s - 1)\n" : "$s)\n", literal_suffix(scalar));
}

static void define_constants(Header *h, const krait_reflection *reflection) {
    if (reflection->constant_count || reflection->override_count)
        append_character(h->text, '\n');
    for (size_t i = 0; i < reflection->constant_count; i++)
        define_constant(h, &reflection->constants[i]);
    for (size_t i = 0; i < reflection->override_count; i++) {
        const krait_constant *override = &reflection->overrides[i];
        append_host_comment(h->text, "", override->documentation);
        define_string(h, NAME_PARTS(override->name, "key"), override->key);
    }
}

// ---- Translations ----

// WGSL and SPIR-V keep the bindings above. The other targets number resources in their own ways.
static void define_slots(Header *h, krait_language language, const krait_entry_point *entry) {
    const char *target = language_names[language];
    define_string(h, NAME_PARTS(target, entry->source_name, "name"), entry->name);
    for (size_t i = 0; i < entry->resource_count; i++) {
        const krait_resource *resource = &entry->resources[i];
        bool has_groups = language != KRAIT_MSL && language != KRAIT_GLSL;
        if (language <= KRAIT_SPIRV && !resource->place.part)
            continue;
        if (has_groups)
            define_number(h, NAME_PARTS(target, entry->source_name, resource->name, "group"),
                          resource->place.target_group);
        define_number(h, NAME_PARTS(target, entry->source_name, resource->name, "binding"),
                      resource->place.target_binding);
    }
}

#define PAIRS_FROM(high)                                                                           \
    high "0" high "1" high "2" high "3" high "4" high "5" high "6" high "7" high "8" high "9" high \
         "a" high "b" high "c" high "d" high "e" high "f"

// The last `size` bytes of the number.
static ALWAYS_INLINE char *write_element(char *text, uint32_t number, uint32_t size) {
    static const char pairs[] = PAIRS_FROM("0") PAIRS_FROM("1") PAIRS_FROM("2") PAIRS_FROM("3")
        PAIRS_FROM("4") PAIRS_FROM("5") PAIRS_FROM("6") PAIRS_FROM("7") PAIRS_FROM("8")
            PAIRS_FROM("9") PAIRS_FROM("a") PAIRS_FROM("b") PAIRS_FROM("c") PAIRS_FROM("d")
                PAIRS_FROM("e") PAIRS_FROM("f");
    *text++ = '0';
    *text++ = 'x';
    for (uint32_t i = size; i--; text += 2)
        memcpy(text, &pairs[(size_t)(number >> i * 8 & 255) * 2], 2);
    *text = ',';
    return text + 1;
}

static void append_elements(Text *text, const void *data, size_t count, bool is_words) {
    static const char line_break[] = "\n    ";
    size_t in_a_line = is_words ? 8 : 16;
    ARRAY_RESERVE(text->context, text, (count + in_a_line) * (is_words ? 12 : 6));
    char *cursor = text->items + text->count;
    for (size_t i = 0; i < count;) {
        memcpy(cursor, line_break, sizeof line_break);
        cursor += strlen(line_break);
        for (size_t end = count - i < in_a_line ? count : i + in_a_line; i < end; i++)
            cursor = is_words ? write_element(cursor, ((const uint32_t *)data)[i], 4)
                              : write_element(cursor, ((const uint8_t *)data)[i], 1);
    }
    text->count = (uint32_t)(cursor - text->items);
}

// As numbers, since compilers limit the length of a string. Text keeps its NUL.
static void embed(Header *h, const Embedded *embedded) {
    const krait_result *result = &embedded->result;
    bool is_words = embedded->language == KRAIT_SPIRV;
    const char *target = language_names[embedded->language];
    append_character(h->text, '\n');
    for (size_t i = 0; i < result->entry_point_count; i++)
        define_slots(h, embedded->language, &result->entry_points[i]);
    const char *entry = embedded->has_one_entry_point ? result->entry_points[0].source_name : NULL;
    append_pattern(h->text, "static const $s $s[] = {", is_words ? "uint32_t" : "unsigned char",
                   claim_type_name(&h->names, NAME_PARTS(target, entry)));
    size_t count = is_words ? result->size / sizeof(uint32_t) : result->size + 1;
    append_elements(h->text, result->data, count, is_words);
    append_string(h->text, "\n};\n");
}

void append_host_header(Text *text, const krait_result *result, const Embedded *embedded,
                        uint32_t count) {
    Header h = {text, start_host_names(text->context)};
    const char *guard = claim_macro_name(&h.names, NAME_PARTS("krait", "h"));
    append_string(text, "/* Generated by krait. */\n");
    append_host_comment(text, "", result->reflection->documentation);
    append_pattern(text,
                   "#ifndef $s\n#define $s\n\n"
                   "#include <assert.h>\n#include <stddef.h>\n#include <stdint.h>\n",
                   guard, guard);
    define_bindings(&h, result->reflection);
    for (size_t i = 0; i < result->entry_point_count; i++)
        define_entry_point(&h, &result->entry_points[i]);
    define_constants(&h, result->reflection);
    for (uint32_t i = 0; i < count; i++)
        embed(&h, &embedded[i]);
    append_host_types(text, &h.names, result->reflection);
    append_string(text, "\n#endif\n");
}
