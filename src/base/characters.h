// UTF-8, and what a terminal makes of a code point.
#ifndef KRAIT_BASE_CHARACTERS_H
#define KRAIT_BASE_CHARACTERS_H

#include "base/portable.h"

enum { NO_CHARACTER = 0x110000, BYTE_ORDER_MARK = 0xFEFF };

typedef struct Character {
    uint32_t code; // NO_CHARACTER for a byte that starts no valid sequence.
    uint32_t size; // In bytes; at least one.
} Character;

// The text must end in a NUL, which stops a sequence that is cut short.
Character read_character(const char *text);

// WGSL #blankspace-and-line-breaks. A carriage return and a line feed together are one break.
static inline bool is_line_break(uint32_t code) {
    return (code >= '\n' && code <= '\r') || code == 0x85 || code == 0x2028 || code == 0x2029;
}

// A control character, or a stray byte, which a terminal may take for one.
static inline bool is_control_code(uint32_t code) {
    return code < ' ' || (code >= 0x7F && code < 0xA0) || code == NO_CHARACTER;
}

// It would steer a terminal, reorder the text around it, or not show at all.
bool is_unprintable(uint32_t code);

// The columns that a printable character takes: 0, 1 or 2.
uint32_t display_width(uint32_t code);

#endif
