// OPS(OP_ADD, OP_LOAD) initialises a constant OpSet, from a list of up to 32 operations.
#ifndef KRAIT_IR_OP_LISTS_H
#define KRAIT_IR_OP_LISTS_H

#include "ir/operations.h"

_Static_assert(sizeof(OpSet) == 4 * sizeof(uint64_t), "OPS names each word of a set");

#define OPS(...)                                                                         \
    PADDED_OPS_LIST(__VA_ARGS__, EIGHT_BLANKS, EIGHT_BLANKS, EIGHT_BLANKS, EIGHT_BLANKS, \
                    EIGHT_BLANKS)
#define EIGHT_BLANKS 999, 999, 999, 999, 999, 999, 999, 999
#define PADDED_OPS_LIST(...)                                                     \
    {                                                                            \
        {                                                                        \
            OPS_0(0, __VA_ARGS__), OPS_0(1, __VA_ARGS__), OPS_0(2, __VA_ARGS__), \
                OPS_0(3, __VA_ARGS__)                                            \
        }                                                                        \
    }

// One word of the set, eight operations at a time. A list that is too long divides by zero.
#define OPS_0(word, a, b, c, d, e, f, g, h, ...) \
    EIGHT_OPS(word, a, b, c, d, e, f, g, h) | OPS_8(word, __VA_ARGS__)
#define OPS_8(word, a, b, c, d, e, f, g, h, ...) \
    EIGHT_OPS(word, a, b, c, d, e, f, g, h) | OPS_16(word, __VA_ARGS__)
#define OPS_16(word, a, b, c, d, e, f, g, h, ...) \
    EIGHT_OPS(word, a, b, c, d, e, f, g, h) | OPS_24(word, __VA_ARGS__)
#define OPS_24(word, a, b, c, d, e, f, g, h, blank, ...) \
    EIGHT_OPS(word, a, b, c, d, e, f, g, h) / ((blank) / 999)
#define EIGHT_OPS(word, a, b, c, d, e, f, g, h)                                           \
    (OP_IN(word, a) | OP_IN(word, b) | OP_IN(word, c) | OP_IN(word, d) | OP_IN(word, e) | \
     OP_IN(word, f) | OP_IN(word, g) | OP_IN(word, h))
#define OP_IN(word, op) ((uint64_t)((op) / 64 == (word)) << (op) % 64)

#endif
