//# accept a broadcast from an invocation that no subgroup has
//# targets: wgsl spirv
#version 450
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_quad : require
layout(binding = 0) buffer Out { uint words[]; };
layout(local_size_x = 4) in;
void main() {
    words[0] = subgroupBroadcast(words[1], 128) + subgroupQuadBroadcast(words[2], 4);
}
