#include "lower/spirv/large_copies.h"

enum { LARGEST_DIRECT_COPY = 256, DEEPEST_DIRECT_COPY = 3 };

// A structure of only numbers takes no more instructions than it has members, whatever its size.
static bool is_large_type(const Module *module, Type type) {
    if (type < FIRST_TABLE_TYPE)
        return false;
    const TypeInfo *info = type_info(module, type);
    return info->size > LARGEST_DIRECT_COPY &&
           ((info->flags & HAS_ARRAY) || info->depth > DEEPEST_DIRECT_COPY);
}

static bool points_to_large_buffer(const Module *module, Type pointer) {
    Space space = space_of(pointer);
    return is_large_type(module, pointee_of(pointer)) &&
           (space == SPACE_UNIFORM || space == SPACE_STORAGE || space == SPACE_IMMEDIATE);
}

static void build_large_copy(Rewriter *r, uint32_t variant);

static const Helper large_copy_helper = {"copy", build_large_copy, {"to", "from"}};

static void copy_between(Rewriter *r, Value to, Value from) {
    if (is_large_type(r->module, pointee_of(type_of(r->b, from))))
        call_helper(r, &large_copy_helper, 0, TYPE_VOID, (Value[]){to, from}, 2);
    else
        emit_store(r->b, to, emit_load(r->b, from));
}

static void build_large_copy(Rewriter *r, uint32_t variant) {
    (void)variant;
    enum { TO = 1, FROM };
    Builder *b = r->b;
    TypeInfo info = *type_info(r->module, pointee_of(type_of(b, FROM)));
    if (info.kind == KIND_STRUCT) {
        for (uint32_t i = 0; i < info.count; i++) {
            Value to = emit_member(b, TO, i);
            copy_between(r, to, emit_member(b, FROM, i));
        }
        return;
    }
    Value first = u32_constant(r->module, 0);
    Value step = u32_constant(r->module, 1);
    CountedLoop loop = begin_counted_loop(b, first, u32_constant(r->module, info.count), step);
    Value to = emit_element(b, TO, loop.index);
    copy_between(r, to, emit_element(b, FROM, loop.index));
    end_counted_loop(b, loop);
}

static void *start_large_copies(Rewriter *r, const void *settings) {
    (void)settings;
    for (GlobalId id = 1; id < r->module->globals.count; id++)
        if (points_to_large_buffer(r->module, global_at(r->module, id)->pointer))
            return r->module;
    return NULL;
}

// Loads and stores come at random, so the rare test is the only branch.
static bool has_large_copy(Rewriter *r, void *state, const Function *function) {
    (void)state;
    const Instruction *code = function->code;
    for (const Instruction *access = code + 1; access < code + function->count; access++) {
        bool is_access = (access->op == OP_LOAD) | (access->op == OP_STORE);
        Type pointer = code[access->operands[0] * is_access].type;
        if (UNLIKELY((pointee_of(pointer) >= FIRST_TABLE_TYPE) &
                     (space_of(pointer) != SPACE_HANDLE)) &&
            points_to_large_buffer(r->module, pointer))
            return true;
    }
    return false;
}

static Value copy_through_variable(Rewriter *r, void *state, Instruction *instruction) {
    (void)state;
    Value pointer = instruction->operands[0];
    if (!points_to_large_buffer(r->module, type_of(r->b, pointer)))
        return KEEP;
    Value variable =
        emit_variable(r->b, 0, pointee_of(type_of(r->b, pointer)), instruction->operands[1]);
    if (instruction->op == OP_STORE) {
        copy_between(r, pointer, variable);
        return HANDLED;
    }
    copy_between(r, variable, pointer);
    return emit_load(r->b, variable);
}

const Lowering large_copies = {
    .name = "large copies",
    .ops = OPS(OP_LOAD, OP_STORE),
    .start = start_large_copies,
    .wants = has_large_copy,
    .rewrite = copy_through_variable,
};
