#include "lower/byte_access.h"

#include "ir/uses.h"
#include "lower/byte_places.h"

// What stands for a pointer into a variable that has been taken.
typedef struct BytePointer {
    Place place;
    Value end;      // The byte at which its memory ends. Zero: where the binding does.
    Value is_valid; // Whether the view that it comes from fits its buffer. Zero: it does.
} BytePointer;

typedef struct ByteState {
    const ByteAccess *settings;
    Type *old_types; // By global: its store type if it has been taken, and otherwise zero.
    uint32_t global_count;
    uint8_t *verdicts; // By table type.
    ARRAY(BytePointer) pointers;
} ByteState;

// Old pointers are mapped to this plus an index into `pointers`. No real value is so high.
enum { FIRST_BYTE_POINTER = 1 << 30 };

// ---- Choosing variables ----

static bool fits_uniform_members(const Module *module, const TypeInfo *info) {
    uint64_t free_from = 0;
    for (const Member *member = info->members; member < info->members + info->count; member++) {
        const TypeInfo *part = type_info(module, member->type);
        bool is_composite = part->kind != KIND_SCALAR && part->kind != KIND_VECTOR;
        uint32_t alignment = is_composite ? larger_of(part->alignment, 16) : part->alignment;
        if (member->offset < free_from || (member->offset & (alignment - 1)) ||
            member->matrix_stride % 16 != 0)
            return false;
        free_from = round_up((uint64_t)member->offset + part->size, is_composite ? 16 : 1);
    }
    return true;
}

bool fits_uniform_layout(const Module *module, Type type) {
    const TypeInfo *info = type_info(module, type);
    return info->kind == KIND_STRUCT ? fits_uniform_members(module, info) : info->stride % 16 == 0;
}

// Verdicts are kept, since a few lines can declare a type with millions of parts.
static bool fits_throughout(const Module *module, ByteState *state, Type type) {
    enum { UNKNOWN, FITS, DOES_NOT_FIT };
    if (type < FIRST_TABLE_TYPE)
        return !is_matrix(type) || state->settings->fits(module, type);
    const TypeInfo *info = type_info(module, type);
    if (info->kind != KIND_STRUCT && info->kind != KIND_ARRAY)
        return true;
    if (!state->verdicts)
        state->verdicts = ALLOCATE_ZEROED(module->context, uint8_t, module->types.count);
    uint8_t *verdict = &state->verdicts[type - FIRST_TABLE_TYPE];
    if (*verdict == UNKNOWN) {
        bool fits = state->settings->fits(module, type);
        for (uint32_t i = 0; fits && i < (info->kind == KIND_STRUCT ? info->count : 1); i++)
            fits = fits_throughout(module, state, part_type(module, type, i));
        *verdict = fits ? FITS : DOES_NOT_FIT;
    }
    return *verdict == FITS;
}

static bool takes_variable(const Module *module, ByteState *state, Type pointer) {
    uint32_t space = SPACE_BIT(space_of(pointer));
    Type type = pointee_of(pointer);
    if (type_has(module, type, HAS_OVERRIDE_SIZE))
        return false; // Nothing uses it.
    if ((space & state->settings->whole_spaces) || type_has(module, type, HAS_BUFFER))
        return true;
    return (space & state->settings->checked_spaces) && !fits_throughout(module, state, type);
}

static void retype_variable(Module *module, const ByteAccess *settings, Global *global) {
    uint32_t space = SPACE_BIT(space_of(global->pointer));
    const TypeInfo *info = type_info(module, pointee_of(global->pointer));
    uint64_t size = info->flags & HAS_RUNTIME_SIZE ? 0 : info->size;
    Type unit = space & settings->quad_spaces ? VECTOR_TYPE(TYPE_U32, 4) : TYPE_U32;
    uint32_t count = (uint32_t)((size + fixed_types[unit].size - 1) / fixed_types[unit].size);
    Type type = space & settings->view_spaces ? buffer_type(module, (uint32_t)size, 0)
                                              : array_type(module, unit, count, global->at);
    global->pointer = with_pointee(global->pointer, type);
}

