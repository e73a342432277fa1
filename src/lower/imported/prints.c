// Vulkan's debugPrintf takes vectors and any text, and leaves its format unchecked. WGSL's takes
// scalars and one line, and Metal hands its format to a real printf.
//
//     debugPrintfEXT("at %.1v2f\n", uv);        debugPrintf("at %.1f, %.1f", uv.x, uv.y);
#include "lower/imported/native.h"

#include "base/characters.h"
#include "base/text.h"
#include "ir/native.h"

enum { FIRST_METAL_WITH_LOGS = 32 };

static Value drop_print(const Rewriter *r, const char *reason) {
    report(r->module->context, KRAIT_WARNING, span_at(r->b->at), "this debugPrintf is dropped: %s",
           reason);
    return HANDLED;
}

static bool can_print(const krait_options *options) {
    if (options->target == KRAIT_MSL)
        return !options->msl.version || options->msl.version >= FIRST_METAL_WITH_LOGS;
    return options->target == KRAIT_WGSL && options->dialect == KRAIT_DIALECT_WGPU;
}

static bool suits_conversion(PrintConversion conversion, Type type) {
    return conversion.scalar && rows_of(type) == conversion.components && bit_width(type) < 64 &&
           is_made_of(type, FLOATS) == (conversion.scalar == TYPE_F32);
}

static bool suits_format(const Builder *b, const char *format, const Instruction *print) {
    uint32_t count = 0;
    for (PrintConversion next = next_conversion(format); next.start;
         next = next_conversion(next.end), count++)
        if (count == print->count || !suits_conversion(next, type_of(b, operands_of(print)[count])))
            return false;
    return count == print->count;
}

// WGSL has no escapes. Each message is a line of its own, so a last line break is not missed.
static const char *as_one_line(const Rewriter *r, const char *format) {
    Text line = {r->module->context};
    bool is_changed = false;
    while (*format && strcmp(format, "\n") != 0) {
        Character next = read_character(format);
        bool fits = next.code != '"' && next.code != NO_CHARACTER && !is_unprintable(next.code);
        if (fits)
            append_bytes(&line, format, next.size);
        else
            append_character(&line, next.code == '"' ? '\'' : ' ');
        is_changed |= !fits;
        format += next.size;
    }
    if (is_changed)
        report(r->module->context, KRAIT_WARNING, span_at(r->b->at),
               "WGSL has no escapes, so this format's double quotes become single ones, and its "
               "control characters spaces");
    return finish_text(&line);
}

static void add_conversion(Builder *b, PrintConversion conversion, Value value, Text *format,
                           IdArray *values) {
    Type type = type_of(b, value);
    Type scalar = conversion.scalar;
    if (scalar != TYPE_F32)
        scalar = is_made_of(type, SIGNED_INTEGERS) ? TYPE_I32 : TYPE_U32;
    value = emit_convert(b, value, scalar);
    for (uint32_t i = 0; i < conversion.components; i++) {
        append_string(format, i ? ", " : "");
        append_bytes(format, conversion.start, (size_t)(conversion.modifier - conversion.start));
        append_character(format, conversion.end[-1]);
        Value component = is_scalar(type) ? value : emit_part(b, value, i);
        ARRAY_PUSH(format->context, values, component);
    }
}

static Value rewrite_print(Rewriter *r, void *state, Instruction *print) {
    (void)state;
    const char *rest = name_text(r->module, print->detail);
    if (!can_print(r->options))
        return drop_print(r, "only SPIR-V, MSL 3.2 and WGSL with --dialect wgpu can print");
    if (!suits_format(r->b, rest, print) || print->count > MOST_OPERANDS / 4)
        return drop_print(r, "this target prints only values of up to 32 bits, each with a "
                             "conversion that suits it");
    if (r->options->target == KRAIT_WGSL)
        rest = as_one_line(r, rest);
    Text format = {r->module->context};
    IdArray values = {0};
    for (uint32_t i = 0; i < print->count; i++) {
        PrintConversion next = next_conversion(rest);
        append_bytes(&format, rest, (size_t)(next.start - rest));
        add_conversion(r->b, next, operands_of(print)[i], &format, &values);
        rest = next.end;
    }
    append_string(&format, rest);
    r->module->is_native = true;
    return emit_list(r->b, OP_DEBUG_PRINT, TYPE_VOID,
                     intern_string(r->module, finish_text(&format)), values.items, values.count);
}

const Lowering portable_prints = {
    .name = "prints",
    .ops = OPS(OP_DEBUG_PRINT),
    .rewrite = rewrite_print,
};
