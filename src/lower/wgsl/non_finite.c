// No constant of WGSL's is infinite or a NaN. A function makes one from its bits, which as a
// parameter are not constant: `from_bits(2139095040u)`.
#include "ir/uses.h"
#include "lower/wgsl/steps.h"

#include <math.h>

typedef struct NonFinite {
    bool *holds; // By constant: it is or has such a number.
    uint32_t constant_count;
    Value *initial_values; // By global: one that entry points must now store.
    Uses uses;
} NonFinite;

static bool holds_non_finite(const NonFinite *state, Value value) {
    return value - CONSTANT_BIT < state->constant_count && state->holds[value - CONSTANT_BIT];
}

static bool is_non_finite(const Constant *constant) {
    return !isfinite(bits_to_double(constant->bits)) && is_scalar(constant->type) &&
           is_made_of(constant->type, FLOATS);
}

// A composite comes after its elements.
static void *find_non_finite(Rewriter *r, const void *settings) {
    (void)settings;
    Module *module = r->module;
    uint32_t count = module->constants.count;
    uint32_t first = 1;
    while (first < count && !is_non_finite(&module->constants.items[first]))
        first++;
    if (first == count)
        return NULL;
    NonFinite state = {ALLOCATE_ZEROED(module->context, bool, count), count,
                       ALLOCATE_ZEROED(module->context, Value, module->globals.count)};
    for (uint32_t i = first; i < count; i++) {
        const Constant *constant = &module->constants.items[i];
        state.holds[i] = is_non_finite(constant);
        for (uint32_t j = 0; !is_scalar(constant->type) && j < constant->count; j++)
            state.holds[i] |= holds_non_finite(&state, constant->elements[j]);
    }
    for (GlobalId id = 1; id < module->globals.count; id++) {
        Early *initial = &global_at(module, id)->initial;
        if (holds_non_finite(&state, initial->constant)) {
            state.initial_values[id] = initial->constant;
            initial->constant = 0;
        }
    }
    return copy_bytes(module->context, &state, sizeof state);
}

static void build_from_bits(Rewriter *r, uint32_t variant) {
    (void)variant;
    Type type = function_at(r->module, r->function)->result;
    Value number = emit_bitcast(r->b, 1, type == TYPE_F16 ? VECTOR_TYPE(TYPE_F16, 2) : type);
    emit_statement(r->b, OP_RETURN, type == TYPE_F16 ? emit_part(r->b, number, 0) : number);
}

static Value emit_from_bits(Rewriter *r, Type type, double number) {
    static const Helper from_bits = {"from_bits", build_from_bits, {"bits"}};
    uint32_t word = type == TYPE_F16 ? double_to_half_bits(number) : float_to_bits((float)number);
    Value bits = type == TYPE_F64 ? scalar_constant(r->module, TYPE_U64, double_to_bits(number))
                                  : u32_constant(r->module, word);
    return call_helper(r, &from_bits, 0, type, &bits, 1);
}

static Value emit_at_run_time(Rewriter *r, const NonFinite *state, Value value) {
    if (!holds_non_finite(state, value))
        return value;
    Constant constant = *constant_at(r->module, value);
    if (is_scalar(constant.type))
        return emit_from_bits(r, constant.type, bits_to_double(constant.bits));
    bool is_splat = is_vector(constant.type) && constant.count == 1;
    uint32_t count = is_splat ? 1 : type_info(r->module, constant.type)->count;
    Value *parts = ALLOCATE(r->module->context, Value, count);
    for (uint32_t i = 0; i < count; i++)
        parts[i] = i < constant.count ? emit_at_run_time(r, state, constant.elements[i]) : parts[0];
    return emit_construct(r->b, constant.type, parts, count);
}

static void store_initial_values(Rewriter *r, void *state) {
    NonFinite *found = state;
    if (!function_at(r->module, r->function)->stage)
        return;
    for (uint32_t i = 0; i < found->uses.globals.count; i++) {
        GlobalId id = found->uses.globals.items[i];
        if (found->initial_values[id]) {
            Value value = emit_at_run_time(r, found, found->initial_values[id]);
            emit_store(r->b, emit_global(r->b, id), value);
        }
    }
}

static bool find_entry_uses(Rewriter *r, void *state, const Function *function) {
    if (function->stage)
        find_uses(r->module, r->function, &((NonFinite *)state)->uses);
    return true;
}

// A CALL's or CONSTRUCT's long list of operands is the rewriter's own copy.
static Value replace_non_finite(Rewriter *r, void *state, Instruction *instruction) {
    Value *operands =
        instruction->count > INLINE_OPERANDS ? instruction->list : instruction->operands;
    for (uint32_t i = 0; i < instruction->count; i++)
        operands[i] = emit_at_run_time(r, state, operands[i]);
    for (uint32_t i = 0; i < instruction->count; i++)
        if (!is_constant(operands[i]) && !(r->b->code[operands[i]].flags & FLAG_OVERRIDE))
            instruction->flags &= 255 & ~FLAG_OVERRIDE;
    return KEEP;
}

const Lowering non_finite_constants = {
    .name = "non-finite constants",
    .start = find_non_finite,
    .wants = find_entry_uses,
    .enter = store_initial_values,
    .rewrite = replace_non_finite,
};
