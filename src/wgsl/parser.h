// The WGSL front end. It has no syntax tree: one walk over the tokens checks, folds and emits.
//
// Declarations may come in any order, so read.c first finds their bounds and names, and then has
// them parsed in this order: types, constants and variables, each after those that it mentions;
// the headers of functions; their bodies.
//
// An error leaves for the statement or declaration around it. The name that this would have
// declared is marked as failed, and whatever then mentions it leaves without a word.
#ifndef KRAIT_WGSL_PARSER_H
#define KRAIT_WGSL_PARSER_H

#include "base/suggest.h"
#include "ir/builder.h"
#include "wgsl/tokens.h"

// A reference has its pointer's value, and that pointer's type with this bit.
#define REFERENCE_BIT 0x80000000U

typedef struct Expression {
    Value value;
    Type type;
} Expression;

static inline bool is_reference(Expression expression) {
    return expression.type >= REFERENCE_BIT;
}

typedef enum BindingKind {
    // The `meaning` of these is what the name gives in an expression.
    BOUND_VARIABLE,
    BOUND_LET,
    BOUND_PARAMETER,
    BOUND_CONSTANT,
    // That of these has an id for its value.
    BOUND_GLOBAL,
    BOUND_OVERRIDE,
    BOUND_FUNCTION,
    BOUND_TYPE, // Its value is 1 if it is a binding array.
    // These cannot be used.
    BOUND_SKIPPED, // In a `continuing`, if a `continue` can jump past its declaration.
    BOUND_UNREAD,
    BOUND_BEING_READ,
    BOUND_FAILED
} BindingKind;

// A name's `binding` is the index of the innermost.
typedef struct Binding {
    BindingKind kind;
    uint32_t hidden; // What the name was bound to before.
    const Token *name;
    Expression meaning;
} Binding;

// WGSL #behaviors: the ways in which a statement can end.
typedef uint32_t Behaviour;
enum { GOES_ON = 1, BREAKS = 2, CONTINUES = 4, RETURNS = 8 };

// What a statement is inside.
typedef struct Nesting {
    Behaviour jumps;       // Those that are allowed here.
    bool is_in_continuing; // At any depth.
    bool ends_in_break_if; // It may: the innermost block is a `continuing`.
    uint32_t blocks;
    uint32_t scope; // The first binding of the innermost scope.
} Nesting;

// See find_earlier.
typedef struct Sighting {
    uint64_t key;
    uint32_t set, at;
} Sighting;

typedef struct Parser {
    const Token *token; // The next.
    Builder b;          // Outside functions, its code is only scratch.
    Module *module;
    Context *context;
    const Source *source;
    const Word *words;

    ARRAY(Binding) bindings;    // Index zero is none.
    IdArray operands;           // A stack of arguments and case values.
    uint32_t depth;             // Of expressions and types.
    bool is_skipped;            // A constant short circuit keeps this operand from being evaluated.
    Value swizzle_view;         // The latest value that is a swizzle of memory, or a part of one.
    Value component_indices[4]; // The constants 0 to 3, once they are needed.
    ARRAY(const Token *) parameter_names; // Of all functions.

    Nesting nesting;
    const Token *first_continue; // In the innermost loop.
    bool has_failed;             // In this function, so that its behaviour is not known.

    uint32_t features;        // Those that may be used without a further word.
    uint32_t allowed_scalars; // Likewise.
    uint32_t filters;         // The module's own, as an instruction's flags.

    ARRAY(Sighting) sightings;
    Table sighting_table; // Holds the first `indexed_sightings`.
    uint32_t indexed_sightings;
    uint32_t newest_set;  // Of those that have had a sighting,
    uint64_t newest_keys; // and a bit for each of its keys.
    uint32_t set_count;
} Parser;

// ---- Tokens: syntax.c ----

