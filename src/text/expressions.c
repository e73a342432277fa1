// Expressions. The plan has capped their depth, so they are printed by recursion.
#include "text/internal.h"
#include "text/minify/minify.h"

typedef void PrintForm(Printer *p, Value value, uint32_t place);
static PrintForm *const form_printers[FORM_STORE];

// Without regard to whether a pointer's text is the address or what it points to.
static ALWAYS_INLINE void print_expression(Printer *p, Value value, uint32_t place) {
    const Plan *plan = plan_of(p->plans, value);
    form_printers[plan->form](p, value - plan->back, place);
}

NEVER_INLINE static void print_after_sign(Printer *p, const char *sign, Value pointer,
                                          uint32_t place) {
    if (!(place & UNARY))
        put(p, "(");
    put_bytes(p, sign, 1);
    print_expression(p, pointer, AS_OPERAND);
    if (!(place & UNARY))
        put(p, ")");
}

void print_value(Printer *p, Value value, uint32_t place) {
    if (UNLIKELY(plan_of(p->plans, value)->flags & IS_ADDRESSED))
        print_after_sign(p, "&", value, place);
    else
        print_expression(p, value, place);
}

void print_reference(Printer *p, Value pointer, uint32_t place) {
    if (UNLIKELY(plan_of(p->plans, pointer)->flags & IS_ADDRESS))
        print_after_sign(p, "*", pointer, place);
    else
        print_expression(p, pointer, place);
}

// WGSL would read `f(a < b, c > d)` as a template list.
static bool may_close_template(const Printer *p, const Value *values, const Value *end) {
    enum { SAFE = AS_TERM | SUM, MOST_LOOKED_AT = 8 };
    if (end - values > MOST_LOOKED_AT)
        return true;
    for (; values < end; values++)
        if (!is_constant(*values) && p->plans[*values].kind == PLAN_INLINED &&
            !(p->plans[*values].spelling->outermost & SAFE))
            return true;
    return false;
}

static uint32_t place_before(const Printer *p, Value value, const Value *next, const Value *end) {
    enum { OPENS_TEMPLATE = LESS_THAN | LOGICAL_AND | LOGICAL_OR };
    const Plan *plan = plan_of(p->plans, value);
    return plan->kind == PLAN_INLINED && (plan->spelling->outermost & OPENS_TEMPLATE) &&
                   may_close_template(p, next, end)
               ? AS_OPERAND
               : ANYWHERE;
}

static void print_list(Printer *p, const Value *values, uint32_t count, uint32_t typing) {
    if (!count)
        return;
    const Value *last = values + count - 1;
    for (; values < last; values++) {
        bool may_open =
            UNLIKELY(!p->dialect->is_c_like && is_made_of(value_type(p, *values), BOOLS));
        uint32_t place = may_open ? place_before(p, *values, values + 1, last + 1) : ANYWHERE;
        print_value(p, *values, place | typing);
        put_comma(p);
    }
    print_value(p, *last, ANYWHERE | typing);
}

void print_values(Printer *p, const Value *values, uint32_t count) {
    print_list(p, values, count, 0);
}

void print_typed_values(Printer *p, const Value *values, uint32_t count) {
    print_list(p, values, count, TYPES_NUMBERS);
}

static void print_arguments(Printer *p, const Instruction *instruction, uint32_t typing) {
    print_list(p, operands_of(instruction), instruction->count, typing);
    put(p, ")");
}

// ---- Patterns ----

// Returns where the pattern goes on.
static const char *print_escape(Printer *p, const char *escape, const Instruction *instruction) {
    const Value *operands = operands_of(instruction);
    switch (*escape) {
    case 'A': print_values(p, operands, instruction->count); return escape + 1;
    case 'T': print_type(p, instruction->type); return escape + 1;
    case 'S': p->dialect->print_type_suffix(p, instruction->type); return escape + 1;
    case 'R': put_identifier(p, p->plans[instruction - p->code].name); return escape + 1;
    case 't': print_type(p, value_type(p, operands[escape[1] - '0'])); return escape + 2;
    case '.': print_value(p, operands[escape[1] - '0'], AS_BASE); return escape + 2;
    case '-': print_value(p, operands[escape[1] - '0'], AS_OPERAND); return escape + 2;
    case '+': print_value(p, operands[escape[1] - '0'], AS_TERM); return escape + 2;
    default: print_value(p, operands[*escape - '0'], ANYWHERE); return escape + 1;
    }
}

void print_pattern(Printer *p, const char *pattern, const Instruction *instruction) {
    while (*pattern) {
        char character = *pattern++;
        if (character == '$')
            pattern = print_escape(p, pattern, instruction);
        else if (character == '\n')
            next_statement(p);
        else
            put_bytes(p, &character, 1);
    }
}

