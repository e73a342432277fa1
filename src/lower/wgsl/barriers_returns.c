// `if (index >= count) return;` before a barrier is not valid, but GPUs let the others go on
// without those that have left, and shaders rely on it. In WGSL nobody may leave, so they retire:
//
//     if index >= count { retired = true; }
//     if !anyone_remains() { return; }
//     ...
//     if !retired { tile[lane] = value; }
//     workgroupBarrier();
#include "ir/uses.h"
#include "lower/harden_steps.h"
#include "lower/wgsl/barriers.h"

typedef struct Retiring {
    const Waits *waits;
    FunctionId entry;
    GlobalId flag, count;
    Value last_wait; // In the entry point.
    uint32_t depth, loop_depth;
    bool has_retired; // Anywhere so far in the entry point,
    bool needs_vote;  // and since the last vote.
    bool *is_masked;  // By function.
} Retiring;

static Value last_wait_in(const Waits *waits, const Function *function) {
    Value last = function->count - 1;
    while (last && !instruction_waits(waits, &function->code[last], MAY_WAIT))
        last--;
    return last;
}

// Those who had retired would still take part in a subgroup's operations.
bool is_early_exit(const Waits *waits, FunctionId id, Value branch) {
    const Function *function = function_at(waits->module, id);
    if (!function->stage || function->code[branch].op != OP_IF)
        return false;
    Uses uses = {{0}};
    find_uses(waits->module, id, &uses);
    if (traits_of_set(&uses.ops) & NEEDS_SUBGROUP)
        return false;
    uint32_t loops = 0;
    bool returns = false;
    Value end = end_of_bracket(function, branch);
    for (Value value = 1; value < end; value++) {
        const Instruction *next = &function->code[value];
        loops += (uint32_t)(next->op == OP_LOOP) - (uint32_t)(next->op == OP_END_LOOP);
        if (value < branch)
            continue;
        if (instruction_waits(waits, next, MAY_WAIT) || (next->op == OP_RETURN && loops))
            return false;
        returns |= next->op == OP_RETURN;
    }
    return returns;
}

// The count only grows, so that nobody has to clear it between votes.
static void build_anyone_remains(Rewriter *r, GlobalId count) {
    Builder *b = r->b;
    Value pointer = emit_global(b, count);
    Value before = emit1(b, OP_WORKGROUP_UNIFORM_LOAD, pointer);
    emit_statement(b, OP_IF, emit1(b, OP_NOT, 1));
    emit2(b, OP_ATOMIC_ADD, pointer, u32_constant(r->module, 1));
    emit_statement(b, OP_END_IF, 0);
    Value after = emit1(b, OP_WORKGROUP_UNIFORM_LOAD, pointer);
    emit_statement(b, OP_RETURN, emit2(b, OP_NOT_EQUAL, before, after));
}

static Value load_retired(Builder *b, const Retiring *retiring) {
    return emit_load(b, emit_global(b, retiring->flag));
}

static void jump_if(Builder *b, Value condition, Op jump) {
    emit_statement(b, OP_IF, condition);
    emit_statement(b, jump, 0);
    emit_statement(b, OP_END_IF, 0);
}

static void return_if_all_retired(Rewriter *r, const Retiring *retiring) {
    static const Helper vote = {"anyone_remains", build_anyone_remains, {"has_retired"}};
    Value retired = load_retired(r->b, retiring);
    Value remains = call_helper(r, &vote, retiring->count, TYPE_BOOL, &retired, 1);
    jump_if(r->b, emit1(r->b, OP_NOT, remains), OP_RETURN);
}

// From `opening` to the end of the bracket that is open there.
static bool bracket_waits(const Rewriter *r, const Waits *waits, Value opening) {
    Function old = {.code = r->old, .count = r->old_count};
    for (Value value = end_of_bracket(&old, opening); value > opening; value--)
        if (instruction_waits(waits, &r->old[value], MAY_WAIT))
            return true;
    return false;
}

static Value rewrite_in_entry(Rewriter *r, Retiring *retiring, const Instruction *instruction) {
    Op op = instruction->op;
    retiring->depth += (uint32_t)opens_bracket(op) - (uint32_t)closes_bracket(op);
    retiring->loop_depth += (uint32_t)(op == OP_LOOP) - (uint32_t)(op == OP_END_LOOP);
    if (op == OP_RETURN && retiring->depth && !retiring->loop_depth &&
        r->position < retiring->last_wait) {
        emit_store(r->b, emit_global(r->b, retiring->flag), bool_constant(r->module, true));
        retiring->has_retired = retiring->needs_vote = true;
        return HANDLED;
    }
    if (!retiring->needs_vote || !closes_bracket(op) ||
        (retiring->depth && !bracket_waits(r, retiring->waits, r->position)))
        return KEEP;
    retiring->needs_vote = false;
    Value end = emit_copy(r->b, instruction);
    return_if_all_retired(r, retiring);
    return end;
}

// A loop might never end on what a retired invocation has computed, so it skips those it can.
static Value rewrite_for_retiring(Rewriter *r, void *state, Instruction *instruction) {
    Retiring *retiring = state;
    Value result =
        r->function == retiring->entry ? rewrite_in_entry(r, retiring, instruction) : KEEP;
    bool is_too_early = r->function == retiring->entry && !retiring->has_retired;
    if (instruction->op != OP_LOOP || is_too_early ||
        bracket_waits(r, retiring->waits, r->position))
        return result;
    emit_copy(r->b, instruction);
    jump_if(r->b, load_retired(r->b, retiring), OP_BREAK);
    return HANDLED;
}

static bool is_under_entry(Rewriter *r, void *state, const Function *function) {
    (void)function;
    return ((const Retiring *)state)->is_masked[r->function];
}

static const Lowering retirement = {
    .name = "early returns",
    .ops = OPS(OP_IF, OP_END_IF, OP_LOOP, OP_END_LOOP, OP_SWITCH, OP_END_SWITCH, OP_RETURN),
    .wants = is_under_entry,
    .rewrite = rewrite_for_retiring,
};

void retire_instead_of_returning(const Waits *waits, FunctionId id, GlobalId *flag) {
    Module *module = waits->module;
    if (!*flag)
        *flag = add_zeroed_private(module, "retired", TYPE_BOOL);
    Retiring retiring = {waits, id, *flag, add_workgroup_atomic(module, "votes"),
                         last_wait_in(waits, function_at(module, id))};
    retiring.is_masked = ALLOCATE_ZEROED(module->context, bool, module->functions.count);
    retiring.is_masked[id] = true;
    WriteMask mask = {retiring.flag, retiring.is_masked, .in_compute = true};
    run_step(module, (Pass[]){{&mask_writes, &mask}, {&retirement, &retiring}}, 2);
}
