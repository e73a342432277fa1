// What the minifier's files share.
#ifndef KRAIT_TEXT_MINIFY_MINIFIER_H
#define KRAIT_TEXT_MINIFY_MINIFIER_H

#include "base/scan.h"
#include "text/minify/minify.h"

// A stretch of the printer's text that may be replaced. Those inside a phrase come after it.
typedef struct TextHole {
    uint32_t at, length;
    uint32_t thing;
} TextHole;

typedef struct ShortName {
    char text[7];
    uint8_t length;
} ShortName;

// What may get a name: a placeholder, or a phrase, which is a type or a constant that is spelt out.
typedef struct Thing {
    ShortName name;
    uint32_t uses;
    uint8_t letter; // At module scope: its name, if that is one letter, counted from one.
    bool is_global;
} Thing;

typedef struct LocalThing {
    uint32_t thing;
    uint32_t depth; // How many others are in scope.
} LocalThing;

// Where a function starts.
typedef struct FunctionMark {
    uint32_t local, hole;
} FunctionMark;

typedef struct Phrase {
    uint32_t thing;
    uint32_t hole; // Where it first stands.
    bool is_type;
} Phrase;

struct Minifier {
    Printer *p;
    Context *context;
    bool is_wgsl;
    bool infers_types; // See numbers.c.
    ARRAY(TextHole) holes;
    ARRAY(Thing) things; // Index zero is none.
    ARRAY(LocalThing) locals;
    ARRAY(FunctionMark) functions;
    IdArray globals; // With the phrases that are worth a name, once they are chosen.
    IdArray members; // Identifiers, by a member's index.
    ARRAY(Phrase) phrases;
    Table phrase_table;
};

static inline bool is_word_character(char character) {
    return is_name_character(character) | ((uint8_t)character >= 0x80);
}

// ---- blanks.c. Both need a byte before each text and a source's padding after it. ----

// For the printer's text. Directives must come before all else.
char *copy_without_blanks(char *cursor, const char *text, const char *end);

// For WGSL source. NULL if it would reach `limit`.
char *copy_stripped_source(char *cursor, const char *limit, const char *text);

// ---- numbers.c ----

// Whether numbers may take their types from their places, in the whole of the module.
bool can_infer_types(const Module *module);

// ---- phrases.c ----

// Leaves in `phrases` only those that are worth a name.
void choose_phrases(Minifier *m);

// ---- short_names.c ----

void give_short_names(Minifier *m);
void sort_keys(uint64_t *keys, uint32_t count); // They must all differ.

#endif
