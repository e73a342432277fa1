// Compacts a module, and in the same walk makes its code print shorter. It names fewer values, and
// leaves it to the printer to name those that it must.
//
//     var a: f32; a = x * 2; let b = 0.5; return a + b;          return x * 2 + 0.5;
#ifndef KRAIT_LOWER_SHORTEN_H
#define KRAIT_LOWER_SHORTEN_H

#include "ir/module.h"

void shorten_module(Module *module);

#endif
