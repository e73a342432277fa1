// Which of a function's instructions are needed, and what those do with each value.
#ifndef KRAIT_LOWER_LIVENESS_H
#define KRAIT_LOWER_LIVENESS_H

#include "ir/module.h"

// Of a variable.
enum {
    IS_READ = 1 << 0,
    IS_ASSIGNED = 1 << 1, // By a store of the whole.
    // Without this it is only a name: it gets one value, whole, and is read only after that.
    NEEDS_MEMORY = 1 << 2
};

// For a pointer, the uses of those that lead on from it count too.
typedef struct ValueUses {
    uint32_t count;
    Value last;
    uint32_t flags;
} ValueUses;

// By value.
typedef struct Liveness {
    ValueUses *uses;
    bool *is_dropped;
    uint32_t dropped_count;
    uint32_t dropped_parts; // Those of them that only join parts, or pick some by constants.
    bool has_mere_names;    // Some variable that stays does not need memory.
} Liveness;

// It drops what nothing needs, and variables that are only written.
Liveness find_liveness(Context *context, const Function *function);

#endif
