// What WGSL has built in and OpenGL does not tell a shader, so that the host sets it as a uniform.
// A uniform that is never set is zero, which is right for a draw with no first instance, and which
// as a count leaves a level or sample unclamped.
#include "lower/combine_samplers.h"
#include "lower/glsl/steps.h"

static GlobalId declare_host_value(Module *module, Name name, krait_part part,
                                   const Global *source) {
    return add_global(module, (Global){name, pointer_to(TYPE_U32, SPACE_IMMEDIATE, ACCESS_READ),
                                       source->at, .source_group = source->source_group,
                                       .source_binding = source->source_binding, .part = part});
}

// ---- Levels and samples ----

typedef struct Counts {
    const GlslProgram *program;
    IdArray uniforms; // By the texture's variable. None has both levels and samples.
} Counts;

static void *start_counts(Rewriter *r, const void *program) {
    return copy_bytes(r->module->context, &(Counts){program}, sizeof(Counts));
}

static Value load_count(Rewriter *r, void *state, Instruction *query) {
    Counts *counts = state;
    Module *module = r->module;
    bool is_levels = query->op == OP_TEXTURE_NUM_LEVELS;
    if (glsl_is_at_least(counts->program, 0, is_levels ? 430 : 450))
        return KEEP;
    GlobalId id = handle_variable(r->b, query->operands[0]);
    while (counts->uniforms.count <= id)
        ARRAY_PUSH(module->context, &counts->uniforms, 0);
    if (!counts->uniforms.items[id]) {
        Global texture = *global_at(module, id);
        const char *name =
            format_text(module->context, "%.*s_%s", NAME_ARGUMENTS(&module->names, texture.name),
                        is_levels ? "levels" : "samples");
        counts->uniforms.items[id] =
            declare_host_value(module, intern_string(module, name),
                               is_levels ? KRAIT_LEVEL_COUNT : KRAIT_SAMPLE_COUNT, &texture);
    }
    return emit_load(r->b, emit_global(r->b, counts->uniforms.items[id]));
}

const Lowering counts_from_uniforms = {
    .name = "counts from uniforms",
    .ops = OPS(OP_TEXTURE_NUM_LEVELS, OP_TEXTURE_NUM_SAMPLES),
    .start = start_counts,
    .rewrite = load_count,
};

// ---- Builtin variables ----

static Builtin builtin_behind(const Rewriter *r, Value pointer) {
    Space space = space_of(type_of(r->b, pointer));
    if (space != SPACE_INPUT && space != SPACE_OUTPUT)
        return BUILTIN_NONE;
    const Instruction *root = &r->b->code[pointer_root(r->b->code, pointer)];
    return root->op == OP_GLOBAL ? global_at(r->module, root->detail)->interface.builtin
                                 : BUILTIN_NONE;
}

typedef struct OpenglBuiltins {
    GlobalId first_instance, first_vertex;
    bool has_base_instance, flips_points, is_es;
} OpenglBuiltins;

static bool is_signed_builtin(Builtin builtin) {
    return builtin == BUILTIN_SAMPLE_MASK || builtin == BUILTIN_PRIMITIVE_INDEX ||
           builtin == BUILTIN_LAYER || builtin == BUILTIN_VIEWPORT_INDEX;
}

static bool needs_adjusting(const OpenglBuiltins *state, Builtin builtin) {
    return builtin == BUILTIN_BASE_VERTEX || builtin == BUILTIN_BASE_INSTANCE ||
           (builtin == BUILTIN_INSTANCE_INDEX && !state->has_base_instance) ||
           (builtin == BUILTIN_POINT_COORD && state->flips_points);
}

// ES declares these lowp or mediump, which what is computed from them would be too.
static bool is_narrow(const OpenglBuiltins *state, Builtin builtin) {
    return state->is_es &&
           (builtin == BUILTIN_SAMPLE_INDEX || builtin == BUILTIN_SAMPLE_POSITION ||
            builtin == BUILTIN_SUBGROUP_SIZE || builtin == BUILTIN_SUBGROUP_INVOCATION_ID ||
            builtin == BUILTIN_POINT_COORD || builtin == BUILTIN_VIEW_INDEX);
}

