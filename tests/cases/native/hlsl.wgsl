// What HLSL has beyond WebGPU. Only DXC takes most of it, so it is compiled and not run.

//# accept a task shader and a mesh shader share a payload that is no structure
//# targets: hlsl
//# options: dialect=wgpu
//# hlsl-has: [outputtopology("line")]
//# hlsl-has: out indices uint2 indices_out[1]
//# hlsl-lacks: out primitives
enable wgpu_mesh_shader;
enable clip_distances;
var<task_payload> shifts: array<f32, 4>;
struct Vertex {
    @location(1) late: f32,
    @builtin(clip_distances) distances: array<f32, 6>,
    @builtin(position) at: vec4f,
}
struct Line { @builtin(line_indices) ends: vec2u }
struct Mesh {
    @builtin(vertices) vertices: array<Vertex, 2>,
    @builtin(primitives) lines: array<Line, 1>,
    @builtin(vertex_count) vertex_count: u32,
    @builtin(primitive_count) line_count: u32,
}
var<workgroup> mesh: Mesh;
struct Ids { @builtin(local_invocation_index) index: u32, @builtin(num_workgroups) count: vec3u }
fn shift(i: u32) -> f32 { return shifts[i]; }
@task @payload(shifts) @workgroup_size(4)
fn task_main(ids: Ids) -> @builtin(mesh_task_size) vec3u {
    shifts[ids.index] = shift(0) + 1;
    return ids.count;
}
@mesh(mesh) @payload(shifts) @workgroup_size(2) fn mesh_main(ids: Ids) {
    mesh.vertex_count = 2;
    mesh.line_count = 1;
    mesh.vertices[ids.index].at = vec4(shift(ids.index));
    mesh.lines[0].ends = vec2(0, 1);
}

//# accept a primitive's own values, in a mesh shader with no payload
//# targets: hlsl
//# options: dialect=wgpu
//# hlsl-has: bool cull : SV_CullPrimitive;
//# hlsl-has: nointerpolation float4 color : LOC0;
enable wgpu_mesh_shader;
enable primitive_index;
struct Vertex { @builtin(position) at: vec4f, @location(1) uv: vec2f }
struct Triangle {
    @builtin(cull_primitive) cull: bool,
    @builtin(triangle_indices) corners: vec3u,
    @builtin(primitive_index) number: u32,
    @per_primitive @location(0) color: vec4f,
}
struct Mesh {
    @builtin(vertices) vertices: array<Vertex, 3>,
    @builtin(primitives) triangles: array<Triangle, 1>,
    @builtin(vertex_count) vertex_count: u32,
    @builtin(primitive_count) triangle_count: u32,
}
var<workgroup> mesh: Mesh;
@mesh(mesh) @workgroup_size(1) fn mesh_main() { mesh.vertex_count = 3; }
@fragment fn fragment_main(@per_primitive @location(0) color: vec4f, @location(1) uv: vec2f)
    -> @location(0) vec4f { return color * uv.x; }

//# accept a ray query is passed to a function
//# targets: hlsl
//# options: dialect=wgpu
//# hlsl-has: TraceRayInline
enable wgpu_ray_query;
@group(0) @binding(0) var<storage, read_write> out: array<f32>;
@group(0) @binding(1) var scene: acceleration_structure;
fn finish(query: ptr<function, ray_query>) {
    while rayQueryProceed(query) {
        if rayQueryGetCandidateIntersection(query).kind == RAY_QUERY_INTERSECTION_AABB {
            rayQueryGenerateIntersection(query, 1.0);
        } else {
            rayQueryConfirmIntersection(query);
            rayQueryTerminate(query);
        }
    }
}
@compute @workgroup_size(1) fn main() {
    var query: ray_query;
    rayQueryInitialize(&query, scene, RayDesc(0, 255, 0, 9, vec3(), vec3(1)));
    finish(&query);
    out[0] = rayQueryGetCommittedIntersection(&query).object_to_world[3].x;
}

//# accept a binding array has a space of its own, and a varying index is marked
//# targets: hlsl
//# options: dialect=wgpu
//# hlsl-has: Texture2D<float4> images[4] : register(t0, space2003);
//# hlsl-has: images[NonUniformResourceIndex(min(index, 3u))]
enable wgpu_binding_array;
@group(1) @binding(3) var images: binding_array<texture_2d<f32>, 4>;
@group(1) @binding(4) var other: texture_2d<f32>;
@fragment fn main(@location(0) @interpolate(flat) index: u32) -> @location(0) vec4f {
    return textureLoad(images[index], vec2(0), 0) + textureLoad(other, vec2(0), 0);
}

