// What native GPUs have beyond WebGPU: mesh shading, rays and cooperative matrices. A front end
// that may produce any of it sets the module's `is_native`.
//
// Mesh shading has WGSL's form until lower_mesh_stages. A task shader returns its mesh_task_size. A
// mesh shader fills its `mesh_output`, a workgroup variable that MeshOutput describes. The body of
// an entry point has a GLOBAL for its `payload` and its `mesh_output`, so both count as used.
//
// The operands of the IS_NATIVE operations:
//
//     SET_MESH_COUNTS                 vertices, primitives; the same in all invocations
//     SET_MESH_VERTEX, _PRIMITIVE     index, the whole structure
//     EMIT_MESH_TASKS                 a vec3u, the same in all invocations; it ends the entry point
//     RAY_QUERY_INITIALIZE            query, acceleration structure, ray description
//     RAY_QUERY_GENERATE              query, t
//     the other RAY_QUERY_ ones       query, a pointer to a function's variable
//     TRACE_RAY                       acceleration structure, ray description, pointer to a whole
//                                     payload, vec3u(record offset, record stride, miss index)
//     REPORT_INTERSECTION             t, a u32 kind of hit; gives whether the hit was accepted
//     EXECUTE_CALLABLE                a u32 record index, pointer to the whole data
//     COOPERATIVE_LOAD, _STORE        pointer to an array of scalars or vectors, index, stride in
//                                     its elements, and for a store the matrix; `detail` is 1 for
//                                     row-major
//     COOPERATIVE_MULTIPLY_ADD        a, b, c; `detail` has the bits below for integers
//     COOPERATIVE_SCALE               matrix, scalar
//     COOPERATIVE_FILL                the scalar for every component
//     COOPERATIVE_LENGTH              a matrix; gives how many components each invocation holds,
//                                     which an ELEMENT_POINTER into a variable reaches
//     COOPERATIVE_EACH                one or two matrices; `detail` is what is done to each
//                                     component: NEGATE, MULTIPLY, DIVIDE, CONVERT or BITCAST
//     DEBUG_PRINT                     scalars or vectors; `detail` is the format, as a Name
#ifndef KRAIT_IR_NATIVE_H
#define KRAIT_IR_NATIVE_H

#include "ir/builder.h"

// ---- Mesh shading ----

// The vertices or the primitives.
typedef struct MeshArray {
    uint32_t member, count_member; // Of the output.
    Type element;                  // A structure whose members all have an Interface.
    uint32_t most;                 // Zero while an override decides it.
} MeshArray;

typedef struct MeshOutput {
    MeshArray vertices, primitives;
    uint32_t indices_member; // Of a primitive.
    uint32_t corners;        // 1, 2 or 3.
} MeshOutput;

MeshOutput describe_mesh_output(const Module *module, const Function *entry);

// The index of the structure's first member that is this builtin, or else its count of members.
uint32_t find_builtin_member(const Module *module, Type type, Builtin builtin);

// ---- Rays ----

typedef enum RayMember {
    RAY_FLAGS,
    RAY_CULL_MASK,
    RAY_T_MIN,
    RAY_T_MAX,
    RAY_ORIGIN,
    RAY_DIRECTION
} RayMember;

typedef enum HitMember {
    HIT_KIND,
    HIT_T,
    HIT_INSTANCE_CUSTOM_DATA,
    HIT_INSTANCE_INDEX,
    HIT_RECORD_OFFSET,
    HIT_GEOMETRY_INDEX,
    HIT_PRIMITIVE_INDEX,
    HIT_BARYCENTRICS,
    HIT_FRONT_FACE,
    HIT_OBJECT_TO_WORLD,
    HIT_WORLD_TO_OBJECT,
    // SPIR-V and GLSL can also ask a query for these. Only the first two are of an intersection.
    FIELD_OBJECT_ORIGIN,
    FIELD_OBJECT_DIRECTION,
    FIELD_WORLD_ORIGIN,
    FIELD_WORLD_DIRECTION,
    FIELD_T_MIN,
    FIELD_FLAGS,
    FIELD_IS_BOX_OPAQUE,
    QUERY_FIELD_COUNT
} HitMember;

#define HIT_MEMBER_COUNT FIELD_OBJECT_ORIGIN

// A RayIntersection's kind.
enum { HITS_NOTHING, HITS_TRIANGLE, HITS_GENERATED, HITS_BOX };

// RAY_QUERY_FIELD is what targets have: one HitMember, in its `detail`, of the candidate or with
// this bit of the committed intersection. Its kind is as in SPIR-V and HLSL: a committed one has
// the numbers above, and a candidate has the two below.
enum { OF_COMMITTED = 1 << 8 };
enum { CANDIDATE_TRIANGLE, CANDIDATE_BOX };

// WGSL's RayDesc and RayIntersection.
Type ray_description_type(Module *module);
Type ray_intersection_type(Module *module);

Type ray_query_result_type(Module *module, Op op, uint32_t detail);

// The `detail` of a TERMINATE in an any-hit shader.
enum { IGNORES_HIT = 1, ENDS_SEARCH };

// ---- Cooperative matrices. WGSL's are square, of floats, and in arrays of their own scalar. ----

enum { LONGEST_COOPERATIVE_SIDE = 1024 };

// How a product reads its integers, whatever their types say. These are SPIR-V's bits.
enum { SIGNED_A = 1, SIGNED_B = 2, SIGNED_C = 4, SIGNED_RESULT = 8, SATURATES = 16 };

static inline bool is_cooperative_matrix(const Module *module, Type type) {
    return kind_of(module, type) == KIND_COOPERATIVE_MATRIX;
}

// Whether a * b + c is defined for matrices of these types.
bool can_multiply_and_add(const Module *module, Type a, Type b, Type c);

// A COOPERATIVE_LOAD of the type `matrix`, or with `stored` a COOPERATIVE_STORE. `element` makes
// the pointer to where the matrix starts. Zero if that is not `&array[index]`, for an array of
// numbers in memory that the subgroup shares.
Value emit_matrix_access(Builder *b, Type matrix, Value stored, Instruction element, Value stride,
                         bool is_row_major);

// ---- Printing ----

// One conversion in a format: '%' flags width? ('.' precision)? ('v' count)? 'l'? letter
typedef struct PrintConversion {
    const char *start;    // Its '%', or NULL if the format has no more.
    const char *modifier; // Where its flags, width and precision end.
    const char *end;
    uint32_t components;
    Type scalar; // TYPE_I32, TYPE_U32 or TYPE_F32 by its letter. Zero for any other, and for 'l'.
} PrintConversion;

PrintConversion next_conversion(const char *format);

// ---- Binding arrays ----

// The type of what one binding holds, whether or not the variable is an array of them.
static inline Type bound_type(const Module *module, const Global *global) {
    Type type = pointee_of(global->pointer);
    return global->is_binding_array ? type_info(module, type)->element : type;
}

void set_bound_type(Module *module, Global *global, Type type);

// SPIR-V and GLSL mark the index, the pointer or the texture, and perhaps in another function, so
// there one mark counts for the whole module.
bool has_non_uniform_mark(const Module *module);

// Sets FLAG_NON_UNIFORM on each ELEMENT_POINTER into one whose index may differ between
// invocations, in a body that is still being built.
void mark_non_uniform_bindings(const Module *module, const Function *header, Instruction *code,
                               uint32_t count);

#endif
