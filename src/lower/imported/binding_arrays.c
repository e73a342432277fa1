// What leads from an array of resources into one of them is put off until something uses it. The
// path is then built from the element's own variable, once for each that the index may pick:
//
//     textureLoad(layers[i], ...)       switch i { case 0: { result = textureLoad(layers_0, ...); }
//                                                  default: { result = textureLoad(layers_1, ...
#include "base/digits.h"
#include "ir/native.h"
#include "ir/uses.h"
#include "lower/imported/handles.h"
#include "lower/imported/kept.h"
#include "lower/imported/layouts_types.h"
#include "lower/rewrite.h"

enum { MOST_ELEMENTS = 1024 };

// A value that has been put off.
typedef struct Deferred {
    GlobalId first; // The array's first element. Zero: the value is not put off.
    uint32_t count; // Of elements.
    Value index;    // So far, as a u32 that counts through all dimensions.
    Value entry;    // The old pointer to one element, once the indices have led to it.
    bool is_non_uniform;
} Deferred;

typedef struct Arrays {
    GlobalId *first_elements; // By global.
    Deferred *deferred;       // By old value.
    bool has_marks, has_awkward_layouts;
} Arrays;

// ---- Variables ----

static Type resource_type(const Module *module, Type array, uint64_t *count) {
    for (*count = 1; kind_of(module, array) == KIND_ARRAY; array = part_type(module, array, 0))
        *count = smaller_of((uint32_t)*count, MOST_ELEMENTS + 1) *
                 (uint64_t)smaller_of(type_info(module, array)->count, MOST_ELEMENTS + 1);
    return array;
}

// Each input attachment has an index of its own, and only a lone buffer can have any layout.
static bool must_be_split(const Module *module, const Arrays *arrays, GlobalId id) {
    const Global *global = global_at(module, id);
    if (!global->is_binding_array)
        return false;
    uint32_t count = type_info(module, pointee_of(global->pointer))->count;
    const TypeInfo *element = type_info(module, bound_type(module, global));
    if (element->kind == KIND_TEXTURE && (element->texture.flags & TEXTURE_SUBPASS))
        return true;
    if (count - 1 >= MOST_ELEMENTS)
        return !target_keeps(module, KEEPS_UNBOUNDED_ARRAYS);
    return !target_keeps(module, KEEPS_EVERY_ARRAY) ||
           (element->kind == KIND_STRUCT && arrays->has_awkward_layouts);
}

static GlobalId add_elements(Module *module, GlobalId id, uint32_t at) {
    Global array = *global_at(module, id);
    uint64_t count;
    Type type = resource_type(module, pointee_of(array.pointer), &count);
    if (!count || count > MOST_ELEMENTS)
        fail(module->context, span_at(at),
             "an array of resources %s cannot be written as separate bindings",
             count ? format_text(module->context, "longer than %d", MOST_ELEMENTS)
                   : "with no fixed length");
    GlobalId first = module->globals.count;
    for (uint32_t i = 0; i < count; i++) {
        char suffix[MOST_NUMBER_LENGTH] = "_";
        *write_digits(suffix + 1, i) = '\0';
        Global element = array;
        element.name = suffixed_name(module, array.name, suffix);
        element.pointer = with_pointee(array.pointer, type);
        element.is_binding_array = false;
        element.element = i;
        element.attachment += i;
        add_global(module, element);
    }
    global_at(module, id)->has_binding = false;
    return first;
}

// ---- Paths ----

static Value add_dimension(Builder *b, Value outer, uint32_t count, Value index) {
    Module *module = b->module;
    if (is_constant(outer) && is_constant(index))
        return u32_constant(module, (uint32_t)constant_integer(module, outer) * count +
                                        (uint32_t)constant_integer(module, index));
    index = emit_convert(b, index, TYPE_U32);
    if (is_constant(outer) && is_zero_constant(module, outer))
        return index;
    return emit2(b, OP_ADD, emit2(b, OP_MULTIPLY, outer, u32_constant(module, count)), index);
}

static void defer_array(Rewriter *r, Arrays *arrays, const Instruction *global) {
    GlobalId *first = &arrays->first_elements[global->detail];
    if (!*first)
        *first = add_elements(r->module, global->detail, global->at);
    uint64_t count;
    resource_type(r->module, pointee_of(global->type), &count);
    arrays->deferred[r->position] = (Deferred){*first, (uint32_t)count, u32_constant(r->module, 0)};
}

