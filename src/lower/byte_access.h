// Access by byte offset, for memory whose layout a target cannot declare.
//
//     struct Sprite { scale: f32, turn: mat2x2f }
//     var<uniform> sprite: Sprite;            var<uniform> sprite: array<vec4u, 2>;
//     ... sprite.turn[1]                      ... bitcast<vec2f>(sprite[1].xy)
//
// A variable that it takes is retyped, the pointers into it become offsets, and each load, store,
// atomic and length becomes accesses to its words. Stores leave padding alone, and never disturb
// the other half of a word. It always takes variables of WGSL's `buffer` type. A view that does not
// fit its buffer reads as zero and ignores stores. Indices must be clamped in an earlier step.
//
// Needs: no pointer into such a variable is passed to a function, and sizes have no overrides.
// It must be the first pass of its step.
// Leaves: helper functions with counted loops; BITCAST between 32-bit types, u32 and vec2<f16>, and
// vec2u and 64-bit or vec4<f16> types; atomics on plain u32; barriers for a workgroupUniformLoad.
#ifndef KRAIT_LOWER_BYTE_ACCESS_H
#define KRAIT_LOWER_BYTE_ACCESS_H

#include "lower/rewrite.h"

// Each `spaces` is a set of SPACE_BIT.
typedef struct ByteAccess {
    uint32_t whole_spaces; // It takes every variable in these,
    // and in these, a variable that is or holds a matrix, array or structure that does not `fit`.
    // Each is judged alone, without what is nested in it.
    uint32_t checked_spaces;
    bool (*fits)(const Module *module, Type type);
    const bool *chosen; // By global: others that it takes. May be NULL.

    // A variable becomes an array of u32, or in these spaces an array of vec4u,
    uint32_t quad_spaces;
    // or in these a `buffer`. That is then only given to BUFFER_LENGTH, and to BUFFER_VIEWs that
    // need no checks, each for one load, store or atomic on a scalar or a vector. Those of 32 bits
    // are loaded and stored as u32.
    uint32_t view_spaces;
} ByteAccess;

extern const Lowering byte_access;

// For `fits`: the rules of uniform buffers in Vulkan 1.0, which GLSL's std140 and HLSL's constant
// buffers can also meet once they are given padding members.
bool fits_uniform_layout(const Module *module, Type type);

#endif
