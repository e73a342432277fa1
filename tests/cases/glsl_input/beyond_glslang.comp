// Where krait and glslang differ. docs/glsl-input.md says why.

//# run lines may end as on Windows and old Macs, after a byte order mark
//# words: 3 6
//# escapes
\xef\xbb\xbf#version 450\r\nlayout(binding = 0) buffer Out { uint o[]; };\r#define A 1 + \\\r\n2\r// caf\xe9\rvoid main() { o[0] = A; o[1] = __LINE__; }

//# accept a short circuit in a condition skips its division
//# targets: none
#version 450
#if 1 || 1 / 0
#endif
void main() {}

//# reject a required extension is refused by name
//# error: 2:12 the extension GL_ARM_tensors is not supported
#version 450
#extension GL_ARM_tensors : require
void main() {}

//# reject a local array has a size
//# error: 3:5 cannot be int[]
#version 450
void main() {
int a[];
}

//# reject nesting has a limit
//# error: deeper than the limit of 160
#version 450
#define A(x) ((((((((((x))))))))))
#define B(x) A(A(A(A(A(x)))))
int x = B(B(B(B(B(1)))));
void main() {}

//# reject an offset is aligned
//# error: 2:58 multiple of its alignment, 16
#version 450
layout(binding = 0) uniform U { layout(offset = 4) vec4  v; };
void main() {}

//# reject members do not overlap
//# error: 'b' overlaps 'a'
#version 450
layout(binding = 0) uniform U { vec4 a; layout(offset = 8) float b; };
void main() {}

//# reject only a buffer's last member has no size
//# error: 2:36 only the last member
#version 450
layout(binding = 0) buffer B { int a[]; int b; };
void main() {}

//# reject a matrix for a workgroup, and one in a function's array
//# error: supported only with gl_ScopeSubgroup
//# error: this must be an array of numbers in a buffer or in shared memory
//# error: a matrix's use must be from 0 to 2, not 3
#version 460
#extension GL_KHR_cooperative_matrix : require
#extension GL_KHR_memory_scope_semantics : require
#define MATRIX(T, rows, columns, use) coopmat<T, gl_ScopeSubgroup, rows, columns, gl_MatrixUse##use>
layout(local_size_x = 32) in;
void main() {
    coopmat<float, gl_ScopeWorkgroup, 8, 8, gl_MatrixUseA> wide;
    MATRIX(float, 8, 8, A) a;
    float own[64];
    coopMatLoad(a, own, 0, 8, gl_CooperativeMatrixLayoutRowMajor);
    coopmat<float, gl_ScopeSubgroup, 8, 8, 3> unused;
}

//# reject only numbers are printed
//# error: only scalars and vectors can be printed, not mat2
#version 460
#extension GL_EXT_debug_printf : require
void main() { debugPrintfEXT("%f", mat2(1)); }

//# reject a ray stage has no inputs of its own
//# kind: rgen
//# error: ray_generation shaders have no inputs of their own
#version 460
#extension GL_EXT_ray_tracing : require
layout(location = 0) in vec4 colour;
void main() {}

//# reject two incoming payloads
//# kind: rmiss
//# error: only one incoming_ray_payload variable
#version 460
#extension GL_EXT_ray_tracing : require
layout(location = 0) rayPayloadInEXT vec4 first;
layout(location = 1) rayPayloadInEXT vec4 second;
void main() { first = second; }

//# reject Vulkan gives a record no array without a size
//# kind: rgen
//# error: a shader record must be one block, with a size
#version 460
#extension GL_EXT_ray_tracing : require
layout(shaderRecordEXT) buffer Record { float rest[]; };
void main() {}

//# run pasting with nothing
//# words: 12
#version 450
#define JOIN(a, b) a##b
layout(binding = 0) buffer Out { uint o[]; };
void main() { o[0] = JOIN(, 10u) + JOIN(2u, ); }
