// How each operation is written: the function that does it, and the opcodes that it chooses from.
#ifndef KRAIT_SPIRV_WRITE_OPERATIONS_H
#define KRAIT_SPIRV_WRITE_OPERATIONS_H

#include "spirv/writer.h"

// Returns what the writer is to hold for the instruction's value, if it has one.
typedef Id SpirvOperation(SpirvWriter *w, const Instruction *instruction);

enum { FOR_FLOATS, FOR_SIGNED, FOR_UNSIGNED, FOR_BOOLS };

enum { EXTENDED = 0x8000 }; // Marks an instruction of GLSL.std.450 where an opcode may stand.

typedef struct SpirvSpelling {
    SpirvOperation *write; // NULL for control flow.
    uint16_t opcodes[4];
} SpirvSpelling;

extern const SpirvSpelling spirv_spellings[OP_COUNT];
extern const uint8_t spirv_scalar_classes[16];

// The opcode for operands of a scalar, vector or matrix type.
static inline uint32_t spirv_opcode(Op op, Type type) {
    return spirv_spellings[op].opcodes[spirv_scalar_classes[type >> 4]];
}

// write_arithmetic.c
Id spirv_put_operation(SpirvWriter *w, uint32_t opcode, Type type, const Id *operands,
                       uint32_t count);
uint32_t spirv_conversion(Type from, Type to); // Between numbers; integers keep their sign.
Id spirv_convert(SpirvWriter *w, Id id, Type from, Type to); // Scalars and vectors.
Id spirv_splat(SpirvWriter *w, Value scalar, Type vector);
Id spirv_write_direct(SpirvWriter *w, const Instruction *instruction);
Id spirv_write_arithmetic(SpirvWriter *w, const Instruction *instruction);
Id spirv_write_comparison(SpirvWriter *w, const Instruction *instruction);
Id spirv_write_matrix_multiply(SpirvWriter *w, const Instruction *instruction);
Id spirv_write_convert(SpirvWriter *w, const Instruction *instruction);
Id spirv_write_bitcast(SpirvWriter *w, const Instruction *instruction);
Id spirv_write_reduction(SpirvWriter *w, const Instruction *instruction);
Id spirv_write_select(SpirvWriter *w, const Instruction *instruction);
Id spirv_write_mix(SpirvWriter *w, const Instruction *instruction);
Id spirv_write_clamp(SpirvWriter *w, const Instruction *instruction);
Id spirv_write_saturate(SpirvWriter *w, const Instruction *instruction);
Id spirv_write_dot(SpirvWriter *w, const Instruction *instruction);
Id spirv_write_packed_dot(SpirvWriter *w, const Instruction *instruction);
Id spirv_write_interpolation(SpirvWriter *w, const Instruction *instruction);
Id spirv_write_controlled_derivative(SpirvWriter *w, const Instruction *instruction);

// write_memory.c
Id spirv_write_variable(SpirvWriter *w, const Instruction *instruction);
Id spirv_write_let(SpirvWriter *w, const Instruction *instruction);
Id spirv_write_global(SpirvWriter *w, const Instruction *instruction);
Id spirv_defer(SpirvWriter *w, const Instruction *instruction);
Id spirv_element_pointer(SpirvWriter *w, Value array, Value index);
Id spirv_write_load(SpirvWriter *w, const Instruction *instruction);
Id spirv_write_store(SpirvWriter *w, const Instruction *instruction);
Id spirv_write_store_swizzle(SpirvWriter *w, const Instruction *instruction);
Id spirv_write_array_length(SpirvWriter *w, const Instruction *instruction);
Id spirv_write_construct(SpirvWriter *w, const Instruction *instruction);
Id spirv_write_part(SpirvWriter *w, const Instruction *instruction);
Id spirv_write_swizzle(SpirvWriter *w, const Instruction *instruction);

// write_accesses.c
Id spirv_write_address_cast(SpirvWriter *w, const Instruction *instruction);
uint8_t spirv_qualifiers_of(const SpirvWriter *w, Value value); // Of its variable, if it has one.
// Completes the load or store of `size` words that was just written.
void spirv_qualify_access(SpirvWriter *w, uint32_t size, Value pointer, bool is_store);

// write_native.c
Id spirv_write_mesh_counts(SpirvWriter *w, const Instruction *instruction);
Id spirv_write_ray_cast(SpirvWriter *w, const Instruction *instruction);
Id spirv_write_ray_step(SpirvWriter *w, const Instruction *instruction);
Id spirv_write_hit_field(SpirvWriter *w, const Instruction *instruction);
Id spirv_write_hit_vertices(SpirvWriter *w, const Instruction *instruction);
Id spirv_write_matrix_access(SpirvWriter *w, const Instruction *instruction);
Id spirv_write_matrix_operation(SpirvWriter *w, const Instruction *instruction);
Id spirv_write_matrix_length(SpirvWriter *w, const Instruction *instruction);
Id spirv_write_print(SpirvWriter *w, const Instruction *instruction);

// write_overrides.c
Id spirv_write_override(SpirvWriter *w, const Instruction *instruction);

// write_functions.c
Id spirv_write_call(SpirvWriter *w, const Instruction *instruction);
Id spirv_write_demotion(SpirvWriter *w, const Instruction *instruction);

// write_textures.c
Id spirv_write_sample(SpirvWriter *w, const Instruction *instruction);
Id spirv_write_texel_access(SpirvWriter *w, const Instruction *instruction);
Id spirv_write_texel_pointer(SpirvWriter *w, const Instruction *instruction);
Id spirv_write_size_query(SpirvWriter *w, const Instruction *instruction);
Id spirv_write_count_query(SpirvWriter *w, const Instruction *instruction);

// write_collectives.c
Id spirv_write_atomic(SpirvWriter *w, const Instruction *instruction);
Id spirv_write_barrier(SpirvWriter *w, const Instruction *instruction);
Id spirv_write_memory_barrier(SpirvWriter *w, const Instruction *instruction);
Id spirv_write_subgroup_barrier(SpirvWriter *w, const Instruction *instruction);
Id spirv_write_subgroup_scan(SpirvWriter *w, const Instruction *instruction);
Id spirv_write_subgroup(SpirvWriter *w, const Instruction *instruction);

#endif
