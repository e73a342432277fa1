// snprintf for %s, %c, %d, %i, %u, %x, %X and %e, with a width, a precision and the flags - and 0.
// Any other conversion traps.
#include "host.h"

#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

typedef struct Printer {
    char *text;
    size_t room, size; // The size counts what did not fit too.
    const char *format;
    va_list arguments;
} Printer;

typedef struct Field {
    const char *text;
    size_t size;
    int precision; // Negative: none.
    bool is_wide, is_negative;
    char digits[32];
} Field;

static void put(Printer *p, char character) {
    if (p->size < p->room)
        p->text[p->size] = character;
    p->size++;
}

static void repeat(Printer *p, char character, int count) {
    while (count-- > 0)
        put(p, character);
}

static bool take(Printer *p, char character) {
    bool found = *p->format == character;
    p->format += found;
    return found;
}

static int read_count(Printer *p) {
    if (take(p, '*'))
        return va_arg(p->arguments, int);
    int count = 0;
    while (*p->format >= '0' && *p->format <= '9')
        count = count * 10 + (*p->format++ - '0');
    return count;
}

static void convert_integer(Printer *p, char conversion, Field *field) {
    bool is_signed = conversion == 'd' || conversion == 'i';
    uint64_t number =
        field->is_wide ? va_arg(p->arguments, uint64_t) : va_arg(p->arguments, unsigned);
    if (is_signed && !field->is_wide)
        number = (uint64_t)(int)number;
    field->is_negative = is_signed && (int64_t)number < 0;
    if (field->is_negative)
        number = -number;
    unsigned base = is_signed || conversion == 'u' ? 10 : 16;
    char *digit = field->digits + sizeof field->digits;
    for (; number || (!field->size && field->precision); number /= base, field->size++)
        *--digit = (conversion == 'X' ? "0123456789ABCDEF" : "0123456789abcdef")[number % base];
    field->text = digit;
}

// Leaves in `precision` the least number of digits.
static void convert(Printer *p, Field *field) {
    char conversion = *p->format++;
    field->text = field->digits;
    switch (conversion) {
    case 'd':
    case 'i':
    case 'u':
    case 'x':
    case 'X': convert_integer(p, conversion, field); return;
    case 's':
        field->text = va_arg(p->arguments, const char *);
        while (field->size < (size_t)field->precision && field->text[field->size])
            field->size++;
        break;
    case 'c': field->digits[field->size++] = (char)va_arg(p->arguments, int); break;
    case '%': field->digits[field->size++] = '%'; break;
    case 'e':
        field->size =
            host_write_decimal(field->digits, va_arg(p->arguments, double), field->precision);
        break;
    default: __builtin_trap();
    }
    field->precision = 0;
}

static void put_field(Printer *p) {
    bool is_left = take(p, '-');
    bool pads_with_zeros = take(p, '0');
    int width = read_count(p);
    Field field = {.precision = take(p, '.') ? read_count(p) : -1};
    field.is_wide = !take(p, 'z') && take(p, 'l') && take(p, 'l');
    convert(p, &field);

    int room = width - (int)field.size - field.is_negative;
    int zeros = pads_with_zeros ? room : field.precision - (int)field.size;
    int spaces = zeros > 0 ? room - zeros : room;
    repeat(p, ' ', is_left ? 0 : spaces);
    repeat(p, '-', field.is_negative);
    repeat(p, '0', zeros);
    for (size_t i = 0; i < field.size; i++)
        put(p, field.text[i]);
    repeat(p, ' ', is_left ? spaces : 0);
}

int vsnprintf(char *restrict text, size_t room, const char *restrict format, va_list arguments) {
    Printer p = {text, room, 0, format};
    va_copy(p.arguments, arguments);
    while (*p.format) {
        if (take(&p, '%'))
            put_field(&p);
        else
            put(&p, *p.format++);
    }
    va_end(p.arguments);
    if (room)
        text[p.size < room ? p.size : room - 1] = '\0';
    return (int)p.size;
}
