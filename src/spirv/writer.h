// What the files of the SPIR-V writer share.
//
// The writer walks each function once. Types, constants and variables are declared when they are
// first asked for, into sections of their own, so nothing unused is written.
//
// Asking for an id may write instructions and take ids. C leaves the order of arguments open, so a
// list of arguments must hold at most one call that asks.
#ifndef KRAIT_SPIRV_WRITER_H
#define KRAIT_SPIRV_WRITER_H

#include "ir/constants.h"
#include "ir/uses.h"
#include "spirv/generated/constants.h"

typedef uint32_t Id;

typedef struct Section {
    uint32_t *start, *next, *limit;
} Section;

// What the writer holds for a value: an id, or one of these two with the rest below VALUE_STATE.
// spirv_id turns either into an id when an instruction needs one.
#define LAID_OUT 0x80000000U // The id of an array or structure whose type is that of a buffer.
#define DEFERRED 0xC0000000U // A Value whose instruction is not written until it is used whole.
#define VALUE_STATE 0xC0000000U

// An id that is kept for reuse only while the block that made it dominates.
typedef struct Reuse {
    Id *place;
    Id before;
} Reuse;

// An open IF, LOOP or SWITCH.
typedef struct Construct {
    Id header, merge;
    Id next; // A loop's continue target, or the label of a switch's next case.
    // In the code: where an IF's two targets are, or where a loop's preamble goes.
    uint32_t offset;
    Section preamble;
    uint32_t loop, breakable; // The innermost of each, this one included. Zero is none.
    uint32_t reuse_count;     // When it opened.
    uint32_t phi_count;
    Id phi[4];
    bool is_merged;         // Something branches to `merge`.
    bool is_continued;      // Something branches to a loop's `next`.
    bool in_second_part;    // ELSE or CONTINUING has been met.
    bool has_empty_arm;     // The header branches straight to `merge` for the current arm.
    bool within_continuing; // Of this loop or one further out.
} Construct;

typedef struct WrittenGlobal {
    Id id;
    uint32_t stamp;  // The function that last met it.
    bool is_wrapped; // It is the only member of a block, or each binding in its array is.
    bool is_decorated;
} WrittenGlobal;

typedef struct WrittenFunction {
    Id id;
    uint32_t stamp;
} WrittenFunction;

typedef struct SpirvWriter {
    Module *module;
    Context *context;
    uint32_t version; // 10 to 16. It rises as needed unless the options fix it.
    bool debug;       // Write the source and line records,
    bool keeps_names; // and names.
    bool has_binding_arrays, has_non_uniform_indices;
    bool has_addresses, has_workgroup_size;
    bool has_memory_model; // Vulkan's, which cooperative matrices need.
    Id next_id;
    Section entry_points, modes, sources, names, annotations, declarations, code;
    IdArray capabilities;
    Id extended_set, printing_set;
    IdArray parts; // A stack of operands for instructions that may have many.

    Id *type_ids;
    Table memos;
    Table unique_types;
    uint8_t *nested_types;
    IdArray constant_ids;
    Id small_numbers[8];
    ARRAY(WrittenGlobal) globals;
    Id *handles; // By GlobalId: a texture or sampler that has been loaded.
    WrittenFunction *functions;
    Uses uses;          // With a shortcut for each function, of what it was written with.
    IdArray *resources; // By entry point: those that it reaches.
    OpSet ops;          // Of the whole module.

    // The function being written.
    FunctionId function;
    uint32_t stamp;
    const Instruction *body;
    uint32_t body_count;
    Id *ids;    // By Value.
    Id *copies; // By Value: a variable that holds it. NULL until one is needed.
    Section variables;
    uint32_t variable_count;
    Id block; // Zero where control cannot reach.
    ARRAY(Construct) constructs;
    ARRAY(Reuse) reuses;

    struct Lines *lines;
} SpirvWriter;

// ---- Words: write_words.c ----

enum { MOST_INSTRUCTION_WORDS = UINT16_MAX };

void spirv_grow(SpirvWriter *w, Section *section, size_t more);

static inline uint32_t section_size(const Section *section) {
    return (uint32_t)(section->next - section->start);
}

static ALWAYS_INLINE uint32_t *spirv_extend(SpirvWriter *w, Section *section, uint32_t count) {
    if (UNLIKELY((size_t)(section->limit - section->next) < count))
        spirv_grow(w, section, count);
    uint32_t *words = section->next;
    section->next = words + count;
    return words;
}

// Starts an instruction and returns the place for its `count` operands.
static ALWAYS_INLINE uint32_t *spirv_begin(SpirvWriter *w, Section *section, uint32_t opcode,
                                           uint32_t count) {
    uint32_t *words = spirv_extend(w, section, count + 1);
    words[0] = (count + 1) << 16 | opcode;
    return words + 1;
}

static ALWAYS_INLINE void spirv_put(SpirvWriter *w, Section *section, uint32_t opcode,
                                    const uint32_t *operands, uint32_t count) {
    uint32_t *words = spirv_begin(w, section, opcode, count);
    for (uint32_t i = 0; i < count; i++)
        words[i] = operands[i];
}

