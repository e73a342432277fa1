// `if` and `switch`. A chain of `else if` is printed by a loop, since it may be long.
#include "text/internal.h"

static void print_scope(Printer *p, Value part) {
    uint32_t scope = open_scope(p, p->code[part].at);
    print_statements(p, part + 1, p->plans[part].link);
    close_scope(p, scope);
}

// ---- If ----

static bool is_empty_part(const Printer *p, Value part) {
    return first_statement(p, part + 1) == p->plans[part].link;
}

static Value closing_of(const Printer *p, Value opening) {
    Value part = p->plans[opening].link;
    while (p->plans[part].link != opening)
        part = p->plans[part].link;
    return part;
}

// The IF that is all there is of this ELSE, or zero.
static Value only_if_in(const Printer *p, Value part) {
    Value first = first_statement(p, part + 1);
    if (p->code[first].op != OP_IF)
        return 0;
    Value end = closing_of(p, first);
    return p->code[end].type == TYPE_VOID && first_statement(p, end + 1) == p->plans[part].link
               ? first
               : 0;
}

static void print_chain(Printer *p, Value opening) {
    for (;; p->chain_links++) {
        Value next = p->plans[opening].link;
        bool has_else = p->code[next].op == OP_ELSE && !is_empty_part(p, next);
        Value chained = has_else ? only_if_in(p, next) : 0;
        bool is_negated = has_else && !chained && is_empty_part(p, opening);
        print_condition(p, "if ", p->code[opening].operands[0], is_negated);
        print_scope(p, is_negated ? next : opening);
        if (!has_else || is_negated)
            return;
        if (!chained) {
            put(p, " else");
            print_scope(p, next);
            return;
        }
        if (UNLIKELY(p->prints_lines)) {
            end_line(p);
            begin_line_at(p, p->code[chained].at);
            put(p, "else ");
        } else {
            put(p, " else ");
        }
        opening = chained;
    }
}

static void print_if(Printer *p, Value opening) {
    uint32_t links = p->chain_links;
    print_chain(p, opening);
    p->chain_links = links;
}

static void print_yielding_part(Printer *p, Value part, Identifier result) {
    const Instruction *next = &p->code[p->plans[part].link];
    uint32_t scope = open_scope(p, p->code[part].at);
    print_statements(p, part + 1, p->plans[part].link);
    begin_line_at(p, next->at);
    put_identifier(p, result);
    put(p, " = ");
    print_value(p, next->operands[0], ANYWHERE | TYPES_NUMBERS);
    end_statement(p);
    close_scope(p, scope);
}

// The IF of `b ? c : d`, if that is all there is of the ELSE in `a ? x : b ? c : d`.
static Value only_choice_in(const Printer *p, Value middle) {
    Value end = p->plans[middle].link;
    Value inner = p->code[end].operands[0];
    if (is_constant(inner) || p->code[inner].op != OP_END_IF ||
        p->plans[inner].kind != PLAN_STATEMENT || short_circuit_of(p, inner))
        return 0;
    Value opening = p->plans[inner].link;
    return first_statement(p, middle + 1) == opening && first_statement(p, inner + 1) == end
               ? opening
               : 0;
}

static void print_choices(Printer *p, Value opening, Identifier result) {
    uint32_t links = p->chain_links;
    for (;; p->chain_links++) {
        Value middle = p->plans[opening].link;
        print_condition(p, "if ", p->code[opening].operands[0], false);
        print_yielding_part(p, opening, result);
        opening = only_choice_in(p, middle);
        put(p, opening ? " else " : " else");
        if (!opening) {
            print_yielding_part(p, middle, result);
            break;
        }
    }
    p->chain_links = links;
}

// An IF that yields a value but cannot be an operator.
static void print_yielding_if(Printer *p, Value opening, Value end) {
    Value middle = p->plans[opening].link;
    Op op = short_circuit_of(p, end);
    bool is_hoisted = p->plans[end].flags & IS_HOISTED;
    if (!is_hoisted)
        print_empty_variable(p, end);
    else if (op)
        put_identifier(p, p->plans[end].name);
    if (op)
        put(p, op == OP_AND ? " = false" : " = true");
    if (op || !is_hoisted)
        next_statement(p);
    if (!op) {
        print_choices(p, opening, p->plans[end].name);
        return;
    }
    print_condition(p, "if ", p->code[opening].operands[0], op == OP_OR);
    print_yielding_part(p, op == OP_AND ? opening : middle, p->plans[end].name);
}

Value print_branches(Printer *p, Value opening) {
    Value end = closing_of(p, opening);
    if (p->code[end].type == TYPE_VOID)
        print_if(p, opening);
    else
        print_yielding_if(p, opening, end);
    end_line(p);
    return end;
}

// ---- Switch ----

static void print_labels(Printer *p, const Instruction *label) {
    const Value *values = operands_of(label);
    begin_line(p);
    for (uint32_t i = 0; i < label->count; i++) {
        if (i == 0 || p->dialect->is_c_like)
            put(p, "case ");
        print_constant(p, values[i], ANYWHERE);
        if (i + 1 == label->count && !label->detail)
            break;
        if (p->dialect->is_c_like) {
            put(p, ":");
            end_line(p);
            begin_line(p);
        } else {
            put(p, ", ");
        }
    }
    put(p, label->detail ? "default:" : ":");
}

Value print_switch(Printer *p, Value opening) {
    if (p->dialect->print_attributes)
        p->dialect->print_attributes(p, &p->code[opening]);
    begin_line_at(p, p->code[opening].at);
    print_condition(p, "switch ", p->code[opening].operands[0], false);
    uint32_t outer = open_scope(p, p->code[opening].at);
    for (Value part = p->plans[opening].link; p->code[part].op == OP_CASE;
         part = p->plans[part].link) {
        print_labels(p, &p->code[part]);
        uint32_t scope = open_scope(p, p->code[part].at);
        print_statements(p, part + 1, p->plans[part].link);
        // FXC wants a jump at the very end of a case, even where nothing can reach it.
        Op last = p->code[p->plans[part].link - 1].op;
        if (p->dialect->is_c_like && last != OP_BREAK && last != OP_RETURN && last != OP_CONTINUE)
            put_line(p, "break;");
        close_scope(p, scope);
        end_line(p);
    }
    close_scope(p, outer);
    end_line(p);
    return closing_of(p, opening);
}
