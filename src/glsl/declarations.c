// The grammar of declarations (GLSL chapter 4), and those of constants and local variables.
#include "glsl/parser.h"

// ---- Initial values ----

// '{' initializer % ',' ','? '}'. Without any, it is zero, as GL_EXT_null_initializer has it.
static Value parse_initializer_list(Parser *p, Type *type) {
    Module *module = p->module;
    uint32_t at = p->next++->at;
    TypeInfo info = *type_info(module, *type);
    if (!(info.flags & NOT_CONSTRUCTIBLE) && accept_token(p, TOKEN_RIGHT_BRACE))
        return zero_constant(module, *type);
    if (info.kind == KIND_SCALAR || info.kind == KIND_COOPERATIVE_MATRIX ||
        (info.flags & NOT_CONSTRUCTIBLE & ~HAS_RUNTIME_SIZE) || glsl_is_reference(p, *type))
        REFUSE(p, at, "%s cannot be initialised by a list", glsl_type_text(p, *type));
    uint32_t first = p->values.count;
    uint32_t count = 0;
    enter_nesting(p);
    do {
        if (info.count && count == info.count)
            REFUSE(p, p->next->at, "%s has only %u parts", glsl_type_text(p, *type), info.count);
        Type part = info.kind == KIND_STRUCT ? info.members[count].type : info.element;
        Value value = glsl_parse_initializer(p, &part);
        ARRAY_PUSH(p->context, &p->values, value);
        info.element = part;
        count++;
    } while (accept_token(p, TOKEN_COMMA) && p->next->kind != TOKEN_RIGHT_BRACE);
    expect_token(p, TOKEN_RIGHT_BRACE);
    p->depth--;
    if (count < info.count)
        REFUSE(p, at, "%s has %u parts, but this list has %u", glsl_type_text(p, *type), info.count,
               count);
    if (info.kind == KIND_ARRAY)
        *type = array_type(module, info.element, count, at);
    p->values.count = first;
    return glsl_compose(p, *type, p->values.items + first, count);
}

Value glsl_parse_initializer(Parser *p, Type *type) {
    if (p->next->kind == TOKEN_LEFT_BRACE)
        return parse_initializer_list(p, type);
    Operand operand = glsl_parse_assignment(p);
    if (operand.type == *type)
        return value_of(p, operand);
    *type = glsl_sized_like(p, *type, operand.type);
    return glsl_implicit(p, operand, *type, "the initial value");
}

// ---- Constants and local variables ----

void glsl_declare_local(Parser *p, Token name, Type type, Value initial, bool is_read_only) {
    Builder *b = &p->b;
    if (!is_numeric(type) && type != TYPE_RAY_QUERY && type_has(p->module, type, NOT_CONSTRUCTIBLE))
        REFUSE(p, name.at, "a local variable cannot be %s", glsl_type_text(p, type));
    b->at = name.at;
    // A later case of the switch can see it, so it will be moved before them all.
    bool is_shared = p->flow.is_in_switch && p->depth == p->flow.switch_depth;
    if (is_read_only && !is_shared) {
        glsl_declare(p, name, SYMBOL_LOCAL, type,
                     emit_typed(b, OP_LET, type, name.value, initial, 0))
            ->flags = OPERAND_READ_ONLY;
        return;
    }
    Value variable = emit_variable(b, name.value, type, is_shared ? 0 : initial);
    if (is_shared) {
        ARRAY_PUSH(p->context, &p->case_variables, variable);
        if (initial)
            emit_store(b, variable, initial);
    }
    glsl_declare(p, name, SYMBOL_LOCAL, type, variable)->flags =
        OPERAND_PLACE | (is_read_only ? OPERAND_READ_ONLY : 0);
}

// Stages share a constant by its id, and so does a workgroup size.
static void declare_specialisation_constant(Parser *p, uint32_t key, Token name, Type type,
                                            Value initial) {
    if (!is_scalar(type) || !initial)
        REFUSE(p, name.at, "a specialisation constant must be a scalar with a constant default");
    OverrideId id =
        glsl_numbered_override(p, (Override){name.value, type, name.at, true, key, initial});
    Override *override = override_at(p->module, id);
    bool is_size = override->at == p->shader.stage_layouts.at && is_made_of(type, INTEGERS);
    if (is_size && !override->is_settled)
        override->constant = glsl_convert_scalars(p, initial, override->type);
    else if (!is_size && override->at != name.at &&
             (id >= p->shader.first_override || override->constant != initial))
        REFUSE(p, name.at, "the constant_id %u belongs to another constant already", key);
    glsl_declare(p, name, SYMBOL_OVERRIDE, type, id);
}

