// What SPIR-V and GLSL have of ir/native.h, on its way to the other targets.
#ifndef KRAIT_LOWER_IMPORTED_NATIVE_H
#define KRAIT_LOWER_IMPORTED_NATIVE_H

#include "lower/rewrite.h"

// Refuses the stages, rays and cooperative matrices that go beyond wgpu's, or for a browser beyond
// WebGPU. Gives each hit or miss shader the payload that WGSL wants.
void fit_native_features(Module *module);

// Gives each DEBUG_PRINT a format and values that WGSL or MSL takes. It is only an aid, so one that
// the target cannot print is dropped with a warning.
extern const Lowering portable_prints;

#endif
