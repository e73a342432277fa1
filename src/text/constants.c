// Constants. Numbers, vectors and matrices are printed where they are used; arrays and structures
// are declared once.
#include "base/digits.h"
#include "text/internal.h"
#include "text/minify/minify.h"

#include <math.h>

// An array or structure within another is spelt out there, up to this size.
enum { LARGEST_NESTED_CONSTANT = 256 };

static void put_literal(Printer *p, Type scalar, uint64_t bits, uint32_t place) {
    const Literal *literal = &p->dialect->literals[scalar >> 4];
    p->used_scalars |= SCALAR_BIT(scalar);
    if (UNLIKELY(p->minifier)) {
        put_short_number(p, scalar, bits, place & TYPES_NUMBERS);
        return;
    }
    char *cursor = output_room(p);
    memcpy(cursor, &literal->before, sizeof(ShortText));
    cursor += literal->before.length;
    if (is_made_of(scalar, FLOATS)) {
        cursor =
            write_float(cursor, bits_to_double(bits), literal->is_f32 ? 32 : bit_width(scalar));
    } else if ((int64_t)bits < 0 && is_made_of(scalar, SIGNED_INTEGERS)) {
        *cursor = '-';
        cursor = write_digits(cursor + 1, -bits);
    } else {
        cursor = write_digits(cursor, bits);
    }
    memcpy(cursor, &literal->after, sizeof(ShortText));
    p->cursor = cursor + literal->after.length;
}

// A minus is an operator, and the most negative integer has no positive twin of its type.
static bool is_beyond_literals(const Printer *p, Type scalar, uint64_t bits) {
    if (scalar == TYPE_I32)
        return p->dialect->is_c_like && (int64_t)bits == INT32_MIN;
    return scalar == TYPE_I64 && (int64_t)bits == INT64_MIN;
}

static void print_scalar(Printer *p, Type scalar, uint64_t bits, uint32_t place) {
    if (scalar == TYPE_BOOL) {
        put(p, bits ? "true" : "false");
    } else if (is_made_of(scalar, FLOATS) && UNLIKELY(!isfinite(bits_to_double(bits)))) {
        p->dialect->print_non_finite(p, scalar, bits_to_double(bits));
    } else if (UNLIKELY(is_beyond_literals(p, scalar, bits))) {
        put(p, "(");
        put_literal(p, scalar, bits + 1, 0);
        put(p, " - ");
        put_literal(p, scalar, 1, 0);
        put(p, ")");
    } else if (UNLIKELY(!(place & (bits >> 63 ? NEGATIVE : NUMBER))) &&
               !p->dialect->literals[scalar >> 4].before.length) {
        put(p, "(");
        put_literal(p, scalar, bits, place);
        put(p, ")");
    } else {
        put_literal(p, scalar, bits, place);
    }
}

static void print_shorthand(Printer *p, const char *pattern, bool needs_parentheses, Type type,
                            Value element) {
    if (needs_parentheses)
        put(p, "(");
    print_type_pattern(p, pattern, type, element);
    if (needs_parentheses)
        put(p, ")");
}

static bool is_named_inside(const Printer *p, Value constant) {
    Type type = constant_at(p->module, constant)->type;
    return !is_numeric(type) && type_info(p->module, type)->size > LARGEST_NESTED_CONSTANT;
}

static bool has_shorthand(const Printer *p, Value constant) {
    return p->dialect->zero && is_zero_constant(p->module, constant);
}

static void print_parts(Printer *p, Value constant, uint32_t count) {
    enum { LINE_LENGTH = 80 };
    size_t line_start = (size_t)(p->cursor - p->start);
    for (uint32_t i = 0; i < count; i++) {
        if (i && (size_t)(p->cursor - p->start) - line_start > LINE_LENGTH) {
            put(p, ",");
            continue_on_next_line(p);
            line_start = (size_t)(p->cursor - p->start);
        } else if (i) {
            put_comma(p);
        }
        Type type = constant_at(p->module, constant)->type;
        if (p->dialect->print_before_member && kind_of(p->module, type) == KIND_STRUCT)
            p->dialect->print_before_member(p, type, i);
        Value part = constant_element(p->module, constant, i);
        if (is_numeric(constant_at(p->module, part)->type) || is_named_inside(p, part))
            print_constant(p, part, ANYWHERE | TYPES_NUMBERS);
        else
            print_initializer(p, part);
    }
}

bool is_builtin_result(const Module *module, Type type) {
    while (kind_of(module, type) == KIND_ARRAY)
        type = type_info(module, type)->element;
    return type_info(module, type)->result_struct != RESULT_NONE;
}

void print_initializer(Printer *p, Value constant) {
    const Dialect *dialect = p->dialect;
    Type type = constant_at(p->module, constant)->type;
    if (dialect->print_result_constant && is_builtin_result(p->module, type)) {
        dialect->print_result_constant(p, constant);
    } else if (is_numeric(type) || has_shorthand(p, constant)) {
        print_constant(p, constant, ANYWHERE);
    } else {
        print_type_pattern(p, dialect->aggregate_open, type, 0);
        print_parts(p, constant, type_info(p->module, type)->count);
        print_type_pattern(p, dialect->aggregate_close, type, 0);
    }
}

