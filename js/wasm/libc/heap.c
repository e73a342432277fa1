#include "heap.h"

#include <stdint.h>
#include <string.h>

void *malloc(size_t size);
void free(void *memory);
void *realloc(void *memory, size_t size);

typedef struct Header {
    _Alignas(16) size_t size;
} Header;

enum { PAGE_BYTES = 1 << 16 };

extern Header __heap_base; // NOLINT(bugprone-reserved-identifier): the linker's name.
static Header *next = &__heap_base;

void empty_heap(void) {
    next = &__heap_base;
}

void *malloc(size_t size) {
    Header *block = next;
    uint64_t pages = ((uint64_t)(uintptr_t)block + 2 * sizeof *block + size) / PAGE_BYTES + 1;
    size_t present = __builtin_wasm_memory_size(0);
    if (pages > present && __builtin_wasm_memory_grow(0, (size_t)pages - present) == SIZE_MAX)
        return NULL;
    block->size = size;
    next += 1 + (size + sizeof *block - 1) / sizeof *block;
    return block + 1;
}

void free(void *memory) {
    (void)memory;
}

// A block that moves doubles, since a list of options grows by one item at a time.
void *realloc(void *memory, size_t size) {
    size_t old_size = memory ? ((Header *)memory - 1)->size : 0;
    if (memory && size <= old_size)
        return memory;
    void *larger = malloc(size > 2 * old_size ? size : 2 * old_size);
    return larger && memory ? memcpy(larger, memory, old_size) : larger;
}
