// Statements and functions. Nesting is capped, so they are printed by recursion.
#include "text/internal.h"
#include "text/minify/minify.h"

// WGSL #limits. C's compilers allow at least as many.
enum { MOST_NESTED_BRACES = 127 };

// Chromium has the same limit, but counts a statement and its braces apart, and each `else if`.
static uint32_t depth_in_browser(const Printer *p) {
    return 2 * p->indent + p->chain_links + 1;
}

COLD static _Noreturn void refuse_depth(const Printer *p, uint32_t at) {
    fail(p->module->context, span_at(at),
         "in %s, this statement would nest deeper than the limit of %d", p->dialect->name,
         p->indent == MOST_NESTED_BRACES ? MOST_NESTED_BRACES : MOST_NESTED_BRACES / 2 - 1);
}

uint32_t open_scope(Printer *p, uint32_t at) {
    // WGSL source that is too deep for one browser may be meant for another.
    if (UNLIKELY(depth_in_browser(p) >= MOST_NESTED_BRACES) &&
        (p->indent == MOST_NESTED_BRACES ||
         (!p->dialect->is_c_like && p->module->language != KRAIT_WGSL)))
        refuse_depth(p, at);
    open_block(p);
    p->brace = output_offset(p) - 1; // Only minifying uses it.
    p->brace_line = p->next_line;
    return p->claims.count;
}

// C's family needs no braces around one statement that declares nothing.
static bool drops_braces(const Printer *p, uint32_t scope) {
    return p->dialect->is_c_like && p->brace && p->next_line == p->brace_line + 1 &&
           p->claims.count == scope;
}

void close_scope(Printer *p, uint32_t scope) {
    if (p->minifier && drops_braces(p, scope)) {
        p->start[p->brace] = ' ';
        p->indent--;
    } else {
        close_block(p);
    }
    p->brace = 0;
    release_names(p, scope);
}

// ---- Declarations ----

static Type declared_type(const Instruction *instruction) {
    return instruction->op == OP_VARIABLE ? pointee_of(instruction->type) : instruction->type;
}

static void claim_name_of(Printer *p, Value value) {
    const Instruction *instruction = &p->code[value];
    bool has_name = instruction->op == OP_VARIABLE || instruction->op == OP_LET;
    p->plans[value].name = claim_local_name(p, has_name ? instruction->detail : 0);
}

static void print_local(Printer *p, const Instruction *instruction, Identifier name) {
    if (UNLIKELY(instruction->flags & (FLAG_PRECISE | FLAG_RELAXED)) &&
        p->dialect->print_qualifiers)
        p->dialect->print_qualifiers(p, instruction);
    print_declaration(p, declared_type(instruction), name);
}

void print_empty_variable(Printer *p, Value value) {
    claim_name_of(p, value);
    if (!p->dialect->is_c_like)
        put(p, "var ");
    print_local(p, &p->code[value], p->plans[value].name);
}

// The value that a declaration is given: its operand's, or the instruction's own.
static void print_declared_value(Printer *p, Value value) {
    if (p->plans[value].kind == PLAN_BOUND)
        print_operation(p, value, ANYWHERE);
    else
        print_value(p, p->code[value].operands[0], ANYWHERE);
}

// A value that is spelt as an initializer cannot be assigned, so it goes through a temporary.
COLD static void print_hoisted(Printer *p, Value value) {
    Value source = p->plans[value].kind == PLAN_BOUND ? value : p->code[value].operands[0];
    Identifier temporary = 0;
    if (!is_constant(source) && (source == value || p->plans[source].kind == PLAN_INLINED) &&
        p->plans[source].spelling->flags) {
        temporary = new_temporary(p);
        print_local(p, &p->code[value], temporary);
        put_equals(p);
        print_declared_value(p, value);
        next_statement(p);
    }
    put_identifier(p, p->plans[value].name);
    put_equals(p);
    if (temporary)
        put_identifier(p, temporary);
    else
        print_declared_value(p, value);
}

static void print_definition(Printer *p, Value value) {
    const Instruction *instruction = &p->code[value];
    if (UNLIKELY(p->plans[value].flags & IS_HOISTED)) {
        print_hoisted(p, value);
        return;
    }
    claim_name_of(p, value);
    if (p->dialect->is_c_like) {
        print_local(p, instruction, p->plans[value].name);
    } else {
        put_bytes(p, instruction->op == OP_VARIABLE ? "var " : "let ", 4);
        put_identifier(p, p->plans[value].name);
    }
    put_equals(p);
    print_declared_value(p, value);
}

// ---- Simple statements ----

