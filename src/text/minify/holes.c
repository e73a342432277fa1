// Which names a host may bind by, and what the printer leaves in place of the rest.
#include "text/internal.h"
#include "text/minify/minifier.h"

static Identifier add_thing(Minifier *m, bool is_global) {
    ARRAY_PUSH(m->context, &m->things, (Thing){.is_global = is_global});
    return (m->things.count - 1) | TEMPORARY_BIT;
}

// ---- Module scope ----

void keep_type_names(Printer *p, Type type) {
    if (type < FIRST_TABLE_TYPE || type_use(p, type)->keeps_names)
        return;
    type_use(p, type)->keeps_names = true;
    const TypeInfo *info = type_info(p->module, type);
    keep_type_names(p, info->element);
    for (uint32_t i = 0; info->kind == KIND_STRUCT && i < info->count; i++)
        keep_type_names(p, info->members[i].type);
}

// WebGPU binds by number. OpenGL and Direct3D's and Metal's reflection go by names, down to the
// members of a buffer.
void start_minifying(Printer *p) {
    const Module *module = p->module;
    Minifier *m = p->minifier = ALLOCATE(module->context, Minifier, 1);
    *m = (Minifier){p, module->context, !p->dialect->is_c_like};
    m->infers_types = m->is_wgsl && can_infer_types(module);
    size_t size = (size_t)(p->limit - p->start);
    ARRAY_RESERVE(m->context, &m->holes, size / 16);
    ARRAY_RESERVE(m->context, &m->things, size / 64);
    ARRAY_RESERVE(m->context, &m->locals, size / 96);
    add_thing(m, false);
    for (uint32_t i = 0; i < module->order.count; i++)
        p->renames_module_scope |= function_at(module, module->order.items[i])->stage != 0;
    p->has_phrases = m->is_wgsl && p->renames_module_scope;
    if (p->has_phrases)
        init_table(m->context, &m->phrase_table, 32);
    for (GlobalId id = 1; !m->is_wgsl && id < module->globals.count; id++)
        if (space_of(global_at(module, id)->pointer) > SPACE_WORKGROUP)
            keep_type_names(p, pointee_of(global_at(module, id)->pointer));
}

Identifier claim_inner_name(Printer *p, Name wanted) {
    if (!p->renames_module_scope)
        return claim_global_name(p, wanted);
    Identifier placeholder = add_thing(p->minifier, true);
    ARRAY_PUSH(p->module->context, &p->minifier->globals, placeholder - TEMPORARY_BIT);
    return placeholder;
}

const Identifier *member_placeholders(Printer *p, Type type) {
    const TypeInfo *info = type_info(p->module, type);
    if (info->result_struct || type_use(p, type)->keeps_names)
        return NULL;
    Minifier *m = p->minifier;
    while (m->members.count < info->count) {
        Identifier placeholder = add_thing(m, false);
        ARRAY_PUSH(m->context, &m->members, placeholder);
    }
    return copy_bytes(m->context, m->members.items, info->count * sizeof(Identifier));
}

// ---- Functions ----

void begin_minified_function(Printer *p) {
    Minifier *m = p->minifier;
    ARRAY_PUSH(m->context, &m->functions, (FunctionMark){m->locals.count, m->holes.count});
}

Identifier local_placeholder(Printer *p) {
    Minifier *m = p->minifier;
    ARRAY_PUSH(m->context, &m->locals, (LocalThing){m->things.count, p->claims.count});
    p->claims.count++;
    return add_thing(m, false);
}

// ---- Holes ----

NEVER_INLINE static void put_placeholder_slowly(Printer *p, Identifier placeholder) {
    ARRAY_RESERVE(p->minifier->context, &p->minifier->holes, 1);
    output_room(p);
    put_placeholder(p, placeholder);
}

// Its text is its number, so that two phrases are the same if their texts are.
void put_placeholder(Printer *p, Identifier placeholder) {
    Minifier *m = p->minifier;
    char *cursor = p->cursor;
    if (UNLIKELY(m->holes.count == m->holes.capacity || cursor >= p->limit)) {
        put_placeholder_slowly(p, placeholder);
        return;
    }
    uint32_t thing = placeholder - TEMPORARY_BIT;
    m->holes.items[m->holes.count++] = (TextHole){output_offset(p), sizeof thing, thing};
    m->things.items[thing].uses++;
    p->cursor = cursor + sizeof thing;
    memcpy(cursor, &thing, sizeof thing);
}

uint32_t begin_phrase(Printer *p) {
    Minifier *m = p->minifier;
    ARRAY_PUSH(m->context, &m->holes, (TextHole){output_offset(p)});
    return m->holes.count - 1;
}

static NameRecord text_of(const Printer *p, const TextHole *hole) {
    return describe_name(p->start + hole->at, hole->length);
}

static uint32_t find_phrase(Printer *p, uint32_t hole, bool is_type) {
    Minifier *m = p->minifier;
    NameRecord text = text_of(p, &m->holes.items[hole]);
    Slot *slot = first_slot(&m->phrase_table, text.hash);
    for (; slot->id; slot = next_slot(&m->phrase_table, slot)) {
        const TextHole *first = &m->holes.items[slot->id - 1];
        if (slot->hash == text.hash && first->length == text.length &&
            memcmp(p->start + first->at, text.text, text.length) == 0)
            return first->thing;
    }
    fill_slot(m->context, &m->phrase_table, slot, text.hash, hole + 1);
    ARRAY_PUSH(m->context, &m->phrases, (Phrase){m->things.count, hole, is_type});
    return add_thing(m, false) - TEMPORARY_BIT;
}

void end_phrase(Printer *p, uint32_t phrase, bool is_type) {
    enum { SHORTEST = 3 };
    Minifier *m = p->minifier;
    TextHole *hole = &m->holes.items[phrase];
    hole->length = output_offset(p) - hole->at;
    if (hole->length < SHORTEST) {
        m->holes.count--;
        return;
    }
    output_room(p); // Texts are read eight bytes at a time.
    hole->thing = find_phrase(p, phrase, is_type);
    m->things.items[hole->thing].uses++;
}
