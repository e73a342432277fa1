// Finds the depth of each pixel in a tree of boxes, with a stack of the nodes yet to visit.
struct Node { low: vec3f, first_child: u32, high: vec3f }

@group(0) @binding(0) var<storage, read_write> depths: array<f32>;
@group(0) @binding(1) var<uniform> screen: vec2u;
@group(0) @binding(2) var<storage> nodes: array<Node>;

const FAR = 1000.0;

fn distance_to(node: Node, origin: vec3f, inverse: vec3f) -> f32 {
    let a = (node.low - origin) * inverse;
    let b = (node.high - origin) * inverse;
    let near = min(a, b);
    let far = max(a, b);
    let entry = max(near.x, max(near.y, near.z));
    return select(FAR, entry, entry <= min(far.x, min(far.y, far.z)));
}

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let origin = vec3(0.5, 0.5, -1);
    let inverse = 1 / (vec3((vec2f(id.xy) + 0.5) / vec2f(screen), 0) - origin);
    var depth = FAR;
    var stack: array<u32, 32>;
    var height = 1;
    while height > 0 {
        height--;
        let node = nodes[stack[height]];
        let entry = distance_to(node, origin, inverse);
        if entry >= depth {
            continue;
        }
        if node.first_child == 0 {
            depth = entry;
        } else {
            stack[height] = node.first_child + 1;
            stack[height + 1] = node.first_child;
            height += 2;
        }
    }
    depths[id.y * screen.x + id.x] = depth;
}
