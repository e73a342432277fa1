#include "lower/wgsl/for_wgsl.h"

#include "lower/specialise.h"
#include "lower/wgsl/steps.h"

static void finish_imported(Module *module) {
    lower_immediates(module);
    lower_buffers(module);
    refuse_long_arrays(module);
    if (module_has_op(module, OP_LOOP) || module_has_op(module, OP_STORE_SWIZZLE))
        run_step(module, &(Pass){&plain_statements}, 1);
    make_barriers_uniform(module);
    run_step(module, &(Pass){&late_evaluation}, 1);
    run_step(module, &(Pass){&non_finite_constants}, 1);
    guard_override_defaults(module);
}

void lower_for_wgsl(Module *module) {
    IdArray all = module->order;
    specialise_keeping_overrides(module);
    if (module->language != KRAIT_WGSL)
        finish_imported(module);
    // WGSL is often joined with more of it, which may call what nothing here does.
    else if (!module->context->options->entry_point)
        module->order = all;
}
