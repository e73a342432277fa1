//# accept every way to sample
//# except: glsl
#version 450
layout(location = 0) in vec4 p;
layout(location = 0) out vec4 c;
layout(binding = 0) uniform sampler2D flat2;
layout(binding = 1) uniform sampler2DArray layers;
layout(binding = 2) uniform sampler3D volume;
layout(binding = 3) uniform samplerCube cube;
layout(binding = 4) uniform isampler2D integers;
layout(binding = 5) uniform sampler2DMS samples;
void main() {
    c = texture(flat2, p.xy) + texture(layers, p.xyz, 1.0) + textureLod(cube, p.xyz, 1);
    c += textureProj(flat2, p) + textureProj(flat2, p.xyz) + textureProjLod(volume, p, 0.0);
    c += textureOffset(flat2, p.xy, ivec2(1)) + textureGradOffset(layers, p.xyz, p.xy, p.zw, ivec2(-1));
    c += textureGather(flat2, p.xy, 2) + textureGatherOffset(integers, p.xy, ivec2(1));
    c += textureGatherOffsets(flat2, p.xy, ivec2[](ivec2(0), ivec2(1), ivec2(2), ivec2(3)));
    c += texelFetch(layers, ivec3(p), 0) + texelFetchOffset(flat2, ivec2(p), 1, ivec2(1));
    c += texelFetch(samples, ivec2(p), textureSamples(samples) - 1);
    c.xyz += textureSize(layers, 0) + textureSize(cube, textureQueryLevels(cube)).xyx;
}

//# accept shadow lookups
#version 450
layout(location = 0) in vec4 p;
layout(location = 0) out vec4 c;
layout(binding = 0) uniform sampler2DShadow flat2;
layout(binding = 1) uniform sampler2DArrayShadow layers;
layout(binding = 2) uniform samplerCubeArrayShadow cubes;
void main() {
    c = textureGather(flat2, p.xy, p.z);
    c.x += texture(flat2, p.xyz) + textureProj(flat2, p) + textureLod(flat2, p.xyz, 0.0);
    c.y += texture(layers, p) + texture(cubes, p, 0.5);
}

//# accept separate textures and samplers, also as arguments
#version 450
layout(location = 0) in vec4 p;
layout(location = 0) out vec4 c;
layout(binding = 0) uniform texture2D images[2];
layout(binding = 1) uniform sampler plain;
layout(binding = 2) uniform texture2D depths;
layout(binding = 3) uniform samplerShadow comparing;
vec4 look(texture2D t, sampler s) { return texture(sampler2D(t, s), p.xy); }
vec4 second(texture2D all[2]) { return look(all[1], plain); }
void main() {
    c = look(images[0], plain) + second(images) + texture(sampler2DShadow(depths, comparing), p.xyz);
}

//# accept what only Vulkan samples
//# targets: spirv
//# spirv-has: NonUniform
//# spirv-has: InputAttachmentIndex 1
#version 450
#extension GL_EXT_nonuniform_qualifier : require
layout(location = 0) in vec4 p;
layout(location = 0) out vec4 c;
layout(binding = 0) uniform sampler2D many[];
layout(binding = 1) uniform sampler1DArrayShadow lines;
layout(binding = 2) uniform usamplerBuffer texels;
layout(binding = 3, input_attachment_index = 1) uniform subpassInputMS earlier;
void main() {
    c = texture(many[nonuniformEXT(int(p.x))], p.xy) + texelFetch(texels, textureSize(texels) - 1);
    c += subpassLoad(earlier, gl_SampleID) + textureGatherOffset(many[0], p.xy, ivec2(p));
    c.xy += textureQueryLod(many[1], p.xy) + textureGrad(lines, p.xyz, 0.5, 0.5);
    c += interpolateAtCentroid(p) + interpolateAtOffset(p.x, vec2(0.25)) + interpolateAtSample(p, 1);
}

//# accept images
//# targets: spirv
#version 450
layout(location = 0) in vec4 p;
layout(location = 0) out vec4 c;
layout(binding = 0, rgba8) uniform readonly image2D source;
layout(binding = 1, rgba16f) uniform writeonly image2DArray target;
layout(binding = 2, r32ui) uniform coherent uimage3D counts;
layout(binding = 3, rgba8) uniform imageCubeArray cubes;
void main() {
    imageStore(target, imageSize(target) - 1, imageLoad(source, ivec2(p)));
    c = imageLoad(cubes, ivec3(p)) + imageAtomicAdd(counts, ivec3(p), 1);
    c.x += imageAtomicCompSwap(counts, ivec3(0), 1u, 2u);
}

//# accept a function takes images of several formats
//# spirv-has: Rgba8
//# spirv-has: Rgba32f
//# targets: spirv wgsl
#version 450
layout(location = 0) in vec4 p;
layout(location = 0) out vec4 c;
layout(binding = 0, rgba8) uniform writeonly image2D bytes;
layout(binding = 1, rgba32f) uniform writeonly image2D floats;
void put(writeonly image2D image) { imageStore(image, ivec2(0), p); }
void pass_on(writeonly image2D image) { put(image); }
void main() { pass_on(bytes); pass_on(floats); put(bytes); }

