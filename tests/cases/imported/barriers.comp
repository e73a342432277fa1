// Barriers in flow that is uniform, though WGSL's analysis cannot prove it.

//# accept flow that is plainly uniform is left alone
//# targets: wgsl
//# wgsl-lacks: workgroupUniformLoad
#version 450
layout(local_size_x = 4) in;
layout(binding = 1) uniform In { uint count; };
void wait() { if (gl_WorkGroupID.x > 0u) barrier(); }
void main() { for (uint i = 0u; i < count; i++) wait(); }

//# run a loop's condition comes from shared memory
//# wgsl-has: workgroupUniformLoad
//# words: 3 3 3 3
#version 450
layout(local_size_x = 4) in;
layout(binding = 0) buffer Out { uint words[]; };
shared uint remaining;
void main() {
    uint lane = gl_LocalInvocationIndex;
    if (lane == 0u) remaining = 3u;
    barrier();
    while (remaining > 0u) {
        words[lane]++;
        barrier();
        if (lane == 3u) remaining--;
        barrier();
    }
}

//# run a condition that depends on the invocation, but is the same for all
//# words: 4 3 2 1
#version 450
layout(local_size_x = 4) in;
layout(binding = 0) buffer Out { uint words[]; };
shared uint tile[4];
void main() {
    uint lane = gl_LocalInvocationIndex;
    if (gl_GlobalInvocationID.x / 4u == 0u) {
        for (int i = 0; i < 1; i++) {
            tile[lane] = lane + 1u;
            barrier();
        }
        words[lane] = tile[3u - lane];
    }
}

//# run the condition is an argument, or a private variable, or a selector
//# words: 7 7
#version 450
layout(local_size_x = 2) in;
layout(binding = 0) buffer Out { uint words[]; };
uint mode;
void inner(uint count) { for (uint i = 0u; i < count; i++) { barrier(); words[gl_LocalInvocationIndex]++; } }
void outer(uint count) { inner(count + 1u); }
void main() {
    mode = gl_LocalInvocationIndex / 2u + 1u;
    outer(mode);
    switch (mode) {
    case 1u: barrier(); words[gl_LocalInvocationIndex] += 5u; break;
    default: break;
    }
}

//# run a loop is left from its middle
//# words: 2 2
#version 450
layout(local_size_x = 2) in;
layout(binding = 0) buffer Out { uint words[]; };
void main() {
    uint passes = gl_LocalInvocationIndex / 2u;
    for (;;) {
        barrier();
        passes++;
        if (passes == 2u) break;
    }
    words[gl_LocalInvocationIndex] = passes;
}

//# run those who return before a barrier write nothing, and the others go on
//# targets: wgsl
//# wgsl-has: retired = true;
//# workgroups: 3 1 1
//# words: 10 10 10 10 11 11 0 0 0 0 0 0 6
#version 450
layout(local_size_x = 4) in;
layout(binding = 0) buffer Out { uint words[12]; uint count; };
shared uint tile[4];
void note(uint index) { tile[gl_LocalInvocationIndex] = index + 1u; atomicAdd(count, 1u); }
void main() {
    uint index = gl_GlobalInvocationID.x;
    tile[gl_LocalInvocationIndex] = 0u;
    if (index >= 6u) return;
    note(index);
    barrier();
    uint sum = 0u;
    for (uint i = 0u; i < 4u; i++) sum += tile[i];
    words[index] = sum;
}

//# run those who have returned have no say in a later condition
//# targets: wgsl
//# words: 2 2 0 0
#version 450
layout(local_size_x = 4) in;
layout(binding = 0) buffer Out { uint words[]; };
void main() {
    uint lane = gl_LocalInvocationIndex;
    if (lane >= 2u) return;
    for (uint i = lane / 2u * 2u; i < 2u; i++) {
        barrier();
        words[lane]++;
    }
}

//# accept a barrier that may never run, under a condition that may differ, is refused
//# targets: wgsl
//# wgsl-error: a barrier that only some invocations may come to
#version 450
layout(local_size_x = 4) in;
layout(binding = 0) buffer Out { uint words[]; };
layout(binding = 1) uniform In { uint waits; };
void main() {
    if (gl_LocalInvocationIndex == 0u) {
        if (waits != 0u) barrier();
        words[0] = 1u;
    }
}

//# run those that have returned before a barrier do not compare and swap
//# targets: wgsl
//# words: 0 0 7 0 1
#version 450
layout(local_size_x = 4) in;
layout(binding = 0) buffer Out { uint words[]; };
void main() {
    uint i = gl_LocalInvocationIndex;
    if (i != 2) return;
    uint old = atomicCompSwap(words[i], 0, 7);
    barrier();
    words[4] = old + 1;
}
