// Types. They are interned, so equal types are equal integers.
//
// Most questions about a type are arithmetic on its number:
//
//     below 256   a scalar, vector or matrix: scalar * 16 + (columns - 1) * 4 + (rows - 1)
//     from 256    an entry in the module's table: arrays, structures, textures...
//     top byte    if not zero, a pointer to the type in the low bytes, with its space and access
#ifndef KRAIT_IR_TYPES_H
#define KRAIT_IR_TYPES_H

#include "base/names.h"

typedef struct Module Module;
typedef uint32_t Type; // Zero is no type.
typedef uint32_t OverrideId;

// Of two scalars that a value could convert to, the earlier is preferred.
enum {
    TYPE_VOID = 1,
    TYPE_SAMPLER = 2,
    TYPE_COMPARISON_SAMPLER = 3,
    TYPE_ACCELERATION_STRUCTURE = 4, // For these two, plus WITH_VERTEX_RETURN is a type too.
    TYPE_RAY_QUERY = 6,
    WITH_VERTEX_RETURN = 1,
    TYPE_BOOL = 1 * 16,
    TYPE_ABSTRACT_INT = 2 * 16,
    TYPE_I32 = 3 * 16,
    TYPE_U32 = 4 * 16,
    TYPE_I64 = 5 * 16,
    TYPE_U64 = 6 * 16,
    TYPE_I16 = 7 * 16,
    TYPE_U16 = 8 * 16,
    TYPE_I8 = 9 * 16,
    TYPE_U8 = 10 * 16,
    TYPE_ABSTRACT_FLOAT = 11 * 16,
    TYPE_F32 = 12 * 16,
    TYPE_F64 = 13 * 16,
    TYPE_F16 = 14 * 16,
    NUMERIC_TYPE_END = 15 * 16,
    FIRST_TABLE_TYPE = 256,
    POINTEE_MASK = (1 << 24) - 1
};

// Sets of scalars.
#define SCALAR_BIT(type) (1U << ((type) >> 4))
enum {
    BOOLS = SCALAR_BIT(TYPE_BOOL),
    ABSTRACTS = SCALAR_BIT(TYPE_ABSTRACT_INT) | SCALAR_BIT(TYPE_ABSTRACT_FLOAT),
    UNSIGNED_INTEGERS =
        SCALAR_BIT(TYPE_U8) | SCALAR_BIT(TYPE_U16) | SCALAR_BIT(TYPE_U32) | SCALAR_BIT(TYPE_U64),
    SIGNED_INTEGERS = SCALAR_BIT(TYPE_I8) | SCALAR_BIT(TYPE_I16) | SCALAR_BIT(TYPE_I32) |
                      SCALAR_BIT(TYPE_I64) | SCALAR_BIT(TYPE_ABSTRACT_INT),
    INTEGERS = SIGNED_INTEGERS | UNSIGNED_INTEGERS,
    FLOATS = SCALAR_BIT(TYPE_F16) | SCALAR_BIT(TYPE_F32) | SCALAR_BIT(TYPE_F64) |
             SCALAR_BIT(TYPE_ABSTRACT_FLOAT),
    NUMBERS = INTEGERS | FLOATS,
    ALL_SCALARS = NUMBERS | BOOLS
};

typedef enum TypeKind {
    KIND_VOID,
    KIND_SCALAR,
    KIND_VECTOR,
    KIND_MATRIX,
    KIND_ARRAY,
    KIND_STRUCT,
    KIND_ATOMIC,
    KIND_BUFFER, // WGSL's `buffer`: bytes that are only reached through a view.
    KIND_TEXTURE,
    KIND_SAMPLER,
    KIND_ACCELERATION_STRUCTURE,
    KIND_RAY_QUERY,
    KIND_COOPERATIVE_MATRIX, // See native.h.
    KIND_POINTER
} TypeKind;

