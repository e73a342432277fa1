#include "lower/imported/lower.h"

#include "lower/harden_steps.h"
#include "lower/imported/handles.h"
#include "lower/imported/layouts.h"
#include "lower/imported/layouts_types.h"
#include "lower/imported/meshes.h"
#include "lower/imported/native.h"
#include "lower/imported/steps.h"
#include "lower/pointer_parameters.h"

void retype_pointer(const Builder *b, Instruction *instruction) {
    if (instruction->op == OP_GLOBAL) {
        instruction->type = global_at(b->module, instruction->detail)->pointer;
        return;
    }
    Type base = type_of(b, instruction->operands[0]);
    instruction->type =
        instruction->op == OP_LET
            ? base
            : with_pointee(base, part_type(b->module, pointee_of(base), instruction->detail));
}

void finish_walk(SharedWalk *walk) {
    if (walk->count)
        run_step(walk->module, walk->passes, walk->count);
    if (walk->stored_types)
        forget_awkward_layouts(walk->stored_types);
    walk->count = 0;
    walk->stored_types = NULL;
}

// A quick test, which is wrong only in saying yes.
static bool may_share_bindings(const Module *module) {
    uint64_t taken = 0;
    uint64_t shared = 0;
    for (GlobalId id = 1; id < module->globals.count; id++) {
        const Global *global = global_at(module, id);
        uint64_t place = (uint64_t)global->has_binding
                         << (global->source_group * 16 + global->source_binding) % 64;
        shared |= taken & place;
        taken |= place;
    }
    return shared || module->context->options->binding_count;
}

static void lower_resources(SharedWalk *walk, uint32_t traits) {
    Module *module = walk->module;
    uint32_t declared_count = module->globals.count;
    bool may_share = may_share_bindings(module);
    lower_handles(walk);
    if (may_share || module->globals.count > declared_count)
        place_split_resources(module, may_share);
    if (may_share && module->context->options->target != KRAIT_GLSL)
        merge_aliases(walk);
    if (traits & IS_TEXTURE)
        lower_texture_kinds(walk);
    make_layouts_natural(walk);
    if (traits & IS_TEXTURE)
        lower_texture_forms(walk);
    // A store to part of a word has become atomic, in a buffer that is laid out by words.
    if ((traits & IS_ATOMIC) || module_has_op(module, OP_ATOMIC_OR))
        retype_atomics(walk);
}

void lower_imported(Module *module) {
    krait_language target = module->context->options->target;
    if (module->is_native)
        raise_mesh_stages(module);
    if (target == KRAIT_SPIRV &&
        (module->convention == CONVENTION_WEBGPU || module->convention == CONVENTION_OPENGL))
        run_step(module, &(Pass){&vulkan_positions}, 1);
    if (target == KRAIT_SPIRV || target == KRAIT_NO_LANGUAGE)
        return;
    OpSet ops = ops_of_module(module);
    uint32_t traits = traits_of_set(&ops);
    if (module->is_native)
        fit_native_features(module);
    if (has_op(&ops, OP_DEBUG_PRINT))
        run_step(module, &(Pass){&portable_prints}, 1);
    refuse_native_features(module, &ops, traits);
    if (target == KRAIT_WGSL && !module->context->options->view)
        choose_wgsl_extras(module);
    lower_pointer_parameters(module, &(PointerSettings){0});
    SharedWalk walk = {module};
    if (module->join_first)
        module->join_first(&walk);
    lower_resources(&walk, traits);
    join_walk(&walk, &imported_polyfills, NULL);
    if (has_op(&ops, OP_MEMORY_BARRIER) && !target_keeps(module, KEEPS_EVERY_FENCE))
        join_walk(&walk, &memory_barriers, &ops);
    if (has_op(&ops, OP_SUBGROUP_SCAN)) // Its polyfill uses stage inputs.
        finish_walk(&walk);
    if (module->language == KRAIT_SPIRV)
        join_walk(&walk, &late_declarations, NULL);
    // `harden` would often copy a body just for this. WGSL's variables start as zero anyway.
    if (target != KRAIT_WGSL && !(module->context->options->unchecked & KRAIT_ZEROED_VARIABLES))
        join_walk(&walk, &zero_variables, NULL);
    lower_stage_parameters(&walk);
    if (has_op(&ops, OP_TERMINATE) && target != KRAIT_GLSL) // Its `discard` does terminate.
        join_walk(&walk, &termination, NULL);
    finish_walk(&walk);
    for (GlobalId id = 1; id < module->globals.count; id++) // Some were outputs.
        if (space_of(global_at(module, id)->pointer) == SPACE_PRIVATE)
            global_at(module, id)->interface = (Interface){0};
}
