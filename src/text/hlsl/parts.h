// What the files of the HLSL dialect need of each other.
#ifndef KRAIT_TEXT_HLSL_PARTS_H
#define KRAIT_TEXT_HLSL_PARTS_H

#include "text/features.h"
#include "text/printer.h"

// What a structure's locations mean.
// A structure that is both taken and returned has the later role.
typedef enum StructRole {
    ROLE_IS_PLAIN,
    ROLE_IS_INPUTS,
    ROLE_IS_VARYING,
    ROLE_IS_TARGETS
} StructRole;

// A function that stands for GetDimensions, which is a statement, on one type of resource.
typedef struct SizeQuery {
    Type resource; // A texture, or a pointer to a buffer.
    Identifier name;
} SizeQuery;

// A payload as it is declared.
typedef struct Payload {
    Name name;
    Type type;
} Payload;

typedef struct HlslOutput {
    Version model;
    uint8_t *struct_roles; // By table type.
    uint8_t *holdings;     // By function: see attributes.c. NULL if nothing needs an attribute.
    bool pins_derivatives;
    ARRAY(SizeQuery) size_queries;
    IdArray attributes; // What the entry point in hand calls its per-vertex inputs.
    Payload *payloads;  // By global.
    Name mesh_names[4]; // Of the parameters that meshes.c adds.
    bool uses_select, has_matrix_in_memory;
} HlslOutput;

static inline void require_shader_model(Printer *p, uint32_t model, const char *feature,
                                        uint32_t at) {
    require_version(&((HlslOutput *)p->state)->model, model, feature, at);
}

// ---- operations.c ----

extern const Spelling hlsl_spellings[OP_COUNT];

void adjust_hlsl_spellings(Printer *p);

// DXC gives a signed literal the type of what is beside it, or else 64 bits. This pins it down.
void print_typed_value(Printer *p, Value value, uint32_t place);

// ---- memory.c: choices, and what they need declared ----

const Spelling *choose_hlsl_load(Printer *p, const Instruction *instruction);
const Spelling *choose_hlsl_store(Printer *p, const Instruction *instruction);
const Spelling *choose_hlsl_atomic(Printer *p, const Instruction *instruction);
void print_hlsl_buffer_length(Printer *p, const Instruction *instruction);

// ---- textures.c ----

void print_hlsl_texture_type(Printer *p, const TypeInfo *info);
void print_hlsl_sampling(Printer *p, const Instruction *instruction);
void print_hlsl_texture_load(Printer *p, const Instruction *instruction);
void print_hlsl_texture_store(Printer *p, const Instruction *instruction);
void print_hlsl_texture_query(Printer *p, const Instruction *instruction);

// The name and the opening parenthesis of the query for this resource.
void begin_size_query(Printer *p, Type resource);
void define_size_queries(Printer *p);

void print_hlsl_texel_pointer(Printer *p, const Instruction *instruction);

// ---- meshes.c and rays.c ----

// What stands before a task or mesh shader, after its other parameters, and at the top of its body.
void print_mesh_attributes(Printer *p, const Function *entry);
void print_mesh_parameters(Printer *p, const Function *entry);
void copy_payload_in(Printer *p, const Function *entry);

// The structure that a SET_MESH_VERTEX or SET_MESH_PRIMITIVE writes, or zero.
Type mesh_output_type(const Function *entry, Op op);

void name_payloads(Printer *p);
void declare_payload(Printer *p, GlobalId id);
void print_mesh_operation(Printer *p, const Instruction *instruction);
const Spelling *choose_ray_operation(Printer *p, const Instruction *instruction);

// ---- declarations.c ----

void print_hlsl_type(Printer *p, Type type);
void print_hlsl_type_suffix(Printer *p, Type type);
void declare_hlsl_globals(Printer *p);
void declare_hlsl_type(Printer *p, Type type);

// ---- functions.c ----

uint64_t packed_size_of(const Module *module, Type type); // In workgroup memory.
void check_shared_memory(Module *module);
void find_struct_roles(Printer *p);
void print_hlsl_modifiers(Printer *p, Interface interface, Type type, StructRole role);
void print_hlsl_semantic(Printer *p, Interface interface, StructRole role, uint32_t at);
void print_hlsl_signature(Printer *p, FunctionId id);
void print_hlsl_prologue(Printer *p, const Function *function);

// ---- attributes.c ----

void survey_for_attributes(Printer *p);
void print_hlsl_attributes(Printer *p, const Instruction *instruction);

#endif
