// wgpu's builtin functions: rays, cooperative matrices, texture atomics and debugPrintf.
#include "wgsl/parser.h"

#include "ir/native.h"

// The arguments that have just been read.
typedef struct Call {
    const Token *name;
    Op op;
    Value *arguments;
    uint32_t count;
} Call;

static Call read_call(Parser *p, const Token *name, Op op, uint32_t fewest, uint32_t most) {
    uint32_t first = parse_arguments(p);
    Call call = {name, op, p->operands.items + first, p->operands.count - first};
    if (call.count < fewest || call.count > most)
        refuse_argument_count(p, name, call.count, call.count < fewest ? fewest : most);
    p->b.at = name->at;
    return call;
}

static const TypeInfo *argument_info(const Parser *p, Call call, uint32_t index) {
    return type_info(p->module, pointee_of(type_of(&p->b, call.arguments[index])));
}

static void require_argument(const Parser *p, Call call, uint32_t index, bool fits,
                             const char *wanted) {
    if (!fits)
        fail(p->context, token_span(call.name), "argument %u of '%s' must be %s, not %s", index + 1,
             token_text(p, call.name), wanted,
             type_name(p->module, type_of(&p->b, call.arguments[index])));
}

static Expression emit_native(Parser *p, Op op, Type type, uint32_t detail, const Value *operands,
                              uint32_t count) {
    return (Expression){emit_list(&p->b, op, type, detail, operands, count), type};
}

// ---- Rays ----

// The acceleration structure, and the ray's description after it.
static void check_ray(Parser *p, Call call, uint32_t index, bool returns_vertices) {
    Type given = type_of(&p->b, call.arguments[index]);
    if (given != TYPE_ACCELERATION_STRUCTURE + WITH_VERTEX_RETURN)
        convert_argument(p, call.arguments, index, TYPE_ACCELERATION_STRUCTURE + returns_vertices,
                         call.name);
    convert_argument(p, call.arguments, index + 1, ray_description_type(p->module), call.name);
}

static Expression parse_ray_query_call(Parser *p, const Token *name, Op op) {
    require_features(p, KRAIT_FEATURE_WGPU_RAY_QUERY, name);
    uint32_t count = op == OP_RAY_QUERY_INITIALIZE ? 3 : 1 + (op == OP_RAY_QUERY_GENERATE);
    Call call = read_call(p, name, op, count, count);
    require_argument(p, call, 0, argument_info(p, call, 0)->kind == KIND_RAY_QUERY,
                     "a pointer to a ray_query");
    bool returns_vertices = type_of(&p->b, call.arguments[0]) & WITH_VERTEX_RETURN;
    if (op == OP_RAY_QUERY_COMMITTED_VERTICES || op == OP_RAY_QUERY_CANDIDATE_VERTICES)
        require_argument(p, call, 0, returns_vertices, "a pointer to a ray_query<vertex_return>");
    else if (op == OP_RAY_QUERY_INITIALIZE)
        check_ray(p, call, 1, returns_vertices);
    else if (op == OP_RAY_QUERY_GENERATE)
        convert_argument(p, call.arguments, 1, TYPE_F32, name);
    return emit_native(p, op, ray_query_result_type(p->module, op, 0), 0, call.arguments, count);
}

static Value behind_lets(const Parser *p, Value value) {
    while (!is_constant(value) && p->b.code[value].op == OP_LET)
        value = p->b.code[value].operands[0];
    return value;
}

static Expression parse_trace_ray(Parser *p, const Token *name) {
    require_features(p, KRAIT_FEATURE_WGPU_RAY_TRACING_PIPELINE, name);
    Call call = read_call(p, name, OP_TRACE_RAY, 3, 3);
    check_ray(p, call, 0, false);
    Value payload = behind_lets(p, call.arguments[2]);
    require_argument(p, call, 2,
                     space_of(type_of(&p->b, payload)) >= SPACE_RAY_PAYLOAD &&
                         p->b.code[payload].op == OP_GLOBAL,
                     "the address of a whole ray payload");
    Value operands[] = {call.arguments[0], call.arguments[1], payload,
                        zero_constant(p->module, VECTOR_TYPE(TYPE_U32, 3))};
    return emit_native(p, OP_TRACE_RAY, TYPE_VOID, 0, operands, COUNT_OF(operands));
}

// ---- Cooperative matrices ----

