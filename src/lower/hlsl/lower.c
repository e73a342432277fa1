#include "lower/hlsl/lower.h"

#include "ir/capabilities.h"
#include "lower/byte_access.h"
#include "lower/external_textures.h"
#include "lower/harden_steps.h"
#include "lower/hlsl/dxc.h"
#include "lower/hlsl/fxc.h"
#include "lower/hlsl/resources.h"
#include "lower/hlsl/stages.h"
#include "lower/native.h"
#include "lower/pointer_parameters.h"
#include "lower/polyfills.h"
#include "lower/specialise.h"
#include "lower/uniform_padding.h"
#include "lower/wgsl/steps.h"
#include "lower/zeroing_loops.h"

// HLSL has `%`, frexp, ldexp and faceforward, but they are not WGSL's: `%` is less exact, frexp
// loses the sign, ldexp overflows early, and faceforward gives zero for a right angle.
static const Lowering hlsl_polyfills = POLYFILLS(
    OP_REMAINDER, OP_ACOSH, OP_ASINH, OP_ATANH, OP_FACE_FORWARD, OP_MODF, OP_FREXP, OP_LDEXP,
    OP_COUNT_LEADING_ZEROS, OP_COUNT_TRAILING_ZEROS, OP_EXTRACT_BITS, OP_INSERT_BITS, OP_PACK_4X_I8,
    OP_PACK_4X_U8, OP_PACK_4X_I8_CLAMP, OP_PACK_4X_U8_CLAMP, OP_UNPACK_4X_I8, OP_UNPACK_4X_U8,
    OP_PACK_4X8_SNORM, OP_UNPACK_4X8_SNORM, OP_PACK_4X8_UNORM, OP_UNPACK_4X8_UNORM,
    OP_PACK_2X16_SNORM, OP_UNPACK_2X16_SNORM, OP_PACK_2X16_UNORM, OP_UNPACK_2X16_UNORM,
    OP_TEXTURE_SAMPLE_BIAS, OP_TEXTURE_SAMPLE_BASE_CLAMP_TO_EDGE, OP_WORKGROUP_UNIFORM_LOAD);
static const Lowering packed_dot_polyfills = POLYFILLS(OP_DOT4_I8_PACKED, OP_DOT4_U8_PACKED);

static bool changes_width(Rewriter *r, void *state, const Function *function) {
    (void)state;
    for (Value value = 1; has_op(&function->ops, OP_BITCAST) && value < function->count; value++) {
        const Instruction *cast = &function->code[value];
        if (cast->op == OP_BITCAST &&
            shape_of(cast->type) != shape_of(type_in(r->module, function->code, cast->operands[0])))
            return true;
    }
    return false;
}

static const Lowering bitcast_polyfills = {"bitcasts", OPS(OP_BITCAST), .wants = changes_width,
                                           .rewrite = apply_polyfill};

enum { CONSTANT_SPACES = SPACE_BIT(SPACE_UNIFORM) | SPACE_BIT(SPACE_IMMEDIATE) };

static const ByteAccess hlsl_byte_access = {.whole_spaces = SPACE_BIT(SPACE_STORAGE),
                                            .checked_spaces = CONSTANT_SPACES,
                                            .fits = fits_constant_buffer,
                                            .quad_spaces = CONSTANT_SPACES,
                                            .view_spaces = SPACE_BIT(SPACE_STORAGE)};

// Direct3D bounds every operand of a texture load but the sample's index.
static Value clamp_sample_index(Rewriter *r, void *state, Instruction *instruction) {
    (void)state;
    if (!(instruction->detail & ROLE_BIT(ROLE_SAMPLE)) ||
        (r->options->unchecked & KRAIT_TEXTURE_BOUNDS))
        return KEEP;
    TextureOperands operands = texture_operands(instruction);
    Value *sample = &operands.of[ROLE_SAMPLE];
    if (is_constant(*sample) && is_zero_constant(r->module, *sample))
        return KEEP;
    TextureOperands texture = {.of[ROLE_TEXTURE] = operands.of[ROLE_TEXTURE]};
    *sample = emit_clamp_below(r->b, *sample, emit_texture(r->b, OP_TEXTURE_NUM_SAMPLES, &texture));
    return emit_texture(r->b, OP_TEXTURE_LOAD, &operands);
}

static const Lowering sample_bounds = {"sample bounds", OPS(OP_TEXTURE_LOAD),
                                       .rewrite = clamp_sample_index};

