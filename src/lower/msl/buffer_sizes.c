#include "lower/msl/buffer_sizes.h"

typedef struct BufferSizes {
    GlobalId variable;
    uint32_t *members; // By global.
} BufferSizes;

// A u32, an array of them for an array of buffers, or zero if there is no size to tell.
static Type type_of_size(Module *module, const Global *global) {
    const TypeInfo *info = type_info(module, pointee_of(global->pointer));
    if (!global->is_binding_array)
        return info->flags & HAS_RUNTIME_SIZE ? TYPE_U32 : 0;
    bool has_sizes = info->count && type_has(module, info->element, HAS_RUNTIME_SIZE);
    return has_sizes ? array_type(module, TYPE_U32, info->count, global->at) : 0;
}

static void *add_buffer_sizes(Rewriter *r, const void *settings) {
    (void)settings;
    Module *module = r->module;
    BufferSizes *sizes = ALLOCATE(module->context, BufferSizes, 1);
    sizes->members = ALLOCATE(module->context, uint32_t, module->globals.count);
    ARRAY(Member) members = {0};
    for (uint32_t id = 1, words = 0; id < module->globals.count; id++) {
        Global *global = global_at(module, id);
        Type type = type_of_size(module, global);
        if (!type)
            continue;
        sizes->members[id] = members.count;
        global->size_number = words + 1;
        words += type_info(module, type)->size / 4;
        ARRAY_PUSH(module->context, &members, (Member){global->name, type, global->at});
    }
    Type type =
        struct_type(module, intern_string(module, "BufferSizes"), members.items, members.count);
    sizes->variable = add_global(module, (Global){intern_string(module, "buffer_sizes"),
                                                  pointer_to(type, SPACE_UNIFORM, ACCESS_READ),
                                                  NOWHERE, .part = KRAIT_BUFFER_SIZES});
    return sizes;
}

// `element` is zero, unless the variable is an array of buffers.
static Value emit_size_of(Builder *b, const BufferSizes *sizes, GlobalId id, Value element) {
    if (!global_at(b->module, id)->size_number)
        fail(b->module->context, span_at(b->at),
             "the length of an array in one of any number of buffers cannot be written in MSL: "
             "give '%s' a size",
             global_label(b->module, global_at(b->module, id)));
    Value pointer = emit_member(b, emit_global(b, sizes->variable), sizes->members[id]);
    return emit_load(b, element ? emit_element(b, pointer, element) : pointer);
}

static Value measure_array(Rewriter *r, void *state, Instruction *instruction) {
    Builder *b = r->b;
    Module *module = r->module;
    const Instruction *step = &b->code[instruction->operands[0]];
    uint32_t stride = type_info(module, pointee_of(step->type))->stride;
    uint32_t offset = 0;
    Value element = 0;
    for (; step->op != OP_GLOBAL; step = &b->code[step->operands[0]]) {
        const TypeInfo *outer = type_info(module, pointee_of(b->code[step->operands[0]].type));
        if (step->op == OP_MEMBER_POINTER)
            offset += outer->members[step->detail].offset;
        else if (step->op == OP_ELEMENT_POINTER)
            element = step->operands[1];
    }
    GlobalId id = step->detail;
    Value size = emit_size_of(b, state, id, element);
    if (offset)
        size = emit_typed(b, OP_SUBTRACT, TYPE_U32, 0, size, u32_constant(module, offset));
    // The last attribute of a vertex buffer may end within a word.
    if (global_at(module, id)->part == KRAIT_VERTEX_BUFFER)
        size = emit_typed(b, OP_ADD, TYPE_U32, 0, size, u32_constant(module, stride - 1));
    return emit_typed(b, OP_DIVIDE, TYPE_U32, 0, size, u32_constant(module, stride));
}

const Lowering buffer_sizes = {
    .name = "buffer_sizes",
    .ops = OPS(OP_ARRAY_LENGTH),
    .start = add_buffer_sizes,
    .rewrite = measure_array,
};
