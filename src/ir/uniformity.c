// Goes through the functions, callees first (WGSL #uniformity-function). A requirement that depends
// on a non-uniform value fails; one that depends on the function's inputs becomes a demand on its
// callers. Most functions have no requirements, and most of the others have them only in flow that
// is plainly the caller's own, so few get a graph.
#include "ir/uniformity_graph.h"
#include "ir/uses.h"

enum { ALL_NEEDS = NEEDS_QUAD | NEEDS_SUBGROUP | NEEDS_WORKGROUP };

typedef ARRAY(Requirement) Requirements;

static Filter filter_of_builtin(const Instruction *builtin) {
    uint32_t traits = traits_of(builtin->op);
    if (traits & NEEDS_WORKGROUP)
        return FILTER_ERROR;
    uint32_t shift = traits & NEEDS_QUAD ? DERIVATIVE_FILTER_SHIFT : SUBGROUP_FILTER_SHIFT;
    return (Filter)((uint32_t)builtin->flags >> shift & 3);
}

// The argument that a builtin needs uniform too, as an input, or else FLOW_INPUT.
static uint32_t uniform_argument_of(Op op) {
    if (op == OP_WORKGROUP_UNIFORM_LOAD)
        return value_input(0);
    if (op == OP_SUBGROUP_SHUFFLE_UP || op == OP_SUBGROUP_SHUFFLE_DOWN ||
        op == OP_SUBGROUP_SHUFFLE_XOR)
        return value_input(1);
    return FLOW_INPUT;
}

// Without its node. The filter is FILTER_OFF if the builtin or CALL requires nothing of the input.
static Requirement requirement_on(const Uniformity *analysis, FunctionId id, Value value,
                                  uint32_t input) {
    const Instruction *instruction = &function_at(analysis->module, id)->code[value];
    Requirement requirement = {id, value, input, FILTER_OFF};
    if (instruction->op == OP_CALL) {
        const Requirement **demands = analysis->summaries[instruction->detail].demands;
        requirement.inner = demands ? demands[input] : NULL;
        requirement.filter = requirement.inner ? requirement.inner->filter : FILTER_OFF;
    } else if (input == FLOW_INPUT || input == uniform_argument_of(instruction->op)) {
        requirement.filter = filter_of_builtin(instruction);
    }
    return requirement;
}

static bool requires_arguments(const Uniformity *analysis, const Instruction *instruction) {
    return instruction->op == OP_CALL ? analysis->summaries[instruction->detail].demands_arguments
                                      : uniform_argument_of(instruction->op) != FLOW_INPUT;
}

static void make_room_for_demands(Uniformity *analysis, FunctionId id) {
    analysis->summaries[id].demands =
        ALLOCATE_ZEROED(analysis->module->context, const Requirement *,
                        input_count_of(function_at(analysis->module, id)));
}

// ---- Without a graph ----

static bool has_requirements(Uniformity *analysis, FunctionId id) {
    const Function *function = function_at(analysis->module, id);
    if (share_ops(&function->ops, &analysis->collective))
        return true;
    if (!has_op(&function->ops, OP_CALL))
        return false;
    references_of(analysis->module, id);
    for (uint32_t i = 0; i < function->reference_count; i++) {
        const Instruction *use = &function->code[function->references[i]];
        if (use->op == OP_CALL && analysis->summaries[use->detail].demands)
            return true;
    }
    return false;
}

// Outside all brackets and before any return, the flow is the caller's. Returns whether all the
// function's requirements are on that, and then makes the gravest its demand.
static bool settle_plain_function(Uniformity *analysis, FunctionId id, const OpSet *watched) {
    const Function *function = function_at(analysis->module, id);
    Requirement gravest = {.filter = FILTER_OFF};
    uint32_t depth = 0;
    bool has_returned = false;
    for (Value value = 1; value < function->count; value++) {
        Op op = function->code[value].op;
        if (!has_op(watched, op))
            continue;
        if (op != OP_CALL && !has_op(&analysis->collective, op)) {
            depth += (uint32_t)opens_bracket(op) - (uint32_t)closes_bracket(op);
            has_returned |= !opens_bracket(op) && !closes_bracket(op);
            continue;
        }
        Requirement requirement = requirement_on(analysis, id, value, FLOW_INPUT);
        if (requirement.filter == FILTER_OFF)
            continue;
        if (depth || has_returned || requires_arguments(analysis, &function->code[value]))
            return false;
        if (requirement.filter < gravest.filter)
            gravest = requirement;
    }
    if (gravest.filter != FILTER_OFF && !function->stage) {
        gravest.node = start_node(function);
        make_room_for_demands(analysis, id);
        analysis->summaries[id].demands[FLOW_INPUT] =
            copy_bytes(analysis->module->context, &gravest, sizeof gravest);
    }
    return true;
}

// ---- With a graph ----

