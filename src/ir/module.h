// The IR: a module of types, constants, variables and functions.
//
// A function's body is one flat array of instructions, in the order of evaluation. A value is the
// index of the instruction that makes it, or a constant of the module. There are no phis, blocks or
// use lists: variables are pointers with loads and stores, and control flow is bracketed.
//
//     IF(condition) ... [ELSE ...] END_IF
//     IF(condition) ... ELSE(first) ... END_IF(second)     yields one of the two: &&, || and ?:
//     LOOP ... [BREAK_UNLESS(c)] ... [CONTINUING ... [BREAK_IF(c)]] END_LOOP
//     SWITCH(selector) CASE(constants) ... CASE(constants) ... END_SWITCH
//
// A value can be used until the end of its part of a bracket; those of a loop's body can be used in
// its CONTINUING too. Cases do not fall through, and exactly one is the default. BREAK leaves the
// nearest loop or switch. Instructions may follow a BREAK, CONTINUE or RETURN; they never run. A
// function that returns nothing may run off its end.
//
// Instruction arrays never change once built, and last until a lowering replaces them. A module
// that a front end has finished does not change at all: lowerings work on a fork of it, or on the
// original when the call owns that.
#ifndef KRAIT_IR_MODULE_H
#define KRAIT_IR_MODULE_H

#include "ir/operations.h"

typedef uint32_t Value; // Zero is no value, as for all the ids.
typedef uint32_t GlobalId;
typedef uint32_t FunctionId;

#define CONSTANT_BIT 0x80000000U

// What the author wrote, in the `detail` of an IF or a LOOP. It never changes the meaning.
typedef enum Shape {
    SHAPE_PLAIN,
    SHAPE_ELSE_IF, // An IF that, with its condition, is all there is of the ELSE around it.
    SHAPE_AND,     // IF(a) ... ELSE(b) END_IF(false)
    SHAPE_OR,      // IF(a) ELSE(true) ... END_IF(b)
    SHAPE_CHOICE,  // IF(c) ... ELSE(a) ... END_IF(b)
    SHAPE_FOR,
    SHAPE_FOR_DECLARING, // The instruction before the LOOP is the loop's own VARIABLE or LET.
    SHAPE_WHILE
} Shape;

// The severity of a filterable diagnostic.
typedef enum Filter { FILTER_ERROR, FILTER_WARNING, FILTER_INFO, FILTER_OFF } Filter;

enum {
    // Two Filters: those in force for derivative_uniformity and subgroup_uniformity.
    DERIVATIVE_FILTER_SHIFT = 0,
    SUBGROUP_FILTER_SHIFT = 2,
    FLAG_FILTERS = 15,
    // An override-expression: OP_OVERRIDE, or a foldable operation (or the END_IF of && or ||) on
    // only constants and such values.
    FLAG_OVERRIDE = 1 << 4,
    FLAG_PRECISE = 1 << 5,
    FLAG_RELAXED = 1 << 6,
    FLAG_NON_UNIFORM = 1 << 7
};

enum { INLINE_OPERANDS = 4, MOST_OPERANDS = UINT16_MAX, MOST_CHAIN_LINKS = 80 };

typedef struct Instruction {
    uint16_t op;
    uint16_t count; // Of operands.
    Type type;      // TYPE_VOID if it makes no value.
    uint32_t at;
    uint32_t flags : 8;
    uint32_t detail : 24; // Never a value: see operations.def.
    union {
        Value operands[INLINE_OPERANDS]; // Those past `count` are zero.
        Value *list;                     // When there are more. operands_of finds either.
    };
} Instruction;

// Interned, so equal constants are equal values. Every bit counts: 0.0 and -0.0 differ.
typedef struct Constant {
    Type type;
    // For a composite: 0 if it is all zeros, 1 if it repeats one element (never a structure of
    // more than one member), and otherwise all of them. A matrix's elements are its columns.
    uint32_t count;
    union {
        // A scalar. An integer is extended to 64 bits by its sign, and a float is held as a double.
        uint64_t bits;
        const Value *elements;
    };
} Constant;

