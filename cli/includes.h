// The files that a GLSL shader needs besides itself: what it includes, and the stage it links with.
#ifndef KRAIT_CLI_INCLUDES_H
#define KRAIT_CLI_INCLUDES_H

#include "input.h"
#include "output.h"

typedef struct Includes {
    const Settings *settings;
    Input *files; // Each once. The names are ours to free.
    size_t count;
    krait_source linked;
} Includes;

// Points the options at `includes`, and reads any linked stage, or complains. Free it either way.
bool open_includes(Includes *includes, const Settings *settings, krait_options *options);
void free_includes(Includes *includes);

// A rule for Make and Ninja: the outputs depend on the input and on every file that was read.
// Free the result. It is NULL, after a complaint, if some path cannot be written there.
char *dependency_rule(const Includes *includes, const Input *input, const Output *outputs,
                      size_t count);

#endif
