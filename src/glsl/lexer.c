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

static const char *skip_comment(const Lexer *lexer, const char *start) {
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
        next = is_comment ? skip_comment(lexer, next) : next + 1;
    }
    lexer->next = next;
}

// ---- Signs ----

static const char *scan_operator(const char *text, Token *token) {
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

static const char *scan_other(const Lexer *lexer, const char *text, Token *token) {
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

// ---- One token at a time ----

static ALWAYS_INLINE Name intern_word(Module *module, const char *text, uint32_t length) {
    NameRecord record = describe_name(text, length);
    Slot *slot = find_name_slot(&module->names, &record);
    return slot->id ? slot->id : add_name(module->context, &module->names, slot, &record);
}

static const char *scan_word(Module *module, const char *text, Token *token) {
    const char *end = skip_name_characters(text);
    Name name = intern_word(module, text, (uint32_t)(end - text));
    if (!module->names.records.items[name].word)
        glsl_classify_names(module, &name, 1);
    *token = word_token(module, name, token->at);
    return end;
}

// For the preprocessor, line ends count and numbers stay text. A comment leaves TOKEN_EMPTY.
static const char *scan_token(const Lexer *lexer, const char *text, Token *token,
                              bool for_preprocessor) {
    uint32_t class = byte_class(*text);
    token->at = offset_of(lexer, text);
    if (class == BYTE_DIGIT || (class == BYTE_DOT && is_digit(text[1])))
        return for_preprocessor ? glsl_scan_number_as_text(lexer->module, text, token)
                                : glsl_scan_number(lexer->module, text, token);
    if (class == BYTE_SLASH && (text[1] == '/' || text[1] == '*'))
        return end_token(token, TOKEN_EMPTY, 0, skip_comment(lexer, text));
    switch (class) {
    case BYTE_SLASH:
    case BYTE_OPERATOR: return scan_operator(text, token);
    case BYTE_LETTER: return scan_word(lexer->module, text, token);
    case BYTE_DOT: return end_token(token, TOKEN_DOT, 0, text + 1);
    case BYTE_LINE_END: return end_token(token, TOKEN_LINE_END, 0, text + 1);
    case 0: return scan_other(lexer, text, token);
    default: return end_token(token, class, 0, text + 1);
    }
}

Token glsl_scan(Lexer *lexer) {
    Token token;
    do {
        while (byte_class(*lexer->next) == BYTE_BLANK)
            lexer->next++;
        lexer->next = scan_token(lexer, lexer->next, &token, true);
    } while (token.kind == TOKEN_EMPTY);
    return token;
}

// ---- Many at a time ----
//
// Whether the next token is a name or a sign cannot be predicted, and neither can whether a name is
// new. So one loop notes where all the tokens are without telling them apart, and others, whose
// steps do not wait for each other, look up the names.

// What may stop a byte from being a token by itself, or the start of a name.
enum { BEFORE_EQUALS = 1, BEFORE_OPERATOR = 2, BEFORE_DIGIT = 4, IS_LONG = 8 };

typedef struct Start {
    uint8_t kind; // Zero if it always needs scan_token.
    uint8_t unless;
    uint8_t role; // What it is to the byte before it.
    bool is_name;
} Start;

// clang-format off
#define NAME {TOKEN_NAME, IS_LONG, .is_name = true}
#define NAMES NAME, NAME, NAME, NAME, NAME, NAME, NAME, NAME, NAME, NAME, NAME, NAME, NAME
#define FIGURE {.role = BEFORE_DIGIT}
#define OPERATOR(kind) {TOKEN_##kind, BEFORE_EQUALS | BEFORE_OPERATOR, BEFORE_OPERATOR}
static const Start starts[256] = {
    ['a'] = NAMES, NAMES, ['A'] = NAMES, NAMES, ['_'] = NAME,
    ['0'] = FIGURE, FIGURE, FIGURE, FIGURE, FIGURE, FIGURE, FIGURE, FIGURE, FIGURE, FIGURE,
    ['('] = {TOKEN_LEFT_PARENTHESIS}, [')'] = {TOKEN_RIGHT_PARENTHESIS},
    ['['] = {TOKEN_LEFT_BRACKET}, [']'] = {TOKEN_RIGHT_BRACKET},
    ['{'] = {TOKEN_LEFT_BRACE}, ['}'] = {TOKEN_RIGHT_BRACE},
    [','] = {TOKEN_COMMA}, [':'] = {TOKEN_COLON}, [';'] = {TOKEN_SEMICOLON},
    ['?'] = {TOKEN_QUESTION}, ['.'] = {TOKEN_DOT, BEFORE_DIGIT},
    ['='] = {TOKEN_ASSIGN, BEFORE_EQUALS, BEFORE_EQUALS},
    ['+'] = OPERATOR(PLUS), ['-'] = OPERATOR(MINUS), ['*'] = OPERATOR(STAR),
    ['/'] = OPERATOR(SLASH), ['<'] = OPERATOR(LESS), ['>'] = OPERATOR(GREATER)};
// clang-format on

enum { BATCH_NAMES = 64, BATCH_ROOM = BATCH_NAMES + BLOCK_BYTES };

// The names that have yet to be looked up. Until then a token's value is its length.
typedef struct Batch {
    Token **end;
    Token *names[BATCH_ROOM];
} Batch;

// Returns the first that is a macro's, or NULL.
static Token *look_up_names(const Lexer *lexer, Batch *batch) {
    Module *module = lexer->module;
    const char *text = lexer->text;
    uint32_t start = lexer->source.start;
    Token **end = batch->end;
    if (end <= batch->names)
        return NULL;
    Name fresh[BATCH_ROOM];
    uint32_t fresh_count = 0;
    batch->end = batch->names;
    for (Token **name = batch->names; name < end; name++) {
        Name id = intern_word(module, text + ((*name)->at - start), (*name)->value);
        fresh[fresh_count] = (*name)->value = id;
        uint32_t *word = &module->names.records.items[id].word;
        fresh_count += !*word;
        *word += !*word; // So that it is listed once.
    }
    glsl_classify_names(module, fresh, fresh_count);
    const NameRecord *records = module->names.records.items;
    for (Token **name = batch->names; name < end; name++) {
        (*name)->kind = records[(*name)->value].word & 0xFF;
        if (UNLIKELY(records[(*name)->value].binding))
            return *name;
    }
    return NULL;
}

static bool is_plain(const Lexer *lexer, const Token *token) {
    if (token->kind >= TOKEN_NAME)
        return !lexer->module->names.records.items[token->value].binding;
    return token->kind >= TOKEN_EMPTY || token->kind == TOKEN_CONSTANT;
}

typedef struct Cut {
    Token *next;
    bool has_stopped; // At `next`, which is not plain.
} Cut;

static ALWAYS_INLINE Cut cut_block(Lexer *lexer, Batch *batch, Token *token, bool has_macros) {
    const char *first = lexer->next;
    TextBlock block = scan_block(first);
    uint32_t at = offset_of(lexer, first);
    uint32_t state = block.gaps ? 0 : IS_LONG;
    Token **name = batch->end;
    lexer->next = first + block.size;
    while (block.starts) {
        uint32_t offset = lowest_bit(block.starts);
        const Start *start = &starts[(uint8_t)first[offset]];
        block.starts &= block.starts - 1;
        if (start->kind && !(start->unless & (starts[(uint8_t)first[offset + 1]].role | state))) {
            *token = make_token(start->kind, lowest_bit(block.gaps >> offset), at + offset);
            *name = token++;
            name += start->is_name;
            continue;
        }
        batch->end = name;
        // What follows a macro may be its argument, which need not be a valid token.
        Token *macro = has_macros ? look_up_names(lexer, batch) : NULL;
        if (macro)
            return (Cut){macro, true};
        name = batch->end;
        const char *next = scan_token(lexer, first + offset, token, false);
        if (!is_plain(lexer, token)) {
            lexer->next = next;
            return (Cut){token, true};
        }
        token += token->kind != TOKEN_EMPTY;
        if (next >= first + block.size) {
            lexer->next = next;
            break;
        }
        block.starts &= UINT64_MAX << (next - first);
    }
    batch->end = name;
    return (Cut){token};
}

Token glsl_copy_plain_tokens(Lexer *lexer, Tokens *tokens, bool has_macros) {
    Batch batch;
    batch.end = batch.names;
    Cut cut = {0};
    while (!cut.has_stopped) {
        ARRAY_RESERVE(lexer->module->context, tokens, BLOCK_BYTES);
        const Token *last_start = tokens->items + tokens->capacity - BLOCK_BYTES;
        cut.next = tokens->items + tokens->count;
        do
            cut = cut_block(lexer, &batch, cut.next, has_macros);
        while (!cut.has_stopped && !has_macros && cut.next <= last_start &&
               batch.end < batch.names + BATCH_NAMES);
        Token *macro = look_up_names(lexer, &batch);
        cut = macro ? (Cut){macro, true} : cut;
        tokens->count = (uint32_t)(cut.next - tokens->items);
    }
    if (cut.next->kind >= TOKEN_NAME)
        lexer->next = lexer->text + (cut.next->at - lexer->source.start) +
                      lexer->module->names.records.items[cut.next->value].length;
    return *cut.next;
}
