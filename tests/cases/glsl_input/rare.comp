//# run every operator of #if
//# words: 1
#version 450
layout(binding = 0) buffer Out { uint o[]; };
void main() {
#if +7 - 2 == 5 && ~0 == -1 && 7 / 2 == 3 && 7 % 4 == 3 && -8 >> 1 == -4 && (6 & 3) == 2
#if (6 ^ 3) == 5 && (6 | 3) == 7 && 2 > 1 && 2 <= 2 && 2 >= 2 && 1 != 2 && !(1 > 1)
    o[0] = 1u;
#endif
#endif
}

//# run a row-major matrix with a stride of its own, by run-time indices
//# input: 1f 2f 3f 4f 5f 6f
//# words: 4f 2f 6f 5f
#version 450
#extension GL_EXT_scalar_block_layout : require
layout(binding = 0) buffer Out { float o[]; };
layout(binding = 1, scalar, row_major) buffer In { mat3x2 m; };
void main() {
    int one = int(gl_NumWorkGroups.x);
    o[0] = m[one - 1][one];
    vec2 column = m[one];
    o[1] = column.x;
    m[one - 1] = m[one + 1];
    o[2] = m[0].y;
    o[3] = column.y;
}

//# run signed atomics in a buffer that is laid out by words
//# input: 0 0 0 0 0 0 -5 -5 -5
//# words: -5 2 -5 -9 -5 3
#version 450
#extension GL_EXT_scalar_block_layout : require
layout(binding = 0) buffer Out { int o[]; };
layout(binding = 1, scalar) buffer In { vec3 spacers[2]; int high, low, swapped; };
void main() {
    o[0] = atomicMax(high, 2);
    o[1] = high;
    o[2] = atomicMin(low, -9);
    o[3] = low;
    o[4] = atomicCompSwap(swapped, -5, 3);
    o[5] = swapped + int(spacers[o[1] & 1].x);
}

//# run halves and bools in a buffer that is laid out by words
//# input: 0 0 0 0 0 0 0x40003c00 0x44004200 1 0
//# words: 2 4 7 2 1 1
#version 450
#extension GL_EXT_scalar_block_layout : require
#extension GL_EXT_shader_explicit_arithmetic_types_float16 : require
layout(binding = 0) buffer Out { uint o[]; };
layout(binding = 1, scalar) buffer In { vec3 spacers[2]; float16_t one; f16vec3 rest; bvec2 flags; };
void main() {
    uint index = gl_NumWorkGroups.x;
    o[0] = uint(rest[index - 1u]);
    f16vec3 whole = rest;
    o[1] = uint(whole.z);
    one = float16_t(7);
    rest.yz = whole.xx;
    o[2] = uint(one);
    o[3] = uint(rest.z);
    o[4] = uint(flags.x) + uint(spacers[index].x);
    flags = flags.yx;
    o[5] = uint(flags.y);
}

//# run a store to some components of a vector that has atomics
//# words: 6 1 5
#version 450
layout(binding = 0) buffer Out { uvec3 counts; };
void main() {
    counts.zx = uvec2(5u, 6u);
    atomicAdd(counts.y, 1u);
}

//# run an array of arrays takes its sizes from its initializer
//# words: 2 3 6
#version 450
layout(binding = 0) buffer Out { int o[]; };
void main() {
    int grid[][] = int[2][3](int[3](1, 2, 3), int[3](4, 5, 6));
    o[0] = grid.length();
    o[1] = grid[0].length();
    o[2] = grid[1][2];
}

//# run the arctangents, refraction and the limits of a workgroup
//# words: 79 46 -1 65535 64
#version 450
layout(binding = 0) buffer Out { int o[]; };
void main() {
    float one = float(gl_NumWorkGroups.x);
    o[0] = int(round(atan(one) * 100.0));
    o[1] = int(round(atan(one, 2.0) * 100.0));
    o[2] = int(round(refract(vec2(0.0, -one), vec2(0.0, 1.0), 0.5).y));
    o[3] = gl_MaxComputeWorkGroupCount.x;
    o[4] = gl_MaxComputeWorkGroupSize.z;
}
