// GLSL has stage variables of its own, so a shader keeps those that it can declare as they are.
// That leaves only what differs between Vulkan and OpenGL: clip space, and the size of points.
#include "ir/glsl_versions.h"
#include "ir/imported.h"
#include "ir/uses.h"
#include "lower/imported/steps.h"

enum { OUTPUT_CLIP_SPACE = Y_POINTS_DOWN | DEPTH_IS_SIGNED }; // As CLIP_SPACE_OPENGL.

// OpenGL has these two in other types or directions, and they may be reached part by part.
static bool is_plain_builtin(Builtin builtin) {
    return builtin != BUILTIN_SAMPLE_MASK && builtin != BUILTIN_POINT_COORD;
}

static bool is_plain_variable(const Module *module, const Global *global) {
    Type type = pointee_of(global->pointer);
    if (global->initial.constant || global->interface.component)
        return false;
    if (global->interface.builtin)
        return is_plain_builtin(global->interface.builtin);
    if (global->interface.flags & INTERFACE_PER_VERTEX)
        type = type_info(module, type)->element;
    return (is_scalar(type) || is_vector(type)) && bit_width(type) == 32;
}

typedef struct OpenglStage {
    GlobalId position, point_size; // Those that a vertex shader writes.
    bool sizes_points;
} OpenglStage;

void *keep_stage_variables(Module *module) {
    FunctionId entry = ARRAY_LAST(&module->order);
    krait_stage stage = function_at(module, entry)->stage;
    if (stage > KRAIT_COMPUTE)
        return NULL;
    Uses uses = {{0}};
    find_uses(module, entry, &uses);
    check_distances(module, &uses.globals);
    OpenglStage kept = {0};
    for (uint32_t i = 0; i < uses.globals.count; i++) {
        Global *global = global_at(module, uses.globals.items[i]);
        Space space = space_of(global->pointer);
        if (space != SPACE_INPUT && space != SPACE_OUTPUT)
            continue;
        if (!is_plain_variable(module, global))
            return NULL;
        if (is_made_of(pointee_of(global->pointer), INTEGERS))
            global->interface.interpolation = INTERPOLATION_FLAT;
        if (global->interface.builtin == BUILTIN_POSITION && space == SPACE_OUTPUT)
            kept.position = uses.globals.items[i];
        if (global->interface.builtin == BUILTIN_POINT_SIZE)
            kept.point_size = uses.globals.items[i];
    }
    const krait_options *options = module->context->options;
    if (!clip_space_changes(module, OUTPUT_CLIP_SPACE))
        kept.position = 0;
    kept.sizes_points =
        stage == KRAIT_VERTEX && !kept.point_size && options->glsl.version < FIRST_CORE_VERSION;
    return copy_bytes(module->context, &kept, sizeof kept);
}

static bool ends_vertex(Rewriter *r, void *state, const Function *function) {
    (void)r;
    const OpenglStage *kept = state;
    return function->stage && (kept->position || kept->sizes_points);
}

static void finish_vertex(Builder *b, const OpenglStage *kept) {
    if (kept->position)
        convert_position(b, emit_global(b, kept->position), OUTPUT_CLIP_SPACE);
    if (kept->sizes_points) {
        GlobalId size = builtin_variable(b->module, BUILTIN_POINT_SIZE, SPACE_OUTPUT, 0, b->at);
        emit_store(b, emit_global(b, size), float_constant(b->module, TYPE_F32, 1));
    }
}

static Value finish_before_return(Rewriter *r, void *state, Instruction *instruction) {
    (void)instruction;
    finish_vertex(r->b, state);
    return KEEP;
}

static void finish_at_end(Rewriter *r, void *state) {
    if (r->old[r->old_count - 1].op != OP_RETURN)
        finish_vertex(r->b, state);
}

const Lowering opengl_stage = {
    .name = "OpenGL's stage",
    .ops = OPS(OP_RETURN),
    .wants = ends_vertex,
    .leave = finish_at_end,
    .rewrite = finish_before_return,
};
