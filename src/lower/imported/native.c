#include "lower/imported/native.h"

#include "ir/native.h"
#include "lower/imported/steps.h"

// ---- What only SPIR-V output has. Each gives the feature's name, or NULL. ----

static const char *unusual_matrix(const Module *module, Type type) {
    const TypeInfo *info = type_info(module, pointee_of(type));
    if (info->kind != KIND_COOPERATIVE_MATRIX)
        return NULL;
    Cooperative form = cooperative_form(info);
    bool is_usual = (form.scalar == TYPE_F32 || form.scalar == TYPE_F16) &&
                    form.rows == form.columns && (form.rows == 8 || form.rows == 16);
    return is_usual ? NULL : "a cooperative matrix that is not 8x8 or 16x16, of f32 or f16";
}

static const char *unusual_matrix_access(const Module *module, const Instruction *code,
                                         const Instruction *access) {
    Type matrix = access->count > 3 ? type_in(module, code, access->operands[3]) : access->type;
    Type array = pointee_of(code[access->operands[0]].type);
    const TypeInfo *info = type_info(module, array);
    if (info->element != part_type(module, matrix, 0) ||
        info->stride != fixed_types[info->element].size)
        return "a cooperative matrix in anything but a tight array of its own scalar";
    return unusual_matrix(module, matrix);
}

static const char *unusual_product(const Module *module, const Instruction *code,
                                   const Instruction *product) {
    Type scalars[3];
    for (uint32_t i = 0; i < COUNT_OF(scalars); i++)
        scalars[i] = part_type(module, type_in(module, code, product->operands[i]), 0);
    bool is_usual = scalars[0] == scalars[1] && scalars[2] == part_type(module, product->type, 0) &&
                    (scalars[2] == scalars[0] || scalars[2] == TYPE_F32);
    return is_usual ? NULL : "a product of cooperative matrices with these scalars";
}

static bool is_all_zeros(const Module *module, const Instruction *code, Value value) {
    if (is_constant(value))
        return is_zero_constant(module, value);
    for (uint32_t i = 0; i < code[value].count; i++)
        if (!is_constant(code[value].operands[i]) ||
            !is_zero_constant(module, code[value].operands[i]))
            return false;
    return code[value].op == OP_CONSTRUCT;
}

static const char *unusual_variable(const Global *global) {
    switch (space_of(global->pointer)) {
    case SPACE_HIT_ATTRIBUTE: return "a hit's attributes";
    case SPACE_CALLABLE_DATA: return "callable shaders";
    case SPACE_SHADER_RECORD: return "a shader record";
    default: return NULL;
    }
}

static const char *unusual_operation(const Module *module, const Instruction *code,
                                     const Instruction *instruction) {
    switch (instruction->op) {
    case OP_GLOBAL: return unusual_variable(global_at(module, instruction->detail));
    case OP_TERMINATE:
        return instruction->detail ? "ignoring a hit or ending a ray's search" : NULL;
    case OP_TRACE_RAY:
        return is_all_zeros(module, code, instruction->operands[3])
                   ? NULL
                   : "a ray with a record offset, a record stride or a miss index";
    case OP_RAY_QUERY_FIELD: return "asking a ray query for its ray, or whether a box is opaque";
    case OP_COOPERATIVE_LOAD:
    case OP_COOPERATIVE_STORE: return unusual_matrix_access(module, code, instruction);
    case OP_COOPERATIVE_MULTIPLY_ADD: return unusual_product(module, code, instruction);
    case OP_COOPERATIVE_FILL: return "a cooperative matrix filled with anything but zero";
    case OP_COOPERATIVE_EACH:
        return "converting cooperative matrices, or a product or quotient of their components";
    case OP_ELEMENT_POINTER:
    case OP_COOPERATIVE_LENGTH:
        return is_cooperative_matrix(module,
                                     pointee_of(type_in(module, code, instruction->operands[0])))
                   ? "the components of a cooperative matrix"
                   : NULL;
    default: return NULL;
    }
}

// ---- Atomics that wgpu lacks ----

static Type atomic_pointer(const Instruction *code, const Instruction *instruction) {
    return traits_of(instruction->op) & IS_ATOMIC ? code[instruction->operands[0]].type : 0;
}

static const char *unusual_atomic(Op op, Type pointer) {
    Type held = pointee_of(pointer);
    if (space_of(pointer) == SPACE_TEXEL) {
        bool is_extreme = op == OP_ATOMIC_MIN || op == OP_ATOMIC_MAX;
        bool is_usual = op == OP_ATOMIC_ADD || (op >= OP_ATOMIC_AND && op <= OP_ATOMIC_XOR);
        return is_extreme || (is_usual && held != TYPE_U64) ? NULL : "this atomic on an image";
    }
    bool is_update = op != OP_ATOMIC_LOAD && op != OP_ATOMIC_STORE;
    return is_made_of(held, FLOATS) &&
                   (held != TYPE_F32 || (is_update && space_of(pointer) != SPACE_STORAGE))
               ? "atomics on floats, but for f32 in a buffer"
               : NULL;
}

