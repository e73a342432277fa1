// A texture_external's value, or a pointer to one, becomes four consecutive values, and is mapped
// to the first. So a function's parameter simply becomes four parameters.
#include "lower/external_textures.h"

#include "lower/added_resources.h"
#include "lower/rewrite.h"

enum {
    VEC2F = VECTOR_TYPE(TYPE_F32, 2),
    VEC3F = VECTOR_TYPE(TYPE_F32, 3),
    VEC4F = VECTOR_TYPE(TYPE_F32, 4),
    VEC2U = VECTOR_TYPE(TYPE_U32, 2),
    PART_COUNT = 4
};

// The two mat3x2f are declared by columns, which every target can have in a uniform buffer.
static const MemberSketch parameter_members[] = {{"yuv_to_rgb", MATRIX_TYPE(TYPE_F32, 4, 4)},
                                                 {"gamut", MATRIX_TYPE(TYPE_F32, 3, 3)},
                                                 {"source_transfer", VEC4F},
                                                 {"destination_transfer", VEC4F},
                                                 {"sample_x", VEC2F},
                                                 {"sample_y", VEC2F},
                                                 {"sample_origin", VEC2F},
                                                 {"load_x", VEC2F},
                                                 {"load_y", VEC2F},
                                                 {"load_origin", VEC2F},
                                                 {"size", VEC2U},
                                                 {"plane_count", TYPE_U32}};

enum {
    YUV_TO_RGB,
    GAMUT,
    SOURCE_TRANSFER,
    DESTINATION_TRANSFER,
    SAMPLE_TRANSFORM,
    SAMPLE_Y,
    SAMPLE_ORIGIN,
    LOAD_TRANSFORM,
    LOAD_Y,
    LOAD_ORIGIN,
    VISIBLE_SIZE,
    PLANE_COUNT
};

// The helpers' parameters.
enum { FIRST_PLANE = 1, PARAMETERS = 4, COORDINATES = 5, SAMPLER = 6 };

typedef struct ExternalState {
    Type external;
    Type part_types[PART_COUNT];
    GlobalId *second_planes; // By global. The other parts follow it.
} ExternalState;

// ---- Colour ----

static Value splat_component(Builder *b, Value vector, uint32_t index) {
    return emit_swizzle(b, vector, make_swizzle(index * 0x15, 3));
}

static Value apply_transfer(Builder *b, Value color, Value transfer, bool encodes) {
    Value one = float_constant(b->module, VEC3F, 1);
    Value scale = splat_component(b, transfer, 0);
    Value knee = splat_component(b, transfer, 1);
    Value gamma = splat_component(b, transfer, 2);
    Value slope = splat_component(b, transfer, 3);
    Value lift = emit2(b, OP_SUBTRACT, scale, one);
    Value straight = emit2(b, encodes ? OP_MULTIPLY : OP_DIVIDE, color, slope);
    Value curved;
    if (encodes) {
        curved = emit2(b, OP_POW, color, emit2(b, OP_DIVIDE, one, gamma));
        curved = emit2(b, OP_SUBTRACT, emit2(b, OP_MULTIPLY, scale, curved), lift);
    } else {
        curved = emit2(b, OP_POW, emit2(b, OP_DIVIDE, emit2(b, OP_ADD, color, lift), scale), gamma);
        knee = emit2(b, OP_MULTIPLY, knee, slope);
    }
    return emit3(b, OP_SELECT, curved, straight, emit2(b, OP_LESS, color, knee));
}

static Value convert_from_yuv(Builder *b, Value yuv) {
    Value one = float_constant(b->module, TYPE_F32, 1);
    Value color = emit_construct(b, VEC4F, (Value[]){yuv, one}, 2);
    color = emit2(b, OP_MATRIX_MULTIPLY, emit_member(b, PARAMETERS, YUV_TO_RGB), color);
    color = emit_swizzle(b, color, SWIZZLE_IN_ORDER(3));
    color = apply_transfer(b, color, emit_member(b, PARAMETERS, SOURCE_TRANSFER), false);
    color = emit2(b, OP_MATRIX_MULTIPLY, emit_member(b, PARAMETERS, GAMUT), color);
    color = apply_transfer(b, color, emit_member(b, PARAMETERS, DESTINATION_TRANSFER), true);
    return emit_construct(b, VEC4F, (Value[]){color, one}, 2);
}

