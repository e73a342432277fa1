// The searches that wasi-libc makes with tables. Ours are of short texts.
#include <string.h>

char *strstr(const char *text, const char *wanted) {
    for (size_t size = strlen(wanted); strncmp(text, wanted, size) != 0; text++)
        if (!*text)
            return NULL;
    return (char *)text;
}
