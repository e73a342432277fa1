// Picks the entry point to write, and between ES and the core profile.
//
// OpenGL links only shaders of one profile, and ES only those of one version. So what any of the
// module's drawing shaders needs decides for them all. Nearly all that ES 320 adds, 310 has
// as extensions.
#include "base/text.h"
#include "lower/glsl/steps.h"

// ---- The entry point ----

static bool may_be_chosen(const Module *module, const Function *function) {
    krait_stage wanted = module->context->options->glsl.stage;
    return function->stage && (!wanted || function->stage == wanted);
}

static const char *stage_word(krait_stage stage) {
    static const char *const words[] = {"", "vertex ", "fragment ", "compute ", "task ", "mesh "};
    return (uint32_t)stage < COUNT_OF(words) ? words[stage] : "ray tracing ";
}

COLD static _Noreturn void refuse_choice(const Module *module) {
    Context *context = module->context;
    Text names = {context};
    for (uint32_t i = 0; i < module->order.count; i++) {
        const Function *function = function_at(module, module->order.items[i]);
        if (may_be_chosen(module, function))
            append_string(&names, format_text(context, "%s'%s'", names.count ? ", " : "",
                                              name_text(module, function->name)));
    }
    if (!names.count)
        fail(context, span_at(NOWHERE), "the shader has no %sentry point to write as GLSL",
             stage_word(context->options->glsl.stage));
    fail(context, span_at(NOWHERE), "a GLSL shader holds one entry point: name one of %s",
         finish_text(&names));
}

// The one that the options name, or else the only one, or else `main`. Zero for an unknown name.
static FunctionId find_entry_point(Module *module) {
    const char *given = module->context->options->entry_point;
    Name wanted = intern_string(module, given ? given : "main");
    FunctionId last = 0;
    uint32_t count = 0;
    for (uint32_t i = 0; i < module->order.count; i++) {
        FunctionId id = module->order.items[i];
        const Function *function = function_at(module, id);
        if (!may_be_chosen(module, function))
            continue;
        if (function->name == wanted)
            return id;
        last = id;
        count++;
    }
    if (!given && count != 1)
        refuse_choice(module);
    if (!given)
        return last;
    for (uint32_t i = 0; i < module->order.count; i++) {
        const Function *function = function_at(module, module->order.items[i]);
        if (function->stage && function->name == wanted)
            fail(module->context, span_at(function->at), "'%s' is a %sshader, not a %sshader",
                 given, stage_word(function->stage),
                 stage_word(module->context->options->glsl.stage));
    }
    return 0;
}

// ---- What ES 310 lacks. The writer finds this by itself for a shader that stands alone. ----

enum { OTHER_WIDTHS = HAS_8_BIT | HAS_16_BIT | HAS_64_BIT };

static uint32_t version_for_variable(const Module *module, const Global *global, bool at_level) {
    const TypeInfo *info = type_info(module, pointee_of(global->pointer));
    Builtin builtin = global->interface.builtin;
    if ((info->flags & OTHER_WIDTHS) || builtin == BUILTIN_DRAW_INDEX || builtin == BUILTIN_LAYER ||
        builtin == BUILTIN_VIEWPORT_INDEX || builtin == BUILTIN_BARYCENTRIC ||
        builtin == BUILTIN_BARYCENTRIC_LINEAR || (global->interface.flags & INTERFACE_PER_VERTEX))
        return FIRST_FULL_CORE_VERSION;
    if (info->kind != KIND_TEXTURE)
        return 310;
    if ((info->texture.flags & TEXTURE_STORAGE) && !is_es_image(info->texture))
        return FIRST_FULL_CORE_VERSION;
    bool is_cube_array =
        info->texture.dimension == DIMENSION_CUBE && (info->texture.flags & TEXTURE_ARRAYED);
    return is_cube_array && at_level ? 320 : 310;
}

static bool has_other_widths(const Module *module, const IdArray *entries) {
    if (module->language == KRAIT_WGSL && !(module->enabled & KRAIT_FEATURE_F16))
        return false;
    Module reached = *module;
    order_functions(&reached, entries->items, entries->count);
    uint32_t flags = 0;
    for (uint32_t i = 0; i < reached.order.count; i++) {
        const Function *function = function_at(module, reached.order.items[i]);
        flags |= type_info(module, function->result)->flags;
        for (Value value = 1; value < function->count; value++)
            flags |= type_info(module, pointee_of(function->code[value].type))->flags;
    }
    return flags & OTHER_WIDTHS;
}

static uint32_t version_for_uses(const Module *module, const Uses *uses) {
    if (has_op(&uses->ops, OP_TEXTURE_QUERY_LEVEL))
        return FIRST_FULL_CORE_VERSION;
    bool at_level = has_op(&uses->ops, OP_TEXTURE_SAMPLE_COMPARE_LEVEL);
    uint32_t version = 310;
    for (uint32_t i = 0; i < uses->globals.count; i++)
        version = larger_of(
            version,
            version_for_variable(module, global_at(module, uses->globals.items[i]), at_level));
    return version;
}

// ---- The program ----

static bool draws(krait_stage stage) {
    return stage && stage != KRAIT_COMPUTE && stage <= KRAIT_MESH;
}

// Leaves the chosen entry point as the module's only one. Returns the version to start from.
static uint32_t gather_program(Module *module, GlslProgram *program) {
    IdArray entries = {0};
    bool has_others = draws(function_at(module, program->entry)->stage);
    uint32_t count = 0;
    for (uint32_t i = 0; i < module->order.count; i++) {
        FunctionId id = module->order.items[i];
        krait_stage stage = function_at(module, id)->stage;
        if (id == program->entry || (has_others && draws(stage)))
            ARRAY_PUSH(module->context, &entries, id);
        if (id == program->entry || !stage)
            module->order.items[count++] = id;
    }
    module->order.count = count;

    bool needs_core =
        entries.count > 1 && (module->is_native || has_other_widths(module, &entries));
    uint32_t version = needs_core ? FIRST_FULL_CORE_VERSION : 310;
    Uses uses = {{0}};
    for (uint32_t i = 0; i < entries.count; i++) {
        find_uses(module, entries.items[i], &uses);
        uint32_t stage = STAGE_BIT(function_at(module, entries.items[i])->stage);
        for (uint32_t j = 0; j < uses.globals.count; j++)
            program->stages[uses.globals.items[j]] |= (uint16_t)stage;
        if (entries.count > 1)
            version = larger_of(version, version_for_uses(module, &uses));
    }
    return version;
}

static bool is_glsl_version(uint32_t version) {
    return version % 10 == 0 &&
           ((version >= 300 && version <= 330) || (version >= 400 && version <= 460));
}

GlslProgram choose_glsl_program(Module *module) {
    Context *context = module->context;
    GlslProgram program = {find_entry_point(module), context->options->glsl.version,
                           ALLOCATE_ZEROED(context, uint16_t, module->globals.count),
                           module->globals.count};
    if (program.version && !is_glsl_version(program.version))
        fail(context, span_at(NOWHERE),
             "there is no GLSL version %u: ES has 300 to 320, and the core profile 330 and 400 to "
             "460",
             program.version);
    uint32_t start = program.entry ? gather_program(module, &program) : 0;
    if (!program.version)
        program.version = start;
    return program;
}
