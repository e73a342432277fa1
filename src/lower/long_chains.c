#include "lower/long_chains.h"

#include "lower/rewrite.h"

enum { LINKS_IN_PIECE = MOST_CHAIN_LINKS / 2 };

// What is known of an instruction, and what becomes of it.
typedef struct ChainNote {
    Value last_use;
    Value divider, end; // A bracket's first part and its closing. A closing's `end` is its opening.
    bool is_link;       // An IF that ends the ELSE of another.
    bool is_dropped;    // An END_IF that a cut has written already.
    bool is_split;      // The first IF of a chain that has cuts,
    Value pending;      // and that chain's flag in the new body.
    uint32_t closings;  // At an ELSE that is a cut: the brackets that end there,
    Value head;         // and the chain's first IF.
} ChainNote;

typedef struct Chains {
    ChainNote *notes;
} Chains;

static ChainNote *take_notes(Context *context, const Function *function) {
    ChainNote *notes = ALLOCATE_ZEROED(context, ChainNote, function->count);
    IdArray open = {0};
    for (Value value = 1; value < function->count; value++) {
        const Instruction *instruction = &function->code[value];
        const Value *operands = operands_of(instruction);
        for (uint32_t i = 0; i < instruction->count; i++)
            notes[is_constant(operands[i]) ? 0 : operands[i]].last_use = value;
        if (opens_bracket(instruction->op))
            ARRAY_PUSH(context, &open, value);
        else if (open.count && instruction->op == OP_ELSE)
            notes[ARRAY_LAST(&open)].divider = value;
        else if (open.count && closes_bracket(instruction->op))
            notes[notes[value].end = open.items[--open.count]].end = value;
    }
    return notes;
}

static Value next_link(const Instruction *code, const ChainNote *notes, Value link) {
    Value end = notes[link].end;
    bool ends_with_if = notes[link].divider && code[end].type == TYPE_VOID &&
                        code[end - 1].op == OP_END_IF && code[end - 1].type == TYPE_VOID;
    return ends_with_if ? notes[end - 1].end : 0;
}

// Of the values between an ELSE and the next link, which a later piece could not see.
static Value last_use_before(const Instruction *code, const ChainNote *notes, Value divider,
                             Value link) {
    Value last = 0;
    for (Value value = divider + 1; value < link; value++) {
        value = opens_bracket(code[value].op) ? notes[value].end : value;
        last = larger_of(last, notes[value].last_use);
    }
    return last;
}

static void place_cuts(const Instruction *code, ChainNote *notes, Value head) {
    Value last_use = 0;
    uint32_t links = 1;
    for (Value link = head, next; (next = next_link(code, notes, link)); link = next, links++) {
        Value divider = notes[link].divider;
        if (links >= LINKS_IN_PIECE && last_use < divider) {
            notes[divider].closings = links + notes[head].is_split;
            notes[divider].head = head;
            notes[head].is_split = true;
            // The first link's END_IF is left for the last test of the flag.
            for (Value end = notes[link].end; end < notes[head].end && !notes[end].is_dropped;)
                notes[end++].is_dropped = true;
            links = 0;
        }
        last_use = larger_of(last_use, last_use_before(code, notes, divider, next));
    }
}

static bool has_long_chain(Rewriter *r, void *state, const Function *function) {
    if (function->count < 3 * MOST_CHAIN_LINKS)
        return false;
    const Instruction *code = function->code;
    ChainNote *notes = ((Chains *)state)->notes = take_notes(r->module->context, function);
    bool has_cuts = false;
    for (Value head = 1; head < function->count; head++) {
        if (code[head].op != OP_IF || notes[head].is_link)
            continue;
        uint32_t links = 1;
        for (Value link = head; (link = next_link(code, notes, link)); links++)
            notes[link].is_link = true;
        if (links > MOST_CHAIN_LINKS)
            place_cuts(code, notes, head);
        has_cuts |= notes[head].is_split;
    }
    return has_cuts;
}

static void emit_cut(Builder *b, Value pending, uint32_t closings) {
    emit_statement(b, OP_ELSE, 0);
    emit_store(b, pending, bool_constant(b->module, true));
    while (closings--)
        emit_statement(b, OP_END_IF, 0);
    emit_statement(b, OP_IF, emit_load(b, pending));
    emit_store(b, pending, bool_constant(b->module, false));
}

static Value cut_chain(Rewriter *r, void *state, Instruction *instruction) {
    ChainNote *notes = ((Chains *)state)->notes;
    ChainNote *note = &notes[r->position];
    if (note->is_split)
        note->pending = emit_variable(r->b, intern_string(r->module, "pending"), TYPE_BOOL,
                                      bool_constant(r->module, false));
    if (note->is_link)
        instruction->detail = SHAPE_PLAIN;
    if (note->closings)
        emit_cut(r->b, notes[note->head].pending, note->closings);
    return note->closings || note->is_dropped ? HANDLED : KEEP;
}

// Every link may have returned, which no analysis sees through the flag.
static void return_after_chains(Rewriter *r, void *state) {
    (void)state;
    Type result = function_at(r->module, r->function)->result;
    if (result == TYPE_VOID || r->old[r->old_count - 1].op == OP_RETURN)
        return;
    if (r->module->language == KRAIT_WGSL)
        emit_statement(r->b, OP_RETURN, zero_constant(r->module, result));
    else
        emit_statement(r->b, OP_UNREACHABLE, 0);
}

static const Lowering long_chains = {
    .name = "long chains",
    .ops = OPS(OP_IF, OP_ELSE, OP_END_IF),
    .wants = has_long_chain,
    .leave = return_after_chains,
    .rewrite = cut_chain,
};

void split_long_chains(Module *module) {
    run_step(module, &(Pass){&long_chains, &(Chains){0}}, 1);
}
