// The WGSL dialect.
//
// An i32 or f32 literal has no suffix. That is safe because it is what an abstract number becomes
// by default, and no operation that is printed has only constants as its operands.
#include "text/wgsl/write.h"

#include "ir/capabilities.h"
#include "ir/entry_points.h"
#include "ir/features.h"
#include "ir/uniformity.h"
#include "text/features.h"
#include "text/wgsl/parts.h"

#include <math.h>

// A word that is predeclared, and that we print only where WGSL source had it too.
enum { NEVER_INFERRED = PREDECLARED + 1 };

#include "text/wgsl/generated/wgsl_output_words.h"

// ---- Operations ----

// Each argument has a type of its own, or shares one with an argument that is no constant.
static bool types_its_arguments(Op op) {
    return (traits_of(op) & (IS_TEXTURE | IS_ATOMIC)) || op == OP_MIX || op == OP_ATAN2 ||
           op == OP_FMA;
}

static void print_builtin_call(Printer *p, const Instruction *instruction) {
    put(p, operation_table[instruction->op].name);
    put(p, "(");
    (types_its_arguments(instruction->op) ? print_typed_values : print_values)(
        p, operands_of(instruction), instruction->count);
    put(p, ")");
}

static void print_typed_call(Printer *p, const Instruction *instruction) {
    put(p, operation_table[instruction->op].name);
    put(p, "<");
    print_type(p, pointee_of(instruction->type));
    put(p, ">(");
    print_values(p, operands_of(instruction), instruction->count);
    put(p, ")");
}

static const Spelling builtin_call = {CUSTOM(print_builtin_call, PRIMARY)};

#define NATIVE {CHOICE(choose_wgsl_native)}
#define ATOMIC {CHOICE(choose_wgsl_atomic)}

static const Spelling *choose_wgsl_atomic(Printer *p, const Instruction *instruction) {
    bool is_texel = space_of(value_type(p, instruction->operands[0])) == SPACE_TEXEL;
    return is_texel ? choose_wgsl_native(p, instruction) : &builtin_call;
}

static const Spelling spellings[OP_COUNT] = {
    [OP_ATOMIC_MIN] = ATOMIC,
    [OP_ATOMIC_MAX] = ATOMIC,
    [OP_ATOMIC_ADD] = ATOMIC,
    [OP_ATOMIC_AND] = ATOMIC,
    [OP_ATOMIC_OR] = ATOMIC,
    [OP_ATOMIC_XOR] = ATOMIC,
    [OP_TEXEL_POINTER] = NATIVE,
    [OP_SUBGROUP_BARRIER] = NATIVE,
    [OP_RAY_QUERY_INITIALIZE] = NATIVE,
    [OP_RAY_QUERY_PROCEED] = NATIVE,
    [OP_RAY_QUERY_GENERATE] = NATIVE,
    [OP_RAY_QUERY_CONFIRM] = NATIVE,
    [OP_RAY_QUERY_TERMINATE] = NATIVE,
    [OP_RAY_QUERY_COMMITTED] = NATIVE,
    [OP_RAY_QUERY_CANDIDATE] = NATIVE,
    [OP_RAY_QUERY_COMMITTED_VERTICES] = NATIVE,
    [OP_RAY_QUERY_CANDIDATE_VERTICES] = NATIVE,
    [OP_TRACE_RAY] = NATIVE,
    [OP_COOPERATIVE_LOAD] = NATIVE,
    [OP_COOPERATIVE_STORE] = NATIVE,
    [OP_COOPERATIVE_MULTIPLY_ADD] = NATIVE,
    [OP_COOPERATIVE_ADD] = NATIVE,
    [OP_COOPERATIVE_SUBTRACT] = NATIVE,
    [OP_COOPERATIVE_SCALE] = NATIVE,
    [OP_DEBUG_PRINT] = NATIVE,
    [OP_BITCAST] = {CUSTOM(print_typed_call, PRIMARY)},
    [OP_BUFFER_VIEW] = {CUSTOM(print_typed_call, PRIMARY)},
    [OP_BUFFER_ARRAY_VIEW] = {CUSTOM(print_typed_call, PRIMARY)},
    [OP_BUFFER_NARROW] = {PATTERN("$0", UNARY)}, // A call converts its argument by itself.
};

