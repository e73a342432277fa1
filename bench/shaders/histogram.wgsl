// Counts pixels by their brightness, in each workgroup first and then in the buffer.
const BINS = 256u;

@group(0) @binding(0) var<storage, read_write> histogram: array<atomic<u32>, BINS>;
@group(0) @binding(1) var<storage> pixels: array<u32>;

var<workgroup> bins: array<atomic<u32>, BINS>;

@compute @workgroup_size(BINS)
fn main(
    @builtin(global_invocation_id) id: vec3u,
    @builtin(local_invocation_index) thread: u32,
    @builtin(num_workgroups) groups: vec3u,
) {
    for (var i = id.x; i < arrayLength(&pixels); i += groups.x * BINS) {
        let colour = unpack4x8unorm(pixels[i]);
        let brightness = max(colour.r, max(colour.g, colour.b));
        atomicAdd(&bins[u32(brightness * 255 + 0.5)], 1);
    }
    workgroupBarrier();
    atomicAdd(&histogram[thread], atomicLoad(&bins[thread]));
}
