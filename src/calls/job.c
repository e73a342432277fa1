#include "calls/job.h"

#include "base/messages.h"
#include "ir/capabilities.h"
#include "ir/verify.h"
#include "lower/specialise.h"

static bool is_binary_input(const krait_options *options) {
    return options->input == KRAIT_SPIRV && !options->spirv.reads_text;
}

static Module *read_module(Context *context, const Job *job) {
    const krait_options *options = context->options;
    if (!job->source && job->size)
        fail(context, span_at(NOWHERE), "the source is NULL, but its size is not zero");
    // Binary words need no padding, and nothing reads them after the call unless it keeps a module.
    bool is_in_place = is_binary_input(options) && job->write && job->size;
    Source source = (is_in_place ? add_source_in_place : add_source)(context, options->file_name,
                                                                     job->source, job->size);
    Module *module = job->read(context, &source);
    verify_if_enabled(module, "reading");
    if (options->missing_capabilities)
        check_capabilities(module);
    return module;
}

void check_pipeline(Module *module, krait_result *result) {
    (void)result;
    if (module->context->options->entry_point || module->context->options->override_count)
        specialise(module);
}

NEVER_INLINE static void run_stages(Context *context, Job *job) {
    if (job->problem)
        fail(context, span_at(NOWHERE), "%s", job->problem);
    Module *module = job->read ? read_module(context, job) : fork_module(context, job->module);
    if (job->write)
        job->write(module, &job->result);
    stop_after_errors(context);
    job->result.module = job->write ? NULL : (const krait_module *)module;
    job->result.ok = true;
}

#define NO_MEMORY "out of memory: an allocation failed, or the limit of 1 GiB was reached"

COLD static krait_result out_of_memory(const krait_options *options) {
    static const krait_diagnostic diagnostic = {KRAIT_ERROR, NO_MEMORY};
    static const char json[] =
        "[{\"severity\":\"error\",\"message\":\"" NO_MEMORY "\",\"file_name\":null,\"line\":0,"
        "\"column\":0,\"offset\":0,\"length\":0,\"utf16_column\":0,\"utf16_offset\":0,"
        "\"utf16_length\":0}]";
    bool is_json = options->message_format == KRAIT_MESSAGES_JSON;
    return (krait_result){.message = is_json ? json : "error: " NO_MEMORY "\n",
                          .diagnostics = &diagnostic,
                          .diagnostic_count = 1};
}

// An error comes back here, and so may a lack of memory while its message is being made.
static void run_guarded(Context *context, Job *job) {
    jmp_buf on_fatal;
    context->on_error = context->on_fatal = &on_fatal;
    if (!setjmp(on_fatal))
        run_stages(context, job);
    else
        job->result = (krait_result){0};
    if (!context->out_of_memory)
        publish_diagnostics(context, &job->result);
}

// A low guess at the memory that the call will take. It should be half at least, or glibc hands the
// blocks back to the system at the end, and the next call faults them in again.
static size_t first_block_size(const Job *job, const krait_options *options) {
    enum { LARGEST_SOURCE_COUNTED = 1 << 20 };
    size_t size = job->module ? job->module->context->sources.items[0].size : job->size;
    size = size < LARGEST_SOURCE_COUNTED ? size : LARGEST_SOURCE_COUNTED;
    size_t for_reading = (7 << 10) + size * (is_binary_input(options) ? 2 : 8);
    size_t for_writing = (3 << 10) + size * (is_binary_input(options) ? 1 : 3);
    bool takes_more_steps = options->target != KRAIT_SPIRV && (options->minify || options->view);
    if (is_binary_input(options) && takes_more_steps)
        for_writing *= 3;
    return for_reading + (options->target || options->view ? for_writing : 0);
}

krait_result run_job(Job *job, const krait_options *options) {
    static const krait_options default_options = {0};
    options = options ? options : &default_options;
    Context *context = create_context(options, first_block_size(job, options));
    if (!context)
        return out_of_memory(options);
    run_guarded(context, job);
    if (context->out_of_memory) {
        destroy_context(context);
        return out_of_memory(options);
    }
    job->result.internal = context;
    return job->result;
}

static const char *unlinked_option(const krait_options *options) {
    if (options->reflect || options->view || options->compact || options->minify)
        return "reflection, views, compacting and minifying need krait_translate";
    if (options->spirv.reads_text || options->spirv.writes_text)
        return "SPIR-V as text needs krait_translate";
    return NULL;
}

PUBLIC krait_result krait_translate_with(const krait_reader *reader, const krait_writer *writer,
                                         const void *source, size_t size,
                                         const krait_options *options) {
    krait_options chosen = options ? *options : (krait_options){0};
    chosen.input = reader ? reader->language : KRAIT_NO_LANGUAGE;
    chosen.target = writer ? writer->language : KRAIT_NO_LANGUAGE;
    Job job = {source, size, .read = reader ? reader->read : NULL,
               .write = writer ? writer->write : check_pipeline,
               .problem = reader ? unlinked_option(&chosen) : "there is no reader"};
    return run_job(&job, &chosen);
}

PUBLIC void krait_result_free(krait_result *result) {
    if (!result)
        return;
    if (result->internal)
        destroy_context(result->internal);
    *result = (krait_result){.message = ""};
}