void refuse_unusual_atomics(const Module *module, const Function *function) {
    const Instruction *code = function->code;
    for (const Instruction *next = code + 1; next < code + function->count; next++) {
        const char *feature = unusual_atomic(next->op, atomic_pointer(code, next));
        for (uint32_t i = 0; i < next->count; i++) {
            Value operand = operands_of(next)[i];
            if (!is_constant(operand) &&
                space_of(atomic_pointer(code, &code[operand])) == SPACE_TEXEL)
                feature = "using the result of an atomic on an image";
        }
        if (feature)
            refuse_for_target(module, next->at, "%s", feature);
    }
}

// ---- What a browser lacks ----

static const char *wgpu_feature(const Module *module, const Instruction *instruction) {
    Op op = instruction->op;
    if (op >= OP_RAY_QUERY_INITIALIZE && op <= OP_RAY_QUERY_FIELD)
        return "ray queries";
    return op == OP_COOPERATIVE_STORE ||
                   is_cooperative_matrix(module, pointee_of(instruction->type))
               ? "cooperative matrices"
               : NULL;
}

// ---- A function ----

static void check_native_function(const Module *module, const Function *function) {
    const krait_options *options = module->context->options;
    bool is_for_browsers = options->target == KRAIT_WGSL && options->dialect != KRAIT_DIALECT_WGPU;
    const char *hint = "wgpu can, with --dialect wgpu";
    if (function->stage > KRAIT_MISS ||
        (function->stage >= KRAIT_RAY_GENERATION && options->target != KRAIT_WGSL))
        refuse_for_target(module, function->at, "the %s stage", stage_names[function->stage]);
    if (function->stage > KRAIT_COMPUTE && is_for_browsers)
        refuse_for_target(module, function->at, "a %s shader; %s", stage_names[function->stage],
                          hint);
    const Instruction *code = function->code;
    for (const Instruction *next = code + 1; next < code + function->count; next++) {
        const char *feature = unusual_matrix(module, next->type);
        feature = feature ? feature : unusual_operation(module, code, next);
        if (feature)
            refuse_for_target(module, next->at, "%s", feature);
        if (is_for_browsers && (feature = wgpu_feature(module, next)))
            refuse_for_target(module, next->at, "%s; %s", feature, hint);
    }
}

static bool lacks_payload(Rewriter *r, void *state, const Function *function) {
    (void)r;
    (void)state;
    return function->stage >= KRAIT_ANY_HIT && !function->payload;
}

static void add_incoming_payload(Rewriter *r, void *state) {
    (void)state;
    Function *entry = function_at(r->module, r->function);
    Type pointer = pointer_to(TYPE_U32, SPACE_INCOMING_PAYLOAD, ACCESS_READ_WRITE);
    entry->payload =
        add_global(r->module, (Global){intern_string(r->module, "payload"), pointer, entry->at});
    emit_global(r->b, entry->payload);
}

static const Lowering incoming_payloads = {
    .name = "incoming payloads",
    .ops = OPS(OP_NONE),
    .wants = lacks_payload,
    .enter = add_incoming_payload,
};

void fit_native_features(Module *module) {
    // Callers first, so that a stage is named before anything that it does.
    for (uint32_t i = module->order.count; i--;)
        check_native_function(module, function_at(module, module->order.items[i]));
    run_step(module, &(Pass){&incoming_payloads}, 1);
}

// ---- Attributes ----

// wgpu has a promise about depth on the entry point, and not on the builtin.
static uint8_t take_depth_promises(Module *module) {
    uint8_t promises = 0;
    for (GlobalId id = 1; id < module->globals.count; id++) {
        Interface *interface = &global_at(module, id)->interface;
        promises |= interface->flags & (INTERFACE_DEPTH_LESS | INTERFACE_DEPTH_GREATER);
        interface->flags &= (uint8_t)~promises;
    }
    return promises;
}

void choose_wgsl_extras(Module *module) {
    module->is_native = module->context->options->dialect == KRAIT_DIALECT_WGPU;
    uint8_t promises = module->is_native ? take_depth_promises(module) : 0;
    for (uint32_t i = 0; i < module->order.count; i++) {
        Function *function = function_at(module, module->order.items[i]);
        if (function->stage == KRAIT_FRAGMENT && !function->has_early_fragment_tests)
            function->depth_promises = promises;
        if (function->has_early_fragment_tests && !module->is_native)
            report(module->context, KRAIT_WARNING, span_at(function->at),
                   "WebGPU cannot force early fragment tests, so hidden fragments may run; wgpu "
                   "can, with --dialect wgpu");
    }
}
