// Defining and expanding macros, as C++ does.
//
// An expansion is pushed onto `pending`, above a mark, and read again from there. A macro cannot be
// expanded until its mark has been read.
#include "glsl/preprocessor.h"

#include "base/text.h"

enum {
    MOST_ARGUMENT_DEPTH = 100,
    MOST_EXPANDED_TOKENS = 1 << 24,
    MOST_MACRO_PARAMETERS = 256,
    LONGEST_PASTED_TOKEN = 1024
};

// The ids of real macros come after PREDEFINED_MACRO.
static Macro *macro_at(const Preprocessor *pp, uint32_t id) {
    return &pp->macros.items[id - PREDEFINED_MACRO - 1];
}

static Predefined predefined_of(const Preprocessor *pp, Name name) {
    uint32_t word = pp->module->names.records.items[name].word;
    if ((word & 0xFF) == TOKEN_EXTENSION)
        return PREDEFINED_ONE;
    return (word & 0xFF) == TOKEN_PREDEFINED ? word >> 8 : PREDEFINED_NONE;
}

bool glsl_is_defined(const Preprocessor *pp, Name name) {
    if (*macro_of(pp, name) != PREDEFINED_MACRO)
        return *macro_of(pp, name);
    switch (predefined_of(pp, name)) {
    case PREDEFINED_NONE:
    case PREDEFINED_DEFINED: return false;
    case PREDEFINED_ES: return pp->unit.is_es;
    case PREDEFINED_CORE: return !pp->unit.is_es && pp->unit.version >= 150;
    case PREDEFINED_VULKAN: return !pp->unit.is_opengl;
    default: return true;
    }
}

// ---- Definitions ----

static Token expect_macro_name(Preprocessor *pp, const char *what) {
    Token token = glsl_scan(&pp->file.lexer);
    if (token.kind < TOKEN_NAME)
        fail(pp->context, span_at(token.at), "expected the name of a %s, not %s", what,
             glsl_token_text(pp->module, token));
    return token;
}

static uint32_t parameter_index(const Preprocessor *pp, Name name) {
    uint32_t index = 0;
    while (index < pp->work.count && pp->work.items[index].value != name)
        index++;
    return index;
}

// Leaves them in `work`.
static void read_parameters(Preprocessor *pp) {
    Lexer *lexer = &pp->file.lexer;
    const char *start = ++lexer->next;
    Token token = glsl_scan(lexer);
    if (token.kind != TOKEN_RIGHT_PARENTHESIS)
        lexer->next = start;
    while (token.kind != TOKEN_RIGHT_PARENTHESIS) {
        token = expect_macro_name(pp, "parameter");
        if (parameter_index(pp, token.value) < pp->work.count)
            fail(pp->context, span_at(token.at), "the macro already has a parameter of this name");
        if (pp->work.count == MOST_MACRO_PARAMETERS)
            fail(pp->context, span_at(token.at), "a macro can have at most %d parameters",
                 MOST_MACRO_PARAMETERS);
        ARRAY_PUSH(pp->context, &pp->work, token);
        token = glsl_scan(lexer);
        if (token.kind != TOKEN_COMMA && token.kind != TOKEN_RIGHT_PARENTHESIS)
            fail(pp->context, span_at(token.at), "expected ',' or ')', not %s",
                 glsl_token_text(pp->module, token));
    }
}

static void read_body(Preprocessor *pp, Macro *macro) {
    macro->first = pp->bodies.count;
    ARRAY_RESERVE(pp->context, &pp->bodies, 1);
    for (Token token; (token = glsl_scan(&pp->file.lexer)).kind != TOKEN_LINE_END && token.kind;) {
        uint32_t index = token.kind >= TOKEN_NAME ? parameter_index(pp, token.value) : UINT32_MAX;
        if (index < pp->work.count)
            token = make_token(TOKEN_PARAMETER, index, token.at);
        macro->pastes |= token.kind == TOKEN_PASTE;
        ARRAY_PUSH(pp->context, &pp->bodies, token);
    }
    macro->count = pp->bodies.count - macro->first;
    if (macro->pastes && (pp->bodies.items[macro->first].kind == TOKEN_PASTE ||
                          ARRAY_LAST(&pp->bodies).kind == TOKEN_PASTE))
        fail(pp->context, span_at(macro->at), "a macro cannot start or end with '##'");
}

