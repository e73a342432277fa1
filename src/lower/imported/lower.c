#include "lower/imported/lower.h"

#include "lower/imported/handles.h"
#include "lower/imported/layouts.h"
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

void lower_imported(Module *module) {
    krait_language target = module->context->options->target;
    if (module->is_native)
        raise_mesh_stages(module);
    if (target == KRAIT_SPIRV &&
        (module->convention == CONVENTION_WEBGPU || module->convention == CONVENTION_OPENGL))
        run_step(module, &(Pass){&vulkan_positions}, 1);
    if (target == KRAIT_SPIRV || target == KRAIT_NO_LANGUAGE)
        return;
    OpSet ops = {{0}};
    for (uint32_t i = 0; i < module->order.count; i++)
        add_ops(&ops, &function_at(module, module->order.items[i])->ops);
    uint32_t traits = traits_of_set(&ops);
    if (module->is_native)
        fit_native_features(module);
    if (has_op(&ops, OP_DEBUG_PRINT))
        run_step(module, &(Pass){&portable_prints}, 1);
    refuse_native_features(module);
    lower_pointer_parameters(module, &(PointerSettings){0});
    lower_handles(module);
    if (target != KRAIT_GLSL)
        merge_aliases(module);
    make_layouts_natural(module);
    if (traits & IS_TEXTURE)
        lower_texture_kinds(module);
    if (traits & IS_ATOMIC)
        retype_atomics(module);
    const Pass passes[] = {
        {&texture_forms},
        {&imported_polyfills},
        {&memory_barriers, &ops},
        {&termination, &ops}, // Last: GLSL's `discard` needs none.
    };
    run_step(module, passes, COUNT_OF(passes) - (target == KRAIT_GLSL));
    lower_stage_parameters(module);
}
