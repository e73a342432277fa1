// A bitonic sort of each block of keys, in workgroup memory.
@group(0) @binding(0) var<storage, read_write> keys: array<u32>;

const BLOCK = 256u;
var<workgroup> block: array<u32, BLOCK>;

fn order(low: u32, high: u32, ascends: bool) {
    let a = block[low];
    let b = block[high];
    if (a > b) == ascends {
        block[low] = b;
        block[high] = a;
    }
}

@compute @workgroup_size(BLOCK)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
    block[thread] = keys[id.x];
    workgroupBarrier();
    for (var run = 2u; run <= BLOCK; run <<= 1) {
        for (var gap = run >> 1; gap > 0; gap >>= 1) {
            let partner = thread ^ gap;
            if partner > thread {
                order(thread, partner, (thread & run) == 0);
            }
            workgroupBarrier();
        }
    }
    keys[id.x] = block[thread];
}
