// malloc for an instance that makes one call at a time. Nothing is freed until the call is over.
#ifndef KRAIT_WASM_HEAP_H
#define KRAIT_WASM_HEAP_H

void empty_heap(void);

#endif
