// Gives each resource of an entry point its slot. Metal numbers buffers, textures and samplers on
// their own. Those that no map places take the free slots, in the order of group and binding.
#include "ir/entry_points.h"
#include "text/msl/metal.h"

typedef enum SlotKind { BUFFER_SLOT, TEXTURE_SLOT, SAMPLER_SLOT, SLOT_KIND_COUNT } SlotKind;

enum { MOST_SLOTS = 128, MOST_ARGUMENT_ID = 500000 };

static const char *const slot_kind_names[] = {"buffer", "texture", "sampler"};
static const uint32_t slot_limits[] = {31, MOST_SLOTS, 16};

typedef struct Placer {
    Printer *p;
    const Function *entry;
    uint64_t taken[SLOT_KIND_COUNT][MOST_SLOTS / 64];
    uint32_t lowest_free[SLOT_KIND_COUNT];
} Placer;

// What asks for a slot, for messages.
typedef struct Claimant {
    Name name;
    uint32_t at;
    SlotKind kind;
    GlobalId global; // Zero for an argument buffer.
} Claimant;

COLD static const char *claimant_label(const Module *module, Claimant claimant) {
    return claimant.global ? global_label(module, global_at(module, claimant.global))
                           : name_text(module, claimant.name);
}

static SlotKind slot_kind_of(const Module *module, const Global *global) {
    switch (kind_of(module, pointee_of(global->pointer))) {
    case KIND_TEXTURE: return TEXTURE_SLOT;
    case KIND_SAMPLER: return SAMPLER_SLOT;
    default: return BUFFER_SLOT;
    }
}

const char *metal_slot_kind(const Module *module, const Global *global) {
    return slot_kind_names[slot_kind_of(module, global)];
}

static Claimant claimant_for(const Module *module, GlobalId id) {
    const Global *global = global_at(module, id);
    return (Claimant){global->name, global->at, slot_kind_of(module, global), id};
}

// ---- The maps ----

static bool stands_for(const krait_binding *entry, krait_binding source) {
    return entry->part == source.part && entry->group == source.group &&
           entry->binding == source.binding && entry->element == source.element;
}

static const krait_binding *find_slot_mapping(const Placer *placer, krait_binding source) {
    const krait_options *options = placer->p->options;
    for (size_t i = 0; i < options->msl.slot_count; i++) {
        const krait_msl_slot *slot = &options->msl.slots[i];
        if (stands_for(&slot->binding, source) && slot->entry_point &&
            intern_string(placer->p->module, slot->entry_point) == placer->entry->name)
            return &slot->binding;
    }
    for (size_t i = 0; i < options->binding_count; i++)
        if (stands_for(&options->bindings[i], source))
            return &options->bindings[i];
    return NULL;
}

static krait_part part_of(const Global *global) {
    return space_of(global->pointer) == SPACE_IMMEDIATE ? KRAIT_IMMEDIATES : global->part;
}

// ---- Slots ----

// Returns whether it was free.
static bool take_slot(Placer *placer, SlotKind kind, uint32_t slot) {
    uint64_t *word = &placer->taken[kind][slot / 64];
    bool was_free = !(*word >> slot % 64 & 1);
    *word |= (uint64_t)1 << slot % 64;
    return was_free;
}

static void take_given_slot(Placer *placer, Claimant claimant, uint32_t slot) {
    const Module *module = placer->p->module;
    const char *kind = slot_kind_names[claimant.kind];
    if (slot >= slot_limits[claimant.kind])
        fail(module->context, span_at(claimant.at),
             "'%s' cannot have %s slot %u: Metal's last is %u", claimant_label(module, claimant),
             kind, slot, slot_limits[claimant.kind] - 1);
    if (!take_slot(placer, claimant.kind, slot))
        fail(module->context, span_at(claimant.at),
             "'%s' cannot have %s slot %u: '%s' has another resource there",
             claimant_label(module, claimant), kind, slot, name_text(module, placer->entry->name));
}

