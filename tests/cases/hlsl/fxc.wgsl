// What FXC refuses or gets wrong when it is written the plain way. Every target must run these.

//# run continue in a switch, in nested switches and beside an inner loop
//# words: 1 0 0 1 12
@group(0) @binding(0) var<storage, read_write> out: array<u32>;
@compute @workgroup_size(1) fn main() {
    for (var i = 0u; i < 4; i++) {
        switch i {
            case 1 { continue; }
            case 2 {
                switch out[0] { case 1 { if out[0] > 0 { continue; } } default {} }
                out[2] = 7;
            }
            default { for (var j = 0u; j < 4; j++) { if j == 0 { continue; } out[4] += j; } }
        }
        out[i] += 1;
    }
}

//# run a switch with one case
//# words: 1 2 0 2
@group(0) @binding(0) var<storage, read_write> out: array<u32>;
@compute @workgroup_size(1) fn main() {
    switch 4 { default { out[0] = 1; } }
    switch 4 { case 4, default { out[1] = 2; if out[0] == 1 { break; } out[2] = 9; } }
    for (var i = 0; i < 3; i++) {
        switch i { default { if i == 1 { continue; } } }
        out[3]++;
    }
}

//# run a known selector meets a label whose top bit is set
//# words: 2 4 6
@group(0) @binding(0) var<storage, read_write> out: array<u32>;
fn pick(selector: i32) -> u32 {
    switch selector { case 1, -7 { return 4; } case -5 { return 2; } case -1, default { return 6; } }
}
@compute @workgroup_size(1) fn main() { out[0] = pick(-5); out[1] = pick(-7); out[2] = pick(-1); }

//# run components and columns are stored through run-time indices
//# input: 2 1
//# words: 1 2 7 4 0 0 8 0 5 6 4 3
@group(0) @binding(0) var<storage, read_write> out: array<u32>;
@group(0) @binding(1) var<storage> in: array<u32>;
var<private> grid: array<mat3x2f, 2>;
fn set_column(m: ptr<function, mat3x2f>, i: u32) { m[i] = vec2(5, 6); m[i - 1].yx = vec2(3, 4); }
@compute @workgroup_size(1) fn main() {
    var v = vec4u(1, 2, 3, 4);
    let whole = &v;
    whole[in[0]] = 7;
    grid[in[1]][in[0]][in[1] - 1] = 8;
    var m: mat3x2f;
    set_column(&m, in[0]);
    let all = array(v, vec4u(vec4(grid[1][1], grid[1][2])), vec4u(vec4(m[2], m[1])));
    for (var i = 0; i < 12; i++) { out[i] = all[i / 4][i % 4]; }
}

//# run an array in a structure is stored through a run-time index
//# input: 3 1
//# words: 5 6 2 9 7
@group(0) @binding(0) var<storage, read_write> out: array<u32>;
@group(0) @binding(1) var<storage> in: array<u32>;
struct Stack { top: u32, items: array<u32, 8> }
struct Machine { flags: u32, stack: Stack }
var<private> machine = Machine(1, Stack(2, array<u32, 8>()));
fn push(stack: ptr<function, Stack>, value: u32) { stack.items[stack.top] = value; stack.top++; }
@compute @workgroup_size(1) fn main() {
    var stack = Stack(in[0], array<u32, 8>());
    push(&stack, 5);
    push(&stack, 6);
    var outer: Machine;
    push(&outer.stack, 7);
    machine.stack.items[in[1]] = 9;
    let copy = machine;
    out[0] = stack.items[in[0]];
    out[1] = stack.items[4];
    out[2] = copy.stack.top;
    out[3] = copy.stack.items[1];
    out[4] = outer.stack.items[0];
}

//# run a large array is zeroed on each pass
//# hlsl-lacks: [2000])0
//# input: 1999
//# words: 1 1
@group(0) @binding(0) var<storage, read_write> out: array<u32>;
@group(0) @binding(1) var<storage> in: array<u32>;
@compute @workgroup_size(1) fn main() {
    for (var i = 0; i < 2; i++) {
        var counts: array<u32, 2000>;
        counts[in[0]]++;
        out[i] = counts[in[0]];
    }
}

