// What each target has beyond WGSL, and lower_imported therefore leaves as it is. A target's
// dialect still refuses the cases, and the versions, that it cannot write.
#ifndef KRAIT_LOWER_IMPORTED_KEPT_H
#define KRAIT_LOWER_IMPORTED_KEPT_H

#include "ir/module.h"

enum {
    KEEPS_SCALARS = 1 << 0,
    KEEPS_BUILTINS = 1 << 1, // But for distances on their way in, and the next.
    KEEPS_POINT_SIZE = 1 << 2,
    KEEPS_EVERY_BUILTIN = 1 << 3,
    KEEPS_LONE_FENCES = 1 << 4, // Memory barriers that one which waits cannot stand for.
    KEEPS_EVERY_FENCE = 1 << 5,
    KEEPS_SUBGROUP_BARRIERS = 1 << 6,
    KEEPS_HELPER_TESTS = 1 << 7,
    KEEPS_FLOAT_ATOMICS = 1 << 8,
    KEEPS_GLSL_FUNCTIONS = 1 << 9, // Those of imported_polyfills, but for scans.
    KEEPS_TEXTURES = 1 << 10,      // Texel buffers, 1D, layers of samples, level queries.
    KEEPS_STORAGE_CUBES = 1 << 11,
    KEEPS_LEAST_LEVELS = 1 << 12,
    KEEPS_COMPARISON_LEVELS =
        1 << 13, // Zero levels and biases are dropped, unless the next is set.
    KEEPS_EVERY_COMPARISON = 1 << 14,
    KEEPS_COMBINED_SAMPLERS = 1 << 15,
    KEEPS_STAGE_VARIABLES = 1 << 16,  // If they are plain: see opengl_stage.c.
    KEEPS_UNBOUNDED_ARRAYS = 1 << 17, // Of resources, and those that are too long to split.
    KEEPS_EVERY_ARRAY = 1 << 18,
    KEEPS_IMAGE_ATOMICS = 1 << 19,
    KEEPS_WGPU_INPUTS = 1 << 20 // Its builtins, and inputs with a value for each vertex.
};

static inline bool target_keeps(const Module *module, uint32_t feature) {
    enum {
        USUAL = KEEPS_SCALARS | KEEPS_BUILTINS | KEEPS_LONE_FENCES | KEEPS_TEXTURES |
                KEEPS_COMPARISON_LEVELS | KEEPS_WGPU_INPUTS | KEEPS_IMAGE_ATOMICS
    };
    if (module->context->options->view >= KRAIT_VIEW_NAGA_IR)
        return feature & (KEEPS_SCALARS | KEEPS_BUILTINS | KEEPS_POINT_SIZE | KEEPS_LONE_FENCES |
                          KEEPS_SUBGROUP_BARRIERS | KEEPS_FLOAT_ATOMICS | KEEPS_UNBOUNDED_ARRAYS |
                          KEEPS_WGPU_INPUTS);
    switch (module->context->options->target) {
    case KRAIT_GLSL:
        return feature & (USUAL | KEEPS_POINT_SIZE | KEEPS_EVERY_BUILTIN | KEEPS_EVERY_FENCE |
                          KEEPS_SUBGROUP_BARRIERS | KEEPS_GLSL_FUNCTIONS | KEEPS_STORAGE_CUBES |
                          KEEPS_EVERY_COMPARISON | KEEPS_COMBINED_SAMPLERS | KEEPS_STAGE_VARIABLES);
    case KRAIT_HLSL:
        return feature & (USUAL | KEEPS_UNBOUNDED_ARRAYS | KEEPS_HELPER_TESTS | KEEPS_LEAST_LEVELS);
    case KRAIT_MSL:
        return feature & (USUAL | KEEPS_POINT_SIZE | KEEPS_SUBGROUP_BARRIERS | KEEPS_HELPER_TESTS |
                          KEEPS_FLOAT_ATOMICS | KEEPS_LEAST_LEVELS | KEEPS_UNBOUNDED_ARRAYS);
    default:
        return module->context->options->dialect == KRAIT_DIALECT_WGPU &&
               (feature &
                (KEEPS_SCALARS | KEEPS_SUBGROUP_BARRIERS | KEEPS_WGPU_INPUTS | KEEPS_FLOAT_ATOMICS |
                 KEEPS_IMAGE_ATOMICS | KEEPS_UNBOUNDED_ARRAYS | KEEPS_EVERY_ARRAY));
    }
}

#endif