static uint32_t take_free_slot(Placer *placer, Claimant claimant) {
    const Module *module = placer->p->module;
    while (placer->lowest_free[claimant.kind] < slot_limits[claimant.kind]) {
        uint32_t slot = placer->lowest_free[claimant.kind]++;
        if (take_slot(placer, claimant.kind, slot))
            return slot;
    }
    fail(module->context, span_at(claimant.at),
         "'%s' does not fit in MSL: '%s' needs more than Metal's %u %s slots; use argument buffers",
         claimant_label(module, claimant), name_text(module, placer->entry->name),
         slot_limits[claimant.kind], slot_kind_names[claimant.kind]);
}

// The host binds them all, whichever the shader reads.
static void take_vertex_buffer_slots(Placer *placer) {
    const Module *module = placer->p->module;
    const krait_msl_options *options = &placer->p->options->msl;
    for (GlobalId id = 1; options->vertex_buffer_count && id < module->globals.count; id++) {
        const Global *global = global_at(module, id);
        if (global->part == KRAIT_VERTEX_BUFFER)
            take_given_slot(placer, claimant_for(module, id),
                            options->vertex_buffers[global->source_binding].slot);
    }
}

// ---- Resources ----

// One without a slot has its binding in that field for now. Those with no binding sort last.
static Placement place_by_options(Placer *placer, GlobalId id) {
    const krait_msl_options *options = &placer->p->options->msl;
    const Global *global = global_at(placer->p->module, id);
    if (global->part == KRAIT_VERTEX_BUFFER)
        return (Placement){id, UINT32_MAX, options->vertex_buffers[global->source_binding].slot,
                           true};
    Placement placement = {id, global->has_binding ? global->group : UINT32_MAX, global->binding,
                           .sampler = find_inline_sampler(placer->p, global)};
    if (placement.sampler)
        return placement;
    const krait_binding *mapping = find_slot_mapping(
        placer, (krait_binding){global->source_group, global->source_binding,
                                .part = part_of(global), .element = global->element});
    if (mapping) {
        placement.group = global->has_binding ? mapping->target_group : UINT32_MAX;
        placement.slot = mapping->target_binding;
    }
    placement.is_in_argument_buffer =
        placement.group < 32 && (options->argument_buffers >> placement.group & 1);
    placement.has_slot = mapping || placement.is_in_argument_buffer;
    if (mapping && !placement.is_in_argument_buffer)
        take_given_slot(placer, claimant_for(placer->p->module, id), placement.slot);
    return placement;
}

// Resources are mostly declared in order, which makes this linear.
static void insert_in_order(EntryResources *resources, Placement placement) {
    Placement *hole = resources->placements + resources->count++;
    for (; hole > resources->placements; hole--) {
        if (hole[-1].group < placement.group ||
            (hole[-1].group == placement.group && hole[-1].slot <= placement.slot))
            break;
        *hole = hole[-1];
    }
    *hole = placement;
}

static Name claim_group_name(Printer *p, const char *stem, uint32_t group) {
    const char *text = format_text(p->module->context, "%s%u", stem, group);
    return claim_global_name(p, intern_string(p->module, text));
}

static void add_argument_buffer(Placer *placer, EntryResources *resources, uint32_t group) {
    Printer *p = placer->p;
    require_metal(p, 20, "an argument buffer", placer->entry->at);
    ArgumentBuffer buffer = {group, UINT32_MAX, claim_group_name(p, "group", group)};
    buffer.type_name = claim_group_name(p, "Group", group);
    const krait_binding *mapping =
        find_slot_mapping(placer, (krait_binding){group, .part = KRAIT_ARGUMENT_BUFFER});
    if (mapping) {
        buffer.slot = mapping->target_binding;
        take_given_slot(placer, (Claimant){buffer.name, NOWHERE, BUFFER_SLOT}, buffer.slot);
    }
    ARRAY_PUSH(p->module->context, &resources->argument_buffers, buffer);
}

