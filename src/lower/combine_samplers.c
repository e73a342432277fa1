#include "lower/combine_samplers.h"

static Value handle_pointer(const Builder *b, Value handle) {
    while (b->code[handle].op == OP_LET || b->code[handle].op == OP_LOAD)
        handle = b->code[handle].operands[0];
    return handle;
}

GlobalId handle_variable(const Builder *b, Value handle) {
    return b->code[handle_pointer(b, handle)].detail;
}

// ---- Parameters ----

static bool is_handle_value(const Module *module, Type type) {
    return !is_numeric(type) && type_has(module, type, HAS_HANDLE);
}

static bool takes_handles(const Module *module, const Function *function) {
    for (uint32_t i = 0; i < function->parameter_count; i++)
        if (is_handle_value(module, function->parameters[i].type))
            return true;
    return false;
}

static bool may_pass_handles(Rewriter *r, void *state, const Function *function) {
    (void)state;
    return has_op(&function->ops, OP_CALL) || takes_handles(r->module, function);
}

static bool take_handle_pointers(Rewriter *r, void *state) {
    (void)state;
    Function *function = function_at(r->module, r->function);
    const Parameter *old = function->parameters;
    uint32_t count = function->parameter_count;
    if (!takes_handles(r->module, function))
        return false;
    Parameter *parameters = copy_bytes(r->module->context, old, count * sizeof *old);
    for (uint32_t i = 0; i < count; i++)
        if (is_handle_value(r->module, old[i].type))
            parameters[i].type = pointer_to(old[i].type, SPACE_HANDLE, ACCESS_READ);
    function->parameters = parameters;
    emit_parameters(r->b);
    for (uint32_t i = 0; i < count; i++)
        r->map[i + 1] = parameters[i].type == old[i].type ? i + 1 : emit_load(r->b, i + 1);
    return true;
}

static Value pass_handle_pointers(Rewriter *r, void *state, Instruction *call) {
    (void)state;
    Value *arguments = call->count > INLINE_OPERANDS ? call->list : call->operands;
    for (uint32_t i = 0; i < call->count; i++)
        if (is_handle_value(r->module, type_of(r->b, arguments[i])))
            arguments[i] = handle_pointer(r->b, arguments[i]);
    return KEEP;
}

static const Lowering handle_pointers = {
    .name = "handle pointers",
    .ops = OPS(OP_CALL),
    .wants = may_pass_handles,
    .signature = take_handle_pointers,
    .rewrite = pass_handle_pointers,
};

void pass_handles_by_pointer(Module *module) {
    for (uint32_t i = 0; i < module->order.count; i++) {
        if (takes_handles(module, function_at(module, module->order.items[i]))) {
            run_step(module, &(Pass){&handle_pointers}, 1);
            return;
        }
    }
}

// ---- Pairs ----

typedef enum Use { USE_QUERY, USE_READ, USE_COMPARE } Use;

typedef struct Pair {
    GlobalId combined;
    bool compares;
    uint32_t next; // Of the same texture.
} Pair;

typedef struct Pairs {
    uint32_t *first;   // By the texture's variable.
    ARRAY(Pair) pairs; // Index zero is unused.
} Pairs;

static void *start_combining(Rewriter *r, const void *settings) {
    (void)settings;
    Context *context = r->module->context;
    Pairs *state = ALLOCATE(context, Pairs, 1);
    *state = (Pairs){ALLOCATE_ZEROED(context, uint32_t, r->module->globals.count)};
    ARRAY_PUSH(context, &state->pairs, (Pair){0});
    return state;
}

static Type combined_type(Module *module, Type type, bool compares) {
    TypeInfo info = *type_info(module, type);
    info.texture.flags |= TEXTURE_COMBINED;
    info.texture.flags &= (uint8_t)~TEXTURE_DEPTH;
    info.texture.flags |= compares ? TEXTURE_DEPTH : 0;
    return texture_type(module, info.element, info.texture);
}

// The first pair has the texture's own name.
static GlobalId declare_pair(Module *module, GlobalId texture, GlobalId sampler, Use use,
                             bool is_first) {
    Global pair = *global_at(module, texture);
    Type type = combined_type(module, pointee_of(pair.pointer), use == USE_COMPARE);
    pair.pointer = with_pointee(pair.pointer, type);
    pair.sampler = sampler;
    if (!is_first && sampler && sampler != texture) {
        const Names *names = &module->names;
        pair.name = intern_string(
            module, format_text(module->context, "%.*s_%.*s", NAME_ARGUMENTS(names, pair.name),
                                NAME_ARGUMENTS(names, global_at(module, sampler)->name)));
    }
    return add_global(module, pair);
}