//# accept the values at each vertex, with both kinds of barycentrics
//# targets: hlsl
//# options: dialect=wgpu
//# hlsl-has: GetAttributeAtVertex(_2, 2)
enable wgpu_per_vertex;
struct Inputs {
    @location(0) @interpolate(per_vertex) sizes: array<f32, 3>,
    @location(1) @interpolate(per_vertex) colors: array<vec3f, 3>,
    @builtin(barycentric) weights: vec3f,
    @builtin(barycentric_no_perspective) flat_weights: vec3f,
    @builtin(view_index) view: u32,
}
@fragment fn main(inputs: Inputs) -> @location(0) vec4f {
    return vec4(inputs.colors[inputs.view] * inputs.weights + inputs.flat_weights, inputs.sizes[1]);
}

//# accept atomics on textures and on 64-bit integers
//# targets: hlsl
//# options: dialect=wgpu
//# hlsl-has: InterlockedMax(depths[uint3(
//# hlsl-has: total.InterlockedAdd64(
@group(0) @binding(0) var depths: texture_storage_2d_array<r64uint, atomic>;
@group(0) @binding(1) var counts: texture_storage_2d<r32sint, atomic>;
@group(0) @binding(2) @coherent var<storage, read_write> total: atomic<i64>;
@compute @workgroup_size(8) fn main(@builtin(global_invocation_id) id: vec3u) {
    textureAtomicMax(depths, id.xy, id.z, bitcast<u64>(atomicAdd(&total, 1li)));
    textureAtomicMin(counts, id.xy, -1);
}

//# accept an f64 keeps its bits, and its precision in arithmetic
//# targets: hlsl
//# options: dialect=wgpu
@group(0) @binding(0) var<storage, read_write> numbers: array<f64>;
@group(0) @binding(1) var<uniform> scale: vec2<f64>;
@compute @workgroup_size(1) fn main() {
    numbers[0] = clamp(fma(numbers[1], scale.x, 0.1lf) / scale.y, -1, abs(numbers[2]));
}

//# accept HLSL would take the sine of an f64 in 32 bits
//# targets: hlsl
//# options: dialect=wgpu
//# hlsl-error: sin of an f64 cannot be written in HLSL
@group(0) @binding(0) var<storage, read_write> number: f64;
@compute @workgroup_size(1) fn main() { number = sin(number); }

//# accept HLSL has no arrays of buffers
//# targets: hlsl
//# options: dialect=wgpu
//# hlsl-error: an array of storage buffers cannot be written in HLSL
enable wgpu_binding_array;
struct Cell { value: u32 }
@group(0) @binding(0) var<storage, read_write> cells: binding_array<Cell, 2>;
@compute @workgroup_size(1) fn main() { cells[0].value = 1; }

//# accept a payload that holds vectors and matrices
//# options: dialect=wgpu
//# targets: hlsl-dxc
enable wgpu_mesh_shader;
struct Part { at: vec3f, turn: mat3x3f, on: vec2<bool>, count: atomic<u32> }
struct Task { colors: array<array<vec3f, 2>, 3>, parts: array<Part, 2>, last: Part }
struct Corner { @builtin(position) position: vec4f }
struct Line { @builtin(line_indices) ends: vec2u }
struct Mesh {
    @builtin(vertices) corners: array<Corner, 2>,
    @builtin(primitives) lines: array<Line, 1>,
    @builtin(vertex_count) corner_count: u32,
    @builtin(primitive_count) line_count: u32,
}
var<task_payload> task: Task;
var<workgroup> built: Mesh;
@mesh(built) @payload(task) @workgroup_size(2) fn draw(@builtin(local_invocation_index) i: u32) {
    let sum = task.colors[i][i] + task.parts[i].turn * task.last.at;
    built.corners[i].position = vec4(sum, f32(task.parts[i].on.y));
    built.corner_count = atomicLoad(&task.last.count);
}

//# accept a payload's matrix is indexed, and is packed by rows in a stage with no other
//# options: dialect=wgpu
//# targets: hlsl-dxc
//# hlsl-dxc-has: pack_matrix(row_major)
enable wgpu_mesh_shader;
struct Payload { turn: mat2x3f }
struct Vertex { @builtin(position) position: vec4f }
struct Primitive { @builtin(triangle_indices) corners: vec3u }
struct Mesh {
    @builtin(vertices) vertices: array<Vertex, 3>,
    @builtin(primitives) primitives: array<Primitive, 1>,
    @builtin(vertex_count) vertex_count: u32,
    @builtin(primitive_count) primitive_count: u32,
}
var<task_payload> payload: Payload;
var<workgroup> made: Mesh;
@task @payload(payload) @workgroup_size(1) fn plan() -> @builtin(mesh_task_size) vec3u {
    payload.turn[1].x = 86;
    return vec3u(1);
}
@mesh(made) @payload(payload) @workgroup_size(1) fn make() {
    made.vertex_count = 3;
    made.vertices[0].position.x = payload.turn[1].x;
}
