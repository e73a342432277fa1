#include "metal_flags.h"

#include "complain.h"

#include <stdlib.h>
#include <string.h>

bool add_entry_slot(Settings *settings, Value value) {
    krait_msl_slot slot = {cut(&value.text, '@')};
    if (!value.text)
        return complain("--entry-slots takes ENTRY@GROUP:BINDING=GROUP:SLOT, as in main@0:1=0:3");
    if (!read_binding("--entry-slots", value.text, &slot.binding))
        return false;
    krait_msl_options *options = &settings->options.msl;
    krait_msl_slot *slots = grow_list(options->slots, options->slot_count, sizeof slot);
    slots[options->slot_count++] = slot;
    options->slots = slots;
    return true;
}

bool add_argument_group(Settings *settings, Value value) {
    uint32_t group = 0;
    if (!read_number(value.text, &group) || group >= 32)
        return complain("--argument-buffers takes groups from 0 to 31, not '%s'", value.text);
    settings->options.msl.argument_buffers |= 1U << group;
    return true;
}

// ---- Inline samplers ----

enum {
    ADDRESS_U,
    ADDRESS_V,
    ADDRESS_W,
    ADDRESS,
    MAG_FILTER,
    MIN_FILTER,
    MIP_FILTER,
    FILTER,
    BORDER,
    COMPARE,
    COORDINATES,
    ANISOTROPY,
    LEVELS
};

static const Choice sampler_keys[] = {{"address", ADDRESS},         {"address-u", ADDRESS_U},
                                      {"address-v", ADDRESS_V},     {"address-w", ADDRESS_W},
                                      {"filter", FILTER},           {"mag-filter", MAG_FILTER},
                                      {"min-filter", MIN_FILTER},   {"mip-filter", MIP_FILTER},
                                      {"border", BORDER},           {"compare", COMPARE},
                                      {"coordinates", COORDINATES}, {"anisotropy", ANISOTROPY},
                                      {"levels", LEVELS},           {0}};
static const Choice address_modes[] = {
    {"clamp-to-edge", KRAIT_CLAMP_TO_EDGE},     {"repeat", KRAIT_REPEAT},
    {"mirror-repeat", KRAIT_MIRRORED_REPEAT},   {"clamp-to-zero", KRAIT_CLAMP_TO_ZERO},
    {"clamp-to-border", KRAIT_CLAMP_TO_BORDER}, {0}};
static const Choice filters[] = {{"nearest", KRAIT_NEAREST}, {"linear", KRAIT_LINEAR}, {0}};
static const Choice borders[] = {{"transparent-black", KRAIT_TRANSPARENT_BLACK},
                                 {"opaque-black", KRAIT_OPAQUE_BLACK},
                                 {"opaque-white", KRAIT_OPAQUE_WHITE},
                                 {0}};
static const Choice comparisons[] = {{"never", KRAIT_NEVER},
                                     {"less", KRAIT_LESS},
                                     {"equal", KRAIT_EQUAL},
                                     {"less-equal", KRAIT_LESS_EQUAL},
                                     {"greater", KRAIT_GREATER},
                                     {"not-equal", KRAIT_NOT_EQUAL},
                                     {"greater-equal", KRAIT_GREATER_EQUAL},
                                     {"always", KRAIT_ALWAYS},
                                     {0}};
static const Choice coordinate_kinds[] = {{"normalized", false}, {"pixel", true}, {0}};

// By key.
static const Choice *const sampler_choices[] = {
    address_modes, address_modes, address_modes, address_modes, filters,         filters,
    filters,       filters,       borders,       comparisons,   coordinate_kinds};

static bool read_level(const char *text, float *level) {
    char *end = NULL;
    *level = text ? (float)strtod(text, &end) : 0;
    return text && end != text && !*end;
}

static void choose_sampler_state(krait_inline_sampler *sampler, uint32_t key, uint32_t choice) {
    krait_filter *const filter_fields[] = {&sampler->mag_filter, &sampler->min_filter,
                                           &sampler->mip_filter};
    for (uint32_t i = 0; i < 3; i++) {
        if (key == ADDRESS || key == ADDRESS_U + i)
            sampler->address[i] = (krait_address_mode)choice;
        if (key == FILTER || key == MAG_FILTER + i)
            *filter_fields[i] = (krait_filter)choice;
    }
    if (key == BORDER)
        sampler->border_color = (krait_border_color)choice;
    else if (key == COMPARE)
        sampler->comparison = (krait_comparison)choice;
    else if (key == COORDINATES)
        sampler->pixel_coordinates = choice;
}

