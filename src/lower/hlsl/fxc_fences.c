// Fences that keep FXC from reordering accesses to one place: see fxc.h.
#include "lower/hlsl/fxc.h"

enum { MOST_PENDING = 32, DEEPEST_INDEX = 5 };

// The storage buffers that a function touches outside its branches and loops, as sets of bits.
typedef struct BufferUse {
    uint32_t touched, written;
} BufferUse;

typedef struct Fence {
    Value before;
    Space space;
} Fence;

typedef struct Fences {
    BufferUse *uses; // By function.
    ARRAY(Fence) needed;
    uint32_t next;

    // While scanning: the stores and calls since the last fence. FXC reorders only within a block,
    // and those of the block in hand are the ones from `floor` on.
    const Instruction *code;
    IdArray pending;
    uint32_t floor, depth;
    IdArray outer_floors; // By bracket; UINT32_MAX for one that FXC folds away.
} Fences;

// ---- Comparing pointers ----

static Value behind_names(const Instruction *code, Value value) {
    while (!is_constant(value) && code[value].op == OP_LET)
        value = code[value].operands[0];
    return value;
}

// Whether FXC may take the two for equal.
static bool look_alike(const Instruction *code, Value one, Value other, uint32_t depth) {
    one = behind_names(code, one);
    other = behind_names(code, other);
    if (one == other || is_constant(one) || is_constant(other))
        return one == other;
    const Instruction *left = &code[one];
    const Instruction *right = &code[other];
    bool alike = left->op == right->op && left->detail == right->detail &&
                 left->count == right->count && left->op != OP_VARIABLE;
    for (uint32_t i = 0; alike && depth && i < smaller_of(left->count, INLINE_OPERANDS); i++)
        alike = look_alike(code, operands_of(left)[i], operands_of(right)[i], depth - 1);
    return alike;
}

static bool leads_into(const Instruction *code, Value part, Value whole) {
    for (;; part = code[part].operands[0]) {
        if (code[part].type == code[whole].type && look_alike(code, part, whole, DEEPEST_INDEX))
            return true;
        if (!code[part].count)
            return false;
    }
}

// A parameter may lead into any buffer.
static uint32_t buffer_bit(const Instruction *code, Value pointer) {
    if (space_of(code[pointer].type) != SPACE_STORAGE)
        return 0;
    const Instruction *root = &code[pointer_root(code, pointer)];
    return root->op == OP_GLOBAL ? 1U << root->detail % 32 : UINT32_MAX;
}

static BufferUse use_by(const Fences *fences, const Instruction *access) {
    if (access->op == OP_CALL)
        return fences->uses[access->detail];
    uint32_t bit = buffer_bit(fences->code, access->operands[0]);
    return (BufferUse){bit, access->op == OP_LOAD ? 0 : bit};
}

static bool must_follow(const Fences *fences, const Instruction *later,
                        const Instruction *earlier) {
    if (later->op == OP_CALL || earlier->op == OP_CALL)
        return use_by(fences, later).touched & use_by(fences, earlier).written;
    Value one = later->operands[0];
    Value other = earlier->operands[0];
    return leads_into(fences->code, one, other) || leads_into(fences->code, other, one);
}

// FXC cannot see that two clamped indices are neighbours, so it has nothing to merge.
static bool is_clamped_scalar(const Rewriter *r, const Instruction *code, Value pointer) {
    const Instruction *step = &code[pointer];
    return step->op == OP_ELEMENT_POINTER &&
           !(is_constant(step->operands[1]) && is_zero_constant(r->module, step->operands[1])) &&
           is_scalar(pointee_of(step->type)) &&
           type_has(r->module, pointee_of(code[step->operands[0]].type), HAS_RUNTIME_SIZE) &&
           !(r->options->unchecked & KRAIT_BUFFER_BOUNDS);
}

// ---- Scanning ----

