// The one printer behind all text targets, as dialects see it.
//
// It decides nothing about meaning: lowerings have left only what the dialect can spell. It decides
// which values get a name (plan.c), which names they get (naming.c), and how control flow reads
// (statements.c).
#ifndef KRAIT_TEXT_PRINTER_H
#define KRAIT_TEXT_PRINTER_H

#include "text/dialect.h"

// A name as it is printed: a Name of the module, or with this bit the number of a temporary. When
// minifying, that stands for a name that is still to be chosen.
typedef uint32_t Identifier;
#define TEMPORARY_BIT 0x80000000U

typedef struct Plan Plan;
typedef struct NameUse NameUse;
typedef struct Claim Claim;
typedef struct Bracket Bracket;
typedef struct Minifier Minifier;

enum { SECTION_COUNT = 5 };

typedef struct TypeUse {
    Identifier name;           // A structure's.
    const Identifier *members; // Likewise. NULL until the type is used.
    bool is_used;
    bool keeps_names; // When minifying.
} TypeUse;

struct Printer {
    char *cursor, *limit; // OUTPUT_SLACK bytes may be written at any cursor below the limit.
    Module *module;
    const Dialect *dialect;
    void *state; // The dialect's own.
    const krait_options *options;
    OpSet ops; // Of the whole module.

    const Function *function; // The one being printed,
    const Instruction *code;  // and its body.
    bool has_filters;         // A diagnostic filter is in force at a builtin in it.
    uint32_t collectives;     // NEEDS_QUAD and NEEDS_SUBGROUP, if it or one before it does.

    // By id. A dialect may set a global's name in `start`, to any text.
    Identifier *global_names, *function_names, *override_names;
    bool *used_globals;    // Those that the functions mention.
    uint32_t used_scalars; // SCALAR_BIT of each that a type or a literal has printed so far.

    // ---- The rest is the printer's own. ----
    char *start;
    uint32_t section; // Where the text that is being printed began.
    uint32_t section_ends[SECTION_COUNT];
    uint32_t indent, indent_width;
    uint32_t blank_width; // Of the commonest blanks that only help a reader: zero when minifying.
    uint32_t chain_links; // The `else if`s that lead to the statement that is being printed.

    Plan *plans;
    uint32_t plan_capacity;
    ARRAY(Bracket) brackets;
    uint32_t *function_effects;

    ARRAY(NameUse) name_uses;
    ARRAY(Claim) claims;
    Name first_made_name;
    uint32_t temporary_count;
    ARRAY(TypeUse) types;
    IdArray constant_names, named_constants;

    Minifier *minifier; // See minify/minify.h. NULL unless minifying.
    bool renames_module_scope, has_phrases;
    uint32_t brace, brace_line; // Of the scope that was opened last, until one is closed.

    bool prints_lines;
    uint32_t next_line; // The number that the target's compiler will give it.
    const Source *last_source;
    IdArray line_starts;

    // For the module's operations. A dialect's `start` may change them: the printer's own are in
    // `common_spellings`, and are quicker than a CHOICE that comes to them.
    const Spelling *spellings[OP_COUNT];
};

extern const Spelling common_spellings[OP_COUNT];

// Writes the functions in the module's `order`, and all they need, into the result.
// The printer needs no setting up. Afterwards it tells what names were given.
void print_module(Printer *p, Module *module, const Dialect *dialect, void *state,
                  krait_result *result);

// ---- Characters ----

enum { OUTPUT_SLACK = 64 };

// Makes room for `more` bytes, and the slack after them.
void grow_output(Printer *p, size_t more);

// Room for OUTPUT_SLACK bytes at the cursor.
static inline char *output_room(Printer *p) {
    if (UNLIKELY(p->cursor >= p->limit))
        grow_output(p, 0);
    return p->cursor;
}

static inline void put_bytes(Printer *p, const char *bytes, size_t length) {
    if (UNLIKELY(length > OUTPUT_SLACK))
        grow_output(p, length);
    char *cursor = output_room(p);
    memcpy(cursor, bytes, length);
    p->cursor = cursor + length;
}

// Costs a few instructions for a string literal.
static inline void put(Printer *p, const char *text) {
    put_bytes(p, text, strlen(text));
}

