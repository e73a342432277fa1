// Writes the variants, callees first, and sends each call to its own.
#include "ir/uses.h"
#include "lower/pointer_parameters_variants.h"
#include "lower/rewrite.h"

typedef struct VariantWriter {
    Variants found;
    const Variant *current;
    uint32_t next_call; // In `found.callees`.
    ARRAY(Parameter) parameters;
    IdArray scratch;
} VariantWriter;

static bool passes_root(const VariantWriter *w, const PathArgument *arguments, uint32_t index) {
    return w->found.paths.items[arguments[index].path].root_op == OP_PARAMETER &&
           arguments[index].carrier == index;
}

static uint32_t operand_count_of(const Path *step) {
    return (step->operand_types[0] != 0) + (step->operand_types[1] != 0);
}

// Puts the path's steps in `scratch`, the last first, and returns its root.
static const Path *list_steps(Context *context, VariantWriter *w, uint32_t path) {
    w->scratch.count = 0;
    for (; w->found.paths.items[path].parent; path = w->found.paths.items[path].parent)
        ARRAY_PUSH(context, &w->scratch, path);
    return &w->found.paths.items[path];
}

// ---- Callees. A pointer becomes the operands of its steps, the last step first, then its root.
// ----

static void add_parameters_for(Module *module, VariantWriter *w, Parameter parameter,
                               uint32_t index) {
    const PathArgument *arguments = w->current->arguments;
    if (!arguments[index].path) {
        ARRAY_PUSH(module->context, &w->parameters, parameter);
        return;
    }
    const Path *root = list_steps(module->context, w, arguments[index].path);
    for (uint32_t i = 0; i < w->scratch.count; i++) {
        const Path *step = &w->found.paths.items[w->scratch.items[i]];
        for (uint32_t j = 0; j < operand_count_of(step); j++) {
            static const char *const view_roles[] = {"offset", "size"};
            const char *role = step->op == OP_ELEMENT_POINTER ? "index" : view_roles[j];
            Parameter operand = {intern_string(module, role), step->operand_types[j], parameter.at};
            ARRAY_PUSH(module->context, &w->parameters, operand);
        }
    }
    parameter.type = root->type;
    if (passes_root(w, arguments, index))
        ARRAY_PUSH(module->context, &w->parameters, parameter);
}

// `next` is the first of the new parameters that stand for this one, and is moved past them.
static Value rebuild_pointer(Rewriter *r, VariantWriter *w, uint32_t index, Value *next,
                             Value *roots) {
    const PathArgument *arguments = w->current->arguments;
    const Path *root = list_steps(r->module->context, w, arguments[index].path);
    for (uint32_t i = 0; i < w->scratch.count; i++)
        *next += operand_count_of(&w->found.paths.items[w->scratch.items[i]]);
    Value operand = *next;
    if (passes_root(w, arguments, index))
        roots[index] = (*next)++;
    Value pointer =
        root->op == OP_GLOBAL ? emit_global(r->b, root->detail) : roots[arguments[index].carrier];
    for (uint32_t i = w->scratch.count; i--;) {
        const Path *step = &w->found.paths.items[w->scratch.items[i]];
        uint32_t count = operand_count_of(step);
        operand -= count;
        pointer = emit_list(r->b, (Op)step->op, step->type, step->detail,
                            (Value[]){pointer, operand, operand + 1}, count + 1);
    }
    return pointer;
}

static bool replace_pointer_parameters(Rewriter *r, void *state) {
    VariantWriter *w = state;
    if (!w->current->arguments)
        return false;
    Module *module = r->module;
    const Function *original = function_at(module, r->function);
    memset(&w->parameters, 0, sizeof w->parameters);
    for (uint32_t i = 0; i < original->parameter_count; i++)
        add_parameters_for(module, w, original->parameters[i], i);
    function_at(module, r->b->function)->parameters = w->parameters.items;
    function_at(module, r->b->function)->parameter_count = w->parameters.count;
    emit_parameters(r->b);

    Value *roots = ALLOCATE(module->context, Value, original->parameter_count);
    Value next = 1;
    for (uint32_t i = 0; i < original->parameter_count; i++)
        r->map[i + 1] =
            w->current->arguments[i].path ? rebuild_pointer(r, w, i, &next, roots) : next++;
    return true;
}

// ---- Callers ----

