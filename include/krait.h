/* krait: a shader translator for WebGPU.
 *
 *     krait_result result = krait_translate(source, size, &(krait_options){
 *         .input = KRAIT_WGSL,
 *         .target = KRAIT_SPIRV,
 *         .file_name = "blur.wgsl",
 *     });
 *     if (result.ok) use(result.data, result.size);
 *     else fputs(result.message, stderr);
 *     krait_result_free(&result);
 *
 * The library keeps no global state, opens no files and never prints, exits or aborts. Any
 * function may be called from any thread. Nothing that you pass in is used after the call returns,
 * except an allocator.
 */
#ifndef KRAIT_H
#define KRAIT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define KRAIT_VERSION "0.1.0"

/* ---- Options. Zero is the safe default of each. ---- */

typedef enum krait_language {
    KRAIT_NO_LANGUAGE, /* As the input: WGSL. As the target: only validate. */
    KRAIT_WGSL,
    KRAIT_SPIRV,
    KRAIT_GLSL,
    KRAIT_MSL,
    KRAIT_HLSL
} krait_language;

typedef enum krait_stage {
    KRAIT_NO_STAGE,
    KRAIT_VERTEX,
    KRAIT_FRAGMENT,
    KRAIT_COMPUTE,
    KRAIT_TASK, /* From here on, they are beyond WebGPU: see docs/native.md. */
    KRAIT_MESH,
    KRAIT_RAY_GENERATION,
    KRAIT_ANY_HIT,
    KRAIT_CLOSEST_HIT,
    KRAIT_MISS,
    KRAIT_INTERSECTION, /* WGSL has neither of these two. */
    KRAIT_CALLABLE
} krait_stage;

/* wgpu's WGSL has extras that native GPUs run and browsers refuse (a vertex shader that touches
 * writable storage), and lets some faults through (a barrier in non-uniform control flow). */
typedef enum krait_dialect {
    KRAIT_DIALECT_WEBGPU, /* A browser's verdict: extras and faults are errors. */
    KRAIT_DIALECT_NATIVE, /* Extras are warnings, faults are errors. */
    KRAIT_DIALECT_WGPU    /* Extras are accepted, faults are warnings. */
} krait_dialect;

/* WGSL's `enable` and `requires` names, for `missing_features`. */
enum {
    KRAIT_FEATURE_F16 = 1 << 0,
    KRAIT_FEATURE_CLIP_DISTANCES = 1 << 1,
    KRAIT_FEATURE_DUAL_SOURCE_BLENDING = 1 << 2,
    KRAIT_FEATURE_SUBGROUPS = 1 << 3,
    KRAIT_FEATURE_PRIMITIVE_INDEX = 1 << 4,
    KRAIT_FEATURE_SUBGROUP_SIZE_CONTROL = 1 << 5,
    KRAIT_FEATURE_ATOMIC_VEC2U_MIN_MAX = 1 << 6,
    KRAIT_FEATURE_READONLY_AND_READWRITE_STORAGE_TEXTURES = 1 << 7,
    KRAIT_FEATURE_PACKED_4X8_INTEGER_DOT_PRODUCT = 1 << 8,
    KRAIT_FEATURE_UNRESTRICTED_POINTER_PARAMETERS = 1 << 9,
    KRAIT_FEATURE_POINTER_COMPOSITE_ACCESS = 1 << 10,
    KRAIT_FEATURE_UNIFORM_BUFFER_STANDARD_LAYOUT = 1 << 11,
    KRAIT_FEATURE_SUBGROUP_ID = 1 << 12,
    KRAIT_FEATURE_SUBGROUP_UNIFORMITY = 1 << 13,
    KRAIT_FEATURE_TEXTURE_AND_SAMPLER_LET = 1 << 14,
    KRAIT_FEATURE_TEXTURE_FORMATS_TIER1 = 1 << 15,
    KRAIT_FEATURE_LINEAR_INDEXING = 1 << 16,
    KRAIT_FEATURE_IMMEDIATE_ADDRESS_SPACE = 1 << 17,
    KRAIT_FEATURE_FRAGMENT_DEPTH = 1 << 18,
    KRAIT_FEATURE_BUFFER_VIEW = 1 << 19,
    KRAIT_FEATURE_SWIZZLE_ASSIGNMENT = 1 << 20,
    /* wgpu's own `enable` names, which KRAIT_DIALECT_WEBGPU refuses. */
    KRAIT_FEATURE_WGPU_MESH_SHADER = 1 << 21,
    KRAIT_FEATURE_WGPU_RAY_QUERY = 1 << 22,
    KRAIT_FEATURE_WGPU_RAY_QUERY_VERTEX_RETURN = 1 << 23,
    KRAIT_FEATURE_WGPU_RAY_TRACING_PIPELINE = 1 << 24,
    KRAIT_FEATURE_WGPU_COOPERATIVE_MATRIX = 1 << 25,
    KRAIT_FEATURE_WGPU_BINDING_ARRAY = 1 << 26,
    KRAIT_FEATURE_WGPU_INT16 = 1 << 27,
    KRAIT_FEATURE_WGPU_PER_VERTEX = 1 << 28,
    KRAIT_FEATURE_WGPU_DEBUG_PRINTF = 1 << 29,
    KRAIT_FEATURE_DRAW_INDEX = 1 << 30
};