// Returns false if its value is only known when the shader runs.
static bool declare_constant(Parser *p, Token name, Type type, Value start, Value initial) {
    if (is_constant(initial)) {
        glsl_declare(p, name, SYMBOL_LOCAL, type, initial);
        if (!p->is_in_function)
            ARRAY_PUSH(p->context, &p->module->named_constants,
                       (NamedConstant){name.value, initial, name.at});
        return true;
    }
    OverrideId id =
        p->module->overrides.count > 1 ? glsl_extract_override(p, start, initial, name.at) : 0;
    if (id)
        glsl_declare(p, name, SYMBOL_OVERRIDE, type, id);
    return id;
}

static void declare_variable(Parser *p, const Qualifiers *qualifiers, Token name, Type type,
                             Value initial) {
    if (p->is_in_function)
        glsl_declare_local(p, name, type, initial, qualifiers->words & WORD_CONST);
    else
        glsl_declare_global(p, qualifiers, name, type, initial);
    if ((qualifiers->words & WORD_RELAXED) || p->shader.relaxes_floats)
        glsl_relax_variable(p, qualifiers->words, name);
}

// dimensions ('=' initializer)?
static void parse_declarator(Parser *p, const Qualifiers *qualifiers, Type type, Token name) {
    if (p->next->kind == TOKEN_LEFT_BRACKET)
        type = glsl_parse_dimensions(p, type, qualifiers->words & WORD_SHARED);
    if (type == TYPE_VOID)
        REFUSE(p, name.at, "a variable cannot be void");
    Value start = p->b.count;
    Value initial = accept_token(p, TOKEN_ASSIGN) ? glsl_parse_initializer(p, &type) : 0;
    bool is_const = qualifiers->words & WORD_CONST;
    if (is_const && !initial)
        REFUSE(p, name.at, "the constant %s needs a value", glsl_token_text(p->module, name));
    if (is_const || p->is_in_function)
        allow_qualifiers(p, qualifiers,
                         WORD_CONST | (glsl_is_reference(p, type) ? MEMORY_WORDS : 0),
                         p->is_in_function ? 0 : LAYOUT_BIT(LAYOUT_CONSTANT_ID),
                         is_const ? "a constant" : "a local variable");
    if (is_const)
        glsl_note_constant_precision(p, qualifiers->words, type);
    if (is_const && has_layout(qualifiers, LAYOUT_CONSTANT_ID))
        declare_specialisation_constant(p, qualifiers->values[LAYOUT_CONSTANT_ID], name, type,
                                        glsl_settle(p, start, initial));
    else if (!is_const || !declare_constant(p, name, type, start, initial))
        declare_variable(p, qualifiers, name, type, initial);
}

// ---- Declarations that have only qualifiers ----

static void set_stage_layouts(Parser *p, const Qualifiers *qualifiers) {
    Shader *shader = &p->shader;
    Qualifiers *own = &shader->stage_layouts;
    uint32_t allowed = has_workgroups(shader->stage) ? SIZE_LAYOUTS : 0;
    if (shader->stage == KRAIT_FRAGMENT)
        allowed = LAYOUT_BIT(LAYOUT_EARLY_TESTS);
    if (shader->stage == KRAIT_VERTEX) // In other languages, only the host says how many.
        allowed = LAYOUT_BIT(LAYOUT_VIEW_COUNT);
    if (qualifiers->words & WORD_OUT)
        allowed = shader->stage == KRAIT_MESH ? MESH_LAYOUTS : 0;
    allow_qualifiers(p, qualifiers, WORD_IN | WORD_OUT, allowed, "this stage");
    for (uint32_t given = qualifiers->layouts & (SIZE_LAYOUTS | MESH_LAYOUTS); given;
         given &= given - 1) {
        Layout layout = lowest_bit(given);
        if (layout_or(own, layout, qualifiers->values[layout]) != qualifiers->values[layout])
            REFUSE(p, qualifiers->at, "this layout has already been given another value");
        if (shader->has_read_size && (SIZE_LAYOUTS & ~own->layouts & LAYOUT_BIT(layout)))
            REFUSE(p, qualifiers->at, "the workgroup size has already been used");
        set_layout(own, layout, qualifiers->values[layout]);
    }
    own->layouts |= qualifiers->layouts;
    own->at = own->at == NOWHERE ? qualifiers->at : own->at;
}

static void set_defaults(Parser *p, Qualifiers *qualifiers) {
    if (qualifiers->words & (WORD_IN | WORD_OUT)) {
        set_stage_layouts(p, qualifiers);
        return;
    }
    allow_qualifiers(p, qualifiers, WORD_UNIFORM | WORD_BUFFER, MEMORY_LAYOUTS,
                     "a declaration without a type");
    Qualifiers *defaults =
        qualifiers->words & WORD_BUFFER ? &p->shader.buffer_defaults : &p->shader.uniform_defaults;
    glsl_inherit_layouts(qualifiers, defaults, MEMORY_LAYOUTS);
    *defaults = *qualifiers;
}

