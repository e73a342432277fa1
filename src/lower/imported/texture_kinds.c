// Textures of kinds that WebGPU lacks become kinds that it has.
//
//     an input attachment              2D, loaded at the fragment's position
//     a texel buffer                   2D, filled row by row
//     1D, if WGSL lacks a use of it    2D, one texel high
//     a cube for storage               a 2D array of its faces
//
// GLSL keeps all but the first, and HLSL all but that and the last. A storage texture also gets the
// narrowest access that its uses allow, and a format.
#include "ir/expansions.h"
#include "ir/imported.h"
#include "ir/native.h"
#include "lower/imported/steps.h"

// With ACCESS_READ and ACCESS_WRITE.
enum { IS_USED = 1 << 2, NEEDS_2D = 1 << 3, HAS_ATOMICS = 1 << 4 };

static GlobalId texture_variable(const Instruction *code, const Instruction *use) {
    return code[pointer_root(code, texture_operands(use).of[ROLE_TEXTURE])].detail;
}

static uint32_t needs_of_use(const Module *module, const Instruction *use, Type texture) {
    const TypeInfo *info = type_info(module, texture);
    uint32_t needs = IS_USED | (use->op == OP_TEXTURE_LOAD ? ACCESS_READ : 0) |
                     (use->op == OP_TEXTURE_STORE ? ACCESS_WRITE : 0);
    if (use->op == OP_TEXEL_POINTER)
        needs |= ACCESS_READ_WRITE | HAS_ATOMICS;
    if (info->texture.dimension != DIMENSION_1D || target_keeps(module, KEEPS_TEXTURES))
        return needs;
    uint32_t optional;
    uint32_t roles = texture_roles(use->op, info, &optional);
    bool is_plain = !(info->texture.flags & ~TEXTURE_STORAGE) && (use->detail & ~optional) == roles;
    return is_plain ? needs : needs | NEEDS_2D;
}

// ---- Types ----

static TexelFormat given_format(const Module *module, const Global *global) {
    const krait_options *options = module->context->options;
    for (size_t i = 0; options->storage_formats && i < options->storage_format_count; i++) {
        const krait_storage_format *given = &options->storage_formats[i];
        if (given->group != global->source_group || given->binding != global->source_binding)
            continue;
        for (TexelFormat format = 1; given->format && format < FORMAT_COUNT; format++)
            if (strcmp(format_table[format].name, given->format) == 0)
                return format;
        fail(module->context, span_at(global->at), "there is no storage texture format '%s'",
             given->format ? given->format : "");
    }
    return FORMAT_NONE;
}

// Without a format from the caller, it is the widest that WebGPU allows with that access.
static TexelFormat choose_format(const Module *module, const Global *global, Type scalar,
                                 Access access) {
    krait_language target = module->context->options->target;
    bool must_match = target == KRAIT_WGSL || target == KRAIT_GLSL;
    TexelFormat format = given_format(module, global);
    if (format && format_table[format].scalar != scalar)
        fail(module->context, span_at(global->at), "'%s' holds %s, which the format %s does not",
             global_label(module, global), type_name(module, scalar), format_table[format].name);
    if (format)
        return format;
    format = access == ACCESS_READ_WRITE && must_match ? FORMAT_R32UINT : FORMAT_RGBA32UINT;
    while (format_table[format].scalar != scalar)
        format++;
    if (must_match)
        report(module->context, KRAIT_WARNING, span_at(global->at),
               "the storage image '%s' has no format, so it is given %s; for another, use "
               "--storage-format %u:%u=FORMAT",
               global_label(module, global), format_table[format].name, global->source_group,
               global->source_binding);
    return format;
}

static Texture portable_texture(const Module *module, const Global *global, uint32_t needs) {
    const TypeInfo *info = type_info(module, bound_type(module, global));
    Texture texture = info->texture;
    if ((texture.flags & TEXTURE_MULTISAMPLED) &&
        (texture.flags &
         ((target_keeps(module, KEEPS_TEXTURES) ? 0 : TEXTURE_ARRAYED) | TEXTURE_STORAGE)))
        refuse_for_target(module, global->at, "a multisampled image that %s",
                          texture.flags & TEXTURE_STORAGE ? "is for storage" : "has layers");
    if (needs & NEEDS_2D)
        texture.dimension = DIMENSION_2D;
    texture.flags &=
        (uint8_t)~(TEXTURE_SUBPASS | (target_keeps(module, KEEPS_TEXTURES) ? 0 : TEXTURE_BUFFER));
    if (!(texture.flags & TEXTURE_STORAGE))
        return texture;
    if (texture.dimension == DIMENSION_CUBE && !target_keeps(module, KEEPS_STORAGE_CUBES))
        texture = (Texture){DIMENSION_2D, texture.flags | TEXTURE_ARRAYED, texture.format,
                            texture.access};
    if (texture.access == ACCESS_READ_WRITE)
        texture.access = needs & ACCESS_READ_WRITE ? needs & ACCESS_READ_WRITE : ACCESS_READ;
    if (!texture.format)
        texture.format = (uint8_t)choose_format(module, global, info->element, texture.access);
    return texture;
}

