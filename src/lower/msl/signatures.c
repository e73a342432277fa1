#include "lower/msl/signatures.h"

#include "lower/msl/vertex_pulling.h"
#include "lower/stage_variables.h"

typedef enum Crossing { UNCLAIMED, AS_ATTRIBUTES, AS_VARYINGS, AS_COLORS } Crossing;

typedef ARRAY(Member) MemberArray;

typedef struct Signatures {
    uint8_t *crossings; // By table type.
    GlobalId first_vertex_buffer;
    bool is_for_drawing;

    // For the entry point at hand.
    bool keeps_inputs, keeps_outputs, pulls_vertices, adds_point_size;
    ARRAY(Parameter) parameters;
    MemberArray located;
    Value builtins[BUILTIN_COUNT]; // The new parameters that give them.
    uint32_t next_located;
    Type old_result;
    Interface old_interface;
} Signatures;

// What crosses the interface for a parameter or result: its members, or else itself.
typedef struct Leaves {
    const Member *members; // NULL for `only`.
    uint32_t count;
    Member only;
} Leaves;

static Leaves leaves_of(const Module *module, const Parameter *whole) {
    const TypeInfo *info = type_info(module, whole->type);
    if (info->kind == KIND_STRUCT)
        return (Leaves){info->members, info->count};
    return (Leaves){NULL,
                    whole->type != TYPE_VOID,
                    {whole->name, whole->type, whole->at, .interface = whole->interface}};
}

static const Member *leaf_at(const Leaves *leaves, uint32_t index) {
    return leaves->members ? &leaves->members[index] : &leaves->only;
}

static bool is_linear_index(Builtin builtin) {
    return builtin == BUILTIN_WORKGROUP_INDEX || builtin == BUILTIN_GLOBAL_INVOCATION_INDEX;
}

// Metal has no attribute for it, but it can be worked out.
static bool is_derived(Builtin builtin) {
    return is_linear_index(builtin) || builtin == BUILTIN_HELPER_INVOCATION;
}

// ---- What can stay ----

static bool can_stay_in_structure(const Member *member, bool is_input) {
    Builtin builtin = member->interface.builtin;
    if (member->size || (member->interface.flags & INTERFACE_PER_VERTEX) ||
        (member->qualifiers & QUALIFIER_PACKED))
        return false;
    if (!is_input)
        return builtin != BUILTIN_CLIP_DISTANCES && builtin != BUILTIN_FRAG_DEPTH;
    return !builtin ||
           (builtin == BUILTIN_POSITION && !(member->interface.flags & INTERFACE_INVARIANT));
}

static bool claim_structure(const Module *module, Signatures *s, Type type, Crossing crossing,
                            bool is_input) {
    const TypeInfo *info = type_info(module, type);
    uint8_t *claim = &s->crossings[type - FIRST_TABLE_TYPE];
    if (*claim && *claim != crossing)
        return false;
    for (uint32_t i = 0; i < info->count; i++)
        if (!can_stay_in_structure(&info->members[i], is_input))
            return false;
    *claim = (uint8_t)crossing;
    return true;
}

static bool can_keep_inputs(const Module *module, Signatures *s, const Function *entry) {
    Type structure = 0;
    for (uint32_t i = 0; i < entry->parameter_count; i++) {
        const Parameter *parameter = &entry->parameters[i];
        if (kind_of(module, parameter->type) == KIND_STRUCT && !structure)
            structure = parameter->type;
        else if (!parameter->interface.builtin || is_derived(parameter->interface.builtin))
            return false;
    }
    Crossing crossing = entry->stage == KRAIT_VERTEX ? AS_ATTRIBUTES : AS_VARYINGS;
    return !structure ||
           (!s->pulls_vertices && claim_structure(module, s, structure, crossing, true));
}

static bool can_keep_outputs(const Module *module, Signatures *s, const Function *entry) {
    if (entry->result == TYPE_VOID)
        return true;
    if (s->adds_point_size)
        return false;
    Crossing crossing = entry->stage == KRAIT_VERTEX ? AS_VARYINGS : AS_COLORS;
    if (kind_of(module, entry->result) == KIND_STRUCT)
        return claim_structure(module, s, entry->result, crossing, false);
    Interface interface = entry->result_interface;
    if (interface.builtin)
        return interface.builtin == BUILTIN_POSITION && !interface.flags;
    return interface.flags == INTERFACE_LOCATION && !interface.location;
}

static bool has_point_size(const Module *module, Type result) {
    const TypeInfo *info = type_info(module, result);
    for (uint32_t i = 0; info->kind == KIND_STRUCT && i < info->count; i++)
        if (info->members[i].interface.builtin == BUILTIN_POINT_SIZE)
            return true;
    return false;
}

