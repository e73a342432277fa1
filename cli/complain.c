#include "complain.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

// The bytes of the UTF-8 character at `text`, or zero for a control character or a stray byte.
static size_t printable_size(const unsigned char *text) {
    if (*text < 0xC2 || *text > 0xF4)
        return *text >= ' ' && *text < 0x7F;
    size_t size = 2U + (*text >= 0xE0) + (*text >= 0xF0);
    for (size_t index = 1; index < size; index++)
        if (text[index] >> 6 != 2)
            return 0;
    return *text == 0xC2 && text[1] < 0xA0 ? 0 : size;
}

static void print_line(const char *severity, char *line) {
    // A file name must not be able to drive the terminal.
    for (char *at = line; *at;) {
        size_t size = printable_size((const unsigned char *)at);
        if (size)
            at += size;
        else
            *at++ = '?';
    }
    fprintf(stderr, "krait: %s: %s\n", severity, line);
}

bool complain(const char *format, ...) {
    char line[8192];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    print_line("error", line);
    return false;
}

void warn_about(const char *path, const char *problem) {
    char line[8192];
    snprintf(line, sizeof line, "'%s' %s", path, problem);
    print_line("warning", line);
}

void *resize(void *block, size_t size) {
    void *resized = realloc(block, size);
    if (!resized) {
        complain("out of memory");
        exit(EXIT_FAILURE);
    }
    return resized;
}
