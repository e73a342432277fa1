// Declaring types.
//
// Vulkan wants offsets and strides on the types in buffers, and forbids them elsewhere, so an array
// or a structure may have two ids: a plain one and a laid-out one.
#include "spirv/counterparts.h"
#include "spirv/writer.h"

enum { MOST_STRUCT_MEMBERS = 16383, MOST_FUNCTION_PARAMETERS = 255 };

const uint16_t spirv_storage_classes[SPACE_COUNT] = {
    [SPACE_FUNCTION] = SpvStorageClassFunction,
    [SPACE_PRIVATE] = SpvStorageClassPrivate,
    [SPACE_WORKGROUP] = SpvStorageClassWorkgroup,
    [SPACE_UNIFORM] = SpvStorageClassUniform,
    [SPACE_STORAGE] = SpvStorageClassStorageBuffer,
    [SPACE_IMMEDIATE] = SpvStorageClassPushConstant,
    [SPACE_HANDLE] = SpvStorageClassUniformConstant,
    [SPACE_INPUT] = SpvStorageClassInput,
    [SPACE_OUTPUT] = SpvStorageClassOutput,
    [SPACE_ADDRESS] = SpvStorageClassPhysicalStorageBuffer,
    [SPACE_TEXEL] = SpvStorageClassImage,
    [SPACE_TASK_PAYLOAD] = SpvStorageClassTaskPayloadWorkgroupEXT,
    [SPACE_RAY_PAYLOAD] = SpvStorageClassRayPayloadKHR,
    [SPACE_INCOMING_PAYLOAD] = SpvStorageClassIncomingRayPayloadKHR,
    [SPACE_HIT_ATTRIBUTE] = SpvStorageClassHitAttributeKHR,
    [SPACE_CALLABLE_DATA] = SpvStorageClassCallableDataKHR,
    [SPACE_INCOMING_CALLABLE_DATA] = SpvStorageClassIncomingCallableDataKHR,
    [SPACE_SHADER_RECORD] = SpvStorageClassShaderRecordBufferKHR,
};

// ---- Finding what has been declared ----

// An odd multiplier loses nothing. The memory limit keeps keys under 27 bits.
static inline Slot *find_memo(const SpirvWriter *w, uint32_t memo, uint32_t key, uint32_t *hash) {
    *hash = (key << 5 | memo) * 0x9E3779B1U;
    Slot *slot = first_slot(&w->memos, *hash);
    while (slot->hash != *hash && slot->id)
        slot = next_slot(&w->memos, slot);
    return slot;
}

Id spirv_recall(const SpirvWriter *w, uint32_t memo, uint32_t key) {
    uint32_t hash;
    return find_memo(w, memo, key, &hash)->id;
}

Id spirv_remember(SpirvWriter *w, uint32_t memo, uint32_t key, Id id) {
    uint32_t hash;
    Slot *slot = find_memo(w, memo, key, &hash);
    fill_slot(w->context, &w->memos, slot, hash, id);
    return id;
}

static inline Id put_type(SpirvWriter *w, SpvOp opcode, const uint32_t *operands, uint32_t count) {
    Id id = w->next_id++;
    uint32_t *words = spirv_begin(w, &w->declarations, opcode, count + 1);
    words[0] = id;
    for (uint32_t i = 0; i < count; i++)
        words[i + 1] = operands[i];
    return id;
}

// For what SPIR-V may declare only once, although several of our types come to it.
static Id put_unique_type(SpirvWriter *w, SpvOp opcode, const uint32_t *operands, uint32_t count) {
    uint64_t state = opcode;
    for (uint32_t i = 0; i < count; i++)
        state = mix_hash(state, operands[i]);
    uint32_t hash = finish_hash(state);
    Slot *slot = first_slot(&w->unique_types, hash);
    for (; slot->id; slot = next_slot(&w->unique_types, slot)) {
        const uint32_t *words = w->declarations.start + slot->id - 1;
        if (slot->hash == hash && words[0] == ((count + 2) << 16 | opcode) &&
            memcmp(words + 2, operands, (size_t)count * 4) == 0)
            return words[1];
    }
    fill_slot(w->context, &w->unique_types, slot, hash, section_size(&w->declarations) + 1);
    return put_type(w, opcode, operands, count);
}

// ---- Numbers and textures ----

