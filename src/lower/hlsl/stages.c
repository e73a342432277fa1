// The outputs of entry points, and the lowering's hooks. Their inputs are in inputs.c.
#include "lower/hlsl/stages.h"

#include "ir/native.h"
#include "lower/stage_variables.h"
#include "text/features.h"

// ---- Matching the fragment shader ----

static bool is_named(const Module *module, Name name, const char *text) {
    const NameRecord *record = &module->names.records.items[name];
    return strlen(text) == record->length && memcmp(text, record->text, record->length) == 0;
}

// The one that the options name, or else the module's only one.
static void choose_fragment_shader(const Rewriter *r, HlslStages *stages) {
    const krait_hlsl_options *options = &r->options->hlsl;
    const char *name = options->fragment_entry_point;
    const Module *module =
        options->fragment_module ? (const Module *)options->fragment_module : r->module;
    uint32_t count = 0;
    for (FunctionId id = 1; id < module->functions.count; id++) {
        const Function *function = function_at(module, id);
        if (function->stage == KRAIT_FRAGMENT &&
            (!name || is_named(module, function->name, name))) {
            stages->fragment = function;
            count++;
        }
    }
    if (count != 1 && (name || options->fragment_module))
        fail(r->module->context, span_at(NOWHERE),
             name ? "there is no fragment entry point named '%s' to match vertex outputs with"
                  : "name the fragment entry point to match vertex outputs with%s",
             name ? name : "");
    stages->fragment_module = module;
    // The record is copied, since lowering the fragment shader changes it.
    stages->fragment =
        count == 1 ? copy_bytes(r->module->context, stages->fragment, sizeof(Function)) : NULL;
}

static bool has_location(const Member *members, uint32_t count, uint32_t location) {
    for (const Member *member = members; member < members + count; member++)
        if (!member->interface.builtin && member->interface.location == location)
            return true;
    return false;
}

static bool is_matched_on_request(const Rewriter *r) {
    return r->options->hlsl.fragment_entry_point || r->options->hlsl.fragment_module;
}

// The members, by bit, that the fragment shader does not read.
static uint64_t find_unread_outputs(const Rewriter *r, const HlslStages *stages,
                                    const TypeInfo *result) {
    if (!stages->fragment)
        return 0;
    Module fragment_module = *stages->fragment_module;
    fragment_module.context = r->module->context; // Its own may be in use by another thread.
    StageValues inputs;
    list_stage_inputs(&fragment_module, stages->fragment, &inputs);
    for (uint32_t i = 0; i < inputs.count && !is_matched_on_request(r); i++) {
        Interface input = inputs.items[i].interface;
        if (!input.builtin && !has_location(result->members, result->count, input.location))
            return 0; // The two are not a pair.
    }
    uint64_t unread = 0;
    for (uint32_t i = 0; i < result->count; i++) {
        Interface output = result->members[i].interface;
        if (!output.builtin && !has_location(inputs.items, inputs.count, output.location))
            unread |= (uint64_t)1 << i;
    }
    return unread;
}

// ---- The new outputs ----

// The members that are to be written, in their new order.
typedef struct MemberOrder {
    uint32_t items[MOST_STAGE_VALUES];
    uint32_t count;
} MemberOrder;

static TypeInfo output_members(const Rewriter *r, Type type) {
    TypeInfo info = *type_info(r->module, type);
    if (info.count > MOST_STAGE_VALUES)
        refuse_feature(r->module->context, info.members[MOST_STAGE_VALUES].at,
                       "more than 64 outputs", "HLSL", NULL);
    check_stage_registers(r->module, info.members, info.count, true);
    return info;
}

// `dropped` and `last` are sets of members.
static MemberOrder order_by_rank(const TypeInfo *info, uint64_t dropped, uint64_t last) {
    MemberOrder order;
    uint64_t ranks[MOST_STAGE_VALUES];
    order.count = 0;
    for (uint32_t i = 0; i < info->count; i++) {
        if (dropped >> i & 1)
            continue;
        ranks[i] = stage_rank(info->members[i].interface) + ((last >> i & 1) << 34);
        uint32_t place = order.count++;
        for (; place && ranks[order.items[place - 1]] > ranks[i]; place--)
            order.items[place] = order.items[place - 1];
        order.items[place] = i;
    }
    return order;
}

