// The shortest spelling of a number: 0.5 is `.5`, 1000.0 is `1e3`.
//
// WGSL converts an abstract number to the type that its place wants. There a whole float needs no
// point, and nothing needs a suffix. Beside an operator that holds as long as the other operand is
// no constant, which it can be only in code from SPIR-V or GLSL: `1.0 / 2.0` must not become `1/2`.
#include "base/digits.h"
#include "text/minify/minifier.h"

#include <math.h>
#include <stdlib.h>

// More than four would have called for an exponent.
static char *put_zeros(char *text, int count) {
    memset(text, '0', 4);
    return text + count;
}

static char *write_decimal(char *text, Decimal decimal, bool needs_point) {
    char *end = write_digits(text, decimal.digits);
    int count = (int)(end - text);
    int exponent = decimal.exponent;
    int power = abs(exponent);
    int whole = count + exponent; // Digits before the point.
    int with_exponent = count + 2 + (exponent < 0) + (power > 9) + (power > 99);
    int in_full = exponent >= 0 ? whole + needs_point : 1 + (whole > 0 ? count : power);
    if (with_exponent < in_full) {
        end[0] = 'e';
        end[1] = '-';
        return write_digits(end + 1 + (exponent < 0), (uint64_t)power);
    }
    if (exponent >= 0) {
        end = put_zeros(end, exponent);
        *end = '.';
        return end + needs_point;
    }
    if (whole <= 0) {
        *text = '.';
        return write_digits(put_zeros(text + 1, -whole), decimal.digits);
    }
    memmove(text + whole + 1, text + whole, MOST_NUMBER_LENGTH / 2);
    text[whole] = '.';
    return end + 1;
}

static bool has_constant_operation(const Function *function) {
    for (Value value = 1; value < function->count; value++) {
        const Instruction *next = &function->code[value];
        if (next->op < OP_NEGATE || !is_constant(next->operands[0]) ||
            !(traits_of(next->op) & IS_FOLDABLE))
            continue;
        Value common = CONSTANT_BIT;
        for (uint32_t i = 1; i < next->count; i++)
            common &= next->operands[i];
        if (common)
            return true;
    }
    return false;
}

bool can_infer_types(const Module *module) {
    if (module->language == KRAIT_WGSL)
        return true;
    for (uint32_t i = 0; i < module->order.count; i++)
        if (has_constant_operation(function_at(module, module->order.items[i])))
            return false;
    for (OverrideId id = 1; id < module->overrides.count; id++)
        if (has_constant_operation(function_at(module, override_at(module, id)->initializer)))
            return false;
    return true;
}

void put_short_number(Printer *p, Type scalar, uint64_t bits, bool is_typed) {
    const Minifier *m = p->minifier;
    const Literal *literal = &p->dialect->literals[scalar >> 4];
    bool is_float = is_made_of(scalar, FLOATS);
    bool is_negative = (int64_t)bits < 0 && !is_made_of(scalar, UNSIGNED_INTEGERS);
    bool has_suffix = literal->after.length == 1 && !literal->before.length;
    bool is_negative_zero = is_float && bits << 1 == 0 && is_negative;
    bool is_bare =
        is_typed && m->infers_types && (has_suffix || !literal->after.length) && !is_negative_zero;
    put_short(p, &literal->before);
    *output_room(p) = '-';
    p->cursor += is_negative;
    bool is_phrase = p->has_phrases && !literal->before.length;
    uint32_t phrase = is_phrase ? begin_phrase(p) : 0;
    if (is_float) {
        Decimal decimal =
            shortest_decimal(fabs(bits_to_double(bits)), literal->is_f32 ? 32 : bit_width(scalar));
        p->cursor = write_decimal(output_room(p), decimal, !is_bare && !(m->is_wgsl && has_suffix));
    } else {
        put_unsigned(p, is_negative ? -bits : bits);
    }
    if (!is_bare)
        put_short(p, &literal->after);
    if (is_phrase)
        end_phrase(p, phrase, false);
}
