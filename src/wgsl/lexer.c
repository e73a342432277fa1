// From text to tokens, in one pass. It also interns names, turns numbers into constants, pairs
// braces, and tells template lists from comparisons (WGSL #template-lists-sec).
#include "wgsl/tokens.h"

#include "base/characters.h"
#include "base/scan.h"
#include "wgsl/generated/identifiers.h"
#include "wgsl/generated/wgsl_words.h"

// A `<` after a name. It opens a template list if a `>` comes at the same depth.
typedef struct Candidate {
    uint32_t token;
    int32_t depth;
} Candidate;

typedef struct Lexer {
    Module *module;
    Context *context;
    const Source *source;
    ARRAY(Token) tokens; // Its count is kept up only between blocks.
    ARRAY(Candidate) candidates;
    int32_t depth;       // Of parentheses and brackets.
    uint32_t open_brace; // Its index, plus one. Until it closes, its payload is the one around it.
    Value small_numbers[2][10]; // The constants for `0` to `9` and `0.0` to `9.0`, once met.
} Lexer;

const WordTable *wgsl_word_table(void) {
    return &wgsl_words;
}

static uint32_t offset_of(const Lexer *l, const char *text) {
    return l->source->start + (uint32_t)(text - l->source->text);
}

static bool is_at_end(const Lexer *l, const char *text) {
    return text == l->source->text + l->source->size;
}

static const char *character_advice(uint32_t code) {
    switch (code) {
    case '#': return "; WGSL has no preprocessor";
    case '?': return "; for 'c ? a : b', write 'select(b, a, c)'";
    case '"':
    case '\'': return "; WGSL has no strings";
    case BYTE_ORDER_MARK: return "; remove the byte order mark when decoding the file";
    default: return "";
    }
}

COLD static _Noreturn void refuse_character(const Lexer *l, const char *text) {
    Character character = read_character(text);
    Span span = {offset_of(l, text), character.size};
    const char *advice = character_advice(character.code);
    if (character.code == NO_CHARACTER)
        fail(l->context, span, "the byte 0x%02X is not valid UTF-8", (uint8_t)*text);
    if (character.code > ' ' && character.code <= '~')
        fail(l->context, span, "unexpected character '%c'%s", *text, advice);
    fail(l->context, span, "unexpected character U+%04X%s", character.code, advice);
}

// ---- Comments. Bytes in them need not be UTF-8, as a browser's decoder would replace them. ----

static const char *skip_line_comment(const char *text) {
    for (;;) {
        text = skip_printable_ascii(text);
        if (*text == '\n' || !*text)
            return text;
        Character character = read_character(text);
        if (is_line_break(character.code))
            return text;
        text += character.size;
    }
}

static const char *skip_block_comment(const Lexer *l, const char *start) {
    const char *text = start + 2;
    for (uint32_t depth = 1; depth;) {
        text += strcspn(text, "*/");
        if (is_at_end(l, text))
            fail(l->context, (Span){offset_of(l, start), 2}, "this comment is never closed");
        if (!*text)
            refuse_character(l, text);
        bool opens = text[0] == '/' && text[1] == '*';
        bool closes = text[0] == '*' && text[1] == '/';
        depth = depth + opens - closes;
        text += opens || closes ? 2 : 1;
    }
    return text;
}

// ---- Names ----

typedef enum NameRole { NOT_IN_NAMES, CONTINUES_NAMES, STARTS_NAMES } NameRole;

static NameRole role_in_names(uint32_t code) {
    uint32_t low = 0;
    for (uint32_t high = COUNT_OF(identifier_runs); high - low > 1;) {
        uint32_t middle = (low + high) / 2;
        *(identifier_runs[middle] >> 2 <= code ? &low : &high) = middle;
    }
    return (NameRole)(identifier_runs[low] & 3);
}

COLD static const char *skip_unicode_name(const char *text) {
    for (Character next = read_character(text); role_in_names(next.code);
         next = read_character(text))
        text += next.size;
    return text;
}