// The argument at `index` is `&array[i]`, and a stride may follow.
static Expression access_matrix(Parser *p, Call call, uint32_t index, Type matrix,
                                bool is_row_major) {
    Cooperative form = cooperative_form(type_info(p->module, matrix));
    Value stored = call.op == OP_COOPERATIVE_STORE ? call.arguments[0] : 0;
    Value stride = u32_constant(p->module, form.rows);
    if (call.count > index + 1) {
        convert_argument(p, call.arguments, index + 1, TYPE_U32, call.name);
        stride = call.arguments[index + 1];
    }
    Value element = behind_lets(p, call.arguments[index]);
    Value access = 0;
    if (!is_constant(element) && pointee_of(type_of(&p->b, element)) == form.scalar) {
        p->b.count -= element == p->b.count - 1; // Nothing else uses it.
        access =
            emit_matrix_access(&p->b, matrix, stored, p->b.code[element], stride, is_row_major);
    }
    require_argument(
        p, call, index, access,
        format_text(p->context,
                    "'&array[index]' for an array of %s in %sstorage or workgroup memory",
                    type_name(p->module, form.scalar), stored ? "writable " : ""));
    return (Expression){access, stored ? TYPE_VOID : matrix};
}

static Expression parse_matrix_load(Parser *p, const Token *name, bool is_row_major) {
    const Token *start = expect_token(p, TOKEN_OPEN_TEMPLATE, "'<' and the type of the matrix") + 1;
    Type matrix = parse_template_type(p);
    if (kind_of(p->module, matrix) != KIND_COOPERATIVE_MATRIX)
        fail(p->context, span_from(p, start), "'%s' gives a cooperative matrix, not %s",
             token_text(p, name), type_name(p->module, matrix));
    close_template(p);
    return access_matrix(p, read_call(p, name, OP_COOPERATIVE_LOAD, 1, 2), 0, matrix, is_row_major);
}

static Type require_matrix(const Parser *p, Call call, uint32_t index) {
    Type type = type_of(&p->b, call.arguments[index]);
    require_argument(p, call, index, kind_of(p->module, type) == KIND_COOPERATIVE_MATRIX,
                     "a cooperative matrix");
    return type;
}

// The sum may be f32 where the factors are f16.
static Expression parse_multiply_add(Parser *p, const Token *name) {
    Call call = read_call(p, name, OP_COOPERATIVE_MULTIPLY_ADD, 3, 3);
    Cooperative first = cooperative_form(type_info(p->module, require_matrix(p, call, 0)));
    Type sum_scalar = type_info(p->module, require_matrix(p, call, 2))->element == TYPE_F32
                          ? TYPE_F32
                          : first.scalar;
    Type wanted = 0;
    for (uint32_t role = COOPERATIVE_A; role <= COOPERATIVE_C; role++) {
        Type scalar = role == COOPERATIVE_C ? sum_scalar : first.scalar;
        wanted =
            cooperative_matrix_type(p->module, (Cooperative){scalar, first.rows, first.rows, role});
        convert_argument(p, call.arguments, role, wanted, name);
    }
    return emit_native(p, call.op, wanted, 0, call.arguments, call.count);
}

static Expression parse_cooperative_call(Parser *p, const Token *name, Op op, bool is_row_major) {
    require_features(p, KRAIT_FEATURE_WGPU_COOPERATIVE_MATRIX, name);
    if (op == OP_COOPERATIVE_LOAD)
        return parse_matrix_load(p, name, is_row_major);
    if (op == OP_COOPERATIVE_MULTIPLY_ADD)
        return parse_multiply_add(p, name);
    Call call = read_call(p, name, op, 2, 3);
    return access_matrix(p, call, 1, require_matrix(p, call, 0), is_row_major);
}

Expression apply_cooperative(Parser *p, Op op, Expression left, Expression right,
                             const Token *sign) {
    bool is_first = kind_of(p->module, left.type) == KIND_COOPERATIVE_MATRIX;
    Expression matrix = is_first ? left : right;
    Expression other = is_first ? right : left;
    Type wanted = op == OP_MULTIPLY ? type_info(p->module, matrix.type)->element : matrix.type;
    if (op > OP_MULTIPLY || !can_convert(p->module, other.type, wanted))
        fail(p->context, token_span(sign),
             "'%s' cannot be applied to %s and %s: cooperative matrices of one type can be added "
             "and "
             "subtracted, and multiplied by their scalar",
             token_text(p, sign), type_name(p->module, left.type),
             type_name(p->module, right.type));
    Value operands[] = {matrix.value, convert_to(p, other, wanted, sign)};
    p->b.at = sign->at;
    return emit_native(p, (Op)(OP_COOPERATIVE_ADD + (op - OP_ADD)), matrix.type, 0, operands, 2);
}

// ---- Texture atomics ----