void print_type_pattern(Printer *p, const char *pattern, Type type, Value constant) {
    print_pattern(p, pattern, &(Instruction){OP_CONSTRUCT, 1, type, .operands = {constant}});
}

// ---- What the printer spells itself ----

void print_swizzle(Printer *p, uint32_t swizzle) {
    char *cursor = output_room(p);
    cursor[0] = '.';
    for (uint32_t i = 0; i < 4; i++)
        cursor[i + 1] = "xyzw"[swizzle_component(swizzle, i)];
    p->cursor = cursor + 1 + swizzle_count(swizzle);
}

// Those that are PRIMARY can stand in any place.

static void print_name(Printer *p, Value value, uint32_t place) {
    (void)place;
    put_identifier(p, p->plans[value].name);
}

static void print_alias(Printer *p, Value value, uint32_t place) {
    print_expression(p, p->plans[value].name, place);
}

static void print_load(Printer *p, Value value, uint32_t place) {
    print_reference(p, p->code[value].operands[0], place);
}

static void print_member(Printer *p, Value value, uint32_t place) {
    (void)place;
    const Instruction *instruction = &p->code[value];
    Value base = instruction->operands[0];
    print_reference(p, base, AS_BASE);
    put(p, ".");
    put_identifier(p, member_name(p, pointee_of(value_type(p, base)), instruction->detail));
}

static void print_element(Printer *p, Value value, uint32_t place) {
    (void)place;
    Value base = p->code[value].operands[0];
    Value index = p->code[value].operands[1];
    print_reference(p, base, AS_BASE);
    uint64_t number = is_constant(index) ? constant_at(p->module, index)->bits : UINT64_MAX;
    if (number < 4 && is_vector(pointee_of(value_type(p, base)))) {
        put_bytes(p, &".x.y.z.w"[number * 2], 2);
        return;
    }
    put(p, "[");
    if (number <= INT32_MAX)
        put_unsigned(p, number);
    else
        print_expression(p, index, ANYWHERE);
    put(p, "]");
}

static void print_swizzled(Printer *p, Value value, uint32_t place) {
    (void)place;
    print_expression(p, p->code[value].operands[0], AS_BASE);
    print_swizzle(p, p->code[value].detail);
}

static void print_constructor(Printer *p, Value value, uint32_t place) {
    (void)place;
    const Instruction *instruction = &p->code[value];
    print_type(p, instruction->type);
    put(p, "(");
    print_arguments(p, instruction, instruction->op == OP_CONSTRUCT ? TYPES_NUMBERS : 0);
}

static void print_function_call(Printer *p, Value value, uint32_t place) {
    (void)place;
    put_identifier(p, p->function_names[p->code[value].detail]);
    put(p, "(");
    print_arguments(p, &p->code[value], TYPES_NUMBERS);
}

static inline void put_spelling(Printer *p, const Spelling *spelling) {
    char *cursor = output_room(p);
    size_t length = spelling->length;
    memcpy(cursor, spelling->text, sizeof spelling->text);
    p->cursor = cursor + length;
}

static void print_call(Printer *p, Value value, uint32_t place) {
    (void)place;
    const Spelling *spelling = p->plans[value].spelling;
    put_spelling(p, spelling);
    print_arguments(p, &p->code[value], spelling->right);
}

// ---- What may need parentheses ----

NEVER_INLINE static void print_in_parentheses(Printer *p, Value value) {
    put(p, "(");
    print_operation(p, value, ANYWHERE);
    put(p, ")");
}

// A blank stays after `-` and `/`, since what follows could join them.
NEVER_INLINE static void print_minified_infix(Printer *p, const Instruction *operation,
                                              const Spelling *spelling) {
    Value left = without_splat(p, operation, operation->operands[0], operation->operands[1]);
    print_expression(p, left, spelling->left);
    char *cursor = output_room(p);
    char sign = spelling->text[1];
    p->cursor = cursor + spelling->length - 2 + (sign == '-' || sign == '/');
    memcpy(cursor, spelling->text + 1, 4);
    print_expression(p, without_splat(p, operation, operation->operands[1], left), spelling->right);
}

static void print_infix(Printer *p, Value value, uint32_t place) {
    const Spelling *spelling = p->plans[value].spelling;
    if (UNLIKELY(!(spelling->outermost & place))) {
        print_in_parentheses(p, value);
        return;
    }
    if (UNLIKELY(p->minifier)) {
        print_minified_infix(p, &p->code[value], spelling);
        return;
    }
    const Value *operands = p->code[value].operands;
    print_expression(p, operands[0], spelling->left);
    put_spelling(p, spelling);
    print_expression(p, operands[1], spelling->right);
}

