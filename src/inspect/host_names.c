#include "inspect/host_names.h"

#include "base/characters.h"
#include "base/numbers.h"
#include "base/scan.h"

enum { RESERVED = 1 };

#include "inspect/generated/host_words.h"

static void add_divider(Text *text) {
    if (text->count && ARRAY_LAST(text) != '_')
        append_character(text, '_');
}

static char in_case(char character, bool in_capitals) {
    return (char)(character - (in_capitals & (character >= 'a')) * ('a' - 'A'));
}

// A name never starts with `_` or a digit, and never has `__`. Beyond ASCII, "θ" becomes "u3B8".
static void add_part(Text *text, const char *part, bool in_capitals) {
    add_divider(text);
    for (const char *end = part + strlen(part); part < end;) {
        if ((uint8_t)*part >= 0x80) {
            Character wide = read_character(part);
            part += wide.size;
            append_string(text, format_text(text->context, in_capitals ? "U%X" : "u%X", wide.code));
            continue;
        }
        ARRAY_RESERVE(text->context, text, (size_t)(end - part) + 2);
        char *cursor = text->items + text->count;
        for (char last = (char)(text->count ? cursor[-1] : '_'); (int8_t)*part > 0; part++) {
            if (UNLIKELY(cursor == text->items && is_digit(*part)))
                *cursor++ = in_case('n', in_capitals);
            char character = (char)(is_name_character(*part) ? in_case(*part, in_capitals) : '_');
            *cursor = character;
            cursor += (character != '_') | (last != '_');
            last = character;
        }
        text->count = (uint32_t)(cursor - text->items);
    }
}

static bool starts_with(const NameRecord *name, const char *start) {
    return strncmp(name->text, start, strlen(start)) == 0;
}

static bool ends_with(const NameRecord *name, const char *end) {
    size_t length = strlen(end);
    return name->length > length && memcmp(name->text + name->length - length, end, length) == 0;
}

// C keeps these for <stdint.h>.
static bool is_of_integer_family(const NameRecord *name) {
    static const char *const starts[] = {"INT",  "UINT",  "SIZE_",      "PTRDIFF_",
                                         "WINT", "WCHAR", "SIG_ATOMIC_"};
    if (ends_with(name, "_t"))
        return starts_with(name, "int") || starts_with(name, "uint");
    if (!ends_with(name, "_MAX") && !ends_with(name, "_MIN") && !ends_with(name, "_WIDTH") &&
        !ends_with(name, "_C"))
        return false;
    for (uint32_t i = 0; i < COUNT_OF(starts); i++)
        if (starts_with(name, starts[i]))
            return true;
    return false;
}

static Name intern_spelling(HostNames *names) {
    return intern_text(names->spelling.context, &names->taken, names->spelling.items,
                       names->spelling.count);
}

static bool is_free(const NameRecord *record, uint32_t scope) {
    return record->binding != scope && record->binding != FILE_SCOPE &&
           !find_word(&host_words, record) && !is_of_integer_family(record);
}

// Interned text ends in a NUL.
static const char *claim_spelling(HostNames *names, uint32_t scope) {
    Text *spelling = &names->spelling;
    Name stem = intern_spelling(names);
    Name name = stem;
    uint32_t length = spelling->count;
    for (uint32_t tries = 0; !is_free(&names->taken.records.items[name], scope); tries++) {
        spelling->count = length;
        add_divider(spelling);
        if (tries)
            append_unsigned(spelling, ++names->taken.records.items[stem].word);
        name = intern_spelling(names);
    }
    names->taken.records.items[name].binding = scope;
    return names->taken.records.items[name].text;
}

static const char *claim_file_name(HostNames *names, const char *const *parts, bool in_capitals) {
    names->spelling.count = 0;
    add_part(&names->spelling, names->prefix, in_capitals);
    for (; *parts; parts++)
        add_part(&names->spelling, *parts, in_capitals);
    return claim_spelling(names, FILE_SCOPE);
}

const char *claim_type_name(HostNames *names, const char *const *parts) {
    return claim_file_name(names, parts, false);
}

const char *claim_macro_name(HostNames *names, const char *const *parts) {
    return claim_file_name(names, parts, true);
}

const char *claim_member_name(HostNames *names, uint32_t scope, const char *wanted) {
    names->spelling.count = 0;
    add_part(&names->spelling, wanted, false);
    if (!names->spelling.count)
        append_string(&names->spelling, "member");
    return claim_spelling(names, scope);
}

// "shaders/sky.frag.glsl" gives "sky.frag", so that the stages of one pipeline stay apart.
static const char *stem_of(Context *context, const char *path) {
    const char *name = path;
    for (; *path; path++)
        name = *path == '/' || *path == '\\' ? path + 1 : name;
    const char *dot = strrchr(name, '.');
    bool is_plain = dot && (!strcmp(dot, ".wgsl") || !strcmp(dot, ".glsl") || !strcmp(dot, ".spv"));
    return format_text(context, "%.*s", (int)((is_plain ? dot : path) - name), name);
}

HostNames start_host_names(Context *context) {
    const krait_options *options = context->options;
    HostNames names = {.spelling = {context}};
    init_names(context, &names.taken, 64);
    const char *prefix = options->header.prefix;
    if (!prefix && options->file_name)
        prefix = stem_of(context, options->file_name);
    add_part(&names.spelling, prefix ? prefix : "", false);
    names.prefix = names.spelling.count ? finish_text(&names.spelling) : "shader";
    names.spelling = (Text){context};
    return names;
}