// textureAtomicAdd(texture, coordinates[, layer], value)
static Expression parse_texture_atomic(Parser *p, const Token *name, Op op) {
    Call call = read_call(p, name, op, 3, 4);
    TypeInfo texture = *argument_info(p, call, 0);
    require_argument(p, call, 0, texture.kind == KIND_TEXTURE && texture.count,
                     "a texture with 'atomic' access");
    if (texture.element == TYPE_U64 && op != OP_ATOMIC_MIN && op != OP_ATOMIC_MAX)
        fail(p->context, token_span(name),
             "an 'r64uint' texture has only 'textureAtomicMin' and 'textureAtomicMax'");
    bool has_layers = texture.texture.flags & TEXTURE_ARRAYED;
    if (call.count != 3U + has_layers)
        refuse_argument_count(p, name, call.count, 3U + has_layers);
    TextureOperands place = {{[ROLE_TEXTURE] = behind_lets(p, call.arguments[0])}};
    for (uint32_t i = 1; i + 1 < call.count; i++) {
        Type scalar = is_made_of(type_of(&p->b, call.arguments[i]), SCALAR_BIT(TYPE_U32))
                          ? TYPE_U32
                          : TYPE_I32;
        convert_argument(p, call.arguments, i,
                         VECTOR_TYPE(scalar, i == 1 ? coordinate_count(texture.texture) : 1), name);
        place.of[i == 1 ? ROLE_COORDINATES : ROLE_LAYER] = call.arguments[i];
    }
    if (p->b.code[place.of[ROLE_TEXTURE]].op != OP_LOAD)
        fail(p->context, token_span(name), "'%s' needs the texture's own variable, not a parameter",
             token_text(p, name));
    convert_argument(p, call.arguments, call.count - 1, texture.element, name);
    Value texel = emit_texture(&p->b, OP_TEXEL_POINTER, &place);
    return (Expression){emit2(&p->b, op, texel, call.arguments[call.count - 1]), TYPE_VOID};
}

// ---- debugPrintf ----

// Targets hand the format to a real printf, so each conversion must fit its argument.
static void check_format(Parser *p, const Token *string, const char *format, Call call) {
    uint32_t index = 0;
    for (PrintConversion next = next_conversion(format); next.start;
         next = next_conversion(next.end)) {
        if (!next.scalar || next.components > 1)
            fail(p->context, token_span(string),
                 "a format can convert only numbers, as with %%d, %%u, %%x and %%f");
        if (index == call.count)
            fail(p->context, token_span(string),
                 "this format has more conversions than there are values");
        Type given = type_of(&p->b, call.arguments[index]);
        Type wanted = given == TYPE_U32 ? TYPE_U32 : TYPE_I32;
        wanted = next.scalar == TYPE_F32 ? TYPE_F32 : wanted;
        if (!can_convert(p->module, given, wanted))
            refuse_argument(p, call.name, index + 1, given, wanted);
        convert_argument(p, call.arguments, index++, wanted, call.name);
    }
    if (index < call.count)
        fail(p->context, token_span(string),
             "this format has fewer conversions than there are values");
}

static Expression parse_debug_print(Parser *p, const Token *name) {
    require_features(p, KRAIT_FEATURE_WGPU_DEBUG_PRINTF, name);
    expect_token(p, TOKEN_OPEN_PARENTHESIS, "'('");
    const Token *string = expect_token(p, TOKEN_STRING, "a format in double quotes");
    uint32_t first = p->operands.count;
    while (list_goes_on(p, TOKEN_CLOSE_PARENTHESIS)) {
        Value argument = parse_value(p).value;
        ARRAY_PUSH(p->context, &p->operands, argument);
    }
    expect_token(p, TOKEN_CLOSE_PARENTHESIS, "',' or ')'");
    Call call = {name, OP_DEBUG_PRINT, p->operands.items + first, p->operands.count - first};
    const char *format =
        name_text(p->module, string->payload) + 1; // Its name starts with the quote.
    check_format(p, string, format, call);
    p->b.at = name->at;
    return emit_native(p, call.op, TYPE_VOID, intern_string(p->module, format), call.arguments,
                       call.count);
}

Expression parse_native_call(Parser *p, const Token *name, uint32_t word_value) {
    Op op = (Op)(word_value % ROW_MAJOR_WORD);
    if (op >= OP_RAY_QUERY_INITIALIZE && op < OP_TRACE_RAY)
        return parse_ray_query_call(p, name, op);
    if (op >= OP_COOPERATIVE_LOAD && op <= OP_COOPERATIVE_MULTIPLY_ADD)
        return parse_cooperative_call(p, name, op, word_value >= ROW_MAJOR_WORD);
    switch (op) {
    case OP_TRACE_RAY: return parse_trace_ray(p, name);
    case OP_DEBUG_PRINT: return parse_debug_print(p, name);
    case OP_SUBGROUP_BARRIER:
        report_wgpu_word(p, name);
        read_call(p, name, op, 0, 0);
        return emit_native(p, op, TYPE_VOID, 0, NULL, 0);
    default: return parse_texture_atomic(p, name, op);
    }
}

bool is_native_must_use(Op op) {
    return !(traits_of(op) & WRITES_MEMORY);
}
