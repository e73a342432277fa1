// All the guarantees are added in one walk, but for the masks of an emulated `discard`.
#include "lower/harden_steps.h"

enum { MOST_INSTRUCTIONS_FOR_PARTS = 1 << 20 };

Value emit_as_u32(Builder *b, Value value) {
    Type type = type_of(b, value);
    if (type == TYPE_U32 || !is_constant(value) || !is_scalar(type))
        return emit_convert(b, value, TYPE_U32);
    return u32_constant(b->module, (uint32_t)constant_integer(b->module, value));
}

Value emit_clamp_below(Builder *b, Value value, Value end) {
    Type type = type_of(b, end);
    Value given = emit_as_u32(b, value);
    Value last = emit_typed(b, OP_SUBTRACT, type, 0, end, u32_constant(b->module, 1));
    return emit_typed(b, OP_MIN, type, 0, given, last);
}

void limit_parts(const Builder *b, Value start) {
    if (b->count - start > MOST_INSTRUCTIONS_FOR_PARTS)
        fail(b->module->context, span_at(b->at),
             "this type has too many nested members: writing it member by member takes more than "
             "the limit of %d instructions",
             MOST_INSTRUCTIONS_FOR_PARTS);
}

void harden(Module *module, const HardenSettings *settings) {
    uint32_t on = ~module->context->options->unchecked;
    Hardening hardening = {*settings, on};
    const struct {
        const Lowering *lowering;
        bool is_needed;
    } choices[] = {
        {&clamp_indices, on & (KRAIT_INDEX_BOUNDS | KRAIT_BUFFER_BOUNDS)},
        {&bound_texture_loads, (on & KRAIT_TEXTURE_BOUNDS) && !settings->bounds_texture_loads},
        {&bound_texture_stores, (on & KRAIT_TEXTURE_BOUNDS) && !settings->bounds_texture_stores},
        {&guard_division, true},
        {&mask_shifts, (on & KRAIT_SHIFTS) && !settings->masks_shifts},
        {&clamp_bit_ranges, on & KRAIT_SHIFTS},
        {&wrap_signed_overflow, settings->avoids_signed_overflow},
        {&saturate_conversions, on & KRAIT_CONVERSIONS},
        {&zero_variables, on & KRAIT_ZEROED_VARIABLES},
        {&zero_workgroup, on & KRAIT_ZEROED_WORKGROUP},
        {&preserve_padding, (on & KRAIT_PADDING) && !settings->stores_skip_padding},
        {&bound_loops, on & KRAIT_FINITE_LOOPS},
    };
    if (module->is_native)
        run_step(module, &(Pass){&guard_cooperative_matrices, &hardening}, 1);
    hardening.ranges.code = NULL; // A later body may be at the same address.
    Pass passes[MOST_PASSES];
    // First, since it must see each LOOP.
    uint32_t count = lower_discards(module, &hardening, &passes[0]);
    for (uint32_t i = 0; i < COUNT_OF(choices); i++) {
        passes[count] = (Pass){choices[i].lowering, &hardening};
        count += choices[i].is_needed;
    }
    for (uint32_t i = 0; i < settings->companion_count; i++)
        passes[count++] = settings->companions[i];
    if (on & KRAIT_ZEROED_VARIABLES)
        zero_private_variables(module);
    run_step(module, passes, count);
}
