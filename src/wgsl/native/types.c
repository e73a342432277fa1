// wgpu's types and constants: rays, cooperative matrices and binding arrays.
#include "wgsl/parser.h"

#include "ir/native.h"

static void require_rays(Parser *p, const Token *name) {
    if (!(p->features & KRAIT_FEATURE_WGPU_RAY_TRACING_PIPELINE))
        require_features(p, KRAIT_FEATURE_WGPU_RAY_QUERY, name);
}

Expression use_ray_constant(Parser *p, const Token *name) {
    require_rays(p, name);
    return (Expression){u32_constant(p->module, word_of(p, name)->value), TYPE_U32};
}

static Type parse_vertex_return(Parser *p) {
    if (!accept_token(p, TOKEN_OPEN_TEMPLATE))
        return 0;
    if (!next_is(p, TOKEN_NAME) || !is_spelt(p, p->token, "vertex_return"))
        refuse_token(p, "'vertex_return'");
    require_features(p, KRAIT_FEATURE_WGPU_RAY_QUERY_VERTEX_RETURN, p->token++);
    close_template(p);
    return WITH_VERTEX_RETURN;
}

static Type parse_cooperative_matrix(Parser *p, const Token *name, uint32_t side) {
    static const char *const roles[] = {"A", "B", "C"};
    require_features(p, KRAIT_FEATURE_WGPU_COOPERATIVE_MATRIX, name);
    const Token *start =
        expect_token(p, TOKEN_OPEN_TEMPLATE, "a template list such as '<f32, A>'") + 1;
    Type scalar = parse_template_type(p);
    if (scalar != TYPE_F32 && scalar != TYPE_F16)
        fail(p->context, span_from(p, start), "a cooperative matrix must hold f32 or f16, not %s",
             type_name(p->module, scalar));
    expect_token(p, TOKEN_COMMA, "',' and a role");
    for (uint32_t role = 0; role < COUNT_OF(roles) && next_is(p, TOKEN_NAME); role++) {
        if (is_spelt(p, p->token, roles[role])) {
            p->token++;
            close_template(p);
            return cooperative_matrix_type(p->module, (Cooperative){scalar, side, side, role});
        }
    }
    refuse_token(p, "the role 'A', 'B' or 'C'");
}

Type parse_native_type(Parser *p, const Token *name, NativeType which) {
    switch (which) {
    case NATIVE_ACCELERATION_STRUCTURE:
        require_rays(p, name);
        return TYPE_ACCELERATION_STRUCTURE + parse_vertex_return(p);
    case NATIVE_RAY_QUERY:
        require_features(p, KRAIT_FEATURE_WGPU_RAY_QUERY, name);
        return TYPE_RAY_QUERY + parse_vertex_return(p);
    case NATIVE_RAY_DESCRIPTION: require_rays(p, name); return ray_description_type(p->module);
    case NATIVE_RAY_INTERSECTION: require_rays(p, name); return ray_intersection_type(p->module);
    case NATIVE_MATRIX_8: return parse_cooperative_matrix(p, name, 8);
    case NATIVE_MATRIX_16: return parse_cooperative_matrix(p, name, 16);
    default:
        fail(p->context, token_span(name),
             "only a variable outside functions can be a binding array");
    }
}

static bool can_be_bound_in_arrays(const TypeInfo *info) {
    if (info->kind == KIND_TEXTURE)
        return !(info->texture.flags & TEXTURE_EXTERNAL);
    return info->kind == KIND_SAMPLER || info->kind == KIND_ACCELERATION_STRUCTURE ||
           info->kind == KIND_STRUCT;
}

// It is an array like any other, and its variable says that the elements are bindings.
static Type parse_binding_array(Parser *p) {
    const Token *name = p->token++;
    require_features(p, KRAIT_FEATURE_WGPU_BINDING_ARRAY, name);
    const Token *start = expect_token(p, TOKEN_OPEN_TEMPLATE, "'<' and a type") + 1;
    Type element = parse_template_type(p);
    if (!can_be_bound_in_arrays(type_info(p->module, element)))
        fail(p->context, span_from(p, start),
             "a binding array holds textures, samplers, acceleration structures or structures, not "
             "%s",
             type_name(p->module, element));
    uint32_t count = 0;
    Early length = list_goes_on(p, TOKEN_CLOSE_TEMPLATE) ? parse_length(p, &count) : (Early){0};
    close_template(p);
    uint32_t stride = type_has(p->module, element, HAS_HANDLE) ? 1 : 0;
    return array_type_with(p->module, element, count, length.override, stride, name->at);
}

Type parse_resource_type(Parser *p, bool *is_binding_array) {
    if (!next_is(p, TOKEN_NAME))
        return parse_type(p);
    const Binding *binding = binding_of(p, p->token);
    const Word *word = word_of(p, p->token);
    *is_binding_array = binding
                            ? binding->kind == BOUND_TYPE && binding->meaning.value
                            : word->kind == WORD_NATIVE_TYPE && word->value == NATIVE_BINDING_ARRAY;
    if (!*is_binding_array)
        return parse_type(p);
    if (!binding)
        return parse_binding_array(p);
    p->token++;
    return binding->meaning.type;
}
