// Combined samplers, arrays of textures, and where their parts are bound.

//# accept a combined sampler is split, through parameters too
//# wgsl-has: @group(1) @binding(2) var image: texture_2d<f32>;
//# wgsl-has: @group(1) @binding(18) var image_sampler: sampler;
//# wgsl-lacks: table_sampler
#version 450
layout(set = 1, binding = 2) uniform sampler2D image;
layout(set = 1, binding = 3) uniform sampler2D table;
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
vec4 fetch(sampler2D source) { return texture(source, uv); }
void main() { color = fetch(image) + texelFetch(table, ivec2(uv), 0); }

//# accept a binding that is taken gives way to the next
//# targets: wgsl
//# options: --split-stride=1
//# wgsl-has: @binding(2) var first_sampler
//# wgsl-has: @binding(3) var second_sampler
#version 450
layout(binding = 0) uniform sampler2D first;
layout(binding = 1) uniform sampler2D second;
layout(location = 0) out vec4 color;
void main() { color = texture(first, vec2(0)) + texture(second, vec2(0)); }

//# accept inserted parts move the later bindings up
//# targets: wgsl
//# options: --split-rule=inserted
//# wgsl-has: @group(0) @binding(2) var pair_0_sampler
//# wgsl-has: @group(0) @binding(3) var pair_1:
//# wgsl-has: @group(0) @binding(4) var pair_1_sampler
//# wgsl-has: @group(0) @binding(5) var<uniform> after
//# wgsl-has: @group(1) @binding(2) var<uniform> other
#version 450
layout(binding = 1) uniform sampler2D pair[2];
layout(binding = 2) uniform After { vec2 uv; } after;
layout(set = 1, binding = 2) uniform Other { vec2 uv; } other;
layout(location = 0) out vec4 color;
void main() { color = texture(pair[0], after.uv) + texture(pair[1], other.uv); }

//# accept appended parts follow the group's last binding, and the map comes first
//# targets: wgsl
//# options: --split-rule=appended --binding-map=0:1.1/sampler=3:7
//# wgsl-has: @group(0) @binding(6) var pair_0_sampler
//# wgsl-has: @group(0) @binding(7) var pair_1:
//# wgsl-has: @group(3) @binding(7) var pair_1_sampler
#version 450
layout(binding = 1) uniform sampler2D pair[2];
layout(binding = 5) uniform After { vec2 uv; } after;
layout(location = 0) out vec4 color;
void main() { color = texture(pair[0], after.uv) + texture(pair[1], after.uv); }

//# accept comparing makes a depth texture, and a second sampler if need be
//# wgsl-has: var shadow: texture_depth_2d;
//# wgsl-has: var both: sampler;
//# wgsl-has: var both_comparison: sampler_comparison;
#version 450
layout(binding = 0) uniform texture2D shadow;
layout(binding = 1) uniform sampler both;
layout(location = 0) in vec3 place;
layout(location = 0) out vec4 color;
void main() {
    color = texture(sampler2D(shadow, both), place.xy) * texture(sampler2DShadow(shadow, both), place);
}

//# accept an index that differs between neighbours is sampled with gradients
//# targets: wgsl
//# wgsl-has: textureSampleGrad(layers_3, layers_3_sampler, uv,
//# wgsl-has: dpdx(uv)
#version 450
#extension GL_EXT_nonuniform_qualifier : require
layout(binding = 0) uniform sampler2D layers[4];
layout(location = 0) in vec2 uv;
layout(location = 1) flat in int pick;
layout(location = 0) out vec4 color;
void main() { color = texture(layers[nonuniformEXT(pick)], uv); }

//# accept an array with no length cannot be split
//# targets: wgsl
//# wgsl-error: an array of resources with no fixed length
#version 450
#extension GL_EXT_nonuniform_qualifier : require
layout(binding = 0) uniform sampler2D layers[];
layout(location = 1) flat in int pick;
layout(location = 0) out vec4 color;
void main() { color = texture(layers[pick], vec2(0)); }

//# accept derivatives in flow that may differ get a filter
//# wgsl-has: diagnostic(off, derivative_uniformity);
#version 450
layout(location = 0) in float x;
layout(location = 0) out float slope;
void main() { slope = x > 0.0 ? dFdx(x) : 0.0; }

//# accept a derivative gets a filter after a return that only some may take, through a call
//# targets: wgsl
//# wgsl-has: diagnostic(off, derivative_uniformity);
#version 450
layout(location = 0) in float x;
layout(location = 0) out float slope;
float inner() { return dFdx(x); }
float outer() { return inner(); }
void main() {
    slope = 0.0;
    for (int i = 0; i < 2; i++) { if (x > i) return; }
    slope = outer();
}

//# accept a derivative gets a filter after a discard, which returns
//# targets: wgsl
//# wgsl-has: diagnostic(off, derivative_uniformity);
#version 450
layout(location = 0) in float x;
layout(location = 0) out float slope;
void clip() { if (x < 0.0) discard; }
void main() { clip(); slope = dFdx(x); }

//# accept derivatives outside all branches need no filter
//# targets: wgsl
//# wgsl-lacks: diagnostic
#version 450
layout(location = 0) in float x;
layout(location = 0) out float slope;
float magnitude(float y) { if (y < 0.0) return -y; return y; }
void main() {
    slope = dFdx(magnitude(x));
    for (int i = 0; i < 4; i++) { if (slope > i) break; slope *= x; }
    slope += dFdy(slope);
    if (slope < 0.0) discard;
}

//# accept a scene that the shader only declares needs no extension
//# targets: wgsl
//# wgsl-lacks: enable
#version 460
#extension GL_EXT_ray_query : enable
layout(binding = 0) uniform accelerationStructureEXT scene;
layout(location = 0) out vec4 color;
void main() { color = vec4(1); }
