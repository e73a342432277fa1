// What a text target tells the printer: a table of spellings, and a few hooks.
//
// The printer writes every function's body. A dialect writes what stands at module scope, and the
// operations that no spelling can express, with the functions of printer.h.
#ifndef KRAIT_TEXT_DIALECT_H
#define KRAIT_TEXT_DIALECT_H

#include "ir/constants.h"

typedef struct Printer Printer;

// ---- Parentheses ----

// What an expression is at its outermost. A place in the text allows a set of these, and puts any
// other in parentheses. The sets are WGSL's, which are also what C compilers ask for in warnings.
enum {
    PRIMARY = 1 << 0, // A name, a call, an access.
    NUMBER = 1 << 1,
    UNARY = 1 << 2, // C's casts too.
    NEGATIVE = 1 << 3,
    PRODUCT = 1 << 4,
    SUM = 1 << 5,
    SHIFT = 1 << 6,
    COMPARISON = 1 << 7,
    LESS_THAN = 1 << 8, // Apart, because WGSL may take `<` for the start of a template list.
    BIT_AND = 1 << 9,
    BIT_OR = 1 << 10,
    BIT_XOR = 1 << 11,
    LOGICAL_AND = 1 << 12,
    LOGICAL_OR = 1 << 13,
    CONDITIONAL = 1 << 14
};

// Places.
enum {
    AS_BASE = PRIMARY,                                // Before `.` or `[`.
    AS_OPERAND = PRIMARY | NUMBER | UNARY | NEGATIVE, // Beside any operator, or after a cast.
    AS_TERM = AS_OPERAND | PRODUCT,
    AS_COMPARED = AS_TERM | SUM | SHIFT,
    AS_CONDITION = AS_COMPARED | COMPARISON | LESS_THAN, // Beside && or ||.
    ANYWHERE = (1 << 15) - 1,
    TYPES_NUMBERS = 1 << 15 // Added to a place that would give a WGSL abstract number its type.
};

// ---- Spellings ----

typedef enum Form {
    FORM_NONE, // The printer's own spelling, if it has one: see spellings.c.
    FORM_CALL,
    FORM_INFIX,
    FORM_PREFIX,
    FORM_PATTERN,
    FORM_CUSTOM,
    FORM_CHOICE,
    // The rest are the printer's own.
    FORM_CONSTANT,
    FORM_NAME,
    FORM_ALIAS,
    FORM_LOAD,
    FORM_MEMBER,
    FORM_ELEMENT,
    FORM_SWIZZLE,
    FORM_CONSTRUCTOR,
    FORM_FUNCTION,
    FORM_BRACKET,
    FORM_STORE
} Form;

enum {
    // The text is one or more statements, without the last semicolon. If the operation has a value,
    // the printer first declares a variable for it, which the statements must fill.
    SPELLED_AS_STATEMENT = 1 << 0,
    // The text can stand only after the `=` of a declaration, as `{a, b}` in HLSL.
    SPELLED_AS_INITIALIZER = 1 << 1
};

// Sets of the four ways in which the first two operands can be constants or not.
enum { IF_BASE_IS_RUN_TIME = 5, IF_INDEX_IS_CONSTANT = 12 };

typedef struct Spelling {
    uint8_t form, flags, length;
    uint8_t skipped; // The CHOICE of an access is not asked in these cases, which are most.
    uint16_t outermost;
    // The operands, by bit, that are printed more than once, which the printer gives names first,
    // and those that are not always evaluated, which it names if that could make a difference.
    // Other operands may be printed in any order.
    uint16_t repeated, skippable;
    uint16_t left,
        right; // The places beside an operator. A CALL may have TYPES_NUMBERS in `right`.
    union {
        char text[32];
        const char *pattern;
        void (*print)(Printer *p, const Instruction *instruction);
        // Picks by the operands' types or the target's version, and may refuse. It prints nothing.
        // NULL stands for the printer's own spelling.
        const struct Spelling *(*choose)(Printer *p, const Instruction *instruction);
    };
} Spelling;

// The rows of a table. More fields may follow: {PATTERN("$0 * $.0", PRODUCT), .repeated = 1}.
//
// In a pattern, with any digit for 0:
//
//     $0   the operand ANYWHERE       $.0  AS_BASE       $-0  AS_OPERAND       $+0  AS_TERM
//     $A   all operands, with commas  $T   the result's type                   $t0  the operand's
//     $R   the variable of a SPELLED_AS_STATEMENT        \n   ends a statement and starts the next
//     $S   the `print_type_suffix` of the result's type
//
// A pointer is printed as what it points to, except where the dialect `has_pointers`.
// NOLINTBEGIN(bugprone-macro-parentheses): an array's initializer cannot have them.
#define CALL(name) FORM_CALL, 0, sizeof(name), 0, PRIMARY, .text = name "("
#define INFIX(sign, kind, left_place, right_place)                                      \
    FORM_INFIX, 0, sizeof(sign) + 1, 0, kind, .left = left_place, .right = right_place, \
        .text = " " sign " "
#define PREFIX(sign, kind, place) \
    FORM_PREFIX, 0, sizeof(sign) - 1, 0, kind, .right = place, .text = sign
#define PATTERN(text, kind) .form = FORM_PATTERN, .outermost = kind, .pattern = text
#define CUSTOM(function, kind) .form = FORM_CUSTOM, .outermost = kind, .print = function
#define CHOICE(function) .form = FORM_CHOICE, .choose = function

// ---- Types and numbers ----

typedef struct ShortText {
    char text[15];
    uint8_t length;
} ShortText;