static void *start_opengl_builtins(Rewriter *r, const void *program) {
    Module *module = r->module;
    OpenglBuiltins state = {.has_base_instance = glsl_is_at_least(program, 0, 460),
                            .is_es = !glsl_is_at_least(program, 0, FIRST_CORE_VERSION),
                            .flips_points = module->convention != CONVENTION_NONE &&
                                            !r->options->keep_coordinate_space};
    bool has_work = false;
    for (GlobalId id = 1; id < module->globals.count; id++) {
        Global *global = global_at(module, id);
        Builtin builtin = global->interface.builtin;
        if (is_signed_builtin(builtin)) {
            const TypeInfo *info = type_info(module, pointee_of(global->pointer));
            Type type = info->kind == KIND_ARRAY
                            ? array_type(module, TYPE_I32, info->count, global->at)
                            : TYPE_I32;
            global->pointer = with_pointee(global->pointer, type);
        }
        has_work |= is_signed_builtin(builtin) || needs_adjusting(&state, builtin) ||
                    is_narrow(&state, builtin);
    }
    return has_work ? copy_bytes(module->context, &state, sizeof state) : NULL;
}

static Value load_draw_base(Builder *b, OpenglBuiltins *state, bool is_vertex) {
    GlobalId *uniform = is_vertex ? &state->first_vertex : &state->first_instance;
    if (!*uniform)
        *uniform = declare_host_value(
            b->module, intern_string(b->module, is_vertex ? "first_vertex" : "first_instance"),
            is_vertex ? KRAIT_FIRST_VERTEX : KRAIT_FIRST_INSTANCE, &(Global){.at = b->at});
    return emit_load(b, emit_global(b, *uniform));
}

// gl_InstanceID starts from zero in every draw, gl_BaseVertex is zero in one without indices, and
// gl_PointCoord runs down a picture that we have turned over.
static Value adjust_builtin(Builder *b, OpenglBuiltins *state, Builtin builtin, Value value) {
    if (builtin == BUILTIN_POINT_COORD) {
        Value parts[2] = {emit_part(b, value, 0)};
        Value down = emit_part(b, value, 1);
        parts[1] = emit2(b, OP_SUBTRACT, float_constant(b->module, TYPE_F32, 1), down);
        return emit_construct(b, type_of(b, value), parts, 2);
    }
    Value base = load_draw_base(b, state, builtin == BUILTIN_BASE_VERTEX);
    return builtin == BUILTIN_INSTANCE_INDEX ? emit2(b, OP_ADD, value, base) : base;
}

static Value convert_sign(Builder *b, Value value, Type type) {
    if (is_scalar(type))
        return emit_convert(b, value, type);
    Value word = emit_convert(b, emit_part(b, value, 0), type_info(b->module, type)->element);
    return emit_construct(b, type, &word, 1);
}

static Value use_opengl_builtin(Rewriter *r, void *untyped, Instruction *instruction) {
    OpenglBuiltins *state = untyped;
    Builder *b = r->b;
    if (instruction->op == OP_GLOBAL) {
        instruction->type = global_at(r->module, instruction->detail)->pointer;
        return KEEP;
    }
    Value pointer = instruction->operands[0];
    Builtin builtin = builtin_behind(r, pointer);
    if (instruction->op == OP_LOAD &&
        (needs_adjusting(state, builtin) || is_narrow(state, builtin))) {
        Value value = emit_copy(b, instruction);
        if (is_narrow(state, builtin))
            value = emit_typed(b, OP_LET, instruction->type, 0, value, 0);
        return needs_adjusting(state, builtin) ? adjust_builtin(b, state, builtin, value) : value;
    }
    if (!is_signed_builtin(builtin))
        return KEEP;
    if (instruction->op == OP_ELEMENT_POINTER)
        return emit_element(b, pointer, instruction->operands[1]);
    if (instruction->op == OP_LOAD)
        return convert_sign(b, emit_load(b, pointer), instruction->type);
    emit_store(b, pointer,
               convert_sign(b, instruction->operands[1], pointee_of(type_of(b, pointer))));
    return HANDLED;
}

const Lowering opengl_builtins = {
    .name = "OpenGL's builtins",
    .ops = OPS(OP_GLOBAL, OP_ELEMENT_POINTER, OP_LOAD, OP_STORE),
    .start = start_opengl_builtins,
    .rewrite = use_opengl_builtin,
};
