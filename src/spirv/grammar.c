#include "spirv/grammar.h"

#include <stdlib.h>

#include "spirv/generated/tables.h"

static int compare_opcodes(const void *opcode, const void *row) {
    return (int)*(const uint32_t *)opcode - ((const GrammarInstruction *)row)->opcode;
}

const GrammarInstruction *search_grammar(uint32_t opcode) {
    static const GrammarInstruction unknown = {0};
    const GrammarInstruction *row =
        bsearch(&opcode, grammar_instructions, grammar_sorted_count, sizeof *row, compare_opcodes);
    return row ? row : &unknown;
}

const GrammarEnumerant *find_enumerant(const GrammarKind *kind, uint32_t value) {
    for (uint32_t i = 0; i < kind->count; i++)
        if (kind->enumerants[i].value == value)
            return &kind->enumerants[i];
    return NULL;
}

void append_grammar_name(Text *text, const char *name) {
    for (const char *next = name; *next; next++) {
        if (*next & 0x80)
            append_string(text, grammar_words[*next & 0x7F]);
        else
            append_character(text, *next);
    }
}

const char *grammar_name_text(Context *context, const char *name) {
    Text text = {context};
    append_grammar_name(&text, name);
    return finish_text(&text);
}

bool is_grammar_name(const char *name, const char *text, size_t length) {
    const char *end = text + length;
    for (const char *next = name; *next; next++) {
        const char letter[] = {*next, '\0'};
        const char *word = *next & 0x80 ? grammar_words[*next & 0x7F] : letter;
        for (; *word; word++, text++)
            if (text == end || *text != *word)
                return false;
    }
    return text == end;
}

const char *opcode_text(Context *context, uint32_t opcode) {
    uint32_t name = opcode <= UINT16_MAX ? grammar_of(opcode)->name : 0;
    return name ? grammar_name_text(context, grammar_names + name)
                : format_text(context, "opcode %u", opcode);
}

const char *enumerant_text(Context *context, const char *kind, uint32_t value) {
    for (uint32_t i = 0; i < COUNT_OF(kinds_in_messages); i++) {
        const GrammarKind *row = &kinds_in_messages[i];
        const GrammarEnumerant *found = strcmp(row->name, kind) ? NULL : find_enumerant(row, value);
        if (found)
            return grammar_name_text(context, row->names + found->name);
    }
    return format_text(context, "%u", value);
}
