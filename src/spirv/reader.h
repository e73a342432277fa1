// What the files of the SPIR-V reader share.
//
// One pass over the module reads the declarations and finds each
// function's blocks. Then the functions that entry points reach are translated, block by block in
// structured order. Every id is looked up through a function that checks what kind of thing it is
// and, inside a function, that its definition dominates the use.
//
// Asking for an operand may emit instructions. C leaves the order of arguments open, so a list of
// arguments must hold at most one call that asks.
#ifndef KRAIT_SPIRV_READER_H
#define KRAIT_SPIRV_READER_H

#include "ir/expansions.h"
#include "ir/imported.h"
#include "spirv/grammar.h"
#include "spirv/read.h"

// What an id stands for, and what its definition's `value` then is.
typedef enum IdKind {
    ID_UNDEFINED,
    ID_VALUE,         // A Value. A buffer address is one.
    ID_HANDLE,        // A loaded image or sampler: the pointer, which each use loads again.
    ID_SAMPLED_IMAGE, // Each use reads the OpSampledImage again.
    ID_SPECIAL,       // An OpSpecConstant: its OverrideId.
    ID_EXPRESSION,    // Of specialisation constants. Each block that uses it computes it.
    ID_POINTER,       // A Value that is a pointer.
    ID_VARIABLE,      // Its latest GLOBAL, which serves wherever a pointer from that block would.
    ID_BUILTIN,       // A variable that is a builtin or a block of them, made when it is used.
    ID_PRIVATE_QUERY, // Once it is used, where its pair ends in `queries`.
    ID_TYPE,          // A Type.
    ID_SPECIAL_ARRAY, // An array type whose length is not a plain constant. No Type yet.
    ID_POINTER_TYPE,  // Other than a buffer address: the id of what it leads to.
    ID_FUNCTION,      // An index into `functions`.
    ID_LABEL,
    ID_SET,             // An ExtendedSet.
    ID_MATRIX_CONSTANT, // A cooperative matrix's value or length, which each use makes again.
    ID_OTHER
} IdKind;

typedef enum ExtendedSet { SET_UNKNOWN, SET_GLSL, SET_PRINTING, SET_WITHOUT_MEANING } ExtendedSet;

// Of a type. It has the INHERITED_TRAITS of its parts.
enum {
    TRAIT_BLOCK = 1 << 0,
    TRAIT_BUFFER_BLOCK = 1 << 1,
    TRAIT_READ_ONLY = 1 << 2, // Every member is.
    TRAIT_BUILTINS = 1 << 3,
    TRAIT_ADDRESS = 1 << 4,
    TRAIT_COHERENT = 1 << 5,
    TRAIT_VOLATILE = 1 << 6,
    TRAIT_NO_LAYOUT = 1 << 7, // It lacks an offset or a stride, or holds a bool or a handle.
    TRAIT_OVERLAPS = 1 << 8,  // Its parts overlap, or are not aligned to their scalars.
    INHERITED_TRAITS =
        TRAIT_BUILTINS | TRAIT_COHERENT | TRAIT_VOLATILE | TRAIT_NO_LAYOUT | TRAIT_OVERLAPS
};

typedef struct Definition {
    uint8_t kind;
    uint8_t flags; // For its IR instructions, from its decorations.
    uint16_t traits;
    uint32_t value;
    union {
        Type type;       // Of an ID_VALUE.
        GlobalId global; // Of an ID_VARIABLE.
    };
    union {
        uint32_t block;  // The one that defines it. Zero at module scope.
        uint32_t extent; // A type's bytes, up to the end of its last scalar.
        uint32_t stamp;  // When an ID_EXPRESSION's `value` was computed.
    };
    uint32_t word;        // Where its instruction starts.
    uint32_t decorations; // The latest, in the reader's `decorations`.
} Definition;

// A decoration, a name or an execution mode.
typedef struct Decoration {
    uint32_t number;  // Its place in `present`.
    uint32_t operand; // For a name, where its string starts, and for a mode, its instruction.
    uint32_t member;
    uint32_t previous; // Of the same id.
} Decoration;

