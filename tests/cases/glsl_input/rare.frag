//# accept a point's coordinates, and the sample mask
#version 450
layout(location = 0) out vec4 color;
void main() {
    gl_SampleMask[0] = gl_SampleMaskIn[0];
    color = vec4(gl_PointCoord, gl_SamplePosition);
}

//# accept outputs that share a location
#version 450
layout(location = 0) noperspective in float shade;
layout(location = 0, component = 0) out vec2 first;
layout(location = 0, component = 2) out float second;
layout(location = 0, component = 3) out float third;
void main() { first = vec2(shade); second = 1.0; third = 2.0; }

//# accept a discard in the step of a loop, before derivatives and atomics
#version 450
#extension GL_EXT_demote_to_helper_invocation : require
layout(binding = 0) buffer Counts { uint count; };
layout(location = 0) in float x;
layout(location = 0) out float color;
float next(float y) { if (y > x) demote; return y + 1.0; }
void main() {
    color = 0.0;
    for (float y = 0.0; y < 4.0; y = next(y)) color += float(atomicCompSwap(count, 1u, 2u));
    color += dFdxFine(x) + float(atomicAdd(count, 1u)) + float(helperInvocationEXT());
}

//# accept gathering at four offsets
#version 450
layout(binding = 0) uniform sampler2D image;
layout(location = 0) in vec2 at;
layout(location = 0) out vec4 color;
void main() {
    const ivec2 offsets[4] = ivec2[](ivec2(0), ivec2(1), ivec2(0, 1), ivec2(-1, 2));
    color = textureGatherOffsets(image, at, offsets);
}

//# accept comparisons by gradients, with layers and cubes
#version 450
layout(binding = 0) uniform sampler2DArrayShadow layers;
layout(binding = 1) uniform samplerCubeShadow cube;
layout(binding = 2, rgba8) readonly uniform imageCubeArray cubes;
layout(location = 0) in vec4 at;
layout(location = 0) out float color;
void main() {
    color = textureGrad(layers, at, at.xy, at.zw) + textureGrad(cube, at, at.xyz, at.yzw);
    color += imageLoad(cubes, imageSize(cubes)).x;
}

//# accept a depth that only lessens, from parts of a float
#version 450
layout(location = 0) in vec2 x;
layout(depth_less) out float gl_FragDepth;
void main() {
    vec2 whole;
    ivec2 exponent;
    vec2 parts = modf(x, whole) + frexp(x, exponent);
    gl_FragDepth = parts.x + whole.y + float(exponent.y);
}

//# accept a value for each vertex
#version 450
#extension GL_EXT_fragment_shader_barycentric : require
layout(location = 0) pervertexEXT in float corners[3];
layout(location = 0) out float color;
void main() { color = corners[1] * gl_BaryCoordEXT.y; }

//# accept a mesh of points whose outputs are structures
//# kind: mesh
//# options: dialect=wgpu
#version 460
#extension GL_EXT_mesh_shader : require
layout(local_size_x = 1) in;
layout(points, max_vertices = 2, max_primitives = 2) out;
struct Shade { vec4 color; float weight; };
layout(location = 0) out Shade shades[];
void main() {
    SetMeshOutputsEXT(2u, 2u);
    shades[0] = Shade(vec4(1.0), 2.0);
    shades[1] = shades[0];
    gl_MeshVerticesEXT[0].gl_Position = vec4(1.0);
    gl_MeshVerticesEXT[1].gl_Position[gl_WorkGroupID.x & 3u] = 0.5;
    gl_PrimitivePointIndicesEXT[0] = 1u;
}

//# accept a task shader with no payload
//# kind: task
//# options: dialect=wgpu
#version 460
#extension GL_EXT_mesh_shader : require
layout(local_size_x = 1) in;
void main() { if (gl_WorkGroupID.x == 0u) EmitMeshTasksEXT(1u, 1u, 1u); else EmitMeshTasksEXT(2u, 1u, 1u); }

//# accept the count of subgroups, and a barrier for one
//# kind: comp
//# except: hlsl
#version 450
#extension GL_KHR_shader_subgroup_basic : require
#extension GL_KHR_memory_scope_semantics : require
layout(local_size_x = 8, local_size_y = 4) in;
layout(binding = 0) buffer Out { uint count; };
void main() {
    controlBarrier(gl_ScopeSubgroup, gl_ScopeSubgroup, gl_StorageSemanticsBuffer, gl_SemanticsAcquireRelease);
    count = gl_NumSubgroups;
}

//# accept shifts and quotients in a choice of specialisation constants
//# kind: comp
#version 450
layout(constant_id = 0) const uint count = 2u;
const uint size = count > 0u && count < 32u ? (8u << count) / 2u : 1u;
shared uint words[size];
layout(binding = 0) buffer Out { uint word; };
void main() { word = words[word] + size; }
