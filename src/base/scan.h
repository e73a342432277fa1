// Skipping runs of characters, sixteen at a time where the machine can.
//
// Each returns the first byte that is not of its kind. A NUL is of no kind, and the text must have
// a source's padding after it.
#ifndef KRAIT_BASE_SCAN_H
#define KRAIT_BASE_SCAN_H

#include "base/portable.h"

static inline bool is_name_character(char character) {
    uint32_t code = (uint8_t)character;
    return (code | 0x20) - 'a' < 26 || code - '0' < 10 || code == '_';
}

enum { BLOCK_BYTES = 64 };

#ifdef __SSE2__
#include <emmintrin.h>
#define SCANS_IN_VECTORS

typedef __m128i Bytes;

#define EVERY_BYTE(value) _mm_set1_epi8((char)(value))
#define LOAD_BYTES(text) _mm_loadu_si128((const Bytes *)(text))
#define JOIN_HALVES(low, high) _mm_set_epi64x((int64_t)(high), (int64_t)(low))
#define ADD_BYTES _mm_add_epi8
#define EITHER _mm_or_si128
#define ARE_EQUAL _mm_cmpeq_epi8
#define ARE_GREATER _mm_cmpgt_epi8
#define TOP_BITS(bytes) ((uint32_t)_mm_movemask_epi8(bytes))
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
#define SCANS_IN_VECTORS

typedef v128_t Bytes;

#define EVERY_BYTE(value) wasm_i8x16_splat((int8_t)(value))
#define LOAD_BYTES wasm_v128_load
#define JOIN_HALVES wasm_u64x2_make
#define ADD_BYTES wasm_i8x16_add
#define EITHER wasm_v128_or
#define ARE_EQUAL wasm_i8x16_eq
#define ARE_GREATER wasm_i8x16_gt
#define TOP_BITS wasm_i8x16_bitmask
#endif

#ifdef SCANS_IN_VECTORS
static INLINE_AT_ANY_SIZE Bytes bytes_between(Bytes bytes, char first, char last) {
    Bytes from_lowest = ADD_BYTES(bytes, EVERY_BYTE(INT8_MIN - first));
    return ARE_GREATER(EVERY_BYTE(INT8_MIN + last - first + 1), from_lowest);
}

static INLINE_AT_ANY_SIZE Bytes are_ascii_blanks(Bytes bytes) {
    return EITHER(bytes_between(bytes, '\t', '\r'), ARE_EQUAL(bytes, EVERY_BYTE(' ')));
}

static INLINE_AT_ANY_SIZE Bytes are_name_starts(Bytes bytes) {
    Bytes letters = bytes_between(EITHER(bytes, EVERY_BYTE(0x20)), 'a', 'z');
    return EITHER(letters, ARE_EQUAL(bytes, EVERY_BYTE('_')));
}

static INLINE_AT_ANY_SIZE Bytes are_name_characters(Bytes bytes) {
    return EITHER(are_name_starts(bytes), bytes_between(bytes, '0', '9'));
}

static INLINE_AT_ANY_SIZE Bytes are_underscores(Bytes bytes) {
    return ARE_EQUAL(bytes, EVERY_BYTE('_'));
}

static INLINE_AT_ANY_SIZE Bytes are_printable_ascii(Bytes bytes) {
    return ARE_GREATER(bytes, EVERY_BYTE(' ' - 1));
}

static INLINE_AT_ANY_SIZE Bytes are_beyond_ascii(Bytes bytes) {
    return bytes;
}

static INLINE_AT_ANY_SIZE Bytes are_word_characters(Bytes bytes) {
    return EITHER(are_name_characters(bytes), are_beyond_ascii(bytes));
}

