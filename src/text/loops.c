// Loops, in the plainest form that fits.
//
// C has no `continuing`. A short one is the last clause of a `for`, and a lone `break if` the test
// of a `do`. In a loop without `continue`, it can just follow the body. Otherwise it has to run at
// the top of every pass but the first, and the body's values that it uses are declared outside:
//
//     bool started = false;  int step;
//     while (true) {
//         if (started) { i += step; ... }
//         started = true;
//         step = ...
#include "text/internal.h"

typedef struct Loop {
    Value opening, end;
    Value continuing; // Where the body ends. If no statement follows, `end` is there too.
    Value test;       // A BREAK_UNLESS that comes first, or zero.
    Value declaration;
} Loop;

// Whether the value's text has a name that the loop's body declares, which `hoists` then declares.
static bool names_body_value(Printer *p, const Loop *loop, Value value, bool hoists) {
    if (value <= loop->opening || value >= loop->continuing)
        return false;
    Plan *plan = &p->plans[value];
    if (plan->kind >= PLAN_BOUND) {
        if (hoists && !(plan->flags & IS_HOISTED)) {
            plan->flags |= IS_HOISTED;
            begin_line(p);
            print_empty_variable(p, value);
            end_statement(p);
        }
        return true;
    }
    if (p->code[value].op == OP_LET)
        return names_body_value(p, loop, plan->name, hoists);
    bool found = false;
    for (uint32_t i = 0; i < p->code[value].count; i++)
        found |= names_body_value(p, loop, operands_of(&p->code[value])[i], hoists);
    return found;
}

static bool continuing_names_body(Printer *p, const Loop *loop, bool hoists) {
    bool found = false;
    for (Value value = loop->continuing + 1; value < loop->end; value++) {
        const Instruction *instruction = &p->code[value];
        if (p->plans[value].kind == PLAN_DROPPED && instruction->op != OP_IF &&
            instruction->op != OP_ELSE)
            continue;
        for (uint32_t i = 0; i < instruction->count; i++)
            found |= names_body_value(p, loop, operands_of(instruction)[i], hoists);
    }
    return found;
}

static bool fits_for_clause(Printer *p, const Loop *loop) {
    uint32_t room = p->dialect->is_c_like ? 3 : 1;
    for (Value value = loop->continuing;;) {
        if (value == loop->end || (value = first_statement(p, value + 1)) == loop->end)
            return !continuing_names_body(p, loop, false);
        Op op = p->code[value].op;
        if (!room-- || p->plans[value].kind != PLAN_STATEMENT ||
            (op != OP_STORE && op != OP_STORE_SWIZZLE && op != OP_CALL && op != OP_IGNORE) ||
            p->plans[value].spelling->flags)
            return false;
    }
}

static void begin_loop(Printer *p, const Loop *loop) {
    if (p->dialect->print_attributes)
        p->dialect->print_attributes(p, &p->code[loop->opening]);
    begin_line_at(p, p->code[loop->opening].at);
}

static uint32_t open_body(Printer *p, const Loop *loop, Value printed) {
    uint32_t scope = open_scope(p, p->code[loop->opening].at);
    print_statements(p, printed + 1, loop->continuing);
    return scope;
}

static void print_for(Printer *p, const Loop *loop) {
    uint32_t outer = p->claims.count;
    begin_loop(p, loop);
    put(p, "for (");
    if (loop->declaration)
        print_simple_statement(p, loop->declaration);
    put(p, ";");
    if (loop->test) {
        put(p, " ");
        print_value(p, p->code[loop->test].operands[0], ANYWHERE);
    }
    put(p, ";");
    for (Value value = loop->continuing; value < loop->end;) {
        bool is_first = value == loop->continuing;
        value = first_statement(p, value + 1);
        if (value == loop->end)
            break;
        put(p, is_first ? " " : ", ");
        print_simple_statement(p, value);
    }
    put(p, ")");
    uint32_t scope = open_body(p, loop, loop->test ? loop->test : loop->opening);
    close_scope(p, scope);
    if (!p->dialect->loops_leak)
        release_names(p, outer);
}

