// Statements (GLSL chapter 6), and going on after an error in one.
#include "glsl/parser.h"

static void parse_statement(Parser *p);

// '{' statements '}', in the current scope.
void glsl_parse_braces(Parser *p) {
    p->next++;
    glsl_parse_statements(p);
    if (p->next->kind == TOKEN_CASE || p->next->kind == TOKEN_DEFAULT)
        REFUSE(p, p->next->at, "a case label must be directly inside a switch");
    expect_token(p, TOKEN_RIGHT_BRACE);
}

static void parse_scoped(Parser *p) {
    enter_nesting(p);
    uint32_t outer = open_scope(p);
    if (p->next->kind == TOKEN_LEFT_BRACE)
        glsl_parse_braces(p);
    else
        parse_statement(p);
    glsl_close_scope(p, outer);
    p->depth--;
}

static Value parse_test(Parser *p) {
    return glsl_implicit(p, glsl_parse_expression(p), TYPE_BOOL, "the condition");
}

static Value parse_enclosed_test(Parser *p) {
    expect_token(p, TOKEN_LEFT_PARENTHESIS);
    Value test = parse_test(p);
    expect_token(p, TOKEN_RIGHT_PARENTHESIS);
    return test;
}

// 'if' '(' expression ')' statement ('else' statement)?
static void parse_if(Parser *p) {
    Builder *b = &p->b;
    bool is_entered = p->is_reached;
    bool is_left = false;
    uint32_t open_count = 0;
    do {
        uint32_t at = p->next++->at;
        Value test = parse_enclosed_test(p);
        b->at = at;
        emit_typed(b, OP_IF, TYPE_VOID, open_count++ ? SHAPE_ELSE_IF : SHAPE_PLAIN, test, 0);
        parse_scoped(p);
        is_left |= p->is_reached;
        p->is_reached = is_entered;
        if (!accept_token(p, TOKEN_ELSE))
            break;
        emit_statement(b, OP_ELSE, 0);
        if (p->next->kind != TOKEN_IF) {
            parse_scoped(p);
            break;
        }
    } while (true);
    b->module->may_have_long_chains |= open_count > MOST_CHAIN_LINKS;
    while (open_count--)
        emit_statement(b, OP_END_IF, 0);
    p->is_reached |= is_left;
}

// ---- Loops. Whatever they hold, what follows one counts as reached. ----

static void parse_loop_body(Parser *p) {
    Flow flow = p->flow;
    bool is_entered = p->is_reached;
    p->flow.is_in_loop = true;
    parse_scoped(p);
    p->flow = flow;
    p->is_reached = is_entered;
}

// expression | type name '=' initializer
static void parse_loop_test(Parser *p) {
    Value test = 0;
    if (glsl_starts_declaration(p)) {
        Qualifiers qualifiers;
        glsl_parse_qualifiers(p, &qualifiers);
        Type type = glsl_parse_type(p);
        Token name = expect_identifier(p);
        expect_token(p, TOKEN_ASSIGN);
        test = glsl_implicit(p, value_operand(p, glsl_parse_initializer(p, &type), name.at),
                             TYPE_BOOL, "the condition");
        glsl_declare_local(p, name, type, test, false);
    } else {
        test = parse_test(p);
    }
    emit_statement(&p->b, OP_BREAK_UNLESS, test);
}

// 'while' '(' test ')' statement
static void parse_while(Parser *p) {
    emit_typed(&p->b, OP_LOOP, TYPE_VOID, SHAPE_WHILE, 0, 0);
    expect_token(p, TOKEN_LEFT_PARENTHESIS);
    parse_loop_test(p);
    expect_token(p, TOKEN_RIGHT_PARENTHESIS);
    parse_loop_body(p);
}

// 'do' statement 'while' '(' expression ')' ';'
static void parse_do(Parser *p) {
    emit_statement(&p->b, OP_LOOP, 0);
    parse_loop_body(p);
    if (!accept_token(p, TOKEN_WHILE))
        glsl_expected(p, "'while'");
    emit_statement(&p->b, OP_CONTINUING, 0);
    Value test = parse_enclosed_test(p);
    expect_token(p, TOKEN_SEMICOLON);
    emit_statement(&p->b, OP_BREAK_IF, fold_or_emit(p, OP_NOT, TYPE_BOOL, 0, test, 0));
}

