// Sampling, loading, storing and measuring images.
#include "spirv/reader.h"

typedef struct ImageUse {
    TextureOperands operands;
    Texture texture;
    Value pointer, sampler_pointer;
    Value offsets; // Four, for a gather.
} ImageUse;

enum { NOT_SAMPLED = TEXTURE_STORAGE | TEXTURE_MULTISAMPLED | TEXTURE_BUFFER | TEXTURE_SUBPASS };

// ---- The image and the sampler ----

static Value handle_of_id(Reader *r, uint32_t id, TypeKind kind) {
    const char *expected = kind == KIND_TEXTURE ? "an image" : "a sampler";
    definition_of_kind(r, id, ID_HANDLE, expected);
    Value pointer = usable_definition(r, id)->value;
    if (kind_of(r->module, pointee_of(r->b.code[pointer].type)) != kind)
        refuse_spirv_id(r, id, expected);
    return pointer;
}

static Texture texture_behind(const Reader *r, Value pointer) {
    return type_info(r->module, pointee_of(r->b.code[pointer].type))->texture;
}

// An image, a combined image and sampler, or the result of an OpSampledImage.
static ImageUse image_operand(Reader *r, uint32_t id) {
    ImageUse use = {0};
    if (definition_of(r, id)->kind == ID_SAMPLED_IMAGE) {
        const Definition *pair = usable_definition(r, id);
        const uint32_t *joining = r->input.words + pair->value;
        r->b.flags |= pair->flags & FLAG_NON_UNIFORM;
        use.sampler_pointer = handle_of_id(r, joining[4], KIND_SAMPLER);
        id = joining[3];
    }
    use.pointer = handle_of_id(r, id, KIND_TEXTURE);
    use.texture = texture_behind(r, use.pointer);
    return use;
}

static ImageUse load_image(Reader *r, uint32_t index, bool needs_sampler) {
    ImageUse use = image_operand(r, r->in[index]);
    use.operands.of[ROLE_TEXTURE] = emit_load(&r->b, use.pointer);
    if (!needs_sampler)
        return use;
    bool is_combined = use.texture.flags & TEXTURE_COMBINED;
    if (is_combined && use.sampler_pointer)
        refuse_spirv_feature(r, "sampling a combined image through another sampler");
    require_spirv(r, (is_combined || use.sampler_pointer) && !(use.texture.flags & NOT_SAMPLED),
                  "this needs a sampler and an image that can be sampled");
    if (use.sampler_pointer)
        use.operands.of[ROLE_SAMPLER] = emit_load(&r->b, use.sampler_pointer);
    return use;
}

// ---- Operands ----

static Value float_operand(Reader *r, uint32_t index) {
    return emit_convert(&r->b, operand_among(r, index, FLOATS), TYPE_F32);
}

static Value integer_operand(Reader *r, uint32_t index) {
    Value value = operand_among(r, index, INTEGERS);
    return bit_width(type_of(&r->b, value)) == 32 ? value : resized_integer(r, value, TYPE_I32);
}

static void read_coordinates(Reader *r, ImageUse *use, Value packed, bool is_projective) {
    Texture texture = use->texture;
    bool has_layer = has_layer_coordinate(texture);
    require_spirv(r, !is_projective || (!has_layer && texture.dimension != DIMENSION_CUBE),
                  "an arrayed or cube image cannot be sampled with a projection");
    require_spirv(
        r, rows_of(type_of(&r->b, packed)) >= coordinate_count(texture) + has_layer + is_projective,
        "the coordinate has too few components for the image");
    split_coordinates(&r->b, &use->operands, packed, is_projective);
}

static uint32_t next_image_word(const Reader *r, uint32_t *index) {
    require_spirv(r, *index < r->length, "an image operand that the mask names is missing");
    return (*index)++;
}

static Value read_offsets(Reader *r, Value offsets) {
    Type expected = array_type(r->module, VECTOR_TYPE(TYPE_I32, 2), 4, r->b.at);
    return copy_logically(r, offsets, expected);
}