#define NO_MEMBER UINT32_MAX
#define EXECUTION_MODE (NO_MEMBER - 1)
#define NO_BLOCK UINT32_MAX // While reading what may use only constants.

// All that is said of one id or member.
typedef struct Decorations {
    uint64_t present; // DECORATION_BIT of each.
    uint32_t no_operand, name_word;
    uint32_t builtin, location, component, index, set, binding, attachment;
    uint32_t offset, array_stride, matrix_stride, special_id;
} Decorations;

enum { NAME_NUMBER = 61, PER_PRIMITIVE_NUMBER, PER_VERTEX_NUMBER }; // SPIR-V leaves these free.

#define DECORATION_BIT(name) ((uint64_t)1 << SpvDecoration##name)
#define PER_VERTEX_BIT ((uint64_t)1 << PER_VERTEX_NUMBER)
#define PER_PRIMITIVE_BIT ((uint64_t)1 << PER_PRIMITIVE_NUMBER)

// A part of an IR bracket: the how-manieth open bracket it belongs to, and where it starts.
typedef struct Region {
    uint32_t level;
    Value start;
} Region;

typedef struct BasicBlock {
    uint32_t word, merge_word,
        last_word; // Its label, its merge instruction if any, its terminator.
    uint32_t body_end, first_phi, phi_end;
    // The rest is found anew each time that its function is translated.
    uint32_t first_move;
    uint32_t edge_count, last_predecessor;
    uint32_t dominator, far_dominator;
    uint32_t depth;       // In the dominator tree. Zero until it is read.
    uint32_t branches_in; // Forward, from anything but an OpSwitch.
    uint32_t claims;      // By open constructs, as their merge, continue target or case.
    uint32_t own_case;    // While it is a case, one more than its first index in `cases`.
    Region region;
} BasicBlock;

// A phi is a variable that each predecessor stores to, and that its block loads first.
typedef struct Phi {
    uint32_t word;
    uint32_t store_count;
    Value variable;
    Region region; // Of the variable.
} Phi;

typedef struct Move {
    uint32_t phi, source; // `source` is an id.
    uint32_t next;        // Of the same predecessor.
} Move;

typedef struct SourceFunction {
    uint32_t word;
    uint32_t first_block, block_end, first_phi, phi_end;
    uint32_t parameter_count;
} SourceFunction;

// A function is translated for each entry point that it is, and for each list of argument types:
// an IR pointer has an access mode, which SPIR-V keeps on the variable.
typedef struct Translation {
    uint32_t source;
    FunctionId function;
    uint32_t entry_point; // Where its OpEntryPoint starts, if it has one.
    uint32_t most_vertices, most_primitives, corners; // Of a mesh shader.
} Translation;

typedef struct Reader {
    Builder b; // Its `at` is the current instruction's place.
    Module *module;
    Context *context;
    SpirvWords input;
    const uint32_t *in; // The current instruction.
    uint32_t word, length;
    Definition *ids;
    uint32_t bound;
    uint32_t block, entry_block, block_end;

    ARRAY(Decoration) decorations;
    IdArray entry_points, extensions; // Where their instructions start.
    uint32_t workgroup_size;          // The id of the constant that is that builtin.
    IdArray lengths;                  // Pairs: an override, and the id that it computes.
    IdArray queries;   // Pairs: the function that has a private ray query, and its variable there.
    Table special_ids; // From SpecId to OverrideId.
    uint32_t stamp, expression_depth;
    ARRAY(struct Waiting) waiting; // Expressions whose operands are being computed.
    uint8_t depth_flags;
    bool has_matrices; // Cooperative ones.
    bool ends_rays;    // Some TERMINATE ignores a hit or ends a search.

    ARRAY(SourceFunction) functions;
    ARRAY(BasicBlock) blocks;
    ARRAY(Phi) phis;
    ARRAY(Move) moves;
    ARRAY(Translation) translations;
    Table translation_table;
    uint64_t effort_left;
    uint32_t next_phi;

    ARRAY(struct Frame) frames;
    ARRAY(Value) region_starts; // By level.
    ARRAY(struct SwitchCase) cases;
    bool has_escapes, in_continuing;
    Value small_indices[4];
    IdArray parts;     // A stack of operands.
    IdArray mentioned; // The variables that have a GLOBAL in this function.
} Reader;

