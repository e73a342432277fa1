// WGSL wants proof that the whole workgroup comes to a barrier together, and takes whatever was
// read from writable memory to differ between invocations. Where we know that a condition does not,
// it goes through workgroupUniformLoad:
//
//     while (remaining > 0) {            while shared(remaining > 0) {
//         barrier();                         workgroupBarrier();
//
// We know that when it decides whether a barrier is reached, or when it comes only from plain loads
// at addresses that are the same for all: those cannot differ without a data race.
#include "lower/wgsl/barriers.h"

#include "ir/uniformity_graph.h"
#include "lower/wgsl/steps.h"

// A round analyses the whole module, and repairs one condition before each barrier.
enum { MOST_ROUNDS = 64 };

typedef struct Repair {
    Waits waits;
    GlobalId mailbox;
    GlobalId retired;  // The flag, once an entry point needs it.
    IdArray *branches; // By function: those whose condition is to be shared.
} Repair;

// ---- Sharing ----

GlobalId add_workgroup_atomic(Module *module, const char *name) {
    Type pointer = pointer_to(atomic_type(module, TYPE_U32), SPACE_WORKGROUP, ACCESS_READ_WRITE);
    return add_global(module, (Global){intern_string(module, name), pointer, NOWHERE});
}

static void build_shared_value(Rewriter *r, GlobalId mailbox) {
    Builder *b = r->b;
    Value pointer = emit_global(b, mailbox);
    bool may_have_retired = function_at(r->module, r->function)->parameter_count > 1;
    if (may_have_retired)
        emit_statement(b, OP_IF, emit1(b, OP_NOT, 2));
    emit2(b, OP_ATOMIC_STORE, pointer, emit_convert(b, 1, TYPE_U32));
    if (may_have_retired)
        emit_statement(b, OP_END_IF, 0);
    Value shared = emit1(b, OP_WORKGROUP_UNIFORM_LOAD, pointer);
    emit_statement(b, OP_RETURN, emit_convert(b, shared, type_of(b, 1)));
}

static bool is_listed(const IdArray *list, Value value) {
    for (uint32_t i = 0; i < list->count; i++)
        if (list->items[i] == value)
            return true;
    return false;
}

static Value share_condition(Rewriter *r, void *state, Instruction *branch) {
    static const Helper share = {
        "same_for_workgroup", build_shared_value, {"value", "has_retired"}};
    Repair *repair = state;
    if (!is_listed(&repair->branches[r->function], r->position))
        return KEEP;
    if (!repair->mailbox)
        repair->mailbox = add_workgroup_atomic(r->module, "mailbox");
    Value arguments[] = {branch->operands[0],
                         repair->retired ? emit_load(r->b, emit_global(r->b, repair->retired)) : 0};
    branch->operands[0] = call_helper(r, &share, repair->mailbox, type_of(r->b, arguments[0]),
                                      arguments, 1 + (repair->retired != 0));
    return KEEP;
}

static bool has_branches_to_share(Rewriter *r, void *state, const Function *function) {
    (void)function;
    const Repair *repair = state;
    return r->function < repair->waits.function_count && repair->branches[r->function].count;
}

static const Lowering sharing = {
    .name = "uniform barriers",
    .ops = OPS(OP_IF, OP_SWITCH, OP_BREAK_IF, OP_BREAK_UNLESS),
    .wants = has_branches_to_share,
    .rewrite = share_condition,
};

// ---- Finding the conditions ----

typedef struct Branch {
    FunctionId function;
    Value position;
} Branch;

static bool is_about_barrier(const Module *module, const Requirement *requirement) {
    while (requirement->inner)
        requirement = requirement->inner;
    const Function *function = function_at(module, requirement->function);
    return traits_of(function->code[requirement->instruction].op) & NEEDS_WORKGROUP;
}

// The failure is about an argument. This is the condition in a callee that rests on it.
static Branch branch_on_argument(Uniformity *analysis, const Requirement *requirement) {
    for (; requirement->inner; requirement = requirement->inner) {
        const Requirement *inner = requirement->inner;
        FlowGraph *graph = flow_graph_of(analysis, inner->function);
        const Instruction *code = graph->function->code;
        begin_flow_search(analysis, graph);
        search_flow_from(analysis, inner->node);
        Branch branch = {inner->function};
        FlowNode node = input_node(graph->function, requirement->input);
        for (FlowNode user; node != inner->node; node = user) {
            user = graph->nodes.items[node].parent;
            if (user < graph->function->count && is_flow_condition(code[user].op) &&
                code[user].operands[0] == node)
                branch.position = user;
        }
        if (branch.position && inner->input == FLOW_INPUT)
            return branch;
    }
    return (Branch){0};
}

