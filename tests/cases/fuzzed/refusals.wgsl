//# accept SPIR-V has no sine of a double
//# options: dialect=wgpu
//# targets: spirv
//# spirv-error: 'sin' of f64 cannot be written in SPIR-V
@group(0) @binding(0) var<storage, read_write> angle: f64;
@compute @workgroup_size(1) fn main() { angle = sin(angle); }

//# accept a browser's vertex shader cannot write to an image
//# kind: vert
//# wgsl-error: a writable image that a vertex shader uses
//# targets: spirv wgsl
#version 450
layout(binding = 0, r32ui) writeonly uniform uimage2D marks;
void main() { imageStore(marks, ivec2(0), uvec4(1)); }