// ---- Refusals: read.c. Each is at the current instruction. ----

COLD _Noreturn void refuse_spirv(const Reader *r, const char *format, ...) FORMAT(2);
COLD _Noreturn void refuse_spirv_feature(const Reader *r, const char *format, ...) FORMAT(2);
COLD _Noreturn void refuse_spirv_id(const Reader *r, uint32_t id, const char *expected);
COLD _Noreturn void refuse_spirv_type(const Reader *r, Type expected, Type found);
// Returns only for an instruction that is newer than the grammar, which is refused if it is read.
COLD void check_odd_length(const Reader *r);
COLD const char *id_text(const Reader *r, uint32_t id);

static inline void require_spirv(const Reader *r, bool holds, const char *rule) {
    if (UNLIKELY(!holds))
        refuse_spirv(r, "%s", rule);
}

enum { EFFORT_PER_WORD = 64, FIXED_EFFORT = 1 << 22 };

// For work that a module could ask for again and again, so that none takes long for its size.
static inline void spend_effort(Reader *r, uint32_t steps) {
    if (UNLIKELY(steps > r->effort_left))
        refuse_spirv_feature(r, "a module that expands past the limit of %d times its size",
                             EFFORT_PER_WORD);
    r->effort_left -= steps;
}

// ---- Instructions and ids ----

static inline uint32_t opcode_in(const uint32_t *instruction) {
    return instruction[0] & 0xFFFF;
}

static ALWAYS_INLINE void go_to_word(Reader *r, uint32_t word) {
    r->word = word;
    r->in = r->input.words + word;
    r->length = r->in[0] >> 16;
    r->b.at = UNLIKELY(r->input.places) ? r->input.places[word] : word * 4;
}

// The current instruction, for coming back to.
typedef struct Cursor {
    const uint32_t *in;
    uint32_t word, length, at, flags;
} Cursor;

static inline Cursor save_cursor(const Reader *r) {
    return (Cursor){r->in, r->word, r->length, r->b.at, r->b.flags};
}

static inline void restore_cursor(Reader *r, Cursor cursor) {
    r->in = cursor.in;
    r->word = cursor.word;
    r->length = cursor.length;
    r->b.at = cursor.at;
    r->b.flags = cursor.flags;
}

static ALWAYS_INLINE void check_word_count(const Reader *r, const GrammarInstruction *grammar) {
    if (UNLIKELY(r->length < grammar->least_words || r->length > grammar->most_words))
        check_odd_length(r);
}

// As go_to_word, for an instruction that is met for the first time.
static ALWAYS_INLINE void enter_instruction(Reader *r, uint32_t word) {
    go_to_word(r, word);
    if (UNLIKELY(r->length - 1 >= r->input.count - word))
        check_odd_length(r);
    check_word_count(r, grammar_of(opcode_in(r->in)));
}

static ALWAYS_INLINE Definition *definition_of(const Reader *r, uint32_t id) {
    if (UNLIKELY(id - 1 >= r->bound - 1))
        refuse_spirv(r, "%%%u is outside the module's bound of %u", id, r->bound);
    return &r->ids[id];
}

static inline const uint32_t *instruction_of(const Reader *r, const Definition *definition) {
    return r->input.words + definition->word;
}

static inline Definition *definition_of_kind(const Reader *r, uint32_t id, IdKind kind,
                                             const char *expected) {
    Definition *definition = definition_of(r, id);
    if (UNLIKELY(definition->kind != kind))
        refuse_spirv_id(r, id, expected);
    return definition;
}

// An instruction defines its id again when its function is translated again.
static ALWAYS_INLINE Definition *define_id(const Reader *r, uint32_t id, IdKind kind,
                                           uint32_t value) {
    Definition *definition = definition_of(r, id);
    if (UNLIKELY(definition->kind && definition->word != r->word))
        refuse_spirv(r, "%s is defined twice", id_text(r, id));
    definition->kind = (uint8_t)kind;
    definition->value = value;
    definition->block = r->block;
    definition->word = r->word;
    return definition;
}

