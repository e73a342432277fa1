//# accept matrices, arrays, structures and components as inputs
//# except: glsl-300
//# wgsl-has: @location(1) turn_1: vec2f
//# wgsl-has: @location(4) @interpolate(flat) kind
//# wgsl-has: @location(6) low: vec4f
#version 450
layout(location = 0) in mat2 turn;
layout(location = 2) in Passed { float weights[2]; flat int kind; } passed;
layout(location = 6) in float low;
layout(location = 6, component = 2) in vec2 high;
layout(location = 0) out vec4 colors[2];
vec2 turned() { return turn * high * passed.weights[passed.kind]; }
void main() { colors[0] = turned().xyxy; colors[1] = vec4(low); }

//# accept a discard leaves its callers
//# wgsl-has: if is_terminated
#version 450
layout(location = 0) in float step_size;
layout(location = 0) out vec4 color;
float checked() { if (step_size <= 0) discard; return step_size; }
void main() { for (float x = 0; x < 1; x += checked()) color.x = x; }

//# accept input attachments, texel buffers and 1D textures
//# except: glsl-300 glsl-330
//# wgsl-has: attachment: texture_2d<f32>
//# wgsl-has: texels: texture_2d<f32>
//# wgsl-has: ramp: texture_1d<f32>
//# wgsl-has: ramps: texture_2d_array<f32>
#version 450
layout(binding = 0, input_attachment_index = 0) uniform subpassInput attachment;
layout(binding = 1) uniform samplerBuffer texels;
layout(binding = 2) uniform sampler1D ramp;
layout(binding = 3) uniform sampler1DArray ramps;
layout(location = 0) out vec4 color;
void main() {
    color = subpassLoad(attachment) + texelFetch(texels, textureSize(texels) - 1);
    color += texture(ramp, color.x) + textureLodOffset(ramps, color.xy, 1, 2);
}

//# accept a point coordinate is refused by name
//# targets: spirv wgsl
//# wgsl-error: WebGPU cannot express the builtin input 'point_coord'
#version 450
layout(location = 0) out vec2 color;
void main() { color = gl_PointCoord; }

//# accept a comparison at a level is refused by name
//# targets: spirv wgsl
//# wgsl-error: a depth comparison with a level, bias or gradient
#version 450
layout(binding = 0) uniform sampler2DShadow shadow;
layout(location = 0) out float color;
void main() { color = textureLod(shadow, gl_FragCoord.xyz, 2); }

//# accept the first vertex is refused unless it may be taken as zero
//# kind: vert
//# targets: spirv wgsl
//# wgsl-error: --draws-start-at-zero
#version 460
void main() { gl_Position = vec4(gl_VertexIndex - gl_BaseVertex); }

//# accept the first vertex is taken as zero
//# kind: vert
//# targets: wgsl
//# options: draws-start-at-zero
#version 460
void main() { gl_Position = vec4(gl_VertexIndex - gl_BaseVertex); }

//# accept the only store to the only output becomes a return
//# wgsl-has: return vec4f(0.0);
//# wgsl-has: return place.xyxy;
//# wgsl-lacks: var color
#version 450
layout(location = 0) in vec2 place;
layout(location = 0) out vec4 color;
void main() {
    if (place.x < 0) return;
    color = place.xyxy;
}

//# accept inputs beside one that MSL must work out are grouped once
//# msl-has: struct Varyings {
//# msl-lacks: Varyings_1
#version 450
layout(location = 0) in vec2 place;
layout(location = 0) out vec4 color;
void main() { color = gl_HelperInvocation ? place.xyxy : vec4(0); }