static Id declare_scalar_type(SpirvWriter *w, Type type) {
    if (type == TYPE_BOOL)
        return put_type(w, SpvOpTypeBool, NULL, 0);
    uint32_t width = bit_width(type);
    if (is_made_of(type, FLOATS)) {
        if (width != 32)
            spirv_require(w, width == 16 ? SpvCapabilityFloat16 : SpvCapabilityFloat64);
        return put_type(w, SpvOpTypeFloat, &width, 1);
    }
    if (width == 64)
        spirv_require(w, SpvCapabilityInt64);
    else if (width != 32)
        spirv_require(w, width == 16 ? SpvCapabilityInt16 : SpvCapabilityInt8);
    return put_type(w, SpvOpTypeInt, SPIRV_WORDS(width, is_made_of(type, SIGNED_INTEGERS)));
}

static void require_image_capabilities(SpirvWriter *w, Texture texture) {
    bool is_storage = texture.flags & TEXTURE_STORAGE;
    if (texture.flags & TEXTURE_SUBPASS)
        spirv_require(w, SpvCapabilityInputAttachment);
    else if (texture.flags & TEXTURE_BUFFER)
        spirv_require(w, is_storage ? SpvCapabilityImageBuffer : SpvCapabilitySampledBuffer);
    else if (texture.dimension == DIMENSION_1D)
        spirv_require(w, is_storage ? SpvCapabilityImage1D : SpvCapabilitySampled1D);
    if (texture.dimension == DIMENSION_CUBE && (texture.flags & TEXTURE_ARRAYED))
        spirv_require(w, is_storage ? SpvCapabilityImageCubeArray : SpvCapabilitySampledCubeArray);
    if (!is_storage)
        return;
    if (image_formats[texture.format].is_extended)
        spirv_require(w, SpvCapabilityStorageImageExtendedFormats);
    if (texture.format == FORMAT_R64UINT)
        spirv_require(w, SpvCapabilityInt64ImageEXT);
    if (texture.flags & TEXTURE_MULTISAMPLED)
        spirv_require(w, SpvCapabilityStorageImageMultisample);
    if ((texture.flags & TEXTURE_MULTISAMPLED) && (texture.flags & TEXTURE_ARRAYED))
        spirv_require(w, SpvCapabilityImageMSArray);
}

bool spirv_names_format(Texture texture) {
    return image_formats[texture.format].format != SpvImageFormatUnknown;
}

static SpvDim image_dimension(Texture texture) {
    static const uint8_t dimensions[] = {[DIMENSION_1D] = SpvDim1D,
                                         [DIMENSION_2D] = SpvDim2D,
                                         [DIMENSION_3D] = SpvDim3D,
                                         [DIMENSION_CUBE] = SpvDimCube};
    if (texture.flags & TEXTURE_SUBPASS)
        return SpvDimSubpassData;
    return texture.flags & TEXTURE_BUFFER ? SpvDimBuffer : dimensions[texture.dimension];
}

Id spirv_image_type(SpirvWriter *w, Type texture_type) {
    enum { WITH_SAMPLER = 1, WITHOUT_SAMPLER = 2 };
    const TypeInfo *info = type_info(w->module, texture_type);
    Texture texture = info->texture;
    require_image_capabilities(w, texture);
    uint32_t operands[] = {spirv_type(w, info->element),
                           image_dimension(texture),
                           (texture.flags & TEXTURE_DEPTH) != 0,
                           (texture.flags & TEXTURE_ARRAYED) != 0,
                           (texture.flags & TEXTURE_MULTISAMPLED) != 0,
                           texture.flags & (TEXTURE_STORAGE | TEXTURE_SUBPASS) ? WITHOUT_SAMPLER
                                                                               : WITH_SAMPLER,
                           image_formats[texture.format].format};
    return put_unique_type(w, SpvOpTypeImage, operands, COUNT_OF(operands));
}

Id spirv_sampled_image_type(SpirvWriter *w, Id image) {
    Id id = spirv_recall(w, MEMO_SAMPLED, image);
    if (id)
        return id;
    return spirv_remember(w, MEMO_SAMPLED, image, put_type(w, SpvOpTypeSampledImage, &image, 1));
}

// ---- Arrays and structures ----

static Id part_type_id(SpirvWriter *w, Type type, bool is_laid_out) {
    return is_laid_out ? spirv_laid_out_type(w, type) : spirv_type(w, type);
}

Id spirv_array_of(SpirvWriter *w, Id element, Type array) {
    const TypeInfo *info = type_info(w->module, array);
    if (!info->count && !info->count_override)
        return put_type(w, SpvOpTypeRuntimeArray, &element, 1);
    Id length =
        info->count ? spirv_number(w, info->count) : spirv_override(w, info->count_override);
    return put_type(w, SpvOpTypeArray, SPIRV_WORDS(element, length));
}

