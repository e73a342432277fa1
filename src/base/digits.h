// Writing numbers without the locale. Each function needs room for MOST_NUMBER_LENGTH bytes, and
// returns the end of the number.
#ifndef KRAIT_BASE_DIGITS_H
#define KRAIT_BASE_DIGITS_H

#include "base/portable.h"

enum { MOST_NUMBER_LENGTH = 32 };

char *write_long_digits(char *text, uint64_t number);

static inline char *write_digits(char *text, uint64_t number) {
    if (number >= 10)
        return write_long_digits(text, number);
    *text = (char)('0' + number);
    return text + 1;
}

// A finite float of 16, 32 or 64 bits, with a point or an exponent, in the fewest digits that read
// back as the same value whether or not the reader goes through a double. Whole numbers below 1e10
// are written in full.
char *write_float(char *text, double value, uint32_t width);

typedef struct Decimal {
    uint64_t digits;
    int exponent; // Of the last digit.
} Decimal;

// The same digits, for a value that is not negative. The last is not a zero, unless the value is.
Decimal shortest_decimal(double value, uint32_t width);

#endif