static void *start_byte_access(Rewriter *r, const void *settings) {
    Module *module = r->module;
    ByteState state = {settings, .global_count = module->globals.count};
    uint32_t spaces = 0;
    for (GlobalId id = 1; id < state.global_count; id++) {
        Global *global = global_at(module, id);
        bool is_chosen = state.settings->chosen && state.settings->chosen[id];
        if (!is_chosen && !takes_variable(module, &state, global->pointer))
            continue;
        if (!state.old_types)
            state.old_types = ALLOCATE_ZEROED(module->context, Type, state.global_count);
        state.old_types[id] = pointee_of(global->pointer);
        retype_variable(module, settings, global);
        spaces |= SPACE_BIT(space_of(global->pointer));
    }
    choose_subjects(r, POINTERS_INTO(spaces));
    return state.old_types ? copy_bytes(module->context, &state, sizeof state) : NULL;
}

static Type taken_type(const ByteState *state, GlobalId id) {
    return id < state->global_count ? state->old_types[id] : 0;
}

static bool uses_taken_variable(Rewriter *r, void *state, const Function *function) {
    ((ByteState *)state)->pointers.count = 0;
    if (!has_op(&function->ops, OP_GLOBAL))
        return false;
    function = references_of(r->module, r->function);
    for (uint32_t i = 0; i < function->reference_count; i++) {
        const Instruction *use = &function->code[function->references[i]];
        if (use->op == OP_GLOBAL && taken_type(state, use->detail))
            return true;
    }
    return false;
}

// ---- Lengths and views (WGSL #buffer-view-builtin-functions) ----

static Value end_of(Builder *b, const BytePointer *pointer) {
    if (pointer->end)
        return pointer->end;
    Value variable = emit_global(b, pointer->place.global);
    if (kind_of(b->module, pointee_of(type_of(b, variable))) == KIND_BUFFER)
        return emit_typed(b, OP_BUFFER_LENGTH, TYPE_U32, 0, variable, 0);
    Value words = emit_typed(b, OP_ARRAY_LENGTH, TYPE_U32, 0, variable, 0);
    return emit2(b, OP_MULTIPLY, words, u32_constant(b->module, 4));
}

// An invalid view's array has one element, so that loops over it and clamps to it stay sane.
static Value length_of_array(Builder *b, const BytePointer *pointer, Type array) {
    Value stride = u32_constant(b->module, type_info(b->module, array)->stride);
    Value end = end_of(b, pointer);
    Value size = emit_offset_operation(b, OP_SUBTRACT, end, place_offset(b, pointer->place, 1));
    Value length = emit_offset_operation(b, OP_DIVIDE, size, stride);
    if (!pointer->is_valid)
        return length;
    return emit3(b, OP_SELECT, u32_constant(b->module, 1), length, pointer->is_valid);
}

static Value as_offset(Builder *b, Value value) {
    if (is_constant(value))
        return u32_constant(b->module, (uint32_t)constant_integer(b->module, value));
    return emit_convert(b, value, TYPE_U32);
}

static void require_at_most(Builder *b, BytePointer *pointer, Value small, Value large) {
    Value test = emit_offset_operation(b, OP_LESS_EQUAL, small, large);
    if (is_constant(test) ? constant_integer(b->module, test)
                          : is_constant(small) && is_zero_constant(b->module, small))
        return;
    pointer->is_valid = pointer->is_valid ? emit2(b, OP_AND, pointer->is_valid, test) : test;
}

// MinTypeSize.
static uint32_t least_size(const Module *module, const TypeInfo *info) {
    if (info->kind != KIND_STRUCT || !(info->flags & HAS_RUNTIME_SIZE))
        return info->size;
    const Member *last = &info->members[info->count - 1];
    return last->offset + type_info(module, last->type)->stride;
}

// RequiredAlignOf.
static uint32_t view_alignment(const Rewriter *r, Type view) {
    const TypeInfo *info = type_info(r->module, pointee_of(view));
    bool is_strict = space_of(view) == SPACE_UNIFORM && !is_numeric(pointee_of(view)) &&
                     (r->options->missing_features & KRAIT_FEATURE_UNIFORM_BUFFER_STANDARD_LAYOUT);
    return larger_of(info->alignment, is_strict ? 16 : 1);
}