static inline void put_short(Printer *p, const ShortText *text) {
    char *cursor = output_room(p);
    size_t length = text->length;
    memcpy(cursor, text, sizeof *text);
    p->cursor = cursor + length;
}

static inline void put_comma(Printer *p) {
    put(p, ", ");
    p->cursor -= 1 - p->blank_width;
}

// A sign between two blanks, or when minifying the sign alone, which starts `bare`.
static inline void put_spaced(Printer *p, const char spaced[3], const char bare[3]) {
    size_t blank = p->blank_width;
    char *cursor = output_room(p);
    memcpy(cursor, blank ? spaced : bare, 3);
    p->cursor = cursor + 1 + blank * 2;
}

static inline void put_equals(Printer *p) {
    put_spaced(p, " = ", "=  ");
}

static inline void put_colon(Printer *p) {
    put_spaced(p, " : ", ":  ");
}

void put_unsigned(Printer *p, uint64_t number);
void put_hexadecimal(Printer *p, uint64_t number); // With "0x".
void put_identifier(Printer *p, Identifier identifier);

// ---- Layout. Nothing else writes a line's start or end. ----

void begin_line(Printer *p);
void end_line(Printer *p);
void end_statement(Printer *p);         // ";" and the end of the line.
void next_statement(Printer *p);        // That, and the start of another.
void continue_on_next_line(Printer *p); // After a sign.
void put_line(Printer *p, const char *text);
void separate(Printer *p);    // An empty line, unless there is one or nothing precedes.
void open_block(Printer *p);  // " {", the end of the line, and more indentation.
void close_block(Printer *p); // "}" at the start of a line, which the caller ends.

// ---- Values ----

static inline Type value_type(const Printer *p, Value value) {
    return type_in(p->module, p->code, value);
}

// `place` is AS_BASE, ANYWHERE or the like. Print each operand once, or list it in `repeated`.
void print_value(Printer *p, Value value, uint32_t place);
void print_values(Printer *p, const Value *values, uint32_t count); // With commas.

// The same, for parameters whose types the values need not state.
void print_typed_values(Printer *p, const Value *values, uint32_t count);

// For a CHOICE: whether anything uses the instruction's value.
bool has_users(const Printer *p, const Instruction *instruction);

// What a pointer points to, in any dialect.
void print_reference(Printer *p, Value pointer, uint32_t place);

// For a CUSTOM spelling, which may be put together from several patterns.
void print_pattern(Printer *p, const char *pattern, const Instruction *instruction);

// A constant where a declaration's value stands: an array or structure is spelt out, not named.
void print_initializer(Printer *p, Value constant);

// A structure that a builtin returns, or an array of them.
bool is_builtin_result(const Module *module, Type type);

// Returns what an override's initializer does, for print_value. Parts that would nest too deep are
// first declared as overrides of their own, so call it between lines.
Value prepare_initializer(Printer *p, FunctionId id);

// ---- Types and declarations ----

void print_type(Printer *p, Type type);

// "[4][2]", or nothing for what is no array.
void print_array_lengths(Printer *p, Type type);

// "T name", or WGSL's "name: T".
void print_declaration(Printer *p, Type type, Identifier name);
void print_parameter(Printer *p, uint32_t index); // The same, for the function being printed.
void print_name_and_parameters(Printer *p, FunctionId id); // Likewise: "blur(int radius)".
Identifier parameter_name(const Printer *p, uint32_t index);

// Has the type, and those in it, declared even if print_type never meets it.
void use_type(Printer *p, Type type);

Identifier struct_name(Printer *p, Type type);
Identifier member_name(Printer *p, Type type, uint32_t index);

// ---- Names ----

// Keeps everything else from taking this name. For `start`.
void reserve_name(Printer *p, const char *text);

// A name like `wanted` that nothing else in the output has or will have.
Name claim_global_name(Printer *p, Name wanted);

// Also for an override-expression that has none of its own.
Identifier override_name(Printer *p, OverrideId id);

// A name that hides no other. Without `wanted`, a temporary.
Identifier claim_local_name(Printer *p, Name wanted);

// For a variable that a SPELLED_AS_STATEMENT declares for itself.
Identifier new_temporary(Printer *p);

#endif
