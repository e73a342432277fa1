// Types and numbers.
#include "text/glsl/writer.h"

#include <math.h>

// NOLINTBEGIN(bugprone-macro-parentheses): the names are joined as string literals.
#define SQUARE_NAME(scalar, size, name) [MATRIX_TYPE(scalar, size, size)] = SHORT_TEXT(name #size)
#define OBLONG_NAME(scalar, columns, rows, name) \
    [MATRIX_TYPE(scalar, columns, rows)] = SHORT_TEXT(name #columns "x" #rows)
#define GLSL_MATRICES(scalar, name)                                       \
    SQUARE_NAME(scalar, 2, name), OBLONG_NAME(scalar, 2, 3, name),        \
        OBLONG_NAME(scalar, 2, 4, name), OBLONG_NAME(scalar, 3, 2, name), \
        SQUARE_NAME(scalar, 3, name), OBLONG_NAME(scalar, 3, 4, name),    \
        OBLONG_NAME(scalar, 4, 2, name), OBLONG_NAME(scalar, 4, 3, name), \
        SQUARE_NAME(scalar, 4, name)
// NOLINTEND(bugprone-macro-parentheses)

const ShortText glsl_numeric_names[NUMERIC_TYPE_END] = {
    VECTOR_NAMES(TYPE_BOOL, "bool", "bvec", ""),
    VECTOR_NAMES(TYPE_I32, "int", "ivec", ""),
    VECTOR_NAMES(TYPE_U32, "uint", "uvec", ""),
    VECTOR_NAMES(TYPE_I64, "int64_t", "i64vec", ""),
    VECTOR_NAMES(TYPE_U64, "uint64_t", "u64vec", ""),
    VECTOR_NAMES(TYPE_I16, "int16_t", "i16vec", ""),
    VECTOR_NAMES(TYPE_U16, "uint16_t", "u16vec", ""),
    VECTOR_NAMES(TYPE_I8, "int8_t", "i8vec", ""),
    VECTOR_NAMES(TYPE_U8, "uint8_t", "u8vec", ""),
    VECTOR_NAMES(TYPE_F32, "float", "vec", ""),
    VECTOR_NAMES(TYPE_F64, "double", "dvec", ""),
    VECTOR_NAMES(TYPE_F16, "float16_t", "f16vec", ""),
    GLSL_MATRICES(TYPE_F32, "mat"),
    GLSL_MATRICES(TYPE_F64, "dmat"),
    GLSL_MATRICES(TYPE_F16, "f16mat"),
};

// Mesa 26 reads every literal with the suffix `hf` as zero, and glslang rounds towards zero.
const Literal glsl_literals[16] = {
    [TYPE_U32 / 16] = {.after = SHORT_TEXT("u")},
    [TYPE_I64 / 16] = {.after = SHORT_TEXT("l")},
    [TYPE_U64 / 16] = {.after = SHORT_TEXT("ul")},
    [TYPE_I16 / 16] = {SHORT_TEXT("int16_t("), SHORT_TEXT(")")},
    [TYPE_U16 / 16] = {SHORT_TEXT("uint16_t("), SHORT_TEXT(")")},
    [TYPE_I8 / 16] = {SHORT_TEXT("int8_t("), SHORT_TEXT(")")},
    [TYPE_U8 / 16] = {SHORT_TEXT("uint8_t("), SHORT_TEXT(")")},
    [TYPE_F64 / 16] = {.after = SHORT_TEXT("lf")},
    [TYPE_F16 / 16] = {SHORT_TEXT("float16_t("), SHORT_TEXT(")"), .is_f32 = true},
};

void print_glsl_non_finite(Printer *p, Type scalar, double value) {
    uint32_t bits = isnan(value) ? 0x7FC00000 : float_to_bits((float)value);
    if (scalar != TYPE_F32) {
        print_type(p, scalar);
        put(p, "(");
    }
    put(p, "uintBitsToFloat(");
    put_hexadecimal(p, bits);
    put(p, scalar == TYPE_F32 ? "u)" : "u))");
}

// ES has no 1D textures, so they are 2D in every version, and a host need not tell versions apart.
static void print_texture_type(Printer *p, Type type) {
    static const char *const dimensions[] = {"2D", "2D", "3D", "Cube"};
    const TypeInfo *info = type_info(p->module, type);
    Texture texture = info->texture;
    bool is_arrayed = texture.flags & TEXTURE_ARRAYED;
    if (info->element != TYPE_F32)
        put(p, info->element == TYPE_I32 ? "i" : "u");
    put(p, texture.flags & TEXTURE_STORAGE ? "image" : "sampler");
    put(p, texture.flags & TEXTURE_BUFFER ? "Buffer" : dimensions[texture.dimension]);
    if (texture.flags & TEXTURE_BUFFER)
        meet_glsl_need_of_type(p, NEED_TEXEL_BUFFER, type);
    if (texture.flags & TEXTURE_MULTISAMPLED) {
        meet_glsl_need_of_type(p, is_arrayed ? NEED_MULTISAMPLED_ARRAY : NEED_MULTISAMPLED, type);
        put(p, "MS");
    }
    if (is_arrayed)
        put(p, "Array");
    if (is_arrayed && texture.dimension == DIMENSION_CUBE)
        meet_glsl_need_of_type(p, NEED_CUBE_ARRAY, type);
    if (texture.flags & TEXTURE_DEPTH)
        put(p, "Shadow");
}

static Type innermost_element(const Module *module, Type type) {
    while (kind_of(module, type) == KIND_ARRAY)
        type = type_info(module, type)->element;
    return type;
}

static void print_array_sizes(Printer *p, Type type) {
    const TypeInfo *info = type_info(p->module, type);
    if (info->kind == KIND_ARRAY && kind_of(p->module, info->element) == KIND_ARRAY)
        meet_glsl_need_of_type(p, NEED_NESTED_ARRAYS, type);
    print_array_lengths(p, type);
}

void print_glsl_type(Printer *p, Type type) {
    const TypeInfo *info = type_info(p->module, type);
    switch (info->kind) {
    case KIND_VOID: put(p, "void"); break;
    case KIND_POINTER:
        put(p, "inout ");
        print_type(p, pointee_of(type));
        break;
    case KIND_ARRAY:
        print_type(p, innermost_element(p->module, type));
        print_array_sizes(p, type);
        break;
    case KIND_ATOMIC: print_type(p, info->element); break;
    case KIND_TEXTURE: print_texture_type(p, type); break;
    default:
        fail(p->module->context, span_at(first_mention(p->module, type)),
             "internal error: %s is left for GLSL", type_name(p->module, type));
    }
}

void print_glsl_declaration(Printer *p, Type type, Identifier name) {
    if (is_numeric(type)) {
        print_declaration(p, type, name);
        return;
    }
    print_declaration(p, innermost_element(p->module, type), name);
    print_array_sizes(p, type);
}

void declare_glsl_members(Printer *p, Type type) {
    const TypeInfo *info = type_info(p->module, type);
    open_block(p);
    for (uint32_t i = 0; i < info->count; i++) {
        begin_line(p);
        print_glsl_declaration(p, info->members[i].type, member_name(p, type, i));
        end_statement(p);
    }
    close_block(p);
}

// A structure that ends in a runtime-sized array can only be a block.
void declare_glsl_type(Printer *p, Type type) {
    const TypeInfo *info = type_info(p->module, type);
    if (info->kind != KIND_STRUCT || (info->flags & HAS_RUNTIME_SIZE))
        return;
    separate(p);
    put(p, "struct ");
    put_identifier(p, struct_name(p, type));
    declare_glsl_members(p, type);
    end_statement(p);
}
