// Drops the functions, variables, named constants and instructions that no entry point needs.
//
// What a host sees stays as it was. Every override remains, since a pipeline may set it. An entry
// point still mentions each resource, input and output that it did, so its automatic layout is the
// same. A module with no entry point is a library, and keeps its declarations.
#ifndef KRAIT_LOWER_COMPACT_H
#define KRAIT_LOWER_COMPACT_H

#include "lower/liveness.h"
#include "lower/rewrite.h"

void compact_module(Module *module);

// ---- The same in two halves, for a step that has other passes too. ----

typedef struct Compaction {
    Module *module;
    Liveness *functions;        // By id.
    FunctionId *last_mentioner; // By global: the last function that needs it.
    GlobalId *new_ids;
    bool moves_globals;
} Compaction;

// The code is out of date from this until these have run, with it as their settings. The second is
// needed only if it `moves_globals`.
Compaction begin_compacting(Module *module);
extern const Lowering unneeded_instructions;
extern const Lowering moved_globals;

// Whether the entry points mention every variable, and there is no named constant to drop. It may
// drop the functions that nothing calls.
bool uses_all_declarations(Module *module);

// Leaves the declarations alone, so the code stays valid until `unneeded_instructions` has run.
Compaction begin_compacting_bodies(Module *module);

#endif
