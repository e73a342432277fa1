// Moves each vertex by a blend of four joints' matrices.
struct Vertex { position: vec3f, joints: u32, normal: vec3f, weights: u32 }
struct Skinned { position: vec3f, normal: vec3f }

@group(0) @binding(0) var<storage, read_write> skinned: array<Skinned>;
@group(0) @binding(1) var<uniform> joints: array<mat4x4f, 64>;
@group(0) @binding(2) var<storage> vertices: array<Vertex>;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= arrayLength(&vertices) {
        return;
    }
    let vertex = vertices[id.x];
    let weights = unpack4x8unorm(vertex.weights);
    var blend = mat4x4f();
    for (var i = 0u; i < 4; i++) {
        blend += joints[(vertex.joints >> (8 * i)) & 0xff] * weights[i];
    }
    let position = blend * vec4(vertex.position, 1);
    let normal = blend * vec4(vertex.normal, 0);
    skinned[id.x] = Skinned(position.xyz, normalize(normal.xyz));
}
