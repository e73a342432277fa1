// Converting a position from the clip space of the source.
#include "lower/imported/steps.h"

uint32_t clip_space_changes(const Module *module, uint32_t clip_space) {
    if (module->convention == CONVENTION_NONE || module->context->options->keep_coordinate_space)
        return 0;
    return clip_space ^ (module->convention == CONVENTION_VULKAN ? Y_POINTS_DOWN : 0) ^
           (module->convention == CONVENTION_OPENGL ? DEPTH_IS_SIGNED : 0);
}

void convert_position(Builder *b, Value pointer, uint32_t clip_space) {
    uint32_t changes = clip_space_changes(b->module, clip_space);
    if (changes & Y_POINTS_DOWN) {
        Value y = emit_part(b, pointer, 1);
        emit_store(b, y, emit_typed(b, OP_NEGATE, TYPE_F32, 0, emit_load(b, y), 0));
    }
    if (!(changes & DEPTH_IS_SIGNED))
        return;
    Value z = emit_part(b, pointer, 2);
    Value depth = emit_load(b, z);
    Value w = emit_load(b, emit_part(b, pointer, 3));
    if (clip_space & DEPTH_IS_SIGNED) {
        depth = emit2(b, OP_MULTIPLY, depth, float_constant(b->module, TYPE_F32, 2));
        emit_store(b, z, emit2(b, OP_SUBTRACT, depth, w));
    } else {
        depth = emit2(b, OP_ADD, depth, w);
        emit_store(b, z, emit2(b, OP_MULTIPLY, depth, float_constant(b->module, TYPE_F32, 0.5)));
    }
}

static bool is_vertex_entry(Rewriter *r, void *state, const Function *function) {
    (void)r;
    (void)state;
    return function->stage == KRAIT_VERTEX;
}

static void convert_position_variable(Rewriter *r, void *state) {
    (void)state;
    for (GlobalId id = 1; id < r->module->globals.count; id++) {
        const Global *global = global_at(r->module, id);
        if (global->interface.builtin != BUILTIN_POSITION ||
            space_of(global->pointer) != SPACE_OUTPUT)
            continue;
        convert_position(r->b, emit_global(r->b, id), Y_POINTS_DOWN);
    }
}

static Value convert_before_return(Rewriter *r, void *state, Instruction *instruction) {
    (void)instruction;
    convert_position_variable(r, state);
    return KEEP;
}

const Lowering vulkan_positions = {
    .name = "positions",
    .ops = OPS(OP_RETURN),
    .wants = is_vertex_entry,
    .leave = convert_position_variable,
    .rewrite = convert_before_return,
};
