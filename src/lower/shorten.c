#include "lower/shorten.h"

#include "lower/rewrite.h"

typedef struct Fact {
    Value root;  // A variable or a pointer into one: the variable.
    Value store; // A variable: the start of the part of a bracket in which it gets its value.
    uint32_t uses;
    bool must_stay; // A variable as memory, or a `let` as a name.
    bool is_open;   // The start of a part, while the walk is in that.
} Fact;

typedef struct Shortening {
    Fact *facts; // By instruction. Index zero takes constants.
    IdArray parts, variables;
    bool has_splats; // As operands of arithmetic, perhaps.
} Shortening;

static bool is_access(Op op) {
    return op == OP_MEMBER_POINTER || op == OP_ELEMENT_POINTER;
}

// A `let` is what keeps such a value from being evaluated, and perhaps refused, ahead of time.
static bool is_early(const Instruction *code, Value value) {
    return is_constant(value) || (code[value].flags & FLAG_OVERRIDE);
}

static bool hides_constant(const Instruction *code, Value value) {
    return !is_constant(value) && code[value].op == OP_LET && is_constant(code[value].operands[0]);
}

// ---- Learning ----

// Whether a constant can be its operand with no error, and with no operation left all constant.
static bool takes_constants(const Instruction *code, const Instruction *user) {
    switch (user->op) {
    case OP_STORE:
    case OP_RETURN:
    case OP_CALL: return true;
    case OP_DIVIDE:
        if (!is_made_of(user->type, FLOATS))
            return false;
        break;
    case OP_ADD:
    case OP_SUBTRACT:
    case OP_MULTIPLY:
    case OP_MATRIX_MULTIPLY:
    case OP_CONSTRUCT:
    case OP_MIN:
    case OP_MAX:
    case OP_MIX:
    case OP_STEP:
    case OP_DOT:
    case OP_DISTANCE: break;
    default:
        if (user->op < OP_EQUAL || user->op > OP_GREATER_EQUAL)
            return false;
    }
    for (uint32_t i = 0; i < user->count; i++)
        if (!is_early(code, operands_of(user)[i]) && !hides_constant(code, operands_of(user)[i]))
            return true;
    return false;
}

// A variable is only a name if it gets one value, whole, and is read only where that has happened.
static void note_variable_use(Shortening *s, const Instruction *user, Value pointer, bool is_base) {
    Fact *variable = &s->facts[s->facts[pointer].root];
    if (is_base && user->op == OP_STORE && s->facts[pointer].root == pointer && !variable->store) {
        variable->store = ARRAY_LAST(&s->parts);
        return;
    }
    bool is_read = is_base && (user->op == OP_LOAD || is_access(user->op));
    variable->must_stay |= !is_read || !s->facts[variable->store].is_open;
    variable->uses += pointer != s->facts[pointer].root;
}

static void follow_brackets(Shortening *s, Context *context, Op op, Value value) {
    bool divides = op == OP_ELSE || op == OP_CONTINUING || op == OP_CASE;
    if (divides || closes_bracket(op))
        s->facts[s->parts.items[--s->parts.count]].is_open = false;
    if (divides || opens_bracket(op)) {
        ARRAY_PUSH(context, &s->parts, value);
        s->facts[value].is_open = true;
    }
}

static void note_declaration(Shortening *s, const Module *module, const Instruction *code,
                             Value value) {
    const Instruction *instruction = &code[value];
    Fact *fact = &s->facts[value];
    Type type = instruction->op == OP_LET ? instruction->type : pointee_of(instruction->type);
    fact->must_stay = (instruction->flags & (FLAG_PRECISE | FLAG_RELAXED)) ||
                      type_has(module, type, NOT_CONSTRUCTIBLE | HAS_ARRAY);
    if (instruction->op == OP_VARIABLE) {
        fact->root = value;
        ARRAY_PUSH(module->context, &s->variables, value);
        fact->store = instruction->count ? ARRAY_LAST(&s->parts) : 0;
    }
}

static bool learn_function(Rewriter *r, void *state, const Function *function) {
    Shortening *s = state;
    Context *context = r->module->context;
    const Instruction *code = function->code;
    Fact *facts = s->facts = ALLOCATE_ZEROED(context, Fact, function->count + 1);
    s->parts.count = s->variables.count = 0;
    s->has_splats = false;
    follow_brackets(s, context, OP_LOOP, function->count); // The body is a part too.
    for (Value value = 1; value < function->count; value++) {
        const Instruction *instruction = &code[value];
        const Value *operands = operands_of(instruction);
        for (uint32_t i = 0; i < instruction->count; i++) {
            if (is_constant(operands[i])) {
                s->has_splats |= instruction->op >= OP_ADD && instruction->op <= OP_DIVIDE &&
                                 is_vector(constant_at(r->module, operands[i])->type);
                continue;
            }
            Fact *fact = &facts[operands[i]];
            fact->uses++;
            if (fact->root)
                note_variable_use(s, instruction, operands[i], i == 0);
            else if (hides_constant(code, operands[i]))
                fact->must_stay |= !takes_constants(code, instruction);
        }
        Op op = instruction->op;
        if (op == OP_LET || op == OP_VARIABLE)
            note_declaration(s, r->module, code, value);
        else if (is_access(op))
            facts[value].root = facts[operands[0]].root;
        else if (op == OP_LOOP && instruction->detail == SHAPE_FOR_DECLARING)
            facts[value - 1].must_stay = true;
        if (op >= OP_IF && op <= OP_END_SWITCH)
            follow_brackets(s, context, op, value);
    }
    return true;
}

