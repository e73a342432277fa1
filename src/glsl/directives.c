// The directives, but for what #define and #undef do to macros.
#include "glsl/preprocessor.h"

enum { MOST_INCLUDE_DEPTH = 64, MOST_INCLUDES = 1 << 16 };

typedef enum Directive {
    DIRECTIVE_IF, // The conditionals come first.
    DIRECTIVE_IFDEF,
    DIRECTIVE_IFNDEF,
    DIRECTIVE_ELIF,
    DIRECTIVE_ELSE,
    DIRECTIVE_ENDIF,
    DIRECTIVE_DEFINE,
    DIRECTIVE_UNDEF,
    DIRECTIVE_VERSION,
    DIRECTIVE_EXTENSION,
    DIRECTIVE_INCLUDE,
    DIRECTIVE_PRAGMA,
    DIRECTIVE_LINE,
    DIRECTIVE_ERROR,
    DIRECTIVE_UNKNOWN
} Directive;

static const char directive_names[DIRECTIVE_UNKNOWN][10] = {
    "if",    "ifdef",   "ifndef",    "elif",    "else",   "endif", "define",
    "undef", "version", "extension", "include", "pragma", "line",  "error"};

static bool is_word(const Preprocessor *pp, Token token, const char *word) {
    if (token.kind < TOKEN_NAME)
        return false;
    const NameRecord *name = &pp->module->names.records.items[token.value];
    return name->length == strlen(word) && memcmp(name->text, word, name->length) == 0;
}

static Directive directive_named(const Preprocessor *pp, Token token) {
    uint64_t head = token.kind < TOKEN_NAME ? 0 : pp->module->names.records.items[token.value].head;
    Directive directive = DIRECTIVE_IF;
    while (directive < DIRECTIVE_UNKNOWN && head != load_little_endian(directive_names[directive]))
        directive++;
    bool is_longer = directive == DIRECTIVE_EXTENSION && !is_word(pp, token, "extension");
    return is_longer ? DIRECTIVE_UNKNOWN : directive;
}

static Token next_in_line(Preprocessor *pp) {
    return glsl_scan(&pp->file.lexer);
}

static bool ends_line(Token token) {
    return token.kind == TOKEN_LINE_END || token.kind == TOKEN_END;
}

static void expect_line_end(const Preprocessor *pp, Token token) {
    if (!ends_line(token))
        fail(pp->context, span_at(token.at), "expected the end of the directive, not %s",
             glsl_token_text(pp->module, token));
}

void glsl_end_directive(Preprocessor *pp) {
    expect_line_end(pp, next_in_line(pp));
}

static void skip_line(Preprocessor *pp, Token token) {
    while (!ends_line(token))
        token = next_in_line(pp);
}

// ---- Conditionals ----

static bool read_condition(Preprocessor *pp, Directive directive) {
    if (directive == DIRECTIVE_IF || directive == DIRECTIVE_ELIF) {
        glsl_expand_line(pp);
        const Token *next = pp->work.items;
        bool holds = glsl_evaluate_condition(pp, &next) != 0;
        expect_line_end(pp, *next);
        return holds;
    }
    Token name = next_in_line(pp);
    if (name.kind < TOKEN_NAME)
        fail(pp->context, span_at(name.at), "#%s needs the name of a macro",
             directive_names[directive]);
    skip_line(pp, name);
    return glsl_is_defined(pp, name.value) == (directive == DIRECTIVE_IFDEF);
}

// Obeys a conditional directive, and returns whether the lines after it count.
static bool enter_group(Preprocessor *pp, Directive directive, Token hash) {
    if (directive <= DIRECTIVE_IFNDEF)
        ARRAY_PUSH(pp->context, &pp->conditionals, (Conditional){hash.at});
    if (pp->conditionals.count == pp->file.conditional_count)
        fail(pp->context, span_at(hash.at), "this #%s has no #if", directive_names[directive]);
    Conditional *conditional = &ARRAY_LAST(&pp->conditionals);
    if (conditional->has_else && directive != DIRECTIVE_ENDIF)
        fail(pp->context, span_at(hash.at), "this #%s comes after an #else",
             directive_names[directive]);
    bool counts = directive == DIRECTIVE_ENDIF || !conditional->was_taken;
    if (counts && directive < DIRECTIVE_ELSE)
        counts = read_condition(pp, directive);
    else
        skip_line(pp, hash);
    conditional->was_taken |= counts;
    conditional->has_else = directive == DIRECTIVE_ELSE;
    pp->conditionals.count -= directive == DIRECTIVE_ENDIF;
    return counts;
}

static void run_conditional(Preprocessor *pp, Directive directive, Token hash) {
    bool counts = enter_group(pp, directive, hash);
    for (uint32_t depth = 0; !counts;) {
        glsl_skip_to_directive(&pp->file.lexer);
        hash = next_in_line(pp);
        if (hash.kind == TOKEN_END)
            return;
        directive = directive_named(pp, next_in_line(pp));
        if (directive <= DIRECTIVE_IFNDEF)
            depth++;
        else if (depth)
            depth -= directive == DIRECTIVE_ENDIF;
        else if (directive <= DIRECTIVE_ENDIF)
            counts = enter_group(pp, directive, hash);
    }
}

