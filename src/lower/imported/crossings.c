#include "lower/imported/crossings.h"

#include "lower/imported/handles.h"
#include "lower/imported/steps.h"

enum { MOST_CROSSINGS = 128 }; // Four times any device's locations.

enum { TRIANGLE_VERTICES = 3 };

// A variable, or a part of one. Each walk goes through the parts in the order of their locations.
typedef struct Part {
    Name name;
    Type type;
    uint32_t at;
    Interface interface;
    uint32_t vertex; // Of an input with a value for each, counted from 1.
} Part;

static Part whole_variable(const Module *module, GlobalId id) {
    const Global *global = global_at(module, id);
    return (Part){global->name, pointee_of(global->pointer), global->at, global->interface};
}

// One vertex's value, if the variable has one for each, and otherwise all of it.
static Part vertex_part(const Module *module, Part whole, uint32_t vertex) {
    const TypeInfo *info = type_info(module, whole.type);
    if ((whole.interface.flags & INTERFACE_PER_VERTEX) && info->count <= TRIANGLE_VERTICES) {
        whole.type = info->element;
        whole.vertex = vertex + 1;
    }
    return whole;
}

static bool is_one_crossing(Part part) {
    return part.interface.builtin || is_scalar(part.type) || is_vector(part.type);
}

// `location` is the next free one, and moves if a member has its own.
static Part inner_part(const Module *module, Part whole, uint32_t index, uint32_t *location) {
    const TypeInfo *info = type_info(module, whole.type);
    Part part = {whole.name, part_type(module, whole.type, index), whole.at, whole.interface,
                 whole.vertex};
    if (info->kind == KIND_STRUCT) {
        Interface own = info->members[index].interface;
        part.name = info->members[index].name;
        *location = own.flags & INTERFACE_LOCATION ? own.location : *location;
        part.interface.component = own.component;
        part.interface.flags |= own.flags;
        if (own.interpolation)
            part.interface.interpolation = own.interpolation;
        if (own.sampling)
            part.interface.sampling = own.sampling;
    }
    return part;
}

static uint32_t place_of(const Interface *interface, uint32_t location) {
    uint32_t blend_source = (interface->flags & INTERFACE_BLEND_SOURCE_1) != 0;
    return interface->builtin ? ~(uint32_t)interface->builtin : location * 2 + blend_source;
}

// The slot of a place's crossing, or the empty one where it belongs.
static uint8_t slot_of(const Crossings *crossings, uint32_t place) {
    uint8_t slot = (uint8_t)place;
    while (crossings->slots[slot] &&
           crossings->items.items[crossings->slots[slot] - 1].place != place)
        slot++;
    return slot;
}

// Counted from 1. Zero if there is none.
static uint32_t find_crossing(const Crossings *crossings, const Interface *wanted,
                              uint32_t location) {
    return crossings->slots[slot_of(crossings, place_of(wanted, location))];
}

static Type crossing_type(const Crossings *crossings, uint32_t crossing) {
    return crossings->items.items[crossing - 1].member.type;
}

// Its components within its location.
static uint32_t swizzle_of_part(Part part) {
    uint32_t count = rows_of(part.type);
    uint32_t in_order = SWIZZLE_IN_ORDER(part.interface.component + count) & 255;
    return make_swizzle(in_order >> 2 * part.interface.component, count);
}

// ---- Listing ----

static bool is_draw_base(Builtin builtin) {
    return builtin == BUILTIN_BASE_VERTEX || builtin == BUILTIN_BASE_INSTANCE;
}

static bool is_wgpu_builtin(Builtin builtin) {
    return builtin == BUILTIN_VIEW_INDEX || builtin == BUILTIN_DRAW_INDEX ||
           builtin == BUILTIN_BARYCENTRIC || builtin == BUILTIN_BARYCENTRIC_LINEAR ||
           (builtin >= BUILTIN_RAY_INVOCATION_ID && builtin <= BUILTIN_HIT_KIND);
}