/* WGSL's guarantees, for `unchecked`. The output keeps each one unless it is named there. */
enum {
    KRAIT_INDEX_BOUNDS = 1 << 0,     /* Indices outside buffers are clamped. */
    KRAIT_BUFFER_BOUNDS = 1 << 1,    /* Indices into uniform and storage buffers are clamped. */
    KRAIT_TEXTURE_BOUNDS = 1 << 2,   /* Texture loads stay inside the texture. */
    KRAIT_DIVISION = 1 << 3,         /* Integer x / 0 and MIN / -1 give x; the remainders, 0. */
    KRAIT_SHIFTS = 1 << 4,           /* Shift counts wrap; bit ranges are clamped. */
    KRAIT_CONVERSIONS = 1 << 5,      /* Floats saturate on their way to integers. */
    KRAIT_ZEROED_VARIABLES = 1 << 6, /* Function and private variables start at zero. */
    KRAIT_ZEROED_WORKGROUP = 1 << 7, /* Workgroup memory starts at zero. */
    KRAIT_PADDING = 1 << 8,          /* A store to a buffer leaves its padding alone. */
    KRAIT_FINITE_LOOPS = 1 << 9,     /* A driver cannot assume that a loop is endless. */
    KRAIT_DEMOTION = 1 << 10,        /* After `discard`, neighbours' derivatives stay right. */
    KRAIT_TASK_LIMITS = 1 << 11,     /* A task shader that asks for too much launches nothing. */
    KRAIT_MESH_INDICES = 1 << 12,    /* A primitive's indices stay among the mesh's vertices. */
    KRAIT_RAY_QUERIES = 1 << 13,     /* Bad rays, and calls out of order, do nothing. */
    KRAIT_ALL_GUARANTEES = (1 << 14) - 1
};

/* A value for an `override`. It is converted to the override's type as WebGPU does. */
typedef struct krait_override {
    const char *key; /* The decimal @id if the override has one, and otherwise its name. */
    double value;
} krait_override;

/* What a binding stands for: the shader's own resource, or one that the output adds. */
typedef enum krait_part {
    KRAIT_WHOLE, /* The resource itself; for a texture_external, its first plane. */
    /* The rest of the texture_external at `group` and `binding`. */
    KRAIT_PLANE_1,
    KRAIT_PLANE_2,
    KRAIT_PLANE_PARAMETERS,
    KRAIT_SAMPLER_HALF, /* The sampler of a combined image sampler, where a target has none. */
    KRAIT_COMPARISON_SAMPLER_HALF, /* A second one, if a sampler both compares and does not. */
    KRAIT_SAMPLER_INDICES,         /* Of `group`; `binding` is zero. Those below have neither. */
    KRAIT_SAMPLER_HEAP,
    KRAIT_COMPARISON_SAMPLER_HEAP,
    KRAIT_IMMEDIATES,
    KRAIT_DRAW_CONSTANTS,
    KRAIT_DYNAMIC_OFFSETS,
    KRAIT_BUFFER_SIZES,
    KRAIT_ARGUMENT_BUFFER, /* Of `group`; `binding` is zero. */
    KRAIT_VERTEX_BUFFER,   /* `binding` is its index in krait_msl_options' `vertex_buffers`. */
    KRAIT_FIRST_INSTANCE,  /* GLSL: a uniform uint that holds the draw's first instance, */
    KRAIT_FIRST_VERTEX,    /* or its first vertex (with indices, its base vertex), */
    KRAIT_LEVEL_COUNT,     /* or the mip levels of the texture at `group` and `binding`, */
    KRAIT_SAMPLE_COUNT     /* or its samples. */
} krait_part;

