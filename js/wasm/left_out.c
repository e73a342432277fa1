// The SPIR-V module links this in place of the library's own, which brings the range analysis with
// it. A browser checks the bounds of WGSL itself.
#include "lower/harden.h"

void zero_outside_bounds(Module *module) {
    fail(module->context, span_at(NOWHERE), "this build has no read-zero-skip-write policy");
}
