// Exclusive prefix sums of each block of numbers, by a sweep up a tree and one down it.
@group(0) @binding(0) var<storage, read_write> sums: array<u32>;
@group(0) @binding(1) var<storage> numbers: array<u32>;

const THREADS = 128u;
const BLOCK = THREADS * 2;
var<workgroup> tree: array<u32, BLOCK>;

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let first = group.x * BLOCK + 2 * thread;
    tree[2 * thread] = numbers[first];
    tree[2 * thread + 1] = numbers[first + 1];

    var stride = 1u;
    for (var busy = THREADS; busy > 0; busy >>= 1) {
        workgroupBarrier();
        if thread < busy {
            tree[stride * (2 * thread + 2) - 1] += tree[stride * (2 * thread + 1) - 1];
        }
        stride *= 2;
    }
    if thread == 0 {
        tree[BLOCK - 1] = 0;
    }
    for (var busy = 1u; busy < BLOCK; busy *= 2) {
        stride >>= 1;
        workgroupBarrier();
        if thread < busy {
            let left = stride * (2 * thread + 1) - 1;
            let right = left + stride;
            let before = tree[left];
            tree[left] = tree[right];
            tree[right] += before;
        }
    }
    workgroupBarrier();
    sums[first] = tree[2 * thread];
    sums[first + 1] = tree[2 * thread + 1];
}
