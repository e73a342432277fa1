// The inputs of entry points: see stages.h.
#include "lower/hlsl/resources.h"
#include "lower/hlsl/stages.h"
#include "lower/stage_variables.h"
#include "text/features.h"

enum { VEC3U = VECTOR_TYPE(TYPE_U32, 3), VEC4F = VECTOR_TYPE(TYPE_F32, 4) };

#define DERIVED_BUILTINS                                               \
    (BUILTIN_BIT(NUM_WORKGROUPS) | BUILTIN_BIT(WORKGROUP_INDEX) |      \
     BUILTIN_BIT(GLOBAL_INVOCATION_INDEX) | BUILTIN_BIT(SUBGROUP_ID) | \
     BUILTIN_BIT(NUM_SUBGROUPS) | BUILTIN_BIT(BASE_VERTEX) | BUILTIN_BIT(BASE_INSTANCE))

#define CORRECTED_BUILTINS \
    (BUILTIN_BIT(VERTEX_INDEX) | BUILTIN_BIT(INSTANCE_INDEX) | BUILTIN_BIT(POSITION))

static bool is_derived(Builtin builtin) {
    return DERIVED_BUILTINS >> builtin & 1;
}

// The builtins that a derived one is computed from.
static const uint32_t builtin_sources[BUILTIN_COUNT] = {
    [BUILTIN_WORKGROUP_INDEX] = BUILTIN_BIT(WORKGROUP_ID),
    [BUILTIN_GLOBAL_INVOCATION_INDEX] = BUILTIN_BIT(GLOBAL_INVOCATION_ID),
    [BUILTIN_SUBGROUP_ID] = BUILTIN_BIT(LOCAL_INVOCATION_INDEX) | BUILTIN_BIT(SUBGROUP_SIZE),
    [BUILTIN_NUM_SUBGROUPS] = BUILTIN_BIT(SUBGROUP_SIZE),
};

static Member *add_stage_input(const Module *module, StageValues *inputs, uint32_t at) {
    if (inputs->count == MOST_STAGE_VALUES)
        refuse_feature(module->context, at, "more than 64 inputs", "HLSL", NULL);
    return &inputs->items[inputs->count++];
}

static Member parameter_as_member(const Parameter *parameter) {
    return (Member){parameter->name, parameter->type, parameter->at,
                    .interface = parameter->interface};
}

void list_stage_inputs(const Module *module, const Function *entry, StageValues *inputs) {
    inputs->count = 0;
    for (uint32_t i = 0; i < entry->parameter_count; i++) {
        const TypeInfo *info = type_info(module, entry->parameters[i].type);
        if (info->kind != KIND_STRUCT)
            *add_stage_input(module, inputs, entry->parameters[i].at) =
                parameter_as_member(&entry->parameters[i]);
        for (uint32_t j = 0; info->kind == KIND_STRUCT && j < info->count; j++)
            *add_stage_input(module, inputs, info->members[j].at) = info->members[j];
    }
}

void check_stage_registers(const Module *module, const Member *values, uint32_t count, bool packs) {
    enum { MOST_COMPONENTS = 32 * 4 };
    uint32_t components = 0;
    for (const Member *value = values; value < values + count; value++) {
        components += packs && is_numeric(value->type) ? rows_of(value->type) : 4;
        if (components > MOST_COMPONENTS)
            refuse_feature(module->context, value->at,
                           "more than 32 registers of a stage's inputs or outputs", "HLSL", NULL);
    }
}

bool lacks_position(const Module *module, const Function *entry) {
    uint64_t present = entry->stage == KRAIT_FRAGMENT ? input_builtins(module, entry) : 0;
    return (present & (BUILTIN_BIT(NONE) | BUILTIN_BIT(POSITION))) == BUILTIN_BIT(NONE);
}

bool is_asked_for(Interface interface) {
    return interface.builtin == BUILTIN_SUBGROUP_INVOCATION_ID ||
           interface.builtin == BUILTIN_SUBGROUP_SIZE ||
           interface.builtin == BUILTIN_HELPER_INVOCATION ||
           (interface.flags & INTERFACE_PER_VERTEX);
}

// ---- Builtins that Direct3D defines otherwise ----

