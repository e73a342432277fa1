//# run numbers keep their types where nothing else gives them one
//# options: --minify
//# input: 2 1
//# words: 0.5f 0.25f 0x80000000 1.5f 0x40000000 1000000.0f 0.0001f 0 0.5f 7
@group(0) @binding(0) var<storage, read_write> out: array<u32>;
@group(0) @binding(1) var<storage> in: array<u32>;
fn half_of(x: f32) -> f32 { return x / 2.0; }
@compute @workgroup_size(1) fn main() {
    var one = 1.0;
    one /= f32(in[0]);
    out[0] = bitcast<u32>(one);
    out[1] = bitcast<u32>(half_of(1.0) / 2.0);
    out[2] = 1u << (in[0] + 29u);
    out[3] = bitcast<u32>(select(1.0, 3.0, in[1] == 1) / 2.0);
    out[4] = 0x80000000u >> in[1];
    out[5] = bitcast<u32>(f32(in[1]) * 1000000.0);
    out[6] = bitcast<u32>(f32(in[1]) * 0.0001);
    out[7] = u32(f32(in[1]) * 0.5);
    let a = 1.0;
    let b = 2.0;
    out[8] = bitcast<u32>(a / b);
    out[9] = extractBits(0xF0000007u, in[1] - 1, 4u);
}

//# run a constant in a `let` or a `var` is still not evaluated early
//# options: --minify
//# words: 7 0 5 3
@group(0) @binding(0) var<storage, read_write> out: array<u32>;
@compute @workgroup_size(1) fn main() {
    let zero = 0u;
    var wide = 32u;
    var table = array(1u, 2u, 3u);
    let beyond = 9;
    out[0] = 7 / zero;
    out[1] = out[0] % zero;
    out[2] = 5u << wide;
    out[3] = table[beyond];
}

//# run a variable becomes a value only where it is sure to have been set
//# options: --minify
//# input: 0 4
//# words: 0 4 3 9 4
@group(0) @binding(0) var<storage, read_write> out: array<u32>;
@group(0) @binding(1) var<storage> in: array<u32>;
struct Pair { first: u32, second: vec2u }
@compute @workgroup_size(1) fn main() {
    var maybe: u32;
    if in[0] == 1 { maybe = 8; }
    out[0] = maybe;
    var once: u32;
    once = in[1];
    out[1] = once;
    var previous: u32;
    for (var i = 0u; i < 3; i++) { out[2] += previous; previous = i + 1; }
    var pair = Pair(1, vec2(in[1], 9));
    out[3] = pair.second[in[0] + 1];
    var early = out[1];
    out[1] = 0;
    out[4] = early;
    out[1] = 4;
}

//# run signs that would run together, and branches without braces
//# options: --minify
//# input: 5 2
//# words: 7 3 1 2 0x11
@group(0) @binding(0) var<storage, read_write> out: array<i32>;
@group(0) @binding(1) var<storage> in: array<i32>;
fn divide(a: i32, b: ptr<function, i32>) -> i32 { return a / *b; }
@compute @workgroup_size(1) fn main() {
    out[0] = in[0] - -in[1];
    out[1] = in[0] + -2;
    if in[0] == 5 { if in[1] == 3 { out[2] = 9; } } else { out[2] = 8; }
    if in[0] == 4 { out[2] = 7; } else if in[1] == 3 { out[2] = 6; } else { out[2] += 1; }
    var two = in[1];
    out[3] = divide(in[0], &two);
    out[4] = 0xe + in[1] + 1;
}

//# run short names avoid those that a host binds by
//# options: --minify --override=a=2 --override=Z=3
//# words: 2 3 10
override a: u32;
override Z: u32;
@group(0) @binding(0) var<storage, read_write> b: array<u32>;
var<private> total: u32;
fn add(amount: u32) { total += amount; }
@compute @workgroup_size(1) fn main() {
    for (var index = 0u; index < 2; index++) { add(a); add(Z); }
    b[0] = a;
    b[1] = Z;
    b[2] = total;
}

//# accept WGSL keeps only the names of entry points and of overrides without an id
//# options: --minify
//# targets: wgsl json
//# wgsl-has: fn shade(
//# wgsl-has: override brightness
//# wgsl-lacks: secret
override brightness = 1.0;
@id(3) override secret_gain = 2.0;
struct secret_type { secret_member: vec4f }
@group(0) @binding(0) var<uniform> secret_buffer: secret_type;
fn secret_function(secret_parameter: vec4f) -> vec4f { return secret_parameter * secret_gain; }
@fragment fn shade() -> @location(0) vec4f {
    return secret_function(secret_buffer.secret_member) * brightness;
}

//# accept the other targets keep a resource's names, down to its members
//# options: --minify
//# targets: glsl hlsl msl
//# glsl-has: tint_color
//# hlsl-has: tint_color
//# msl-has: tint_color
//# hlsl-has: material
//# msl-has: material
//# glsl-lacks: secret
//# hlsl-lacks: secret
//# msl-lacks: secret
struct Material { tint_color: vec4f }
struct secret_type { secret_member: vec4f }
@group(0) @binding(0) var<uniform> material: Material;
var<private> secret_variable: secret_type;
@fragment fn shade() -> @location(0) vec4f {
    secret_variable.secret_member += material.tint_color;
    return secret_variable.secret_member;
}

