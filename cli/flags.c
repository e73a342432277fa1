// Every flag and what it sets. Names and values are naga-cli's wherever it has the flag.
#include "flags.h"

#include "complain.h"
#include "config.h"
#include "guarantee_flags.h"
#include "metal_flags.h"
#include "version_flags.h"

#include <ctype.h>
#include <stdlib.h>

static const Choice booleans[] = {{"true", true}, {"false", false}, {0}};
static const Choice zeroing_modes[] = {{"native", true}, {"polyfill", true}, {"none", false}, {0}};
static const Choice message_formats[] = {{"text", false}, {"json", true}, {0}};
static const Choice colors[] = {
    {"auto", COLOR_AUTOMATIC}, {"always", COLOR_ALWAYS}, {"never", COLOR_NEVER}, {0}};
static const Choice documents[] = {{"man", MAN_PAGE},
                                   {"bash", BASH_COMPLETIONS},
                                   {"zsh", ZSH_COMPLETIONS},
                                   {"fish", FISH_COMPLETIONS},
                                   {0}};
static const Choice dialects[] = {{"native", KRAIT_DIALECT_NATIVE},
                                  {"webgpu", KRAIT_DIALECT_WEBGPU},
                                  {"wgpu", KRAIT_DIALECT_WGPU},
                                  {0}};
static const Choice discard_modes[] = {{"auto", KRAIT_DISCARD_AUTOMATIC},
                                       {"native", KRAIT_DISCARD_NATIVE},
                                       {"emulated", KRAIT_DISCARD_EMULATED},
                                       {0}};
static const Choice override_modes[] = {{"auto", KRAIT_OVERRIDES_AUTOMATIC},
                                        {"filled", KRAIT_OVERRIDES_FILLED},
                                        {"kept", KRAIT_OVERRIDES_KEPT},
                                        {0}};
static const Choice split_rules[] = {{"strided", KRAIT_SPLIT_STRIDED},
                                     {"inserted", KRAIT_SPLIT_INSERTED},
                                     {"appended", KRAIT_SPLIT_APPENDED},
                                     {0}};
static const Choice parts[] = {{"plane1", KRAIT_PLANE_1},
                               {"plane2", KRAIT_PLANE_2},
                               {"plane-parameters", KRAIT_PLANE_PARAMETERS},
                               {"sampler", KRAIT_SAMPLER_HALF},
                               {"comparison-sampler", KRAIT_COMPARISON_SAMPLER_HALF},
                               {"sampler-indices", KRAIT_SAMPLER_INDICES},
                               {"sampler-heap", KRAIT_SAMPLER_HEAP},
                               {"comparison-sampler-heap", KRAIT_COMPARISON_SAMPLER_HEAP},
                               {"immediates", KRAIT_IMMEDIATES},
                               {"draw-constants", KRAIT_DRAW_CONSTANTS},
                               {"dynamic-offsets", KRAIT_DYNAMIC_OFFSETS},
                               {"buffer-sizes", KRAIT_BUFFER_SIZES},
                               {"argument-buffer", KRAIT_ARGUMENT_BUFFER},
                               {0}};
static const Choice stages[] = {
    {"vert", KRAIT_VERTEX},       {"frag", KRAIT_FRAGMENT},     {"comp", KRAIT_COMPUTE},
    {"vertex", KRAIT_VERTEX},     {"fragment", KRAIT_FRAGMENT}, {"compute", KRAIT_COMPUTE},
    {"task", KRAIT_TASK},         {"mesh", KRAIT_MESH},         {"rgen", KRAIT_RAY_GENERATION},
    {"rahit", KRAIT_ANY_HIT},     {"rchit", KRAIT_CLOSEST_HIT}, {"rmiss", KRAIT_MISS},
    {"rint", KRAIT_INTERSECTION}, {"rcall", KRAIT_CALLABLE},    {0}};
static const Choice conventions[] = {{"none", KRAIT_CONVENTION_NONE},
                                     {"webgpu", KRAIT_CONVENTION_WEBGPU},
                                     {"vulkan", KRAIT_CONVENTION_VULKAN},
                                     {"opengl", KRAIT_CONVENTION_OPENGL},
                                     {"opengl-rows", KRAIT_CONVENTION_OPENGL_ROWS},
                                     {0}};

void *grow_list(const void *items, size_t count, size_t item_size) {
    return resize((void *)items, (count + 1) * item_size);
}

// ---- Files and messages ----