static void defer_step(Rewriter *r, Arrays *arrays, const Instruction *step, Value base) {
    Deferred deferred = arrays->deferred[base];
    if (!deferred.entry && step->op == OP_ELEMENT_POINTER) {
        uint32_t count = type_info(r->module, pointee_of(r->old[base].type))->count;
        deferred.index = add_dimension(r->b, deferred.index, count, step->operands[1]);
        if (kind_of(r->module, pointee_of(step->type)) != KIND_ARRAY)
            deferred.entry = r->position;
    }
    Value index = step->count > 1 ? step->operands[1] : CONSTANT_BIT;
    deferred.is_non_uniform |=
        (step->flags & FLAG_NON_UNIFORM) ||
        (!is_constant(index) && (r->b->code[index].flags & FLAG_NON_UNIFORM));
    arrays->deferred[r->position] = deferred;
}

// Paths are no longer than types are deep, since a LET on one is left out.
static Value build_path(Rewriter *r, Value old, Value entry, GlobalId element) {
    while (r->old[old].op == OP_LET)
        old = r->old[old].operands[0];
    if (old == entry)
        return emit_global(r->b, element);
    Instruction step = r->old[old];
    step.operands[0] = build_path(r, step.operands[0], entry, element);
    for (uint32_t i = 1; i < step.count; i++)
        step.operands[i] = new_value(r, step.operands[i]);
    return emit_copy(r->b, &step);
}

// ---- Uses ----

typedef struct Use {
    Instruction instruction;
    Value operands[ROLE_COUNT];
    Value old_operands[ROLE_COUNT]; // Where they were put off, and otherwise zero.
} Use;

static Value emit_use(Rewriter *r, const Arrays *arrays, Use *use, uint32_t next);

static Value use_element(Rewriter *r, const Arrays *arrays, Use *use, uint32_t next,
                         uint32_t element) {
    Value old = use->old_operands[next];
    Deferred deferred = arrays->deferred[old];
    use->operands[next] = build_path(r, old, deferred.entry, deferred.first + element);
    return emit_use(r, arrays, use, next + 1);
}

// An index beyond the array picks its last element.
static Value use_each_element(Rewriter *r, const Arrays *arrays, Use *use, uint32_t next) {
    Builder *b = r->b;
    Deferred deferred = arrays->deferred[use->old_operands[next]];
    Type type = use->instruction.type;
    Value result =
        type == TYPE_VOID ? 0 : emit_variable(b, intern_string(r->module, "picked"), type, 0);
    emit_statement(b, OP_SWITCH, deferred.index);
    for (uint32_t i = 0; i < deferred.count; i++) {
        bool is_last = i + 1 == deferred.count;
        emit_typed(b, OP_CASE, TYPE_VOID, is_last, is_last ? 0 : u32_constant(r->module, i), 0);
        Value value = use_element(r, arrays, use, next, i);
        if (result)
            emit_store(b, result, value);
    }
    emit_statement(b, OP_END_SWITCH, 0);
    return result ? emit_load(b, result) : HANDLED;
}

// The operands before `next` have been built.
static Value emit_use(Rewriter *r, const Arrays *arrays, Use *use, uint32_t next) {
    const Instruction *instruction = &use->instruction;
    while (next < instruction->count && !use->old_operands[next])
        next++;
    if (next == instruction->count)
        return emit_list(r->b, instruction->op, instruction->type, instruction->detail,
                         use->operands, instruction->count);
    Deferred deferred = arrays->deferred[use->old_operands[next]];
    if (!deferred.entry)
        fail(r->module->context, span_at(instruction->at),
             "an array of resources can only be indexed, not used as a whole");
    if (deferred.count > 1 && !is_constant(deferred.index))
        return use_each_element(r, arrays, use, next);
    uint32_t index = deferred.count > 1 ? (uint32_t)constant_integer(r->module, deferred.index) : 0;
    return use_element(r, arrays, use, next, smaller_of(index, deferred.count - 1));
}

