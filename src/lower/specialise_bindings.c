// The binding map: moving resources, and refusing to put two that are used together in one place.
#include "ir/uses.h"
#include "lower/specialise_parts.h"

typedef struct Place {
    uint32_t group, binding;
    uint32_t kind; // Places of different kinds do not clash.
} Place;

// From places to the numbers 1, 2...
typedef struct PlaceIndex {
    Table table;
    Place *places;
} PlaceIndex;

static PlaceIndex create_place_index(Context *context, size_t count) {
    PlaceIndex index = {.places = ALLOCATE(context, Place, count + 1)};
    init_table(context, &index.table, (uint32_t)count);
    return index;
}

// The number that is in the place already, or else zero. Then `number`, unless zero, moves in.
static uint32_t claim_place(Context *context, PlaceIndex *index, Place place, uint32_t number) {
    uint32_t hash = finish_hash(mix_hash(mix_hash(place.kind, place.group), place.binding));
    Slot *slot = first_slot(&index->table, hash);
    for (; slot->id; slot = next_slot(&index->table, slot))
        if (memcmp(&index->places[slot->id], &place, sizeof place) == 0)
            return slot->id;
    if (number) {
        index->places[number] = place;
        fill_slot(context, &index->table, slot, hash, number);
    }
    return 0;
}

static PlaceIndex index_binding_map(Context *context) {
    const krait_binding *map = context->options->bindings;
    if (!map)
        fail(context, span_at(NOWHERE), "the binding map is NULL, but its count is not zero");
    PlaceIndex index = create_place_index(context, context->options->binding_count);
    for (uint32_t i = 0; i < context->options->binding_count; i++) {
        Place source = {map[i].group, map[i].binding, map[i].part | map[i].element << 8};
        uint32_t earlier = claim_place(context, &index, source, i + 1);
        if (earlier && (map[earlier - 1].target_group != map[i].target_group ||
                        map[earlier - 1].target_binding != map[i].target_binding))
            fail(context, span_at(NOWHERE),
                 "the binding map moves @group(%u) @binding(%u) to two places", map[i].group,
                 map[i].binding);
    }
    return index;
}

// HLSL and OpenGL number each kind of resource on its own, and differ in what a kind is.
static uint32_t resource_kind(const Module *module, const Global *global) {
    const TypeInfo *info = type_info(module, pointee_of(global->pointer));
    Space space = space_of(global->pointer);
    bool is_image = info->kind == KIND_TEXTURE && (info->texture.flags & TEXTURE_STORAGE);
    switch (module->context->options->target) {
    case KRAIT_HLSL:
        if (info->kind == KIND_SAMPLER)
            return 's';
        if (space == SPACE_UNIFORM)
            return 'b';
        return is_image || (access_of(global->pointer) & ACCESS_WRITE) ? 'u' : 't';
    case KRAIT_GLSL:
        return space == SPACE_HANDLE ? SPACE_COUNT + 2U * info->kind + is_image : (uint32_t)space;
    default: return 0;
    }
}

COLD static _Noreturn void refuse_shared_place(const Module *module, FunctionId entry,
                                               const Global *other, const Global *global) {
    fail(module->context, span_at(global->at),
         "the binding map leaves both '%s' and '%s' at group %u, binding %u, and '%s' uses both",
         global_label(module, other), global_label(module, global), global->group, global->binding,
         name_text(module, function_at(module, entry)->name));
}

// Resources that shared a place to begin with, as SPIR-V allows, may go on sharing one.
static void check_places(Module *module, FunctionId entry, Uses *uses) {
    find_uses(module, entry, uses);
    PlaceIndex taken = create_place_index(module->context, uses->globals.count);
    for (uint32_t i = 0; i < uses->globals.count; i++) {
        const Global *global = global_at(module, uses->globals.items[i]);
        if (!global->has_binding)
            continue;
        Place place = {global->group, global->binding, resource_kind(module, global)};
        uint32_t earlier = claim_place(module->context, &taken, place, i + 1);
        const Global *other =
            earlier ? global_at(module, uses->globals.items[earlier - 1]) : global;
        if (other->source_group != global->source_group ||
            other->source_binding != global->source_binding)
            refuse_shared_place(module, entry, other, global);
    }
}

void move_bindings(Module *module) {
    Context *context = module->context;
    PlaceIndex map = index_binding_map(context);
    for (GlobalId id = 1; id < module->globals.count; id++) {
        Global *global = global_at(module, id);
        Place source = {global->group, global->binding, KRAIT_WHOLE};
        uint32_t number = global->has_binding ? claim_place(context, &map, source, 0) : 0;
        if (number) {
            global->group = context->options->bindings[number - 1].target_group;
            global->binding = context->options->bindings[number - 1].target_binding;
        }
    }
    Uses uses = {{0}};
    for (uint32_t i = 0; i < module->order.count; i++)
        if (function_at(module, module->order.items[i])->stage)
            check_places(module, module->order.items[i], &uses);
}
