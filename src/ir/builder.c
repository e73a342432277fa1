#include "ir/builder.h"

void begin_body(Builder *b, Module *module, FunctionId function, uint32_t expected_count) {
    *b = (Builder){.module = module, .function = function, .at = function_at(module, function)->at};
    b->capacity = expected_count + 1;
    b->code = ALLOCATE(module->context, Instruction, b->capacity);
    b->code[b->count++] = (Instruction){0};
}

void begin_body_from(Builder *b, Module *module, FunctionId function, uint32_t expected_count,
                     const Instruction *prefix) {
    *b = (Builder){module,
                   function,
                   (Instruction *)prefix,
                   .count = 1,
                   .expected_count = expected_count,
                   .at = function_at(module, function)->at};
}

void emit_parameters(Builder *b) {
    const Function *function = function_at(b->module, b->function);
    uint32_t at = b->at;
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        const Parameter *parameter = &function->parameters[i];
        b->at = parameter->at;
        emit_typed(b, OP_PARAMETER, parameter->type, parameter->name, 0, 0);
    }
    b->at = at;
}

void finish_body_untrimmed(Builder *b) {
    Function *function = function_at(b->module, b->function);
    function->code = b->code;
    function->count = b->count;
    function->room = b->capacity;
    function->ops = b->ops;
    function->scalars = b->scalars;
    function->references = NULL;
}

void finish_body(Builder *b) {
    give_back(b->module->context, b->code + b->count,
              (b->capacity - b->count) * sizeof(Instruction));
    b->capacity = b->count;
    finish_body_untrimmed(b);
}

void grow_body(Builder *b) {
    enum { MOST_INSTRUCTIONS = 1 << 22 };
    Context *context = b->module->context;
    if (b->capacity > MOST_INSTRUCTIONS)
        fail(context, span_at(b->at), "this function grows past the limit of %d instructions",
             MOST_INSTRUCTIONS);
    if (has_own_code(b)) {
        b->code = grow_items(context, b->code, &b->capacity, b->capacity + 8, sizeof(Instruction));
        return;
    }
    b->capacity = larger_of(b->expected_count, b->count) + 1;
    b->code = memcpy(ALLOCATE(context, Instruction, b->capacity), b->code,
                     b->count * sizeof(Instruction));
}

Value emit_list(Builder *b, Op op, Type type, uint32_t detail, const Value *operands,
                uint32_t count) {
    if (count > MOST_OPERANDS)
        fail(b->module->context, span_at(b->at), "this has more than the limit of %d operands",
             MOST_OPERANDS);
    Value value = emit_typed(b, op, type, detail, 0, 0);
    Instruction *instruction = &b->code[value];
    instruction->count = (uint16_t)count;
    if (count > INLINE_OPERANDS)
        instruction->list = copy_bytes(b->module->context, operands, count * sizeof(Value));
    else
        for (uint32_t i = 0; i < INLINE_OPERANDS; i++)
            instruction->operands[i] = i < count ? operands[i] : 0;
    return value;
}

COLD static _Noreturn void refuse_operands(const Builder *b, Op op, const Value *operands,
                                           uint32_t count) {
    Context *context = b->module->context;
    const char *types = "";
    for (uint32_t i = 0; i < count; i++)
        types = format_text(context, "%s%s%s", types, i ? ", " : "",
                            type_name(b->module, type_of(b, operands[i])));
    fail(context, span_at(b->at), "'%s' does not take (%s)", operation_table[op].name, types);
}

static Value emit_resolved(Builder *b, Op op, uint32_t detail, const Value *operands,
                           uint32_t count) {
    Type types[ROLE_COUNT];
    if (count > COUNT_OF(types))
        refuse_operands(b, op, operands, count);
    for (uint32_t i = 0; i < count; i++)
        types[i] = type_of(b, operands[i]);
    Type type = resolve_operation(b->module, op, detail, types, count, &no_conversions);
    if (!type)
        refuse_operands(b, op, operands, count);
    return emit_list(b, op, type, detail, operands, count);
}

Value emit_operation(Builder *b, Op op, const Value *operands, uint32_t count) {
    return emit_resolved(b, op, 0, operands, count);
}

Value emit1(Builder *b, Op op, Value first) {
    return emit_operation(b, op, &first, 1);
}

Value emit2(Builder *b, Op op, Value first, Value second) {
    Type type = type_of(b, first);
    Type result = type == type_of(b, second) ? resolve_equal_pair(op, type) : 0;
    if (result)
        return emit_typed(b, op, result, 0, first, second);
    return emit_operation(b, op, (Value[]){first, second}, 2);
}