// ---- Constants ----

static const Literal literals[16] = {
    [TYPE_I16 >> 4] = {SHORT_TEXT("i16("), SHORT_TEXT(")")},
    [TYPE_U16 >> 4] = {SHORT_TEXT("u16("), SHORT_TEXT(")")},
    [TYPE_U32 >> 4] = {.after = SHORT_TEXT("u")},
    [TYPE_F16 >> 4] = {.after = SHORT_TEXT("h"), .is_f32 = true}, // Chromium rounds towards zero.
    [TYPE_I64 >> 4] = {.after = SHORT_TEXT("li")},
    [TYPE_U64 >> 4] = {.after = SHORT_TEXT("lu")},
    [TYPE_F64 >> 4] = {.after = SHORT_TEXT("lf")},
};

// Lowering has replaced those that are in functions and in variables' initial values.
static void refuse_non_finite(Printer *p, Type scalar, double value) {
    refuse_feature(p->module->context, first_mention(p->module, scalar),
                   isnan(value) ? "an override that is a NaN" : "an override that is infinite",
                   "WGSL", NULL);
}

// The argument for which frexp or modf gives this result.
static Value unsplit(Module *module, Value result) {
    const TypeInfo *info = type_info(module, constant_at(module, result)->type);
    Type type = info->element;
    bool is_frexp = info->result_struct == RESULT_FREXP;
    Value components[4];
    for (uint32_t i = 0; i < rows_of(type); i++) {
        double fraction =
            bits_to_double(component_bits(module, constant_element(module, result, 0), i));
        uint64_t rest = component_bits(module, constant_element(module, result, 1), i);
        double whole =
            is_frexp ? ldexp(fraction, (int)(int64_t)rest) : fraction + bits_to_double(rest);
        components[i] = float_constant(module, scalar_of(type), whole);
    }
    return is_scalar(type) ? components[0]
                           : composite_constant(module, type, components, rows_of(type));
}

static void print_result_constant(Printer *p, Value constant) {
    const TypeInfo *info = type_info(p->module, constant_at(p->module, constant)->type);
    if (info->kind == KIND_STRUCT) {
        put(p, info->result_struct == RESULT_FREXP ? "frexp(" : "modf(");
        print_initializer(p, unsplit(p->module, constant));
        put(p, ")");
        return;
    }
    for (uint32_t i = 0; i < info->count; i++) {
        put(p, i ? ", " : "array(");
        print_result_constant(p, constant_element(p->module, constant, i));
    }
    put(p, ")");
}

// ---- Names ----

// WGSL source that hides such a word everywhere cannot have needed it, so neither do we.
static Name name_if_never_inferred(const Module *module, Name name) {
    uint32_t index = find_word(&wgsl_output_words, &module->names.records.items[name]);
    return wgsl_output_words.words[index].kind == NEVER_INFERRED ? name : 0;
}

static bool holds_result_type(const Module *module) {
    for (uint32_t i = 0; i < module->types.count; i++)
        if (module->types.items[i].result_struct)
            return true;
    return false;
}

static void choose_names(Printer *p) {
    const Module *module = p->module;
    if (module->is_native)
        reserve_wgsl_native_names(p);
    if (holds_result_type(module)) {
        reserve_name(p, "frexp");
        reserve_name(p, "modf");
    }
    for (OverrideId id = 1; module->language == KRAIT_WGSL && id < module->overrides.count; id++)
        if (override_at(module, id)->name)
            p->override_names[id] = name_if_never_inferred(module, override_at(module, id)->name);
}

// ---- Directives ----

