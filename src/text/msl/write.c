#include "text/msl/write.h"

#include "text/msl/metal.h"

#include "text/msl/generated/metal_words.h"

#include <math.h>

enum { DEFAULT_METAL_VERSION = 12 };

static const ShortText numeric_names[NUMERIC_TYPE_END] = {
    VECTOR_NAMES(TYPE_BOOL, "bool", "bool", ""),
    VECTOR_NAMES(TYPE_I32, "int", "int", ""),
    VECTOR_NAMES(TYPE_U32, "uint", "uint", ""),
    VECTOR_NAMES(TYPE_I64, "long", "long", ""),
    VECTOR_NAMES(TYPE_U64, "ulong", "ulong", ""),
    VECTOR_NAMES(TYPE_I16, "short", "short", ""),
    VECTOR_NAMES(TYPE_U16, "ushort", "ushort", ""),
    VECTOR_NAMES(TYPE_I8, "char", "char", ""),
    VECTOR_NAMES(TYPE_U8, "uchar", "uchar", ""),
    VECTOR_NAMES(TYPE_F32, "float", "float", ""),
    VECTOR_NAMES(TYPE_F16, "half", "half", ""),
    MATRIX_NAMES(TYPE_F32, "float", ""),
    MATRIX_NAMES(TYPE_F16, "half", ""),
};

// Metal has no double, so a literal without a suffix is a float.
static const Literal literals[16] = {
    [TYPE_U32 >> 4] = {.after = SHORT_TEXT("u")},
    [TYPE_I64 >> 4] = {.after = SHORT_TEXT("L")},
    [TYPE_U64 >> 4] = {.after = SHORT_TEXT("UL")},
    [TYPE_I16 >> 4] = {SHORT_TEXT("short("), SHORT_TEXT(")")},
    [TYPE_U16 >> 4] = {SHORT_TEXT("ushort("), SHORT_TEXT(")")},
    [TYPE_I8 >> 4] = {SHORT_TEXT("char("), SHORT_TEXT(")")},
    [TYPE_U8 >> 4] = {SHORT_TEXT("uchar("), SHORT_TEXT(")")},
    [TYPE_F16 >> 4] = {.after = SHORT_TEXT("h")},
};

// ---- Names ----

// The library's own macros, and its families of types, such as `packed_half3`.
static bool is_metal_family(const NameRecord *name) {
    bool is_typed = name_starts_with(name, "packed_") || name_starts_with(name, "vector_") ||
                    name_starts_with(name, "matrix_") ||
                    (name_starts_with(name, "simdgrou") && name->length > 10 &&
                     memcmp(name->text + 8, "p_", 2) == 0);
    return name_starts_with(name, "METAL_") || (is_typed && is_digit(name->text[name->length - 1]));
}

// ---- The hooks ----

static void start_metal(Printer *p) {
    spell_qualified_memory(p);
    if (p->module->is_native)
        spell_native_operations(p);
    require_metal_operations(p);
    prepare_metal_meshes(p);
    find_metal_boundaries(p);
    find_reached_globals(p);
}

static void print_metal_non_finite(Printer *p, Type scalar, double value) {
    if (scalar == TYPE_F32 && !(value < 0)) {
        put(p, isnan(value) ? "NAN" : "INFINITY");
        return;
    }
    print_type(p, scalar);
    put(p, value < 0 ? "(-" : "(");
    put(p, isnan(value) ? "NAN)" : "INFINITY)");
}

// A constant whose value calls a constructor, as a matrix does, needs code to run at load time,
// and Metal fails to link that ("cannot have global constructors").
static bool needs_constructor(Printer *p, Type type) {
    if (type_has(p->module, type, HAS_MATRIX))
        return true;
    while (kind_of(p->module, type) == KIND_ARRAY)
        type = type_info(p->module, type)->element;
    return metal_of(p)->has_packed_vectors && kind_of(p->module, type) == KIND_STRUCT;
}

static void print_metal_header(Printer *p) {
    static const Type wide_types[] = {TYPE_I64, TYPE_U64};
    for (uint32_t i = 0; i < COUNT_OF(wide_types); i++)
        if (p->used_scalars & SCALAR_BIT(wide_types[i]))
            require_metal(p, 23, "a 64-bit integer", first_mention(p->module, wide_types[i]));
    uint32_t version = metal_of(p)->version.number;
    if (!p->minifier) {
        put(p, "// language: metal");
        put_unsigned(p, version / 10);
        put(p, ".");
        put_unsigned(p, version % 10);
        end_line(p);
    }
    put_line(p, "#include <metal_stdlib>");
    end_line(p);
    put_line(p, "using namespace metal;");
    if (metal_of(p)->has_arrays)
        declare_metal_array_template(p);
    if (metal_of(p)->has_binding_arrays)
        put(p, "\ntemplate <typename T>\nstruct Binding {\n    T item;\n};\n");
    if (has_op(&p->ops, OP_RAY_QUERY_INITIALIZE))
        declare_metal_ray_parameters(p);
}

static const Dialect metal_dialect = {
    .name = "MSL",
    .spellings = metal_spellings,
    .numeric_names = numeric_names,
    .literals = literals,
    .words = &metal_words,
    .is_c_like = true,
    .hands_globals_down = true,
    .lines = LINES_NAMED,
    .constant_keyword = "constant ",
    .zero = "$T{}",
    .zero_kind = PRIMARY,
    .aggregate_open = "$T{",
    .aggregate_close = "}",
    .start = start_metal,
    .refuses_name = is_metal_family,
    .print_before_member = print_metal_padding_value,
    .is_computed_constant = needs_constructor,
    .print_prologue = print_metal_prologue,
    .print_non_finite = print_metal_non_finite,
    .print_type = print_metal_type,
    .print_signature = print_metal_signature,
    .declare_globals = declare_argument_buffers,
    .declare_type = declare_metal_type,
    .print_header = print_metal_header,
};

// ---- The module ----

static const char *describe_metal_version(Context *context, uint32_t number) {
    return format_text(context, "MSL %u.%u", number / 10, number % 10);
}

static Version chosen_metal_version(Context *context) {
    static const uint8_t versions[] = {10, 11, 12, 20, 21, 22, 23, 24, 30, 31, 32, 40};
    uint32_t number = context->options->msl.version;
    if (number && (number > UINT8_MAX || !memchr(versions, (int)number, sizeof versions)))
        fail(context, span_at(NOWHERE), "there is no %s", describe_metal_version(context, number));
    return (Version){context, number ? number : DEFAULT_METAL_VERSION, number != 0,
                     describe_metal_version};
}

static uint32_t all_qualifiers(const Module *module) {
    uint32_t qualifiers = 0;
    for (uint32_t i = 0; i < module->types.count; i++) {
        const TypeInfo *info = &module->types.items[i];
        for (uint32_t j = 0; info->kind == KIND_STRUCT && j < info->count; j++)
            qualifiers |= info->members[j].qualifiers;
    }
    for (GlobalId id = 1; id < module->globals.count; id++)
        qualifiers |= global_at(module, id)->qualifiers;
    return qualifiers;
}

void write_msl(Module *module, krait_result *result) {
    uint32_t qualifiers = all_qualifiers(module);
    Metal metal = {chosen_metal_version(module->context),
                   .has_packed_vectors = qualifiers & QUALIFIER_PACKED,
                   .has_volatile_buffers = qualifiers & QUALIFIER_VOLATILE};
    Printer p;
    print_module(&p, module, &metal_dialect, &metal, result);
    result->version = metal.version.number;
    report_metal_entry_points(&p, result);
}