// ---- Rewriting ----

// The printer repeats a short path such as `a.b` wherever it is used, unless it has a name.
static bool is_better_unnamed(const Builder *b, Value value, uint32_t uses) {
    enum { MOST_REPEATS = 3 };
    if (is_constant(value))
        return uses == 1 || (uses <= MOST_REPEATS && is_scalar(type_of(b, value)));
    Op op = b->code[value].op;
    return !is_early(b->code, value) &&
           (uses <= MOST_REPEATS || op == OP_PARAMETER || op == OP_LET);
}

static Value name_value(Builder *b, Value value, uint32_t uses) {
    if (!is_constant(value) && is_better_unnamed(b, value, uses))
        return value;
    return emit_typed(b, OP_LET, type_of(b, value), 0, value, 0);
}

// The variable, and each pointer into it, is mapped to the value that it leads to.
static Value promote(Rewriter *r, void *state, Instruction *instruction) {
    const Shortening *s = state;
    Value root = instruction->op == OP_VARIABLE ? r->position
                                                : s->facts[r->old[r->position].operands[0]].root;
    if (!root || s->facts[root].must_stay)
        return KEEP;
    uint32_t uses = s->facts[root].uses;
    Value first = instruction->operands[0];
    switch (instruction->op) {
    case OP_VARIABLE: return first ? name_value(r->b, first, uses) : HANDLED;
    case OP_MEMBER_POINTER: return emit_member(r->b, first, instruction->detail);
    case OP_ELEMENT_POINTER: return emit_element(r->b, first, instruction->operands[1]);
    case OP_LOAD: return first;
    default: r->map[root] = name_value(r->b, instruction->operands[1], uses - 1); return HANDLED;
    }
}

// `v * vec3(2)` is `v * 2`.
static Value drop_splat(Rewriter *r, void *state, Instruction *instruction) {
    (void)state;
    for (uint32_t i = 0; i < 2 && is_vector(instruction->type); i++) {
        Value operand = instruction->operands[i];
        if (is_constant(operand) && constant_at(r->module, operand)->count < 2 &&
            is_vector(type_of(r->b, operand)) &&
            is_vector(type_of(r->b, instruction->operands[!i])))
            instruction->operands[i] = constant_element(r->module, operand, 0);
    }
    return KEEP;
}

static Value drop_name(Rewriter *r, void *state, Instruction *instruction) {
    const Fact *fact = &((const Shortening *)state)->facts[r->position];
    Value operand = instruction->operands[0];
    if (instruction->op == OP_RETURN)
        return !operand && r->position + 1 == r->old_count ? HANDLED : KEEP;
    return !fact->must_stay && is_better_unnamed(r->b, operand, fact->uses) ? operand : KEEP;
}

static bool has_promotions(Rewriter *r, void *state, const Function *function) {
    (void)r;
    (void)function;
    const Shortening *s = state;
    for (uint32_t i = 0; i < s->variables.count; i++)
        if (!s->facts[s->variables.items[i]].must_stay)
            return true;
    return false;
}

static bool has_splats(Rewriter *r, void *state, const Function *function) {
    (void)r;
    (void)function;
    return ((const Shortening *)state)->has_splats;
}

static const Lowering fewer_names = {"fewer names", OPS(OP_LET, OP_RETURN), .wants = learn_function,
                                     .rewrite = drop_name};
static const Lowering fewer_variables = {
    "fewer variables", OPS(OP_VARIABLE, OP_LOAD, OP_STORE, OP_MEMBER_POINTER, OP_ELEMENT_POINTER),
    .wants = has_promotions, .rewrite = promote};
static const Lowering fewer_splats = {"fewer splats",
                                      OPS(OP_ADD, OP_SUBTRACT, OP_MULTIPLY, OP_DIVIDE),
                                      .wants = has_splats, .rewrite = drop_splat};

void shorten_code(Module *module) {
    Shortening s = {0};
    for (uint32_t i = 0; i < module->order.count; i++)
        function_at(module, module->order.items[i])->must_use = false;
    // The first learns what all three need.
    const Pass passes[] = {{&fewer_names, &s}, {&fewer_variables, &s}, {&fewer_splats, &s}};
    run_step(module, passes, COUNT_OF(passes));
}
