// Removes the pointer arguments that a target cannot pass.
//
// The callee is copied for each root and access path that it is called with. The copy rebuilds the
// pointer from the path's indices, which the caller evaluates and passes instead:
//
//     fn bump(p: ptr<storage, u32, read_write>) { *p += 1; }        bump(&grid[i].count);
//     fn bump(index: u32) { grid[index].count += 1; }               bump(i);
//
// A root that is a function's variable is still passed, as a pointer to all of it, and only once
// if several arguments lead into it. So copying in and out, as `inout` does, acts as a reference.
//
// Run it after `harden`, which then has clamped the indices. Buffer views are steps of a path too.
#ifndef KRAIT_LOWER_POINTER_PARAMETERS_H
#define KRAIT_LOWER_POINTER_PARAMETERS_H

#include "ir/module.h"

// Sets of SPACE_BIT. With neither, only pointers to whole function variables are passed, which
// suits SPIR-V. `inout` can also take a part of one, but no module-scope variable.
typedef struct PointerSettings {
    uint32_t whole_spaces; // A pointer to a whole variable may be passed.
    uint32_t part_spaces;  // Any pointer may be passed.
} PointerSettings;

// Paths can double at each level of calls. It is an error if the second and later copies of all
// functions together have more instructions than this.
enum { MOST_COPIED_INSTRUCTIONS = 1 << 20 };

void lower_pointer_parameters(Module *module, const PointerSettings *settings);

#endif
