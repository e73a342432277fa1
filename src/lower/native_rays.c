// Ray queries and traceRay.
//
// Vulkan leaves a ray query undefined if its calls come out of order, or if its ray is not finite.
// So each query gets a companion variable, with how far it has got and its ray's range, and each
// call becomes a function that looks there first. A pointer parameter gets a companion too.
#include "lower/native.h"

#include "ir/native.h"

enum { UNSTARTED, STARTED, HAS_CANDIDATE, FINISHED };
enum { STATE_PHASE, STATE_T_MIN, STATE_T_MAX };

typedef struct RayLowering {
    bool guards;
    Type state;
    IdArray companions; // By the new value of a query's variable or parameter.
} RayLowering;

// The parameters of the functions below, where there is a companion.
enum { QUERY = 1, STATE, THIRD, FOURTH };

static Value emit_field(Builder *b, HitMember member, uint32_t which) {
    Type type = ray_query_result_type(b->module, OP_RAY_QUERY_FIELD, member);
    return emit_typed(b, OP_RAY_QUERY_FIELD, type, member | which, QUERY, 0);
}

static Value emit_is(Builder *b, Value value, Op comparison, uint32_t number) {
    return emit2(b, comparison, value, u32_constant(b->module, number));
}

static Value emit_state(Builder *b, uint32_t member) {
    return emit_load(b, emit_member(b, STATE, member));
}

static void set_state(Builder *b, uint32_t member, Value value) {
    emit_store(b, emit_member(b, STATE, member), value);
}

static void begin_if_phase(Builder *b, Op comparison, uint32_t phase) {
    emit_statement(b, OP_IF, emit_is(b, emit_state(b, STATE_PHASE), comparison, phase));
}

static void begin_if_kind(Builder *b, uint32_t which, uint32_t kind) {
    emit_statement(b, OP_IF, emit_is(b, emit_field(b, HIT_KIND, which), OP_EQUAL, kind));
}

static void end_ifs(Builder *b, uint32_t count) {
    for (; count; count--)
        emit_statement(b, OP_END_IF, 0);
}

// ---- A ray ----

// By the exponent's bits, which a compiler that assumes finite floats cannot fold away.
static Value emit_is_finite(Builder *b, Value vector) {
    enum { VEC3U = VECTOR_TYPE(TYPE_U32, 3), EXPONENT = 0x7F800000 };
    Value mask = integer_constant(b->module, VEC3U, EXPONENT);
    Value exponent = emit2(b, OP_AND, emit_bitcast(b, vector, VEC3U), mask);
    return emit1(b, OP_ALL, emit2(b, OP_NOT_EQUAL, exponent, mask));
}

static Value emit_is_valid_ray(Builder *b, Value ray) {
    // At most one flag of each set: how opacity is decided, which faces go, which geometry goes.
    static const uint32_t exclusive_flags[] = {0xC3, 0x130, 0x300};
    Value least = emit_member(b, ray, RAY_T_MIN);
    Value valid = emit2(b, OP_GREATER_EQUAL, least, zero_constant(b->module, TYPE_F32));
    valid = emit2(b, OP_AND, valid, emit2(b, OP_LESS_EQUAL, least, emit_member(b, ray, RAY_T_MAX)));
    for (uint32_t member = RAY_ORIGIN; member <= RAY_DIRECTION; member++)
        valid = emit2(b, OP_AND, valid, emit_is_finite(b, emit_member(b, ray, member)));
    for (uint32_t i = 0; i < COUNT_OF(exclusive_flags); i++) {
        Value flags = emit_is(b, emit_member(b, ray, RAY_FLAGS), OP_AND, exclusive_flags[i]);
        valid = emit2(b, OP_AND, valid,
                      emit_is(b, emit1(b, OP_COUNT_ONE_BITS, flags), OP_LESS_EQUAL, 1));
    }
    return valid;
}

static void build_ray_check(Rewriter *r, uint32_t variant) {
    (void)variant;
    emit_statement(r->b, OP_RETURN, emit_is_valid_ray(r->b, 1));
}

static Value call_ray_check(Rewriter *r, Value ray) {
    static const Helper helper = {"is_valid_ray", build_ray_check, {"ray"}};
    return call_helper(r, &helper, 0, TYPE_BOOL, &ray, 1);
}

// ---- Steering a query ----

