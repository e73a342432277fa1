// WGSL's attributes, signatures, overrides and module-scope variables.
#include "text/wgsl/parts.h"

// ---- Attributes ----

void print_wgsl_attribute(Printer *p, const char *opening, uint32_t number) {
    put(p, opening);
    put_unsigned(p, number);
    put(p, number > INT32_MAX ? "u) " : ") "); // A bare number would have to fit in i32.
}

static void print_builtin(Printer *p, Interface interface) {
    need_wgsl_features(p, builtin_table[interface.builtin].features);
    put(p, "@builtin(");
    put(p, builtin_table[interface.builtin].name);
    if (interface.flags & (INTERFACE_DEPTH_LESS | INTERFACE_DEPTH_GREATER))
        put(p, interface.flags & INTERFACE_DEPTH_LESS ? ", less" : ", greater");
    put(p, ") ");
    if (interface.flags & INTERFACE_INVARIANT)
        put(p, "@invariant ");
}

static void print_location(Printer *p, Interface interface) {
    static const char *const interpolations[] = {"perspective", "perspective", "linear", "flat"};
    static const char *const samplings[] = {"",         ", center", ", centroid",
                                            ", sample", ", first",  ", either"};
    print_wgsl_attribute(p, "@location(", interface.location);
    if (interface.flags & (INTERFACE_BLEND_SOURCE_0 | INTERFACE_BLEND_SOURCE_1)) {
        need_wgsl_features(p, KRAIT_FEATURE_DUAL_SOURCE_BLENDING);
        put(p, interface.flags & INTERFACE_BLEND_SOURCE_0 ? "@blend_src(0) " : "@blend_src(1) ");
    }
    if (interface.flags & INTERFACE_PER_PRIMITIVE) {
        need_wgsl_features(p, KRAIT_FEATURE_WGPU_MESH_SHADER);
        put(p, "@per_primitive ");
    }
    if (interface.flags & INTERFACE_PER_VERTEX) {
        need_wgsl_features(p, KRAIT_FEATURE_WGPU_PER_VERTEX);
        put(p, "@interpolate(per_vertex) ");
    } else if (interface.interpolation || interface.sampling) {
        put(p, "@interpolate(");
        put(p, interpolations[interface.interpolation]);
        put(p, samplings[interface.sampling]);
        put(p, ") ");
    }
}

void print_wgsl_interface(Printer *p, Interface interface) {
    if (interface.builtin)
        print_builtin(p, interface);
    else if (interface.flags & INTERFACE_LOCATION)
        print_location(p, interface);
}

// ---- Functions ----

static void print_early(Printer *p, Early early) {
    if (early.override)
        put_identifier(p, override_name(p, early.override));
    else
        put_unsigned(p, early.constant ? constant_at(p->module, early.constant)->bits : 1);
}

static bool is_one(const Module *module, Early size) {
    return !size.override && (!size.constant || constant_integer(module, size.constant) == 1);
}

static void print_compute_attributes(Printer *p, const Function *function) {
    uint32_t count = COUNT_OF(function->workgroup_size);
    while (count > 1 && is_one(p->module, function->workgroup_size[count - 1]))
        count--;
    put(p, " @workgroup_size(");
    for (uint32_t axis = 0; axis < count; axis++) {
        if (axis)
            put(p, ", ");
        print_early(p, function->workgroup_size[axis]);
    }
    put(p, ")");
    if (function->subgroup_size.constant || function->subgroup_size.override) {
        need_wgsl_features(p, KRAIT_FEATURE_SUBGROUPS | KRAIT_FEATURE_SUBGROUP_SIZE_CONTROL);
        put(p, " @subgroup_size(");
        print_early(p, function->subgroup_size);
        put(p, ")");
    }
}

// The function gets the most lenient of the filters that were in force in it.
static void print_filter(Printer *p, uint32_t trait, uint32_t shift, const char *rule) {
    static const char *const severities[] = {"error", "warning", "info", "off"};
    uint32_t filter = FILTER_ERROR;
    for (const Instruction *next = p->code; next < p->code + p->function->count; next++)
        if (traits_of(next->op) & trait)
            filter = larger_of(filter, next->flags >> shift & 3);
    if (filter == FILTER_ERROR)
        return;
    put(p, "@diagnostic(");
    put(p, severities[filter]);
    put(p, ", ");
    put(p, rule);
    put(p, ")");
    end_line(p);
}

static void print_function_attributes(Printer *p, const Function *function) {
    const WgslOutput *output = p->state;
    if (p->has_filters && !output->waives_uniformity) {
        print_filter(p, NEEDS_QUAD, DERIVATIVE_FILTER_SHIFT, "derivative_uniformity");
        print_filter(p, NEEDS_SUBGROUP, SUBGROUP_FILTER_SHIFT, "subgroup_uniformity");
    }
    if (function->must_use)
        put_line(p, "@must_use");
    if (!function->stage)
        return;
    print_wgsl_stage(p, function);
    if (has_workgroups(function->stage))
        print_compute_attributes(p, function);
    end_line(p);
}

void print_wgsl_signature(Printer *p, FunctionId id) {
    const Function *function = p->function;
    print_function_attributes(p, function);
    put(p, "fn ");
    put_identifier(p, p->function_names[id]);
    put(p, "(");
    bool takes_lines = function->stage && function->parameter_count > 1 && !p->minifier;
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        if (takes_lines)
            continue_on_next_line(p);
        else if (i)
            put(p, ", ");
        print_wgsl_interface(p, function->parameters[i].interface);
        print_parameter(p, i);
        if (takes_lines)
            put(p, ",");
    }
    if (takes_lines)
        end_line(p);
    put(p, ")");
    if (function->result != TYPE_VOID) {
        put(p, " -> ");
        print_wgsl_interface(p, function->result_interface);
        print_type(p, function->result);
    }
}

