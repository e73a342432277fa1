// SPIR-V and GLSL work atomically on plain integers, and WGSL on a type of its own. Each integer
// that an atomic operation reaches gets that type, along with the rest of its array:
//
//     struct Queue { uint count; uint items[]; }       struct Queue { count: atomic<u32>, ... }
//     ... = queue.count;                               ... = atomicLoad(&queue.count);
//
// What holds an atomic is then loaded and stored part by part. A vector becomes an array.
#include "lower/imported/steps.h"

// ---- Types ----

// Where in a variable, or in a part of one, atomic operations reach.
typedef struct Reach {
    bool is_reached;
    struct Reach *parts; // One for each member, or one for all elements.
} Reach;

// The recursion is no deeper than a type.
static Reach *reach_of(Module *module, Reach *globals, const Instruction *code, Value pointer) {
    while (code[pointer].op == OP_LET)
        pointer = code[pointer].operands[0];
    Reach *reach;
    if (code[pointer].op == OP_GLOBAL) {
        reach = &globals[code[pointer].detail];
    } else {
        Value base = code[pointer].operands[0];
        const TypeInfo *info = type_info(module, pointee_of(code[base].type));
        Reach *whole = reach_of(module, globals, code, base);
        if (!whole->parts)
            whole->parts = ALLOCATE_ZEROED(module->context, Reach,
                                           info->kind == KIND_STRUCT ? info->count : 1);
        reach = &whole->parts[code[pointer].detail];
    }
    reach->is_reached = true;
    return reach;
}

static Type with_atomics(Module *module, Type type, const Reach *reach, bool is_element) {
    TypeInfo info = *type_info(module, type);
    if (!reach->is_reached || info.kind == KIND_ATOMIC)
        return type;
    if (info.kind == KIND_SCALAR)
        return atomic_type(module, type);
    if (info.kind == KIND_VECTOR) // In an array, it must fill its stride.
        return array_type(module, atomic_type(module, info.element),
                          is_element && info.count == 3 ? 4 : info.count, NOWHERE);
    if (info.kind != KIND_STRUCT)
        return array_type_with(module, with_atomics(module, info.element, reach->parts, true),
                               info.count, info.count_override, info.stride, NOWHERE);
    Member *members = copy_bytes(module->context, info.members, info.count * sizeof(Member));
    for (uint32_t i = 0; i < info.count; i++) {
        uint32_t alignment = type_info(module, members[i].type)->alignment;
        members[i].type = with_atomics(module, members[i].type, &reach->parts[i], false);
        if (type_info(module, members[i].type)->alignment < alignment)
            members[i].alignment = larger_of(members[i].alignment, alignment);
    }
    return struct_type_at_offsets(module, info.name, members, info.count, info.size);
}

// ---- Accesses. `type` is the value's, which has no atomics. ----

static Value load_with_atomics(Builder *b, Value pointer, Type type);
static void store_with_atomics(Builder *b, Value pointer, Value value);

static CountedLoop begin_element_loop(Builder *b, Type array) {
    Value first = u32_constant(b->module, 0);
    Value end = u32_constant(b->module, type_info(b->module, array)->count);
    return begin_counted_loop(b, first, end, u32_constant(b->module, 1));
}

static Value load_array_with_atomics(Builder *b, Value pointer, Type type) {
    Value copy = emit_variable(b, 0, type, 0);
    CountedLoop loop = begin_element_loop(b, type);
    Value element =
        load_with_atomics(b, emit_element(b, pointer, loop.index), part_type(b->module, type, 0));
    emit_store(b, emit_element(b, copy, loop.index), element);
    end_counted_loop(b, loop);
    return emit_load(b, copy);
}

static Value load_with_atomics(Builder *b, Value pointer, Type type) {
    if (pointee_of(type_of(b, pointer)) == type)
        return emit_load(b, pointer);
    if (is_scalar(type))
        return emit1(b, OP_ATOMIC_LOAD, pointer);
    if (kind_of(b->module, type) == KIND_ARRAY)
        return load_array_with_atomics(b, pointer, type);
    uint32_t count = type_info(b->module, type)->count;
    Value *parts = ALLOCATE(b->module->context, Value, count);
    for (uint32_t i = 0; i < count; i++)
        parts[i] = load_with_atomics(b, emit_part(b, pointer, i), part_type(b->module, type, i));
    return emit_construct(b, type, parts, count);
}