Value emit3(Builder *b, Op op, Value first, Value second, Value third) {
    return emit_operation(b, op, (Value[]){first, second, third}, 3);
}

Value emit_texture(Builder *b, Op op, const TextureOperands *operands) {
    Value list[ROLE_COUNT];
    uint32_t count = 0;
    uint32_t roles = 0;
    for (uint32_t role = 0; role < ROLE_COUNT; role++) {
        if (operands->of[role]) {
            list[count++] = operands->of[role];
            roles |= ROLE_BIT(role);
        }
    }
    return emit_resolved(b, op, roles, list, count);
}

Value emit_call(Builder *b, FunctionId function, const Value *arguments, uint32_t count) {
    Type result = function_at(b->module, function)->result;
    return emit_list(b, OP_CALL, result, function, arguments, count);
}

Value emit_override(Builder *b, OverrideId override) {
    Value value =
        emit_typed(b, OP_OVERRIDE, override_at(b->module, override)->type, override, 0, 0);
    b->code[value].flags |= FLAG_OVERRIDE;
    return value;
}

Value emit_size(Builder *b, Early size) {
    if (size.override)
        return emit_convert(b, emit_override(b, size.override), TYPE_U32);
    return u32_constant(b->module,
                        size.constant ? (uint32_t)constant_integer(b->module, size.constant) : 1);
}

Value emit_member(Builder *b, Value base, uint32_t index) {
    Type type = type_of(b, base);
    Type part = with_pointee(type, part_type(b->module, pointee_of(type), index));
    return emit_typed(b, is_pointer(type) ? OP_MEMBER_POINTER : OP_MEMBER, part, index, base, 0);
}

Value emit_element(Builder *b, Value base, Value index) {
    Type type = type_of(b, base);
    Type part = with_pointee(type, type_info(b->module, pointee_of(type))->element);
    return emit_typed(b, is_pointer(type) ? OP_ELEMENT_POINTER : OP_ELEMENT, part, 0, base, index);
}

Value emit_part(Builder *b, Value base, uint32_t index) {
    if (kind_of(b->module, pointee_of(type_of(b, base))) == KIND_STRUCT)
        return emit_member(b, base, index);
    return emit_element(b, base, u32_constant(b->module, index));
}

Value emit_swizzle(Builder *b, Value vector, uint32_t swizzle) {
    if (swizzle_count(swizzle) == 1)
        return emit_part(b, vector, swizzle_component(swizzle, 0));
    Type type = VECTOR_TYPE(scalar_of(type_of(b, vector)), swizzle_count(swizzle));
    return emit_typed(b, OP_SWIZZLE, type, swizzle, vector, 0);
}

Value emit_construct(Builder *b, Type type, const Value *parts, uint32_t count) {
    return emit_list(b, OP_CONSTRUCT, type, 0, parts, count);
}

Value emit_convert(Builder *b, Value value, Type scalar) {
    Type type = with_scalar(type_of(b, value), scalar);
    return type == type_of(b, value) ? value : emit_typed(b, OP_CONVERT, type, 0, value, 0);
}

Value emit_bitcast(Builder *b, Value value, Type type) {
    return type == type_of(b, value) ? value : emit_typed(b, OP_BITCAST, type, 0, value, 0);
}

Value emit_splat(Builder *b, Value value, uint32_t count) {
    Type type = VECTOR_TYPE(scalar_of(type_of(b, value)), count);
    if (type == type_of(b, value))
        return value;
    if (is_constant(value))
        return splat_constant(b->module, type, value);
    return emit_typed(b, OP_CONSTRUCT, type, 0, value, 0);
}

CountedLoop begin_counted_loop(Builder *b, Value first, Value end, Value step) {
    CountedLoop loop = {.step = step};
    loop.counter = emit_variable(b, intern_string(b->module, "i"), TYPE_U32, first);
    emit_typed(b, OP_LOOP, TYPE_VOID, SHAPE_FOR_DECLARING, 0, 0);
    Value tested = emit_load(b, loop.counter);
    emit_statement(b, OP_BREAK_UNLESS, emit2(b, OP_LESS, tested, end));
    loop.index = emit_load(b, loop.counter);
    return loop;
}

void end_counted_loop(Builder *b, CountedLoop loop) {
    emit_statement(b, OP_CONTINUING, 0);
    Value index = emit_load(b, loop.counter);
    emit_store(b, loop.counter, emit2(b, OP_ADD, index, loop.step));
    emit_statement(b, OP_END_LOOP, 0);
}
