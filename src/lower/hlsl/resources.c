#include "lower/hlsl/resources.h"

#include "ir/uses.h"
#include "lower/added_resources.h"
#include "text/features.h"

// Hosts allow at most eight groups, so this space does not depend on the shader.
enum { FIRST_ADDED_SPACE = 8, HEAP_SIZE = 2048 };
enum { IMMEDIATES_REGISTER, DRAW_CONSTANTS_REGISTER, DYNAMIC_OFFSETS_REGISTER };

char register_letter(const Module *module, const Global *global) {
    const TypeInfo *info = type_info(module, pointee_of(global->pointer));
    if (space_of(global->pointer) == SPACE_STORAGE)
        return access_of(global->pointer) & ACCESS_WRITE ? 'u' : 't';
    if (space_of(global->pointer) != SPACE_HANDLE)
        return 'b';
    while (info->kind == KIND_ARRAY)
        info = type_info(module, info->element);
    if (info->kind == KIND_SAMPLER)
        return 's';
    return info->kind == KIND_TEXTURE && (info->texture.flags & TEXTURE_STORAGE) ? 'u' : 't';
}

static uint32_t added_space(const Module *module) {
    uint32_t space = FIRST_ADDED_SPACE;
    for (GlobalId id = 1; id < module->globals.count; id++) {
        const Global *global = global_at(module, id);
        if (global->has_binding && global->part == KRAIT_WHOLE)
            space = larger_of(space, global->group + 1);
    }
    return space;
}

static Global sketch_resource(Module *module, const char *name, Type type, Space space,
                              krait_part part, uint32_t binding) {
    return (Global){intern_string(module, name),
                    pointer_to(type, space, ACCESS_READ),
                    NOWHERE,
                    .group = added_space(module),
                    .binding = binding,
                    .part = part};
}

GlobalId add_draw_constants(Module *module) {
    static const MemberSketch members[] = {{"first_vertex", TYPE_U32},
                                           {"first_instance", TYPE_U32}};
    Type type = sketch_struct(module, "DrawConstants", members, COUNT_OF(members));
    return add_resource(module, sketch_resource(module, "draw", type, SPACE_UNIFORM,
                                                KRAIT_DRAW_CONSTANTS, DRAW_CONSTANTS_REGISTER));
}

GlobalId add_workgroup_count(Module *module) {
    return add_resource(module, sketch_resource(module, "workgroup_count", VECTOR_TYPE(TYPE_U32, 3),
                                                SPACE_UNIFORM, KRAIT_DRAW_CONSTANTS,
                                                DRAW_CONSTANTS_REGISTER));
}

// ---- Dynamic offsets ----

typedef struct DynamicBuffers {
    GlobalId table;    // An offset and a size for each, two to an element.
    uint32_t *numbers; // By global: its place in the options' list, from one.
} DynamicBuffers;

static void *start_dynamic_buffers(Rewriter *r, const void *settings) {
    (void)settings;
    Module *module = r->module;
    const krait_hlsl_options *options = &r->options->hlsl;
    enum { MOST_ROOT_CONSTANTS = 64 };
    if (!options->dynamic_buffers || options->dynamic_buffer_count > MOST_ROOT_CONSTANTS / 2)
        fail(module->context, span_at(NOWHERE), "dynamic_buffers must list at most %d buffers",
             MOST_ROOT_CONSTANTS / 2);
    uint32_t count = (uint32_t)options->dynamic_buffer_count;
    DynamicBuffers *state = ALLOCATE(module->context, DynamicBuffers, 1);
    state->numbers = ALLOCATE_ZEROED(module->context, uint32_t, module->globals.count);
    for (GlobalId id = 1; id < module->globals.count; id++)
        for (uint32_t i = 0; i < count; i++)
            if (options->dynamic_buffers[i].group == global_at(module, id)->source_group &&
                options->dynamic_buffers[i].binding == global_at(module, id)->source_binding)
                state->numbers[id] = i + 1;
    Type type = array_type(module, VECTOR_TYPE(TYPE_U32, 4), (count + 1) / 2, NOWHERE);
    state->table =
        add_resource(module, sketch_resource(module, "dynamic_ranges", type, SPACE_UNIFORM,
                                             KRAIT_DYNAMIC_OFFSETS, DYNAMIC_OFFSETS_REGISTER));
    return state;
}

