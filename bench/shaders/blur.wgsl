// A Gaussian blur of a texture, whose edges repeat outwards.
struct Filter { radius: i32, sigma: f32 }

@group(0) @binding(0) var blurred: texture_storage_2d<rgba8unorm, write>;
@group(0) @binding(1) var<uniform> settings: Filter;
@group(0) @binding(2) var image: texture_2d<f32>;

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let size = vec2i(textureDimensions(image));
    let centre = vec2i(id.xy);
    if any(centre >= size) {
        return;
    }
    var sum = vec4f();
    var total = 0.0;
    for (var y = -settings.radius; y <= settings.radius; y++) {
        for (var x = -settings.radius; x <= settings.radius; x++) {
            let weight = exp(-f32(x * x + y * y) / (2 * settings.sigma * settings.sigma));
            let place = clamp(centre + vec2(x, y), vec2(0), size - 1);
            sum += weight * textureLoad(image, place, 0);
            total += weight;
        }
    }
    textureStore(blurred, centre, sum / total);
}
