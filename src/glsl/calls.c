// Calls: choosing an overload (GLSL 6.1) and passing the arguments.
#include "glsl/builtins.h"

#include "ir/settle.h"

enum { NOT_BUILTIN = FORM_COUNT };

uint32_t glsl_parse_arguments(Parser *p, uint32_t places) {
    uint32_t first = p->arguments.count;
    expect_token(p, TOKEN_LEFT_PARENTHESIS);
    enter_nesting(p); // A call takes about twice the stack of a parenthesis.
    if (p->next->kind == TOKEN_TYPE && word_value(p->module, p->next->value) == TYPE_VOID)
        p->next++;
    else if (p->next->kind != TOKEN_RIGHT_PARENTHESIS)
        do {
            Operand argument = glsl_parse_assignment(p);
            if (!(places & 1) &&
                (is_numeric(argument.type) || !type_has(p->module, argument.type, HAS_HANDLE)))
                argument = (Operand){value_of(p, argument), argument.type, argument.at};
            places = places >> 1 | (places & 1U << 31);
            ARRAY_PUSH(p->context, &p->arguments, argument);
        } while (accept_token(p, TOKEN_COMMA));
    expect_token(p, TOKEN_RIGHT_PARENTHESIS);
    p->depth--;
    return first;
}

typedef struct Arguments {
    const Operand *items;
    uint32_t count;
} Arguments;

// ---- The shader's own functions ----

enum { EXACT = 0, NO_MATCH = INT32_MAX };

// Lower is better: a wider type of the same kind, then another integer, a float, and a double.
static uint32_t conversion_cost(const Parser *p, Type from, Type to) {
    if (!converts_to(p->conversions, from, to))
        return NO_MATCH;
    uint32_t kind = is_made_of(from, FLOATS) != is_made_of(to, FLOATS)
                        ? 2
                        : is_made_of(from, UNSIGNED_INTEGERS) != is_made_of(to, UNSIGNED_INTEGERS);
    return kind * 128 + bit_width(to);
}

static uint32_t argument_cost(const Parser *p, const Formal *formal, Type given) {
    if (formal->type == given || glsl_image_suits(p->module, given, formal->type))
        return EXACT;
    if (!(formal->words & WORD_OUT))
        return conversion_cost(p, given, formal->type);
    return formal->words & WORD_IN ? NO_MATCH : conversion_cost(p, formal->type, given);
}

// That of its worst argument.
static uint32_t overload_cost(const Parser *p, const Overload *overload, Arguments arguments) {
    uint32_t worst = overload->count == arguments.count ? EXACT : NO_MATCH;
    for (uint32_t i = 0; worst != NO_MATCH && i < arguments.count; i++)
        worst = larger_of(worst, argument_cost(p, &overload->formals[i], arguments.items[i].type));
    return worst;
}

static bool is_better(const Parser *p, const Overload *a, const Overload *b, Arguments arguments) {
    bool has_better = false;
    for (uint32_t i = 0; i < arguments.count; i++) {
        uint32_t first = argument_cost(p, &a->formals[i], arguments.items[i].type);
        uint32_t second = argument_cost(p, &b->formals[i], arguments.items[i].type);
        if (first > second)
            return false;
        has_better |= first < second;
    }
    return has_better;
}

// The latest overload that the arguments might fit, or zero.
static uint32_t find_alike_overloads(Parser *p, const Symbol *function, Arguments arguments) {
    if (!p->overloads.items[function->id].earlier)
        return function->id;
    uint64_t key = overloads_key(p, function);
    for (uint32_t i = 0; i < arguments.count; i++)
        key = glsl_add_outline(p->module, key, arguments.items[i].type);
    uint32_t id = *glsl_note(p, NOTE_OVERLOADS, key);
    return p->overloads.items[id].name == function->name ? id : 0;
}

static const Overload *exact_overload(const Parser *p, uint32_t latest, Arguments arguments) {
    for (uint32_t id = latest; id; id = p->overloads.items[id].alike)
        if (overload_cost(p, &p->overloads.items[id], arguments) == EXACT)
            return &p->overloads.items[id];
    return NULL;
}

static const Overload *best_overload(Parser *p, Token name, uint32_t latest, Arguments arguments) {
    const Overload *all = p->overloads.items;
    const Overload *best = NULL;
    for (uint32_t id = latest; id; id = all[id].alike)
        if (overload_cost(p, &all[id], arguments) != NO_MATCH &&
            (!best || is_better(p, &all[id], best, arguments)))
            best = &all[id];
    for (uint32_t id = latest; best && id; id = all[id].alike)
        if (&all[id] != best && overload_cost(p, &all[id], arguments) != NO_MATCH &&
            !is_better(p, best, &all[id], arguments))
            REFUSE(p, name.at,
                   "this call is ambiguous: several overloads of %s fit it equally well",
                   glsl_token_text(p->module, name));
    return best;
}

