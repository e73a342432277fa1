// Skips the writes of an invocation that an emulated `discard` has made a helper, or that only
// stays for the sake of barriers. Only the write is
// masked: its operands, derivatives among them, are computed outside.
#include "lower/harden_steps.h"

// A loop may wait for an atomic update that a helper never makes. One that has asked for this many
// results is taken to be stuck, and terminates.
enum { MOST_SKIPPED_UPDATES = 4096 };

typedef struct Masking {
    WriteMask mask;
    GlobalId skipped_updates;
    bool *is_used; // By old value, once an atomic update has asked.
} Masking;

static void *start_masking(Rewriter *r, const void *settings) {
    Module *module = r->module;
    Masking *masking = ALLOCATE(module->context, Masking, 1);
    *masking = (Masking){*(const WriteMask *)settings};
    bool *masked = masking->mask.functions;
    for (uint32_t i = module->order.count; i--;) {
        const Function *function = references_of(module, module->order.items[i]);
        for (uint32_t j = 0; j < function->reference_count; j++) {
            const Instruction *use = &function->code[function->references[j]];
            if (use->op == OP_CALL)
                masked[use->detail] |= masked[module->order.items[i]];
        }
    }
    return masking;
}

static bool needs_masks(Rewriter *r, void *state, const Function *function) {
    (void)function;
    Masking *masking = state;
    masking->is_used = NULL;
    return masking->mask.functions[r->function];
}

static bool is_result_used(const Rewriter *r, Masking *masking) {
    if (!masking->is_used) {
        masking->is_used = ALLOCATE_ZEROED(r->module->context, bool, r->old_count);
        for (const Instruction *user = r->old; user < r->old + r->old_count; user++)
            for (uint32_t i = 0; i < user->count; i++)
                if (!is_constant(operands_of(user)[i]) && user->op != OP_IGNORE)
                    masking->is_used[operands_of(user)[i]] = true;
    }
    return masking->is_used[r->position];
}

static void build_skip_update(Rewriter *r, GlobalId skipped_updates) {
    Builder *b = r->b;
    Value counter = emit_global(b, skipped_updates);
    Value before = emit_load(b, counter);
    Value count = emit2(b, OP_ADD, before, u32_constant(r->module, 1));
    emit_store(b, counter, count);
    Value most = u32_constant(r->module, MOST_SKIPPED_UPDATES);
    emit_statement(b, OP_IF, emit2(b, OP_GREATER, count, most));
    emit_statement(b, OP_TERMINATE, 0);
    emit_statement(b, OP_END_IF, 0);
}

// What a helper gets instead of an update's result: a compare-exchange seems to succeed, so that
// the usual retry loop ends, and any other gives the current value.
static Value emit_skipped_result(Rewriter *r, Masking *masking, const Instruction *update) {
    static const Helper skip_update = {"skip_update", build_skip_update, {NULL}};
    if (!masking->skipped_updates && !masking->mask.in_compute)
        masking->skipped_updates = add_zeroed_private(r->module, "skipped_updates", TYPE_U32);
    if (masking->skipped_updates)
        call_helper(r, &skip_update, masking->skipped_updates, TYPE_VOID, NULL, 0);
    if (update->op == OP_ATOMIC_COMPARE_EXCHANGE)
        return update->operands[1];
    if (update->op != OP_ATOMIC_COMPARE_EXCHANGE_WEAK)
        return emit_typed(r->b, OP_ATOMIC_LOAD, update->type, 0, update->operands[0], 0);
    Value success = bool_constant(r->module, true);
    return emit_typed(r->b, OP_CONSTRUCT, update->type, 0, update->operands[1], success);
}

static Value mask_write(Rewriter *r, void *state, Instruction *instruction) {
    Masking *masking = state;
    Builder *b = r->b;
    Space space = space_of(type_of(b, instruction->operands[0]));
    if (instruction->op != OP_TEXTURE_STORE && space != SPACE_STORAGE && space != SPACE_ADDRESS &&
        space != SPACE_TEXEL && space != SPACE_WORKGROUP)
        return KEEP;
    // From SPIR-V or GLSL it is always in a retry loop, which retired invocations skip. WGSL could
    // not declare a variable for its result.
    if (masking->mask.in_compute && instruction->op == OP_ATOMIC_COMPARE_EXCHANGE_WEAK)
        return KEEP;
    bool has_result = instruction->type != TYPE_VOID;
    Value result = has_result && is_result_used(r, masking)
                       ? emit_variable(b, intern_string(r->module, "updated"), instruction->type, 0)
                       : 0;
    Value discarded = emit_load(b, emit_global(b, masking->mask.flag));
    emit_statement(b, OP_IF, emit_typed(b, OP_NOT, TYPE_BOOL, 0, discarded, 0));
    Value written = emit_copy(b, instruction);
    if (result) {
        emit_store(b, result, written);
        emit_statement(b, OP_ELSE, 0);
        emit_store(b, result, emit_skipped_result(r, masking, instruction));
    }
    emit_statement(b, OP_END_IF, 0);
    if (result)
        return emit_load(b, result);
    return has_result ? zero_constant(r->module, instruction->type) : HANDLED;
}

const Lowering mask_writes = {
    .name = "mask_writes",
    .ops = OPS(OP_STORE, OP_STORE_SWIZZLE, OP_TEXTURE_STORE, OP_ATOMIC_STORE, OP_ATOMIC_ADD,
               OP_ATOMIC_SUB, OP_ATOMIC_MAX, OP_ATOMIC_MIN, OP_ATOMIC_AND, OP_ATOMIC_OR,
               OP_ATOMIC_XOR, OP_ATOMIC_EXCHANGE, OP_ATOMIC_COMPARE_EXCHANGE_WEAK,
               OP_ATOMIC_STORE_MIN, OP_ATOMIC_STORE_MAX, OP_ATOMIC_COMPARE_EXCHANGE),
    .start = start_masking,
    .wants = needs_masks,
    .rewrite = mask_write,
};
