#include "inspect/inspect.h"

#include "inspect/naga/naga.h"
#include "inspect/reflect.h"
#include "inspect/views.h"
#include "lower/compact.h"
#include "lower/specialise.h"

typedef ARRAY(Embedded) EmbeddedArray;

static void write_and_reflect(Module *module, WriteModule *write, bool writes,
                              krait_result *result) {
    Module *written = writes ? fork_module(module->context, module) : NULL;
    if (writes)
        write(written, result);
    specialise_as_read(module);
    reflect_module(module, written, result);
}

static void embed_one(const Module *module, WriteModule *write, krait_options options,
                      EmbeddedArray *list) {
    Context *context = module->context;
    const krait_options *outer = context->options;
    Embedded embedded = {options.target, options.target == KRAIT_GLSL};
    context->options = copy_bytes(context, &options, sizeof options); // It must outlive an error.
    write(fork_module(context, module), &embedded.result);
    stop_after_errors(context);
    context->options = outer;
    ARRAY_PUSH(context, list, embedded);
}

static void embed_language(const Module *module, WriteModule *write, krait_language language,
                           EmbeddedArray *list) {
    krait_options options = *module->context->options;
    options.target = language;
    options.glsl.stage = KRAIT_NO_STAGE;
    options.spirv.writes_text = false;
    if (language != KRAIT_GLSL || options.entry_point) {
        embed_one(module, write, options, list);
        return;
    }
    for (uint32_t i = 0; i < module->order.count; i++) {
        const Function *function = function_at(module, module->order.items[i]);
        options.entry_point = name_text(module, function->name);
        options.glsl.stage = function->stage;
        if (function->stage)
            embed_one(module, write, options, list);
    }
}

static void show_header(Text *text, Module *module, WriteModule *write, krait_result *result) {
    EmbeddedArray list = {0};
    uint32_t languages = module->context->options->header.embedded;
    if (languages & 1 || languages >> COUNT_OF(language_names))
        fail(module->context, span_at(NOWHERE), "a header cannot embed the languages 0x%x",
             languages);
    for (; languages; languages &= languages - 1)
        embed_language(module, write, (krait_language)lowest_bit(languages), &list);
    write_and_reflect(module, write, false, result);
    append_host_header(text, result, list.items, list.count);
}

// Dumps keep the functions that nothing calls, unless they are asked not to.
static void prepare_dump(Module *module) {
    const krait_options *options = module->context->options;
    IdArray all = module->order;
    specialise_as_read(module);
    if (!options->entry_point)
        module->order = all;
    if (options->compact)
        compact_module(module);
}

static void show(Text *text, Module *module, WriteModule *write, krait_result *result) {
    const krait_options *options = module->context->options;
    switch (options->view) {
    case KRAIT_VIEW_JSON:
        write_and_reflect(module, write, options->target, result);
        append_reflection_json(text, module, result);
        break;
    case KRAIT_VIEW_HEADER: show_header(text, module, write, result); break;
    case KRAIT_VIEW_IR:
        prepare_dump(module);
        append_listing(text, module);
        break;
    case KRAIT_VIEW_GRAPH:
    case KRAIT_VIEW_FLOW_GRAPH:
        prepare_dump(module);
        append_graph(text, module, options->view == KRAIT_VIEW_GRAPH);
        break;
    case KRAIT_VIEW_NAGA_IR:
    case KRAIT_VIEW_NAGA_ANALYSIS:
        lower_for_naga(module);
        append_naga_module(text, module, options->view == KRAIT_VIEW_NAGA_ANALYSIS);
        break;
    default: fail(module->context, span_at(NOWHERE), "there is no such view");
    }
}

void inspect_module(Module *module, WriteModule *write, krait_result *result) {
    enum { FIRST_CAPACITY = 4 << 10 };
    const krait_options *options = module->context->options;
    if (!options->view) {
        write_and_reflect(module, write, options->target, result);
        return;
    }
    Text text = {module->context};
    ARRAY_RESERVE(module->context, &text, FIRST_CAPACITY);
    show(&text, module, write, result);
    result->data = finish_text(&text);
    result->size = text.count;
}