// Whether it crosses. One that does not reads as zero, and what is written to it is lost.
static bool keeps_builtin(const Crossings *crossings, Part part) {
    const Module *module = crossings->module;
    Builtin builtin = part.interface.builtin;
    const BuiltinInfo *info = &builtin_table[builtin];
    if (target_keeps(module, KEEPS_EVERY_BUILTIN))
        return true;
    if ((builtin == BUILTIN_POINT_SIZE && !target_keeps(module, KEEPS_POINT_SIZE)) ||
        (is_draw_base(builtin) && module->context->options->draws_start_at_zero))
        return false;
    // Its dialect refuses the builtins that it lacks. Distances are arrays only on their way out.
    if (target_keeps(module, KEEPS_BUILTINS) && (info->type || crossings->space == SPACE_OUTPUT))
        return true;
    uint32_t stages = crossings->space == SPACE_INPUT ? info->input_stages : info->output_stages;
    bool is_wgpus = is_wgpu_builtin(builtin);
    bool is_known =
        is_wgpus ? target_keeps(module, KEEPS_WGPU_INPUTS) : (uint32_t)builtin < WGSL_BUILTIN_COUNT;
    if (is_known && (stages & STAGE_BIT(crossings->stage)))
        return true;
    const char *hint = is_wgpus ? "; wgpu can, with --dialect wgpu" : "";
    refuse_for_target(
        module, part.at, "the builtin %s '%s'%s", space_names[crossings->space], info->name,
        is_draw_base(builtin) ? "; if it is always 0, use --draws-start-at-zero" : hint);
}

// WGSL wants integers flat on both sides, and no interpolation where there is none.
static void locate_interface(const Crossings *crossings, const Part *part, Interface *interface) {
    if (interface->flags & INTERFACE_PER_VERTEX) {
        if (!part->vertex || !target_keeps(crossings->module, KEEPS_WGPU_INPUTS))
            refuse_for_target(crossings->module, part->at, "an input with a value for each vertex");
        crossings->module->is_native = true;
        *interface = (Interface){.flags = INTERFACE_LOCATION | INTERFACE_PER_VERTEX,
                                 .location = interface->location};
        return;
    }
    const krait_options *options = crossings->module->context->options;
    if ((interface->flags & INTERFACE_PER_PRIMITIVE) && options->target == KRAIT_WGSL &&
        options->dialect != KRAIT_DIALECT_WGPU)
        refuse_for_target(crossings->module, part->at,
                          "an input from a mesh shader's primitive; wgpu can, with --dialect wgpu");
    interface->component = 0;
    interface->flags = INTERFACE_LOCATION |
                       (interface->flags & (INTERFACE_BLEND_SOURCE_0 | INTERFACE_BLEND_SOURCE_1 |
                                            INTERFACE_PER_PRIMITIVE));
    if (!is_made_of(part->type, FLOATS))
        interface->interpolation = INTERPOLATION_FLAT;
    if (interface->interpolation == INTERPOLATION_FLAT)
        interface->sampling = SAMPLING_DEFAULT;
    else if (interface->sampling && !interface->interpolation)
        interface->interpolation = INTERPOLATION_PERSPECTIVE;
    if ((crossings->stage == KRAIT_VERTEX) == (crossings->space == SPACE_INPUT))
        interface->interpolation = interface->sampling = 0;
}

// Its interface is then changed in place: copying one just after a byte of it was stored stalls.
static Crossing *push_crossing(Crossings *crossings, const Part *part, uint32_t location) {
    Context *context = crossings->module->context;
    if (crossings->items.count == MOST_CROSSINGS)
        fail(context, span_at(part->at), "a stage has more than the limit of %d inputs or outputs",
             MOST_CROSSINGS);
    uint32_t place = place_of(&part->interface, location);
    uint8_t slot = slot_of(crossings, place);
    ARRAY_PUSH(context, &crossings->items, (Crossing){{part->name, part->type, part->at}, place});
    crossings->slots[slot] = (uint8_t)crossings->items.count;
    Crossing *crossing = &ARRAY_LAST(&crossings->items);
    crossing->member.interface = part->interface;
    crossing->member.interface.location = location;
    return crossing;
}

