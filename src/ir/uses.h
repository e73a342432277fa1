// Who uses what: the call graph, and the variables and overrides that an entry point reaches.
// Use is by mention, so code that cannot run counts too.
#ifndef KRAIT_IR_USES_H
#define KRAIT_IR_USES_H

#include "ir/module.h"

// The function, with its `references` filled in: where its GLOBAL, OVERRIDE and CALL instructions
// are. They are found once for each body.
const Function *references_of(Module *module, FunctionId id);

// Sets the module's `order` to the roots and all that they call. Recursion is an error.
void order_functions(Module *module, const FunctionId *roots, uint32_t count);

// A mention is an id with one of these.
#define MENTIONS_GLOBAL 0x00000000U
#define MENTIONS_OVERRIDE 0x40000000U
#define MENTIONS_FUNCTION 0x80000000U

// What a search reads in place of a function's body.
typedef struct Shortcut {
    uint32_t first, end; // In `mentions`.
    bool is_set;
    OpSet ops;
} Shortcut;

// Start one as all zeros, and reuse it for each entry point. Searches that prove long make
// shortcuts, so the functions before a root in the `order` must from then on stay as they are.
typedef struct Uses {
    IdArray globals;
    IdArray overrides; // Those that functions mention, not those that types or initializers do.
    OpSet ops;
    IdArray functions;    // The root first. Shortcuts leave some out,
    bool lists_functions; // unless this forbids them.

    IdArray stamps; // Which search last met each function, global and override, in that order.
    uint32_t search;
    uint64_t steps;            // Since shortcuts were last made.
    uint32_t flattened;        // So many in the `order` have one that mentions no function.
    ARRAY(Shortcut) shortcuts; // By function.
    IdArray mentions;
} Uses;

// Everything that `root` mentions, itself or through calls.
void find_uses(Module *module, FunctionId root, Uses *uses);

// Searches will take the `mentions` from `first` on for all that the function mentions.
Shortcut *set_shortcut(Module *module, Uses *uses, FunctionId id, uint32_t first);

#endif