static void note_access(Rewriter *r, Fences *fences, Value value, Space space) {
    const Instruction *access = &fences->code[value];
    BufferUse use = use_by(fences, access);
    if (!fences->depth) {
        fences->uses[r->function].touched |= use.touched;
        fences->uses[r->function].written |= use.written;
    }
    IdArray *pending = &fences->pending;
    for (uint32_t i = pending->count; i > fences->floor && pending->count - i < MOST_PENDING; i--) {
        if (must_follow(fences, access, &fences->code[pending->items[i - 1]])) {
            ARRAY_PUSH(r->module->context, &fences->needed, (Fence){value, space});
            pending->count = fences->floor;
            break;
        }
    }
    if (use.written || space == SPACE_WORKGROUP)
        ARRAY_PUSH(r->module->context, pending, value);
}

static void note_bracket(Context *context, Fences *fences, const Instruction *bracket) {
    if (opens_bracket(bracket->op)) {
        bool is_folded = bracket->count && is_constant(bracket->operands[0]);
        ARRAY_PUSH(context, &fences->outer_floors, is_folded ? UINT32_MAX : fences->floor);
        fences->floor = is_folded ? fences->floor : fences->pending.count;
        fences->depth += !is_folded;
        return;
    }
    uint32_t outer_floor = ARRAY_LAST(&fences->outer_floors);
    fences->outer_floors.count -= closes_bracket(bracket->op);
    if (outer_floor == UINT32_MAX)
        return;
    fences->pending.count = fences->floor;
    if (closes_bracket(bracket->op)) {
        fences->floor = outer_floor;
        fences->depth--;
    }
}

static bool find_fences(Rewriter *r, void *state, const Function *function) {
    Fences *fences = state;
    const Instruction *code = fences->code = function->code;
    fences->needed.count = fences->next = fences->pending.count = 0;
    for (Value value = 1; value < function->count; value++) {
        Op op = code[value].op;
        if (op >= OP_LOAD && op <= OP_STORE_SWIZZLE) {
            Type pointer = code[code[value].operands[0]].type;
            Space space = space_of(pointer);
            if (space == SPACE_STORAGE ? access_of(pointer) != ACCESS_READ &&
                                             !is_clamped_scalar(r, code, code[value].operands[0])
                                       : space == SPACE_WORKGROUP && op != OP_LOAD)
                note_access(r, fences, value, space);
        } else if (op >= OP_IF && op <= OP_END_SWITCH) {
            note_bracket(r->module->context, fences, &code[value]);
        } else if (op == OP_CALL && fences->uses[code[value].detail].touched) {
            note_access(r, fences, value, SPACE_STORAGE);
        } else if (op >= OP_WORKGROUP_BARRIER && op <= OP_WORKGROUP_UNIFORM_LOAD) {
            fences->pending.count = fences->floor;
        }
    }
    return fences->needed.count != 0;
}

// ---- The hooks ----

static bool has_shared_memory(const Module *module) {
    for (GlobalId id = 1; id < module->globals.count; id++) {
        Type pointer = global_at(module, id)->pointer;
        if (space_of(pointer) == SPACE_WORKGROUP ||
            (space_of(pointer) == SPACE_STORAGE && access_of(pointer) != ACCESS_READ))
            return true;
    }
    return false;
}

static void *start_fences(Rewriter *r, const void *settings) {
    (void)settings;
    Module *module = r->module;
    if (!has_shared_memory(module))
        return NULL;
    Fences *fences = ALLOCATE_ZEROED(module->context, Fences, 1);
    fences->uses = ALLOCATE_ZEROED(module->context, BufferUse, module->functions.count);
    return fences;
}

static Value emit_fence(Rewriter *r, void *state, Instruction *instruction) {
    (void)instruction;
    Fences *fences = state;
    while (fences->next < fences->needed.count &&
           fences->needed.items[fences->next].before <= r->position) {
        Fence fence = fences->needed.items[fences->next++];
        bool is_local = fence.space == SPACE_WORKGROUP;
        emit_typed(r->b, OP_MEMORY_BARRIER, TYPE_VOID, is_local ? ORDERS_WORKGROUP : ORDERS_STORAGE,
                   0, 0);
    }
    return KEEP;
}

const Lowering ordering_fences = {
    .name = "ordering fences",
    .ops = OPS(OP_LOAD, OP_STORE, OP_STORE_SWIZZLE, OP_CALL),
    .start = start_fences,
    .wants = find_fences,
    .rewrite = emit_fence,
};
