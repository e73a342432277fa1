// `if`, `switch` and the loops, with their behaviours (WGSL #control-flow and #behaviors-rules).
#include "wgsl/parser.h"

static Value parse_condition(Parser *p) {
    Value condition = parse_value_of(p, TYPE_BOOL, "a condition");
    if (UNLIKELY(next_is(p, TOKEN_EQUAL)))
        fail(p->context, token_span(p->token), "a condition cannot assign; to compare, write '=='");
    return condition;
}

static Value emit_at(Parser *p, const Token *keyword, Op op, uint32_t detail, Value operand) {
    p->b.at = keyword->at;
    return emit_typed(&p->b, op, TYPE_VOID, detail, operand, 0);
}

// if: 'if' expression block ('else' 'if' expression block)* ('else' block)?
Behaviour parse_if(Parser *p) {
    Behaviour behaviour = 0;
    uint32_t open_count = 0;
    bool has_else;
    do {
        const Token *keyword = p->token++;
        Value condition = parse_condition(p);
        emit_at(p, keyword, OP_IF, open_count++ ? SHAPE_ELSE_IF : SHAPE_PLAIN, condition);
        behaviour |= parse_block(p);
        has_else = next_is(p, TOKEN_ELSE);
        if (has_else)
            emit_at(p, p->token++, OP_ELSE, 0, 0);
    } while (has_else && next_is(p, TOKEN_IF));
    behaviour |= has_else ? parse_block(p) : GOES_ON;
    p->module->may_have_long_chains |= open_count > MOST_CHAIN_LINKS;
    for (; open_count; open_count--)
        emit_statement(&p->b, OP_END_IF, 0);
    return behaviour;
}

// ---- Switches ----

typedef struct Switch {
    Type type; // Abstract until the selector or some case is not.
    uint32_t values;
    const Token *default_keyword;
} Switch;

static void parse_default(Parser *p, Switch *s) {
    if (s->default_keyword) {
        report(p->context, KRAIT_ERROR, token_span(p->token),
               "a 'switch' can have only one 'default'");
        note_first(p, s->default_keyword->at);
    }
    s->default_keyword = p->token++;
}

static void parse_case_value(Parser *p, Switch *s) {
    const Token *start = p->token;
    Expression value = parse_integer(p, "a case");
    require_constant(p, value.value, "a case", start);
    if (s->type == TYPE_ABSTRACT_INT)
        s->type = value.type;
    if (!can_convert(p->module, value.type, s->type))
        refuse_type(p, "like the rest of the 'switch', this case", value.type, s->type,
                    span_from(p, start));
    Value constant = convert_to(p, value, s->type, start);
    int64_t number = constant_integer(p->module, constant);
    uint32_t earlier = find_earlier(p, s->values, (uint64_t)number, start->at);
    if (earlier != NOWHERE) {
        report(p->context, KRAIT_ERROR, span_from(p, start), "there is already a case for %lld",
               (long long)number);
        note_first(p, earlier);
    }
    ARRAY_PUSH(p->context, &p->operands, constant);
}

// clause: ('case' (('default' | expression) ',')+ | 'default') ':'? block
static Behaviour parse_clause(Parser *p, Switch *s) {
    const Token *keyword = p->token;
    const Token *earlier_default = s->default_keyword;
    uint32_t first = p->operands.count;
    if (next_is(p, TOKEN_DEFAULT)) {
        parse_default(p, s);
    } else {
        expect_token(p, TOKEN_CASE, "'case' or 'default'");
        do {
            if (next_is(p, TOKEN_DEFAULT))
                parse_default(p, s);
            else
                parse_case_value(p, s);
        } while (list_goes_on(p, TOKEN_COLON) && !next_is(p, TOKEN_OPEN_BRACE) &&
                 !next_is(p, TOKEN_AT));
    }
    accept_token(p, TOKEN_COLON);
    p->b.at = keyword->at;
    emit_list(&p->b, OP_CASE, TYPE_VOID, s->default_keyword != earlier_default,
              p->operands.items + first, p->operands.count - first);
    p->operands.count = first;
    return parse_block(p);
}

// With an abstract selector, the type is known only at the end.
static void convert_cases(Parser *p, Value opening, Type type, const Token *keyword) {
    for (Value position = opening; position < p->b.count; position++) {
        Instruction *instruction = &p->b.code[position];
        Value *operands =
            instruction->count > INLINE_OPERANDS ? instruction->list : instruction->operands;
        for (uint32_t i = 0; i < instruction->count; i++)
            if (type_of(&p->b, operands[i]) == TYPE_ABSTRACT_INT)
                operands[i] = convert_abstract_value(p, operands[i], type, keyword);
    }
}

// switch: 'switch' expression attribute* '{' clause+ '}'
Behaviour parse_switch(Parser *p) {
    const Token *keyword = p->token++;
    Expression selector = parse_integer(p, "the selector of a 'switch'");
    Switch s = {selector.type, new_set(p)};
    Value opening = emit_at(p, keyword, OP_SWITCH, 0, selector.value);
    OuterBlock outer = parse_block_start(p);
    p->nesting.blocks--; // A case's own block counts instead.
    p->nesting.jumps |= BREAKS;
    Behaviour behaviour = 0;
    while (!next_is(p, TOKEN_CLOSE_BRACE))
        behaviour |= parse_clause(p, &s);
    parse_block_end(p, outer);
    if (!s.default_keyword)
        fail(p->context, token_span(keyword), "a 'switch' must have a 'default'");
    if (selector.type == TYPE_ABSTRACT_INT)
        convert_cases(p, opening, s.type == TYPE_ABSTRACT_INT ? TYPE_I32 : s.type, keyword);
    emit_statement(&p->b, OP_END_SWITCH, 0);
    return behaviour & BREAKS ? (behaviour & ~(Behaviour)BREAKS) | GOES_ON : behaviour;
}

