// Ways around what DXC miscompiles. tests/cases/hlsl/dxc.wgsl has a shader for each.
#ifndef KRAIT_LOWER_HLSL_DXC_H
#define KRAIT_LOWER_HLSL_DXC_H

#include "lower/rewrite.h"

// DXC forgets that a matrix is row_major in a groupshared variable and in an `inout` structure or
// array. It then takes `m[i]` for a column, while it still copies and multiplies by rows.

// An array on the way into groupshared memory puts that right, so a workgroup variable that holds
// a matrix becomes an array of one: `lights[0].view[1] = v`. No function may take a pointer to one.
extern const Lowering shared_matrices;

// A function that indexes a matrix in a parameter works on a copy, and stores that as it returns.
extern const Lowering parameter_matrices;

// If an array or structure in a static variable is assigned only once, DXC reads the assigned value
// even where the initializer's is due. So the entry point assigns such a variable's initial value.
// No function may take a pointer to one.
extern const Lowering assigned_initializers;

#endif
