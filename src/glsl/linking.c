// Gives locations and bindings to what the source left without, and checks those that it gave.
// docs/glsl-input.md has the rules.
#include "glsl/parser.h"

#include <stdlib.h>

// ---- Locations ----

// A stage's inputs and outputs are numbered apart, and so are the second sources of blending.
typedef enum Side {
    VERTEX_INPUTS,
    VERTEX_OUTPUTS,
    FRAGMENT_INPUTS,
    FRAGMENT_OUTPUTS,
    SECOND_SOURCES,
    NO_SIDE
} Side;

typedef ARRAY(uint8_t) Components; // For each location, a bit for each that is taken.

typedef struct Linker {
    Parser *p;
    Components taken[NO_SIDE];
} Linker;

enum { MOST_LOCATIONS = 1 << 16 };

static Global *global_of(const Linker *l, const Linked *linked) {
    return global_at(l->p->module, linked->global);
}

static Side side_of(const Linker *l, const Linked *linked) {
    const Global *global = global_of(l, linked);
    Space space = space_of(global->pointer);
    if (space != SPACE_INPUT && space != SPACE_OUTPUT)
        return NO_SIDE;
    if (global->interface.flags & INTERFACE_BLEND_SOURCE_1)
        return SECOND_SOURCES;
    return (linked->stage == KRAIT_FRAGMENT ? FRAGMENT_INPUTS : VERTEX_INPUTS) +
           (space == SPACE_OUTPUT);
}

static bool has_location(const Global *global) {
    return global->interface.flags & INTERFACE_LOCATION;
}

// What one vertex gives it.
static Type located_type(const Parser *p, const Global *global) {
    Type type = pointee_of(global->pointer);
    bool is_arrayed =
        (global->interface.flags & INTERFACE_PER_VERTEX) || p->shader.stage == KRAIT_MESH;
    return is_arrayed ? type_info(p->module, type)->element : type;
}

static uint32_t claim_run(Linker *l, Components *taken, Type type, Interface interface,
                          uint32_t at) {
    Parser *p = l->p;
    Type part = glsl_innermost(p->module, type);
    uint32_t width = is_numeric(part) ? rows_of(part) * (bit_width(part) == 64 ? 2 : 1) : 4;
    uint8_t bits = (uint8_t)(((1U << smaller_of(width, 4)) - 1) << interface.component);
    uint32_t end = interface.location + location_count(p->module, type);
    if (end > MOST_LOCATIONS)
        REFUSE(p, at, "this goes past the limit of %d locations", MOST_LOCATIONS);
    while (taken->count < end)
        ARRAY_PUSH(p->context, taken, 0);
    for (uint32_t location = interface.location; location < end; location++) {
        if (taken->items[location] & bits)
            REFUSE(p, at, "location %u is already in use", location);
        taken->items[location] |= bits;
    }
    return end;
}

static void claim_locations(Linker *l, const Linked *linked) {
    const Global *global = global_of(l, linked);
    Components *taken = &l->taken[side_of(l, linked)];
    Type type = located_type(l->p, global);
    const TypeInfo *info = type_info(l->p->module, type);
    if (info->kind != KIND_STRUCT) {
        claim_run(l, taken, type, global->interface, global->at);
        return;
    }
    uint32_t next = global->interface.location;
    for (const Member *member = info->members; member < info->members + info->count; member++) {
        Interface interface = member->interface;
        interface.location = interface.flags & INTERFACE_LOCATION ? interface.location : next;
        next = claim_run(l, taken, member->type, interface, member->at);
    }
}

static bool is_taken(const Components *taken, uint32_t location) {
    return location < taken->count && taken->items[location];
}

// The first run that is free. One between two stages must be free in both.
static uint32_t free_locations(const Linker *l, Side side, uint32_t count) {
    Side other = side == VERTEX_OUTPUTS || side == FRAGMENT_INPUTS
                     ? VERTEX_OUTPUTS + FRAGMENT_INPUTS - side
                     : side;
    uint32_t first = 0;
    for (uint32_t location = 0; location < first + count; location++)
        if (is_taken(&l->taken[side], location) || is_taken(&l->taken[other], location))
            first = location + 1;
    return first;
}

static void give_location(Linker *l, const Linked *linked, uint32_t location) {
    global_of(l, linked)->interface.flags |= INTERFACE_LOCATION;
    global_of(l, linked)->interface.location = location;
    claim_locations(l, linked);
}

// The variable of the same name on the other side of the rasteriser, or NULL.
static const Linked *partner_of(const Linker *l, const Linked *linked) {
    const Parser *p = l->p;
    Side side = side_of(l, linked);
    if (!p->is_program || (side != VERTEX_OUTPUTS && side != FRAGMENT_INPUTS))
        return NULL;
    for (const Linked *other = p->linked.items; other < p->linked.items + p->linked.count; other++)
        if (other->name == linked->name &&
            side_of(l, other) == VERTEX_OUTPUTS + FRAGMENT_INPUTS - side)
            return other;
    return NULL;
}

// GLSL takes the interpolation from the input, and WebGPU wants it on both.
static void match_input(const Linker *l, const Linked *input) {
    const Linked *output = partner_of(l, input);
    Global *to = global_of(l, input);
    if (!output && !has_location(to) && input->is_used)
        REFUSE(l->p, to->at, "the vertex shader has no output '%s'",
               name_text(l->p->module, input->name));
    Global *from = output ? global_of(l, output) : NULL;
    if (!from || (has_location(from) && has_location(to) &&
                  from->interface.location != to->interface.location))
        return;
    Type type = located_type(l->p, to);
    if (located_type(l->p, from) != type && !(has_location(from) && has_location(to)))
        REFUSE(l->p, to->at, "the vertex shader declares '%s' differently",
               name_text(l->p->module, input->name));
    from->interface.interpolation = to->interface.interpolation;
    from->interface.sampling = to->interface.sampling;
}

