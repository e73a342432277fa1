// The qualifiers that come before a declaration's type.
#ifndef KRAIT_GLSL_QUALIFIERS_H
#define KRAIT_GLSL_QUALIFIERS_H

#include "glsl/tokens.h"

typedef struct Parser Parser;

// The values of TOKEN_QUALIFIER and TOKEN_LATER_QUALIFIER. `restrict` is only a hint, and has none.
enum {
    WORD_CONST = 1 << 0,
    WORD_IN = 1 << 1,
    WORD_OUT = 1 << 2,
    WORD_UNIFORM = 1 << 3,
    WORD_BUFFER = 1 << 4,
    WORD_SHARED = 1 << 5,
    WORD_ATTRIBUTE = 1 << 6, // These two are replaced by WORD_IN or WORD_OUT.
    WORD_VARYING = 1 << 7,
    WORD_FLAT = 1 << 8,
    WORD_SMOOTH = 1 << 9,
    WORD_NOPERSPECTIVE = 1 << 10,
    WORD_PER_VERTEX = 1 << 11,
    WORD_CENTROID = 1 << 12,
    WORD_SAMPLE = 1 << 13,
    WORD_INVARIANT = 1 << 14,
    WORD_PRECISE = 1 << 15,
    WORD_READONLY = 1 << 16,
    WORD_WRITEONLY = 1 << 17,
    WORD_COHERENT = 1 << 18,
    WORD_VOLATILE = 1 << 19,
    WORD_PER_PRIMITIVE = 1 << 20,
    WORD_NON_UNIFORM = 1 << 21,
    WORD_PRECISION = 1 << 22,
    WORD_PAYLOAD = 1 << 23, // Or the like. Its token's value has the Space in the low bits.
    WORD_RELAXED = 1 << 24, // Beside WORD_PRECISION. A token has no room for it, and has:
    RELAXED_PRECISION = WORD_PRECISION | 1,

    INTERPOLATION_WORDS = WORD_FLAT | WORD_SMOOTH | WORD_NOPERSPECTIVE | WORD_PER_VERTEX,
    SAMPLING_WORDS = WORD_CENTROID | WORD_SAMPLE,
    STAGE_WORDS = INTERPOLATION_WORDS | SAMPLING_WORDS | WORD_INVARIANT | WORD_PER_PRIMITIVE,
    MEMORY_WORDS = WORD_READONLY | WORD_WRITEONLY | WORD_COHERENT | WORD_VOLATILE,
    VALUE_WORDS = WORD_PRECISE | WORD_NON_UNIFORM | WORD_PRECISION | WORD_RELAXED
};

typedef enum Packing { PACKING_STD140, PACKING_STD430, PACKING_SCALAR, PACKING_COUNT } Packing;

typedef enum Layout {
    // Those that are given a number.
    LAYOUT_LOCATION,
    LAYOUT_COMPONENT,
    LAYOUT_INDEX,
    LAYOUT_SET,
    LAYOUT_BINDING,
    LAYOUT_OFFSET,
    LAYOUT_ALIGN,
    LAYOUT_CONSTANT_ID,
    LAYOUT_ATTACHMENT,
    LAYOUT_REFERENCE_ALIGN,
    LAYOUT_MAX_VERTICES,
    LAYOUT_MAX_PRIMITIVES,
    LAYOUT_VIEW_COUNT,
    LAYOUT_LOCAL_SIZE,
    LAYOUT_LOCAL_SIZE_Y,
    LAYOUT_LOCAL_SIZE_Z,
    LAYOUT_LOCAL_SIZE_ID,
    LAYOUT_LOCAL_SIZE_ID_Y,
    LAYOUT_LOCAL_SIZE_ID_Z,
    // Those whose word is one of several choices.
    LAYOUT_PACKING,
    LAYOUT_ROW_MAJOR,
    LAYOUT_FORMAT,
    LAYOUT_DEPTH,    // INTERFACE_ bits.
    LAYOUT_TOPOLOGY, // The Builtin of its indices.
    // Those that are only there or not.
    LAYOUT_PUSH_CONSTANT,
    LAYOUT_REFERENCE,
    LAYOUT_EARLY_TESTS,
    LAYOUT_UPPER_LEFT,
    LAYOUT_INTEGER_CENTER,
    LAYOUT_SHADER_RECORD
} Layout;

#define LAYOUT_VALUE_COUNT LAYOUT_PUSH_CONSTANT
#define LAYOUT_BIT(layout) (1U << (layout))

// The value of a TOKEN_LAYOUT_NAME that is a choice.
#define LAYOUT_CHOICE(layout, choice) ((layout) | (choice) << 8)

enum {
    BINDING_LAYOUTS = LAYOUT_BIT(LAYOUT_SET) | LAYOUT_BIT(LAYOUT_BINDING),
    MEMORY_LAYOUTS =
        LAYOUT_BIT(LAYOUT_PACKING) | LAYOUT_BIT(LAYOUT_ROW_MAJOR) | LAYOUT_BIT(LAYOUT_ALIGN),
    STAGE_LAYOUTS = LAYOUT_BIT(LAYOUT_LOCATION) | LAYOUT_BIT(LAYOUT_COMPONENT),
    MESH_LAYOUTS = LAYOUT_BIT(LAYOUT_MAX_VERTICES) | LAYOUT_BIT(LAYOUT_MAX_PRIMITIVES) |
                   LAYOUT_BIT(LAYOUT_TOPOLOGY),
    SIZE_LAYOUTS = 63 << LAYOUT_LOCAL_SIZE
};

typedef struct Qualifiers {
    uint32_t at;
    uint32_t words;
    Space space;                         // With WORD_PAYLOAD.
    uint32_t layouts;                    // LAYOUT_BITs.
    uint32_t values[LAYOUT_VALUE_COUNT]; // Only those in `layouts` are set.
} Qualifiers;

static inline bool has_layout(const Qualifiers *qualifiers, Layout layout) {
    return qualifiers->layouts & LAYOUT_BIT(layout);
}

static inline uint32_t layout_or(const Qualifiers *qualifiers, Layout layout, uint32_t otherwise) {
    return has_layout(qualifiers, layout) ? qualifiers->values[layout] : otherwise;
}

static inline void set_layout(Qualifiers *qualifiers, Layout layout, uint32_t value) {
    qualifiers->layouts |= LAYOUT_BIT(layout);
    qualifiers->values[layout] = value;
}

// Reads any number of them, in any order.
void glsl_parse_qualifiers(Parser *p, Qualifiers *qualifiers);

// Takes those of `layouts` that `qualifiers` lacks from `outer`.
void glsl_inherit_layouts(Qualifiers *qualifiers, const Qualifiers *outer, uint32_t layouts);

COLD _Noreturn void glsl_refuse_qualifier(Parser *p, const Qualifiers *qualifiers, uint32_t words,
                                          uint32_t layouts, const char *what);

// It is an error to have any others. `what` is for that: "a local variable".
static inline void allow_qualifiers(Parser *p, const Qualifiers *qualifiers, uint32_t words,
                                    uint32_t layouts, const char *what) {
    words = qualifiers->words & ~(words | VALUE_WORDS);
    layouts = qualifiers->layouts & ~layouts;
    if (UNLIKELY(words | layouts))
        glsl_refuse_qualifier(p, qualifiers, words, layouts, what);
}

// A texture type, or arrays of one, with the format and access that the qualifiers give an image.
Type glsl_qualify_image(Parser *p, Type type, const Qualifiers *qualifiers);

#endif