// ---- Reading planes ----

static Value plane_size(Builder *b, Value plane) {
    return emit_texture(b, OP_TEXTURE_DIMENSIONS, &(TextureOperands){.of[ROLE_TEXTURE] = plane});
}

static Value visible_size(Builder *b, Value first_plane) {
    Value given = emit_member(b, first_plane + PARAMETERS - FIRST_PLANE, VISIBLE_SIZE);
    Value is_given =
        emit1(b, OP_ANY, emit2(b, OP_NOT_EQUAL, given, zero_constant(b->module, VEC2U)));
    return emit3(b, OP_SELECT, plane_size(b, first_plane), given, is_given);
}

static Value transform_point(Builder *b, uint32_t transform, Value point) {
    Value sum = emit_member(b, PARAMETERS, transform + 2);
    for (uint32_t axis = 0; axis < 2; axis++) {
        Value column = emit_member(b, PARAMETERS, transform + axis);
        sum = emit2(b, OP_ADD, sum, emit2(b, OP_MULTIPLY, column, emit_part(b, point, axis)));
    }
    return sum;
}

// Where to read, in the first plane. Only sampling has the corners of the visible part.
typedef struct Spot {
    Value point, low, high;
} Spot;

static Spot spot_to_sample(Builder *b) {
    Value point = transform_point(b, SAMPLE_TRANSFORM, COORDINATES);
    Value origin = emit_member(b, PARAMETERS, SAMPLE_ORIGIN);
    Value opposite = emit2(b, OP_ADD, origin, emit_member(b, PARAMETERS, SAMPLE_TRANSFORM));
    opposite = emit2(b, OP_ADD, opposite, emit_member(b, PARAMETERS, SAMPLE_Y));
    Value low = emit2(b, OP_MIN, origin, opposite);
    return (Spot){point, low, emit2(b, OP_MAX, origin, opposite)};
}

static Spot spot_to_load(Builder *b) {
    Value one = integer_constant(b->module, VEC2U, 1);
    Value last = emit2(b, OP_SUBTRACT, visible_size(b, FIRST_PLANE), one);
    Value point = emit_convert(b, emit2(b, OP_MIN, COORDINATES, last), TYPE_F32);
    return (Spot){emit1(b, OP_ROUND, transform_point(b, LOAD_TRANSFORM, point))};
}

static Value read_plane(Builder *b, Value plane, Spot spot) {
    TextureOperands operands = {.of[ROLE_TEXTURE] = plane};
    if (spot.low) {
        Value size = emit_convert(b, plane_size(b, plane), TYPE_F32);
        Value margin = emit2(b, OP_DIVIDE, float_constant(b->module, VEC2F, 0.5), size);
        Value point = emit2(b, OP_MAX, spot.point, emit2(b, OP_ADD, spot.low, margin));
        point = emit2(b, OP_MIN, point, emit2(b, OP_SUBTRACT, spot.high, margin));
        operands.of[ROLE_SAMPLER] = SAMPLER;
        operands.of[ROLE_COORDINATES] = point;
        operands.of[ROLE_LEVEL] = zero_constant(b->module, TYPE_F32);
        return emit_texture(b, OP_TEXTURE_SAMPLE_LEVEL, &operands);
    }
    Value point = emit_convert(b, spot.point, TYPE_U32);
    if (plane != FIRST_PLANE) { // It may be smaller.
        point = emit2(b, OP_MULTIPLY, point, plane_size(b, plane));
        point = emit2(b, OP_DIVIDE, point, plane_size(b, FIRST_PLANE));
    }
    operands.of[ROLE_COORDINATES] = point;
    operands.of[ROLE_LEVEL] = zero_constant(b->module, TYPE_U32);
    return emit_texture(b, OP_TEXTURE_LOAD, &operands);
}