static bool set_input_kind(Settings *settings, Value value) {
    settings->input_kind = format_named(value.text, READ);
    return settings->input_kind != NULL;
}

static bool set_output_kind(Settings *settings, Value value) {
    settings->output_kind = format_named(value.text, WRITE);
    return settings->output_kind != NULL;
}

static bool set_job_count(Settings *settings, Value value) {
    return (read_number(value.text, &settings->job_count) && settings->job_count) ||
           complain("--jobs takes a number above 0, not '%s'", value.text);
}

static bool apply_config_text(Settings *settings, Value value) {
    return read_config(settings, "--config-json", value.text);
}

static bool apply_config_file(Settings *settings, Value value) {
    char *text = settings->read_file ? settings->read_file(value.text) : NULL;
    settings->files_read = (char **)grow_list((const void *)settings->files_read,
                                              settings->files_read_count, sizeof text);
    settings->files_read[settings->files_read_count++] = text;
    return text && read_config(settings, value.text, text);
}

static bool set_document(Settings *settings, Value value) {
    settings->document = (Document)value.choice;
    return true;
}

// For flags of naga-cli's that choose between things we never do.
static bool ignore(Settings *settings, Value value) {
    (void)settings, (void)value;
    return true;
}

// Of Naga's checks, only uniformity is a stage of its own here: the rest are part of reading.
static bool set_validation_mask(Settings *settings, Value value) {
    enum { UNIFORMITY = 4, ALL_CHECKS = 63 };
    uint32_t mask = 0;
    if (!read_number(value.text, &mask) || mask > ALL_CHECKS)
        return complain("--validate takes a number from 0 to %d, not '%s'", ALL_CHECKS, value.text);
    if (!(mask & UNIFORMITY) && settings->options.dialect == KRAIT_DIALECT_NATIVE)
        settings->options.dialect = KRAIT_DIALECT_WGPU;
    return true;
}

static bool set_message_format(Settings *settings, Value value) {
    settings->json = value.choice;
    return true;
}

static bool set_color(Settings *settings, Value value) {
    settings->color = (Color)value.choice;
    return true;
}

// ---- Reading ----

static bool set_dialect(Settings *settings, Value value) {
    settings->options.dialect = (krait_dialect)value.choice;
    return true;
}

static bool add_missing_feature(Settings *settings, Value value) {
    uint64_t feature = krait_feature_named(value.text);
    settings->options.missing_features |= feature;
    return feature ||
           complain("'%s' is not a name that WGSL's `enable` or `requires` takes", value.text);
}

// As in naga-cli, the list names what is allowed.
static bool allow_capabilities(Settings *settings, Value value) {
    uint64_t allowed = 0;
    for (const char *name; (name = cut(&value.text, ','));) {
        char *end = NULL;
        uint64_t bits =
            isdigit((unsigned char)*name) ? strtoull(name, &end, 10) : krait_capability_named(name);
        if (same_word(name, "all"))
            bits = UINT64_MAX;
        else if (end ? *end : !bits && !same_word(name, "none"))
            return complain("'%s' is not one of Naga's capabilities, a number, 'all' or 'none'",
                            name);
        allowed |= bits;
    }
    settings->options.missing_capabilities = ~allowed;
    return true;
}

// ---- Reading GLSL ----

static bool set_stage(Settings *settings, Value value) {
    settings->options.glsl_input.stage = (krait_stage)value.choice;
    return true;
}

// Commas separate macros, but for those inside parentheses. As in naga-cli and glslang, one
// without a value is empty.
static bool add_defines(Settings *settings, Value value) {
    krait_glsl_input_options *options = &settings->options.glsl_input;
    for (char *next = value.text; next;) {
        char *text = next;
        for (int depth = 0; *next && (depth || value.is_whole || *next != ','); next++)
            depth += (*next == '(') - (*next == ')');
        cut(&next, ',');
        if (!*text)
            continue;
        krait_define *defines = grow_list(options->defines, options->define_count, sizeof *defines);
        const char *name = cut(&text, '=');
        defines[options->define_count++] = (krait_define){name, text ? text : ""};
        options->defines = defines;
    }
    return true;
}

static bool add_include_folder(Settings *settings, Value value) {
    settings->include_folders = (const char **)grow_list(
        (const void *)settings->include_folders, settings->include_folder_count, sizeof(char *));
    settings->include_folders[settings->include_folder_count++] = value.text;
    return true;
}

