// Interned names, and constant tables of a language's own words.
//
// Names are read eight bytes at a time, so their text must be followed by eight readable bytes.
// Sources are padded for that, and `intern_text` pads its copy.
#ifndef KRAIT_BASE_NAMES_H
#define KRAIT_BASE_NAMES_H

#include "base/table.h"

typedef uint32_t Name; // Zero is no name.

enum { MOST_NAMES = 1 << 24 }; // A name fits an instruction's `detail`.

typedef struct NameRecord {
    uint64_t head;    // The first eight bytes, which for most names is all of them.
    const char *text; // Not NUL-terminated.
    uint32_t length;
    uint32_t hash;
    // A front end's own: what the name means in its language, and in the current scope.
    uint32_t word, binding;
} NameRecord;

typedef struct Names {
    ARRAY(NameRecord) records;
    Table table;
} Names;

// For "%.*s".
#define NAME_ARGUMENTS(names, name) \
    (int)(names)->records.items[name].length, (names)->records.items[name].text

void init_names(Context *context, Names *names, uint32_t expected_count);

static inline uint64_t load_name_chunk(const char *text, uint32_t length) {
    static const uint64_t masks[] = {0,          0xFF,         0xFFFF,         0xFFFFFF,
                                     0xFFFFFFFF, 0xFFFFFFFFFF, 0xFFFFFFFFFFFF, 0xFFFFFFFFFFFFFF,
                                     UINT64_MAX};
    return load_little_endian(text) & masks[smaller_of(length, 8)];
}

// tools/generate_words.py computes the same hash.
static inline NameRecord describe_name(const char *text, uint32_t length) {
    uint64_t head = load_name_chunk(text, length);
    uint64_t state = mix_hash(0, head);
    for (uint32_t i = 8; i < length; i += 8)
        state = mix_hash(state, load_name_chunk(text + i, length - i));
    return (NameRecord){head, text, length, finish_hash(state), 0, 0};
}

static inline bool same_name(const NameRecord *a, const NameRecord *b) {
    if (a->head != b->head || a->length != b->length)
        return false;
    for (uint32_t i = 8; i < a->length; i += 8)
        if (load_name_chunk(a->text + i, a->length - i) !=
            load_name_chunk(b->text + i, a->length - i))
            return false;
    return true;
}

// The prefix has at most eight characters.
static inline bool name_starts_with(const NameRecord *name, const char *prefix) {
    return memcmp(name->text, prefix, strlen(prefix)) == 0 && name->length >= strlen(prefix);
}

// The slot that holds the name, or else the empty one where it belongs.
static inline Slot *find_name_slot(const Names *names, const NameRecord *record) {
    Slot *slot = first_slot(&names->table, record->hash);
    while (slot->id &&
           !(slot->hash == record->hash && same_name(&names->records.items[slot->id], record)))
        slot = next_slot(&names->table, slot);
    return slot;
}

static inline Name add_name(Context *context, Names *names, Slot *slot, const NameRecord *record) {
    Name name = names->records.count;
    if (UNLIKELY(name == MOST_NAMES))
        fail(context, span_at(NOWHERE), "the shader has more than %d names", MOST_NAMES);
    ARRAY_RESERVE(context, &names->records, 1);
    // One by one: a wide copy of what has just been put together would wait for those stores.
    NameRecord *added = &names->records.items[names->records.count++];
    added->head = record->head;
    added->text = record->text;
    added->length = record->length;
    added->hash = record->hash;
    added->word = record->word;
    added->binding = record->binding;
    fill_slot(context, &names->table, slot, record->hash, name);
    return name;
}

// Interns a copy of any text.
Name intern_text(Context *context, Names *names, const char *text, size_t length);

// The same for text that is in the arena already, in an allocation of eight bytes more.
Name intern_allocated_text(Context *context, Names *names, char *text, size_t length);

// A word of a language: a keyword, a predeclared name, a name that a target reserves. Tables of
// them are written as NAME.words and turned into C by tools/generate_words.py.
typedef struct Word {
    uint16_t offset; // Into the table's text, where the word ends in a NUL.
    uint8_t length;
    uint8_t kind; // The kind and the value mean what the language's own header says.
    uint32_t value;
} Word;

typedef struct WordTable {
    const char *text;
    const Word *words; // Index zero is no word.
    const uint16_t *slots;
    const uint8_t *seeds; // For each group of hashes. They give every word a slot of its own.
    uint32_t count, shift;
    const uint32_t *filters; // For each group, two bits of each of its words. May be NULL.
} WordTable;

static inline uint32_t word_group(const WordTable *table, uint32_t hash) {
    return hash >> table->shift >> 2;
}

static inline uint32_t word_slot(const WordTable *table, uint32_t hash) {
    return (hash ^ table->seeds[word_group(table, hash)]) * 0x9E3779B1U >> table->shift;
}

static inline uint32_t word_filter(uint32_t hash) {
    return 1U << (hash >> 8 & 31) | 1U << (hash >> 13 & 31);
}

// False for most other names, after one look into a small array, where find_word takes four.
static inline bool may_be_word(const WordTable *table, const NameRecord *name) {
    return !(word_filter(name->hash) & ~table->filters[word_group(table, name->hash)]);
}

// The word's index in the table, or zero. For a short name it takes no branch, since whether a name
// is a word cannot be predicted.
static inline uint32_t find_word(const WordTable *table, const NameRecord *name) {
    uint32_t index = table->slots[word_slot(table, name->hash)];
    const Word *word = &table->words[index];
    const char *text = table->text + word->offset;
    uint64_t differences =
        (word->length ^ name->length) | (load_name_chunk(text, name->length) ^ name->head);
    uint32_t found = index & (0 - (uint32_t)!differences);
    uint32_t length = name->length & (0 - (uint32_t)!differences);
    for (uint32_t i = 8; i < length; i += 8)
        if (load_name_chunk(text + i, length - i) != load_name_chunk(name->text + i, length - i))
            return 0;
    return found;
}

#endif
