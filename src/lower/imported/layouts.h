// Gives buffers types whose own layout puts every byte where the source had it.
//
//     float weights[4];     with a stride of 16        weights: array<Padded, 4>
//     mat2 turn;            with a stride of 16        turn: array<Padded_1, 2>
//     row_major mat4x3 view;                           view: mat3x4f, transposed when loaded
//
// `Padded` has one member, which is as large as the stride. What no type can describe, such as a
// vec3 at an offset of 4, makes the whole variable an array of words: see byte_access.h.
//
// Needs: no pointer into a buffer is passed to a function, and there are no binding arrays.
// Leaves: no matrix that is row-major or has a stride of its own, and no array that has. A member
// is aligned and in order, but may be followed by a gap.
#ifndef KRAIT_LOWER_IMPORTED_LAYOUTS_H
#define KRAIT_LOWER_IMPORTED_LAYOUTS_H

#include "lower/imported/walk.h"

void make_layouts_natural(SharedWalk *walk);

#endif