// A value that is fixed before the shader runs: one of the two, or neither.
typedef struct Early {
    Value constant;
    OverrideId override;
} Early;

// An `override`, or with no name an override-expression that something outside a function needs:
// an array's length, a workgroup size, a variable's initial value.
typedef struct Override {
    Name name;
    Type type;
    uint32_t at;
    bool has_id;
    uint32_t id;
    // The default is a constant, or a function without parameters that ends by returning it. Such a
    // function is in no `order`, and mentions only earlier overrides.
    Value constant;
    FunctionId initializer;
    bool is_settled; // The module was read with `constant` as its value: see settle.h.
} Override;

typedef struct Global {
    Name name;
    Type pointer; // Gives the store type, the space and the access.
    uint32_t at;
    Early initial;
    bool has_binding;
    uint32_t group, binding;
    uint32_t source_group, source_binding; // Before the binding map; set by specialise.
    krait_part part;
    Interface interface; // In SPACE_INPUT and SPACE_OUTPUT: see imported.h.
    uint8_t qualifiers;
    // Its type is an array, perhaps runtime-sized, of textures, samplers or buffers at one binding.
    bool is_binding_array;
    uint32_t element;     // Its index in such an array, once that is split.
    GlobalId sampler;     // What combine_samplers has joined this texture with, if anything.
    uint32_t attachment;  // The index of a TEXTURE_SUBPASS.
    uint32_t size_number; // Its place among the KRAIT_BUFFER_SIZES, from 1.
} Global;

typedef struct NamedConstant {
    Name name;
    Value value;
    uint32_t at;
} NamedConstant;

typedef struct Parameter {
    Name name;
    Type type;
    uint32_t at;
    Interface interface;
} Parameter;

typedef struct Function {
    Name name;
    uint32_t at;
    Type result;
    Interface result_interface;
    uint32_t parameter_count;
    const Parameter *parameters; // Parameter i is value i + 1.
    bool must_use;

    // An entry point has a stage, and nothing calls it.
    krait_stage stage;
    Early workgroup_size[3], subgroup_size;
    bool has_early_fragment_tests;
    uint8_t depth_promises;        // INTERFACE_DEPTH_ bits for its frag_depth; both is "unchanged".
    GlobalId payload, mesh_output; // See native.h.

    const Instruction *code; // code[0] is OP_NONE.
    uint32_t count;
    uint32_t room;    // The array's size, or zero if something else shares it: see drop_body.
    OpSet ops;        // At least those that the code holds,
    uint32_t scalars; // and the scalar_hint of each of its values' types.

    // See references_of in uses.h.
    const Value *references;
    uint32_t reference_count;
} Function;

typedef ARRAY(uint32_t) IdArray;

// The clip space of the positions that a module's vertex shaders give.
typedef enum Convention {
    CONVENTION_WEBGPU,
    CONVENTION_VULKAN, // Y points down.
    CONVENTION_OPENGL, // Depth runs from -w to w.
    CONVENTION_NONE    // Positions reach every target unchanged.
} Convention;

struct Printer;
struct SharedWalk;

// Index zero of the arrays of constants, globals, overrides and functions is unused.
struct Module {
    Context *context;
    krait_language language; // That it was read from.
    uint32_t enabled;        // The KRAIT_FEATURE_ bits of its `enable` lines.
    Convention convention;
    // lower_imported, for a module that is not from WGSL. Only its reader links that.
    void (*lower_imports)(Module *module);
    // Likewise minifying, which only krait_translate and krait_write link: its passes, if they are
    // to share that walk, and minify_text.
    void (*join_first)(struct SharedWalk *walk);
    void (*finish_minifying)(struct Printer *printer, krait_result *result);
    bool is_native;                         // It may use what native.h describes.
    bool may_have_long_chains;              // Of more than MOST_CHAIN_LINKS `else if`.
    Type ray_description, ray_intersection; // Once they are needed.

