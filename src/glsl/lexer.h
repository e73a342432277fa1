// Cutting text into tokens.
#ifndef KRAIT_GLSL_LEXER_H
#define KRAIT_GLSL_LEXER_H

#include "base/scan.h"
#include "glsl/tokens.h"

typedef struct Lexer {
    Module *module;
    Source source;
    const char *text; // The source's, or a copy of it with the same offsets and no continuations.
    const char *next;
} Lexer;

Lexer glsl_open_lexer(Module *module, Source source);

// The next token as the preprocessor needs it: line ends count, and numbers stay text.
Token glsl_scan(Lexer *lexer);

// Turns a TOKEN_NUMBER into a TOKEN_CONSTANT.
Token glsl_read_number(Module *module, Token number);

// Moves to the `#` of the next directive, or to the end.
void glsl_skip_to_directive(Lexer *lexer);

// Whether only blanks and comments come before this place on its line.
bool glsl_starts_line(const Lexer *lexer, const char *place);

// Adds tokens up to one that needs the preprocessor, and returns that one: a macro's name, a `#`, a
// string, a stray byte or the end. Without `has_macros` it may read well ahead of a predefined one.
Token glsl_copy_plain_tokens(Lexer *lexer, Tokens *tokens, bool has_macros);

// ---- Shared with literals.c and words.c ----

// Each byte's class. One that is always a token by itself has that token's kind, and one that
// starts no token or a string has zero.
enum {
    BYTE_BLANK = 0x80,
    BYTE_LINE_END,
    BYTE_OPERATOR, // It may be doubled, or followed by `=`.
    BYTE_SLASH,
    BYTE_DOT,
    BYTE_DIGIT,
    BYTE_LETTER
};

extern const uint8_t glsl_byte_classes[256];

// Each is given a token that has only its `at`, fills in the rest, and returns where it ends.
const char *glsl_scan_number(Module *module, const char *text, Token *token);
const char *glsl_scan_number_as_text(Module *module, const char *text, Token *token);

// Gives each name that is new to this shader its `word`.
void glsl_classify_names(Module *module, const Name *names, uint32_t count);

static inline uint32_t byte_class(char byte) {
    return glsl_byte_classes[(uint8_t)byte];
}

static inline uint32_t offset_of(const Lexer *lexer, const char *place) {
    return (uint32_t)(place - lexer->text) + lexer->source.start;
}

static inline const char *end_token(Token *token, uint32_t kind, uint32_t value, const char *end) {
    token->kind = kind;
    token->value = value;
    return end;
}

#endif
