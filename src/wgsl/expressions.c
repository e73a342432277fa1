// Operators, names and literals (WGSL #expressions).
#include "wgsl/parser.h"

// ---- Primary and unary expressions ----

NEVER_INLINE static Expression use_global(Parser *p, const Binding *binding, const Token *name) {
    Type pointer = binding->meaning.type;
    if (UNLIKELY(p->module->is_native) &&
        global_at(p->module, binding->meaning.value)->is_binding_array &&
        !next_is(p, TOKEN_OPEN_BRACKET))
        fail(p->context, token_span(name), "a binding array can only be indexed, as in '%s[0]'",
             token_text(p, name));
    p->b.at = name->at;
    Value value = emit_typed(&p->b, OP_GLOBAL, pointer, binding->meaning.value, 0, 0);
    return (Expression){value, pointer | REFERENCE_BIT};
}

NEVER_INLINE static Expression use_rare_name(Parser *p, const Binding *binding, const Token *name) {
    if (!binding && word_of(p, name)->kind == WORD_RAY_CONSTANT)
        return use_ray_constant(p, name);
    if (!binding || binding->kind != BOUND_OVERRIDE)
        refuse_name(p, name, "a value", WORD_NONE, WORD_NONE);
    p->b.at = name->at;
    Value value =
        emit_typed(&p->b, OP_OVERRIDE, binding->meaning.type, binding->meaning.value, 0, 0);
    p->b.code[value].flags |= FLAG_OVERRIDE;
    return (Expression){value, binding->meaning.type};
}

NEVER_INLINE static Expression parse_valued_call(Parser *p) {
    const Token *name = p->token;
    Expression result = parse_call(p);
    if (UNLIKELY(result.type == TYPE_VOID))
        fail(p->context, token_span(name), "'%s' returns no value", token_text(p, name));
    return result;
}

static ALWAYS_INLINE Expression parse_name(Parser *p) {
    const Token *name = p->token;
    if (name[1].kind == TOKEN_OPEN_PARENTHESIS || name[1].kind == TOKEN_OPEN_TEMPLATE)
        return parse_valued_call(p);
    p->token++;
    const Binding *binding = binding_of(p, name);
    if (binding && binding->kind <= BOUND_CONSTANT)
        return binding->meaning;
    if (binding && binding->kind == BOUND_GLOBAL)
        return use_global(p, binding, name);
    return use_rare_name(p, binding, name);
}

static ALWAYS_INLINE Expression parse_number(Parser *p) {
    const Token *token = p->token++;
    Type type = constant_at(p->module, token->payload)->type;
    require_scalar(p, type, token);
    return (Expression){token->payload, type};
}

NEVER_INLINE static Expression parse_parenthesized(Parser *p) {
    p->token++;
    descend(p);
    Expression inner = parse_expression(p);
    p->depth--;
    expect_token(p, TOKEN_CLOSE_PARENTHESIS, "')'");
    return inner;
}

static bool is_vector_component(const Parser *p, Value pointer) {
    const Instruction *instruction = &p->b.code[pointer];
    return instruction->op == OP_ELEMENT_POINTER &&
           is_vector(pointee_of(p->b.code[instruction->operands[0]].type));
}

static Expression take_address(const Parser *p, Expression operand, const Token *sign) {
    if (!is_reference(operand)) {
        report(p->context, KRAIT_ERROR, span_from(p, sign),
               "'&' needs a variable or a part of one, and this is only a value");
        note_late_name(p, sign + 1, false);
        leave(p->context);
    }
    if (space_of(operand.type) == SPACE_HANDLE)
        fail(p->context, span_from(p, sign), "a texture or a sampler is passed without '&'");
    if (is_vector_component(p, operand.value))
        fail(p->context, span_from(p, sign), "a vector's component has no address of its own");
    return (Expression){operand.value, operand.type & ~REFERENCE_BIT};
}

NEVER_INLINE static Expression parse_prefixed(Parser *p, Op op) {
    const Token *sign = p->token++;
    descend(p);
    Expression operand = parse_unary(p);
    p->depth--;
    if (sign->kind == TOKEN_AND)
        return take_address(p, operand, sign);
    operand = loaded(p, operand, sign + 1);
    if (sign->kind != TOKEN_STAR)
        return apply_overload(p, op, 0, &operand.value, 1, sign, sign);
    if (!is_pointer(operand.type))
        fail(p->context, span_from(p, sign), "'*' needs a pointer, not %s",
             type_name(p->module, operand.type));
    return (Expression){operand.value, operand.type | REFERENCE_BIT};
}

