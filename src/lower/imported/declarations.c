// SPIR-V declares every variable at the start of its function. For text, each moves to the store
// that first gives it a value, if all its uses are in that scope. It then needs no zero either.
//
//     var i: i32;  ...  i = 0;  for (; i < n; i++)          for (var i = 0; i < n; i++)
//
// A variable that only carries a condition past an `if` was && or || before it was SPIR-V:
//
//     var both = a;  if a { both = b; }                     a && b
#include "lower/imported/steps.h"

// By old value. For an IF or a LOOP, its end counts as its last use.
typedef struct Note {
    Value first_use, last_use;
    Value part_end; // Of the part of a bracket that has the first use, or of an IF's first part.
} Note;

typedef struct Declarations {
    Note *notes;
    Value bracket; // The end of the innermost one that is open.
} Declarations;

// ---- Looking. It goes backwards, so the first use that is met is the last. ----

// Returns the end of the part that comes before. Until its opening is reached, a bracket's end
// holds in its own note what was current outside it.
static Value note_bracket(Declarations *d, Op op, Value value, Value part_end) {
    if (closes_bracket(op)) {
        d->notes[value] = (Note){0, d->bracket, part_end};
        d->bracket = value;
    }
    if (!opens_bracket(op))
        return value;
    Note outside = d->notes[d->bracket];
    d->notes[value] = (Note){0, d->bracket, part_end};
    d->bracket = outside.last_use;
    return outside.part_end;
}

// Only variables matter, but asking which values are those costs more than noting all.
static ALWAYS_INLINE void note_use(Note *notes, Value operand, Value user, Value part_end) {
    Note *note = &notes[operand & ~(0 - (operand >> 31))]; // Constants get the note of value zero.
    *note = (Note){user, larger_of(note->last_use, user), part_end};
}

static bool is_variable(const Instruction *code, Value value) {
    return !is_constant(value) && code[value].op == OP_VARIABLE;
}

static bool may_move(const Declarations *d, const Instruction *code, Value variable) {
    const Note *note = &d->notes[variable];
    return code[note->first_use].op == OP_STORE && note->last_use < note->part_end &&
           (!code[variable].count || is_constant(code[variable].operands[0]));
}

// `variable` is followed by an IF, perhaps of a NOT, whose last statement stores it, and by a LOAD.
// Returns that IF, or zero.
static Value short_circuit_after(const Module *module, const Declarations *d,
                                 const Instruction *code, Value variable) {
    const Note *note = &d->notes[variable];
    Value initial = code[variable].operands[0];
    Value opening = variable + 1 + (note->last_use && code[variable + 1].op == OP_NOT);
    if (code[variable].detail || pointee_of(code[variable].type) != TYPE_BOOL || !initial ||
        !note->last_use || code[opening].op != OP_IF)
        return 0;
    Value end = d->notes[opening].last_use;
    if (note->first_use != end - 1 || note->last_use != end + 1 || code[end - 1].op != OP_STORE ||
        code[end + 1].op != OP_LOAD || d->notes[opening].part_end != end)
        return 0;
    Value condition = code[opening].operands[0];
    bool is_negated = !is_constant(condition) && code[condition].op == OP_NOT;
    bool fits = is_constant(initial) ? is_zero_constant(module, initial) || is_negated
                                     : initial == condition ||
                                           (is_negated && initial == code[condition].operands[0]);
    return fits ? opening : 0;
}

static bool needs_a_look(const Instruction *instruction) {
    static const bool is_special[OP_COUNT] = {
        [OP_VARIABLE] = true, [OP_IF] = true,         [OP_ELSE] = true,     [OP_END_IF] = true,
        [OP_LOOP] = true,     [OP_CONTINUING] = true, [OP_END_LOOP] = true, [OP_SWITCH] = true,
        [OP_CASE] = true,     [OP_END_SWITCH] = true, [OP_CALL] = true};
    return is_special[instruction->op] | (instruction->count > INLINE_OPERANDS);
}

