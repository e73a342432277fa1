//# run a specialisation constant of more operators than WGSL can nest
//# words: 1024
//# wgsl-has: override part_1: u32 = part +
#version 450
#define FOUR(a) a + a + a + a
layout(binding = 0) buffer Out { uint words[]; };
layout(constant_id = 0) const uint one = 1u;
const uint many = FOUR(FOUR(FOUR(FOUR(FOUR(one)))));
void main() { words[0] = many; }
