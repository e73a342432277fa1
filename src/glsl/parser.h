// What the files of the parser share.
//
// GLSL declares before it uses, so there is no tree: each rule checks what it has read and calls
// the builder. A value has the same type in GLSL and in the IR. Memory may not: a bool in a buffer
// is a u32, and an array there has its block's stride. Loads and stores convert between the two.
#ifndef KRAIT_GLSL_PARSER_H
#define KRAIT_GLSL_PARSER_H

#include "glsl/qualifiers.h"
#include "ir/imported.h"

enum { MOST_NESTING = 160, MOST_MEMBERS = 16383 }; // The second is SPIR-V's limit.

// ---- What an expression gives ----

enum {
    OPERAND_PLACE = 1 << 0,     // `value` is a pointer.
    OPERAND_READ_ONLY = 1 << 1, // Though that pointer could be written.
    OPERAND_PARAMETER = 1 << 2, // A parameter, or a part of one, that has no variable so far.
    OPERAND_BUNDLE = 1 << 3     // `value` is an index into the parser's `bundles`.
};

typedef struct Operand {
    Value value;
    Type type;
    uint32_t at;
    uint16_t flags;
    uint16_t swizzle; // Of a place. It is applied by the load or the store.
} Operand;

// What GLSL has as one value and the IR as several.
typedef struct Bundle {
    // `sampler2D(t, s)` is pointers to its texture and its sampler. A structure with textures in it
    // is a pointer to its other members, if it has any, and the first of a run of pointers.
    Value first, second;
    bool is_global; // Then that run is of GlobalIds.
} Bundle;

// ---- What a name means ----

typedef enum SymbolKind {
    SYMBOL_LOCAL,    // `id` is a Value, and `flags` say what kind of operand.
    SYMBOL_GLOBAL,   // `id` is a GlobalId.
    SYMBOL_MEMBER,   // The same, for a member of a block without a name.
    SYMBOL_LOOSE,    // A uniform outside blocks, by its `member`.
    SYMBOL_OVERRIDE, // `id` is an OverrideId.
    SYMBOL_BUNDLE,   // A structure with textures: see bundles.c.
    SYMBOL_TYPE,
    SYMBOL_FUNCTION, // `id` is its latest overload.
    SYMBOL_POISONED  // Its declaration had an error.
} SymbolKind;

// A name's `binding` is the index of its symbol.
typedef struct Symbol {
    uint8_t kind;
    bool is_used;
    uint16_t flags;
    Type type;
    uint32_t id;
    uint32_t member; // For a function: a bit for each argument that some overload may write.
    Name name;
    uint32_t at;
    uint32_t shadowed;
} Symbol;

typedef struct Formal {
    Type type;
    uint32_t words; // Its qualifiers.
    Name name;
    uint32_t at;
} Formal;

typedef struct Overload {
    FunctionId function;
    uint32_t count;
    Formal *formals;
    uint32_t earlier; // The overload of the same name before it, or zero,
    uint32_t alike;   // and the one before it that the same arguments might fit.
    Name name;
} Overload;

typedef struct StructLayout {
    Type type;
    uint32_t alignment;
} StructLayout;

// What is known of a structure beyond the IR's record.
typedef struct StructFacts {
    StructLayout layouts[PACKING_COUNT][2]; // By packing, and by whether matrices are row-major.
    // A buffer reference is a structure that holds its address.
    bool is_reference;
    Type target, target_pointer;
    uint32_t target_size; // Zero if it has none.
    Type plain;           // Without its textures and samplers; TYPE_VOID if nothing is left.
    uint32_t handle_count;
} StructFacts;

// A variable that other stages of the program may know by name.
typedef struct Linked {
    Name name; // For a block, that of its type.
    GlobalId global;
    Type type;
    krait_stage stage;
    uint32_t symbol; // Until its stage has been read, when it gives way to `is_used`.
    bool is_used;
} Linked;

// The uniforms that are in no block. All the stages of a program share them.
typedef struct LooseUniforms {
    GlobalId global;
    ARRAY(Member) members;
    IdArray types; // In GLSL.
    uint32_t end;
} LooseUniforms;

typedef struct ImplicitArray {
    GlobalId global;
    uint32_t count; // One more than its largest constant index.
    bool has_variable_index;
} ImplicitArray;