static bool has_declarations_to_move(Rewriter *r, void *state, const Function *function) {
    Declarations *d = state;
    Context *context = r->module->context;
    if (!has_op(&function->ops, OP_VARIABLE))
        return false;
    Note *notes = d->notes = ALLOCATE_ZEROED(context, Note, function->count);
    Value part_end = function->count;
    const Instruction *code = function->code;
    bool moves = false;
    for (Value value = function->count - 1; value; value--) {
        const Instruction *next = &code[value];
        if (!needs_a_look(next)) {
            note_use(notes, next->operands[0], value, part_end);
        } else if (next->op == OP_CALL) {
            for (uint32_t i = 0; i < next->count; i++)
                note_use(notes, operands_of(next)[i], value, part_end);
        } else if (next->op == OP_VARIABLE) {
            moves =
                moves || may_move(d, code, value) || short_circuit_after(r->module, d, code, value);
        } else if (next->op <= OP_END_SWITCH) {
            part_end = note_bracket(d, next->op, value, part_end);
        }
    }
    if (!moves)
        give_back(context, notes, function->count * sizeof(Note));
    return moves;
}

// ---- Rewriting ----

static void open_short_circuit(Rewriter *r, Value variable, Value opening) {
    Builder *b = r->b;
    Value condition = r->old[opening].operands[0];
    Value initial = r->old[variable].operands[0];
    if (opening > variable + 1)
        r->map[variable + 1] = emit1(b, OP_NOT, new_value(r, r->old[variable + 1].operands[0]));
    bool is_or =
        is_constant(initial) ? !is_zero_constant(r->module, initial) : initial != condition;
    condition = new_value(r, is_or ? r->old[condition].operands[0] : condition);
    b->at = r->old[opening].at;
    emit_typed(b, OP_IF, TYPE_VOID, is_or ? SHAPE_OR : SHAPE_AND, condition, 0);
    if (is_or)
        emit_statement(b, OP_ELSE, bool_constant(r->module, true));
    r->map[variable] = bool_constant(r->module, is_or);
    r->position = opening;
}

// The variable has been mapped to whether this is an ||.
static void close_short_circuit(Rewriter *r, const Instruction *store) {
    Value last = store->operands[1];
    if (is_zero_constant(r->module, store->operands[0])) {
        emit_statement(r->b, OP_ELSE, last);
        last = store->operands[0];
    }
    r->position += 2;
    r->map[r->position] = emit_typed(r->b, OP_END_IF, TYPE_BOOL, 0, last, 0);
}

static Value declare_at_store(Rewriter *r, Declarations *d, Value variable, Value initial) {
    Value next = r->position + 1;
    Instruction declaration = r->old[variable];
    declaration.count = 1;
    declaration.operands[0] = initial;
    declaration.at = r->b->at;
    r->map[variable] = emit_copy(r->b, &declaration);
    if (next < r->old_count && r->old[next].op == OP_LOOP &&
        d->notes[variable].last_use < d->notes[next].last_use)
        d->notes[next].first_use = variable;
    return HANDLED;
}

static Value move_declaration(Rewriter *r, void *state, Instruction *instruction) {
    Declarations *d = state;
    Value position = r->position;
    if (instruction->op == OP_LOOP) { // Its first use is the variable that it declares.
        if (d->notes[position].first_use)
            instruction->detail = SHAPE_FOR_DECLARING;
        return KEEP;
    }
    if (instruction->op == OP_VARIABLE) {
        Value opening = short_circuit_after(r->module, d, r->old, position);
        if (!opening)
            return may_move(d, r->old, position) ? HANDLED : KEEP;
        open_short_circuit(r, position, opening);
        return r->map[position];
    }
    if (is_constant(instruction->operands[0])) {
        close_short_circuit(r, instruction);
        return HANDLED;
    }
    return instruction->operands[0] == HANDLED && is_variable(r->old, r->old[position].operands[0])
               ? declare_at_store(r, d, r->old[position].operands[0], instruction->operands[1])
               : KEEP;
}

static void give_back_notes(Rewriter *r, void *state) {
    give_back(r->module->context, ((Declarations *)state)->notes, r->old_count * sizeof(Note));
}

static void *start_declarations(Rewriter *r, const void *settings) {
    (void)settings;
    return ALLOCATE_ZEROED(r->module->context, Declarations, 1);
}

const Lowering late_declarations = {
    .name = "late declarations",
    .ops = OPS(OP_VARIABLE, OP_STORE, OP_LOOP),
    .start = start_declarations,
    .wants = has_declarations_to_move,
    .leave = give_back_notes,
    .rewrite = move_declaration,
    .subjects = ~ANY_POINTER | POINTERS_INTO(SPACE_BIT(SPACE_FUNCTION)),
};