//# reject coordinates suit the sampler
//# error: 4:1 texture(sampler2D, vec3)
#version 450
layout(binding = 0) uniform sampler2D s;
void main() {
texture(s, vec3(0));
}

//# reject an offset is a constant
//# error: 4:36 a texel offset must be a constant
#version 450
layout(binding = 0) uniform sampler2D s;
void main() {
ivec2 i; textureOffset(s, vec2(0), i);
}

//# reject a gather has four components
//# error: 4:27 from 0 to 3
#version 450
layout(binding = 0) uniform sampler2D s;
void main() {
textureGather(s, vec2(0), 4);
}

//# reject a sampler is no value
//# error: 4:1 can only be passed to a function
#version 450
layout(binding = 0) uniform sampler2D s;
void main() {
s == s;
}

//# reject a sampler is no local variable
//# error: 3:11 cannot be sampler2D
#version 450
void main() {
sampler2D copy;
}

//# reject a texture needs a sampler
//# error: 4:1 texture(texture2D, vec2)
#version 450
layout(binding = 0) uniform texture2D t;
void main() {
texture(t, vec2(0));
}

//# reject a readonly image is not stored to
//# error: 4:1 an image that is readonly
#version 450
layout(binding = 0, r32f) uniform readonly image2D i;
void main() {
imageStore(i, ivec2(0), vec4(0));
}

//# reject an image's atomics need its format
//# error: 4:1 r32i, r32ui or r32f
#version 450
layout(binding = 0, rgba8ui) uniform uimage2D i;
void main() {
imageAtomicAdd(i, ivec2(0), 1u);
}

//# reject a format suits its image
//# error: texels of uint, which do not suit image2D
#version 450
layout(binding = 0, r32ui) uniform image2D i;
void main() {}

//# reject a sampler is uniform
//# error: must be uniform
#version 450
sampler2D s;
void main() {}

//# reject atomic counters are refused by name
//# error: 'atomic_uint' is not supported
#version 450
layout(binding = 0) uniform atomic_uint n;
void main() {}

//# accept lookups give glslang's pixels
//# targets: spirv trip-direct
#version 450
layout(binding = 0) uniform sampler1D line;
layout(binding = 1) uniform sampler2D plane;
layout(binding = 2) uniform sampler2DArray layers;
layout(binding = 3) uniform sampler3D volume;
layout(binding = 4) uniform sampler2DShadow shadow;
layout(binding = 5) uniform samplerCubeShadow cube_shadow;
layout(binding = 6) uniform sampler2DArrayShadow shadows;
layout(location = 0) in vec4 p;
layout(location = 0) out vec4 projected;
layout(location = 1) out vec4 compared;
layout(location = 2) out vec4 gathered;
void main() {
    vec4 q = p + vec4(0, 0, 0, 1);
    projected = textureProj(line, q) + textureProj(line, q.xw) + textureProj(volume, q, 0.5);
    projected += textureProjGradOffset(plane, q, p.xy * 0.1, p.zw * 0.1, ivec2(1));
    projected += textureProjLodOffset(plane, q.xyw, 1.0, ivec2(-1, 2));
    compared = vec4(textureProj(shadow, q), texture(cube_shadow, p), texture(shadows, p * 2),
                    textureGrad(shadow, p.xyz, p.xy, p.zw));
    gathered = textureGatherOffsets(plane, p.xy, ivec2[](ivec2(0), ivec2(1), ivec2(2), ivec2(3)), 1);
    gathered += textureGatherOffset(shadows, p.xyz * 2, p.w, ivec2(1));
    gathered += textureLodOffset(layers, p.xyz * 3, 1.0, ivec2(1));
    gathered += texelFetchOffset(layers, ivec3(p * 2), 1, ivec2(1));
    gathered += vec4(textureSize(layers, 1), textureQueryLevels(volume));
}

//# accept a mark inside an index is for that index alone
//# spirv-has: SampledImageArrayNonUniformIndexing
//# spirv-has: StorageBufferArrayNonUniformIndexing
//# spirv-lacks: UniformBufferArrayNonUniformIndexing
//# targets: spirv
#version 460
#extension GL_EXT_nonuniform_qualifier : require
layout(binding = 0) uniform sampler2D pictures[4];
layout(binding = 1) buffer List { int items[]; } lists[4];
layout(binding = 2) uniform Tint { vec4 colour; } tints[4];
layout(push_constant) uniform Given { int tint; };
layout(location = 0) flat in int pick;
layout(location = 0) out vec4 colour;
vec4 centre(sampler2D picture) { return texture(picture, vec2(0.5)); }
void main() { colour = centre(pictures[lists[nonuniformEXT(pick) + 1].items[0]]) * tints[tint].colour; }

//# accept a mark outside an index is for every index
//# spirv-has: UniformBufferArrayNonUniformIndexing
//# targets: spirv
#version 460
#extension GL_EXT_nonuniform_qualifier : require
layout(binding = 0) uniform Tint { vec4 colour; } tints[4];
layout(location = 0) flat in int pick;
layout(location = 0) out vec4 colour;
void main() {
    nonuniformEXT int tint = pick;
    colour = tints[tint].colour;
}
