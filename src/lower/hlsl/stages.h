// Entry points as Direct3D needs them.
//
// Stages are linked by register and not by name, and registers are given out in the order of
// declaration. So both sides declare the position first and then their locations in order, and the
// vertex shader puts what the fragment shader does not read last, or leaves it out. Parameters and
// results that are in that order already stay as the author wrote them. A position that is only
// there for its register is left to the printer, which saves a copy of the body.
//
// It also makes up for the builtins that Direct3D lacks or defines otherwise. Afterwards:
//
//   - no structure that a fragment shader returns is part of any other kind of interface;
//   - clip and cull distances are vectors, whose `location` numbers them;
//   - the inputs that `is_asked_for` picks are parameters, never members, and so are those of a
//     task or mesh shader;
//   - a mesh shader writes structures of their own, and a primitive's indices by a separate
//     SET_MESH_PRIMITIVE, whose `detail` is ONLY_INDICES;
//   - the other builtins that remain all have a system value.
#ifndef KRAIT_LOWER_HLSL_STAGES_H
#define KRAIT_LOWER_HLSL_STAGES_H

#include "lower/rewrite.h"

// It has a `signature` hook. It handles RETURN, so it goes after any other pass that wants that.
extern const Lowering hlsl_stages;

enum { ONLY_INDICES = 1 };

// A structure of outputs, if it changes, and the old member behind each of its own.
typedef struct Reshaping {
    Type type;
    const uint32_t *sources;
} Reshaping;

// What its two halves share.
typedef struct HlslStages {
    GlobalId draw_constants, workgroup_count; // Made when first needed.
    bool *is_varying;                         // By table type: some other interface has it.

    // The inputs of the fragment shader that vertex shaders are matched with.
    const Module *fragment_module;
    const Function *fragment;

    // For the entry point in hand: its result or its mesh's vertices, and its mesh's primitives.
    Reshaping outputs, primitives;
    // Its author asked for the position. Direct3D takes a promise about the depth only if that is
    // the centroid's, and WGSL's is the centre's, so the promise is dropped.
    bool has_position;
    bool changes_inputs;
} HlslStages;

enum { MOST_STAGE_VALUES = 64, DEPTH_PROMISES = INTERFACE_DEPTH_LESS | INTERFACE_DEPTH_GREATER };

// A parameter or a result, or one member of either.
typedef struct StageValues {
    Member items[MOST_STAGE_VALUES];
    uint32_t count;
} StageValues;

void list_stage_inputs(const Module *module, const Function *entry, StageValues *inputs);

// Refuses values that cannot fit. All but a vertex shader's inputs may share registers.
void check_stage_registers(const Module *module, const Member *values, uint32_t count, bool packs);

// Whether HLSL has a function for the input, and no semantic.
bool is_asked_for(Interface interface);

// Whether a fragment shader must declare the position for its register, though it does not read it.
bool lacks_position(const Module *module, const Function *entry);

// Refuses inputs that cannot be had, and returns whether the parameters must change.
bool survey_stage_inputs(const Rewriter *r, HlslStages *stages);

// Gives the function its new parameters, emits them, and fills the rewriter's `map`.
void rewrite_stage_inputs(Rewriter *r, HlslStages *stages);

#endif