// What a type is or holds, at any depth.
enum {
    HAS_BOOL = 1 << 0,
    HAS_ABSTRACT = 1 << 1,
    HAS_8_BIT = 1 << 2,
    HAS_16_BIT = 1 << 3,
    HAS_64_BIT = 1 << 4,
    HAS_MATRIX = 1 << 5,
    HAS_NARROW_MATRIX = 1 << 6, // Its columns are less than 16 bytes apart.
    HAS_PADDING = 1 << 7,       // Some bytes within its size belong to no scalar.
    HAS_ARRAY = 1 << 8,
    HAS_ATOMIC = 1 << 9,
    HAS_RUNTIME_SIZE = 1 << 10,
    HAS_OVERRIDE_SIZE = 1 << 11,
    HAS_BUFFER = 1 << 12,
    HAS_HANDLE = 1 << 13,      // A texture, sampler, acceleration structure or ray query.
    HAS_NO_VALUE = 1 << 14,    // Void or a pointer: nothing that memory can hold.
    HAS_WIDE_ATOMIC = 1 << 15, // atomic<vec2u>, or a 64-bit one.
    NOT_CONSTRUCTIBLE =
        HAS_ATOMIC | HAS_RUNTIME_SIZE | HAS_OVERRIDE_SIZE | HAS_BUFFER | HAS_HANDLE | HAS_NO_VALUE
};

typedef enum Space {
    SPACE_NONE,
    SPACE_FUNCTION,
    SPACE_PRIVATE,
    SPACE_WORKGROUP,
    SPACE_UNIFORM,
    SPACE_STORAGE,
    SPACE_IMMEDIATE, // Push constants.
    SPACE_HANDLE,
    SPACE_INPUT, // Stage inputs and outputs as variables, the way of SPIR-V and GLSL.
    SPACE_OUTPUT,
    SPACE_ADDRESS, // What a buffer address leads to; laid out like storage. It has no variables,
    SPACE_TEXEL,   // and neither has this.
    SPACE_TASK_PAYLOAD,
    SPACE_RAY_PAYLOAD,
    SPACE_INCOMING_PAYLOAD,
    SPACE_HIT_ATTRIBUTE, // From here on, what only SPIR-V and GLSL give a ray tracing pipeline.
    SPACE_CALLABLE_DATA,
    SPACE_INCOMING_CALLABLE_DATA,
    SPACE_SHADER_RECORD,
    SPACE_COUNT
} Space;

#define SPACE_BIT(space) (1U << (space))

typedef enum Access { ACCESS_NONE, ACCESS_READ, ACCESS_WRITE, ACCESS_READ_WRITE } Access;

// ---- Stage interfaces ----

typedef enum Builtin {
    BUILTIN_NONE,
#define BUILTIN(id, ...) BUILTIN_##id,
#include "ir/builtins.def"
    BUILTIN_COUNT
} Builtin;

#define BUILTIN_BIT(id) ((uint64_t)1 << BUILTIN_##id)

enum { WGSL_BUILTIN_COUNT = BUILTIN_POINT_SIZE }; // Of those that WebGPU has.

typedef enum Interpolation {
    INTERPOLATION_DEFAULT,
    INTERPOLATION_PERSPECTIVE,
    INTERPOLATION_LINEAR,
    INTERPOLATION_FLAT
} Interpolation;

typedef enum Sampling {
    SAMPLING_DEFAULT,
    SAMPLING_CENTER,
    SAMPLING_CENTROID,
    SAMPLING_SAMPLE,
    SAMPLING_FIRST,
    SAMPLING_EITHER
} Sampling;

enum {
    INTERFACE_LOCATION = 1 << 0, // `location` is set.
    INTERFACE_INVARIANT = 1 << 1,
    INTERFACE_BLEND_SOURCE_0 = 1 << 2,
    INTERFACE_BLEND_SOURCE_1 = 1 << 3,
    INTERFACE_DEPTH_LESS = 1 << 4, // Promises about BUILTIN_FRAG_DEPTH.
    INTERFACE_DEPTH_GREATER = 1 << 5,
    INTERFACE_PER_VERTEX = 1 << 6, // A fragment input that is an array of the vertices' own values.
    INTERFACE_PER_PRIMITIVE = 1 << 7 // It comes from a mesh shader's primitive.
};

// How a parameter, result, member or variable meets the neighbouring stage. All zero: it does not.
typedef struct Interface {
    uint8_t builtin, interpolation, sampling, flags;
    uint32_t location;
    uint8_t component; // The first that it takes within its location.
} Interface;