static bool is_same_macro(const Preprocessor *pp, const Macro *a, const Macro *b) {
    bool is_same = a->count == b->count && a->takes_arguments == b->takes_arguments &&
                   a->parameter_count == b->parameter_count;
    for (uint32_t i = 0; is_same && i < a->count; i++) {
        Token first = pp->bodies.items[a->first + i];
        Token second = pp->bodies.items[b->first + i];
        is_same = first.kind == second.kind && first.value == second.value;
    }
    return is_same;
}

static void refuse_predefined(const Preprocessor *pp, Token name) {
    if (*macro_of(pp, name.value) == PREDEFINED_MACRO &&
        predefined_of(pp, name.value) != PREDEFINED_VULKAN &&
        (glsl_is_defined(pp, name.value) || predefined_of(pp, name.value) == PREDEFINED_DEFINED))
        fail(pp->context, span_at(name.at), "%s is predefined, and cannot be changed",
             glsl_token_text(pp->module, name));
}

void glsl_define_macro(Preprocessor *pp) {
    Token name = expect_macro_name(pp, "macro");
    refuse_predefined(pp, name);
    Macro macro = {name.value, name.at, .takes_arguments = *pp->file.lexer.next == '('};
    pp->work.count = 0;
    if (macro.takes_arguments)
        read_parameters(pp);
    macro.parameter_count = pp->work.count;
    read_body(pp, &macro);
    uint32_t earlier = *macro_of(pp, name.value);
    if (earlier > PREDEFINED_MACRO && !is_same_macro(pp, macro_at(pp, earlier), &macro)) {
        report(pp->context, KRAIT_ERROR, span_at(name.at),
               "the macro %s is defined differently here", glsl_token_text(pp->module, name));
        report(pp->context, KRAIT_NOTE, span_at(macro_at(pp, earlier)->at), "its first definition");
        leave(pp->context);
    }
    ARRAY_PUSH(pp->context, &pp->macros, macro);
    *macro_of(pp, name.value) = pp->macros.count + PREDEFINED_MACRO;
}

void glsl_undefine_macro(Preprocessor *pp) {
    Token name = expect_macro_name(pp, "macro");
    refuse_predefined(pp, name);
    *macro_of(pp, name.value) = 0;
    glsl_end_directive(pp);
}

// ---- Reading ----

static void pass_macro_ends(Preprocessor *pp) {
    while (pp->pending.count && ARRAY_LAST(&pp->pending).kind == TOKEN_MACRO_END)
        macro_at(pp, pp->pending.items[--pp->pending.count].value)->is_expanding = false;
}

static Token next_token(Preprocessor *pp) {
    pass_macro_ends(pp);
    if (pp->pending.count)
        return pp->pending.items[--pp->pending.count];
    Token token = glsl_scan(&pp->file.lexer);
    while (token.kind == TOKEN_LINE_END && !pp->is_in_directive)
        token = glsl_scan(&pp->file.lexer);
    return token;
}

static bool accept_parenthesis(Preprocessor *pp) {
    pass_macro_ends(pp);
    if (pp->pending.count && ARRAY_LAST(&pp->pending).kind != TOKEN_LEFT_PARENTHESIS)
        return false;
    const char *start = pp->file.lexer.next;
    if (next_token(pp).kind == TOKEN_LEFT_PARENTHESIS)
        return true;
    pp->file.lexer.next = start;
    return false;
}

static void push_pending(Preprocessor *pp, Token mark, uint32_t start, uint32_t end) {
    pp->expanded_count += end - start + 1;
    if (pp->expanded_count > MOST_EXPANDED_TOKENS)
        fail(pp->context, span_at(mark.at), "the macros expand to more than the limit of %d tokens",
             MOST_EXPANDED_TOKENS);
    ARRAY_RESERVE(pp->context, &pp->pending, end - start + 1);
    pp->pending.items[pp->pending.count++] = mark;
    Token *to = pp->pending.items + pp->pending.count;
    pp->pending.count += end - start;
    for (const Token *from = pp->work.items; end > start;)
        *to++ = from[--end];
}

// ---- Expansion ----

static void expand_token(Preprocessor *pp, Token token);

// Expands what is pending, to the end or through the next TOKEN_END.
static void expand_pending(Preprocessor *pp) {
    while (pp->pending.count) {
        Token token = pp->pending.items[--pp->pending.count];
        if (token.kind >= TOKEN_NAME && *macro_of(pp, token.value))
            expand_token(pp, token);
        else if (token.kind == TOKEN_MACRO_END)
            macro_at(pp, token.value)->is_expanding = false;
        else if (token.kind == TOKEN_END)
            return;
        else if (token.kind != TOKEN_EMPTY)
            ARRAY_PUSH(pp->context, &pp->work, token);
    }
}