static bool needs_new_signature(Rewriter *r, void *state, const Function *function) {
    Signatures *s = state;
    bool is_vertex = function->stage == KRAIT_VERTEX;
    if (!function->stage || s->is_for_drawing != (is_vertex || function->stage == KRAIT_FRAGMENT))
        return false;
    s->pulls_vertices = is_vertex && s->first_vertex_buffer;
    s->adds_point_size = is_vertex && r->options->msl.writes_point_size &&
                         !has_point_size(r->module, function->result);
    s->keeps_inputs = can_keep_inputs(r->module, s, function);
    s->keeps_outputs = can_keep_outputs(r->module, s, function);
    return !s->keeps_inputs || !s->keeps_outputs;
}

// ---- Inputs ----

static Member plain_member(const Member *leaf) {
    return (Member){leaf->name, leaf->type, leaf->at, .interface = leaf->interface};
}

static void take_builtin(Module *module, Signatures *s, Builtin builtin, Name name, uint32_t at) {
    if (s->builtins[builtin])
        return;
    const BuiltinInfo *info = &builtin_table[builtin];
    Parameter parameter = {
        name ? name : intern_string(module, info->name), info->type, at, {(uint8_t)builtin}};
    ARRAY_PUSH(module->context, &s->parameters, parameter);
    s->builtins[builtin] = s->parameters.count;
}

static Builtin id_for_linear_index(Builtin index) {
    return index == BUILTIN_WORKGROUP_INDEX ? BUILTIN_WORKGROUP_ID : BUILTIN_GLOBAL_INVOCATION_ID;
}

static void take_input(Module *module, Signatures *s, const Member *input) {
    Builtin builtin = input->interface.builtin;
    if (is_linear_index(builtin)) {
        take_builtin(module, s, id_for_linear_index(builtin), 0, input->at);
        take_builtin(module, s, BUILTIN_NUM_WORKGROUPS, 0, input->at);
    } else if (builtin) {
        if (!is_derived(builtin))
            take_builtin(module, s, builtin, input->name, input->at);
    } else if (s->pulls_vertices) {
        take_builtin(module, s, index_for_attribute(module, input), 0, input->at);
    } else {
        ARRAY_PUSH(module->context, &s->located, plain_member(input));
    }
}

static Value read_input(Rewriter *r, Signatures *s, const Member *input) {
    Builtin builtin = input->interface.builtin;
    if (!builtin && s->pulls_vertices)
        return pull_attribute(r, s->first_vertex_buffer, input,
                              s->builtins[index_for_attribute(r->module, input)]);
    if (!builtin)
        return emit_member(r->b, s->parameters.count, s->next_located++);
    if (builtin == BUILTIN_HELPER_INVOCATION)
        return emit_typed(r->b, OP_IS_HELPER_INVOCATION, TYPE_BOOL, 0, 0, 0);
    if (!is_linear_index(builtin))
        return s->builtins[builtin];
    Value extent = s->builtins[BUILTIN_NUM_WORKGROUPS];
    if (builtin == BUILTIN_GLOBAL_INVOCATION_INDEX)
        extent = emit2(r->b, OP_MULTIPLY, extent,
                       workgroup_size_constant(r->module, function_at(r->module, r->function)));
    return emit_linear_index(r->b, s->builtins[id_for_linear_index(builtin)], extent);
}

static Value rebuild_parameter(Rewriter *r, Signatures *s, const Parameter *parameter) {
    Leaves leaves = leaves_of(r->module, parameter);
    Value *parts = ALLOCATE(r->module->context, Value, leaves.count);
    r->b->at = parameter->at;
    for (uint32_t i = 0; i < leaves.count; i++)
        parts[i] = read_input(r, s, leaf_at(&leaves, i));
    Value whole =
        leaves.members ? emit_construct(r->b, parameter->type, parts, leaves.count) : parts[0];
    if (r->b->code[whole].op == OP_PARAMETER ||
        (r->b->code[whole].op == OP_MEMBER && is_numeric(parameter->type)))
        return whole;
    return emit_typed(r->b, OP_LET, parameter->type, parameter->name, whole, 0);
}

static void replace_inputs(Rewriter *r, Signatures *s) {
    Module *module = r->module;
    Function old = *function_at(module, r->function);
    memset(&s->parameters, 0, sizeof s->parameters);
    memset(s->builtins, 0, sizeof s->builtins);
    s->located = (MemberArray){0};
    s->next_located = 0;
    for (uint32_t i = 0; i < old.parameter_count; i++) {
        Leaves leaves = leaves_of(module, &old.parameters[i]);
        for (uint32_t j = 0; j < leaves.count; j++)
            take_input(module, s, leaf_at(&leaves, j));
    }
    if (s->located.count) {
        Parameter located = located_inputs(module, &old, s->located.items, s->located.count);
        ARRAY_PUSH(module->context, &s->parameters, located);
    }
    function_at(module, r->function)->parameters = s->parameters.items;
    function_at(module, r->function)->parameter_count = s->parameters.count;
    emit_parameters(r->b);
    for (uint32_t i = 0; i < old.parameter_count; i++)
        r->map[i + 1] = rebuild_parameter(r, s, &old.parameters[i]);
}

// ---- Outputs ----

