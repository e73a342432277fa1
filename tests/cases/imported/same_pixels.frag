//# accept inputs that are taken apart and put together
//# targets: trip-direct trip-wgsl
#version 450
layout(location = 0) in mat2 turn;
layout(location = 2) in Passed { float weights[2]; flat int kind; } passed;
layout(location = 0) out vec4 colors[2];
vec2 turned() { return turn * vec2(1, 2) * passed.weights[passed.kind & 1]; }
void main() { colors[0] = turned().xyxy; colors[1] = vec4(passed.weights[0]); }

//# accept projection, layers, arrays of samplers, and gathers at any offset
//# targets: trip-direct trip-wgsl
#version 450
layout(binding = 0) uniform sampler2D images[2];
layout(binding = 1) uniform sampler2DArray layers;
layout(binding = 2) uniform Settings { ivec2 offset; int index; };
layout(location = 0) in vec4 place;
layout(location = 0) out vec4 colors[4];
const ivec2 offsets[4] = ivec2[](ivec2(0, 1), ivec2(-3, 2), ivec2(4, 4), ivec2(1, -2));
void main() {
    colors[0] = textureProj(images[index & 1], place.xyz);
    colors[1] = texture(layers, place.xyz * 5);
    colors[2] = textureGatherOffset(images[0], place.xy, offset, 1);
    colors[3] = textureGatherOffsets(images[1], place.xy, offsets, 2);
}

//# accept integers are sampled by gathering
//# targets: trip-direct trip-wgsl
#version 450
layout(binding = 0) uniform usampler2D image;
layout(location = 0) in vec2 place;
layout(location = 0) out uvec4 color;
void main() { color = textureLod(image, place * 3 - 1, 0); }

//# accept a discard in a callee, with row-major and strided matrices
//# targets: trip-direct trip-wgsl
#version 450
layout(binding = 0, std140) uniform Turns { layout(row_major) mat3x2 wide[2]; mat2 narrow; float list[3]; };
layout(location = 0) in vec3 place;
layout(location = 0) out vec4 color;
float checked() { if (int(gl_FragCoord.x) % 3 == 0) discard; return list[2]; }
void main() { color = vec4(wide[1] * place, narrow * place.xy) * checked(); }

//# accept a position goes through WebGPU's clip space and back
//# kind: vert
//# targets: trip-direct trip-wgsl
#version 450
layout(location = 0) in vec3 place;
layout(location = 0) out vec3 passed;
void main() { passed = place; gl_Position = vec4(place, 1); }

//# accept outputs that share a location, one that is read back, and several ways out
//# targets: trip-direct trip-wgsl
#version 450
layout(location = 0) in vec4 place;
layout(location = 0, component = 0) out float first;
layout(location = 0, component = 1) out vec2 middle;
layout(location = 0, component = 3) out float last;
layout(location = 1) out vec4 whole;
void finish() { if (int(gl_FragCoord.y) % 3 == 0) discard; last = place.w; }
void main() {
    whole = place * 2;
    first = whole.y;
    middle = place.zx;
    last = 5;
    if (int(gl_FragCoord.x) % 2 == 0) return;
    whole.z += first;
    finish();
}

//# accept the only store to the only output
//# targets: trip-direct trip-wgsl
#version 450
layout(location = 0) in vec2 place;
layout(location = 0) out vec4 color;
void main() {
    if (int(gl_FragCoord.x) % 3 == 0) discard;
    color = place.xyxy;
}

//# accept a last store to an output that is read too
//# targets: trip-direct trip-wgsl
#version 450
layout(location = 0) in vec2 place;
layout(location = 0) out vec4 color;
void main() { color = place.xyxy; color.y = 0.25; color = color.yxwz * 0.5; }
