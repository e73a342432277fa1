// The HLSL dialect: its types' names, its reserved words, its header and its versions.
//
// A matrix of C columns and R rows is a floatCxR, whose rows are WGSL's columns. So `m[i]` and
// constructors read as in WGSL, and products are written the other way round.
#include "text/hlsl/write.h"

#include "ir/entry_points.h"
#include "text/hlsl/parts.h"

#include "text/hlsl/generated/hlsl_words.h"

#include <math.h>

#define NAMES(scalar, name) VECTOR_NAMES(scalar, name, name, "")

// Without -enable-16bit-types, `half` would silently have 32 bits; float16_t is an error.
static const ShortText numeric_names[NUMERIC_TYPE_END] = {
    NAMES(TYPE_BOOL, "bool"),
    NAMES(TYPE_I32, "int"),
    NAMES(TYPE_U32, "uint"),
    NAMES(TYPE_I64, "int64_t"),
    NAMES(TYPE_U64, "uint64_t"),
    NAMES(TYPE_I16, "int16_t"),
    NAMES(TYPE_U16, "uint16_t"),
    NAMES(TYPE_F32, "float"),
    NAMES(TYPE_F64, "double"),
    NAMES(TYPE_F16, "float16_t"),
    MATRIX_NAMES(TYPE_F32, "float", ""),
    MATRIX_NAMES(TYPE_F64, "double", ""),
    MATRIX_NAMES(TYPE_F16, "float16_t", ""),
};

static const Literal literals[16] = {
    [TYPE_U32 >> 4] = {.after = SHORT_TEXT("u")},
    [TYPE_I64 >> 4] = {.after = SHORT_TEXT("ll")},
    [TYPE_U64 >> 4] = {.after = SHORT_TEXT("ull")},
    [TYPE_I16 >> 4] = {SHORT_TEXT("int16_t("), SHORT_TEXT(")")},
    [TYPE_U16 >> 4] = {SHORT_TEXT("uint16_t("), SHORT_TEXT(")")},
    [TYPE_F32 >> 4] = {.after = SHORT_TEXT("f")},
    [TYPE_F64 >> 4] = {.after = SHORT_TEXT("l")},
    [TYPE_F16 >> 4] = {.after = SHORT_TEXT("h")},
};

static void print_non_finite(Printer *p, Type scalar, double value) {
    if (scalar != TYPE_F32) {
        print_type(p, scalar);
        put(p, "(");
    }
    uint32_t infinity = value > 0 ? 0x7F800000 : 0xFF800000;
    put(p, "asfloat(");
    put_hexadecimal(p, isnan(value) ? 0x7FC00000 : infinity);
    put(p, scalar == TYPE_F32 ? "u)" : "u))");
}

static void print_qualifiers(Printer *p, const Instruction *instruction) {
    if (instruction->flags & FLAG_PRECISE)
        put(p, "precise ");
}

// ---- Names ----

static bool is_dimension(char character) {
    return character >= '1' && character <= '4';
}

// `float3` and `uint2x4`, of any scalar.
static bool is_numeric_type_name(const char *text, uint32_t length) {
    if (!is_dimension(text[length - 1]) || length < 4)
        return false;
    length--;
    if (text[length - 1] == 'x' && is_dimension(text[length - 2]))
        length -= 2;
    char padded[24] = {0};
    if (length > 16)
        return false;
    NameRecord stem = describe_name(memcpy(padded, text, length), length);
    if (!may_be_word(&hlsl_words, &stem))
        return false;
    const Word *word = &hlsl_words.words[find_word(&hlsl_words, &stem)];
    return word->kind == RESERVED && word->value;
}

// FXC knows these in any letter case.
static bool is_effect_keyword(const NameRecord *name) {
    uint64_t small = name->head | (name->head >> 1 & 0x2020202020202020);
    if (UNLIKELY(small == load_little_endian("techniqu")))
        return name->length == 9 && (name->text[8] | 0x20) == 'e';
    return small == load_little_endian("asm\0\0\0\0") ||
           small == load_little_endian("decl\0\0\0") || small == load_little_endian("pass\0\0\0");
}

static bool refuses_name(const NameRecord *name) {
    return is_numeric_type_name(name->text, name->length) || is_effect_keyword(name);
}

// ---- Versions ----

static const char *describe_model(Context *context, uint32_t model) {
    return format_text(context, "shader model %u.%u", model / 10, model % 10);
}

static void require_model_for_scalars(Printer *p) {
    static const struct {
        Type scalar;
        uint32_t model;
    } needs[] = {{TYPE_F16, 62}, {TYPE_I16, 62}, {TYPE_U16, 62}, {TYPE_I64, 60}, {TYPE_U64, 60}};
    const HlslOutput *output = p->state;
    for (uint32_t i = 0; i < COUNT_OF(needs); i++)
        if ((p->used_scalars & SCALAR_BIT(needs[i].scalar)) &&
            output->model.number < needs[i].model)
            require_shader_model(p, needs[i].model,
                                 format_text(p->module->context, "the type %s",
                                             type_name(p->module, needs[i].scalar)),
                                 first_mention(p->module, needs[i].scalar));
}