// The same for an instruction with a type and a new id, which it returns.
static ALWAYS_INLINE Id spirv_put_result(SpirvWriter *w, Section *section, uint32_t opcode, Id type,
                                         const uint32_t *operands, uint32_t count) {
    Id id = w->next_id++;
    uint32_t *words = spirv_begin(w, section, opcode, count + 2);
    words[0] = type;
    words[1] = id;
    for (uint32_t i = 0; i < count; i++)
        words[i + 2] = operands[i];
    return id;
}

#define SPIRV_WORDS(...) \
    (const uint32_t[]){__VA_ARGS__}, (uint32_t)(sizeof((uint32_t[]){__VA_ARGS__}) / 4)
#define PUT(w, section, opcode, ...) spirv_put(w, &(w)->section, opcode, SPIRV_WORDS(__VA_ARGS__))
#define DECORATE(w, ...) PUT(w, annotations, SpvOpDecorate, __VA_ARGS__)

// An instruction in the function, with a result of an IR type that is no pointer.
#define PUT_VALUE(w, opcode, type, ...) spirv_put_value(w, opcode, type, SPIRV_WORDS(__VA_ARGS__))
Id spirv_put_value(SpirvWriter *w, uint32_t opcode, Type type, const Id *operands, uint32_t count);

// Its operands are the writer's `parts` from `first` on, which it pops.
Id spirv_put_parts(SpirvWriter *w, Section *section, SpvOp opcode, Id type, uint32_t first);

static inline void spirv_push_part(SpirvWriter *w, Id id) {
    ARRAY_PUSH(w->context, &w->parts, id);
}

// An instruction whose last operand is a string.
void spirv_put_string(SpirvWriter *w, Section *section, SpvOp opcode, const uint32_t *operands,
                      uint32_t count, const char *text, size_t length);

// Moves all of `words` into a section at `offset`.
void spirv_insert(SpirvWriter *w, Section *section, uint32_t offset, Section *words);

// Fails at `at` if there are more of something than SPIR-V's universal limits allow.
void spirv_check_limit(const SpirvWriter *w, size_t count, uint32_t limit, const char *what,
                       uint32_t at);

// ---- Capabilities and versions: write_needs.c ----

void spirv_require(SpirvWriter *w, SpvCapability capability);
void spirv_require_version(SpirvWriter *w, uint32_t version, const char *feature, uint32_t at);
void spirv_require_in(SpirvWriter *w, SpvCapability capability, uint32_t version,
                      const char *feature, uint32_t at);                  // Both of the above.
void spirv_require_narrow_access(SpirvWriter *w, Type type, Space space); // For 8 and 16 bits.
void spirv_write_needs(SpirvWriter *w, Section *output);

// ---- Types: write_types.c ----

Id spirv_declare_type(SpirvWriter *w, Type type);

// The type as it is outside buffers. Not for pointers.
static ALWAYS_INLINE Id spirv_type(SpirvWriter *w, Type type) {
    Id id = w->type_ids[type];
    return UNLIKELY(!id) ? spirv_declare_type(w, type) : id;
}

// Whether the type has a second id, with offsets and strides, for use in buffers.
static inline bool has_laid_out_form(const SpirvWriter *w, Type type) {
    if (type < FIRST_TABLE_TYPE)
        return false;
    TypeKind kind = kind_of(w->module, type);
    return kind == KIND_ARRAY || kind == KIND_STRUCT;
}

static inline bool is_laid_out_space(Space space) {
    return (space >= SPACE_UNIFORM && space <= SPACE_IMMEDIATE) || space == SPACE_ADDRESS ||
           space == SPACE_SHADER_RECORD;
}

// A buffer of texels has no use for a sampler, and 1.6 allows it none.
static inline bool carries_sampler(Texture texture) {
    return (texture.flags & (TEXTURE_COMBINED | TEXTURE_BUFFER)) == TEXTURE_COMBINED;
}

Id spirv_laid_out_type(SpirvWriter *w, Type type);

// An array with the length of the IR's `array`, and no stride.
Id spirv_array_of(SpirvWriter *w, Id element, Type array);

// The block for a buffer of this type: its laid-out form, or else a structure around that.
Id spirv_block_type(SpirvWriter *w, Type type, bool *is_wrapped);

extern const uint16_t spirv_storage_classes[SPACE_COUNT];
Id spirv_pointer_to(SpirvWriter *w, Id pointee, Space space);
Id spirv_pointer_type(SpirvWriter *w, Type pointer);
Id spirv_image_type(SpirvWriter *w, Type texture); // Without the sampler of a combined one.
bool spirv_names_format(Texture texture);
Id spirv_sampled_image_type(SpirvWriter *w, Id image);
Id spirv_function_type(SpirvWriter *w, const Function *function);