/* Moves the resource at @group(group) @binding(binding). */
typedef struct krait_binding {
    uint32_t group, binding;
    uint32_t target_group;   /* SPIR-V's descriptor set, HLSL's space. */
    uint32_t target_binding; /* SPIR-V's and GLSL's binding, HLSL's register, Metal's slot. */
    krait_part part;
    uint32_t element; /* In an array of resources, where the target binds each on its own. */
} krait_binding;

/* Where the samplers of combined image samplers go, and the elements of arrays of resources, unless
 * the binding map says. A binding that is taken gives way to the next free one. Beyond WGSL, a
 * sampler has the number of its texture, and the first rule is the last. */
typedef enum krait_split_rule {
    /* At binding + stride * (2 * element), and a sampler one stride on. The place depends on
     * nothing else in the shader, so the stages of a pipeline agree. */
    KRAIT_SPLIT_STRIDED,
    KRAIT_SPLIT_INSERTED, /* Directly after the binding. The group's later bindings move up. */
    KRAIT_SPLIT_APPENDED  /* After the group's last binding. */
} krait_split_rule;

/* The format of a storage image that SPIR-V or GLSL declares without one. */
typedef struct krait_storage_format {
    uint32_t group, binding;
    const char *format; /* As WGSL spells it: "rgba8unorm". */
} krait_storage_format;

typedef enum krait_discard {
    KRAIT_DISCARD_AUTOMATIC, /* Native where the target version has demotion in its core. */
    KRAIT_DISCARD_NATIVE,    /* Native, through an extension if need be. */
    KRAIT_DISCARD_EMULATED   /* A flag masks later writes; the fragment is dropped at the end. */
} krait_discard;

/* Each target's own options start with a `version`. Zero is the lowest that the shader allows, and
 * the result says which that was. A version that lacks something that the shader uses is an error.
 */

typedef enum krait_override_mode {
    KRAIT_OVERRIDES_AUTOMATIC, /* Filled for WGSL input, kept for SPIR-V and GLSL. */
    KRAIT_OVERRIDES_FILLED,
    KRAIT_OVERRIDES_KEPT /* As specialisation constants. A value that is given is the default. */
} krait_override_mode;

typedef struct krait_spirv_options {
    uint32_t version; /* 10 to 16 for SPIR-V 1.0 to 1.6. */
    krait_override_mode overrides;
    bool reads_text, writes_text; /* The syntax of spirv-as, in place of words. */
} krait_spirv_options;

/* A slot for one entry point alone. It comes before the options' `bindings`. */
typedef struct krait_msl_slot {
    const char *entry_point;
    krait_binding binding;
} krait_msl_slot;

typedef enum krait_address_mode {
    KRAIT_CLAMP_TO_EDGE,
    KRAIT_REPEAT,
    KRAIT_MIRRORED_REPEAT,
    KRAIT_CLAMP_TO_ZERO,
    KRAIT_CLAMP_TO_BORDER
} krait_address_mode;

typedef enum krait_border_color {
    KRAIT_TRANSPARENT_BLACK,
    KRAIT_OPAQUE_BLACK,
    KRAIT_OPAQUE_WHITE
} krait_border_color;

typedef enum krait_filter { KRAIT_NEAREST, KRAIT_LINEAR } krait_filter;

typedef enum krait_comparison {
    KRAIT_NEVER,
    KRAIT_LESS,
    KRAIT_EQUAL,
    KRAIT_LESS_EQUAL,
    KRAIT_GREATER,
    KRAIT_NOT_EQUAL,
    KRAIT_GREATER_EQUAL,
    KRAIT_ALWAYS
} krait_comparison;