static bool read_sampler_state(krait_inline_sampler *sampler, char *text) {
    const char *name = cut(&text, '=');
    uint32_t key = 0;
    uint32_t choice = 0;
    if (!choose("--inline-sampler", sampler_keys, name, &key))
        return false;
    if (key == ANISOTROPY)
        return read_number(text, &sampler->max_anisotropy) || complain("anisotropy takes a number");
    if (key == LEVELS) {
        sampler->clamps_level = true;
        return (read_level(cut(&text, ':'), &sampler->least_level) &&
                read_level(text, &sampler->greatest_level)) ||
               complain("levels takes LEAST:GREATEST, as in levels=0:4");
    }
    if (!choose(name, sampler_choices[key], text ? text : "", &choice))
        return false;
    choose_sampler_state(sampler, key, choice);
    return true;
}

bool add_inline_sampler(Settings *settings, Value value) {
    krait_inline_sampler sampler = {0};
    if (!read_slot(cut(&value.text, ','), &sampler.group, &sampler.binding))
        return complain(
            "--inline-sampler takes GROUP:BINDING,KEY=VALUE,..., as in 0:1,filter=linear");
    while (value.text)
        if (!read_sampler_state(&sampler, cut(&value.text, ',')))
            return false;
    krait_msl_options *options = &settings->options.msl;
    krait_inline_sampler *samplers =
        grow_list(options->inline_samplers, options->inline_sampler_count, sizeof sampler);
    samplers[options->inline_sampler_count++] = sampler;
    options->inline_samplers = samplers;
    return true;
}

// ---- Vertex buffers ----

#define VERTEX_BUFFER_USAGE                                                           \
    "--vertex-buffer takes SLOT:STRIDE[:instance],LOCATION:OFFSET:FORMAT,..., as in " \
    "30:12,0:0:float32x3"

static const Choice vertex_formats[] = {{"float32", KRAIT_FLOAT32},
                                        {"uint32", KRAIT_UINT32},
                                        {"sint32", KRAIT_SINT32},
                                        {"float16", KRAIT_FLOAT16},
                                        {"uint16", KRAIT_UINT16},
                                        {"sint16", KRAIT_SINT16},
                                        {"unorm16", KRAIT_UNORM16},
                                        {"snorm16", KRAIT_SNORM16},
                                        {"uint8", KRAIT_UINT8},
                                        {"sint8", KRAIT_SINT8},
                                        {"unorm8", KRAIT_UNORM8},
                                        {"snorm8", KRAIT_SNORM8},
                                        {"unorm8x4-bgra", KRAIT_UNORM8_BGRA},
                                        {"unorm10-10-10-2", KRAIT_UNORM10_10_10_2},
                                        {0}};

static bool read_attribute(char *text, krait_vertex_attribute *attribute) {
    if (!read_number(cut(&text, ':'), &attribute->location) ||
        !read_number(cut(&text, ':'), &attribute->offset) || !text)
        return complain(VERTEX_BUFFER_USAGE);
    char *suffix = strrchr(text, 'x');
    attribute->components = 1;
    if (suffix && read_number(suffix + 1, &attribute->components))
        *suffix = '\0';
    uint32_t format = 0;
    if (!choose("--vertex-buffer", vertex_formats, text, &format))
        return false;
    attribute->format = (krait_vertex_format)format;
    if (format >= KRAIT_UNORM8_BGRA)
        attribute->components = 4;
    return true;
}

bool add_vertex_buffer(Settings *settings, Value value) {
    krait_msl_options *options = &settings->options.msl;
    krait_vertex_buffer *buffers =
        grow_list(options->vertex_buffers, options->vertex_buffer_count, sizeof *buffers);
    options->vertex_buffers = buffers;
    krait_vertex_buffer *buffer = &buffers[options->vertex_buffer_count++];
    *buffer = (krait_vertex_buffer){0};
    char *layout = cut(&value.text, ',');
    if (!read_number(cut(&layout, ':'), &buffer->slot) ||
        !read_number(cut(&layout, ':'), &buffer->stride) ||
        (layout && !same_word(layout, "instance")))
        return complain(VERTEX_BUFFER_USAGE);
    buffer->per_instance = layout != NULL;
    while (value.text) {
        krait_vertex_attribute *attributes =
            grow_list(buffer->attributes, buffer->attribute_count, sizeof *attributes);
        buffer->attributes = attributes;
        if (!read_attribute(cut(&value.text, ','), &attributes[buffer->attribute_count++]))
            return false;
    }
    return true;
}

void free_metal_options(krait_msl_options *options) {
    for (size_t i = 0; i < options->vertex_buffer_count; i++)
        free((void *)options->vertex_buffers[i].attributes);
    free((void *)options->vertex_buffers);
    free((void *)options->inline_samplers);
    free((void *)options->slots);
}