// "expected `wanted`, found ...".
COLD _Noreturn void refuse_token(const Parser *p, const char *wanted);
COLD const char *token_text(const Parser *p, const Token *token);
COLD void report_missing_semicolon(const Parser *p);
COLD _Noreturn void refuse_depth(const Parser *p);

static inline bool next_is(const Parser *p, TokenKind kind) {
    return p->token->kind == kind;
}

static inline bool accept_token(Parser *p, TokenKind kind) {
    if (!next_is(p, kind))
        return false;
    p->token++;
    return true;
}

static inline const Token *expect_token(Parser *p, TokenKind kind, const char *wanted) {
    if (UNLIKELY(!next_is(p, kind)))
        refuse_token(p, wanted);
    return p->token++;
}

static inline void expect_semicolon(Parser *p) {
    if (UNLIKELY(!accept_token(p, TOKEN_SEMICOLON)))
        report_missing_semicolon(p);
}

// After an item of a list, which may end in a comma. Returns whether another item follows.
static inline bool list_goes_on(Parser *p, TokenKind closing) {
    return accept_token(p, TOKEN_COMMA) && !next_is(p, closing);
}

static inline void close_parentheses(Parser *p) {
    accept_token(p, TOKEN_COMMA);
    expect_token(p, TOKEN_CLOSE_PARENTHESIS, "')'");
}

static inline const Token *skip_groups(const Token *token) {
    while (token->kind == TOKEN_OPEN_PARENTHESIS)
        token++;
    return token;
}

// From `start` to the last token that was read.
static inline Span span_from(const Parser *p, const Token *start) {
    return (Span){start->at, p->token[-1].at + p->token[-1].length - start->at};
}

enum { MOST_EXPRESSION_DEPTH = 200, MOST_BLOCK_DEPTH = 127 };

static inline void descend(Parser *p) {
    if (UNLIKELY(++p->depth > MOST_EXPRESSION_DEPTH))
        refuse_depth(p);
}

// Forgets the expression that an error has cut short.
COLD void reset_after_error(Parser *p);

// The name after a declaration's keyword, or NULL.
const Token *declared_name(const Token *keyword);

// Whether the name's text is this.
bool is_spelt(const Parser *p, const Token *name, const char *text);

// For things that must differ. Notes that `set` has the key at `at`, and returns where it had it
// before, or NOWHERE.
uint32_t find_earlier(Parser *p, uint32_t set, uint64_t key, uint32_t at);

static inline uint32_t new_set(Parser *p) {
    return ++p->set_count;
}

// Adds a note at `earlier` to the error just reported.
COLD void note_first(const Parser *p, uint32_t earlier);

// ---- Names: scope.c ----

static inline NameRecord *record_of(const Parser *p, const Token *name) {
    return &p->module->names.records.items[name->payload];
}

// NULL if no declaration of the name is in scope.
static inline Binding *binding_of(const Parser *p, const Token *name) {
    uint32_t index = record_of(p, name)->binding;
    return index ? &p->bindings.items[index] : NULL;
}

static inline const Word *word_of(const Parser *p, const Token *name) {
    return &p->words[record_of(p, name)->word >> WORD_INDEX_SHIFT];
}

void declare_name(Parser *p, const Token *name, BindingKind kind, Expression meaning);

// Forgets the bindings from `first` on.
void drop_bindings(Parser *p, uint32_t first);

// The name does not stand for what is `wanted`: "a type". Words of the kinds from `first` to `last`
// are suggested for a misspelling, and so are declarations, unless those words need a context.
COLD _Noreturn void refuse_name(const Parser *p, const Token *name, const char *wanted,
                                WordKind first, WordKind last);

// Notes which name in the expression keeps it from being known early enough.
COLD void note_late_name(const Parser *p, const Token *start, bool allows_overrides);

// ---- Directives: directives.c ----

void parse_directives(Parser *p);

COLD void report_feature(Parser *p, uint32_t features, const Token *user);
COLD void report_scalar(Parser *p, Type type, const Token *user);