static Value apply_dynamic_range(Rewriter *r, void *untyped, Instruction *instruction) {
    const DynamicBuffers *state = untyped;
    Builder *b = r->b;
    uint32_t number = state->numbers[b->code[instruction->operands[0]].detail];
    if (!number)
        return KEEP;
    uint32_t word = (number - 1) * 2 + (instruction->op == OP_BUFFER_LENGTH);
    Value quad = emit_part(b, emit_global(b, state->table), word / 4);
    Value value = emit_load(b, emit_part(b, quad, word % 4));
    if (instruction->op == OP_BUFFER_LENGTH)
        return value;
    instruction->operands[1] = emit2(b, OP_ADD, value, instruction->operands[1]);
    return KEEP;
}

const Lowering dynamic_buffers = {
    .name = "dynamic buffers",
    .ops = OPS(OP_BUFFER_VIEW, OP_BUFFER_LENGTH),
    .start = start_dynamic_buffers,
    .rewrite = apply_dynamic_range,
};

// ---- Sampler heaps ----

typedef struct SamplerHeaps {
    GlobalId heaps[2]; // Plain, and comparison.
    IdArray index_buffers;
} SamplerHeaps;

static void *start_sampler_heaps(Rewriter *r, const void *settings) {
    (void)settings;
    return ALLOCATE_ZEROED(r->module->context, SamplerHeaps, 1);
}

static GlobalId heap_for(Module *module, SamplerHeaps *state, Type sampler) {
    bool compares = sampler == TYPE_COMPARISON_SAMPLER;
    if (!state->heaps[compares]) {
        Global heap =
            sketch_resource(module, compares ? "comparison_sampler_heap" : "sampler_heap",
                            array_type(module, sampler, HEAP_SIZE, NOWHERE), SPACE_HANDLE,
                            compares ? KRAIT_COMPARISON_SAMPLER_HEAP : KRAIT_SAMPLER_HEAP, 0);
        heap.group += compares;
        state->heaps[compares] = add_resource(module, heap);
    }
    return state->heaps[compares];
}

static GlobalId index_buffer_for(Module *module, SamplerHeaps *state, uint32_t group) {
    for (uint32_t i = 0; i < state->index_buffers.count; i++)
        if (global_at(module, state->index_buffers.items[i])->source_group == group)
            return state->index_buffers.items[i];
    Global indices = sketch_resource(
        module, format_text(module->context, "group%u_samplers", group),
        array_type(module, TYPE_U32, 0, NOWHERE), SPACE_STORAGE, KRAIT_SAMPLER_INDICES, group);
    indices.source_group = group;
    GlobalId id = add_resource(module, indices);
    ARRAY_PUSH(module->context, &state->index_buffers, id);
    return id;
}

static Value fetch_from_heap(Rewriter *r, void *state, Instruction *instruction) {
    Type type = pointee_of(instruction->type);
    if (type != TYPE_SAMPLER && type != TYPE_COMPARISON_SAMPLER)
        return KEEP;
    Context *context = r->module->context;
    Global sampler = *global_at(r->module, instruction->detail);
    if (r->options->hlsl.version == 50)
        refuse_feature(context, sampler.at, "a sampler heap", "shader model 5.0",
                       "shader model 5.1");
    Value indices = emit_global(r->b, index_buffer_for(r->module, state, sampler.source_group));
    Value index = emit_load(r->b, emit_part(r->b, indices, sampler.binding));
    return emit_element(r->b, emit_global(r->b, heap_for(r->module, state, type)), index);
}

