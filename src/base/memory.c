// The arena: a list of blocks that only grows, and is freed all at once. What is given back early
// becomes a hole, and holes are used up before another block is added.
#include "base/context.h"

#include <stdlib.h>

struct Block {
    Block *previous;
    size_t size;
};

struct Hole {
    Hole *next;
    size_t size;
};

#ifdef KRAIT_SANITIZE // ASan sees an overrun only when each allocation has a block of its own.
enum { HAS_LONE_BLOCKS = true };
#else
enum { HAS_LONE_BLOCKS = false };
#endif

enum { SMALLEST_HOLE = 128, SMALLEST_BLOCK = 2 << 10, LARGEST_SOURCE = 64 << 20 };
#define MEMORY_LIMIT ((size_t)1 << 30)

static void *allocate_with_malloc(void *user, size_t size) {
    (void)user;
    return malloc(size);
}

static void release_with_free(void *user, void *block, size_t size) {
    (void)user;
    (void)size;
    free(block);
}

Context *create_context(const krait_options *options, size_t size) {
    krait_allocator allocator = options->allocator;
    if (!allocator.allocate)
        allocator = (krait_allocator){allocate_with_malloc, release_with_free, NULL};
    size = (size_t)round_up(sizeof(Block) + sizeof(Context) + size, 16);
    Block *block = allocator.allocate(allocator.user, size);
    if (!block)
        return NULL;
    *block = (Block){NULL, size};
    Context *context = (Context *)(block + 1);
    *context = (Context){
        .next = (char *)block + round_up(sizeof(Block) + sizeof(Context), 8),
        .limit = (char *)block + size,
        .blocks = block,
        .total_size = size,
        .allocator = allocator,
        .options = options,
    };
    return context;
}

void destroy_context(Context *context) {
    krait_allocator allocator = context->allocator;
    if (!allocator.release)
        return;
    for (Block *block = context->blocks, *previous; block; block = previous) {
        previous = block->previous;
        allocator.release(allocator.user, block, block->size);
    }
}

COLD static _Noreturn void run_out_of_memory(Context *context) {
    context->out_of_memory = true;
    longjmp(*context->on_fatal, 1);
}

static char *add_block(Context *context, size_t size) {
    if (size > MEMORY_LIMIT || context->total_size + size > MEMORY_LIMIT)
        run_out_of_memory(context);
    size += sizeof(Block);
    Block *block = context->allocator.allocate(context->allocator.user, size);
    if (!block)
        run_out_of_memory(context);
    *block = (Block){context->blocks, size};
    context->blocks = block;
    context->total_size += size;
    return (char *)(block + 1);
}

static void keep_hole(Context *context, char *start, const char *end) {
    size_t size = (size_t)(end - start);
    if (size < SMALLEST_HOLE)
        return;
    uint32_t list = highest_bit(size / SMALLEST_HOLE);
    Hole *hole = (Hole *)start;
    *hole = (Hole){context->holes[list], size};
    context->holes[list] = hole;
    context->hole_sizes |= 1U << list;
}

// One of the smallest that fit, or NULL.
static Hole *take_hole(Context *context, size_t size) {
    uint32_t list = highest_bit(size / SMALLEST_HOLE | 1);
    if (!context->holes[list] || context->holes[list]->size < size) {
        uint32_t larger = context->hole_sizes >> list >> 1;
        if (!larger)
            return NULL;
        list += lowest_bit(larger) + 1;
    }
    Hole *hole = context->holes[list];
    context->holes[list] = hole->next;
    context->hole_sizes &= ~((uint32_t)!hole->next << list);
    return hole;
}

// A block adds an eighth, which keeps both the count of blocks and the unused end small.
static size_t next_block_size(const Context *context, size_t needed) {
    size_t usual = (size_t)round_up(SMALLEST_BLOCK + context->total_size / 8, 16);
    return needed > usual ? needed : usual;
}