// `invariant position, colour;`
static void qualify_again(Parser *p, const Qualifiers *qualifiers) {
    allow_qualifiers(p, qualifiers, WORD_INVARIANT, 0, "a variable that is declared already");
    do {
        Token name = expect_identifier(p);
        const Symbol *symbol = symbol_of(p, name.value);
        if (!symbol && name.kind != TOKEN_VARIABLE)
            glsl_refuse_undeclared(p, name);
        if (!symbol)
            glsl_redeclare_builtin(p, qualifiers, name, 0);
    } while (accept_token(p, TOKEN_COMMA));
    expect_token(p, TOKEN_SEMICOLON);
}

// 'precision' qualifier type ';'
static void parse_precision(Parser *p) {
    Qualifiers qualifiers;
    glsl_parse_qualifiers(p, &qualifiers);
    if (!(qualifiers.words & WORD_PRECISION))
        glsl_expected(p, "'highp', 'mediump' or 'lowp'");
    if (!accept_token(p, TOKEN_OPAQUE_TYPE) && glsl_parse_type(p) == TYPE_F32)
        glsl_set_float_precision(p, qualifiers.words);
    expect_token(p, TOKEN_SEMICOLON);
}

// ---- Any declaration ----

static void skip_type_arguments(Parser *p) {
    while (p->next->kind != TOKEN_END && p->next->kind != TOKEN_SEMICOLON &&
           !accept_token(p, TOKEN_GREATER))
        glsl_skip_brackets(p);
}

bool glsl_starts_declaration(Parser *p) {
    const Token *start = p->next;
    uint32_t meaning = meaning_of(p, *start);
    if (meaning == TOKEN_LATER_QUALIFIER || meaning == TOKEN_LAYOUT)
        return (start[1].kind == TOKEN_LEFT_PARENTHESIS) == (meaning == TOKEN_LAYOUT) &&
               (meaning == TOKEN_LAYOUT || start[1].kind >= TOKEN_NAME);
    if (meaning >= TOKEN_QUALIFIER && meaning <= TOKEN_PRECISION)
        return true;
    if (!glsl_starts_type(p, *start))
        return false;
    // A constructor starts with a type too.
    p->next++;
    if (start->kind == TOKEN_LATER_TYPE && p->next->kind == TOKEN_LESS)
        skip_type_arguments(p);
    while (p->next->kind == TOKEN_LEFT_BRACKET)
        glsl_skip_brackets(p);
    bool is_constructor = p->next->kind == TOKEN_LEFT_PARENTHESIS;
    p->next = start;
    return !is_constructor;
}

// Reads what follows the qualifiers, if that is not a type.
static bool parse_without_type(Parser *p, Qualifiers *qualifiers) {
    uint32_t after = p->next[1].kind;
    bool is_name = is_identifier(p->next->kind);
    if (!p->is_in_function && accept_token(p, TOKEN_SEMICOLON))
        set_defaults(p, qualifiers);
    else if (!p->is_in_function && is_name &&
             (after == TOKEN_LEFT_BRACE || has_layout(qualifiers, LAYOUT_REFERENCE)))
        glsl_parse_block(p, qualifiers);
    else if (is_name && (after == TOKEN_SEMICOLON || after == TOKEN_COMMA) &&
             !glsl_starts_type(p, *p->next))
        qualify_again(p, qualifiers);
    else
        return false;
    return true;
}

// qualifiers type (function | declarator % ',' ';')
void glsl_parse_declaration(Parser *p) {
    if (accept_token(p, TOKEN_PRECISION)) {
        parse_precision(p);
        return;
    }
    Qualifiers qualifiers;
    glsl_parse_qualifiers(p, &qualifiers);
    if ((qualifiers.words | qualifiers.layouts) && parse_without_type(p, &qualifiers))
        return;
    Type type = glsl_parse_type(p);
    if (accept_token(p, TOKEN_SEMICOLON))
        return;
    Token name = expect_identifier(p);
    if (p->next->kind == TOKEN_LEFT_PARENTHESIS) {
        allow_qualifiers(p, &qualifiers, WORD_CONST, 0, "a function");
        glsl_parse_function(p, type, name);
        return;
    }
    parse_declarator(p, &qualifiers, type, name);
    while (accept_token(p, TOKEN_COMMA))
        parse_declarator(p, &qualifiers, type, expect_identifier(p));
    expect_token(p, TOKEN_SEMICOLON);
}
