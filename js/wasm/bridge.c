// What js/translator.js calls. Options arrive as the JSON that the command's --config takes, so the
// two interfaces have the same options. With SPIRV_TO_WGSL, only that direction is linked.
#include "complain.h"
#include "config.h"
#include "libc/heap.h"
#include "libc/host.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#define EXPORT(name) __attribute__((export_name(#name)))

// js/memory.js reads these structures as words.
_Static_assert(sizeof(krait_diagnostic) == 40 && sizeof(krait_source) == 16, "layout");
_Static_assert(offsetof(krait_result, diagnostic_count) == 36 && sizeof(krait_result) == 64,
               "layout");
_Static_assert(offsetof(krait_entry_point, workgroup_size) == 12, "layout");

IMPORT(host, include)
bool include_from_host(const char *path, const char *includer, bool is_system, krait_source *found);

// A call that has failed ends with the result that says why.
typedef struct Reply {
    krait_result parsed; // Only if both of the next two are wanted.
    krait_result output, reflection;
    size_t entry_point_size;
    char complaint[256]; // What is wrong with the options, if anything.
} Reply;

// The reply lasts until `finish`, which frees it and every block from `resize`. `linked` may be
// NULL.
EXPORT(call)
const Reply *call_krait(const krait_source *source, const krait_source *linked, char *options,
                        bool reflects);
EXPORT(finish) void finish_call(void);

// An instance has one thread and makes one call at a time.
static Reply reply;

bool complain(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reply.complaint, sizeof reply.complaint, format, arguments);
    va_end(arguments);
    return false;
}

EXPORT(resize) void *resize(void *block, size_t size) {
    void *resized = realloc(block, size);
    if (!resized)
        __builtin_trap();
    return resized;
}

#ifdef SPIRV_TO_WGSL

static void run(const Settings *settings, const void *source, size_t size, bool reflects) {
    krait_options options = settings->options;
    options.reflect = reflects;
    const Format *input = settings->input_kind;
    const Format *output = settings->output_kind;
    if (input->language != KRAIT_SPIRV || (output && output->language != KRAIT_WGSL)) {
        complain("this build only reads SPIR-V and writes WGSL");
        return;
    }
    reply.output = krait_translate_with(krait_spirv_reader(), output ? krait_wgsl_writer() : NULL,
                                        source, size, &options);
}

#else

static bool include(void *user, const krait_include *request, krait_source *found) {
    (void)user;
    return include_from_host(request->path, request->includer, request->is_system, found);
}

static krait_options options_to_reflect(const Settings *settings, krait_options options) {
    const Format *output = settings->output_kind;
    use_output(&options, settings, format_named("json", WRITE),
               output && output->language ? output : NULL);
    return options;
}

static void run(const Settings *settings, const void *source, size_t size, bool reflects) {
    krait_options options = settings->options;
    options.glsl_input.include = include;
    use_output(&options, settings, settings->output_kind, NULL);
    if (!reflects) {
        reply.output = krait_translate(source, size, &options);
        return;
    }
    krait_options reflecting = options_to_reflect(settings, options);
    if (!settings->output_kind) {
        reply.reflection = krait_translate(source, size, &reflecting);
        return;
    }
    reply.parsed = krait_parse(source, size, &options);
    if (reply.parsed.ok)
        reply.output = krait_write(reply.parsed.module, &options);
    if (reply.output.ok)
        reply.reflection = krait_write(reply.parsed.module, &reflecting);
}

#endif

const Reply *call_krait(const krait_source *source, const krait_source *linked, char *options,
                        bool reflects) {
    reply = (Reply){.entry_point_size = sizeof(krait_entry_point)};
    Settings settings = {.options = {.file_name = source->name, .glsl_input.linked = linked}};
    if (read_config(&settings, "options", options)) {
        if (!settings.input_kind)
            settings.input_kind = format_of_path(source->name, READ);
        use_format(&settings.options, settings.input_kind, READ);
        if (settings.input_kind)
            run(&settings, source->text, source->size, reflects);
    }
    return &reply;
}

void finish_call(void) {
    empty_heap();
}
