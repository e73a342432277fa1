// Declaring and defining functions (GLSL 6.1).
//
// An `out` parameter is a pointer. Any other is a value, which GLSL lets the function assign to.
// Few do, so a body is first read as if it did not, and read again with variables if it does.
#include "glsl/parser.h"

enum { USUAL_PARAMETERS = 4, MOST_PARAMETERS = 255 }; // The second is SPIR-V's limit.
enum { MOST_ALIKE_OVERLOADS = 1024 };

typedef ARRAY(Formal) Formals;

// qualifiers type (name dimensions)?
static Formal parse_formal(Parser *p) {
    Qualifiers qualifiers;
    glsl_parse_qualifiers(p, &qualifiers);
    allow_qualifiers(p, &qualifiers, WORD_CONST | WORD_IN | WORD_OUT | MEMORY_WORDS,
                     LAYOUT_BIT(LAYOUT_FORMAT), "a parameter");
    Formal formal = {glsl_parse_type(p), qualifiers.words, 0, qualifiers.at};
    if (is_identifier(p->next->kind)) {
        formal.name = p->next->value;
        formal.at = p->next++->at;
        formal.type = glsl_parse_dimensions(p, formal.type, false);
    }
    if (formal.type == TYPE_RAY_QUERY) // It is never copied.
        formal.words &= ~(uint32_t)WORD_OUT;
    if (!(formal.words & WORD_OUT))
        formal.words |= WORD_IN;
    if (type_has(p->module, formal.type, HAS_NO_VALUE | HAS_RUNTIME_SIZE))
        REFUSE(p, formal.at, "a parameter cannot be %s", glsl_type_text(p, formal.type));
    bool is_handle = type_has(p->module, formal.type, HAS_HANDLE);
    if ((formal.words & WORD_OUT) && (is_handle || (formal.words & WORD_CONST)))
        REFUSE(p, formal.at,
               "a parameter that is const, or holds a sampler or an image, cannot be 'out'");
    if (is_handle)
        formal.type = glsl_qualify_image(p, formal.type, &qualifiers);
    return formal;
}

static Formals parse_formals(Parser *p) {
    Formals formals = {ALLOCATE(p->context, Formal, USUAL_PARAMETERS), 0, USUAL_PARAMETERS};
    expect_token(p, TOKEN_LEFT_PARENTHESIS);
    if (p->next->kind == TOKEN_TYPE && word_value(p->module, p->next->value) == TYPE_VOID &&
        p->next[1].kind == TOKEN_RIGHT_PARENTHESIS)
        p->next++;
    else if (p->next->kind != TOKEN_RIGHT_PARENTHESIS)
        do {
            Formal formal = parse_formal(p);
            ARRAY_PUSH(p->context, &formals, formal);
        } while (accept_token(p, TOKEN_COMMA));
    expect_token(p, TOKEN_RIGHT_PARENTHESIS);
    shrink_allocation(p->context, formals.items, formals.capacity * sizeof(Formal),
                      formals.count * sizeof(Formal));
    return formals;
}

static void set_parameters(Parser *p, const Overload *overload) {
    ARRAY(Parameter)
    parameters = {ALLOCATE(p->context, Parameter, overload->count), 0, overload->count};
    for (uint32_t index = 0; index < overload->count; index++) {
        const Formal *formal = &overload->formals[index];
        p->values.count = 0;
        Type type = (formal->words & WORD_OUT) || formal->type == TYPE_RAY_QUERY
                        ? pointer_to(formal->type, SPACE_FUNCTION, ACCESS_READ_WRITE)
                        : formal->type;
        if (type_has(p->module, type, HAS_HANDLE))
            glsl_list_bundle_types(p, type);
        else
            ARRAY_PUSH(p->context, &p->values, type);
        for (uint32_t i = 0; i < p->values.count; i++)
            ARRAY_PUSH(p->context, &parameters,
                       (Parameter){formal->name, p->values.items[i], formal->at});
        if (parameters.count > MOST_PARAMETERS)
            REFUSE(p, formal->at, "a function can have at most %d parameters", MOST_PARAMETERS);
    }
    p->values.count = 0;
    Function *function = function_at(p->module, overload->function);
    function->parameters = parameters.items;
    function->parameter_count = parameters.count;
}

uint64_t glsl_add_outline(const Module *module, uint64_t key, Type type) {
    if (is_numeric(type))
        return mix_hash(key, shape_of(type) + 1);
    const TypeInfo *info = type_info(module, glsl_innermost(module, type));
    return mix_hash(key, info->kind == KIND_TEXTURE ? key_pair(info->texture.flags + 1U, 0) : type);
}

// The overload with these parameters' types, or NULL.
static Overload *declared_before(Parser *p, uint32_t alike, Token name, const Formals *formals) {
    uint32_t count = 0;
    for (uint32_t id = alike; id; id = p->overloads.items[id].alike, count++) {
        Overload *overload = &p->overloads.items[id];
        bool is_same = overload->count == formals->count && overload->name == name.value;
        for (uint32_t i = 0; is_same && i < formals->count; i++)
            is_same = overload->formals[i].type == formals->items[i].type;
        if (is_same)
            return overload;
    }
    if (count == MOST_ALIKE_OVERLOADS)
        REFUSE(p, name.at,
               "this goes past the limit of %d overloads that differ only in scalars or in images",
               MOST_ALIKE_OVERLOADS);
    return NULL;
}