static GlobalId find_pair(Module *module, Pairs *state, GlobalId texture, GlobalId sampler,
                          Use use) {
    for (uint32_t i = state->first[texture]; i; i = state->pairs.items[i].next) {
        const Pair *pair = &state->pairs.items[i];
        Global *combined = global_at(module, pair->combined);
        if (use != USE_QUERY && pair->compares != (use == USE_COMPARE))
            continue;
        if (!combined->sampler)
            combined->sampler = sampler;
        if (!sampler || combined->sampler == sampler)
            return pair->combined;
    }
    GlobalId combined = declare_pair(module, texture, sampler, use, !state->first[texture]);
    ARRAY_PUSH(module->context, &state->pairs,
               (Pair){combined, use == USE_COMPARE, state->first[texture]});
    state->first[texture] = state->pairs.count - 1;
    return combined;
}

// ---- Operations ----

static Use use_of_texture(const TextureOperands *operands) {
    if (operands->of[ROLE_REFERENCE])
        return USE_COMPARE;
    return operands->of[ROLE_COORDINATES] ? USE_READ : USE_QUERY;
}

static Value read_depth_as_color(Builder *b, Op op, TextureOperands *operands) {
    if (op == OP_TEXTURE_GATHER)
        operands->of[ROLE_COMPONENT] = zero_constant(b->module, TYPE_I32);
    if (op == OP_TEXTURE_SAMPLE_LEVEL)
        operands->of[ROLE_LEVEL] = emit_convert(b, operands->of[ROLE_LEVEL], TYPE_F32);
    Value texel = emit_texture(b, op, operands);
    return op == OP_TEXTURE_GATHER || op == OP_TEXTURE_QUERY_LEVEL ? texel : emit_part(b, texel, 0);
}

static void set_texture_operands(Instruction *instruction, const TextureOperands *operands) {
    instruction->detail &= ~ROLE_BIT(ROLE_SAMPLER) & 0xFFFFFF;
    Value values[ROLE_COUNT] = {0};
    uint16_t count = 0;
    for (uint32_t roles = instruction->detail; roles; roles &= roles - 1)
        values[count++] = operands->of[lowest_bit(roles)];
    instruction->count = count;
    if (count > INLINE_OPERANDS)
        memcpy(instruction->list, values, count * sizeof(Value));
    else
        memcpy(instruction->operands, values, sizeof instruction->operands);
}

static Value use_pair(Rewriter *r, void *state, Instruction *instruction) {
    Builder *b = r->b;
    TextureOperands operands = texture_operands(instruction);
    uint32_t flags = type_info(r->module, type_of(b, operands.of[ROLE_TEXTURE]))->texture.flags;
    if (flags & TEXTURE_STORAGE)
        return KEEP;
    GlobalId texture = handle_variable(b, operands.of[ROLE_TEXTURE]);
    GlobalId sampler = flags & TEXTURE_COMBINED ? texture : 0;
    if (operands.of[ROLE_SAMPLER])
        sampler = handle_variable(b, operands.of[ROLE_SAMPLER]);
    Use use = use_of_texture(&operands);
    GlobalId pair = find_pair(r->module, state, texture, sampler, use);
    operands.of[ROLE_TEXTURE] = emit_load(b, emit_global(b, pair));
    operands.of[ROLE_SAMPLER] = 0;
    if (use == USE_READ && (flags & TEXTURE_DEPTH))
        return read_depth_as_color(b, instruction->op, &operands);
    set_texture_operands(instruction, &operands);
    return KEEP;
}

const Lowering combine_samplers = {
    "combine samplers",
    OPS(OP_TEXTURE_SAMPLE, OP_TEXTURE_SAMPLE_BIAS, OP_TEXTURE_SAMPLE_COMPARE,
        OP_TEXTURE_SAMPLE_COMPARE_LEVEL, OP_TEXTURE_SAMPLE_GRAD, OP_TEXTURE_SAMPLE_LEVEL,
        OP_TEXTURE_SAMPLE_BASE_CLAMP_TO_EDGE, OP_TEXTURE_GATHER, OP_TEXTURE_GATHER_COMPARE,
        OP_TEXTURE_LOAD, OP_TEXTURE_DIMENSIONS, OP_TEXTURE_NUM_LAYERS, OP_TEXTURE_NUM_LEVELS,
        OP_TEXTURE_NUM_SAMPLES, OP_TEXTURE_QUERY_LEVEL),
    start_combining, .rewrite = use_pair};