static inline void require_features(Parser *p, uint32_t features, const Token *user) {
    if (UNLIKELY(features & ~p->features))
        report_feature(p, features, user);
}

// An extra of wgpu's that has no `enable`. It is reported once for each word.
COLD void report_wgpu_word(Parser *p, const Token *word);

// For a scalar, vector or matrix.
static inline void require_scalar(Parser *p, Type type, const Token *user) {
    if (UNLIKELY(!(SCALAR_BIT(type) & p->allowed_scalars)))
        report_scalar(p, type, user);
}

// The parentheses after `diagnostic`. Returns `filters` as they change them. The rules of one
// attribute list, or of all the directives, make up `set`.
uint32_t parse_filter(Parser *p, uint32_t filters, uint32_t set, bool is_attribute);

// ---- Attributes: attributes.c ----

#define ATTRIBUTE_BIT(attribute) (1U << (attribute))
enum {
    INTERFACE_ATTRIBUTES = ATTRIBUTE_BIT(ATTRIBUTE_BUILTIN) | ATTRIBUTE_BIT(ATTRIBUTE_LOCATION) |
                           ATTRIBUTE_BIT(ATTRIBUTE_PER_PRIMITIVE) |
                           ATTRIBUTE_BIT(ATTRIBUTE_INTERPOLATE) | ATTRIBUTE_BIT(ATTRIBUTE_INVARIANT)
};

typedef struct Attributes {
    uint32_t present; // A set of ATTRIBUTE_BIT.
    uint32_t filters;
    Interface interface;
    // The rest is set only for those that are present.
    const Token *names[ATTRIBUTE_COUNT];
    uint32_t numbers[ATTRIBUTE_SIZE + 1];
    Early workgroup_size[3], subgroup_size;
    GlobalId payload, mesh_output;
    uint8_t depth_promises; // Zero for `force`.
} Attributes;

// `place` is for the message about one that is not `allowed`: "a function".
void parse_attributes(Parser *p, Attributes *attributes, uint32_t allowed, const char *place);

// Puts the filters of any @diagnostic attributes in force.
void parse_statement_attributes(Parser *p);

static inline bool has_attribute(const Attributes *attributes, Attribute attribute) {
    return attributes->present & ATTRIBUTE_BIT(attribute);
}

// ---- Types: types.c and spaces.c ----

Type parse_type(Parser *p);
Type parse_template_type(Parser *p); // As an argument in a template list.
void close_template(Parser *p);

Type parse_generated_type(Parser *p, const Token *name, const Word *word);

// What follows the predeclared `name`, which has just been read.
static inline Type parse_predeclared_type(Parser *p, const Token *name, const Word *word) {
    if (word->kind != WORD_TYPE)
        return parse_generated_type(p, name, word);
    require_scalar(p, word->value, name);
    return word->value;
}

// The length of an array or a buffer; `count` is zero if an override gives it.
Early parse_length(Parser *p, uint32_t *count);

Space parse_space(Parser *p);

// The access mode, if a comma and one follow, and otherwise the space's default.
Access parse_access(Parser *p, Space space);

// The rules for what a space may hold. A view of a buffer may be runtime-sized in any space.
void check_store_type(Parser *p, Type pointer, bool may_be_view, Span span);

// Browsers have a limit for arrays that are not in a storage buffer.
void check_array_lengths(const Parser *p, Type type, Span span);

// `what` is the start of a sentence: "a parameter".
COLD _Noreturn void refuse_unconstructible(const Parser *p, Type type, const char *what, Span span);

static inline void require_constructible(const Parser *p, Type type, const char *what, Span span) {
    if (UNLIKELY(type_has(p->module, type, NOT_CONSTRUCTIBLE)))
        refuse_unconstructible(p, type, what, span);
}

// ---- Values: values.c. In each, `start` is the first token of what has just been read. ----

