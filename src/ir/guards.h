// The comparisons of integers that must have held for control to reach an instruction.
//
//     if i < n { HERE }        if i >= n { return; } HERE        while i < n && busy { HERE }
//
// What `&&`, `||` and `?:` test does not guard their own operands, since HLSL 2018 evaluates both.
// Nor does a test that leads to `discard`, after which Metal may go on.
#ifndef KRAIT_IR_GUARDS_H
#define KRAIT_IR_GUARDS_H

#include "ir/constants.h"

// lesser < greater, or lesser <= greater, for scalars of one type.
typedef struct Guard {
    Value lesser, greater;
    bool is_strict;
    bool is_unnamed; // For the asker to set, once it has seen through the names of both.
} Guard;

typedef struct GuardScope {
    Value opening, divider; // The bracket, and its ELSE once that is behind us.
    uint32_t outer_count;   // Of the guards that hold outside it.
} GuardScope;

// A bracket that yields `first && second` or `first || second`.
typedef struct Junction {
    Value end, first, second;
    bool is_conjunction;
} Junction;

// Start one as all zeros. To reuse it for another body, set `position` to zero.
typedef struct Guards {
    Value position;
    ARRAY(Guard) held; // The latest last.
    ARRAY(GuardScope) scopes;
    ARRAY(Junction) junctions;
} Guards;

// Walks on to `position`, so asking about instructions in their order costs one walk in all.
void find_guards(Module *module, const Instruction *code, Value position, Guards *guards);

#endif
