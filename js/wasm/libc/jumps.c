// What Clang's -wasm-enable-sjlj expects of the C library, on WebAssembly's exceptions.
#include <setjmp.h>

// NOLINTBEGIN(bugprone-reserved-identifier)
void __wasm_setjmp(struct Jump *jump, unsigned label, void *frame);
unsigned __wasm_setjmp_test(const struct Jump *jump, const void *frame);
void __wasm_longjmp(struct Jump *jump, int value);

void __wasm_setjmp(struct Jump *jump, unsigned label, void *frame) {
    *jump = (struct Jump){frame, label};
}

unsigned __wasm_setjmp_test(const struct Jump *jump, const void *frame) {
    return jump->frame == frame ? jump->label : 0;
}

void __wasm_longjmp(struct Jump *jump, int value) {
    enum { LONGJMP_TAG = 1 };
    jump->thrown.target = jump;
    jump->thrown.value = value;
    __builtin_wasm_throw(LONGJMP_TAG, &jump->thrown);
}
// NOLINTEND(bugprone-reserved-identifier)
