#include "programs.h"

#include "complain.h"
#include "paths.h"
#include "system.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static bool run(const Output *output, const char *const *command) {
    if (!output->draft)
        return complain("%s needs a file to work on, not '%s'", command[0], output->path);
    int status = run_program(command);
    if (status < 0)
        return complain("cannot run %s: %s", command[0], strerror(errno));
    return status == 0 || complain("%s failed on '%s'", command[0], output->path);
}

static const char *profile_prefix(krait_stage stage) {
    static const char *const prefixes[] = {[KRAIT_VERTEX] = "vs",
                                           [KRAIT_FRAGMENT] = "ps",
                                           [KRAIT_COMPUTE] = "cs",
                                           [KRAIT_TASK] = "as",
                                           [KRAIT_MESH] = "ms"};
    return stage <= KRAIT_MESH ? prefixes[stage] : "lib";
}

// No other run has this name, since it has none for the output's own draft.
static char *dxil_draft(const Output *output, size_t index) {
    return printed("%s.%u", output->draft, (unsigned)index);
}

static bool run_dxc(const Output *output, size_t index) {
    const krait_entry_point *entry_point = &output->result.entry_points[index];
    unsigned minor = output->result.version > 60 ? output->result.version - 60 : 0;
    char *profile = printed("%s_6_%u", profile_prefix(entry_point->stage), minor);
    char *draft = output->draft ? dxil_draft(output, index) : NULL;
    bool ok = run(output,
                  (const char *[]){"dxc", output->draft, "-E", entry_point->name, "-T", profile,
                                   "-Fo", draft, minor >= 2 ? "-enable-16bit-types" : NULL, NULL});
    free(profile);
    free(draft);
    return ok;
}

static size_t dxil_count(const Settings *settings, const Output *output) {
    bool is_compiled =
        settings->runs_dxc && output->format && output->format->language == KRAIT_HLSL;
    return is_compiled ? output->result.entry_point_count : 0;
}

bool finish_programs(const Settings *settings, const Output *output, bool ok) {
    const char *dot = strrchr(output->path + folder_length(output->path), '.');
    size_t stem_length = dot ? (size_t)(dot - output->path) : strlen(output->path);
    for (size_t index = 0; output->draft && index < dxil_count(settings, output); index++) {
        char *draft = dxil_draft(output, index);
        char *path = printed("%.*s.%s.dxil", (int)stem_length, output->path,
                             output->result.entry_points[index].name);
        if (ok && !replace_file(draft, path))
            ok = complain("cannot write '%s': %s", path, strerror(errno));
        if (!ok)
            remove(draft);
        free(draft);
        free(path);
    }
    return ok;
}

bool run_programs(const Settings *settings, const Output *output) {
    const Format *format = output->format;
    const char *draft = output->draft;
    bool ok = true;
    if (format && format->language == KRAIT_SPIRV && !format->is_assembly) {
        if (settings->runs_spirv_val)
            ok = run(output, (const char *[]){"spirv-val", draft, NULL});
        if (ok && settings->runs_spirv_opt)
            ok = run(output, (const char *[]){"spirv-opt", "-O", draft, "-o", draft, NULL});
    }
    for (size_t index = 0; ok && index < dxil_count(settings, output); index++)
        ok = run_dxc(output, index);
    return ok;
}