// A name that may not be used is reported once, and then works like any other.
COLD static void report_forbidden_name(const Lexer *l, const char *text, uint32_t length,
                                       bool is_reserved) {
    Span span = {offset_of(l, text), length};
    if (is_reserved)
        report(l->context, KRAIT_ERROR, span, "'%.*s' is a reserved word, and cannot be a name",
               (int)length, text);
    if (text[0] == '_' && text[1] == '_')
        report(l->context, KRAIT_ERROR, span, "a name must not start with two underscores");
}

NEVER_INLINE static Name add_word(Lexer *l, Slot *slot, const char *text, uint32_t length,
                                  uint64_t head, uint32_t hash) {
    NameRecord record = {head, text, length, hash};
    uint32_t index = find_word(&wgsl_words, &record);
    const Word *word = &wgsl_word_records[index];
    if (UNLIKELY(word->kind == WORD_RESERVED || (uint16_t)head == ('_' << 8 | '_')))
        report_forbidden_name(l, text, length, word->kind == WORD_RESERVED);
    uint32_t keyword_mask = 0 - (uint32_t)(word->kind == WORD_KEYWORD);
    record.word = index << WORD_INDEX_SHIFT | larger_of(word->value & keyword_mask, TOKEN_NAME);
    return add_name(l->context, &l->module->names, slot, &record);
}

static ALWAYS_INLINE void intern_word(Lexer *l, const char *text, uint32_t length, Token *token) {
    Names *names = &l->module->names;
    NameRecord record = describe_name(text, length);
    Slot *slot = find_name_slot(names, &record);
    token->payload =
        slot->id ? slot->id : add_word(l, slot, text, length, record.head, record.hash);
    token->kind = (uint8_t)names->records.items[token->payload].word;
}

COLD static const char *read_any_word(Lexer *l, const char *text, Token *token) {
    const char *end = skip_name_characters(text);
    if (*end & 0x80)
        end = skip_unicode_name(end);
    intern_word(l, text, (uint32_t)(end - text), token);
    return end;
}

// ---- Signs ----

static const char *set_kind(Token *token, TokenKind kind, const char *end) {
    token->kind = (uint8_t)kind;
    return end;
}

static void drop_nested_candidates(Lexer *l) {
    while (l->candidates.count && ARRAY_LAST(&l->candidates).depth >= l->depth)
        l->candidates.count--;
}

// `last` is the last character of an operator that becomes an update if `=` follows.
static const char *read_operator(Lexer *l, const char *last, Token *token, TokenKind kind, Op op) {
    if (last[1] != '=')
        return set_kind(token, kind, last + 1);
    l->candidates.count = 0;
    token->payload = op;
    return set_kind(token, TOKEN_UPDATE, last + 2);
}

static const char *read_logical(Lexer *l, const char *text, Token *token) {
    bool is_and = *text == '&';
    if (text[1] != *text)
        return read_operator(l, text, token, is_and ? TOKEN_AND : TOKEN_OR,
                             is_and ? OP_AND : OP_OR);
    drop_nested_candidates(l);
    return set_kind(token, is_and ? TOKEN_AND_AND : TOKEN_OR_OR, text + 2);
}

static const char *read_less(Lexer *l, const char *text, Token *token) {
    if (text[1] == '<')
        return read_operator(l, text + 1, token, TOKEN_SHIFT_LEFT, OP_SHIFT_LEFT);
    if (text[1] == '=')
        return set_kind(token, TOKEN_LESS_EQUAL, text + 2);
    uint32_t index = (uint32_t)(token - l->tokens.items);
    if (index && (token[-1].kind == TOKEN_NAME || token[-1].kind == TOKEN_VAR))
        ARRAY_PUSH(l->context, &l->candidates, (Candidate){index, l->depth});
    return set_kind(token, TOKEN_LESS, text + 1);
}

