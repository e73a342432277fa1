// What a command line asks for.
#ifndef KRAIT_CLI_SETTINGS_H
#define KRAIT_CLI_SETTINGS_H

#include "formats.h"
#include "krait.h"

typedef enum Color { COLOR_AUTOMATIC, COLOR_ALWAYS, COLOR_NEVER } Color;

typedef enum Document {
    NO_DOCUMENT,
    MAN_PAGE,
    BASH_COMPLETIONS,
    ZSH_COMPLETIONS,
    FISH_COMPLETIONS
} Document;

typedef struct Settings {
    krait_options options; // All but the languages and the file name, which vary by file.
    const char **paths;
    size_t path_count;
    const Format *input_kind, *output_kind; // NULL: by extension.
    const Format *described;                // What JSON describes. NULL: the output beside it.
    const char *stdin_name, *before_compaction;
    const char **include_folders;
    size_t include_folder_count;
    const char *linked_path, *depfile_path;
    uint32_t own_policies; // The bounds checks that a flag has set apart from the index policy.
    const char *unlisted_profile;
    Color color;
    const char *output_folder;
    uint32_t job_count; // Zero: one for each processor.
    // Gives the text of an option file, for the settings to keep, or complains.
    char *(*read_file)(const char *path);
    char **files_read;
    size_t files_read_count;
    Document document;
    bool runs_spirv_val, runs_spirv_opt, runs_dxc;
    bool flow_only, json, bulk_validate, help, version, config_schema;
} Settings;

// Every path is an input.
static inline bool is_batch(const Settings *settings) {
    return settings->bulk_validate || settings->output_folder;
}

// Adds a command line, less the program's name, to `settings`, or complains. The arguments are
// cut up in place and must outlive the settings. Free those whether or not it succeeds.
bool read_arguments(Settings *settings, int count, char **arguments);
void free_settings(Settings *settings);

// Sets the options that ask for an output. `neighbour` is a translation that is written with it.
// Either format may be NULL.
void use_output(krait_options *options, const Settings *settings, const Format *format,
                const Format *neighbour);

#endif