//# run stores to the same words keep their order
//# words: 3 4 5 7 0 3 1 102 9 7 8 5
struct Data { a: vec4u, b: vec4u, c: vec4u }
@group(0) @binding(0) var<storage, read_write> data: Data;
fn set_z() { data.c.z = 8; }
fn set_x() { data.c.x = 9; }
@compute @workgroup_size(1) fn main() {
    data.a.xy = vec2(1, 2); data.a = vec4(3, 4, 5, 6); data.a.w = 7;
    data.b.z = 1; data.b.w = 2; data.b.w += 100; data.b.y = 3;
    data.c = vec4(6, 7, 3, 5); set_z(); set_x();
}

//# run a workgroup vector is overwritten in parts
//# words: 9 7 8 5
@group(0) @binding(0) var<storage, read_write> out: array<u32>;
var<workgroup> v: vec4u;
@compute @workgroup_size(1) fn main() {
    v = vec4(6, 7, 3, 5);
    v.zx = vec2(8, 9);
    for (var i = 0; i < 4; i++) { out[i] = v[i]; }
}

//# accept stores to different words need no fence
//# hlsl-lacks: MemoryBarrier
struct Particle { position: vec2f, velocity: vec2f }
@group(0) @binding(0) var<storage, read_write> particles: array<Particle>;
@compute @workgroup_size(8) fn main(@builtin(global_invocation_id) id: vec3u) {
    particles[id.x].position += particles[id.x].velocity;
    if id.y > 0 { particles[id.x].velocity = vec2(); } else { particles[id.x].velocity *= 2; }
}

//# run a two-row matrix in workgroup memory
//# words: 1 4 6
@group(0) @binding(0) var<storage, read_write> out: array<u32>;
var<workgroup> turn: mat3x2f;
@compute @workgroup_size(2) fn main(@builtin(local_invocation_index) index: u32) {
    if index == 1 { turn = mat3x2(1, 2, 3, 4, 5, 6); }
    let m = workgroupUniformLoad(&turn);
    if index == 0 { out[0] = u32(m[0].x); out[1] = u32(m[1].y); out[2] = u32(m[2].y); }
}

//# accept a loop that samples is unrolled only if it is short
//# hlsl-fxc-has: [loop]
@group(0) @binding(0) var image: texture_2d<f32>;
@group(0) @binding(1) var linear: sampler;
fn tap(at: vec2f) -> vec4f { return textureSample(image, linear, at); }
@diagnostic(off, derivative_uniformity)
@fragment fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
    var sum = vec4f();
    for (var i = 0.0; i < uv.x; i += 1) { sum += textureSample(image, linear, uv * i); }
    return sum + tap(uv);
}

//# accept a short loop that samples is left to the compiler
//# hlsl-lacks: [loop]
//# hlsl-has: for (int i = -1; i <= 1; i++) {
@group(0) @binding(0) var image: texture_2d<f32>;
@group(0) @binding(1) var linear: sampler;
@fragment fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
    var sum = vec4f();
    for (var i = -1; i <= 1; i++) { sum += textureSample(image, linear, uv + f32(i)); }
    return sum;
}

//# accept a barrier in a loop after a loop that is not uniform
@group(0) @binding(0) var<uniform> count: u32;
var<workgroup> sums: array<u32, 64>;
@compute @workgroup_size(64) fn main(@builtin(local_invocation_index) index: u32) {
    for (var i = index; i < count; i += 64) { sums[index] += i; }
    for (var step = count; step != 1; step -= 3) { sums[index] += step; workgroupBarrier(); }
}

//# run a uniform load of an atomic decides a barrier
//# words: 4 4 4 4
@group(0) @binding(0) var<storage, read_write> out: array<u32>;
var<workgroup> count: atomic<u32>;
@compute @workgroup_size(4) fn main(@builtin(local_invocation_index) index: u32) {
    atomicAdd(&count, 1);
    let total = workgroupUniformLoad(&count);
    if total > 0 { workgroupBarrier(); out[index] = total; }
}

//# run a loop inside one that never repeats, and inside a switch with one case
//# input: 4
//# words: 6 6
@group(0) @binding(0) var<storage, read_write> out: array<u32>;
@group(0) @binding(1) var<storage> in: array<u32>;
fn add_up(slot: u32) { for (var i = 0u; i < in[0]; i++) { out[slot] += i; } }
@compute @workgroup_size(1) fn main() {
    loop {
        if in[0] == 0 { return; }
        add_up(0);
        break;
    }
    switch in[0] { default { if in[0] == 0 { return; } add_up(1); } }
}