static ALWAYS_INLINE void define_value(const Reader *r, uint32_t id, Value value, Type type) {
    define_id(r, id, ID_VALUE, value)->type = type;
}

// ---- Names and decorations: read_decorations.c ----

// The string at `index` in the current instruction. `end` receives the index after it.
const char *string_operand(const Reader *r, uint32_t index, uint32_t *end);
Name name_at_word(Reader *r, uint32_t word); // Zero gives no name.
Name name_of_id(Reader *r, const Definition *definition);

void read_debug_name(Reader *r, bool of_member);
void read_decoration(Reader *r, bool of_member);
void apply_decoration_group(Reader *r, bool to_members);
void attach_decoration(Reader *r, Definition *target, Decoration decoration);
void find_decorations(Reader *r, const Definition *definition, uint32_t member, Decorations *all);
// The operand of one of the id's own decorations, or zero.
uint32_t decoration_operand(Reader *r, const Definition *definition, uint32_t number);
// Those of a structure, and then of each of its members.
Decorations *member_decorations(Reader *r, const Definition *definition, uint32_t count);
void read_interface(const Reader *r, const Decorations *decorations, Interface *interface);

// ---- Types: read_types.c ----

void read_type_declaration(Reader *r);
void read_pointer_type(Reader *r, bool is_forward);
Definition *settled_type(Reader *r, uint32_t id);
void check_array_length(const Reader *r, uint64_t count);

static ALWAYS_INLINE Definition *type_definition(Reader *r, uint32_t id) {
    Definition *definition = definition_of(r, id);
    return UNLIKELY(definition->kind != ID_TYPE) ? settled_type(r, id) : definition;
}

static ALWAYS_INLINE Type result_type(Reader *r) {
    return type_definition(r, r->in[1])->value;
}

// A type that a value can have.
static ALWAYS_INLINE Type value_type(Reader *r, uint32_t id) {
    Type type = type_definition(r, id)->value;
    if (UNLIKELY(!is_numeric(type)) && type_has(r->module, type, NOT_CONSTRUCTIBLE))
        refuse_spirv(r, "there can be no value of the type %s here", type_name(r->module, type));
    return type;
}

uint32_t addressed_id(const Reader *r, uint32_t address_type);

// The id of the type that a pointer type leads to.
static inline uint32_t pointee_id(const Reader *r, uint32_t pointer_type) {
    const Definition *definition = definition_of(r, pointer_type);
    return UNLIKELY(definition->kind != ID_POINTER_TYPE) ? addressed_id(r, pointer_type)
                                                         : definition->value;
}

// For a workgroup variable, which alone may keep a length that is an override.
Type workgroup_type(Reader *r, uint32_t id);

// ---- Constants: read_constants.c ----

void read_constant_declaration(Reader *r);
void read_number_declaration(Reader *r); // An OpConstant.
Value literal_constant(Reader *r, Type scalar, const uint32_t *words);
Value compute_special(Reader *r, uint32_t id);

// A constant's value now. The specialisation constants that it depends on can then not change.
Value settled_constant(Reader *r, uint32_t id);
uint64_t settled_integer(Reader *r, uint32_t id);

// A constant or, if the id depends on specialisation constants, an override. `index` picks a
// vector's component, or is NO_MEMBER.
Early early_operand(Reader *r, uint32_t id, uint32_t index);

// An override for an array's length. It is filled in once it is known which constants are settled.
OverrideId length_override(Reader *r, uint32_t id);
void define_array_lengths(Reader *r);

// ---- Variables and entry points: read_variables.c, read_entry_points.c, read_stages.c ----

void read_global_variable(Reader *r);
void require_layout(const Reader *r, const Definition *type);
Definition *store_type_of(Reader *r, const Definition *variable);

// A mesh shader has an array of each builtin, or of blocks of them. Zero for any other stage's
// type.
uint32_t mesh_length(const Module *module, Type type, Builtin builtin);
Value builtin_pointer(Reader *r, const Definition *variable, uint32_t member);
void mention_interface(Reader *r, uint32_t id); // An output or a payload, in its entry point.