// An `out` argument is copied out, unless it is a variable that the callee cannot reach otherwise.
static bool can_pass_itself(const Parser *p, Arguments arguments, uint32_t index, Type type) {
    const Operand *argument = &arguments.items[index];
    const Instruction *source = &p->b.code[argument->value];
    if (argument->swizzle || argument->type != type ||
        (source->op != OP_VARIABLE && source->op != OP_PARAMETER))
        return false;
    for (const Operand *other = arguments.items; other < arguments.items + arguments.count; other++)
        if (other != argument && other->flags == OPERAND_PLACE &&
            pointer_root(p->b.code, other->value) == argument->value)
            return false;
    return true;
}

static void pass_argument(Parser *p, const Formal *formal, Arguments arguments, uint32_t index) {
    Operand argument = arguments.items[index];
    Value value = argument.value;
    if (formal->words & WORD_OUT) {
        if (!glsl_check_writable(p, argument) ||
            !can_pass_itself(p, arguments, index, formal->type))
            value = emit_variable(&p->b, formal->name, formal->type,
                                  formal->words & WORD_IN ? value_of(p, argument) : 0);
    } else if (is_numeric(formal->type) || !type_has(p->module, formal->type, HAS_HANDLE)) {
        value = glsl_implicit(p, argument, formal->type, "the argument");
    } else if (is_bundle_type(p->module, formal->type)) {
        glsl_list_bundle_arguments(p, argument);
        return;
    } else if (argument.flags & OPERAND_BUNDLE) {
        REFUSE(p, argument.at,
               "a sampler's constructor can only be an argument of a builtin function");
    } else {
        p->shader.has_image_arguments |= argument.type != formal->type;
    }
    ARRAY_PUSH(p->context, &p->values, value);
}

static Value call_overload(Parser *p, const Overload *overload, Arguments arguments, uint32_t at) {
    // First come the pointers that the `out` arguments are passed as, then all that is passed.
    uint32_t pointers = p->values.count;
    uint32_t first = pointers + arguments.count;
    ARRAY_RESERVE(p->context, &p->values, arguments.count + 1);
    p->values.count = first;
    for (uint32_t i = 0; i < arguments.count; i++) {
        pass_argument(p, &overload->formals[i], arguments, i);
        p->values.items[pointers + i] = ARRAY_LAST(&p->values);
    }
    p->b.at = at;
    Value result =
        emit_call(&p->b, overload->function, p->values.items + first, p->values.count - first);
    for (uint32_t i = 0; i < arguments.count; i++) {
        Value pointer = p->values.items[pointers + i];
        if ((overload->formals[i].words & WORD_OUT) && pointer != arguments.items[i].value)
            glsl_store(p, arguments.items[i],
                       glsl_try_implicit(p, emit_load(&p->b, pointer), arguments.items[i].type));
    }
    p->values.count = pointers;
    return result;
}

// ---- Builtin functions ----

bool glsl_old_texture_function(const Module *module, Token word) {
    uint32_t value = word_value(module, word.value);
    return word.kind == TOKEN_OPAQUE_TYPE && (value & 0xFF) == TYPE_F32 && value >> 12 == 0;
}

Value glsl_take(Call *call, Type type) {
    const Operand *argument = call->next;
    if (argument < call->end && converts_to(call->p->conversions, argument->type, type)) {
        call->next++;
        return glsl_implicit(call->p, *argument, type, "the argument");
    }
    call->has_failed = true;
    return zero_constant(call->p->module, type);
}

Value glsl_take_constant(Call *call, Type type, const char *role) {
    Value value = glsl_take(call, type);
    if (!is_constant(value) && call->b->code[value].op == OP_OVERRIDE)
        value = fold_code(call->p->module, call->b->code, value, value + 1, value);
    if (!is_constant(value))
        REFUSE(call->p, call->next[-1].at, "%s must be a constant", role);
    return value;
}

void glsl_require_stage(const Call *call, krait_stage stage) {
    krait_stage own = call->p->shader.stage;
    if (stage == KRAIT_COMPUTE ? !has_workgroups(own) : own != stage)
        REFUSE(call->p, call->name.at, "%s is only for %s shaders",
               glsl_token_text(call->p->module, call->name), stage_names[stage]);
}

void glsl_require_operation(const Call *call) {
    krait_stage stage = call->p->shader.stage;
    if (!stage_has_operation(stage, call->op, 0))
        REFUSE(call->p, call->name.at, "%s shaders have no %s", stage_names[stage],
               glsl_token_text(call->p->module, call->name));
}

static Value call_form(Call *call, Form form) {
    if (form < FORM_ATOMIC)
        return glsl_call_math(call, form);
    if (form < FORM_SUBGROUP)
        return glsl_call_memory(call, form);
    switch (form) {
    case FORM_MESH: return glsl_call_mesh(call);
    case FORM_RAY_QUERY: return glsl_call_ray_query(call);
    case FORM_RAY_PIPELINE: return glsl_call_ray_pipeline(call);
    case FORM_MATRIX: return glsl_call_matrix(call);
    default:
        return form < FORM_SAMPLE ? glsl_call_subgroup(call, form) : glsl_call_texture(call, form);
    }
}

