// What the libFuzzer targets share. Each aborts on a wrong answer, and the sanitizers do the rest.
#ifndef KRAIT_TESTS_FUZZ_H
#define KRAIT_TESTS_FUZZ_H

#include "krait.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name for it.
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// Reads a shader and writes it to every target, and with `reflect` to every view. An error must
// not be an internal one, and krait must read back the WGSL and SPIR-V that it wrote.
void judge_shader(const void *source, size_t size, krait_options options);

// The same for a fuzzer's input, whose last byte is not source but chooses more options.
void judge_input(const uint8_t *data, size_t size, krait_options options);

#endif
