// Whether what an entry point uses suits its stage.
#include "ir/uses.h"
#include "spirv/reader.h"

static bool may_be_barred(const Reader *r, krait_stage stage, const OpSet *ops) {
    uint32_t barred = (stage == KRAIT_FRAGMENT ? 0 : IS_FRAGMENT_ONLY) |
                      (has_workgroups(stage) ? 0 : IS_COMPUTE_ONLY) | IS_NATIVE;
    return (traits_of_set(ops) & barred) || (r->ends_rays && has_op(ops, OP_TERMINATE));
}

static void check_function(Reader *r, krait_stage stage, const Function *function) {
    if (!may_be_barred(r, stage, &function->ops))
        return;
    for (Value position = 1; position < function->count; position++) {
        const Instruction *instruction = &function->code[position];
        r->b.at = instruction->at;
        if (!stage_has_operation(stage, instruction->op, instruction->detail))
            refuse_spirv(r, "a %s shader cannot do this", stage_names[stage]);
    }
}

// Callers first, so that a function is read once for each stage that reaches it.
static void check_stage_operations(Reader *r) {
    Module *module = r->module;
    uint32_t *stages = ALLOCATE_ZEROED(r->context, uint32_t, module->functions.count);
    for (uint32_t i = module->order.count; i--;) {
        FunctionId id = module->order.items[i];
        const Function *function = references_of(module, id);
        stages[id] |= function->stage ? STAGE_BIT(function->stage) : 0;
        for (uint32_t j = 0; j < function->reference_count; j++)
            if (function->code[function->references[j]].op == OP_CALL)
                stages[function->code[function->references[j]].detail] |= stages[id];
        for (uint32_t stage = 1; stage < STAGE_COUNT; stage++)
            if (stages[id] & STAGE_BIT(stage))
                check_function(r, (krait_stage)stage, function);
    }
}

static bool has_locations(const Module *module, const Global *global) {
    const TypeInfo *info = type_info(module, pointee_of(global->pointer));
    if (info->kind == KIND_ARRAY)
        info = type_info(module, info->element);
    return (global->interface.flags & INTERFACE_LOCATION) ||
           (info->kind == KIND_STRUCT && (info->members[0].interface.flags & INTERFACE_LOCATION));
}

static bool is_mesh_output(const Module *module, const Global *global) {
    Type type = pointee_of(global->pointer);
    Builtin builtin = global->interface.builtin;
    return builtin ? mesh_length(module, type, builtin) : kind_of(module, type) == KIND_ARRAY;
}

static void check_stage_variable(Reader *r, krait_stage stage, Global *global) {
    Space space = space_of(global->pointer);
    Builtin builtin = global->interface.builtin;
    r->b.at = global->at;
    if (builtin && !stage_has_builtin(stage, builtin, space))
        refuse_spirv(r, "a %s shader has no %s '%s'", stage_names[stage], space_names[space],
                     builtin_table[builtin].name);
    Type type = pointee_of(global->pointer);
    if ((global->is_binding_array ? part_type(r->module, type, 0) : type) ==
            TYPE_ACCELERATION_STRUCTURE &&
        stage < KRAIT_RAY_GENERATION)
        note_ray_queries(r->module);
    if (global->interface.flags & INTERFACE_PER_PRIMITIVE)
        require_spirv(r, stage == (space == SPACE_INPUT ? KRAIT_FRAGMENT : KRAIT_MESH),
                      "only a mesh shader's output or a fragment's input is for a primitive");
    if (builtin == BUILTIN_FRAG_DEPTH)
        global->interface.flags |= r->depth_flags;
    if (!builtin && (space == SPACE_INPUT || space == SPACE_OUTPUT))
        require_spirv(r,
                      (stage < KRAIT_COMPUTE || (stage == KRAIT_MESH && space == SPACE_OUTPUT)) &&
                          has_locations(r->module, global),
                      "an input or output needs a Location, and a stage that has such");
    if (space == SPACE_OUTPUT && (builtin || stage == KRAIT_MESH))
        require_spirv(r, is_mesh_output(r->module, global) == (stage == KRAIT_MESH),
                      "a mesh shader's outputs, and only those, have an element for each vertex or "
                      "primitive");
    if (!stage_has_space(stage, space))
        refuse_spirv(r, "a %s shader has no %s memory", stage_names[stage], space_names[space]);
}

