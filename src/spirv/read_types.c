// Types, with their layouts. Whether a layout is whole and sound is noted here, and matters only
// once a buffer has the type.
#include "spirv/counterparts.h"
#include "spirv/reader.h"

#include <stdlib.h>

static void define_type(Reader *r, Type type, uint32_t traits, uint32_t extent) {
    Definition *definition = define_id(r, r->in[1], ID_TYPE, type);
    definition->traits = (uint16_t)traits;
    definition->extent = extent;
}

static void define_numeric_type(Reader *r, Type type) {
    define_type(r, type, is_made_of(type, BOOLS) ? TRAIT_NO_LAYOUT : 0, fixed_types[type].size);
}

static Type scalar_type_from(const Reader *r, bool is_float) {
    switch (r->in[2]) {
    case 8: return is_float ? 0 : TYPE_I8;
    case 16: return is_float ? TYPE_F16 : TYPE_I16;
    case 32: return is_float ? TYPE_F32 : TYPE_I32;
    case 64: return is_float ? TYPE_F64 : TYPE_I64;
    default: return 0;
    }
}

static void read_scalar_type(Reader *r, bool is_float) {
    Type type = scalar_type_from(r, is_float);
    if (!type)
        refuse_spirv_feature(r, "a number of %u bits", r->in[2]);
    define_numeric_type(r, is_float || r->in[3] ? type : unsigned_type(type));
}

static void read_vector_type(Reader *r, bool is_matrix_type) {
    const Definition *part = type_definition(r, r->in[2]);
    Type type = part->value;
    uint32_t count = r->in[3];
    require_spirv(r, count >= 2 && count <= 4, "a vector or matrix has from two to four parts");
    if (is_matrix_type)
        require_spirv(r, is_vector(type) && is_made_of(type, FLOATS) && !part->traits,
                      "a column must be a vector of floats");
    else
        require_spirv(r, is_scalar(type), "a component must be a scalar");
    define_numeric_type(r, is_matrix_type ? MATRIX_TYPE(scalar_of(type), count, rows_of(type))
                                          : VECTOR_TYPE(type, count));
}

// ---- Images ----

static Texture texture_of_dimension(const Reader *r) {
    switch (r->in[3]) {
    case SpvDim1D: return (Texture){DIMENSION_1D};
    case SpvDim2D: return (Texture){DIMENSION_2D};
    case SpvDim3D: return (Texture){DIMENSION_3D};
    case SpvDimCube: return (Texture){DIMENSION_CUBE};
    case SpvDimBuffer: return (Texture){DIMENSION_1D, TEXTURE_BUFFER};
    case SpvDimSubpassData: return (Texture){DIMENSION_2D, TEXTURE_SUBPASS};
    default:
        refuse_spirv_feature(r, "the image dimension %s",
                             enumerant_text(r->context, "Dim", r->in[3]));
    }
}

