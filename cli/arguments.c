// Walks a command line and applies the table of flags to it.
#include "complain.h"
#include "flags.h"
#include "metal_flags.h"

#include <stdlib.h>
#include <string.h>

bool complain_of_unknown(const char *kind, const char *name) {
    const char *bare = name + strspn(name, "-");
    const Flag *nearest = NULL;
    unsigned nearest_distance = (unsigned)(strlen(bare) + 2) / 3 + 1;
    for (const Flag *flag = flags; flag->name; flag++) {
        bool abbreviated = strlen(bare) > 2 && strstr(flag->name, bare);
        unsigned distance = abbreviated ? 1 : edit_distance(bare, flag->name + 2);
        if (distance < nearest_distance) {
            nearest = flag;
            nearest_distance = distance;
        }
    }
    if (nearest)
        return complain("unknown %s '%s'; did you mean %s?", kind, name,
                        nearest->name + (bare == name ? 2 : 0));
    return complain("unknown %s '%s'; see krait --help", kind, name);
}

// Finds the flag that `argument` starts with. `*attached` gets the value in --name=value or
// -Xvalue.
static const Flag *find_flag(char *argument, char **attached) {
    bool is_long = argument[1] == '-';
    *attached = argument;
    if (is_long)
        cut(attached, '=');
    else
        *attached = argument[2] ? argument + 2 : NULL;
    for (const Flag *flag = flags; flag->name; flag++) {
        if (is_long ? strcmp(flag->name, argument) == 0
                    : flag->short_name && flag->short_name[1] == argument[1] &&
                          (flag->placeholder || !*attached))
            return flag;
    }
    return NULL;
}

bool apply_value(Settings *settings, const Flag *flag, Value value) {
    if (flag->is_open)
        find_choice(flag->choices, value.text, &value.choice);
    else if (flag->choices && !choose(flag->name, flag->choices, value.text, &value.choice))
        return false;
    if (flag->apply)
        return flag->apply(settings, value);
    void *field = (char *)settings + flag->field;
    if (flag->placeholder)
        *(const char **)field = value.text;
    else
        *(bool *)field = true;
    return true;
}

static bool apply_flag(Settings *settings, const Flag *flag, char *text) {
    if (flag->placeholder && !text)
        return complain("%s needs a value: %s", flag->name, flag->placeholder);
    if (!flag->placeholder && text)
        return complain("%s takes no value", flag->name);
    if (!flag->list)
        return apply_value(settings, flag, (Value){text});
    while (text)
        if (!apply_value(settings, flag, (Value){cut(&text, ',')}))
            return false;
    return true;
}

bool read_arguments(Settings *settings, int count, char **arguments) {
    settings->paths = (const char **)resize(NULL, ((size_t)count + 1) * sizeof(char *));
    bool only_paths = false;
    for (int index = 0; index < count; index++) {
        char *argument = arguments[index];
        if (!only_paths && strcmp(argument, "help") == 0) {
            settings->help = true;
        } else if (only_paths || argument[0] != '-' || !argument[1]) {
            settings->paths[settings->path_count++] = argument;
        } else if (strcmp(argument, "--") == 0) {
            only_paths = true;
        } else {
            char *text = NULL;
            const Flag *flag = find_flag(argument, &text);
            if (!flag)
                return complain_of_unknown("flag", argument);
            if (flag->placeholder && !text && index + 1 < count)
                text = arguments[++index];
            if (!apply_flag(settings, flag, text))
                return false;
        }
    }
    return true;
}

void free_settings(Settings *settings) {
    for (size_t index = 0; index < settings->files_read_count; index++)
        free(settings->files_read[index]);
    free((void *)settings->files_read);
    free((void *)settings->paths);
    free((void *)settings->include_folders);
    free((void *)settings->options.glsl_input.defines);
    free((void *)settings->options.overrides);
    free((void *)settings->options.bindings);
    free((void *)settings->options.storage_formats);
    free_metal_options(&settings->options.msl);
    free((void *)settings->options.hlsl.dynamic_buffers);
}
