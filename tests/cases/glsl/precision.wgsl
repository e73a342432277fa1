//# run what is computed from a count of bits has all 32 bits
//# input: 7
//# words: 300000 200000 100000
@group(0) @binding(0) var<storage, read_write> out: array<u32>;
@group(0) @binding(1) var<storage> given: array<u32>;
@compute @workgroup_size(1) fn main() {
    out[0] = countOneBits(given[0]) * 100000;
    out[1] = firstLeadingBit(given[0]) * 100000;
    out[2] = firstTrailingBit(given[0]) + 100000;
}

//# run what is computed from unpacked numbers has all of an f32's range and digits
//# input: 0x3c00 0x7f 0xff
//# words: 100001 100001 100001
@group(0) @binding(0) var<storage, read_write> out: array<u32>;
@group(0) @binding(1) var<storage> given: array<u32>;
@compute @workgroup_size(1) fn main() {
    out[0] = u32(unpack2x16float(given[0]).x * 100001.5);
    out[1] = u32(unpack4x8snorm(given[1]).x * 100001.5);
    out[2] = u32(unpack4x8unorm(given[2]).x * 100001.5);
}

//# accept a sample's index is widened before it is used
//# targets: glsl-default
//# glsl-has: = uint(gl_SampleID);
@fragment fn main(@builtin(sample_index) index: u32) -> @location(0) u32 { return index * 100000; }

//# run a component of a repeated scalar, by a run-time index
//# input: 5 2
//# words: 5 5
@group(0) @binding(0) var<storage, read_write> out: array<u32>;
@group(0) @binding(1) var<storage> given: array<u32>;
@compute @workgroup_size(1) fn main() {
    out[0] = vec4u(given[0])[given[1]];
    out[1] = vec4u(given[0]).zyx[given[1]];
}

//# run no bit is found in a zero that the compiler knows
//# words: 0xffffffff 0xffffffff 32
@group(0) @binding(0) var<storage, read_write> out: array<u32>;
var<private> zero: u32;
@compute @workgroup_size(1) fn main() {
    out[0] = firstLeadingBit(zero);
    out[1] = firstTrailingBit(zero);
    out[2] = countLeadingZeros(zero);
}
