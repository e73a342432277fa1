// y = A x, for a matrix in compressed sparse rows.
@group(0) @binding(0) var<storage, read_write> y: array<f32>;
@group(0) @binding(1) var<storage> row_starts: array<u32>;
@group(0) @binding(2) var<storage> columns: array<u32>;
@group(0) @binding(3) var<storage> values: array<f32>;
@group(0) @binding(4) var<storage> x: array<f32>;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let row = id.x;
    if row >= arrayLength(&y) {
        return;
    }
    var sum = 0.0;
    let end = row_starts[row + 1];
    for (var entry = row_starts[row]; entry < end; entry++) {
        sum += values[entry] * x[columns[entry]];
    }
    y[row] = sum;
}