static bool keeps_doubles(Op op) {
    return op <= OP_CLAMP || op > OP_TRANSPOSE || op == OP_SATURATE || op == OP_FMA ||
           op == OP_TRANSPOSE;
}

// The compilers would take these, and compute them in 32 bits.
COLD static void refuse_double_functions(const Module *module) {
    for (uint32_t i = 0; i < module->order.count; i++) {
        const Function *function = function_at(module, module->order.items[i]);
        for (const Instruction *call = function->code; call < function->code + function->count;
             call++)
            if (is_made_of(call->type, SCALAR_BIT(TYPE_F64)) && !keeps_doubles(call->op))
                refuse_feature(
                    module->context, call->at,
                    format_text(module->context, "%s of an f64", operation_table[call->op].name),
                    "HLSL", NULL);
    }
}

// FXC has sixteen samplers for a shader, whatever their registers (X4510).
static void require_model_for_samplers(HlslOutput *output, const Module *module,
                                       const krait_result *result) {
    enum { MOST_FXC_SAMPLERS = 16 };
    for (size_t i = 0; i < result->entry_point_count; i++) {
        const krait_entry_point *entry = &result->entry_points[i];
        uint32_t samplers = 0;
        for (size_t j = 0; j < entry->resource_count; j++)
            samplers += entry->resources[j].kind == KRAIT_SAMPLER ||
                        entry->resources[j].kind == KRAIT_COMPARISON_SAMPLER;
        if (samplers > MOST_FXC_SAMPLERS)
            require_version(&output->model, 60, "a seventeenth sampler",
                            first_mention(module, TYPE_SAMPLER));
    }
}

static void check_options(Context *context, const krait_hlsl_options *options) {
    uint32_t model = options->version;
    if (model && model != 50 && model != 51 && (model < 60 || model > 69))
        fail(context, span_at(NOWHERE), "there is no shader model %u: they are 50, 51 and 60 to 69",
             model);
    uint32_t year = options->language_version;
    if (year && year != 2018 && year != 2021)
        fail(context, span_at(NOWHERE), "there is no HLSL %u: the versions are 2018 and 2021",
             year);
    if (year == 2021 && model && model < 60)
        refuse_feature(context, NOWHERE, "HLSL 2021", describe_model(context, model),
                       describe_model(context, 60));
}

// ---- The dialect ----

static void start_hlsl(Printer *p) {
    if (p->module->is_native)
        name_payloads(p);
    adjust_hlsl_spellings(p);
    find_struct_roles(p);
    if ((has_op(&p->ops, OP_LOOP) || has_op(&p->ops, OP_SWITCH)) && p->options->hlsl.version < 60)
        survey_for_attributes(p);
}

static void print_header(Printer *p) {
    const HlslOutput *output = p->state;
    require_model_for_scalars(p);
    if (p->used_scalars & SCALAR_BIT(TYPE_F64))
        refuse_double_functions(p->module);
    // Constant buffers need this, and without it FXC fails on some groupshared matrices.
    if (output->has_matrix_in_memory)
        put_line(p, "#pragma pack_matrix(row_major)");
    if (!output->uses_select || p->options->hlsl.language_version == 2021)
        return;
    put_line(p, "#if __HLSL_VERSION < 2021");
    put_line(p, "#define select(condition, yes, no) ((condition) ? (yes) : (no))");
    put_line(p, "#endif");
}

static const Dialect hlsl_dialect = {
    .name = "HLSL",
    .spellings = hlsl_spellings,
    .numeric_names = numeric_names,
    .literals = literals,
    .words = &hlsl_words,
    .is_c_like = true,
    .is_eager = true,
    .loops_leak = true,
    .bound_flags = FLAG_PRECISE,
    .lines = LINES_NAMED,
    .constant_keyword = "static const ",
    .zero = "($T$S)0",
    .splat = "($T)$-0",
    .zero_kind = UNARY,
    .splat_kind = UNARY,
    .aggregate_open = "{",
    .aggregate_close = "}",
    .start = start_hlsl,
    .refuses_name = refuses_name,
    .print_qualifiers = print_qualifiers,
    .print_type_suffix = print_hlsl_type_suffix,
    .print_prologue = print_hlsl_prologue,
    .print_attributes = print_hlsl_attributes,
    .print_non_finite = print_non_finite,
    .print_type = print_hlsl_type,
    .print_signature = print_hlsl_signature,
    .declare_globals = declare_hlsl_globals,
    .declare_type = declare_hlsl_type,
    .print_header = print_header,
};

void write_hlsl(Module *module, krait_result *result) {
    Context *context = module->context;
    const krait_hlsl_options *options = &context->options->hlsl;
    check_options(context, options);
    check_shared_memory(module);
    bool is_2021 = options->language_version == 2021;
    uint32_t lowest = is_2021 ? 60 : 51;
    HlslOutput output = {
        {context, options->version ? options->version : lowest, options->version, describe_model}};
    Dialect dialect = hlsl_dialect;
    dialect.is_eager = dialect.loops_leak = !is_2021;
    Printer p;
    print_module(&p, module, &dialect, &output, result);
    report_entry_points(module, &(Written){p.global_names, p.function_names}, result);
    require_model_for_samplers(&output, module, result);
    result->version = output.model.number;
}
