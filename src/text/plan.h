// What the printer will do with each instruction of a body.
#ifndef KRAIT_TEXT_PLAN_H
#define KRAIT_TEXT_PLAN_H

#include "text/printer.h"

typedef enum PlanKind {
    PLAN_DROPPED,
    PLAN_INLINED,   // Printed where it is used.
    PLAN_REFERENCE, // The same, but it is a pointer or a handle, which no variable can hold.
    PLAN_NAMED,     // It has a name from elsewhere. So has any value of the kinds below.
    PLAN_BOUND,     // Declared where it stands.
    PLAN_STATEMENT
} PlanKind;

enum {
    IS_HOISTED = 1 << 0,   // Declared before its loop, and assigned where it stands.
    HAS_CONTINUE = 1 << 1, // A LOOP that some CONTINUE goes to.
    IS_ADDRESS = 1 << 2,   // Where a dialect has pointers: its text is a pointer,
    IS_ADDRESSED = 1 << 3  // or its text is what it points to.
};

struct Plan {
    const Spelling *spelling;
    Identifier name;
    union {
        Value link;      // A part of a bracket: the next part. The last leads back to the first.
        uint32_t memory; // A pointer: where it may point.
    };
    union {
        uint32_t effects; // Of its text: the memory that it reads, and above that what it writes.
        Value next_statement; // Once the body is planned: the first from here on.
    };
    union {
        uint32_t uses;
        // Once it is planned: its next use needs checking if the planner's fence has got this far.
        Value stale_from;
    };
    uint16_t weight; // Grows with the depth of its text.
    uint8_t kind, flags;
    // How a use of it is printed. A plain load is printed as its pointer, which is so far back.
    uint8_t form;
    uint16_t back;
};

// All constants, and the operands that are not there, share plan zero. Finding it takes no branch,
// since constants come and go at random.
static ALWAYS_INLINE Plan *plan_of(Plan *plans, Value value) {
    return &plans[value & ((value >> 31) - 1)];
}

// ---- spellings.c ----

const Spelling *common_spelling(Op op); // Or else one that refuses.
void gather_spellings(Printer *p);

extern const Spelling logical_and;
extern const Spelling logical_or;
extern const Spelling conditional;

// ---- plan.c ----

enum { DEEPEST_LONE_EXPRESSION = 250 }; // In operators.

// Makes room to plan a body of this many instructions.
void reserve_plans(Printer *p, uint32_t count);

// Makes the function the printer's current one. An override's initializer has to be one expression.
void plan_body(Printer *p, FunctionId id, bool is_expression);

// The first statement from `position` on. A body's plans end with one that stands for its end.
static inline Value first_statement(const Printer *p, Value position) {
    return p->plans[position].next_statement;
}

static inline bool has_common_spelling(const Printer *p, Value value) {
    return p->plans[value].spelling == &common_spellings[p->code[value].op];
}

static inline bool is_inlined(const Printer *p, Value value, Op op) {
    return !is_constant(value) && p->code[value].op == op && p->plans[value].kind == PLAN_INLINED &&
           has_common_spelling(p, value);
}

// Whether a STORE can be written as `x += y` or the like.
bool is_compound_assignment(const Printer *p, Value store);

// OP_AND or OP_OR if the END_IF yields the value of && or ||, and otherwise OP_NONE.
Op short_circuit_of(const Printer *p, Value end);

#endif
