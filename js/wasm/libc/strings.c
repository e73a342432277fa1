// What wasi-libc does with long unrolled loops or with tables.
#include <stddef.h>

void *memcpy(void *restrict to, const void *restrict from, size_t size);
void *memset(void *memory, int byte, size_t size);
char *strstr(const char *text, const char *wanted);

// Each of these two builtins is one instruction.
void *memcpy(void *restrict to, const void *restrict from, size_t size) {
    return __builtin_memcpy(to, from, size);
}

void *memset(void *memory, int byte, size_t size) {
    return __builtin_memset(memory, byte, size);
}

char *strstr(const char *text, const char *wanted) {
    for (size_t size = __builtin_strlen(wanted); __builtin_strncmp(text, wanted, size) != 0; text++)
        if (!*text)
            return NULL;
    return (char *)text;
}
