// The tokens of GLSL, and the preprocessor that turns a shader's text into an array of them.
#ifndef KRAIT_GLSL_TOKENS_H
#define KRAIT_GLSL_TOKENS_H

#include "ir/constants.h"

typedef enum TokenKind {
    TOKEN_END,
    TOKEN_CONSTANT,
    TOKEN_STRING,

    // Only the preprocessor sees these.
    TOKEN_NUMBER, // Not yet read, since it may be pasted. Its value is the Name of its text.
    TOKEN_STRAY,  // A byte that starts no token.
    TOKEN_LINE_END,
    TOKEN_HASH,
    TOKEN_PASTE,
    TOKEN_PARAMETER,
    TOKEN_PAINTED, // A macro's name that was met inside its own expansion, and so stays.
    TOKEN_MACRO_END,
    TOKEN_EMPTY, // A comment, or an argument without tokens beside `##`.

    TOKEN_LEFT_PARENTHESIS,
    TOKEN_RIGHT_PARENTHESIS,
    TOKEN_RIGHT_BRACKET,
    TOKEN_LEFT_BRACE,
    TOKEN_RIGHT_BRACE,
    TOKEN_COMMA,
    TOKEN_COLON,
    TOKEN_SEMICOLON,
    TOKEN_BANG,
    TOKEN_TILDE,

    // Postfix operators.
    TOKEN_LEFT_BRACKET,
    TOKEN_DOT,
    TOKEN_INCREMENT,
    TOKEN_DECREMENT,

    // Binary operators. The first ten come in the same order again, as assignments.
    TOKEN_PLUS,
    TOKEN_MINUS,
    TOKEN_STAR,
    TOKEN_SLASH,
    TOKEN_PERCENT,
    TOKEN_SHIFT_LEFT,
    TOKEN_SHIFT_RIGHT,
    TOKEN_AMPERSAND,
    TOKEN_CARET,
    TOKEN_BAR,
    TOKEN_LESS,
    TOKEN_GREATER,
    TOKEN_LESS_EQUAL,
    TOKEN_GREATER_EQUAL,
    TOKEN_EQUAL,
    TOKEN_NOT_EQUAL,
    TOKEN_AND,
    TOKEN_XOR,
    TOKEN_OR,

    TOKEN_QUESTION,
    TOKEN_ASSIGN,
    TOKEN_PLUS_ASSIGN,
    TOKEN_MINUS_ASSIGN,
    TOKEN_STAR_ASSIGN,
    TOKEN_SLASH_ASSIGN,
    TOKEN_PERCENT_ASSIGN,
    TOKEN_SHIFT_LEFT_ASSIGN,
    TOKEN_SHIFT_RIGHT_ASSIGN,
    TOKEN_AMPERSAND_ASSIGN,
    TOKEN_CARET_ASSIGN,
    TOKEN_BAR_ASSIGN,

    // From here on, words. Their value is a Name.
    //
    // Those before TOKEN_TYPE mean something only until the shader declares the name. That is
    // how one grammar reads every version, though later ones took `sample` and `uint` as keywords.
    TOKEN_NAME,
    TOKEN_PREDEFINED, // A macro, such as __LINE__.
    TOKEN_EXTENSION,
    TOKEN_FUNCTION,
    TOKEN_LAYOUT_NAME,
    TOKEN_VARIABLE,
    TOKEN_BUILTIN_BLOCK,
    TOKEN_LIMIT,
    TOKEN_DEMOTE,
    TOKEN_TERMINATE, // Its value is the `detail` of a TERMINATE.
    TOKEN_LAYOUT,    // From here to TOKEN_PRECISION, words that start a declaration.
    TOKEN_LATER_QUALIFIER,
    TOKEN_OPAQUE_TYPE,
    TOKEN_LATER_TYPE,
    TOKEN_TYPE,
    TOKEN_QUALIFIER,
    TOKEN_STRUCT,
    TOKEN_PRECISION,
    TOKEN_BOOLEAN,
    TOKEN_IF,
    TOKEN_ELSE,
    TOKEN_FOR,
    TOKEN_WHILE,
    TOKEN_DO,
    TOKEN_SWITCH,
    TOKEN_CASE,
    TOKEN_DEFAULT,
    TOKEN_BREAK,
    TOKEN_CONTINUE,
    TOKEN_RETURN,
    TOKEN_DISCARD,
    TOKEN_KIND_COUNT
} TokenKind;

typedef struct Token {
    uint32_t kind;
    uint32_t value; // A Name, a constant, or an index.
    uint32_t at;    // For a token from a macro's body, where the macro was used.
} Token;

typedef ARRAY(Token) Tokens;

static inline Token make_token(uint32_t kind, uint32_t value, uint32_t at) {
    return (Token){kind, value, at};
}

// Whether a declaration could give it a meaning.
static inline bool is_identifier(uint32_t kind) {
    return kind - TOKEN_NAME < TOKEN_TYPE - TOKEN_NAME;
}

// A NameRecord's `word` is the kind of its tokens, and above that the value from language.words.
static inline uint32_t word_value(const Module *module, Name name) {
    return module->names.records.items[name].word >> 8;
}

static inline Token word_token(const Module *module, Name name, uint32_t at) {
    return make_token(module->names.records.items[name].word & 0xFF, name, at);
}

// What an extension changes, beyond the words that are always there.
enum {
    EXTENSION_CONVERSIONS = 1 << 0 // GLSL ES converts implicitly.
};

typedef struct MacroUse {
    Name name;
    uint32_t at, defined_at;
} MacroUse;

// A preprocessed shader.
typedef struct Unit {
    Tokens tokens; // Ends in TOKEN_END twice, so that looking one ahead is safe.
    uint32_t version;
    bool is_es;
    bool is_opengl; // It is written for OpenGL or WebGL, and not for Vulkan.
    uint32_t extensions;
    bool is_all_invariant;
    krait_stage stage;        // From `#pragma shader_stage`.
    Tokens unsupported;       // The extensions that it enables and that we lack.
    ARRAY(MacroUse) expanded; // Those that the source itself uses, for notes.
} Unit;

// Every name's `binding` must be zero, and is again afterwards. The first error ends the call.
Unit glsl_preprocess(Module *module, Source source);

// For messages: "'+='", "'main'", "the end of the shader".
const char *glsl_token_text(Module *module, Token token);

// The spelling of a token that is a sign, or NULL.
const char *glsl_sign_text(uint32_t kind);

// How tightly a binary operator binds, from 1; zero for any other token.
extern const uint8_t glsl_precedence[TOKEN_KIND_COUNT];

#endif
