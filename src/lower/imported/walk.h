// Copying a function costs more than most lowerings do, so those of an imported module share one
// walk. Each changes the variables that it owns, and joins the walk to mend their uses. Until that
// is finished the code is out of date: a lowering that needs it whole finishes the walk first.
#ifndef KRAIT_LOWER_IMPORTED_WALK_H
#define KRAIT_LOWER_IMPORTED_WALK_H

#include "lower/rewrite.h"

typedef struct SharedWalk {
    Module *module;
    Pass passes[MOST_PASSES];
    uint32_t count;
    struct StoredTypes *stored_types; // See forget_awkward_layouts, which must wait for the walk.
} SharedWalk;

// The settings must last until the walk is finished.
static inline void join_walk(SharedWalk *walk, const Lowering *lowering, const void *settings) {
    walk->passes[walk->count++] = (Pass){lowering, settings};
}

void finish_walk(SharedWalk *walk);

#endif
