// Stores through a run-time index: see fxc.h.
#include "lower/hlsl/fxc.h"

static bool is_in_registers(Type pointer) {
    return space_of(pointer) == SPACE_FUNCTION || space_of(pointer) == SPACE_PRIVATE;
}

static bool is_store(const Instruction *instruction) {
    return instruction->op == OP_STORE || instruction->op == OP_STORE_SWIZZLE;
}

static bool indexes_at_run_time(const Instruction *step) {
    return step->op == OP_ELEMENT_POINTER && !is_constant(step->operands[1]);
}

static bool may_index_at_run_time(const Function *function) {
    return has_op(&function->ops, OP_ELEMENT_POINTER) && (function->scalars & INTEGERS);
}

// ---- Vectors and matrices ----

static const Instruction *behind_lets(const Instruction *code, Value pointer) {
    while (code[pointer].op == OP_LET)
        pointer = code[pointer].operands[0];
    return &code[pointer];
}

static bool is_unaddressable(const Instruction *code, Value pointer) {
    if (!is_in_registers(code[pointer].type))
        return false;
    for (const Instruction *step = behind_lets(code, pointer);
         step->op == OP_ELEMENT_POINTER && is_numeric(pointee_of(code[step->operands[0]].type));
         step = behind_lets(code, step->operands[0]))
        if (indexes_at_run_time(step))
            return true;
    return false;
}

static bool has_unaddressable_store(Rewriter *r, void *state, const Function *function) {
    (void)r;
    (void)state;
    const Instruction *code = function->code;
    uint32_t count = may_index_at_run_time(function) ? function->count : 0;
    for (Value value = 1; value < count; value++)
        if (is_store(&code[value]) && is_unaddressable(code, code[value].operands[0]))
            return true;
    return false;
}

static void store_column(Builder *b, Value matrix, Value index, Value column) {
    for (uint32_t i = 0; i < columns_of(pointee_of(type_of(b, matrix))); i++) {
        Value is_chosen =
            emit2(b, OP_EQUAL, index, integer_constant(b->module, type_of(b, index), i));
        Value pointer = emit_part(b, matrix, i);
        emit_store(b, pointer, emit3(b, OP_SELECT, emit_load(b, pointer), column, is_chosen));
    }
}

static Value with_component(Builder *b, Value vector, Value index, Value component) {
    uint32_t count = rows_of(type_of(b, vector));
    Type index_type = type_of(b, index);
    Value numbers[4];
    for (uint32_t i = 0; i < count; i++)
        numbers[i] = integer_constant(b->module, index_type, i);
    Value all = composite_constant(b->module, VECTOR_TYPE(index_type, count), numbers, count);
    Value is_chosen = emit2(b, OP_EQUAL, emit_splat(b, index, count), all);
    return emit3(b, OP_SELECT, vector, emit_splat(b, component, count), is_chosen);
}

static void store_by_choosing(Builder *b, Value pointer, Value value) {
    if (!is_unaddressable(b->code, pointer)) {
        emit_store(b, pointer, value);
        return;
    }
    Value base = behind_lets(b->code, pointer)->operands[0];
    Value index = behind_lets(b->code, pointer)->operands[1];
    if (is_scalar(type_of(b, value)))
        store_by_choosing(b, base, with_component(b, emit_load(b, base), index, value));
    else
        store_column(b, base, index, value);
}

static Value store_whole_vector(Rewriter *r, void *state, Instruction *store) {
    (void)state;
    Builder *b = r->b;
    Value pointer = store->operands[0];
    Value value = store->operands[1];
    if (!is_unaddressable(b->code, pointer))
        return KEEP;
    if (store->op == OP_STORE_SWIZZLE) {
        Value old = emit_load(b, pointer);
        store->operands[0] =
            emit_variable(b, intern_string(r->module, "column"), type_of(b, old), old);
        emit_copy(b, store);
        value = emit_load(b, store->operands[0]);
    }
    store_by_choosing(b, pointer, value);
    return HANDLED;
}

const Lowering whole_vector_stores = {
    .name = "whole vector stores",
    .ops = OPS(OP_STORE, OP_STORE_SWIZZLE),
    .wants = has_unaddressable_store,
    .rewrite = store_whole_vector,
};

// ---- Structures ----

// All the variables of one type change together, so that arguments still match their parameters.
typedef struct Wrappers {
    Type *arrays; // By table type: its array of one, or zero.
    uint32_t type_count;
} Wrappers;