static void build_initialize(Rewriter *r, uint32_t variant) {
    (void)variant;
    Builder *b = r->b;
    set_state(b, STATE_PHASE, u32_constant(r->module, UNSTARTED));
    emit_statement(b, OP_IF, call_ray_check(r, FOURTH));
    emit_list(b, OP_RAY_QUERY_INITIALIZE, TYPE_VOID, 0, (Value[]){QUERY, THIRD, FOURTH}, 3);
    set_state(b, STATE_PHASE, u32_constant(r->module, STARTED));
    set_state(b, STATE_T_MIN, emit_member(b, FOURTH, RAY_T_MIN));
    set_state(b, STATE_T_MAX, emit_member(b, FOURTH, RAY_T_MAX));
    end_ifs(b, 1);
}

static void build_proceed(Rewriter *r, uint32_t variant) {
    (void)variant;
    Builder *b = r->b;
    Value phase = emit_state(b, STATE_PHASE);
    Value is_started = emit_is(b, phase, OP_EQUAL, STARTED);
    emit_statement(b, OP_IF,
                   emit2(b, OP_OR, is_started, emit_is(b, phase, OP_EQUAL, HAS_CANDIDATE)));
    Value has_candidate = emit_typed(b, OP_RAY_QUERY_PROCEED, TYPE_BOOL, 0, QUERY, 0);
    Value finished = u32_constant(r->module, FINISHED);
    set_state(b, STATE_PHASE,
              emit3(b, OP_SELECT, finished, u32_constant(r->module, HAS_CANDIDATE), has_candidate));
    emit_statement(b, OP_RETURN, has_candidate);
    end_ifs(b, 1);
    emit_statement(b, OP_RETURN, bool_constant(r->module, false));
}

// The hit must be within the ray's range, which ends at the nearest hit so far.
static void build_generate(Rewriter *r, uint32_t variant) {
    (void)variant;
    Builder *b = r->b;
    begin_if_phase(b, OP_EQUAL, HAS_CANDIDATE);
    begin_if_kind(b, 0, CANDIDATE_BOX);
    Value end =
        emit_variable(b, intern_string(r->module, "end"), TYPE_F32, emit_state(b, STATE_T_MAX));
    emit_statement(b, OP_IF,
                   emit_is(b, emit_field(b, HIT_KIND, OF_COMMITTED), OP_NOT_EQUAL, HITS_NOTHING));
    emit_store(b, end, emit_field(b, HIT_T, OF_COMMITTED));
    end_ifs(b, 1);
    Value is_past_start = emit2(b, OP_GREATER_EQUAL, THIRD, emit_state(b, STATE_T_MIN));
    emit_statement(
        b, OP_IF,
        emit2(b, OP_AND, is_past_start, emit2(b, OP_LESS_EQUAL, THIRD, emit_load(b, end))));
    emit_typed(b, OP_RAY_QUERY_GENERATE, TYPE_VOID, 0, QUERY, THIRD);
    end_ifs(b, 3);
}

static void build_confirm(Rewriter *r, uint32_t variant) {
    (void)variant;
    begin_if_phase(r->b, OP_EQUAL, HAS_CANDIDATE);
    begin_if_kind(r->b, 0, CANDIDATE_TRIANGLE);
    emit_statement(r->b, OP_RAY_QUERY_CONFIRM, QUERY);
    end_ifs(r->b, 2);
}

static void build_terminate(Rewriter *r, uint32_t variant) {
    (void)variant;
    begin_if_phase(r->b, OP_EQUAL, HAS_CANDIDATE);
    emit_statement(r->b, OP_RAY_QUERY_TERMINATE, QUERY);
    set_state(r->b, STATE_PHASE, u32_constant(r->module, FINISHED));
    end_ifs(r->b, 1);
}

// ---- Reading a query. The variant is OF_COMMITTED or not, and GUARDED or not. ----

enum { GUARDED = 1 };

// Returns how many IFs it has opened.
static uint32_t begin_if_readable(Builder *b, uint32_t variant) {
    if (variant & GUARDED)
        begin_if_phase(b, variant & OF_COMMITTED ? OP_GREATER_EQUAL : OP_EQUAL, HAS_CANDIDATE);
    return variant & GUARDED;
}

static void copy_field(Builder *b, Value hit, HitMember member, uint32_t which) {
    Value field = emit_field(b, member, which);
    emit_store(b, emit_member(b, hit, member), field);
}

