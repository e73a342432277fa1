// The module as a whole: finding its declarations, and reading them in an order that works.
#include "wgsl/read.h"

#include "ir/aliasing.h"
#include "ir/uniformity.h"
#include "ir/uses.h"
#include "wgsl/parser.h"

// Each has the binding of the same index.
typedef struct Declaration {
    const Token *start, *keyword, *end;
    const Token *unvisited; // The first token whose declaration may still have to be read before.
    FunctionHeader header;
} Declaration;

typedef struct Reader {
    Parser parser;
    ARRAY(Declaration) declarations;
    uint32_t first_ahead, last_ahead; // Only the text between these can mention what comes later.
    IdArray pending;                  // Each waits for the next to be read.
    IdArray functions;                // Those whose headers are sound.
    uint32_t id_set;
} Reader;

// ---- Finding the declarations ----

// `token` is a `(`. It stops short at what cannot be in an expression.
static const Token *skip_parentheses(const Token *token) {
    uint32_t depth = 0;
    do {
        depth += (uint32_t)(token->kind == TOKEN_OPEN_PARENTHESIS) -
                 (token->kind == TOKEN_CLOSE_PARENTHESIS);
        token++;
    } while (depth && token->kind != TOKEN_END && token->kind < TOKEN_BREAK);
    return token;
}

static const Token *skip_attributes(const Token *token) {
    while (token->kind == TOKEN_AT && token[1].kind != TOKEN_END) {
        token += 2;
        if (token->kind == TOKEN_OPEN_PARENTHESIS)
            token = skip_parentheses(token);
    }
    return token;
}

// A faulty declaration ends where the next one seems to start.
static const Token *find_end(const Token *keyword) {
    bool has_braces = keyword->kind == TOKEN_FN || keyword->kind == TOKEN_STRUCT;
    TokenKind first_ending = has_braces ? TOKEN_ENABLE : TOKEN_SEMICOLON;
    const Token *token = keyword;
    do {
        if (token->kind == TOKEN_OPEN_BRACE)
            return token + token->payload + 1;
        token++;
    } while (token->kind != TOKEN_END && token->kind < first_ending);
    return token;
}

// A name's record points to where it first occurs.
static void note_early_mention(Reader *r, const Token *name) {
    const Source *source = r->parser.source;
    uint32_t first = source->start + (uint32_t)(record_of(&r->parser, name)->text - source->text);
    if (first != name->at) {
        r->first_ahead = smaller_of(r->first_ahead, first);
        r->last_ahead = name->at;
    }
}

static void find_declarations(Reader *r) {
    Parser *p = &r->parser;
    r->first_ahead = NOWHERE;
    ARRAY_RESERVE(p->context, &r->declarations, 6 + smaller_of(p->source->size / 256, 64));
    r->declarations.count = 1;
    while (!next_is(p, TOKEN_END)) {
        if (accept_token(p, TOKEN_SEMICOLON))
            continue;
        const Token *start = p->token;
        const Token *keyword = p->token = skip_attributes(start);
        // Whatever this is may have been meant to declare a name, so nothing after it is certain.
        if (keyword->kind < TOKEN_ALIAS)
            refuse_token(p, "a declaration: 'fn', 'var', 'const', 'struct', 'override' or 'alias'");
        p->token = find_end(keyword);
        ARRAY_PUSH(p->context, &r->declarations, (Declaration){start, keyword, p->token, start});
        const Token *name = keyword->kind == TOKEN_CONST_ASSERT ? NULL : declared_name(keyword);
        if (name && keyword->kind != TOKEN_FN)
            note_early_mention(r, name);
        if (name)
            declare_name(p, name, BOUND_UNREAD, (Expression){0});
        else
            ARRAY_PUSH(p->context, &p->bindings, (Binding){BOUND_UNREAD, 0, keyword});
    }
}

// ---- Reading one ----

static void bind(Reader *r, uint32_t index, BindingKind kind, Value value, Type type) {
    r->parser.bindings.items[index].kind = kind;
    r->parser.bindings.items[index].meaning = (Expression){value, type};
}

static void read_alias(Reader *r, uint32_t index) {
    Parser *p = &r->parser;
    p->token++;
    expect_token(p, TOKEN_NAME, "a name");
    expect_token(p, TOKEN_EQUAL, "'='");
    bool is_binding_array = false;
    Type type = parse_resource_type(p, &is_binding_array);
    bind(r, index, BOUND_TYPE, is_binding_array, type);
}

static void read_const(Reader *r, uint32_t index) {
    Parser *p = &r->parser;
    const Token *name = p->token + 1;
    Expression constant = parse_const(p);
    bind(r, index, BOUND_CONSTANT, constant.value, constant.type);
    ARRAY_PUSH(p->context, &p->module->named_constants,
               (NamedConstant){name->payload, constant.value, name->at});
}

