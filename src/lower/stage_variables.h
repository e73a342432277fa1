// Turns an entry point's parameters and result into variables, the way of SPIR-V and GLSL.
//
//     @fragment                                  @location(0) var<input> uv: vec2f;
//     fn main(@location(0) uv: vec2f)            @location(0) var<output> output: vec4f;
//         -> @location(0) vec4f {                @fragment fn main() {
//         return uv.xyxy;                            output = uv.xyxy;
//     }                                          }
//
// Each entry point gets variables of its own, one for each member of a structure, and loads every
// input at its start. A sample mask is an array of one u32. Linear indices are computed from the
// builtins that both targets have.
//
// After lower_mesh_stages, each member of a mesh shader's vertex or primitive becomes an array that
// has its Interface, and SET_MESH_VERTEX and SET_MESH_PRIMITIVE become stores. All of a primitive's
// arrays but its indices are INTERFACE_PER_PRIMITIVE.
//
// It has a `signature` hook. It handles RETURN, so it goes after any other pass that wants that.
#ifndef KRAIT_LOWER_STAGE_VARIABLES_H
#define KRAIT_LOWER_STAGE_VARIABLES_H

#include "lower/rewrite.h"

// Where the position that a vertex shader returns is going.
typedef enum ClipSpace {
    CLIP_SPACE_UNCHANGED,
    CLIP_SPACE_VULKAN, // Y is flipped.
    CLIP_SPACE_OPENGL  // Y is flipped, and depth runs from -w to w.
} ClipSpace;

typedef struct StageVariables {
    ClipSpace clip_space; // The options' `keep_coordinate_space` overrides it.
    bool clamps_depth;    // The fragment's depth is clamped to [0, 1].
    bool widens_f16;      // An f16 crosses between stages as an f32.
    bool sizes_points;    // A vertex shader also gives a point size of one.
} StageVariables;

extern const Lowering stage_variables;

// Its place in the order that Direct3D needs both stages to follow.
static inline uint64_t stage_rank(Interface interface) {
    if (interface.builtin)
        return interface.builtin == BUILTIN_POSITION ? 0 : UINT64_MAX;
    uint64_t is_late = (interface.flags & INTERFACE_PER_PRIMITIVE) != 0;
    return 1 + (is_late << 32 | interface.location);
}

// For `global_invocation_index` and `workgroup_index`: the place of `id` in a grid of `extent`,
// both vec3u, with x varying fastest.
Value emit_linear_index(Builder *b, Value id, Value extent);

// The one parameter in which Metal takes all the inputs that have a location.
Parameter located_inputs(Module *module, const Function *entry, Member *inputs, uint32_t count);

// An entry point's workgroup size, once specialised, as a vec3u.
Value workgroup_size_constant(Module *module, const Function *function);

#endif
