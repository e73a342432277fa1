#include "base/digits.h"

#include "base/numbers.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

// All at once, with the first in the lowest byte: in two halves, then four pairs, then eight.
static uint64_t eight_digits(uint32_t number) {
    uint64_t halves = number / 10000 | (uint64_t)(number % 10000) << 32;
    uint64_t high = halves * 10486 >> 20 & 0x7F0000007F;
    uint64_t pairs = high | (halves - high * 100) << 16;
    uint64_t tens = pairs * 103 >> 10 & 0x000F000F000F000F;
    return tens | (pairs - tens * 10) << 8;
}

char *write_long_digits(char *text, uint64_t number) {
    enum { NINE_DIGITS = 100000000 };
    uint64_t digits = eight_digits((uint32_t)(number % NINE_DIGITS));
    uint32_t zeros = 0;
    if (UNLIKELY(number >= NINE_DIGITS))
        text = write_long_digits(text, number / NINE_DIGITS);
    else
        zeros = lowest_bit(digits | (uint64_t)1 << 56) / 8;
    store_little_endian(text, (digits | 0x3030303030303030) >> zeros * 8);
    return text + 8 - zeros;
}

// Within a few units in the last place.
static double power_of_ten(int exponent) {
    static const double small[] = {1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7};
    static const double large[] = {1e-32, 1e-24, 1e-16, 1e-8, 1e0,  1e8,
                                   1e16,  1e24,  1e32,  1e40, 1e48, 1e56};
    uint32_t index = (uint32_t)(exponent + 32);
    return large[index / 8] * small[index % 8];
}

static double power_of_two(int exponent) {
    return bits_to_double((uint64_t)(exponent + 1023) << 52);
}

// The whole numbers in (above, most], times 10^exponent, all read back as the value.
typedef struct Interval {
    uint64_t above, most, unit;
    int exponent;
} Interval;

// If a whole number stays inside. That cannot be predicted, so it takes no branch.
static ALWAYS_INLINE void drop_digits(Interval *interval, uint32_t divisor, int count) {
    uint64_t above = interval->above / divisor;
    uint64_t most = interval->most / divisor;
    uint64_t if_dropped = -(uint64_t)(above != most);
    interval->above ^= (interval->above ^ above) & if_dropped;
    interval->most ^= (interval->most ^ most) & if_dropped;
    interval->unit *= 1 + ((divisor - 1) & if_dropped);
    interval->exponent += count * (above != most);
}

// A double has bits to spare for a narrower float. Scale the span that rounds to the value up to
// ten digits or more, and drop digits while a whole number stays inside. The span's ends are left
// out, by a margin that covers our rounding errors and those of a reader that rounds twice.
static Decimal shortest_narrow(double value, uint32_t width) {
    const double margin = 1e-4;
    uint64_t bits = double_to_bits(value);
    int binary = (int)(bits >> 52) - 1023;
    int least = width == 16 ? -14 : -126;
    double up = power_of_two((binary < least ? least : binary) - (width == 16 ? 11 : 24));
    double down = bits << 12 == 0 && binary > least ? up / 2 : up;
    if (value == FLT_MAX) // WGSL refuses a literal beyond it, even one that would round to it.
        up = 0;

    int shift = 9 - ((binary + 1000) * 1233 >> 12) + 301; // log10(2) is about 1233 / 4096.
    double scale = power_of_ten(shift);
    Interval interval = {(uint64_t)(int64_t)((value - down) * scale + margin),
                         (uint64_t)(int64_t)((value + up) * scale - margin), 1, -shift};
    drop_digits(&interval, 100000000, 8);
    drop_digits(&interval, 10000, 4);
    drop_digits(&interval, 100, 2);
    drop_digits(&interval, 10, 1);

    uint64_t nearest = interval.most;
    if (interval.most - interval.above > 1) {
        nearest = (uint64_t)llround(value * scale / (double)interval.unit);
        nearest = nearest > interval.most ? interval.most : nearest;
        nearest = nearest <= interval.above ? interval.above + 1 : nearest;
    }
    return (Decimal){nearest, interval.exponent};
}

// The locale changes only the point, which is skipped.
COLD static Decimal shortest_double(double value) {
    char text[MOST_NUMBER_LENGTH + 16];
    int decimals = 0;
    for (; decimals <= 16; decimals++) {
        (void)snprintf(text, sizeof text, "%.*e", decimals, value);
        if (decimals == 16 || strtod(text, NULL) == value)
            break;
    }
    Decimal decimal = {0};
    const char *next = text;
    for (; *next != 'e'; next++)
        if (is_digit(*next))
            decimal.digits = decimal.digits * 10 + (uint64_t)(*next - '0');
    decimal.exponent = (int)strtol(next + 1, NULL, 10) - decimals;
    return decimal;
}

// Moves the digits before `point` back by one, into the room that was left for them.
static void insert_point(char *text, int point) {
    for (int i = 0; i < point; i++)
        text[i] = text[i + 1];
    text[point] = '.';
}

static char *write_decimal(char *text, Decimal decimal) {
    char *end = write_digits(text + 1, decimal.digits);
    int count = (int)(end - text) - 1;
    int point = count + decimal.exponent;
    if (point > 0 && point < count) {
        insert_point(text, point);
        return end;
    }
    if (point <= 0 && point > -4) {
        memcpy(text, "0.000000", 8); // NOLINT(bugprone-not-null-terminated-result)
        return write_digits(text + 2 - point, decimal.digits);
    }
    insert_point(text, 1);
    end -= count == 1;
    *end++ = 'e';
    if (point < 1)
        *end++ = '-';
    return write_digits(end, (uint64_t)abs(point - 1));
}

static bool is_short_whole_number(double value) {
    return value < 1e10 && value == (double)(int64_t)value;
}

Decimal shortest_decimal(double value, uint32_t width) {
    if (!is_short_whole_number(value))
        return width == 64 ? shortest_double(value) : shortest_narrow(value, width);
    Decimal decimal = {(uint64_t)(int64_t)value};
    for (; decimal.digits && decimal.digits % 10 == 0; decimal.digits /= 10)
        decimal.exponent++;
    return decimal;
}

char *write_float(char *text, double value, uint32_t width) {
    *text = '-';
    text += double_to_bits(value) >> 63;
    value = fabs(value);
    if (is_short_whole_number(value)) {
        text = write_digits(text, (uint64_t)(int64_t)value);
        text[0] = '.';
        text[1] = '0';
        return text + 2;
    }
    return write_decimal(text, shortest_decimal(value, width));
}
