// The calls that choose a reader and a writer by their options, and so link the whole library.
#include "krait.h"

#include "calls/imported.h"
#include "calls/job.h"
#include "inspect/inspect.h"
#include "lower/compact.h"
#include "lower/shorten.h"
#include "spirv/assembly.h"
#include "text/minify/minify.h"

static Module *read_any(Context *context, const Source *source) {
    switch (context->options->input) {
    case KRAIT_NO_LANGUAGE:
    case KRAIT_WGSL: return krait_wgsl_reader()->read(context, source);
    case KRAIT_GLSL: return krait_glsl_reader()->read(context, source);
    case KRAIT_SPIRV:
        if (context->options->spirv.reads_text)
            return finish_import(read_spirv(context, assemble_spirv(context, source)));
        return krait_spirv_reader()->read(context, source);
    default: fail(context, span_at(NOWHERE), "this input language cannot be read");
    }
}

static const krait_writer *chosen_writer(Context *context) {
    switch (context->options->target) {
    case KRAIT_WGSL: return krait_wgsl_writer();
    case KRAIT_SPIRV: return krait_spirv_writer();
    case KRAIT_GLSL: return krait_glsl_writer();
    case KRAIT_MSL: return krait_msl_writer();
    case KRAIT_HLSL: return krait_hlsl_writer();
    default: fail(context, span_at(NOWHERE), "this target language cannot be written");
    }
}

static void write_target(Module *module, krait_result *result) {
    const krait_options *options = module->context->options;
    if (!options->target) {
        check_pipeline(module, result);
        return;
    }
    module->finish_minifying = minify_text;
    if (options->minify && options->target != KRAIT_SPIRV)
        shorten_module(module);
    else if (options->compact || options->minify)
        compact_module(module);
    chosen_writer(module->context)->write(module, result);
    if (options->target == KRAIT_SPIRV && options->spirv.writes_text)
        disassemble_spirv(module->context, result);
}

static void write_any(Module *module, krait_result *result) {
    if (module->context->options->reflect || module->context->options->view)
        inspect_module(module, write_target, result);
    else
        write_target(module, result);
}

PUBLIC krait_result krait_translate(const void *source, size_t size, const krait_options *options) {
    return run_job(&(Job){source, size, .read = read_any, .write = write_any}, options);
}

PUBLIC krait_result krait_parse(const void *source, size_t size, const krait_options *options) {
    return run_job(&(Job){source, size, .read = read_any}, options);
}

PUBLIC krait_result krait_write(const krait_module *module, const krait_options *options) {
    Job job = {.module = (const Module *)module,
               .write = write_any,
               .problem = module ? NULL : "there is no module to write"};
    return run_job(&job, options);
}
