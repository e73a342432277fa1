// Where the samplers and array elements that were split off are bound: see krait_split_rule.
#include "ir/native.h"
#include "lower/added_resources.h"
#include "lower/imported/handles.h"

#include <stdlib.h>

enum { DEFAULT_STRIDE = 16 };

typedef struct Bound {
    Global *global;
    bool is_sampler, is_mapped;
} Bound;

typedef struct Placing {
    Module *module;
    Bound *bound; // In the order of their bindings.
    uint32_t count;
    Table taken; // Indices into `bound`, plus one, by group and binding.
} Placing;

static int compare_numbers(uint32_t left, uint32_t right) {
    return (left > right) - (left < right);
}

static int compare_bound(const void *left, const void *right) {
    const Bound *a = left;
    const Bound *b = right;
    int order = compare_numbers(a->global->group, b->global->group);
    order = order ? order : compare_numbers(a->global->binding, b->global->binding);
    order = order ? order : compare_numbers(a->global->element, b->global->element);
    order = order ? order : compare_numbers(a->is_sampler, b->is_sampler);
    return order ? order : (a->global > b->global) - (a->global < b->global);
}

static bool share_binding(const Global *a, const Global *b) {
    return a->group == b->group && a->binding == b->binding;
}

static bool is_split_off(const Global *global) {
    return global->element || global->part == KRAIT_SAMPLER_HALF ||
           global->part == KRAIT_COMPARISON_SAMPLER_HALF;
}

// DXC writes a combined sampler as a texture and a sampler at one binding.
static void find_sampler_halves(const Placing *placing) {
    for (Bound *next = placing->bound + 1; next < placing->bound + placing->count; next++)
        if (next->is_sampler && next->global->part == KRAIT_WHOLE && !next[-1].is_sampler &&
            share_binding(next->global, next[-1].global))
            next->global->part = KRAIT_SAMPLER_HALF;
}

static void make_room(const Placing *placing) {
    uint32_t shift = 0;
    for (Bound *next = placing->bound; next < placing->bound + placing->count; next++) {
        if (next > placing->bound && next->global->group != next[-1].global->group)
            shift = 0;
        if (next->is_mapped)
            continue;
        shift += is_split_off(next->global);
        next->global->binding += shift;
    }
}

// Returns whether the binding was free.
static bool take_binding(Placing *placing, uint32_t index) {
    const Global *global = placing->bound[index].global;
    uint32_t hash = finish_hash(mix_hash(global->group, global->binding));
    Slot *slot = first_slot(&placing->taken, hash);
    for (; slot->id; slot = next_slot(&placing->taken, slot))
        if (share_binding(placing->bound[slot->id - 1].global, global))
            return false;
    fill_slot(placing->module->context, &placing->taken, slot, hash, index + 1);
    return true;
}

static uint32_t wanted_binding(const krait_options *options, const Bound *bound, uint32_t end) {
    const Global *global = bound->global;
    if (options->split_rule == KRAIT_SPLIT_INSERTED)
        return global->binding;
    if (options->split_rule == KRAIT_SPLIT_APPENDED || options->target != KRAIT_WGSL)
        return end;
    uint32_t stride = options->split_stride ? options->split_stride : DEFAULT_STRIDE;
    return global->binding + stride * (2 * global->element + (global->part != KRAIT_WHOLE));
}

// The other targets number samplers on their own, so one can have the number of its texture.
static bool follows_its_texture(const krait_options *options, const Global *global) {
    return options->target != KRAIT_WGSL && global->part == KRAIT_SAMPLER_HALF;
}

static void place_group(Placing *placing, uint32_t first, uint32_t end) {
    const krait_options *options = placing->module->context->options;
    uint32_t next_free = 0;
    uint32_t run_start = 0; // From here up to `run_end`, all are known to be taken.
    uint32_t run_end = 0;
    for (uint32_t i = first; i < end; i++)
        if (!is_split_off(placing->bound[i].global))
            next_free = larger_of(next_free, placing->bound[i].global->binding + 1);
    for (uint32_t i = first; i < end; i++) {
        Bound *bound = &placing->bound[i];
        if (bound->is_mapped || !is_split_off(bound->global))
            continue;
        if (i > first && follows_its_texture(options, bound->global)) {
            bound->global->binding = bound[-1].global->binding;
            continue;
        }
        uint32_t wanted = wanted_binding(options, bound, next_free);
        if (wanted < run_start || wanted > run_end)
            run_start = run_end = wanted;
        bound->global->binding = run_end;
        while (!take_binding(placing, i))
            bound->global->binding++;
        run_end = bound->global->binding + 1;
        next_free = larger_of(next_free, run_end);
    }
}

static void place_all(Placing *placing) {
    Module *module = placing->module;
    for (Bound *next = placing->bound; next < placing->bound + placing->count; next++)
        next->is_mapped = find_mapping(module, next->global) != NULL;
    if (module->context->options->split_rule == KRAIT_SPLIT_INSERTED)
        make_room(placing);
    init_table(module->context, &placing->taken, placing->count);
    uint32_t *ends = ALLOCATE(module->context, uint32_t, placing->count);
    for (uint32_t i = placing->count; i--;) {
        bool is_last = i + 1 == placing->count ||
                       placing->bound[i].global->group != placing->bound[i + 1].global->group;
        ends[i] = is_last ? i + 1 : ends[i + 1];
    }
    for (uint32_t i = 0; i < placing->count; i++) {
        Bound *bound = &placing->bound[i];
        if (bound->is_mapped)
            place_added_resource(module, bound->global);
        if (bound->is_mapped || !is_split_off(bound->global))
            take_binding(placing, i);
    }
    for (uint32_t first = 0; first < placing->count; first = ends[first])
        place_group(placing, first, ends[first]);
}

static bool needs_placing(const Module *module) {
    const krait_options *options = module->context->options;
    bool stays_put = !options->binding_count && options->split_rule != KRAIT_SPLIT_INSERTED;
    for (GlobalId id = 1; id < module->globals.count; id++) {
        const Global *global = global_at(module, id);
        if (global->has_binding && is_split_off(global) &&
            !(stays_put && !global->element && follows_its_texture(options, global)))
            return true;
    }
    return false;
}

void place_split_resources(Module *module, bool may_share_bindings) {
    if (!may_share_bindings && !needs_placing(module))
        return;
    Placing placing = {module, ALLOCATE(module->context, Bound, module->globals.count)};
    for (GlobalId id = 1; id < module->globals.count; id++) {
        Global *global = global_at(module, id);
        bool is_sampler = kind_of(module, bound_type(module, global)) == KIND_SAMPLER;
        if (global->has_binding)
            placing.bound[placing.count++] = (Bound){global, is_sampler};
    }
    qsort(placing.bound, placing.count, sizeof(Bound), compare_bound);
    find_sampler_halves(&placing);
    if (needs_placing(module))
        place_all(&placing);
}