// Any but a function.
static void read_declaration(Reader *r, uint32_t index) {
    Parser *p = &r->parser;
    TokenKind kind = r->declarations.items[index].keyword->kind;
    Attributes none;
    if (kind != TOKEN_VAR && kind != TOKEN_OVERRIDE)
        parse_attributes(p, &none, 0, "this kind of declaration");
    uint32_t id;
    switch (kind) {
    case TOKEN_STRUCT: bind(r, index, BOUND_TYPE, 0, parse_struct(p)); return;
    case TOKEN_ALIAS: read_alias(r, index); break;
    case TOKEN_CONST: read_const(r, index); break;
    case TOKEN_CONST_ASSERT: parse_const_assert(p); break;
    case TOKEN_VAR:
        id = parse_global_variable(p);
        bind(r, index, BOUND_GLOBAL, id, global_at(p->module, id)->pointer);
        break;
    default:
        id = parse_override(p, r->id_set);
        bind(r, index, BOUND_OVERRIDE, id, override_at(p->module, id)->type);
    }
    expect_semicolon(p);
}

static void read_header(Reader *r, uint32_t index) {
    FunctionHeader header = r->declarations.items[index].header = parse_function_header(&r->parser);
    bind(r, index, BOUND_FUNCTION, header.id, 0);
    ARRAY_PUSH(r->parser.context, &r->functions, header.id);
}

static void read_body(Reader *r, uint32_t index) {
    parse_function_body(&r->parser, &r->declarations.items[index].header);
}

// Runs one of the three above. Returns false after an error that stopped it.
static bool attempt(Reader *r, uint32_t index, void (*read)(Reader *r, uint32_t index)) {
    Parser *p = &r->parser;
    jmp_buf on_error;
    p->context->on_error = &on_error;
    p->token = r->declarations.items[index].start;
    p->nesting = (Nesting){.scope = 1};
    if (setjmp(on_error)) {
        p->context->on_error = p->context->on_fatal;
        drop_bindings(p, r->declarations.count);
        reset_after_error(p);
        return false;
    }
    read(r, index);
    p->context->on_error = p->context->on_fatal;
    return true;
}

static void attempt_declaration(Reader *r, uint32_t index,
                                void (*read)(Reader *r, uint32_t index)) {
    r->parser.b.count = 1;
    if (!attempt(r, index, read))
        bind(r, index, BOUND_FAILED, 0, 0);
}

// ---- The order of types, constants and variables ----

static bool takes_context_words(const Parser *p, const Token *attribute) {
    const Word *word = attribute->kind == TOKEN_NAME ? word_of(p, attribute) : p->words;
    return word->kind == WORD_ATTRIBUTE && attribute[1].kind == TOKEN_OPEN_PARENTHESIS &&
           (word->value == ATTRIBUTE_BUILTIN || word->value == ATTRIBUTE_INTERPOLATE);
}

// The `A` of `coop_mat8x8<f32, A>` stands for no declaration.
static bool is_matrix_role(const Parser *p, const Declaration *declaration, const Token *name) {
    if (name - declaration->start < 4 || name[-4].kind != TOKEN_NAME || binding_of(p, name - 4))
        return false;
    const Word *word = word_of(p, name - 4);
    return word->kind == WORD_NATIVE_TYPE &&
           (word->value == NATIVE_MATRIX_8 || word->value == NATIVE_MATRIX_16);
}

// The next name in the declaration that stands for one that has not been read, or NULL.
static const Token *next_dependency(const Parser *p, Declaration *declaration, const Token *own) {
    for (const Token *token = declaration->unvisited; token < declaration->end; token++) {
        if (token->kind == TOKEN_AT && takes_context_words(p, token + 1)) {
            token = skip_parentheses(token + 2) - 1;
        } else if (token->kind == TOKEN_AT || token->kind == TOKEN_DOT) {
            token++;
        } else if (token->kind == TOKEN_NAME && token != own && token[1].kind != TOKEN_COLON) {
            const Binding *binding = binding_of(p, token);
            if (binding && (binding->kind == BOUND_UNREAD || binding->kind == BOUND_BEING_READ) &&
                !is_matrix_role(p, declaration, token)) {
                declaration->unvisited = token + 1;
                return token;
            }
        }
    }
    return NULL;
}

// Every declaration in the cycle then fails quietly, since it meets one that is being read.
COLD static void report_cycle(Reader *r, const Token *mention) {
    enum { MOST_NOTES = 8 };
    Parser *p = &r->parser;
    uint32_t first = record_of(p, mention)->binding;
    report(p->context, KRAIT_ERROR, token_span(mention), "'%s' is defined in terms of itself",
           token_text(p, mention));
    for (uint32_t i = r->pending.count - 1, notes = 0;
         r->pending.items[i] != first && notes < MOST_NOTES; i--, notes++) {
        uint32_t user = r->pending.items[i - 1];
        const Token *use = r->declarations.items[user].unvisited - 1;
        report(p->context, KRAIT_NOTE, token_span(use), "'%s' uses '%s' here",
               token_text(p, p->bindings.items[user].name), token_text(p, use));
    }
}

