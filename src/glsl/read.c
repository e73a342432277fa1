#include "glsl/read.h"

#include "glsl/parser.h"
#include "ir/uses.h"

// In either letter case.
static bool ends_with(const char *text, size_t length, const char *end) {
    size_t count = strlen(end);
    for (size_t i = 0; i < count; i++)
        if (length < count || (text[length - count + i] | 0x20) != end[i])
            return false;
    return true;
}

static krait_stage stage_in_name(const char *name) {
    static const char *const extensions[] = {".vert",  ".frag", ".comp",  ".task",
                                             ".mesh",  ".rgen", ".rahit", ".rchit",
                                             ".rmiss", ".rint", ".rcall"};
    static const char *const whole_words[] = {".vertex", ".fragment", ".compute"};
    size_t length = name ? strlen(name) : 0;
    if (ends_with(name, length, ".glsl"))
        length -= strlen(".glsl");
    for (uint32_t i = 0; i < COUNT_OF(extensions); i++)
        if (ends_with(name, length, extensions[i]) ||
            (i < COUNT_OF(whole_words) && ends_with(name, length, whole_words[i])))
            return KRAIT_VERTEX + i;
    return KRAIT_NO_STAGE;
}

static void begin_shader(Parser *p, Source source, krait_stage stage) {
    Module *module = p->module;
    p->shader = (Shader){glsl_preprocess(module, source), stage,
                         module->functions.count,         FIRST_TABLE_TYPE + module->types.count,
                         module->overrides.count,         .stage_layouts.at = NOWHERE};
    Shader *shader = &p->shader;
    if (!shader->stage)
        shader->stage = shader->unit.stage ? shader->unit.stage : stage_in_name(source.name);
    if (!shader->stage || shader->stage > KRAIT_CALLABLE)
        REFUSE(p, source.start,
               "the shader's stage is not known: give it, or end the file's name in .vert, .frag "
               "or .comp");
    note_stage(module, shader->stage);
    p->next = shader->unit.tokens.items;
    p->conversions = glsl_conversions(&shader->unit);
    begin_body(&p->b, module, add_function(module, &(Function){.result = TYPE_VOID}), 0);
}

// An extension that we lack is harmless until the shader uses it, which then draws errors.
static void report_unsupported_extensions(Parser *p) {
    const Tokens *names = &p->shader.unit.unsupported;
    for (uint32_t i = 0; i < names->count; i++)
        report(p->context, p->context->error_count ? KRAIT_ERROR : KRAIT_WARNING,
               span_at(names->items[i].at), "the extension %s is not supported",
               name_text(p->module, names->items[i].value));
}

NEVER_INLINE static void parse_declarations(Parser *p) {
    while (p->next->kind != TOKEN_END)
        if (!accept_token(p, TOKEN_SEMICOLON))
            glsl_parse_declaration(p);
}

// An error outside a function ends the reading, since too much would follow from it.
static void parse_shader(Parser *p) {
    jmp_buf on_error;
    jmp_buf *outer = p->context->on_error;
    p->context->on_error = &on_error;
    if (setjmp(on_error))
        glsl_explain_error(p);
    else
        parse_declarations(p);
    p->context->on_error = outer;
    report_unsupported_extensions(p);
    stop_after_errors(p->context);
}

static FunctionId read_shader(Parser *p, Source source, krait_stage stage) {
    begin_shader(p, source, stage);
    parse_shader(p);
    FunctionId entry = glsl_finish_shader(p);
    give_back(p->context, p->shader.unit.tokens.items, p->shader.unit.tokens.count * sizeof(Token));
    return entry;
}

// The next stage starts with no symbols, and finds its own predefined macros.
static void forget_names(Parser *p) {
    p->symbols.count = p->scope;
    for (uint32_t i = 0; i < p->module->names.records.count; i++)
        p->module->names.records.items[i].word = p->module->names.records.items[i].binding = 0;
}

static FunctionId read_second_stage(Parser *p, const krait_source *given) {
    krait_stage first = p->shader.stage;
    Source source = add_source(p->context, given->name, given->text, given->size);
    forget_names(p);
    FunctionId entry = read_shader(p, source, given->stage);
    if (first + p->shader.stage != KRAIT_VERTEX + KRAIT_FRAGMENT)
        REFUSE(p, source.start, "a program is one vertex shader and one fragment shader");
    return entry;
}

static void check_defined(Parser *p) {
    for (uint32_t i = 0; i < p->module->order.count; i++) {
        const Function *function = function_at(p->module, p->module->order.items[i]);
        if (!function->code)
            REFUSE(p, function->at, "'%s' is called, but never defined",
                   name_text(p->module, function->name));
    }
}

static Convention module_convention(krait_convention convention) {
    switch (convention) {
    case KRAIT_CONVENTION_WEBGPU: return CONVENTION_WEBGPU;
    case KRAIT_CONVENTION_VULKAN: return CONVENTION_VULKAN;
    case KRAIT_CONVENTION_OPENGL:
    case KRAIT_CONVENTION_OPENGL_ROWS: return CONVENTION_OPENGL;
    default: return CONVENTION_NONE;
    }
}

// The first four lie side by side, unless they have grown, and so leave one hole.
static void give_back_stacks(Parser *p) {
    GIVE_BACK_ARRAY(p->context, &p->symbols);
    GIVE_BACK_ARRAY(p->context, &p->arguments);
    GIVE_BACK_ARRAY(p->context, &p->values);
    GIVE_BACK_ARRAY(p->context, &p->linked);
    GIVE_BACK_ARRAY(p->context, &p->members);
    GIVE_BACK_ARRAY(p->context, &p->member_qualifiers);
    GIVE_BACK_ARRAY(p->context, &p->facts);
}

Module *read_glsl(Context *context, const Source *source) {
    Module *module = create_module(context, KRAIT_GLSL, source->size);
    const krait_glsl_input_options *options = &context->options->glsl_input;
    Parser parser = {.module = module,
                     context,
                     .main = intern_string(module, "main"),
                     .scope = 1,
                     .is_program = options->linked};
    Parser *p = &parser;
    ARRAY_RESERVE(context, &p->symbols, 32);
    ARRAY_RESERVE(context, &p->arguments, 16);
    ARRAY_RESERVE(context, &p->values, 16);
    ARRAY_RESERVE(context, &p->linked, 16);
    ARRAY_PUSH(context, &p->symbols, (Symbol){0});
    ARRAY_PUSH(context, &p->overloads, (Overload){0});
    module->convention = module_convention(options->convention);
    FunctionId entries[2] = {read_shader(p, *source, options->stage)};
    if (options->linked)
        entries[1] = read_second_stage(p, options->linked);
    glsl_link(p);
    give_back_stacks(p);
    order_functions(module, entries, options->linked ? 2 : 1);
    check_defined(p);
    return module;
}