// All that starts afresh with each stage of a program.
typedef struct Shader {
    Unit unit;
    krait_stage stage;
    FunctionId first_function;
    Type first_type;
    OverrideId first_override;
    Qualifiers uniform_defaults, buffer_defaults,
        stage_layouts;                   // From `layout(...) uniform;` and so on.
    GlobalId builtins[BUILTIN_COUNT][2]; // By whether it is an output.
    GlobalId legacy_outputs[2];          // gl_FragColor and gl_FragData.
    uint32_t fragment_coordinate_flags;  // Its LAYOUT_BITs.
    GlobalId payload;                    // The one that a task, mesh, hit or miss shader is handed.
    uint32_t spaces;                     // A bit for each that payloads and the like are in.
    ARRAY(ImplicitArray) implicit_arrays;
    bool has_precise, has_image_arguments, has_push_constants;
    uint32_t non_uniform_marks; // The uses of nonuniformEXT so far,
    uint32_t loose_marks;       // and those that were not inside the index of a resource.
    bool relaxes_floats;        // By default, from here on.
    bool has_relaxed, has_high_constant;
    bool has_read_size; // It has used gl_WorkGroupSize.
} Shader;

// What is noted, and under which key.
typedef enum NoteKind {
    NOTE_OVERLOADS, // The latest overload, by the hash of a name and of its parameters' outlines.
    NOTE_MEMBER,    // Its index plus one, by a large structure's type and its name.
    NOTE_STRUCT,    // A type of the program's first stage, by the hash of its definition.
    NOTE_LOOSE,     // A uniform's index plus one, by its name.
    NOTE_OVERRIDE,  // By its constant_id.
    NOTE_IMPLICIT,  // The index in `implicit_arrays` plus one, by the GlobalId.
    NOTE_PAYLOAD,   // A GlobalId, by the space that it is sent from and its location.
    NOTE_BINDING    // The first GlobalId there, by group and binding.
} NoteKind;

typedef struct Note {
    uint64_t key;
    NoteKind kind;
    uint32_t value;
} Note;

typedef struct CaseLabel {
    Value value;
    uint32_t at;
} CaseLabel;

// Where the current statement is.
typedef struct Flow {
    bool is_in_loop, is_in_switch;
    uint32_t switch_depth; // The parser's `depth` directly in the innermost switch.
} Flow;

typedef struct Parser {
    const Token *next;
    // The current function's body. Between functions it is the code that runs before `main`, which
    // gives the variables their initial values.
    Builder b;
    Module *module;
    Context *context;
    const Conversions *conversions;
    uint32_t depth;
    uint32_t compared_parts; // Of all the composites that == and != have taken apart.
    Name main;

    ARRAY(Symbol) symbols;
    uint32_t scope; // The index of the current scope's first symbol.

    bool is_in_function, is_reached;
    Flow flow;
    bool *is_parameter_written; // By Value. Such a parameter needs a variable.
    bool needs_second_pass;

    ARRAY(Operand) arguments; // These five are stacks.
    IdArray values;
    ARRAY(CaseLabel) labels;
    IdArray case_variables;              // Those declared directly in a switch.
    ARRAY(Member) members;               // Of the structures and blocks that are being read,
    ARRAY(Qualifiers) member_qualifiers; // and of the one block among them.
    ARRAY(Note) notes;
    Table note_table;
    ARRAY(Bundle) bundles;
    ARRAY(Overload) overloads;
    ARRAY(StructFacts) facts; // By type.

    ARRAY(Linked) linked;
    LooseUniforms loose;
    bool is_program;     // It has several stages.
    bool lacks_bindings; // Some resource was declared without one.
    Shader shader;
} Parser;

// ---- Tokens: syntax.c ----

COLD _Noreturn void glsl_expected(Parser *p, const char *what);
COLD _Noreturn void glsl_expected_sign(Parser *p, TokenKind kind);
COLD _Noreturn void glsl_too_deep(Parser *p);

// Adds a note to the latest error, if that is in the expansion of a macro.
COLD void glsl_explain_error(Parser *p);

// Moves past the bracket that `next` opens.
void glsl_skip_brackets(Parser *p);

#define REFUSE(p, place, ...) fail((p)->context, span_at(place), __VA_ARGS__)

static inline bool accept_token(Parser *p, TokenKind kind) {
    bool is_there = p->next->kind == kind;
    p->next += is_there;
    return is_there;
}

static inline void expect_token(Parser *p, TokenKind kind) {
    if (UNLIKELY(p->next->kind != kind))
        glsl_expected_sign(p, kind);
    p->next++;
}

static inline Token expect_identifier(Parser *p) {
    if (UNLIKELY(!is_identifier(p->next->kind)))
        glsl_expected(p, "a name");
    return *p->next++;
}

static inline void enter_nesting(Parser *p) {
    if (UNLIKELY(++p->depth > MOST_NESTING))
        glsl_too_deep(p);
}