static void put_off(Reader *r, uint32_t index) {
    r->parser.bindings.items[index].kind = BOUND_BEING_READ;
    ARRAY_PUSH(r->parser.context, &r->pending, index);
}

static void read_with_dependencies(Reader *r, uint32_t index) {
    Parser *p = &r->parser;
    for (put_off(r, index); r->pending.count;) {
        uint32_t last = ARRAY_LAST(&r->pending);
        const Token *mention =
            next_dependency(p, &r->declarations.items[last], p->bindings.items[last].name);
        if (!mention) {
            r->pending.count--;
            attempt_declaration(r, last, read_declaration);
        } else if (binding_of(p, mention)->kind == BOUND_BEING_READ) {
            report_cycle(r, mention);
        } else {
            put_off(r, record_of(p, mention)->binding);
        }
    }
}

// All before it have been read. Most mention nothing later, and can be read without a search.
static void read_in_turn(Reader *r, uint32_t index) {
    Parser *p = &r->parser;
    Declaration *declaration = &r->declarations.items[index];
    if (declaration->end->at > r->first_ahead && declaration->start->at < r->last_ahead) {
        read_with_dependencies(r, index);
        return;
    }
    put_off(r, index);
    p->b.count = 1;
    if (!attempt(r, index, read_declaration)) {
        for (const Token *own;
             (own = next_dependency(p, declaration, p->bindings.items[index].name));)
            report_cycle(r, own);
        bind(r, index, BOUND_FAILED, 0, 0);
    }
    r->pending.count = 0;
}

static bool is_function(const Reader *r, uint32_t index) {
    return r->declarations.items[index].keyword->kind == TOKEN_FN;
}

static void read_declarations(Reader *r) {
    Parser *p = &r->parser;
    uint32_t count = r->declarations.count;
    uint32_t function_count = 0;
    uint32_t variable_count = 0;
    for (uint32_t i = 1; i < count; i++) {
        if (is_function(r, i))
            bind(r, i, BOUND_FUNCTION, 0, 0);
        function_count += is_function(r, i);
        variable_count += r->declarations.items[i].keyword->kind == TOKEN_VAR;
    }
    ARRAY_RESERVE(p->context, &p->module->functions, function_count);
    ARRAY_RESERVE(p->context, &p->module->globals, variable_count);
    ARRAY_RESERVE(p->context, &p->module->types, count - function_count);
    for (uint32_t i = 1; i < count; i++)
        if (p->bindings.items[i].kind == BOUND_UNREAD)
            read_in_turn(r, i);
    for (uint32_t i = 1; i < count; i++)
        if (is_function(r, i))
            attempt_declaration(r, i, read_header);
    for (uint32_t i = 1; i < count; i++)
        if (p->bindings.items[i].kind == BOUND_FUNCTION)
            attempt(r, i, read_body);
}

static void start_parser(Parser *p, Module *module, const Source *source, const Token *tokens) {
    *p = (Parser){.token = tokens,
                  .module = module,
                  .context = module->context,
                  .source = source,
                  .words = wgsl_word_table()->words,
                  .nesting.scope = 1};
    ARRAY_RESERVE(p->context, &p->operands, 16);
    ARRAY_RESERVE(p->context, &p->sightings, 12 + smaller_of(source->size / 128, 64));
    ARRAY_RESERVE(p->context, &p->bindings, 12 + smaller_of(source->size / 128, 256));
    ARRAY_PUSH(p->context, &p->bindings, (Binding){0});
    parse_directives(p);
    begin_body(&p->b, module, 0, 3);
    p->b.flags = p->filters;
}

static void give_back_reader(Context *context, const Reader *r) {
    GIVE_BACK_ARRAY(context, &r->parser.bindings);
    GIVE_BACK_ARRAY(context, &r->declarations);
}

Module *read_wgsl(Context *context, const Source *source) {
    Module *module = create_module(context, KRAIT_WGSL, source->size);
    Reader r = {0};
    uint32_t token_count;
    const Token *tokens = tokenize_wgsl(module, source, &token_count);
    start_parser(&r.parser, module, source, tokens);
    for (const Token *token = r.parser.token; context->options->minify && token->kind; token++)
        ARRAY_LAST(&context->sources).token_bytes += token->length;
    r.id_set = new_set(&r.parser);
    find_declarations(&r);
    read_declarations(&r);
    stop_after_errors(context);
    give_back(context, tokens, token_count * sizeof(Token));
    give_back_reader(context, &r);

    order_functions(module, r.functions.items, r.functions.count);
    check_entry_uses(&r.parser);
    check_aliasing(module);
    check_uniformity(module);
    stop_after_errors(context);
    return module;
}
