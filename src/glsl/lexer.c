// GLSL chapter 3: the character set, comments and signs.
#include "glsl/lexer.h"

// clang-format off
#define TEN(class) class, class, class, class, class, class, class, class, class, class
#define LETTERS TEN(BYTE_LETTER), TEN(BYTE_LETTER), BYTE_LETTER, BYTE_LETTER, BYTE_LETTER, \
                BYTE_LETTER, BYTE_LETTER, BYTE_LETTER
const uint8_t glsl_byte_classes[256] = {
    ['\t'] = BYTE_BLANK, ['\v'] = BYTE_BLANK, ['\f'] = BYTE_BLANK, ['\r'] = BYTE_BLANK,
    [' '] = BYTE_BLANK, ['\n'] = BYTE_LINE_END,
    ['0'] = TEN(BYTE_DIGIT), ['A'] = LETTERS, ['_'] = BYTE_LETTER, ['a'] = LETTERS,
    ['('] = TOKEN_LEFT_PARENTHESIS, [')'] = TOKEN_RIGHT_PARENTHESIS,
    ['['] = TOKEN_LEFT_BRACKET, [']'] = TOKEN_RIGHT_BRACKET,
    ['{'] = TOKEN_LEFT_BRACE, ['}'] = TOKEN_RIGHT_BRACE,
    [','] = TOKEN_COMMA, [':'] = TOKEN_COLON, [';'] = TOKEN_SEMICOLON,
    ['~'] = TOKEN_TILDE, ['?'] = TOKEN_QUESTION, ['.'] = BYTE_DOT, ['/'] = BYTE_SLASH,
    ['+'] = BYTE_OPERATOR, ['-'] = BYTE_OPERATOR, ['*'] = BYTE_OPERATOR, ['%'] = BYTE_OPERATOR,
    ['<'] = BYTE_OPERATOR, ['>'] = BYTE_OPERATOR, ['&'] = BYTE_OPERATOR, ['^'] = BYTE_OPERATOR,
    ['|'] = BYTE_OPERATOR, ['='] = BYTE_OPERATOR, ['!'] = BYTE_OPERATOR, ['#'] = BYTE_OPERATOR};

#define ASSIGNING(kind) ((kind) + TOKEN_PLUS_ASSIGN - TOKEN_PLUS)
static const struct {
    uint8_t alone, with_equals, doubled;
} operators[128] = {
    ['+'] = {TOKEN_PLUS, ASSIGNING(TOKEN_PLUS), TOKEN_INCREMENT},
    ['-'] = {TOKEN_MINUS, ASSIGNING(TOKEN_MINUS), TOKEN_DECREMENT},
    ['*'] = {TOKEN_STAR, ASSIGNING(TOKEN_STAR)},
    ['/'] = {TOKEN_SLASH, ASSIGNING(TOKEN_SLASH)},
    ['%'] = {TOKEN_PERCENT, ASSIGNING(TOKEN_PERCENT)},
    ['<'] = {TOKEN_LESS, TOKEN_LESS_EQUAL, TOKEN_SHIFT_LEFT},
    ['>'] = {TOKEN_GREATER, TOKEN_GREATER_EQUAL, TOKEN_SHIFT_RIGHT},
    ['&'] = {TOKEN_AMPERSAND, ASSIGNING(TOKEN_AMPERSAND), TOKEN_AND},
    ['^'] = {TOKEN_CARET, ASSIGNING(TOKEN_CARET), TOKEN_XOR},
    ['|'] = {TOKEN_BAR, ASSIGNING(TOKEN_BAR), TOKEN_OR},
    ['='] = {TOKEN_ASSIGN, TOKEN_EQUAL},
    ['!'] = {TOKEN_BANG, TOKEN_NOT_EQUAL},
    ['#'] = {TOKEN_HASH, 0, TOKEN_PASTE}};

static const char signs[TOKEN_NAME][4] = {
    [TOKEN_HASH] = "#", "##",
    [TOKEN_LEFT_PARENTHESIS] = "(", ")", "]", "{", "}", ",", ":", ";", "!", "~",
    "[", ".", "++", "--",
    "+", "-", "*", "/", "%", "<<", ">>", "&", "^", "|",
    "<", ">", "<=", ">=", "==", "!=", "&&", "^^", "||", "?", "=",
    "+=", "-=", "*=", "/=", "%=", "<<=", ">>=", "&=", "^=", "|="};

const uint8_t glsl_precedence[TOKEN_KIND_COUNT] = {
    [TOKEN_OR] = 1, [TOKEN_XOR] = 2, [TOKEN_AND] = 3,
    [TOKEN_BAR] = 4, [TOKEN_CARET] = 5, [TOKEN_AMPERSAND] = 6,
    [TOKEN_EQUAL] = 7, [TOKEN_NOT_EQUAL] = 7,
    [TOKEN_LESS] = 8, [TOKEN_GREATER] = 8, [TOKEN_LESS_EQUAL] = 8, [TOKEN_GREATER_EQUAL] = 8,
    [TOKEN_SHIFT_LEFT] = 9, [TOKEN_SHIFT_RIGHT] = 9,
    [TOKEN_PLUS] = 10, [TOKEN_MINUS] = 10,
    [TOKEN_STAR] = 11, [TOKEN_SLASH] = 11, [TOKEN_PERCENT] = 11};
