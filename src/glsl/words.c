// The table of GLSL's words, with the shorthands that language.words is written in.
#include "glsl/builtins.h"
#include "glsl/preprocessor.h"
#include "ir/native.h"

enum {
    ARRAYED = TEXTURE_ARRAYED,
    BUFFER = TEXTURE_BUFFER,
    MS = TEXTURE_MULTISAMPLED,
    SHADOW = TEXTURE_DEPTH,
    SUBPASS = TEXTURE_SUBPASS,
    PROJ = SAMPLE_PROJECTIVE,
    LOD = SAMPLE_LEVEL,
    GRAD = SAMPLE_GRADIENTS,
    OFFSET = SAMPLE_OFFSET,
    WIDE = SAMPLE_WIDENED,
    ORDERS_ALL = ORDERS_WORKGROUP | ORDERS_STORAGE | ORDERS_TEXTURES
};

#define PACKING(packing) LAYOUT_CHOICE(LAYOUT_PACKING, PACKING_##packing)
#define ROW_MAJOR(is_so) LAYOUT_CHOICE(LAYOUT_ROW_MAJOR, is_so)
#define DEPTH(promise) LAYOUT_CHOICE(LAYOUT_DEPTH, promise)
#define TOPOLOGY(indices) LAYOUT_CHOICE(LAYOUT_TOPOLOGY, BUILTIN_##indices)
#define IMAGE(format) LAYOUT_CHOICE(LAYOUT_FORMAT, FORMAT_##format)

#define PAYLOAD(space) (WORD_PAYLOAD | SPACE_##space)

#define V(scalar, count) VECTOR_TYPE(TYPE_##scalar, count)
#define M(scalar, columns, rows) MATRIX_TYPE(TYPE_##scalar, columns, rows)
#define TEXTURE(scalar, dimension, flags) OPAQUE(TYPE_##scalar, DIMENSION_##dimension, flags)
#define SAMPLER(scalar, dimension, flags) TEXTURE(scalar, dimension, (flags) | TEXTURE_COMBINED)
#define STORAGE(scalar, dimension, flags) TEXTURE(scalar, dimension, (flags) | TEXTURE_STORAGE)

#define F(form, op, detail) FUNCTION(FORM_##form, OP_##op, detail)
#define CAST(form, from, to) F(form, NONE, TYPE_##from | TYPE_##to >> 4)
#define ORDER(orders) F(MEMORY_BARRIER, NONE, ORDERS_##orders)
#define SCAN(op, kind) F(SCAN, SUBGROUP_##op, SCAN_##kind)
#define QUERY(field) F(RAY_QUERY, RAY_QUERY_FIELD, FIELD_##field)
#define HIT(member) F(RAY_QUERY, RAY_QUERY_FIELD, HIT_##member)
#define SAMPLE(bits) F(SAMPLE, NONE, bits)

#define VARIABLE(builtin) BUILTIN_##builtin
#define INPUT(builtin) (BUILTIN_##builtin | VARIABLE_INPUT)
#define OUTPUT(builtin) (BUILTIN_##builtin | VARIABLE_OUTPUT)
#define SIGNED(builtin) (BUILTIN_##builtin | VARIABLE_SIGNED)
#define TRANSPOSED(builtin) (BUILTIN_##builtin | VARIABLE_TRANSPOSED)
#define MASK(op) (OP_##op | VARIABLE_MASK)
#define NEGATIVE(number) ((number) | LIMIT_NEGATIVE)
#define UINT(number) ((number) | LIMIT_UNSIGNED)

#include "glsl/generated/language_words.h"

const WordTable *const glsl_words = &language_words;

void glsl_classify_names(Module *module, const Name *names, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        NameRecord *record = &module->names.records.items[names[i]];
        const Word *word = &language_words.words[find_word(&language_words, record)];
        record->word = larger_of(word->kind, TOKEN_NAME) | word->value << 8;
        if (UNLIKELY(word->kind == TOKEN_PREDEFINED || word->kind == TOKEN_EXTENSION))
            record->binding = PREDEFINED_MACRO;
    }
}
