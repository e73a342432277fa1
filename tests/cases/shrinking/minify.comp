//# run an operation on constants alone keeps its types
//# options: --minify
//# words: 0.5f 0x7fffffff 2
#version 450
layout(binding = 0) buffer Out { uint o[]; };
layout(constant_id = 0) const uint all_bits = 0xFFFFFFFFu;
void main() {
    float a;
    a = 1.0;
    float b = 2.0;
    o[0] = floatBitsToUint(a / b);
    o[1] = all_bits / 2u;
    o[2] = uint(b);
}

//# run dead code goes in the walk that lowers the rest
//# options: --minify
//# wgsl-lacks: sqrt
//# wgsl-lacks: private
//# glsl-lacks: sqrt
//# words: 3 0 6
#version 450
layout(binding = 0) buffer Out { uint o[]; };
float written;
void main() {
    float unread = sqrt(written);
    uint unset, three;
    three = gl_LocalInvocationIndex + 3u;
    for (uint i = 0u; i < 2u; i++) o[2] += three;
    o[0] = three;
    o[1] = unset;
}

//# accept a resource keeps its name after an unused variable
//# options: --minify
//# glsl-has: sampler2D picture;
#version 450
layout(binding = 2) uniform Unused { vec4 unused; };
layout(binding = 1) uniform sampler2D picture;
layout(binding = 0) buffer Out { vec4 o; };
void main() { o = textureLod(picture, vec2(0), 0); }
