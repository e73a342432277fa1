// Makes WGSL's promises true on any target. docs/guarantees.md lists them.
//
// It runs after `specialise`, and before a target's own lowerings, because it
// adds operations that those may have to lower: ARRAY_LENGTH, BUFFER_LENGTH, BUFFER_VIEW,
// texture queries, a local_invocation_index parameter, private variables and TERMINATE. Afterwards:
//
//   - a signed REMAINDER has no negative operand, for which every target leaves it undefined;
//   - DISCARD remains only if the target has demotion, and no TERMINATE that stands for one is
//     directly in a CONTINUING.
#ifndef KRAIT_LOWER_HARDEN_H
#define KRAIT_LOWER_HARDEN_H

#include "lower/rewrite.h"

// What the target gives by itself. All false is right for any target whose signed integers wrap.
typedef struct HardenSettings {
    bool has_demotion;
    bool masks_shifts;
    bool bounds_texture_loads;  // A load outside the texture gives zeros.
    bool bounds_texture_stores; // A store outside the texture does nothing.
    bool stores_skip_padding;   // A later lowering stores to buffers part by part.

    // Signed overflow is undefined, so arithmetic that may overflow is done in unsigned integers.
    bool avoids_signed_overflow;
    bool lacks_integer_dot; // So one that is made unsigned is polyfilled too.

    // Its compiler may refuse an operand that it finds to be a bad constant, even where the
    // author's test keeps that from running. So such a test spares no check.
    bool checks_dead_code;

    // Up to three passes that save a walk by coming last in harden's own. They must not need to see
    // what it adds, and what they add is not hardened.
    const Pass *companions;
    uint32_t companion_count;
    bool has_input_variables; // One of them is stage_variables, so an input is added as a variable.
} HardenSettings;

// Each guarantee is left out if its bit is in the options' `unchecked`.
void harden(Module *module, const HardenSettings *settings);

// Applies the options' `zero_outside`. `specialise` runs it, because the lowerings for SPIR-V and
// GLSL input and for external textures turn the author's indices into others.
void zero_outside_bounds(Module *module);

#endif