static bool set_default_version(Settings *settings, Value value) {
    return read_number(value.text, &settings->options.glsl_input.version) ||
           complain("--default-version takes a number such as 300 or 450, not '%s'", value.text);
}

static bool set_convention(Settings *settings, Value value) {
    settings->options.glsl_input.convention = (krait_convention)value.choice;
    return true;
}

// ---- Writing ----

static bool set_task_limits(Settings *settings, Value value) {
    krait_options *options = &settings->options;
    if (!read_number(cut(&value.text, ','), &options->task_limit_per_dimension) ||
        !read_number(value.text, &options->task_limit_in_all))
        return complain("--task-limits takes two numbers, PER_DIMENSION,IN_ALL");
    options->task_limit_is_zero = !options->task_limit_per_dimension || !options->task_limit_in_all;
    return true;
}

static bool add_override(Settings *settings, Value value) {
    const char *key = cut(&value.text, '=');
    const char *number = cut(&value.text, ',');
    if (!*key || !number)
        return complain("--override takes NAME=VALUE, not '%s'", *key ? key : "=");
    char *end = NULL;
    krait_override override = {key, strtod(number, &end)};
    if (same_word(number, "true") || same_word(number, "false"))
        override.value = same_word(number, "true");
    else if (end == number || *end)
        return complain("the override '%s' needs a number, true or false, not '%s'", key, number);

    krait_options *options = &settings->options;
    krait_override *overrides =
        grow_list(options->overrides, options->override_count, sizeof override);
    overrides[options->override_count++] = override;
    options->overrides = overrides;
    return true;
}

bool read_slot(char *text, uint32_t *group, uint32_t *binding) {
    return read_number(cut(&text, ':'), group) && read_number(text, binding);
}

bool read_binding(const char *flag, char *text, krait_binding *binding) {
    char *part_name = cut(&text, '=');
    char *slot = isalpha((unsigned char)*part_name) ? NULL : cut(&part_name, '/');
    uint32_t part = KRAIT_WHOLE;
    if (part_name && text && !choose(flag, parts, part_name, &part))
        return false;
    *binding = (krait_binding){.part = (krait_part)part};
    char *element = slot;
    cut(&element, '.');
    if ((slot && !read_slot(slot, &binding->group, &binding->binding)) ||
        (element && !read_number(element, &binding->element)) ||
        !read_slot(text, &binding->target_group, &binding->target_binding))
        return complain("%s takes GROUP:BINDING=GROUP:BINDING, as in 0:1=2:0", flag);
    return true;
}

static bool add_binding(Settings *settings, Value value) {
    krait_binding binding;
    if (!read_binding("--binding-map", value.text, &binding))
        return false;
    krait_options *options = &settings->options;
    krait_binding *bindings = grow_list(options->bindings, options->binding_count, sizeof binding);
    bindings[options->binding_count++] = binding;
    options->bindings = bindings;
    return true;
}

static bool set_split_rule(Settings *settings, Value value) {
    settings->options.split_rule = (krait_split_rule)value.choice;
    return true;
}

static bool set_split_stride(Settings *settings, Value value) {
    uint32_t *stride = &settings->options.split_stride;
    return (read_number(value.text, stride) && *stride) ||
           complain("--split-stride takes a number above 0, not '%s'", value.text);
}

static bool add_storage_format(Settings *settings, Value value) {
    krait_storage_format given = {0};
    if (!read_slot(cut(&value.text, '='), &given.group, &given.binding) || !value.text)
        return complain("--storage-format takes GROUP:BINDING=FORMAT, as in 0:1=rgba8unorm");
    given.format = value.text;

    krait_options *options = &settings->options;
    krait_storage_format *formats =
        grow_list(options->storage_formats, options->storage_format_count, sizeof given);
    formats[options->storage_format_count++] = given;
    options->storage_formats = formats;
    return true;
}

static bool set_discard(Settings *settings, Value value) {
    settings->options.discard = (krait_discard)value.choice;
    return true;
}

static bool set_override_mode(Settings *settings, Value value) {
    settings->options.spirv.overrides = (krait_override_mode)value.choice;
    return true;
}

// ---- HLSL ----

static bool add_dynamic_buffer(Settings *settings, Value value) {
    krait_slot slot = {0};
    if (!read_slot(value.text, &slot.group, &slot.binding))
        return complain("--dynamic-buffers takes GROUP:BINDING, as in 0:1");

    krait_hlsl_options *options = &settings->options.hlsl;
    krait_slot *slots =
        grow_list(options->dynamic_buffers, options->dynamic_buffer_count, sizeof slot);
    slots[options->dynamic_buffer_count++] = slot;
    options->dynamic_buffers = slots;
    return true;
}