/* A sampler whose state is written into the shader, so that the host binds nothing for it. */
typedef struct krait_inline_sampler {
    uint32_t group, binding;
    krait_address_mode address[3];
    krait_border_color border_color;
    krait_filter mag_filter, min_filter, mip_filter;
    krait_comparison comparison;
    bool clamps_level; /* To the next two. */
    float least_level, greatest_level;
    uint32_t max_anisotropy; /* Up to 16. Zero is 1. */
    bool pixel_coordinates;  /* Needs equal filters and clamping addresses; reads only level 0. */
} krait_inline_sampler;

/* WebGPU's vertex formats, without their number of components. */
typedef enum krait_vertex_format {
    KRAIT_FLOAT32,
    KRAIT_UINT32,
    KRAIT_SINT32,
    KRAIT_FLOAT16,
    KRAIT_UINT16,
    KRAIT_SINT16,
    KRAIT_UNORM16,
    KRAIT_SNORM16,
    KRAIT_UINT8,
    KRAIT_SINT8,
    KRAIT_UNORM8,
    KRAIT_SNORM8,
    KRAIT_UNORM8_BGRA, /* These two have four components. */
    KRAIT_UNORM10_10_10_2
} krait_vertex_format;

typedef struct krait_vertex_attribute {
    uint32_t location, offset;
    krait_vertex_format format;
    uint32_t components;
} krait_vertex_attribute;

/* WebGPU's GPUVertexBufferLayout, and the buffer slot at which the host binds the buffer. */
typedef struct krait_vertex_buffer {
    uint32_t slot, stride;
    bool per_instance;
    const krait_vertex_attribute *attributes;
    size_t attribute_count;
} krait_vertex_buffer;

/* docs/msl.md says what a host must bind. */
typedef struct krait_msl_options {
    uint32_t version; /* 12 for MSL 1.2, and so on from 10 to 40. */
    const krait_msl_slot *slots;
    size_t slot_count;
    uint32_t argument_buffers; /* A bit for each group that is bound as one argument buffer. */
    const krait_inline_sampler *inline_samplers;
    size_t inline_sampler_count;
    /* With any, vertex shaders read their inputs from these, and need no vertex descriptor. */
    const krait_vertex_buffer *vertex_buffers;
    size_t vertex_buffer_count;
    bool writes_point_size; /* Vertex shaders give a size of 1, as Metal needs to draw points. */
} krait_msl_options;

typedef struct krait_slot {
    uint32_t group, binding;
} krait_slot;

/* docs/hlsl.md says what a host must bind. */
typedef struct krait_hlsl_options {
    uint32_t version;          /* The shader model: 50 or 51 for FXC, 60 to 69 for DXC. */
    uint32_t language_version; /* 2018 or 2021. Only text for 2021 does not suit both. */
    /* The fragment shader whose inputs vertex outputs are cut down to. Its module is from
     * krait_parse, or NULL for the one being written; a module with only one needs no name. */
    const char *fragment_entry_point;
    const struct krait_module *fragment_module;
    /* Storage buffers whose offset and size are in KRAIT_DYNAMIC_OFFSETS, in this order. */
    const krait_slot *dynamic_buffers;
    size_t dynamic_buffer_count;
    bool sampler_heaps; /* Fetch each sampler from a heap, through KRAIT_SAMPLER_INDICES. */
} krait_hlsl_options;

typedef struct krait_glsl_options {
    /* 300, 310 or 320 for ES, where 300 is WebGL 2's; 330 or 400 to 460 for the core profile. Zero
     * is ES 310, or the core profile if one of the module's shaders needs what ES lacks. */
    uint32_t version;
    /* The output holds one entry point: the one named, or the only one of this stage if it is set,
     * or `main`. */
    krait_stage stage;
    /* How many views a vertex shader draws. Zero: two if it reads the view index, and else one. */
    uint32_t view_count;
} krait_glsl_options;

