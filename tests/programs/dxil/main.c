// Buffers, and the program. Its input is each buffer's size and bytes, and its output their bytes.
#include "operations.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    CREATE_HANDLE = 57,
    LOAD_ROW = 59,
    LOAD = 68,
    STORE = 69,
    GET_DIMENSIONS = 72,
    ATOMIC = 78,
    COMPARE_EXCHANGE = 79,
    RAW_LOAD = 139,
    RAW_STORE = 140
};

enum { MOST_BUFFERS = 16, ROW = 16, DIRT = 0xA5 };

typedef struct Buffer {
    uint32_t size;
    unsigned char *bytes; // And a row more, since a load takes one whichever parts it uses.
} Buffer;

static Buffer buffers[MOST_BUFFERS];

// The linker makes these for the section that has the groupshared variables, if there are any.
extern char shared_start[] __asm__("__start_groupshared") __attribute__((weak));
extern char shared_end[] __asm__("__stop_groupshared") __attribute__((weak));

void run_shader(void);

void give_up(const char *message, uint32_t number) {
    (void)fprintf(stderr, "%s %u\n", message, number);
    exit(EXIT_FAILURE);
}

// Direct3D would forgive an access outside a buffer, but krait's HLSL must not make one.
static void *bytes_at(Word handle, uint32_t offset) {
    const Buffer *buffer = &buffers[handle.bits % MOST_BUFFERS];
    if (offset >= buffer->size)
        give_up("an access outside a buffer, at byte", offset);
    return buffer->bytes + offset;
}

static Word updated(Word old, uint32_t manner, Word given) {
    enum { ADD, AND, OR, XOR, SIGNED_MIN, SIGNED_MAX, UNSIGNED_MIN, UNSIGNED_MAX };
    switch (manner) {
    case ADD: return (Word){old.bits + given.bits};
    case AND: return (Word){old.bits & given.bits};
    case OR: return (Word){old.bits | given.bits};
    case XOR: return (Word){old.bits ^ given.bits};
    case SIGNED_MIN: return old.integer < given.integer ? old : given;
    case SIGNED_MAX: return old.integer > given.integer ? old : given;
    case UNSIGNED_MIN: return old.bits < given.bits ? old : given;
    case UNSIGNED_MAX: return old.bits > given.bits ? old : given;
    default: return given;
    }
}

static Word run_atomic(const Word *in) {
    Word *word = bytes_at(in[1], in[in[0].bits == ATOMIC ? 3 : 2].bits);
    Word old = *word;
    if (in[0].bits == ATOMIC)
        *word = updated(old, in[2].bits, in[6]);
    else if (old.bits == in[5].bits)
        *word = in[6];
    return old;
}

void run_operation(const Word *in, Word *out, uint32_t size) {
    switch (in[0].bits) {
    case CREATE_HANDLE: *out = in[3]; break;
    case LOAD_ROW: memcpy(out, bytes_at(in[1], in[2].bits * ROW), ROW); break;
    case LOAD:
    case RAW_LOAD: memcpy(out, bytes_at(in[1], in[2].bits), ROW); break;
    case STORE:
    case RAW_STORE:
        for (uint32_t i = 0; i < 4 && (in[8].bits >> i & 1); i++)
            memcpy(bytes_at(in[1], in[2].bits + i * size), &in[4 + i], size);
        break;
    case GET_DIMENSIONS: out->bits = buffers[in[1].bits % MOST_BUFFERS].size; break;
    case ATOMIC:
    case COMPARE_EXCHANGE: *out = run_atomic(in); break;
    default: *out = compute(in[0].bits, in + 1, size);
    }
}

int main(void) {
    uint32_t count = 0;
    for (uint32_t size; count < MOST_BUFFERS && fread(&size, sizeof size, 1, stdin); count++) {
        buffers[count] = (Buffer){size, calloc((size_t)size + ROW, 1)};
        if (!buffers[count].bytes || fread(buffers[count].bytes, 1, size, stdin) != size)
            give_up("cannot read buffer", count);
    }
    if (shared_start)
        memset(shared_start, DIRT, (size_t)(shared_end - shared_start));
    run_shader();
    for (uint32_t i = 0; i < count; i++)
        (void)fwrite(buffers[i].bytes, 1, buffers[i].size, stdout);
    return 0;
}
