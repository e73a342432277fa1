// The std140, std430 and scalar layouts (OpenGL 4.6, 7.6.2.2, and GL_EXT_scalar_block_layout).
//
// A type in a block is a copy of it with that layout's strides and offsets, or the type itself if
// it has those already.
#include "glsl/parser.h"

typedef struct Rules {
    Packing packing;
    bool is_row_major;
    uint32_t at;
} Rules;

typedef struct LaidOut {
    Type type;
    uint32_t size, alignment;
    uint32_t matrix_stride;
} LaidOut;

static LaidOut lay_out(Parser *p, Type type, const Rules *rules);

static uint32_t aggregate_alignment(uint32_t alignment, const Rules *rules) {
    return rules->packing == PACKING_STD140 ? larger_of(alignment, 16) : alignment;
}

static LaidOut lay_out_vector(Type type, const Rules *rules) {
    if (is_made_of(type, BOOLS))
        type = with_scalar(type, TYPE_U32);
    Type aligned_as = rules->packing == PACKING_SCALAR ? scalar_of(type) : type;
    return (LaidOut){type, fixed_types[type].size, fixed_types[aligned_as].alignment};
}

static LaidOut lay_out_matrix(Type type, const Rules *rules) {
    uint32_t count = rules->is_row_major ? rows_of(type) : columns_of(type);
    uint32_t length = rules->is_row_major ? columns_of(type) : rows_of(type);
    LaidOut vector = lay_out_vector(VECTOR_TYPE(scalar_of(type), length), rules);
    uint32_t alignment = aggregate_alignment(vector.alignment, rules);
    uint32_t stride = (uint32_t)round_up(vector.size, alignment);
    return (LaidOut){type, count * stride, alignment, stride};
}

static uint32_t checked_end(Parser *p, uint64_t end, uint32_t at) {
    if (end > INT32_MAX)
        REFUSE(p, at, "this is too large: a block must be smaller than 2 GiB");
    return (uint32_t)end;
}

static LaidOut lay_out_array(Parser *p, Type type, const Rules *rules) {
    TypeInfo info = *type_info(p->module, type);
    LaidOut array = lay_out(p, info.element, rules);
    array.alignment = aggregate_alignment(array.alignment, rules);
    uint32_t stride = (uint32_t)round_up(array.size, array.alignment);
    uint32_t count = larger_of(info.count, 1);
    // The scalar layout does not pad the last element.
    uint32_t last = rules->packing == PACKING_SCALAR ? array.size : stride;
    array.size = checked_end(p, (uint64_t)stride * (count - 1) + last, rules->at);
    array.type = array_type_with(p->module, array.type, info.count, 0, stride, rules->at);
    return array;
}

static uint32_t place_member(Parser *p, Member *member, const Rules *rules,
                             uint32_t least_alignment, uint32_t *end) {
    LaidOut laid_out = lay_out(p, member->type, rules);
    uint32_t alignment = larger_of(laid_out.alignment, least_alignment);
    member->type = laid_out.type;
    member->offset = checked_end(p, round_up(*end, alignment), member->at);
    if (laid_out.matrix_stride) {
        bool is_natural =
            laid_out.matrix_stride == fixed_types[glsl_innermost(p->module, member->type)].stride;
        member->is_row_major = rules->is_row_major;
        member->matrix_stride = is_natural && !rules->is_row_major ? 0 : laid_out.matrix_stride;
    }
    member->size = member->matrix_stride ? laid_out.size : 0;
    *end = checked_end(p, (uint64_t)member->offset + laid_out.size, member->at);
    return laid_out.alignment;
}

static LaidOut lay_out_struct(Parser *p, Type type, const Rules *rules) {
    TypeInfo info = *type_info(p->module, type);
    Member *members = copy_bytes(p->context, info.members, info.count * sizeof(Member));
    LaidOut result = {type, 0, aggregate_alignment(1, rules)};
    bool is_unchanged = true;
    for (uint32_t i = 0; i < info.count; i++) {
        result.alignment =
            larger_of(result.alignment, place_member(p, &members[i], rules, 1, &result.size));
        is_unchanged &= members[i].type == info.members[i].type &&
                        members[i].offset == info.members[i].offset && !members[i].matrix_stride;
    }
    if (rules->packing != PACKING_SCALAR)
        result.size = checked_end(p, round_up(result.size, result.alignment), rules->at);
    if (!is_unchanged || result.size != info.size)
        result.type =
            struct_type_at_offsets(p->module, info.name, members, info.count, result.size);
    return result;
}

static LaidOut lay_out(Parser *p, Type type, const Rules *rules) {
    if (is_numeric(type))
        return is_matrix(type) ? lay_out_matrix(type, rules) : lay_out_vector(type, rules);
    if (kind_of(p->module, type) == KIND_ARRAY)
        return lay_out_array(p, type, rules);
    if (kind_of(p->module, type) != KIND_STRUCT)
        REFUSE(p, rules->at, "a block cannot hold %s", glsl_type_text(p, type));
    if (glsl_is_reference(p, type))
        return (LaidOut){VECTOR_TYPE(TYPE_U32, 2), 8, 8};
    bool order = rules->is_row_major && type_has(p->module, type, HAS_MATRIX);
    StructLayout known = glsl_facts(p, type)->layouts[rules->packing][order];
    if (!known.type) {
        LaidOut made = lay_out_struct(p, type, rules);
        known = (StructLayout){made.type, made.alignment};
        glsl_facts(p, type)->layouts[rules->packing][order] = known;
    }
    return (LaidOut){known.type, type_info(p->module, known.type)->size, known.alignment};
}

uint32_t glsl_place_member(Parser *p, Member *member, const Qualifiers *own, uint32_t *end) {
    Rules rules = {layout_or(own, LAYOUT_PACKING, PACKING_STD140),
                   layout_or(own, LAYOUT_ROW_MAJOR, false), member->at};
    uint32_t asked = layout_or(own, LAYOUT_ALIGN, 1);
    if (!has_layout(own, LAYOUT_OFFSET))
        return larger_of(place_member(p, member, &rules, asked, end), asked);
    uint32_t offset = own->values[LAYOUT_OFFSET];
    uint32_t alignment = lay_out(p, member->type, &rules).alignment;
    // Vulkan lets a vector start at any of its scalars, if it does not straddle 16 bytes.
    bool is_relaxed = is_vector(member->type) && offset % (bit_width(member->type) / 8) == 0 &&
                      offset % 16 + fixed_types[member->type].size <= 16;
    if (offset % alignment && !is_relaxed)
        REFUSE(p, member->at, "the offset of '%s' must be a multiple of its alignment, %u",
               name_text(p->module, member->name), alignment);
    rules.packing = is_relaxed ? PACKING_SCALAR : rules.packing;
    *end = offset;
    place_member(p, member, &rules, asked, end);
    return larger_of(alignment, asked);
}
