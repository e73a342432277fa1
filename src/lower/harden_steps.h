// The lowerings that `harden` runs, and what they share. Each takes a Hardening as its settings.
#ifndef KRAIT_LOWER_HARDEN_STEPS_H
#define KRAIT_LOWER_HARDEN_STEPS_H

#include "ir/ranges.h"
#include "ir/uses.h"
#include "lower/harden.h"
#include "lower/rewrite.h"

typedef struct Hardening {
    HardenSettings target;
    uint32_t guarantees; // Those that are on.
    Ranges ranges;
} Hardening;

extern const Lowering clamp_indices;
extern const Lowering guard_cooperative_matrices;
extern const Lowering bound_texture_loads;
extern const Lowering bound_texture_stores;
extern const Lowering guard_division;
extern const Lowering mask_shifts;
extern const Lowering clamp_bit_ranges;
extern const Lowering wrap_signed_overflow;
extern const Lowering saturate_conversions;
extern const Lowering zero_variables;
extern const Lowering zero_workgroup;
extern const Lowering preserve_padding;
extern const Lowering bound_loops;

// This one's settings are a WriteMask.
extern const Lowering mask_writes;

typedef struct WriteMask {
    GlobalId flag;   // No write is made while it is true.
    bool *functions; // By id: those that are masked, with all that they call.
    bool in_compute; // Workgroup memory is masked too, and the caller sees that loops end.
} WriteMask;

void zero_private_variables(Module *module);
GlobalId add_zeroed_private(Module *module, const char *name, Type type);

// Masks writes in a step of its own, if need be. Returns whether `pass` has more to do for DISCARD.
bool lower_discards(Module *module, const Hardening *hardening, Pass *pass);

// About the body that is being read, so ask with old values.
static inline Ranges *ranges_for(const Rewriter *r, Hardening *hardening) {
    if (hardening->ranges.code != r->old) {
        begin_ranges(&hardening->ranges, r->module, r->function);
        hardening->ranges.may_have_guards &= !hardening->target.checks_dead_code;
    }
    return &hardening->ranges;
}

static inline Range range_of_operand(const Rewriter *r, Hardening *hardening, uint32_t index) {
    return range_of(ranges_for(r, hardening), operands_of(&r->old[r->position])[index],
                    r->position);
}

// As u32, in which a negative number is too large, so that one comparison checks both ends.
Value emit_as_u32(Builder *b, Value value);

// `min(value, end - 1)` in u32, for scalars or vectors.
Value emit_clamp_below(Builder *b, Value value, Value end);

// Whether the current ELEMENT or ELEMENT_POINTER, or a texture access, is inside. Zero if it must
// be, or if there is no telling.
Value emit_index_test(Rewriter *r, Hardening *hardening, const Instruction *element);
Value emit_texel_test(Builder *b, const Instruction *access);

// Of two tests, where zero is none.
static inline Value emit_both(Builder *b, Value first, Value second) {
    if (first && second)
        return emit2(b, OP_AND, first, second);
    return first ? first : second;
}

// Structures that hold structures can have vastly more parts than the source has words. Fails if
// writing one value part by part has emitted too much since `start`.
void limit_parts(const Builder *b, Value start);

// The nearest float to `value` that the integer type holds too.
Value emit_clamp_to_fit(Builder *b, Value value, Type integer);

#endif
