// malloc as a stack. Every block is freed by the end of a call, so one that is freed out of order
// need only wait for those above it.
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

void *malloc(size_t size);
void free(void *memory);
void *realloc(void *memory, size_t size);

typedef struct Header {
    _Alignas(16) struct Header *below;
    size_t size;
    bool is_free;
} Header;

enum { PAGE_BYTES = 1 << 16 };

extern Header __heap_base; // NOLINT(bugprone-reserved-identifier): the linker's name.
static Header *top;

static Header *end_of(Header *block) {
    return block + 1 + (block->size + sizeof *block - 1) / sizeof *block;
}

void *malloc(size_t size) {
    Header *block = top ? end_of(top) : &__heap_base;
    uint64_t pages = ((uint64_t)(uintptr_t)block + 2 * sizeof *block + size) / PAGE_BYTES + 1;
    size_t present = __builtin_wasm_memory_size(0);
    if (pages > present && __builtin_wasm_memory_grow(0, (size_t)pages - present) == SIZE_MAX)
        return NULL;
    *block = (Header){top, size, false};
    top = block;
    return block + 1;
}

void free(void *memory) {
    if (memory)
        ((Header *)memory - 1)->is_free = true;
    while (top && top->is_free)
        top = top->below;
}

// A block that moves doubles, since a list of options grows by one item at a time.
void *realloc(void *memory, size_t size) {
    size_t old_size = memory ? ((Header *)memory - 1)->size : 0;
    if (memory && size <= old_size)
        return memory;
    void *larger = malloc(size > 2 * old_size ? size : 2 * old_size);
    if (larger && memory) {
        memcpy(larger, memory, old_size);
        free(memory);
    }
    return larger;
}