static Id declare_array_type(SpirvWriter *w, Type type, bool is_laid_out) {
    const TypeInfo *info = type_info(w->module, type);
    Id id = spirv_array_of(w, part_type_id(w, info->element, is_laid_out), type);
    if (is_laid_out)
        DECORATE(w, id, SpvDecorationArrayStride, info->stride);
    return id;
}

static void lay_out_member(SpirvWriter *w, Id id, uint32_t index, const Member *member) {
    PUT(w, annotations, SpvOpMemberDecorate, id, index, SpvDecorationOffset, member->offset);
    const TypeInfo *info = type_info(w->module, member->type);
    while (info->kind == KIND_ARRAY)
        info = type_info(w->module, info->element);
    if (info->kind != KIND_MATRIX)
        return;
    PUT(w, annotations, SpvOpMemberDecorate, id, index,
        member->is_row_major ? SpvDecorationRowMajor : SpvDecorationColMajor);
    PUT(w, annotations, SpvOpMemberDecorate, id, index, SpvDecorationMatrixStride,
        member->matrix_stride ? member->matrix_stride : info->stride);
}

static Id declare_struct_type(SpirvWriter *w, const TypeInfo *info, bool is_laid_out) {
    if (info->count > MOST_STRUCT_MEMBERS)
        spirv_check_limit(w, info->count, MOST_STRUCT_MEMBERS, "members in a structure",
                          info->members[MOST_STRUCT_MEMBERS].at);
    uint32_t first = w->parts.count;
    for (uint32_t i = 0; i < info->count; i++)
        spirv_push_part(w, part_type_id(w, info->members[i].type, is_laid_out));
    w->parts.count = first;
    Id id = put_type(w, SpvOpTypeStruct, w->parts.items + first, info->count);
    for (uint32_t i = 0; i < info->count; i++) {
        if (is_laid_out)
            lay_out_member(w, id, i, &info->members[i]);
        if ((info->members[i].qualifiers & QUALIFIER_RELAXED) &&
            spirv_may_relax(w, info->members[i].type))
            PUT(w, annotations, SpvOpMemberDecorate, id, i, SpvDecorationRelaxedPrecision);
    }
    if (w->keeps_names)
        spirv_name_members(w, id, info);
    return id;
}

static bool has_ray_stage(const Module *module) {
    for (uint32_t i = 0; i < module->order.count; i++)
        if (function_at(module, module->order.items[i])->stage >= KRAIT_RAY_GENERATION)
            return true;
    return false;
}

// Either kind of ray tracing brings acceleration structures.
static Id declare_ray_type(SpirvWriter *w, bool is_query) {
    if (is_query || !has_ray_stage(w->module))
        spirv_require_in(w, SpvCapabilityRayQueryKHR, 14, "ray_query", NOWHERE);
    return put_unique_type(w, is_query ? SpvOpTypeRayQueryKHR : SpvOpTypeAccelerationStructureKHR,
                           (uint32_t[]){0}, 0);
}

// The roles have SPIR-V's numbers.
static Id declare_cooperative_type(SpirvWriter *w, const TypeInfo *info) {
    spirv_require(w, SpvCapabilityCooperativeMatrixKHR);
    Id scalar = spirv_type(w, info->element);
    Id scope = spirv_number(w, SpvScopeSubgroup);
    Cooperative form = cooperative_form(info);
    Id rows = spirv_number(w, form.rows);
    Id columns = spirv_number(w, form.columns);
    return put_type(w, SpvOpTypeCooperativeMatrixKHR,
                    SPIRV_WORDS(scalar, scope, rows, columns, spirv_number(w, form.role)));
}

static Id declare_plain_type(SpirvWriter *w, Type type) {
    const TypeInfo *info = type_info(w->module, type);
    switch (info->kind) {
    case KIND_SCALAR: return declare_scalar_type(w, type);
    case KIND_VECTOR:
    case KIND_MATRIX:
        return put_type(w, info->kind == KIND_VECTOR ? SpvOpTypeVector : SpvOpTypeMatrix,
                        SPIRV_WORDS(spirv_type(w, info->element), info->count));
    case KIND_ARRAY: return declare_array_type(w, type, false);
    case KIND_STRUCT: return declare_struct_type(w, info, false);
    case KIND_ATOMIC: return spirv_type(w, is_vector(info->element) ? TYPE_U64 : info->element);
    case KIND_TEXTURE: {
        Id image = spirv_image_type(w, type);
        return carries_sampler(info->texture) ? spirv_sampled_image_type(w, image) : image;
    }
    case KIND_SAMPLER:
        return type == TYPE_SAMPLER ? put_type(w, SpvOpTypeSampler, NULL, 0)
                                    : spirv_type(w, TYPE_SAMPLER);
    case KIND_ACCELERATION_STRUCTURE:
    case KIND_RAY_QUERY: return declare_ray_type(w, info->kind == KIND_RAY_QUERY);
    case KIND_COOPERATIVE_MATRIX: return declare_cooperative_type(w, info);
    default: return put_type(w, SpvOpTypeVoid, NULL, 0);
    }
}

