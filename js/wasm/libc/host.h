// The files here stand in for the parts of wasi-libc that would be an eighth of the small module.
// They do only as much as krait asks of them, and leave to JavaScript what it has already:
// js/translator.js is the other side.
#ifndef KRAIT_WASM_HOST_H
#define KRAIT_WASM_HOST_H

#include <stddef.h>

#define IMPORT(module, name) __attribute__((import_module(#module), import_name(#name)))

// The nearest double to a decimal number.
IMPORT(host, readDecimal) double host_read_decimal(const char *text, size_t size);

// Writes as "%.*e" does, but with no zero before an exponent of one digit. Returns the size.
IMPORT(host, writeDecimal) size_t host_write_decimal(char *text, double value, int decimals);

#endif