static void read_image_option(Reader *r, ImageUse *use, uint32_t option, uint32_t *index,
                              bool by_texel) {
    Value *of = use->operands.of;
    switch (option) {
    case SpvImageOperandsBiasMask:
        of[ROLE_BIAS] = float_operand(r, next_image_word(r, index));
        break;
    case SpvImageOperandsLodMask:
        of[ROLE_LEVEL] = (by_texel ? integer_operand : float_operand)(r, next_image_word(r, index));
        break;
    case SpvImageOperandsGradMask:
        of[ROLE_GRADIENT_X] = float_operand(r, next_image_word(r, index));
        of[ROLE_GRADIENT_Y] = float_operand(r, next_image_word(r, index));
        break;
    case SpvImageOperandsConstOffsetMask:
        of[ROLE_OFFSET] =
            resized_integer(r, settled_constant(r, r->in[next_image_word(r, index)]), TYPE_I32);
        break;
    case SpvImageOperandsOffsetMask:
        of[ROLE_OFFSET] = resized_integer(r, operand_at(r, next_image_word(r, index)), TYPE_I32);
        break;
    case SpvImageOperandsConstOffsetsMask:
        use->offsets = read_offsets(r, settled_constant(r, r->in[next_image_word(r, index)]));
        break;
    case SpvImageOperandsOffsetsMask:
        use->offsets = read_offsets(r, operand_at(r, next_image_word(r, index)));
        break;
    case SpvImageOperandsSampleMask:
        of[ROLE_SAMPLE] = integer_operand(r, next_image_word(r, index));
        break;
    case SpvImageOperandsMinLodMask:
        of[ROLE_LEAST_LEVEL] = float_operand(r, next_image_word(r, index));
        break;
    case SpvImageOperandsMakeTexelAvailableMask:
    case SpvImageOperandsMakeTexelVisibleMask:
        next_image_word(r, index);
        qualify_variable(r, use->pointer, QUALIFIER_COHERENT);
        break;
    case SpvImageOperandsVolatileTexelMask:
        qualify_variable(r, use->pointer, QUALIFIER_VOLATILE);
        break;
    default: break;
    }
}

// `allowed` is those of the operands with a value that the instruction can have.
static void read_image_options(Reader *r, ImageUse *use, uint32_t index, uint32_t allowed,
                               bool by_texel) {
    if (index == r->length)
        return;
    allowed |= SpvImageOperandsMakeTexelAvailableMask | SpvImageOperandsMakeTexelVisibleMask |
               SpvImageOperandsNonPrivateTexelMask | SpvImageOperandsVolatileTexelMask |
               SpvImageOperandsSignExtendMask | SpvImageOperandsZeroExtendMask |
               SpvImageOperandsNontemporalMask;
    uint32_t mask = r->in[index++];
    if (mask & ~allowed)
        refuse_spirv(
            r, "this instruction cannot have the image operand %s on this image",
            enumerant_text(r->context, "ImageOperands", 1U << lowest_bit(mask & ~allowed)));
    for (; mask; mask &= mask - 1)
        read_image_option(r, use, 1U << lowest_bit(mask), &index, by_texel);
    require_spirv(r, index == r->length, "there are more image operands than the mask names");
}

static uint32_t offsets_unless_cube(const ImageUse *use, uint32_t offsets) {
    return use->texture.dimension == DIMENSION_CUBE ? 0 : offsets;
}

// A result may have fewer components than a texel, and the other signedness.
static Value fitted_texel(Reader *r, Value texel, Type type) {
    if (is_numeric(type) && rows_of(type) < rows_of(type_of(&r->b, texel)))
        texel = emit_swizzle(&r->b, texel, SWIZZLE_IN_ORDER(rows_of(type)));
    return with_signedness(r, texel, type);
}

