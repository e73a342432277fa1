//# accept every kind of resource
//# targets: json header dot ron
enable f16;
struct Light { power: f32, color: vec3f, @align(32) turn: mat3x3f, @size(20) half: vec2h }
struct Scene { lights: array<Light, 2>, corners: array<vec3f, 3>, flat: mat2x2f }
struct Particles { count: atomic<u32>, items: array<Light> }
@group(0) @binding(0) var<uniform> scene: Scene;
@group(0) @binding(1) var<storage, read_write> particles: Particles;
@group(0) @binding(2) var<storage> points: array<vec3f>;
@group(0) @binding(3) var<uniform> view: mat4x3f;
@group(2) @binding(0) var color: texture_2d_array<f32>;
@group(2) @binding(1) var loaded: texture_3d<f32>;
@group(2) @binding(2) var shadow: texture_depth_cube;
@group(2) @binding(3) var numbers: texture_2d<u32>;
@group(2) @binding(4) var samples: texture_multisampled_2d<f32>;
@group(2) @binding(5) var video: texture_external;
@group(2) @binding(6) var image: texture_storage_2d<r32float, read_write>;
@group(3) @binding(0) var linear: sampler;
@group(3) @binding(1) var nearest: sampler;
@group(3) @binding(2) var compare: sampler_comparison;
fn tap(source: texture_2d_array<f32>, by: sampler) -> vec4f {
    return textureSampleGrad(source, by, vec2f(), 1, vec2f(), vec2f(), vec2i(1));
}
@fragment fn shade(@location(0) @interpolate(flat) index: u32) -> @location(1) vec4f {
    atomicAdd(&particles.count, arrayLength(&points));
    textureStore(image, vec2u(), textureLoad(loaded, vec3u(), 0) + textureLoad(samples, vec2u(), 1));
    if textureSampleCompare(shadow, compare, view[0], scene.lights[index].power) > 0.5 { discard; }
    return tap(color, linear) + textureSampleLevel(shadow, nearest, vec3f(), 0) +
        vec4f(textureGather(0, numbers, nearest, vec2f())) +
        textureSampleBaseClampToEdge(video, linear, vec2f());
}

//# accept stages, with overrides in a workgroup's size and memory
//# targets: json header dot ron
@id(7) override width: u32;
override rows = 2 * width;
override fancy = width > 2 && rows < 9;
var<workgroup> tile: array<vec3f, rows + 1>;
var<private> start = vec2(width, rows);
struct Vertex { @location(0) at: vec3f, @location(3) bones: vec4u, @location(1) weight: i32 }
struct Varyings {
    @builtin(position) @invariant position: vec4f,
    @location(0) @interpolate(linear, centroid) uv: vec2f,
    @location(2) @interpolate(flat, either) id: u32,
}
@vertex fn place(vertex: Vertex, @builtin(instance_index) instance: u32) -> Varyings {
    return Varyings(vec4(vertex.at, 1), vec2f(), instance);
}
@fragment fn paint(varyings: Varyings) -> @location(0) vec2u { return vec2(varyings.id); }
@compute @workgroup_size(width, rows + 1) fn work() {
    if fancy { tile[start.x] = vec3f(); }
    workgroupBarrier();
}

//# accept names that C or C++ has a use for
//# targets: header json ron dot
/// Ends a comment */ opens one /* and goes on \
/// ??/
struct int { char: u32, double: u32, NULL_: u32, uint32_t: u32, INT8_MAX: u32, linux: u32, _Bool: u32,
             padding: u32, @align(64) a__b: u32, a_b: u32, θ: u32, u3B8: u32, errno: u32, and: u32 }
struct Int { float: int, offsetof: int, assert: f32 }
@group(0) @binding(0) var<storage> a: Int;
@group(0) @binding(1) var<storage> A: array<int>;
const least = -9223372036854775807 - 1;
const A_GROUP = 1.5e30f;
@compute @workgroup_size(1) fn größe() { _ = a.assert; _ = A[0]; }

//# run control flow, calls and composites, through Naga's own writer
//# targets: ron dot
//# input: 3 0
//# words: 3 12 1 7 4 9 2 0 5
@group(0) @binding(0) var<storage, read_write> out: array<u32>;
@group(0) @binding(1) var<storage> in: array<u32>;
struct Pair { first: u32, second: vec2u }
const table = array(vec2u(1, 2), vec2u(3, 4));
fn bump(place: ptr<function, u32>) -> bool { *place += 1; return *place < 3; }
@compute @workgroup_size(1) fn main() {
    var pair: Pair;
    while in[0] == 3 && bump(&pair.first) { }
    out[0] = pair.first;
    for (var i = 0u; i < 6; i++) {
        var fresh: u32;
        fresh++;
        switch i {
            case 0, 1: { continue; }
            case 2, default: { out[1] += fresh; }
            case 5: { break; }
        }
        out[1] += 2;
    }
    loop { out[1]++; continuing { break if out[1] >= 12; } }
    out[2] = u32(in[1] == 1 || in[0] == 3);
    out[3] = (table[in[1] + 1] + 3).y;
    out[4] = u32(mat2x2(1, 2, f32(in[0]), 4)[1].y);
    pair.second = vec2(9, 2);
    out[5] = pair.second.x;
    out[6] = pair.second.yx.x;
    let zero = 0u;
    out[7] = in[0] % zero;
    out[8] = u32(modf(f32(in[0]) + 2.5).whole);
}

//# accept a task and a mesh shader, rays, subgroups and immediates
//# options: dialect=wgpu
//# targets: ron header dot
enable wgpu_mesh_shader, wgpu_ray_query, subgroups;
struct Vertex { @builtin(position) position: vec4f }
struct Triangle { @builtin(triangle_indices) corners: vec3u, @per_primitive @location(0) tint: f32 }
struct Mesh {
    @builtin(vertices) vertices: array<Vertex, 3>,
    @builtin(primitives) triangles: array<Triangle, 1>,
    @builtin(vertex_count) vertex_count: u32,
    @builtin(primitive_count) triangle_count: u32,
}
struct Settings { scale: f32, origin: vec3f }
var<immediate> settings: Settings;
var<task_payload> payload: f32;
var<workgroup> mesh: Mesh;
@group(0) @binding(0) var world: acceleration_structure;
@task @payload(payload) @workgroup_size(1) fn cull() -> @builtin(mesh_task_size) vec3u {
    var query: ray_query;
    rayQueryInitialize(&query, world, RayDesc(0, 255, 0, 9, settings.origin, vec3f(1)));
    while rayQueryProceed(&query) { }
    payload = subgroupAdd(rayQueryGetCommittedIntersection(&query).t);
    return vec3(u32(subgroupElect()));
}
@mesh(mesh) @payload(payload) @workgroup_size(1) fn build() { mesh.triangles[0].tint = payload; }

//# accept Naga's IR takes one kind of barycentric coordinates at a time
//# options: dialect=wgpu
//# targets: ron
//# ron-error: both kinds of barycentric coordinates
struct Inputs { @builtin(barycentric_no_perspective) flat_weights: vec3f }
@fragment fn main(@builtin(barycentric) weights: vec3f, inputs: Inputs) -> @location(0) vec3f {
    return weights - inputs.flat_weights;
}

//# accept Naga's IR has no place in a subgroup for a workgroup of several rows, even as a member
//# targets: ron
//# ron-error: a place in a subgroup
enable subgroups;
struct Inputs { @builtin(subgroup_invocation_id) lane: u32 }
@compute @workgroup_size(8, 8) fn main(inputs: Inputs) { }
