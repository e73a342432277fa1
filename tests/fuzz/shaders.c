// Turns the last byte of a fuzzer's input into options. seed.py knows the order of the stages.
#include "fuzz.h"

enum {
    STAGE_BITS = 3,
    AS_BROWSER = 1 << 2,
    WITH_DEBUG = 1 << 3,
    MINIFIED = 1 << 4,
    UNCHECKED = 1 << 5,
    REFLECTED = 1 << 6,
    OTHER_VERSIONS = 1 << 7
};

void judge_input(const uint8_t *data, size_t size, krait_options options) {
    static const krait_stage stages[] = {KRAIT_COMPUTE, KRAIT_FRAGMENT, KRAIT_VERTEX, KRAIT_MESH};
    if (!size)
        return;
    unsigned choice = data[size - 1];
    options.glsl_input.stage = stages[choice & STAGE_BITS];
    options.dialect = choice & AS_BROWSER ? KRAIT_DIALECT_WEBGPU : KRAIT_DIALECT_NATIVE;
    options.debug = choice & WITH_DEBUG;
    options.minify = options.compact = choice & MINIFIED;
    options.unchecked = choice & UNCHECKED ? KRAIT_ALL_GUARANTEES : 0;
    options.reflect = choice & REFLECTED;
    if (choice & OTHER_VERSIONS) {
        options.zero_outside = KRAIT_INDEX_BOUNDS | KRAIT_BUFFER_BOUNDS | KRAIT_TEXTURE_BOUNDS;
        options.spirv = (krait_spirv_options){16, KRAIT_OVERRIDES_KEPT, options.spirv.reads_text,
                                              .writes_text = true};
        options.hlsl.version = 51;
        options.glsl.version = 460;
    }
    judge_shader(data, size - 1, options);
}