static void check_against_earlier(Parser *p, const Overload *earlier, const Formals *formals,
                                  Type result, Token name) {
    const Function *function = function_at(p->module, earlier->function);
    const char *problem = function->result == result ? NULL : "was declared with another result";
    for (uint32_t i = 0; i < formals->count; i++)
        if ((earlier->formals[i].words ^ formals->items[i].words) & (WORD_IN | WORD_OUT))
            problem = "was declared with other qualifiers";
    if (function->code && p->next->kind == TOKEN_LEFT_BRACE)
        problem = "is already defined with these parameters";
    if (!problem)
        return;
    report(p->context, KRAIT_ERROR, span_at(name.at), "%s %s", glsl_token_text(p->module, name),
           problem);
    report(p->context, KRAIT_NOTE, span_at(function->at), "its first declaration");
    leave(p->context);
}

static Overload *declare_overload(Parser *p, Type result, Token name, const Formals *formals) {
    Symbol *symbol = symbol_of(p, name.value);
    if (!symbol || symbol->kind != SYMBOL_FUNCTION)
        symbol = glsl_declare(p, name, SYMBOL_FUNCTION, 0, 0);
    uint64_t key = overloads_key(p, symbol);
    for (uint32_t i = 0; i < formals->count; i++)
        key = glsl_add_outline(p->module, key, formals->items[i].type);
    uint32_t *alike = glsl_note(p, NOTE_OVERLOADS, key);
    Overload *overload = declared_before(p, *alike, name, formals);
    if (overload) {
        check_against_earlier(p, overload, formals, result, name);
        return overload;
    }
    for (uint32_t i = 0; i < formals->count; i++)
        if (formals->items[i].words & WORD_OUT)
            symbol->member |= 1U << smaller_of(i, 31);
    FunctionId function = add_function(p->module, &(Function){name.value, name.at, result});
    ARRAY_PUSH(
        p->context, &p->overloads,
        (Overload){function, formals->count, formals->items, symbol->id, *alike, name.value});
    symbol->id = *alike = p->overloads.count - 1;
    return &ARRAY_LAST(&p->overloads);
}

// ---- Bodies ----

// Returns the next parameter's value.
static Value declare_parameter(Parser *p, Formal formal, Value value) {
    if (!is_numeric(formal.type) && is_bundle_type(p->module, formal.type))
        return glsl_declare_bundle_parameter(p, &formal, value);
    if (!formal.name)
        return value + 1;
    Token name = make_token(TOKEN_NAME, formal.name, formal.at);
    if (p->is_parameter_written[value])
        glsl_declare_local(p, name, formal.type, value, false);
    else if (is_pointer(type_of(&p->b, value)))
        glsl_declare(p, name, SYMBOL_LOCAL, formal.type, value)->flags = OPERAND_PLACE;
    else
        glsl_declare(p, name, SYMBOL_LOCAL, formal.type, value)->flags =
            formal.words & WORD_CONST ? OPERAND_READ_ONLY : OPERAND_PARAMETER;
    return value + 1;
}

static void parse_body_once(Parser *p, const Overload *overload) {
    uint32_t outer = open_scope(p);
    emit_parameters(&p->b);
    Value value = 1;
    for (uint32_t i = 0; i < overload->count; i++)
        value = declare_parameter(p, overload->formals[i], value);
    p->is_reached = true;
    p->needs_second_pass = false;
    glsl_parse_braces(p);
    glsl_close_scope(p, outer);
}

static uint32_t count_braced_tokens(const Token *brace) {
    const Token *token = brace + 1;
    for (uint32_t depth = 1; depth && token->kind; token++)
        depth += (uint32_t)(token->kind == TOKEN_LEFT_BRACE) - (token->kind == TOKEN_RIGHT_BRACE);
    return (uint32_t)(token - brace);
}

static void parse_body(Parser *p, const Overload *overload) {
    Builder before_main = p->b;
    const Token *start = p->next;
    // Little ever follows `main`.
    uint32_t token_count = overload->name == p->main
                               ? (uint32_t)(&ARRAY_LAST(&p->shader.unit.tokens) - start)
                               : count_braced_tokens(start);
    begin_body(&p->b, p->module, overload->function, token_count * 3 / 4 + 8);
    p->is_parameter_written = ALLOCATE_ZEROED(
        p->context, bool, function_at(p->module, overload->function)->parameter_count + 1);
    p->is_in_function = true;
    parse_body_once(p, overload);
    if (p->needs_second_pass && !p->context->error_count) {
        p->next = start;
        p->b.count = 1;
        parse_body_once(p, overload);
    }
    // GLSL leaves the result undefined if a function runs off its end.
    Type result = function_at(p->module, overload->function)->result;
    if (p->is_reached && result != TYPE_VOID)
        emit_statement(&p->b, OP_RETURN, zero_constant(p->module, result));
    finish_body(&p->b);
    p->is_in_function = false;
    p->b = before_main;
}

// formals (';' | '{' statements '}')
void glsl_parse_function(Parser *p, Type result, Token name) {
    if (p->is_in_function)
        REFUSE(p, name.at, "a function cannot be declared inside another");
    if (result != TYPE_VOID && type_has(p->module, result, NOT_CONSTRUCTIBLE))
        REFUSE(p, name.at, "a function cannot return %s", glsl_type_text(p, result));
    Formals formals = parse_formals(p);
    while (p->next->kind == TOKEN_LEFT_BRACKET)
        glsl_skip_brackets(p);
    if (name.value == p->main && (formals.count || result != TYPE_VOID))
        REFUSE(p, name.at, "'main' must have no parameters and return void");
    Overload *overload = declare_overload(p, result, name, &formals);
    if (function_at(p->module, overload->function)->code && accept_token(p, TOKEN_SEMICOLON))
        return;
    overload->formals = formals.items;
    set_parameters(p, overload);
    if (p->next->kind == TOKEN_LEFT_BRACE)
        parse_body(p, overload);
    else
        expect_token(p, TOKEN_SEMICOLON);
}
