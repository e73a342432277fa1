// WGSL's tokens and words.
#ifndef KRAIT_WGSL_TOKENS_H
#define KRAIT_WGSL_TOKENS_H

#include "ir/constants.h"

typedef enum TokenKind {
    TOKEN_END,
    TOKEN_INVALID, // The lexer has reported it.
    TOKEN_NAME,
    TOKEN_NUMBER,
    TOKEN_STRING, // Only debugPrintf takes one.
    TOKEN_OPEN_PARENTHESIS,
    TOKEN_CLOSE_PARENTHESIS,
    TOKEN_OPEN_BRACKET,
    TOKEN_DOT,
    TOKEN_CLOSE_BRACKET,
    TOKEN_OPEN_BRACE,
    TOKEN_CLOSE_BRACE,
    TOKEN_OPEN_TEMPLATE,
    TOKEN_CLOSE_TEMPLATE,
    TOKEN_COMMA,
    TOKEN_COLON,
    TOKEN_ARROW,
    TOKEN_BANG,
    TOKEN_TILDE,
    TOKEN_PLUS_PLUS,
    TOKEN_EQUAL,
    TOKEN_UPDATE, // +=, <<= and the rest.

    // The binary operators.
    TOKEN_STAR,
    TOKEN_SLASH,
    TOKEN_PERCENT,
    TOKEN_PLUS,
    TOKEN_MINUS,
    TOKEN_MINUS_MINUS, // The first half of `--`. A TOKEN_MINUS follows, for `a--b` and `--a`.
    TOKEN_SHIFT_LEFT,
    TOKEN_SHIFT_RIGHT,
    TOKEN_LESS,
    TOKEN_LESS_EQUAL,
    TOKEN_GREATER,
    TOKEN_GREATER_EQUAL,
    TOKEN_EQUAL_EQUAL,
    TOKEN_BANG_EQUAL,
    TOKEN_AND,
    TOKEN_OR,
    TOKEN_XOR,
    TOKEN_AND_AND,
    TOKEN_OR_OR,

    TOKEN_UNDERSCORE,
    TOKEN_TRUE,
    TOKEN_FALSE,
    TOKEN_CASE,
    TOKEN_DEFAULT,
    TOKEN_DIAGNOSTIC,
    TOKEN_ELSE,
    TOKEN_COHERENT,
    TOKEN_VOLATILE,

    // From here on, none can be part of an expression.
    TOKEN_BREAK,
    TOKEN_CONTINUE,
    TOKEN_CONTINUING,
    TOKEN_DISCARD,
    TOKEN_FOR,
    TOKEN_IF,
    TOKEN_LOOP,
    TOKEN_RETURN,
    TOKEN_SWITCH,
    TOKEN_WHILE,
    TOKEN_LET,

    // From here on, each ends a declaration or starts one.
    TOKEN_SEMICOLON,
    TOKEN_AT,
    TOKEN_ENABLE,
    TOKEN_REQUIRES,
    TOKEN_ALIAS,
    TOKEN_CONST,
    TOKEN_CONST_ASSERT,
    TOKEN_FN,
    TOKEN_OVERRIDE,
    TOKEN_STRUCT,
    TOKEN_VAR,
    TOKEN_KIND_COUNT
} TokenKind;

typedef struct Token {
    uint32_t at;
    uint8_t kind;
    uint16_t length; // Only for messages, so that a longer one may be cut.
    // A word's or a string's Name, a number's constant, an update's Op, or how many tokens ahead a
    // `{` is closed.
    uint32_t payload;
} Token;

static inline Span token_span(const Token *token) {
    return (Span){token->at, token->length};
}

// The kinds of Word in wgsl.words, with what their values are.
typedef enum WordKind {
    WORD_NONE,
    WORD_KEYWORD, // A TokenKind.
    WORD_RESERVED,

    // Predeclared, so that a declaration hides them.
    WORD_TYPE,  // A Type.
    WORD_SHAPE, // A vector's or a matrix's shape_of.
    WORD_ARRAY,
    WORD_ATOMIC,
    WORD_POINTER,
    WORD_BUFFER,
    WORD_NATIVE_TYPE,     // A NativeType.
    WORD_TEXTURE,         // A TEXTURE_WORD.
    WORD_FUNCTION,        // An Op.
    WORD_NATIVE_FUNCTION, // Likewise, perhaps with ROW_MAJOR_WORD.
    WORD_RAY_CONSTANT,
    WORD_SPACE,
    WORD_ACCESS,
    WORD_FORMAT,

    // These have a meaning only in their own place.
    WORD_ATTRIBUTE,
    WORD_BUILTIN,
    WORD_INTERPOLATION,
    WORD_SAMPLING
} WordKind;

#define TEXTURE_WORD(dimension, flags) (DIMENSION_##dimension | (flags) << 8)

enum { ROW_MAJOR_WORD = 1 << 16 };

typedef enum NativeType {
    NATIVE_ACCELERATION_STRUCTURE,
    NATIVE_RAY_QUERY,
    NATIVE_RAY_DESCRIPTION,
    NATIVE_RAY_INTERSECTION,
    NATIVE_MATRIX_8,
    NATIVE_MATRIX_16,
    NATIVE_BINDING_ARRAY
} NativeType;

typedef enum Attribute {
    // Those that take one number come first.
    ATTRIBUTE_ALIGN,
    ATTRIBUTE_BINDING,
    ATTRIBUTE_BLEND_SRC,
    ATTRIBUTE_GROUP,
    ATTRIBUTE_ID,
    ATTRIBUTE_LOCATION,
    ATTRIBUTE_SIZE,
    ATTRIBUTE_BUILTIN,
    ATTRIBUTE_INTERPOLATE,
    ATTRIBUTE_INVARIANT,
    ATTRIBUTE_PER_PRIMITIVE,
    ATTRIBUTE_COHERENT,
    ATTRIBUTE_VOLATILE,
    // From here on they are for functions.
    ATTRIBUTE_DIAGNOSTIC,
    ATTRIBUTE_MUST_USE,
    ATTRIBUTE_WORKGROUP_SIZE,
    ATTRIBUTE_SUBGROUP_SIZE,
    ATTRIBUTE_PAYLOAD,
    ATTRIBUTE_INCOMING_PAYLOAD,
    ATTRIBUTE_EARLY_DEPTH_TEST,
    ATTRIBUTE_VERTEX, // The stages, as krait_stage has them.
    ATTRIBUTE_FRAGMENT,
    ATTRIBUTE_COMPUTE,
    ATTRIBUTE_TASK,
    ATTRIBUTE_MESH,
    ATTRIBUTE_RAY_GENERATION,
    ATTRIBUTE_ANY_HIT,
    ATTRIBUTE_CLOSEST_HIT,
    ATTRIBUTE_MISS,
    ATTRIBUTE_COUNT
} Attribute;

const WordTable *wgsl_word_table(void);

// A name's `word` holds its index in that table, above the kind of its tokens.
enum { WORD_INDEX_SHIFT = 8 };

// The last token is a TOKEN_END. Braces are balanced.
const Token *tokenize_wgsl(Module *module, const Source *source, uint32_t *count);

// Fills in the kind and payload of the token for the number at `text`, and returns its end.
const char *read_wgsl_number(Module *module, const char *text, Token *token);

#endif
