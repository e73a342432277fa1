// Judges the library's answers for one shader.
#include "fuzz.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *const language_names[] = {[KRAIT_NO_LANGUAGE] = "no target",
                                             [KRAIT_WGSL] = "WGSL",
                                             [KRAIT_SPIRV] = "SPIR-V",
                                             [KRAIT_GLSL] = "GLSL",
                                             [KRAIT_MSL] = "MSL",
                                             [KRAIT_HLSL] = "HLSL"};

static _Noreturn void report_finding(const char *what, const krait_options *options,
                                     const krait_result *result) {
    fprintf(stderr, "finding: %s: %s\n%s", language_names[options->target], what, result->message);
    abort();
}

static void judge_diagnostics(const krait_result *result, const krait_options *options) {
    static const char internal[] = "internal error";
    bool has_error = false;
    for (size_t index = 0; index < result->diagnostic_count; index++) {
        const krait_diagnostic *diagnostic = &result->diagnostics[index];
        has_error |= diagnostic->severity == KRAIT_ERROR;
        if (strncmp(diagnostic->message, internal, strlen(internal)) == 0)
            report_finding("a state that should be impossible", options, result);
    }
    if (has_error == result->ok)
        report_finding("the verdict and the diagnostics disagree", options, result);
}

// krait writes these in SPIR-V and does not read them: see docs/spirv-input.md and docs/limits.md.
static bool is_only_written(const krait_result *result) {
    if (strstr(result->message, "limit of 65536 locations") ||
        strstr(result->message, "limit of 2147483647 for a set or binding"))
        return true;
    const char *used = strstr(result->message, "is not supported; the module uses");
    return used &&
           (strstr(used, "SPV_KHR_ray_tracing") || strstr(used, "SPV_KHR_cooperative_matrix") ||
            strstr(used, "SPV_EXT_shader_image_int64"));
}

static void read_back(const krait_result *written, const krait_options *options) {
    krait_options reading = {
        .input = options->target,
        .dialect = KRAIT_DIALECT_WGPU,
        .spirv.reads_text = options->spirv.writes_text,
    };
    krait_result result = krait_parse(written->data, written->size, &reading);
    if (!result.ok && !is_only_written(&result))
        report_finding("the output cannot be read back", options, &result);
    krait_result_free(&result);
}

static void judge_target(const krait_module *module, const krait_options *options) {
    krait_result result = krait_write(module, options);
    judge_diagnostics(&result, options);
    bool is_readable = options->target == KRAIT_WGSL || options->target == KRAIT_SPIRV;
    if (result.ok && is_readable && !options->view)
        read_back(&result, options);
    krait_result_free(&result);
}

void judge_shader(const void *source, size_t size, krait_options options) {
    krait_result parsed = krait_parse(source, size, &options);
    judge_diagnostics(&parsed, &options);
    for (options.target = KRAIT_WGSL; parsed.ok && options.target <= KRAIT_HLSL; options.target++)
        judge_target(parsed.module, &options);
    options.target = KRAIT_SPIRV;
    for (options.view = KRAIT_VIEW_JSON;
         parsed.ok && options.reflect && options.view <= KRAIT_VIEW_NAGA_ANALYSIS; options.view++)
        judge_target(parsed.module, &options);
    krait_result_free(&parsed);
}
