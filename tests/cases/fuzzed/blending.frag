//# accept a second source beside another location
//# targets: wgsl
//# wgsl-error: dual-source blending with anything but two outputs
#version 450
layout(location = 1) out vec4 color;
layout(location = 0, index = 1) out vec4 weight;
void main() { color = weight = vec4(1); }

//# accept a second source alone
//# targets: wgsl
//# wgsl-error: dual-source blending with anything but two outputs
#version 450
layout(location = 0, index = 1) out vec4 weight;
void main() { weight = vec4(1); }

//# accept two sources of different types
//# targets: wgsl
//# wgsl-error: dual-source blending with anything but two outputs
#version 450
layout(location = 0) out vec4 color;
layout(location = 0, index = 1) out vec3 weight;
void main() { color = vec4(1); weight = vec3(1); }
