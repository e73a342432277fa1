// Layouts that only SPIR-V and GLSL can state. Every byte must stay where it was.

//# run std140 arrays and narrow matrices keep their strides
//# wgsl-has: @size(16) value: f32,
//# wgsl-has: weights: array<Padded, 3>,
//# wgsl-lacks: bitcast<f32>
//# uniform: 1f 0 0 0  2f 0 0 0  3f 0 0 0  4f 5f 0 0  6f 7f 0 0  2 0 0 0
//# words: 3f 6f 7f 16f 19f 6f
#version 450
layout(binding = 0) buffer Out { float words[]; };
layout(std140, binding = 1) uniform In { float weights[3]; mat2 turn; int pick; };
float total(float list[3]) { return list[0] + list[1] + list[2]; }
void main() {
    words[0] = weights[pick];
    words[1] = turn[pick - 1].x;
    words[2] = turn[1][pick - 1];
    vec2 turned = turn * vec2(1, 2);
    words[3] = turned.x;
    words[4] = turned.y;
    words[5] = total(weights);
}

//# run a row-major matrix is read whole, by column and by component
//# wgsl-has: view: mat3x2f,
//# input: 1f 2f 3f 4f 5f 6f 1 0
//# words: 2f 4f 6f 3f 21f 43f 65f 22f 28f
#version 450
layout(binding = 0) buffer Out { float words[]; };
layout(std430, row_major, binding = 1) readonly buffer In { mat2x3 view; int pick; };
void main() {
    vec3 column = view[pick];
    for (int i = 0; i < 3; i++) words[i] = column[i];
    words[3] = view[0][pick];
    vec3 right = view * vec2(1, 10);
    for (int i = 0; i < 3; i++) words[4 + i] = right[i];
    vec2 left = vec3(1, 2, 3) * view;
    words[7] = left.x;
    words[8] = left.y;
}

//# run products of row-major matrices need no transposes
//# wgsl-lacks: transpose
//# input: 1f 2f 3f 4f  0f 1f 5f 0f
//# words: 12f 26f
#version 450
layout(binding = 0) buffer Out { vec2 result; };
layout(std430, row_major, binding = 1) readonly buffer In { mat2 first; mat2 second; };
void main() { result = first * second * vec2(1, 2); }

//# run a row-major matrix is written whole, by column and by swizzle, around its padding
//# words: 1f 3f 0 0  2f 4f 0 0   0 7f 0 0  0 8f 0 0   6f 0 0 0  5f 9f 0 0
#version 450
layout(std140, row_major, binding = 0) buffer Out { mat2 list[3]; int zero; };
void main() {
    list[zero] = mat2(1, 2, 3, 4);
    list[1][zero + 1] = vec2(7, 8);
    list[2][0].yx = vec2(5, 6);
    list[2][1][1] = 9;
}

//# run a structure with strided parts is copied between layouts
//# uniform: 1 0 0 0  2 0 0 0  3 0 0 0  4f 5f 0 0  6f 7f 0 0
//# words: 1 2 3 0 4f 6f 5f 7f
#version 450
struct Item { uint id; uint list[2]; mat2 turn; };
layout(std430, row_major, binding = 0) buffer Out { Item copy; };
layout(std140, binding = 1) uniform In { Item item; };
void main() { copy = item; }

//# run a structure is stored with its strides
//# words: 1 0 0 0  2 0 0 0  3 0 0 0  13
#version 450
struct Item { uint id; uint list[2]; };
layout(std140, binding = 0) buffer Out { Item item; uint count; uint rest[]; };
void main() {
    item = Item(1u, uint[](2u, 3u));
    count = uint(rest.length()) + 1u;
}

//# run gaps before and between members
//# wgsl-has: @size(8) padding: u32,
//# wgsl-has: @size(24) first: u32,
//# uniform: 9 9 1 9  9 9 9 9  2 9 9 9
//# words: 0 1 0 2
#version 450
layout(binding = 0) buffer Out { layout(offset = 4) uint a; layout(offset = 12) uint b; };
layout(binding = 1) uniform In { layout(offset = 8) uint first; layout(offset = 32) uint second; };
void main() { a = first; b = second; }

//# run a scalar layout becomes words, atomics included
//# uniform: 1f 2f 3f 4f 5f 6f 7f 0
//# words: 1 2f 3f 4f 5f 6f 7f
#version 450
#extension GL_EXT_scalar_block_layout : require
layout(scalar, binding = 0) buffer Out { int count; vec3 points[]; };
layout(scalar, binding = 1) uniform In { float first; vec3 given[2]; };
void main() {
    atomicAdd(count, int(first));
    for (int i = 0; i < 2; i++) points[i] = given[i];
}

//# run a uniform buffer in std430 needs no optional feature
//# uniform: 1 2 3 4
//# words: 4
#version 450
#extension GL_EXT_scalar_block_layout : require
layout(binding = 0) buffer Out { uint word; };
layout(std430, binding = 1) uniform In { uint list[4]; };
void main() { word = list[list[2]]; }

//# run a row-major matrix in a buffer of words is moved a row at a time
//# input: 9f 1f 2f 3f 4f 5f 6f
//# words: 5f 2f 4f 6f 8f 10f 12f
#version 450
#extension GL_EXT_scalar_block_layout : require
layout(scalar, row_major, binding = 0) buffer Out { float corner; mat2x3 doubled; };
layout(scalar, row_major, binding = 1) readonly buffer In { float skipped; mat2x3 given; };
void main() { mat2x3 whole = given; corner = whole[0][2]; doubled = whole * 2; }