//# run a switch that only writes to an array, or only to workgroup memory
//# input: 1 2
//# words: 7 2
@group(0) @binding(0) var<storage, read_write> out: array<u32>;
@group(0) @binding(1) var<storage> in: array<u32>;
var<workgroup> counter: atomic<u32>;
fn count() { atomicAdd(&counter, 2); }
@compute @workgroup_size(1) fn main() {
    var list: array<u32, 3>;
    switch in[0] { case 0 {} case 1 { list[in[1]] = 7; } default {} }
    switch in[0] { case 0 {} case 1 { count(); } default {} }
    out[0] = list[2];
    out[1] = atomicLoad(&counter);
}

//# run a long continuing runs after each continue
//# hlsl-fxc-lacks: started
//# input: 5
//# words: 9 3
@group(0) @binding(0) var<storage, read_write> out: array<u32>;
@group(0) @binding(1) var<storage> in: array<u32>;
var<workgroup> counter: atomic<u32>;
@compute @workgroup_size(1) fn main() {
    var i = 0u;
    var mixed = 3u;
    loop {
        let step = i + 1;
        switch i { case 0 { continue; } default {} }
        if in[0] < i {} else if mixed != 0 { atomicAdd(&counter, mixed + 3); continue; }
        continuing { mixed ^= i; i = step; break if i > 2 || in[0] == 0; }
    }
    out[0] = atomicLoad(&counter) - 2;
    out[1] = i;
}

//# run reflect on two components, whose products cancel
//# targets: hlsl
//# input: 3e38f 3e38f 1f -1f
//# words: 3e38f 3e38f
@group(0) @binding(0) var<storage, read_write> out: array<vec2f>;
@group(0) @binding(1) var<storage> in: array<vec2f>;
@compute @workgroup_size(1) fn main() { out[0] = reflect(in[0], in[1]); }

//# run an array argument that is made by a call to the same function
//# input: 0 0 0 0 0 0 1f 2f 3f 4f 5f 6f 7f 8f 9f 10f 11f 12f
//# words: 1f 2f 3f 4f 5f 6f 7f 8f 9f 10f 11f 12f
alias Pair = array<mat3x2f, 2>;
struct In { count: u32, @align(8) unused: mat2x2f, pair: Pair }
@group(0) @binding(0) var<storage, read_write> out: array<Pair, 2>;
@group(0) @binding(1) var<storage> in: In;
fn fetch() -> Pair {
    for (var i = 0u; i < in.count; i++) { out[1] = Pair(in.pair[1], out[0][0]); }
    return in.pair;
}
fn save(pair: Pair) { out[0] = pair; }
fn save_and_fetch() -> Pair {
    for (var i = 0u; i < in.count; i++) { save(Pair(in.pair[1], out[0][0])); }
    return fetch();
}
@compute @workgroup_size(1) fn main() { save(save_and_fetch()); }

//# run the author's test does not spare a division or an index its check (X4010)
//# hlsl-fxc-has: 12u / max(count, 1u)
//# hlsl-fxc-has: cells[min(i, 3u)]
//# input: 3
//# words: 0 4 0 7
@group(0) @binding(0) var<storage, read_write> out: array<u32>;
@group(0) @binding(1) var<storage> in: array<u32>;
var<private> cells = array(4u, 5u, 6u, 7u);
fn share(total: u32, count: u32) -> u32 {
    if total == 0 || count == 0 { return 0; }
    return 12 / count;
}
fn cell(i: u32) -> u32 {
    if in[0] == 0 || i >= 4 { return 0; }
    return cells[i];
}
@compute @workgroup_size(1) fn main() {
    out[0] = share(in[0], 0);
    out[1] = share(1, in[0]);
    out[2] = cell(9);
    out[3] = cell(in[0]);
}

//# run an atomic subtraction of a constant whose top bit is set
//# words: 0x4f6fb67a
@group(0) @binding(0) var<storage, read_write> out: array<u32>;
var<workgroup> counter: atomic<u32>;
@compute @workgroup_size(1) fn main() {
    atomicSub(&counter, 2962246022u);
    out[0] = atomicLoad(&counter);
}