// ---- #version and #extension ----

static bool is_es_version(uint32_t version) {
    return version == 100 || version == 300 || version == 310 || version == 320;
}

static bool is_desktop_version(uint32_t version) {
    return version % 10 == 0 && ((version >= 110 && version <= 150) || version == 330 ||
                                 (version >= 400 && version <= 460));
}

static void set_version(Preprocessor *pp, uint32_t version, uint32_t at) {
    Unit *unit = &pp->unit;
    if (!is_es_version(version) && !is_desktop_version(version))
        fail(pp->context, span_at(at), "there is no GLSL version %u", version);
    unit->version = version;
    unit->is_es = is_es_version(version);
    unit->is_opengl =
        pp->context->options->glsl_input.opengl || version < (unit->is_es ? 310U : 140U);
}

static void read_version_line(Preprocessor *pp) {
    Token number = next_in_line(pp);
    if (number.kind != TOKEN_NUMBER)
        fail(pp->context, span_at(number.at), "#version needs a number");
    const Token *next = (Token[]){number, {TOKEN_LINE_END}};
    set_version(pp, (uint32_t)glsl_evaluate_condition(pp, &next), number.at);
    Token profile = next_in_line(pp);
    bool says_es = is_word(pp, profile, "es");
    if (says_es != (pp->unit.is_es && pp->unit.version != 100))
        fail(pp->context, span_at(number.at),
             "'es' must follow versions 300, 310 and 320, and no others");
    if (says_es || is_word(pp, profile, "core") || is_word(pp, profile, "compatibility"))
        profile = next_in_line(pp);
    expect_line_end(pp, profile);
}

void glsl_read_version(Preprocessor *pp) {
    const char *start = pp->file.lexer.next;
    Token token = next_in_line(pp);
    while (token.kind == TOKEN_LINE_END)
        token = next_in_line(pp);
    if (token.kind == TOKEN_HASH && directive_named(pp, next_in_line(pp)) == DIRECTIVE_VERSION) {
        read_version_line(pp);
        return;
    }
    uint32_t given = pp->context->options->glsl_input.version;
    set_version(pp, given ? given : 100, NOWHERE);
    pp->file.lexer.next = start;
}

static void read_extension(Preprocessor *pp) {
    Token name = next_in_line(pp);
    if (name.kind < TOKEN_NAME || next_in_line(pp).kind != TOKEN_COLON)
        fail(pp->context, span_at(name.at), "#extension needs a name, ':' and a behaviour");
    Token behaviour = next_in_line(pp);
    bool is_required = is_word(pp, behaviour, "require");
    bool is_enabled = is_required || is_word(pp, behaviour, "enable");
    if (!is_enabled && !is_word(pp, behaviour, "warn") && !is_word(pp, behaviour, "disable"))
        fail(pp->context, span_at(behaviour.at),
             "the behaviour must be require, enable, warn or disable");
    glsl_end_directive(pp);
    if (!is_enabled)
        return;
    if (name.kind == TOKEN_EXTENSION)
        pp->unit.extensions |= word_value(pp->module, name.value);
    else if (is_required)
        fail(pp->context, span_at(name.at), "the extension %s is not supported",
             name_text(pp->module, name.value));
    else
        ARRAY_PUSH(pp->context, &pp->unit.unsupported, name);
}

// ---- Files and lines ----

static const char *read_include_path(Preprocessor *pp, bool *is_system) {
    Lexer *lexer = &pp->file.lexer;
    Token token = next_in_line(pp);
    if (token.kind == TOKEN_STRING)
        return name_text(pp->module, token.value);
    size_t length = strcspn(lexer->next, ">\n");
    if (token.kind != TOKEN_LESS || lexer->next[length] != '>')
        fail(pp->context, span_at(token.at), "#include needs a path in quotes or angle brackets");
    const char *path = format_text(pp->context, "%.*s", (int)length, lexer->next);
    lexer->next += length + 1;
    *is_system = true;
    return path;
}

// Whether a file has had `#pragma once`. That is kept as a macro whose name no shader can write.
static uint32_t *once_mark(const Preprocessor *pp, const char *file_name) {
    return macro_of(
        pp, intern_string(pp->module, format_text(pp->context, "#%s", file_name ? file_name : "")));
}

