#include "lower/glsl/for_glsl.h"

#include "ir/capabilities.h"
#include "ir/native.h"
#include "lower/byte_access.h"
#include "lower/combine_samplers.h"
#include "lower/external_textures.h"
#include "lower/glsl/steps.h"
#include "lower/harden.h"
#include "lower/imported/handles.h"
#include "lower/native.h"
#include "lower/pointer_parameters.h"
#include "lower/polyfills.h"
#include "lower/specialise.h"
#include "lower/stage_variables.h"
#include "lower/zeroing_loops.h"

// Only Vulkan's GLSL has these.
#define VULKAN_ONLY                                                      \
    (CAPABILITY_BIT(RAY_QUERY) | CAPABILITY_BIT(RAY_TRACING_PIPELINE) |  \
     CAPABILITY_BIT(COOPERATIVE_MATRIX) | CAPABILITY_BIT(DEBUG_PRINTF) | \
     CAPABILITY_BIT(TEXTURE_INT64_ATOMIC) | CAPABILITY_BIT(ACCELERATION_STRUCTURE_BINDING_ARRAY))

static const Lowering glsl_polyfills =
    POLYFILLS(OP_SATURATE, OP_SMOOTHSTEP, OP_DOT, OP_CLAMP, OP_REMAINDER, OP_MODF,
              OP_QUANTIZE_TO_F16, OP_COUNT_LEADING_ZEROS, OP_COUNT_TRAILING_ZEROS, OP_PACK_4X_I8,
              OP_PACK_4X_U8, OP_PACK_4X_I8_CLAMP, OP_PACK_4X_U8_CLAMP, OP_UNPACK_4X_I8,
              OP_UNPACK_4X_U8, OP_DOT4_I8_PACKED, OP_DOT4_U8_PACKED, OP_WORKGROUP_UNIFORM_LOAD,
              OP_TEXTURE_SAMPLE_BIAS, OP_TEXTURE_SAMPLE_BASE_CLAMP_TO_EDGE);

// What came with ES 310 and core 400,
static const Lowering early_polyfills =
    POLYFILLS(OP_COUNT_ONE_BITS, OP_REVERSE_BITS, OP_FIRST_LEADING_BIT, OP_FIRST_TRAILING_BIT,
              OP_EXTRACT_BITS, OP_INSERT_BITS, OP_LDEXP, OP_FREXP, OP_PACK_4X8_SNORM,
              OP_UNPACK_4X8_SNORM, OP_PACK_4X8_UNORM, OP_UNPACK_4X8_UNORM);

// and with core 420.
static const Lowering pair_polyfills =
    POLYFILLS(OP_PACK_2X16_SNORM, OP_UNPACK_2X16_SNORM, OP_PACK_2X16_UNORM, OP_UNPACK_2X16_UNORM);

static const PointerSettings inout_parameters = {SPACE_BIT(SPACE_FUNCTION),
                                                 SPACE_BIT(SPACE_FUNCTION)};

// ---- Large private variables are zeroed by the entry point ----

static bool needs_zeroing_loop(const Module *module, const GlslProgram *program, GlobalId id) {
    const Global *global = global_at(module, id);
    return space_of(global->pointer) == SPACE_PRIVATE && is_used_by_entry(module, program, id) &&
           is_large_zero(module, global->initial.constant);
}

static bool is_entry_point(Rewriter *r, void *state, const Function *function) {
    (void)r;
    (void)state;
    return function->stage != KRAIT_NO_STAGE;
}

static void *find_large_private(Rewriter *r, const void *settings) {
    const GlslProgram *program = settings;
    for (GlobalId id = 1; id < program->global_count; id++)
        if (needs_zeroing_loop(r->module, program, id))
            return (void *)program;
    return NULL;
}

static void zero_large_privates(Rewriter *r, void *state) {
    const GlslProgram *program = state;
    for (GlobalId id = 1; id < program->global_count; id++) {
        if (needs_zeroing_loop(r->module, program, id)) {
            global_at(r->module, id)->initial.constant = 0;
            zero_by_loops(r->b, emit_global(r->b, id));
        }
    }
}

static const Lowering large_privates = {"large privates", OPS(OP_NONE), find_large_private,
                                        is_entry_point, .enter = zero_large_privates};

// ---- The steps ----

// WebGPU's points are one pixel wide. ES and mesh shading leave their size undefined.
static bool needs_point_size(const Module *module, const GlslProgram *program) {
    const Function *entry = function_at(module, program->entry);
    if (entry->stage != KRAIT_VERTEX)
        return entry->stage == KRAIT_MESH;
    const TypeInfo *result = type_info(module, entry->result);
    return program->version < FIRST_CORE_VERSION &&
           (result->kind != KIND_STRUCT ||
            find_builtin_member(module, entry->result, BUILTIN_POINT_SIZE) == result->count);
}

static void lower_operations(Module *module, GlslProgram *program, const GlslLayouts *layouts) {
    const ByteAccess bytes = {.chosen = layouts->by_bytes,
                              .quad_spaces = SPACE_BIT(SPACE_UNIFORM) | SPACE_BIT(SPACE_IMMEDIATE)};
    const StageVariables stage = {CLIP_SPACE_OPENGL, .clamps_depth = true, .widens_f16 = true,
                                  .sizes_points = needs_point_size(module, program)};
    const Pass passes[] = {
        {&byte_access, &bytes},     {&combine_samplers}, {&counts_from_uniforms, program},
        {&glsl_polyfills},          {&zeroing_loops},    {&large_privates, program},
        {&stage_variables, &stage},
    };
    program->first_pair = module->globals.count;
    run_step(module, passes, COUNT_OF(passes));
}

// Most shaders need none of these, and are not walked again.
static void lower_leftovers(Module *module, const GlslProgram *program,
                            const GlslLayouts *layouts) {
    Pass passes[4] = {{&opengl_builtins, program}};
    uint32_t count = 1;
    if (layouts->has_gaps)
        passes[count++] = (Pass){&glsl_padding};
    if (!glsl_is_at_least(program, 310, 400))
        passes[count++] = (Pass){&early_polyfills};
    if (!glsl_is_at_least(program, 300, 420))
        passes[count++] = (Pass){&pair_polyfills};
    run_step(module, passes, count);
}

uint32_t lower_for_glsl(Module *module) {
    GlslProgram program = choose_glsl_program(module);
    specialise(module);
    if (module->is_native)
        refuse_capabilities(module, VULKAN_ONLY, "GLSL");
    lower_native(module);
    lower_external_textures(module);
    // Demotion is always emulated: with the `demote` extension, Mesa ends the loop around it.
    harden(module, &(HardenSettings){.bounds_texture_stores = true});
    pass_handles_by_pointer(module);
    lower_pointer_parameters(module, &inout_parameters);
    if (module->is_native)
        split_binding_arrays(module);
    GlslLayouts layouts = judge_glsl_layouts(module);
    lower_operations(module, &program, &layouts);
    lower_leftovers(module, &program, &layouts);
    assign_glsl_slots(module, &program);
    return program.version;
}
