// What the SPIR-V and GLSL front ends both produce: an imported module. It is a superset of what
// WGSL gives. SPIR-V output takes it as it is; every other target gets it after lower_imported.
//
// - An entry point has no parameters or result. It uses globals in SPACE_INPUT and SPACE_OUTPUT.
//   A builtin is a global of its own, from builtin_variable. Any other has a location and any type;
//   a structure's member may have an Interface of its own, and otherwise takes the next location.
// - Textures and samplers are passed to functions as pointers into SPACE_HANDLE, and are loaded
//   only to be an operand of a texture operation. Samplers are TYPE_SAMPLER, and a texture is
//   TEXTURE_DEPTH only where the source says so.
// - Atomics work on plain numbers. Buffers have any offsets and strides, and hold no bool.
// - A pointer argument may lead into any space.
// - A mesh shader's outputs are arrays with an element for each vertex or primitive, and its entry
//   point mentions its positions and its indices. It uses SET_MESH_COUNTS, and a task shader's
//   entry point EMIT_MESH_TASKS.
// - The acceleration structures and ray queries whose hits give vertex positions have plain types.
// - FALL_THROUGH may end a case, until remove_fall_through has run.
#ifndef KRAIT_IR_IMPORTED_H
#define KRAIT_IR_IMPORTED_H

#include "ir/builder.h"

// The module's one variable for a builtin, made when first asked for. Its type is the table's,
// except that a sample mask is an array of one u32, distances are `count` f32, and a hit has three
// vertices.
GlobalId builtin_variable(Module *module, Builtin builtin, Space space, uint32_t count,
                          uint32_t at);

// The same for a mesh shader's output: an array of `length` of that type.
GlobalId mesh_builtin_variable(Module *module, Builtin builtin, uint32_t count, uint32_t length,
                               uint32_t at);

// Whether a stage can read (SPACE_INPUT) or write (SPACE_OUTPUT) the builtin.
bool stage_has_builtin(krait_stage stage, Builtin builtin, Space space);

// Whether a stage has variables in the space. Of one that `is_single_space`, it can have only one.
bool stage_has_space(krait_stage stage, Space space);

static inline bool is_single_space(Space space) {
    return space >= SPACE_TASK_PAYLOAD && space != SPACE_RAY_PAYLOAD &&
           space != SPACE_CALLABLE_DATA;
}

// Whether a stage can do this, given the instruction's `detail`.
bool stage_has_operation(krait_stage stage, Op op, uint32_t detail);

// Notes that a module has an entry point of the stage.
void note_stage(Module *module, krait_stage stage);

// Notes a ray query, or an acceleration structure outside a ray tracing pipeline.
void note_ray_queries(Module *module);

// The ray's parts come in the order of SPIR-V and GLSL: flags, mask, origin, least t, direction and
// most t. Makes the description that the IR's operations take.
enum { RAY_PART_COUNT = 6 };
extern const Type ray_part_types[RAY_PART_COUNT];
Value emit_ray(Builder *b, const Value parts[RAY_PART_COUNT]);

// One HitMember or FIELD_ of a query, with a candidate's kind as SPIR-V and GLSL number it.
Value emit_query_field(Builder *b, Value query, uint32_t field, bool is_committed);
Value emit_hit_vertices(Builder *b, Value query, bool is_committed);

// Gives a cooperative matrix another scalar, by value or with OP_BITCAST.
Value emit_matrix_conversion(Builder *b, Op op, Value matrix, Type scalar);

// ADD, SUBTRACT, MULTIPLY or DIVIDE on each component of two matrices of one type, or NEGATE on
// one.
Value emit_matrix_arithmetic(Builder *b, Op op, Value first, Value second);

// Fills a cooperative matrix with one scalar.
Value emit_filled_matrix(Builder *b, Type matrix, Value scalar);

// How many locations a stage input or output of this type takes.
uint32_t location_count(const Module *module, Type type);

#endif