static bool retype_texture(Module *module, GlobalId id, uint32_t needs) {
    Global *global = global_at(module, id);
    Type old = bound_type(module, global);
    Texture texture = portable_texture(module, global, needs);
    if ((needs & NEEDS_2D) && !(type_info(module, old)->texture.flags & TEXTURE_BUFFER))
        report(module->context, KRAIT_WARNING, span_at(global->at),
               "WebGPU cannot use a 1D texture as '%s' is used, so bind a 2D one of height 1",
               global_label(module, global));
    Type scalar = type_info(module, old)->element;
    Type type = texture_type(module, scalar, texture);
    if ((needs & HAS_ATOMICS) && module->context->options->target == KRAIT_WGSL) {
        if (texture.format != FORMAT_R32UINT && texture.format != FORMAT_R32SINT &&
            texture.format != FORMAT_R64UINT)
            refuse_for_target(module, global->at, "atomics on an image of the format %s",
                              format_table[texture.format].name);
        type = atomic_texture_type(module, scalar, texture);
    }
    set_bound_type(module, global, type);
    return type != old;
}

// ---- Operations ----

static Value with_second_component(Builder *b, Value first, double second) {
    Type scalar = type_of(b, first);
    Value parts[] = {first, is_made_of(scalar, FLOATS) ? float_constant(b->module, scalar, second)
                                                       : zero_constant(b->module, scalar)};
    if (is_constant(first))
        return composite_constant(b->module, VECTOR_TYPE(scalar, 2), parts, 2);
    return emit_construct(b, VECTOR_TYPE(scalar, 2), parts, 2);
}

static Value use_as_one_row(Builder *b, Op op, TextureOperands *operands) {
    static const Role widened[] = {ROLE_COORDINATES, ROLE_GRADIENT_X, ROLE_GRADIENT_Y, ROLE_OFFSET};
    for (uint32_t i = 0; i < COUNT_OF(widened); i++)
        if (operands->of[widened[i]])
            operands->of[widened[i]] =
                with_second_component(b, operands->of[widened[i]], i ? 0 : 0.5);
    Value result = emit_texture(b, op, operands);
    return op == OP_TEXTURE_DIMENSIONS ? emit_part(b, result, 0) : result;
}

static Value use_as_rows(Builder *b, Op op, TextureOperands *operands, bool is_storage) {
    Value *of = operands->of;
    TextureOperands alone = {.of[ROLE_TEXTURE] = of[ROLE_TEXTURE]};
    Value extent = emit_texture(b, OP_TEXTURE_DIMENSIONS, &alone);
    Value width = emit_part(b, extent, 0);
    if (op == OP_TEXTURE_DIMENSIONS)
        return emit2(b, OP_MULTIPLY, width, emit_part(b, extent, 1));
    Value index = emit_bitcast(b, of[ROLE_COORDINATES], TYPE_U32);
    Value parts[2] = {emit2(b, OP_REMAINDER, index, width)};
    parts[1] = emit2(b, OP_DIVIDE, index, width);
    of[ROLE_COORDINATES] = emit_construct(b, VECTOR_TYPE(TYPE_U32, 2), parts, 2);
    of[ROLE_LEVEL] = is_storage ? 0 : zero_constant(b->module, TYPE_I32);
    return emit_texture(b, op, operands);
}

static Value use_as_faces(Builder *b, Op op, TextureOperands *operands) {
    Value coordinates = operands->of[ROLE_COORDINATES];
    if (coordinates)
        split_coordinates(b, operands, coordinates, false);
    Value result = emit_texture(b, op, operands);
    return op == OP_TEXTURE_NUM_LAYERS ? emit2(b, OP_DIVIDE, result, u32_constant(b->module, 6))
                                       : result;
}

