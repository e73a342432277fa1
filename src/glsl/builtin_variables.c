// The predeclared variables (GLSL 7.1). Each is added to the module when it is first named.
#include "glsl/builtins.h"

#include "ir/expansions.h"

enum { VEC3I = VECTOR_TYPE(TYPE_I32, 3), VEC4F = VECTOR_TYPE(TYPE_F32, 4) };

COLD static _Noreturn void refuse_in_stage(Parser *p, Token name) {
    REFUSE(p, name.at, "%s shaders have no %s", stage_names[p->shader.stage],
           glsl_token_text(p->module, name));
}

static bool is_distance(Builtin builtin) {
    return builtin == BUILTIN_CLIP_DISTANCES || builtin == BUILTIN_CULL_DISTANCES;
}

// Its size will be what its indices need.
static void leave_size_open(Parser *p, GlobalId id, Type element) {
    Global *global = global_at(p->module, id);
    global->pointer = with_pointee(global->pointer, array_type(p->module, element, 0, global->at));
    glsl_add_implicit_array(p, id);
}

// `count` is for distances; zero leaves it open.
static GlobalId builtin_global(Parser *p, Token name, uint32_t count) {
    uint32_t word = word_value(p->module, name.value);
    Builtin builtin = word & 0xFF;
    krait_stage stage = p->shader.stage;
    bool is_output = word & VARIABLE_OUTPUT ||
                     (!(word & VARIABLE_INPUT) && stage_has_builtin(stage, builtin, SPACE_OUTPUT));
    Space space = is_output ? SPACE_OUTPUT : SPACE_INPUT;
    GlobalId *id = &p->shader.builtins[builtin][is_output];
    bool is_indices = builtin >= BUILTIN_POINT_INDEX && builtin <= BUILTIN_TRIANGLE_INDICES;
    if (stage == KRAIT_MESH && is_indices)
        return glsl_mesh_builtin(p, builtin, 0, name.at);
    if (stage == KRAIT_MESH && is_output)
        refuse_in_stage(p, name);
    if (*id)
        return *id;
    if (!stage_has_builtin(stage, builtin, space))
        refuse_in_stage(p, name);
    *id = builtin_variable(p->module, builtin, space, count, name.at);
    if (is_distance(builtin) && !count)
        leave_size_open(p, *id, TYPE_F32);
    if (is_output && builtin == BUILTIN_POSITION && p->shader.unit.is_all_invariant)
        global_at(p->module, *id)->interface.flags |= INTERFACE_INVARIANT;
    return *id;
}

static GlobalId legacy_output(Parser *p, Token name, bool is_array) {
    GlobalId *outputs = p->shader.legacy_outputs;
    if (p->shader.stage != KRAIT_FRAGMENT)
        refuse_in_stage(p, name);
    if (outputs[!is_array])
        REFUSE(p, name.at, "a shader cannot use both gl_FragColor and gl_FragData");
    if (outputs[is_array])
        return outputs[is_array];
    Qualifiers qualifiers = {name.at, WORD_OUT};
    set_layout(&qualifiers, LAYOUT_LOCATION, 0);
    Global global = {intern_string(p->module, is_array ? "frag_data" : "frag_color"), VEC4F,
                     name.at};
    outputs[is_array] = glsl_add_stage_variable(p, &qualifiers, global, name.value);
    if (is_array)
        leave_size_open(p, outputs[is_array], VEC4F);
    return outputs[is_array];
}

// ---- The window's coordinates ----

static krait_convention convention_of(const Parser *p) {
    return p->context->options->glsl_input.convention;
}

bool glsl_window_is_flipped(const Parser *p) {
    return convention_of(p) == KRAIT_CONVENTION_OPENGL;
}

static Value load_target_height(Parser *p, uint32_t at) {
    Token name = make_token(TOKEN_NAME, intern_string(p->module, "krait_target_height"), at);
    return emit_load(&p->b, glsl_emit_loose_uniform(p, glsl_add_loose_uniform(p, name, TYPE_F32)));
}