static Token integer_token(Preprocessor *pp, uint32_t number, uint32_t at) {
    Text text = {pp->context};
    append_unsigned(&text, number);
    return make_token(TOKEN_NUMBER, intern_string(pp->module, finish_text(&text)), at);
}

static Token read_defined(Preprocessor *pp, uint32_t at) {
    bool has_parentheses = accept_parenthesis(pp);
    Token name = next_token(pp);
    bool is_name = name.kind >= TOKEN_NAME || name.kind == TOKEN_PAINTED;
    if (!is_name || (has_parentheses && next_token(pp).kind != TOKEN_RIGHT_PARENTHESIS))
        fail(pp->context, span_at(at), "'defined' takes the name of one macro");
    Value result = integer_constant(pp->module, TYPE_I32, glsl_is_defined(pp, name.value));
    return make_token(TOKEN_CONSTANT, result, at);
}

static Token expand_predefined(Preprocessor *pp, Token name) {
    Predefined which = predefined_of(pp, name.value);
    if (which == PREDEFINED_DEFINED && pp->is_in_directive && !pp->depth)
        return read_defined(pp, name.at);
    if (!glsl_is_defined(pp, name.value))
        return name;
    switch (which) {
    case PREDEFINED_LINE: return integer_token(pp, glsl_line_at(pp, name.at), name.at);
    case PREDEFINED_FILE: return integer_token(pp, pp->file.number, name.at);
    case PREDEFINED_VERSION: return integer_token(pp, pp->unit.version, name.at);
    default: return integer_token(pp, which == PREDEFINED_VULKAN ? 100 : 1, name.at);
    }
}

// Adds the arguments to `work`, and to `bounds` the start of each and the end of the last.
static void read_arguments(Preprocessor *pp, Token name, const Macro *macro) {
    uint32_t first_bound = pp->bounds.count;
    ARRAY_PUSH(pp->context, &pp->bounds, pp->work.count);
    for (uint32_t depth = 1; depth;) {
        Token token = next_token(pp);
        if (token.kind == TOKEN_END || token.kind == TOKEN_LINE_END || token.kind == TOKEN_HASH)
            fail(pp->context, span_at(name.at), "the arguments of the macro %s have no ')'",
                 glsl_token_text(pp->module, name));
        depth += (token.kind == TOKEN_LEFT_PARENTHESIS) - (token.kind == TOKEN_RIGHT_PARENTHESIS);
        if (!depth || (depth == 1 && token.kind == TOKEN_COMMA))
            ARRAY_PUSH(pp->context, &pp->bounds, pp->work.count);
        else
            ARRAY_PUSH(pp->context, &pp->work, token);
    }
    uint32_t count = pp->bounds.count - first_bound - 1;
    if (count == 1 && !macro->parameter_count && pp->bounds.items[first_bound] == pp->work.count)
        count = 0;
    if (count != macro->parameter_count)
        fail(pp->context, span_at(name.at), "the macro %s takes %u argument%s, not %u",
             glsl_token_text(pp->module, name), macro->parameter_count,
             macro->parameter_count == 1 ? "" : "s", count);
}

static void expand_argument(Preprocessor *pp, const uint32_t *bounds, uint32_t at) {
    if (++pp->depth > MOST_ARGUMENT_DEPTH)
        fail(pp->context, span_at(at), "macro calls nest deeper than the limit of %d",
             MOST_ARGUMENT_DEPTH);
    push_pending(pp, make_token(TOKEN_END, 0, at), bounds[0], bounds[1]);
    expand_pending(pp);
    pp->depth--;
}

static void copy_argument(Preprocessor *pp, const uint32_t *bounds, uint32_t at) {
    ARRAY_RESERVE(pp->context, &pp->work, bounds[1] - bounds[0] + 1);
    for (uint32_t i = bounds[0]; i < bounds[1]; i++)
        pp->work.items[pp->work.count++] = pp->work.items[i];
    if (bounds[0] == bounds[1])
        pp->work.items[pp->work.count++] = make_token(TOKEN_EMPTY, 0, at);
}

static const char *spelling_of(const Preprocessor *pp, Token token) {
    const char *sign = glsl_sign_text(token.kind);
    bool has_text =
        token.kind >= TOKEN_NAME || token.kind == TOKEN_NUMBER || token.kind == TOKEN_PAINTED;
    if (!sign && !has_text)
        fail(pp->context, span_at(token.at), "%s cannot be pasted",
             glsl_token_text(pp->module, token));
    return sign ? sign : name_text(pp->module, token.value);
}

