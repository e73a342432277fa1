// SPIR-V and GLSL may give one binding several variables, to see one buffer as several types. Where
// an entry point uses more than one, they become a single variable: an array of words, unless their
// types are the same.
#include "ir/uses.h"
#include "lower/byte_access.h"
#include "lower/imported/steps.h"

// By global.
typedef struct Alias {
    GlobalId first;       // The first variable at its binding.
    FunctionId used_by;   // Of a first one: the last entry point that used one of them,
    bool is_shared;       // whether some entry point uses two,
    bool has_other_types; // and whether any differs from it.
} Alias;

static bool share_source_binding(const Global *a, const Global *b) {
    return a->source_group == b->source_group && a->source_binding == b->source_binding &&
           a->part == b->part && a->element == b->element;
}

// NULL if no two share a binding.
static Alias *find_aliases(Module *module) {
    Alias *aliases = NULL;
    Table table;
    init_table(module->context, &table, module->globals.count);
    for (GlobalId id = 1; id < module->globals.count; id++) {
        const Global *global = global_at(module, id);
        if (!global->has_binding)
            continue;
        uint32_t hash =
            finish_hash(mix_hash(mix_hash(global->part, global->source_group),
                                 (uint64_t)global->element << 32 | global->source_binding));
        Slot *slot = first_slot(&table, hash);
        while (slot->id && !share_source_binding(global_at(module, slot->id), global))
            slot = next_slot(&table, slot);
        if (!slot->id) {
            fill_slot(module->context, &table, slot, hash, id);
            continue;
        }
        aliases =
            aliases ? aliases : ALLOCATE_ZEROED(module->context, Alias, module->globals.count);
        aliases[id].first = aliases[slot->id].first = slot->id;
        aliases[slot->id].has_other_types |=
            global->pointer != global_at(module, slot->id)->pointer;
    }
    return aliases;
}

static bool find_shared(Module *module, Alias *aliases) {
    bool any = false;
    Uses uses = {{0}};
    for (uint32_t i = 0; i < module->order.count; i++) {
        FunctionId entry = module->order.items[i];
        if (!function_at(module, entry)->stage)
            continue;
        find_uses(module, entry, &uses);
        for (uint32_t j = 0; j < uses.globals.count; j++) {
            GlobalId first = aliases[uses.globals.items[j]].first;
            if (first && aliases[first].used_by == entry)
                any = aliases[first].is_shared = true;
            aliases[first].used_by = entry;
        }
    }
    return any;
}

static void make_words(Module *module, const Alias *aliases) {
    bool *chosen = ALLOCATE_ZEROED(module->context, bool, module->globals.count);
    for (GlobalId id = 1; id < module->globals.count; id++) {
        const Global *global = global_at(module, id);
        const Global *first = global_at(module, aliases[id].first);
        chosen[id] =
            aliases[aliases[id].first].is_shared && aliases[aliases[id].first].has_other_types;
        Space space = space_of(global->pointer);
        if (chosen[id] && global->pointer != first->pointer &&
            (space == SPACE_HANDLE || space != space_of(first->pointer)))
            refuse_for_target(module, global->at,
                              "two kinds of resource at one binding, as '%s' and another are",
                              global_label(module, global));
    }
    ByteAccess words = {.chosen = chosen, .quad_spaces = 1U << SPACE_UNIFORM};
    run_step(module, &(Pass){&byte_access, &words}, 1);
}

// The first takes the longest of their lengths, and all their access.
static void widen_first(Module *module, Global *first, const Global *other) {
    Type type = pointee_of(first->pointer);
    uint32_t count = type_info(module, pointee_of(other->pointer))->count;
    if (type_info(module, type)->count && (!count || count > type_info(module, type)->count))
        type = pointee_of(other->pointer);
    first->pointer = pointer_to(type, space_of(first->pointer),
                                (Access)(access_of(first->pointer) | access_of(other->pointer)));
    first->qualifiers |= other->qualifiers;
}

static Value use_first(Rewriter *r, void *state, Instruction *instruction) {
    const Alias *aliases = state;
    if (instruction->op == OP_GLOBAL && aliases[aliases[instruction->detail].first].is_shared)
        instruction->detail = aliases[instruction->detail].first & 0xFFFFFF;
    if (is_pointer(instruction->type))
        retype_pointer(r->b, instruction);
    return KEEP;
}

static const Lowering merging = {
    .name = "aliases",
    .ops = OPS(OP_GLOBAL, OP_LET, OP_MEMBER_POINTER, OP_ELEMENT_POINTER),
    .rewrite = use_first,
};

void merge_aliases(SharedWalk *walk) {
    Module *module = walk->module;
    Alias *aliases = find_aliases(module);
    if (!aliases)
        return;
    finish_walk(walk);
    if (!find_shared(module, aliases))
        return;
    make_words(module, aliases);
    for (GlobalId id = 1; id < module->globals.count; id++)
        if (aliases[aliases[id].first].is_shared)
            widen_first(module, global_at(module, aliases[id].first), global_at(module, id));
    run_step(module, &(Pass){&merging, aliases}, 1);
}