// Whether a builtin's Y must be counted from the other edge than WebGPU's.
static bool counts_from_other_edge(const Parser *p, Builtin builtin) {
    bool keeps_rows = convention_of(p) == KRAIT_CONVENTION_OPENGL_ROWS;
    if (builtin == BUILTIN_POINT_COORD ||
        (builtin == BUILTIN_POSITION &&
         (p->shader.fragment_coordinate_flags & LAYOUT_BIT(LAYOUT_UPPER_LEFT))))
        return keeps_rows;
    return (builtin == BUILTIN_POSITION || builtin == BUILTIN_SAMPLE_POSITION) &&
           glsl_window_is_flipped(p);
}

static Operand in_own_window(Parser *p, Operand input, Builtin builtin) {
    Builder *b = &p->b;
    bool is_flipped = counts_from_other_edge(p, builtin);
    bool is_shifted = builtin == BUILTIN_POSITION &&
                      (p->shader.fragment_coordinate_flags & LAYOUT_BIT(LAYOUT_INTEGER_CENTER));
    if (!is_flipped && !is_shifted)
        return input;
    Value value = value_of(p, input);
    Value parts[4] = {0};
    for (uint32_t i = 0; i < rows_of(input.type); i++)
        parts[i] = emit_part(b, value, i);
    if (is_flipped)
        parts[1] = emit2(b, OP_SUBTRACT,
                         builtin == BUILTIN_POSITION ? load_target_height(p, input.at)
                                                     : float_constant(p->module, TYPE_F32, 1),
                         parts[1]);
    for (uint32_t i = 0; is_shifted && i < 2; i++)
        parts[i] = emit2(b, OP_SUBTRACT, parts[i], float_constant(p->module, TYPE_F32, 0.5));
    return value_operand(p, emit_construct(b, input.type, parts, rows_of(input.type)), input.at);
}

// ---- Workgroups ----

Early glsl_workgroup_size(Parser *p, uint32_t axis) {
    static const char *const names[] = {"workgroup_size_x", "workgroup_size_y", "workgroup_size_z"};
    const Qualifiers *inputs = &p->shader.stage_layouts;
    Value size = u32_constant(p->module, layout_or(inputs, LAYOUT_LOCAL_SIZE + axis, 1));
    if (!has_layout(inputs, LAYOUT_LOCAL_SIZE_ID + axis))
        return (Early){size};
    uint32_t key = inputs->values[LAYOUT_LOCAL_SIZE_ID + axis];
    OverrideId id = glsl_numbered_override(p, (Override){intern_string(p->module, names[axis]),
                                                         TYPE_U32, inputs->at, true, key, size});
    const Override *override = override_at(p->module, id);
    if (override->type != TYPE_U32 && override->type != TYPE_I32)
        REFUSE(p, override->at,
               "this constant is also a workgroup size, so it must be an int or a uint");
    return override->is_settled ? (Early){override->constant} : (Early){0, id};
}

static Value workgroup_size_vector(Parser *p, Token name) {
    if (!has_workgroups(p->shader.stage))
        refuse_in_stage(p, name);
    Value sizes[3];
    for (uint32_t axis = 0; axis < 3; axis++) {
        Early size = glsl_workgroup_size(p, axis);
        sizes[axis] = size.override ? glsl_emit_override(p, size.override, TYPE_U32)
                                    : glsl_convert_scalars(p, size.constant, TYPE_U32);
    }
    p->shader.has_read_size = true;
    return glsl_compose(p, VECTOR_TYPE(TYPE_U32, 3), sizes, 3);
}

// ---- Any of them ----

static Value special_value(Parser *p, Token name, uint32_t word) {
    Value most = integer_constant(p->module, TYPE_I32, 1024);
    switch (word) {
    case VARIABLE_WORKGROUP_SIZE: return workgroup_size_vector(p, name);
    case VARIABLE_WORKGROUP_COUNT_LIMIT: return integer_constant(p->module, VEC3I, UINT16_MAX);
    case VARIABLE_WORKGROUP_SIZE_LIMIT:
        return glsl_compose(p, VEC3I,
                            (Value[]){most, most, integer_constant(p->module, TYPE_I32, 64)}, 3);
    default: return emit_subgroup_mask(&p->b, word & ~(uint32_t)VARIABLE_MASK);
    }
}

