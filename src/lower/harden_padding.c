// A store to a buffer must not touch padding (WGSL #memory-locations-section), where the host may
// keep data of its own. Targets may copy a composite byte for byte, so one that has padding is
// stored part by part.
#include "lower/harden_steps.h"

// Where the parts come from: a value, or inside an array a pointer into a copy of it. Indexing an
// array value in a loop would make some targets copy all of it on each pass.
static Value emit_source_part(Builder *b, Value source, uint32_t index) {
    return is_constant(source) ? constant_element(b->module, source, index)
                               : emit_part(b, source, index);
}

static void store_parts(Builder *b, Value target, Value source, Value first);

static void store_elements(Builder *b, Value target, Value source, Value first) {
    Module *module = b->module;
    Type type = pointee_of(type_of(b, target));
    bool repeats = is_constant(source) && constant_at(module, source)->count <= 1;
    if (!repeats && !is_pointer(type_of(b, source)))
        source = emit_variable(b, intern_string(module, "stored"), type, source);
    Value zero = u32_constant(module, 0);
    Value end = u32_constant(module, type_info(module, type)->count);
    CountedLoop loop = begin_counted_loop(b, zero, end, u32_constant(module, 1));
    Value element = emit_element(b, target, loop.index);
    store_parts(b, element,
                repeats ? constant_element(module, source, 0) : emit_element(b, source, loop.index),
                first);
    end_counted_loop(b, loop);
}

static void store_parts(Builder *b, Value target, Value source, Value first) {
    TypeInfo info = *type_info(b->module, pointee_of(type_of(b, target)));
    if (!(info.flags & HAS_PADDING)) {
        emit_store(b, target, is_pointer(type_of(b, source)) ? emit_load(b, source) : source);
        limit_parts(b, first);
    } else if (info.kind == KIND_ARRAY) {
        store_elements(b, target, source, first);
    } else {
        for (uint32_t i = 0; i < info.count; i++) {
            Value part = emit_part(b, target, i);
            store_parts(b, part, emit_source_part(b, source, i), first);
        }
    }
}

static void *start_preserving_padding(Rewriter *r, const void *settings) {
    for (GlobalId id = 1; id < r->module->globals.count; id++) {
        Type pointer = global_at(r->module, id)->pointer;
        if (space_of(pointer) == SPACE_STORAGE && (access_of(pointer) & ACCESS_WRITE) &&
            type_has(r->module, pointee_of(pointer), HAS_PADDING))
            return (void *)settings;
    }
    return NULL;
}

static Value store_around_padding(Rewriter *r, void *state, Instruction *instruction) {
    (void)state;
    Type pointer = type_of(r->b, instruction->operands[0]);
    if (!type_has(r->module, pointee_of(pointer), HAS_PADDING))
        return KEEP;
    store_parts(r->b, instruction->operands[0], instruction->operands[1], r->b->count);
    return HANDLED;
}

const Lowering preserve_padding = {
    .name = "preserve_padding",
    .ops = OPS(OP_STORE),
    .start = start_preserving_padding,
    .rewrite = store_around_padding,
    .subjects = POINTERS_INTO(SPACE_BIT(SPACE_STORAGE)),
};
