// The SPIR-V front end. It gives an imported module: see ir/imported.h.
#ifndef KRAIT_SPIRV_READ_H
#define KRAIT_SPIRV_READ_H

#include "ir/module.h"

// A module's words in the host's byte order.
typedef struct SpirvWords {
    const uint32_t *words;
    uint32_t count;
    // If they were assembled: each word's place in the text, and each id's name there.
    const uint32_t *places;
    const Names *id_names;
} SpirvWords;

// Makes the context's one source, in either byte order, a binary one, and checks its header.
SpirvWords take_spirv_source(Context *context);

Module *read_spirv(Context *context, SpirvWords input);

#endif