    Names names;
    ARRAY(TypeInfo) types;
    Table type_table;
    ARRAY(Constant) constants;
    Table constant_table;
    ARRAY(struct ConvertedArray) converted; // Constant arrays that have been given another type.
    Table converted_table;

    ARRAY(NamedConstant) named_constants; // At module scope; they may be abstract.
    ARRAY(Global) globals;
    ARRAY(Override) overrides;
    ARRAY(Function) functions;
    IdArray order; // The functions that count, each after all that it calls.
};

// The tables start with room for a source of about `size` bytes.
Module *create_module(Context *context, krait_language language, size_t size);

// A module that can be changed in another context while the original stays as it is.
Module *fork_module(Context *context, const Module *original);

GlobalId add_global(Module *module, Global global);
OverrideId add_override(Module *module, Override override);
FunctionId add_function(Module *module, const Function *function);

// Another function with the same header and the same array for its body.
FunctionId copy_function(Module *module, FunctionId original);

// Gives back the memory of a body that nothing will read again, unless it is shared.
static inline void drop_body(Module *module, Function *function) {
    give_back(module->context, function->code, function->room * sizeof(Instruction));
    function->room = 0;
}

// Of the functions in its `order`.
OpSet ops_of_module(const Module *module);

static inline bool module_has_op(const Module *module, Op op) {
    OpSet ops = ops_of_module(module);
    return has_op(&ops, op);
}

static inline Name intern_string(Module *module, const char *string) {
    return intern_text(module->context, &module->names, string, strlen(string));
}

Name affixed_name(Module *module, const char *prefix, Name name, const char *suffix);

// A NUL-terminated copy, for messages.
const char *name_text(const Module *module, Name name);
// For messages: the variable's name, or its binding where stripped SPIR-V gave it none.
COLD const char *global_label(const Module *module, const Global *global);

// The BUILTIN_BITs of the parameters and of their members.
uint64_t input_builtins(const Module *module, const Function *entry);

// The pointers that these return last only until something of the same kind is added.

static inline const TypeInfo *type_info(const Module *module, Type type) {
    if (type < FIRST_TABLE_TYPE)
        return &fixed_types[type];
    return is_pointer(type) ? &fixed_types[FIRST_TABLE_TYPE - 1]
                            : &module->types.items[type - FIRST_TABLE_TYPE];
}

static inline Function *function_at(const Module *module, FunctionId id) {
    return &module->functions.items[id];
}

static inline Global *global_at(const Module *module, GlobalId id) {
    return &module->globals.items[id];
}

static inline Override *override_at(const Module *module, OverrideId id) {
    return &module->overrides.items[id];
}

static inline bool is_constant(Value value) {
    return value >= CONSTANT_BIT;
}

static inline const Constant *constant_at(const Module *module, Value value) {
    return &module->constants.items[value - CONSTANT_BIT];
}

static inline TypeKind kind_of(const Module *module, Type type) {
    return (TypeKind)type_info(module, type)->kind;
}

static inline bool type_has(const Module *module, Type type, uint32_t flags) {
    return (type_info(module, type)->flags & flags) != 0;
}

// The type of a composite's member, element, column or component.
static inline Type part_type(const Module *module, Type type, uint32_t index) {
    const TypeInfo *info = type_info(module, type);
    return info->kind == KIND_STRUCT ? info->members[index].type : info->element;
}

static inline const Value *operands_of(const Instruction *instruction) {
    return instruction->count > INLINE_OPERANDS ? instruction->list : instruction->operands;
}

// The type of a value in a body.
static inline Type type_in(const Module *module, const Instruction *code, Value value) {
    return is_constant(value) ? constant_at(module, value)->type : code[value].type;
}

static inline bool opens_bracket(Op op) {
    return op == OP_IF || op == OP_LOOP || op == OP_SWITCH;
}

static inline bool closes_bracket(Op op) {
    return op == OP_END_IF || op == OP_END_LOOP || op == OP_END_SWITCH;
}

// The variable, global, parameter or buffer address that a pointer leads into.
Value pointer_root(const Instruction *code, Value pointer);

#endif
