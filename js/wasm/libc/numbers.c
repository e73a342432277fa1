// strtod and its kin, for text that starts with the number. Floats are decimal and finite in form.
#include "host.h"

#include <limits.h>
#include <stdbool.h>
#include <stdlib.h>

static const char *skip_sign(const char *text) {
    return text + (*text == '+' || *text == '-');
}

static const char *skip_digits(const char *text) {
    while (*text >= '0' && *text <= '9')
        text++;
    return text;
}

double strtod(const char *restrict text, char **restrict end) {
    const char *first = skip_sign(text);
    const char *next = skip_digits(first);
    bool has_point = *next == '.';
    next = skip_digits(next + has_point);
    if (next == first + has_point)
        next = text;
    else if ((*next | 0x20) == 'e' && skip_digits(skip_sign(next + 1)) > skip_sign(next + 1))
        next = skip_digits(skip_sign(next + 1));
    if (end)
        *end = (char *)next;
    return host_read_decimal(text, (size_t)(next - text));
}

unsigned long long strtoull(const char *restrict text, char **restrict end, int base) {
    unsigned long long number = 0;
    for (;; text++) {
        int digit = *text > '9' ? (*text | 0x20) - 'a' + 10 : *text - '0';
        if (digit < 0 || digit >= base || (*text > '9' && digit < 10))
            break;
        bool overflows = number > (ULLONG_MAX - (unsigned)digit) / (unsigned)base;
        number = overflows ? ULLONG_MAX : number * (unsigned)base + (unsigned)digit;
    }
    if (end)
        *end = (char *)text;
    return number;
}

long strtol(const char *restrict text, char **restrict end, int base) {
    unsigned long long magnitude = strtoull(skip_sign(text), end, base);
    long number = magnitude > LONG_MAX ? LONG_MAX : (long)magnitude;
    return *text == '-' ? -number : number;
}