Operand glsl_builtin_variable(Parser *p, Token name) {
    uint32_t word = word_value(p->module, name.value);
    bool is_legacy = word == VARIABLE_FRAGMENT_COLOR || word == VARIABLE_FRAGMENT_DATA;
    if (word == VARIABLE_MESH_VERTICES || word == VARIABLE_MESH_PRIMITIVES) {
        if (p->shader.stage != KRAIT_MESH)
            refuse_in_stage(p, name);
        return glsl_parse_mesh_output(p, name, word == VARIABLE_MESH_PRIMITIVES);
    }
    if (word & VARIABLE_TRANSPOSED) {
        Value matrix = emit_load(&p->b, emit_global(&p->b, builtin_global(p, name, 0)));
        return value_operand(p, emit1(&p->b, OP_TRANSPOSE, matrix), name.at);
    }
    if (word >= VARIABLE_SPECIAL && !is_legacy)
        return value_operand(p, special_value(p, name, word), name.at);
    GlobalId id = is_legacy ? legacy_output(p, name, word == VARIABLE_FRAGMENT_DATA)
                            : builtin_global(p, name, 0);
    Type pointer = global_at(p->module, id)->pointer;
    Operand operand = {emit_global(&p->b, id), pointee_of(pointer), name.at, OPERAND_PLACE};
    if (word & VARIABLE_SIGNED)
        operand.type =
            is_scalar(operand.type) ? TYPE_I32 : array_type(p->module, TYPE_I32, 1, name.at);
    return space_of(pointer) == SPACE_INPUT ? in_own_window(p, operand, word & 0xFF) : operand;
}

void glsl_redeclare_builtin(Parser *p, const Qualifiers *qualifiers, Token name, Type type) {
    enum { COORDINATE_LAYOUTS = LAYOUT_BIT(LAYOUT_UPPER_LEFT) | LAYOUT_BIT(LAYOUT_INTEGER_CENTER) };
    uint32_t word = word_value(p->module, name.value);
    bool is_legacy = word == VARIABLE_FRAGMENT_COLOR || word == VARIABLE_FRAGMENT_DATA;
    if (is_legacy && !type)
        return;
    if (name.kind != TOKEN_VARIABLE || word >= VARIABLE_SPECIAL)
        REFUSE(p, name.at, "%s cannot be declared again", glsl_token_text(p->module, name));
    allow_qualifiers(p, qualifiers, WORD_IN | WORD_OUT | STAGE_WORDS,
                     COORDINATE_LAYOUTS | LAYOUT_BIT(LAYOUT_DEPTH), "a builtin variable");
    Builtin builtin = word & 0xFF;
    uint32_t count = is_distance(builtin) && type ? type_info(p->module, type)->count : 0;
    if (p->shader.stage == KRAIT_MESH) {
        if (count)
            glsl_mesh_builtin(p, builtin, count, name.at);
        return;
    }
    Global *global = global_at(p->module, builtin_global(p, name, count));
    Type own = word & VARIABLE_SIGNED ? TYPE_I32 : pointee_of(global->pointer);
    if (type && (word & VARIABLE_SIGNED ? glsl_innermost(p->module, type) : type) != own)
        REFUSE(p, name.at, "%s is %s, and cannot be declared as %s",
               glsl_token_text(p->module, name), glsl_type_text(p, own), glsl_type_text(p, type));
    if ((qualifiers->words & WORD_INVARIANT) && builtin == BUILTIN_POSITION &&
        space_of(global->pointer) == SPACE_OUTPUT)
        global->interface.flags |= INTERFACE_INVARIANT;
    if (builtin == BUILTIN_FRAG_DEPTH)
        global->interface.flags |= (uint8_t)layout_or(qualifiers, LAYOUT_DEPTH, 0);
    p->shader.fragment_coordinate_flags |= qualifiers->layouts & COORDINATE_LAYOUTS;
}
