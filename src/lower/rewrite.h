// The frame that lowerings run in.
//
// A step is one walk over each function, however many lowerings take part. It shows an instruction
// only to the lowerings that asked for its operation, and at the first change starts to copy the
// body into a new array. A function that holds none of those operations is not walked at all.
//
// What a lowering emits is not shown to the others in its step, and neither are the helper
// functions that it adds. A lowering that needs another's output belongs in a later step.
#ifndef KRAIT_LOWER_REWRITE_H
#define KRAIT_LOWER_REWRITE_H

#include "ir/builder.h"
#include "ir/op_lists.h"

typedef struct Step Step;

typedef struct Rewriter {
    Builder *b; // Builds the new body, with the place and flags of the current instruction.
    Module *module;
    const krait_options *options;

    FunctionId function;    // The one being read. It is b->function too, except in a copy.
    const Instruction *old; // Its body.
    uint32_t old_count;
    Value position; // The current instruction in `old`. A lowering may move it on, to skip some.
    Value *map;     // From old values to new ones.

    Step *step;
    const bool *is_dropped; // See leave_out_instructions.
} Rewriter;

// What `rewrite` returns when no value replaces the instruction.
#define KEEP ((Value)0)            // It goes to the next lowering, and in the end is copied.
#define HANDLED (CONSTANT_BIT - 1) // It is gone, and nothing may use its value.

// An instruction's subject is the type of its first operand, or its own if it has none. A set of
// subjects has the SCALAR_BIT of scalars, vectors and matrices, and these.
#define POINTERS_INTO(spaces) ((uint32_t)(spaces) << 16) // SPACE_BITs; the 16th is all the rest.
#define ANY_POINTER POINTERS_INTO(UINT16_MAX)
#define TABLE_TYPES SCALAR_BIT(NUMERIC_TYPE_END)

// Each hook may be NULL. `state` is what `start` returned, or the settings if there is no `start`.
typedef struct Lowering {
    const char *name;
    OpSet ops; // What `rewrite` is shown: OPS(...). With none, and `wants`: everything.

    // Runs before any function. NULL means that there is nothing to do in this module. If there is
    // no `wants`, it is called only when the module holds one of `ops`.
    void *(*start)(Rewriter *r, const void *settings);

    // Whether to take part in this function. Without it: when the function holds one of `ops`.
    bool (*wants)(Rewriter *r, void *state, const Function *function);

    // Changes the signature: sets the new function's `parameters` and `result`, calls
    // emit_parameters, fills `map` for the old parameters, and returns true. Or returns false.
    // The first in a step that returns true is the only one to change it.
    bool (*signature)(Rewriter *r, void *state);

    // At the start of the new body, after its parameters, and at its end.
    void (*enter)(Rewriter *r, void *state);
    void (*leave)(Rewriter *r, void *state);

    // `instruction` is a copy whose operands are already new values. Emit what must come before it,
    // change it as needed, and KEEP it; or emit a replacement and return that value, or HANDLED.
    Value (*rewrite)(Rewriter *r, void *state, Instruction *instruction);

    uint32_t subjects; // If not zero, `rewrite` is shown only instructions that have one of these.
    // If not zero, and there is no `wants`: it skips functions that give none of these scalars.
    uint32_t results;
} Lowering;

bool wants_every_function(Rewriter *r, void *state, const Function *function);

// For `start`: these subjects hold in this step, and not the lowering's own.
void choose_subjects(Rewriter *r, uint32_t subjects);

// For `enter`: these, by old value, are left out and shown to no lowering.
static inline void leave_out_instructions(Rewriter *r, const bool *is_dropped) {
    r->is_dropped = is_dropped;
    if (!has_own_code(r->b))
        grow_body(r->b);
}

// A lowering with the settings that its header describes.
typedef struct Pass {
    const Lowering *lowering;
    const void *settings;
} Pass;

enum { MOST_PASSES = 16 };

// Rewrites the functions in the module's `order`, callees first. An instruction goes to the passes
// in the order given.
void run_step(Module *module, const Pass *passes, uint32_t count);

// Emits the instruction as it stands, for a lowering that has more to add after it. The lowerings
// after this one in the step do not see it.
Value emit_copy(Builder *b, const Instruction *instruction);

// Rewrites the body that `source` had when the step began into `copy`, a function of its own, with
// the same passes, and puts that in the `order`. Call it from `wants` or `rewrite`, and
// only for a source that no pass `wants` in its own right.
void rewrite_copy(Rewriter *r, FunctionId source, FunctionId copy);

static inline Value new_value(const Rewriter *r, Value old) {
    return is_constant(old) ? old : r->map[old];
}

// A function that a lowering writes once for each signature and variant, and calls.
typedef struct Helper {
    const char *name;
    // The parameters are values 1, 2... of the new body, which must end by returning any result.
    // `r` is a rewriter whose `b` builds the helper, so that it can call helpers itself.
    void (*build)(Rewriter *r, uint32_t variant);
    const char *parameter_names[6];
} Helper;

Value call_helper(Rewriter *r, const Helper *helper, uint32_t variant, Type result,
                  const Value *arguments, uint32_t count);

#endif
