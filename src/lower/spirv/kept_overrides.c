#include "lower/spirv/kept_overrides.h"

#include "lower/rewrite.h"
#include "lower/specialise.h"

#include <stdlib.h>

typedef struct Computed {
    GlobalId variable;
    FunctionId function;
} Computed;

typedef struct Keeping {
    Computed *computed;   // By override; zeros for one that needs no computing.
    OverrideId *initials; // By global, for those that were there at the start.
    uint32_t global_count;
    bool has_work; // For each entry point.
} Keeping;

static int compare_places(const void *a, const void *b) {
    uint32_t first = (*(Override *const *)a)->at;
    uint32_t second = (*(Override *const *)b)->at;
    return (first > second) - (first < second);
}

static void number_overrides(Module *module) {
    Override **unnumbered = ALLOCATE(module->context, Override *, module->overrides.count);
    uint32_t count = 0;
    uint32_t next = 0;
    for (OverrideId id = 1; id < module->overrides.count; id++) {
        Override *override = override_at(module, id);
        if (override->has_id)
            next = larger_of(next, override->id + 1);
        else if (override->name && !override->initializer)
            unnumbered[count++] = override;
    }
    qsort((void *)unnumbered, count, sizeof *unnumbered, compare_places);
    for (uint32_t i = 0; i < count; i++) {
        unnumbered[i]->has_id = true;
        unnumbered[i]->id = next + i;
    }
}

// The writer may still need the initializer as it is, for a size, so the steps get a copy.
static Computed declare_computed(Module *module, const Override *override) {
    if (override->has_id)
        fail(module->context, span_at(override->at),
             "override '%s' cannot be kept, since its default depends on another and a "
             "specialisation constant's cannot: give it a value",
             name_text(module, override->name));
    Type pointer = pointer_to(override->type, SPACE_PRIVATE, ACCESS_READ_WRITE);
    GlobalId variable = add_global(module, (Global){override->name, pointer, override->at});
    return (Computed){variable, copy_function(module, override->initializer)};
}

static void declare_all_computed(Module *module, Keeping *keeping, const bool *is_needed) {
    IdArray order = {0};
    for (OverrideId id = 1; id < module->overrides.count; id++) {
        if (is_needed[id] && override_at(module, id)->initializer) {
            keeping->computed[id] = declare_computed(module, override_at(module, id));
            keeping->has_work = true;
            ARRAY_PUSH(module->context, &order, keeping->computed[id].function);
        }
    }
    for (uint32_t i = 0; i < module->order.count; i++)
        ARRAY_PUSH(module->context, &order, module->order.items[i]);
    module->order = order;
}

static void take_initial_values(Module *module, Keeping *keeping, const bool *is_needed) {
    for (GlobalId id = 1; id < keeping->global_count; id++) {
        Global *global = global_at(module, id);
        const TypeInfo *info = type_info(module, pointee_of(global->pointer));
        if (info->kind == KIND_BUFFER && info->count_override && is_needed[info->count_override])
            fail(module->context, span_at(global->at),
                 "SPIR-V cannot size the buffer '%s' by a specialisation constant: fill the "
                 "overrides in instead of keeping them",
                 name_text(module, global->name));
        if (global->initial.override && is_needed[global->initial.override]) {
            keeping->initials[id] = global->initial.override;
            keeping->has_work = true;
            global->initial.override = 0;
        }
    }
}

static Value emit_kept(Builder *b, const Keeping *keeping, OverrideId id) {
    GlobalId variable = keeping->computed[id].variable;
    return variable ? emit_load(b, emit_global(b, variable)) : emit_override(b, id);
}

static bool has_kept_overrides(Rewriter *r, void *state, const Function *function) {
    (void)r;
    return (function->stage && ((const Keeping *)state)->has_work) ||
           has_op(&function->ops, OP_OVERRIDE);
}

static void compute_overrides(Rewriter *r, void *state) {
    const Keeping *keeping = state;
    if (!function_at(r->module, r->function)->stage)
        return;
    for (OverrideId id = 1; id < r->module->overrides.count; id++) {
        Computed computed = keeping->computed[id];
        if (computed.function) {
            Value value = emit_call(r->b, computed.function, NULL, 0);
            emit_store(r->b, emit_global(r->b, computed.variable), value);
        }
    }
    for (GlobalId id = 1; id < keeping->global_count; id++) {
        if (keeping->initials[id]) {
            Value value = emit_kept(r->b, keeping, keeping->initials[id]);
            emit_store(r->b, emit_global(r->b, id), value);
        }
    }
}

// Later steps put run-time values among the operands of what were override-expressions.
static Value read_computed(Rewriter *r, void *state, Instruction *instruction) {
    if (instruction->op == OP_OVERRIDE)
        return emit_kept(r->b, state, instruction->detail);
    instruction->flags &= ~FLAG_OVERRIDE & UINT8_MAX;
    return KEEP;
}

static const Lowering kept_overrides = {
    .name = "kept overrides",
    .wants = has_kept_overrides,
    .enter = compute_overrides,
    .rewrite = read_computed,
};

void lower_kept_overrides(Module *module) {
    if (module->overrides.count <= 1)
        return;
    if (module->language == KRAIT_WGSL)
        number_overrides(module);
    Keeping keeping = {ALLOCATE_ZEROED(module->context, Computed, module->overrides.count),
                       ALLOCATE_ZEROED(module->context, OverrideId, module->globals.count),
                       module->globals.count};
    const bool *is_needed = overrides_needed_by(module, &module->order);
    take_initial_values(module, &keeping, is_needed);
    declare_all_computed(module, &keeping, is_needed);
    run_step(module, &(Pass){&kept_overrides, &keeping}, 1);
}