// A member that the kind of hit does not have stays zero.
static void build_intersection(Rewriter *r, uint32_t variant) {
    Builder *b = r->b;
    Module *module = r->module;
    uint32_t which = variant & OF_COMMITTED;
    Type type = ray_intersection_type(module);
    Value hit = emit_variable(b, intern_string(module, "hit"), type, zero_constant(module, type));
    uint32_t open_count = begin_if_readable(b, variant);
    Value kind = emit_field(b, HIT_KIND, which);
    if (!which) {
        Value is_triangle = emit_is(b, kind, OP_EQUAL, CANDIDATE_TRIANGLE);
        Value box = u32_constant(module, HITS_BOX);
        kind = emit3(b, OP_SELECT, box, u32_constant(module, HITS_TRIANGLE), is_triangle);
    }
    emit_store(b, emit_member(b, hit, HIT_KIND), kind);
    emit_statement(b, OP_IF, emit_is(b, kind, OP_NOT_EQUAL, HITS_NOTHING));
    for (uint32_t member = which ? HIT_T : HIT_INSTANCE_CUSTOM_DATA; member < HIT_MEMBER_COUNT;
         member++)
        if (member != HIT_BARYCENTRICS && member != HIT_FRONT_FACE)
            copy_field(b, hit, (HitMember)member, which);
    emit_statement(b, OP_IF, emit_is(b, kind, OP_EQUAL, HITS_TRIANGLE));
    if (!which)
        copy_field(b, hit, HIT_T, which);
    copy_field(b, hit, HIT_BARYCENTRICS, which);
    copy_field(b, hit, HIT_FRONT_FACE, which);
    end_ifs(b, open_count + 2);
    emit_statement(b, OP_RETURN, emit_load(b, hit));
}

static void build_vertices(Rewriter *r, uint32_t variant) {
    Builder *b = r->b;
    uint32_t which = variant & OF_COMMITTED;
    Op op = which ? OP_RAY_QUERY_COMMITTED_VERTICES : OP_RAY_QUERY_CANDIDATE_VERTICES;
    Type type = ray_query_result_type(r->module, op, 0);
    begin_if_readable(b, variant);
    begin_if_kind(b, which, which ? HITS_TRIANGLE : CANDIDATE_TRIANGLE);
    emit_statement(b, OP_RETURN, emit_typed(b, op, type, 0, QUERY, 0));
    end_ifs(b, 2);
    emit_statement(b, OP_RETURN, zero_constant(r->module, type));
}

// In the order of their operations.
static const Helper query_helpers[] = {
    {"ray_query_initialize", build_initialize, {"query", "state", "scene", "ray"}},
    {"ray_query_proceed", build_proceed, {"query", "state"}},
    {"ray_query_generate", build_generate, {"query", "state", "t"}},
    {"ray_query_confirm", build_confirm, {"query", "state"}},
    {"ray_query_terminate", build_terminate, {"query", "state"}},
    {"committed_intersection", build_intersection, {"query", "state"}},
    {"candidate_intersection", build_intersection, {"query", "state"}},
    {"committed_vertices", build_vertices, {"query", "state"}},
    {"candidate_vertices", build_vertices, {"query", "state"}},
};

// ---- Companions ----

static bool points_to_query(const Module *module, Type type) {
    return kind_of(module, pointee_of(type)) == KIND_RAY_QUERY;
}

static void set_companion(Rewriter *r, RayLowering *rays, Value query, Value companion) {
    while (rays->companions.count <= query)
        ARRAY_PUSH(r->module->context, &rays->companions, 0);
    rays->companions.items[query] = companion;
}

static Value companion_of(const Rewriter *r, const RayLowering *rays, Value query) {
    return rays->companions.items[pointer_root(r->b->code, query)];
}

// The companions follow all the other parameters.
static bool add_companion_parameters(Rewriter *r, void *state) {
    RayLowering *rays = state;
    Function *function = function_at(r->module, r->function);
    uint32_t count = function->parameter_count;
    if (!rays->guards)
        return false;
    Parameter *parameters = ALLOCATE(r->module->context, Parameter, 2 * count);
    for (uint32_t i = 0; i < count; i++) {
        parameters[i] = function->parameters[i];
        r->map[i + 1] = i + 1;
        if (!points_to_query(r->module, parameters[i].type))
            continue;
        parameters[function->parameter_count++] =
            (Parameter){intern_string(r->module, "state"),
                        with_pointee(parameters[i].type, rays->state), parameters[i].at};
        set_companion(r, rays, i + 1, function->parameter_count);
    }
    function->parameters = parameters;
    emit_parameters(r->b);
    return true;
}

