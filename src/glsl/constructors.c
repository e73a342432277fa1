// Constructors (GLSL 5.4).
#include "glsl/parser.h"

typedef struct Construction {
    Type type;
    uint32_t at;
    const Operand *arguments;
    uint32_t count;
} Construction;

static Value component_of(Parser *p, Value composite, uint32_t index) {
    if (is_scalar(type_of(&p->b, composite)))
        return composite;
    return is_constant(composite) ? constant_element(p->module, composite, index)
                                  : emit_part(&p->b, composite, index);
}

static Value leading_components(Parser *p, Value vector, uint32_t count) {
    Type type = type_of(&p->b, vector);
    if (count == rows_of(type))
        return vector;
    if (count == 1)
        return component_of(p, vector, 0);
    return fold_or_emit(p, OP_SWIZZLE, VECTOR_TYPE(scalar_of(type), count), SWIZZLE_IN_ORDER(count),
                        vector, 0);
}

// Cuts the arguments into scalars and vectors that have exactly the components needed, and returns
// how many of those there are.
static uint32_t gather_parts(Parser *p, const Construction *c, Value *parts) {
    uint32_t needed = rows_of(c->type) * columns_of(c->type);
    uint32_t missing = needed;
    uint32_t count = 0;
    for (const Operand *argument = c->arguments; argument < c->arguments + c->count; argument++) {
        if (!missing)
            REFUSE(p, argument->at, "%s has all its components before this argument",
                   glsl_type_text(p, c->type));
        if (is_matrix(argument->type) && is_matrix(c->type))
            REFUSE(p, argument->at, "a matrix that is made from a matrix has no other arguments");
        for (uint32_t column = 0; missing && column < columns_of(argument->type); column++) {
            Value part = is_matrix(argument->type) ? component_of(p, argument->value, column)
                                                   : argument->value;
            if (rows_of(argument->type) > missing)
                part = leading_components(p, part, missing);
            missing -= smaller_of(rows_of(argument->type), missing);
            parts[count++] = scalar_of(argument->type) == scalar_of(c->type)
                                 ? part
                                 : glsl_convert_scalars(p, part, scalar_of(c->type));
        }
    }
    if (missing && (count > 1 || missing != needed - 1))
        REFUSE(p, c->at, "%s needs %u components, but these arguments have %u",
               glsl_type_text(p, c->type), needed, needed - missing);
    return count;
}

// What `source` does not cover is the identity's, scaled by `diagonal`.
static Value fill_matrix(Parser *p, Type type, Value source, Value diagonal) {
    Type from = source ? type_of(&p->b, source) : 0;
    Value zero = zero_constant(p->module, scalar_of(type));
    Value columns[4];
    for (uint32_t column = 0; column < columns_of(type); column++) {
        Value parts[4];
        uint32_t count = 0;
        uint32_t row = 0;
        if (source && column < columns_of(from)) {
            row = smaller_of(rows_of(from), rows_of(type));
            parts[count++] = leading_components(p, component_of(p, source, column), row);
        }
        for (; row < rows_of(type); row++)
            parts[count++] = row == column ? diagonal : zero;
        columns[column] =
            count == 1 ? parts[0] : glsl_compose(p, fixed_types[type].element, parts, count);
    }
    return glsl_compose(p, type, columns, columns_of(type));
}

static Value construct_matrix(Parser *p, const Construction *c) {
    Type type = c->type;
    if (c->count == 1 && is_matrix(c->arguments->type)) {
        Value source = glsl_convert_scalars(p, c->arguments->value, scalar_of(type));
        return type_of(&p->b, source) == type
                   ? source
                   : fill_matrix(p, type, source, float_constant(p->module, scalar_of(type), 1));
    }
    Value parts[16];
    uint32_t count = gather_parts(p, c, parts);
    if (count == 1 && is_scalar(c->arguments->type))
        return fill_matrix(p, type, 0, parts[0]);
    bool are_columns = true;
    for (uint32_t i = 0; i < count; i++)
        are_columns &= type_of(&p->b, parts[i]) == fixed_types[type].element;
    if (are_columns)
        return glsl_compose(p, type, parts, count);
    Value scalars[16];
    uint32_t filled = 0;
    for (uint32_t i = 0; i < count; i++)
        for (uint32_t row = 0; row < rows_of(type_of(&p->b, parts[i])); row++)
            scalars[filled++] = component_of(p, parts[i], row);
    return glsl_compose(p, type, scalars, filled);
}

