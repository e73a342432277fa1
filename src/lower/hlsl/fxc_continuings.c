// A `continuing` that is written out before each `continue`: see fxc.h.
#include "lower/hlsl/fxc.h"

enum { MOST_REPEATED = 4096, MOST_CLAUSES = 3 };

// An open loop's CONTINUING and END_LOOP, or zeros if it stays as it is.
typedef struct Continuing {
    Value start, end;
} Continuing;

typedef ARRAY(Continuing) Continuings;

static bool uses_body_value(const Instruction *use, Value loop, Value continuing) {
    for (uint32_t i = 0; i < use->count; i++)
        if (operands_of(use)[i] > loop && operands_of(use)[i] < continuing)
            return true;
    return false;
}

// Whether it can be the last clause of a `for`, or the test of a `do`.
static bool is_clause(const Instruction *code, Value loop, Continuing part) {
    uint32_t clauses = 0;
    for (Value value = part.start + 1; value < part.end; value++) {
        Op op = code[value].op;
        if (op == OP_VARIABLE || op == OP_LET || opens_bracket(op) || (traits_of(op) & IS_ATOMIC) ||
            uses_body_value(&code[value], loop, part.start) || (op == OP_BREAK_IF && clauses))
            return false;
        clauses += op == OP_STORE || op == OP_STORE_SWIZZLE;
    }
    return clauses <= MOST_CLAUSES;
}

static Continuing continuing_to_repeat(const Instruction *code, Value loop) {
    Continuing part = {0, loop};
    uint64_t continues = 0;
    for (uint32_t depth = 1; depth;) {
        Op op = code[++part.end].op;
        continues += depth == 1 && op == OP_CONTINUE;
        if (depth == 1 && op == OP_CONTINUING)
            part.start = part.end;
        depth += (op == OP_LOOP) - (op == OP_END_LOOP);
    }
    bool repeats = part.start && continues &&
                   continues * (part.end - part.start) <= MOST_REPEATED &&
                   !is_clause(code, loop, part);
    return repeats ? part : (Continuing){0};
}

static bool has_continuing_to_repeat(Rewriter *r, void *state, const Function *function) {
    (void)r;
    (void)state;
    for (Value value = 1; has_op(&function->ops, OP_CONTINUE) && value < function->count; value++)
        if (function->code[value].op == OP_LOOP &&
            continuing_to_repeat(function->code, value).start)
            return true;
    return false;
}

static void emit_break_when(Builder *b, Value condition) {
    emit_statement(b, OP_IF, condition);
    emit_statement(b, OP_BREAK, 0);
    emit_statement(b, OP_END_IF, 0);
}

static void repeat_continuing(Rewriter *r, Continuing part) {
    for (Value value = part.start + 1; value < part.end; value++) {
        Instruction copy = r->old[value];
        Value *operands = copy.operands;
        if (copy.count > INLINE_OPERANDS)
            operands = copy.list =
                copy_bytes(r->module->context, copy.list, copy.count * sizeof(Value));
        for (uint32_t i = 0; i < copy.count; i++)
            operands[i] = new_value(r, operands[i]);
        if (copy.op == OP_BREAK_IF && value + 1 == part.end)
            emit_break_when(r->b, operands[0]);
        else
            r->map[value] = emit_copy(r->b, &copy);
    }
}

static Value rewrite_continuing(Rewriter *r, void *state, Instruction *instruction) {
    Continuings *open = state;
    if (instruction->op == OP_LOOP) {
        ARRAY_PUSH(r->module->context, open, continuing_to_repeat(r->old, r->position));
        return KEEP;
    }
    Continuing part = ARRAY_LAST(open);
    open->count -= instruction->op == OP_END_LOOP;
    if (!part.start || instruction->op == OP_END_LOOP)
        return KEEP;
    if (instruction->op == OP_CONTINUE) {
        repeat_continuing(r, part);
        return KEEP;
    }
    if (instruction->op == OP_BREAK_IF)
        emit_break_when(r->b, instruction->operands[0]);
    return HANDLED;
}

static void *start_continuings(Rewriter *r, const void *settings) {
    (void)settings;
    return ALLOCATE_ZEROED(r->module->context, Continuings, 1);
}

const Lowering repeated_continuings = {
    .name = "repeated continuings",
    .ops = OPS(OP_LOOP, OP_CONTINUE, OP_CONTINUING, OP_BREAK_IF, OP_END_LOOP),
    .start = start_continuings,
    .wants = has_continuing_to_repeat,
    .rewrite = rewrite_continuing,
};
