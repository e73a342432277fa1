// The rules for the rest of wgpu's WGSL, each broken once.

//# reject each extension must be enabled
//# options: dialect=wgpu
//# error: 'enable wgpu_ray_query;'
//# error: 'enable wgpu_ray_query_vertex_return;'
//# error: 'enable wgpu_ray_tracing_pipeline;'
//# error: 'enable wgpu_cooperative_matrix;'
//# error: 'enable wgpu_binding_array;'
//# error: 'enable wgpu_int16;'
//# error: 'enable wgpu_per_vertex;'
//# error: 'enable wgpu_debug_printf;'
//# error: 'enable draw_index;'
alias A = acceleration_structure<vertex_return>;
alias B = coop_mat8x8<f32, A>;
alias C = binding_array<sampler>;
alias D = u16;
struct E { @location(0) @interpolate(per_vertex) a: array<f32, 3>, @builtin(draw_index) b: u32 }
@ray_generation fn f() { debugPrintf("x"); }

//# accept their names are free for a standard shader
struct RayDesc { ray_query: u32 }
const RAY_FLAG_NONE = 7;
fn traceRay(i16: RayDesc) -> u32 { return i16.ray_query + RAY_FLAG_NONE; }

//# accept those with no enable are extras
//# options: dialect=native
//# targets: none
//# warning: WebGPU has no 'coherent'
//# warning: WebGPU has no 'volatile'
//# warning: WebGPU has no 'r64uint'
//# warning: no atomic access to textures
//# warning: WebGPU has no 'early_depth_test'
//# warning: WebGPU has no 'barycentric'
//# warning: WebGPU has no 'view_index'
//# warning: WebGPU has no 'subgroupBarrier'
//# warning: needs an argument
//# warning: like the sizes before it
//# warning: 'subgroupAdd' cannot be used in a vertex shader
enable subgroups;
@group(0) @binding(0) @coherent @volatile var<storage, read_write> a: u32;
@group(0) @binding(1) @coherent var<storage, read_write> b: u32;
alias C = texture_storage_2d<r64uint, atomic>;
@fragment @early_depth_test(force) fn d(@builtin(barycentric) x: vec3f, @builtin(view_index) y: u32) {}
@compute @workgroup_size(1u, 1i) fn e() { subgroupBarrier(); _ = subgroupBallot(); }
@vertex fn f() -> @builtin(position) vec4f { return subgroupAdd(vec4f()); }

//# reject attributes
//# options: dialect=wgpu
//# error: 2:2 can only be put on a 'var<storage>'
//# error: 3:10 needs '@fragment'
//# error: 4:29 'force', 'less_equal'
//# error: 5:39 cannot return 'frag_depth'
//# error: 6:26 needs an array of 3
//# error: 7:52 cannot be 'per_vertex'
//# error: 8:7 found the keyword 'volatile'
enable wgpu_per_vertex;
@coherent var<workgroup> a: u32;
@vertex @early_depth_test(force) fn b() -> @builtin(position) vec4f { return vec4f(); }
@fragment @early_depth_test(late) fn c() {}
@fragment @early_depth_test(force) fn d() -> @builtin(frag_depth) f32 { return 0; }
struct E { @location(0) @interpolate(per_vertex) x: array<f32, 2> }
@vertex fn f(@location(0) @interpolate(per_vertex) x: array<f32, 3>) -> @builtin(position) vec4f {}
const volatile = 1;

