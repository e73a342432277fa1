// The grammar of expressions (GLSL chapter 5). A variable stays a place until its value is needed.
#include "glsl/builtins.h"

static Operand parse_unary(Parser *p);

// ---- Names ----

static Operand symbol_operand(Parser *p, Symbol *symbol, Token name) {
    Builder *b = &p->b;
    Operand operand = {symbol->id, symbol->type, name.at, symbol->flags};
    symbol->is_used = true;
    switch (symbol->kind) {
    case SYMBOL_LOCAL: return operand;
    case SYMBOL_GLOBAL: operand.value = emit_global(b, symbol->id); return operand;
    case SYMBOL_MEMBER:
        operand.value = emit_member(b, emit_global(b, symbol->id), symbol->member);
        return operand;
    case SYMBOL_LOOSE: operand.value = glsl_emit_loose_uniform(p, symbol->member); return operand;
    case SYMBOL_OVERRIDE:
        operand.value = glsl_emit_override(p, symbol->id, symbol->type);
        return operand;
    case SYMBOL_BUNDLE: return glsl_bundle_operand(p, symbol, name.at);
    case SYMBOL_TYPE: p->next--; return glsl_parse_constructor(p, glsl_parse_type(p), name.at);
    case SYMBOL_FUNCTION: return glsl_parse_call(p, name);
    default: leave(p->context);
    }
}

NEVER_INLINE static Operand parse_predeclared(Parser *p, Token name) {
    switch (name.kind) {
    case TOKEN_FUNCTION: return glsl_parse_call(p, name);
    case TOKEN_VARIABLE: return glsl_builtin_variable(p, name);
    case TOKEN_LIMIT: {
        uint32_t word = word_value(p->module, name.value);
        int64_t size = word & UINT16_MAX;
        Type type = word & LIMIT_UNSIGNED ? TYPE_U32 : TYPE_I32;
        return (Operand){integer_constant(p->module, type, word & LIMIT_NEGATIVE ? -size : size),
                         type, name.at};
    }
    case TOKEN_OPAQUE_TYPE:
        if (glsl_old_texture_function(p->module, name))
            return glsl_parse_call(p, name);
        break;
    case TOKEN_LATER_TYPE: break;
    default:
        if (name.kind != TOKEN_LATER_QUALIFIER ||
            word_value(p->module, name.value) != WORD_NON_UNIFORM)
            glsl_refuse_undeclared(p, name);
        p->shader.non_uniform_marks++;
        p->shader.loose_marks++;
        return parse_unary(p);
    }
    p->next--;
    return glsl_parse_constructor(p, glsl_parse_type(p), name.at);
}

static Operand parse_primary(Parser *p) {
    Token token = *p->next++;
    p->b.at = token.at;
    if (is_identifier(token.kind)) {
        Symbol *symbol = symbol_of(p, token.value);
        return symbol ? symbol_operand(p, symbol, token) : parse_predeclared(p, token);
    }
    switch (token.kind) {
    case TOKEN_CONSTANT: return value_operand(p, token.value, token.at);
    case TOKEN_BOOLEAN:
        return (Operand){bool_constant(p->module, word_value(p->module, token.value)), TYPE_BOOL,
                         token.at};
    case TOKEN_TYPE: p->next--; return glsl_parse_constructor(p, glsl_parse_type(p), token.at);
    case TOKEN_LEFT_PARENTHESIS: {
        Operand inner = glsl_parse_expression(p);
        expect_token(p, TOKEN_RIGHT_PARENTHESIS);
        return inner;
    }
    default: p->next--; glsl_expected(p, "an expression");
    }
}

// ---- Unary operators ----

// Gives the old value or the new.
static Operand step_variable(Parser *p, Operand place, Token sign, bool gives_old) {
    if (!is_made_of(place.type, NUMBERS))
        REFUSE(p, sign.at, "'%s' does not take %s", glsl_sign_text(sign.kind),
               glsl_type_text(p, place.type));
    Type scalar = scalar_of(place.type);
    Value one = is_made_of(scalar, FLOATS) ? float_constant(p->module, scalar, 1)
                                           : integer_constant(p->module, scalar, 1);
    Value old = value_of(p, place);
    Value new = glsl_binary(
        p, make_token(sign.kind == TOKEN_INCREMENT ? TOKEN_PLUS : TOKEN_MINUS, 0, sign.at), old,
        one);
    glsl_store(p, place, new);
    return (Operand){gives_old ? old : new, place.type, place.at};
}

