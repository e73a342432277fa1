// Push constants. They are immediates, unless the device lacks those or the binding map gives them
// a place: then they are a uniform buffer.
//
// An immediate cannot hold an array, so each becomes a structure with a member for every element,
// and a function gives the whole in its first type for the shader to index.
#include "lower/added_resources.h"
#include "lower/wgsl/steps.h"

enum { LARGEST_IMMEDIATES = 4096 }; // No device has more than a sixteenth of that.

// ---- As a uniform buffer ----

static Type in_uniform_space(Type pointer) {
    return pointer_to(pointee_of(pointer), SPACE_UNIFORM, ACCESS_READ);
}

static Value move_pointer(Rewriter *r, void *state, Instruction *instruction) {
    (void)r;
    (void)state;
    if (space_of(instruction->type) == SPACE_IMMEDIATE)
        instruction->type = in_uniform_space(instruction->type);
    return KEEP;
}

static bool is_binding_free(const Module *module, uint32_t binding) {
    for (GlobalId id = 1; id < module->globals.count; id++) {
        const Global *global = global_at(module, id);
        if (global->has_binding && global->group == 0 && global->binding == binding &&
            global->part != KRAIT_IMMEDIATES)
            return false;
    }
    return true;
}

// Unless it is mapped, it takes the last binding that WebGPU allows in group 0, or the nearest free
// one. That depends on so little that the stages of a pipeline agree.
static void bind_as_uniform(Module *module) {
    enum { LAST_BINDING = 999 };
    static const Lowering lowering = {"immediates",
                                      OPS(OP_GLOBAL, OP_LET, OP_MEMBER_POINTER, OP_ELEMENT_POINTER),
                                      .rewrite = move_pointer};
    uint32_t binding = LAST_BINDING;
    while (binding && !is_binding_free(module, binding))
        binding--;
    for (GlobalId id = 1; id < module->globals.count; id++) {
        Global *global = global_at(module, id);
        if (space_of(global->pointer) != SPACE_IMMEDIATE)
            continue;
        *global = (Global){global->name, in_uniform_space(global->pointer), global->at,
                           .binding = binding, .part = KRAIT_IMMEDIATES};
        place_added_resource(module, global);
    }
    run_step(module, &(Pass){&lowering}, 1);
}

// ---- Without arrays ----

static Type without_arrays(Module *module, Type type, uint32_t at) {
    TypeInfo info = *type_info(module, type);
    if (!(info.flags & HAS_ARRAY))
        return type;
    Member *members = ALLOCATE(module->context, Member, info.count);
    bool is_array = info.kind == KIND_ARRAY;
    Type element = is_array ? without_arrays(module, info.element, at) : 0;
    for (uint32_t i = 0; i < info.count; i++) {
        members[i] = is_array
                         ? (Member){intern_string(module, "element"), element, at, i * info.stride}
                         : info.members[i];
        if (!is_array)
            members[i].type = without_arrays(module, members[i].type, at);
    }
    Name name = is_array ? intern_string(module, "Elements") : info.name;
    return struct_type_at_offsets(module, name, members, info.count, info.size);
}

static Value load_with_arrays(Builder *b, Value pointer, Type type) {
    if (pointee_of(type_of(b, pointer)) == type)
        return emit_load(b, pointer);
    uint32_t count = type_info(b->module, type)->count;
    Value *parts = ALLOCATE(b->module->context, Value, count);
    for (uint32_t i = 0; i < count; i++)
        parts[i] = load_with_arrays(b, emit_member(b, pointer, i), part_type(b->module, type, i));
    return emit_construct(b, type, parts, count);
}

static void build_load_immediates(Rewriter *r, GlobalId id) {
    Type type = function_at(r->module, r->function)->result;
    emit_statement(r->b, OP_RETURN, load_with_arrays(r->b, emit_global(r->b, id), type));
}

// A pointer into such a variable is mapped to the value that it points to.
static Value read_by_value(Rewriter *r, void *state, Instruction *instruction) {
    (void)state;
    static const Helper load = {"load_immediates", build_load_immediates, {NULL}};
    if (instruction->op == OP_GLOBAL) {
        if (instruction->type == global_at(r->module, instruction->detail)->pointer)
            return KEEP;
        return call_helper(r, &load, instruction->detail, pointee_of(instruction->type), NULL, 0);
    }
    Value base = instruction->operands[0];
    Value old_base = r->old[r->position].operands[0];
    if (is_constant(base) || !is_pointer(r->old[old_base].type) || is_pointer(type_of(r->b, base)))
        return KEEP;
    if (instruction->op == OP_MEMBER_POINTER)
        return emit_member(r->b, base, instruction->detail);
    if (instruction->op == OP_ELEMENT_POINTER)
        return emit_element(r->b, base, instruction->operands[1]);
    return base;
}

static void remove_arrays(Module *module) {
    static const Lowering lowering = {
        "immediates", OPS(OP_GLOBAL, OP_LET, OP_LOAD, OP_MEMBER_POINTER, OP_ELEMENT_POINTER),
        .rewrite = read_by_value};
    for (GlobalId id = 1; id < module->globals.count; id++) {
        Global global = *global_at(module, id);
        if (space_of(global.pointer) != SPACE_IMMEDIATE)
            continue;
        Type type = pointee_of(global.pointer);
        if (type_info(module, type)->size > LARGEST_IMMEDIATES ||
            type_has(module, type, HAS_RUNTIME_SIZE))
            fail(module->context, span_at(global.at),
                 "push constants of more than %d bytes cannot be written in WGSL as immediates",
                 LARGEST_IMMEDIATES);
        global_at(module, id)->pointer =
            with_pointee(global.pointer, without_arrays(module, type, global.at));
    }
    run_step(module, &(Pass){&lowering}, 1);
}

void lower_immediates(Module *module) {
    bool has_any = false;
    bool has_arrays = false;
    for (GlobalId id = 1; id < module->globals.count; id++) {
        Type pointer = global_at(module, id)->pointer;
        if (space_of(pointer) == SPACE_IMMEDIATE) {
            has_any = true;
            has_arrays |= type_has(module, pointee_of(pointer), HAS_ARRAY);
        }
    }
    if (!has_any)
        return;
    if ((module->context->options->missing_features & KRAIT_FEATURE_IMMEDIATE_ADDRESS_SPACE) ||
        find_mapping(module, &(Global){.part = KRAIT_IMMEDIATES}))
        bind_as_uniform(module);
    else if (has_arrays)
        remove_arrays(module);
}