void note_entry_point(Reader *r);
void note_execution_mode(Reader *r);
void declare_entry_points(Reader *r);
void begin_entry_point(Reader *r, const Translation *entry);
void check_entry_points(Reader *r);

// ---- Functions: read_functions.c, read_flow.c, read_dominators.c, read_escapes.c ----

// Finds the blocks of the function that starts here, and returns the word after its end.
uint32_t outline_function(Reader *r);
FunctionId request_function(Reader *r, uint32_t id, const Value *arguments, uint32_t count,
                            uint32_t entry_point);
void translate_functions(Reader *r);
Value read_call(Reader *r);
Value read_phi(Reader *r);
// For a block where the construct that is about to open ends: those that have no variable yet.
void declare_phis(Reader *r, uint32_t index);
void store_phis(Reader *r);
void check_phis(Reader *r, uint32_t index);

uint32_t label_operand(const Reader *r, uint32_t id); // Gives the block.
void read_control_flow(Reader *r);

void note_edge(Reader *r, uint32_t target); // From the current block.
void settle_dominator(Reader *r, uint32_t index);
bool dominates_here(const Reader *r, uint32_t block);

static inline Region current_region(const Reader *r) {
    return (Region){r->region_starts.count - 1, ARRAY_LAST(&r->region_starts)};
}

static inline bool is_region_open(const Reader *r, Region region) {
    return region.level < r->region_starts.count &&
           r->region_starts.items[region.level] == region.start;
}

// Mends the finished function, where a value is used after its part of a bracket has ended.
void carry_escaping_values(Module *module, FunctionId id);

// ---- Operands: read_operands.c ----

typedef struct Operand {
    Value value;
    Type type;
} Operand;

// Checks that what the id stands for can be used here.
Definition *usable_definition(Reader *r, uint32_t id);
Operand distant_value(Reader *r, uint32_t id);
Value distant_pointer(Reader *r, uint32_t id);

enum { ADDRESS_TYPE = VECTOR_TYPE(TYPE_U32, 2) };

// The IR's pointer type for what an address of this SPIR-V type leads to.
Type addressed_pointer(Reader *r, uint32_t address_type);

static inline Value index_constant(Reader *r, uint32_t index) {
    if (index >= COUNT_OF(r->small_indices))
        return u32_constant(r->module, index);
    if (!r->small_indices[index])
        r->small_indices[index] = u32_constant(r->module, index);
    return r->small_indices[index];
}

static inline void push_part(Reader *r, Value value) {
    ARRAY_PUSH(r->context, &r->parts, value);
}

// Its operands are the reader's `parts` from `first` on, which it pops.
static inline Value emit_parts(Reader *r, Op op, Type type, uint32_t detail, uint32_t first) {
    uint32_t count = r->parts.count - first;
    r->parts.count = first;
    return emit_list(&r->b, op, type, detail, r->parts.items + first, count);
}

// These test both blocks at once, since which of them it is cannot be predicted.
static ALWAYS_INLINE Operand typed_operand(Reader *r, uint32_t id) {
    const Definition *definition = definition_of(r, id);
    if (UNLIKELY(definition->kind != ID_VALUE ||
                 smaller_of(definition->block, definition->block ^ r->block)))
        return distant_value(r, id);
    return (Operand){definition->value, definition->type};
}

static ALWAYS_INLINE Value pointer_of_id(Reader *r, uint32_t id) {
    const Definition *definition = definition_of(r, id);
    bool is_near = !smaller_of(definition->block ^ r->entry_block, definition->block ^ r->block);
    return is_near && (definition->kind == ID_POINTER || definition->kind == ID_VARIABLE)
               ? definition->value
               : distant_pointer(r, id);
}

static ALWAYS_INLINE Value operand_at(Reader *r, uint32_t index) {
    return typed_operand(r, r->in[index]).value;
}

static ALWAYS_INLINE void require_type(const Reader *r, Type found, Type expected) {
    if (UNLIKELY(found != expected))
        refuse_spirv_type(r, expected, found);
}

static ALWAYS_INLINE Value of_type(const Reader *r, Value value, Type type) {
    require_type(r, type_of(&r->b, value), type);
    return value;
}