NEVER_INLINE static Expression parse_signs(Parser *p) {
    switch (p->token->kind) {
    case TOKEN_TRUE:
    case TOKEN_FALSE:
        return (Expression){bool_constant(p->module, p->token++->kind == TOKEN_TRUE), TYPE_BOOL};
    case TOKEN_MINUS_MINUS:
    case TOKEN_MINUS: return parse_prefixed(p, OP_NEGATE);
    case TOKEN_BANG: return parse_prefixed(p, OP_NOT);
    case TOKEN_TILDE: return parse_prefixed(p, OP_COMPLEMENT);
    case TOKEN_STAR:
    case TOKEN_AND: return parse_prefixed(p, OP_NONE);
    default: refuse_token(p, "an expression");
    }
}

// unary: ('-' | '!' | '~' | '*' | '&') unary | primary accessor*
static ALWAYS_INLINE Expression parse_unary_in_place(Parser *p) {
    const Token *start = p->token;
    Expression primary;
    if (start->kind == TOKEN_NAME)
        primary = parse_name(p);
    else if (start->kind == TOKEN_NUMBER)
        primary = parse_number(p);
    else // A prefixed operand has taken its accessors already.
        primary = start->kind == TOKEN_OPEN_PARENTHESIS ? parse_parenthesized(p) : parse_signs(p);
    if (next_is(p, TOKEN_DOT) || next_is(p, TOKEN_OPEN_BRACKET))
        return parse_accessors(p, primary, start);
    return primary;
}

Expression parse_unary(Parser *p) {
    return parse_unary_in_place(p);
}

// ---- Binary operators (WGSL #operator-precedence-associativity) ----

enum {
    PRODUCTS = 1 << 0,
    SUMS = 1 << 1,
    SHIFTS = 1 << 2,
    COMPARISONS = 1 << 3,
    BIT_ANDS = 1 << 4,
    BIT_ORS = 1 << 5,
    BIT_XORS = 1 << 6,
    ANDS = 1 << 7,
    ORS = 1 << 8,
    ARITHMETIC = PRODUCTS | SUMS | SHIFTS
};

typedef struct Operator {
    uint16_t op;
    uint16_t level; // The higher binds tighter. Zero for a token that is no operator.
    uint16_t group;
    uint16_t inner_groups; // What may be its operand without parentheses.
} Operator;

static const Operator operators[TOKEN_KIND_COUNT] = {
    [TOKEN_STAR] = {OP_MULTIPLY, 5, PRODUCTS, PRODUCTS},
    [TOKEN_SLASH] = {OP_DIVIDE, 5, PRODUCTS, PRODUCTS},
    [TOKEN_PERCENT] = {OP_REMAINDER, 5, PRODUCTS, PRODUCTS},
    [TOKEN_PLUS] = {OP_ADD, 4, SUMS, SUMS | PRODUCTS},
    [TOKEN_MINUS] = {OP_SUBTRACT, 4, SUMS, SUMS | PRODUCTS},
    [TOKEN_MINUS_MINUS] = {OP_SUBTRACT, 4, SUMS, SUMS | PRODUCTS},
    [TOKEN_SHIFT_LEFT] = {OP_SHIFT_LEFT, 3, SHIFTS, 0},
    [TOKEN_SHIFT_RIGHT] = {OP_SHIFT_RIGHT, 3, SHIFTS, 0},
    [TOKEN_LESS] = {OP_LESS, 2, COMPARISONS, ARITHMETIC},
    [TOKEN_LESS_EQUAL] = {OP_LESS_EQUAL, 2, COMPARISONS, ARITHMETIC},
    [TOKEN_GREATER] = {OP_GREATER, 2, COMPARISONS, ARITHMETIC},
    [TOKEN_GREATER_EQUAL] = {OP_GREATER_EQUAL, 2, COMPARISONS, ARITHMETIC},
    [TOKEN_EQUAL_EQUAL] = {OP_EQUAL, 2, COMPARISONS, ARITHMETIC},
    [TOKEN_BANG_EQUAL] = {OP_NOT_EQUAL, 2, COMPARISONS, ARITHMETIC},
    [TOKEN_AND] = {OP_AND, 1, BIT_ANDS, BIT_ANDS},
    [TOKEN_OR] = {OP_OR, 1, BIT_ORS, BIT_ORS},
    [TOKEN_XOR] = {OP_XOR, 1, BIT_XORS, BIT_XORS},
    [TOKEN_AND_AND] = {OP_IF, 1, ANDS, ANDS | COMPARISONS | ARITHMETIC},
    [TOKEN_OR_OR] = {OP_IF, 1, ORS, ORS | COMPARISONS | ARITHMETIC},
};

