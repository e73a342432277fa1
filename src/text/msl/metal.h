// What the files of the MSL dialect share.
//
// Metal has no variables at module scope. An entry point takes the resources that it reaches and
// declares its private and workgroup variables, and each function is handed those that it needs by
// reference. No name hides another, so a variable goes by its one name everywhere.
#ifndef KRAIT_TEXT_MSL_METAL_H
#define KRAIT_TEXT_MSL_METAL_H

#include "ir/textures.h"
#include "text/features.h"
#include "text/printer.h"

// Which side of the pipeline a parameter, or a structure's members, must have attributes for.
typedef enum Boundary {
    BOUNDARY_NONE,
    BOUNDARY_ATTRIBUTES,
    BOUNDARY_VARYINGS,
    BOUNDARY_COLORS
} Boundary;

// Where an entry point finds a resource.
typedef struct Placement {
    GlobalId global;
    uint32_t group;
    uint32_t slot; // In an argument buffer, its id.
    bool has_slot, is_in_argument_buffer;
    const krait_inline_sampler *sampler; // If it is written into the shader.
} Placement;

typedef struct ArgumentBuffer {
    uint32_t group, slot;
    Name name, type_name;
} ArgumentBuffer;

typedef struct EntryResources {
    Placement *placements; // By group, and then by binding or id.
    uint32_t count;
    ARRAY(ArgumentBuffer) argument_buffers;
} EntryResources;

typedef struct MetalMesh MetalMesh;

typedef struct Metal {
    Version version;
    IdArray *reached; // By function: the variables that it or its callees mention, in rising order.
    EntryResources *resources; // By function.
    uint8_t *boundaries;       // By table type.
    uint32_t type_count;
    MetalMesh *meshes; // By function. These two are NULL without mesh shading.
    bool *serves_mesh;
    bool has_packed_vectors, has_volatile_buffers, has_payload;
    bool has_arrays, has_binding_arrays, has_coherent_buffers; // Of what has been printed.
} Metal;

static inline Metal *metal_of(const Printer *p) {
    return p->state;
}

static inline FunctionId current_function(const Printer *p) {
    return (FunctionId)(p->function - p->module->functions.items);
}

static inline void require_metal(Printer *p, uint32_t version, const char *feature, uint32_t at) {
    if (metal_of(p)->version.number < version)
        require_version(&metal_of(p)->version, version, feature, at);
}

// ---- operations.c ----

extern const Spelling metal_spellings[OP_COUNT];
extern const Spelling packed_member;
extern const Spelling packed_element;

// Where the module has packed vectors, volatile buffers or padding to keep.
void spell_qualified_memory(Printer *p);
void require_metal_operations(Printer *p);

// ---- native.c, rays.c and meshes.c ----

void spell_native_operations(Printer *p);
void print_metal_native_type(Printer *p, Type type);

const Spelling *choose_metal_ray_operation(Printer *p, const Instruction *instruction);
void print_metal_ray_type(Printer *p, Type type);
void declare_metal_ray_parameters(Printer *p);

void prepare_metal_meshes(Printer *p);
void mark_mesh_boundaries(Printer *p, FunctionId entry);
void print_mesh_parameter(Printer *p);
const Spelling *choose_metal_mesh_operation(Printer *p, const Instruction *instruction);

// ---- textures.c ----

const Spelling *choose_metal_texture_call(Printer *p, const Instruction *instruction);
void print_metal_texture_type(Printer *p, Type type);
void print_metal_texel_place(Printer *p, const TextureOperands *operands);

// ---- types.c ----

void print_metal_type(Printer *p, Type type);
void print_metal_reference(Printer *p, Type pointer, uint32_t qualifiers, const char *sign);
void declare_metal_type(Printer *p, Type type);
void declare_metal_array_template(Printer *p);
void print_metal_padding_value(Printer *p, Type type, uint32_t index);
void print_metal_constructor(Printer *p, const Instruction *instruction);

// ---- attributes.c ----

void find_metal_boundaries(Printer *p);
void mark_metal_boundary(Printer *p, Type type, Boundary boundary);
Boundary metal_boundary_of(const Printer *p, Type structure);
void print_metal_attributes(Printer *p, const Member *member, Boundary boundary);

// ---- functions.c ----

void find_reached_globals(Printer *p);
void declare_metal_global(Printer *p, GlobalId id, const char *sign); // "&" or "*", for a buffer.
void print_metal_signature(Printer *p, FunctionId id);
void print_metal_call(Printer *p, const Instruction *call);

// ---- stages.c ----

void print_metal_entry_signature(Printer *p, FunctionId id);
void print_metal_prologue(Printer *p, const Function *function);
void print_metal_slot(Printer *p, const char *kind, uint32_t slot);

// ---- argument_buffers.c ----

void declare_argument_buffers(Printer *p);
void take_from_argument_buffer(Printer *p, const EntryResources *resources,
                               const Placement *placement);

// ---- slots.c ----

void place_metal_resources(Printer *p, FunctionId entry);
const char *metal_slot_kind(const Module *module, const Global *global); // "buffer" or the like.
void report_metal_entry_points(Printer *p, krait_result *result);

// ---- samplers.c ----

const krait_inline_sampler *find_inline_sampler(const Printer *p, const Global *global);
void print_inline_sampler(Printer *p, GlobalId id, const krait_inline_sampler *sampler);

#endif