typedef struct BuiltinInfo {
    const char *name;
    Type type;                            // Zero for an array.
    uint16_t input_stages, output_stages; // Sets of STAGE_BIT.
    uint32_t features;                    // What WGSL needs for it.
} BuiltinInfo;

#define STAGE_BIT(stage) (1U << (stage))
enum { STAGE_COUNT = KRAIT_CALLABLE + 1 };

static inline bool has_workgroups(krait_stage stage) {
    return stage >= KRAIT_COMPUTE && stage <= KRAIT_MESH;
}

extern const char *const stage_names[STAGE_COUNT]; // As WGSL's attributes.

extern const BuiltinInfo builtin_table[BUILTIN_COUNT];

// ---- Textures ----

typedef enum TexelFormat {
    FORMAT_NONE,
#define TEXEL_FORMAT(id, ...) FORMAT_##id,
#include "ir/formats.def"
    FORMAT_COUNT
} TexelFormat;

typedef struct FormatInfo {
    const char *name;
    uint8_t scalar, channels;
    bool is_tier1;
} FormatInfo;

extern const FormatInfo format_table[FORMAT_COUNT];

typedef enum Dimension { DIMENSION_1D, DIMENSION_2D, DIMENSION_3D, DIMENSION_CUBE } Dimension;

enum {
    TEXTURE_ARRAYED = 1 << 0,
    TEXTURE_MULTISAMPLED = 1 << 1,
    TEXTURE_DEPTH = 1 << 2,
    TEXTURE_STORAGE = 1 << 3,
    TEXTURE_EXTERNAL = 1 << 4,
    TEXTURE_COMBINED = 1 << 5, // It carries its sampler, so operations on it have none.
    TEXTURE_BUFFER = 1 << 6,   // A buffer of texels: 1D, with no levels.
    TEXTURE_SUBPASS = 1 << 7   // An input attachment: 2D, and only loaded, with no coordinates.
};

typedef struct Texture {
    uint8_t dimension, flags;
    uint8_t format, access; // Storage textures only. SPIR-V and GLSL may leave out the format.
} Texture;

// ---- The table ----

// What SPIR-V and GLSL say of a variable. A member can only be relaxed.
enum { QUALIFIER_RELAXED = 1 << 0, QUALIFIER_COHERENT = 1 << 1, QUALIFIER_VOLATILE = 1 << 2 };

// Set by a lowering: a vector that must take no more room or alignment than its components.
enum { QUALIFIER_PACKED = 1 << 7 };

typedef struct Member {
    Name name;
    Type type;
    uint32_t at;
    uint32_t offset;
    uint32_t size, alignment; // As the author gave them; zero for the type's own.
    // For a matrix or arrays of them. A stride of zero is the column's alignment.
    uint32_t matrix_stride;
    bool is_row_major;
    Interface interface;
    uint8_t qualifiers;
} Member;

// The structures that builtins return.
typedef enum ResultStruct {
    RESULT_NONE,
    RESULT_FREXP,   // fract, exp
    RESULT_MODF,    // fract, whole
    RESULT_EXCHANGE // old_value, exchanged
} ResultStruct;

typedef struct TypeInfo {
    uint8_t kind;
    uint8_t depth; // Of nesting; at most MOST_TYPE_DEPTH, so walks over a type may recurse.
    uint16_t flags;
    // A vector's scalar, a matrix's column, an array's element, an atomic's value, a texel's
    // scalar.
    Type element;
    // Components, columns, elements, members, or a buffer's bytes. Zero: not known yet.
    // For a storage texture, 1 if WGSL gives it `atomic` access.
    uint32_t count;
    uint32_t stride;          // From one component, column or element to the next.
    uint32_t size, alignment; // A size that is not known yet counts one element.
    union {
        OverrideId count_override; // Arrays and buffers.
        Texture texture;
        Name name; // Structures.
    };
    uint32_t result_struct;
    const Member *members;
} TypeInfo;

enum { MOST_TYPE_DEPTH = 64 };

extern const TypeInfo fixed_types[FIRST_TABLE_TYPE];

// ---- Scalars, vectors and matrices. Unless they say `is`, these take only such types. ----

static inline bool is_numeric(Type type) { // Booleans too.
    return type - TYPE_BOOL < NUMERIC_TYPE_END - TYPE_BOOL;
}

