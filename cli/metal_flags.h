// The flags that fill in krait_msl_options.
#ifndef KRAIT_CLI_METAL_FLAGS_H
#define KRAIT_CLI_METAL_FLAGS_H

#include "flags.h"

bool add_entry_slot(Settings *settings, Value value);
bool add_argument_group(Settings *settings, Value value);
bool add_inline_sampler(Settings *settings, Value value);
bool add_vertex_buffer(Settings *settings, Value value);

void free_metal_options(krait_msl_options *options);

#endif