COLD static _Noreturn void refuse_mixing(const Parser *p, const Token *first, const Token *second) {
    fail(p->context, token_span(second), "'%s' cannot follow '%s' without parentheses",
         token_text(p, second), token_text(p, first));
}

static bool can_take_scalar(Type abstract, Type other) {
    return is_made_of(other, runtime_conversions.to[abstract >> 4]);
}

// The commonest operands need no search: one type, or a vector and its scalar, either of which may
// be a literal. Zero for any others.
static ALWAYS_INLINE Type resolve_quickly(Op op, Type *left, Type *right) {
    if (*left == *right)
        return resolve_equal_pair(op, *left);
    if (is_made_of(*right, ABSTRACTS) && can_take_scalar(*right, *left))
        *right = with_scalar(*right, scalar_of(*left));
    else if (is_made_of(*left, ABSTRACTS) && can_take_scalar(*left, *right))
        *left = with_scalar(*left, scalar_of(*right));
    if (*left == *right)
        return resolve_equal_pair(op, *left);
    Type wider = larger_of(*left, *right);
    bool is_mixed = is_vector(wider) && scalar_of(wider) == smaller_of(*left, *right);
    return is_mixed && op <= OP_REMAINDER ? resolve_equal_pair(op, wider) : 0;
}

Expression apply_binary(Parser *p, Op op, Expression left, Expression right, const Token *sign,
                        const Token *start) {
    if (op == OP_MULTIPLY && (is_matrix(left.type) || is_matrix(right.type)) &&
        !is_scalar(left.type) && !is_scalar(right.type))
        op = OP_MATRIX_MULTIPLY;
    Type types[] = {left.type, right.type};
    Type type = resolve_quickly(op, &types[0], &types[1]);
    if (!type && (kind_of(p->module, left.type) == KIND_COOPERATIVE_MATRIX ||
                  kind_of(p->module, right.type) == KIND_COOPERATIVE_MATRIX))
        return apply_cooperative(p, op, left, right, sign);
    if (!type)
        return apply_overload(p, op, 0, (Value[]){left.value, right.value}, 2, sign, start);
    Value first = convert_to(p, left, types[0], start);
    Value second = convert_to(p, right, types[1], start);
    p->b.at = sign->at;
    bool may_be_refused = is_constant(second) && (op == OP_DIVIDE || op == OP_REMAINDER);
    if (may_be_refused || (is_early(p, first) && is_early(p, second)))
        return apply_operation(p, op, type, 0, (Value[]){first, second}, 2, start);
    return (Expression){emit_typed(&p->b, op, type, 0, first, second), type};
}

// Two run-time values of one type leave nothing to convert, fold or check.
static ALWAYS_INLINE Expression apply_operator(Parser *p, Op op, Expression left, Expression right,
                                               const Token *sign, const Token *start) {
    bool is_plain = left.type == right.type && !is_constant(right.value) &&
                    !is_early(p, right.value) && shape_of(left.type) < 4;
    Type type = is_plain ? resolve_equal_pair(op, left.type) : 0;
    if (!type)
        return apply_binary(p, op, left, right, sign, start);
    p->b.at = sign->at;
    return (Expression){emit_typed(&p->b, op, type, 0, left.value, right.value), type};
}

static Expression parse_operations(Parser *p, Expression left, const Token *start,
                                   const Token *outer);

// What follows `sign`, up to the next operator that binds no tighter.
static ALWAYS_INLINE Expression parse_operand(Parser *p, const Token *sign) {
    Expression right = loaded(p, parse_unary_in_place(p), sign + 1);
    if (operators[p->token->kind].level > operators[sign->kind].level)
        return parse_operations(p, right, sign + 1, sign);
    return right;
}