// Holds the name that the author gave a constant, until it has its own.
#define WANTED_BIT 0x40000000U

static Identifier *constant_name_slot(Printer *p, Value constant) {
    Module *module = p->module;
    bool is_first = !p->constant_names.count;
    while (p->constant_names.count < module->constants.count)
        ARRAY_PUSH(module->context, &p->constant_names, 0);
    for (uint32_t i = is_first ? module->named_constants.count : 0; i; i--) {
        NamedConstant named = module->named_constants.items[i - 1];
        p->constant_names.items[named.value - CONSTANT_BIT] = named.name | WANTED_BIT;
    }
    return &p->constant_names.items[constant - CONSTANT_BIT];
}

static Identifier name_constant(Printer *p, Value constant) {
    Identifier name = *constant_name_slot(p, constant);
    if (name && !(name & WANTED_BIT))
        return name;
    const TypeInfo *info = type_info(p->module, constant_at(p->module, constant)->type);
    bool is_array = info->kind == KIND_ARRAY;
    uint32_t count = is_array && constant_at(p->module, constant)->count < 2 ? 1 : info->count;
    for (uint32_t i = 0; info->size > LARGEST_NESTED_CONSTANT && i < count; i++) {
        Value part = constant_element(p->module, constant, i);
        if (is_named_inside(p, part) && !has_shorthand(p, part))
            name_constant(p, part);
    }
    name = name ? name & ~WANTED_BIT : intern_string(p->module, is_array ? "table" : "record");
    name = claim_inner_name(p, name);
    *constant_name_slot(p, constant) = name;
    ARRAY_PUSH(p->module->context, &p->named_constants, constant);
    return name;
}

static bool is_computed(Printer *p, Type type) {
    return p->dialect->is_computed_constant && p->dialect->is_computed_constant(p, type);
}

// Where a constructor is an expression, a small zero is clearer in place than by a made-up name.
static bool is_spelt_zero(const Printer *p, Value constant) {
    return p->dialect->aggregate_close[0] == ')' && is_zero_constant(p->module, constant) &&
           !is_named_inside(p, constant);
}

static void print_numeric_composite(Printer *p, Value value, uint32_t place) {
    const Dialect *dialect = p->dialect;
    Constant constant = *constant_at(p->module, value);
    bool is_splat = is_vector(constant.type) && constant.count < 2;
    if (has_shorthand(p, value) && (!is_splat || p->minifier)) {
        print_shorthand(p, dialect->zero, !(dialect->zero_kind & place), constant.type, 0);
    } else if (is_splat && dialect->splat) {
        Value element = constant_element(p->module, value, 0);
        print_shorthand(p, dialect->splat, !(dialect->splat_kind & place), constant.type, element);
    } else {
        print_type(p, constant.type);
        put(p, "(");
        for (uint32_t i = 0; i < (is_splat ? 1 : fixed_types[constant.type].count); i++) {
            if (i)
                put_comma(p);
            print_constant(p, constant_element(p->module, value, i), ANYWHERE | TYPES_NUMBERS);
        }
        put(p, ")");
    }
}

NEVER_INLINE static void print_composite(Printer *p, Value value, uint32_t place) {
    const Dialect *dialect = p->dialect;
    Constant constant = *constant_at(p->module, value);
    if (is_numeric(constant.type)) {
        uint32_t phrase = p->has_phrases ? begin_phrase(p) : 0;
        print_numeric_composite(p, value, place);
        if (p->has_phrases)
            end_phrase(p, phrase, false);
    } else if (dialect->print_result_constant && is_builtin_result(p->module, constant.type)) {
        dialect->print_result_constant(p, value);
    } else if (has_shorthand(p, value)) {
        print_shorthand(p, dialect->zero, !(dialect->zero_kind & place), constant.type, 0);
    } else if (is_spelt_zero(p, value)) {
        print_initializer(p, value);
    } else {
        put_identifier(p, name_constant(p, value));
        if (is_computed(p, constant.type))
            put(p, "()");
    }
}

void print_constant(Printer *p, Value value, uint32_t place) {
    const Constant *constant = constant_at(p->module, value);
    if (is_scalar(constant->type))
        print_scalar(p, constant->type, constant->bits, place);
    else
        print_composite(p, value, place);
}

static void declare_computed_constant(Printer *p, Value constant, Identifier name) {
    separate(p);
    begin_line(p);
    print_declaration(p, constant_at(p->module, constant)->type, name);
    put(p, "()");
    open_block(p);
    begin_line(p);
    put(p, "return ");
    print_initializer(p, constant);
    end_statement(p);
    close_block(p);
    end_line(p);
    separate(p);
}

void declare_constants(Printer *p) {
    for (uint32_t i = 0; i < p->named_constants.count; i++) {
        Value constant = p->named_constants.items[i];
        Identifier name = *constant_name_slot(p, constant);
        if (is_computed(p, constant_at(p->module, constant)->type)) {
            declare_computed_constant(p, constant, name);
            continue;
        }
        begin_line(p);
        put(p, p->dialect->constant_keyword);
        if (p->dialect->is_c_like)
            print_declaration(p, constant_at(p->module, constant)->type, name);
        else
            put_identifier(p, name);
        put_equals(p);
        print_initializer(p, constant);
        end_statement(p);
    }
}