static Token paste_tokens(Preprocessor *pp, Token left, Token right) {
    if (left.kind == TOKEN_EMPTY || right.kind == TOKEN_EMPTY)
        return left.kind == TOKEN_EMPTY ? right : left;
    Name joined = intern_string(pp->module, format_text(pp->context, "%s%s", spelling_of(pp, left),
                                                        spelling_of(pp, right)));
    NameRecord record = pp->module->names.records.items[joined];
    if (record.length > LONGEST_PASTED_TOKEN)
        fail(pp->context, span_at(left.at),
             "pasting gives a token longer than the limit of %d characters", LONGEST_PASTED_TOKEN);
    pp->expanded_count += record.length; // It costs more than any token that is copied.
    char *text = allocate_zeroed(pp->context, record.length + SOURCE_PADDING);
    memcpy(text, record.text, record.length);
    Lexer lexer = {pp->module, {.start = left.at, .size = record.length}, text, text};
    Token token = glsl_scan(&lexer);
    if (token.kind == TOKEN_END || lexer.next != text + record.length)
        fail(pp->context, span_at(left.at), "pasting gives '%s', which is not one token", text);
    return token;
}

// Joins the tokens on either side of `seam` in `work`.
static void paste_at(Preprocessor *pp, uint32_t seam) {
    Token *tokens = pp->work.items;
    tokens[seam - 1] = paste_tokens(pp, tokens[seam - 1], tokens[seam]);
    memmove(tokens + seam, tokens + seam + 1, (--pp->work.count - seam) * sizeof *tokens);
}

// Adds the macro's body to `work`, with the arguments in place.
static void substitute(Preprocessor *pp, const Macro *macro, uint32_t first_bound, uint32_t at) {
    const Token *body = pp->bodies.items + macro->first;
    for (uint32_t i = 0; i < macro->count; i++) {
        bool is_pasted = body[i].kind == TOKEN_PASTE;
        i += is_pasted;
        uint32_t seam = pp->work.count;
        if (body[i].kind != TOKEN_PARAMETER)
            ARRAY_PUSH(pp->context, &pp->work, make_token(body[i].kind, body[i].value, at));
        else if (is_pasted || (i + 1 < macro->count && body[i + 1].kind == TOKEN_PASTE))
            copy_argument(pp, &pp->bounds.items[first_bound + body[i].value], at);
        else
            expand_argument(pp, &pp->bounds.items[first_bound + body[i].value], at);
        if (is_pasted)
            paste_at(pp, seam);
    }
}

// Adds a token to `work`, or else the expansion of the macro that it names to `pending`.
static void expand_token(Preprocessor *pp, Token token) {
    uint32_t id = token.kind >= TOKEN_NAME ? *macro_of(pp, token.value) : 0;
    if (id == PREDEFINED_MACRO)
        token = expand_predefined(pp, token);
    Macro *macro = id > PREDEFINED_MACRO ? macro_at(pp, id) : NULL;
    if (macro && macro->is_expanding)
        token.kind = TOKEN_PAINTED;
    if (!macro || macro->is_expanding || (macro->takes_arguments && !accept_parenthesis(pp))) {
        ARRAY_PUSH(pp->context, &pp->work, token);
        return;
    }
    uint32_t start = pp->work.count;
    uint32_t first_bound = pp->bounds.count;
    if (macro->takes_arguments)
        read_arguments(pp, token, macro);
    uint32_t result = pp->work.count;
    substitute(pp, macro, first_bound, token.at);
    push_pending(pp, make_token(TOKEN_MACRO_END, id, token.at), result, pp->work.count);
    macro->is_expanding = true;
    pp->work.count = start;
    pp->bounds.count = first_bound;
}

void glsl_expand_macro(Preprocessor *pp, Token name) {
    uint32_t id = *macro_of(pp, name.value);
    if (id > PREDEFINED_MACRO)
        ARRAY_PUSH(pp->context, &pp->unit.expanded,
                   (MacroUse){name.value, name.at, macro_at(pp, id)->at});
    pp->work.count = 0;
    expand_token(pp, name);
    expand_pending(pp);
}

void glsl_expand_line(Preprocessor *pp) {
    pp->work.count = 0;
    pp->is_in_directive = true;
    Token token = next_token(pp);
    for (; token.kind != TOKEN_LINE_END && token.kind != TOKEN_END; token = next_token(pp)) {
        expand_token(pp, token);
        expand_pending(pp);
    }
    ARRAY_PUSH(pp->context, &pp->work, make_token(TOKEN_LINE_END, 0, token.at));
    pp->is_in_directive = false;
}
