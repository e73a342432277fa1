// Refuses what SPIR-V and GLSL have and the target lacks.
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

typedef struct NativeFeature {
    const char *name; // NULL if WGSL has the operation.
    uint32_t kept_by;
} NativeFeature;

static NativeFeature native_operation(const Module *module, const Instruction *code,
                                      const Instruction *instruction) {
    switch (instruction->op) {
    case OP_ADDRESS_TO_POINTER: return (NativeFeature){"buffer addresses"};
    case OP_TEXEL_POINTER: return (NativeFeature){"atomics on images", KEEPS_TEXTURES};
    case OP_TEXTURE_QUERY_LEVEL:
        return (NativeFeature){"a query for the level of detail", KEEPS_TEXTURES};
    case OP_IS_HELPER_INVOCATION:
        return (NativeFeature){"a test for a helper invocation", KEEPS_HELPER_TESTS};
    case OP_SUBGROUP_BARRIER: return (NativeFeature){"a subgroup barrier", KEEPS_SUBGROUP_BARRIERS};
    case OP_INTERPOLATE_AT_CENTROID:
    case OP_INTERPOLATE_AT_SAMPLE:
    case OP_INTERPOLATE_AT_OFFSET: return (NativeFeature){"interpolation at a chosen place"};
    default: break;
    }
    if ((traits_of(instruction->op) & IS_ATOMIC) &&
        is_made_of(pointee_of(type_in(module, code, instruction->operands[0])), FLOATS))
        return (NativeFeature){"atomics on floats", KEEPS_FLOAT_ATOMICS};
    return (NativeFeature){NULL};
}

static void keep_or_refuse(Module *module, const Instruction *code,
                           const Instruction *instruction) {
    NativeFeature feature = native_operation(module, code, instruction);
    if (feature.name && !target_keeps(module, feature.kept_by))
        refuse_for_target(module, instruction->at, "%s", feature.name);
    module->is_native |= feature.name != NULL;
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

void refuse_native_features(Module *module) {
    bool *is_clear = ALLOCATE_ZEROED(module->context, bool, module->types.count);
    for (uint32_t i = 0; i < module->order.count; i++) {
        const Function *function = function_at(module, module->order.items[i]);
        const Instruction *code = function->code;
        for (const Instruction *next = code + 1; next < code + function->count; next++) {
            if (next->op >= OP_ATOMIC_LOAD)
                keep_or_refuse(module, code, next);
            if (type_has(module, pointee_of(next->type), HAS_8_BIT | HAS_16_BIT | HAS_64_BIT))
                refuse_native_type(module, next->type, next->at, is_clear);
        }
    }
}
