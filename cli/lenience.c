#include "lenience.h"

#include "complain.h"
#include "paths.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static bool is_replaced(const krait_define *define, const krait_define *end) {
    for (const krait_define *later = define + 1; later < end; later++)
        if (strcmp(later->name, define->name) == 0)
            return true;
    return false;
}

static bool has_proper_name(const krait_define *define) {
    const char *end = define->name;
    while (isalnum((unsigned char)*end) || *end == '_')
        end++;
    return end > define->name && !isdigit((unsigned char)*define->name) && (!*end || *end == '(');
}

static void tidy_defines(krait_glsl_input_options *options) {
    krait_define *defines = (krait_define *)options->defines;
    size_t count = 0;
    for (size_t index = 0; index < options->define_count; index++) {
        if (!has_proper_name(&defines[index]))
            warn_about(defines[index].name, "cannot name a macro, and is ignored");
        else if (!is_replaced(&defines[index], defines + options->define_count))
            defines[count++] = defines[index];
    }
    options->define_count = count;
}

void tidy_settings(Settings *settings) {
    krait_options *options = &settings->options;
    if (options->dialect == KRAIT_DIALECT_WEBGPU)
        return;
    tidy_defines(&options->glsl_input);
    krait_override *overrides = (krait_override *)options->overrides;
    for (size_t index = 0; index < options->override_count; index++)
        while (overrides[index].key[0] == '0' && isdigit((unsigned char)overrides[index].key[1]))
            overrides[index].key++;
}

static void warn_of_failure(const krait_options *options, const char *consequence,
                            const krait_result *result) {
    char *problem = printed("%s: %s", consequence, result->diagnostics[0].message);
    warn_about(options->file_name, problem);
    free(problem);
}

// A listing takes overrides as WGSL output does, and needs nothing else to be right.
static bool suits(const krait_module *module, const krait_options *options,
                  const krait_override *override) {
    krait_options alone = {.dialect = options->dialect, .view = KRAIT_VIEW_IR};
    alone.overrides = override;
    alone.override_count = 1;
    krait_result result = krait_write(module, &alone);
    bool ok = result.ok;
    if (!ok)
        warn_of_failure(options, "is written without one --override", &result);
    krait_result_free(&result);
    return ok;
}

static krait_result write_what_suits(const krait_module *module, krait_options options) {
    krait_override *kept = resize(NULL, options.override_count * sizeof *kept);
    size_t count = 0;
    for (size_t index = 0; index < options.override_count; index++)
        if (suits(module, &options, &options.overrides[index]))
            kept[count++] = options.overrides[index];
    options.overrides = kept;
    options.override_count = count;
    krait_result result = krait_write(module, &options);
    free(kept);
    return result;
}

static bool keeps_overrides(const krait_options *options) {
    return options->target == KRAIT_WGSL || options->view == KRAIT_VIEW_IR ||
           options->view == KRAIT_VIEW_GRAPH || options->view == KRAIT_VIEW_FLOW_GRAPH;
}

krait_result write_leniently(const krait_module *module, const krait_options *options) {
    krait_result result = krait_write(module, options);
    if (result.ok || options->dialect == KRAIT_DIALECT_WEBGPU)
        return result;
    if (!options->target && !options->view) {
        warn_of_failure(options, "would not make this pipeline", &result);
        krait_result_free(&result);
        result.ok = true;
    } else if (keeps_overrides(options) && options->override_count) {
        krait_result_free(&result);
        result = write_what_suits(module, *options);
    }
    return result;
}
