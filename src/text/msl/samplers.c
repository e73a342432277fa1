// Samplers whose state is written into the shader (MSL #2.10).
#include "text/msl/metal.h"

#include <math.h>

enum { MOST_ANISOTROPY = 16 };

static const char *const address_names[] = {"clamp_to_edge", "repeat", "mirrored_repeat",
                                            "clamp_to_zero", "clamp_to_border"};
static const char *const border_names[] = {"transparent_black", "opaque_black", "opaque_white"};
static const char *const filter_names[] = {"nearest", "linear"};
static const char *const comparison_names[] = {
    "never", "less", "equal", "less_equal", "greater", "not_equal", "greater_equal", "always"};

const krait_inline_sampler *find_inline_sampler(const Printer *p, const Global *global) {
    const krait_msl_options *options = &p->options->msl;
    for (size_t i = 0; global->has_binding && i < options->inline_sampler_count; i++) {
        const krait_inline_sampler *sampler = &options->inline_samplers[i];
        if (sampler->group == global->source_group && sampler->binding == global->source_binding &&
            kind_of(p->module, pointee_of(global->pointer)) == KIND_SAMPLER)
            return sampler;
    }
    return NULL;
}

static const char *fault_in_sampler(const krait_inline_sampler *sampler) {
    bool is_known = (uint32_t)sampler->border_color < COUNT_OF(border_names) &&
                    (uint32_t)sampler->comparison < COUNT_OF(comparison_names) &&
                    (uint32_t)(sampler->mag_filter | sampler->min_filter | sampler->mip_filter) <
                        COUNT_OF(filter_names);
    bool repeats = false;
    for (uint32_t axis = 0; axis < 3; axis++) {
        krait_address_mode mode = sampler->address[axis];
        is_known &= (uint32_t)mode < COUNT_OF(address_names);
        repeats |= mode == KRAIT_REPEAT || mode == KRAIT_MIRRORED_REPEAT;
    }
    if (!is_known)
        return "one of its fields is outside its enumeration";
    if (sampler->max_anisotropy > MOST_ANISOTROPY)
        return "its anisotropy is more than 16";
    if (sampler->clamps_level &&
        !(sampler->least_level >= 0 && sampler->least_level <= sampler->greatest_level &&
          isfinite(sampler->greatest_level)))
        return "its levels must be finite, not negative, and in rising order";
    if (sampler->pixel_coordinates && (repeats || sampler->mag_filter != sampler->min_filter))
        return "pixel coordinates need equal filters, and addresses that clamp";
    return NULL;
}

static void print_state(Printer *p, const char *kind, const char *value) {
    put(p, ", ");
    put(p, kind);
    put(p, "::");
    put(p, value);
}

static void print_addresses(Printer *p, const krait_inline_sampler *sampler, uint32_t at) {
    static const char *const axes[] = {"s_address", "t_address", "r_address"};
    const krait_address_mode *modes = sampler->address;
    bool has_border = false;
    bool are_equal = modes[0] == modes[1] && modes[1] == modes[2];
    for (uint32_t axis = 0; axis < (are_equal ? 1 : 3); axis++) {
        print_state(p, are_equal ? "address" : axes[axis], address_names[modes[axis]]);
        has_border |= modes[axis] == KRAIT_CLAMP_TO_BORDER;
    }
    if (has_border) {
        require_metal(p, 23, "a sampler's border colour", at);
        print_state(p, "border_color", border_names[sampler->border_color]);
    }
}

void print_inline_sampler(Printer *p, GlobalId id, const krait_inline_sampler *sampler) {
    Module *module = p->module;
    uint32_t at = global_at(module, id)->at;
    const char *fault = fault_in_sampler(sampler);
    if (fault)
        fail(module->context, span_at(at), "the inline sampler for '%s' is not valid: %s",
             global_label(module, global_at(module, id)), fault);
    put(p, "constexpr sampler ");
    put_identifier(p, p->global_names[id]);
    put(p, sampler->pixel_coordinates ? "(coord::pixel" : "(coord::normalized");
    print_addresses(p, sampler, at);
    print_state(p, "mag_filter", filter_names[sampler->mag_filter]);
    print_state(p, "min_filter", filter_names[sampler->min_filter]);
    if (!sampler->pixel_coordinates)
        print_state(p, "mip_filter", filter_names[sampler->mip_filter]);
    if (sampler->comparison)
        print_state(p, "compare_func", comparison_names[sampler->comparison]);
    if (sampler->max_anisotropy > 1) {
        put(p, ", metal::max_anisotropy(");
        put_unsigned(p, sampler->max_anisotropy);
        put(p, ")");
    }
    if (sampler->clamps_level) {
        put(p, ", metal::lod_clamp(");
        print_value(p, float_constant(module, TYPE_F32, sampler->least_level), ANYWHERE);
        put(p, ", ");
        print_value(p, float_constant(module, TYPE_F32, sampler->greatest_level), ANYWHERE);
        put(p, ")");
    }
    put(p, ")");
}
