// WGSL has only barriers that also wait for the workgroup.
//
// A memory barrier matters through something that another invocation can observe. If that is a
// barrier that waits, giving that one the memory barrier's kinds of memory says the same. If it
// could be an atomic or coherent memory, nothing in WGSL does.
#include "ir/expansions.h"
#include "lower/imported/steps.h"

typedef struct Fences {
    uint32_t written;  // The ORDERS_ bits of the kinds of memory that can change.
    uint32_t anywhere; // Those of memory barriers that are not beside one that waits.
} Fences;

static uint32_t orders_of_barrier(Op op) {
    switch (op) {
    case OP_WORKGROUP_BARRIER: return ORDERS_WORKGROUP;
    case OP_STORAGE_BARRIER: return ORDERS_STORAGE;
    case OP_TEXTURE_BARRIER: return ORDERS_TEXTURES;
    default: return 0;
    }
}

// What the waiting barriers in the run of barriers around `position` order.
static uint32_t orders_beside(const Function *function, Value position) {
    enum { FURTHEST = 8 };
    uint32_t orders = 0;
    for (int step = -1; step <= 1; step += 2) {
        Value other = position;
        for (uint32_t i = 0; i < FURTHEST && (other += (Value)step) < function->count; i++) {
            Op op = function->code[other].op;
            if (op != OP_MEMORY_BARRIER && !orders_of_barrier(op))
                break;
            orders |= orders_of_barrier(op);
        }
    }
    return orders;
}

static uint32_t changing_memory(const Module *module, const Global *global) {
    const TypeInfo *info = type_info(module, pointee_of(global->pointer));
    if (info->kind == KIND_TEXTURE)
        return info->texture.access == ACCESS_READ_WRITE ? ORDERS_TEXTURES : 0;
    if (space_of(global->pointer) == SPACE_WORKGROUP)
        return ORDERS_WORKGROUP;
    return space_of(global->pointer) == SPACE_STORAGE && (access_of(global->pointer) & ACCESS_WRITE)
               ? ORDERS_STORAGE
               : 0;
}

static void *find_lone_fences(Rewriter *r, const void *settings) {
    Module *module = r->module;
    Fences *fences = ALLOCATE_ZEROED(module->context, Fences, 1);
    bool can_signal = traits_of_set(settings) & IS_ATOMIC;
    for (GlobalId id = 1; id < module->globals.count; id++) {
        const Global *global = global_at(module, id);
        fences->written |= changing_memory(module, global);
        can_signal |= (global->qualifiers & (QUALIFIER_COHERENT | QUALIFIER_VOLATILE)) != 0;
    }
    for (uint32_t i = 0; i < module->order.count; i++) {
        const Function *function = function_at(module, module->order.items[i]);
        for (Value position = 1; position < function->count; position++) {
            const Instruction *fence = &function->code[position];
            if (fence->op != OP_MEMORY_BARRIER || !(fence->detail & fences->written) ||
                orders_beside(function, position))
                continue;
            if (can_signal && target_keeps(module, KEEPS_LONE_FENCES))
                return NULL;
            if (can_signal)
                refuse_for_target(module, fence->at,
                                  "a memory barrier that orders atomic or coherent accesses "
                                  "without waiting for the workgroup");
            fences->anywhere |= fence->detail & fences->written;
        }
    }
    return fences;
}

static Value rewrite_barrier(Rewriter *r, void *state, Instruction *instruction) {
    const Fences *fences = state;
    bool waits = instruction->op != OP_MEMORY_BARRIER;
    uint32_t beside = orders_beside(function_at(r->module, r->function), r->position) |
                      orders_of_barrier(instruction->op);
    uint32_t missing = (waits ? fences->anywhere : instruction->detail & fences->written) & ~beside;
    if (beside && missing)
        emit_control_barrier(r->b, missing);
    return waits ? KEEP : HANDLED;
}

const Lowering memory_barriers = {
    .name = "memory barriers",
    .ops = OPS(OP_MEMORY_BARRIER, OP_WORKGROUP_BARRIER, OP_STORAGE_BARRIER, OP_TEXTURE_BARRIER),
    .start = find_lone_fences,
    .rewrite = rewrite_barrier,
};
