// Declaring module-scope variables.
#include "ir/native.h"
#include "spirv/writer.h"

static void decorate_access(SpirvWriter *w, Id id, Access access) {
    if (access == ACCESS_READ)
        DECORATE(w, id, SpvDecorationNonWritable);
    else if (access == ACCESS_WRITE)
        DECORATE(w, id, SpvDecorationNonReadable);
}

// Without Coherent, a write need not reach other invocations, even across a barrier. WGSL promises
// that it does only across the barrier for its kind of memory.
static void decorate_shared_memory(SpirvWriter *w, Id id, const Global *global, Access access,
                                   Op barrier) {
    decorate_access(w, id, access);
    if (w->has_memory_model) // Each access says it instead.
        return;
    if ((global->qualifiers & QUALIFIER_COHERENT) ||
        (access == ACCESS_READ_WRITE && has_op(&w->ops, barrier)))
        DECORATE(w, id, SpvDecorationCoherent);
    if (global->qualifiers & QUALIFIER_VOLATILE)
        DECORATE(w, id, SpvDecorationVolatile);
}

static void decorate_resource(SpirvWriter *w, Id id, const Global *global) {
    DECORATE(w, id, SpvDecorationDescriptorSet, global->group);
    DECORATE(w, id, SpvDecorationBinding, global->binding);
    const TypeInfo *info = type_info(w->module, bound_type(w->module, global));
    uint32_t texture_flags = info->kind == KIND_TEXTURE ? info->texture.flags : 0;
    if (space_of(global->pointer) == SPACE_STORAGE)
        decorate_shared_memory(w, id, global, access_of(global->pointer), OP_STORAGE_BARRIER);
    else if (texture_flags & TEXTURE_SUBPASS)
        DECORATE(w, id, SpvDecorationInputAttachmentIndex, global->attachment);
    else if (texture_flags & TEXTURE_STORAGE)
        decorate_shared_memory(w, id, global, info->texture.access, OP_TEXTURE_BARRIER);
}

static Id declare_store_type(SpirvWriter *w, const Global *global, WrittenGlobal *written) {
    Type type = pointee_of(global->pointer);
    Space space = space_of(global->pointer);
    if (global->is_binding_array && !type_info(w->module, type)->count &&
        !type_info(w->module, type)->count_override)
        spirv_require(w, SpvCapabilityRuntimeDescriptorArray);
    if (!is_laid_out_space(space))
        return spirv_type(w, type);
    if (type_has(w->module, type, HAS_8_BIT | HAS_16_BIT))
        spirv_require_narrow_access(w, type, space);
    Id block = spirv_block_type(w, bound_type(w->module, global), &written->is_wrapped);
    return global->is_binding_array ? spirv_array_of(w, block, type) : block;
}

static void declare_spirv_global(SpirvWriter *w, const Global *global, WrittenGlobal *written) {
    Space space = space_of(global->pointer);
    Id pointer = spirv_pointer_to(w, declare_store_type(w, global, written), space);
    Value initial = global->initial.constant;
    uint32_t operands[] = {spirv_storage_classes[space], initial ? spirv_constant(w, initial) : 0};
    written->id =
        spirv_put_result(w, &w->declarations, SpvOpVariable, pointer, operands, initial ? 2 : 1);
    if (global->has_binding)
        decorate_resource(w, written->id, global);
    else if (space == SPACE_INPUT)
        spirv_require_stage_variable(w, global);
    if ((global->qualifiers & QUALIFIER_RELAXED) && spirv_may_relax(w, global->pointer))
        DECORATE(w, written->id, SpvDecorationRelaxedPrecision);
    if (w->keeps_names)
        spirv_name(w, written->id, global->name);
}

const WrittenGlobal *spirv_use_global(SpirvWriter *w, GlobalId global) {
    WrittenGlobal *written = &w->globals.items[global];
    if (written->stamp == w->stamp)
        return written;
    written->stamp = w->stamp;
    ARRAY_PUSH(w->context, &w->uses.mentions, global | MENTIONS_GLOBAL);
    if (!written->id)
        declare_spirv_global(w, global_at(w->module, global), written);
    return written;
}

Id spirv_constant_table(SpirvWriter *w, Value constant) {
    GlobalId global = spirv_recall(w, MEMO_TABLE, constant - CONSTANT_BIT);
    if (!global) {
        Type pointer = pointer_to(spirv_type_of(w, constant), SPACE_PRIVATE, ACCESS_READ);
        global = add_global(w->module, (Global){0, pointer, NOWHERE, {constant}});
        spirv_remember(w, MEMO_TABLE, constant - CONSTANT_BIT, global);
        ARRAY_PUSH(w->context, &w->globals, (WrittenGlobal){0});
    }
    return spirv_use_global(w, global)->id;
}