static void store_with_atomics(Builder *b, Value pointer, Value value) {
    Type type = type_of(b, value);
    if (pointee_of(type_of(b, pointer)) == type) {
        emit_store(b, pointer, value);
    } else if (is_scalar(type)) {
        emit2(b, OP_ATOMIC_STORE, pointer, value);
    } else if (kind_of(b->module, type) == KIND_ARRAY) {
        CountedLoop loop = begin_element_loop(b, type);
        Value element = emit_element(b, value, loop.index);
        store_with_atomics(b, emit_element(b, pointer, loop.index), element);
        end_counted_loop(b, loop);
    } else {
        for (uint32_t i = 0; i < type_info(b->module, type)->count; i++) {
            Value part = emit_part(b, value, i);
            store_with_atomics(b, emit_part(b, pointer, i), part);
        }
    }
}

static void store_swizzle_with_atomics(Builder *b, const Instruction *store) {
    for (uint32_t i = 0; i < swizzle_count(store->detail); i++) {
        Value component = emit_part(b, store->operands[1], i);
        Value pointer = emit_part(b, store->operands[0], swizzle_component(store->detail, i));
        emit2(b, OP_ATOMIC_STORE, pointer, component);
    }
}

static Value rewrite_access(Rewriter *r, void *state, Instruction *instruction) {
    (void)state;
    Op op = instruction->op;
    if (is_pointer(instruction->type)) {
        retype_pointer(r->b, instruction);
        return KEEP;
    }
    Value pointer = instruction->operands[0];
    if (op == OP_LET || !type_has(r->module, pointee_of(type_of(r->b, pointer)), HAS_ATOMIC)) {
        instruction->op = op == OP_ATOMIC_LOAD ? OP_LOAD : op; // Of memory that is read-only.
        return KEEP;
    }
    if (op == OP_LOAD || op == OP_ATOMIC_LOAD)
        return load_with_atomics(r->b, pointer, instruction->type);
    if (op == OP_STORE)
        store_with_atomics(r->b, pointer, instruction->operands[1]);
    else
        store_swizzle_with_atomics(r->b, instruction);
    return HANDLED;
}

static const Lowering atomic_accesses = {
    .name = "atomics",
    .ops = OPS(OP_GLOBAL, OP_LET, OP_MEMBER_POINTER, OP_ELEMENT_POINTER, OP_LOAD, OP_STORE,
               OP_STORE_SWIZZLE, OP_ATOMIC_LOAD),
    .rewrite = rewrite_access,
    .subjects = POINTERS_INTO(UINT16_MAX & ~(SPACE_BIT(SPACE_FUNCTION) | SPACE_BIT(SPACE_INPUT) |
                                             SPACE_BIT(SPACE_OUTPUT))),
};

void retype_atomics(SharedWalk *walk) {
    Module *module = walk->module;
    finish_walk(walk);
    Reach *reaches = ALLOCATE_ZEROED(module->context, Reach, module->globals.count);
    for (uint32_t i = 0; i < module->order.count; i++) {
        const Function *function = function_at(module, module->order.items[i]);
        const Instruction *code = function->code;
        for (const Instruction *next = code + 1; next < code + function->count; next++)
            if ((traits_of(next->op) & IS_ATOMIC) &&
                space_of(code[next->operands[0]].type) != SPACE_TEXEL &&
                (access_of(code[next->operands[0]].type) & ACCESS_WRITE))
                reach_of(module, reaches, code, next->operands[0]);
    }
    for (GlobalId id = 1; id < module->globals.count; id++) {
        Type old = global_at(module, id)->pointer;
        global_at(module, id)->pointer =
            with_pointee(old, with_atomics(module, pointee_of(old), &reaches[id], false));
    }
    join_walk(walk, &atomic_accesses, NULL);
}