static Value require_bool(const Parser *p, Expression operand, const Token *sign) {
    if (operand.type != TYPE_BOOL)
        fail(p->context, token_span(sign), "both sides of '%s' must be bool, not %s%s",
             token_text(p, sign), type_name(p->module, operand.type),
             is_made_of(operand.type, BOOLS) ? "; for vectors, use '&' or '|'" : "");
    return operand.value;
}

// The brackets go first, as if the result were not constant, and are taken back if it is.
NEVER_INLINE static Expression parse_short_circuit(Parser *p, Expression left, const Token *sign) {
    Builder *b = &p->b;
    bool is_or = sign->kind == TOKEN_OR_OR;
    Value deciding = bool_constant(p->module, is_or);
    b->at = sign->at;
    Value opening = emit_typed(b, OP_IF, TYPE_VOID, is_or ? SHAPE_OR : SHAPE_AND,
                               require_bool(p, left, sign), 0);
    if (is_or)
        emit_statement(b, OP_ELSE, deciding);
    bool was_skipped = p->is_skipped;
    p->is_skipped |= left.value == deciding;
    Value right = require_bool(p, parse_operand(p, sign), sign);
    p->is_skipped = was_skipped;
    if (is_constant(left.value) && is_constant(right)) {
        b->count = opening;
        return (Expression){left.value == deciding ? deciding : right, TYPE_BOOL};
    }
    b->at = sign->at;
    if (!is_or)
        emit_statement(b, OP_ELSE, right);
    Value result = emit_typed(b, OP_END_IF, TYPE_BOOL, 0, is_or ? right : deciding, 0);
    if (is_early(p, left.value) && is_early(p, right))
        b->code[result].flags |= FLAG_OVERRIDE;
    return (Expression){result, TYPE_BOOL};
}

// The operators after `left` that bind tighter than `outer`, which may be NULL.
static Expression parse_operations(Parser *p, Expression left, const Token *start,
                                   const Token *outer) {
    uint32_t outer_level = outer ? operators[outer->kind].level : 0;
    for (const Token *previous = NULL; operators[p->token->kind].level > outer_level;) {
        const Token *sign = p->token++;
        const Operator *info = &operators[sign->kind];
        if (outer && !(operators[outer->kind].inner_groups & info->group))
            refuse_mixing(p, outer, sign);
        if (previous && !(info->inner_groups & operators[previous->kind].group))
            refuse_mixing(p, previous, sign);
        previous = sign;
        if (info->op == OP_IF)
            left = parse_short_circuit(p, left, sign);
        else
            left = apply_operator(p, info->op, left, parse_operand(p, sign), sign, start);
    }
    return left;
}

Expression parse_expression(Parser *p) {
    const Token *start = p->token;
    Expression left = parse_unary_in_place(p);
    if (!operators[p->token->kind].level)
        return left;
    return parse_operations(p, loaded(p, left, start), start, NULL);
}

Value parse_value_of(Parser *p, Type type, const char *what) {
    const Token *start = p->token;
    Expression value = parse_value(p);
    if (value.type == type)
        return value.value;
    if (!can_convert(p->module, value.type, type))
        refuse_type(p, what, value.type, type, span_from(p, start));
    return convert_abstract_value(p, value.value, type, start);
}

Expression parse_integer(Parser *p, const char *what) {
    const Token *start = p->token;
    if (start->kind == TOKEN_NUMBER && start[1].kind == TOKEN_CLOSE_PARENTHESIS &&
        constant_at(p->module, start->payload)->type == TYPE_ABSTRACT_INT)
        return (Expression){p->token++->payload, TYPE_ABSTRACT_INT}; // Nearly every attribute.
    descend(p);
    Expression value = parse_value(p);
    p->depth--;
    if (UNLIKELY(value.type == TYPE_I16 || value.type == TYPE_U16)) // wgpu's
        value = apply_operation(p, OP_CONVERT, value.type == TYPE_I16 ? TYPE_I32 : TYPE_U32, 0,
                                &value.value, 1, start);
    if (value.type != TYPE_ABSTRACT_INT && value.type != TYPE_U32 && value.type != TYPE_I32)
        fail(p->context, span_from(p, start), "%s must be i32 or u32, not %s", what,
             type_name(p->module, value.type));
    return value;
}
