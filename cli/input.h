// Reading a shader from a file or from standard input.
#ifndef KRAIT_CLI_INPUT_H
#define KRAIT_CLI_INPUT_H

#include "settings.h"

typedef struct Input {
    const char *name;
    const Format *format;
    char *data;
    size_t size;
} Input;

// Reads `path`, or standard input for "-", or complains. Free `data` either way.
bool read_input(Input *input, const char *path, const Settings *settings);

// For a shader that could not be parsed: warns if it has the signs of another language only.
void suggest_language(const Input *input);

// Reads a whole file as text with a NUL after it, or complains. Free the result.
char *read_text_file(const char *path);

#endif