static void add_located(Crossings *crossings, const Part *part, uint32_t location) {
    uint32_t known = find_crossing(crossings, &part->interface, location);
    Crossing *crossing =
        known ? &crossings->items.items[known - 1] : push_crossing(crossings, part, location);
    if (!known)
        locate_interface(crossings, part, &crossing->member.interface);
    uint32_t end = part->interface.component + rows_of(part->type);
    uint32_t components = (1U << end) - (1U << part->interface.component);
    Type *type = &crossing->member.type;
    bool is_mixed =
        (part->interface.flags ^ crossing->member.interface.flags) & INTERFACE_PER_VERTEX;
    if (end > 4 || is_mixed || (components & crossing->components) ||
        scalar_of(*type) != scalar_of(part->type))
        fail(crossings->module->context, span_at(part->at),
             "this does not fit beside what else is at %s location %u",
             space_names[crossings->space], location);
    crossing->components |= components;
    *type = VECTOR_TYPE(scalar_of(*type), larger_of(rows_of(*type), end));
}

static void add_part(Crossings *crossings, Part part, uint32_t *location) {
    Module *module = crossings->module;
    if (is_one_crossing(part)) {
        add_located(crossings, &part, (*location)++);
        return;
    }
    for (uint32_t i = 0; i < type_info(module, part.type)->count; i++) {
        Part inner = inner_part(module, part, i, location);
        if (kind_of(module, part.type) != KIND_STRUCT)
            inner.name = suffixed_name(module, part.name, format_text(module->context, "_%u", i));
        add_part(crossings, inner, location);
    }
}

void start_crossings(Crossings *crossings, krait_stage stage) {
    crossings->stage = stage;
    if (crossings->items.count)
        memset(crossings->slots, 0, sizeof crossings->slots);
    crossings->items.count = 0;
}

void add_crossings(Crossings *crossings, GlobalId id) {
    Part part = whole_variable(crossings->module, id);
    Builtin builtin = part.interface.builtin;
    uint32_t location = part.interface.location;
    if (!builtin && is_one_crossing(part)) {
        add_located(crossings, &part, location);
    } else if (!builtin) {
        add_part(crossings, vertex_part(crossings->module, part, 0), &location);
    } else if (keeps_builtin(crossings, part) && !find_crossing(crossings, &part.interface, 0)) {
        part.type = builtin == BUILTIN_SAMPLE_MASK ? TYPE_U32 : part.type;
        uint8_t dropped = builtin == BUILTIN_POSITION ? 0 : INTERFACE_INVARIANT;
        push_crossing(crossings, &part, 0)->member.interface =
            (Interface){builtin, .flags = part.interface.flags & (uint8_t)~dropped};
    }
}

// WGSL #blend-src-attr
void check_blend_sources(const Crossings *crossings) {
    enum { BOTH = INTERFACE_BLEND_SOURCE_0 | INTERFACE_BLEND_SOURCE_1 };
    const Member *source = NULL;
    uint32_t sources = 0;
    bool is_paired = crossings->stage == KRAIT_FRAGMENT && crossings->space == SPACE_OUTPUT;
    for (uint32_t i = 0; i < crossings->items.count; i++) {
        const Member *member = &crossings->items.items[i].member;
        uint32_t own = member->interface.flags & BOTH;
        if (member->interface.builtin)
            continue;
        is_paired &=
            own && !member->interface.location && (!source || source->type == member->type);
        sources |= own;
        source = own ? member : source;
    }
    if (source && (!is_paired || sources != BOTH))
        refuse_for_target(crossings->module, source->at,
                          "dual-source blending with anything but two outputs of one type, both at "
                          "location 0");
}

// ---- Inputs ----

Parameter crossing_parameter(const Crossings *crossings, uint32_t index) {
    const Member *member = &crossings->items.items[index].member;
    Type type = member->interface.flags & INTERFACE_PER_VERTEX
                    ? array_type(crossings->module, member->type, TRIANGLE_VERTICES, member->at)
                    : member->type;
    return (Parameter){member->name, type, member->at, member->interface};
}