static void read_image_type(Reader *r) {
    enum { DEPTH = 4, ARRAYED, MULTISAMPLED, SAMPLED, FORMAT };
    Type scalar = type_definition(r, r->in[2])->value;
    bool is_wide = scalar == TYPE_U64 && r->in[FORMAT] == SpvImageFormatR64ui &&
                   r->in[SAMPLED] == 2 && r->in[3] != SpvDimSubpassData;
    r->module->is_native |= is_wide;
    if (scalar != TYPE_F32 && scalar != TYPE_I32 && scalar != TYPE_U32 && !is_wide)
        refuse_spirv_feature(r, "an image of %s", type_name(r->module, scalar));
    Texture texture = texture_of_dimension(r);
    bool is_flat = texture.dimension == DIMENSION_2D;
    require_spirv(r, r->in[SAMPLED] == 1 || r->in[SAMPLED] == 2,
                  "an image must say whether it is sampled");
    require_spirv(r, !r->in[ARRAYED] || (!texture.flags && texture.dimension != DIMENSION_3D),
                  "an image of this dimension cannot be arrayed");
    require_spirv(r, !r->in[MULTISAMPLED] || is_flat, "only a 2D image can be multisampled");
    if (r->in[SAMPLED] == 2 && !(texture.flags & TEXTURE_SUBPASS)) {
        texture.flags |= TEXTURE_STORAGE;
        texture.access = ACCESS_READ_WRITE; // Until a variable says otherwise.
        texture.format = (uint8_t)format_from_spirv(r->in[FORMAT]);
        if (r->in[FORMAT] && format_table[texture.format].scalar != scalar)
            refuse_spirv(r, "the format %s does not hold %s",
                         enumerant_text(r->context, "ImageFormat", r->in[FORMAT]),
                         type_name(r->module, scalar));
    } else if (r->in[DEPTH] == 1 && scalar == TYPE_F32 && !texture.flags &&
               (is_flat || texture.dimension == DIMENSION_CUBE)) {
        texture.flags |= TEXTURE_DEPTH;
    }
    texture.flags |=
        (r->in[ARRAYED] ? TEXTURE_ARRAYED : 0) | (r->in[MULTISAMPLED] ? TEXTURE_MULTISAMPLED : 0);
    define_type(r, texture_type(r->module, scalar, texture), TRAIT_NO_LAYOUT, 0);
}

// A texel buffer takes no sampler, although GLSL's samplerBuffer says so.
static void read_sampled_image_type(Reader *r) {
    const TypeInfo *image = type_info(r->module, type_definition(r, r->in[2])->value);
    Texture texture = image->texture;
    require_spirv(r,
                  image->kind == KIND_TEXTURE &&
                      !(texture.flags & (TEXTURE_STORAGE | TEXTURE_SUBPASS | TEXTURE_COMBINED)),
                  "this is not an image that can be sampled");
    texture.flags |= texture.flags & TEXTURE_BUFFER ? 0 : TEXTURE_COMBINED;
    define_type(r, texture_type(r->module, image->element, texture), TRAIT_NO_LAYOUT, 0);
}

// ---- Arrays ----

static const Definition *part_definition(Reader *r, uint32_t id) {
    const Definition *part = type_definition(r, id);
    require_spirv(r, part->value != TYPE_VOID, "nothing can hold void");
    if (part->value == TYPE_RAY_QUERY)
        refuse_spirv_feature(r, "a composite that holds a ray query");
    return part;
}

static Type innermost_element(const Module *module, Type type) {
    while (kind_of(module, type) == KIND_ARRAY)
        type = type_info(module, type)->element;
    return type;
}

// The size of a type's largest scalar, to which scalar layout aligns it.
static uint32_t least_alignment(const Module *module, Type type) {
    type = innermost_element(module, type);
    if (is_numeric(type))
        return bit_width(type) / 8;
    if (type_has(module, type, HAS_64_BIT))
        return 8;
    if (type_has(module, type, HAS_8_BIT))
        return 1;
    return type_has(module, type, HAS_16_BIT) ? 2 : 4;
}

static void define_array_type(Reader *r, uint32_t count) {
    const Definition *part = part_definition(r, r->in[2]);
    uint32_t stride = decoration_operand(r, definition_of(r, r->in[1]), SpvDecorationArrayStride);
    uint32_t traits = part->traits & INHERITED_TRAITS;
    // A matrix's extent is known only to the member that holds it.
    bool holds_matrices = is_matrix(innermost_element(r->module, part->value));
    if (!stride)
        traits |= TRAIT_NO_LAYOUT;
    else if ((stride < part->extent && !holds_matrices) ||
             stride % least_alignment(r->module, part->value))
        traits |= TRAIT_OVERLAPS;
    Type type = array_type_with(r->module, part->value, count, 0, stride, r->b.at);
    define_type(r, type, traits, (larger_of(count, 1) - 1) * stride + part->extent);
}

