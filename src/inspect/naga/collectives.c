// Barriers and subgroup operations, and what native GPUs have: rays and cooperative matrices.
#include "inspect/naga/exporter.h"
#include "ir/native.h"

// ---- Barriers ----

static void require_barrier(const Exporter *e) {
    e->body->summary->stages &= IN_WORKGROUPS;
    e->body->summary->requirements |= REQUIRES_BARRIER;
}

static NodeId export_barrier(Exporter *e, const Instruction *instruction) {
    static const char *const orders[] = {
        "",        "WORK_GROUP",           "STORAGE",           "STORAGE | WORK_GROUP",
        "TEXTURE", "WORK_GROUP | TEXTURE", "STORAGE | TEXTURE", "STORAGE | WORK_GROUP | TEXTURE"};
    Op op = instruction->op;
    require_barrier(e);
    if (op == OP_MEMORY_BARRIER)
        add_statement(e, "MemoryBarrier((\"$s\")),", orders[instruction->detail & 7]);
    else
        add_statement(e, "ControlBarrier((\"$s\")),",
                      op == OP_SUBGROUP_BARRIER ? "SUB_GROUP"
                                                : orders[1 << (op - OP_WORKGROUP_BARRIER)]);
    return 0;
}

static NodeId export_uniform_load(Exporter *e, const Instruction *instruction) {
    NodeId result = add_node(e, (NagaNode){instruction->type, BY_HANDLE, .is_given = true},
                             "WorkGroupUniformLoadResult(ty: $t)", instruction->type);
    require_barrier(e);
    add_statement(e, "WorkGroupUniformLoad(pointer: $e, result: $h),",
                  node_of(e, instruction->operands[0]), result);
    return result;
}

// ---- Subgroups ----

static NodeId add_subgroup_result(Exporter *e, Type type) {
    return add_node(e, (NagaNode){type, BY_HANDLE, .is_given = true, .is_blamed = true},
                    "SubgroupOperationResult(ty: $t)", type);
}

static NodeId add_reduction(Exporter *e, Op op, NodeId argument) {
    const char *name = operation_table[op].name + strlen("subgroup");
    const char *scan = *name == 'I' ? "InclusiveScan" : NULL;
    scan = *name == 'E' ? "ExclusiveScan" : scan;
    NodeId result = add_subgroup_result(e, node_at(e, argument)->type);
    add_statement(
        e, "SubgroupCollectiveOperation(op: $s, collective_op: $s, argument: $e, result: $h),",
        scan ? name + strlen("Exclusive") : name, scan ? scan : "Reduce", argument, result);
    return result;
}

static NodeId invocation_node(Exporter *e, Value index) {
    if (is_constant(index))
        return node_of(e, u32_constant(e->module, (uint32_t)constant_integer(e->module, index)));
    NodeId node = node_of(e, index);
    return node_at(e, node)->type == TYPE_U32
               ? node
               : add_node(e, (NagaNode){TYPE_U32}, "As(expr: $e, kind: Uint, convert: None)", node);
}

static NodeId export_gather(Exporter *e, const Instruction *instruction, NodeId argument) {
    Op op = instruction->op;
    const char *name = operation_table[op].name;
    NodeId index = instruction->count > 1 ? invocation_node(e, instruction->operands[1]) : 0;
    NodeId result = add_subgroup_result(e, instruction->type);
    if (op > OP_QUAD_BROADCAST)
        add_statement(e, "SubgroupGather(mode: QuadSwap($s)", name + strlen("quadSwap"));
    else
        add_statement(e, index ? "SubgroupGather(mode: $s($e)" : "SubgroupGather(mode: $s",
                      op == OP_QUAD_BROADCAST ? "QuadBroadcast" : name + strlen("subgroup"), index);
    add_statement(e, ", argument: $e, result: $h),", argument, result);
    return result;
}

// Naga has no subgroupElect. The first active invocation is the one with none before it.
static NodeId export_election(Exporter *e) {
    NodeId before =
        add_reduction(e, OP_SUBGROUP_EXCLUSIVE_ADD, node_of(e, u32_constant(e->module, 1)));
    NodeId zero = node_of(e, u32_constant(e->module, 0));
    return add_node(e, (NagaNode){TYPE_BOOL}, "Binary(op: Equal, left: $e, right: $e)", before,
                    zero);
}

NodeId export_collective(Exporter *e, const Instruction *instruction) {
    Op op = instruction->op;
    if (op == OP_WORKGROUP_UNIFORM_LOAD)
        return export_uniform_load(e, instruction);
    if (instruction->type == TYPE_VOID)
        return export_barrier(e, instruction);
    e->body->summary->stages &= IN_VERTEX | IN_FRAGMENT | IN_WORKGROUPS;
    if (op == OP_SUBGROUP_ELECT)
        return export_election(e);
    NodeId argument = node_of(e, instruction->operands[0]);
    if (op == OP_SUBGROUP_BALLOT) {
        NagaNode node = {instruction->type, .is_given = true, .is_blamed = true};
        NodeId result = add_node(e, node, "SubgroupBallotResult");
        add_statement(e, "SubgroupBallot(result: $h, predicate: $o),", result, argument);
        return result;
    }
    if (op == OP_SUBGROUP_BROADCAST_FIRST || op >= OP_SUBGROUP_BROADCAST)
        return export_gather(e, instruction, argument);
    return add_reduction(e, op, argument);
}