static void begin_if_plane(Builder *b, uint32_t index) {
    Value count = emit_member(b, PARAMETERS, PLANE_COUNT);
    emit_statement(b, OP_IF, emit2(b, OP_GREATER, count, u32_constant(b->module, index)));
}

// The variant is the operation.
static void build_external_read(Rewriter *r, uint32_t variant) {
    Builder *b = r->b;
    Spot spot = variant == OP_TEXTURE_LOAD ? spot_to_load(b) : spot_to_sample(b);
    Name name = intern_string(r->module, "color");
    Value color = emit_variable(b, name, VEC4F, read_plane(b, FIRST_PLANE, spot));
    begin_if_plane(b, 1);
    Value chroma = emit_swizzle(b, read_plane(b, FIRST_PLANE + 1, spot), SWIZZLE_IN_ORDER(2));
    emit_typed(b, OP_STORE_SWIZZLE, TYPE_VOID, make_swizzle(1 | 2 << 2, 2), color, chroma);
    begin_if_plane(b, 2);
    Value red = emit_part(b, read_plane(b, FIRST_PLANE + 2, spot), 0);
    emit_store(b, emit_part(b, color, 2), red);
    emit_statement(b, OP_END_IF, 0);
    emit_store(b, color,
               convert_from_yuv(b, emit_swizzle(b, emit_load(b, color), SWIZZLE_IN_ORDER(3))));
    emit_statement(b, OP_END_IF, 0);
    emit_statement(b, OP_RETURN, emit_load(b, color));
}

static const Helper external_load_helper = {
    "load_external", build_external_read, {"plane0", "plane1", "plane2", "parameters", "point"}};
static const Helper external_sample_helper = {
    "sample_external",
    build_external_read,
    {"plane0", "plane1", "plane2", "parameters", "point", "sampling"}};

// ---- Rewriting ----

static Name part_name(Module *module, Name whole, uint32_t part) {
    static const char *const endings[PART_COUNT] = {"", "_plane1", "_plane2", "_parameters"};
    return affixed_name(module, "", whole, endings[part]);
}

static uint32_t next_binding(const Module *module, uint32_t group) {
    uint32_t next = 0;
    for (GlobalId id = 1; id < module->globals.count; id++) {
        const Global *global = global_at(module, id);
        if (global->has_binding && global->group == group)
            next = larger_of(next, global->binding + 1);
    }
    return next;
}

static void split_external_global(Module *module, ExternalState *state, GlobalId id) {
    Global whole = *global_at(module, id);
    global_at(module, id)->pointer = with_pointee(whole.pointer, state->part_types[0]);
    state->second_planes[id] = module->globals.count;
    uint32_t next = next_binding(module, whole.group);
    for (uint32_t part = 1; part < PART_COUNT; part++) {
        Global added = whole;
        added.name = part_name(module, whole.name, part);
        added.part = (krait_part)part;
        added.pointer =
            pointer_to(state->part_types[part],
                       part == KRAIT_PLANE_PARAMETERS ? SPACE_UNIFORM : SPACE_HANDLE, ACCESS_READ);
        added.binding = next++;
        add_resource(module, added);
    }
}

static bool expand_external_parameters(Rewriter *r, void *untyped) {
    const ExternalState *state = untyped;
    Function *function = function_at(r->module, r->function);
    ARRAY(Parameter) parameters = {0};
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        Parameter whole = function->parameters[i];
        r->map[i + 1] = parameters.count + 1;
        if (whole.type != state->external)
            ARRAY_PUSH(r->module->context, &parameters, whole);
        for (uint32_t part = 0; whole.type == state->external && part < PART_COUNT; part++)
            ARRAY_PUSH(r->module->context, &parameters,
                       (Parameter){part_name(r->module, whole.name, part), state->part_types[part],
                                   whole.at});
    }
    function->parameters = parameters.items;
    function->parameter_count = parameters.count;
    emit_parameters(r->b);
    return true;
}