static const char *read_greater(Lexer *l, const char *text, Token *token) {
    if (l->candidates.count && ARRAY_LAST(&l->candidates).depth == l->depth) {
        l->tokens.items[l->candidates.items[--l->candidates.count].token].kind =
            TOKEN_OPEN_TEMPLATE;
        return set_kind(token, TOKEN_CLOSE_TEMPLATE, text + 1);
    }
    if (text[1] == '>')
        return read_operator(l, text + 1, token, TOKEN_SHIFT_RIGHT, OP_SHIFT_RIGHT);
    if (text[1] == '=')
        return set_kind(token, TOKEN_GREATER_EQUAL, text + 2);
    return set_kind(token, TOKEN_GREATER, text + 1);
}

static const char *read_minus(Lexer *l, const char *text, Token *token) {
    if (text[1] == '>')
        return set_kind(token, TOKEN_ARROW, text + 2);
    bool is_second = token > l->tokens.items && token[-1].kind == TOKEN_MINUS_MINUS;
    if (text[1] == '-' && !is_second)
        return set_kind(token, TOKEN_MINUS_MINUS, text + 1);
    if (is_second)
        return set_kind(token, TOKEN_MINUS, text + 1);
    return read_operator(l, text, token, TOKEN_MINUS, OP_SUBTRACT);
}

static const char *end_expression(Lexer *l, const char *text, Token *token, TokenKind kind) {
    l->candidates.count = 0;
    return set_kind(token, kind, text + 1);
}

static const char *nest(Lexer *l, const char *text, Token *token, TokenKind kind) {
    l->depth++;
    return set_kind(token, kind, text + 1);
}

static const char *unnest(Lexer *l, const char *text, Token *token, TokenKind kind) {
    drop_nested_candidates(l);
    l->depth--;
    return set_kind(token, kind, text + 1);
}

static const char *open_brace(Lexer *l, const char *text, Token *token) {
    token->payload = l->open_brace;
    l->open_brace = (uint32_t)(token - l->tokens.items) + 1;
    return end_expression(l, text, token, TOKEN_OPEN_BRACE);
}

static const char *close_brace(Lexer *l, const char *text, Token *token) {
    if (!l->open_brace)
        fail(l->context, span_at(token->at), "this '}' has no '{' to close");
    Token *opening = &l->tokens.items[l->open_brace - 1];
    l->open_brace = opening->payload;
    opening->payload = (uint32_t)(token - opening);
    return set_kind(token, TOKEN_CLOSE_BRACE, text + 1);
}

// The brace must have been due by the next function or structure.
COLD static _Noreturn void refuse_open_brace(const Lexer *l) {
    const Token *opening = &l->tokens.items[l->open_brace - 1];
    const Token *due = opening;
    while (due->kind != TOKEN_END && due->kind != TOKEN_FN && due->kind != TOKEN_STRUCT)
        due++;
    report(l->context, KRAIT_ERROR, token_span(due), "a '}' is missing before this point");
    report(l->context, KRAIT_NOTE, token_span(opening), "this '{' is still open");
    leave(l->context);
}

// ---- Tokens ----

// It stays on one line, and has no escapes.
static const char *read_string(Lexer *l, const char *text, Token *token) {
    const char *end = text + 1;
    for (Character next = read_character(end); next.code != '"'; next = read_character(end)) {
        if (next.code == NO_CHARACTER || is_unprintable(next.code))
            refuse_character(l, text);
        end += next.size;
    }
    token->payload = intern_text(l->context, &l->module->names, text, (size_t)(end - text));
    return set_kind(token, TOKEN_STRING, end + 1);
}

// Anything beyond ASCII, or that hardly any token starts with.
COLD static const char *read_rare(Lexer *l, const char *text, Token *token) {
    enum { LEFT_TO_RIGHT_MARK = 0x200E, RIGHT_TO_LEFT_MARK = 0x200F };
    if (*text == '"')
        return read_string(l, text, token);
    Character first = read_character(text);
    if (is_line_break(first.code) || first.code == LEFT_TO_RIGHT_MARK ||
        first.code == RIGHT_TO_LEFT_MARK)
        return text + first.size;
    if (!is_name_character(*text) && role_in_names(first.code) != STARTS_NAMES)
        refuse_character(l, text);
    return read_any_word(l, text, token);
}

