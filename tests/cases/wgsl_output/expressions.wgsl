// Expressions that WGSL would read differently if they were printed carelessly.

//# run comparisons are not taken for template lists
//# targets: wgsl
//# input: 1 2 3 4
//# words: 0 1 1
@group(0) @binding(0) var<storage, read_write> out: array<u32>;
@group(0) @binding(1) var<storage> in: array<u32>;
fn both(first: bool, second: bool) -> u32 { return u32(first && second); }
@compute @workgroup_size(1) fn main() {
    let a = in[0]; let b = in[1]; let c = in[2]; let d = in[3];
    out[0] = both((a < b), (c > d));
    out[1] = u32(a < (d >> a));
    out[2] = both((a < b) || (a < c), (d >= c));
}

//# run a run-time value does not become a constant that is an error
//# targets: wgsl
//# words: 7 1
@group(0) @binding(0) var<storage, read_write> out: array<u32>;
@compute @workgroup_size(1) fn main() {
    let zero = 0u;
    let far = 32u;
    out[0] = 7u / zero;
    out[1] = 1u << far;
}

//# run literals without a suffix keep their types
//# targets: wgsl
//# wgsl-has: let least = -2147483648;
//# wgsl-has: let most = 3.4028234e38;
//# wgsl-has: let tenth = 0.1;
//# words: 0x80000000 0x7f7fffff 0.1f 0x80000000 0xc0000000
@group(0) @binding(0) var<storage, read_write> out: array<u32>;
@compute @workgroup_size(1) fn main() {
    let least = i32(-2147483648);
    let most = 0x1.fffffep127f;
    let tenth = 0.1f;
    let negative_zero = -0.0f;
    out[0] = bitcast<u32>(least);
    out[1] = bitcast<u32>(most);
    out[2] = bitcast<u32>(tenth);
    out[3] = bitcast<u32>(negative_zero);
    out[4] = bitcast<u32>(i32(-2147483648) >> (out[63] + 1));
}

//# run the results of frexp and modf have no type to name
//# targets: wgsl
//# wgsl-has: frexp(12.0)
//# wgsl-has: array(modf(vec2f(1.5, -2.25)), modf(vec2f(0.0)))
//# words: 0.75f 4 -0.25f 3 2.0f
override mixed = 2.5;
var<private> of_override = modf(mixed);
var<private> of_zero = frexp(0.0f);
@group(0) @binding(0) var<storage, read_write> out: array<u32>;
@compute @workgroup_size(1) fn main() {
    var split = frexp(12.0f);
    var parts = array(modf(vec2f(1.5, -2.25)), modf(vec2f()));
    let made = array(split, frexp(f32(out[63] + 4)));
    out[0] = bitcast<u32>(split.fract);
    out[1] = u32(split.exp);
    out[2] = bitcast<u32>(parts[out[63]].fract.y);
    out[3] = u32(made[1].exp);
    out[4] = bitcast<u32>(of_override.whole + of_zero.fract);
}

//# run a local that hides a builtin or a type gives way to it
//# targets: wgsl
//# words: 2 3
@group(0) @binding(0) var<storage, read_write> out: array<u32>;
@compute @workgroup_size(1) fn main() {
    out[0] = min(out[63] + 2, 5);
    let min = 1u;
    let vec2u = vec2(min, 3u);
    out[1] = vec2<u32>(vec2u.y, min).x;
}

//# run pointers stay pointers
//# targets: wgsl
//# wgsl-has: let cell = &grid[row];
//# wgsl-has: (*cell).x++;
//# wgsl-has: fn clear(p: ptr<function, vec2u>) {
//# words: 1 0
@group(0) @binding(0) var<storage, read_write> out: array<u32>;
fn clear(p: ptr<function, vec2u>) { p.y = 0; }
@compute @workgroup_size(1) fn main() {
    var grid = array(vec2u(0, 5), vec2u());
    var row = 0;
    let cell = &grid[row];
    row++;
    cell.x += 1;
    clear(cell);
    out[0] = grid[0].x;
    out[1] = grid[0].y;
}

//# run a buffer is viewed, and passed as a shorter one
//# targets: wgsl
//# wgsl-has: bufferView<vec2u>(
//# words: 0 0 5 6
@group(0) @binding(0) var<storage, read_write> out: buffer<256>;
fn put(bytes: ptr<storage, buffer<16>, read_write>) { *bufferView<vec2u>(bytes, 8) = vec2u(5, 6); }
@compute @workgroup_size(1) fn main() { put(&out); }

//# run an f16 reads back in a browser that rounds literals towards zero
//# targets: wgsl dawn-output
//# words: 0x3fc13fc1 0x3fc13fc1
enable f16;
@group(0) @binding(0) var<storage, read_write> out: array<vec2h>;
@compute @workgroup_size(1) fn main() {
    out[0] = vec2h(1.9384765625h);
    out[1] += 1.9384765625h;
}
