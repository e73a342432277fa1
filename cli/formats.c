#include "formats.h"

#include "complain.h"
#include "settings.h"
#include "words.h"

#include <stdio.h>
#include <string.h>

static const Format formats[] = {
    {"wgsl", KRAIT_WGSL, READ | WRITE},
    {"spv", KRAIT_SPIRV, READ | WRITE},
    {"spvasm", KRAIT_SPIRV, READ | WRITE, .is_assembly = true},
    {"metal", KRAIT_MSL, WRITE},
    {"msl", KRAIT_MSL, WRITE},
    {"hlsl", KRAIT_HLSL, WRITE},
    {"glsl", KRAIT_GLSL, READ | WRITE},
    {"vert", KRAIT_GLSL, READ | WRITE, KRAIT_VERTEX},
    {"frag", KRAIT_GLSL, READ | WRITE, KRAIT_FRAGMENT},
    {"comp", KRAIT_GLSL, READ | WRITE, KRAIT_COMPUTE},
    {"task", KRAIT_GLSL, READ | WRITE, KRAIT_TASK},
    {"mesh", KRAIT_GLSL, READ | WRITE, KRAIT_MESH},
    {"rgen", KRAIT_GLSL, READ, KRAIT_RAY_GENERATION},
    {"rahit", KRAIT_GLSL, READ, KRAIT_ANY_HIT},
    {"rchit", KRAIT_GLSL, READ, KRAIT_CLOSEST_HIT},
    {"rmiss", KRAIT_GLSL, READ, KRAIT_MISS},
    {"rint", KRAIT_GLSL, READ, KRAIT_INTERSECTION},
    {"rcall", KRAIT_GLSL, READ, KRAIT_CALLABLE},
    {"json", KRAIT_NO_LANGUAGE, WRITE, .view = KRAIT_VIEW_JSON},
    {"h", KRAIT_NO_LANGUAGE, WRITE, .view = KRAIT_VIEW_HEADER},
    {"txt", KRAIT_NO_LANGUAGE, WRITE, .view = KRAIT_VIEW_IR},
    {"dot", KRAIT_NO_LANGUAGE, WRITE, .view = KRAIT_VIEW_GRAPH},
    {"ron", KRAIT_NO_LANGUAGE, WRITE, .view = KRAIT_VIEW_NAGA_IR},
    {"info.ron", KRAIT_NO_LANGUAGE, WRITE, .view = KRAIT_VIEW_NAGA_ANALYSIS},
    {0},
};

static const Format *find(const char *name, Direction direction) {
    for (const Format *format = formats; format->name; format++)
        if ((format->directions & direction) && same_word(format->name, name))
            return format;
    return NULL;
}

static const char *role(Direction direction) {
    return direction == READ ? "input" : "output";
}

const char *list_formats(char list[FORMAT_LIST_SIZE], Direction direction) {
    list[0] = '\0';
    for (const Format *format = formats; format->name; format++) {
        size_t used = strlen(list);
        if (format->directions & direction)
            snprintf(list + used, FORMAT_LIST_SIZE - used, "%s%s", used ? ", " : "", format->name);
    }
    return list;
}

const Format *format_named(const char *name, Direction direction) {
    const Format *format = find(name, direction);
    char list[FORMAT_LIST_SIZE];
    if (!format)
        complain("--%s-kind takes one of %s, not '%s'", role(direction),
                 list_formats(list, direction), name);
    return format;
}

const Format *format_of_path(const char *path, Direction direction) {
    const Format *format = NULL;
    // The longest extension counts, for the sake of ".info.ron".
    for (const char *dot = path; !format && (dot = strchr(dot, '.'));)
        format = find(++dot, direction);
    char list[FORMAT_LIST_SIZE];
    if (!format)
        complain("cannot tell the language of the %s '%s': give --%s-kind, or an extension "
                 "from %s",
                 role(direction), path, role(direction), list_formats(list, direction));
    return format;
}

void use_format(krait_options *options, const Format *format, Direction direction) {
    krait_language language = format ? format->language : KRAIT_NO_LANGUAGE;
    if (direction == READ) {
        options->input = language;
        if (format && !options->glsl_input.stage)
            options->glsl_input.stage = format->stage;
        options->spirv.reads_text = format && format->is_assembly;
    } else {
        options->target = language;
        options->spirv.writes_text = format && format->is_assembly;
        options->glsl.stage = format ? format->stage : KRAIT_NO_STAGE;
    }
}

void use_output(krait_options *options, const Settings *settings, const Format *format,
                const Format *neighbour) {
    krait_view view = format ? format->view : KRAIT_NO_VIEW;
    const Format *described = settings->described ? settings->described : neighbour;
    use_format(options, view == KRAIT_VIEW_JSON ? described : format, WRITE);
    options->view = view == KRAIT_VIEW_GRAPH && settings->flow_only ? KRAIT_VIEW_FLOW_GRAPH : view;
}
