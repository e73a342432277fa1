// The preprocessor's main loop (GLSL 3.3).
#include "glsl/preprocessor.h"

#include "base/text.h"

COLD static _Noreturn void refuse_token(const Preprocessor *pp, Token token) {
    Span span = span_at(token.at);
    if (token.kind != TOKEN_STRAY)
        fail(pp->context, span, "%s can only start a directive or be part of a macro",
             glsl_token_text(pp->module, token));
    if (token.value > ' ' && token.value < 0x7F)
        fail(pp->context, span, "GLSL does not use the character '%c'", (char)token.value);
    fail(pp->context, span,
         "outside comments, GLSL has only printable ASCII, and not the byte 0x%02X",
         (unsigned)token.value);
}

static void add_expansion(Preprocessor *pp) {
    Tokens *tokens = &pp->unit.tokens;
    ARRAY_RESERVE(pp->context, tokens, pp->work.count);
    Token *to = tokens->items + tokens->count;
    tokens->count += pp->work.count;
    for (uint32_t i = 0, count = pp->work.count; i < count; i++) {
        Token token = pp->work.items[i];
        if (token.kind == TOKEN_NUMBER)
            token = glsl_read_number(pp->module, token);
        else if (token.kind == TOKEN_PAINTED)
            token = word_token(pp->module, token.value, token.at);
        else if (token.kind >= TOKEN_STRAY && token.kind <= TOKEN_PASTE)
            refuse_token(pp, token);
        to[i] = token;
    }
}

static Token read_to_end(Preprocessor *pp) {
    for (;;) {
        Token token = glsl_copy_plain_tokens(&pp->file.lexer, &pp->unit.tokens, pp->macros.count);
        const Lexer *lexer = &pp->file.lexer;
        if (token.kind >= TOKEN_NAME) {
            glsl_expand_macro(pp, token);
            add_expansion(pp);
        } else if (token.kind == TOKEN_HASH && glsl_starts_line(lexer, lexer->next - 1)) {
            glsl_run_directive(pp, token);
        } else if (token.kind == TOKEN_STRING) {
            ARRAY_PUSH(pp->context, &pp->unit.tokens, token);
        } else if (token.kind != TOKEN_END) {
            refuse_token(pp, token);
        } else if (!glsl_close_file(pp)) {
            return token;
        }
    }
}

// The caller's macros are read as a file of their own, so that errors in them can be shown.
static void define_given_macros(Preprocessor *pp) {
    const krait_glsl_input_options *options = &pp->context->options->glsl_input;
    Text text = {pp->context};
    for (size_t i = 0; i < options->define_count; i++) {
        const krait_define *define = &options->defines[i];
        const char *value = define->value ? define->value : "1";
        if (!define->name || strpbrk(define->name, "\r\n") || strpbrk(value, "\r\n"))
            fail(pp->context, span_at(NOWHERE), "a given macro needs a name, and must be one line");
        append_string(&text, format_text(pp->context, "%s %s \n", define->name, value));
    }
    File file = pp->file;
    Source source = add_source(pp->context, "<defines>", text.items, text.count);
    pp->file.lexer = glsl_open_lexer(pp->module, source);
    for (size_t i = 0; i < options->define_count; i++)
        glsl_define_macro(pp);
    pp->file = file;
}

static void forget_macros(Module *module) {
    for (uint32_t i = 0; i < module->names.records.count; i++)
        module->names.records.items[i].binding = 0;
}

Unit glsl_preprocess(Module *module, Source source) {
    Context *context = module->context;
    Preprocessor pp = {{glsl_open_lexer(module, source), .line = 1}, context, module};
    glsl_read_version(&pp);
    if (context->options->glsl_input.define_count)
        define_given_macros(&pp);
    ARRAY_RESERVE(context, &pp.unit.tokens, source.size / 4 + BLOCK_BYTES);
    Token end = read_to_end(&pp);
    ARRAY_PUSH(context, &pp.unit.tokens, end);
    ARRAY_PUSH(context, &pp.unit.tokens, end);
    shrink_allocation(context, pp.unit.tokens.items, pp.unit.tokens.capacity * sizeof(Token),
                      pp.unit.tokens.count * sizeof(Token));
    forget_macros(module);
    GIVE_BACK_ARRAY(context, &pp.macros);
    GIVE_BACK_ARRAY(context, &pp.bodies);
    return pp.unit;
}