static void take_view(Rewriter *r, BytePointer *pointer, const Instruction *view) {
    Builder *b = r->b;
    uint32_t alignment = view_alignment(r, view->type);
    Value wanted = as_offset(b, view->operands[1]);
    Value index = emit_offset_operation(b, OP_DIVIDE, wanted, u32_constant(b->module, alignment));
    pointer->place = advance_place(b, pointer->place, index, alignment);
    Value offset = place_offset(b, pointer->place, 1);
    Value least = u32_constant(b->module,
                               least_size(b->module, type_info(b->module, pointee_of(view->type))));
    Value size = view->op == OP_BUFFER_ARRAY_VIEW ? as_offset(b, view->operands[2]) : least;

    bool is_shared = space_of(view->type) == SPACE_WORKGROUP;
    if (!(r->options->unchecked & (is_shared ? KRAIT_INDEX_BOUNDS : KRAIT_BUFFER_BOUNDS))) {
        Value end = end_of(b, pointer);
        if (is_shared) // Its last word is whole, and is zeroed as such.
            end = u32_constant(b->module, (uint32_t)round_up(constant_at(b->module, end)->bits, 4));
        require_at_most(b, pointer, least, size);
        require_at_most(b, pointer, offset, end);
        require_at_most(b, pointer, size, emit_offset_operation(b, OP_SUBTRACT, end, offset));
    }
    if (view->op == OP_BUFFER_ARRAY_VIEW)
        pointer->end = emit_offset_operation(b, OP_ADD, size, offset);
}

// ---- Accesses ----

static Value load_if_valid(Rewriter *r, const BytePointer *pointer, Type type) {
    if (!pointer->is_valid)
        return load_place(r, pointer->place, type);
    emit_typed(r->b, OP_IF, TYPE_VOID, SHAPE_CHOICE, pointer->is_valid, 0);
    emit_statement(r->b, OP_ELSE, load_place(r, pointer->place, type));
    return emit_typed(r->b, OP_END_IF, type, 0, zero_constant(r->module, type), 0);
}

static void store_if_valid(Rewriter *r, const BytePointer *pointer, Type type,
                           const Instruction *store) {
    Builder *b = r->b;
    Value value = store->operands[1];
    if (pointer->is_valid)
        emit_statement(b, OP_IF, pointer->is_valid);
    if (store->op == OP_STORE)
        store_place(r, pointer->place, value);
    for (uint32_t i = 0; store->op == OP_STORE_SWIZZLE && i < swizzle_count(store->detail); i++) {
        Value index = u32_constant(r->module, swizzle_component(store->detail, i));
        Value component = is_scalar(type_of(b, value)) ? value : emit_part(b, value, i);
        store_place(r, element_place(b, pointer->place, type, index), component);
    }
    if (pointer->is_valid)
        emit_statement(b, OP_END_IF, 0);
}

// On a word, an operation on i32 is the same one on its bits, but for the two that compare.
static Value update_signed_word(Builder *b, Instruction *atomic) {
    Value *operands = atomic->operands;
    if (atomic->op == OP_ATOMIC_MIN || atomic->op == OP_ATOMIC_MAX) {
        Value old = emit_variable(b, intern_string(b->module, "old"), TYPE_U32, 0);
        emit_statement(b, OP_LOOP, 0);
        Value seen = emit1(b, OP_ATOMIC_LOAD, operands[0]);
        emit_store(b, old, seen);
        Value best = emit2(b, atomic->op == OP_ATOMIC_MIN ? OP_MIN : OP_MAX,
                           emit_bitcast(b, seen, TYPE_I32), operands[1]);
        Value result = emit3(b, OP_ATOMIC_COMPARE_EXCHANGE_WEAK, operands[0], seen,
                             emit_bitcast(b, best, TYPE_U32));
        emit_statement(b, OP_CONTINUING, 0);
        emit_statement(b, OP_BREAK_IF, emit_member(b, result, 1));
        emit_statement(b, OP_END_LOOP, 0);
        return emit_bitcast(b, emit_load(b, old), TYPE_I32);
    }
    for (uint32_t i = 1; i < atomic->count; i++)
        operands[i] = emit_bitcast(b, operands[i], TYPE_U32);
    Value result = emit_operation(b, atomic->op, operands, atomic->count);
    if (atomic->op != OP_ATOMIC_COMPARE_EXCHANGE_WEAK)
        return atomic->type == TYPE_VOID ? result : emit_bitcast(b, result, TYPE_I32);
    Value old = emit_bitcast(b, emit_member(b, result, 0), TYPE_I32);
    Value exchanged = emit_member(b, result, 1);
    return emit_construct(b, atomic->type, (Value[]){old, exchanged}, 2);
}

static Value update_atomically(Builder *b, Place place, Type type, Instruction *atomic) {
    if (kind_of(b->module, type) == KIND_ATOMIC)
        type = type_info(b->module, type)->element;
    atomic->operands[0] = atomic_place_pointer(b, place, type);
    if (pointee_of(type_of(b, atomic->operands[0])) == type)
        return emit_copy(b, atomic);
    if (type != TYPE_I32)
        fail(b->module->context, span_at(b->at),
             "this target cannot have atomics on %s in a buffer with this layout",
             type_name(b->module, type));
    return update_signed_word(b, atomic);
}

