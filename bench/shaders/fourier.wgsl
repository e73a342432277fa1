// A radix-2 Fourier transform of each row of complex numbers, in workgroup memory.
@group(0) @binding(0) var<storage, read_write> rows: array<vec2f>;

const BITS = 8u;
const LENGTH = 1u << BITS;
const THREADS = LENGTH / 2;
var<workgroup> row: array<vec2f, LENGTH>;

fn times(a: vec2f, b: vec2f) -> vec2f {
    return vec2(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let start = group.x * LENGTH;
    for (var i = thread; i < LENGTH; i += THREADS) {
        row[reverseBits(i) >> (32 - BITS)] = rows[start + i];
    }
    for (var level = 0u; level < BITS; level++) {
        workgroupBarrier();
        let span = 1u << level;
        let phase = thread % span;
        let even = (thread / span) * 2 * span + phase;
        let angle = -3.14159265 * f32(phase) / f32(span);
        let turned = times(row[even + span], vec2(cos(angle), sin(angle)));
        row[even + span] = row[even] - turned;
        row[even] += turned;
    }
    workgroupBarrier();
    for (var i = thread; i < LENGTH; i += THREADS) {
        rows[start + i] = row[i];
    }
}
