#include "operations.h"

#include <math.h>

enum {
    SATURATE = 7,
    IS_NAN = 8,
    IS_INFINITE = 9,
    IS_FINITE = 10,
    REVERSE_BITS = 30,
    COUNT_BITS = 31,
    FIRST_BIT_LOW = 32,
    FIRST_BIT_HIGH = 33,
    FIRST_BIT_SIGNED_HIGH = 34,
    FLOAT_MAX = 35,
    FLOAT_MIN = 36,
    SIGNED_MAX = 37,
    SIGNED_MIN = 38,
    UNSIGNED_MAX = 39,
    UNSIGNED_MIN = 40,
    FLOAT_MULTIPLY_ADD = 46,
    SIGNED_MULTIPLY_ADD = 48,
    UNSIGNED_MULTIPLY_ADD = 49,
    DOT2 = 54,
    DOT4 = 56,
    BARRIER = 80,
    THREAD_ID = 93,
    LAST_ID = 96,
    TO_HALF = 130,
    FROM_HALF = 131
};

enum { MOST_OPERANDS = 8 };

static float fraction(float value) {
    return value - floorf(value);
}

static float inverse_root(float value) {
    return 1 / sqrtf(value);
}

static float (*const functions[])(float) = {
    [6] = fabsf, [12] = cosf, sinf,  tanf,  acosf,        asinf,      atanf,  coshf, sinhf, tanhf,
    exp2f,       fraction,    log2f, sqrtf, inverse_root, nearbyintf, floorf, ceilf, truncf};

// Counted from the top.
static uint32_t first_high_bit(uint32_t bits) {
    return bits ? (uint32_t)__builtin_clz(bits) : UINT32_MAX;
}

static Word compute_bits(uint32_t operation, const Word *in) {
    Word first = in[0];
    Word second = in[1];
    switch (operation) {
    case REVERSE_BITS: return (Word){__builtin_bitreverse32(first.bits)};
    case COUNT_BITS: return (Word){(uint32_t)__builtin_popcount(first.bits)};
    case FIRST_BIT_LOW: return (Word){(uint32_t)__builtin_ffs(first.integer) - 1};
    case FIRST_BIT_HIGH: return (Word){first_high_bit(first.bits)};
    case FIRST_BIT_SIGNED_HIGH:
        return (Word){first_high_bit(first.integer < 0 ? ~first.bits : first.bits)};
    case SIGNED_MAX: return first.integer > second.integer ? first : second;
    case SIGNED_MIN: return first.integer < second.integer ? first : second;
    case UNSIGNED_MAX: return first.bits > second.bits ? first : second;
    case UNSIGNED_MIN: return first.bits < second.bits ? first : second;
    case SIGNED_MULTIPLY_ADD:
    case UNSIGNED_MULTIPLY_ADD: return (Word){first.bits * second.bits + in[2].bits};
    case TO_HALF: return (Word){(Word){.half = (_Float16)first.real}.bits & UINT16_MAX};
    case FROM_HALF: return (Word){.real = (float)first.half};
    default:
        if (operation != BARRIER && (operation < THREAD_ID || operation > LAST_ID))
            give_up("unsupported: the DXIL operation", operation);
        return (Word){0};
    }
}

static float dot(const float *in, uint32_t count) {
    float sum = 0;
    for (uint32_t i = 0; i < count; i++)
        sum += in[i] * in[count + i];
    return sum;
}

Word compute(uint32_t operation, const Word *operands, uint32_t size) {
    float in[MOST_OPERANDS];
    for (uint32_t i = 0; i < MOST_OPERANDS; i++)
        in[i] = size == 2 ? (float)operands[i].half : operands[i].real;
    float result = 0;
    switch (operation) {
    case IS_NAN: return (Word){isnan(in[0]) != 0};
    case IS_INFINITE: return (Word){isinf(in[0]) != 0};
    case IS_FINITE: return (Word){isfinite(in[0]) != 0};
    case SATURATE: result = fminf(fmaxf(in[0], 0), 1); break;
    case FLOAT_MAX: result = fmaxf(in[0], in[1]); break;
    case FLOAT_MIN: result = fminf(in[0], in[1]); break;
    case FLOAT_MULTIPLY_ADD: result = in[0] * in[1] + in[2]; break;
    default:
        if (operation >= DOT2 && operation <= DOT4)
            result = dot(in, operation - DOT2 + 2);
        else if (operation < sizeof functions / sizeof *functions && functions[operation])
            result = functions[operation](in[0]);
        else
            return compute_bits(operation, operands);
    }
    return size == 2 ? (Word){.half = (_Float16)result} : (Word){.real = result};
}
