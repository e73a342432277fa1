// The predeclared functions and variables. language.words lists them, with values made from these.
#ifndef KRAIT_GLSL_BUILTINS_H
#define KRAIT_GLSL_BUILTINS_H

#include "glsl/parser.h"

// ---- Words ----

extern const WordTable *const glsl_words;

// A type's word is its Type, or else these bits with a Texture's dimension and flags.
#define OPAQUE(scalar, dimension, flags) ((scalar) | (dimension) << 8 | (flags) << 12)

// Functions that are checked and emitted alike.
typedef enum Form {
    // builtin_math.c
    FORM_FLOAT,  // The arguments have one type, of f32 or f16.
    FORM_REAL,   // Or of f64.
    FORM_NUMBER, // Or of integers.
    FORM_PLAIN,  // The operation's own overloads.
    FORM_ATAN,
    FORM_MIX,
    FORM_MOD,
    FORM_GEOMETRY,
    FORM_OUTER_PRODUCT,
    FORM_COMPARE,
    FORM_LDEXP,
    FORM_BIT_SEARCH,
    FORM_BIT_FIELD,
    FORM_BITCAST, // The detail is two scalars: from, and to.
    FORM_PACK,    // The same, between a scalar and a vector.
    FORM_REPACK,  // The detail is the result's scalar, which takes the argument's sign.
    FORM_DERIVATIVE,
    FORM_SPLIT, // From here to FORM_INTERPOLATE, some arguments are places.
    FORM_WIDE,
    // builtin_memory.c
    FORM_ATOMIC,
    FORM_INTERPOLATE,
    FORM_BARRIER,
    FORM_MEMORY_BARRIER,
    FORM_SCOPED_BARRIER,
    FORM_NO_ARGUMENTS,
    FORM_PRINT,
    // builtin_subgroups.c
    FORM_SUBGROUP,
    FORM_SCAN, // The detail is a ScanKind.
    FORM_ALL_EQUAL,
    FORM_BALLOT_BIT,
    FORM_BALLOT_COUNT,
    FORM_BALLOT_SEARCH,
    // builtin_textures.c
    FORM_SAMPLE, // The detail is a set of SAMPLE_ bits.
    FORM_GATHER,
    FORM_FETCH,
    FORM_QUERY,
    FORM_IMAGE,
    FORM_SUBPASS,
    FORM_MESH,      // meshes.c
    FORM_RAY_QUERY, // builtin_rays.c. The detail is a HitMember.
    FORM_RAY_PIPELINE,
    FORM_MATRIX, // cooperative.c
    FORM_COUNT
} Form;

// For the first three forms, the detail has a bit for each argument that may be a scalar.
#define FUNCTION(form, op, detail) ((form) | (op) << 6 | (detail) << 16)

enum {
    SAMPLE_PROJECTIVE = 1 << 0,
    SAMPLE_LEVEL = 1 << 1,
    SAMPLE_GRADIENTS = 1 << 2,
    SAMPLE_OFFSET = 1 << 3,
    SAMPLE_OFFSETS = 1 << 4,
    SAMPLE_WIDENED = 1 << 5 // The old shadow functions give a vec4.
};

// The values of TOKEN_VARIABLE: a Builtin with these flags, or one of the specials.
enum {
    VARIABLE_SIGNED = 1 << 8, // GLSL has it as an int.
    VARIABLE_INPUT = 1 << 9,  // Without either, it is whichever the stage has.
    VARIABLE_OUTPUT = 1 << 10,
    VARIABLE_SPECIAL = 1 << 11,
    VARIABLE_MASK = 1 << 12,      // With a comparison's Op.
    VARIABLE_TRANSPOSED = 1 << 13 // With a Builtin.
};

enum {
    VARIABLE_FRAGMENT_COLOR = VARIABLE_SPECIAL,
    VARIABLE_FRAGMENT_DATA,
    VARIABLE_MESH_VERTICES,
    VARIABLE_MESH_PRIMITIVES,
    VARIABLE_WORKGROUP_SIZE,
    VARIABLE_WORKGROUP_COUNT_LIMIT,
    VARIABLE_WORKGROUP_SIZE_LIMIT
};

// The value of a TOKEN_LIMIT is its size, with these.
enum { LIMIT_NEGATIVE = 1 << 16, LIMIT_UNSIGNED = 1 << 17 };

// ---- Calls ----

// A form takes the arguments one by one. After one that does not fit it goes on with a stand-in,
// and whatever it then emits is dropped.
typedef struct Call {
    Parser *p;
    Builder *b;
    Token name;
    Op op;
    uint32_t detail;
    const Operand *next, *end;
    bool has_failed;
} Call;

// What a form gives when it makes no value. Zero means that no overload fits.
#define NO_RESULT (CONSTANT_BIT - 1)

static inline uint32_t remaining_count(const Call *call) {
    return (uint32_t)(call->end - call->next);
}

// The next argument's type, or zero.
static inline Type next_type(const Call *call) {
    return call->next < call->end ? call->next->type : 0;
}

// The next argument, converted.
Value glsl_take(Call *call, Type type);

// The same where only a constant will do. `role` is for the error.
Value glsl_take_constant(Call *call, Type type, const char *role);

// Whether every argument has been taken, and fitted.
static inline bool is_complete(const Call *call) {
    return !call->has_failed && call->next == call->end;
}

// Whether the word is texture2D or another type that is also a function of old GLSL.
bool glsl_old_texture_function(const Module *module, Token word);

// KRAIT_COMPUTE stands for every stage with workgroups.
void glsl_require_stage(const Call *call, krait_stage stage);

void glsl_require_operation(const Call *call); // That the stage has the call's.

Value glsl_call_math(Call *call, Form form);
Value glsl_call_memory(Call *call, Form form);
Value glsl_call_subgroup(Call *call, Form form);
Value glsl_call_texture(Call *call, Form form);
Value glsl_call_mesh(Call *call);
Value glsl_call_ray_query(Call *call);
Value glsl_call_ray_pipeline(Call *call);
Value glsl_call_matrix(Call *call);

// '(' string (',' assignment)* ')'
Value glsl_parse_print(Parser *p, Token name);

// An atomic on the pointer, with the rest of the arguments.
Value glsl_call_atomic(Call *call, Value pointer);

#endif