static void include_file(Preprocessor *pp, Token hash) {
    const krait_glsl_input_options *options = &pp->context->options->glsl_input;
    krait_include request = {.includer = pp->file.lexer.source.name};
    request.path = read_include_path(pp, &request.is_system);
    glsl_end_directive(pp);
    if (pp->includers.count == MOST_INCLUDE_DEPTH || ++pp->include_count > MOST_INCLUDES)
        fail(pp->context, span_at(hash.at), "#include goes past the limit of %d levels or %d files",
             MOST_INCLUDE_DEPTH, MOST_INCLUDES);
    krait_source found = {request.path};
    if (!options->include || !options->include(options->include_user, &request, &found))
        fail(pp->context, span_at(hash.at), "cannot include '%s': %s", request.path,
             options->include ? "no such file was found" : "no include callback was given");
    if (*once_mark(pp, found.name))
        return;
    ARRAY_PUSH(pp->context, &pp->includers, pp->file);
    Source source = add_source(pp->context, found.name, found.text, found.size);
    pp->file = (File){glsl_open_lexer(pp->module, source), pp->conditionals.count, .line = 1};
}

bool glsl_close_file(Preprocessor *pp) {
    if (pp->conditionals.count > pp->file.conditional_count)
        fail(pp->context, span_at(ARRAY_LAST(&pp->conditionals).at), "this #if has no #endif");
    if (!pp->includers.count)
        return false;
    pp->file = pp->includers.items[--pp->includers.count];
    return true;
}

uint32_t glsl_line_at(Preprocessor *pp, uint32_t at) {
    File *file = &pp->file;
    const Source *source = &file->lexer.source;
    for (; file->line_offset < at - source->start; file->line_offset++) {
        const char *text = source->text + file->line_offset;
        file->line += text[0] == '\n' || (text[0] == '\r' && text[1] != '\n');
    }
    return file->line;
}

static void renumber_lines(Preprocessor *pp) {
    glsl_expand_line(pp);
    const Token *next = pp->work.items;
    // Before GLSL 3.30, the number is that of the directive's own line.
    bool is_old = !pp->unit.is_es && pp->unit.version < 330;
    LineMark mark = {offset_of(&pp->file.lexer, pp->file.lexer.next),
                     (uint32_t)glsl_evaluate_condition(pp, &next) + is_old, pp->file.given_name};
    if (next->kind == TOKEN_STRING)
        mark.file_name = pp->file.given_name = name_text(pp->module, next++->value);
    else if (!ends_line(*next))
        pp->file.number = (uint32_t)glsl_evaluate_condition(pp, &next);
    expect_line_end(pp, *next);
    pp->file.line = mark.line;
    pp->file.line_offset = mark.at - pp->file.lexer.source.start;
    ARRAY_PUSH(pp->context, &pp->context->line_marks, mark);
}

// ---- The rest ----

static void read_stage_pragma(Preprocessor *pp, Token stage) {
    static const char names[STAGE_COUNT][10] = {"",        "vertex", "fragment",  "compute",
                                                "task",    "mesh",   "raygen",    "anyhit",
                                                "closest", "miss",   "intersect", "callable"};
    for (krait_stage known = KRAIT_VERTEX; known <= KRAIT_CALLABLE; known++)
        if (is_word(pp, stage, names[known]))
            pp->unit.stage = known;
    if (!pp->unit.stage)
        fail(pp->context, span_at(stage.at),
             "the stage must be vertex, fragment, compute, task, mesh, raygen, anyhit, closest, "
             "miss, intersect or callable");
}

// Pragmas that we do not know are ignored, as GLSL asks.
static void read_pragma(Preprocessor *pp) {
    Token token = next_in_line(pp);
    if (is_word(pp, token, "once")) {
        *once_mark(pp, pp->file.lexer.source.name) = true;
    } else if (is_word(pp, token, "STDGL")) {
        token = next_in_line(pp);
        pp->unit.is_all_invariant |= is_word(pp, token, "invariant");
    } else if (is_word(pp, token, "shader_stage") &&
               (token = next_in_line(pp)).kind == TOKEN_LEFT_PARENTHESIS) {
        read_stage_pragma(pp, token = next_in_line(pp));
    }
    skip_line(pp, token);
}

COLD static _Noreturn void raise_error(const Preprocessor *pp, Token hash) {
    const char *text = pp->file.lexer.next;
    fail(pp->context, span_at(hash.at), "#error%.*s", (int)strcspn(text, "\r\n"), text);
}

void glsl_run_directive(Preprocessor *pp, Token hash) {
    Token name = next_in_line(pp);
    Directive directive = directive_named(pp, name);
    switch (directive) {
    case DIRECTIVE_DEFINE: glsl_define_macro(pp); break;
    case DIRECTIVE_UNDEF: glsl_undefine_macro(pp); break;
    case DIRECTIVE_EXTENSION: read_extension(pp); break;
    case DIRECTIVE_INCLUDE: include_file(pp, hash); break;
    case DIRECTIVE_PRAGMA: read_pragma(pp); break;
    case DIRECTIVE_LINE: renumber_lines(pp); break;
    case DIRECTIVE_ERROR: raise_error(pp, hash);
    case DIRECTIVE_VERSION:
        fail(pp->context, span_at(hash.at), "#version must come before everything but comments");
    case DIRECTIVE_UNKNOWN:
        if (!ends_line(name))
            fail(pp->context, span_at(name.at), "%s is not a directive",
                 glsl_token_text(pp->module, name));
        break;
    default: run_conditional(pp, directive, hash);
    }
}