static void print_bracket_operator(Printer *p, Value end, uint32_t kind) {
    Value opening = p->plans[end].link;
    Value condition = p->code[opening].operands[0];
    Value first = p->code[p->plans[opening].link].operands[0];
    Value second = p->code[end].operands[0];
    if (kind == CONDITIONAL) {
        print_expression(p, condition, AS_CONDITION | LOGICAL_AND | LOGICAL_OR);
        put(p, " ? ");
        print_expression(p, first, AS_CONDITION);
        put(p, " : ");
        print_expression(p, second, AS_CONDITION | CONDITIONAL);
        return;
    }
    print_expression(p, condition, AS_CONDITION | kind);
    put_bytes(p, kind == LOGICAL_AND ? " && " : " || ", 4);
    print_expression(p, kind == LOGICAL_AND ? first : second, AS_CONDITION);
}

static void print_rare_form(Printer *p, Value value, uint32_t place) {
    const Spelling *spelling = p->plans[value].spelling;
    const Instruction *instruction = &p->code[value];
    if (!(spelling->outermost & place)) {
        print_in_parentheses(p, value);
    } else if (spelling->form == FORM_CUSTOM) {
        spelling->print(p, instruction);
    } else if (spelling->form == FORM_PATTERN) {
        print_pattern(p, spelling->pattern, instruction);
    } else if (spelling->form == FORM_PREFIX) {
        put_spelling(p, spelling);
        print_expression(p, instruction->operands[0], spelling->right);
    } else {
        print_bracket_operator(p, value, spelling->outermost);
    }
}

// One jump for each part of an expression, since the processor foresees few of them.
static PrintForm *const form_printers[FORM_STORE] = {
    [FORM_CALL] = print_call,
    [FORM_INFIX] = print_infix,
    [FORM_PREFIX] = print_rare_form,
    [FORM_PATTERN] = print_rare_form,
    [FORM_CUSTOM] = print_rare_form,
    [FORM_CONSTANT] = print_constant,
    [FORM_NAME] = print_name,
    [FORM_ALIAS] = print_alias,
    [FORM_LOAD] = print_load,
    [FORM_MEMBER] = print_member,
    [FORM_ELEMENT] = print_element,
    [FORM_SWIZZLE] = print_swizzled,
    [FORM_CONSTRUCTOR] = print_constructor,
    [FORM_FUNCTION] = print_function_call,
    [FORM_BRACKET] = print_rare_form,
};

void print_operation(Printer *p, Value value, uint32_t place) {
    form_printers[p->plans[value].spelling->form](p, value, place);
}

// The comparison that is true when this one is false. Floats have none but for equality.
static Op opposite_comparison(const Printer *p, const Instruction *comparison) {
    static const uint16_t opposites[] = {OP_NOT_EQUAL, OP_EQUAL,      OP_GREATER_EQUAL,
                                         OP_GREATER,   OP_LESS_EQUAL, OP_LESS};
    uint32_t index = (uint32_t)comparison->op - OP_EQUAL;
    if (index >= COUNT_OF(opposites) || is_made_of(value_type(p, comparison->operands[0]), FLOATS))
        return OP_NONE;
    return (Op)opposites[index];
}

void print_negated(Printer *p, Value condition) {
    if (is_inlined(p, condition, OP_NOT)) {
        print_expression(p, p->code[condition].operands[0], ANYWHERE);
        return;
    }
    Op opposite = is_constant(condition) ? OP_NONE : opposite_comparison(p, &p->code[condition]);
    if (opposite && is_inlined(p, condition, p->code[condition].op)) {
        p->plans[condition].spelling = &common_spellings[opposite];
        print_operation(p, condition, ANYWHERE);
        return;
    }
    put(p, "!");
    print_expression(p, condition, AS_OPERAND);
}

Value prepare_initializer(Printer *p, FunctionId id) {
    plan_body(p, id, true);
    Value value = first_statement(p, 1);
    for (; p->code[value].op != OP_RETURN; value = first_statement(p, value + 1)) {
        if (p->plans[value].kind != PLAN_BOUND || !is_scalar(p->code[value].type))
            fail(p->module->context, span_at(p->code[value].at),
                 "in %s, this override-expression would nest deeper than the limit of %d",
                 p->dialect->name, DEEPEST_LONE_EXPRESSION);
        p->plans[value].name = claim_inner_name(p, intern_string(p->module, "part"));
        put(p, "override ");
        print_declaration(p, p->code[value].type, p->plans[value].name);
        put_equals(p);
        print_operation(p, value, ANYWHERE);
        end_statement(p);
    }
    return p->code[value].operands[0];
}
