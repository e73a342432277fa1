// From the printer's text and its holes to the result.
#include "text/internal.h"
#include "text/minify/minifier.h"

// ---- Filling holes ----

// May read and write a little beyond the end.
static ALWAYS_INLINE char *put_stretch(char *cursor, const char *text, size_t length) {
    enum { AT_ONCE = 64 };
    if (UNLIKELY(length > AT_ONCE))
        memcpy(cursor, text, length);
    else
        memcpy(cursor, text, AT_ONCE);
    return cursor + length;
}

static ALWAYS_INLINE char *put_name(char *cursor, const ShortName *name, uint32_t length) {
    memcpy(cursor, name, sizeof *name);
    return cursor + length;
}

// The text from `at` to `end`, whose holes start at `hole`. Those with no name stay as they are,
// and those in one that has a name are passed over. Neither takes a branch.
static char *put_filled(const Minifier *m, char *cursor, uint32_t at, uint32_t end,
                        const TextHole *hole) {
    const char *text = m->p->start;
    const Thing *things = m->things.items;
    bool is_each_filled = !m->p->has_phrases; // Then a plainer loop will do.
    for (; is_each_filled && hole->at < end; hole++) {
        const ShortName *name = &things[hole->thing].name;
        cursor = put_name(put_stretch(cursor, text + at, hole->at - at), name, name->length);
        at = hole->at + hole->length;
    }
    for (; hole->at < end; hole++) {
        const ShortName *name = &things[hole->thing].name;
        uint32_t if_filled = -(uint32_t)((hole->at >= at) & (name->length != 0));
        uint32_t start = larger_of(hole->at, at);
        cursor = put_stretch(cursor, text + at, start - at);
        cursor = put_name(cursor, name, name->length & if_filled);
        at = start + (hole->length & if_filled);
    }
    return put_stretch(cursor, text + at, end - at);
}

static char *put_sections(const Minifier *m, char *cursor) {
    const Printer *p = m->p;
    const TextHole *first = &ARRAY_LAST(&m->holes);
    for (uint32_t i = SECTION_COUNT - 1; i; i--) {
        while (first > m->holes.items && first[-1].at >= p->section_ends[i - 1])
            first--;
        cursor = put_filled(m, cursor, p->section_ends[i - 1], p->section_ends[i], first);
    }
    return put_filled(m, cursor, 0, p->section_ends[0], m->holes.items);
}

static char *declare_phrases(const Minifier *m, char *cursor) {
    enum { KEYWORD = 6 };
    for (uint32_t i = 0; i < m->phrases.count; i++) {
        const Phrase *phrase = &m->phrases.items[i];
        const ShortName *name = &m->things.items[phrase->thing].name;
        const TextHole *hole = &m->holes.items[phrase->hole];
        memcpy(cursor, phrase->is_type ? "alias " : "const ", KEYWORD);
        cursor = put_name(cursor + KEYWORD, name, name->length);
        *cursor++ = '=';
        cursor = put_filled(m, cursor, hole->at, hole->at + hole->length, hole + 1);
        *cursor++ = ';';
    }
    return cursor;
}

// A hole takes at least three characters, and its name at most seven.
static size_t room_needed(const Minifier *m) {
    enum { DECLARATION = 16, GROWTH = 4 };
    size_t room = output_offset(m->p) + (size_t)m->holes.count * GROWTH + SOURCE_PADDING + 1;
    for (uint32_t i = 0; i < m->phrases.count; i++)
        room += DECLARATION + (size_t)GROWTH * m->holes.items[m->phrases.items[i].hole].length;
    return room;
}

static void name_variables(const Minifier *m) {
    Module *module = m->p->module;
    for (GlobalId id = 1; id < module->globals.count; id++) {
        Identifier *name = &m->p->global_names[id];
        if (*name < TEMPORARY_BIT)
            continue;
        const ShortName *given = &m->things.items[*name - TEMPORARY_BIT].name;
        *name = given->length && space_of(global_at(module, id)->pointer) > SPACE_WORKGROUP
                    ? intern_text(module->context, &module->names, given->text, given->length)
                    : global_at(module, id)->name;
    }
}

// ---- The result ----

// Folding can spell a constant at greater length than its author did.
static bool take_source_if_shorter(Printer *p, krait_result *result) {
    const krait_options *options = p->options;
    const Module *module = p->module;
    const Source *source = &module->context->sources.items[0];
    if (module->language != KRAIT_WGSL || options->entry_point || options->override_count ||
        options->binding_count || result->size <= source->token_bytes)
        return false;
    char *start = (char *)allocate(module->context, result->size + 2) + 1;
    start[-1] = ';';
    char *end = copy_stripped_source(start, start + result->size, source->text);
    if (!end)
        return false;
    *end = '\0';
    result->data = start;
    result->size = (size_t)(end - start);
    for (GlobalId id = 1; id < module->globals.count; id++)
        p->global_names[id] = global_at(module, id)->name;
    for (FunctionId id = 1; id < module->functions.count; id++)
        p->function_names[id] = function_at(module, id)->name;
    return true;
}

void minify_text(Printer *p, krait_result *result) {
    Minifier *m = p->minifier;
    output_room(p);
    begin_minified_function(p); // These two stand for the end.
    ARRAY_PUSH(m->context, &m->holes, (TextHole){UINT32_MAX});
    if (m->phrases.count)
        choose_phrases(m);
    give_short_names(m);

    char *filled = (char *)allocate(m->context, room_needed(m)) + 1;
    filled[-1] = ';'; // What precedes a text is read.
    char *end = declare_phrases(m, put_sections(m, filled));
    memset(end, 0, SOURCE_PADDING);
    p->cursor = p->start;
    grow_output(p, (size_t)(end - filled));
    *p->start = ';';
    end = copy_without_blanks(p->start + 1, filled, end);
    *end = '\0';
    result->data = p->start + 1;
    result->size = (size_t)(end - p->start) - 1;
    if (!m->is_wgsl || !take_source_if_shorter(p, result))
        name_variables(m);
}
