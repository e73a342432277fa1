//# run a vector is read after the call in its index
//# words: 6
@group(0) @binding(0) var<storage, read_write> out: array<u32>;
var<private> pair = vec2u(1, 2);
fn change() -> u32 { pair = vec2u(6, 7); return out[1]; }
@compute @workgroup_size(1) fn main() { let read = pair[change() >> 31]; out[0] = read; }
