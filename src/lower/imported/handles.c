// Splits combined samplers, and finds from their use which textures and samplers compare.
#include "lower/imported/handles.h"

#include "base/text.h"
#include "ir/expansions.h"
#include "ir/native.h"
#include "lower/imported/steps.h"

enum { IS_FILTERED = 1 << 0, IS_COMPARED = 1 << 1 };

typedef struct Handle {
    uint32_t uses;
    GlobalId samplers[2]; // Those that stand for it, when filtering and when comparing.
} Handle;

// What a pointer or a loaded handle comes from.
static GlobalId global_behind(const Instruction *code, Value value) {
    while (code[value].op != OP_GLOBAL)
        value = code[value].operands[0];
    return code[value].detail;
}

static bool takes_sampler(Op op) {
    return (op >= OP_TEXTURE_SAMPLE && op <= OP_TEXTURE_GATHER_COMPARE) ||
           op == OP_TEXTURE_QUERY_LEVEL;
}

static bool compares_depths(const Function *function) {
    return has_op(&function->ops, OP_TEXTURE_SAMPLE_COMPARE) ||
           has_op(&function->ops, OP_TEXTURE_SAMPLE_COMPARE_LEVEL) ||
           has_op(&function->ops, OP_TEXTURE_GATHER_COMPARE);
}

static void note_uses(const Function *function, Handle *handles) {
    for (const Instruction *next = function->code; next < function->code + function->count;
         next++) {
        if (!takes_sampler(next->op))
            continue;
        TextureOperands operands = texture_operands(next);
        uint32_t use = operands.of[ROLE_REFERENCE] ? IS_COMPARED : IS_FILTERED;
        handles[global_behind(function->code, operands.of[ROLE_TEXTURE])].uses |= use;
        if (operands.of[ROLE_SAMPLER])
            handles[global_behind(function->code, operands.of[ROLE_SAMPLER])].uses |= use;
    }
}

// ---- Variables ----

Name suffixed_name(Module *module, Name name, const char *suffix) {
    return name ? affixed_name(module, "", name, suffix) : 0;
}

static GlobalId add_sampler(Module *module, GlobalId source, Type type, krait_part part) {
    Global global = *global_at(module, source);
    global.name =
        suffixed_name(module, global.name, part == KRAIT_SAMPLER_HALF ? "_sampler" : "_comparison");
    set_bound_type(module, &global, type);
    global.part = part;
    global.qualifiers = 0;
    return add_global(module, global);
}

static void retype_handle(Module *module, GlobalId id, Handle *handle) {
    TypeInfo info = *type_info(module, bound_type(module, global_at(module, id)));
    Type sampler = handle->uses == IS_COMPARED ? TYPE_COMPARISON_SAMPLER : TYPE_SAMPLER;
    if (info.kind == KIND_SAMPLER) {
        handle->samplers[0] = id;
        set_bound_type(module, global_at(module, id), sampler);
    } else if (info.kind == KIND_TEXTURE) {
        if (info.texture.flags & TEXTURE_COMBINED)
            handle->samplers[0] = add_sampler(module, id, sampler, KRAIT_SAMPLER_HALF);
        info.texture.flags &= (uint8_t)~TEXTURE_COMBINED;
        info.texture.flags |= handle->uses & IS_COMPARED ? TEXTURE_DEPTH : 0;
        set_bound_type(module, global_at(module, id),
                       texture_type(module, info.element, info.texture));
    }
    handle->samplers[1] = handle->samplers[0];
    if (handle->samplers[0] && handle->uses == (IS_FILTERED | IS_COMPARED))
        handle->samplers[1] =
            add_sampler(module, id, TYPE_COMPARISON_SAMPLER, KRAIT_COMPARISON_SAMPLER_HALF);
}

// ---- Operations ----

static bool is_depth_texture(const Module *module, Type type) {
    return type_info(module, type)->texture.flags & TEXTURE_DEPTH;
}

static Value read_as_depth(Builder *b, Op op, TextureOperands *operands) {
    if (op == OP_TEXTURE_SAMPLE_BIAS || op == OP_TEXTURE_SAMPLE_GRAD)
        fail(b->module->context, span_at(b->at),
             "a texture that is compared elsewhere holds depths, which cannot be sampled with %s",
             op == OP_TEXTURE_SAMPLE_BIAS ? "a bias" : "gradients");
    return emit_texture_read(b, op, operands);
}

