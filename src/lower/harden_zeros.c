// Gives zero for a read outside an array or a texture, and skips a write there.
//
// A pointer or a handle that may be outside has a bool beside it, which follows it into functions:
//
//     let p = &a[i];             let p = &a[i]; let inside = i < 4;
//     *p = *p + 1;               let old = select(0, *p, inside); if (inside) { *p = old + 1; }
//     bump(p);                   bump(p, inside);
//
// `harden` still clamps the index later. So a read needs no branch, and one that needs uniform
// control flow stays in it.
#include "lower/harden_steps.h"

typedef struct Zeroing {
    Hardening bounds; // Its guarantees are those that give zero.
    bool **is_tested; // By function and parameter: a bool is passed for it. NULL: for none.
    Value *inside;    // By old value. Zero: it cannot be outside.
} Zeroing;

static bool is_reference(const Module *module, Type type) {
    return is_pointer(type) || type_has(module, type, HAS_HANDLE);
}

// ---- Which parameters are tested ----

static void test_parameter(Module *module, Zeroing *z, const Instruction *call, uint32_t index) {
    if (!z->is_tested[call->detail])
        z->is_tested[call->detail] = ALLOCATE_ZEROED(module->context, bool, call->count);
    z->is_tested[call->detail][index] = true;
}

// It must find at least the arguments that have a bool when the function is rewritten.
static void find_tested_arguments(Module *module, Zeroing *z, FunctionId id) {
    const Function *function = function_at(module, id);
    bool *may_stray = ALLOCATE_ZEROED(module->context, bool, function->count);
    if (z->is_tested[id])
        memcpy(may_stray + 1, z->is_tested[id], function->parameter_count);
    for (Value value = function->parameter_count + 1; value < function->count; value++) {
        const Instruction *instruction = &function->code[value];
        const Value *operands = operands_of(instruction);
        bool strays = instruction->op == OP_TEXEL_POINTER;
        if (instruction->op == OP_ELEMENT_POINTER || instruction->op == OP_ELEMENT)
            strays = !is_constant_index_inside(module, function->code, instruction);
        for (uint32_t i = 0; i < instruction->count; i++) {
            if (is_constant(operands[i]) || !may_stray[operands[i]])
                continue;
            strays = true;
            if (instruction->op == OP_CALL)
                test_parameter(module, z, instruction, i);
        }
        may_stray[value] = strays && is_reference(module, instruction->type);
    }
}

// ---- Passing the bools ----

static bool add_test_parameters(Rewriter *r, void *state) {
    Zeroing *z = state;
    Module *module = r->module;
    z->inside = ALLOCATE_ZEROED(module->context, Value, r->old_count);
    const bool *is_tested = z->is_tested[r->function];
    if (!is_tested)
        return false;
    Function *function = function_at(module, r->function);
    uint32_t count = function->parameter_count;
    Parameter *parameters = ALLOCATE(module->context, Parameter, 2 * (size_t)count);
    for (uint32_t i = 0; i < count; i++) {
        parameters[i] = function->parameters[i];
        r->map[i + 1] = i + 1;
        if (!is_tested[i])
            continue;
        parameters[function->parameter_count++] =
            (Parameter){intern_string(module, "inside"), TYPE_BOOL, parameters[i].at};
        z->inside[i + 1] = function->parameter_count;
    }
    function->parameters = parameters;
    emit_parameters(r->b);
    return true;
}

static Value test_of_operand(const Rewriter *r, const Zeroing *z, uint32_t index) {
    Value old = operands_of(&r->old[r->position])[index];
    return is_constant(old) ? 0 : z->inside[old];
}

static Value call_with_tests(Rewriter *r, const Zeroing *z, const Instruction *call) {
    const bool *is_tested = z->is_tested[call->detail];
    if (!is_tested)
        return KEEP;
    uint32_t count = call->count;
    Value *arguments = ALLOCATE(r->module->context, Value, 2 * (size_t)count);
    for (uint32_t i = 0; i < call->count; i++) {
        arguments[i] = operands_of(call)[i];
        Value inside = test_of_operand(r, z, i);
        if (is_tested[i])
            arguments[count++] = inside ? inside : bool_constant(r->module, true);
    }
    return emit_call(r->b, call->detail, arguments, count);
}

// ---- Accesses ----

// Whether the operand goes where its bool cannot follow.
static bool loses_test(Op op, uint32_t operand) {
    return op == OP_ELSE || op == OP_END_IF || op == OP_SELECT || op == OP_RETURN ||
           op == OP_VARIABLE || op == OP_POINTER_TO_ADDRESS || (op == OP_STORE && operand);
}

