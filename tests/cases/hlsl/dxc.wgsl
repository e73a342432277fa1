//# run a lone invocation's workgroup memory is zeroed
//# words: 0 0 0
@group(0) @binding(0) var<storage, read_write> out: array<u32>;
var<workgroup> triple: vec3u;
@compute @workgroup_size(1) fn main() {
    for (var i = 0u; i < 3 + out[8]; i++) { out[i] = triple[i]; }
}

//# run a matrix in workgroup memory is indexed as it is copied
//# words: 7 0 8 0
struct Pose { scale: u32, turn: mat2x3f }
@group(0) @binding(0) var<storage, read_write> out: array<u32>;
var<workgroup> pose: Pose;
var<workgroup> turn: mat2x3f;
@compute @workgroup_size(1) fn main() {
    pose.turn[1][0] = 7;
    turn[out[8] + 1].x = 8;
    let copy = pose;
    let column = turn * vec2(0, 1);
    out[0] = u32(copy.turn[1][0]);
    out[1] = u32(copy.turn[0][1]);
    out[2] = u32(column.x);
    out[3] = u32(column.y);
}

//# run a matrix behind a pointer parameter is indexed as its caller does it
//# words: 2 9 3 8
struct Pose { turn: mat2x2f }
@group(0) @binding(0) var<storage, read_write> out: array<u32>;
var<workgroup> unrelated: mat2x2f;
fn read(pose: ptr<function, Pose>) -> f32 {
    pose.turn[0].x = 9;
    return pose.turn[0].y;
}
fn write(turns: ptr<function, array<mat2x2f, 1>>) {
    turns[0][out[8]].y = 8;
}
@compute @workgroup_size(1) fn main() {
    var pose = Pose(mat2x2(1, 2, 3, 4) + unrelated);
    out[0] = u32(read(&pose));
    var turns = array(pose.turn);
    write(&turns);
    out[1] = u32(turns[0][0].x);
    out[2] = u32(turns[0][1].x);
    out[3] = u32(turns[0][0].y);
}

//# run a private array that is assigned once has its initial value until then
//# words: 255 1 0 4
@group(0) @binding(0) var<storage, read_write> out: array<u32>;
var<private> pairs = array(vec2u(31, 2), vec2u(255, 7));
var<private> zeros: array<u32, 4>;
fn replace() -> u32 {
    let before = pairs[1];
    pairs = array(vec2u(1), vec2u(1));
    zeros = array(3, 4, 5, 6);
    return before.x;
}
@compute @workgroup_size(1) fn main() {
    var zero = zeros[1];
    out[0] = replace();
    out[1] = pairs[out[8]].y;
    out[2] = zero;
    out[3] = zeros[out[8] + 1];
}

//# accept a component of an invariant position is stored
//# hlsl-latest-has: precise float4 position
struct Passed { @builtin(position) @invariant position: vec4f, @location(0) place: vec2f }
@vertex fn flip(@location(0) corner: vec4f, @builtin(vertex_index) index: u32) -> Passed {
    var passed: Passed;
    passed.position = corner * 2;
    passed.position.y = -passed.position.y;
    passed.position[index % 4] += passed.position[index / 4];
    return passed;
}
@vertex fn keep(@location(0) corner: vec4f) -> Passed { return Passed(corner, corner.xy); }
@fragment fn shade(given: Passed) -> @location(0) vec4f {
    var passed = given;
    passed.position.x = passed.place.y;
    return passed.position;
}
