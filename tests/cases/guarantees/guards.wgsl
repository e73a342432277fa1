// An author's own test can stand for a check. Each near miss below reads just outside four cells,
// and so gives 4 only if it is clamped.

//# run a test of an index needs no clamp behind it
//# input: 2 1 0
//# words: 3 3 3 2 3 4 3 2
//# spirv-lacks: UMin %
@group(0) @binding(0) var<storage, read_write> out: array<u32, 8>;
@group(0) @binding(1) var<storage> in: array<i32, 3>;
const table = array(1u, 2u, 3u, 4u);
fn after_return(i: u32) -> u32 {
    if i > 3 { return 0; }
    return table[i];
}
@compute @workgroup_size(1) fn main() {
    let i = in[0];
    var u = u32(in[2]);
    u += 2;
    if u < 4 { out[0] = table[u]; }
    if i >= 0 && !(i >= 4) { out[1] = table[i]; }
    if i < 0 || 3 < i { out[2] = 9; } else { out[2] = table[i]; }
    out[3] = after_return(u32(in[1]));
    loop {
        if u >= 4 { break; }
        out[u % 2 + 4] = table[u];
        u += u32(in[1]);
    }
    for (var k = u32(in[0]); k > 0; k--) {
        if (k + 1 > 4) | (i == 7) { continue; }
        out[6 + (k & 1)] = table[(k + 1) % 4] - 1;
    }
}

//# run nor does a test against the array's own length
//# input: 5 6 7
//# words: 11 6 7
//# spirv-lacks: UMin %
struct Numbers { all: array<u32> }
@group(0) @binding(0) var<storage, read_write> out: array<u32>;
@group(0) @binding(1) var<storage> in: Numbers;
@compute @workgroup_size(2) fn main(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= arrayLength(&out) || id.y + 1 >= arrayLength(&in.all) || id.x == 1 { return; }
    out[id.x] = in.all[id.y + 1];
    let count = i32(arrayLength(&in.all));
    for (var i = 0; i < count; i++) {
        for (var times = 0; times < 1; times++) {
            if u32(i) < arrayLength(&out) { out[i] += in.all[i]; }
        }
    }
}

//# run a reduction needs none, and a tested divisor no guard
//# input: 2
//# words: 3
//# spirv-lacks: UMin %
//# spirv-lacks: UMax %
@group(0) @binding(0) var<storage, read_write> out: u32;
@group(0) @binding(1) var<storage> in: u32;
var<workgroup> sums: array<u32, 4>;
@compute @workgroup_size(4) fn main(@builtin(local_invocation_index) index: u32) {
    sums[index] = index;
    for (var stride = 2u; stride > 0; stride /= 2) {
        workgroupBarrier();
        if index < stride { sums[index] += sums[index + stride]; }
    }
    let divisor = in;
    if index == 0 && divisor != 0 { out = sums[0] / divisor; }
}

//# run tests that say too little
//# input: 4 -1 0 1
//# words: 4 4 4 4 4 4 4 4 4 4 4
//# fails-without: index-bounds
@group(0) @binding(0) var<storage, read_write> out: array<u32>;
@group(0) @binding(1) var<storage> in: array<i32>;
struct Guarded { before: u32, cells: array<u32, 4>, after: u32 }
var<workgroup> g: Guarded;
@compute @workgroup_size(1) fn main() {
    g.cells = array(1u, 2u, 3u, 4u);
    workgroupBarrier();
    let four = u32(in[0]);
    let negative = in[1];
    let zero = u32(in[2]);
    let pair = vec2(zero, four);
    if four <= 4 { out[0] = g.cells[four]; }
    if !(four > 4) { out[1] = g.cells[four]; }
    if negative < 4 { out[2] = g.cells[negative]; }
    if four < 4 || zero == 0 { out[3] = g.cells[four]; }
    if four >= 4 && zero != 0 {} else { out[4] = g.cells[four]; }
    if (four < 4) | (zero == 0) { out[5] = g.cells[four]; }
    if four < 4 {} else { out[6] = g.cells[four]; }
    if pair.x < 4 { out[7] = g.cells[pair.y]; }
    if four - 1 < 4 { out[8] = g.cells[four]; }
    if zero < 4 { out[9] = g.cells[zero - 1]; }
    if negative != 0 && negative < 5 { out[10] = g.cells[negative]; }
}

//# run tests that are left behind
//# input: 4 0
//# words: 4 4 4 4 4 4 4
//# fails-without: index-bounds
@group(0) @binding(0) var<storage, read_write> out: array<u32>;
@group(0) @binding(1) var<storage> in: array<u32>;
struct Guarded { before: u32, cells: array<u32, 4>, after: u32 }
var<workgroup> g: Guarded;
@compute @workgroup_size(1) fn main() {
    g.cells = array(1u, 2u, 3u, 4u);
    workgroupBarrier();
    let four = in[0];
    let zero = in[1];
    if four < 4 { out[7] = 1; }
    out[0] = g.cells[four];
    if four >= 4 { if zero == 1 { return; } }
    out[1] = g.cells[four];
    if zero == 1 { if four >= 4 { return; } }
    out[2] = g.cells[four];
    while four < 4 { out[7]++; }
    out[3] = g.cells[four];
    loop {
        if four >= 4 { continue; }
        continuing { out[4] = g.cells[four]; break if true; }
    }
    switch zero {
        case 1: { if four >= 4 { return; } }
        default: { out[5] = g.cells[four]; if four >= 4 { break; } }
    }
    out[6] = g.cells[four];
}

