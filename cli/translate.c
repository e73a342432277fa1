#include "translate.h"

#include "complain.h"
#include "includes.h"
#include "input.h"
#include "lenience.h"
#include "output.h"
#include "version_flags.h"

#include <stdlib.h>
#include <string.h>

static krait_options options_for(const Settings *settings, const Report *report,
                                 const Input *input) {
    krait_options options = settings->options;
    options.file_name = input->name;
    options.message_format = report->format;
    use_format(&options, input->format, READ);
    return options;
}

// The translation that is named last before this output, or else first after it.
static const Format *neighbour_of(const Output *outputs, size_t count, size_t position) {
    const Format *found = NULL;
    for (size_t index = 0; index < count && !(found && index > position); index++)
        if (outputs[index].format->language)
            found = outputs[index].format;
    return found;
}

// There is room for the depfile after the outputs.
static bool save_with_depfile(const Includes *includes, const Input *input, Output *outputs,
                              size_t count) {
    if (!includes->settings->depfile_path || !count)
        return save_outputs(includes->settings, outputs, count);
    char *rule = dependency_rule(includes, input, outputs, count);
    if (!rule)
        return false;
    outputs[count] =
        (Output){includes->settings->depfile_path, .result = {.data = rule, .size = strlen(rule)}};
    bool ok = save_outputs(includes->settings, outputs, count + 1);
    free(rule);
    return ok;
}

// With no output, a write still makes whatever checks of pipeline creation the options ask for.
static bool check_only(Report *report, const krait_module *module, const krait_options *options) {
    krait_result result = write_leniently(module, options);
    report_result(report, &result);
    bool ok = result.ok;
    krait_result_free(&result);
    return ok;
}

// As in naga-cli, an entry point that is named comes before the stage in an output's extension.
static void aim_at(krait_options *options, const Settings *settings, const Format *format,
                   const Format *neighbour) {
    use_output(options, settings, format, neighbour);
    if (options->entry_point)
        options->glsl.stage = KRAIT_NO_STAGE;
}

static void warn_of_other_stage(const Output *output) {
    const krait_result *result = &output->result;
    if (result->ok && output->format->stage &&
        result->entry_points[0].stage != output->format->stage)
        warn_about(output->path, "is named for another stage than its entry point's");
}

static krait_result reflect(const Settings *settings, const krait_module *module,
                            krait_options options, const Format *translation) {
    aim_at(&options, settings, format_named("json", WRITE), translation);
    options.compact = options.compact || settings->before_compaction;
    return krait_write(module, &options);
}

static bool saves_before_compaction(const Settings *settings) {
    return settings->before_compaction && !settings->bulk_validate;
}

static bool writes_glsl(const Settings *settings, const Output *outputs, size_t count) {
    bool found = settings->options.header.embedded & 1U << KRAIT_GLSL ||
                 (settings->described && settings->described->language == KRAIT_GLSL);
    for (size_t index = 0; index < count; index++)
        found = found || outputs[index].format->language == KRAIT_GLSL;
    return found;
}

// Parses once, and saves nothing until every output has been written to memory. The output for
// --before-compaction is the last.
static bool write_outputs(const Settings *settings, Report *report, const Input *input,
                          Output *outputs, size_t count) {
    krait_options options = options_for(settings, report, input);
    options.compact = options.compact || settings->before_compaction;
    size_t named = count - saves_before_compaction(settings);
    Includes includes;
    krait_result parsed = {0};
    if (open_includes(&includes, settings, &options)) {
        parsed = krait_parse(input->data, input->size, &options);
        report_result(report, &parsed);
        if (!parsed.ok)
            suggest_language(input);
    }
    bool ok = parsed.ok && (count || check_only(report, parsed.module, &options));
    for (size_t index = 0; ok && index < count; index++) {
        aim_at(&options, settings, outputs[index].format, neighbour_of(outputs, named, index));
        krait_options own = options;
        own.compact = index < named && options.compact;
        own.minify = index < named && options.minify;
        outputs[index].result = write_leniently(parsed.module, &own);
        report_result(report, &outputs[index].result);
        warn_of_other_stage(&outputs[index]);
        ok = outputs[index].result.ok;
    }
    if (ok && settings->json && !is_batch(settings))
        report->reflection =
            reflect(settings, parsed.module, options, neighbour_of(outputs, named, 0));
    ok = ok && save_with_depfile(&includes, input, outputs, count);
    for (size_t index = 0; index < count; index++)
        krait_result_free(&outputs[index].result);
    krait_result_free(&parsed);
    free_includes(&includes);
    return ok;
}

bool translate(const Settings *settings, Report *report, const char *path,
               const char **output_paths, size_t count) {
    Output *outputs = resize(NULL, (count + 2) * sizeof(Output));
    bool ok = true;
    for (size_t index = 0; ok && index < count; index++) {
        outputs[index] = (Output){.path = output_paths[index], .format = settings->output_kind};
        if (!outputs[index].format)
            outputs[index].format = format_of_path(output_paths[index], WRITE);
        ok = outputs[index].format != NULL;
    }
    if (ok && saves_before_compaction(settings)) {
        const char *before = settings->before_compaction;
        outputs[count] = (Output){.path = before, .format = format_of_path(before, WRITE)};
        ok = outputs[count++].format != NULL;
    }
    ok = ok && (!writes_glsl(settings, outputs, count) || check_glsl_profile(settings));
    Input input = {0};
    ok = ok && read_input(&input, path, settings) &&
         write_outputs(settings, report, &input, outputs, count);
    free(input.data);
    free(outputs);
    return ok;
}