static Requirements list_requirements(Uniformity *analysis, FunctionId id) {
    const FlowGraph *graph = flow_graph_of(analysis, id);
    Requirements list = {0};
    for (uint32_t i = 0; i < graph->sites.count; i++) {
        FlowSite site = graph->sites.items[i];
        const Instruction *instruction = &graph->function->code[site.instruction];
        uint32_t inputs =
            1 + (requires_arguments(analysis, instruction) ? 2 * instruction->count : 0);
        for (uint32_t input = 0; input < inputs; input++) {
            Requirement requirement = requirement_on(analysis, id, site.instruction, input);
            if (requirement.filter != FILTER_OFF)
                requirement.node = node_for_input(graph, site, input);
            if (requirement.node)
                ARRAY_PUSH(analysis->module->context, &list, requirement);
        }
    }
    return list;
}

// The input that a node stands for, or UINT32_MAX.
static uint32_t input_of_node(const Function *function, FlowNode node) {
    if (node <= function->parameter_count)
        return value_input(node - 1);
    if (node == start_node(function))
        return FLOW_INPUT;
    uint32_t parameter = node - contents_node(function, 0);
    return parameter < function->parameter_count ? contents_input(parameter) : UINT32_MAX;
}

// The gravest go first, so the first requirement to reach an input is the one that demands it.
static void search_requirements(Uniformity *analysis, FunctionId id, const Requirements *list) {
    FlowSummary *summary = &analysis->summaries[id];
    const Function *function = summary->graph->function;
    make_room_for_demands(analysis, id);
    summary->demands_arguments = false;
    begin_flow_search(analysis, summary->graph);
    for (uint32_t filter = FILTER_ERROR; filter < FILTER_OFF; filter++) {
        for (uint32_t i = 0; i < list->count; i++) {
            if (list->items[i].filter != (Filter)filter)
                continue;
            uint32_t first = analysis->reached.count;
            search_flow_from(analysis, list->items[i].node);
            for (uint32_t j = first; !function->stage && j < analysis->reached.count; j++) {
                uint32_t input = input_of_node(function, analysis->reached.items[j]);
                if (input == UINT32_MAX)
                    continue;
                summary->demands[input] = &list->items[i];
                summary->demands_arguments |= input != FLOW_INPUT;
            }
        }
    }
}

static void settle_with_graph(Uniformity *analysis, FunctionId id, UniformityFailures *failures) {
    Requirements list = list_requirements(analysis, id);
    if (!list.count)
        return;
    do
        search_requirements(analysis, id, &list);
    while (settle_unknown_effects(analysis));
    if (!analysis->sources.count)
        return;
    const FlowNode *causes = find_flow_causes(analysis);
    for (uint32_t i = 0; i < list.count; i++)
        if (causes[list.items[i].node])
            ARRAY_PUSH(analysis->module->context, failures,
                       (UniformityFailure){&list.items[i], causes[list.items[i].node], analysis});
}

// ---- The module ----

static OpSet ops_with_traits(const OpSet *ops, uint32_t traits) {
    OpSet chosen = {{0}};
    for (uint32_t i = 0; i < COUNT_OF(ops->words); i++)
        for (uint64_t bits = ops->words[i]; bits; bits &= bits - 1)
            if (traits_of((Op)(i * 64 + lowest_bit(bits))) & traits)
                chosen.words[i] |= bits & (~bits + 1);
    return chosen;
}

static void analyse_scope(Module *module, const OpSet *present, uint32_t needs,
                          UniformityFailures *failures) {
    static const Op structure[] = {OP_IF,          OP_END_IF,     OP_LOOP,   OP_END_LOOP,
                                   OP_SWITCH,      OP_END_SWITCH, OP_RETURN, OP_TERMINATE,
                                   OP_UNREACHABLE, OP_CALL};
    OpSet collective = ops_with_traits(present, needs);
    if (!share_ops(&collective, &collective))
        return;
    OpSet watched = collective;
    for (uint32_t i = 0; i < COUNT_OF(structure); i++)
        add_op(&watched, structure[i]);
    Uniformity *analysis = ALLOCATE(module->context, Uniformity, 1);
    *analysis =
        (Uniformity){module, needs == NEEDS_SUBGROUP, collective,
                     ALLOCATE_ZEROED(module->context, FlowSummary, module->functions.count)};
    for (uint32_t i = 0; i < module->order.count; i++) {
        FunctionId id = module->order.items[i];
        if (has_requirements(analysis, id) && !settle_plain_function(analysis, id, &watched))
            settle_with_graph(analysis, id, failures);
    }
}

UniformityFailures find_uniformity_failures(Module *module) {
    UniformityFailures failures = {0};
    OpSet ops = ops_of_module(module);
    OpSet present = ops_with_traits(&ops, ALL_NEEDS);
    if (!share_ops(&present, &present))
        return failures;
    if (module->context->options->missing_features & KRAIT_FEATURE_SUBGROUP_UNIFORMITY) {
        analyse_scope(module, &present, ALL_NEEDS, &failures);
    } else {
        analyse_scope(module, &present, NEEDS_QUAD | NEEDS_WORKGROUP, &failures);
        analyse_scope(module, &present, NEEDS_SUBGROUP, &failures);
    }
    return failures;
}