typedef struct Waiting {
    const Linked *linked;
    const NameRecord *name; // For those that go in the order of their names.
    uint32_t rank;
} Waiting;

static int compare_waiting(const void *first, const void *second) {
    const Waiting *a = first;
    const Waiting *b = second;
    if (a->rank != b->rank)
        return a->rank < b->rank ? -1 : 1;
    int order =
        a->name ? memcmp(a->name->text, b->name->text, smaller_of(a->name->length, b->name->length))
                : 0;
    if (!order && a->name)
        order = (int)a->name->length - (int)b->name->length;
    return order ? order : (a->linked > b->linked) - (a->linked < b->linked);
}

typedef ARRAY(Waiting) Queue;

static void sort_queue(Queue *queue) {
    if (queue->count > 1)
        qsort(queue->items, queue->count, sizeof(Waiting), compare_waiting);
}

static void pair_blend_sources(const Linker *l) {
    const Parser *p = l->p;
    for (const Linked *linked = p->linked.items; linked < p->linked.items + p->linked.count;
         linked++) {
        Interface *interface = &global_of(l, linked)->interface;
        if (side_of(l, linked) == FRAGMENT_OUTPUTS &&
            is_taken(&l->taken[SECOND_SOURCES], interface->location))
            interface->flags |= INTERFACE_BLEND_SOURCE_0;
    }
}

static void assign_locations(Linker *l) {
    Parser *p = l->p;
    Queue queue = {0};
    for (const Linked *linked = p->linked.items; linked < p->linked.items + p->linked.count;
         linked++) {
        Side side = side_of(l, linked);
        if (side == FRAGMENT_INPUTS && p->is_program)
            match_input(l, linked);
        if (side != NO_SIDE && has_location(global_of(l, linked))) {
            claim_locations(l, linked);
        } else if (side != NO_SIDE) {
            // One whose partner has a location goes first, to get the same.
            const Linked *partner = partner_of(l, linked);
            bool is_varying = side == VERTEX_OUTPUTS || side == FRAGMENT_INPUTS;
            Waiting waiting = {linked,
                               is_varying ? &p->module->names.records.items[linked->name] : NULL,
                               side + 1};
            ARRAY_PUSH(p->context, &queue,
                       partner && has_location(global_of(l, partner)) ? (Waiting){linked}
                                                                      : waiting);
        }
    }
    sort_queue(&queue);
    for (uint32_t i = 0; i < queue.count; i++) {
        const Linked *linked = queue.items[i].linked;
        const Linked *partner = partner_of(l, linked);
        uint32_t count = location_count(p->module, located_type(p, global_of(l, linked)));
        give_location(l, linked,
                      partner && has_location(global_of(l, partner))
                          ? global_of(l, partner)->interface.location
                          : free_locations(l, side_of(l, linked), count));
    }
    if (l->taken[SECOND_SOURCES].count)
        pair_blend_sources(l);
}

// ---- Bindings ----

static bool needs_binding(const Global *global) {
    Space space = space_of(global->pointer);
    return space == SPACE_UNIFORM || space == SPACE_STORAGE || space == SPACE_HANDLE;
}

static GlobalId *holder_of(const Linker *l, uint32_t group, uint32_t binding) {
    return glsl_note(l->p, NOTE_BINDING, key_pair(group, binding));
}

// OpenGL numbers uniform blocks, buffers, samplers and images apart.
static uint32_t opengl_class(const Module *module, const Global *global) {
    const TypeInfo *info = type_info(module, glsl_innermost(module, pointee_of(global->pointer)));
    return info->kind == KIND_TEXTURE && (info->texture.flags & TEXTURE_STORAGE)
               ? SPACE_COUNT
               : space_of(global->pointer);
}

// Bindings are given in rising order, so those that it gives need no note.
static void give_binding(const Linker *l, Global *global, uint32_t *next) {
    while (*holder_of(l, global->group, *next))
        (*next)++;
    global->binding = (*next)++;
    global->has_binding = true;
}

static void claim_bindings(const Linker *l, Queue *queue) {
    Parser *p = l->p;
    for (const Linked *linked = p->linked.items; linked < p->linked.items + p->linked.count;
         linked++) {
        Global *global = global_of(l, linked);
        if (global->has_binding) {
            GlobalId *holder = holder_of(l, global->group, global->binding);
            *holder = *holder ? *holder : linked->global;
            global->has_binding = !p->shader.unit.is_opengl ||
                                  opengl_class(p->module, global_at(p->module, *holder)) ==
                                      opengl_class(p->module, global);
        }
        if (!global->has_binding && needs_binding(global))
            ARRAY_PUSH(p->context, queue, (Waiting){linked, NULL, global->group});
    }
}

static void assign_bindings(const Linker *l) {
    Parser *p = l->p;
    Queue queue = {0};
    claim_bindings(l, &queue);
    sort_queue(&queue);
    uint32_t next = 0;
    if (p->loose.global)
        give_binding(l, global_at(p->module, p->loose.global), &next);
    for (uint32_t i = 0; i < queue.count; i++) {
        if (queue.items[i].rank != (i ? queue.items[i - 1].rank : 0))
            next = 0;
        give_binding(l, global_of(l, queue.items[i].linked), &next);
    }
}

void glsl_link(Parser *p) {
    Linker linker = {p};
    if (p->loose.global)
        glsl_close_loose_uniforms(p);
    assign_locations(&linker);
    if (p->lacks_bindings || p->loose.global || p->shader.unit.is_opengl)
        assign_bindings(&linker);
}
