// In groupshared memory, DXC takes `m[i]` of a row_major matrix for a column, while it copies and
// multiplies by rows. It is right if an array is on the way there, so a workgroup variable that
// holds a matrix becomes an array of one: `lights[0].view[1] = v`.
#ifndef KRAIT_LOWER_HLSL_SHARED_MATRICES_H
#define KRAIT_LOWER_HLSL_SHARED_MATRICES_H

#include "lower/rewrite.h"

// No function may take a pointer into workgroup memory.
extern const Lowering shared_matrices;

#endif