static Branch branch_behind(const Module *module, const UniformityFailure *failure) {
    const Requirement *requirement = failure->requirement;
    if (requirement->input != FLOW_INPUT)
        return branch_on_argument(failure->analysis, requirement);
    const Function *function = function_at(module, requirement->function);
    bool is_branch =
        failure->cause < function->count && is_flow_condition(function->code[failure->cause].op);
    return (Branch){requirement->function, is_branch ? failure->cause : 0};
}

static bool comes_from_plain_loads(Uniformity *analysis, Branch branch) {
    FlowGraph *graph = flow_graph_of(analysis, branch.function);
    const Function *function = graph->function;
    begin_flow_search(analysis, graph);
    search_flow_from(analysis, function->code[branch.position].operands[0]);
    for (uint32_t i = 0; i < analysis->sources.count; i++) {
        FlowNode source = analysis->sources.items[i];
        if (source >= function->count || function->code[source].op != OP_LOAD)
            return false;
        Space space = space_of(function->code[function->code[source].operands[0]].type);
        if (space != SPACE_WORKGROUP && space != SPACE_STORAGE)
            return false;
    }
    for (uint32_t input = FLOW_INPUT + 1; !function->stage && input < input_count_of(function);
         input++)
        if (graph->nodes.items[input_node(function, input)].parent)
            return false;
    return !analysis->unknowns.count;
}

COLD static _Noreturn void refuse_barrier(Module *module, const Requirement *requirement,
                                          Branch branch) {
    while (requirement->inner)
        requirement = requirement->inner;
    report(module->context, KRAIT_ERROR,
           span_at(function_at(module, requirement->function)->code[requirement->instruction].at),
           "a barrier that only some invocations may come to cannot be written in WGSL");
    if (branch.position)
        report(module->context, KRAIT_NOTE,
               span_at(function_at(module, branch.function)->code[branch.position].at),
               "they may part here");
    leave(module->context);
}

// Returns whether there was anything to repair. One repair may show the need for another.
static bool repair_some(Module *module, Repair *repair) {
    UniformityFailures failures = find_uniformity_failures(module);
    for (uint32_t i = 0; i < repair->waits.function_count; i++)
        repair->branches[i].count = 0;
    const UniformityFailure *unsound = NULL;
    bool shares = false;
    for (uint32_t i = 0; i < failures.count; i++) {
        const UniformityFailure *failure = &failures.items[i];
        if (!is_about_barrier(module, failure->requirement))
            continue;
        Branch branch = branch_behind(module, failure);
        if (branch.position && is_listed(&repair->branches[branch.function], branch.position))
            continue;
        bool is_plain = branch.position && comes_from_plain_loads(failure->analysis, branch);
        if (branch.position && !is_plain &&
            is_early_exit(&repair->waits, branch.function, branch.position)) {
            retire_instead_of_returning(&repair->waits, branch.function, &repair->retired);
            return true;
        }
        if (is_plain || (branch.position &&
                         decides_a_barrier(&repair->waits, function_at(module, branch.function),
                                           branch.position))) {
            ARRAY_PUSH(module->context, &repair->branches[branch.function], branch.position);
            shares = true;
        } else if (!unsound) {
            unsound = failure;
        }
    }
    if (shares)
        run_step(module, &(Pass){&sharing, repair}, 1);
    else if (unsound && module->context->options->target == KRAIT_WGSL)
        refuse_barrier(module, unsound->requirement, branch_behind(module, unsound));
    return shares;
}

void make_barriers_uniform(Module *module) {
    OpSet ops = ops_of_module(module);
    if (!has_op(&ops, OP_WORKGROUP_BARRIER) && !has_op(&ops, OP_STORAGE_BARRIER) &&
        !has_op(&ops, OP_TEXTURE_BARRIER))
        return;
    if (!may_be_reached_apart(module, NEEDS_WORKGROUP))
        return;
    make_last_breaks_returns(module);
    Repair repair = {find_waits(module)};
    repair.branches = ALLOCATE_ZEROED(module->context, IdArray, module->functions.count);
    uint32_t rounds = 0;
    while (rounds <= MOST_ROUNDS && repair_some(module, &repair))
        rounds++;
    if (rounds > MOST_ROUNDS && module->context->options->target == KRAIT_WGSL)
        fail(module->context, span_at(NOWHERE),
             "a barrier behind more than %d conditions that may differ cannot be written in WGSL",
             MOST_ROUNDS);
}
