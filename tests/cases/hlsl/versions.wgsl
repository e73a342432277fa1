// Shader models and versions of the language.

//# accept f16 needs shader model 6.2
//# targets: hlsl-dxc
//# options: shader-model=61
//# hlsl-error: needs shader model 6.2, but the target is shader model 6.1
enable f16;
@fragment fn main(@location(0) x: f32) -> @location(0) f32 { return f32(f16(x) * 2); }

//# accept subgroups need shader model 6.0
//# targets: hlsl-fxc
//# options: shader-model=51
//# hlsl-error: subgroupAdd needs shader model 6.0, but the target is shader model 5.1
enable subgroups;
@group(0) @binding(0) var<storage, read_write> out: array<u32>;
@compute @workgroup_size(1) fn main() { out[0] = subgroupAdd(1u); }

//# accept FXC has no HLSL 2021
//# targets: hlsl-fxc
//# options: shader-model=51 hlsl-version=2021
//# hlsl-error: HLSL 2021 needs shader model 6.0
@compute @workgroup_size(1) fn main() {}

//# run an operand that is skipped has no effect, whichever way the compiler evaluates
//# hlsl-latest-has: && bump()
//# hlsl-fxc-lacks: && bump()
//# words: 0 0
@group(0) @binding(0) var<storage, read_write> out: array<u32>;
fn bump() -> bool { out[0]++; return true; }
@compute @workgroup_size(1) fn main() { out[1] = u32(out[2] > 0 && bump()); }

//# run packed dot products are intrinsics from shader model 6.4
//# hlsl-latest-has: dot4add_i8packed
//# input: 0x01FF0203 0x02020202
//# words: 10 522
@group(0) @binding(0) var<storage, read_write> out: array<u32>;
@group(0) @binding(1) var<storage> in: array<u32>;
@compute @workgroup_size(1) fn main() { out[0] = u32(dot4I8Packed(in[0], in[1])); out[1] = dot4U8Packed(in[0], in[1]); }

//# run a signed literal keeps its type beside an unsigned count
//# input: 1
//# words: -4 0x80000000 -1
@group(0) @binding(0) var<storage, read_write> out: array<u32>;
@group(0) @binding(1) var<storage> in: array<u32>;
@compute @workgroup_size(1) fn main() {
    out[0] = u32(-8i >> in[0]);
    out[1] = u32(1i << (in[0] + 30));
    out[2] = bitcast<u32>(select(2i, -1i, in[0] == 1));
}

//# accept lines lead back to the source
//# targets: hlsl
//# options: debug
//# hlsl-has: #line 5
@group(0) @binding(0) var<storage, read_write> out: array<u32>;
@compute @workgroup_size(1) fn main() {
    // The output has
    // no such lines.
    out[0] = 1;
}

//# run names that HLSL reserves, in any letter case and with any dimensions
//# hlsl-has: float5
//# words: 21
@group(0) @binding(0) var<storage, read_write> out: array<u32>;
struct Texture2D { float4x4: u32, Technique: u32, sample: u32 }
fn mul(line: u32, min16uint2: u32) -> u32 { return line + min16uint2; }
@compute @workgroup_size(1) fn main() {
    let asuint = Texture2D(1, 2, 3);
    let PASS = 4u;
    let float5 = 5u;
    out[0] = mul(asuint.float4x4 + asuint.Technique + asuint.sample, PASS + float5 + 6);
}

//# run what the compilers declare at module scope is free for a local
//# hlsl-has: uint dx = 
//# hlsl-has: float clip_1(
//# words: 7
@group(0) @binding(0) var<storage, read_write> out: array<u32>;
var<private> RAY_FLAG_NONE = 1u;
const dst = array(2u, 3u);
fn clip(x: f32) -> f32 { return x * 2; }
@compute @workgroup_size(1) fn main() {
    let dx = RAY_FLAG_NONE + dst[out[1]];
    out[0] = dx + u32(clip(2));
}

//# accept FXC has sixteen samplers
//# targets: hlsl-fxc
//# options: shader-model=51
//# hlsl-error: a seventeenth sampler needs shader model 6.0
@group(0) @binding(0) var s0: sampler; @group(0) @binding(1) var s1: sampler;
@group(0) @binding(2) var s2: sampler; @group(0) @binding(3) var s3: sampler;
@group(0) @binding(4) var s4: sampler; @group(0) @binding(5) var s5: sampler;
@group(0) @binding(6) var s6: sampler; @group(0) @binding(7) var s7: sampler;
@group(0) @binding(8) var s8: sampler; @group(0) @binding(9) var s9: sampler;
@group(0) @binding(10) var s10: sampler; @group(0) @binding(11) var s11: sampler;
@group(0) @binding(12) var s12: sampler; @group(0) @binding(13) var s13: sampler;
@group(0) @binding(14) var s14: sampler; @group(0) @binding(15) var s15: sampler;
@group(0) @binding(16) var s16: sampler;
@group(1) @binding(0) var image: texture_2d<f32>;
fn tap(s: sampler) -> vec4f { return textureSample(image, s, vec2()); }
@fragment fn main() -> @location(0) vec4f {
    return tap(s0) + tap(s1) + tap(s2) + tap(s3) + tap(s4) + tap(s5) + tap(s6) + tap(s7) + tap(s8) +
           tap(s9) + tap(s10) + tap(s11) + tap(s12) + tap(s13) + tap(s14) + tap(s15) + tap(s16);
}

//# run ldexp takes the largest float down to zero, and a small one up
//# targets: hlsl
//# input: 0x7F7FFFFF -300 0x00800000 128
//# words: 0 4f
@group(0) @binding(0) var<storage, read_write> out: array<f32>;
@group(0) @binding(1) var<storage> in: array<i32>;
@compute @workgroup_size(1) fn main() {
    out[0] = ldexp(bitcast<f32>(in[0]), in[1]);
    out[1] = ldexp(bitcast<f32>(in[2]), in[3]);
}
