// One call into the library: its memory, its diagnostics and its way out.
//
// All memory comes from the context's arena and is freed with it. Failing records a diagnostic and
// leaves by longjmp, so the main path has no error checks and nothing to clean up.
#ifndef KRAIT_BASE_CONTEXT_H
#define KRAIT_BASE_CONTEXT_H

#include "base/portable.h"
#include "krait.h"

#include <setjmp.h>

// A growable array. It starts as all zeros. Keep an index, never a pointer, across a push.
#define ARRAY(Item)                                           \
    struct {                                                  \
        Item *items; /* NOLINT(bugprone-macro-parentheses) */ \
        uint32_t count, capacity;                             \
    }

// A place in the input. Offsets run through all the sources, one after another. A length of zero
// stands for the word or sign that starts there.
typedef struct Span {
    uint32_t at, length;
} Span;

#define NOWHERE UINT32_MAX

static inline Span span_at(uint32_t at) {
    return (Span){at, 0};
}

typedef struct Context Context;

typedef struct Source {
    const char *name; // May be NULL.
    const char *text; // Followed by SOURCE_PADDING zeros, so that scanners can read ahead.
    uint32_t start;   // The offset of its first byte in a Span.
    uint32_t size;
    bool is_binary; // It has no lines,
    // and this says where an offset is, for messages.
    const char *(*describe_place)(Context *context, const struct Source *source, uint32_t offset);
    uint32_t token_bytes; // No more than its tokens take. Counted only for minifying.
} Source;

enum { SOURCE_PADDING = 64 };

// From `at` to the next mark or the end of its source, lines are numbered from `line`: `#line`.
typedef struct LineMark {
    uint32_t at, line;
    const char *file_name; // NULL: the source's own.
} LineMark;

typedef struct Diagnostic {
    krait_severity severity;
    Span span;
    const char *message;
} Diagnostic;

typedef struct Block Block;
typedef struct Hole Hole;

struct Context {
    char *next, *limit; // Where allocations come from: the rest of a block, or of a hole.
    Block *blocks;
    char *returned, *returned_end; // The latest that was given back. Its neighbour may follow.
    uint32_t hole_sizes;           // A bit for each list that has a hole,
    Hole *holes[24];               // by the highest bit of its size.
    size_t total_size;
    krait_allocator allocator;

    const krait_options *options;
    ARRAY(Source) sources;
    ARRAY(LineMark) line_marks; // Those of one source are in order.

    ARRAY(Diagnostic) diagnostics;
    uint32_t error_count;
    bool out_of_memory;
    jmp_buf *on_error; // Where `fail` goes. A front end points it nearer, to recover.
    jmp_buf *on_fatal; // Where the call ends.
};

// ---- Memory ----

// The context lives in its own first block, of about `size` bytes. NULL if that cannot be had.
Context *create_context(const krait_options *options, size_t size);
void destroy_context(Context *context);

void *allocate_elsewhere(Context *context, size_t size);

// Uninitialised, and aligned for any of our types.
static inline void *allocate(Context *context, size_t size) {
#ifndef KRAIT_SANITIZE
    size = (size + 7) & ~(size_t)7;
    if (size <= (size_t)(context->limit - context->next)) {
        void *memory = context->next;
        context->next += size;
        return memory;
    }
#endif
    return allocate_elsewhere(context, size);
}

void *allocate_zeroed(Context *context, size_t size);
void *copy_bytes(Context *context, const void *bytes, size_t size);

// Lets later allocations use all of one from this context, or its end. Neither is ever needed, but
// they keep the peak low. Test builds spoil the bytes.
void give_back(Context *context, const void *memory, size_t size);
void shrink_allocation(Context *context, void *memory, size_t old_size, size_t new_size);

#define GIVE_BACK_ARRAY(context, array) \
    give_back(context, (array)->items, (array)->capacity * sizeof *(array)->items)

#define ALLOCATE(context, Item, count) ((Item *)allocate(context, sizeof(Item) * (size_t)(count)))
#define ALLOCATE_ZEROED(context, Item, count) \
    ((Item *)allocate_zeroed(context, sizeof(Item) * (size_t)(count)))

void *grow_items(Context *context, void *items, uint32_t *capacity, size_t needed, size_t size);

// `items` is the address of an array's first field.
void reserve_items(Context *context, void *items, size_t more, size_t size);

// Makes room for `more` items after the last.
#ifdef __OPTIMIZE_SIZE__
#define ARRAY_RESERVE(context, array, more) \
    reserve_items(context, (void *)&(array)->items, more, sizeof *(array)->items)
#else
#define ARRAY_RESERVE(context, array, more)                                                \
    (UNLIKELY((size_t)(array)->count + (more) > (array)->capacity)                         \
         ? (void)((array)->items =                                                         \
                      grow_items(context, (array)->items, &(array)->capacity,              \
                                 (size_t)(array)->count + (more), sizeof *(array)->items)) \
         : (void)0)
#endif

// The item must not be an expression that changes the same array.
#define ARRAY_PUSH(context, array, ...)                                                \
    (ARRAY_RESERVE(context, array, 1), (array)->items[(array)->count] = (__VA_ARGS__), \
     (void)(array)->count++)

#define ARRAY_LAST(array) ((array)->items[(array)->count - 1])

// Copies `bytes`, with padding, and returns the copy's record.
Source add_source(Context *context, const char *name, const void *bytes, size_t size);

// The same with no copy and no padding. The bytes must last for as long as anything reads them.
Source add_source_in_place(Context *context, const char *name, const void *bytes, size_t size);

// ---- Diagnostics ----

// Records a diagnostic and goes on. A note follows the diagnostic that it explains.
COLD void report(Context *context, krait_severity severity, Span span, const char *format, ...)
    FORMAT(4);

// Records an error and leaves for `on_error`.
COLD _Noreturn void fail(Context *context, Span span, const char *format, ...) FORMAT(3);

// Leaves for `on_error`, once an error and its notes have been reported.
COLD _Noreturn void leave(Context *context);

// Ends the call if any error has been reported.
void stop_after_errors(Context *context);

// The dialect decides what wgpu's extras and the faults that Naga lets through amount to.
// These report it and go on, and return whether there is a diagnostic to add notes to.
COLD bool report_extra(Context *context, Span span, const char *format, ...) FORMAT(3);
COLD bool report_fault(Context *context, Span span, const char *format, ...) FORMAT(3);

// A string in the arena, for use in messages.
COLD const char *format_text(Context *context, const char *format, ...) FORMAT(2);

#endif