static Value emit_test(Rewriter *r, Zeroing *z, const Instruction *access) {
    Op op = access->op;
    Value inside = 0;
    if (op == OP_ELEMENT || op == OP_ELEMENT_POINTER)
        inside = emit_index_test(r, &z->bounds, access);
    else if ((op == OP_TEXTURE_LOAD || op == OP_TEXEL_POINTER) &&
             (z->bounds.guarantees & KRAIT_TEXTURE_BOUNDS))
        inside = emit_texel_test(r->b, access);
    for (uint32_t i = 0; i < access->count; i++) {
        Value test = test_of_operand(r, z, i);
        if (test && loses_test(op, i))
            fail(r->module->context, span_at(access->at),
                 "the bounds policy ReadZeroSkipWrite cannot follow an indexed pointer or resource "
                 "that is stored, chosen, returned or made an address; use Restrict");
        inside = emit_both(r->b, inside, test);
    }
    return inside;
}

static Value read_or_zero(Builder *b, const Instruction *read, Value inside) {
    Value value = emit_copy(b, read);
    Value zero = zero_constant(b->module, read->type);
    if (is_scalar(read->type) || is_vector(read->type))
        return emit3(b, OP_SELECT, zero, value, inside);
    Value result = emit_variable(b, intern_string(b->module, "element"), read->type, zero);
    emit_statement(b, OP_IF, inside);
    emit_store(b, result, value);
    emit_statement(b, OP_END_IF, 0);
    return emit_load(b, result);
}

// WGSL's atomics on textures give no value, so one could not be stored.
static bool is_unused(const Builder *b, const Instruction *update) {
    return b->module->language == KRAIT_WGSL &&
           space_of(type_of(b, operands_of(update)[0])) == SPACE_TEXEL;
}

static Value write_or_skip(Builder *b, const Instruction *write, Value inside) {
    if (write->op == OP_ATOMIC_COMPARE_EXCHANGE_WEAK &&
        b->module->context->options->target == KRAIT_WGSL)
        fail(b->module->context, span_at(write->at),
             "the bounds policy ReadZeroSkipWrite needs a zero result for this compare-exchange, "
             "which WGSL cannot write; use Restrict");
    Value zero = write->type == TYPE_VOID ? 0 : zero_constant(b->module, write->type);
    Value result = 0;
    if (zero && !is_unused(b, write))
        result = emit_variable(b, intern_string(b->module, "updated"), write->type, zero);
    emit_statement(b, OP_IF, inside);
    Value written = emit_copy(b, write);
    if (result)
        emit_store(b, result, written);
    emit_statement(b, OP_END_IF, 0);
    if (result)
        return emit_load(b, result);
    return zero ? zero : HANDLED;
}

// A checked value is no override-expression, so those that are made from it could not be either.
static Value keep_override_expression(Rewriter *r, const Zeroing *z, const Instruction *part) {
    bool is_doubtful = part->op == OP_ELEMENT && (z->bounds.guarantees & KRAIT_INDEX_BOUNDS) &&
                       !is_constant_index_inside(r->module, r->b->code, part);
    // In WGSL such an index stops the pipeline from being made.
    if (is_doubtful && r->options->target != KRAIT_WGSL)
        fail(r->module->context, span_at(part->at),
             "the bounds policy ReadZeroSkipWrite cannot check a constant that is indexed by a "
             "specialisation constant; fill in the overrides, or use Restrict");
    return KEEP;
}

static Value zero_if_outside(Rewriter *r, void *state, Instruction *instruction) {
    Zeroing *z = state;
    if (instruction->op == OP_CALL)
        return call_with_tests(r, z, instruction);
    if (instruction->flags & FLAG_OVERRIDE)
        return keep_override_expression(r, z, instruction);
    Value inside = instruction->op == OP_IGNORE ? 0 : emit_test(r, z, instruction);
    if (!inside)
        return KEEP;
    if (instruction->type != TYPE_VOID && is_reference(r->module, instruction->type)) {
        z->inside[r->position] = inside;
        return KEEP;
    }
    bool writes = (traits_of(instruction->op) & WRITES_MEMORY) &&
                  instruction->op != OP_WORKGROUP_UNIFORM_LOAD;
    return writes ? write_or_skip(r->b, instruction, inside)
                  : read_or_zero(r->b, instruction, inside);
}

void zero_outside_bounds(Module *module) {
    static const Lowering lowering = {.name = "zero_outside_bounds",
                                      .wants = wants_every_function,
                                      .signature = add_test_parameters,
                                      .rewrite = zero_if_outside};
    const krait_options *options = module->context->options;
    Zeroing z = {.bounds.guarantees = options->zero_outside & ~options->unchecked};
    z.is_tested = ALLOCATE_ZEROED(module->context, bool *, module->functions.count);
    for (uint32_t i = module->order.count; i--;)
        find_tested_arguments(module, &z, module->order.items[i]);
    run_step(module, &(Pass){&lowering, &z}, 1);
}
