// What the files of the preprocessor share.
//
// While it runs, a name's `binding` is its macro. Text without macros goes from the scanner
// straight into the unit's tokens; only a macro's name or a `#` leads into the code behind this
// header.
#ifndef KRAIT_GLSL_PREPROCESSOR_H
#define KRAIT_GLSL_PREPROCESSOR_H

#include "glsl/lexer.h"

// The values of TOKEN_PREDEFINED.
typedef enum Predefined {
    PREDEFINED_NONE,
    PREDEFINED_ONE,
    PREDEFINED_LINE,
    PREDEFINED_FILE,
    PREDEFINED_VERSION,
    PREDEFINED_ES,
    PREDEFINED_CORE,
    PREDEFINED_VULKAN,
    PREDEFINED_DEFINED // The operator, which is no macro.
} Predefined;

// The `binding` of a name that is, or in some versions is, a predefined macro.
enum { PREDEFINED_MACRO = 1 };

typedef struct Macro {
    Name name;
    uint32_t at;
    uint32_t first, count; // Its body, in `bodies`.
    uint32_t parameter_count;
    bool takes_arguments, pastes;
    bool is_expanding;
} Macro;

typedef struct Conditional {
    uint32_t at;
    bool was_taken, has_else;
} Conditional;

typedef struct File {
    Lexer lexer;
    uint32_t conditional_count; // How many were open when it began.
    uint32_t number;            // __FILE__.
    const char *given_name;     // By #line.
    uint32_t line, line_offset; // A place whose __LINE__ is known.
} File;

typedef struct Preprocessor {
    File file;
    Context *context;
    Module *module;
    Unit unit;
    ARRAY(File) includers;
    uint32_t include_count;
    ARRAY(Conditional) conditionals;
    ARRAY(Macro) macros;
    Tokens bodies;

    Tokens pending; // What expansion has yet to read, last first.
    Tokens work;    // A stack of arguments and of results.
    IdArray bounds; // A stack of where each argument starts in `work`.
    uint32_t depth;
    uint32_t expanded_count;
    bool is_in_directive;
} Preprocessor;

static inline uint32_t *macro_of(const Preprocessor *pp, Name name) {
    return &pp->module->names.records.items[name].binding;
}

// ---- macros.c ----

// Reads what follows `#define` or `#undef`, to the end of the line.
void glsl_define_macro(Preprocessor *pp);
void glsl_undefine_macro(Preprocessor *pp);

bool glsl_is_defined(const Preprocessor *pp, Name name);

// Replaces `work` with the expansion of a macro that the source names, or with that of the rest of
// a directive's line. The second ends in TOKEN_LINE_END, and has `defined` replaced.
void glsl_expand_macro(Preprocessor *pp, Token name);
void glsl_expand_line(Preprocessor *pp);

// ---- directives.c ----

void glsl_read_version(Preprocessor *pp);

// Reads and obeys what follows a `#`.
void glsl_run_directive(Preprocessor *pp, Token hash);

// Goes back to the file that included this one, if there is one.
bool glsl_close_file(Preprocessor *pp);

void glsl_end_directive(Preprocessor *pp);
uint32_t glsl_line_at(Preprocessor *pp, uint32_t at);

// ---- conditions.c ----

// Evaluates the integer expression that starts at `*next`, and moves past it.
int64_t glsl_evaluate_condition(Preprocessor *pp, const Token **next);

#endif