static bool is_distances(const Member *member) {
    return member->interface.builtin == BUILTIN_CLIP_DISTANCES ||
           member->interface.builtin == BUILTIN_CULL_DISTANCES;
}

static Reshaping reshape(Module *module, const TypeInfo *old, const MemberOrder *order,
                         uint32_t dropped_flags) {
    enum { MOST_EXTRA = 2 };
    Member *members = ALLOCATE(module->context, Member, order->count + MOST_EXTRA);
    uint32_t *sources = ALLOCATE(module->context, uint32_t, order->count + MOST_EXTRA);
    uint32_t count = 0;
    uint32_t vectors = 0;
    for (uint32_t i = 0; i < order->count; i++) {
        Member member = old->members[order->items[i]];
        member.interface.flags &= (uint8_t)~dropped_flags;
        uint32_t distances = is_distances(&member) ? type_info(module, member.type)->count : 0;
        if ((vectors += (distances + 3) / 4) > 2)
            refuse_feature(module->context, member.at,
                           "more than two vectors of clip and cull distances", "HLSL", NULL);
        do {
            if (distances)
                member.type = VECTOR_TYPE(TYPE_F32, smaller_of(distances, 4));
            sources[count] = order->items[i];
            members[count++] = member;
            distances -= smaller_of(distances, 4);
            member.name = distances ? intern_string(module, "more_distances") : 0;
            member.interface.location++;
        } while (distances);
    }
    Name name = affixed_name(module, "", old->name, "_output");
    return (Reshaping){struct_type(module, name, members, count), sources};
}

static void reshape_result(Rewriter *r, HlslStages *stages, Function *entry) {
    uint32_t dropped_flags = stages->has_position ? DEPTH_PROMISES : 0;
    entry->result_interface.flags &= (uint8_t)~dropped_flags;
    if (kind_of(r->module, entry->result) != KIND_STRUCT)
        return;
    TypeInfo result = output_members(r, entry->result);
    bool is_vertex = entry->stage == KRAIT_VERTEX;
    uint64_t unread = is_vertex ? find_unread_outputs(r, stages, &result) : 0;
    MemberOrder order = order_by_rank(&result, is_matched_on_request(r) ? unread : 0, unread);
    bool changes = is_vertex ? order.count != result.count
                             : stages->is_varying[entry->result - FIRST_TABLE_TYPE];
    // From this model on, DXC crashes on a store to a component of a `precise` member.
    uint32_t awkward_flags =
        dropped_flags | (r->options->hlsl.version >= 69 ? INTERFACE_INVARIANT : 0);
    for (uint32_t i = 0; i < order.count; i++)
        changes |= (is_vertex && order.items[i] != i) || is_distances(&result.members[i]) ||
                   (result.members[i].interface.flags & awkward_flags);
    if (!changes)
        return;
    stages->outputs = reshape(r->module, &result, &order, dropped_flags);
    entry->result = stages->outputs.type;
}

// A primitive's indices are an output of their own.
static void reshape_mesh(Rewriter *r, HlslStages *stages, const Function *entry) {
    MeshOutput mesh = describe_mesh_output(r->module, entry);
    TypeInfo vertex = output_members(r, mesh.vertices.element);
    MemberOrder order = order_by_rank(&vertex, 0, 0);
    stages->outputs = reshape(r->module, &vertex, &order, 0);
    TypeInfo primitive = output_members(r, mesh.primitives.element);
    order = order_by_rank(&primitive, (uint64_t)1 << mesh.indices_member, 0);
    if (order.count)
        stages->primitives = reshape(r->module, &primitive, &order, 0);
}