static Value load_at_fragment(Builder *b, TextureOperands *operands) {
    GlobalId position = builtin_variable(b->module, BUILTIN_POSITION, SPACE_INPUT, 0, b->at);
    Value place = emit_swizzle(b, emit_load(b, emit_global(b, position)), SWIZZLE_IN_ORDER(2));
    operands->of[ROLE_COORDINATES] = emit_convert(b, place, TYPE_I32);
    if (!operands->of[ROLE_SAMPLE])
        operands->of[ROLE_LEVEL] = zero_constant(b->module, TYPE_I32);
    return emit_texture(b, OP_TEXTURE_LOAD, operands);
}

static Value rewrite_for_kind(Rewriter *r, void *state, Instruction *instruction) {
    (void)state;
    Builder *b = r->b;
    Op op = instruction->op;
    if (op == OP_GLOBAL || op == OP_LET || op == OP_ELEMENT_POINTER)
        retype_pointer(b, instruction);
    else if (op == OP_LOAD)
        instruction->type = pointee_of(type_of(b, instruction->operands[0]));
    if (!(traits_of(op) & IS_TEXTURE))
        return KEEP;
    TextureOperands operands = texture_operands(instruction);
    Value source = texture_operands(&r->old[r->position]).of[ROLE_TEXTURE];
    Texture old = type_info(r->module, r->old[source].type)->texture;
    Texture texture = type_info(r->module, type_of(b, operands.of[ROLE_TEXTURE]))->texture;
    if (old.flags & TEXTURE_SUBPASS)
        return load_at_fragment(b, &operands);
    if (old.flags & ~texture.flags & TEXTURE_BUFFER)
        return use_as_rows(b, op, &operands, old.flags & TEXTURE_STORAGE);
    if (old.dimension == texture.dimension)
        return KEEP;
    return old.dimension == DIMENSION_1D ? use_as_one_row(b, op, &operands)
                                         : use_as_faces(b, op, &operands);
}

static const Lowering texture_kinds = {
    .name = "texture kinds",
    .ops = OPS(OP_GLOBAL, OP_LET, OP_ELEMENT_POINTER, OP_LOAD, OP_TEXTURE_SAMPLE,
               OP_TEXTURE_SAMPLE_BIAS, OP_TEXTURE_SAMPLE_GRAD, OP_TEXTURE_SAMPLE_LEVEL,
               OP_TEXTURE_SAMPLE_COMPARE, OP_TEXTURE_SAMPLE_COMPARE_LEVEL, OP_TEXTURE_LOAD,
               OP_TEXTURE_STORE, OP_TEXTURE_DIMENSIONS, OP_TEXTURE_NUM_LAYERS,
               OP_TEXTURE_NUM_LEVELS, OP_TEXTURE_QUERY_LEVEL, OP_TEXEL_POINTER),
    .rewrite = rewrite_for_kind,
    .subjects = HANDLE_SUBJECTS,
};

// Nothing that is done with the commonest kinds can make them change.
static bool has_unusual_textures(const Module *module) {
    enum { USUAL_FLAGS = TEXTURE_ARRAYED | TEXTURE_DEPTH | TEXTURE_COMBINED };
    for (uint32_t i = 0; i < module->types.count; i++) {
        const TypeInfo *info = &module->types.items[i];
        if (info->kind == KIND_TEXTURE &&
            (info->texture.dimension == DIMENSION_1D || (info->texture.flags & ~USUAL_FLAGS)))
            return true;
    }
    return false;
}

void lower_texture_kinds(SharedWalk *walk) {
    Module *module = walk->module;
    if (!has_unusual_textures(module))
        return;
    finish_walk(walk);
    uint32_t count = module->globals.count;
    uint8_t *needs = ALLOCATE_ZEROED(module->context, uint8_t, count);
    for (uint32_t i = 0; i < module->order.count; i++) {
        const Function *function = function_at(module, module->order.items[i]);
        const Instruction *code = function->code;
        for (const Instruction *use = code + 1; use < code + function->count; use++) {
            if (!(traits_of(use->op) & IS_TEXTURE))
                continue;
            GlobalId id = texture_variable(code, use);
            needs[id] |= needs_of_use(module, use, bound_type(module, global_at(module, id)));
        }
    }
    bool has_changed = false;
    bool has_attachments = false;
    for (GlobalId id = 1; id < count; id++) {
        if (!needs[id])
            continue;
        const TypeInfo *info = type_info(module, bound_type(module, global_at(module, id)));
        has_attachments |= (info->texture.flags & TEXTURE_SUBPASS) != 0;
        has_changed |= retype_texture(module, id, needs[id]);
    }
    if (has_changed)
        join_walk(walk, &texture_kinds, NULL);
    if (has_attachments) // They are read at a stage input.
        finish_walk(walk);
}