const Lowering sampler_heaps = {
    .name = "sampler heaps",
    .ops = OPS(OP_GLOBAL),
    .start = start_sampler_heaps,
    .rewrite = fetch_from_heap,
};

// ---- Shader model 5.0 ----

enum { MOST_REGISTERS = 128 };

typedef struct RegisterFile {
    char letter;
    uint32_t count;
    bool is_taken[MOST_REGISTERS];
} RegisterFile;

static RegisterFile *file_for(const Module *module, const Global *global, RegisterFile *files) {
    while (files->letter != register_letter(module, global))
        files++;
    return files;
}

// A fragment shader's writable resources share their registers with its render targets.
static void reserve_render_targets(const Module *module, const Function *entry,
                                   RegisterFile *file) {
    const TypeInfo *info = type_info(module, entry->result);
    for (uint32_t i = 0; i < (info->kind == KIND_STRUCT ? info->count : 1); i++) {
        Interface output =
            info->kind == KIND_STRUCT ? info->members[i].interface : entry->result_interface;
        uint32_t last = output.flags & INTERFACE_BLEND_SOURCE_1 ? 1 : output.location;
        for (uint32_t j = 0; (output.flags & INTERFACE_LOCATION) && j <= smaller_of(last, 7); j++)
            file->is_taken[j] = true;
    }
}

static void take_register(const Module *module, Global *global, RegisterFile *file,
                          bool is_mapped) {
    if (!is_mapped) {
        global->group = global->binding = 0;
        while (global->binding < file->count && file->is_taken[global->binding])
            global->binding++;
    }
    if (global->group || global->binding >= file->count)
        refuse_feature(module->context, global->at,
                       global->group ? "a register space"
                                     : format_text(module->context, "register %c%u", file->letter,
                                                   global->binding),
                       "shader model 5.0", "shader model 5.1");
    file->is_taken[global->binding] = true;
}

static void number_registers(Module *module) {
    RegisterFile files[] = {{'u', 64}, {'b', 14}, {'t', MOST_REGISTERS}, {'s', 16}};
    bool *is_used = ALLOCATE_ZEROED(module->context, bool, module->globals.count);
    for (uint32_t i = 0; i < module->order.count; i++) {
        const Function *function = references_of(module, module->order.items[i]);
        if (function->stage == KRAIT_FRAGMENT)
            reserve_render_targets(module, function, &files[0]);
        for (uint32_t j = 0; j < function->reference_count; j++)
            if (function->code[function->references[j]].op == OP_GLOBAL)
                is_used[function->code[function->references[j]].detail] = true;
    }
    for (uint32_t pass = 0; pass < 2; pass++) {
        for (GlobalId id = 1; id < module->globals.count; id++) {
            Global *global = global_at(module, id);
            if (!is_used[id] || !global->has_binding)
                continue;
            bool is_mapped = find_mapping(module, global) != NULL;
            if (is_mapped == (pass == 0))
                take_register(module, global, file_for(module, global, files), is_mapped);
        }
    }
}

// ---- Defaults ----

// It takes a register for each element, which would cover the bindings after it.
static void place_binding_array(const Module *module, Global *global) {
    enum { BINDINGS_IN_A_GROUP = 1000 };
    if (!global->is_binding_array || find_mapping(module, global))
        return;
    global->group = (global->group + 1) * BINDINGS_IN_A_GROUP + global->binding;
    global->binding = 0;
}

void assign_registers(Module *module) {
    for (GlobalId id = 1; id < module->globals.count; id++) {
        Global *global = global_at(module, id);
        if (space_of(global->pointer) != SPACE_IMMEDIATE)
            continue;
        global->part = KRAIT_IMMEDIATES;
        global->group = added_space(module);
        global->binding = IMMEDIATES_REGISTER;
        place_added_resource(module, global);
    }
    for (GlobalId id = 1; module->is_native && id < module->globals.count; id++)
        place_binding_array(module, global_at(module, id));
    if (module->context->options->hlsl.version == 50)
        number_registers(module);
}
