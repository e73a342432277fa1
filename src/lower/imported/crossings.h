// What crosses one side of a stage's interface, in WGSL's terms: a scalar or a vector at each
// location, and the builtins. Matrices, arrays and structures are taken apart, and what shares a
// location by components is put together.
#ifndef KRAIT_LOWER_IMPORTED_CROSSINGS_H
#define KRAIT_LOWER_IMPORTED_CROSSINGS_H

#include "ir/builder.h"

typedef struct Crossing {
    Member member;
    uint32_t place;      // Its builtin, or its location and blend source, as one number.
    uint32_t components; // The set that is taken.
    Value value;         // An input's, in its entry point.
} Crossing;

typedef struct Crossings {
    Module *module;
    krait_stage stage;
    Space space;
    ARRAY(Crossing) items;
    uint8_t slots[256]; // A hash table of them by place, counted from 1.
} Crossings;

// Empties them, for another entry point. At first they must be zeroed.
void start_crossings(Crossings *crossings, krait_stage stage);

// Adds a variable's crossings, or refuses a builtin that WebGPU lacks.
void add_crossings(Crossings *crossings, GlobalId id);

// Refuses those of dual-source blending, if WGSL would.
void check_blend_sources(const Crossings *crossings);

Parameter crossing_parameter(const Crossings *crossings, uint32_t index);

// An input variable's value, once the crossings have theirs.
Value gather_input(const Crossings *crossings, Builder *b, GlobalId id);

// The crossing that is just this variable, counted from 1, or else zero.
uint32_t whole_crossing(const Crossings *crossings, GlobalId id);

// `result` points to the outputs: a structure of them, or the only one.
Value crossing_pointer(Builder *b, Value result, uint32_t crossing);

// Stores each part of an output variable's value in its crossing.
void scatter_output(const Crossings *crossings, Builder *b, Value result, GlobalId id, Value value);

#endif