void check_array_length(const Reader *r, uint64_t count) {
    if (count - 1 >= INT32_MAX)
        refuse_spirv(r, "an array cannot have %lld elements", (long long)count);
}

static void read_sized_array_type(Reader *r) {
    uint64_t count = settled_integer(r, r->in[3]);
    check_array_length(r, count);
    define_array_type(r, (uint32_t)count);
}

static void read_array_type(Reader *r) {
    IdKind length = definition_of(r, r->in[3])->kind;
    require_spirv(r,
                  !type_has(r->module, part_definition(r, r->in[2])->value, HAS_RUNTIME_SIZE) ||
                      (type_definition(r, r->in[2])->traits & (TRAIT_BLOCK | TRAIT_BUFFER_BLOCK)),
                  "an array's element must have a size");
    if (length == ID_SPECIAL || length == ID_EXPRESSION)
        define_id(r, r->in[1], ID_SPECIAL_ARRAY, 0);
    else
        read_sized_array_type(r);
}

Definition *settled_type(Reader *r, uint32_t id) {
    Definition *definition = definition_of(r, id);
    if (definition->kind == ID_POINTER_TYPE)
        refuse_spirv_feature(r, "a pointer as a value (VariablePointers)");
    if (definition->kind != ID_SPECIAL_ARRAY)
        refuse_spirv_id(r, id, "a type");
    Cursor user = save_cursor(r);
    go_to_word(r, definition->word);
    read_sized_array_type(r);
    restore_cursor(r, user);
    return definition;
}

Type workgroup_type(Reader *r, uint32_t id) {
    Definition *definition = definition_of(r, id);
    if (definition->kind != ID_SPECIAL_ARRAY)
        return type_definition(r, id)->value;
    const uint32_t *array = instruction_of(r, definition);
    if (!definition->value)
        definition->value = array_type_with(r->module, type_definition(r, array[2])->value, 0,
                                            length_override(r, array[3]), 0, r->b.at);
    return definition->value;
}

// ---- Structures ----

typedef struct Bytes {
    uint64_t start, end;
} Bytes;

static int compare_bytes(const void *left, const void *right) {
    uint64_t a = ((const Bytes *)left)->start;
    uint64_t b = ((const Bytes *)right)->start;
    return (a > b) - (a < b);
}

static bool bytes_overlap(Bytes *bytes, uint32_t count) {
    uint32_t next = 1;
    while (next < count && bytes[next - 1].end <= bytes[next].start)
        next++;
    if (next >= count)
        return false;
    qsort(bytes, count, sizeof *bytes, compare_bytes);
    for (next = 1; next < count; next++)
        if (bytes[next - 1].end > bytes[next].start)
            return true;
    return false;
}

// For a matrix or arrays of them. Returns the member's extent, and adds to `traits`.
static uint64_t lay_out_matrices(const Module *module, Member *member, Type type,
                                 uint32_t *traits) {
    const TypeInfo *info = type_info(module, type);
    if (info->kind == KIND_ARRAY) {
        uint64_t part = lay_out_matrices(module, member, info->element, traits);
        *traits |= info->stride < part ? TRAIT_OVERLAPS : 0;
        return (uint64_t)(larger_of(info->count, 1) - 1) * info->stride + part;
    }
    uint32_t scalar_size = bit_width(type) / 8;
    uint32_t lines = member->is_row_major ? rows_of(type) : columns_of(type);
    uint32_t line_size = scalar_size * (member->is_row_major ? columns_of(type) : rows_of(type));
    uint64_t stride = member->matrix_stride;
    if (!stride)
        *traits |= TRAIT_NO_LAYOUT;
    else if (stride < line_size || stride % scalar_size || stride > UINT32_MAX / 4)
        *traits |= TRAIT_OVERLAPS;
    if (stride == info->stride && !member->is_row_major)
        member->matrix_stride = 0;
    else if (type == member->type)
        member->size = (uint32_t)stride * lines;
    return (lines - 1) * stride + line_size;
}