// FXC saturates a difference of two literals that is below -2^31.
static Value fold_difference(Rewriter *r, void *state, Instruction *difference) {
    (void)state;
    const Value *operands = difference->operands;
    if (difference->type != TYPE_U32 || !is_constant(operands[0] & operands[1]))
        return KEEP;
    return u32_constant(r->module, (uint32_t)(constant_integer(r->module, operands[0]) -
                                              constant_integer(r->module, operands[1])));
}

static const Lowering constant_differences = {
    "constant differences", OPS(OP_SUBTRACT), .rewrite = fold_difference,
    .subjects = SCALAR_BIT(TYPE_U32), .results = SCALAR_BIT(TYPE_U32)};

static void harden_for_hlsl(Module *module, bool is_for_dxc) {
    krait_discard discard = module->context->options->discard;
    // DXC takes signed overflow for undefined. Only DXC promises that `discard` demotes.
    harden(module,
           &(HardenSettings){.has_demotion = discard == KRAIT_DISCARD_NATIVE ||
                                             (discard == KRAIT_DISCARD_AUTOMATIC && is_for_dxc),
                             .masks_shifts = true,
                             .bounds_texture_loads = true,
                             .bounds_texture_stores = true,
                             .stores_skip_padding = true,
                             .avoids_signed_overflow = true,
                             .checks_dead_code = !is_for_dxc,
                             .companions = &(Pass){&ordering_fences},
                             .companion_count = !is_for_dxc});
}

typedef struct Passes {
    Pass items[MOST_PASSES];
    uint32_t count;
} Passes;

static void add_pass_if(Passes *passes, bool is_needed, const Lowering *lowering) {
    passes->items[passes->count] = (Pass){lowering};
    passes->count += is_needed;
}

static void legalise(Module *module, bool is_for_dxc) {
    const krait_hlsl_options *options = &module->context->options->hlsl;
    Passes first = {{{&byte_access, &hlsl_byte_access},
                     {&hlsl_polyfills},
                     {&sample_bounds},
                     {&zeroing_loops},
                     {&parameter_matrices},
                     {&assigned_initializers},
                     {&hlsl_stages}},
                    7};
    add_pass_if(&first, options->version < 64, &packed_dot_polyfills);
    add_pass_if(&first, options->sampler_heaps, &sampler_heaps);
    add_pass_if(&first, !is_for_dxc, &plain_switches);
    add_pass_if(&first, !is_for_dxc, &whole_vector_stores);
    add_pass_if(&first, !is_for_dxc && module->language != KRAIT_WGSL, &constant_differences);
    run_step(module, first.items, first.count);

    Passes second = {{{&uniform_padding}, {&bitcast_polyfills}, {&shared_matrices}}, 3};
    add_pass_if(&second, options->dynamic_buffer_count, &dynamic_buffers);
    add_pass_if(&second, !is_for_dxc, &indexable_structures);
    run_step(module, second.items, second.count);
    if (!is_for_dxc && module_has_op(module, OP_CONTINUE))
        run_step(module, &(Pass){&repeated_continuings}, 1);
}

#define MISSING_CAPABILITIES                                                                \
    (CAPABILITY_BIT(BUFFER_BINDING_ARRAY) | CAPABILITY_BIT(STORAGE_BUFFER_BINDING_ARRAY) |  \
     CAPABILITY_BIT(SUBGROUP_BARRIER) | CAPABILITY_BIT(SHADER_FLOAT32_ATOMIC) |             \
     CAPABILITY_BIT(RAY_HIT_VERTEX_POSITION) | CAPABILITY_BIT(MESH_SHADER_POINT_TOPOLOGY) | \
     CAPABILITY_BIT(COOPERATIVE_MATRIX) | CAPABILITY_BIT(RAY_TRACING_PIPELINE) |            \
     CAPABILITY_BIT(DRAW_INDEX) | CAPABILITY_BIT(DEBUG_PRINTF))

void lower_for_hlsl(Module *module) {
    bool is_for_dxc = module->context->options->hlsl.version >= FIRST_DXC_MODEL;
    specialise(module);
    if (module->is_native)
        refuse_capabilities(module, MISSING_CAPABILITIES, "HLSL");
    lower_native(module);
    // WGSL has proved this already, and FXC wants much the same proof (X3663, X4026).
    if (module->language != KRAIT_WGSL && !is_for_dxc)
        make_barriers_uniform(module);
    lower_external_textures(module);
    harden_for_hlsl(module, is_for_dxc);
    // FXC cannot write back through every index, and only WGSL rules out arguments that overlap.
    bool passes_parts = is_for_dxc && module->language == KRAIT_WGSL;
    lower_pointer_parameters(
        module, &(PointerSettings){.part_spaces = passes_parts ? SPACE_BIT(SPACE_FUNCTION) : 0});
    legalise(module, is_for_dxc);
    assign_registers(module);
}