static Leaves old_outputs(const Rewriter *r, const Signatures *s) {
    uint32_t at = function_at(r->module, r->function)->at;
    return leaves_of(r->module, &(Parameter){0, s->old_result, at, s->old_interface});
}

// How many members of the new result stand for the output.
static uint32_t output_width(const Module *module, const Member *output) {
    bool is_array = output->interface.builtin == BUILTIN_CLIP_DISTANCES;
    return is_array ? type_info(module, output->type)->count : 1;
}

static uint8_t depth_promise_of(const Module *module, const Function *entry) {
    if (entry->has_early_fragment_tests)
        fail(module->context, span_at(entry->at),
             "a depth output after early tests cannot be written in MSL");
    return entry->depth_promises;
}

static void replace_outputs(Rewriter *r, Signatures *s) {
    Module *module = r->module;
    Function *entry = function_at(module, r->function);
    s->old_result = entry->result;
    s->old_interface = entry->result_interface;
    Leaves leaves = old_outputs(r, s);
    MemberArray members = {0};
    for (uint32_t i = 0; i < leaves.count; i++) {
        Member member = plain_member(leaf_at(&leaves, i));
        Builtin builtin = member.interface.builtin;
        if (!member.name)
            member.name = intern_string(module, builtin ? builtin_table[builtin].name : "color");
        if (builtin == BUILTIN_FRAG_DEPTH)
            member.interface.flags |= depth_promise_of(module, entry);
        if (builtin == BUILTIN_CLIP_DISTANCES)
            member.type = TYPE_F32;
        for (uint32_t j = output_width(module, leaf_at(&leaves, i)); j; j--)
            ARRAY_PUSH(module->context, &members, member);
    }
    if (s->adds_point_size)
        ARRAY_PUSH(module->context, &members,
                   (Member){intern_string(module, "point_size"), TYPE_F32, entry->at,
                            .interface = {BUILTIN_POINT_SIZE}});
    Name name = intern_string(module, entry->stage == KRAIT_VERTEX ? "Vertex" : "Fragment");
    entry->result = struct_type(module, name, members.items, members.count);
    entry->result_interface = (Interface){0};
}

// Looks through a constructor, so that returning one needs no temporary.
static Value part_of_result(Builder *b, Value whole, uint32_t index) {
    if (is_constant(whole))
        return constant_element(b->module, whole, index);
    if (b->code[whole].op == OP_CONSTRUCT)
        return operands_of(&b->code[whole])[index];
    return emit_part(b, whole, index);
}

static Value return_new_result(Rewriter *r, void *state, Instruction *instruction) {
    const Signatures *s = state;
    if (s->keeps_outputs)
        return KEEP;
    Module *module = r->module;
    Type type = function_at(module, r->function)->result;
    Value *parts = ALLOCATE(module->context, Value, type_info(module, type)->count);
    Value whole = instruction->operands[0];
    Leaves leaves = old_outputs(r, s);
    uint32_t count = 0;
    for (uint32_t i = 0; i < leaves.count; i++) {
        const Member *output = leaf_at(&leaves, i);
        Value value = leaves.members ? part_of_result(r->b, whole, i) : whole;
        if (output->interface.builtin == BUILTIN_FRAG_DEPTH)
            value = emit1(r->b, OP_SATURATE, value);
        bool is_array = output->interface.builtin == BUILTIN_CLIP_DISTANCES;
        for (uint32_t j = 0; j < output_width(module, output); j++)
            parts[count++] = is_array ? part_of_result(r->b, value, j) : value;
    }
    if (s->adds_point_size)
        parts[count++] = float_constant(module, TYPE_F32, 1);
    instruction->operands[0] = emit_construct(r->b, type, parts, count);
    return KEEP;
}

// ---- The hooks ----

static void *start_signatures(Rewriter *r, const void *settings) {
    (void)settings;
    Context *context = r->module->context;
    Signatures *s = ALLOCATE(context, Signatures, 1);
    *s = (Signatures){ALLOCATE_ZEROED(context, uint8_t, r->module->types.count)};
    return s;
}

static void *start_drawing_signatures(Rewriter *r, const void *settings) {
    Signatures *s = start_signatures(r, settings);
    s->first_vertex_buffer = add_vertex_buffers(r->module);
    s->is_for_drawing = true;
    return s;
}

static bool replace_signature(Rewriter *r, void *state) {
    Signatures *s = state;
    if (!s->keeps_outputs)
        replace_outputs(r, s);
    if (!s->keeps_inputs)
        replace_inputs(r, s);
    return !s->keeps_inputs;
}

const Lowering metal_drawing_signatures = {
    .name = "metal_drawing_signatures",
    .ops = OPS(OP_RETURN),
    .start = start_drawing_signatures,
    .wants = needs_new_signature,
    .signature = replace_signature,
    .rewrite = return_new_result,
};

const Lowering metal_workgroup_signatures = {
    .name = "metal_workgroup_signatures",
    .ops = OPS(OP_RETURN),
    .start = start_signatures,
    .wants = needs_new_signature,
    .signature = replace_signature,
    .rewrite = return_new_result,
};