// Returns the bytes that the member takes, and adds to the structure's `traits`.
static Bytes read_member(Reader *r, Member *member, uint32_t id, const Decorations *own,
                         uint32_t *traits) {
    const Definition *part = part_definition(r, id);
    require_spirv(r, !type_has(r->module, part->value, HAS_HANDLE),
                  "a structure cannot hold an image or a sampler");
    Name name = own->present & DECORATION_BIT(BuiltIn) ? 0 : name_at_word(r, own->name_word);
    *member = (Member){name, part->value, r->b.at, own->offset};
    read_interface(r, own, &member->interface);
    member->qualifiers = own->present & DECORATION_BIT(RelaxedPrecision) ? QUALIFIER_RELAXED : 0;
    *traits |= (part->traits & INHERITED_TRAITS) |
               (own->present & DECORATION_BIT(Offset) ? 0 : TRAIT_NO_LAYOUT) |
               (own->offset & (least_alignment(r->module, part->value) - 1) ? TRAIT_OVERLAPS : 0) |
               (own->present & DECORATION_BIT(BuiltIn) ? TRAIT_BUILTINS : 0) |
               (own->present & DECORATION_BIT(Coherent) ? TRAIT_COHERENT : 0) |
               (own->present & DECORATION_BIT(Volatile) ? TRAIT_VOLATILE : 0);
    if (!(own->present & DECORATION_BIT(NonWritable)))
        *traits &= ~(uint32_t)TRAIT_READ_ONLY;
    uint64_t extent = part->extent;
    if (type_has(r->module, part->value, HAS_MATRIX) &&
        is_matrix(innermost_element(r->module, part->value))) {
        member->matrix_stride = own->matrix_stride;
        member->is_row_major = own->present & DECORATION_BIT(RowMajor);
        extent = lay_out_matrices(r->module, member, part->value, traits);
    }
    bool is_endless = type_has(r->module, part->value, HAS_RUNTIME_SIZE);
    return (Bytes){own->offset, is_endless ? UINT32_MAX : own->offset + extent};
}

// No other language has a structure with no members, so it gets one that nothing uses.
static void define_empty_struct(Reader *r, Name name, uint32_t traits) {
    Member *member = ALLOCATE(r->context, Member, 1);
    *member = (Member){intern_string(r->module, "unused"), TYPE_U32, r->b.at};
    bool is_block = traits & (TRAIT_BLOCK | TRAIT_BUFFER_BLOCK);
    define_type(r, struct_type(r->module, name, member, 1),
                traits | (is_block ? 0 : TRAIT_NO_LAYOUT), 0);
}

static void read_struct_type(Reader *r) {
    const Definition *definition = definition_of(r, r->in[1]);
    uint32_t count = r->length - 2;
    Member *members = ALLOCATE(r->context, Member, count);
    Decorations *decorations = member_decorations(r, definition, count);
    uint64_t present = decorations->present;
    uint32_t traits = TRAIT_READ_ONLY | (present & DECORATION_BIT(Block) ? TRAIT_BLOCK : 0) |
                      (present & DECORATION_BIT(BufferBlock) ? TRAIT_BUFFER_BLOCK : 0);
    Name name = name_at_word(r, decorations->name_word);
    if (!count) {
        define_empty_struct(r, name, traits);
        return;
    }
    Bytes *bytes = ALLOCATE(r->context, Bytes, count);
    uint64_t extent = 0;
    for (uint32_t i = 0; i < count; i++) {
        bytes[i] = read_member(r, &members[i], r->in[2 + i], &decorations[1 + i], &traits);
        extent = bytes[i].end > extent ? bytes[i].end : extent;
        require_spirv(r, i == count - 1 || !type_has(r->module, members[i].type, HAS_RUNTIME_SIZE),
                      "only a structure's last member can be runtime-sized");
    }
    if (extent > UINT32_MAX || (!(traits & TRAIT_NO_LAYOUT) && bytes_overlap(bytes, count)))
        traits |= TRAIT_OVERLAPS;
    give_back(r->context, bytes, count * sizeof *bytes);
    give_back(r->context, decorations, (count + 1) * sizeof *decorations);
    if (!(traits & (TRAIT_NO_LAYOUT | TRAIT_OVERLAPS))) {
        Type type = struct_type_at_offsets(r->module, name, members, count, 0);
        define_type(r, type, traits, (uint32_t)extent);
        return;
    }
    for (Member *member = members; member < members + count; member++)
        member->size = member->matrix_stride = member->is_row_major = 0;
    define_type(r, struct_type(r->module, name, members, count), traits, 0);
}

