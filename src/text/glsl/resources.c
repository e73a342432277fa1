// Buffers, textures and plain uniforms.
//
// OpenGL takes two uniforms of one name in a program for the same one, and WebGL refuses one that
// has an attribute's name. The stages may come from different modules, so a vertex or mesh shader's
// resources start with `vs_`, a task shader's with `ts_`, and a fragment shader's never with those
// or with `in_`.
#include "text/glsl/writer.h"

enum { LONGEST_STEM = 128, LONGEST_AFFIXES = 16 };

Name claim_affixed_name(Printer *p, const char *prefix, Name name, const char *suffix) {
    const NameRecord *record = &p->module->names.records.items[name];
    char text[LONGEST_STEM + LONGEST_AFFIXES];
    char *cursor = text;
    while (*prefix)
        *cursor++ = *prefix++;
    uint32_t length = smaller_of(record->length, LONGEST_STEM);
    memcpy(cursor, record->text, length);
    for (cursor += length; *suffix;)
        *cursor++ = *suffix++;
    return claim_global_name(
        p, intern_text(p->module->context, &p->module->names, text, (size_t)(cursor - text)));
}

static bool is_buffer(const Global *global) {
    return space_of(global->pointer) == SPACE_UNIFORM || space_of(global->pointer) == SPACE_STORAGE;
}

static bool may_meet_vertex_name(const Printer *p, Name name) {
    const NameRecord *record = &p->module->names.records.items[name];
    return glsl_writer(p)->stage == KRAIT_FRAGMENT &&
           (name_starts_with(record, "vs_") || name_starts_with(record, "in_") ||
            name_starts_with(record, "ts_"));
}

void name_glsl_resource(Printer *p, GlobalId id) {
    const Global *global = global_at(p->module, id);
    Name name = global->name ? global->name : intern_string(p->module, "resource");
    krait_stage stage = glsl_writer(p)->stage;
    if (stage == KRAIT_FRAGMENT || stage == KRAIT_COMPUTE)
        name = claim_global_name(p, name);
    else
        name = claim_affixed_name(p, stage == KRAIT_TASK ? "ts_" : "vs_", name, "");
    if (may_meet_vertex_name(p, name))
        name = claim_affixed_name(p, "fs_", name, "");
    p->global_names[id] = name;
    if (is_buffer(global))
        glsl_writer(p)->block_names[id] = claim_affixed_name(p, "", name, "_block");
}

// ---- Declarations ----

// Where a shader cannot say its bindings, the host sets them by name.
static void print_layout(Printer *p, const char *first, const Global *global) {
    bool has_binding = has_glsl_version(p, 310, 420);
    if (!*first && !has_binding)
        return;
    put(p, "layout(");
    put(p, first);
    if (has_binding) {
        put(p, *first ? ", binding = " : "binding = ");
        put_unsigned(p, global->binding);
    }
    put(p, ") ");
}

// A barrier makes a write visible to other invocations only in coherent memory.
static void print_memory_qualifiers(Printer *p, const Global *global, Access access, Op barrier) {
    if (global->qualifiers & QUALIFIER_VOLATILE)
        put(p, "volatile ");
    if ((global->qualifiers & QUALIFIER_COHERENT) ||
        (access == ACCESS_READ_WRITE && has_op(&p->ops, barrier)))
        put(p, "coherent ");
    if (access != ACCESS_READ_WRITE)
        put(p, access == ACCESS_READ ? "readonly " : "writeonly ");
}

static void declare_buffer(Printer *p, GlobalId id) {
    const Global *global = global_at(p->module, id);
    Type type = pointee_of(global->pointer);
    bool is_storage = space_of(global->pointer) == SPACE_STORAGE;
    if (is_storage)
        meet_glsl_need(p, NEED_STORAGE_BUFFER, global->at);
    print_layout(p, is_storage ? "std430" : "std140", global);
    if (is_storage)
        print_memory_qualifiers(p, global, access_of(global->pointer), OP_STORAGE_BARRIER);
    put(p, is_storage ? "buffer " : "uniform ");
    put_identifier(p, glsl_writer(p)->block_names[id]);
    if (kind_of(p->module, type) == KIND_STRUCT && type_has(p->module, type, HAS_RUNTIME_SIZE)) {
        declare_glsl_members(p, type);
        put(p, " ");
        put_identifier(p, p->global_names[id]);
    } else {
        put(p, " { ");
        print_glsl_declaration(p, type, p->global_names[id]);
        put(p, "; }");
    }
    end_statement(p);
}