Id spirv_declare_type(SpirvWriter *w, Type type) {
    return w->type_ids[type] = declare_plain_type(w, type);
}

Id spirv_laid_out_type(SpirvWriter *w, Type type) {
    if (!has_laid_out_form(w, type))
        return spirv_type(w, type);
    Id id = spirv_recall(w, MEMO_LAID_OUT, type);
    if (id)
        return id;
    const TypeInfo *info = type_info(w->module, type);
    id = info->kind == KIND_ARRAY ? declare_array_type(w, type, true)
                                  : declare_struct_type(w, info, true);
    return spirv_remember(w, MEMO_LAID_OUT, type, id);
}

static void note_nested(SpirvWriter *w, Type type) {
    while (type >= FIRST_TABLE_TYPE && kind_of(w->module, type) == KIND_ARRAY)
        type = type_info(w->module, type)->element;
    if (type >= FIRST_TABLE_TYPE)
        w->nested_types[type - FIRST_TABLE_TYPE] = true;
}

static void find_nested_types(SpirvWriter *w) {
    const Module *module = w->module;
    w->nested_types = ALLOCATE_ZEROED(w->context, uint8_t, module->types.count);
    for (uint32_t i = 0; i < module->types.count; i++) {
        const TypeInfo *info = &module->types.items[i];
        if (info->kind == KIND_STRUCT && info->depth > 1)
            for (uint32_t j = 0; j < info->count; j++)
                note_nested(w, info->members[j].type);
    }
    for (GlobalId id = 1; id < module->globals.count; id++) {
        const Global *global = global_at(module, id);
        Type type = pointee_of(global->pointer);
        if (!global->is_binding_array && kind_of(module, type) == KIND_ARRAY)
            note_nested(w, type);
    }
}

// Whether some other type holds the structure. A block cannot be inside another.
static bool is_nested_type(SpirvWriter *w, Type type) {
    if (!w->nested_types)
        find_nested_types(w);
    return w->nested_types[type - FIRST_TABLE_TYPE];
}

Id spirv_block_type(SpirvWriter *w, Type type, bool *is_wrapped) {
    *is_wrapped = kind_of(w->module, type) != KIND_STRUCT || is_nested_type(w, type);
    Id id = spirv_recall(w, MEMO_BLOCK, type);
    if (id)
        return id;
    id = spirv_laid_out_type(w, type);
    if (*is_wrapped) {
        id = put_type(w, SpvOpTypeStruct, SPIRV_WORDS(id));
        lay_out_member(w, id, 0, &(Member){.type = type});
    }
    DECORATE(w, id, SpvDecorationBlock);
    return spirv_remember(w, MEMO_BLOCK, type, id);
}

// ---- Pointers and functions ----

Id spirv_pointer_to(SpirvWriter *w, Id pointee, Space space) {
    uint32_t hash;
    Slot *slot = find_memo(w, space, pointee, &hash);
    if (slot->id)
        return slot->id;
    Id id = put_type(w, SpvOpTypePointer, SPIRV_WORDS(spirv_storage_classes[space], pointee));
    fill_slot(w->context, &w->memos, slot, hash, id);
    return id;
}

Id spirv_pointer_type(SpirvWriter *w, Type pointer) {
    Type pointee = pointee_of(pointer);
    bool is_laid_out = pointee >= FIRST_TABLE_TYPE && is_laid_out_space(space_of(pointer));
    return spirv_pointer_to(w, part_type_id(w, pointee, is_laid_out), space_of(pointer));
}

Id spirv_function_type(SpirvWriter *w, const Function *function) {
    spirv_check_limit(w, function->parameter_count, MOST_FUNCTION_PARAMETERS, "parameters",
                      function->at);
    uint32_t first = w->parts.count;
    spirv_push_part(w, spirv_type(w, function->result));
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        Type type = function->parameters[i].type;
        spirv_push_part(w, is_pointer(type) ? spirv_pointer_type(w, type) : spirv_type(w, type));
    }
    w->parts.count = first;
    return put_unique_type(w, SpvOpTypeFunction, w->parts.items + first,
                           function->parameter_count + 1);
}
