// The parts of lower_imported, in its order. None is run while a function takes a pointer into
// anything but a function's variable.
#ifndef KRAIT_LOWER_IMPORTED_STEPS_H
#define KRAIT_LOWER_IMPORTED_STEPS_H

#include "lower/imported/kept.h"
#include "lower/imported/walk.h"

// Fails: "the shader uses FEATURE, which the target cannot express".
COLD _Noreturn void refuse_for_target(const Module *module, uint32_t at, const char *format, ...)
    FORMAT(3);

// Refuses the types, operations and variables that no later step can replace. If the target keeps
// any, the module becomes `is_native`.
void refuse_native_features(Module *module, const OpSet *ops, uint32_t traits);

// Makes one variable of those at one binding, if an entry point uses more than one.
void merge_aliases(SharedWalk *walk);

// Gives each texture a type, and each operation on it a form, that WGSL has.
void lower_texture_kinds(SharedWalk *walk);
void lower_texture_forms(SharedWalk *walk);

// Gives the atomic type to every integer that an atomic operation reaches.
void retype_atomics(SharedWalk *walk);

// Replaces INVERSE, IS_NAN, IS_INFINITE, ATOMIC_COMPARE_EXCHANGE and SUBGROUP_SCAN.
extern const Lowering imported_polyfills;

extern const Lowering memory_barriers; // Its settings are the module's OpSet.

// Moves each of SPIR-V's variables to where it is first set.
extern const Lowering late_declarations;

// Turns stage variables into an entry point's parameters and result.
void lower_stage_parameters(SharedWalk *walk);

// For GLSL: the settings of `opengl_stage`, which takes the place of that, or NULL if some variable
// of the one entry point cannot stay as it is.
void *keep_stage_variables(Module *module);
extern const Lowering opengl_stage;

// After those in a walk, since it must see a CALL with all its arguments.
extern const Lowering termination;

// ---- Shared by them ----

// Of what has to do with textures and samplers. A gather's first operand is an integer.
#define HANDLE_SUBJECTS (POINTERS_INTO(SPACE_BIT(SPACE_HANDLE)) | TABLE_TYPES | INTEGERS)

// Refuses more clip and cull distances than any target has. The list is of an entry point's
// globals.
void check_distances(const Module *module, const IdArray *globals);

// After a variable's type has changed, gives a GLOBAL, MEMBER_POINTER, ELEMENT_POINTER or LET the
// type that follows from its operand.
void retype_pointer(const Builder *b, Instruction *instruction);

// How a clip space differs from WebGPU's.
enum { Y_POINTS_DOWN = 1 << 0, DEPTH_IS_SIGNED = 1 << 1 };

// Those of these that must change for the module's positions to be in such a clip space.
uint32_t clip_space_changes(const Module *module, uint32_t clip_space);
void convert_position(Builder *b, Value pointer, uint32_t clip_space);

// Converts the position as a vertex shader ends, for SPIR-V.
extern const Lowering vulkan_positions;

#endif
