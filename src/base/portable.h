// What C11 leaves to the compiler: attributes, bit scans and unaligned loads.
#ifndef KRAIT_BASE_PORTABLE_H
#define KRAIT_BASE_PORTABLE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#ifdef _MSC_VER
#include <intrin.h>
#endif

#ifdef __GNUC__
#if defined(__MINGW32__) && !defined(__clang__)
#define FORMAT(index) __attribute__((format(gnu_printf, index, (index) + 1)))
#else
#define FORMAT(index) __attribute__((format(printf, index, (index) + 1)))
#endif
#define COLD __attribute__((cold, noinline))
#define NEVER_INLINE __attribute__((noinline))
#define INLINE_AT_ANY_SIZE inline __attribute__((always_inline))
#ifdef __OPTIMIZE_SIZE__
#define ALWAYS_INLINE inline
#else
#define ALWAYS_INLINE INLINE_AT_ANY_SIZE
#endif
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define PUBLIC __attribute__((visibility("default")))
#else
#define FORMAT(index)
#define COLD
#define NEVER_INLINE
#define INLINE_AT_ANY_SIZE inline
#define ALWAYS_INLINE inline
#define UNLIKELY(condition) (condition)
#define PUBLIC
#endif

#define COUNT_OF(array) ((uint32_t)(sizeof(array) / sizeof((array)[0])))

// The index of the lowest set bit. There must be one.
static inline uint32_t lowest_bit(uint64_t bits) {
#ifdef _MSC_VER
    unsigned long index;
    _BitScanForward64(&index, bits);
    return index;
#else
    return (uint32_t)__builtin_ctzll(bits);
#endif
}

static inline uint32_t highest_bit(uint64_t bits) {
#ifdef _MSC_VER
    unsigned long index;
    _BitScanReverse64(&index, bits);
    return index;
#else
    return 63 - (uint32_t)__builtin_clzll(bits);
#endif
}

// Eight bytes with the first in the lowest place, on any machine.
static inline uint64_t load_little_endian(const char *bytes) {
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    word = __builtin_bswap64(word);
#endif
    return word;
}

static inline void store_little_endian(char *bytes, uint64_t word) {
    word = load_little_endian((const char *)&word);
    memcpy(bytes, &word, sizeof word);
}

static inline uint32_t smaller_of(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

static inline uint32_t larger_of(uint32_t a, uint32_t b) {
    return a > b ? a : b;
}

static inline bool is_power_of_two(uint64_t value) {
    return value && !(value & (value - 1));
}

// For a constant size. GCC would make one memset a `rep stos`, which is slow to start.
static ALWAYS_INLINE void clear_bytes(void *bytes, size_t size) {
    enum { PIECE = 64 };
    for (size_t at = 0; at + PIECE <= size; at += PIECE)
        memset((char *)bytes + at, 0, PIECE);
    memset((char *)bytes + size / PIECE * PIECE, 0, size % PIECE);
}

// `alignment` is a power of two.
static inline uint64_t round_up(uint64_t value, uint64_t alignment) {
    return (value + alignment - 1) & ~(alignment - 1);
}

#endif
