// The krait command: krait [flags] INPUT [OUTPUT...]
#include "batch.h"
#include "complain.h"
#include "flags.h"
#include "input.h"
#include "lenience.h"
#include "system.h"
#include "translate.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static bool process_files(const Settings *settings, Report *report) {
    if (settings->bulk_validate && !settings->path_count) // As from xargs with an empty list.
        return true;
    size_t input_count = settings->stdin_name && !is_batch(settings) ? 0 : 1;
    if (settings->path_count < input_count)
        return complain("no input file; see krait --help");
    if (is_batch(settings))
        return run_batch(settings, report);
    const char *path = input_count ? settings->paths[0] : "-";
    size_t output_count = settings->path_count - input_count;
    bool ok = translate(settings, report, path, settings->paths + input_count, output_count);
    if (ok && !output_count && !settings->json)
        puts("Validation successful");
    return ok;
}

static bool run(const Settings *settings) {
    bool ok = true;
    if (settings->help) {
        print_help();
    } else if (settings->version) {
        puts(KRAIT_VERSION);
    } else if (settings->config_schema) {
        print_config_schema();
    } else if (settings->document) {
        print_document(settings->document);
    } else {
        Report report = start_report(settings);
        ok = process_files(settings, &report);
        finish_report(&report, settings, ok);
    }
    return ok && (fflush(stdout) == 0 ||
                  complain("cannot write to standard output: %s", strerror(errno)));
}

int main(int count, char **arguments) {
    prepare_process();
    Settings settings = {.options.dialect = KRAIT_DIALECT_NATIVE, .read_file = read_text_file};
    bool ok = read_arguments(&settings, count - 1, arguments + 1);
    tidy_settings(&settings);
    ok = ok && run(&settings);
    free_settings(&settings);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
