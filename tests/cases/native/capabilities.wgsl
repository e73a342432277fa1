// Naga's capabilities, by which a host turns features off.

//# reject numbers
//# options: dialect=wgpu capabilities=none
//# error: capability IMMEDIATES,
//# error: capability FLOAT64,
//# error: capability SHADER_INT64,
//# error: capability SHADER_FLOAT16,
//# error: capability SHADER_INT16,
//# error: capability SHADER_FLOAT16_IN_FLOAT32,
enable f16; enable wgpu_int16;
var<immediate> a: u32;
fn f(b: f64, c: vec2<i64>, d: array<f16, 2>, e: u16) { _ = unpack2x16float(a); }

//# reject stage interfaces
//# options: dialect=wgpu capabilities=none
//# error: capability PRIMITIVE_INDEX,
//# error: capability CLIP_DISTANCES,
//# error: capability MULTIVIEW,
//# error: capability EARLY_DEPTH_TEST,
//# error: capability MULTISAMPLED_SHADING,
//# error: capability DUAL_SOURCE_BLENDING,
//# error: capability SHADER_BARYCENTRICS,
//# error: capability PER_VERTEX,
//# error: capability DRAW_INDEX,
enable primitive_index, clip_distances, dual_source_blending, wgpu_per_vertex, draw_index;
struct V { @builtin(position) at: vec4f, @builtin(clip_distances) clip: array<f32, 1> }
struct F { @location(0) @blend_src(0) a: vec4f, @location(0) @blend_src(1) b: vec4f }
@vertex fn v(@builtin(view_index) view: u32, @builtin(draw_index) draw: u32) -> V { return V(); }
@fragment @early_depth_test(force)
fn f(@builtin(primitive_index) a: u32, @builtin(sample_index) b: u32, @builtin(barycentric) c: vec3f,
     @location(0) @interpolate(per_vertex) d: array<f32, 3>) -> F { return F(); }

//# reject resources, even unused
//# options: dialect=wgpu capabilities=none
//# error: capability STORAGE_TEXTURE_16BIT_NORM_FORMATS,
//# error: capability CUBE_ARRAY_TEXTURES,
//# error: capability TEXTURE_ATOMIC,
//# error: capability TEXTURE_INT64_ATOMIC,
//# error: capability SHADER_INT64,
//# error: capability TEXTURE_EXTERNAL,
//# error: capability MEMORY_DECORATION_COHERENT,
//# error: capability MEMORY_DECORATION_VOLATILE,
@group(0) @binding(0) var a: texture_storage_2d<rg16snorm, write>;
@group(0) @binding(0) var b: texture_depth_cube_array;
@group(0) @binding(0) var c: texture_storage_2d<r64uint, atomic>;
@group(0) @binding(0) var d: texture_external;
@coherent @volatile @group(0) @binding(0) var<storage, read_write> e: u32;

//# reject subgroups
//# options: dialect=wgpu capabilities=none
//# error: capability SUBGROUP,
//# error: capability SUBGROUP_BARRIER,
//# error: capability SUBGROUP_VERTEX_STAGE,
fn f() { subgroupBarrier(); }
@vertex fn v() -> @builtin(position) vec4f { return subgroupAdd(vec4f()); }

//# reject atomics
//# options: dialect=wgpu capabilities=none
//# error: capability SHADER_INT64,
//# error: capability SHADER_INT64_ATOMIC_MIN_MAX,
//# error: capability SHADER_INT64_ATOMIC_ALL_OPS,
//# error: capability SHADER_FLOAT32_ATOMIC,
@group(0) @binding(0) var<storage, read_write> a: atomic<u64>;
@group(0) @binding(0) var<storage, read_write> b: atomic<f32>;
fn f() -> u64 { return atomicMax(&a, 1); }

//# reject mesh shading
//# options: dialect=wgpu capabilities=none
//# error: capability MESH_SHADER,
//# error: capability MESH_SHADER_POINT_TOPOLOGY,
enable wgpu_mesh_shader;
struct V { @builtin(position) at: vec4f }
struct P { @builtin(point_index) index: u32 }
struct O { @builtin(vertices) v: array<V, 1>, @builtin(primitives) p: array<P, 1>,
    @builtin(vertex_count) m: u32, @builtin(primitive_count) n: u32 }
var<workgroup> o: O;
@mesh(o) @workgroup_size(1) fn f() {}

//# reject rays, matrices and printing
//# options: dialect=wgpu capabilities=none
//# error: capability RAY_QUERY,
//# error: capability RAY_HIT_VERTEX_POSITION,
//# error: capability RAY_TRACING_PIPELINE,
//# error: capability COOPERATIVE_MATRIX,
//# error: capability DEBUG_PRINTF,
enable wgpu_ray_query, wgpu_ray_query_vertex_return, wgpu_ray_tracing_pipeline;
enable wgpu_cooperative_matrix, wgpu_debug_printf;
@ray_generation fn f() { var q: ray_query<vertex_return>; var m: coop_mat8x8<f32, A>; debugPrintf("x"); }

//# reject binding arrays
//# options: dialect=wgpu capabilities=none
//# error: capability TEXTURE_AND_SAMPLER_BINDING_ARRAY,
//# error: capability TEXTURE_AND_SAMPLER_BINDING_ARRAY_NON_UNIFORM_INDEXING,
//# error: capability BUFFER_BINDING_ARRAY,
//# error: capability BUFFER_BINDING_ARRAY_NON_UNIFORM_INDEXING,
//# error: capability STORAGE_TEXTURE_BINDING_ARRAY,
//# error: capability STORAGE_TEXTURE_BINDING_ARRAY_NON_UNIFORM_INDEXING,
//# error: capability STORAGE_BUFFER_BINDING_ARRAY,
//# error: capability STORAGE_BUFFER_BINDING_ARRAY_NON_UNIFORM_INDEXING,
//# error: capability ACCELERATION_STRUCTURE_BINDING_ARRAY,
enable wgpu_binding_array, wgpu_ray_query;
struct S { x: u32 }
@group(0) @binding(0) var a: binding_array<sampler>;
@group(0) @binding(0) var<uniform> b: binding_array<S, 2>;
@group(0) @binding(0) var c: binding_array<texture_storage_2d<r32uint, write>>;
@group(0) @binding(0) var<storage> d: binding_array<S>;
@group(0) @binding(0) var e: binding_array<acceleration_structure>;
fn f(i: u32) { _ = a[i]; _ = b[i + 1].x; _ = c[i]; _ = d[i].x; _ = e[i]; }

//# accept a uniform index needs no more than the array
//# options: dialect=wgpu capabilities=texture_and_sampler_binding_array,IMMEDIATES
//# targets: none
enable wgpu_binding_array;
@group(0) @binding(0) var all: binding_array<sampler, 4>;
var<immediate> chosen: u32;
@compute @workgroup_size(1) fn main(@builtin(workgroup_id) group: vec3u) {
    let index = chosen + group.x;
    _ = all[index];
    _ = all[1];
}

//# accept a 64-bit maximum whose result is unused
//# options: dialect=wgpu capabilities=shader_int64,shader_int64_atomic_min_max
//# targets: none
@group(0) @binding(0) var<storage, read_write> a: atomic<u64>;
fn f() { atomicMax(&a, 1); }

//# accept capabilities as Naga's number
//# options: capabilities=67108864
enable f16;
fn f(a: f16) {}
