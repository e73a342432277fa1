// Setting the writer up, and joining its sections into a module.
#include "spirv/write.h"

#include "ir/capabilities.h"
#include "ir/entry_points.h"
#include "spirv/writer.h"

enum { LOWEST_SPIRV = 10, HIGHEST_SPIRV = 16, MOST_IDS = 4194303, MOST_GLOBAL_VARIABLES = 65535 };

static uint32_t first_spirv_version(Context *context) {
    uint32_t version = context->options->spirv.version;
    if (version && (version < LOWEST_SPIRV || version > HIGHEST_SPIRV))
        fail(context, span_at(NOWHERE),
             "there is no SPIR-V version %u: use 10 to 16, for 1.0 to 1.6", version);
    return version ? version : LOWEST_SPIRV;
}

static void reserve_section(SpirvWriter *w, Section *section, uint32_t size) {
    section->start = section->next = ALLOCATE(w->context, uint32_t, size);
    section->limit = section->start + size;
}

// The sizes suit most real shaders. A section that outgrows its own is moved.
static void reserve_sections(SpirvWriter *w, uint32_t instruction_count) {
    const Module *module = w->module;
    reserve_section(w, &w->entry_points, 48);
    reserve_section(w, &w->modes, 12);
    reserve_section(w, &w->variables, 64);
    reserve_section(w, &w->annotations, module->globals.count * 12 + module->types.count * 24);
    reserve_section(w, &w->declarations,
                    96 + module->globals.count * 8 + module->types.count * 20 +
                        module->constants.count * 4);
    if (w->keeps_names)
        reserve_section(w, &w->names, module->names.records.count * 4);
    reserve_section(w, &w->code, 32 + instruction_count * 9 / 2);
}

static void start_tables(SpirvWriter *w) {
    const Module *module = w->module;
    w->constant_ids.count = w->constant_ids.capacity = module->constants.count + 16;
    w->globals.count = w->globals.capacity = module->globals.count;
    w->type_ids = ALLOCATE_ZEROED(w->context, Id, FIRST_TABLE_TYPE + module->types.count);
    w->constant_ids.items = ALLOCATE_ZEROED(w->context, Id, w->constant_ids.count);
    w->globals.items = ALLOCATE_ZEROED(w->context, WrittenGlobal, w->globals.count);
    w->handles = ALLOCATE_ZEROED(w->context, Id, w->globals.count);
    w->functions = ALLOCATE_ZEROED(w->context, WrittenFunction, module->functions.count);
    init_table(w->context, &w->memos, 24 + module->globals.count + module->types.count * 2);
    init_table(w->context, &w->unique_types, 4 + module->order.count);
}

static bool uses_cooperative_matrices(const Module *module) {
    return find_capabilities(module).used & CAPABILITY_BIT(COOPERATIVE_MATRIX);
}

static void start_spirv_writer(SpirvWriter *w) {
    const Module *module = w->module;
    Context *context = w->context;
    uint32_t instruction_count = 0;
    uint32_t longest = 0;
    for (uint32_t i = 0; i < module->order.count; i++) {
        const Function *function = function_at(module, module->order.items[i]);
        instruction_count += function->count;
        longest = larger_of(longest, function->count);
        add_ops(&w->ops, &function->ops);
        spirv_require_stage(w, function);
    }
    w->has_addresses = has_op(&w->ops, OP_ADDRESS_TO_POINTER);
    if (module->is_native && uses_cooperative_matrices(module)) {
        w->has_memory_model = true;
        spirv_require_in(w, SpvCapabilityVulkanMemoryModel, 13, "coop_mat", NOWHERE);
    }
    if (module->is_native || module->language != KRAIT_WGSL)
        spirv_find_binding_arrays(w);
    w->ids = ALLOCATE(context, Id, longest);
    w->resources = ALLOCATE(context, IdArray, module->functions.count);
    start_tables(w);
    ARRAY_RESERVE(context, &w->parts, 32);
    ARRAY_RESERVE(context, &w->uses.mentions, module->globals.count + module->order.count * 2);
    ARRAY_RESERVE(context, &w->reuses, 8 + smaller_of(longest / 8, 64));
    ARRAY_PUSH(context, &w->constructs, (Construct){0});
    reserve_sections(w, instruction_count);
}

static void check_module_limits(const SpirvWriter *w) {
    spirv_check_limit(w, w->next_id, MOST_IDS, "ids in a module", NOWHERE);
    if (w->globals.count <= MOST_GLOBAL_VARIABLES)
        return;
    uint32_t count = 0;
    for (GlobalId id = 1; id < w->globals.count; id++)
        count += w->globals.items[id].id != 0;
    spirv_check_limit(w, count, MOST_GLOBAL_VARIABLES, "variables at module scope", NOWHERE);
}

static void join_sections(SpirvWriter *w, krait_result *result) {
    enum { HEADER_WORDS = 5, USUAL_NEEDS = 40, UNREGISTERED_GENERATOR = 0 };
    Section *sections[] = {&w->entry_points, &w->modes,        &w->sources, &w->names,
                           &w->annotations,  &w->declarations, &w->code};
    uint32_t size = HEADER_WORDS + USUAL_NEEDS + w->capabilities.count * 12;
    for (uint32_t i = 0; i < COUNT_OF(sections); i++)
        size += section_size(sections[i]);
    Section output;
    reserve_section(w, &output, size);
    uint32_t header[] = {SpvMagicNumber, 1 << 16 | w->version % 10 << 8, UNREGISTERED_GENERATOR,
                         w->next_id, 0};
    memcpy(spirv_extend(w, &output, HEADER_WORDS), header, sizeof header);
    spirv_write_needs(w, &output);
    for (uint32_t i = 0; i < COUNT_OF(sections); i++)
        spirv_insert(w, &output, section_size(&output), sections[i]);
    result->data = output.start;
    result->size = (size_t)section_size(&output) * 4;
}

void write_spirv(Module *module, krait_result *result) {
    Context *context = module->context;
    SpirvWriter writer = {.module = module,
                          .context = context,
                          .version = first_spirv_version(context),
                          .debug = context->options->debug,
                          .keeps_names = context->options->debug || module->language != KRAIT_WGSL,
                          .next_id = 1};
    start_spirv_writer(&writer);
    if (writer.debug)
        spirv_write_sources(&writer);
    for (uint32_t i = 0; i < module->order.count; i++)
        spirv_write_function(&writer, module->order.items[i]);
    for (uint32_t i = 0; i < module->order.count; i++)
        if (function_at(module, module->order.items[i])->stage)
            spirv_write_entry_point(&writer, module->order.items[i]);
    check_module_limits(&writer);
    join_sections(&writer, result);
    result->version = writer.version;
    report_entry_points(module, &(Written){.used_globals = writer.resources}, result);
}