static inline Type scalar_of(Type type) {
    return type & ~15U;
}

static inline uint32_t shape_of(Type type) {
    return type & 15;
}

static inline uint32_t rows_of(Type type) { // A vector's components; 1 for a scalar.
    return (type & 3) + 1;
}

static inline uint32_t columns_of(Type type) {
    return (type >> 2 & 3) + 1;
}

static inline Type with_scalar(Type type, Type scalar) {
    return scalar | shape_of(type);
}

#define VECTOR_TYPE(scalar, count) ((Type)(scalar) + (count) - 1) // A count of 1 is the scalar.
#define MATRIX_TYPE(scalar, columns, rows) ((Type)(scalar) + ((columns) - 1) * 4 + (rows) - 1)

static inline bool is_scalar(Type type) {
    return is_numeric(type) && shape_of(type) == 0;
}

static inline bool is_vector(Type type) {
    return is_numeric(type) && shape_of(type) - 1 < 3;
}

static inline bool is_matrix(Type type) {
    return is_numeric(type) && shape_of(type) > 3;
}

static inline Type transposed_type(Type matrix) {
    return MATRIX_TYPE(scalar_of(matrix), rows_of(matrix), columns_of(matrix));
}

// Whether it is a scalar, vector or matrix of one of `scalars`.
static inline bool is_made_of(Type type, uint32_t scalars) {
    return type < NUMERIC_TYPE_END && (SCALAR_BIT(type) & scalars);
}

static inline uint32_t bit_width(Type type) { // Of its scalar.
    return fixed_types[scalar_of(type)].size * 8;
}

// ---- Pointers ----

static inline bool is_pointer(Type type) {
    return type > POINTEE_MASK;
}

static inline Type pointer_to(Type pointee, Space space, Access access) {
    return pointee | (uint32_t)space << 24 | (uint32_t)access << 29;
}

static inline Type pointee_of(Type pointer) {
    return pointer & POINTEE_MASK;
}

// The SCALAR_BIT of a numeric type, or of one behind a pointer. Any other type gives some bit.
static inline uint32_t scalar_hint(Type type) {
    return 1U << (type >> 4) % 32;
}

static inline Space space_of(Type pointer) { // SPACE_NONE if it is no pointer.
    return (Space)(pointer >> 24 & 31);
}

static inline Access access_of(Type pointer) {
    return (Access)(pointer >> 29);
}

static inline Type with_pointee(Type pointer, Type pointee) {
    return (pointer & ~(Type)POINTEE_MASK) | pointee;
}

// ---- Making types. `at` is where a type that is too large or too deep is reported. ----

// A count of zero is a runtime-sized array.
Type array_type(Module *module, Type element, uint32_t count, uint32_t at);

// The general form. A stride of zero is the natural one.
Type array_type_with(Module *module, Type element, uint32_t count, OverrideId count_override,
                     uint32_t stride, uint32_t at);

Type atomic_type(Module *module, Type value);
Type buffer_type(Module *module, uint32_t size, OverrideId size_override);
Type texture_type(Module *module, Type scalar, Texture texture);
Type atomic_texture_type(Module *module, Type scalar, Texture texture);

enum { COOPERATIVE_A, COOPERATIVE_B, COOPERATIVE_C };

// A matrix whose components a subgroup's invocations share out: see native.h.
typedef struct Cooperative {
    Type scalar;
    uint32_t rows, columns, role;
} Cooperative;

Type cooperative_matrix_type(Module *module, Cooperative form);

static inline Cooperative cooperative_form(const TypeInfo *info) {
    uint32_t rows = info->stride >> 2;
    return (Cooperative){info->element, rows, info->count / rows, info->stride & 3};
}

// Each call makes a new type, which keeps `members`: they must be in the arena. The first lays them
// out by WGSL's rules. The second takes their offsets as given, and a size of zero as natural.
Type struct_type(Module *module, Name name, Member *members, uint32_t count);
Type struct_type_at_offsets(Module *module, Name name, Member *members, uint32_t count,
                            uint32_t size);

Type result_struct_type(Module *module, ResultStruct which, Type value);

// In WGSL's spelling, for messages.
const char *type_name(const Module *module, Type type);
extern const char *const space_names[SPACE_COUNT];
extern const char *const access_names[4];

#endif