// A sparse read also gives a code, which means something only to an instruction that we refuse.
// DXC and Slang write one for a status that the shader may never look at.
static Value texel_result(Reader *r, Value texel) {
    Type type = value_type(r, r->in[1]);
    if (opcode_in(r->in) < SpvOpImageSparseSampleImplicitLod)
        return fitted_texel(r, texel, type);
    const TypeInfo *info = type_info(r->module, type);
    require_spirv(r, info->kind == KIND_STRUCT && info->count == 2,
                  "a sparse read gives a code and a texel");
    Value parts[2] = {zero_constant(r->module, info->members[0].type)};
    parts[1] = fitted_texel(r, texel, info->members[1].type);
    return emit_construct(&r->b, type, parts, 2);
}

// ---- Sampling ----

static Op sampling_operation(const Reader *r, const Value *of, bool is_explicit) {
    require_spirv(r, !is_explicit || !of[ROLE_LEVEL] != !of[ROLE_GRADIENT_X],
                  "explicit sampling needs either a Lod or a Grad");
    if (of[ROLE_REFERENCE])
        return is_explicit ? OP_TEXTURE_SAMPLE_COMPARE_LEVEL : OP_TEXTURE_SAMPLE_COMPARE;
    if (is_explicit)
        return of[ROLE_LEVEL] ? OP_TEXTURE_SAMPLE_LEVEL : OP_TEXTURE_SAMPLE_GRAD;
    return of[ROLE_BIAS] ? OP_TEXTURE_SAMPLE_BIAS : OP_TEXTURE_SAMPLE;
}

// The eight opcodes count through these three in binary.
enum { SAMPLES_EXPLICITLY = 1, SAMPLES_COMPARING = 2, SAMPLES_PROJECTIVELY = 4 };

static Value read_sample(Reader *r, uint32_t manner) {
    ImageUse use = load_image(r, 3, true);
    Value *of = use.operands.of;
    uint32_t index = 5;
    if (manner & SAMPLES_COMPARING) {
        require_spirv(r, use.texture.dimension != DIMENSION_3D,
                      "a 3D image has no depth to compare");
        of[ROLE_REFERENCE] = float_operand(r, index++);
    }
    read_coordinates(r, &use, float_operand(r, 4), manner & SAMPLES_PROJECTIVELY);
    uint32_t allowed = manner & SAMPLES_EXPLICITLY
                           ? SpvImageOperandsLodMask | SpvImageOperandsGradMask
                           : SpvImageOperandsBiasMask;
    allowed |=
        SpvImageOperandsMinLodMask |
        offsets_unless_cube(&use, SpvImageOperandsConstOffsetMask | SpvImageOperandsOffsetMask);
    read_image_options(r, &use, index, allowed, false);
    if (of[ROLE_OFFSET] && !is_constant(of[ROLE_OFFSET]))
        refuse_spirv_feature(r, "sampling at an offset that is not a constant");
    Op op = sampling_operation(r, of, manner & SAMPLES_EXPLICITLY);
    if (of[ROLE_REFERENCE] && of[ROLE_LEVEL] == zero_constant(r->module, TYPE_F32))
        of[ROLE_LEVEL] = 0;
    return texel_result(r, emit_texture_read(&r->b, op, &use.operands));
}

static Value read_gather(Reader *r, bool compares) {
    ImageUse use = load_image(r, 3, true);
    require_spirv(r,
                  use.texture.dimension == DIMENSION_2D || use.texture.dimension == DIMENSION_CUBE,
                  "only a 2D or cube image can be gathered from");
    read_coordinates(r, &use, float_operand(r, 4), false);
    if (compares) {
        use.operands.of[ROLE_REFERENCE] = float_operand(r, 5);
    } else {
        uint64_t component = settled_integer(r, r->in[5]);
        require_spirv(r, component < 4, "the component to gather must be from 0 to 3");
        use.operands.of[ROLE_COMPONENT] = index_constant(r, (uint32_t)component);
    }
    uint32_t offsets = SpvImageOperandsConstOffsetMask | SpvImageOperandsOffsetMask |
                       SpvImageOperandsConstOffsetsMask | SpvImageOperandsOffsetsMask;
    read_image_options(r, &use, 6, offsets_unless_cube(&use, offsets), false);
    Op op = compares ? OP_TEXTURE_GATHER_COMPARE : OP_TEXTURE_GATHER;
    return texel_result(r, use.offsets ? emit_gather_offsets(&r->b, op, &use.operands, use.offsets)
                                       : emit_texture_read(&r->b, op, &use.operands));
}