static bool reads_fourth_component(const Module *module, const Instruction *use) {
    if (use->op == OP_ELEMENT)
        return !is_constant(use->operands[1]) || constant_integer(module, use->operands[1]) == 3;
    bool reads = use->op != OP_SWIZZLE;
    for (uint32_t i = 0; !reads && i < swizzle_count(use->detail); i++)
        reads = swizzle_component(use->detail, i) == 3;
    return reads;
}

// Whether the old body may look at the `w` of this parameter, or of this member of it.
static bool may_read_w(const Rewriter *r, Value parameter, uint32_t member) {
    const Function *entry = function_at(r->module, r->function);
    const Instruction *code = entry->code;
    bool is_struct = !is_numeric(code[parameter].type);
    for (const Instruction *use = code; use < code + entry->count; use++) {
        for (uint32_t i = 0; i < use->count; i++) {
            Value operand = operands_of(use)[i];
            if (is_constant(operand))
                continue;
            const Instruction *used = &code[operand];
            bool is_position = is_struct ? used->op == OP_MEMBER && used->detail == member &&
                                               used->operands[0] == parameter
                                         : operand == parameter;
            if (is_position ? reads_fourth_component(r->module, use)
                            : operand == parameter && use->op != OP_MEMBER)
                return true;
        }
    }
    return false;
}

static bool needs_correction(const Rewriter *r, Builtin builtin, Value parameter, uint32_t member) {
    if (builtin == BUILTIN_VERTEX_INDEX || builtin == BUILTIN_INSTANCE_INDEX)
        return !r->options->draws_start_at_zero;
    return builtin == BUILTIN_POSITION && may_read_w(r, parameter, member);
}

static Value load_draw_start(Builder *b, HlslStages *stages, bool of_instances) {
    if (!stages->draw_constants)
        stages->draw_constants = add_draw_constants(b->module);
    return emit_load(b, emit_member(b, emit_global(b, stages->draw_constants), of_instances));
}

// Direct3D counts vertices and instances from the start of the draw, and gives w for WGSL's 1 / w.
static Value correct_builtin(Builder *b, HlslStages *stages, Builtin builtin, Value value) {
    if (builtin == BUILTIN_POSITION) {
        Value xyz = emit_swizzle(b, value, SWIZZLE_IN_ORDER(3));
        Value w = emit_part(b, value, 3);
        w = emit2(b, OP_DIVIDE, float_constant(b->module, TYPE_F32, 1), w);
        return emit_construct(b, VEC4F, (Value[]){xyz, w}, 2);
    }
    return emit2(b, OP_ADD, value, load_draw_start(b, stages, builtin == BUILTIN_INSTANCE_INDEX));
}

// ---- Builtins that Direct3D lacks ----

static Value find_stage_parameter(const Builder *b, Interface wanted) {
    const Parameter *parameters = function_at(b->module, b->function)->parameters;
    Value value = 1;
    while (parameters[value - 1].interface.builtin != wanted.builtin ||
           parameters[value - 1].interface.location != wanted.location)
        value++;
    return value;
}

static Value builtin_parameter(const Builder *b, Builtin builtin) {
    return find_stage_parameter(b, (Interface){.builtin = (uint8_t)builtin});
}

static Value load_workgroup_count(Builder *b, HlslStages *stages) {
    if (!stages->workgroup_count)
        stages->workgroup_count = add_workgroup_count(b->module);
    return emit_load(b, emit_global(b, stages->workgroup_count));
}

// Direct3D does not say which invocations form a wave, so each wave draws a number.
static Value number_subgroups(Builder *b) {
    Module *module = b->module;
    Value zero = u32_constant(module, 0);
    Type pointer = pointer_to(atomic_type(module, TYPE_U32), SPACE_WORKGROUP, ACCESS_READ_WRITE);
    Value counter = emit_global(
        b, add_global(module, (Global){intern_string(module, "subgroup_counter"), pointer, b->at}));
    Value index = builtin_parameter(b, BUILTIN_LOCAL_INVOCATION_INDEX);
    emit_statement(b, OP_IF, emit2(b, OP_EQUAL, index, zero));
    emit2(b, OP_ATOMIC_STORE, counter, zero);
    emit_statement(b, OP_END_IF, 0);
    emit_statement(b, OP_WORKGROUP_BARRIER, 0);
    Value number = emit_variable(b, intern_string(module, "subgroup_number"), TYPE_U32, zero);
    emit_statement(b, OP_IF, emit_operation(b, OP_SUBGROUP_ELECT, NULL, 0));
    emit_store(b, number, emit2(b, OP_ATOMIC_ADD, counter, u32_constant(module, 1)));
    emit_statement(b, OP_END_IF, 0);
    return emit1(b, OP_SUBGROUP_BROADCAST_FIRST, emit_load(b, number));
}

