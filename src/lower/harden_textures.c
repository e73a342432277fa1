// A load or an atomic outside a texture goes to some texel inside it, and a store outside it does
// nothing (WGSL #textureload, #texturestore).
#include "lower/harden_steps.h"

static Value query_texture(Builder *b, Op op, Value texture) {
    return emit_typed(b, op, TYPE_U32, ROLE_BIT(ROLE_TEXTURE), texture, 0);
}

static Texture texture_accessed(const Builder *b, const TextureOperands *access) {
    return type_info(b->module, type_of(b, access->of[ROLE_TEXTURE]))->texture;
}

// The third coordinate in a storage cube is its face.
static Value query_dimensions(Builder *b, const TextureOperands *access) {
    enum { FACES = 6 };
    TextureOperands query = {
        {[ROLE_TEXTURE] = access->of[ROLE_TEXTURE], [ROLE_LEVEL] = access->of[ROLE_LEVEL]}};
    Value size = emit_texture(b, OP_TEXTURE_DIMENSIONS, &query);
    if (texture_accessed(b, access).dimension != DIMENSION_CUBE)
        return size;
    Value faces = u32_constant(b->module, FACES);
    if ((texture_accessed(b, access).flags & TEXTURE_ARRAYED) && !access->of[ROLE_LAYER])
        faces = emit2(b, OP_MULTIPLY,
                      query_texture(b, OP_TEXTURE_NUM_LAYERS, query.of[ROLE_TEXTURE]), faces);
    return emit_typed(b, OP_CONSTRUCT, VECTOR_TYPE(TYPE_U32, 3), 0, size, faces);
}

// Every texture has a texel at zero.
static bool may_stray(const Builder *b, Value operand) {
    return operand && !(is_constant(operand) && is_zero_constant(b->module, operand));
}

static void clamp_texture_operand(Builder *b, TextureOperands *operands, Role role, Op query) {
    if (!may_stray(b, operands->of[role]))
        return;
    Value end = role == ROLE_COORDINATES ? query_dimensions(b, operands)
                                         : query_texture(b, query, operands->of[ROLE_TEXTURE]);
    operands->of[role] = emit_clamp_below(b, operands->of[role], end);
}

static Value bound_texture_load(Rewriter *r, void *state, Instruction *instruction) {
    (void)state;
    TextureOperands operands = texture_operands(instruction);
    if (texture_accessed(r->b, &operands).flags & TEXTURE_SUBPASS) // It cannot be measured.
        return KEEP;
    clamp_texture_operand(r->b, &operands, ROLE_LEVEL, OP_TEXTURE_NUM_LEVELS);
    clamp_texture_operand(r->b, &operands, ROLE_COORDINATES, OP_TEXTURE_DIMENSIONS);
    clamp_texture_operand(r->b, &operands, ROLE_LAYER, OP_TEXTURE_NUM_LAYERS);
    clamp_texture_operand(r->b, &operands, ROLE_SAMPLE, OP_TEXTURE_NUM_SAMPLES);
    return emit_texture(r->b, instruction->op, &operands);
}

const Lowering bound_texture_loads = {
    .name = "bound_texture_loads",
    .ops = OPS(OP_TEXTURE_LOAD, OP_TEXTURE_DIMENSIONS, OP_TEXEL_POINTER),
    .rewrite = bound_texture_load,
};

static Value emit_all_below(Builder *b, Value value, Value end) {
    Value given = emit_as_u32(b, value);
    Value below = emit2(b, OP_LESS, given, end);
    return is_scalar(type_of(b, below)) ? below : emit_typed(b, OP_ALL, TYPE_BOOL, 0, below, 0);
}

Value emit_texel_test(Builder *b, const Instruction *access) {
    static const struct {
        Role role;
        Op query;
    } counted[] = {{ROLE_LEVEL, OP_TEXTURE_NUM_LEVELS},
                   {ROLE_LAYER, OP_TEXTURE_NUM_LAYERS},
                   {ROLE_SAMPLE, OP_TEXTURE_NUM_SAMPLES}};
    TextureOperands operands = texture_operands(access);
    if (texture_accessed(b, &operands).flags & TEXTURE_SUBPASS)
        return 0;
    Value dimensions = query_dimensions(b, &operands);
    Value inside = emit_all_below(b, operands.of[ROLE_COORDINATES], dimensions);
    for (uint32_t i = 0; i < COUNT_OF(counted); i++) {
        if (!may_stray(b, operands.of[counted[i].role]))
            continue;
        Value end = query_texture(b, counted[i].query, operands.of[ROLE_TEXTURE]);
        inside = emit_both(b, inside, emit_all_below(b, operands.of[counted[i].role], end));
    }
    return inside;
}

static Value bound_texture_store(Rewriter *r, void *state, Instruction *instruction) {
    (void)state;
    Builder *b = r->b;
    Value inside = emit_texel_test(b, instruction);
    emit_statement(b, OP_IF, inside);
    emit_copy(b, instruction);
    emit_statement(b, OP_END_IF, 0);
    return HANDLED;
}

const Lowering bound_texture_stores = {
    .name = "bound_texture_stores",
    .ops = OPS(OP_TEXTURE_STORE),
    .rewrite = bound_texture_store,
};
