//# run the largest halves become integers
//# words: 65504 -65504
enable f16;
@group(0) @binding(0) var<storage, read_write> out: array<i32>;
@compute @workgroup_size(1) fn main() {
    let halves = bitcast<vec2h>(u32(out[0]) + 0xfbff7bffu);
    out[0] = i32(halves.x);
    out[1] = i32(halves.y);
}

//# run a view that does not fit reads as zero and ignores stores
//# input: 1 2 3 4
//# words: 0 0 3 4
@group(0) @binding(0) var<storage, read_write> out: array<u32>;
@group(0) @binding(1) var<storage, read_write> bytes: buffer;
@compute @workgroup_size(1) fn main() {
    let wide = bufferView<array<u32, 8>>(&bytes, out[0]);
    wide[2] = 9;
    out[1] = wide[1];
    out[2] = *bufferView<u32>(&bytes, 8);
    out[3] = *bufferView<u32>(&bytes, 12);
}
