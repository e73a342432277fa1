#include "lower/specialise.h"

#include "base/text.h"
#include "ir/constants.h"
#include "ir/uses.h"
#include "ir/verify.h"
#include "lower/harden.h"
#include "lower/long_chains.h"
#include "lower/specialise_parts.h"

COLD static _Noreturn void refuse_entry_point(const Module *module, const char *wanted) {
    Text names = {module->context};
    for (uint32_t i = 0; i < module->order.count; i++) {
        const Function *function = function_at(module, module->order.items[i]);
        if (function->stage)
            append_string(&names, format_text(module->context, "%s'%s'", names.count ? ", " : "",
                                              name_text(module, function->name)));
    }
    fail(module->context, span_at(NOWHERE), "there is no entry point named '%s': the shader has %s",
         wanted, names.count ? finish_text(&names) : "none");
}

static void choose_entry_points(Module *module) {
    const krait_options *options = module->context->options;
    Name wanted = options->entry_point ? intern_string(module, options->entry_point) : 0;
    FunctionId *roots = ALLOCATE(module->context, FunctionId, module->order.count);
    uint32_t count = 0;
    for (uint32_t i = 0; i < module->order.count; i++) {
        const Function *function = function_at(module, module->order.items[i]);
        if (function->stage && (!options->entry_point || function->name == wanted))
            roots[count++] = module->order.items[i];
    }
    if (!count && options->entry_point)
        refuse_entry_point(module, options->entry_point);
    if (count || options->target == KRAIT_SPIRV || options->target == KRAIT_NO_LANGUAGE)
        order_functions(module, roots, count);
}

// WGSL #subgroup-size-attr. No device has a size outside these bounds.
static void check_subgroup_size(const Module *module, const Function *entry) {
    enum { SMALLEST = 4, LARGEST = 128 };
    long long size = constant_integer(module, entry->subgroup_size.constant);
    if (size < SMALLEST || size > LARGEST || !is_power_of_two((uint64_t)size))
        fail(module->context, span_at(entry->at),
             "the subgroup size of '%s' must be a power of two from %d to %d, not %lld",
             name_text(module, entry->name), SMALLEST, LARGEST, size);
    Value width = entry->workgroup_size[0].constant;
    if (width && constant_integer(module, width) % size)
        fail(module->context, span_at(entry->at),
             "the workgroup of '%s' is %lld wide, which is not a multiple of its subgroup size, "
             "%lld",
             name_text(module, entry->name), (long long)constant_integer(module, width), size);
}

// WGSL #workgroup-size-attr. A device's own limits are for the caller to check.
static void check_workgroup_size(const Module *module, const Function *entry) {
    uint64_t invocations = 1;
    for (uint32_t i = 0; i < COUNT_OF(entry->workgroup_size); i++) {
        Value constant = entry->workgroup_size[i].constant;
        long long size = constant ? constant_integer(module, constant) : 1;
        if (size <= 0)
            fail(module->context, span_at(entry->at),
                 "the workgroup size of '%s' must be at least 1 in %c, not %lld",
                 name_text(module, entry->name), "xyz"[i], size);
        invocations *= (uint64_t)size;
        if (invocations > UINT32_MAX)
            fail(module->context, span_at(entry->at),
                 "the workgroup of '%s' has more invocations than a u32 can count",
                 name_text(module, entry->name));
    }
}

static void finish_specialising(Module *module) {
    for (uint32_t i = 0; i < module->order.count; i++) {
        const Function *function = function_at(module, module->order.items[i]);
        if (has_workgroups(function->stage))
            check_workgroup_size(module, function);
        if (function->subgroup_size.constant)
            check_subgroup_size(module, function);
    }
    for (GlobalId id = 1; id < module->globals.count; id++) {
        Global *global = global_at(module, id);
        global->source_group = global->group;
        global->source_binding = global->binding;
    }
    // Metal's slots belong to each entry point, and are given out when it is written.
    if (module->context->options->binding_count && module->context->options->target != KRAIT_MSL)
        move_bindings(module);
    verify_if_enabled(module, "specialise");
}

static void finish_for_target(Module *module) {
    if (module->may_have_long_chains)
        split_long_chains(module);
    if (module->context->options->zero_outside && module->context->options->target)
        zero_outside_bounds(module);
    if (module->language != KRAIT_WGSL)
        module->lower_imports(module);
}

static bool involves_overrides(const Module *module) {
    return module->overrides.count > 1 || module->context->options->override_count;
}

void specialise(Module *module) {
    choose_entry_points(module);
    if (involves_overrides(module))
        fill_overrides(module, given_override_values(module));
    finish_specialising(module);
    finish_for_target(module);
}

void specialise_as_read(Module *module) {
    choose_entry_points(module);
    const Value *values = involves_overrides(module) ? given_override_values(module) : NULL;
    for (OverrideId id = 1; values && id < module->overrides.count; id++) {
        if (values[id]) {
            override_at(module, id)->constant = values[id];
            override_at(module, id)->initializer = 0;
        }
    }
    finish_specialising(module);
}

void specialise_keeping_overrides(Module *module) {
    specialise_as_read(module);
    finish_for_target(module);
}