extern const Conversions constant_conversions;
extern const Conversions runtime_conversions;

Expression load_reference(Parser *p, Expression reference, const Token *start);

// WGSL #load-rule.
static inline Expression loaded(Parser *p, Expression expression, const Token *start) {
    return is_reference(expression) ? load_reference(p, expression, start) : expression;
}

bool can_convert(const Module *module, Type from, Type to);
Value convert_abstract_value(Parser *p, Value value, Type type, const Token *start);

// For a value that can_convert.
static inline Value convert_to(Parser *p, Expression expression, Type type, const Token *start) {
    return expression.type == type ? expression.value
                                   : convert_abstract_value(p, expression.value, type, start);
}

// "`what` must be `wanted`, not ...", with advice.
COLD _Noreturn void refuse_type(const Parser *p, const char *what, Type given, Type wanted,
                                Span span);

Expression make_concrete(Parser *p, Expression abstract, const Token *start);

static inline Expression concretized(Parser *p, Expression expression, const Token *start) {
    bool is_abstract =
        is_constant(expression.value) && type_has(p->module, expression.type, HAS_ABSTRACT);
    return is_abstract ? make_concrete(p, expression, start) : expression;
}

// Folds the operation or else emits it. Its operands have the types that it takes.
Expression apply_operation(Parser *p, Op op, Type type, uint32_t detail, Value *operands,
                           uint32_t count, const Token *start);

// Chooses an overload, converts the operands and applies it. `sign` names the operation.
Expression apply_overload(Parser *p, Op op, uint32_t detail, Value *operands, uint32_t count,
                          const Token *sign, const Token *start);

// Whether it is a const-expression or an override-expression.
static inline bool is_early(const Parser *p, Value value) {
    return is_constant(value) || (p->b.code[value].flags & FLAG_OVERRIDE);
}

// `what` is for the message: "an array's length".
void require_constant(const Parser *p, Value value, const char *what, const Token *start);
void require_early(const Parser *p, Value value, const char *what, const Token *start);

// Moves the override-expression that starts at instruction `first` to a function of its own.
FunctionId make_initializer(Parser *p, Value value, Value first);

// Checks that it is early, and keeps it for use outside the body.
Early keep_early(Parser *p, Value value, Value first, const char *what, const Token *start);

// ---- Expressions: expressions.c, accessors.c, calls.c and constructors.c ----

Expression parse_expression(Parser *p); // It may be a reference.
Expression parse_unary(Parser *p);

static inline Expression parse_value(Parser *p) {
    const Token *start = p->token;
    return loaded(p, parse_expression(p), start);
}

// An expression that converts to `type`.
Value parse_value_of(Parser *p, Type type, const char *what);

// An expression that is i32, u32 or abstract.
Expression parse_integer(Parser *p, const char *what);

Expression apply_binary(Parser *p, Op op, Expression left, Expression right, const Token *sign,
                        const Token *start);

// Any indices, members and swizzles after `base`.
Expression parse_accessors(Parser *p, Expression base, const Token *start);

// The memory behind a swizzle, or behind its component `index`.
typedef struct SwizzleView {
    Value pointer, index;
    uint32_t swizzle;
} SwizzleView;

// `view` is the parser's `swizzle_view`. Unless it `is_read`, its instructions are taken back.
SwizzleView open_swizzle_view(Parser *p, Value view, bool is_read, Span span);
void store_swizzle_view(Parser *p, SwizzleView view, Value value);

// A call or a constructor, from its name on. Its type may be void.
Expression parse_call(Parser *p);

// Whether the result of calling the name must be used.
bool is_must_use(const Parser *p, const Token *name);

// Pushes the arguments on `operands`, and returns the index of the first.
uint32_t parse_arguments(Parser *p);

// These three are for the arguments that were just read, in the call that starts at `name`.
COLD _Noreturn void refuse_argument(Parser *p, const Token *name, uint32_t index, Type given,
                                    Type wanted);