static inline Value operand_of_type(Reader *r, uint32_t id, Type type) {
    Operand operand = typed_operand(r, id);
    require_type(r, operand.type, type);
    return operand.value;
}

// A scalar or a vector of one of `scalars`.
Value operand_among(Reader *r, uint32_t index, uint32_t scalars);

// The value as `type`, from which its own may differ only in signedness.
Value with_signedness(Reader *r, Value value, Type type);

// An integer scalar or vector as one of another width or sign.
Value resized_integer(Reader *r, Value value, Type scalar);

// ---- Operations. Each returns the current instruction's value, or zero if it has none. ----

void read_block_body(Reader *r, uint32_t first_word, uint32_t end); // read_instructions.c
Value read_computation(Reader *r, uint32_t opcode);
bool has_no_meaning(const Reader *r); // It is from a non-semantic instruction set.
bool is_debug_information(const Reader *r);
void require_line_information(Reader *r, uint32_t merge_word, uint32_t end);

// What an operation's operands must be, or become.
typedef enum Form {
    FORM_NONE,
    FORM_PLAIN, // The IR's own rule is the whole rule.
    FORM_FLOATS,
    FORM_BOOLS,
    FORM_INTEGERS, // They take the signedness of the result, or in a comparison of the first.
    FORM_SIGNED,
    FORM_UNSIGNED,
    FORM_UNORDERED // The negation of a comparison of floats.
} Form;

Value operand_in_form(Reader *r, uint32_t index, Form form); // read_arithmetic.c
Value read_arithmetic(Reader *r, uint32_t opcode);
Value read_extended_instruction(Reader *r);

Value read_special_arithmetic(Reader *r, uint32_t opcode); // read_expansions.c
Value read_special_function(Reader *r, uint32_t function);

Value read_composite_construct(Reader *r); // read_composites.c
Value read_composite_extract(Reader *r);
Value read_composite_insert(Reader *r);
Value read_vector_shuffle(Reader *r);
Value read_dynamic_component(Reader *r, bool inserts);
Value read_select(Reader *r);
Value part_of_value(Reader *r, Value composite, uint32_t index); // Folds a constant.
Value copy_logically(Reader *r, Value value, Type type);
Value index_in_range(Reader *r, uint32_t id, uint32_t count); // A count of zero is not known.

void read_local_variable(Reader *r); // read_memory.c
void read_access_chain(Reader *r, bool has_element);
void copy_pointer(Reader *r);
void require_pointer_to(Reader *r, Type pointer, uint32_t type_id);
Value read_load(Reader *r);
void read_store(Reader *r);
void read_copy_memory(Reader *r);
Value read_array_length(Reader *r);
Value read_address_conversion(Reader *r, bool to_address);
void store_through(Reader *r, Value pointer, Value value);
void read_memory_access(Reader *r, Value pointer, uint32_t index);
void qualify_variable(Reader *r, Value pointer, uint32_t qualifiers);

Value read_image_instruction(Reader *r, uint32_t opcode); // read_images.c

Value read_atomic(Reader *r, uint32_t opcode); // read_collectives.c
void read_barrier(Reader *r, bool waits);
Value read_subgroup_instruction(Reader *r, uint32_t opcode);

// read_native.c. The first two give false and zero for an instruction that is not theirs.
bool read_native_statement(Reader *r, uint32_t opcode);
Value read_native_result(Reader *r, uint32_t opcode);
void read_native_terminator(Reader *r, uint32_t opcode);
void read_print(Reader *r);
Value private_query_pointer(Reader *r, Definition *definition);
Space native_space(uint32_t storage); // Of a payload or the like, or else SPACE_NONE.

// read_native_matrices.c. The last gives zero for an instruction that is not about them.
Type read_matrix_type(Reader *r);
bool declares_matrix_constant(const Reader *r, Type type);
Value read_matrix_constant(Reader *r, uint32_t id);
Value read_matrix_access(Reader *r, bool is_store);
Value read_matrix_product(Reader *r);
Value read_matrix_length(Reader *r, uint32_t type_id);
Value read_matrix_computation(Reader *r, uint32_t opcode);

#endif