static bool was_external(const Rewriter *r, const ExternalState *state, uint32_t operand) {
    Value old = operands_of(&r->old[r->position])[operand];
    return pointee_of(type_in(r->module, r->old, old)) == state->external;
}

static Value call_with_planes(Rewriter *r, const ExternalState *state, const Instruction *call) {
    IdArray arguments = {0};
    for (uint32_t i = 0; i < call->count; i++)
        for (uint32_t part = 0; part < (was_external(r, state, i) ? PART_COUNT : 1); part++)
            ARRAY_PUSH(r->module->context, &arguments, operands_of(call)[i] + part);
    return emit_call(r->b, call->detail, arguments.items, arguments.count);
}

static Value rewrite_external(Rewriter *r, void *untyped, Instruction *instruction) {
    const ExternalState *state = untyped;
    Builder *b = r->b;
    Value first = instruction->operands[0];
    Value next = b->count;
    if (instruction->op == OP_CALL)
        return call_with_planes(r, state, instruction);
    if (instruction->op == OP_GLOBAL ? pointee_of(instruction->type) != state->external
                                     : !was_external(r, state, 0))
        return KEEP;
    Value arguments[] = {first, first + 1, first + 2, first + 3, 0, instruction->operands[1]};
    switch (instruction->op) {
    case OP_GLOBAL:
        emit_global(b, instruction->detail);
        for (uint32_t part = 1; part < PART_COUNT; part++)
            emit_global(b, state->second_planes[instruction->detail] + part - 1);
        return next;
    case OP_LOAD:
        for (uint32_t part = 0; part < PART_COUNT; part++)
            emit_load(b, first + part);
        return next;
    case OP_LET: return first;
    case OP_TEXTURE_DIMENSIONS: return visible_size(b, first);
    case OP_TEXTURE_LOAD:
        arguments[COORDINATES - 1] = emit_convert(b, instruction->operands[1], TYPE_U32);
        return call_helper(r, &external_load_helper, instruction->op, VEC4F, arguments, 5);
    default:
        arguments[COORDINATES - 1] = instruction->operands[2];
        return call_helper(r, &external_sample_helper, instruction->op, VEC4F, arguments, 6);
    }
}

static const Lowering external_textures = {
    .name = "external textures",
    .ops = OPS(OP_GLOBAL, OP_LOAD, OP_LET, OP_CALL, OP_TEXTURE_DIMENSIONS, OP_TEXTURE_LOAD,
               OP_TEXTURE_SAMPLE_BASE_CLAMP_TO_EDGE),
    .wants = wants_every_function,
    .signature = expand_external_parameters,
    .rewrite = rewrite_external,
};

static Type find_external_type(const Module *module) {
    for (uint32_t i = 0; i < module->types.count; i++) {
        const TypeInfo *info = &module->types.items[i];
        if (info->kind == KIND_TEXTURE && (info->texture.flags & TEXTURE_EXTERNAL))
            return FIRST_TABLE_TYPE + i;
    }
    return 0;
}

void lower_external_textures(Module *module) {
    Type external = find_external_type(module);
    if (!external)
        return;
    Type plane = texture_type(module, TYPE_F32, (Texture){DIMENSION_2D});
    Type parameters = sketch_struct(module, "ExternalTextureParameters", parameter_members,
                                    COUNT_OF(parameter_members));
    uint32_t count = module->globals.count;
    ExternalState state = {
        external, {plane, plane, plane, parameters}, ALLOCATE(module->context, GlobalId, count)};
    for (GlobalId id = 1; id < count; id++)
        if (pointee_of(global_at(module, id)->pointer) == external)
            split_external_global(module, &state, id);
    run_step(module, &(Pass){&external_textures, &state}, 1);
}