static Value gather_crossing(const Crossings *crossings, Builder *b, Part part, uint32_t location) {
    uint32_t crossing = find_crossing(crossings, &part.interface, location);
    if (!crossing)
        return zero_constant(b->module, part.type);
    Type type = crossing_type(crossings, crossing);
    Value value = crossings->items.items[crossing - 1].value;
    if (part.vertex)
        value = emit_part(b, value, part.vertex - 1);
    if (type == part.type)
        return value;
    if (part.interface.builtin)
        return emit_construct(b, part.type, &value, 1);
    return emit_swizzle(b, value, swizzle_of_part(part));
}

static Value gather_part(const Crossings *crossings, Builder *b, Part part, uint32_t *location) {
    if (is_one_crossing(part))
        return gather_crossing(crossings, b, part, (*location)++);
    uint32_t count = type_info(b->module, part.type)->count;
    Value *values = ALLOCATE(b->module->context, Value, count);
    for (uint32_t i = 0; i < count; i++)
        values[i] = gather_part(crossings, b, inner_part(b->module, part, i, location), location);
    return emit_construct(b, part.type, values, count);
}

Value gather_input(const Crossings *crossings, Builder *b, GlobalId id) {
    uint32_t whole = whole_crossing(crossings, id);
    if (whole)
        return crossings->items.items[whole - 1].value;
    Part part = whole_variable(b->module, id);
    Value values[TRIANGLE_VERTICES];
    bool has_vertices = part.interface.flags & INTERFACE_PER_VERTEX;
    uint32_t count = has_vertices ? type_info(b->module, part.type)->count : 1;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t location = part.interface.location;
        values[i] = gather_part(crossings, b, vertex_part(b->module, part, i), &location);
    }
    Value value = has_vertices ? emit_construct(b, part.type, values, count) : values[0];
    if (is_constant(value))
        return value;
    return emit_typed(b, OP_LET, part.type, part.name, value, 0);
}

// ---- Outputs ----

uint32_t whole_crossing(const Crossings *crossings, GlobalId id) {
    const Global *global = global_at(crossings->module, id);
    uint32_t crossing = find_crossing(crossings, &global->interface, global->interface.location);
    return crossing && crossing_type(crossings, crossing) == pointee_of(global->pointer) ? crossing
                                                                                         : 0;
}

Value crossing_pointer(Builder *b, Value result, uint32_t crossing) {
    return is_numeric(pointee_of(b->code[result].type)) ? result
                                                        : emit_member(b, result, crossing - 1);
}

static void scatter_part(const Crossings *crossings, Builder *b, Value result, Part part,
                         uint32_t *location, Value value) {
    if (!is_one_crossing(part)) {
        for (uint32_t i = 0; i < type_info(b->module, part.type)->count; i++) {
            Part inner = inner_part(b->module, part, i, location);
            scatter_part(crossings, b, result, inner, location, emit_part(b, value, i));
        }
        return;
    }
    uint32_t crossing = find_crossing(crossings, &part.interface, (*location)++);
    if (!crossing)
        return;
    Value pointer = crossing_pointer(b, result, crossing);
    if (crossing_type(crossings, crossing) == part.type)
        emit_store(b, pointer, value);
    else if (part.interface.builtin == BUILTIN_SAMPLE_MASK)
        emit_store(b, pointer, emit_part(b, value, 0));
    else if (is_scalar(part.type))
        emit_store(b, emit_part(b, pointer, part.interface.component), value);
    else
        emit_typed(b, OP_STORE_SWIZZLE, TYPE_VOID, swizzle_of_part(part), pointer, value);
}

void scatter_output(const Crossings *crossings, Builder *b, Value result, GlobalId id,
                    Value value) {
    Part part = whole_variable(b->module, id);
    uint32_t location = part.interface.location;
    scatter_part(crossings, b, result, part, &location, value);
}
