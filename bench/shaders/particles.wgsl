// One step of particles that all attract each other.
struct Particle { position: vec3f, mass: f32, velocity: vec3f, age: f32 }
struct Settings { time_step: f32, softening: f32 }

@group(0) @binding(0) var<storage, read_write> after: array<Particle>;
@group(0) @binding(1) var<uniform> settings: Settings;
@group(0) @binding(2) var<storage> before: array<Particle>;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let count = arrayLength(&before);
    if id.x >= count {
        return;
    }
    var particle = before[id.x];
    var pull = vec3f();
    for (var other = 0u; other < count; other++) {
        let towards = before[other].position - particle.position;
        let nearness = inverseSqrt(dot(towards, towards) + settings.softening);
        pull += towards * (before[other].mass * nearness * nearness * nearness);
    }
    particle.velocity += pull * settings.time_step;
    particle.position += particle.velocity * settings.time_step;
    particle.age += settings.time_step;
    after[id.x] = particle;
}