// No browser has them, so only WGSL that had them already, or a caller who asks, gets them.
static void check_wide_numbers(const Printer *p) {
    enum {
        WIDE = SCALAR_BIT(TYPE_I16) | SCALAR_BIT(TYPE_U16) | SCALAR_BIT(TYPE_I64) |
               SCALAR_BIT(TYPE_U64) | SCALAR_BIT(TYPE_F64)
    };
    const Module *module = p->module;
    if (!(p->used_scalars & WIDE) || module->language == KRAIT_WGSL ||
        p->options->dialect == KRAIT_DIALECT_WGPU)
        return;
    Type scalar = lowest_bit(p->used_scalars & WIDE) << 4;
    refuse_feature(module->context, first_mention(module, scalar),
                   format_text(module->context, "the type %s", type_name(module, scalar)),
                   "WebGPU's", "wgpu's dialect of WGSL");
}

static void print_enables(Printer *p, uint32_t features) {
    for (features &= ENABLE_FEATURES; features; features &= features - 1) {
        uint32_t index = lowest_bit(features);
        if (p->options->missing_features >> index & 1)
            fail(p->module->context, span_at(NOWHERE),
                 "the WGSL output needs the extension '%s', which the device lacks",
                 feature_names[index]);
        put(p, "enable ");
        put(p, feature_names[index]);
        end_statement(p);
    }
}

// Cooperative matrices need no such line.
static bool enables_subgroups(const Printer *p) {
    if (!p->module->is_native || !(p->collectives & NEEDS_SUBGROUP))
        return p->collectives & NEEDS_SUBGROUP;
    return find_capabilities(p->module).used & CAPABILITY_BIT(SUBGROUP);
}

static void print_directives(Printer *p) {
    const WgslOutput *output = p->state;
    check_wide_numbers(p);
    bool has_halves = p->used_scalars & SCALAR_BIT(TYPE_F16);
    bool has_shorts = p->used_scalars & (SCALAR_BIT(TYPE_I16) | SCALAR_BIT(TYPE_U16));
    bool is_for_wgpu = p->options->dialect == KRAIT_DIALECT_WGPU &&
                       !(p->module->enabled & KRAIT_FEATURE_SUBGROUPS);
    uint32_t features = output->features | (has_shorts ? KRAIT_FEATURE_WGPU_INT16 : 0) |
                        (has_halves ? KRAIT_FEATURE_F16 : 0) |
                        (enables_subgroups(p) ? KRAIT_FEATURE_SUBGROUPS : 0);
    // Naga takes subgroups only without their `enable`.
    print_enables(p, is_for_wgpu ? features & ~(uint32_t)KRAIT_FEATURE_SUBGROUPS : features);
    if (!output->waives_uniformity ||
        !(has_op(&p->ops, OP_IF) || has_op(&p->ops, OP_LOOP) || has_op(&p->ops, OP_SWITCH)))
        return;
    if ((p->collectives & NEEDS_QUAD) && may_be_reached_apart(p->module, NEEDS_QUAD))
        put_line(p, "diagnostic(off, derivative_uniformity);");
    if (p->collectives & NEEDS_SUBGROUP)
        put_line(p, "diagnostic(off, subgroup_uniformity);");
}

static const Dialect wgsl_dialect = {
    .name = "WGSL",
    .spellings = spellings,
    .other_calls = &builtin_call,
    .numeric_names = wgsl_numeric_names,
    .literals = literals,
    .words = &wgsl_output_words,
    .has_pointers = true,
    .constant_keyword = "const ",
    .zero = "$T()",
    .zero_kind = PRIMARY,
    .aggregate_open = "$T(",
    .aggregate_close = ")",
    .start = choose_names,
    .print_result_constant = print_result_constant,
    .print_non_finite = refuse_non_finite,
    .print_type = print_wgsl_type,
    .print_signature = print_wgsl_signature,
    .declare_globals = declare_wgsl_globals,
    .declare_type = declare_wgsl_type,
    .print_header = print_directives,
};

void write_wgsl(Module *module, krait_result *result) {
    WgslOutput output = {.waives_uniformity =
                             module->language != KRAIT_WGSL ||
                             module->context->options->dialect == KRAIT_DIALECT_WGPU};
    Printer p;
    print_module(&p, module, &wgsl_dialect, &output, result);
    report_entry_points(module, &(Written){p.global_names, p.function_names}, result);
}