// ---- Texels ----

// `index` is that of the image, and `options` that of the mask.
static ImageUse read_texel_place(Reader *r, uint32_t index, uint32_t options) {
    ImageUse use = load_image(r, index, false);
    uint32_t flags = use.texture.flags;
    Value *of = use.operands.of;
    require_spirv(r, use.texture.dimension != DIMENSION_CUBE || (flags & TEXTURE_STORAGE),
                  "a cube image cannot be fetched from");
    if (!(flags & TEXTURE_SUBPASS))
        read_coordinates(r, &use, integer_operand(r, index + 1), false);
    uint32_t allowed = flags & TEXTURE_MULTISAMPLED ? SpvImageOperandsSampleMask : 0;
    if (!(flags & NOT_SAMPLED))
        allowed |= SpvImageOperandsLodMask;
    if (!(flags & (TEXTURE_STORAGE | TEXTURE_SUBPASS)))
        allowed |= SpvImageOperandsConstOffsetMask | SpvImageOperandsOffsetMask;
    read_image_options(r, &use, options, allowed, true);
    require_spirv(r, !(flags & TEXTURE_MULTISAMPLED) || of[ROLE_SAMPLE],
                  "a multisampled image needs a Sample");
    if (of[ROLE_OFFSET])
        of_type(r, of[ROLE_OFFSET], signed_type(type_of(&r->b, of[ROLE_COORDINATES])));
    if (!(flags & NOT_SAMPLED) && !of[ROLE_LEVEL])
        of[ROLE_LEVEL] = zero_constant(r->module, TYPE_I32);
    return use;
}

static Value read_texel(Reader *r) {
    ImageUse use = read_texel_place(r, 3, 5);
    require_spirv(r, use.texture.access != ACCESS_WRITE, "this image is NonReadable");
    return texel_result(r, emit_texture_read(&r->b, OP_TEXTURE_LOAD, &use.operands));
}

static void write_texel(Reader *r) {
    ImageUse use = read_texel_place(r, 1, 4);
    require_spirv(r, use.texture.access & ACCESS_WRITE, "this image cannot be written");
    Type scalar = type_info(r->module, pointee_of(r->b.code[use.pointer].type))->element;
    Value parts[2] = {operand_among(r, 3, NUMBERS)};
    uint32_t count = rows_of(type_of(&r->b, parts[0]));
    parts[0] = with_signedness(r, parts[0], VECTOR_TYPE(scalar, count));
    if (count < 4) {
        parts[1] = zero_constant(r->module, VECTOR_TYPE(scalar, 4 - count));
        parts[0] = emit_construct(&r->b, VECTOR_TYPE(scalar, 4), parts, 2);
    }
    use.operands.of[ROLE_TEXEL] = parts[0];
    emit_texture(&r->b, OP_TEXTURE_STORE, &use.operands);
}

static void read_texel_pointer(Reader *r) {
    ImageUse use = {.pointer = pointer_of_id(r, r->in[3])};
    require_spirv(r,
                  kind_of(r->module, pointee_of(r->b.code[use.pointer].type)) == KIND_TEXTURE &&
                      (texture_behind(r, use.pointer).flags & TEXTURE_STORAGE),
                  "only a storage image has pointers to its texels");
    use.texture = texture_behind(r, use.pointer);
    use.operands.of[ROLE_TEXTURE] = emit_load(&r->b, use.pointer);
    read_coordinates(r, &use, integer_operand(r, 4), false);
    if (use.texture.flags & TEXTURE_MULTISAMPLED)
        use.operands.of[ROLE_SAMPLE] = integer_operand(r, 5);
    define_id(r, r->in[2], ID_POINTER, emit_texture(&r->b, OP_TEXEL_POINTER, &use.operands));
}

