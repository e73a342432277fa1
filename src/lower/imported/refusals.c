// Refuses what SPIR-V and GLSL have and the target lacks.
#include "lower/imported/native.h"
#include "lower/imported/steps.h"

#include <stdarg.h>
#include <stdio.h>

void refuse_for_target(const Module *module, uint32_t at, const char *format, ...) {
    enum { LONGEST_FEATURE = 300 };
    char feature[LONGEST_FEATURE];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(feature, sizeof feature, format, arguments);
    va_end(arguments);
    bool is_wgsl = module->context->options->target == KRAIT_WGSL;
    fail(module->context, span_at(at), "%s %s",
         is_wgsl ? "WebGPU cannot express" : "this target cannot express", feature);
}

void check_distances(const Module *module, const IdArray *globals) {
    enum { MOST_DISTANCES = 8 };
    uint32_t total = 0;
    for (uint32_t i = 0; i < globals->count; i++) {
        const Global *global = global_at(module, globals->items[i]);
        Builtin builtin = global->interface.builtin;
        if (builtin != BUILTIN_CLIP_DISTANCES && builtin != BUILTIN_CULL_DISTANCES)
            continue;
        total += type_info(module, pointee_of(global->pointer))->count;
        if (total > MOST_DISTANCES)
            refuse_for_target(module, global->at, "more than %d clip and cull distances",
                              MOST_DISTANCES);
    }
}

typedef struct NativeFeature {
    Op op;
    uint32_t kept_by;
    const char *name;
} NativeFeature;

static const NativeFeature native_features[] = {
    {OP_ADDRESS_TO_POINTER, 0, "buffer addresses"},
    {OP_TEXEL_POINTER, KEEPS_IMAGE_ATOMICS, "atomics on images"},
    {OP_TEXTURE_QUERY_LEVEL, KEEPS_TEXTURES, "a query for the level of detail"},
    {OP_IS_HELPER_INVOCATION, KEEPS_HELPER_TESTS, "a test for a helper invocation"},
    {OP_SUBGROUP_BARRIER, KEEPS_SUBGROUP_BARRIERS, "a subgroup barrier"},
    {OP_INTERPOLATE_AT_CENTROID, 0, "interpolation at a chosen place"},
    {OP_INTERPOLATE_AT_SAMPLE, 0, "interpolation at a chosen place"},
    {OP_INTERPOLATE_AT_OFFSET, 0, "interpolation at a chosen place"},
};

static void keep_or_refuse(Module *module, const NativeFeature *feature, uint32_t at) {
    if (!target_keeps(module, feature->kept_by))
        refuse_for_target(module, at, "%s", feature->name);
    module->is_native = true;
}

static void refuse_native_operation(Module *module, const Instruction *code,
                                    const Instruction *instruction) {
    static const NativeFeature float_atomics = {OP_NONE, KEEPS_FLOAT_ATOMICS, "atomics on floats"};
    for (uint32_t i = 0; i < COUNT_OF(native_features); i++)
        if (instruction->op == native_features[i].op)
            keep_or_refuse(module, &native_features[i], instruction->at);
    if ((traits_of(instruction->op) & IS_ATOMIC) &&
        is_made_of(pointee_of(type_in(module, code, instruction->operands[0])), FLOATS))
        keep_or_refuse(module, &float_atomics, instruction->at);
}

enum {
    PORTABLE_SCALARS = BOOLS | SCALAR_BIT(TYPE_I32) | SCALAR_BIT(TYPE_U32) | SCALAR_BIT(TYPE_F32) |
                       SCALAR_BIT(TYPE_F16)
};

// A scalar in the type that WGSL lacks, or zero. Structures may share parts, so `is_clear` keeps
// those that have been looked through, by their index in the table.
static Type native_scalar(const Module *module, Type type, bool *is_clear) {
    if (type < FIRST_TABLE_TYPE)
        return is_made_of(type, ALL_SCALARS & ~PORTABLE_SCALARS) ? scalar_of(type) : 0;
    const TypeInfo *info = type_info(module, type);
    if (!(info->flags & (HAS_8_BIT | HAS_16_BIT | HAS_64_BIT)) || is_clear[type - FIRST_TABLE_TYPE])
        return 0;
    Type found = 0;
    for (uint32_t i = 0; !found && i < (info->kind == KIND_STRUCT ? info->count : 1); i++)
        found = native_scalar(module, part_type(module, type, i), is_clear);
    is_clear[type - FIRST_TABLE_TYPE] = true;
    return found;
}

static void refuse_native_type(Module *module, Type type, uint32_t at, bool *is_clear) {
    Type scalar = native_scalar(module, pointee_of(type), is_clear);
    module->is_native |= scalar != 0;
    bool is_beyond_wgpu = module->context->options->target == KRAIT_WGSL &&
                          type_has(module, pointee_of(type), HAS_8_BIT);
    if (scalar && (is_beyond_wgpu || !target_keeps(module, KEEPS_SCALARS)))
        refuse_for_target(module, at, "numbers of the type %s", type_name(module, scalar));
}

// A quick look, since few modules have anything to find.
static bool is_plainly_portable(const Module *module, const OpSet *ops, uint32_t traits) {
    uint32_t suspects = traits & IS_ATOMIC;
    for (uint32_t i = 0; i < COUNT_OF(native_features); i++)
        suspects |= has_op(ops, native_features[i].op);
    for (uint32_t i = 0; i < module->types.count; i++)
        suspects |= module->types.items[i].flags & (HAS_8_BIT | HAS_16_BIT | HAS_64_BIT);
    uint32_t scalars = 0;
    for (uint32_t i = 0; i < module->order.count; i++)
        scalars |= function_at(module, module->order.items[i])->scalars;
    return !suspects && !(scalars & ALL_SCALARS & ~PORTABLE_SCALARS);
}

void refuse_native_features(Module *module, const OpSet *ops, uint32_t traits) {
    if (is_plainly_portable(module, ops, traits))
        return;
    bool *is_clear = ALLOCATE_ZEROED(module->context, bool, module->types.count);
    for (uint32_t i = 0; i < module->order.count; i++) {
        const Function *function = function_at(module, module->order.items[i]);
        const Instruction *code = function->code;
        for (const Instruction *next = code + 1; next < code + function->count; next++) {
            if (next->op >= OP_ATOMIC_LOAD)
                refuse_native_operation(module, code, next);
            if (type_has(module, pointee_of(next->type), HAS_8_BIT | HAS_16_BIT | HAS_64_BIT))
                refuse_native_type(module, next->type, next->at, is_clear);
        }
        if (module->is_native && module->context->options->target == KRAIT_WGSL)
            refuse_unusual_atomics(module, function);
    }
}
