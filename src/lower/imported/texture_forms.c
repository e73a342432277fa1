// Ways of sampling that WGSL lacks: those that it can express otherwise, and the refusal of the
// rest.
#include "ir/expansions.h"
#include "lower/imported/steps.h"

static bool is_absent_or_zero(const Module *module, Value value) {
    return !value || (is_constant(value) && is_zero_constant(module, value));
}

static bool is_small_offset(const Module *module, Value offset) {
    bool is_small = is_constant(offset);
    for (uint32_t i = 0; is_small && i < rows_of(constant_at(module, offset)->type); i++)
        is_small = component_bits(module, offset, i) + 8 < 16;
    return is_small;
}

static bool compares_beyond_wgsl(const Value *of) {
    return of[ROLE_REFERENCE] && (of[ROLE_LEVEL] || of[ROLE_BIAS] || of[ROLE_GRADIENT_X]);
}

static bool samples_integers(const Instruction *use) {
    return is_made_of(use->type, INTEGERS) && use->op != OP_TEXTURE_GATHER;
}

static bool is_sampling(Op op) {
    return op >= OP_TEXTURE_SAMPLE && op <= OP_TEXTURE_GATHER_COMPARE;
}

static bool has_foreign_forms(const Module *module, const Function *function) {
    for (const Instruction *use = function->code; use < function->code + function->count; use++) {
        if (!is_sampling(use->op))
            continue;
        TextureOperands operands = texture_operands(use);
        const Value *of = operands.of;
        if (of[ROLE_LEAST_LEVEL] || compares_beyond_wgsl(of) || samples_integers(use) ||
            (of[ROLE_OFFSET] && !is_small_offset(module, of[ROLE_OFFSET])))
            return true;
    }
    return false;
}

static Value emit_base_extent(Builder *b, const TextureOperands *operands) {
    TextureOperands alone = {.of[ROLE_TEXTURE] = operands->of[ROLE_TEXTURE]};
    return emit_convert(b, emit_texture(b, OP_TEXTURE_DIMENSIONS, &alone), TYPE_F32);
}

// A gather reads the base level, so its offset is a known part of the texture.
static void move_offset_to_coordinates(Builder *b, TextureOperands *operands) {
    Value *of = operands->of;
    Value texels = emit_convert(b, of[ROLE_OFFSET], TYPE_F32);
    Value shift = emit2(b, OP_DIVIDE, texels, emit_base_extent(b, operands));
    of[ROLE_COORDINATES] = emit2(b, OP_ADD, of[ROLE_COORDINATES], shift);
    of[ROLE_OFFSET] = 0;
}

// Integers are never filtered. Gathering at the far corner of the nearest texel gives that texel
// last, and follows the sampler's address modes.
static Value gather_nearest(Builder *b, const Instruction *use, TextureOperands *operands) {
    Module *module = b->module;
    Value *of = operands->of;
    if (type_info(module, type_of(b, of[ROLE_TEXTURE]))->texture.dimension != DIMENSION_2D)
        refuse_for_target(module, b->at, "sampling integers from a 3D or cube image");
    if (use->op != OP_TEXTURE_SAMPLE_LEVEL || !is_absent_or_zero(module, of[ROLE_LEVEL]))
        report(module->context, KRAIT_WARNING, span_at(b->at),
               "WebGPU cannot sample integers, so this reads the nearest texel of the base level");
    Value extent = emit_base_extent(b, operands);
    Value corner = emit1(b, OP_FLOOR, emit2(b, OP_MULTIPLY, of[ROLE_COORDINATES], extent));
    corner = emit2(b, OP_ADD, corner, float_constant(module, TYPE_F32, 1));
    of[ROLE_COORDINATES] = emit2(b, OP_DIVIDE, corner, extent);
    of[ROLE_LEVEL] = of[ROLE_BIAS] = of[ROLE_GRADIENT_X] = of[ROLE_GRADIENT_Y] = 0;
    Value channels[4];
    for (uint32_t i = 0; i < 4; i++) {
        of[ROLE_COMPONENT] = u32_constant(module, i);
        channels[i] = emit_part(b, emit_texture(b, OP_TEXTURE_GATHER, operands), 3);
    }
    return emit_construct(b, use->type, channels, 4);
}

static Value rewrite_form(Rewriter *r, void *state, Instruction *instruction) {
    (void)state;
    Module *module = r->module;
    TextureOperands operands = texture_operands(instruction);
    Value *of = operands.of;
    if (is_absent_or_zero(module, of[ROLE_LEAST_LEVEL]))
        of[ROLE_LEAST_LEVEL] = 0;
    else if (!target_keeps(module, KEEPS_LEAST_LEVELS))
        refuse_for_target(module, r->b->at, "a clamp on the level of detail in one sampling");
    bool is_limited = !target_keeps(module, KEEPS_EVERY_COMPARISON);
    for (Role role = ROLE_LEVEL; is_limited && of[ROLE_REFERENCE] && role <= ROLE_GRADIENT_Y;
         role++) {
        if (target_keeps(module, KEEPS_COMPARISON_LEVELS) &&
            (role >= ROLE_GRADIENT_X || !is_absent_or_zero(module, of[role])))
            continue;
        if (!is_absent_or_zero(module, of[role]))
            refuse_for_target(module, r->b->at,
                              "a depth comparison with a level, bias or gradient");
        of[role] = 0;
    }
    if (of[ROLE_OFFSET] && !is_small_offset(module, of[ROLE_OFFSET])) {
        if (instruction->op < OP_TEXTURE_GATHER)
            refuse_for_target(module, r->b->at, "sampling at an offset outside -8 to 7");
        move_offset_to_coordinates(r->b, &operands);
    }
    if (is_limited && samples_integers(instruction))
        return gather_nearest(r->b, instruction, &operands);
    return emit_texture(r->b, instruction->op, &operands);
}

static const Lowering texture_forms = {
    .name = "texture forms",
    .ops = OPS(OP_TEXTURE_SAMPLE, OP_TEXTURE_SAMPLE_BIAS, OP_TEXTURE_SAMPLE_COMPARE,
               OP_TEXTURE_SAMPLE_COMPARE_LEVEL, OP_TEXTURE_SAMPLE_GRAD, OP_TEXTURE_SAMPLE_LEVEL,
               OP_TEXTURE_GATHER, OP_TEXTURE_GATHER_COMPARE),
    .rewrite = rewrite_form,
};

void lower_texture_forms(SharedWalk *walk) {
    Module *module = walk->module;
    for (uint32_t i = 0; i < module->order.count; i++) {
        if (has_foreign_forms(module, function_at(module, module->order.items[i]))) {
            finish_walk(walk);
            join_walk(walk, &texture_forms, NULL);
            return;
        }
    }
}
