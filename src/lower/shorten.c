#include "lower/shorten.h"

#include "lower/compact.h"
#include "lower/imported/walk.h"

typedef struct Shortening {
    Compaction compaction;
    // By value: a `let` whose constant some user cannot take. NULL if no `let` has a constant.
    bool *must_hide;
} Shortening;

static const ValueUses *uses_in(const Rewriter *r, const Shortening *s) {
    return s->compaction.functions[r->function].uses;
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

static bool has_hidden_constant(const Function *function) {
    Value named = 0;
    for (const Instruction *next = function->code; next < function->code + function->count; next++)
        named |= next->operands[0] & -(uint32_t)(next->op == OP_LET);
    return is_constant(named);
}

static void find_hiding_names(Rewriter *r, void *state) {
    Shortening *s = state;
    s->must_hide = NULL;
    if (!has_hidden_constant(function_at(r->module, r->function)))
        return;
    s->must_hide = ALLOCATE_ZEROED(r->module->context, bool, r->old_count);
    const bool *is_dropped = s->compaction.functions[r->function].is_dropped;
    for (Value value = 1; value < r->old_count; value++) {
        const Instruction *user = &r->old[value];
        if (is_dropped[value] || takes_constants(r->old, user))
            continue;
        for (uint32_t i = 0; i < user->count; i++)
            if (hides_constant(r->old, operands_of(user)[i]))
                s->must_hide[operands_of(user)[i]] = true;
    }
}

// For a `let` or a variable. It has a use, so something follows it.
static bool must_stay(const Rewriter *r, Value declaration) {
    const Instruction *own = &r->old[declaration];
    Type type = own->op == OP_LET ? own->type : pointee_of(own->type);
    return (own->flags & (FLAG_PRECISE | FLAG_RELAXED)) ||
           type_has(r->module, type, NOT_CONSTRUCTIBLE | HAS_ARRAY) ||
           (own[1].op == OP_LOOP && own[1].detail == SHAPE_FOR_DECLARING);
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
    Value root = instruction->op == OP_VARIABLE
                     ? r->position
                     : pointer_root(r->old, r->old[r->position].operands[0]);
    ValueUses uses = uses_in(r, state)[root];
    if (r->old[root].op != OP_VARIABLE || (uses.flags & NEEDS_MEMORY) || must_stay(r, root))
        return KEEP;
    Value first = instruction->operands[0];
    switch (instruction->op) {
    case OP_VARIABLE:
        return uses.flags & IS_ASSIGNED ? HANDLED : name_value(r->b, first, uses.count);
    case OP_MEMBER_POINTER: return emit_member(r->b, first, instruction->detail);
    case OP_ELEMENT_POINTER: return emit_element(r->b, first, instruction->operands[1]);
    case OP_LOAD: return first;
    default:
        r->map[root] = name_value(r->b, instruction->operands[1], uses.count - 1);
        return HANDLED;
    }
}

static Value drop_name(Rewriter *r, void *state, Instruction *instruction) {
    const Shortening *s = state;
    if (must_stay(r, r->position) || (s->must_hide && s->must_hide[r->position]))
        return KEEP;
    Value operand = instruction->operands[0];
    return is_better_unnamed(r->b, operand, uses_in(r, s)[r->position].count) ? operand : KEEP;
}

static bool has_promotions(Rewriter *r, void *state, const Function *function) {
    (void)function;
    return ((const Shortening *)state)->compaction.functions[r->function].has_mere_names;
}

static const Lowering fewer_names = {"fewer names", OPS(OP_LET), .enter = find_hiding_names,
                                     .rewrite = drop_name};
static const Lowering fewer_variables = {
    "fewer variables", OPS(OP_VARIABLE, OP_LOAD, OP_STORE, OP_MEMBER_POINTER, OP_ELEMENT_POINTER),
    .wants = has_promotions, .rewrite = promote,
    .subjects = ~ANY_POINTER | POINTERS_INTO(SPACE_BIT(SPACE_FUNCTION))};

static void join_passes(SharedWalk *walk, Compaction compaction) {
    Module *module = walk->module;
    Shortening *s = ALLOCATE(module->context, Shortening, 1);
    *s = (Shortening){compaction};
    for (uint32_t i = 0; i < module->order.count; i++) {
        function_at(module, module->order.items[i])->must_use = false;
        // SPIR-V's reader leaves these when it rejoins a vector. The printer drops them for less.
        Liveness *liveness = &compaction.functions[module->order.items[i]];
        if (module->language != KRAIT_WGSL && liveness->dropped_count == liveness->dropped_parts &&
            !liveness->has_mere_names)
            liveness->dropped_count = 0;
    }
    join_walk(walk, &unneeded_instructions, &s->compaction);
    join_walk(walk, &fewer_names, s);
    join_walk(walk, &fewer_variables, s);
    if (compaction.moves_globals)
        join_walk(walk, &moved_globals, &s->compaction);
}

static void shorten_bodies(SharedWalk *walk) {
    join_passes(walk, begin_compacting_bodies(walk->module));
}

void shorten_module(Module *module) {
    // An imported module's bodies are copied anyway. Variables must go before anything counts them.
    if (module->lower_imports && uses_all_declarations(module)) {
        module->join_first = shorten_bodies;
        return;
    }
    SharedWalk walk = {module};
    join_passes(&walk, begin_compacting(module));
    run_step(module, walk.passes, walk.count);
}
