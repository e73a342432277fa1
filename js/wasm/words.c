// Most of a table of words is numbers that follow from its text, and gzip can do nothing with
// them. In WebAssembly the generated tables leave those out, and this fills them in as an instance
// starts. It must place each word where find_word and may_be_word will look.
#include "base/names.h"

void krait_fill_words(const WordTable *table);

void krait_fill_words(const WordTable *table) {
    uint32_t offset = 0;
    for (uint32_t index = 1; index < table->count; index++) {
        uint32_t length = (uint32_t)strlen(table->text + offset);
        Word *word = (Word *)&table->words[index];
        word->offset = (uint16_t)offset;
        word->length = (uint8_t)length;

        uint32_t hash = describe_name(table->text + offset, length).hash;
        uint32_t group = hash >> table->shift >> 2;
        uint32_t slot = (hash ^ table->seeds[group]) * 0x9E3779B1U >> table->shift;
        ((uint16_t *)table->slots)[slot] = (uint16_t)index;
        if (table->filters)
            ((uint32_t *)table->filters)[group] |= 1U << (hash >> 8 & 31) | 1U << (hash >> 13 & 31);
        offset += length + 1;
    }
}