static Operand parse_prefixed(Parser *p) {
    Token sign = *p->next++;
    enter_nesting(p);
    Operand operand = parse_unary(p);
    p->depth--;
    if (sign.kind == TOKEN_INCREMENT || sign.kind == TOKEN_DECREMENT)
        return step_variable(p, operand, sign, false);
    return (Operand){glsl_unary(p, sign, value_of(p, operand)), operand.type, sign.at};
}

// prefix* primary ('.' field | '[' expression ']' | '++' | '--')*
static Operand parse_unary(Parser *p) {
    uint32_t kind = p->next->kind;
    if (kind - TOKEN_BANG <= TOKEN_TILDE - TOKEN_BANG ||
        kind - TOKEN_INCREMENT <= TOKEN_MINUS - TOKEN_INCREMENT)
        return parse_prefixed(p);
    Operand operand = parse_primary(p);
    while (p->next->kind - TOKEN_LEFT_BRACKET <= TOKEN_DECREMENT - TOKEN_LEFT_BRACKET) {
        Token sign = *p->next++;
        if (sign.kind == TOKEN_DOT)
            operand = glsl_parse_field(p, operand);
        else if (sign.kind == TOKEN_LEFT_BRACKET)
            operand = glsl_parse_index(p, operand);
        else
            operand = step_variable(p, operand, sign, true);
    }
    return operand;
}

// ---- Binary operators ----

static Operand parse_operations(Parser *p, Operand left, uint32_t least_precedence);

static Operand parse_right_side(Parser *p, Token sign) {
    Operand right = parse_unary(p);
    uint32_t precedence = glsl_precedence[sign.kind];
    return glsl_precedence[p->next->kind] > precedence ? parse_operations(p, right, precedence + 1)
                                                       : right;
}

NEVER_INLINE static Value parse_short_circuit(Parser *p, Operand left, Token sign) {
    Builder *b = &p->b;
    bool is_and = sign.kind == TOKEN_AND;
    const char *role = is_and ? "an operand of '&&'" : "an operand of '||'";
    Value first = glsl_implicit(p, left, TYPE_BOOL, role);
    Value settled = bool_constant(p->module, !is_and);
    b->at = sign.at;
    Value opening = emit_typed(b, OP_IF, TYPE_VOID, is_and ? SHAPE_AND : SHAPE_OR, first, 0);
    if (!is_and)
        emit_statement(b, OP_ELSE, settled);
    Value right_start = b->count;
    Value second = glsl_implicit(p, parse_right_side(p, sign), TYPE_BOOL, role);
    if (is_constant(first) && is_constant(second) && b->count == right_start) {
        b->count = opening;
        return first == settled ? settled : second;
    }
    if (is_and)
        emit_statement(b, OP_ELSE, second);
    return emit_typed(b, OP_END_IF, TYPE_BOOL, 0, is_and ? settled : second, 0);
}

static Operand parse_operations(Parser *p, Operand left, uint32_t least_precedence) {
    do {
        Token sign = *p->next++;
        Value result = 0;
        if (sign.kind == TOKEN_AND || sign.kind == TOKEN_OR) {
            result = parse_short_circuit(p, left, sign);
        } else {
            Value first = value_of(p, left);
            result = glsl_binary(p, sign, first, value_of(p, parse_right_side(p, sign)));
        }
        left = value_operand(p, result, left.at);
    } while (glsl_precedence[p->next->kind] >= least_precedence);
    return left;
}

// ---- Choices and assignments ----

