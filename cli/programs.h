// Other people's programs, for --spirv-val, --spirv-opt and --dxc.
#ifndef KRAIT_CLI_PROGRAMS_H
#define KRAIT_CLI_PROGRAMS_H

#include "output.h"

// Runs those that the settings ask for on an output's draft, or complains.
bool run_programs(const Settings *settings, const Output *output);

// Puts the files that they made in place if `ok`, and otherwise removes them. Returns the new `ok`.
bool finish_programs(const Settings *settings, const Output *output, bool ok);

#endif