static Value count_subgroups(Builder *b, Value workgroup_size) {
    uint64_t invocations = 1;
    for (uint32_t axis = 0; axis < 3; axis++)
        invocations *= component_bits(b->module, workgroup_size, axis);
    Value size = builtin_parameter(b, BUILTIN_SUBGROUP_SIZE);
    Value padded = emit2(b, OP_ADD, size, u32_constant(b->module, (uint32_t)invocations - 1));
    return emit2(b, OP_DIVIDE, padded, size);
}

static Value derive_builtin(Builder *b, HlslStages *stages, Builtin builtin) {
    if (builtin == BUILTIN_BASE_VERTEX || builtin == BUILTIN_BASE_INSTANCE)
        return load_draw_start(b, stages, builtin == BUILTIN_BASE_INSTANCE);
    Value size = workgroup_size_constant(b->module, function_at(b->module, b->function));
    if (builtin == BUILTIN_SUBGROUP_ID)
        return number_subgroups(b);
    if (builtin == BUILTIN_NUM_SUBGROUPS)
        return count_subgroups(b, size);
    Value count = load_workgroup_count(b, stages);
    if (builtin == BUILTIN_NUM_WORKGROUPS)
        return count;
    if (builtin == BUILTIN_WORKGROUP_INDEX)
        return emit_linear_index(b, builtin_parameter(b, BUILTIN_WORKGROUP_ID), count);
    Value extent = emit2(b, OP_MULTIPLY, count, size);
    return emit_linear_index(b, builtin_parameter(b, BUILTIN_GLOBAL_INVOCATION_ID), extent);
}

// ---- The new parameters ----

static Parameter added_builtin(Module *module, Builtin builtin, const Function *entry) {
    const BuiltinInfo *info = &builtin_table[builtin];
    return (Parameter){
        intern_string(module, info->name), info->type, entry->at, {(uint8_t)builtin}};
}

static void insert_by_rank(Parameter *parameters, uint32_t count, Parameter added, bool sorts) {
    for (; sorts && count &&
           stage_rank(parameters[count - 1].interface) > stage_rank(added.interface);
         count--)
        parameters[count] = parameters[count - 1];
    parameters[count] = added;
}

// What the inputs are like, as sets of builtins.
typedef struct InputSurvey {
    uint64_t present;
    uint32_t missing;
    bool is_flattened; // Each input becomes a parameter of its own.
} InputSurvey;

static InputSurvey survey_inputs(const StageValues *inputs, krait_stage stage) {
    InputSurvey survey = {0};
    for (uint32_t i = 0; i < inputs->count; i++) {
        Interface interface = inputs->items[i].interface;
        survey.present |= (uint64_t)1 << interface.builtin;
        survey.missing |= builtin_sources[interface.builtin];
        survey.is_flattened |= is_asked_for(interface);
        survey.is_flattened |= stage == KRAIT_FRAGMENT && i &&
                               stage_rank(inputs->items[i - 1].interface) > stage_rank(interface);
    }
    survey.missing &= ~(uint32_t)survey.present;
    survey.is_flattened |= (survey.present & DERIVED_BUILTINS) || stage > KRAIT_COMPUTE;
    return survey;
}

static Parameter *choose_parameters(Module *module, Function *entry, const StageValues *inputs,
                                    InputSurvey survey) {
    Parameter *parameters = ALLOCATE(module->context, Parameter, inputs->count + 4);
    uint32_t count = 0;
    for (uint32_t rest = survey.missing; rest; rest &= rest - 1)
        parameters[count++] = added_builtin(module, (Builtin)lowest_bit(rest), entry);
    for (uint32_t i = 0; !survey.is_flattened && i < entry->parameter_count; i++)
        parameters[count++] = entry->parameters[i];
    for (uint32_t i = 0; survey.is_flattened && i < inputs->count; i++) {
        const Member *input = &inputs->items[i];
        if (!is_derived(input->interface.builtin))
            insert_by_rank(parameters, count++,
                           (Parameter){input->name, input->type, input->at, input->interface},
                           entry->stage == KRAIT_FRAGMENT);
    }
    entry->parameters = parameters;
    entry->parameter_count = count;
    return parameters;
}

