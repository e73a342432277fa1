// Statements that not every browser takes: a store to several components at once, and a loop that
// nothing leaves.
#include "ir/brackets.h"
#include "lower/wgsl/steps.h"

typedef struct Endless {
    bool *is_endless; // By old value, for a LOOP and its END_LOOP. NULL if there is none.
    IdArray open;     // Loops and switches.
    IdArray exits;    // For each of those, whether something leaves it.
} Endless;

// ---- Loops ----

enum { IS_BROKEN = 1 << 0, IS_RETURNED_FROM = 1 << 1 };

static void close_breakable(Context *context, Endless *endless, const Function *function,
                            Value end) {
    Value opening = endless->open.items[--endless->open.count];
    uint32_t exits = endless->exits.items[--endless->exits.count];
    ARRAY_LAST(&endless->exits) |= exits & IS_RETURNED_FROM;
    if (exits || function->code[end].op != OP_END_LOOP)
        return;
    if (!endless->is_endless)
        endless->is_endless = ALLOCATE_ZEROED(context, bool, function->count);
    endless->is_endless[opening] = endless->is_endless[end] = true;
}

static void find_endless_loops(Context *context, Endless *endless, const Function *function) {
    endless->exits.count = 0;
    ARRAY_PUSH(context, &endless->exits, 0);
    for (Value value = 1; value < function->count; value++) {
        Op op = function->code[value].op;
        if (op < OP_LOOP || op > OP_RETURN)
            continue;
        if (op == OP_LOOP || op == OP_SWITCH) {
            ARRAY_PUSH(context, &endless->open, value);
            ARRAY_PUSH(context, &endless->exits, 0);
        } else if (op == OP_END_LOOP || op == OP_END_SWITCH) {
            close_breakable(context, endless, function, value);
        } else if (op == OP_BREAK || op == OP_BREAK_IF || op == OP_BREAK_UNLESS ||
                   op == OP_RETURN) {
            ARRAY_LAST(&endless->exits) |= op == OP_RETURN ? IS_RETURNED_FROM : IS_BROKEN;
        }
        if (op == OP_BREAK || op == OP_CONTINUE || op == OP_RETURN)
            value = skip_unreachable(function, value); // WGSL counts no way out in there.
    }
}

static Value add_way_out(Rewriter *r, const Endless *endless, const Instruction *bracket) {
    if (!endless->is_endless || !endless->is_endless[r->position])
        return KEEP;
    emit_copy(r->b, bracket);
    if (bracket->op == OP_LOOP)
        emit_statement(r->b, OP_BREAK_UNLESS, bool_constant(r->module, true));
    else
        emit_statement(r->b, OP_UNREACHABLE, 0);
    return HANDLED;
}

// ---- Swizzles ----

// `color.xyz = light` becomes `color = vec4f(light, color.w)`, where nobody else can see it.
static void store_leading_components(Builder *b, Value pointer, Value value) {
    Type type = pointee_of(type_of(b, pointer));
    uint32_t count = rows_of(type_of(b, value));
    uint32_t rest = (SWIZZLE_IN_ORDER(rows_of(type)) & 0xFF) >> 2 * count;
    Value kept = emit_swizzle(b, emit_load(b, pointer), make_swizzle(rest, rows_of(type) - count));
    emit_store(b, pointer, emit_construct(b, type, (Value[]){value, kept}, 2));
}

static void store_components(Builder *b, const Instruction *store) {
    Value pointer = store->operands[0];
    Value value = store->operands[1];
    Space space = space_of(type_of(b, pointer));
    uint32_t count = swizzle_count(store->detail);
    bool is_leading = store->detail == SWIZZLE_IN_ORDER(count);
    if (is_leading && count == rows_of(pointee_of(type_of(b, pointer)))) {
        emit_store(b, pointer, value);
    } else if (is_leading && count > 1 && (space == SPACE_FUNCTION || space == SPACE_PRIVATE)) {
        store_leading_components(b, pointer, value);
    } else {
        for (uint32_t i = 0; i < count; i++) {
            Value place = emit_part(b, pointer, swizzle_component(store->detail, i));
            emit_store(b, place, count == 1 ? value : emit_part(b, value, i));
        }
    }
}

// ---- The hooks ----

static void *start_plain_statements(Rewriter *r, const void *settings) {
    (void)settings;
    return ALLOCATE_ZEROED(r->module->context, Endless, 1);
}

static bool has_refused_statement(Rewriter *r, void *state, const Function *function) {
    Endless *endless = state;
    endless->is_endless = NULL;
    if (has_op(&function->ops, OP_LOOP))
        find_endless_loops(r->module->context, endless, function);
    return endless->is_endless || has_op(&function->ops, OP_STORE_SWIZZLE);
}

static Value rewrite_statement(Rewriter *r, void *state, Instruction *instruction) {
    if (instruction->op != OP_STORE_SWIZZLE)
        return add_way_out(r, state, instruction);
    store_components(r->b, instruction);
    return HANDLED;
}

const Lowering plain_statements = {
    .name = "plain statements",
    .ops = OPS(OP_STORE_SWIZZLE, OP_LOOP, OP_END_LOOP),
    .start = start_plain_statements,
    .wants = has_refused_statement,
    .rewrite = rewrite_statement,
};
