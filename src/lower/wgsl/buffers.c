// What WebGPU asks of buffers beyond a natural layout.
#include "ir/uses.h"
#include "lower/byte_access.h"
#include "lower/wgsl/steps.h"

// WGSL #address-space-layout-constraints, without uniform_buffer_standard_layout.
static bool fits_webgpu_uniform(const Module *module, Type type) {
    enum { ROW = 16 };
    const TypeInfo *info = type_info(module, type);
    if (info->kind != KIND_STRUCT)
        return info->kind != KIND_ARRAY || info->stride % ROW == 0;
    uint64_t free_from = 0;
    for (const Member *member = info->members; member < info->members + info->count; member++) {
        const TypeInfo *part = type_info(module, member->type);
        bool takes_rows = part->kind == KIND_STRUCT || part->kind == KIND_ARRAY;
        if (member->offset < free_from || (takes_rows && member->offset % ROW))
            return false;
        free_from = takes_rows ? member->offset + round_up(part->size, ROW) : 0;
    }
    return true;
}

// ---- Vertex shaders ----

static bool is_writable_buffer(Type pointer) {
    return space_of(pointer) == SPACE_STORAGE && (access_of(pointer) & ACCESS_WRITE);
}

static bool is_writable_texture(const Module *module, Type pointer) {
    const TypeInfo *info = type_info(module, pointee_of(pointer));
    return info->kind == KIND_TEXTURE && (info->texture.access & ACCESS_WRITE);
}

// By global: an instruction that changes it, or NULL.
static void find_writes(const Module *module, const Function *function,
                        const Instruction **writes) {
    const Instruction *code = function->code;
    for (const Instruction *next = code; next < code + function->count; next++)
        if (next->op != OP_CALL && (traits_of(next->op) & (WRITES_MEMORY | IS_ATOMIC)) &&
            next->count && is_writable_buffer(type_in(module, code, operands_of(next)[0])))
            writes[code[pointer_root(code, operands_of(next)[0])].detail] = next;
}

static const Instruction **find_all_writes(const Module *module) {
    const Instruction **writes =
        ALLOCATE_ZEROED(module->context, const Instruction *, module->globals.count);
    for (uint32_t i = 0; i < module->order.count; i++)
        find_writes(module, function_at(module, module->order.items[i]), writes);
    return writes;
}

// Returns whether its type has changed.
static bool give_up_writing(Module *module, Global *global, const Instruction *write) {
    if (is_writable_texture(module, global->pointer))
        report_extra(module->context, span_at(global->at),
                     "WebGPU cannot express '%s', a writable image that a vertex shader uses",
                     global_label(module, global));
    if (!is_writable_buffer(global->pointer))
        return false;
    if (write) {
        report_extra(module->context, span_at(write->at),
                     "WebGPU cannot express a change to '%s', a buffer that a vertex shader uses",
                     global_label(module, global));
        return false;
    }
    global->pointer = pointer_to(pointee_of(global->pointer), SPACE_STORAGE, ACCESS_READ);
    return true;
}

static Value take_access_from_root(Rewriter *r, void *state, Instruction *instruction) {
    (void)state;
    if (instruction->op == OP_GLOBAL)
        instruction->type = global_at(r->module, instruction->detail)->pointer;
    else if (is_pointer(instruction->type))
        instruction->type =
            with_pointee(type_of(r->b, instruction->operands[0]), pointee_of(instruction->type));
    return KEEP;
}

// GLSL's buffers are writable unless they say otherwise, and a vertex shader's must not be.
static void make_vertex_buffers_read_only(Module *module) {
    static const Lowering lowering = {"read-only buffers",
                                      OPS(OP_GLOBAL, OP_LET, OP_MEMBER_POINTER, OP_ELEMENT_POINTER),
                                      .rewrite = take_access_from_root};
    const Instruction **writes = NULL;
    bool changes = false;
    Uses uses = {{0}};
    for (uint32_t i = 0; i < module->order.count; i++) {
        if (function_at(module, module->order.items[i])->stage != KRAIT_VERTEX)
            continue;
        if (!writes)
            writes = find_all_writes(module);
        find_uses(module, module->order.items[i], &uses);
        for (uint32_t j = 0; j < uses.globals.count; j++) {
            GlobalId id = uses.globals.items[j];
            changes |= give_up_writing(module, global_at(module, id), writes[id]);
        }
    }
    if (changes)
        run_step(module, &(Pass){&lowering}, 1);
}

void lower_buffers(Module *module) {
    static const ByteAccess uniform_words = {.checked_spaces = 1U << SPACE_UNIFORM,
                                             .fits = fits_webgpu_uniform,
                                             .quad_spaces = 1U << SPACE_UNIFORM};
    bool has_uniforms = false;
    bool has_writable = false;
    for (GlobalId id = 1; id < module->globals.count; id++) {
        Type pointer = global_at(module, id)->pointer;
        has_writable |= is_writable_buffer(pointer) || is_writable_texture(module, pointer);
        has_uniforms |= space_of(pointer) == SPACE_UNIFORM;
    }
    if (has_uniforms)
        run_step(module, &(Pass){&byte_access, &uniform_words}, 1);
    if (has_writable && module->context->options->dialect != KRAIT_DIALECT_WGPU)
        make_vertex_buffers_read_only(module);
}
