// Most of a table of words is numbers that follow from its text, and gzip can do nothing with
// them. In WebAssembly the generated tables leave those out, and this fills them in as an instance
// starts.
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
        ((uint16_t *)table->slots)[word_slot(table, hash)] = (uint16_t)index;
        if (table->filters)
            ((uint32_t *)table->filters)[word_group(table, hash)] |= word_filter(hash);
        offset += length + 1;
    }
}
