//# accept an atomic on a texture that may be skipped has no result
//# options: dialect=wgpu index-bounds-check-policy=ReadZeroSkipWrite
//# wgsl-lacks: = textureAtomicAdd
//# targets: spirv wgsl msl
@group(0) @binding(0) var counts: texture_storage_2d<r32uint, atomic>;
@fragment fn main() { textureAtomicAdd(counts, vec2(1u, 2u), 4u); }