static Type choice_type(Parser *p, Type first, Type second, uint32_t at) {
    if (first == second)
        return first;
    bool match = is_numeric(first) && is_numeric(second) && shape_of(first) == shape_of(second);
    Type scalar = match ? glsl_common_scalar(p, first, second) : 0;
    if (!scalar)
        REFUSE(p, at, "the two sides of ':' must have one type, not %s and %s",
               glsl_type_text(p, first), glsl_type_text(p, second));
    return with_scalar(first, scalar);
}

// condition '?' expression ':' assignment
NEVER_INLINE static Value parse_choice(Parser *p, Operand condition) {
    Builder *b = &p->b;
    Value test = glsl_implicit(p, condition, TYPE_BOOL, "the condition");
    Value opening = emit_typed(b, OP_IF, TYPE_VOID, SHAPE_CHOICE, test, 0);
    Value first = value_of(p, glsl_parse_expression(p));
    uint32_t at = p->next->at;
    expect_token(p, TOKEN_COLON);
    Value divider =
        emit_typed(b, OP_ELSE, TYPE_VOID, 0, type_of(b, first) == TYPE_VOID ? 0 : first, 0);
    Value second = value_of(p, glsl_parse_assignment(p));
    Type type = choice_type(p, type_of(b, first), type_of(b, second), at);
    if (type == TYPE_VOID) {
        b->code[opening].detail = SHAPE_PLAIN;
        return emit_typed(b, OP_END_IF, TYPE_VOID, 0, 0, 0);
    }
    second = glsl_try_implicit(p, second, type);
    if (is_constant(test & first & second) && b->count == opening + 2) {
        b->count = opening;
        return is_zero_constant(p->module, test) ? second : glsl_try_implicit(p, first, type);
    }
    // Only now is it known what the first side must be converted to.
    Value end = emit_typed(b, OP_END_IF, type, 0, second, 0);
    b->code[divider].operands[0] = glsl_try_implicit(p, first, type);
    if (b->count > end + 1)
        glsl_hoist(p, divider, (Value[]){end + 1}, 1);
    return b->count - 1;
}

static Value parse_assigned(Parser *p, Operand place, Token sign) {
    Operand source = glsl_parse_assignment(p);
    if (sign.kind != TOKEN_ASSIGN) {
        Value right = value_of(p, source);
        source = value_operand(p, glsl_binary(p, sign, value_of(p, place), right), sign.at);
    }
    Value value = glsl_implicit(p, source, place.type, "the assigned value");
    p->b.at = sign.at;
    glsl_store(p, place, value);
    return value;
}

Operand glsl_parse_assignment(Parser *p) {
    enter_nesting(p);
    Operand operand = parse_unary(p);
    if (glsl_precedence[p->next->kind])
        operand = parse_operations(p, operand, 1);
    if (p->next->kind - TOKEN_QUESTION <= TOKEN_BAR_ASSIGN - TOKEN_QUESTION) {
        Token sign = *p->next++;
        Value value = sign.kind == TOKEN_QUESTION ? parse_choice(p, operand)
                                                  : parse_assigned(p, operand, sign);
        operand = value_operand(p, value, operand.at);
    }
    p->depth--;
    return operand;
}

Operand glsl_parse_expression(Parser *p) {
    Operand operand = glsl_parse_assignment(p);
    while (accept_token(p, TOKEN_COMMA))
        operand = value_operand(p, value_of(p, glsl_parse_assignment(p)), operand.at);
    return operand;
}

static int64_t settle_integer(Parser *p, Value start, Operand operand, const char *what) {
    Value value = glsl_settle(p, start, value_of(p, operand));
    if (!value || !is_scalar(operand.type) || !is_made_of(operand.type, INTEGERS))
        REFUSE(p, operand.at, "%s must be a constant integer", what);
    return constant_integer(p->module, value);
}

int64_t glsl_parse_integer(Parser *p, const char *what) {
    Value start = p->b.count;
    return settle_integer(p, start, glsl_parse_assignment(p), what);
}

int64_t glsl_parse_integer_argument(Parser *p, const char *what) {
    Value start = p->b.count;
    enter_nesting(p);
    Operand operand = parse_unary(p);
    p->depth--;
    return settle_integer(p, start, operand, what);
}