static Value call_builtin(Parser *p, Token name, uint32_t word, Arguments arguments) {
    Call call = {p,
                 &p->b,
                 name,
                 word >> 6 & 1023,
                 word >> 16,
                 arguments.items,
                 arguments.items + arguments.count};
    Value start = p->b.count;
    p->b.at = name.at;
    Value result = call_form(&call, word & 63);
    if (!result || !is_complete(&call)) {
        p->b.count = start;
        return 0;
    }
    for (uint32_t i = 0; i < arguments.count; i++)
        if (!is_constant(arguments.items[i].value))
            return result;
    return result == NO_RESULT ? result : glsl_fold(p, start, result);
}

// ---- Either ----

static const char *signature_text(Parser *p, Token name, const Overload *overload,
                                  Arguments arguments) {
    const char *text = "";
    for (uint32_t i = 0; i < (overload ? overload->count : arguments.count); i++)
        text = format_text(
            p->context, "%s%s%s", text, i ? ", " : "",
            glsl_type_text(p, overload ? overload->formals[i].type : arguments.items[i].type));
    return format_text(p->context, "%s(%s)", name_text(p->module, name.value), text);
}

COLD static _Noreturn void refuse_call(Parser *p, Token name, uint32_t latest,
                                       Arguments arguments) {
    enum { MOST_LISTED = 6, MOST_NAMED_ARGUMENTS = 32 };
    arguments.count = smaller_of(arguments.count, MOST_NAMED_ARGUMENTS);
    report(p->context, KRAIT_ERROR, span_at(name.at), "no overload fits the call %s",
           signature_text(p, name, NULL, arguments));
    for (uint32_t id = latest, count = 0; id && count < MOST_LISTED;
         id = p->overloads.items[id].earlier, count++)
        report(p->context, KRAIT_NOTE,
               span_at(function_at(p->module, p->overloads.items[id].function)->at), "there is %s",
               signature_text(p, name, &p->overloads.items[id], arguments));
    leave(p->context);
}

// A shader may add overloads to a builtin. An exact match comes first, and then the shader's own.
NEVER_INLINE static Value resolve_call(Parser *p, Token name, uint32_t latest, uint32_t word,
                                       Arguments arguments) {
    uint32_t alike = latest ? find_alike_overloads(p, symbol_of(p, name.value), arguments) : 0;
    const Overload *overload = exact_overload(p, alike, arguments);
    Value result = 0;
    if (!overload && latest && word != NOT_BUILTIN) {
        p->conversions = &no_conversions;
        result = call_builtin(p, name, word, arguments);
        p->conversions = glsl_conversions(&p->shader.unit);
    }
    if (!overload && !result && alike)
        overload = best_overload(p, name, alike, arguments);
    if (overload)
        return call_overload(p, overload, arguments, name.at);
    if (!result && word != NOT_BUILTIN)
        result = call_builtin(p, name, word, arguments);
    if (!result)
        refuse_call(p, name, latest, arguments);
    return result;
}

static uint32_t builtin_word(const Parser *p, Token name) {
    if (name.kind == TOKEN_FUNCTION)
        return word_value(p->module, name.value);
    return glsl_old_texture_function(p->module, name) ? FUNCTION(FORM_SAMPLE, OP_NONE, 0)
                                                      : NOT_BUILTIN;
}

static uint32_t place_arguments(uint32_t word) {
    switch (word & 63) {
    case FORM_SPLIT: return 1 << 1;
    case FORM_WIDE: return 1 << 2 | 1 << 3;
    case FORM_MATRIX:
        return (word >> 6 & 1023) == OP_COOPERATIVE_MULTIPLY_ADD ? 0 : 1 << 0 | 1 << 1;
    case FORM_RAY_QUERY: return (word >> 6 & 1023) == OP_RAY_QUERY_CANDIDATE_VERTICES ? 1 << 2 : 0;
    case FORM_ATOMIC:
    case FORM_INTERPOLATE: return 1 << 0;
    default: return 0;
    }
}

Operand glsl_parse_call(Parser *p, Token name) {
    if (p->next->kind != TOKEN_LEFT_PARENTHESIS)
        REFUSE(p, name.at, "%s is a function, so '(' must follow it",
               glsl_token_text(p->module, name));
    const Symbol *symbol = symbol_of(p, name.value);
    uint32_t latest = symbol ? symbol->id : 0;
    uint32_t word = builtin_word(p, name);
    if ((word & 63) == FORM_PRINT && p->next[1].kind == TOKEN_STRING)
        return (Operand){glsl_parse_print(p, name), TYPE_VOID, name.at};
    uint32_t first = glsl_parse_arguments(p, (symbol ? symbol->member : 0) | place_arguments(word));
    Value result = resolve_call(
        p, name, latest, word, (Arguments){p->arguments.items + first, p->arguments.count - first});
    p->arguments.count = first;
    return result == NO_RESULT ? (Operand){0, TYPE_VOID, name.at}
                               : value_operand(p, result, name.at);
}