// The pipeline hands a shader one payload, one set of attributes and one record.
static void check_single_variables(Reader *r, Function *entry, const Uses *uses) {
    uint32_t seen = 0;
    for (uint32_t i = 0; i < uses->globals.count; i++) {
        const Global *global = global_at(r->module, uses->globals.items[i]);
        Space space = space_of(global->pointer);
        r->b.at = global->at;
        if (is_single_space(space) && (seen >> space & 1))
            refuse_spirv(r, "a shader can have only one %s variable", space_names[space]);
        seen |= 1U << space;
        if (space == SPACE_INCOMING_PAYLOAD)
            entry->payload = uses->globals.items[i];
    }
}

// By location: the components that are taken, and four bits up those of a second blend source.
typedef struct Locations {
    uint8_t taken[128]; // More than any device has.
    uint8_t builtins[BUILTIN_COUNT];
} Locations;

// Returns the next location.
static uint32_t take_locations(const Reader *r, Locations *locations, Type type, Interface at) {
    const TypeInfo *info = type_info(r->module, type);
    if (at.location >= COUNT_OF(locations->taken))
        return at.location;
    if (info->kind == KIND_SCALAR || info->kind == KIND_VECTOR) {
        uint32_t words = smaller_of(larger_of(info->size / 4, rows_of(type)), 4);
        uint32_t components = ((1U << words) - 1) << at.component;
        uint32_t shift = at.flags & INTERFACE_BLEND_SOURCE_1 ? 4 : 0;
        if (components > 15 || (locations->taken[at.location] & components << shift))
            refuse_spirv(r, "this does not fit beside what else is at location %u", at.location);
        locations->taken[at.location] |= (uint8_t)(components << shift);
        return at.location + location_count(r->module, type);
    }
    for (uint32_t i = 0; i < info->count && at.location < COUNT_OF(locations->taken); i++) {
        Interface own = info->kind == KIND_STRUCT ? info->members[i].interface : at;
        own.location = own.flags & INTERFACE_LOCATION ? own.location : at.location;
        at.location = take_locations(r, locations, part_type(r->module, type, i), own);
    }
    return at.location;
}

static void check_locations(Reader *r, krait_stage stage, const Uses *uses) {
    Locations sides[2] = {0};
    for (uint32_t i = 0; i < uses->globals.count; i++) {
        const Global *global = global_at(r->module, uses->globals.items[i]);
        Space space = space_of(global->pointer);
        if (space != SPACE_INPUT && space != SPACE_OUTPUT)
            continue;
        Type type = pointee_of(global->pointer);
        r->b.at = global->at;
        if (global->interface.builtin) { // Those of one type are one variable by now.
            require_spirv(r, !sides[space == SPACE_OUTPUT].builtins[global->interface.builtin]++,
                          "an entry point uses this builtin with two types");
            continue;
        }
        if (stage == KRAIT_MESH || (global->interface.flags & INTERFACE_PER_VERTEX)) {
            require_spirv(r, kind_of(r->module, type) == KIND_ARRAY, "this must be an array");
            type = part_type(r->module, type, 0);
        }
        take_locations(r, &sides[space == SPACE_OUTPUT], type, global->interface);
    }
}

// SPIR-V marks only the second source of dual-source blending.
static void pair_blend_sources(Module *module, const Uses *uses) {
    Interface *first = NULL;
    bool has_second = false;
    for (uint32_t i = 0; i < uses->globals.count; i++) {
        Global *global = global_at(module, uses->globals.items[i]);
        Interface *interface = &global->interface;
        if (interface->flags & INTERFACE_BLEND_SOURCE_1)
            has_second = true;
        else if (space_of(global->pointer) == SPACE_OUTPUT && !interface->builtin &&
                 !interface->location)
            first = interface;
    }
    if (first && has_second)
        first->flags |= INTERFACE_BLEND_SOURCE_0;
}

void check_entry_points(Reader *r) {
    Uses uses = {0};
    bool is_doubtful = false;
    for (uint32_t i = 0; i < r->entry_points.count; i++) {
        FunctionId id = r->translations.items[i].function;
        krait_stage stage = function_at(r->module, id)->stage;
        find_uses(r->module, id, &uses);
        is_doubtful |= may_be_barred(r, stage, &uses.ops);
        for (uint32_t j = 0; j < uses.globals.count; j++)
            check_stage_variable(r, stage, global_at(r->module, uses.globals.items[j]));
        check_locations(r, stage, &uses);
        if (stage > KRAIT_COMPUTE)
            check_single_variables(r, function_at(r->module, id), &uses);
        if (stage == KRAIT_FRAGMENT)
            pair_blend_sources(r->module, &uses);
    }
    if (is_doubtful)
        check_stage_operations(r);
}
