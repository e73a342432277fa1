// Lights a rough, metallic surface with a few distant lights.
#version 450

#define PI 3.14159265
#define MOST_LIGHTS 8
#define SATURATE(x) clamp(x, 0.0, 1.0)

struct Light { vec3 direction; vec3 colour; };

layout(set = 1, binding = 0) uniform Scene {
    Light lights[MOST_LIGHTS];
    int light_count;
    float roughness;
    float metalness;
} scene;
layout(set = 1, binding = 1) uniform texture2D colours;
layout(set = 1, binding = 2) uniform texture2D bumps;
layout(set = 1, binding = 3) uniform sampler smoothly;

layout(location = 0) in vec3 towards_eye;
layout(location = 1) in vec3 world_normal;
layout(location = 2) in vec4 world_tangent;
layout(location = 3) in vec2 uv;
layout(location = 0) out vec4 pixel;

vec3 bumped_normal() {
    vec3 bump = texture(sampler2D(bumps, smoothly), uv).xyz * 2.0 - 1.0;
    vec3 across = cross(world_normal, world_tangent.xyz) * world_tangent.w;
    return normalize(mat3(world_tangent.xyz, across, world_normal) * bump);
}

float facets(float alignment, float roughness) {
    float square = roughness * roughness;
    float spread = alignment * alignment * (square * square - 1.0) + 1.0;
    return square * square / (PI * spread * spread);
}

void add_light(inout vec3 sum, Light light, vec3 base, vec3 normal, vec3 view) {
    vec3 halfway = normalize(light.direction + view);
    float facing = SATURATE(dot(normal, light.direction));
    vec3 head_on = mix(vec3(0.04), base, scene.metalness);
    vec3 mirrored = head_on + (1.0 - head_on) * pow(1.0 - SATURATE(dot(halfway, view)), 5.0);
    vec3 gloss = mirrored * facets(SATURATE(dot(normal, halfway)), scene.roughness) / 4.0;
    vec3 matte = (1.0 - mirrored) * (1.0 - scene.metalness) * base / PI;
    sum += (gloss + matte) * light.colour * facing;
}

void main() {
    vec4 base = texture(sampler2D(colours, smoothly), uv);
    vec3 normal = bumped_normal();
    if (base.a < 0.1)
        discard;
    vec3 sum = vec3(0.0);
    for (int i = 0; i < min(scene.light_count, MOST_LIGHTS); i++)
        add_light(sum, scene.lights[i], base.rgb, normal, normalize(towards_eye));
    pixel = vec4(sum / (sum + 1.0), base.a);
}