// ---- Scopes: symbols.c ----

// NULL if the shader has not declared the name. The pointer lasts until the next declaration.
static inline Symbol *symbol_of(const Parser *p, Name name) {
    uint32_t index = p->module->names.records.items[name].binding;
    return index ? &p->symbols.items[index] : NULL;
}

// A word's kind, or TOKEN_NAME once the shader has given it a meaning of its own.
static inline uint32_t meaning_of(const Parser *p, Token token) {
    return is_identifier(token.kind) && symbol_of(p, token.value) ? TOKEN_NAME : token.kind;
}

Symbol *glsl_declare(Parser *p, Token name, SymbolKind kind, Type type, uint32_t id);

// The first returns what the second needs.
static inline uint32_t open_scope(Parser *p) {
    uint32_t outer = p->scope;
    p->scope = p->symbols.count;
    return outer;
}

void glsl_close_scope(Parser *p, uint32_t outer);

COLD _Noreturn void glsl_refuse_undeclared(Parser *p, Token name);

// ---- Notes: notes.c ----

// Zero at first. The pointer lasts until the next call.
uint32_t *glsl_note(Parser *p, NoteKind kind, uint64_t key);

static inline uint64_t key_pair(uint32_t first, uint32_t second) {
    return (uint64_t)first << 32 | second;
}

// ---- Types: types.c ----

bool glsl_starts_type(const Parser *p, Token token);

// A type with any array sizes after it, or the definition of a structure.
Type glsl_parse_type(Parser *p);

// Any `[size]` after a name or type. Only the outermost can stay an override.
Type glsl_parse_dimensions(Parser *p, Type element, bool keeps_override);

// The members of a structure or block, from `{` to `}`. They last until the next are read.
typedef struct MemberList {
    Member *members;
    Qualifiers *qualifiers; // Of each, in a block.
    uint32_t count;
} MemberList;

MemberList glsl_parse_members(Parser *p, bool is_block);
Type glsl_struct_type(Parser *p, Name name, MemberList list); // Shared, as below.

// The type that an earlier stage of the program declared in the same way, or else `type`.
Type glsl_share_struct(Parser *p, Type type);

StructFacts *glsl_facts(Parser *p, Type type); // Lasts until the next call.
bool glsl_is_reference(const Parser *p, Type type);

// An array's elements at any depth, or the type itself.
Type glsl_innermost(const Module *module, Type type);

static inline bool is_unsized(const Module *module, Type type) {
    const TypeInfo *info = type_info(module, type);
    return info->kind == KIND_ARRAY && !info->count && !info->count_override;
}

// `type` with the sizes that it leaves out taken from `model`, as far as that has them.
Type glsl_sized_like(Parser *p, Type type, Type model);

// In GLSL's spelling.
COLD const char *glsl_type_text(const Parser *p, Type type);

// ---- Layouts in memory: layouts.c ----

// Gives a member the type, strides and offset that it has after `*end` in a block, and moves that
// on. `own` has its packing and order, and any offset and alignment that the author asked for.
// Returns its alignment.
uint32_t glsl_place_member(Parser *p, Member *member, const Qualifiers *own, uint32_t *end);

// ---- Declarations: declarations.c, variables.c, blocks.c and functions.c ----

bool glsl_starts_declaration(Parser *p);
void glsl_parse_declaration(Parser *p);

// What follows `=`, as a value of `*type`. That gets any sizes that it left out.
Value glsl_parse_initializer(Parser *p, Type *type);

void glsl_declare_local(Parser *p, Token name, Type type, Value initial, bool is_read_only);

// A variable at global scope, which is neither a constant nor a block.
void glsl_declare_global(Parser *p, const Qualifiers *qualifiers, Token name, Type type,
                         Value initial);

// These two add the variable, or find the one that an earlier stage added. They declare no name.
GlobalId glsl_add_resource(Parser *p, const Qualifiers *qualifiers, Global global, Name link_name,
                           Type type);
GlobalId glsl_add_stage_variable(Parser *p, const Qualifiers *qualifiers, Global global,
                                 Name link_name);

GlobalId glsl_add_handle(Parser *p, const Qualifiers *qualifiers, Token name, Type type);

// What qualifiers say of a stage input or output, or of a member of one.
Interface glsl_interface(Parser *p, const Qualifiers *qualifiers, Type type, uint32_t at);

void glsl_parse_block(Parser *p, Qualifiers *qualifiers);
void glsl_parse_function(Parser *p, Type result, Token name);