/* What `data` holds in place of a translation. docs/reflection.md and docs/dumps.md have each. */
typedef enum krait_view {
    KRAIT_NO_VIEW,
    KRAIT_VIEW_JSON,   /* The reflection, of the translation to `target` if there is one. */
    KRAIT_VIEW_HEADER, /* For C and C++ hosts. This and those below do not look at `target`. */
    KRAIT_VIEW_IR,     /* krait's own. */
    KRAIT_VIEW_GRAPH,  /* The same, for Graphviz. */
    KRAIT_VIEW_FLOW_GRAPH,
    KRAIT_VIEW_NAGA_IR,      /* Naga 30's Module, */
    KRAIT_VIEW_NAGA_ANALYSIS /* and its ModuleInfo for that, both in RON. */
} krait_view;

typedef struct krait_header_options {
    const char *prefix; /* Of every name. NULL: the file's name. */
    uint32_t embedded;  /* The translations to include: 1 << KRAIT_SPIRV and so on. */
} krait_header_options;

/* ---- Reading GLSL: see docs/glsl-input.md. ---- */

typedef struct krait_source {
    const char *name;
    const void *text;
    size_t size;
    krait_stage stage; /* Of a linked shader. Zero: by its name. */
} krait_source;

typedef struct krait_define {
    const char *name;  /* With its parameters, if it has any: "SQUARE(x)". */
    const char *value; /* NULL is 1. */
} krait_define;

typedef struct krait_include {
    const char *path;     /* As the directive has it. */
    const char *includer; /* The name of the source that has the directive, or NULL. */
    bool is_system;       /* The path is in angle brackets. */
} krait_include;

/* The clip space and window coordinates that a GLSL shader was written for. */
typedef enum krait_convention {
    KRAIT_CONVENTION_NONE, /* Positions reach every target unchanged. */
    KRAIT_CONVENTION_WEBGPU,
    KRAIT_CONVENTION_VULKAN,
    /* The picture is upright. gl_FragCoord needs the uniform `krait_target_height`. */
    KRAIT_CONVENTION_OPENGL,
    /* The rows of a target are in OpenGL's order, bottom first, as suits rendering to textures. */
    KRAIT_CONVENTION_OPENGL_ROWS
} krait_convention;

typedef struct krait_glsl_input_options {
    krait_stage stage; /* Zero: by `#pragma shader_stage`, or else by the file's name. */
    uint32_t version;  /* For a shader without `#version`. Zero is 100. */
    bool opengl;       /* VULKAN is not defined, and each kind of resource has its own bindings. */
    krait_convention convention;
    const krait_define *defines;
    size_t define_count;
    /* Finds an #include, or returns false. What it puts in `found` is copied before the next call.
     * `#pragma once` tells files apart by their names. */
    bool (*include)(void *user, const krait_include *request, krait_source *found);
    void *include_user;
    /* The program's other stage, or NULL. The module then has the entry points `vertex_main` and
     * `fragment_main`, which agree on locations, bindings and one block of loose uniforms. */
    const krait_source *linked;
} krait_glsl_input_options;

typedef enum krait_message_format {
    KRAIT_MESSAGES_PLAIN,
    KRAIT_MESSAGES_COLOR, /* With a terminal's escape sequences. */
    KRAIT_MESSAGES_JSON   /* An array of objects with the fields of krait_diagnostic. */
} krait_message_format;

/* Memory is taken in a few large blocks, aligned as by malloc. `allocate` may return NULL. */
typedef struct krait_allocator {
    void *(*allocate)(void *user, size_t size);
    void (*release)(void *user, void *block, size_t size);
    void *user;
} krait_allocator;