// ---- Rays ----

static NodeId export_hit(Exporter *e, const Instruction *instruction, NodeId query) {
    Op op = instruction->op;
    bool is_whole = op == OP_RAY_QUERY_COMMITTED || op == OP_RAY_QUERY_CANDIDATE;
    e->hit_vertices = is_whole ? e->hit_vertices : instruction->type;
    naga_type(e, instruction->type);
    return add_node(e, (NagaNode){instruction->type, BY_HANDLE}, "$s(query: $e, committed: $b)",
                    is_whole ? "RayQueryGetIntersection" : "RayQueryVertexPositions", query,
                    op == OP_RAY_QUERY_COMMITTED || op == OP_RAY_QUERY_COMMITTED_VERTICES);
}

static NodeId export_ray_statement(Exporter *e, const Instruction *instruction,
                                   const NodeId *given) {
    NodeId result = 0;
    const char *pattern = "RayQuery(query: $e, fun: Terminate),";
    switch (instruction->op) {
    case OP_RAY_QUERY_INITIALIZE:
        pattern =
            "RayQuery(query: $e, fun: Initialize(acceleration_structure: $e, descriptor: $e)),";
        break;
    case OP_RAY_QUERY_PROCEED:
        result = add_node(e, (NagaNode){TYPE_BOOL, .is_given = true, .is_blamed = true},
                          "RayQueryProceedResult");
        pattern = "RayQuery(query: $e, fun: Proceed(result: $h)),";
        break;
    case OP_RAY_QUERY_GENERATE:
        pattern = "RayQuery(query: $e, fun: GenerateIntersection(hit_t: $e)),";
        break;
    case OP_RAY_QUERY_CONFIRM: pattern = "RayQuery(query: $e, fun: ConfirmIntersection),"; break;
    case OP_TRACE_RAY:
        if (!is_constant(instruction->operands[3]) ||
            !is_zero_constant(e->module, instruction->operands[3]))
            refuse_for_naga(e, "a ray's own place in the shader binding table");
        pattern = "RayPipelineFunction(TraceRay(acceleration_structure: $e, descriptor: $e, "
                  "payload: $e)),";
        break;
    default: break;
    }
    add_statement(e, pattern, given[0], result ? result : given[1], given[2]);
    return result;
}

// ---- Cooperative matrices ----

static NodeId export_cooperative_access(Exporter *e, const Instruction *instruction) {
    static const char *const roles[] = {"A", "B", "C"};
    const Value *operands = instruction->operands;
    NagaSummary *summary = e->body->summary;
    NodeId pointer = export_access(e, operands[0], operands[1], 0);
    NodeId stride = node_of(e, operands[2]);
    summary->stages &= IN_COMPUTE;
    if (instruction->op == OP_COOPERATIVE_STORE) {
        NodeId blame = add_statement(
            e, "CooperativeStore(target: $e, data: (pointer: $w, stride: $e, row_major: $b)),",
            node_of(e, operands[3]), pointer, stride, instruction->detail);
        summary->blame = summary->blame ? summary->blame : blame;
        summary->requirements |= REQUIRES_COOPERATION;
        return 0;
    }
    Cooperative form = cooperative_form(type_info(e->module, instruction->type));
    const char *side = form.rows == 8 ? "Eight" : "Sixteen";
    return add_node(e, (NagaNode){instruction->type, BY_VALUE, REQUIRES_COOPERATION},
                    "CooperativeLoad(columns: $s, rows: $s, role: $s, "
                    "data: (pointer: $e, stride: $e, row_major: $b))",
                    side, side, roles[form.role], pointer, stride, instruction->detail);
}

NodeId export_native(Exporter *e, const Instruction *instruction) {
    Op op = instruction->op;
    if (op == OP_COOPERATIVE_LOAD || op == OP_COOPERATIVE_STORE)
        return export_cooperative_access(e, instruction);
    if (op < OP_RAY_QUERY_INITIALIZE || op > OP_COOPERATIVE_MULTIPLY_ADD ||
        op == OP_RAY_QUERY_FIELD)
        return export_expression(e, instruction);
    NodeId given[3] = {0};
    for (uint32_t i = 0; i < smaller_of(instruction->count, COUNT_OF(given)); i++)
        given[i] = node_of(e, instruction->operands[i]);
    if (op >= OP_RAY_QUERY_COMMITTED && op <= OP_RAY_QUERY_CANDIDATE_VERTICES)
        return export_hit(e, instruction, given[0]);
    if (op != OP_COOPERATIVE_MULTIPLY_ADD)
        return export_ray_statement(e, instruction, given);
    e->body->summary->stages &= IN_COMPUTE;
    NagaNode node = {instruction->type, node_at(e, given[2])->form, REQUIRES_COOPERATION};
    return add_node(e, node, "CooperativeMultiplyAdd(a: $e, b: $e, c: $e)", given[0], given[1],
                    given[2]);
}
