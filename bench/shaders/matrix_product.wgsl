// C = A B, for row-major matrices, a tile at a time through workgroup memory.
struct Sizes { rows: u32, columns: u32, inner: u32 }

@group(0) @binding(0) var<storage, read_write> c: array<f32>;
@group(0) @binding(1) var<uniform> sizes: Sizes;
@group(0) @binding(2) var<storage> a: array<f32>;
@group(0) @binding(3) var<storage> b: array<f32>;

const TILE = 16u;
var<workgroup> a_tile: array<array<f32, TILE>, TILE>;
var<workgroup> b_tile: array<array<f32, TILE>, TILE>;

@compute @workgroup_size(TILE, TILE)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_id) local: vec3u) {
    var sum = 0.0;
    let tiles = (sizes.inner + TILE - 1) / TILE;
    for (var tile = 0u; tile < tiles; tile++) {
        let k = tile * TILE + local.xy;
        a_tile[local.y][local.x] = select(0.0, a[id.y * sizes.inner + k.x], k.x < sizes.inner);
        b_tile[local.y][local.x] = select(0.0, b[k.y * sizes.columns + id.x], k.y < sizes.inner);
        workgroupBarrier();
        for (var i = 0u; i < TILE; i++) {
            sum += a_tile[local.y][i] * b_tile[i][local.x];
        }
        workgroupBarrier();
    }
    if id.y < sizes.rows && id.x < sizes.columns {
        c[id.y * sizes.columns + id.x] = sum;
    }
}