//# run variables that change after their test
//# input: 4 0
//# words: 4 4 4 4 4 4 4 4
//# fails-without: index-bounds
@group(0) @binding(0) var<storage, read_write> out: array<u32>;
@group(0) @binding(1) var<storage> in: array<u32>;
struct Guarded { before: u32, cells: array<u32, 4>, after: u32 }
var<workgroup> g: Guarded;
var<private> common_index: u32;
fn set_four(index: ptr<function, u32>) -> bool {
    *index = in[0];
    common_index = in[0];
    return true;
}
@compute @workgroup_size(1) fn main() {
    g.cells = array(1u, 2u, 3u, 4u);
    workgroupBarrier();
    var a = in[1];
    if a < 4 { a = in[0]; out[0] = g.cells[a]; }
    var b = in[1];
    if b < 4 { for (var pass_number = 0; pass_number < 2; pass_number++) { out[1] = g.cells[b]; b = in[0]; } }
    var c = in[1];
    if c < 4 { loop { out[2] = g.cells[c]; if c == 4 { break; } for (var k = 0; k < 1; k++) { c = in[0]; } } }
    var d = in[1];
    if d < 4 && common_index < 4 && set_four(&d) { out[3] = g.cells[d]; out[4] = g.cells[common_index]; }
    var e = in[0];
    let stale = e;
    e = in[1];
    if e < 4 { out[5] = g.cells[stale]; }
    var f = vec2(in[1]);
    if f.x < 4 { f.x = in[0]; out[6] = g.cells[f.x]; }
    if out[8] < 4 { out[8] = in[0]; out[7] = g.cells[out[8]]; }
}

//# run a test of this pass's step says nothing of an earlier one
//# input: -1
//# words: 4
//# fails-without: index-bounds
@group(0) @binding(0) var<storage, read_write> out: array<u32>;
@group(0) @binding(1) var<storage> in: i32;
struct Guarded { before: u32, cells: array<u32, 4>, after: u32 }
var<workgroup> g: Guarded;
@compute @workgroup_size(1) fn main() {
    g.cells = array(1u, 2u, 3u, 4u);
    workgroupBarrier();
    var next = in;
    var i = 0;
    while i < 4 {
        let step = next;
        next = 9;
        if step > 0 && step < 10 { out[0] = g.cells[i]; }
        i += step;
    }
}

//# run tests against a length that say too little
//# input: 5 6 7
//# words: 7 7 7 7 7
//# fails-without: buffer-bounds
@group(0) @binding(0) var<storage, read_write> out: array<u32>;
@group(0) @binding(1) var<storage> in: array<u32>;
@compute @workgroup_size(1) fn main() {
    let three = in[0] - 2;
    let negative = 4 - i32(in[0]);
    if three <= arrayLength(&in) { out[0] = in[three]; }
    if three < arrayLength(&out) { out[1] = in[three]; }
    if negative < i32(arrayLength(&in)) { out[2] = in[negative]; }
    if three - 1 < arrayLength(&in) { out[3] = in[three]; }
    if arrayLength(&in) < three + 1 { out[4] = in[three + 1]; }
}

//# accept the operand of `&&` is clamped, since HLSL 2018 evaluates it regardless
//# options: --shader-model=60
//# targets: hlsl-dxc
//# hlsl-dxc-has: i < 4u && cells[min(i, 3u)] > 0u
var<private> cells: array<u32, 4>;
@fragment fn main(@builtin(sample_index) i: u32) -> @location(0) u32 {
    return u32(i < 4 && cells[i] > 0);
}

//# accept a test that leads to `discard` is no guard
//# spirv-has: UMin %
const table = array(1u, 2u, 3u, 4u);
@fragment fn main(@location(0) @interpolate(flat) i: u32) -> @location(0) u32 {
    if i >= 4 { discard; }
    return table[i];
}

//# accept a counter that may start undefined is clamped
//# options: unchecked=zeroed-variables
//# spirv-has: UMin %
@group(0) @binding(0) var<storage, read_write> out: array<u32, 4>;
@compute @workgroup_size(1) fn main() {
    for (var i: u32; i < 4; i++) { out[i] = 1; }
}

//# accept a loop that a launch of meshes can leave after wrapping keeps its bound
//# kind: task
//# targets: spirv
//# spirv-lacks: UMin %
//# spirv-has: OpAny
#version 460
#extension GL_EXT_mesh_shader : require
layout(local_size_x = 1) in;
layout(binding = 0) uniform Ends { uint first, last; };
void main() {
    for (uint i = first; i <= last; i++)
        if (i == 3u) EmitMeshTasksEXT(1, 1, 1);
    EmitMeshTasksEXT(2, 1, 1);
}

//# run in GLSL
//# kind: comp
//# words: 0 2 4 6
//# spirv-lacks: UMin %
#version 450
layout(local_size_x = 4) in;
layout(binding = 0) buffer Out { uint results[]; };
shared uint cells[4];
void main() {
    cells[gl_LocalInvocationID.x] = gl_LocalInvocationIndex * 2u;
    int count = results.length();
    int index = int(gl_GlobalInvocationID.x);
    if (index < 0 || index >= count) return;
    results[index] = cells[gl_LocalInvocationIndex];
}
