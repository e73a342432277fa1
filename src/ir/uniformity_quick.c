#include "ir/uniformity.h"

// Invocations can part only inside a bracket, and meet again at its end unless some have returned.
// `reaches` is by function: whether it has such an operation, itself or through calls.
static bool may_part_in(const Function *function, uint32_t traits, const bool *reaches,
                        bool *is_reached) {
    uint32_t depth = 0;
    bool some_have_left = false;
    for (const Instruction *next = function->code; next < function->code + function->count;
         next++) {
        Op op = next->op;
        if (op > OP_CALL ? traits_of(op) & traits : op == OP_CALL && reaches[next->detail]) {
            if (depth || some_have_left)
                return true;
            *is_reached = true;
        }
        depth += (uint32_t)(opens_bracket(op) - closes_bracket(op));
        some_have_left |= depth && (op == OP_RETURN || op == OP_UNREACHABLE);
    }
    return false;
}

bool may_be_reached_apart(const Module *module, uint32_t traits) {
    bool *reaches = ALLOCATE_ZEROED(module->context, bool, module->functions.count);
    for (uint32_t i = 0; i < module->order.count; i++) {
        FunctionId id = module->order.items[i];
        if (may_part_in(function_at(module, id), traits, reaches, &reaches[id]))
            return true;
    }
    return false;
}