// ---- Queries ----

static Value read_query(Reader *r, uint32_t opcode) {
    ImageUse use = load_image(r, 3, false);
    uint32_t flags = use.texture.flags;
    bool needs_levels = opcode == SpvOpImageQuerySizeLod || opcode == SpvOpImageQueryLevels;
    require_spirv(r,
                  !(flags & TEXTURE_SUBPASS) && (!needs_levels || !(flags & NOT_SAMPLED)) &&
                      (opcode != SpvOpImageQuerySamples || (flags & TEXTURE_MULTISAMPLED)),
                  "this image cannot be asked that");
    if (opcode == SpvOpImageQuerySizeLod)
        use.operands.of[ROLE_LEVEL] = integer_operand(r, 4);
    Value answer;
    if (opcode == SpvOpImageQueryLevels)
        answer = emit_texture(&r->b, OP_TEXTURE_NUM_LEVELS, &use.operands);
    else if (opcode == SpvOpImageQuerySamples)
        answer = emit_texture(&r->b, OP_TEXTURE_NUM_SAMPLES, &use.operands);
    else
        answer = emit_texture_size(&r->b, &use.operands);
    return resized_integer(r, answer, scalar_of(result_type(r)));
}

static Value read_level_query(Reader *r) {
    ImageUse use = load_image(r, 3, true);
    Value coordinates = float_operand(r, 4);
    uint32_t count = coordinate_count(use.texture);
    if (rows_of(type_of(&r->b, coordinates)) > count)
        coordinates = emit_swizzle(&r->b, coordinates, SWIZZLE_IN_ORDER(count));
    use.operands.of[ROLE_COORDINATES] = coordinates;
    return emit_texture(&r->b, OP_TEXTURE_QUERY_LEVEL, &use.operands);
}

Value read_image_instruction(Reader *r, uint32_t opcode) {
    if (opcode == SpvOpImageSparseTexelsResident)
        refuse_spirv_feature(r, "sparse residency");
    if (opcode >= SpvOpImageSparseSampleImplicitLod && opcode <= SpvOpImageSparseDrefGather)
        opcode -= SpvOpImageSparseSampleImplicitLod - SpvOpImageSampleImplicitLod;
    switch (opcode) {
    case SpvOpSampledImage:
        handle_of_id(r, r->in[3], KIND_TEXTURE);
        handle_of_id(r, r->in[4], KIND_SAMPLER);
        define_id(r, r->in[2], ID_SAMPLED_IMAGE, r->word);
        return 0;
    case SpvOpImage:
        define_id(r, r->in[2], ID_HANDLE, image_operand(r, r->in[3]).pointer);
        return 0;
    case SpvOpImageTexelPointer: read_texel_pointer(r); return 0;
    case SpvOpImageWrite: write_texel(r); return 0;
    case SpvOpImageFetch:
    case SpvOpImageSparseRead:
    case SpvOpImageRead: return read_texel(r);
    case SpvOpImageGather: return read_gather(r, false);
    case SpvOpImageDrefGather: return read_gather(r, true);
    case SpvOpImageQueryLod: return read_level_query(r);
    case SpvOpImageQuerySizeLod:
    case SpvOpImageQuerySize:
    case SpvOpImageQueryLevels:
    case SpvOpImageQuerySamples: return read_query(r, opcode);
    case SpvOpImageQueryFormat:
    case SpvOpImageQueryOrder: refuse_spirv_feature(r, "%s", opcode_text(r->context, opcode));
    default: return read_sample(r, opcode - SpvOpImageSampleImplicitLod);
    }
}
