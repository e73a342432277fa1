// In WGSL, a type or a constant that is spelt out often enough gets a name:
//
//     alias A=vec3f;const B=6.2831855;const C=A(0,1,0);
#include "text/minify/minifier.h"

// What is likely to have a name counts as one character.
static uint32_t likely_length(const Minifier *m, const TextHole *phrase) {
    enum { COMMON = 4 };
    const char *text = m->p->start;
    uint32_t length = 0;
    uint32_t at = phrase->at;
    for (const TextHole *inner = phrase + 1; at < phrase->at + phrase->length;) {
        while (inner->at < at)
            inner++;
        const Thing *thing = &m->things.items[inner->thing];
        bool is_named = inner->at == at && (thing->is_global || thing->uses >= COMMON);
        length += is_named || text[at] != ' ';
        at += is_named ? inner->length : 1;
    }
    return length;
}

static bool saves_space(uint64_t uses, uint64_t length, uint32_t name_length) {
    enum { DECLARATION = sizeof "alias =;" - 1 };
    return uses * length > (uses + 1) * name_length + length + DECLARATION;
}

// What is inside a phrase with a name is written only once.
static void discount_contents(Minifier *m, const TextHole *whole, uint32_t uses) {
    for (const TextHole *hole = whole + 1; hole->at < whole->at + whole->length; hole++) {
        Thing *inner = &m->things.items[hole->thing];
        inner->uses -= inner->uses >= uses ? uses - 1 : 0;
    }
}

// The longest first, since it may hold others.
void choose_phrases(Minifier *m) {
    enum { SINGLE_LETTERS = 40, COMMON = 8 };
    uint64_t *keys = ALLOCATE(m->context, uint64_t, m->phrases.count);
    uint32_t count = 0;
    for (uint32_t i = 0; i < m->phrases.count; i++) {
        const TextHole *hole = &m->holes.items[m->phrases.items[i].hole];
        keys[count] = (uint64_t)~hole->length << 32 | i;
        count += saves_space(m->things.items[hole->thing].uses, hole->length, 1);
    }
    sort_keys(keys, count);
    const Phrase *all = m->phrases.items;
    m->phrases.items = ALLOCATE(m->context, Phrase, count);
    m->phrases.count = 0;
    bool is_crowded = m->globals.count > SINGLE_LETTERS;
    for (uint32_t i = 0; i < count; i++) {
        Phrase phrase = all[(uint32_t)keys[i]];
        const TextHole *hole = &m->holes.items[phrase.hole];
        uint32_t uses = m->things.items[phrase.thing].uses;
        if (!saves_space(uses, likely_length(m, hole), is_crowded && uses < COMMON ? 2 : 1))
            continue;
        m->phrases.items[m->phrases.count++] = phrase;
        ARRAY_PUSH(m->context, &m->globals, phrase.thing);
        discount_contents(m, hole, uses);
    }
}
