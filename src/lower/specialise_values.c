// The values that a caller gives to overrides, by WebGPU's rules for
// GPUProgrammableStage.constants.
#include "base/suggest.h"
#include "base/text.h"
#include "ir/constants.h"
#include "ir/print.h"
#include "lower/specialise_parts.h"

#include <math.h>

// Keys are interned as names, so that finding one is an index.
static Name override_key(Module *module, const Override *override) {
    if (!override->has_id)
        return override->name;
    Text digits = {module->context};
    append_unsigned(&digits, override->id);
    return intern_text(module->context, &module->names, digits.items, digits.count);
}

COLD static _Noreturn void refuse_override_key(Module *module, const char *key) {
    enum { MOST_LISTED = 200 };
    Context *context = module->context;
    Name name = intern_string(module, key);
    Text keys = {context};
    Suggestion nearest = start_suggestion(key, (uint32_t)strlen(key));
    for (OverrideId id = 1; id < module->overrides.count; id++) {
        const Override *override = override_at(module, id);
        if (override->name == name && override->has_id)
            fail(context, span_at(override->at),
                 "override '%s' has an @id, so its value goes by the key '%u'", key, override->id);
        Name known = override_key(module, override);
        const NameRecord *record = &module->names.records.items[known];
        if (known && !override->has_id)
            consider_name(&nearest, record->text, record->length);
        if (known && keys.count < MOST_LISTED)
            append_string(&keys, format_text(context, "%s'%s'", keys.count ? ", " : "",
                                             name_text(module, known)));
    }
    fail(context, span_at(NOWHERE), "there is no override '%s': the shader has %s%s%s", key,
         keys.count ? finish_text(&keys) : "none", keys.count < MOST_LISTED ? "" : "...",
         suggestion_text(context, &nearest));
}

// Zero if it does not fit. An integer is truncated first, as by WebIDL's [EnforceRange].
static Value convert_given_value(Module *module, double value, Type type) {
    bool is_for_browser = module->context->options->dialect == KRAIT_DIALECT_WEBGPU;
    if (!isfinite(value) && (type != TYPE_BOOL || is_for_browser))
        return 0;
    if (type == TYPE_BOOL)
        return bool_constant(module, value != 0 && !isnan(value));
    if (is_made_of(type, FLOATS)) {
        bool fits = type == TYPE_F16 ? fabs(round_to_width(value, 32)) <= LARGEST_HALF
                                     : isfinite(round_to_width(value, bit_width(type)));
        return fits ? float_constant(module, type, value) : 0;
    }
    bool is_signed = is_made_of(type, SIGNED_INTEGERS);
    double end = ldexp(1, (int)bit_width(type) - is_signed);
    if (trunc(value) < (is_signed ? -end : 0) || value >= end)
        return 0;
    return scalar_constant(module, type, value < 0 ? (uint64_t)(int64_t)value : (uint64_t)value);
}

static Value checked_given_value(Module *module, const Override *override, double value) {
    Value converted = convert_given_value(module, value, override->type);
    if (!converted)
        fail(module->context, span_at(override->at),
             "the value given to override '%s', %s, does not fit in %s",
             name_text(module, override->name ? override->name : override_key(module, override)),
             constant_text(module, float_constant(module, TYPE_ABSTRACT_FLOAT, value)),
             type_name(module, override->type));
    if (override->is_settled && converted != override->constant)
        fail(module->context, span_at(override->at),
             "the shader was read with %s for '%s', since it needs a constant; give the value to "
             "krait_parse too",
             constant_text(module, override->constant),
             name_text(module, override->name ? override->name : override_key(module, override)));
    return converted;
}

Value *given_override_values(Module *module) {
    Context *context = module->context;
    const krait_options *options = context->options;
    Value *values = ALLOCATE_ZEROED(context, Value, module->overrides.count);
    if (!options->override_count)
        return values;

    uint32_t key_count = module->names.records.count + module->overrides.count;
    OverrideId *by_key = ALLOCATE_ZEROED(context, OverrideId, key_count);
    for (OverrideId id = 1; id < module->overrides.count; id++)
        by_key[override_key(module, override_at(module, id))] = id;
    for (size_t i = 0; i < options->override_count; i++) {
        if (!options->overrides || !options->overrides[i].key)
            fail(context, span_at(NOWHERE), "the key of override value %zu is NULL", i);
        const krait_override *given = &options->overrides[i];
        Name key = intern_string(module, given->key);
        OverrideId id = key && key < key_count ? by_key[key] : 0;
        if (!id)
            refuse_override_key(module, given->key);
        values[id] = checked_given_value(module, override_at(module, id), given->value);
    }
    return values;
}