// The structure that is the root of a pointer with a run-time index, or zero.
static Type indexed_structure(const Module *module, const Instruction *code, Value pointer) {
    bool is_indexed = false;
    for (; code[pointer].op != OP_VARIABLE && code[pointer].count;
         pointer = code[pointer].operands[0])
        is_indexed |= indexes_at_run_time(&code[pointer]);
    Type type = pointee_of(code[pointer].type);
    return is_indexed && kind_of(module, type) == KIND_STRUCT ? type : 0;
}

static void find_indexed_structures(Module *module, const Function *function, Wrappers *wrappers) {
    const Instruction *code = function->code;
    uint32_t count = may_index_at_run_time(function) ? function->count : 0;
    for (const Instruction *store = code; store < code + count; store++) {
        if (!is_store(store) || !is_in_registers(code[store->operands[0]].type))
            continue;
        Type type = indexed_structure(module, code, store->operands[0]);
        if (type && !wrappers->arrays)
            wrappers->arrays = ALLOCATE_ZEROED(module->context, Type, wrappers->type_count);
        if (type)
            wrappers->arrays[type - FIRST_TABLE_TYPE] = array_type(module, type, 1, store->at);
    }
}

static bool has_array_member(const Module *module) {
    for (uint32_t i = 0; i < module->types.count; i++) {
        const TypeInfo *info = &module->types.items[i];
        if (info->kind == KIND_STRUCT &&
            (info->flags & (HAS_ARRAY | NOT_CONSTRUCTIBLE)) == HAS_ARRAY)
            return true;
    }
    return false;
}

static Type wrapper_for(const Wrappers *wrappers, Type pointer) {
    uint32_t index = pointee_of(pointer) - FIRST_TABLE_TYPE;
    return is_in_registers(pointer) && index < wrappers->type_count ? wrappers->arrays[index] : 0;
}

static void *start_wrapping(Rewriter *r, const void *settings) {
    (void)settings;
    Module *module = r->module;
    Wrappers wrappers = {NULL, module->types.count};
    if (!module_has_op(module, OP_ELEMENT_POINTER) || !has_array_member(module))
        return NULL;
    for (uint32_t i = 0; i < module->order.count; i++)
        find_indexed_structures(module, function_at(module, module->order.items[i]), &wrappers);
    if (!wrappers.arrays)
        return NULL;
    for (GlobalId id = 1; id < module->globals.count; id++) {
        Global *global = global_at(module, id);
        Type array = wrapper_for(&wrappers, global->pointer);
        if (array)
            global->pointer = with_pointee(global->pointer, array);
        if (array && global->initial.constant)
            global->initial.constant = splat_constant(module, array, global->initial.constant);
    }
    return copy_bytes(module->context, &wrappers, sizeof wrappers);
}

static bool wrap_parameters(Rewriter *r, void *state) {
    Function *function = function_at(r->module, r->function);
    uint32_t count = function->parameter_count;
    Parameter *parameters = ALLOCATE(r->module->context, Parameter, count);
    for (uint32_t i = 0; i < count; i++) {
        parameters[i] = function->parameters[i];
        if (wrapper_for(state, parameters[i].type))
            parameters[i].type =
                with_pointee(parameters[i].type, wrapper_for(state, parameters[i].type));
    }
    function->parameters = parameters;
    emit_parameters(r->b);
    for (Value value = 1; value <= count; value++)
        r->map[value] = wrapper_for(state, r->old[value].type) ? emit_part(r->b, value, 0) : value;
    return true;
}

static void pass_wrappers(const Builder *b, const Wrappers *wrappers, Instruction *call) {
    Value *arguments = call->count > INLINE_OPERANDS ? call->list : call->operands;
    for (uint32_t i = 0; i < call->count; i++)
        if (wrapper_for(wrappers, type_of(b, arguments[i])))
            arguments[i] = pointer_root(b->code, arguments[i]);
}

static Value wrap_structure(Rewriter *r, void *state, Instruction *instruction) {
    Builder *b = r->b;
    if (instruction->op == OP_CALL)
        pass_wrappers(b, state, instruction);
    Type array = wrapper_for(state, instruction->type);
    if (!array)
        return KEEP;
    Value *initial = &instruction->operands[0];
    if (instruction->count)
        *initial = is_constant(*initial) ? splat_constant(r->module, array, *initial)
                                         : emit_construct(b, array, initial, 1);
    instruction->type = with_pointee(instruction->type, array);
    return emit_part(b, emit_copy(b, instruction), 0);
}

const Lowering indexable_structures = {
    .name = "indexable structures",
    .ops = OPS(OP_VARIABLE, OP_GLOBAL, OP_CALL),
    .start = start_wrapping,
    .wants = wants_every_function,
    .signature = wrap_parameters,
    .rewrite = wrap_structure,
};