//# reject ray queries
//# options: dialect=wgpu
//# error: 2:5 must be declared in a function
//# error: 3:9 a parameter cannot be of type ray_query
//# error: 4:15 a member cannot be of type
//# error: 5:21 expected 'vertex_return'
//# error: 9:16 cannot be read as a value
//# error: 10:9 must be a pointer to a ray_query, not
//# error: 11:28 argument 2 of 'rayQueryInitialize' must be acceleration_structure<vertex_return>
//# error: 12:35 argument 3 of 'rayQueryInitialize' must be RayDesc
//# error: 13:9 a pointer to a ray_query<vertex_return>
//# error: 14:5 must be used
//# error: 15:5 takes 2 arguments
enable wgpu_ray_query; enable wgpu_ray_query_vertex_return;
var a: ray_query;
fn b(q: ray_query) {}
struct C { q: ray_query }
alias D = ray_query<vertices>;
fn f(scene: acceleration_structure) {
    var q: ray_query;
    var v: ray_query<vertex_return>;
    let copy = q;
    _ = rayQueryProceed(scene);
    rayQueryInitialize(&v, scene, RayDesc());
    rayQueryInitialize(&q, scene, 1);
    _ = getCommittedHitVertexPositions(&q);
    rayQueryGetCommittedIntersection(&q);
    rayQueryGenerateIntersection(&q);
}

//# reject ray tracing headers
//# options: dialect=wgpu
//# error: 3:18 needs '@any_hit', '@closest_hit' or '@miss'
//# error: 4:25 must be a 'var<incoming_ray_payload>'
//# error: 5:56 cannot be an input of a miss shader
//# error: 6:35 cannot return a value
//# error: 7:35 the address of a whole ray payload
//# error: 8:17 '@closest_hit' needs '@incoming_payload(...)'
enable wgpu_ray_tracing_pipeline;
var<ray_payload> own: vec2u; var<incoming_ray_payload> given: u32;
@ray_generation @incoming_payload(given) fn a() {}
@miss @incoming_payload(own) fn b() {}
@miss @incoming_payload(given) fn c(@builtin(hit_kind) kind: u32) {}
@miss @incoming_payload(given) fn d() -> @location(0) f32 { return 1; }
fn e(s: acceleration_structure) { traceRay(s, RayDesc(), own); }
@closest_hit fn f() {}

//# reject what a ray tracing stage cannot use
//# options: dialect=wgpu
//# error: 'traceRay' cannot be used in a fragment shader
//# error: only a shader that can trace rays has
//# error: not the one that the entry point names
//# error: 'traceRay' cannot be used in an any_hit shader
enable wgpu_ray_tracing_pipeline;
@group(0) @binding(0) var scene: acceleration_structure;
var<ray_payload> own: u32; var<incoming_ray_payload> given: u32;
@fragment fn a() { traceRay(scene, RayDesc(), &own); }
@ray_generation fn b() { given = 1; }
@any_hit @incoming_payload(given) fn c() { traceRay(scene, RayDesc(), &given); }

//# reject cooperative matrices
//# options: dialect=wgpu
//# error: 2:23 must hold f32 or f16
//# error: 3:28 the role 'A', 'B' or 'C'
//# error: 5:16 cannot hold a cooperative matrix
//# error: 8:18 gives a cooperative matrix, not f32
//# error: 9:9 '&array[index]' for an array of f32
//# error: 10:5 in writable storage
//# error: 11:5 must be a cooperative matrix
//# error: 12:28 argument 2 of 'coopMultiplyAdd' must be coop_mat8x8<f32, B>
//# error: 13:11 '*' cannot be applied
//# error: 14:11 '+' cannot be applied
//# error: 15:10 cannot be indexed
//# error: 16:9 takes 0 arguments
enable wgpu_cooperative_matrix;
alias I = coop_mat8x8<i32, A>;
alias D = coop_mat8x8<f32, D>;
alias M = coop_mat8x8<f32, A>; struct Tiles { all: array<M, 2> }
var<workgroup> tiles: Tiles;
@group(0) @binding(0) var<storage> data: array<f32>;
fn f(m: M) { var one = 1f;
    _ = coopLoad<f32>(&data[0]);
    _ = coopLoad<M>(&one);
    coopStore(m, &data[0]);
    coopStore(one, &data[0]);
    _ = coopMultiplyAdd(m, m, m);
    _ = m * m;
    _ = m + 1;
    _ = m[0];
    _ = M(1);
}

