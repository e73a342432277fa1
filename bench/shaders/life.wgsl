// One generation of Conway's Life, on a grid whose edges meet.
@group(0) @binding(0) var<storage, read_write> next: array<u32>;
@group(0) @binding(1) var<uniform> size: vec2i;
@group(0) @binding(2) var<storage> cells: array<u32>;

fn index_of(place: vec2i) -> i32 {
    let wrapped = (place + size) % size;
    return wrapped.y * size.x + wrapped.x;
}

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let here = vec2i(id.xy);
    var alive = 0u;
    for (var y = -1; y <= 1; y++) {
        for (var x = -1; x <= 1; x++) {
            alive += cells[index_of(here + vec2(x, y))] & 1;
        }
    }
    let was_alive = (cells[index_of(here)] & 1) == 1;
    next[index_of(here)] = u32(alive == 3 || (alive == 4 && was_alive));
}