typedef struct krait_options {
    krait_language input;
    krait_language target;
    const char *file_name; /* For messages and debug information. */

    /* The one entry point to write, or NULL for all. With no target, naming one adds the checks
     * that WebGPU makes when it creates a pipeline. */
    const char *entry_point;

    /* Reading. */
    krait_dialect dialect;
    uint64_t missing_features; /* The KRAIT_FEATURE_ bits that your device lacks. */
    krait_glsl_input_options glsl_input;
    uint64_t missing_capabilities; /* Likewise Naga's capabilities: see krait_capability_named. */

    /* Writing. */
    const krait_override *overrides;
    size_t override_count;
    const krait_binding *bindings; /* Resources that are not listed keep their place. */
    size_t binding_count;
    krait_split_rule split_rule;
    uint32_t split_stride; /* Zero is 16. */
    const krait_storage_format *storage_formats;
    size_t storage_format_count;
    uint32_t unchecked; /* The guarantees to leave out. */
    /* Any of the three KRAIT_..._BOUNDS: in place of clamping, a read outside gives zero and a
     * write does nothing. `unchecked` comes first. */
    uint32_t zero_outside;
    krait_discard discard;
    /* The most mesh workgroups that a task shader may launch. Zero is what every device allows:
     * 65,535 in each dimension, and 4,194,304 in all. */
    uint32_t task_limit_per_dimension, task_limit_in_all;
    bool task_limit_is_zero;    /* It may launch none. */
    bool debug;                 /* Add names, the source text and line records. */
    bool keep_coordinate_space; /* Do not convert between WebGPU's clip space and the target's. */
    bool draws_start_at_zero;   /* A draw's first vertex and instance may be taken as zero. */
    krait_spirv_options spirv;
    krait_msl_options msl;
    krait_glsl_options glsl;
    krait_hlsl_options hlsl;

    /* Inspecting and shrinking. */
    bool reflect; /* Fill in the result's `reflection`, and the rest of its entry points. */
    bool compact; /* Drop what no entry point needs. */
    bool minify;  /* That too, and write text as short as can be. */
    krait_view view;
    krait_header_options header;

    krait_message_format message_format;
    krait_allocator allocator; /* Zero: malloc and free. */
    void *reserved[16];        /* Later options take their room from here. Leave it zero. */
} krait_options;

/* The KRAIT_FEATURE_ bit for an `enable` or `requires` name, or 0 if there is none. */
uint64_t krait_feature_named(const char *name);
const char *krait_feature_name(uint64_t feature); /* The other way, or NULL. */

/* The bit that Naga 30 gives a capability, such as "shader_int64", in any letter case; or 0. */
uint64_t krait_capability_named(const char *name);
const char *krait_capability_name(uint64_t capability); /* The other way, or NULL. */

/* ---- Results ---- */

typedef enum krait_severity {
    KRAIT_ERROR,
    KRAIT_WARNING,
    KRAIT_INFO,
    KRAIT_NOTE /* Adds to the nearest diagnostic before it that is not a note. */
} krait_severity;

typedef struct krait_diagnostic {
    krait_severity severity;
    const char *message;
    const char *file_name;
    uint32_t line;           /* From 1. Zero if the diagnostic has no place in a source text. */
    uint32_t column;         /* From 1, in code points. */
    uint32_t offset, length; /* In bytes. */
    uint32_t utf16_column;   /* From 1. These three are GPUCompilationMessage's. */
    uint32_t utf16_offset, utf16_length;
} krait_diagnostic;

/* ---- Reflection. A `documentation` is the text of doc comments, or NULL. ---- */

typedef enum krait_scalar {
    KRAIT_NO_SCALAR,
    KRAIT_BOOL,
    KRAIT_ABSTRACT_INT,
    KRAIT_I32,
    KRAIT_U32,
    KRAIT_I64,
    KRAIT_U64,
    KRAIT_I16,
    KRAIT_U16,
    KRAIT_I8,
    KRAIT_U8,
    KRAIT_ABSTRACT_FLOAT,
    KRAIT_F32,
    KRAIT_F64,
    KRAIT_F16
} krait_scalar;

typedef enum krait_type_kind {
    KRAIT_SCALAR = 1,
    KRAIT_VECTOR,
    KRAIT_MATRIX,
    KRAIT_ARRAY,
    KRAIT_STRUCTURE,
    KRAIT_ATOMIC,
    KRAIT_BYTES /* WGSL's `buffer`. */
} krait_type_kind;

typedef struct krait_member {
    const char *name, *documentation;
    const struct krait_type *type;
    uint32_t offset, size;
} krait_member;

typedef struct krait_type {
    krait_type_kind kind;
    const char *name, *documentation; /* The name is in WGSL's spelling. */
    uint32_t index;                   /* In the reflection's `types`. */
    uint32_t size, alignment;         /* An array of unknown length counts one element. */
    krait_scalar scalar;              /* What it is made of, unless that is a structure. */
    /* All but scalars and structures: a component, column, element or byte. */
    const struct krait_type *element;
    uint32_t count, stride; /* Of those, or of members. A count of zero is not known yet. */
    bool is_row_major;      /* A matrix whose elements are its rows. */
    const krait_member *members;
} krait_type;