#define SHORT_TEXT(text) {text, sizeof(text) - 1}

// Rows of `numeric_names`. The dimensions go between `before` and `after`, as "3" and as "4x3" for
// four columns of three rows.
#define VECTOR_NAMES(scalar, name, before, after)                                            \
    [scalar] = SHORT_TEXT(name), SHORT_TEXT(before "2" after), SHORT_TEXT(before "3" after), \
    SHORT_TEXT(before "4" after)
#define MATRIX_NAMES_OF(scalar, columns, before, after)                         \
    [MATRIX_TYPE(scalar, columns, 2)] = SHORT_TEXT(before #columns "x2" after), \
                                  SHORT_TEXT(before #columns "x3" after),       \
                                  SHORT_TEXT(before #columns "x4" after)
#define MATRIX_NAMES(scalar, before, after)                                               \
    MATRIX_NAMES_OF(scalar, 2, before, after), MATRIX_NAMES_OF(scalar, 3, before, after), \
        MATRIX_NAMES_OF(scalar, 4, before, after)
// NOLINTEND(bugprone-macro-parentheses)

// What stands around a number's sign and digits: "" and "u", or "int(" and ")". A float always has
// a point or an exponent.
typedef struct Literal {
    ShortText before, after;
    bool is_f32; // The digits are an f32's, so an f16 reads back whichever way a compiler rounds.
} Literal;

// ---- Names ----

// The kinds of word in a dialect's .words table.
enum {
    RESERVED = 1, // Nothing may have the name.
    PREDECLARED,  // Only a structure's member may. With an Op as its value, it is free for anything
                  // in a module that does not use that operation.
    SHADOWABLE,   // Nothing at module scope may. A local may, unless its value is an Op in use.
};

// ---- The dialect ----

typedef enum LineDirectives { LINES_NONE, LINES_NUMBERED, LINES_NAMED } LineDirectives;

typedef struct Dialect {
    const char *name;
    const Spelling *spellings;      // OP_COUNT of them.
    const Spelling *other_calls;    // For WGSL's builtin functions that have none. May be NULL.
    const ShortText *numeric_names; // NUMERIC_TYPE_END of them. One that is empty is an error.
    const Literal *literals;        // By scalar type / 16, 16 of them.
    const WordTable *words;         // With filters.

    bool is_c_like;          // In its declarations and control flow. Otherwise they are WGSL's.
    bool has_pointers;       // With `&` and `*`. Otherwise a pointer parameter is a reference.
    bool is_eager;           // &&, || and ?: may evaluate both sides, as before HLSL 2021.
    bool loops_leak;         // A `for` declares its variable in the scope around it, likewise.
    bool hands_globals_down; // The module's variables are declared as parameters and locals.
    uint8_t bound_flags; // A value with one of these instruction flags always gets a declaration.
    LineDirectives lines;

    // Patterns for constants; CONSTRUCT has its own spelling. Arrays and structures that are not
    // zero are declared once, at module scope, and then go by name.
    const char *constant_keyword; // With a space after it: "static const ".
    const char *zero;             // "($T)0", for any composite. NULL: spell out every part.
    const char *splat;            // "($T)$-0", for a vector. NULL: a constructor with one argument.
    uint16_t zero_kind, splat_kind;
    const char *aggregate_open, *aggregate_close; // "{" and "}", or "$T(" and ")".

    // ---- Hooks that may be NULL ----

    // Before anything is named: the time for reserve_name, `global_names` and `spellings`.
    void (*start)(Printer *p);
    // Beyond the table: prefixes, families of names, words in any letter case. Names that reach it
    // are ASCII identifiers without `__`. One that it refuses gets a prefix, "v_".
    bool (*refuses_name)(const NameRecord *name);
    // Before a local declaration with FLAG_PRECISE or FLAG_RELAXED.
    void (*print_qualifiers)(Printer *p, const Instruction *instruction);
    // After the name in a declaration of a type that is not numeric: "[4][2]".
    void (*print_type_suffix)(Printer *p, Type type);
    // A constant that is a builtin's result structure or an array of them, where the target has no
    // name for that type.
    void (*print_result_constant)(Printer *p, Value constant);
    // Before each member of a structure that is a constant: the place for padding's value.
    void (*print_before_member)(Printer *p, Type type, uint32_t index);
    // Whether an array or structure that is a constant must be declared as a function.
    bool (*is_computed_constant)(Printer *p, Type type);
    // Statements at the top of a body.
    void (*print_prologue)(Printer *p, const Function *function);
    // The lines before a `for`, `while` or `switch`, such as "[loop]".
    void (*print_attributes)(Printer *p, const Instruction *instruction);

    // ---- Hooks that every dialect has. The last four are called in the order given, and their
    // text ends up in the opposite order, so each knows what the text below it has used. ----

    // An infinity or a NaN, as a PRIMARY.
    void (*print_non_finite)(Printer *p, Type scalar, double value);
    // Any type but a scalar, vector, matrix or structure. Void and pointers too.
    void (*print_type)(Printer *p, Type type);

    // Whole lines, but for the last, which the printer ends with " {". The parameters have their
    // names already: see print_parameter.
    void (*print_signature)(Printer *p, FunctionId id);
    // Whole lines, for the variables and whatever else stands between constants and functions.
    void (*declare_globals)(Printer *p);
    // Whole lines, for each structure and array that was printed or given to use_type, parts first.
    void (*declare_type)(Printer *p, Type type);
    // Whole lines: versions, extensions, includes.
    void (*print_header)(Printer *p);
} Dialect;

#endif