// A key of NOTE_OVERLOADS starts as the first gives it, and the second adds each parameter. Types
// that convert to one another have one outline.
static inline uint64_t overloads_key(const Parser *p, const Symbol *function) {
    return mix_hash(0, key_pair(function->name, p->shader.first_function));
}

uint64_t glsl_add_outline(const Module *module, uint64_t key, Type type);

// Its size will be what its indices need.
void glsl_add_implicit_array(Parser *p, GlobalId id);

// ---- Precision: precision.c. Each `words` are a declaration's qualifiers. ----

void glsl_set_float_precision(Parser *p, uint32_t words);
void glsl_note_constant_precision(Parser *p, uint32_t words, Type type);
void glsl_relax_variable(Parser *p, uint32_t words, Token name); // Once it is declared.

// When the shader has been read, and the instructions before this one have their flags.
bool glsl_is_relaxed(const Parser *p, const Instruction *code, const Instruction *instruction);

// ---- Uniforms outside blocks: loose_uniforms.c ----

// The first gives the index that the second makes a pointer from.
uint32_t glsl_add_loose_uniform(Parser *p, Token name, Type type);
Value glsl_emit_loose_uniform(Parser *p, uint32_t index);
void glsl_close_loose_uniforms(Parser *p);

// ---- Statements: statements.c and switches.c ----

// To the `}` that ends them, or to a case label.
void glsl_parse_statements(Parser *p);
void glsl_parse_braces(Parser *p); // Without a scope of their own.
void glsl_parse_switch(Parser *p);

// ---- Expressions: expressions.c and selections.c ----

Operand glsl_parse_expression(Parser *p);
Operand glsl_parse_assignment(Parser *p);

// A constant of any integer type. Specialisation constants in it are settled.
int64_t glsl_parse_integer(Parser *p, const char *what);

// The same for a type's argument, which has no binary operator outside parentheses.
int64_t glsl_parse_integer_argument(Parser *p, const char *what);

// These read what follows `.` and `[`.
Operand glsl_parse_field(Parser *p, Operand base);
Operand glsl_parse_index(Parser *p, Operand base);

static inline Operand value_operand(const Parser *p, Value value, uint32_t at) {
    return (Operand){value, type_of(&p->b, value), at};
}

// ---- Loads, stores and conversions: values.c ----

Value glsl_load(Parser *p, Operand operand);

static inline Value value_of(Parser *p, Operand operand) {
    if (!(operand.flags & (OPERAND_PLACE | OPERAND_BUNDLE)))
        return operand.value;
    if (!operand.swizzle && is_numeric(operand.type) &&
        pointee_of(p->b.code[operand.value].type) == operand.type)
        return emit_typed(&p->b, OP_LOAD, operand.type, 0, operand.value, 0);
    return glsl_load(p, operand);
}

// The value has the place's type already.
void glsl_store(Parser *p, Operand place, Value value);

// Whether it can be stored to yet. If it never can, that is an error.
bool glsl_check_writable(Parser *p, Operand place);

Value glsl_convert_scalars(Parser *p, Value value, Type scalar); // Explicit; keeps its shape.
Value glsl_try_implicit(Parser *p, Value value, Type type);      // Zero if there is no conversion.

// `role` is for the error: "the condition".
Value glsl_implicit(Parser *p, Operand operand, Type type, const char *role);

// The scalar that two numeric types both convert to, or zero.
Type glsl_common_scalar(const Parser *p, Type first, Type second);

const Conversions *glsl_conversions(const Unit *unit);

// Moves later instructions, given in order, to before `position`, and renumbers all from there on.
void glsl_hoist(Parser *p, Value position, const Value *values, uint32_t count);

// ---- Operators: operators.c ----

// Both fold constants. `&&` and `||` are not here, since they do not evaluate both sides.
Value glsl_unary(Parser *p, Token sign, Value value);
Value glsl_binary(Parser *p, Token sign, Value left, Value right);

// An operation on the components of matrices of `type`. Either operand may be a scalar.
Value glsl_by_columns(Parser *p, Op op, Value left, Value right, Type type);

// ---- Constants: constants.c ----

// Emits an instruction of one or two operands, or computes it if they are constants.
Value glsl_evaluate(Parser *p, Op op, Type type, uint32_t detail, Value first, Value second);

static inline Value fold_or_emit(Parser *p, Op op, Type type, uint32_t detail, Value first,
                                 Value second) {
    if (is_constant(first) && (!second || is_constant(second)))
        return glsl_evaluate(p, op, type, detail, first, second);
    return emit_typed(&p->b, op, type, detail, first, second);
}

Value glsl_compose(Parser *p, Type type, const Value *parts, uint32_t count);

