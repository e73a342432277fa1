// What the files of the GLSL dialect share.
#ifndef KRAIT_TEXT_GLSL_WRITER_H
#define KRAIT_TEXT_GLSL_WRITER_H

#include "ir/glsl_versions.h"
#include "ir/uses.h"
#include "text/features.h"
#include "text/printer.h"

typedef enum GlslNeed {
    NEED_NOTHING,
#define NEED(id, ...) NEED_##id,
#include "text/glsl/needs.def"
    NEED_COUNT
} GlslNeed;

typedef struct GlslWriter {
    uint32_t version;
    uint32_t next_version; // Where none was asked for: a later one to start again with.
    uint64_t extensions;   // The needs that an extension meets.
    FunctionId entry;
    krait_stage stage;
    const Function *judged_function; // The last that keeps_precision was found for.
    bool keeps_precision;
    Uses uses;
    Name *block_names; // By global.
} GlslWriter;

static inline GlslWriter *glsl_writer(const Printer *p) {
    return p->state;
}

// ---- needs.c ----

static inline bool is_glsl_es(const Printer *p) {
    return glsl_writer(p)->version < FIRST_CORE_VERSION;
}

static inline bool has_glsl_version(const Printer *p, uint32_t es, uint32_t core) {
    return reaches_glsl_version(glsl_writer(p)->version, es, core);
}

// Meets the need by the version, by an extension, or by a later version if none was asked for.
// Otherwise it is an error at `at`.
void meet_glsl_need(Printer *p, GlslNeed need, uint32_t at);

// The same, for the first place where the type appears.
void meet_glsl_need_of_type(Printer *p, GlslNeed need, Type type);

void print_glsl_header(Printer *p);

// ---- types.c ----

extern const ShortText glsl_numeric_names[NUMERIC_TYPE_END];
extern const Literal glsl_literals[16];

void print_glsl_type(Printer *p, Type type);
void print_glsl_non_finite(Printer *p, Type scalar, double value);
void declare_glsl_type(Printer *p, Type type);

// "T name[4]".
void print_glsl_declaration(Printer *p, Type type, Identifier name);
void declare_glsl_members(Printer *p, Type type);

// ---- operations.c, bitcasts.c, textures.c and collectives.c ----

#define PATTERN_OF(text) {PATTERN(text, PRIMARY)}

extern const Spelling glsl_spellings[OP_COUNT];
extern const Spelling glsl_other_calls;

void adjust_glsl_spellings(Printer *p);

// A comma and the value, converted to this scalar. Nothing if there is no value.
void print_glsl_argument(Printer *p, Value value, Type scalar);

// A member of the structure that a SPELLED_AS_STATEMENT fills.
void print_glsl_result_member(Printer *p, const Instruction *instruction, uint32_t index);

const Spelling *choose_glsl_bitcast(Printer *p, const Instruction *cast);
const Spelling *choose_glsl_texture(Printer *p, const Instruction *instruction);
const Spelling *choose_glsl_atomic(Printer *p, const Instruction *instruction);
const Spelling *choose_glsl_barrier(Printer *p, const Instruction *instruction);
const Spelling *choose_glsl_subgroup(Printer *p, const Instruction *instruction);

// ---- stage.c ----

Name name_glsl_stage_variable(Printer *p, const Global *global);
void declare_glsl_stage_variable(Printer *p, GlobalId id);
void declare_glsl_stage(Printer *p);

// ---- meshes.c ----

const char *name_mesh_builtin(Builtin builtin); // NULL if a mesh has no such output.
void print_mesh_element(Printer *p, const Instruction *pointer);
void declare_glsl_mesh(Printer *p, const Function *entry);

// ---- resources.c ----

// A name that nothing else has, made of these three.
Name claim_affixed_name(Printer *p, const char *prefix, Name name, const char *suffix);

void name_glsl_resource(Printer *p, GlobalId id);
void declare_glsl_resource(Printer *p, GlobalId id);

// ---- report.c ----

void report_glsl_entry_point(Printer *p, krait_result *result);

#endif