// With its `continuing`, if any, at the end of the body.
static void print_while(Printer *p, const Loop *loop) {
    bool has_block = !p->dialect->is_c_like && loop->continuing != loop->end;
    Value test = has_block ? 0 : loop->test;
    begin_loop(p, loop);
    if (test)
        print_condition(p, "while ", p->code[test].operands[0], false);
    else
        put(p, p->dialect->is_c_like ? "while (true)" : "loop");
    uint32_t scope = open_body(p, loop, test ? test : loop->opening);
    if (has_block) {
        begin_line(p);
        put(p, "continuing");
        open_scope(p, p->code[loop->continuing].at);
    }
    print_statements(p, loop->continuing + 1, loop->end);
    if (has_block) {
        close_block(p);
        end_line(p);
    }
    close_scope(p, scope);
}

static void print_do(Printer *p, const Loop *loop) {
    begin_loop(p, loop);
    put(p, "do");
    close_scope(p, open_body(p, loop, loop->opening));
    print_condition(p, " while ", p->code[loop->end - 1].operands[0], true);
    put(p, ";");
}

static void print_with_flag(Printer *p, const Loop *loop) {
    continuing_names_body(p, loop, true);
    Identifier flag = claim_local_name(p, intern_string(p->module, "started"));
    begin_line(p);
    print_declaration(p, TYPE_BOOL, flag);
    put(p, " = false");
    end_statement(p);

    begin_loop(p, loop);
    put(p, "while (true)");
    uint32_t scope = open_scope(p, p->code[loop->opening].at);
    begin_line(p);
    put(p, "if (");
    put_identifier(p, flag);
    put(p, ")");
    uint32_t inner = open_scope(p, p->code[loop->continuing].at);
    print_statements(p, loop->continuing + 1, loop->end);
    close_scope(p, inner);
    end_line(p);
    begin_line(p);
    put_identifier(p, flag);
    put(p, " = true");
    end_statement(p);
    print_statements(p, loop->opening + 1, loop->continuing);
    close_scope(p, scope);
}

static Loop describe_loop(const Printer *p, Value opening, Value declaration) {
    Value next = p->plans[opening].link;
    Loop loop = {opening, next, next, first_statement(p, opening + 1), declaration};
    if (p->code[next].op == OP_CONTINUING)
        loop.end = p->plans[next].link;
    if (p->code[loop.test].op != OP_BREAK_UNLESS)
        loop.test = 0;
    return loop;
}

static void print_other_loop(Printer *p, Loop *loop, bool has_continuing) {
    if (loop->declaration) {
        begin_line_at(p, p->code[loop->declaration].at);
        print_simple_statement(p, loop->declaration);
        end_statement(p);
    }
    bool lacks_continuing_block = has_continuing && p->dialect->is_c_like;
    if (lacks_continuing_block && !loop->test &&
        p->code[first_statement(p, loop->continuing + 1)].op == OP_BREAK_IF &&
        !continuing_names_body(p, loop, false))
        print_do(p, loop);
    else if (lacks_continuing_block && (p->plans[loop->opening].flags & HAS_CONTINUE))
        print_with_flag(p, loop);
    else
        print_while(p, loop);
}

Value print_loop(Printer *p, Value opening, Value declaration) {
    Loop loop = describe_loop(p, opening, declaration);
    Value end = loop.end;
    bool has_continuing = loop.continuing != end && first_statement(p, loop.continuing + 1) != end;
    if (!has_continuing)
        loop.end = loop.continuing;
    bool is_plain = !p->dialect->is_c_like && !loop.test && p->code[opening].detail == SHAPE_PLAIN;
    if ((has_continuing || declaration) && !is_plain && fits_for_clause(p, &loop))
        print_for(p, &loop);
    else
        print_other_loop(p, &loop, has_continuing);
    end_line(p);
    return end;
}