static Value gather_distances(Builder *b, Value array, const Member *member) {
    Value parts[4] = {0};
    for (uint32_t i = 0; i < rows_of(member->type); i++)
        parts[i] = emit_part(b, array, member->interface.location * 4 + i);
    return is_scalar(member->type) ? parts[0]
                                   : emit_construct(b, member->type, parts, rows_of(member->type));
}

// An output that has only just been put together is not taken apart again.
static Value output_member(Builder *b, Value whole, uint32_t index) {
    if (is_constant(whole))
        return constant_element(b->module, whole, index);
    const Instruction *maker = &b->code[whole];
    return maker->op == OP_CONSTRUCT ? operands_of(maker)[index] : emit_member(b, whole, index);
}

static Value emit_reshaped(Builder *b, Reshaping shape, Value old) {
    TypeInfo info = *type_info(b->module, shape.type);
    Value parts[MOST_STAGE_VALUES + 2];
    for (uint32_t i = 0; i < info.count; i++) {
        parts[i] = output_member(b, old, shape.sources[i]);
        if (is_distances(&info.members[i]))
            parts[i] = gather_distances(b, parts[i], &info.members[i]);
    }
    return emit_construct(b, shape.type, parts, info.count);
}

static Value write_new_output(Rewriter *r, void *state, Instruction *instruction) {
    const HlslStages *stages = state;
    Reshaping shape = stages->outputs;
    if (instruction->op == OP_SET_MESH_PRIMITIVE) {
        emit_typed(r->b, OP_SET_MESH_PRIMITIVE, TYPE_VOID, ONLY_INDICES, instruction->operands[0],
                   instruction->operands[1]);
        shape = stages->primitives;
        if (!shape.type)
            return HANDLED;
    }
    if (shape.type && instruction->count) {
        Value *output = &instruction->operands[instruction->count - 1];
        *output = emit_reshaped(r->b, shape, *output);
    }
    return KEEP;
}

// ---- The hooks ----

static void mark_varying(const Module *module, HlslStages *stages, Type type) {
    if (kind_of(module, type) == KIND_STRUCT)
        stages->is_varying[type - FIRST_TABLE_TYPE] = true;
}

static void *start_hlsl_stages(Rewriter *r, const void *settings) {
    (void)settings;
    Module *module = r->module;
    HlslStages *stages = ALLOCATE_ZEROED(module->context, HlslStages, 1);
    stages->is_varying = ALLOCATE_ZEROED(module->context, bool, module->types.count);
    bool has_vertex_shader = false;
    for (uint32_t i = 0; i < module->order.count; i++) {
        const Function *entry = function_at(module, module->order.items[i]);
        for (uint32_t j = 0; entry->stage && j < entry->parameter_count; j++)
            mark_varying(module, stages, entry->parameters[j].type);
        if (entry->stage == KRAIT_VERTEX) {
            mark_varying(module, stages, entry->result);
            has_vertex_shader = true;
        }
    }
    if (has_vertex_shader)
        choose_fragment_shader(r, stages);
    return stages;
}

// Most entry points need no change, and so no walk.
static bool plan_interface(Rewriter *r, void *state, const Function *function) {
    HlslStages *stages = state;
    if (!function->stage)
        return false;
    stages->changes_inputs = survey_stage_inputs(r, stages);
    stages->outputs = stages->primitives = (Reshaping){0};
    if (function->mesh_output)
        reshape_mesh(r, stages, function);
    else
        reshape_result(r, stages, function_at(r->module, r->function));
    return stages->changes_inputs || stages->outputs.type;
}

static bool rewrite_stage_signature(Rewriter *r, void *state) {
    HlslStages *stages = state;
    if (stages->changes_inputs)
        rewrite_stage_inputs(r, stages);
    return stages->changes_inputs;
}

const Lowering hlsl_stages = {
    .name = "HLSL stages",
    .ops = OPS(OP_RETURN, OP_SET_MESH_VERTEX, OP_SET_MESH_PRIMITIVE),
    .start = start_hlsl_stages,
    .wants = plan_interface,
    .signature = rewrite_stage_signature,
    .rewrite = write_new_output,
};