// From an array that stays whole, it picks the element that `handle` is of its own.
static Value same_element(Builder *b, Value variable, Value handle) {
    while (b->code[handle].op != OP_GLOBAL && b->code[handle].op != OP_ELEMENT_POINTER)
        handle = b->code[handle].operands[0];
    if (b->code[handle].op == OP_GLOBAL)
        return variable;
    Value element = emit_element(b, variable, b->code[handle].operands[1]);
    b->code[element].flags = b->code[handle].flags;
    return element;
}

static Value rewrite_texture_use(Rewriter *r, const Handle *handles, const Instruction *use) {
    Builder *b = r->b;
    TextureOperands operands = texture_operands(use);
    Value *of = operands.of;
    if (takes_sampler(use->op)) {
        Value owner = of[of[ROLE_SAMPLER] ? ROLE_SAMPLER : ROLE_TEXTURE];
        GlobalId sampler = handles[global_behind(b->code, owner)].samplers[of[ROLE_REFERENCE] != 0];
        of[ROLE_SAMPLER] = emit_load(b, same_element(b, emit_global(b, sampler), owner));
    }
    Value old_texture = texture_operands(&r->old[r->position]).of[ROLE_TEXTURE];
    bool becomes_depth = is_depth_texture(r->module, type_of(b, of[ROLE_TEXTURE])) &&
                         !is_depth_texture(r->module, r->old[old_texture].type);
    if (becomes_depth && use->op != OP_TEXTURE_QUERY_LEVEL)
        return read_as_depth(b, use->op, &operands);
    return emit_texture(b, use->op, &operands);
}

static Value rewrite_handle_use(Rewriter *r, void *state, Instruction *instruction) {
    if (traits_of(instruction->op) & IS_TEXTURE)
        return rewrite_texture_use(r, state, instruction);
    if (!type_has(r->module, pointee_of(instruction->type), HAS_HANDLE))
        return KEEP;
    if (instruction->op == OP_LOAD)
        instruction->type = pointee_of(type_of(r->b, instruction->operands[0]));
    else
        retype_pointer(r->b, instruction);
    return KEEP;
}

static const Lowering handle_uses = {
    .name = "handles",
    .ops = OPS(OP_GLOBAL, OP_ELEMENT_POINTER, OP_LOAD, OP_LET, OP_TEXTURE_SAMPLE,
               OP_TEXTURE_SAMPLE_BIAS, OP_TEXTURE_SAMPLE_COMPARE, OP_TEXTURE_SAMPLE_COMPARE_LEVEL,
               OP_TEXTURE_SAMPLE_GRAD, OP_TEXTURE_SAMPLE_LEVEL, OP_TEXTURE_GATHER,
               OP_TEXTURE_GATHER_COMPARE, OP_TEXTURE_QUERY_LEVEL, OP_TEXTURE_LOAD),
    .rewrite = rewrite_handle_use,
    .subjects = HANDLE_SUBJECTS,
};

static void split_samplers(SharedWalk *walk, bool combines) {
    Module *module = walk->module;
    bool compares = false;
    for (uint32_t i = 0; i < module->order.count; i++)
        compares |= compares_depths(function_at(module, module->order.items[i]));
    if (!combines && !compares)
        return;
    uint32_t count = module->globals.count;
    Handle *handles = ALLOCATE_ZEROED(module->context, Handle, count);
    for (uint32_t i = 0; compares && i < module->order.count; i++)
        note_uses(function_at(module, module->order.items[i]), handles);
    for (GlobalId id = 1; id < count; id++)
        if (space_of(global_at(module, id)->pointer) == SPACE_HANDLE)
            retype_handle(module, id, &handles[id]);
    join_walk(walk, &handle_uses, handles);
}

void lower_handles(SharedWalk *walk) {
    Module *module = walk->module;
    bool has_handles = false;
    bool has_arrays = false;
    bool combines = false;
    for (GlobalId id = 1; id < module->globals.count; id++) {
        has_handles |= space_of(global_at(module, id)->pointer) == SPACE_HANDLE;
        has_arrays |= global_at(module, id)->is_binding_array;
    }
    for (uint32_t i = 0; has_handles && i < module->types.count; i++)
        combines |= module->types.items[i].kind == KIND_TEXTURE &&
                    (module->types.items[i].texture.flags & TEXTURE_COMBINED);
    if (has_arrays) {
        finish_walk(walk);
        split_binding_arrays(module);
    }
    if (has_handles && !target_keeps(module, KEEPS_COMBINED_SAMPLERS))
        split_samplers(walk, combines);
}
