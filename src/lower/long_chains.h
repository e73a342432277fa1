// Each `else if` is a level of nesting to SPIR-V, to Chromium, and to any printer whose condition
// needs a statement. So a long chain goes on after its end:
//
//     if a { } else if b { } else { pending = true; }
//     if pending { pending = false; if c { } else ... }
#ifndef KRAIT_LOWER_LONG_CHAINS_H
#define KRAIT_LOWER_LONG_CHAINS_H

#include "ir/module.h"

// For a module that `may_have_long_chains`.
void split_long_chains(Module *module);

#endif
