//# accept matrices that are not square, behind an address, with saturation
//# spirv-has: MatrixASignedComponentsKHR|MatrixCSignedComponentsKHR|MatrixResultSignedComponentsKHR|SaturatingAccumulationKHR
//# spirv-has: OpUDiv
//# spirv-has: OpUConvert
//# targets: spirv
#version 460
#extension GL_KHR_cooperative_matrix : require
#extension GL_KHR_memory_scope_semantics : require
#define MATRIX(T, rows, columns, use) coopmat<T, gl_ScopeSubgroup, rows, columns, gl_MatrixUse##use>
layout(local_size_x = 32) in;
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(buffer_reference) buffer Words { uint items[]; };
layout(push_constant) uniform Given { Words words; };
struct Factors { MATRIX(int8_t, 16, 32, A) a; MATRIX(uint8_t, 32, 8, B) b; };
void main() {
    Factors factors;
    coopMatLoad(factors.a, words.items, 0, 8, gl_CooperativeMatrixLayoutRowMajor);
    coopMatLoad(factors.b, words.items, 128, 8, gl_CooperativeMatrixLayoutColumnMajor);
    MATRIX(int, 16, 8, Accumulator) sum =
        MATRIX(int, 16, 8, Accumulator)(MATRIX(uint8_t, 16, 8, Accumulator)(gl_WorkGroupID.x));
    factors.b /= factors.b;
    sum = coopMatMulAdd(factors.a, factors.b, sum, gl_MatrixOperandsSaturatingAccumulation);
    coopMatStore(sum, words.items, 0, 8, gl_CooperativeMatrixLayoutRowMajor);
}

//# accept a product that wgpu and Metal have
//# msl-has: simdgroup_multiply_accumulate
//# targets: spirv msl
#version 460
#extension GL_KHR_cooperative_matrix : require
#extension GL_KHR_memory_scope_semantics : require
#define MATRIX(T, rows, columns, use) coopmat<T, gl_ScopeSubgroup, rows, columns, gl_MatrixUse##use>
layout(local_size_x = 32) in;
layout(binding = 0) buffer Numbers { float numbers[]; };
void main() {
    MATRIX(float, 8, 8, A) a;
    MATRIX(float, 8, 8, B) b;
    coopMatLoad(a, numbers, 0, 8, gl_CooperativeMatrixLayoutRowMajor);
    coopMatLoad(b, numbers, 64, 8, gl_CooperativeMatrixLayoutColumnMajor);
    coopMatStore(-coopMatMulAdd(a, b, MATRIX(float, 8, 8, Accumulator)(0.0)), numbers, 0, 8, 0);
}

//# reject matrices that do not fit together
//# error: no overload fits the call coopMatMulAdd
//# error: '+' does not take
//# error: a cooperative matrix is made from a scalar
//# error: '==' does not take
#version 460
#extension GL_KHR_cooperative_matrix : require
#extension GL_KHR_memory_scope_semantics : require
#define MATRIX(T, rows, columns, use) coopmat<T, gl_ScopeSubgroup, rows, columns, gl_MatrixUse##use>
layout(local_size_x = 32) in;
void main() {
    MATRIX(float, 8, 16, A) a;
    MATRIX(float, 8, 8, B) b;
    MATRIX(float, 8, 8, Accumulator) c;
    coopMatMulAdd(a, b, c);
    b + c;
    MATRIX(float, 8, 8, A)(a);
    c == c;
}

//# reject a matrix of booleans
//# error: a cooperative matrix must hold numbers, not bool
#version 460
#extension GL_KHR_cooperative_matrix : require
#extension GL_KHR_memory_scope_semantics : require
#define MATRIX(T, rows, columns, use) coopmat<T, gl_ScopeSubgroup, rows, columns, gl_MatrixUse##use>
layout(local_size_x = 32) in;
void main() { MATRIX(bool, 8, 8, A) a; }

//# reject a block cannot hold a matrix
//# error: a block cannot hold coop_mat8x8
#version 460
#extension GL_KHR_cooperative_matrix : require
#extension GL_KHR_memory_scope_semantics : require
#define MATRIX(T, rows, columns, use) coopmat<T, gl_ScopeSubgroup, rows, columns, gl_MatrixUse##use>
layout(local_size_x = 32) in;
layout(binding = 0) buffer Held { MATRIX(float, 8, 8, A) a; };
void main() {}