// These take the code from `start` on, which computes `value`, and remove it if they succeed.
// The first gives a constant, or else `value`. The second gives one even if it must settle
// specialisation constants, or else zero. The third gives an override, or else zero.
Value glsl_fold(Parser *p, Value start, Value value);
Value glsl_settle(Parser *p, Value start, Value value);
OverrideId glsl_extract_override(Parser *p, Value start, Value value, uint32_t at);

// The override with the same `constant_id`. It is added if there is none.
OverrideId glsl_numbered_override(Parser *p, Override override);
Value glsl_emit_override(Parser *p, OverrideId id, Type type);

// ---- Calls: calls.c and constructors.c ----

// Reads the arguments onto `arguments` and returns the index of the first. Those whose bit is set
// in `places` are not loaded; the last bit stands for all the later ones.
uint32_t glsl_parse_arguments(Parser *p, uint32_t places);

Operand glsl_parse_call(Parser *p, Token name);
Operand glsl_parse_constructor(Parser *p, Type type, uint32_t at);

// ---- Structures with textures in them: bundles.c ----

static inline bool is_bundle_type(const Module *module, Type type) {
    return type_has(module, type, HAS_HANDLE) &&
           kind_of(module, glsl_innermost(module, type)) == KIND_STRUCT;
}

void glsl_declare_bundle(Parser *p, const Qualifiers *qualifiers, Token name, Type type);
Operand glsl_bundle_operand(Parser *p, const Symbol *symbol, uint32_t at);
Operand glsl_bundle_part(Parser *p, Operand base, uint32_t index);

// A parameter of such a type is several. These add to `values` the types of them all, and the
// arguments for them; the third declares the name, given the first, and returns the next.
void glsl_list_bundle_types(Parser *p, Type type);
void glsl_list_bundle_arguments(Parser *p, Operand argument);
Value glsl_declare_bundle_parameter(Parser *p, const Formal *formal, Value first);

// ---- Images as arguments: images.c ----

// Whether an image can be passed as a parameter of another type, which has no format.
bool glsl_image_suits(const Module *module, Type given, Type wanted);

// Copies each function that takes an image, for every format and access that it is called with.
void glsl_specialise_image_parameters(Parser *p);

// ---- Predeclared variables: builtin_variables.c ----

Operand glsl_builtin_variable(Parser *p, Token name);

// `out float gl_ClipDistance[2];`, or with no type `invariant gl_Position;`.
void glsl_redeclare_builtin(Parser *p, const Qualifiers *qualifiers, Token name, Type type);

Early glsl_workgroup_size(Parser *p, uint32_t axis);

// Whether the shader's window has Y the other way from WebGPU's.
bool glsl_window_is_flipped(const Parser *p);

// ---- Task and mesh shaders: meshes.c ----

// The number of vertices or primitives, which is the length of each output.
uint32_t glsl_mesh_length(Parser *p, bool of_primitives, uint32_t at);

GlobalId glsl_mesh_builtin(Parser *p, Builtin builtin, uint32_t count, uint32_t at);
Operand glsl_parse_mesh_output(Parser *p, Token name, bool of_primitives);
void glsl_mention_mesh_interface(Parser *p);

// ---- Payloads, hit attributes and callable data: payloads.c ----

GlobalId glsl_add_payload(Parser *p, const Qualifiers *qualifiers, Token name, Type type);
uint16_t glsl_payload_flags(const Parser *p, const Qualifiers *qualifiers); // For its symbol.

// It is an error if the stage has no such space, or has the one variable that it can there.
void glsl_claim_space(Parser *p, Space space, uint32_t at);

// The variable at a location in `space`, or in the incoming space after that. Zero if there is
// none.
GlobalId glsl_payload_at(Parser *p, Space space, uint32_t location);

// ---- Cooperative matrices: cooperative.c ----

Type glsl_parse_matrix_type(Parser *p); // What follows `coopmat`.

// A variable that holds the matrix, which is no place itself.
Operand glsl_place_of_matrix(Parser *p, Operand matrix);

// These give zero if the operands do not fit.
Value glsl_construct_matrix(Parser *p, Type type, Value argument);
Value glsl_combine_matrices(Parser *p, Op op, Value left, Value right);

// ---- Finishing: entry.c and linking.c ----

// If the instruction picks from an array of resources at run time, marks it as non-uniform.
bool glsl_mark_binding_choice(const Parser *p, const Instruction *code, Instruction *step);

FunctionId glsl_finish_shader(Parser *p);
void glsl_link(Parser *p);

// Brings the functions from `first` on up to date with variables whose types have changed.
void glsl_retype_globals(const Parser *p, FunctionId first);

#endif
