// Checks that cannot fail are left out, and those that only look so are kept.

//# run masks, remainders, minima and invocation ids need no clamp
//# input: 77
//# words: 2 2 4 1
//# spirv-lacks: UMin %
//# spirv-lacks: UMax %
@group(0) @binding(0) var<storage, read_write> out: array<u32, 4>;
@group(0) @binding(1) var<storage> in: u32;
const table = array(1u, 2u, 3u, 4u);
@compute @workgroup_size(1, 1) fn main(@builtin(local_invocation_id) id: vec3u) {
    out[0] = table[in & 3];
    out[1] = table[in % 4];
    out[2] = table[clamp(i32(in), 0, 3)];
    out[3] = table[id.x * 3 / ((in >> 31) + 1)];
}

//# run counted loops need no clamp and no countdown
//# words: 3 3 3 3 5 5 5 5
//# spirv-lacks: UMin %
//# spirv-lacks: 4294967295
@group(0) @binding(0) var<storage, read_write> out: array<u32, 8>;
@compute @workgroup_size(1) fn main() {
    for (var y = 0u; y < 2; y++) {
        for (var x = 0u; x <= 3; x++) { out[y * 4 + x] += 1; }
    }
    for (var i = 7; i >= 0; i--) { out[i] += 2; }
    var rest = 4;
    loop {
        if rest >= 8 { break; }
        out[rest] += 2;
        continuing { rest++; }
    }
}

//# run so do loops that halve or double
//# words: 0 2 2 0 2 0 0 0
//# spirv-lacks: UMin %
//# spirv-lacks: 4294967295
@group(0) @binding(0) var<storage, read_write> out: array<u32, 8>;
@compute @workgroup_size(1) fn main() {
    for (var stride = 4u; stride > 0; stride >>= 1) { out[stride]++; }
    for (var stride = 1; stride < 8; stride *= 2) { out[stride]++; }
    var rest = out[0];
    while rest > 0 { rest /= 10; }
}

//# run a loop with a barrier does not depend on an earlier one that is not uniform
//# uniform: 5
//# words: 3 2
@group(0) @binding(0) var<storage, read_write> out: array<u32>;
@group(0) @binding(1) var<uniform> count: u32;
@compute @workgroup_size(2) fn main(@builtin(local_invocation_index) index: u32) {
    for (var i = index; i < count; i += 2) { out[index]++; }
    for (var left = count; left != 0; left--) { workgroupBarrier(); }
}

//# run counters that leave their loop's range
//# input: 4 -1
//# words: 4 4 4 4 4 4
//# fails-without: index-bounds
@group(0) @binding(0) var<storage, read_write> out: array<u32>;
@group(0) @binding(1) var<storage> in: array<i32>;
struct Guarded { before: u32, cells: array<u32, 4>, after: u32 }
var<workgroup> guarded: Guarded;
fn set_to(counter: ptr<function, i32>, value: i32) { *counter = value; }
@compute @workgroup_size(1) fn main() {
    guarded.cells = array(1u, 2u, 3u, 4u);
    workgroupBarrier();
    for (var i = 0; i < 4; i++) { i = in[0]; out[0] = guarded.cells[i]; }
    for (var i = 0; i < 4; i++) { set_to(&i, in[0]); out[1] = guarded.cells[i]; }
    for (var i = 0; i < 4; i++) { let counter = &i; *counter = in[0]; out[2] = guarded.cells[i]; }
    for (var i = in[1]; i < 0; i++) { out[3] = guarded.cells[i]; }
    var late = 0;
    while late < 4 { late++; out[4] = guarded.cells[late]; }
    var ended = 0;
    for (; ended < 4; ended++) {}
    out[5] = guarded.cells[ended];
}

//# run arithmetic that wraps or turns negative
//# input: -1 0
//# words: 4 4 4 4
//# fails-without: index-bounds
@group(0) @binding(0) var<storage, read_write> out: array<u32>;
@group(0) @binding(1) var<storage> in: array<i32>;
struct Guarded { before: u32, cells: array<u32, 4>, after: u32 }
var<workgroup> guarded: Guarded;
@compute @workgroup_size(1) fn main() {
    guarded.cells = array(1u, 2u, 3u, 4u);
    workgroupBarrier();
    out[0] = guarded.cells[in[0] % 4];
    out[1] = guarded.cells[min(in[0], 3)];
    out[2] = guarded.cells[(u32(in[1]) & 3) - 1];
    out[3] = guarded.cells[in[0] >> 30];
}

//# run an invocation id that was passed on may be anything
//# words: 4
@group(0) @binding(0) var<storage, read_write> out: array<u32>;
const table = array(1u, 2u, 3u, 4u);
struct Ids { @builtin(local_invocation_index) index: u32 }
fn look_up(ids: Ids) -> u32 { return table[ids.index]; }
@compute @workgroup_size(1) fn main(ids: Ids) { out[0] = look_up(Ids(ids.index + 9)); }

//# run a loop that only wrapping could make endless has its bound capped, and no countdown
//# uniform: -1 -2 -4 2147483646 -2147483647 1
//# words: 2 2 3 1 2 2 2 2
//# spirv-lacks: OpAny
@group(0) @binding(0) var<storage, read_write> out: array<u32, 8>;
struct Ends { most: u32, next: u32, fourth: u32, high: i32, low: i32, one: u32 }
@group(0) @binding(1) var<uniform> ends: Ends;
@compute @workgroup_size(1) fn main() {
    for (var i = ends.most - 2; i <= ends.next; i++) { out[0]++; }
    for (var i = ends.fourth - 8; i < ends.fourth; i += 4) { out[1]++; }
    for (var i = ends.most - 12; ends.most > i; i += 4) { out[2]++; }
    for (var i = ends.high; i <= ends.high; i++) { out[3]++; }
    for (var i = ends.low + 1; i >= ends.low; i--) { out[4]++; }
    for (var i = 5u; i > ends.one; i -= 2) { out[5]++; }
    var last = ends.one;
    last++;
    for (var i = 1u; i <= last; i++) { out[6]++; }
    last = 0;
    for (var i = 0u; i <= ends.one; i++) { if i == 0 { continue; } out[7] += 2; }
}

//# run loops that wrap and then end
//# uniform: -1 -3
//# words: 4 4 4 4 4 4 4
@group(0) @binding(0) var<storage, read_write> out: array<u32, 8>;
struct Ends { most: u32, third: u32 }
@group(0) @binding(1) var<uniform> ends: Ends;
var<private> limit: u32;
fn returns() {
    for (var i = ends.third; i <= ends.most; i++) { out[0]++; loop { if i == 0 { return; } break; } }
}
fn lower(last: ptr<function, u32>) { *last = select(*last, 0, out[5] == 4); }
@compute @workgroup_size(1) fn main() {
    returns();
    for (var i = ends.third; i <= ends.most; i++) { out[1]++; if i == 0 { break; } }
    var last = ends.most;
    for (var i = ends.third; i <= last; i++) { out[2]++; if i == 0 { last = 0; } }
    limit = ends.most;
    for (var i = ends.third; i <= limit; i++) { out[3]++; if i == 0 { limit = 0; } }
    out[7] = ends.most;
    for (var i = ends.third; i <= out[7]; i++) { out[4]++; if i == 0 { out[7] = 0; } }
    var lowered = ends.most;
    for (var i = ends.third; i <= lowered; i++) { out[5]++; lower(&lowered); }
    // This steps over the bound, and meets it on its next time round.
    for (var i = ends.third - 2; i < ends.most; i += 0x40000001) { out[6]++; }
}
