// What the printer's files need of each other, and dialects do not.
#ifndef KRAIT_TEXT_INTERNAL_H
#define KRAIT_TEXT_INTERNAL_H

#include "text/plan.h"

static inline uint32_t output_offset(const Printer *p) {
    return (uint32_t)(p->cursor - p->start);
}

// Dialects may make types while they print.
static inline TypeUse *type_use(Printer *p, Type type) {
    while (UNLIKELY(type - FIRST_TABLE_TYPE >= p->types.count))
        ARRAY_PUSH(p->module->context, &p->types, (TypeUse){0});
    return &p->types.items[type - FIRST_TABLE_TYPE];
}

// ---- lines.c ----

// Under `debug`: has the next line count as the one that `at` is in.
void mark_source_line(Printer *p, uint32_t at);

static inline void begin_line_at(Printer *p, uint32_t at) {
    if (UNLIKELY(p->prints_lines))
        mark_source_line(p, at);
    begin_line(p);
}

// ---- naming.c ----

void start_naming(Printer *p);
void name_module(Printer *p);
Identifier name_structure(Printer *p, Type type);
const Identifier *name_members(Printer *p, Type type);

// Whether something at module scope has it, or will.
bool is_name_in_use(const Printer *p, Name name);

// Frees the names that were claimed since `p->claims.count` was `scope`.
void release_names(Printer *p, uint32_t scope);

// ---- constants.c ----

void print_constant(Printer *p, Value value, uint32_t place);
void declare_constants(Printer *p);

// ---- expressions.c ----

// The instruction's own text, even if its value has a name.
void print_operation(Printer *p, Value value, uint32_t place);
void print_negated(Printer *p, Value condition);
void print_swizzle(Printer *p, uint32_t swizzle);
void print_type_pattern(Printer *p, const char *pattern, Type type, Value constant);

// An operand of arithmetic as a scalar, if that means the same: `v * vec3(2)` is `v * 2`.
static ALWAYS_INLINE Value without_splat(const Printer *p, const Instruction *operation,
                                         Value operand, Value other) {
    // A value that is no constant reads constant 0, to spare a branch that is hard to predict.
    const Constant *constant = constant_at(p->module, larger_of(operand, CONSTANT_BIT));
    if (UNLIKELY(is_vector(constant->type)) && constant->count < 2 && operation->op >= OP_ADD &&
        operation->op <= OP_DIVIDE && is_vector(value_type(p, other)))
        return constant_element(p->module, operand, 0);
    return operand;
}

// ---- statements.c ----

void print_function(Printer *p, FunctionId id);

// Up to the next part of the bracket around them, in the current scope.
void print_statements(Printer *p, Value first, Value end);

// Without indentation or semicolon.
void print_simple_statement(Printer *p, Value value);

// Declares the value without giving it one.
void print_empty_variable(Printer *p, Value value);

// " {" for a nested part. Returns the scope, for the other, which leaves the line open after "}".
uint32_t open_scope(Printer *p, uint32_t at);
void close_scope(Printer *p, uint32_t scope);

void print_test(Printer *p, Value condition, bool is_negated); // In C, in parentheses.

static inline void print_condition(Printer *p, const char *keyword, Value condition,
                                   bool is_negated) {
    put(p, keyword);
    print_test(p, condition, is_negated);
}

// ---- branches.c. Each returns the end of its bracket. ----

Value print_branches(Printer *p, Value opening); // An IF, on a line that has begun.
Value print_switch(Printer *p, Value opening);

// ---- loops.c ----

// `declaration` is the loop's own variable, not printed yet, or zero. Returns the END_LOOP.
Value print_loop(Printer *p, Value opening, Value declaration);

#endif