static const char *read_slash(Lexer *l, const char *text, Token *token) {
    if (text[1] == '/')
        return skip_line_comment(text + 2);
    if (text[1] == '*')
        return skip_block_comment(l, text);
    return read_operator(l, text, token, TOKEN_SLASH, OP_DIVIDE);
}

// Many numbers are one digit, or one with `.0`, and the same few come again and again.
static ALWAYS_INLINE const char *read_number(Lexer *l, const char *text, Token *token) {
    uint32_t is_float = (text[1] == '.') & (text[2] == '0');
    const char *end = text + (is_float ? 3 : 1);
    if (is_name_character(*end) | (*end == '.'))
        return read_wgsl_number(l->module, text, token);
    Value *known = &l->small_numbers[is_float][*text - '0'];
    if (!*known) {
        read_wgsl_number(l->module, text, token);
        *known = token->payload;
    }
    token->payload = *known;
    return set_kind(token, TOKEN_NUMBER, end);
}

// Returns the end of what it read. After a comment or a blank, the token's kind is still zero.
static ALWAYS_INLINE const char *read_any_token(Lexer *l, const char *text, Token *token,
                                                TokenKind alone) {
    switch (*text) {
    case '(':
    case '[': return nest(l, text, token, alone);
    case ')':
    case ']': return unnest(l, text, token, alone);
    case '{': return open_brace(l, text, token);
    case '}': return close_brace(l, text, token);
    case ';':
    case ':': return end_expression(l, text, token, alone);
    case '<': return read_less(l, text, token);
    case '>': return read_greater(l, text, token);
    case '-': return read_minus(l, text, token);
    case '/': return read_slash(l, text, token);
    case '*': return read_operator(l, text, token, alone, OP_MULTIPLY);
    case '%': return read_operator(l, text, token, alone, OP_REMAINDER);
    case '^': return read_operator(l, text, token, alone, OP_XOR);
    case '&':
    case '|': return read_logical(l, text, token);
    case '+':
        return text[1] == '+' ? set_kind(token, TOKEN_PLUS_PLUS, text + 2)
                              : read_operator(l, text, token, alone, OP_ADD);
    case '=':
        return text[1] == '=' ? set_kind(token, TOKEN_EQUAL_EQUAL, text + 2)
                              : end_expression(l, text, token, alone);
    case '!': return set_kind(token, TOKEN_BANG_EQUAL, text + 2);
    case '.': return read_wgsl_number(l->module, text, token);
    default: return read_rare(l, text, token);
    }
}

// What a character is to the one before it, and the state that a sign may have to heed.
enum { EQUALS = 1, PAIRS = 2, DIGIT = 4, IN_TEMPLATE = 8 };

// Four bytes, so that indexing the table takes no multiplication.
typedef struct Sign {
    _Alignas(4) uint8_t kind; // Of the token that it is by itself, if any,
    uint8_t unless;           // unless one of these follows or holds.
    uint8_t role;
} Sign;

#define FIGURE {.role = DIGIT}