// A table from small keys to ids. No two keys have the same hash, so the hash is all it holds.
typedef enum Memo {
    MEMO_LAID_OUT = SPACE_COUNT,
    MEMO_BLOCK,
    MEMO_SAMPLED,
    MEMO_TABLE,
    MEMO_STAGE_BLOCK,
    MEMO_OVERRIDE
} Memo;
Id spirv_recall(const SpirvWriter *w, uint32_t memo, uint32_t key); // A Space is a memo too.
Id spirv_remember(SpirvWriter *w, uint32_t memo, uint32_t key, Id id);

// ---- Constants: write_constants.c ----

Id spirv_declare_constant(SpirvWriter *w, Value value);
Id spirv_declare_scalar(SpirvWriter *w, Value value, bool can_be_specialised); // Always anew.
Id spirv_declare_number(SpirvWriter *w, uint32_t number);

static ALWAYS_INLINE Id spirv_constant(SpirvWriter *w, Value value) {
    uint32_t index = value - CONSTANT_BIT;
    if (index < w->constant_ids.count && w->constant_ids.items[index])
        return w->constant_ids.items[index];
    return spirv_declare_constant(w, value);
}

static inline Id spirv_number(SpirvWriter *w, uint32_t number) { // A u32.
    if (number < COUNT_OF(w->small_numbers) && w->small_numbers[number])
        return w->small_numbers[number];
    return spirv_declare_number(w, number);
}

// In Vulkan's memory model the device is an optional scope, and the queue family takes its place.
static inline Id spirv_device_scope(SpirvWriter *w) {
    return spirv_number(w, w->has_memory_model ? SpvScopeQueueFamily : SpvScopeDevice);
}

// ---- Specialisation constants: write_overrides.c ----

Id spirv_override(SpirvWriter *w, OverrideId id);
Id spirv_early_size(SpirvWriter *w, Early size); // A u32, and 1 if it is absent.

// ---- Arrays of bindings: write_binding_arrays.c ----

void spirv_find_binding_arrays(SpirvWriter *w);

// For an id that was made from `source`, a pointer or a handle. If that picks a binding at run
// time, this says what Vulkan must know of it. Returns whether it marked the id as non-uniform.
bool spirv_mark_binding_choice(SpirvWriter *w, Id id, Value source);

// ---- Variables and entry points: write_globals.c, write_stage_variables.c, write_entry_points.c

// The variable, which the current function now counts as using.
const WrittenGlobal *spirv_use_global(SpirvWriter *w, GlobalId global);

// A private variable that holds the constant.
Id spirv_constant_table(SpirvWriter *w, Value constant);

// The first may raise the version, which decides what an interface lists, so it comes before any.
void spirv_require_stage_variable(SpirvWriter *w, const Global *global);
void spirv_decorate_stage_variable(SpirvWriter *w, Id id, const Global *global, krait_stage stage);

void spirv_require_stage(SpirvWriter *w, const Function *function);

// Call it once all that the entry point calls has been written.
void spirv_write_entry_point(SpirvWriter *w, FunctionId id);

// ---- Values: write_memory.c ----

Id spirv_materialise(SpirvWriter *w, Value value);

static ALWAYS_INLINE Id spirv_id(SpirvWriter *w, Value value) {
    if (is_constant(value))
        return spirv_constant(w, value);
    Id id = w->ids[value];
    return id >= LAID_OUT ? spirv_materialise(w, value) : id;
}

static inline Type spirv_type_of(const SpirvWriter *w, Value value) {
    return type_in(w->module, w->body, value);
}

// An integer keeps all its bits: a test of only its low 16 could not stand for a bounds check.
static inline bool spirv_may_relax(const SpirvWriter *w, Type type) {
    type = pointee_of(type);
    while (kind_of(w->module, type) == KIND_ARRAY)
        type = type_info(w->module, type)->element;
    return is_made_of(type, FLOATS) || type_has(w->module, type, HAS_HANDLE);
}

// Undoes what was kept for reuse since the writer's `reuses` had this count.
static inline void spirv_forget(SpirvWriter *w, uint32_t count) {
    while (w->reuses.count > count) {
        Reuse reuse = w->reuses.items[--w->reuses.count];
        *reuse.place = reuse.before;
    }
}

// ---- Functions: write_functions.c, write_flow.c ----

void spirv_write_function(SpirvWriter *w, FunctionId id);
void spirv_begin_block(SpirvWriter *w, Id label);

void spirv_end_any_hit(SpirvWriter *w, const Instruction *instruction);
void spirv_launch_meshes(SpirvWriter *w, const Instruction *instruction); // In write_native.c.

// Writes a bracket or a jump, and returns the next instruction that control can reach.
Value spirv_write_flow(SpirvWriter *w, Value position);

// ---- Names and lines: write_debug.c ----

void spirv_write_sources(SpirvWriter *w);
void spirv_name(SpirvWriter *w, Id id, Name name);
void spirv_name_members(SpirvWriter *w, Id id, const TypeInfo *info);
void spirv_write_line(SpirvWriter *w, uint32_t at);

#endif
