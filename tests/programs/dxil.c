// The DXIL operations that random programs need, for one invocation on the processor.
// gpu/dxil.py links this with what DXC has made, and sends every operation here as words.
//
// The input is each buffer's size and bytes, by register. The output is their bytes.
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    REVERSE_BITS = 30,
    COUNT_BITS,
    FIRST_BIT_LOW,
    FIRST_BIT_HIGH,
    FIRST_BIT_SIGNED_HIGH,
    FLOAT_MAX,
    FLOAT_MIN,
    SIGNED_MAX,
    SIGNED_MIN,
    UNSIGNED_MAX,
    UNSIGNED_MIN,
    SIGNED_MULTIPLY_ADD = 48,
    UNSIGNED_MULTIPLY_ADD,
    CREATE_HANDLE = 57,
    LOAD_ROW = 59,
    LOAD = 68,
    STORE,
    GET_DIMENSIONS = 72,
    BARRIER = 80,
    THREAD_ID = 93,
    LAST_ID = 96
};

enum { MOST_BUFFERS = 16, MOST_BYTES = 1 << 16, ROW = 16, DIRT = 0xA5 };

typedef union Word {
    uint32_t bits;
    int32_t integer;
    float real;
} Word;

typedef struct Buffer {
    uint32_t size;
    unsigned char bytes[MOST_BYTES + ROW]; // A load takes four words, whichever of them it uses.
} Buffer;

static Buffer buffers[MOST_BUFFERS];

// The linker makes these for the section that has the groupshared variables, if there are any.
extern char shared_start[] __asm__("__start_groupshared") __attribute__((weak));
extern char shared_end[] __asm__("__stop_groupshared") __attribute__((weak));

void run_shader(void);
void run_operation(const Word *in, Word *out);

static _Noreturn void give_up(const char *message, uint32_t number) {
    (void)fprintf(stderr, "%s %u\n", message, number);
    exit(EXIT_FAILURE);
}

// Direct3D would forgive an access outside a buffer, but krait's HLSL must not make one.
static unsigned char *word_at(Word handle, uint32_t offset) {
    Buffer *buffer = &buffers[handle.bits % MOST_BUFFERS];
    if (offset >= buffer->size)
        give_up("an access outside a buffer, at byte", offset);
    return buffer->bytes + offset;
}

// Counted from the top.
static uint32_t first_high_bit(uint32_t bits) {
    return bits ? (uint32_t)__builtin_clz(bits) : UINT32_MAX;
}

static Word compute(uint32_t operation, const Word *in) {
    Word first = in[0];
    Word second = in[1];
    switch (operation) {
    case REVERSE_BITS: return (Word){__builtin_bitreverse32(first.bits)};
    case COUNT_BITS: return (Word){(uint32_t)__builtin_popcount(first.bits)};
    case FIRST_BIT_LOW: return (Word){(uint32_t)__builtin_ffs(first.integer) - 1};
    case FIRST_BIT_HIGH: return (Word){first_high_bit(first.bits)};
    case FIRST_BIT_SIGNED_HIGH:
        return (Word){first_high_bit(first.integer < 0 ? ~first.bits : first.bits)};
    case FLOAT_MAX: return (Word){.real = fmaxf(first.real, second.real)};
    case FLOAT_MIN: return (Word){.real = fminf(first.real, second.real)};
    case SIGNED_MAX: return first.integer > second.integer ? first : second;
    case SIGNED_MIN: return first.integer < second.integer ? first : second;
    case UNSIGNED_MAX: return first.bits > second.bits ? first : second;
    case UNSIGNED_MIN: return first.bits < second.bits ? first : second;
    case SIGNED_MULTIPLY_ADD:
    case UNSIGNED_MULTIPLY_ADD: return (Word){first.bits * second.bits + in[2].bits};
    default:
        if (operation != BARRIER && (operation < THREAD_ID || operation > LAST_ID))
            give_up("cannot run the DXIL operation", operation);
        return (Word){0};
    }
}

// `in` is the operation's number and its operands.
void run_operation(const Word *in, Word *out) {
    switch (in[0].bits) {
    case CREATE_HANDLE: out[0] = in[3]; break;
    case LOAD_ROW: memcpy(out, word_at(in[1], in[2].bits * ROW), ROW); break;
    case LOAD: memcpy(out, word_at(in[1], in[2].bits), ROW); break;
    case STORE:
        for (uint32_t i = 0; i < 4 && (in[8].bits >> i & 1); i++)
            memcpy(word_at(in[1], in[2].bits + i * 4), &in[4 + i], sizeof *in);
        break;
    case GET_DIMENSIONS: out[0].bits = buffers[in[1].bits % MOST_BUFFERS].size; break;
    default: out[0] = compute(in[0].bits, in + 1);
    }
}

int main(void) {
    uint32_t count = 0;
    for (uint32_t size; fread(&size, sizeof size, 1, stdin) == 1; count++) {
        if (count == MOST_BUFFERS || size > MOST_BYTES ||
            fread(buffers[count].bytes, 1, size, stdin) != size)
            give_up("cannot read buffer", count);
        buffers[count].size = size;
    }
    if (shared_start)
        memset(shared_start, DIRT, (size_t)(shared_end - shared_start));
    run_shader();
    for (uint32_t i = 0; i < count; i++)
        (void)fwrite(buffers[i].bytes, 1, buffers[i].size, stdout);
    return 0;
}