static void add_arguments_for(Rewriter *r, VariantWriter *w, const Variant *callee, uint32_t index,
                              Value value) {
    uint32_t path = callee->arguments[index].path;
    for (uint32_t i = 0; i < w->found.paths.items[path].length; i++) {
        const Instruction *step = &r->b->code[value];
        for (uint32_t j = 1; j < step->count; j++)
            ARRAY_PUSH(r->module->context, &w->scratch, step->operands[j]);
        value = step->operands[0];
    }
    if (!path || passes_root(w, callee->arguments, index))
        ARRAY_PUSH(r->module->context, &w->scratch, value);
}

static Value redirect_call(Rewriter *r, void *state, Instruction *instruction) {
    VariantWriter *w = state;
    if (instruction->op == OP_LET) // Without these, a pointer's instructions are its path's steps.
        return is_pointer(instruction->type) ? instruction->operands[0] : KEEP;
    if (!takes_pointers(function_at(r->module, instruction->detail)))
        return KEEP;
    const Variant *callee = &w->found.variants.items[w->found.callees.items[w->next_call++]];
    w->scratch.count = 0;
    for (uint32_t i = 0; i < instruction->count; i++)
        add_arguments_for(r, w, callee, i, operands_of(instruction)[i]);
    return emit_call(r->b, callee->copy, w->scratch.items, w->scratch.count);
}

// A function with pointer parameters is only copied, and any other is rewritten where it is.
static bool write_variants(Rewriter *r, void *state, const Function *function) {
    VariantWriter *w = state;
    (void)function;
    for (uint32_t id = w->found.first_variants[r->function]; id; id = w->current->next) {
        Variant *variant = &w->found.variants.items[id];
        w->current = variant;
        w->next_call = variant->first_call;
        if (!variant->arguments)
            return true;
        variant->copy = copy_function(r->module, r->function);
        rewrite_copy(r, r->function, variant->copy);
    }
    return false;
}

static const Lowering pointer_variants = {
    .name = "pointer_parameters",
    .ops = OPS(OP_CALL, OP_LET),
    .wants = write_variants,
    .signature = replace_pointer_parameters,
    .rewrite = redirect_call,
};

static bool has_pointer_parameters(const Module *module) {
    for (uint32_t i = 0; i < module->order.count; i++)
        if (takes_pointers(function_at(module, module->order.items[i])))
            return true;
    return false;
}

// Whole variables of functions, each once, which every target can pass. They rise, to show that.
static bool passes_whole_variables(const Instruction *code, const Instruction *call) {
    Value latest = 0;
    for (uint32_t i = 0; i < call->count; i++) {
        Value argument = operands_of(call)[i];
        if (is_constant(argument) || !is_pointer(code[argument].type))
            continue;
        if (argument <= latest || code[argument].op > OP_VARIABLE ||
            space_of(code[argument].type) != SPACE_FUNCTION)
            return false;
        latest = argument;
    }
    return true;
}

// As in all that glslang writes. With an entry point, every function in the order is called.
static bool has_only_plain_calls(Module *module) {
    for (uint32_t i = 0; i < module->order.count; i++) {
        if (!has_op(&function_at(module, module->order.items[i])->ops, OP_CALL))
            continue;
        const Function *function = references_of(module, module->order.items[i]);
        for (uint32_t j = 0; j < function->reference_count; j++) {
            const Instruction *use = &function->code[function->references[j]];
            if (use->op == OP_CALL && !passes_whole_variables(function->code, use))
                return false;
        }
    }
    return function_at(module, ARRAY_LAST(&module->order))->stage;
}

void lower_pointer_parameters(Module *module, const PointerSettings *settings) {
    if (!has_pointer_parameters(module) || has_only_plain_calls(module))
        return;
    VariantWriter writer = {find_variants(module, settings)};
    FunctionId first_copy = module->functions.count;
    if (writer.found.changes_arguments)
        run_step(module, &(Pass){&pointer_variants, &writer}, 1);
    // Drop the originals that were copied, and those that nothing calls.
    uint32_t count = 0;
    for (uint32_t i = 0; i < module->order.count; i++) {
        FunctionId id = module->order.items[i];
        if (id >= first_copy || !takes_pointers(function_at(module, id)) ||
            (writer.found.first_variants[id] && !writer.found.changes_arguments))
            module->order.items[count++] = id;
    }
    module->order.count = count;
}