// clang-format off
static const Sign signs[256] = {
    ['0'] = FIGURE, FIGURE, FIGURE, FIGURE, FIGURE, FIGURE, FIGURE, FIGURE, FIGURE, FIGURE,
    ['('] = {TOKEN_OPEN_PARENTHESIS,  IN_TEMPLATE},
    [')'] = {TOKEN_CLOSE_PARENTHESIS, IN_TEMPLATE},
    ['['] = {TOKEN_OPEN_BRACKET,      IN_TEMPLATE},
    [']'] = {TOKEN_CLOSE_BRACKET,     IN_TEMPLATE},
    [';'] = {TOKEN_SEMICOLON,         IN_TEMPLATE},
    [':'] = {TOKEN_COLON,             IN_TEMPLATE},
    [','] = {TOKEN_COMMA},
    ['@'] = {TOKEN_AT},
    ['~'] = {TOKEN_TILDE},
    ['.'] = {TOKEN_DOT,     DIGIT},
    ['!'] = {TOKEN_BANG,    EQUALS},
    ['%'] = {TOKEN_PERCENT, EQUALS},
    ['^'] = {TOKEN_XOR,     EQUALS},
    ['*'] = {TOKEN_STAR,    EQUALS,               PAIRS},
    ['/'] = {TOKEN_SLASH,   EQUALS | PAIRS,       PAIRS},
    ['+'] = {TOKEN_PLUS,    EQUALS | PAIRS,       PAIRS},
    ['-'] = {TOKEN_MINUS,   EQUALS | PAIRS,       PAIRS},
    ['&'] = {TOKEN_AND,     EQUALS | PAIRS,       PAIRS},
    ['|'] = {TOKEN_OR,      EQUALS | PAIRS,       PAIRS},
    ['='] = {TOKEN_EQUAL,   EQUALS | IN_TEMPLATE, EQUALS},
    ['>'] = {.role = PAIRS},
};
// clang-format on

// Where the lexer is, in the text and in the tokens.
typedef struct Cursor {
    const char *text;
    Token *token;
} Cursor;

// Reads the tokens that start in one block. Most are plain names and signs, and take a short way.
static ALWAYS_INLINE Cursor read_block(Lexer *l, Cursor cursor, const char *end) {
    TextBlock block = scan_block(cursor.text);
    uint32_t at = offset_of(l, cursor.text);
    uint32_t state = l->candidates.count ? IN_TEMPLATE : 0;
    Token *token = cursor.token;
    while (block.starts) {
        uint32_t offset = lowest_bit(block.starts);
        const char *text = cursor.text + offset;
        block.starts &= block.starts - 1;
        token->at = at + offset;
        if (block.plain >> offset & 1) { // It needs no load, so a wrong guess is found out early.
            uint32_t length = lowest_bit(block.gaps >> offset);
            token->length = (uint16_t)length;
            intern_word(l, text, length, token++);
            continue;
        }
        const Sign *sign = &signs[(uint8_t)*text];
        if (sign->kind && !(sign->unless & (signs[(uint8_t)text[1]].role | state))) {
            token->kind = sign->kind;
            token++->length = 1;
            continue;
        }
        if (text >= end)
            return (Cursor){text, token};
        token->kind = 0;
        const char *next = sign->role == DIGIT ? read_number(l, text, token)
                                               : read_any_token(l, text, token, sign->kind);
        token->length = (uint16_t)(next - text);
        token += token->kind != 0;
        if (next >= cursor.text + block.size)
            return (Cursor){next, token};
        block.starts &= UINT64_MAX << (next - cursor.text);
        state = l->candidates.count ? IN_TEMPLATE : 0;
    }
    return (Cursor){cursor.text + block.size, token};
}

const Token *tokenize_wgsl(Module *module, const Source *source, uint32_t *count) {
    Lexer l = {module, module->context, source};
    ARRAY_RESERVE(l.context, &l.candidates, 1);
    ARRAY_RESERVE(l.context, &l.tokens, source->size / 3 + BLOCK_BYTES + 1);
    const char *end = source->text + source->size;
    for (Cursor cursor = {source->text}; cursor.text < end;) {
        ARRAY_RESERVE(l.context, &l.tokens, BLOCK_BYTES + 1);
        cursor = read_block(&l, (Cursor){cursor.text, l.tokens.items + l.tokens.count}, end);
        l.tokens.count = (uint32_t)(cursor.token - l.tokens.items);
    }
    l.tokens.items[l.tokens.count] = (Token){offset_of(&l, end)};
    if (l.open_brace)
        refuse_open_brace(&l);
    *count = l.tokens.count + 1;
    shrink_allocation(l.context, l.tokens.items, l.tokens.capacity * sizeof(Token),
                      *count * sizeof(Token));
    return l.tokens.items;
}