static void add_argument_buffers(Placer *placer, EntryResources *resources) {
    const Module *module = placer->p->module;
    uint32_t next_id = 0;
    for (uint32_t i = 0; i < resources->count; i++) {
        const Placement *placement = &resources->placements[i];
        if (!placement->is_in_argument_buffer)
            continue;
        if (!resources->argument_buffers.count ||
            ARRAY_LAST(&resources->argument_buffers).group != placement->group) {
            add_argument_buffer(placer, resources, placement->group);
            next_id = 0;
        }
        Claimant claimant = claimant_for(module, placement->global);
        if (placement->slot < next_id || placement->slot > MOST_ARGUMENT_ID)
            fail(module->context, span_at(claimant.at),
                 "'%s' cannot have id %u in the argument buffer of group %u: %s",
                 claimant_label(module, claimant), placement->slot, placement->group,
                 placement->slot < next_id ? "another resource has it" : "none is that large");
        next_id = placement->slot + 1;
    }
    for (uint32_t i = 0; i < resources->argument_buffers.count; i++) {
        ArgumentBuffer *buffer = &resources->argument_buffers.items[i];
        if (buffer->slot == UINT32_MAX)
            buffer->slot = take_free_slot(placer, (Claimant){buffer->name, NOWHERE, BUFFER_SLOT});
    }
}

void place_metal_resources(Printer *p, FunctionId entry) {
    const Module *module = p->module;
    IdArray reached = metal_of(p)->reached[entry];
    EntryResources *resources = &metal_of(p)->resources[entry];
    *resources = (EntryResources){ALLOCATE(module->context, Placement, reached.count)};
    Placer placer = {p, function_at(module, entry)};
    if (placer.entry->stage == KRAIT_VERTEX)
        take_vertex_buffer_slots(&placer);
    for (uint32_t i = 0; i < reached.count; i++) {
        Space space = space_of(global_at(module, reached.items[i])->pointer);
        if (space != SPACE_PRIVATE && space != SPACE_WORKGROUP && space != SPACE_TASK_PAYLOAD)
            insert_in_order(resources, place_by_options(&placer, reached.items[i]));
    }
    if (p->options->msl.argument_buffers)
        add_argument_buffers(&placer, resources);
    for (uint32_t i = 0; i < resources->count; i++) {
        Placement *placement = &resources->placements[i];
        if (!placement->has_slot && !placement->sampler)
            placement->slot = take_free_slot(&placer, claimant_for(module, placement->global));
    }
}

// ---- The report ----

static bool amend_with_slot(void *state, FunctionId entry, GlobalId id, krait_resource *resource) {
    const Printer *p = state;
    const Global *global = global_at(p->module, id);
    const Placement *placement = metal_of(p)->resources[entry].placements;
    while (placement->global != id)
        placement++;
    resource->place.part = part_of(global);
    resource->place.target_group = global->has_binding ? placement->group : 0;
    resource->place.target_binding = placement->slot;
    resource->has_size_index = global->size_number;
    resource->size_index = global->size_number - resource->has_size_index;
    return !placement->sampler;
}

static void report_argument_buffers(const Module *module, const EntryResources *resources,
                                    krait_entry_point *entry) {
    uint32_t count = resources->argument_buffers.count;
    krait_resource *list = ALLOCATE(module->context, krait_resource, entry->resource_count + count);
    memcpy(list, entry->resources, entry->resource_count * sizeof *list);
    entry->resources = list;
    for (uint32_t i = 0; i < count; i++) {
        const ArgumentBuffer *buffer = &resources->argument_buffers.items[i];
        list[entry->resource_count++] = (krait_resource){
            name_text(module, buffer->name),
            KRAIT_UNIFORM_BUFFER,
            {buffer->group, 0, buffer->group, buffer->slot, KRAIT_ARGUMENT_BUFFER}};
    }
}

void report_metal_entry_points(Printer *p, krait_result *result) {
    Module *module = p->module;
    krait_entry_point *entry = report_entry_points(
        module,
        &(Written){p->global_names, p->function_names, amend_with_slot, p, metal_of(p)->reached},
        result);
    for (uint32_t i = 0; p->options->msl.argument_buffers && i < module->order.count; i++) {
        FunctionId id = module->order.items[i];
        if (function_at(module, id)->stage)
            report_argument_buffers(module, &metal_of(p)->resources[id], entry++);
    }
}