// ---- Overrides ----

// Without an @id, the host sets it by name, so it cannot be given another.
static void check_override_key(const Printer *p, OverrideId id) {
    const Override *override = override_at(p->module, id);
    if (override->has_id && override->id > UINT16_MAX)
        fail(p->module->context, span_at(override->at),
             "a specialisation constant's id above %d cannot be written in WGSL", UINT16_MAX);
    if (override->name && !override->has_id && p->module->language == KRAIT_WGSL &&
        p->override_names[id] != override->name)
        fail(p->module->context, span_at(override->at),
             "the override '%s' cannot keep its name in the WGSL output, so it needs an @id",
             name_text(p->module, override->name));
}

// Zero if it has none.
static Value prepare_default(Printer *p, const Override *override) {
    return override->constant || !override->initializer
               ? override->constant
               : prepare_initializer(p, override->initializer);
}

static void print_default(Printer *p, Value initial) {
    if (initial)
        put(p, " = ");
    if (is_constant(initial))
        print_initializer(p, initial);
    else if (initial)
        print_value(p, initial, ANYWHERE);
}

static void declare_override(Printer *p, OverrideId id) {
    const Override *override = override_at(p->module, id);
    check_override_key(p, id);
    Value initial = prepare_default(p, override);
    if (override->has_id)
        print_wgsl_attribute(p, "@id(", override->id);
    put(p, "override ");
    print_declaration(p, override->type, p->override_names[id]);
    print_default(p, initial);
    end_statement(p);
}

// A host may set any override that the source had, so all are kept. An override-expression is
// declared as one too if something has named it; two arrays are of one type only through a name.
static void declare_overrides(Printer *p) {
    const Module *module = p->module;
    for (uint32_t i = 0; i < module->types.count; i++) {
        const TypeInfo *info = &module->types.items[i];
        if ((info->kind == KIND_ARRAY || info->kind == KIND_BUFFER) && info->count_override)
            override_name(p, info->count_override);
    }
    // An initializer mentions only earlier overrides.
    for (OverrideId id = module->overrides.count; --id;) {
        const Function *initializer = function_at(module, override_at(module, id)->initializer);
        for (Value value = 1; value < initializer->count; value++)
            if (initializer->code[value].op == OP_OVERRIDE)
                override_name(p, initializer->code[value].detail);
    }
    for (OverrideId id = 1; id < module->overrides.count; id++)
        if (p->override_names[id] && !override_at(module, id)->is_settled)
            declare_override(p, id);
    separate(p);
}

// ---- Variables ----

// All that stands before its name.
static void begin_variable(Printer *p, const Global *global) {
    Space space = space_of(global->pointer);
    if (global->has_binding) {
        print_wgsl_attribute(p, "@group(", global->group);
        print_wgsl_attribute(p, "@binding(", global->binding);
    }
    if (p->module->is_native && space == SPACE_STORAGE) {
        put(p, global->qualifiers & QUALIFIER_COHERENT ? "@coherent " : "");
        put(p, global->qualifiers & QUALIFIER_VOLATILE ? "@volatile " : "");
    }
    if (space >= SPACE_TASK_PAYLOAD)
        need_wgsl_features(p, space == SPACE_TASK_PAYLOAD
                                  ? KRAIT_FEATURE_WGPU_MESH_SHADER
                                  : KRAIT_FEATURE_WGPU_RAY_TRACING_PIPELINE);
    put(p, "var");
    if (space != SPACE_HANDLE) {
        put(p, "<");
        put(p, space_names[space]);
        if (space == SPACE_STORAGE && access_of(global->pointer) != ACCESS_READ)
            put(p, ", read_write");
        put(p, ">");
    }
    put(p, " ");
}

static void declare_variable(Printer *p, GlobalId id) {
    const Global *global = global_at(p->module, id);
    Early initial = global->initial;
    Identifier source = initial.override ? p->override_names[initial.override] : 0;
    Value value = initial.override && !source
                      ? prepare_default(p, override_at(p->module, initial.override))
                      : initial.constant;
    begin_variable(p, global);
    if (is_builtin_result(p->module, pointee_of(global->pointer))) {
        put_identifier(p, p->global_names[id]);
    } else if (global->is_binding_array) {
        need_wgsl_features(p, KRAIT_FEATURE_WGPU_BINDING_ARRAY);
        put_identifier(p, p->global_names[id]);
        put(p, ": binding_");
        use_type(p, global->pointer);
        print_wgsl_type(p, pointee_of(global->pointer));
    } else {
        print_declaration(p, pointee_of(global->pointer), p->global_names[id]);
        if (initial.constant && is_zero_constant(p->module, initial.constant))
            value = 0;
    }
    print_default(p, value);
    if (source) {
        put(p, " = ");
        put_identifier(p, source);
    }
    end_statement(p);
}

void declare_wgsl_globals(Printer *p) {
    const Module *module = p->module;
    if (module->overrides.count > 1)
        declare_overrides(p);
    bool keeps_all = module->language == KRAIT_WGSL && !p->options->entry_point;
    for (GlobalId id = 1; id < module->globals.count; id++)
        if (keeps_all || p->used_globals[id])
            declare_variable(p, id);
}