typedef union krait_number {
    int64_t integer;  /* Signed integers. */
    uint64_t natural; /* Unsigned ones, and booleans. */
    double real;
} krait_number;

/* A `const` at module scope, or an override. */
typedef struct krait_constant {
    const char *name, *documentation;
    const krait_type *type;
    /* Its scalars in order; an override's is the value given, or else its default. There are none
     * if that cannot be known, or if there would be more than 65,536. */
    const krait_number *values;
    size_t value_count;
    const char *key; /* An override's, as for krait_override. */
    bool has_default;
} krait_constant;

/* A builtin value, or one location, that a stage takes or gives. */
typedef struct krait_varying {
    const char *name, *documentation;
    const krait_type *type;
    const char *builtin; /* WGSL's name for it. NULL for a location. */
    uint32_t location, component;
    const char *interpolation, *sampling; /* WGSL's names. NULL unless it is interpolated. */
    bool is_invariant, is_per_primitive;
    bool is_second_source; /* @blend_src(1) */
} krait_varying;

typedef struct krait_sampling_pair {
    krait_binding texture, sampler;
} krait_sampling_pair;

typedef enum krait_access {
    KRAIT_NO_ACCESS,
    KRAIT_READ,
    KRAIT_WRITE,
    KRAIT_READ_WRITE
} krait_access;

typedef enum krait_dimension {
    KRAIT_NO_DIMENSION,
    KRAIT_1D,
    KRAIT_1D_ARRAY,
    KRAIT_2D,
    KRAIT_2D_ARRAY,
    KRAIT_CUBE,
    KRAIT_CUBE_ARRAY,
    KRAIT_3D,
    KRAIT_TEXEL_BUFFER,
    KRAIT_SUBPASS
} krait_dimension;

typedef enum krait_sample_type {
    KRAIT_NO_SAMPLE_TYPE,
    KRAIT_SAMPLES_FLOAT,
    KRAIT_SAMPLES_UNFILTERABLE_FLOAT, /* Floats that the entry point never samples. */
    KRAIT_SAMPLES_DEPTH,
    KRAIT_SAMPLES_SINT,
    KRAIT_SAMPLES_UINT,
    KRAIT_SAMPLES_EXTERNAL
} krait_sample_type;

typedef enum krait_resource_kind {
    KRAIT_UNIFORM_BUFFER,
    KRAIT_READ_ONLY_BUFFER,
    KRAIT_STORAGE_BUFFER,
    KRAIT_TEXTURE,
    KRAIT_STORAGE_TEXTURE,
    KRAIT_SAMPLER,
    KRAIT_COMPARISON_SAMPLER,
    KRAIT_COMBINED_SAMPLER, /* A texture together with its sampler. */
    KRAIT_ACCELERATION_STRUCTURE,
    KRAIT_IMMEDIATE_DATA /* Push constants, where the target has them. */
} krait_resource_kind;

/* Something that the host must bind. */
typedef struct krait_resource {
    const char *name; /* In the output. */
    krait_resource_kind kind;
    krait_binding place; /* What it stands for in the source, and where it went. */
    /* MSL: which u32 of the KRAIT_BUFFER_SIZES must hold this binding's size in bytes, if any. */
    bool has_size_index;
    uint32_t size_index;
    /* GLSL: the sampler that a KRAIT_COMBINED_SAMPLER was made with. One that is only loaded from
     * has none. */
    bool has_sampler;
    krait_binding sampler;
    uint32_t offset; /* GLSL: where in the immediates this uniform's bytes start. */

    /* The rest needs `reflect`. One that only the output has gets just its `count`. */
    uint32_t count; /* In a binding array, where zero is unbounded; otherwise 1. */
    const char *source_name, *documentation;
    krait_access access, used_access; /* As declared, and what the entry point does. */
    const krait_type *type;           /* A buffer's. */
    uint32_t minimum_size;
    krait_dimension dimension; /* A texture's. */
    krait_sample_type sample_type;
    bool is_multisampled;
    bool may_filter;    /* A sampler's: it samples only textures that can be filtered. */
    const char *format; /* A storage texture's, by WebGPU's name. NULL if the source has none. */
} krait_resource;

