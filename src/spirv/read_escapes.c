// SPIR-V lets a value be used wherever its definition dominates, as after the loop that made it. In
// the IR it ends with its part of a bracket, so it is carried out in a variable:
//
//     loop { let a = f(); if a { break; } }      var t; loop { let a = f(); t = a; ... }
//     g(a);                                      g(t);
//
// A pointer is computed again instead, and a variable moves to the start of the function.
#include "spirv/reader.h"

// By old value.
typedef struct Carried {
    Value end;      // Of its part of a bracket.
    Value last_use; // Itself, or through a pointer that is computed again.
    Value value;    // In the new body,
    Value variable; // and the one that carries it, if any.
} Carried;

typedef struct Escapes {
    Builder b;
    const Instruction *old;
    Carried *values;
    Value position;
} Escapes;

// The recursion through these is no deeper than a type.
static bool is_recomputed(const Escapes *e, Value value) {
    const Instruction *instruction = &e->old[value];
    return instruction->op != OP_VARIABLE &&
           (is_pointer(instruction->type) || type_has(e->b.module, instruction->type, HAS_HANDLE));
}

// Constants get the record of value zero, which never ends.
static Carried *record_of(const Escapes *e, Value value) {
    return &e->values[value & ((value >> 31) - 1)];
}

static bool escapes(const Carried *carried) {
    return carried->last_use > carried->end;
}

// From the end of a bracket's first part, to that of the part which holds the bracket.
static Value end_outside(const Escapes *e, Value end) {
    while (!closes_bracket(e->old[end].op))
        end = e->values[end].end;
    return e->values[end].end;
}

// Backwards, so that all of a value's uses are known when it is reached.
static void find_escapes(Escapes *e, uint32_t count) {
    Value end = count;
    for (Value position = count - 1; position; position--) {
        const Instruction *instruction = &e->old[position];
        Carried *own = &e->values[position];
        Op op = instruction->op;
        own->end = end;
        if (closes_bracket(op) || op == OP_ELSE || op == OP_CASE)
            end = position;
        else if (opens_bracket(op))
            end = end_outside(e, end);
        Value use = escapes(own) && is_recomputed(e, position) ? own->last_use : position;
        for (uint32_t i = 0; i < instruction->count; i++) {
            Carried *operand = record_of(e, operands_of(instruction)[i]);
            operand->last_use = larger_of(operand->last_use, use);
        }
    }
    e->values[0].end = count;
}

static void declare_carrier(Escapes *e, Value value) {
    const Instruction *instruction = &e->old[value];
    Type type = pointee_of(instruction->type);
    bool has_name = instruction->op == OP_VARIABLE || instruction->op == OP_LET;
    e->b.at = instruction->at;
    e->b.flags = instruction->flags & FLAG_RELAXED;
    Value zero = type == TYPE_RAY_QUERY ? 0 : zero_constant(e->b.module, type);
    e->values[value].variable =
        emit_variable(&e->b, has_name ? instruction->detail : 0, type, zero);
    e->b.flags = 0;
}

static Value copy_instruction(Escapes *e, const Instruction *instruction);

static ALWAYS_INLINE Value carried_value(Escapes *e, Value value) {
    const Carried *carried = record_of(e, value);
    if (e->position <= carried->end)
        return is_constant(value) ? value : carried->value;
    if (!carried->variable)
        return copy_instruction(e, &e->old[value]);
    return e->old[value].op == OP_VARIABLE ? carried->variable
                                           : emit_load(&e->b, carried->variable);
}

static Value copy_instruction(Escapes *e, const Instruction *instruction) {
    Instruction copy = *instruction;
    Value *operands = copy.operands;
    if (copy.count > INLINE_OPERANDS)
        operands = copy.list =
            copy_bytes(e->b.module->context, copy.list, copy.count * sizeof(Value));
    e->b.at = copy.at;
    for (uint32_t i = 0; i < larger_of(copy.count, 2); i++)
        operands[i] = carried_value(e, operands[i]);
    Value value = emit_typed(&e->b, copy.op, copy.type, 0, 0, 0);
    e->b.code[value] = copy;
    return value;
}

static void carry_instruction(Escapes *e) {
    const Instruction *instruction = &e->old[e->position];
    Carried *own = &e->values[e->position];
    Value stored;
    if (own->variable && instruction->op == OP_VARIABLE) {
        e->b.at = instruction->at;
        own->value = own->variable;
        stored = carried_value(e, instruction->operands[0]);
    } else {
        stored = own->value = copy_instruction(e, instruction);
    }
    if (own->variable && stored)
        emit_store(&e->b, own->variable, stored);
}

void carry_escaping_values(Module *module, FunctionId id) {
    Function old = *function_at(module, id);
    Escapes e = {.old = old.code, .values = ALLOCATE_ZEROED(module->context, Carried, old.count)};
    begin_body(&e.b, module, id, old.count + old.count / 8 + 8);
    find_escapes(&e, old.count);
    emit_parameters(&e.b);
    for (Value position = 1; position < old.count; position++) {
        e.values[position].value = position;
        if (escapes(&e.values[position]) && !is_recomputed(&e, position))
            declare_carrier(&e, position);
    }
    for (e.position = old.parameter_count + 1; e.position < old.count; e.position++)
        carry_instruction(&e);
    finish_body(&e.b);
    drop_body(module, &old);
    give_back(module->context, e.values, old.count * sizeof(Carried));
}