// clang-format on

const char *glsl_sign_text(uint32_t kind) {
    return kind < TOKEN_NAME && signs[kind][0] ? signs[kind] : NULL;
}

const char *glsl_token_text(Module *module, Token token) {
    switch (token.kind) {
    case TOKEN_END: return "the end of the shader";
    case TOKEN_LINE_END: return "the end of the line";
    case TOKEN_CONSTANT: return "a number";
    case TOKEN_STRING: return "a string";
    case TOKEN_STRAY: return "a character that GLSL does not use";
    default: break;
    }
    const char *sign = glsl_sign_text(token.kind);
    return format_text(module->context, "'%s'", sign ? sign : name_text(module, token.value));
}

// ---- Lines ----

static uint32_t continuation_length(const char *text) {
    if (text[0] != '\\')
        return 0;
    if (text[1] == '\r')
        return text[2] == '\n' ? 3 : 2;
    return text[1] == '\n' ? 2 : 0;
}

// A continuation becomes blanks. They move behind whatever it splits, so that all later offsets
// stay right and the scanner need not know about it.
static char *blank_continuation(char *text) {
    char *to = text;
    for (uint32_t length;; *to++ = *text++) {
        while ((length = continuation_length(text)))
            text += length;
        if (!*text || byte_class(*text) == BYTE_BLANK || *text == '\n')
            break;
    }
    memset(to, ' ', (size_t)(text - to));
    return text;
}

static const char *with_plain_lines(Context *context, Source source) {
    if (!memchr(source.text, '\\', source.size) && !memchr(source.text, '\r', source.size))
        return source.text;
    char *copy = copy_bytes(context, source.text, source.size + SOURCE_PADDING);
    char *end = copy + source.size;
    for (char *next = copy; (next = memchr(next, '\\', (size_t)(end - next)));)
        next = continuation_length(next) ? blank_continuation(next) : next + 1;
    for (char *next = copy; (next = memchr(next, '\r', (size_t)(end - next))); next++)
        if (next[1] != '\n')
            *next = '\n';
    return copy;
}

Lexer glsl_open_lexer(Module *module, Source source) {
    const char *text = with_plain_lines(module->context, source);
    return (Lexer){module, source, text, text + (memcmp(text, "\xEF\xBB\xBF", 3) ? 0 : 3)};
}

const char *glsl_skip_comment(const Lexer *lexer, const char *start) {
    const char *end = lexer->text + lexer->source.size;
    const char *next = start + 2;
    if (start[1] == '/') {
        next = memchr(next, '\n', (size_t)(end - next));
        return next ? next : end;
    }
    while (next < end && (next = memchr(next + 1, '/', (size_t)(end - next))))
        if (next[-1] == '*')
            return next + 1;
    fail(lexer->module->context, span_at(offset_of(lexer, start)), "this comment has no end");
}

bool glsl_starts_line(const Lexer *lexer, const char *place) {
    while (place > lexer->text && byte_class(place[-1]) == BYTE_BLANK)
        place--;
    size_t before = (size_t)(place - lexer->text);
    return before == 0 || place[-1] == '\n' || (before >= 2 && memcmp(place - 2, "*/", 2) == 0) ||
           (before == 3 && place[-1] == '\xBF');
}

void glsl_skip_to_directive(Lexer *lexer) {
    const char *next = lexer->next;
    for (next += strcspn(next, "#/"); *next; next += strcspn(next, "#/")) {
        if (*next == '#' && glsl_starts_line(lexer, next))
            break;
        bool is_comment = *next == '/' && (next[1] == '/' || next[1] == '*');
        next = is_comment ? glsl_skip_comment(lexer, next) : next + 1;
    }
    lexer->next = next;
}

// ---- Signs ----

const char *glsl_scan_operator(const char *text, Token *token) {
    uint32_t first = (uint8_t)text[0];
    uint32_t kind = operators[first].alone;
    uint32_t length = 1;
    if (text[1] == '=' && operators[first].with_equals) {
        kind = operators[first].with_equals;
        length = 2;
    } else if (text[1] == text[0] && operators[first].doubled) {
        kind = operators[first].doubled;
        length = text[2] == '=' && (first == '<' || first == '>') ? 3 : 2;
        kind = length == 3 ? ASSIGNING(kind) : kind;
    }
    return end_token(token, kind, 0, text + length);
}

const char *glsl_scan_other(const Lexer *lexer, const char *text, Token *token) {
    const char *end = lexer->text + lexer->source.size;
    // Some callers count the NUL that ends a C string.
    if (!*text && text + 1 >= end)
        return end_token(token, TOKEN_END, 0, text);
    const char *quote = text + 1;
    while (*text == '"' && *quote && *quote != '"' && *quote != '\n')
        quote += quote[0] == '\\' && (quote[1] == '"' || quote[1] == '\\') ? 2 : 1;
    if (*text != '"' || *quote != '"')
        return end_token(token, TOKEN_STRAY, (uint8_t)*text, text + 1);
    Module *module = lexer->module;
    Name name = intern_text(module->context, &module->names, text + 1, (size_t)(quote - text - 1));
    return end_token(token, TOKEN_STRING, name, quote + 1);
}

Token glsl_scan(Lexer *lexer) {
    Token token;
    lexer->next = scan_token(lexer, lexer->next, &token, true);
    return token;
}