/* An entry point as it was written. */
typedef struct krait_entry_point {
    const char *source_name;
    const char *name; /* In the output. It differs if the target reserves the other. */
    krait_stage stage;
    uint32_t workgroup_size[3];      /* Zero where an override that the output keeps decides it. */
    const krait_resource *resources; /* Those that it uses. */
    size_t resource_count;

    /* The rest needs `reflect`, which also sets those zeros from the overrides' values if it can.
     */
    const char *documentation;
    /* Where a kept override decides the size: its key, or "" for an expression. Otherwise NULL. */
    const char *workgroup_size_keys[3];
    uint32_t workgroup_bytes; /* As WebGPU counts them. */
    uint64_t features;        /* The KRAIT_FEATURE_ bits that it needs. */
    uint64_t capabilities;    /* Likewise Naga's, which say what a native device must have. */
    const krait_varying *inputs, *outputs;
    size_t input_count, output_count;
    const krait_sampling_pair *pairs;
    size_t pair_count;
    const krait_constant *const *overrides; /* Those that it depends on. */
    size_t override_count;
} krait_entry_point;

/* What the module declares, whether or not an entry point uses it. */
typedef struct krait_reflection {
    const char *documentation;
    uint64_t features; /* Those that it enables, and those that its entry points need. */
    const krait_resource *resources;
    size_t resource_count;
    const krait_constant *constants, *overrides;
    size_t constant_count, override_count;
    const krait_type *const *types; /* Each comes after its parts. */
    size_t type_count;
} krait_reflection;

typedef struct krait_module krait_module;

/* Everything that a result points to lives until krait_result_free. */
typedef struct krait_result {
    bool ok;
    /* SPIR-V words in the host's byte order, or text with a NUL after it that `size` leaves out.
     * NULL after an error, or with neither target nor view. */
    const void *data;
    size_t size;
    uint32_t version; /* Of the target, numbered as in its options. Zero for WGSL. */
    const krait_entry_point *entry_points;
    size_t entry_point_count;
    const krait_reflection *reflection; /* With `reflect`, and otherwise NULL. */
    /* All the diagnostics, ready to print. Never NULL; holds warnings even when `ok` is set. */
    const char *message;
    const krait_diagnostic *diagnostics;
    size_t diagnostic_count;
    /* From a krait_parse that succeeded, and otherwise NULL. */
    const krait_module *module;
    void *internal, *reserved[4];
} krait_result;

/* ---- Calls ---- */

/* Reads, validates and writes one shader. The source need not end in a NUL. NULL options are all
 * zero. Free the result whether or not it is `ok`. */
krait_result krait_translate(const void *source, size_t size, const krait_options *options);

/* The two halves of krait_translate, for writing one source several times. A module never changes,
 * so many threads may write it at once; keep the result that holds it until they have returned. */
krait_result krait_parse(const void *source, size_t size, const krait_options *options);
krait_result krait_write(const krait_module *module, const krait_options *options);

/* krait_translate for one direction. Of the static library, a program that makes only this call
 * links just the reader and the writer that it names:
 *
 *     krait_translate_with(krait_spirv_reader(), krait_wgsl_writer(), words, size, NULL);
 *
 * They stand for the options' `input` and `target`, and a NULL writer only validates. Reflection,
 * views, compacting, minifying and SPIR-V as text are not linked, so asking for them is an error.
 */
typedef struct krait_reader krait_reader;
typedef struct krait_writer krait_writer;
krait_result krait_translate_with(const krait_reader *reader, const krait_writer *writer,
                                  const void *source, size_t size, const krait_options *options);
const krait_reader *krait_wgsl_reader(void);
const krait_reader *krait_spirv_reader(void);
const krait_reader *krait_glsl_reader(void);
const krait_writer *krait_wgsl_writer(void);
const krait_writer *krait_spirv_writer(void);
const krait_writer *krait_glsl_writer(void);
const krait_writer *krait_msl_writer(void);
const krait_writer *krait_hlsl_writer(void);

/* Frees what the result holds and clears it. Freeing it again does nothing. */
void krait_result_free(krait_result *result);

#ifdef __cplusplus
}
#endif

#endif
