// The flags that choose a target's version. As in naga-cli, the command takes versions that are not
// listed: in such a value, `choice` is zero.
#ifndef KRAIT_CLI_VERSION_FLAGS_H
#define KRAIT_CLI_VERSION_FLAGS_H

#include "flags.h"

extern const Choice spirv_versions[];
extern const Choice metal_versions[];
extern const Choice shader_models[];
extern const Choice hlsl_versions[];
extern const Choice glsl_profiles[];

bool set_spirv_version(Settings *settings, Value value);
bool set_metal_version(Settings *settings, Value value);
bool set_shader_model(Settings *settings, Value value);
bool set_hlsl_version(Settings *settings, Value value);
bool set_glsl_profile(Settings *settings, Value value);

// Complains of a profile that is not listed. That matters only once GLSL is to be written.
bool check_glsl_profile(const Settings *settings);

#endif