// ---- The old parameters' values ----

// `whole` is the new parameter that is the old one as it stood, or zero after flattening.
static Value rebuild_parameter(Rewriter *r, HlslStages *stages, const Parameter *old,
                               Value old_value, Value whole) {
    Builder *b = r->b;
    TypeInfo info = *type_info(r->module, old->type);
    bool is_struct = info.kind == KIND_STRUCT;
    Member alone = parameter_as_member(old);
    const Member *members = is_struct ? info.members : &alone;
    uint32_t count = is_struct ? info.count : 1;
    uint64_t corrected = 0;
    for (uint32_t i = 0; i < count; i++)
        corrected |= (uint64_t)needs_correction(r, members[i].interface.builtin, old_value, i) << i;
    if (whole && !corrected)
        return whole;

    Value parts[MOST_STAGE_VALUES] = {0};
    for (uint32_t i = 0; i < count; i++) {
        Builtin builtin = members[i].interface.builtin;
        if (is_derived(builtin))
            parts[i] = derive_builtin(b, stages, builtin);
        else if (whole)
            parts[i] = is_struct ? emit_member(b, whole, i) : whole;
        else
            parts[i] = find_stage_parameter(b, members[i].interface);
        if (corrected >> i & 1)
            parts[i] = correct_builtin(b, stages, builtin, parts[i]);
    }
    Value value = is_struct ? emit_construct(b, old->type, parts, count) : parts[0];
    if (b->code[value].op == OP_PARAMETER)
        return value;
    return emit_typed(b, OP_LET, old->type, old->name, value, 0);
}

static bool corrects_any(const Rewriter *r, const Function *entry) {
    for (uint32_t i = 0; i < entry->parameter_count; i++) {
        const Parameter *parameter = &entry->parameters[i];
        const TypeInfo *info = type_info(r->module, parameter->type);
        if (needs_correction(r, parameter->interface.builtin, i + 1, 0))
            return true;
        for (uint32_t j = 0; info->kind == KIND_STRUCT && j < info->count; j++)
            if (needs_correction(r, info->members[j].interface.builtin, i + 1, j))
                return true;
    }
    return false;
}

bool survey_stage_inputs(const Rewriter *r, HlslStages *stages) {
    const Function *entry = function_at(r->module, r->function);
    StageValues inputs;
    list_stage_inputs(r->module, entry, &inputs);
    check_stage_registers(r->module, inputs.items, inputs.count, entry->stage != KRAIT_VERTEX);
    InputSurvey survey = survey_inputs(&inputs, entry->stage);
    stages->has_position = survey.present & BUILTIN_BIT(POSITION);
    return survey.missing || survey.is_flattened ||
           ((survey.present & CORRECTED_BUILTINS) && corrects_any(r, entry));
}

void rewrite_stage_inputs(Rewriter *r, HlslStages *stages) {
    Function *entry = function_at(r->module, r->function);
    const Parameter *old = entry->parameters;
    uint32_t old_count = entry->parameter_count;
    StageValues inputs;
    list_stage_inputs(r->module, entry, &inputs);
    InputSurvey survey = survey_inputs(&inputs, entry->stage);
    Parameter *parameters = choose_parameters(r->module, entry, &inputs, survey);
    uint32_t added = entry->parameter_count - old_count;
    emit_parameters(r->b);
    for (uint32_t i = 0; i < old_count; i++) {
        Value whole = survey.is_flattened ? 0 : added + i + 1;
        r->b->at = old[i].at;
        r->map[i + 1] = rebuild_parameter(r, stages, &old[i], i + 1, whole);
        if (whole && r->map[i + 1] != whole) { // The corrected value takes the author's name.
            parameters[whole - 1].name = affixed_name(r->module, "raw_", old[i].name, "");
            r->b->code[whole].detail = parameters[whole - 1].name & 0xFFFFFF;
        }
    }
}
