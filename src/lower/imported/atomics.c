// SPIR-V and GLSL work atomically on plain integers, and WGSL on a type of its own. Each integer
// that an atomic operation reaches gets that type, along with the rest of its array:
//
//     struct Queue { uint count; uint items[]; }       struct Queue { count: atomic<u32>, ... }
//     ... = queue.count;                               ... = atomicLoad(&queue.count);
//
// What holds an atomic is then loaded and stored part by part. A vector becomes an array.
#include "lower/imported/steps.h"

// ---- Types ----

// `path` leads to an integer: a member's index, or zero for any element, at each depth.
static Type with_atomic_at(Module *module, Type type, const uint32_t *path, bool is_element) {
    TypeInfo info = *type_info(module, type);
    if (info.kind == KIND_ATOMIC || info.kind == KIND_SCALAR)
        return info.kind == KIND_ATOMIC ? type : atomic_type(module, type);
    if (info.kind == KIND_VECTOR) // In an array, it must fill its stride.
        return array_type(module, atomic_type(module, info.element),
                          is_element && info.count == 3 ? 4 : info.count, NOWHERE);
    Type old = part_type(module, type, *path);
    Type part = with_atomic_at(module, old, path + 1, info.kind == KIND_ARRAY);
    if (part == old)
        return type;
    if (info.kind == KIND_ARRAY)
        return array_type_with(module, part, info.count, info.count_override, info.stride, NOWHERE);
    Member *members = copy_bytes(module->context, info.members, info.count * sizeof(Member));
    Member *member = &members[*path];
    member->type = part;
    if (type_info(module, part)->alignment < type_info(module, old)->alignment)
        member->alignment = larger_of(member->alignment, type_info(module, old)->alignment);
    return struct_type_at_offsets(module, info.name, members, info.count, info.size);
}

static void make_atomic(Module *module, const Instruction *code, Value pointer) {
    uint32_t path[MOST_TYPE_DEPTH + 1] = {0};
    uint32_t *step = path + MOST_TYPE_DEPTH;
    for (; code[pointer].op != OP_GLOBAL; pointer = code[pointer].operands[0])
        if (code[pointer].op != OP_LET)
            *--step = code[pointer].detail;
    Type old = global_at(module, code[pointer].detail)->pointer;
    Type type = with_atomic_at(module, pointee_of(old), step, false);
    global_at(module, code[pointer].detail)->pointer = with_pointee(old, type);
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
    .subjects = POINTERS_INTO(UINT16_MAX & ~SPACE_BIT(SPACE_FUNCTION)),
};

void retype_atomics(SharedWalk *walk) {
    Module *module = walk->module;
    finish_walk(walk);
    for (uint32_t i = 0; i < module->order.count; i++) {
        const Function *function = function_at(module, module->order.items[i]);
        const Instruction *code = function->code;
        for (const Instruction *next = code + 1; next < code + function->count; next++)
            if ((traits_of(next->op) & IS_ATOMIC) &&
                space_of(code[next->operands[0]].type) != SPACE_TEXEL &&
                (access_of(code[next->operands[0]].type) & ACCESS_WRITE))
                make_atomic(module, code, next->operands[0]);
    }
    run_step(module, &(Pass){&atomic_accesses}, 1);
}