// GL_EXT_buffer_reference: a reference and its address, as a uint64_t or a uvec2.
static Value convert_reference(Parser *p, const Construction *c) {
    enum { ADDRESS = VECTOR_TYPE(TYPE_U32, 2) };
    Value value = c->arguments->value;
    Type from = c->arguments->type;
    if (glsl_is_reference(p, from))
        value = emit_member(&p->b, value, 0);
    else
        value = from == ADDRESS ? value : glsl_try_implicit(p, value, TYPE_U64);
    if (!value || c->count > 1 ||
        (c->type != ADDRESS && c->type != TYPE_U64 && !glsl_is_reference(p, c->type)))
        REFUSE(p, c->at,
               "a buffer reference converts only to and from another, a uint64_t and a uvec2");
    value = emit_bitcast(&p->b, value, c->type == TYPE_U64 ? TYPE_U64 : ADDRESS);
    return is_numeric(c->type) ? value : emit_construct(&p->b, c->type, &value, 1);
}

NEVER_INLINE static Value construct_numeric(Parser *p, const Construction *c) {
    for (const Operand *argument = c->arguments; argument < c->arguments + c->count; argument++) {
        if (is_numeric(argument->type))
            continue;
        if (glsl_is_reference(p, c->arguments->type))
            return convert_reference(p, c);
        REFUSE(p, argument->at, "%s cannot be made from %s", glsl_type_text(p, c->type),
               glsl_type_text(p, argument->type));
    }
    if (is_matrix(c->type))
        return construct_matrix(p, c);
    Value parts[4];
    uint32_t count = gather_parts(p, c, parts);
    return count == 1 ? emit_splat(&p->b, parts[0], rows_of(c->type))
                      : glsl_compose(p, c->type, parts, count);
}

static Value construct_aggregate(Parser *p, const Construction *c) {
    Type type = c->type;
    if (kind_of(p->module, type) == KIND_ARRAY) {
        TypeInfo info = *type_info(p->module, type);
        Type element = glsl_sized_like(p, info.element, c->arguments->type);
        type = array_type(p->module, element, info.count ? info.count : c->count, c->at);
    }
    uint32_t count = type_info(p->module, type)->count;
    if (count != c->count)
        REFUSE(p, c->at, "%s needs %u argument%s, not %u", glsl_type_text(p, type), count,
               count == 1 ? "" : "s", c->count);
    uint32_t first = p->values.count;
    for (uint32_t i = 0; i < count; i++) {
        Value part =
            glsl_implicit(p, c->arguments[i], part_type(p->module, type, i), "this argument");
        ARRAY_PUSH(p->context, &p->values, part);
    }
    p->values.count = first;
    return glsl_compose(p, type, p->values.items + first, count);
}

// `sampler2D(texture, sampler)` is no value in the IR: the builtin that takes it uses the two.
static Operand combine_sampler(Parser *p, const Construction *c) {
    TypeInfo info = *type_info(p->module, c->type);
    if (info.kind != KIND_TEXTURE || !(info.texture.flags & TEXTURE_COMBINED))
        REFUSE(p, c->at, "%s has no constructor", glsl_type_text(p, c->type));
    info.texture.flags &= (uint8_t)~(TEXTURE_COMBINED | TEXTURE_DEPTH);
    Type texture = texture_type(p->module, info.element, info.texture);
    if (c->count != 2 || c->arguments[0].type != texture || c->arguments[1].type != TYPE_SAMPLER)
        REFUSE(p, c->at, "%s is made from a %s and a sampler", glsl_type_text(p, c->type),
               glsl_type_text(p, texture));
    ARRAY_PUSH(p->context, &p->bundles, (Bundle){c->arguments[0].value, c->arguments[1].value});
    return (Operand){p->bundles.count - 1, c->type, c->at, OPERAND_BUNDLE};
}

Operand glsl_parse_constructor(Parser *p, Type type, uint32_t at) {
    uint32_t first = glsl_parse_arguments(p, 0);
    Construction c = {type, at, p->arguments.items + first, p->arguments.count - first};
    p->arguments.count = first;
    p->b.at = at;
    if (!c.count || type == TYPE_VOID)
        REFUSE(p, at, "%s", c.count ? "void has no constructor" : "a constructor needs arguments");
    if (is_numeric(type))
        return (Operand){construct_numeric(p, &c), type, at};
    if (type_has(p->module, type, HAS_HANDLE))
        return combine_sampler(p, &c);
    if (kind_of(p->module, type) == KIND_COOPERATIVE_MATRIX) {
        Value matrix = c.count == 1 ? glsl_construct_matrix(p, type, c.arguments->value) : 0;
        if (!matrix)
            REFUSE(
                p, at,
                "a cooperative matrix is made from a scalar, or from one of its own shape and use");
        return (Operand){matrix, type, at};
    }
    return value_operand(
        p, glsl_is_reference(p, type) ? convert_reference(p, &c) : construct_aggregate(p, &c), at);
}