static Value add_byte_pointer(Rewriter *r, ByteState *state, BytePointer pointer) {
    ARRAY_PUSH(r->module->context, &state->pointers, pointer);
    return FIRST_BYTE_POINTER + state->pointers.count - 1;
}

static Value fixed_end(Module *module, Type type) {
    const TypeInfo *info = type_info(module, type);
    return info->kind == KIND_BUFFER && info->count ? u32_constant(module, info->count) : 0;
}

static Value rewrite_through_pointer(Rewriter *r, ByteState *state, Instruction *instruction) {
    Builder *b = r->b;
    BytePointer pointer = state->pointers.items[instruction->operands[0] - FIRST_BYTE_POINTER];
    Type type = pointee_of(r->old[r->old[r->position].operands[0]].type);
    switch (instruction->op) {
    case OP_LET:
    case OP_IGNORE: return instruction->operands[0];
    case OP_MEMBER_POINTER:
        pointer.place = member_place(r->module, pointer.place, type, instruction->detail);
        break;
    case OP_ELEMENT_POINTER:
        pointer.place =
            element_place(b, pointer.place, type, as_offset(b, instruction->operands[1]));
        break;
    case OP_BUFFER_NARROW:
        if (type_info(r->module, pointee_of(instruction->type))->count)
            pointer.end = fixed_end(r->module, pointee_of(instruction->type));
        break;
    case OP_BUFFER_VIEW:
    case OP_BUFFER_ARRAY_VIEW: take_view(r, &pointer, instruction); break;
    case OP_BUFFER_LENGTH: return end_of(b, &pointer);
    case OP_ARRAY_LENGTH: return length_of_array(b, &pointer, type);
    case OP_LOAD: return load_if_valid(r, &pointer, type);
    case OP_STORE:
    case OP_STORE_SWIZZLE: store_if_valid(r, &pointer, type, instruction); return HANDLED;
    case OP_WORKGROUP_UNIFORM_LOAD: {
        emit_statement(b, OP_WORKGROUP_BARRIER, 0);
        Value value = load_if_valid(r, &pointer, instruction->type);
        emit_statement(b, OP_WORKGROUP_BARRIER, 0);
        return value;
    }
    case OP_COOPERATIVE_LOAD:
    case OP_COOPERATIVE_STORE:
        fail(r->module->context, span_at(b->at),
             "this target cannot have a cooperative matrix in a buffer with this layout");
    default: return update_atomically(b, pointer.place, type, instruction);
    }
    return add_byte_pointer(r, state, pointer);
}

static Value rewrite_byte_access(Rewriter *r, void *state, Instruction *instruction) {
    if (instruction->op == OP_GLOBAL) {
        Type type = taken_type(state, instruction->detail);
        if (!type)
            return KEEP;
        BytePointer root = {{instruction->detail}, fixed_end(r->module, type)};
        return add_byte_pointer(r, state, root);
    }
    Value base = instruction->operands[0];
    if (base < FIRST_BYTE_POINTER || base >= HANDLED)
        return KEEP;
    return rewrite_through_pointer(r, state, instruction);
}

const Lowering byte_access = {
    "byte_access",
    OPS(OP_GLOBAL, OP_LET, OP_IGNORE, OP_MEMBER_POINTER, OP_ELEMENT_POINTER, OP_LOAD, OP_STORE,
        OP_STORE_SWIZZLE, OP_ARRAY_LENGTH, OP_WORKGROUP_UNIFORM_LOAD, OP_BUFFER_VIEW,
        OP_BUFFER_ARRAY_VIEW, OP_BUFFER_LENGTH, OP_BUFFER_NARROW, OP_ATOMIC_LOAD, OP_ATOMIC_STORE,
        OP_ATOMIC_ADD, OP_ATOMIC_SUB, OP_ATOMIC_MAX, OP_ATOMIC_MIN, OP_ATOMIC_AND, OP_ATOMIC_OR,
        OP_ATOMIC_XOR, OP_ATOMIC_EXCHANGE, OP_ATOMIC_STORE_MIN, OP_ATOMIC_STORE_MAX,
        OP_ATOMIC_COMPARE_EXCHANGE_WEAK, OP_ATOMIC_COMPARE_EXCHANGE, OP_COOPERATIVE_LOAD,
        OP_COOPERATIVE_STORE),
    start_byte_access, uses_taken_variable, .rewrite = rewrite_byte_access};