// ---- Loops ----

typedef struct Loop {
    const Token *keyword;
    const Token *outer_continue;
    Behaviour outer_jumps;
} Loop;

static Loop begin_loop(Parser *p, const Token *keyword, Shape shape) {
    Loop loop = {keyword, p->first_continue, p->nesting.jumps};
    emit_at(p, keyword, OP_LOOP, shape, 0);
    p->first_continue = NULL;
    p->nesting.jumps |= BREAKS | CONTINUES;
    return loop;
}

// `behaviour` is that of the parts that can run.
static Behaviour end_loop(Parser *p, Loop loop, Behaviour behaviour) {
    emit_statement(&p->b, OP_END_LOOP, 0);
    p->first_continue = loop.outer_continue;
    p->nesting.jumps = loop.outer_jumps;
    behaviour = (behaviour & RETURNS) | (behaviour & BREAKS ? GOES_ON : 0);
    if (!behaviour && !p->has_failed)
        report_fault(p->context, token_span(loop.keyword),
                     "this loop never ends: it has no 'break' or 'return' that can be reached");
    return behaviour;
}

static void hide_skipped_names(Parser *p) {
    for (uint32_t i = p->nesting.scope; p->first_continue && i < p->bindings.count; i++)
        if (p->bindings.items[i].name > p->first_continue &&
            p->bindings.items[i].kind != BOUND_FAILED)
            p->bindings.items[i].kind = BOUND_SKIPPED;
}

// continuing: 'continuing' attribute* '{' statement* ('break' 'if' expression ';')? '}'
static Behaviour parse_continuing(Parser *p) {
    emit_at(p, p->token++, OP_CONTINUING, 0, 0);
    hide_skipped_names(p);
    OuterBlock outer = parse_block_start(p);
    p->nesting.jumps = 0;
    p->nesting.is_in_continuing = p->nesting.ends_in_break_if = true;
    Behaviour behaviour = parse_statements(p);
    if (next_is(p, TOKEN_BREAK)) {
        const Token *keyword = p->token;
        p->token += 2;
        Value condition = parse_condition(p);
        emit_at(p, keyword, OP_BREAK_IF, 0, condition);
        expect_semicolon(p);
        behaviour |= behaviour & GOES_ON ? BREAKS : 0;
    }
    parse_block_end(p, outer);
    return behaviour;
}

// loop: 'loop' attribute* '{' statement* continuing? '}'
Behaviour parse_loop(Parser *p) {
    Loop loop = begin_loop(p, p->token++, SHAPE_PLAIN);
    OuterBlock outer = parse_block_start(p);
    Behaviour behaviour = parse_statements(p);
    Behaviour continuing = next_is(p, TOKEN_CONTINUING) ? parse_continuing(p) : 0;
    parse_block_end(p, outer);
    return end_loop(p, loop, behaviour == RETURNS ? behaviour : behaviour | continuing);
}

static Behaviour parse_loop_condition(Parser *p) {
    const Token *start = p->token;
    Value condition = parse_condition(p);
    emit_at(p, start, OP_BREAK_UNLESS, 0, condition);
    return BREAKS;
}

// while: 'while' expression block
Behaviour parse_while(Parser *p) {
    Loop loop = begin_loop(p, p->token++, SHAPE_WHILE);
    Behaviour behaviour = parse_loop_condition(p);
    behaviour |= parse_block(p);
    return end_loop(p, loop, behaviour);
}

// Goes past the `)` of a `for`.
static void skip_update(Parser *p) {
    for (uint32_t depth = 0; depth || !next_is(p, TOKEN_CLOSE_PARENTHESIS); p->token++) {
        if (p->token->kind >= TOKEN_BREAK || next_is(p, TOKEN_OPEN_BRACE) ||
            next_is(p, TOKEN_CLOSE_BRACE))
            refuse_token(p, "')'");
        depth += (uint32_t)next_is(p, TOKEN_OPEN_PARENTHESIS) - next_is(p, TOKEN_CLOSE_PARENTHESIS);
    }
    p->token++;
}

// The update runs after the body, so that is when it is read.
static void parse_update_at(Parser *p, const Token *update) {
    const Token *after_body = p->token;
    p->token = update;
    emit_at(p, update, OP_CONTINUING, 0, 0);
    parse_simple_statement(p);
    expect_token(p, TOKEN_CLOSE_PARENTHESIS, "')'");
    p->token = after_body;
}

// for: 'for' '(' simple_statement? ';' expression? ';' simple_statement? ')' block
Behaviour parse_for(Parser *p) {
    const Token *keyword = p->token++;
    expect_token(p, TOKEN_OPEN_PARENTHESIS, "'('");
    OuterBlock outer = enter_scope(p);
    bool declares = next_is(p, TOKEN_VAR) || next_is(p, TOKEN_LET);
    if (!next_is(p, TOKEN_SEMICOLON))
        parse_simple_statement(p);
    expect_token(p, TOKEN_SEMICOLON, "';'");
    Loop loop = begin_loop(p, keyword, declares ? SHAPE_FOR_DECLARING : SHAPE_FOR);
    Behaviour behaviour = next_is(p, TOKEN_SEMICOLON) ? 0 : parse_loop_condition(p);
    const Token *update = expect_token(p, TOKEN_SEMICOLON, "';'") + 1;
    skip_update(p);
    behaviour |= parse_block(p);
    if (update->kind != TOKEN_CLOSE_PARENTHESIS)
        parse_update_at(p, update);
    behaviour = end_loop(p, loop, behaviour);
    exit_scope(p, outer);
    return behaviour;
}
