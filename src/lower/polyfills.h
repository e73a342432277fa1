// Operations that a target lacks, written with simpler ones. Each is written once, here.
//
// A target lists what it lacks, and gets a lowering that is shown only those operations:
//
//     static const Lowering polyfills = POLYFILLS(OP_SATURATE, OP_PACK_4X_I8);
//
// A polyfill leaves alone the overloads that every target has. What one emits is not polyfilled in
// the same step, so a target that also lacks something that it uses lists that in a later one.
//
//     operation                           replaced for                uses, beyond operators
//     SATURATE                            all                         CLAMP
//     SMOOTHSTEP                          all but constant low < high CLAMP
//     DOT, SIGN                           integers                    CLAMP
//     CLAMP                               all but constant bounds     MIN, MAX
//     DEGREES, RADIANS                    all
//     REMAINDER                           floats                      TRUNC
//     MODF                                all                         TRUNC
//     ACOSH, ASINH, ATANH                 all                         LOG, SQRT, ABS, SIGN
//     FACE_FORWARD                        all                         DOT, SELECT
//     QUANTIZE_TO_F16                     all                         the 2X16_FLOAT pair
//     COUNT_LEADING_ZEROS                 all                         FIRST_LEADING_BIT
//     COUNT_TRAILING_ZEROS                all                         FIRST_TRAILING_BIT, MIN
//     COUNT_ONE_BITS, REVERSE_BITS        32-bit integers
//     FIRST_LEADING_BIT, _TRAILING_BIT    32-bit integers
//     LDEXP, FREXP                        f16 and f32                 MIN, MAX
//     EXTRACT_BITS, INSERT_BITS           all                         SELECT
//     PACK_*NORM, UNPACK_*NORM            all                         CLAMP, FLOOR, MAX
//     BITCAST                             a change of scalar width    unsigned types of both
//     PACK_4X_*, UNPACK_4X_*, DOT4_*      all                         CLAMP, MIN
//     WORKGROUP_UNIFORM_LOAD              all                         WORKGROUP_BARRIER
//     TEXTURE_SAMPLE_BIAS                 a bias that needs clamping  CLAMP
//     TEXTURE_SAMPLE_BASE_CLAMP_TO_EDGE   all                         TEXTURE_DIMENSIONS, _LEVEL
#ifndef KRAIT_LOWER_POLYFILLS_H
#define KRAIT_LOWER_POLYFILLS_H

#include "lower/rewrite.h"

#define POLYFILLS(...) {.name = "polyfills", .ops = OPS(__VA_ARGS__), .rewrite = apply_polyfill}

Value apply_polyfill(Rewriter *r, void *state, Instruction *instruction);

// The families, which are in files of their own. Each returns the replacement, or KEEP.
Value polyfill_math(Rewriter *r, const Instruction *instruction);
Value polyfill_bits(Rewriter *r, const Instruction *instruction);
Value polyfill_fields(Rewriter *r, const Instruction *instruction);
Value polyfill_integers(Rewriter *r, const Instruction *instruction);
Value polyfill_texture(Rewriter *r, const Instruction *instruction);

#endif