//# reject where cooperative matrices can be used
//# options: dialect=native
//# error: 'coopLoad' cannot be used in a fragment shader
//# error: 'coopLoad' must be called in uniform control flow
enable wgpu_cooperative_matrix;
@group(0) @binding(0) var<storage> data: array<f32>;
fn load() { _ = coopLoad<coop_mat8x8<f32, A>>(&data[0]); }
@fragment fn a() { load(); }
@compute @workgroup_size(8) fn b(@builtin(local_invocation_index) i: u32) { if i > 0 { load(); } }

//# reject binding arrays
//# options: dialect=wgpu
//# error: 2:25 holds textures, samplers
//# error: 3:25 holds textures, samplers
//# error: 5:11 only a variable outside functions
//# error: 6:17 only a variable outside functions
//# error: 8:14 must be 'uniform' or 'storage'
//# error: 9:36 does not take bool
//# error: 11:14 can only be indexed
//# error: 12:22 index 2 is out of range
enable wgpu_binding_array;
alias A = binding_array<f32>;
alias B = binding_array<texture_external>;
alias Samplers = binding_array<sampler, 2>;
fn c(all: Samplers) {}
alias D = array<binding_array<sampler>, 2>;
struct S { on: bool }
var<private> e: binding_array<S>;
@group(0) @binding(0) var<uniform> f: binding_array<S, 2>;
@group(0) @binding(1) var samplers: Samplers;
fn g() { _ = samplers; }
fn h() {         _ = samplers[2]; }

//# reject texture atomics
//# options: dialect=wgpu
//# error: 1:42 can have atomic access
//# error: 6:5 a texture with 'atomic' access
//# error: 7:5 has only 'textureAtomicMin'
//# error: 8:5 takes 4 arguments, not 3
//# error: 9:42 argument 4 of 'textureAtomicOr' must be u32
//# error: 10:5 not a parameter
//# error: 11:9 returns no value
alias A = texture_storage_2d<rgba8unorm, atomic>;
@group(0) @binding(0) var plain: texture_storage_2d<r32uint, read_write>;
@group(0) @binding(1) var wide: texture_storage_2d<r64uint, atomic>;
@group(0) @binding(2) var layers: texture_storage_2d_array<r32uint, atomic>;
fn f(given: texture_storage_2d<r32uint, atomic>) {
    textureAtomicAdd(plain, vec2(0), 1);
    textureAtomicAdd(wide, vec2(0), 1);
    textureAtomicAdd(layers, vec2(0), 1);
    textureAtomicOr(layers, vec2(0), 0,  1i);
    textureAtomicAdd(given, vec2(0), 1);
    _ = textureAtomicMax(wide, vec2(0), 1);
}

//# reject debugPrintf
//# options: dialect=wgpu
//# error: 3:17 a format in double quotes
//# error: 4:17 can convert only numbers
//# error: 5:17 more conversions
//# error: 6:17 fewer conversions
//# error: 7:23 argument 2 of 'debugPrintf' must be f32
//# error: 8:23 must be i32, not vec2<u32>
enable wgpu_debug_printf;
fn f(n: u32) {
    debugPrintf(n);
    debugPrintf("%n", n);
    debugPrintf("%u %u", n);
    debugPrintf("100%%", n);
    debugPrintf("%f", n);
    debugPrintf("%d", vec2(n));
}

//# reject a format that leaves its line
//# options: dialect=wgpu
//# error: 2:22 unexpected character '"'
enable wgpu_debug_printf;
fn f() { debugPrintf("one
two"); }

//# reject a template list or a role is missing
//# options: dialect=wgpu
//# error: a template list such as '<f32, A>'
//# error: ',' and a role
//# error: '<' and a type
//# error: '<' and the type of the matrix
enable wgpu_cooperative_matrix, wgpu_binding_array;
alias Bare = coop_mat8x8;
alias Half = coop_mat8x8<f32>;
@group(0) @binding(0) var all: binding_array;
var<workgroup> numbers: array<f32, 64>;
fn f() { _ = coopLoad(&numbers[0]); }

//# reject a format converts only numbers
//# options: dialect=wgpu
//# error: a format can convert only numbers
enable wgpu_debug_printf;
fn f() { debugPrintf("%s", 1); }
