// Gives the shortest names to what is mentioned most.
//
// Longer names at module scope start with a capital and all others with a small letter, so those
// never meet. In C's family single letters are divided in the same way. In WGSL a local may take
// any letter that its function does not mention.
#include "text/internal.h"
#include "text/minify/minifier.h"

#include <stdlib.h>

static const char letters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";

enum { CASE_LETTERS = 26, LETTERS = 52, LETTERS_AND_DIGITS = 62, WGSL_GLOBAL_LETTERS = 44 };

#define SMALL_LETTERS (((uint64_t)1 << CASE_LETTERS) - 1)
#define ALL_LETTERS (((uint64_t)1 << LETTERS) - 1)

// The names of two or more characters that start with one case of letter.
typedef struct LongNames {
    uint32_t first_letter, tried;
    ARRAY(ShortName) free;
} LongNames;

typedef struct Namer {
    Minifier *m;
    uint64_t free_letters;   // Those that nothing has kept as its name.
    uint64_t global_letters; // Those that have been given out at module scope.
    LongNames small, capital;
    uint32_t (*ranks)[2]; // By depth: how many common locals are in scope, and how many rare ones.
} Namer;

// In place, since copying a name whose bytes were just stored one by one stalls the processor.
static void give_letter(ShortName *name, uint32_t index) {
    name->text[0] = letters[index];
    name->length = 1;
}

static bool is_refused(Printer *p, const ShortName *name) {
    const Dialect *dialect = p->dialect;
    char text[2 * sizeof *name] = {0}; // Names are read eight bytes at a time.
    NameRecord record = describe_name(memcpy(text, name->text, name->length), name->length);
    return is_name_in_use(p, find_name_slot(&p->module->names, &record)->id) ||
           (may_be_word(dialect->words, &record) && find_word(dialect->words, &record)) ||
           (dialect->refuses_name && dialect->refuses_name(&record));
}

static uint64_t kept_letters(const Printer *p) {
    uint64_t kept = 0;
    for (Name name = 1; name < p->module->names.records.count; name++) {
        const NameRecord *record = &p->module->names.records.items[name];
        const char *letter = UNLIKELY(record->length == 1 && is_name_in_use(p, name))
                                 ? memchr(letters, *record->text, LETTERS)
                                 : NULL;
        kept |= letter ? (uint64_t)1 << (letter - letters) : 0;
    }
    return kept;
}

static ShortName long_name(Namer *n, LongNames *names, uint32_t index) {
    while (names->free.count <= index) {
        uint32_t number = names->tried++;
        ShortName name = {{letters[names->first_letter + number % CASE_LETTERS]}, 1};
        for (number = number / CASE_LETTERS + 1; number; number = (number - 1) / LETTERS_AND_DIGITS)
            name.text[name.length++] = letters[(number - 1) % LETTERS_AND_DIGITS];
        if (!is_refused(n->m->p, &name))
            ARRAY_PUSH(n->m->context, &names->free, name);
    }
    return names->free.items[index];
}

// The letters that may be had, and after them the longer names.
typedef struct Supply {
    uint8_t letters[LETTERS];
    uint32_t count;
} Supply;

static Supply supply_of(uint64_t set, uint32_t most) {
    Supply supply;
    for (supply.count = 0; set && supply.count < most; set &= set - 1)
        supply.letters[supply.count++] = (uint8_t)lowest_bit(set);
    return supply;
}

static inline void give_small_name(Namer *n, ShortName *name, const Supply *supply,
                                   uint32_t index) {
    if (index < supply->count)
        give_letter(name, supply->letters[index]);
    else
        *name = long_name(n, &n->small, index - supply->count);
}

// ---- Module scope ----

static int compare_keys(const void *first, const void *second) {
    return *(const uint64_t *)first < *(const uint64_t *)second ? -1 : 1;
}

void sort_keys(uint64_t *keys, uint32_t count) {
    qsort(keys, count, sizeof *keys, compare_keys);
}

