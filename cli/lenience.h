// Mistakes that naga-cli lets through, because they cannot reach what it writes. A script that has
// one must still run, so here they are warnings. With --dialect webgpu they are errors.
#ifndef KRAIT_CLI_LENIENCE_H
#define KRAIT_CLI_LENIENCE_H

#include "settings.h"

// Drops each macro that a later one replaces or that has no proper name, and the zeros before an
// override's @id.
void tidy_settings(Settings *settings);

// krait_write. An output that keeps its overrides, and a call with no output, can do without an
// override that does not suit the shader; the latter also without its entry point.
krait_result write_leniently(const krait_module *module, const krait_options *options);

#endif