static bool is_one(const Printer *p, Value value) {
    return is_constant(value) && constant_at(p->module, value)->bits == 1 &&
           is_scalar(constant_at(p->module, value)->type) &&
           is_made_of(constant_at(p->module, value)->type, INTEGERS);
}

static void print_compound_assignment(Printer *p, const Instruction *store) {
    const Instruction *operation = &p->code[store->operands[1]];
    const Spelling *spelling = &common_spellings[operation->op];
    if ((operation->op == OP_ADD || operation->op == OP_SUBTRACT) && is_scalar(operation->type) &&
        is_one(p, operation->operands[1])) {
        print_reference(p, store->operands[0], AS_BASE);
        put_bytes(p, operation->op == OP_ADD ? "++" : "--", 2);
        return;
    }
    print_reference(p, store->operands[0], ANYWHERE);
    char *cursor = output_room(p);
    memcpy(cursor, spelling->text, 4);
    p->cursor = cursor + spelling->length - 1;
    put(p, "= ");
    Value operand = operation->operands[1];
    if (p->minifier)
        operand = without_splat(p, operation, operand, operation->operands[0]);
    print_value(p, operand, ANYWHERE | TYPES_NUMBERS);
}

static void print_store(Printer *p, Value value) {
    const Instruction *store = &p->code[value];
    if (store->op == OP_STORE_SWIZZLE) {
        print_reference(p, store->operands[0], AS_BASE);
        print_swizzle(p, store->detail);
    } else if (is_compound_assignment(p, value)) {
        print_compound_assignment(p, store);
        return;
    } else {
        print_reference(p, store->operands[0], ANYWHERE);
    }
    put_equals(p);
    print_value(p, store->operands[1], ANYWHERE | TYPES_NUMBERS);
}

// WGSL lets only a call stand alone, and only if its function is not @must_use.
static bool needs_phony_assignment(const Printer *p, const Instruction *instruction) {
    if (p->dialect->is_c_like || instruction->type == TYPE_VOID)
        return false;
    if (instruction->op == OP_CALL)
        return function_at(p->module, instruction->detail)->must_use;
    return (traits_of(instruction->op) & (IS_CALLABLE | IS_MUST_USE)) != IS_CALLABLE;
}

static void print_unused(Printer *p, Value value) {
    const Instruction *instruction = &p->code[value];
    if (needs_phony_assignment(p, instruction))
        put(p, "_ = ");
    if (p->plans[value].flags & IS_ADDRESSED)
        put(p, "&");
    if (p->plans[value].spelling)
        print_operation(p, value, ANYWHERE);
    else
        put_identifier(p, p->plans[value].name);
    // WGSL cannot mention a binding array without an index.
    if (instruction->op == OP_GLOBAL && global_at(p->module, instruction->detail)->is_binding_array)
        put(p, "[0]");
}

void print_simple_statement(Printer *p, Value value) {
    const Instruction *instruction = &p->code[value];
    const Plan *plan = &p->plans[value];
    Op op = instruction->op;
    if (plan->kind == PLAN_BOUND && UNLIKELY(plan->spelling->flags & SPELLED_AS_STATEMENT)) {
        if (!(plan->flags & IS_HOISTED)) {
            print_empty_variable(p, value);
            next_statement(p);
        }
        print_operation(p, value, ANYWHERE);
    } else if (op == OP_VARIABLE && !instruction->count) {
        print_empty_variable(p, value);
    } else if (plan->kind == PLAN_BOUND || op == OP_VARIABLE || (op == OP_LET && !plan->name) ||
               (plan->flags & IS_HOISTED)) {
        print_definition(p, value);
    } else if ((op == OP_STORE || op == OP_STORE_SWIZZLE) && has_common_spelling(p, value)) {
        print_store(p, value);
    } else if (op == OP_IGNORE) {
        put(p, "_ = ");
        print_value(p, instruction->operands[0], ANYWHERE);
    } else {
        print_unused(p, value);
    }
}

// ---- Control flow ----

void print_test(Printer *p, Value condition, bool is_negated) {
    if (p->dialect->is_c_like)
        put(p, "(");
    if (is_negated)
        print_negated(p, condition);
    else
        print_value(p, condition, ANYWHERE);
    if (p->dialect->is_c_like)
        put(p, ")");
}

// Whether control plainly cannot reach `end`, which ends a part or the body.
static bool never_reaches(const Printer *p, Value end) {
    for (;;) {
        Value last = end - 1;
        while (p->plans[last].kind < PLAN_BOUND)
            last--;
        Op op = p->code[last].op;
        if (op != OP_END_IF || p->plans[last].kind != PLAN_STATEMENT || p->code[last].count)
            return op == OP_RETURN || op == OP_BREAK || op == OP_CONTINUE;
        Value middle = p->plans[p->plans[last].link].link;
        if (middle == last || !never_reaches(p, middle))
            return false;
        end = last;
    }
}

