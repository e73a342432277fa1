#include "includes.h"

#include "complain.h"
#include "paths.h"
#include "system.h"

#include <stdlib.h>
#include <string.h>

static bool is_same_file(const char *first, const char *second) {
    char *paths[2] = {resolve_path(first), resolve_path(second)};
    bool is_same = strcmp(paths[0], paths[1]) == 0;
    free(paths[0]);
    free(paths[1]);
    return is_same;
}

// Takes the path. A file keeps the name that it was first found by, for `#pragma once`.
static bool load_file(Includes *includes, char *path, krait_source *found) {
    size_t index = 0;
    while (index < includes->count && !is_same_file(includes->files[index].name, path))
        index++;
    if (index < includes->count) {
        free(path);
    } else {
        includes->files = resize(includes->files, ++includes->count * sizeof(Input));
        Settings as_glsl = {.input_kind = format_named("glsl", READ)};
        if (!read_input(&includes->files[index], path, &as_glsl))
            return false;
    }
    const Input *file = &includes->files[index];
    *found = (krait_source){file->name, file->data, file->size};
    return true;
}

// A path in quotes is first looked for beside the file that names it.
static bool find_include(void *user, const krait_include *request, krait_source *found) {
    Includes *includes = user;
    const Settings *settings = includes->settings;
    bool is_absolute = request->path[0] == '/' || (request->path[0] && request->path[1] == ':');
    for (size_t index = request->is_system; index <= settings->include_folder_count; index++) {
        const char *folder = index ? settings->include_folders[index - 1] : request->includer;
        size_t length = index ? strlen(folder) : folder_length(folder);
        char *path = join_path(folder, is_absolute ? 0 : length, request->path);
        if (strcmp(path, "-") != 0 && kind_of_path(path) == PATH_FILE)
            return load_file(includes, path, found);
        free(path);
    }
    return false;
}

bool open_includes(Includes *includes, const Settings *settings, krait_options *options) {
    *includes = (Includes){settings};
    options->glsl_input.include = find_include;
    options->glsl_input.include_user = includes;
    if (!settings->linked_path)
        return true;
    if (options->input != KRAIT_GLSL)
        return complain("--link is only for GLSL input");
    options->glsl_input.linked = &includes->linked;
    return load_file(includes, join_path("", 0, settings->linked_path), &includes->linked);
}

void free_includes(Includes *includes) {
    for (size_t index = 0; index < includes->count; index++) {
        free((void *)includes->files[index].name);
        free(includes->files[index].data);
    }
    free(includes->files);
}

// To Make these start a recipe, an assignment or another rule, and Ninja knows no escape for them.
static bool suits_depfile(const char *path) {
    for (const char *at = path; *at; at++) {
        bool escapes_next = *at == '\\' && (!at[1] || strchr(" #:", at[1]));
        if ((unsigned char)*at < ' ' || strchr(";|=", *at) || escapes_next)
            return complain("cannot name '%s' in a depfile, since Make would misread its '%c'",
                            path, *at);
    }
    return true;
}

static char *append_path(char *rule, const char *path, const char *after) {
    if (!rule || !suits_depfile(path)) {
        free(rule);
        return NULL;
    }
    size_t used = strlen(rule);
    rule = resize(rule, used + 2 * strlen(path) + strlen(after) + 1);
    for (const char *at = path; *at; at++) {
        bool is_drive = at == path + 1 && *at == ':' && (at[1] == '/' || at[1] == '\\');
        if (strchr(" #$:", *at) && !is_drive)
            rule[used++] = *at == '$' ? '$' : '\\';
        rule[used++] = *at;
    }
    memcpy(rule + used, after, strlen(after) + 1);
    return rule;
}

char *dependency_rule(const Includes *includes, const Input *input, const Output *outputs,
                      size_t count) {
    char *rule = join_path("", 0, "");
    for (size_t index = 0; index < count; index++)
        rule = append_path(rule, outputs[index].path, index + 1 < count ? " " : ": ");
    rule = append_path(rule, input->name, includes->count ? " " : "\n");
    for (size_t index = 0; index < includes->count; index++)
        rule = append_path(rule, includes->files[index].name,
                           index + 1 < includes->count ? " " : "\n");
    return rule;
}