static void parse_simple_statement(Parser *p) {
    if (glsl_starts_declaration(p)) {
        glsl_parse_declaration(p);
        return;
    }
    if (p->next->kind != TOKEN_SEMICOLON)
        glsl_parse_expression(p);
    expect_token(p, TOKEN_SEMICOLON);
}

// 'for' '(' simple_statement test? ';' expression? ')' statement
//
// The third part runs after the body, so it is passed over and read then.
static void parse_for(Parser *p) {
    Builder *b = &p->b;
    uint32_t at = b->at;
    const Token *header = p->next;
    expect_token(p, TOKEN_LEFT_PARENTHESIS);
    parse_simple_statement(p);
    bool declares_one = p->symbols.count == p->scope + 1 &&
                        ARRAY_LAST(&p->symbols).id == b->count - 1 &&
                        b->code[b->count - 1].op == OP_VARIABLE;
    b->at = at;
    emit_typed(b, OP_LOOP, TYPE_VOID, declares_one ? SHAPE_FOR_DECLARING : SHAPE_FOR, 0, 0);
    if (p->next->kind != TOKEN_SEMICOLON)
        parse_loop_test(p);
    expect_token(p, TOKEN_SEMICOLON);
    const Token *step = p->next;
    p->next = header;
    glsl_skip_brackets(p);
    parse_loop_body(p);
    if (step->kind != TOKEN_RIGHT_PARENTHESIS) {
        const Token *end = p->next;
        p->next = step;
        emit_statement(b, OP_CONTINUING, 0);
        glsl_parse_expression(p);
        expect_token(p, TOKEN_RIGHT_PARENTHESIS);
        p->next = end;
    }
}

static void parse_loop(Parser *p, void (*parse_after_keyword)(Parser *p)) {
    p->next++;
    enter_nesting(p);
    uint32_t outer = open_scope(p);
    parse_after_keyword(p);
    emit_statement(&p->b, OP_END_LOOP, 0);
    glsl_close_scope(p, outer);
    p->depth--;
}

// ---- Jumps ----

static Value parse_returned(Parser *p, Token keyword) {
    Type result = function_at(p->module, p->b.function)->result;
    if (p->next->kind == TOKEN_SEMICOLON && result != TYPE_VOID)
        REFUSE(p, keyword.at, "this function must return %s", glsl_type_text(p, result));
    if (p->next->kind == TOKEN_SEMICOLON)
        return 0;
    Value value = glsl_implicit(p, glsl_parse_expression(p), result, "the returned value");
    p->b.at = keyword.at;
    return result == TYPE_VOID ? 0 : value;
}

static void parse_jump(Parser *p, Op op) {
    Token keyword = *p->next++;
    uint32_t detail = word_value(p->module, keyword.value);
    const char *needed = NULL;
    if (op == OP_BREAK && !p->flow.is_in_loop && !p->flow.is_in_switch)
        needed = "a loop or a switch";
    else if (op == OP_CONTINUE && !p->flow.is_in_loop)
        needed = "a loop";
    else if (op > OP_RETURN && !stage_has_operation(p->shader.stage, op, detail))
        needed = detail ? "an any-hit shader" : "a fragment shader";
    if (needed)
        REFUSE(p, keyword.at, "%s must be in %s", glsl_token_text(p->module, keyword), needed);
    emit_typed(&p->b, op, TYPE_VOID, detail, op == OP_RETURN ? parse_returned(p, keyword) : 0, 0);
    p->is_reached &= op == OP_DISCARD;
    expect_token(p, TOKEN_SEMICOLON);
}