static bool set_view_count(Settings *settings, Value value) {
    uint32_t *count = &settings->options.glsl.view_count;
    return (read_number(value.text, count) && *count) ||
           complain("--view-count takes a number above 0, not '%s'", value.text);
}

// ---- Inspecting ----

static const Format *translation_named(const char *name, const char *flag) {
    const Format *format = format_named(name, WRITE);
    if (format && !format->language)
        complain("%s takes the extension of a shader language, not '%s'", flag, name);
    return format && format->language ? format : NULL;
}

static bool set_described(Settings *settings, Value value) {
    settings->described = translation_named(value.text, "--describe");
    return settings->described != NULL;
}

static bool add_embedded(Settings *settings, Value value) {
    const Format *format = translation_named(value.text, "--embed");
    if (format)
        settings->options.header.embedded |= 1U << format->language;
    return format != NULL;
}

#define FIELD(member) .field = offsetof(Settings, member)

// The npm package's modules read their options by this table too, and leave out the rows that
// they have no use for.
#ifdef IN_MODULE
#define HELP(text) NULL
#define OPEN .is_open = false
#else
#define HELP(text) text
#define OPEN .is_open = true
#endif

// clang-format off
const Flag flags[] = {
    {.heading = "Files",
     .name = "--input-kind", .placeholder = "KIND", .apply = set_input_kind,
     .help = HELP("The input's language, whatever its extension")},
    {.name = "--output-kind", .placeholder = "KIND", .apply = set_output_kind,
     .help = HELP("The outputs' language; needed for -")},
#ifndef IN_MODULE
    {.name = "--stdin-file-path", .placeholder = "NAME", FIELD(stdin_name),
     .help = HELP("Read standard input under this name")},
    {.name = "--bulk-validate", FIELD(bulk_validate),
     .help = HELP("Validate every file named")},
    {.name = "--output-folder", .placeholder = "FOLDER", FIELD(output_folder),
     .help = HELP("Translate every file named, to --output-kind")},
    {.name = "--jobs", .short_name = "-j", .placeholder = "N", .apply = set_job_count,
     .help = HELP("Files to work on at once. Default: all cores")},
    {.name = "--config", .placeholder = "FILE", .is_call = true, .apply = apply_config_file,
     .help = HELP("Take flags from a JSON object")},
    {.name = "--config-json", .placeholder = "TEXT", .is_call = true, .apply = apply_config_text,
     .help = HELP("The same, given here")},
    {.name = "--validate", .placeholder = "MASK", .apply = set_validation_mask},
    {.name = "--block-ctx-dir", .placeholder = "FOLDER", .apply = ignore},
    {.name = "--fake-missing-bindings", .placeholder = "BOOL", .choices = booleans,
     .apply = ignore},
#endif

    {.heading = "Reading",
     .name = "--dialect", .placeholder = "NAME", .choices = dialects, .apply = set_dialect,
     .help = HELP("Whose WGSL; webgpu is a browser's verdict")},
    {.name = "--missing-features", .placeholder = "NAME,...", .repeats = true, .list = true,
     .apply = add_missing_feature,
     .help = HELP("`enable` and `requires` names to refuse")},
    {.name = "--capabilities", .placeholder = "NAME,...", .apply = allow_capabilities,
     .help = HELP("Allow only these of Naga's capabilities")},

#ifndef SPIRV_TO_WGSL
    {.heading = "Reading GLSL",
     .name = "--shader-stage", .placeholder = "STAGE", .choices = stages, .apply = set_stage,
     .help = HELP("Default: by the file's name")},
    {.name = "--defines", .short_name = "-D", .placeholder = "NAME=VALUE,...", .apply = add_defines,
     .repeats = true, .help = HELP("Define macros")},
#ifndef IN_MODULE
    {.name = "--include-path", .short_name = "-I", .placeholder = "FOLDER",
     .apply = add_include_folder,
     .repeats = true, .help = HELP("Look for #include files here")},
    {.name = "--depfile", .placeholder = "FILE", FIELD(depfile_path),
     .help = HELP("List the files read, for Make or Ninja")},
    {.name = "--link", .placeholder = "FILE", FIELD(linked_path),
     .help = HELP("The program's other stage")},
#endif
    {.name = "--default-version", .placeholder = "N", .apply = set_default_version,
     .help = HELP("For a shader without #version. Default: 100")},
    {.name = "--opengl", FIELD(options.glsl_input.opengl),
     .help = HELP("The source is for OpenGL, not Vulkan")},
    {.name = "--convention", .placeholder = "NAME", .choices = conventions, .apply = set_convention,
     .help = HELP("The source's clip space and window origin")},
#endif

    {.heading = "Writing",
     .name = "--entry-point", .placeholder = "NAME", FIELD(options.entry_point),
     .help = HELP("Write only this entry point")},
    {.name = "--override", .placeholder = "NAME=VALUE,...", .repeats = true, .list = true, .apply = add_override,
     .help = HELP("Set overrides, by @id where they have one")},
    {.name = "--binding-map", .placeholder = "G:B=G:B,...", .repeats = true, .list = true, .apply = add_binding,
     .help = HELP("Move resources to another group and binding")},
    {.name = "--generate-debug-symbols", .short_name = "-g", FIELD(options.debug),
     .help = HELP("Keep names, source text and line numbers")},
    {.name = "--keep-coordinate-space", FIELD(options.keep_coordinate_space),
     .help = HELP("Do not convert clip space")},
    {.name = "--draws-start-at-zero", FIELD(options.draws_start_at_zero),
     .help = HELP("Take the first vertex and instance as 0")},
    {.name = "--split-rule", .placeholder = "RULE", .choices = split_rules, .apply = set_split_rule,
     .help = HELP("Where split samplers and arrays are bound")},
    {.name = "--split-stride", .placeholder = "N", .apply = set_split_stride,
     .help = HELP("For the strided rule. Default: 16")},
    {.name = "--storage-format", .placeholder = "G:B=FORMAT,...", .repeats = true, .list = true,
     .apply = add_storage_format,
     .help = HELP("For storage images that have none")},
    {.name = "--discard", .placeholder = "MODE", .choices = discard_modes, .apply = set_discard,
     .help = HELP("How `discard` demotes a fragment")},
#ifndef SPIRV_TO_WGSL
    {.name = "--spirv-version", .placeholder = "X.Y", .choices = spirv_versions,
     .apply = set_spirv_version, OPEN,
     .help = HELP("Default: the lowest that the shader allows")},
    {.name = "--spirv-overrides", .placeholder = "MODE", .choices = override_modes,
     .apply = set_override_mode,
     .help = HELP("kept makes specialisation constants")},

    {.heading = "MSL",
     .name = "--metal-version", .placeholder = "X.Y", .choices = metal_versions,
     .apply = set_metal_version, OPEN,
     .help = HELP("Default: 1.2, or what the shader needs")},
    {.name = "--entry-slots", .placeholder = "NAME@G:B=G:B,...", .repeats = true, .list = true,
     .apply = add_entry_slot,
     .help = HELP("A binding map for one entry point")},
    {.name = "--argument-buffers", .placeholder = "GROUP,...", .repeats = true, .list = true,
     .apply = add_argument_group,
     .help = HELP("Bind each of these groups as one buffer")},
    {.name = "--inline-sampler", .placeholder = "G:B,KEY=VALUE,...", .apply = add_inline_sampler,
     .repeats = true, .help = HELP("Write a sampler's state into the shader")},
    {.name = "--vertex-buffer", .placeholder = "LAYOUT", .apply = add_vertex_buffer,
     .repeats = true, .help = HELP("Have vertex shaders read it themselves")},
    {.name = "--force-point-size", FIELD(options.msl.writes_point_size),
     .help = HELP("For drawing points")},

    {.heading = "HLSL",
     .name = "--shader-model", .placeholder = "N", .choices = shader_models,
     .apply = set_shader_model,
     .help = HELP("Default: 51, or what the shader needs")},
    {.name = "--hlsl-version", .placeholder = "YEAR", .choices = hlsl_versions,
     .apply = set_hlsl_version,
     .help = HELP("Default: text that suits both")},
    {.name = "--fragment-entry-point", .placeholder = "NAME",
     FIELD(options.hlsl.fragment_entry_point),
     .help = HELP("Drop vertex outputs that it does not read")},
    {.name = "--dynamic-buffers", .placeholder = "G:B,...", .repeats = true, .list = true,
     .apply = add_dynamic_buffer,
     .help = HELP("Storage buffers with a dynamic offset")},
    {.name = "--sampler-heaps", FIELD(options.hlsl.sampler_heaps),
     .help = HELP("Fetch samplers from descriptor heaps")},

    {.heading = "GLSL",
     .name = "--profile", .placeholder = "PROFILE", .choices = glsl_profiles,
     .apply = set_glsl_profile, OPEN,
     .help = HELP("Default: es310, or core if ES cannot serve")},
    {.name = "--view-count", .placeholder = "N", .apply = set_view_count,
     .help = HELP("The views that a vertex shader draws")},

    {.heading = "Inspecting and shrinking",
     .name = "--describe", .placeholder = "KIND", .apply = set_described,
     .help = HELP("The translation that .json reflects")},
    {.name = "--embed", .placeholder = "KIND,...", .repeats = true, .list = true, .apply = add_embedded,
     .help = HELP("The translations that .h holds")},
    {.name = "--header-prefix", .placeholder = "NAME", FIELD(options.header.prefix),
     .help = HELP("Of the names in .h; default: the input's")},
    {.name = "--dot-cfg-only", FIELD(flow_only),
     .help = HELP("Only control flow in .dot")},
    {.name = "--compact", FIELD(options.compact),
     .help = HELP("Drop what no entry point needs")},
#ifndef IN_MODULE
    {.name = "--before-compaction", .placeholder = "FILE", FIELD(before_compaction),
     .help = HELP("Compact, and also write this without")},
#endif
    {.name = "--minify", FIELD(options.minify),
     .help = HELP("Compact, and write the shortest text")},
#endif

    {.heading = "Guarantees, all on by default",
     .name = "--unchecked", .placeholder = "NAME,...", .choices = guarantees, .repeats = true, .list = true,
     .apply = drop_guarantee,
     .help = HELP("Leave these out")},
    {.name = "--index-bounds-check-policy", .placeholder = "P", .choices = policies,
     .apply = set_index_policy,
     .help = HELP("For all indices")},
    {.name = "--buffer-bounds-check-policy", .placeholder = "P", .choices = policies,
     .apply = set_buffer_policy,
     .help = HELP("For buffers alone")},
    {.name = "--image-load-bounds-check-policy", .placeholder = "P", .choices = policies,
     .apply = set_texture_policy,
     .help = HELP("For texture loads alone")},
    {.name = "--task-limits", .placeholder = "EACH,ALL", .apply = set_task_limits,
     .help = HELP("The most mesh workgroups that a task may launch")},
    {.name = "--validate-mesh-output", .placeholder = "BOOL", .choices = booleans,
     .apply = set_mesh_checks},
    {.name = "--ray-query-initialization-tracking", .placeholder = "BOOL", .choices = booleans,
     .apply = set_ray_query_checks},
    {.name = "--force-loop-bounding", .placeholder = "BOOL", .choices = booleans,
     .apply = set_loop_bounding},
    {.name = "--zero-initialize-workgroup-memory", .placeholder = "MODE", .choices = zeroing_modes,
     .apply = set_workgroup_zeroing},

#ifndef IN_MODULE
    {.heading = "Running other programs on the outputs",
     .name = "--spirv-val", FIELD(runs_spirv_val),
     .help = HELP("Check each .spv")},
    {.name = "--spirv-opt", FIELD(runs_spirv_opt),
     .help = HELP("Optimise each .spv")},
    {.name = "--dxc", FIELD(runs_dxc),
     .help = HELP("Compile each .hlsl to NAME.ENTRY.dxil")},

    {.heading = "Messages",
     .name = "--format", .placeholder = "FORMAT", .choices = message_formats,
     .apply = set_message_format,
     .help = HELP("How to print diagnostics")},
    {.name = "--color", .placeholder = "WHEN", .choices = colors, .apply = set_color,
     .help = HELP("auto heeds NO_COLOR")},
    {.name = "--print-config-schema", .is_call = true, FIELD(config_schema),
     .help = HELP("Print the JSON Schema for --config")},
    {.name = "--generate", .placeholder = "WHAT", .choices = documents, .is_call = true,
     .apply = set_document,
     .help = HELP("Print the manual page or shell completions")},
    {.name = "--version", .is_call = true, FIELD(version), .help = HELP("Print the version")},
    {.name = "--help", .short_name = "-h", .is_call = true, FIELD(help), .help = HELP("Print this page")},
#endif
    {0},
};
// clang-format on
