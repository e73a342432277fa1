// Types as WGSL spells them, for messages.
#include "ir/module.h"

const char *const space_names[SPACE_COUNT] = {
    "",
    "function",
    "private",
    "workgroup",
    "uniform",
    "storage",
    "immediate",
    "handle",
    "input",
    "output",
    "address",
    "texel",
    "task_payload",
    "ray_payload",
    "incoming_ray_payload",
    "hit_attribute",
    "callable_data",
    "incoming_callable_data",
    "shader_record",
};

const char *const stage_names[STAGE_COUNT] = {
    "",        "vertex",      "fragment", "compute",      "task",     "mesh", "ray_generation",
    "any_hit", "closest_hit", "miss",     "intersection", "callable",
};

const char *const access_names[4] = {"", "read", "write", "read_write"};

static const char *scalar_name(Type type) {
    static const char *const names[] = {
        "void", "bool", "AbstractInt", "i32",           "u32", "i64", "u64", "i16",
        "u16",  "i8",   "u8",          "AbstractFloat", "f32", "f64", "f16",
    };
    return names[type >> 4];
}

static const char *texture_name(const Module *module, const TypeInfo *info) {
    static const char *const dimensions[] = {"1d", "2d", "3d", "cube"};
    Context *context = module->context;
    Texture texture = info->texture;
    if (texture.flags & TEXTURE_EXTERNAL)
        return "texture_external";
    const char *shape =
        format_text(context, "%s%s%s", texture.flags & TEXTURE_MULTISAMPLED ? "multisampled_" : "",
                    dimensions[texture.dimension], texture.flags & TEXTURE_ARRAYED ? "_array" : "");
    if (texture.flags & TEXTURE_STORAGE)
        return format_text(context, "texture_storage_%s<%s, %s>", shape,
                           format_table[texture.format].name,
                           info->count ? "atomic" : access_names[texture.access]);
    if (texture.flags & TEXTURE_DEPTH)
        return format_text(context, "texture_depth_%s", shape);
    return format_text(context, "texture_%s<%s>", shape, scalar_name(info->element));
}

static const char *count_name(const Module *module, const TypeInfo *info) {
    if (!info->count_override)
        return format_text(module->context, "%u", info->count);
    Name name = override_at(module, info->count_override)->name;
    return name ? name_text(module, name) : "(override-expression)";
}

static const char *pointer_name(const Module *module, Type type) {
    bool shows_access = space_of(type) == SPACE_STORAGE;
    return format_text(module->context, "ptr<%s, %s%s%s>", space_names[space_of(type)],
                       type_name(module, pointee_of(type)), shows_access ? ", " : "",
                       shows_access ? access_names[access_of(type)] : "");
}

const char *type_name(const Module *module, Type type) {
    Context *context = module->context;
    const TypeInfo *info = type_info(module, type);
    bool has_count = !(info->flags & HAS_RUNTIME_SIZE);
    switch ((TypeKind)info->kind) {
    case KIND_VOID:
    case KIND_SCALAR: return scalar_name(type);
    case KIND_VECTOR: return format_text(context, "vec%u<%s>", info->count, scalar_name(type));
    case KIND_MATRIX:
        return format_text(context, "mat%ux%u<%s>", info->count, rows_of(type), scalar_name(type));
    case KIND_ARRAY:
        return format_text(context, "array<%s%s%s>", type_name(module, info->element),
                           has_count ? ", " : "", has_count ? count_name(module, info) : "");
    case KIND_STRUCT:
        if (!info->result_struct)
            return name_text(module, info->name);
        return format_text(context, "__%s<%s>", name_text(module, info->name),
                           type_name(module, info->element));
    case KIND_ATOMIC: return format_text(context, "atomic<%s>", type_name(module, info->element));
    case KIND_BUFFER:
        return has_count ? format_text(context, "buffer<%s>", count_name(module, info)) : "buffer";
    case KIND_TEXTURE: return texture_name(module, info);
    case KIND_SAMPLER: return type == TYPE_SAMPLER ? "sampler" : "sampler_comparison";
    case KIND_ACCELERATION_STRUCTURE:
    case KIND_RAY_QUERY:
        return format_text(context, "%s%s",
                           info->kind == KIND_RAY_QUERY ? "ray_query" : "acceleration_structure",
                           type & WITH_VERTEX_RETURN ? "<vertex_return>" : "");
    case KIND_COOPERATIVE_MATRIX: {
        Cooperative form = cooperative_form(info);
        return format_text(context, "coop_mat%ux%u<%s, %c>", form.columns, form.rows,
                           scalar_name(form.scalar), "ABC"[form.role]);
    }
    case KIND_POINTER: break;
    }
    return pointer_name(module, type);
}
