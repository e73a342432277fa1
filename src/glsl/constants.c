// Constant expressions (GLSL 4.3.3), and those that depend on specialisation constants.
//
// An expression is emitted as if it were to run. Only where a declaration needs it earlier is its
// code looked at again, and computed or moved into an override.
#include "glsl/parser.h"

#include "ir/evaluate.h"
#include "ir/settle.h"

Value glsl_evaluate(Parser *p, Op op, Type type, uint32_t detail, Value first, Value second) {
    return evaluate(p->module, &(Application){op, type, detail, (Value[]){first, second},
                                              second ? 2 : 1, span_at(p->b.at)});
}

Value glsl_compose(Parser *p, Type type, const Value *parts, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        if (!is_constant(parts[i]))
            return emit_construct(&p->b, type, parts, count);
    return evaluate(p->module,
                    &(Application){OP_CONSTRUCT, type, 0, parts, count, span_at(p->b.at)});
}

Value glsl_fold(Parser *p, Value start, Value value) {
    for (Value i = start; i < p->b.count; i++)
        if (p->b.code[i].op == OP_OVERRIDE)
            return value;
    Value constant = fold_code(p->module, p->b.code, start, p->b.count, value);
    if (!constant || (is_constant(value) && p->b.count != start))
        return value;
    p->b.count = start;
    return constant;
}

// ---- Specialisation constants ----

static bool is_early(const Builder *b, Value start, Value value) {
    for (const Instruction *instruction = b->code + start; instruction < b->code + b->count;
         instruction++) {
        Op op = instruction->op;
        bool is_choice =
            op == OP_IF || op == OP_ELSE ||
            (op == OP_END_IF && is_numeric(instruction->type) && !is_matrix(instruction->type));
        if (!is_choice && op != OP_OVERRIDE && !(traits_of(op) & IS_FOLDABLE))
            return false;
        for (uint32_t i = 0; i < instruction->count; i++)
            if (operands_of(instruction)[i] < start)
                return false;
    }
    return value >= start && !is_constant(value);
}

// Copies early code into a function that returns its value. Each choice becomes a SELECT.
static FunctionId extract_function(Parser *p, Value start, Value value) {
    const Builder *from = &p->b;
    Builder to;
    Function function = {.at = from->at, .result = type_of(from, value)};
    begin_body(&to, p->module, add_function(p->module, &function), from->count - start + 1);
    Value *map = ALLOCATE(p->context, Value, from->count - start);
    IdArray *stack = &p->values; // A choice's condition and first value wait here for its end.
    ARRAY_RESERVE(p->context, stack, 1);
    to.flags = FLAG_OVERRIDE;
    for (Value position = start; position < from->count; position++) {
        const Instruction *instruction = &from->code[position];
        to.at = instruction->at;
        for (uint32_t i = 0; i < instruction->count; i++) {
            Value operand = operands_of(instruction)[i];
            ARRAY_PUSH(p->context, stack, is_constant(operand) ? operand : map[operand - start]);
        }
        if (instruction->op == OP_IF || instruction->op == OP_ELSE)
            continue;
        stack->count -= instruction->op == OP_END_IF ? 3 : instruction->count;
        const Value *operands = stack->items + stack->count;
        map[position - start] = instruction->op == OP_END_IF
                                    ? emit3(&to, OP_SELECT, operands[2], operands[1], operands[0])
                                    : emit_list(&to, instruction->op, instruction->type,
                                                instruction->detail, operands, instruction->count);
    }
    to.flags = 0;
    emit_statement(&to, OP_RETURN, map[value - start]);
    finish_body(&to);
    p->b.count = start;
    return to.function;
}

OverrideId glsl_extract_override(Parser *p, Value start, Value value, uint32_t at) {
    Type type = type_of(&p->b, value);
    if (!is_scalar(type) || !is_early(&p->b, start, value))
        return 0;
    if (p->b.code[value].op == OP_OVERRIDE) {
        p->b.count = start;
        return p->b.code[value].detail;
    }
    FunctionId initializer = extract_function(p, start, value);
    return add_override(p->module, (Override){0, type, at, .initializer = initializer});
}

Value glsl_settle(Parser *p, Value start, Value value) {
    if (is_constant(value))
        return p->b.count == start ? value : 0;
    if (!is_early(&p->b, start, value))
        return 0;
    FunctionId id = extract_function(p, start, value);
    const Function *function = function_at(p->module, id);
    Value end = function->count - 1;
    return fold_code(p->module, function->code, 1, end, function->code[end].operands[0]);
}

OverrideId glsl_numbered_override(Parser *p, Override override) {
    OverrideId *id = glsl_note(p, NOTE_OVERRIDE, override.id);
    if (!*id)
        *id = add_override(p->module, override);
    return *id;
}

Value glsl_emit_override(Parser *p, OverrideId id, Type type) {
    const Override *override = override_at(p->module, id);
    Value value = override->constant;
    if (!override->is_settled && (override->has_id || override->initializer)) {
        value = emit_typed(&p->b, OP_OVERRIDE, override->type, id, 0, 0);
        p->b.code[value].flags |= FLAG_OVERRIDE;
    }
    return glsl_convert_scalars(p, value, type);
}
