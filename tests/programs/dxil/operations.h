// DXIL's operations, for one invocation on the processor. gpu/dxil.py links these files with what
// DXC has made, and sends every operation to run_operation.
#ifndef OPERATIONS_H
#define OPERATIONS_H

#include <stdint.h>

// An operand. A narrower one is in the low bits.
typedef union Word {
    uint32_t bits;
    int32_t integer;
    float real;
    _Float16 half;
} Word;

// `in` is the operation's number and then its operands. `size` is the bytes of its overload.
void run_operation(const Word *in, Word *out, uint32_t size);

// Those that touch no memory.
Word compute(uint32_t operation, const Word *operands, uint32_t size);

_Noreturn void give_up(const char *message, uint32_t number);

#endif