static INLINE_AT_ANY_SIZE const char *skip_run(const char *text, Bytes (*belong)(Bytes)) {
    for (;; text += sizeof(Bytes)) {
        Bytes bytes = LOAD_BYTES(text);
        uint32_t others = TOP_BITS(belong(bytes)) ^ 0xFFFF;
        if (!UNLIKELY(others == 0))
            return text + lowest_bit(others);
    }
}

static INLINE_AT_ANY_SIZE uint64_t mark_block(const char *text, Bytes (*belong)(Bytes)) {
    uint64_t marks = 0;
    for (uint32_t i = 0; i < BLOCK_BYTES; i += sizeof(Bytes)) {
        Bytes bytes = LOAD_BYTES(text + i);
        marks |= (uint64_t)TOP_BITS(belong(bytes)) << i;
    }
    return marks;
}

// Sixteen bytes that have been loaded in two halves, for a text with less padding.
static INLINE_AT_ANY_SIZE uint32_t mark_halves(uint64_t low, uint64_t high,
                                               Bytes (*belong)(Bytes)) {
    return TOP_BITS(belong(JOIN_HALVES(low, high)));
}
#else
static inline bool are_ascii_blanks(char character) {
    return character == ' ' || (character >= '\t' && character <= '\r');
}

static inline bool are_name_starts(char character) {
    return is_name_character(character) && character > '9';
}

static inline bool are_name_characters(char character) {
    return is_name_character(character);
}

static inline bool are_underscores(char character) {
    return character == '_';
}

static inline bool are_printable_ascii(char character) {
    return (int8_t)character >= ' ';
}

static inline bool are_beyond_ascii(char character) {
    return character & 0x80;
}

static inline bool are_word_characters(char character) {
    return is_name_character(character) || are_beyond_ascii(character);
}

static ALWAYS_INLINE const char *skip_run(const char *text, bool (*belongs)(char)) {
    while (belongs(*text))
        text++;
    return text;
}

static ALWAYS_INLINE uint64_t mark_block(const char *text, bool (*belongs)(char)) {
    uint64_t marks = 0;
    for (uint32_t i = 0; i < BLOCK_BYTES; i++)
        marks |= (uint64_t)belongs(text[i]) << i;
    return marks;
}

static ALWAYS_INLINE uint32_t mark_halves(uint64_t low, uint64_t high, bool (*belongs)(char)) {
    uint32_t marks = 0;
    for (uint32_t i = 0; i < 16; i++)
        marks |= (uint32_t)belongs((char)((i < 8 ? low : high) >> i % 8 * 8)) << i;
    return marks;
}
#endif

// Spaces, tabs and line breaks.
static inline const char *skip_ascii_blanks(const char *text) {
    return skip_run(text, are_ascii_blanks);
}

// ASCII letters, digits and underscores.
static inline const char *skip_name_characters(const char *text) {
    return skip_run(text, are_name_characters);
}

// From the space to DEL.
static inline const char *skip_printable_ascii(const char *text) {
    return skip_run(text, are_printable_ascii);
}

// Where tokens may start in the next bytes, a bit to a byte. A lexer that takes them from here need
// not finish one token before the processor can find the next.
typedef struct TextBlock {
    uint64_t starts; // The first of each run of name characters, and all else that is not blank.
    uint64_t gaps;   // What is no name character.
    uint64_t plain;  // The letters and underscores, if each name is all ASCII and ends at a gap.
    uint32_t size;   // It stops before a name that it would cut, unless that is all there is.
} TextBlock;

// `text` must not be within a name.
static ALWAYS_INLINE TextBlock scan_block(const char *text) {
    uint64_t names = mark_block(text, are_name_characters);
    uint64_t starts = ~(mark_block(text, are_ascii_blanks) | (names & names << 1));
    uint32_t last = highest_bit(~names | 1);
    bool is_plain = last && !mark_block(text, are_beyond_ascii);
    return (TextBlock){starts & (((uint64_t)2 << last) - 1), ~names,
                       is_plain ? mark_block(text, are_name_starts) : 0, last + 1};
}

#endif