// Neighbours may take other cases of the switch, so the derivatives are found before it.
static void sample_with_gradients(Builder *b, Use *use, Type texture) {
    Instruction *sample = &use->instruction;
    Texture shape = type_info(b->module, texture)->texture;
    if (sample->op != OP_TEXTURE_SAMPLE || (shape.flags & TEXTURE_DEPTH))
        return;
    uint32_t coordinates = 1 + ((sample->detail & ROLE_BIT(ROLE_SAMPLER)) != 0);
    uint32_t place = coordinates + 1 + ((shape.flags & TEXTURE_ARRAYED) != 0);
    memmove(&use->operands[place + 2], &use->operands[place],
            (sample->count - place) * sizeof(Value));
    use->operands[place] = emit1(b, OP_DPDX, use->operands[coordinates]);
    use->operands[place + 1] = emit1(b, OP_DPDY, use->operands[coordinates]);
    sample->op = OP_TEXTURE_SAMPLE_GRAD;
    sample->detail |= ROLE_BIT(ROLE_GRADIENT_X) | ROLE_BIT(ROLE_GRADIENT_Y);
    sample->count += 2;
}

static Value rewrite_use(Rewriter *r, const Arrays *arrays, const Instruction *instruction) {
    Use use = {*instruction};
    const Value *old = operands_of(&r->old[r->position]);
    bool is_deferred = false;
    bool is_non_uniform = false;
    for (uint32_t i = 0; i < instruction->count && i < ROLE_COUNT; i++) {
        use.operands[i] = operands_of(instruction)[i];
        if (is_constant(old[i]) || !arrays->deferred[old[i]].first)
            continue;
        use.old_operands[i] = old[i];
        is_deferred = true;
        is_non_uniform |= arrays->deferred[old[i]].is_non_uniform;
    }
    if (!is_deferred)
        return KEEP;
    if (is_non_uniform)
        sample_with_gradients(r->b, &use, type_in(r->module, r->old, old[0]));
    return emit_use(r, arrays, &use, 0);
}

static bool extends_path(const Module *module, const Instruction *instruction) {
    Op op = instruction->op;
    return op == OP_LET || op == OP_MEMBER_POINTER || op == OP_ELEMENT_POINTER ||
           op == OP_TEXEL_POINTER ||
           (op == OP_LOAD && type_has(module, instruction->type, HAS_HANDLE));
}

// The targets that keep an array look for the mark on the step that picks from it.
static Value keep_step(Rewriter *r, const Arrays *arrays, Instruction *step) {
    if (step->op != OP_ELEMENT_POINTER)
        return KEEP;
    const Instruction *base = &r->b->code[step->operands[0]];
    if (base->op == OP_GLOBAL && global_at(r->module, base->detail)->is_binding_array &&
        !is_constant(step->operands[1]) && arrays->has_marks)
        step->flags |= FLAG_NON_UNIFORM;
    return KEEP;
}

static Value rewrite_array_use(Rewriter *r, void *state, Instruction *instruction) {
    Arrays *arrays = state;
    if (instruction->op == OP_GLOBAL) {
        if (!must_be_split(r->module, arrays, instruction->detail)) {
            r->module->is_native |= global_at(r->module, instruction->detail)->is_binding_array;
            return KEEP;
        }
        defer_array(r, arrays, instruction);
        return HANDLED;
    }
    if (!extends_path(r->module, instruction))
        return rewrite_use(r, arrays, instruction);
    Value base = r->old[r->position].operands[0];
    if (is_constant(base) || !arrays->deferred[base].first)
        return keep_step(r, arrays, instruction);
    defer_step(r, arrays, instruction, base);
    return HANDLED;
}

static bool uses_binding_array(Rewriter *r, void *state, const Function *function) {
    function = references_of(r->module, r->function);
    for (uint32_t i = 0; i < function->reference_count; i++) {
        const Instruction *use = &function->code[function->references[i]];
        if (use->op == OP_GLOBAL && global_at(r->module, use->detail)->is_binding_array) {
            ((Arrays *)state)->deferred =
                ALLOCATE_ZEROED(r->module->context, Deferred, function->count);
            return true;
        }
    }
    return false;
}

void split_binding_arrays(Module *module) {
    static const Lowering lowering = {"binding arrays", .wants = uses_binding_array,
                                      .rewrite = rewrite_array_use};
    Arrays arrays = {ALLOCATE_ZEROED(module->context, GlobalId, module->globals.count),
                     .has_marks = has_non_uniform_mark(module), has_awkward_layouts(module)};
    run_step(module, &(Pass){&lowering, &arrays}, 1);
}