static Value pass_companions(Rewriter *r, const RayLowering *rays, const Instruction *call) {
    Value *arguments = ALLOCATE(r->module->context, Value, 2 * call->count);
    uint32_t count = call->count;
    for (uint32_t i = 0; i < call->count; i++) {
        arguments[i] = operands_of(call)[i];
        if (points_to_query(r->module, type_of(r->b, arguments[i])))
            arguments[count++] = companion_of(r, rays, arguments[i]);
    }
    return emit_call(r->b, call->detail, arguments, count);
}

static Value declare_query(Rewriter *r, RayLowering *rays, const Instruction *variable) {
    Value query = emit_copy(r->b, variable);
    Name name = intern_string(r->module, "state");
    set_companion(r, rays, query,
                  emit_variable(r->b, name, rays->state, zero_constant(r->module, rays->state)));
    return query;
}

// ---- The hooks ----

static Value call_query_helper(Rewriter *r, const RayLowering *rays,
                               const Instruction *instruction) {
    Op op = instruction->op;
    const Value *given = instruction->operands;
    Value arguments[] = {given[0], rays->guards ? companion_of(r, rays, given[0]) : 0, given[1],
                         given[2]};
    bool is_committed = op == OP_RAY_QUERY_COMMITTED || op == OP_RAY_QUERY_COMMITTED_VERTICES;
    return call_helper(r, &query_helpers[op - OP_RAY_QUERY_INITIALIZE],
                       (is_committed ? OF_COMMITTED : 0) | rays->guards, instruction->type,
                       arguments, instruction->count + rays->guards);
}

static Value rewrite_ray_operation(Rewriter *r, void *state, Instruction *instruction) {
    RayLowering *rays = state;
    Op op = instruction->op;
    if (!rays->guards && op != OP_RAY_QUERY_COMMITTED && op != OP_RAY_QUERY_CANDIDATE)
        return KEEP;
    switch (op) {
    case OP_VARIABLE:
        return points_to_query(r->module, instruction->type) ? declare_query(r, rays, instruction)
                                                             : KEEP;
    case OP_CALL: return pass_companions(r, rays, instruction);
    case OP_TRACE_RAY:
        emit_statement(r->b, OP_IF, call_ray_check(r, instruction->operands[1]));
        emit_copy(r->b, instruction);
        end_ifs(r->b, 1);
        return HANDLED;
    default: return call_query_helper(r, rays, instruction);
    }
}

static const Lowering ray_lowering = {
    .name = "rays",
    .ops = OPS(OP_VARIABLE, OP_CALL, OP_TRACE_RAY, OP_RAY_QUERY_INITIALIZE, OP_RAY_QUERY_PROCEED,
               OP_RAY_QUERY_GENERATE, OP_RAY_QUERY_CONFIRM, OP_RAY_QUERY_TERMINATE,
               OP_RAY_QUERY_COMMITTED, OP_RAY_QUERY_CANDIDATE, OP_RAY_QUERY_COMMITTED_VERTICES,
               OP_RAY_QUERY_CANDIDATE_VERTICES),
    .wants = wants_every_function,
    .signature = add_companion_parameters,
    .rewrite = rewrite_ray_operation,
};

static Type add_state_type(Module *module) {
    static const char *const names[] = {"phase", "t_min", "t_max"};
    Member *members = ALLOCATE(module->context, Member, COUNT_OF(names));
    for (uint32_t i = 0; i < COUNT_OF(names); i++)
        members[i] = (Member){intern_string(module, names[i]), i ? TYPE_F32 : TYPE_U32, NOWHERE};
    return struct_type(module, intern_string(module, "RayQueryState"), members, COUNT_OF(names));
}

// SPIR-V and GLSL promise nothing for a query that is misused, so only WGSL's are guarded.
void lower_rays(Module *module) {
    if (!(module->enabled &
          (KRAIT_FEATURE_WGPU_RAY_QUERY | KRAIT_FEATURE_WGPU_RAY_TRACING_PIPELINE)))
        return;
    RayLowering rays = {!(module->context->options->unchecked & KRAIT_RAY_QUERIES),
                        add_state_type(module)};
    run_step(module, &(Pass){&ray_lowering, &rays}, 1);
}