// A BGRA texture has no format of its own in OpenGL, whose RGBA8 takes texels in either order.
static const char *const format_names[FORMAT_COUNT] = {[FORMAT_RGBA8UNORM] = "rgba8",
                                                       [FORMAT_RGBA8SNORM] = "rgba8_snorm",
                                                       [FORMAT_RGBA8UINT] = "rgba8ui",
                                                       [FORMAT_RGBA8SINT] = "rgba8i",
                                                       [FORMAT_BGRA8UNORM] = "rgba8",
                                                       [FORMAT_RGBA16UINT] = "rgba16ui",
                                                       [FORMAT_RGBA16SINT] = "rgba16i",
                                                       [FORMAT_RGBA16FLOAT] = "rgba16f",
                                                       [FORMAT_R32UINT] = "r32ui",
                                                       [FORMAT_R32SINT] = "r32i",
                                                       [FORMAT_R32FLOAT] = "r32f",
                                                       [FORMAT_RG32UINT] = "rg32ui",
                                                       [FORMAT_RG32SINT] = "rg32i",
                                                       [FORMAT_RG32FLOAT] = "rg32f",
                                                       [FORMAT_RGBA32UINT] = "rgba32ui",
                                                       [FORMAT_RGBA32SINT] = "rgba32i",
                                                       [FORMAT_RGBA32FLOAT] = "rgba32f",
                                                       [FORMAT_RGBA16UNORM] = "rgba16",
                                                       [FORMAT_RGBA16SNORM] = "rgba16_snorm",
                                                       [FORMAT_RG8UNORM] = "rg8",
                                                       [FORMAT_RG8SNORM] = "rg8_snorm",
                                                       [FORMAT_RG8UINT] = "rg8ui",
                                                       [FORMAT_RG8SINT] = "rg8i",
                                                       [FORMAT_RG16UNORM] = "rg16",
                                                       [FORMAT_RG16SNORM] = "rg16_snorm",
                                                       [FORMAT_RG16UINT] = "rg16ui",
                                                       [FORMAT_RG16SINT] = "rg16i",
                                                       [FORMAT_RG16FLOAT] = "rg16f",
                                                       [FORMAT_R8UNORM] = "r8",
                                                       [FORMAT_R8SNORM] = "r8_snorm",
                                                       [FORMAT_R8UINT] = "r8ui",
                                                       [FORMAT_R8SINT] = "r8i",
                                                       [FORMAT_R16UNORM] = "r16",
                                                       [FORMAT_R16SNORM] = "r16_snorm",
                                                       [FORMAT_R16UINT] = "r16ui",
                                                       [FORMAT_R16SINT] = "r16i",
                                                       [FORMAT_R16FLOAT] = "r16f",
                                                       [FORMAT_RGB10A2UNORM] = "rgb10_a2",
                                                       [FORMAT_RGB10A2UINT] = "rgb10_a2ui",
                                                       [FORMAT_RG11B10UFLOAT] = "r11f_g11f_b10f",
                                                       [FORMAT_NONE] = ""};

static GlslNeed need_of_image(Texture texture) {
    if (is_es_image(texture))
        return NEED_IMAGE;
    texture.access = ACCESS_READ;
    return is_es_image(texture) ? NEED_IMAGE_ACCESS : NEED_IMAGE_FORMAT;
}

static void declare_texture(Printer *p, GlobalId id) {
    const Global *global = global_at(p->module, id);
    Type type = pointee_of(global->pointer);
    Texture texture = type_info(p->module, type)->texture;
    print_layout(p, format_names[texture.format], global);
    if (texture.flags & TEXTURE_STORAGE) {
        meet_glsl_need(p, need_of_image(texture), global->at);
        print_memory_qualifiers(p, global, texture.access, OP_TEXTURE_BARRIER);
    }
    put(p, is_glsl_es(p) ? "uniform highp " : "uniform ");
    print_glsl_declaration(p, type, p->global_names[id]);
    end_statement(p);
}

void declare_glsl_resource(Printer *p, GlobalId id) {
    const Global *global = global_at(p->module, id);
    if (is_buffer(global)) {
        declare_buffer(p, id);
    } else if (space_of(global->pointer) == SPACE_HANDLE) {
        declare_texture(p, id);
    } else {
        put(p, "uniform ");
        print_glsl_declaration(p, pointee_of(global->pointer), p->global_names[id]);
        end_statement(p);
    }
}