COLD _Noreturn void refuse_argument_count(const Parser *p, const Token *name, uint32_t given,
                                          uint32_t wanted);

static inline void convert_argument(Parser *p, Value *arguments, uint32_t index, Type type,
                                    const Token *name) {
    Type given = type_of(&p->b, arguments[index]);
    if (given == type)
        return;
    if (!can_convert(p->module, given, type))
        refuse_argument(p, name, index, given, type);
    arguments[index] = convert_abstract_value(p, arguments[index], type, name);
}

Expression parse_constructor(Parser *p, const Token *name);

// ---- Statements: statements.c, branches.c and variables.c ----

// Up to the closing brace, a `continuing` or a `break if`. They share the current scope.
Behaviour parse_statements(Parser *p);

Behaviour parse_block(Parser *p);

// What a block changes, to be put back at its end.
typedef struct OuterBlock {
    Nesting nesting;
    uint32_t flags;
} OuterBlock;

OuterBlock enter_scope(Parser *p);
void exit_scope(Parser *p, OuterBlock outer);
OuterBlock parse_block_start(Parser *p); // Reads its attributes and `{`.
void parse_block_end(Parser *p, OuterBlock outer);

// A declaration, an assignment or a call, without its semicolon.
void parse_simple_statement(Parser *p);

Behaviour parse_if(Parser *p);
Behaviour parse_switch(Parser *p);
Behaviour parse_loop(Parser *p);
Behaviour parse_for(Parser *p);
Behaviour parse_while(Parser *p);

// These start at their keyword, and stop before the semicolon.
void parse_local_variable(Parser *p);
void parse_let(Parser *p);
Expression parse_const(Parser *p);
void parse_const_assert(Parser *p);

// ---- Declarations: variables.c, structures.c, functions.c, interface.c and stages.c ----

// These start at their attributes.
GlobalId parse_global_variable(Parser *p);
OverrideId parse_override(Parser *p, uint32_t id_set);
Type parse_struct(Parser *p);

// What a function's body needs from its header.
typedef struct FunctionHeader {
    const Token *body;
    FunctionId id;
    uint32_t filters;
    uint32_t first_name; // In `parameter_names`.
} FunctionHeader;

FunctionHeader parse_function_header(Parser *p);
void parse_function_body(Parser *p, const FunctionHeader *header);

// The rules for the attributes of one parameter, result or member.
void check_interface_attributes(Parser *p, const Attributes *attributes, Type type);
void check_member_locations(Parser *p, const Member *members, uint32_t count);
void check_entry_interface(Parser *p, const Function *entry);

// The inputs or the outputs of one entry point.
typedef struct Side {
    const Function *entry;
    bool is_output, is_per_primitive;
    uint32_t set;
    uint64_t builtins; // Those met so far, by bit.
} Side;

static inline bool has_builtin(const Side *side, Builtin builtin) {
    return side->builtins >> builtin & 1;
}

// A parameter, a result, or a mesh shader's vertex or primitive.
void check_side(Parser *p, Side *side, Interface interface, Type type, uint32_t at);

// What each stage may use. The module's `order` must be set.
void check_entry_uses(Parser *p);

// ---- What wgpu adds: native/ ----

Type parse_native_type(Parser *p, const Token *name, NativeType which);

// Any type, or else a binding array, which only a module's variable or an alias can be.
Type parse_resource_type(Parser *p, bool *is_binding_array);

Expression use_ray_constant(Parser *p, const Token *name);
Expression parse_native_call(Parser *p, const Token *name, uint32_t word_value);
bool is_native_must_use(Op op);

// For an operator with a cooperative matrix on either side.
Expression apply_cooperative(Parser *p, Op op, Expression left, Expression right,
                             const Token *sign);

void check_mesh_output(Parser *p, const Function *entry);

#endif