//# run common types and constants get names
//# options: --minify
//# input: 1
//# words: 4
//# wgsl-has: =vec3f;
//# wgsl-has: =6.2831855;
@group(0) @binding(0) var<storage, read_write> out: array<u32>;
@group(0) @binding(1) var<storage> in: array<u32>;
const tau = 6.283185307179586;
fn spin(v: vec3f, by: vec3f) -> vec3f { return vec3f(v.y * tau, v.z / tau, v.x) + by * tau; }
@compute @workgroup_size(1) fn main() {
    let turned = spin(vec3f(f32(in[0]) * 4), vec3f(f32(in[0] - 1) * tau));
    out[0] = u32(turned.z);
}

//# accept a negative zero stays a float
//# options: --minify
//# targets: wgsl
//# wgsl-has: return-0.;
@fragment fn main() -> @location(0) f32 { let unused = 1; return -0.0; }

//# accept the source stands where folding would make it longer
//# options: --minify
//# targets: wgsl json
//# wgsl-has: {return sqrt(vec4f(2,3,5,7))/3;}
@fragment fn main() -> @location(0) vec4f { // Roots.
    return sqrt(vec4f(2, 3, 5, 7)) /* of /* primes */ */ / 3;
}

//# accept a library keeps the names at module scope
//# options: --minify
//# targets: wgsl
//# wgsl-has: fn brighten(a:Color)
struct Color { channels: vec3f }
fn brighten(long_parameter_name: Color) -> vec3f { return long_parameter_name.channels * 2.0; }

//# accept a message keeps its blanks
//# options: --minify dialect=wgpu
//# targets: msl
//# msl-has: "a\040=\040%u"
enable wgpu_debug_printf;
@compute @workgroup_size(1) fn main(@builtin(local_invocation_index) lane: u32) {
    debugPrintf("a = %u", lane);
}

//# run signs that would join keep a blank, and so does an else without braces
//# options: --minify
//# input: 5 3
//# words: 8 2 7
//# glsl-has: - -
//# hlsl-has: else return
@group(0) @binding(0) var<storage, read_write> out: array<i32>;
@group(0) @binding(1) var<storage> in: array<i32>;
fn share(whole: ptr<function, f32>) -> f32 { return 10 / *whole; }
fn pick(flag: bool) -> i32 { if flag { return 1; } else { return 7; } }
@compute @workgroup_size(1) fn main() {
    var five = f32(in[0]);
    out[0] = i32(five - -f32(in[1]));
    out[1] = i32(share(&five) + 0.1);
    out[2] = pick(five < 0);
}

//# run an f16 reads back in a browser that rounds literals towards zero
//# options: --minify
//# targets: wgsl dawn-output
//# words: 0x3fc13fc1 0x3fc13fc1
enable f16;
@group(0) @binding(0) var<storage, read_write> out: array<vec2h>;
@compute @workgroup_size(1) fn main() {
    out[0] = vec2h(1.9384765625h);
    out[1] += 1.9384765625h;
}

//# accept the members of wgpu's own structures keep their names
//# options: --minify dialect=wgpu
//# targets: wgsl
//# wgsl-has: .tmax
//# wgsl-has: .barycentrics
enable wgpu_ray_query;
@group(0) @binding(0) var scene: acceleration_structure;
@group(0) @binding(1) var<storage, read_write> out: vec2f;
@compute @workgroup_size(1) fn main() {
    var query: ray_query;
    var ray = RayDesc(RAY_FLAG_NONE, 0, 0, 9, vec3(0), vec3(1));
    ray.tmax = out.x;
    rayQueryInitialize(&query, scene, ray);
    out = rayQueryGetCommittedIntersection(&query).barycentrics;
}

//# run a first value that is sure to be replaced needs no variable, and nor do reads that go unused
//# options: --minify
//# input: 5
//# words: 6 7
//# wgsl-lacks: 4321
//# wgsl-lacks: 8765
@group(0) @binding(0) var<storage, read_write> out: array<u32>;
@group(0) @binding(1) var<storage> given: array<u32>;
@compute @workgroup_size(1) fn main() {
    var replaced = 4321u;
    replaced = given[0] + 1;
    out[0] = replaced;
    var bypassed = 7u;
    if given[0] == 0 { bypassed = 1; }
    out[1] = bypassed;
    var unread: vec2u;
    unread.x = 8765;
    _ = unread.y;
}

//# run a constant vector of one number is that number beside another vector
//# options: --minify
//# input: 3 4
//# words: 6 8 7 6 1 0 0xfffffffe 0xffffffff
//# wgsl-lacks: (2)
//# wgsl-lacks: (10)
//# msl-lacks: (5)
@group(0) @binding(0) var<storage, read_write> out: array<vec2u>;
@group(0) @binding(1) var<storage> given: vec2u;
@compute @workgroup_size(1) fn main() {
    out[0] = given;
    out[0] *= vec2(2);
    out[1] = vec2(10) - given;
    out[2] = vec2(3) / given;
    out[3] = vec2u(vec2i(given) - vec2(5));
}
