// Places an instance's vertex, and gives surface.frag its frame.
#version 450

layout(set = 0, binding = 0) uniform Camera { mat4 projection; mat4 view; vec3 eye; } camera;
layout(set = 0, binding = 1) readonly buffer Instances { mat4 models[]; };

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 tangent;
layout(location = 3) in vec2 coordinates;

layout(location = 0) out vec3 towards_eye;
layout(location = 1) out vec3 world_normal;
layout(location = 2) out vec4 world_tangent;
layout(location = 3) out vec2 uv;

void main() {
    mat4 model = models[gl_InstanceIndex];
    vec4 world = model * vec4(position, 1.0);
    mat3 turn = transpose(inverse(mat3(model)));
    towards_eye = camera.eye - world.xyz;
    world_normal = normalize(turn * normal);
    world_tangent = vec4(normalize(mat3(model) * tangent.xyz), tangent.w);
    uv = coordinates;
    gl_Position = camera.projection * camera.view * world;
}
