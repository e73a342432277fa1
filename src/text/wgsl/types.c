// WGSL's types, and the declarations of structures.
#include "text/features.h"
#include "text/wgsl/parts.h"

const ShortText wgsl_numeric_names[NUMERIC_TYPE_END] = {
    VECTOR_NAMES(TYPE_BOOL, "bool", "vec", "<bool>"),
    VECTOR_NAMES(TYPE_I32, "i32", "vec", "i"),
    VECTOR_NAMES(TYPE_U32, "u32", "vec", "u"),
    VECTOR_NAMES(TYPE_F32, "f32", "vec", "f"),
    VECTOR_NAMES(TYPE_F16, "f16", "vec", "h"),
    MATRIX_NAMES(TYPE_F32, "mat", "f"),
    MATRIX_NAMES(TYPE_F16, "mat", "h"),
    // Only wgpu has these: see check_wide_numbers.
    VECTOR_NAMES(TYPE_I16, "i16", "vec", "<i16>"),
    VECTOR_NAMES(TYPE_U16, "u16", "vec", "<u16>"),
    VECTOR_NAMES(TYPE_I64, "i64", "vec", "<i64>"),
    VECTOR_NAMES(TYPE_U64, "u64", "vec", "<u64>"),
    VECTOR_NAMES(TYPE_F64, "f64", "vec", "<f64>"),
    MATRIX_NAMES(TYPE_F64, "mat", "<f64>"),
};

static void print_texture_type(Printer *p, const TypeInfo *info) {
    static const char *const dimensions[] = {"1d", "2d", "3d", "cube"};
    Texture texture = info->texture;
    put(p, "texture_");
    if (texture.flags & TEXTURE_EXTERNAL) {
        put(p, "external");
        return;
    }
    if (texture.flags & TEXTURE_STORAGE)
        put(p, "storage_");
    if (texture.flags & TEXTURE_DEPTH)
        put(p, "depth_");
    if (texture.flags & TEXTURE_MULTISAMPLED)
        put(p, "multisampled_");
    put(p, dimensions[texture.dimension]);
    if (texture.flags & TEXTURE_ARRAYED)
        put(p, "_array");
    if (texture.flags & TEXTURE_DEPTH)
        return;
    put(p, "<");
    if (texture.flags & TEXTURE_STORAGE) {
        put(p, format_table[texture.format].name);
        put(p, ", ");
        put(p, info->count ? "atomic" : access_names[texture.access]);
    } else {
        print_type(p, info->element);
    }
    put(p, ">");
}

static void print_count(Printer *p, const TypeInfo *info) {
    if (info->count_override)
        put_identifier(p, override_name(p, info->count_override));
    else
        put_unsigned(p, info->count);
    put(p, ">");
}

static void print_array_type(Printer *p, const TypeInfo *info) {
    // What a builtin returns has no name, so an array of that leaves its type to be inferred.
    if (is_builtin_result(p->module, info->element)) {
        put(p, "array");
        return;
    }
    put(p, "array<");
    print_type(p, info->element);
    if (!info->count && !info->count_override) {
        put(p, ">");
        return;
    }
    put(p, ", ");
    print_count(p, info);
}

static void print_pointer_type(Printer *p, Type type) {
    put(p, "ptr<");
    put(p, space_names[space_of(type)]);
    put(p, ", ");
    print_type(p, pointee_of(type));
    if (space_of(type) == SPACE_STORAGE && access_of(type) != ACCESS_READ)
        put(p, ", read_write");
    put(p, ">");
}

void print_wgsl_type(Printer *p, Type type) {
    const TypeInfo *info = type_info(p->module, type);
    switch ((TypeKind)info->kind) {
    case KIND_ARRAY: print_array_type(p, info); break;
    case KIND_TEXTURE: print_texture_type(p, info); break;
    case KIND_POINTER: print_pointer_type(p, type); break;
    case KIND_SAMPLER: put(p, type == TYPE_SAMPLER ? "sampler" : "sampler_comparison"); break;
    case KIND_ACCELERATION_STRUCTURE:
    case KIND_RAY_QUERY:
    case KIND_COOPERATIVE_MATRIX: print_wgsl_native_type(p, type); break;
    case KIND_ATOMIC:
        if (is_vector(info->element))
            need_wgsl_features(p, KRAIT_FEATURE_ATOMIC_VEC2U_MIN_MAX);
        put(p, "atomic<");
        print_type(p, info->element);
        put(p, ">");
        break;
    case KIND_BUFFER:
        put(p, "buffer");
        if (info->count || info->count_override) {
            put(p, "<");
            print_count(p, info);
        }
        break;
    default:
        refuse_feature(p->module->context, first_mention(p->module, type),
                       format_text(p->module->context, "the type %s", type_name(p->module, type)),
                       "WGSL", NULL);
    }
}

// The author's @size, or else the one that puts what follows at its offset. A structure whose
// offsets WGSL cannot state is in no buffer by now, so its layout does not matter.
static uint32_t stated_size(const Module *module, const TypeInfo *info, uint32_t index) {
    const Member *member = &info->members[index];
    if (member->size || module->language == KRAIT_WGSL)
        return member->size;
    const TypeInfo *part = type_info(module, member->type);
    bool is_last = index + 1 == info->count;
    uint32_t next = is_last ? info->size : member[1].offset;
    uint32_t alignment = is_last ? info->alignment : type_info(module, member[1].type)->alignment;
    bool has_gap = next > round_up((uint64_t)member->offset + part->size, alignment);
    return has_gap && !(part->flags & HAS_RUNTIME_SIZE) ? next - member->offset : 0;
}

static void declare_member(Printer *p, Type type, uint32_t index) {
    const TypeInfo *info = type_info(p->module, type);
    const Member *member = &info->members[index];
    begin_line(p);
    if (member->alignment)
        print_wgsl_attribute(p, "@align(", member->alignment);
    uint32_t size = stated_size(p->module, info, index);
    if (size)
        print_wgsl_attribute(p, "@size(", size);
    print_wgsl_interface(p, member->interface);
    print_declaration(p, member->type, member_name(p, type, index));
    if (!p->minifier || index + 1 < info->count)
        put(p, ",");
    end_line(p);
}

void declare_wgsl_type(Printer *p, Type type) {
    const TypeInfo *info = type_info(p->module, type);
    if (info->kind != KIND_STRUCT || info->result_struct || type == p->module->ray_description ||
        type == p->module->ray_intersection)
        return;
    separate(p);
    put(p, "struct ");
    put_identifier(p, struct_name(p, type));
    open_block(p);
    for (uint32_t i = 0; i < info->count; i++)
        declare_member(p, type, i);
    close_block(p);
    end_line(p);
}