// From the end of the alphabet, while locals start at its beginning.
static void name_globals(Namer *n) {
    Minifier *m = n->m;
    uint64_t *keys = ALLOCATE(m->context, uint64_t, m->globals.count);
    uint32_t count = 0;
    for (uint32_t i = 0; i < m->globals.count; i++) {
        uint32_t uses = m->things.items[m->globals.items[i]].uses;
        keys[count] = (uint64_t)~uses << 32 | m->globals.items[i];
        count += uses != 0;
    }
    uint64_t left = m->is_wgsl ? n->free_letters : n->free_letters & ~SMALL_LETTERS;
    if (count > (m->is_wgsl ? WGSL_GLOBAL_LETTERS : CASE_LETTERS))
        sort_keys(keys, count);
    uint32_t singles = 0;
    for (; left && singles < smaller_of(count, WGSL_GLOBAL_LETTERS); singles++) {
        Thing *thing = &m->things.items[(uint32_t)keys[singles]];
        uint32_t letter = highest_bit(left);
        give_letter(&thing->name, letter);
        thing->letter = (uint8_t)(letter + 1);
        left ^= (uint64_t)1 << letter;
        n->global_letters |= (uint64_t)1 << letter;
    }
    for (uint32_t i = singles; i < count; i++)
        m->things.items[(uint32_t)keys[i]].name = long_name(n, &n->capital, i - singles);
}

// ---- Locals ----

// Counts the local in, and returns how many before it are in scope and as common, or as rare.
static ALWAYS_INLINE uint32_t rank_local(const Namer *n, LocalThing local, bool is_rare) {
    const uint32_t *outer = n->ranks[local.depth];
    n->ranks[local.depth + 1][0] = outer[0] + !is_rare;
    n->ranks[local.depth + 1][1] = outer[1] + is_rare;
    return outer[is_rare];
}

// The most that are in scope at once, of those with at least `common` uses.
static uint32_t peak_of_common(const Namer *n, const FunctionMark *function, uint32_t common) {
    const Minifier *m = n->m;
    uint32_t peak = 0;
    for (uint32_t i = function->local; i < function[1].local; i++) {
        LocalThing local = m->locals.items[i];
        rank_local(n, local, m->things.items[local.thing].uses < common);
        peak = larger_of(peak, n->ranks[local.depth + 1][0]);
    }
    return peak;
}

static uint64_t letters_mentioned(const Minifier *m, const FunctionMark *function) {
    uint64_t mentioned = 0;
    for (uint32_t i = function->hole; i < function[1].hole; i++)
        mentioned |= (uint64_t)1 << m->things.items[m->holes.items[i].thing].letter;
    return mentioned >> 1;
}

// `plain` has the letters that any function may take.
static void name_locals(Namer *n, const FunctionMark *function, const Supply *plain) {
    Minifier *m = n->m;
    uint32_t common = 0;
    uint32_t peak = function[1].local - function->local; // A bound is enough, if all fit.
    if (peak > plain->count)
        peak = peak_of_common(n, function, common);
    Supply wider;
    const Supply *supply = plain;
    if (peak > plain->count && m->is_wgsl) {
        wider = supply_of(n->free_letters & ~letters_mentioned(m, function), peak);
        supply = &wider;
    }
    while (peak > supply->count) {
        common += common ? 1 + common / 4 : 3;
        peak = peak_of_common(n, function, common);
    }
    for (uint32_t i = function->local; i < function[1].local; i++) {
        Thing *thing = &m->things.items[m->locals.items[i].thing];
        bool is_rare = thing->uses < common;
        uint32_t rank = rank_local(n, m->locals.items[i], is_rare);
        give_small_name(n, &thing->name, supply, rank + is_rare * peak);
    }
}

void give_short_names(Minifier *m) {
    Namer n = {m, ALL_LETTERS & ~kept_letters(m->p), .capital = {CASE_LETTERS}};
    n.ranks = allocate(m->context, (m->locals.count + 1) * sizeof *n.ranks);
    n.ranks[0][0] = n.ranks[0][1] = 0;
    name_globals(&n);
    uint64_t own = n.free_letters & (m->is_wgsl ? ~n.global_letters : SMALL_LETTERS);
    Supply supply = supply_of(own, m->locals.count);
    for (uint32_t i = 0; i + 1 < m->functions.count; i++)
        name_locals(&n, &m->functions.items[i], &supply);
    supply = supply_of(m->is_wgsl ? ALL_LETTERS : own, m->members.count);
    for (uint32_t i = 0; i < m->members.count; i++)
        give_small_name(&n, &m->things.items[m->members.items[i] - TEMPORARY_BIT].name, &supply, i);
}