static void parse_statement(Parser *p) {
    // Attributes, such as [[unroll]], are only hints.
    while (p->next->kind == TOKEN_LEFT_BRACKET && p->next[1].kind == TOKEN_LEFT_BRACKET)
        glsl_skip_brackets(p);
    p->b.at = p->next->at;
    switch (meaning_of(p, *p->next)) {
    case TOKEN_LEFT_BRACE: parse_scoped(p); break;
    case TOKEN_IF: parse_if(p); break;
    case TOKEN_FOR: parse_loop(p, parse_for); break;
    case TOKEN_WHILE: parse_loop(p, parse_while); break;
    case TOKEN_DO: parse_loop(p, parse_do); break;
    case TOKEN_SWITCH: glsl_parse_switch(p); break;
    case TOKEN_BREAK: parse_jump(p, OP_BREAK); break;
    case TOKEN_CONTINUE: parse_jump(p, OP_CONTINUE); break;
    case TOKEN_RETURN: parse_jump(p, OP_RETURN); break;
    case TOKEN_DISCARD:
    case TOKEN_TERMINATE: parse_jump(p, OP_TERMINATE); break;
    case TOKEN_DEMOTE: parse_jump(p, OP_DISCARD); break;
    default: parse_simple_statement(p);
    }
}

// ---- Lists of statements ----

// What the parser goes back to after an error.
typedef struct Checkpoint {
    const Token *start;
    uint32_t scope, depth, symbol_count;
    Flow flow;
    jmp_buf *outer;
} Checkpoint;

static bool ends_statements(uint32_t kind) {
    return kind == TOKEN_RIGHT_BRACE || kind == TOKEN_CASE || kind == TOKEN_DEFAULT ||
           kind == TOKEN_END;
}

static void skip_statement(Parser *p) {
    bool is_do = p->next->kind == TOKEN_DO;
    while (!ends_statements(p->next->kind)) {
        uint32_t kind = p->next->kind;
        if (kind == TOKEN_LEFT_PARENTHESIS || kind == TOKEN_LEFT_BRACE)
            glsl_skip_brackets(p);
        else
            p->next++;
        bool goes_on = p->next->kind == TOKEN_ELSE || (is_do && p->next->kind == TOKEN_WHILE) ||
                       p->next->kind == TOKEN_COMMA;
        if ((kind == TOKEN_SEMICOLON || kind == TOKEN_LEFT_BRACE) && !goes_on)
            return;
    }
}

// The names that the statement might have declared draw no more errors.
COLD static void recover(Parser *p, const Checkpoint *checkpoint) {
    glsl_explain_error(p);
    // Scopes inside this one start later.
    if (p->scope != checkpoint->scope) {
        p->scope = checkpoint->symbol_count;
        glsl_close_scope(p, checkpoint->scope);
    }
    p->depth = checkpoint->depth;
    p->flow = checkpoint->flow;
    p->conversions = glsl_conversions(&p->shader.unit);
    p->next = checkpoint->start;
    skip_statement(p);
    for (const Token *token = checkpoint->start; token < p->next; token++)
        if (is_identifier(token->kind) && !symbol_of(p, token->value) &&
            token[-1].kind != TOKEN_DOT &&
            (token->kind == TOKEN_NAME || token[1].kind == TOKEN_ASSIGN ||
             token[1].kind == TOKEN_SEMICOLON))
            glsl_declare(p, *token, SYMBOL_POISONED, 0, 0);
    if (p->next->kind == TOKEN_END)
        stop_after_errors(p->context);
}

NEVER_INLINE static void parse_from_checkpoints(Parser *p, Checkpoint *checkpoint) {
    while (!ends_statements(p->next->kind)) {
        checkpoint->start = p->next;
        checkpoint->symbol_count = p->symbols.count;

        parse_statement(p);
    }
}

NEVER_INLINE static void parse_with_recovery(Parser *p, Checkpoint *checkpoint) {
    jmp_buf on_error;
    p->context->on_error = &on_error;
    if (setjmp(on_error))
        recover(p, checkpoint);
    parse_from_checkpoints(p, checkpoint);
    p->context->on_error = checkpoint->outer;
}

// The checkpoint changes between setjmp and longjmp, so it cannot belong to their function.
void glsl_parse_statements(Parser *p) {
    Checkpoint checkpoint = {p->next, p->scope, p->depth, 0, p->flow, p->context->on_error};
    parse_with_recovery(p, &checkpoint);
}