// ---- Pointers ----

// A buffer address is a vec2u whatever it leads to, so a forward declaration says enough.
void read_pointer_type(Reader *r, bool is_forward) {
    Definition *definition = definition_of(r, r->in[1]);
    if (definition->kind == ID_TYPE && !is_forward &&
        opcode_in(instruction_of(r, definition)) == SpvOpTypeForwardPointer)
        definition->kind = ID_UNDEFINED;
    if (r->in[2] == SpvStorageClassPhysicalStorageBuffer) {
        define_type(r, VECTOR_TYPE(TYPE_U32, 2), TRAIT_ADDRESS, 8);
        return;
    }
    require_spirv(r, !is_forward, "only a buffer address can be declared ahead");
    IdKind pointee = definition_of(r, r->in[3])->kind;
    if (pointee < ID_TYPE || pointee > ID_POINTER_TYPE)
        refuse_spirv_id(r, r->in[3], "a type");
    define_id(r, r->in[1], ID_POINTER_TYPE, r->in[3]);
}

uint32_t addressed_id(const Reader *r, uint32_t address_type) {
    const Definition *definition = definition_of(r, address_type);
    if (opcode_in(instruction_of(r, definition)) != SpvOpTypePointer || !definition->kind)
        refuse_spirv_id(r, address_type, "a pointer type");
    return instruction_of(r, definition)[3];
}

void read_type_declaration(Reader *r) {
    uint32_t opcode = opcode_in(r->in);
    switch (opcode) {
    case SpvOpTypeVoid: define_type(r, TYPE_VOID, TRAIT_NO_LAYOUT, 0); break;
    case SpvOpTypeBool: define_numeric_type(r, TYPE_BOOL); break;
    case SpvOpTypeInt:
    case SpvOpTypeFloat: read_scalar_type(r, opcode == SpvOpTypeFloat); break;
    case SpvOpTypeVector:
    case SpvOpTypeMatrix: read_vector_type(r, opcode == SpvOpTypeMatrix); break;
    case SpvOpTypeImage: read_image_type(r); break;
    case SpvOpTypeSampler: define_type(r, TYPE_SAMPLER, TRAIT_NO_LAYOUT, 0); break;
    case SpvOpTypeSampledImage: read_sampled_image_type(r); break;
    case SpvOpTypeArray: read_array_type(r); break;
    case SpvOpTypeRuntimeArray: define_array_type(r, 0); break;
    case SpvOpTypeStruct: read_struct_type(r); break;
    case SpvOpTypeForwardPointer: read_pointer_type(r, true); break;
    case SpvOpTypeRayQueryKHR: define_type(r, TYPE_RAY_QUERY, TRAIT_NO_LAYOUT, 0); break;
    case SpvOpTypeAccelerationStructureKHR:
        define_type(r, TYPE_ACCELERATION_STRUCTURE, TRAIT_NO_LAYOUT, 0);
        break;
    case SpvOpTypeCooperativeMatrixKHR:
        define_type(r, read_matrix_type(r), TRAIT_NO_LAYOUT, 0);
        break;
    case SpvOpTypeFunction: define_id(r, r->in[1], ID_OTHER, 0); break;
    default: refuse_spirv_feature(r, "%s", opcode_text(r->context, opcode));
    }
}