// Later allocations come from the rest of what this finds, so that the latest can grow in place.
void *allocate_elsewhere(Context *context, size_t size) {
    if (HAS_LONE_BLOCKS || size > MEMORY_LIMIT)
        return add_block(context, size);
    keep_hole(context, context->returned, context->returned_end);
    context->returned = context->returned_end;
    Hole *hole = take_hole(context, size);
    size_t room = hole ? hole->size : next_block_size(context, size);
    char *memory = hole ? (char *)hole : add_block(context, room);
    keep_hole(context, context->next, context->limit);
    context->next = memory + size;
    context->limit = memory + room;
    return memory;
}

void give_back(Context *context, const void *memory, size_t size) {
    if (!size)
        return;
    char *start = (char *)memory;
#ifdef KRAIT_VERIFY
    memset(start, 0xDD, size);
#endif
    if (HAS_LONE_BLOCKS)
        return;
    char *end = start + round_up(size, 8);
    if (end == context->next) {
        context->next = start;
        return;
    }
    if (start != context->returned_end) {
        keep_hole(context, context->returned, context->returned_end);
        context->returned = start;
    }
    context->returned_end = end;
}

void shrink_allocation(Context *context, void *memory, size_t old_size, size_t new_size) {
    size_t kept = (size_t)round_up(new_size, 8);
    if (kept < old_size)
        give_back(context, (char *)memory + kept, old_size - kept);
}

void *allocate_zeroed(Context *context, size_t size) {
    // Most are small tables, and a fixed size takes memset no call and no branch.
    enum { SMALL = 128 };
    if (!HAS_LONE_BLOCKS && size <= SMALL && context->limit - context->next >= SMALL) {
        clear_bytes(context->next, SMALL);
        return allocate(context, size);
    }
    return memset(allocate(context, size), 0, size);
}

void *copy_bytes(Context *context, const void *bytes, size_t size) {
    void *copy = allocate(context, size);
    return size ? memcpy(copy, bytes, size) : copy;
}

static bool is_latest(const Context *context, const void *memory, size_t size) {
    return memory && (const char *)memory + round_up(size, 8) == context->next;
}

void *grow_items(Context *context, void *items, uint32_t *capacity, size_t needed, size_t size) {
    if (needed > MEMORY_LIMIT || (uint64_t)needed * size > MEMORY_LIMIT)
        run_out_of_memory(context);
    size_t old_size = *capacity * size;
    size_t count = larger_of(larger_of((uint32_t)needed, *capacity * 2), size > 32 ? 2 : 8);
    size_t new_size = (size_t)round_up(count * size, 8);
    *capacity = (uint32_t)count;
    if (is_latest(context, items, old_size) &&
        new_size <= (size_t)(context->limit - (char *)items)) {
        context->next = (char *)items + new_size;
        return items;
    }
    void *larger = allocate(context, new_size);
    return old_size ? memcpy(larger, items, old_size) : larger;
}

void reserve_items(Context *context, void *items, size_t more, size_t size) {
    ARRAY(char) array;
    memcpy(&array, items, sizeof array);
    size_t needed = array.count + more;
    if (needed <= array.capacity)
        return;
    array.items = grow_items(context, array.items, &array.capacity, needed, size);
    memcpy(items, &array, sizeof array);
}

Source add_source_in_place(Context *context, const char *name, const void *bytes, size_t size) {
    Source source = {.text = bytes, .size = (uint32_t)size};
    if (context->sources.count)
        source.start = ARRAY_LAST(&context->sources).start + ARRAY_LAST(&context->sources).size + 1;
    if (size > LARGEST_SOURCE || source.start + size > LARGEST_SOURCE)
        fail(context, span_at(NOWHERE), "the source is larger than the limit of %d MiB",
             LARGEST_SOURCE >> 20);
    if (name)
        source.name = copy_bytes(context, name, strlen(name) + 1);
    ARRAY_PUSH(context, &context->sources, source);
    return source;
}

Source add_source(Context *context, const char *name, const void *bytes, size_t size) {
    add_source_in_place(context, name, bytes, size);
    char *text = allocate(context, size + SOURCE_PADDING);
    if (size)
        memcpy(text, bytes, size);
    memset(text + size, 0, SOURCE_PADDING);
    ARRAY_LAST(&context->sources).text = text;
    return ARRAY_LAST(&context->sources);
}
