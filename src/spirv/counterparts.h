// SPIR-V's numbers for the IR's builtins and texel formats, both ways.
#ifndef KRAIT_SPIRV_COUNTERPARTS_H
#define KRAIT_SPIRV_COUNTERPARTS_H

#include "ir/native.h"

typedef struct SpirvBuiltin {
    uint16_t builtin;
    uint16_t capability; // Zero if Shader is enough.
} SpirvBuiltin;

SpirvBuiltin spirv_builtin(Builtin builtin, Space space);
Builtin builtin_from_spirv(uint32_t number, Space space); // BUILTIN_NONE if the IR lacks it.

typedef struct ImageFormat {
    uint8_t format;
    bool is_extended;
} ImageFormat;

extern const ImageFormat image_formats[FORMAT_COUNT];
TexelFormat format_from_spirv(uint32_t number); // FORMAT_NONE if the IR lacks it.

// Those before FIELD_WORLD_ORIGIN also take a choice of intersection.
extern const uint16_t query_field_opcodes[QUERY_FIELD_COUNT];

enum { SPIRV_ROW_MAJOR, SPIRV_COLUMN_MAJOR }; // The layouts of a cooperative matrix.

#endif
