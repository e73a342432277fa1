// Gives textures, samplers and buffers the shape that WebGPU binds them in.
//
//     uniform sampler2DShadow shadow;      var shadow: texture_depth_2d;
//                                          var shadow_sampler: sampler_comparison;
//     uniform texture2D layers[2];         var layers_0: texture_2d<f32>;
//                                          var layers_1: texture_2d<f32>;
//
// A texture that is ever compared holds depths. A sampler that is used both to compare and not to
// becomes two. The options' `split_rule` says where the new resources are bound.
//
// Needs: the module is specialised, and no handle or pointer into a buffer is passed to a function.
#ifndef KRAIT_LOWER_IMPORTED_HANDLES_H
#define KRAIT_LOWER_IMPORTED_HANDLES_H

#include "lower/imported/walk.h"

void lower_handles(SharedWalk *walk);

// Its first part. Each element becomes a variable. An index that is not constant becomes a
// `switch`.
void split_binding_arrays(Module *module);

// After it: binds the samplers and elements that were split off. `may_share_bindings` is false when
// no two declared resources can have one place.
void place_split_resources(Module *module, bool may_share_bindings);

// Zero for no name.
Name suffixed_name(Module *module, Name name, const char *suffix);

#endif
