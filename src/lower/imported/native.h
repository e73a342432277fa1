// What SPIR-V and GLSL have of ir/native.h, on its way to the other targets.
#ifndef KRAIT_LOWER_IMPORTED_NATIVE_H
#define KRAIT_LOWER_IMPORTED_NATIVE_H

#include "lower/rewrite.h"

// Refuses the stages, rays and cooperative matrices that go beyond wgpu's, or for a browser beyond
// WebGPU. Gives each hit or miss shader the payload that WGSL wants.
void fit_native_features(Module *module);

// For WGSL, once all else is refused: wgpu gets its early depth tests and memory attributes, and a
// browser nothing that is native.
void choose_wgsl_extras(Module *module);

// Refuses the atomics on floats and on images that wgpu lacks.
void refuse_unusual_atomics(const Module *module, const Function *function);

// Gives each DEBUG_PRINT a format and values that WGSL or MSL takes. It is only an aid, so one that
// the target cannot print is dropped with a warning.
extern const Lowering portable_prints;

#endif
