#include "version_flags.h"

#include <stdlib.h>
#include <string.h>

const Choice spirv_versions[] = {{"1.0", 10}, {"1.1", 11}, {"1.2", 12}, {"1.3", 13},
                                 {"1.4", 14}, {"1.5", 15}, {"1.6", 16}, {0}};
const Choice metal_versions[] = {{"1.0", 10}, {"1.1", 11}, {"1.2", 12}, {"2.0", 20}, {"2.1", 21},
                                 {"2.2", 22}, {"2.3", 23}, {"2.4", 24}, {"3.0", 30}, {"3.1", 31},
                                 {"3.2", 32}, {"4.0", 40}, {0}};
const Choice shader_models[] = {{"50", 50}, {"51", 51}, {"60", 60}, {"61", 61}, {"62", 62},
                                {"63", 63}, {"64", 64}, {"65", 65}, {"66", 66}, {"67", 67},
                                {"68", 68}, {"69", 69}, {0}};
const Choice hlsl_versions[] = {{"2018", 2018}, {"2021", 2021}, {0}};
const Choice glsl_profiles[] = {{"es300", 300},   {"es310", 310},
                                {"es320", 320},   {"core330", 330},
                                {"core400", 400}, {"core410", 410},
                                {"core420", 420}, {"core430", 430},
                                {"core440", 440}, {"core450", 450},
                                {"core460", 460}, {"es", 310},
                                {"core", 330},    {0}};

// What reads MAJOR.MINOR also reads what came before it, so an unlisted one stands for that.
static bool choose_no_later(const char *flag, const Choice *choices, Value value,
                            uint32_t *version) {
    char *end = NULL;
    unsigned long long major = strtoull(value.text, &end, 10);
    bool has_minor = *end == '.' && end[1];
    unsigned long long minor = has_minor ? strtoull(end + 1, &end, 10) : 0;
    *version = 0;
    for (const Choice *choice = choices; has_minor && choice->name; choice++)
        if (choice->value / 10 < major ||
            (choice->value / 10 == major && choice->value % 10 <= minor))
            *version = choice->value;
    return (*version && (!*end || *end == '.')) || choose(flag, choices, value.text, version);
}

bool set_spirv_version(Settings *settings, Value value) {
    return choose_no_later("--spirv-version", spirv_versions, value,
                           &settings->options.spirv.version);
}

bool set_metal_version(Settings *settings, Value value) {
    return choose_no_later("--metal-version", metal_versions, value,
                           &settings->options.msl.version);
}

bool set_shader_model(Settings *settings, Value value) {
    settings->options.hlsl.version = value.choice;
    return true;
}

bool set_hlsl_version(Settings *settings, Value value) {
    settings->options.hlsl.language_version = value.choice;
    return true;
}

// As in naga-cli, what follows "es" or "core" counts only if it is a whole number.
bool set_glsl_profile(Settings *settings, Value value) {
    uint32_t *version = &settings->options.glsl.version;
    const char *family = strncmp(value.text, "es", strlen("es")) == 0 ? "es" : "core";
    settings->unlisted_profile = NULL;
    if (value.choice || strncmp(value.text, family, strlen(family)) != 0)
        return choose("--profile", glsl_profiles, value.text, version);
    if (!read_number(value.text + strlen(family), version))
        return choose("--profile", glsl_profiles, family, version);
    settings->unlisted_profile = value.text;
    return true;
}

bool check_glsl_profile(const Settings *settings) {
    uint32_t version = 0;
    return !settings->unlisted_profile ||
           choose("--profile", glsl_profiles, settings->unlisted_profile, &version);
}