static void print_exit_test(Printer *p, const Instruction *test) {
    print_condition(p, "if ", test->operands[0], test->op == OP_BREAK_UNLESS);
    uint32_t scope = open_scope(p, test->at);
    put_line(p, "break;");
    close_scope(p, scope);
    end_line(p);
}

static void print_jump(Printer *p, const Instruction *jump) {
    begin_line_at(p, jump->at);
    if (jump->op == OP_BREAK_UNLESS || (jump->op == OP_BREAK_IF && p->dialect->is_c_like)) {
        print_exit_test(p, jump);
        return;
    }
    if (jump->op == OP_BREAK_IF)
        put(p, "break if");
    else if (jump->op == OP_RETURN)
        put(p, "return");
    else
        put(p, jump->op == OP_BREAK ? "break" : "continue");
    if (jump->count) {
        put(p, " ");
        print_value(p, jump->operands[0], ANYWHERE | TYPES_NUMBERS);
    }
    end_statement(p);
}

static bool declares_for_loop(const Printer *p, Value value) {
    const Instruction *next = &p->code[value + 1];
    return value + 1 < p->function->count && next->op == OP_LOOP &&
           next->detail == SHAPE_FOR_DECLARING;
}

// Returns the last instruction that it has dealt with.
static Value print_statement(Printer *p, Value value) {
    const Instruction *instruction = &p->code[value];
    switch ((Op)instruction->op) {
    case OP_UNREACHABLE: return value;
    case OP_LOOP: return print_loop(p, value, 0);
    case OP_SWITCH: return print_switch(p, value);
    case OP_IF: begin_line_at(p, instruction->at); return print_branches(p, value);
    case OP_BREAK_UNLESS:
    case OP_BREAK_IF:
    case OP_BREAK:
    case OP_CONTINUE:
    case OP_RETURN: print_jump(p, instruction); return value;
    case OP_VARIABLE:
    case OP_LET:
        if (UNLIKELY(p->plans[value].flags & IS_HOISTED)) {
            if (!instruction->count)
                return value;
        } else if (declares_for_loop(p, value)) {
            return print_loop(p, value + 1, value);
        }
        break;
    default: break;
    }
    begin_line_at(p, instruction->at);
    print_simple_statement(p, value);
    end_statement(p);
    return value;
}

void print_statements(Printer *p, Value first, Value end) {
    for (Value value = first_statement(p, first); value < end;)
        value = first_statement(p, print_statement(p, value) + 1);
}

// ---- Functions ----

Identifier parameter_name(const Printer *p, uint32_t index) {
    return p->plans[index + 1].name;
}

void print_parameter(Printer *p, uint32_t index) {
    print_declaration(p, p->function->parameters[index].type, parameter_name(p, index));
}

void print_name_and_parameters(Printer *p, FunctionId id) {
    put_identifier(p, p->function_names[id]);
    put(p, "(");
    for (uint32_t i = 0; i < function_at(p->module, id)->parameter_count; i++) {
        if (i)
            put_comma(p);
        print_parameter(p, i);
    }
    put(p, ")");
}

// Targets want a return on every path that their own analysis cannot rule out.
static bool needs_last_return(const Printer *p) {
    if (p->function->result == TYPE_VOID)
        return false;
    return (p->dialect->is_c_like || p->module->language != KRAIT_WGSL) &&
           !never_reaches(p, p->function->count);
}

void print_function(Printer *p, FunctionId id) {
    plan_body(p, id, false);
    const Function *function = p->function;
    p->temporary_count = 0;
    if (p->minifier)
        begin_minified_function(p);
    for (uint32_t i = 0; i < function->parameter_count; i++)
        p->plans[i + 1].name = claim_local_name(p, function->parameters[i].name);
    separate(p);
    if (p->prints_lines)
        mark_source_line(p, function->at);
    p->dialect->print_signature(p, id);
    open_block(p);
    if (p->dialect->print_prologue)
        p->dialect->print_prologue(p, function);
    const Instruction *last = &p->code[function->count - 1];
    bool ends_plainly = last->op == OP_RETURN && !last->count;
    print_statements(p, 1, function->count - ends_plainly);
    if (needs_last_return(p)) {
        begin_line(p);
        put(p, "return ");
        print_constant(p, zero_constant(p->module, function->result), ANYWHERE | TYPES_NUMBERS);
        end_statement(p);
    }
    close_scope(p, 0);
    end_line(p);
}
