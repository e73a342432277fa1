#include "lower/byte_places.h"

enum { WORD = 4, QUAD = 16, VEC2H = VECTOR_TYPE(TYPE_F16, 2) };

// What the variable has been made into.
typedef enum Form { FORM_WORDS, FORM_QUADS, FORM_VIEWS } Form;

static const TypeInfo *variable_type(const Module *module, Place place) {
    return type_info(module, pointee_of(global_at(module, place.global)->pointer));
}

static Form form_of(const Module *module, Place place) {
    const TypeInfo *info = variable_type(module, place);
    if (info->kind == KIND_BUFFER)
        return FORM_VIEWS;
    return info->element == TYPE_U32 ? FORM_WORDS : FORM_QUADS;
}

// ---- Offsets ----

static uint32_t fold_offsets(Op op, uint32_t left, uint32_t right) {
    switch (op) {
    case OP_ADD: return left + right;
    case OP_SUBTRACT: return left - right;
    case OP_MULTIPLY: return left * right;
    case OP_DIVIDE: return left / right;
    case OP_REMAINDER: return left % right;
    case OP_LESS_EQUAL: return left <= right;
    default: return smaller_of(left, right);
    }
}

Value emit_offset_operation(Builder *b, Op op, Value left, Value right) {
    Module *module = b->module;
    Type type = op == OP_LESS_EQUAL ? TYPE_BOOL : TYPE_U32;
    if (is_constant(right)) {
        uint32_t number = (uint32_t)constant_integer(module, right);
        if (is_constant(left))
            return scalar_constant(
                module, type, fold_offsets(op, (uint32_t)constant_integer(module, left), number));
        if (op == OP_ADD || op == OP_SUBTRACT
                ? number == 0
                : (op == OP_MULTIPLY || op == OP_DIVIDE) && number == 1)
            return left;
    }
    return emit_typed(b, op, type, 0, left, right);
}

static Value with_number(Builder *b, Op op, Value left, uint32_t right) {
    if (op == OP_ADD ? right == 0 : op != OP_REMAINDER && right == 1)
        return left;
    return emit_offset_operation(b, op, left, u32_constant(b->module, right));
}

static uint32_t lowest_power(uint32_t bits) {
    return bits & (0 - bits);
}

static uint32_t alignment_of(Place place) {
    return lowest_power(place.scale | place.constant | QUAD);
}

Value place_offset(Builder *b, Place place, uint32_t unit) {
    if (!place.index)
        return u32_constant(b->module, place.constant / unit);
    uint32_t exact = lowest_power(place.scale | unit);
    Value offset = with_number(b, OP_MULTIPLY, place.index, place.scale / exact);
    offset = with_number(b, OP_ADD, offset, place.constant / exact);
    return with_number(b, OP_DIVIDE, offset, unit / exact);
}

// Which of the `count` units within a larger, aligned block the place is in.
static Value unit_within(Builder *b, Place place, uint32_t unit, uint32_t count) {
    if (place.scale % (unit * count) == 0)
        return u32_constant(b->module, place.constant / unit % count);
    return with_number(b, OP_REMAINDER, place_offset(b, place, unit), count);
}

static Place bytes_on(Place place, uint32_t bytes) {
    place.constant += bytes;
    return place;
}

Place advance_place(Builder *b, Place place, Value index, uint32_t stride) {
    if (is_constant(index))
        return bytes_on(place, (uint32_t)constant_integer(b->module, index) * stride);
    if (place.index) {
        bool counts_bytes = form_of(b->module, place) == FORM_VIEWS;
        uint32_t unit = counts_bytes ? 1 : lowest_power(place.scale | stride);
        Value outer = with_number(b, OP_MULTIPLY, place.index, place.scale / unit);
        Value inner = with_number(b, OP_MULTIPLY, index, stride / unit);
        index = emit_offset_operation(b, OP_ADD, outer, inner);
        stride = unit;
    }
    place.index = index;
    place.scale = stride;
    return place;
}

Place member_place(const Module *module, Place place, Type type, uint32_t index) {
    const Member *member = &type_info(module, type)->members[index];
    place.matrix_stride = member->matrix_stride;
    place.is_row_major = member->is_row_major;
    // A row's natural stride depends on the columns, which a column no longer shows.
    if (place.is_row_major && !place.matrix_stride) {
        Type matrix = member->type;
        while (!is_numeric(matrix))
            matrix = type_info(module, matrix)->element;
        place.matrix_stride =
            fixed_types[VECTOR_TYPE(scalar_of(matrix), columns_of(matrix))].alignment;
    }
    return bytes_on(place, member->offset);
}

Place element_place(Builder *b, Place place, Type type, Value index) {
    uint32_t stride = type_info(b->module, type)->stride;
    if (is_matrix(type) && place.is_row_major)
        stride = bit_width(type) / 8;
    else if (is_matrix(type) ? place.matrix_stride : is_vector(type) && place.is_row_major)
        stride = place.matrix_stride;
    return advance_place(b, place, index, stride);
}

static Place part_place(Builder *b, Place place, Type type, uint32_t index) {
    if (kind_of(b->module, type) == KIND_STRUCT)
        return member_place(b->module, place, type, index);
    return element_place(b, place, type, u32_constant(b->module, index));
}

// ---- Words ----

static Value emit_view(Builder *b, Place place, Type type) {
    Value offset = place_offset(b, place, 1);
    Value variable = emit_global(b, place.global);
    return emit_typed(b, OP_BUFFER_VIEW, with_pointee(type_of(b, variable), type), 0, variable,
                      offset);
}

static Value unit_pointer(Builder *b, Place place, uint32_t unit) {
    Value index = place_offset(b, place, unit);
    return emit_element(b, emit_global(b, place.global), index);
}

static Value word_pointer(Builder *b, Place place) {
    if (form_of(b->module, place) == FORM_WORDS)
        return unit_pointer(b, place, WORD);
    Value quad = unit_pointer(b, place, QUAD);
    return emit_element(b, quad, unit_within(b, place, WORD, 4));
}

Value atomic_place_pointer(Builder *b, Place place, Type scalar) {
    if (form_of(b->module, place) == FORM_VIEWS)
        return emit_view(b, place, scalar);
    return word_pointer(b, place);
}

// A binding may end within the last quad, and a robust driver may give zero for all of a load that
// crosses its end. So a whole quad is only loaded for words that reach its end.
static bool loads_quad(const Module *module, Place place, uint32_t count) {
    uint32_t end = place.constant % QUAD + count * WORD;
    bool is_inner = !place.index && place.constant + QUAD < variable_type(module, place)->size;
    return form_of(module, place) == FORM_QUADS && count > 1 && place.scale % QUAD == 0 &&
           (end == QUAD || (end < QUAD && is_inner));
}

static Value load_words(Builder *b, Place place, uint32_t count) {
    Type type = VECTOR_TYPE(TYPE_U32, count);
    if (form_of(b->module, place) == FORM_VIEWS)
        return emit_load(b, emit_view(b, place, type));
    if (loads_quad(b->module, place, count)) {
        Value quad = emit_load(b, unit_pointer(b, place, QUAD));
        uint32_t components = 0xE4U >> place.constant / WORD % 4 * 2 & ((1U << 2 * count) - 1);
        return count == 4 ? quad : emit_swizzle(b, quad, make_swizzle(components, count));
    }
    Value words[4] = {0};
    for (uint32_t i = 0; i < count; i++)
        words[i] = emit_load(b, word_pointer(b, bytes_on(place, i * WORD)));
    return count == 1 ? words[0] : emit_construct(b, type, words, count);
}

static void store_words(Builder *b, Place place, Value words) {
    Type type = type_of(b, words);
    if (form_of(b->module, place) == FORM_VIEWS) {
        emit_store(b, emit_view(b, place, type), words);
        return;
    }
    for (uint32_t i = 0; i < rows_of(type); i++) {
        Value pointer = word_pointer(b, bytes_on(place, i * WORD));
        emit_store(b, pointer, is_scalar(type) ? words : emit_part(b, words, i));
    }
}

// ---- Scalars smaller than a word ----

static Value shift_within_word(Builder *b, Place place, uint32_t size) {
    return with_number(b, OP_MULTIPLY, unit_within(b, place, size, WORD / size), size * 8);
}

static Value shift_word(Builder *b, Op op, Value word, Value shift) {
    return is_constant(shift) && is_zero_constant(b->module, shift) ? word
                                                                    : emit2(b, op, word, shift);
}

static Value load_small(Builder *b, Place place, Type type) {
    Value word = emit_load(b, word_pointer(b, place));
    word = shift_word(b, OP_SHIFT_RIGHT, word, shift_within_word(b, place, fixed_types[type].size));
    if (type == TYPE_F16)
        return emit_part(b, emit_bitcast(b, word, VEC2H), 0);
    return emit_convert(b, word, type);
}

// Another invocation may be storing to the rest of the word, so the bits are cleared and set
// atomically. A bit that ends up set is never cleared, so equal stores do not upset each other.
static void store_small(Builder *b, Place place, Value value) {
    Module *module = b->module;
    Type type = type_of(b, value);
    Value ones = u32_constant(module, (1U << bit_width(type)) - 1);
    Value bits;
    if (type == TYPE_F16) {
        Value pair = emit_construct(b, VEC2H, (Value[]){value, zero_constant(module, type)}, 2);
        bits = emit_bitcast(b, pair, TYPE_U32);
    } else {
        bits = emit2(b, OP_AND, emit_convert(b, value, TYPE_U32), ones);
    }
    Value shift = shift_within_word(b, place, fixed_types[type].size);
    Value pointer = word_pointer(b, place);
    Value cleared = shift_word(b, OP_SHIFT_LEFT, emit2(b, OP_XOR, bits, ones), shift);
    emit2(b, OP_ATOMIC_AND, pointer, emit1(b, OP_COMPLEMENT, cleared));
    emit2(b, OP_ATOMIC_OR, pointer, shift_word(b, OP_SHIFT_LEFT, bits, shift));
}

// ---- Any type ----

typedef enum Route {
    ROUTE_HELPER,
    ROUTE_PARTS,
    ROUTE_BOOLS,
    ROUTE_VIEW,
    ROUTE_WORDS,
    ROUTE_SMALL
} Route;

static Route route_for(const Module *module, Place place, Type type) {
    if (!is_numeric(type) || is_matrix(type))
        return ROUTE_HELPER;
    if (place.is_row_major && is_vector(type))
        return ROUTE_PARTS;
    if (is_made_of(type, BOOLS))
        return ROUTE_BOOLS;
    uint32_t width = bit_width(type);
    if (width == 32)
        return ROUTE_WORDS;
    if (form_of(module, place) == FORM_VIEWS)
        return ROUTE_VIEW;
    if (is_scalar(type))
        return width == 64 ? ROUTE_WORDS : ROUTE_SMALL;
    bool fills_words = rows_of(type) != 3 && alignment_of(place) >= WORD;
    return scalar_of(type) == TYPE_F16 && fills_words ? ROUTE_WORDS : ROUTE_PARTS;
}

static Value load_parts(Rewriter *r, Place place, Type type) {
    uint32_t count = type_info(r->module, type)->count;
    Value few[4];
    Value *parts = count <= 4 ? few : ALLOCATE(r->module->context, Value, count);
    for (uint32_t i = 0; i < count; i++)
        parts[i] = load_place(r, part_place(r->b, place, type, i), part_type(r->module, type, i));
    return emit_construct(r->b, type, parts, count);
}

static void store_parts(Rewriter *r, Place place, Value value) {
    Type type = type_of(r->b, value);
    for (uint32_t i = 0; i < type_info(r->module, type)->count; i++) {
        Value part = emit_part(r->b, value, i);
        store_place(r, part_place(r->b, place, type, i), part);
    }
}

// A helper's variant is a constant that holds all of a place but its index, which is an argument.
static Value describe_place(Module *module, Place place) {
    uint32_t numbers[] = {place.global, place.scale, place.matrix_stride, place.is_row_major};
    Value parts[4];
    for (uint32_t i = 0; i < 4; i++)
        parts[i] = u32_constant(module, numbers[i]);
    return composite_constant(module, VECTOR_TYPE(TYPE_U32, 4), parts, 4);
}

static Place place_in_helper(const Module *module, Value variant) {
    return (Place){.global = (GlobalId)component_bits(module, variant, 0),
                   .index = 1,
                   .scale = (uint32_t)component_bits(module, variant, 1),
                   .matrix_stride = (uint32_t)component_bits(module, variant, 2),
                   .is_row_major = component_bits(module, variant, 3) != 0};
}

// FXC's time doubles with each level of nested loops, however short they are.
static bool takes_loop(const Module *module, Type type) {
    return kind_of(module, type) == KIND_ARRAY && type_info(module, type)->count > 2;
}

static CountedLoop begin_element_loop(Builder *b, Type array) {
    Value first = u32_constant(b->module, 0);
    Value end = u32_constant(b->module, type_info(b->module, array)->count);
    return begin_counted_loop(b, first, end, u32_constant(b->module, 1));
}

// A matrix that is stored by rows is its transpose, stored by columns.
static bool take_as_transposed(Place *place, Type type) {
    bool is_transposed = place->is_row_major && is_matrix(type);
    place->is_row_major &= !is_transposed;
    return is_transposed;
}

static void build_load(Rewriter *r, uint32_t variant) {
    Builder *b = r->b;
    Place place = place_in_helper(r->module, variant);
    Type type = function_at(r->module, r->function)->result;
    if (take_as_transposed(&place, type)) {
        emit_statement(b, OP_RETURN,
                       emit1(b, OP_TRANSPOSE, load_parts(r, place, transposed_type(type))));
        return;
    }
    if (!takes_loop(r->module, type)) {
        emit_statement(b, OP_RETURN, load_parts(r, place, type));
        return;
    }
    Value array = emit_variable(b, intern_string(r->module, "array"), type, 0);
    CountedLoop loop = begin_element_loop(b, type);
    Value pointer = emit_element(b, array, loop.index);
    place = element_place(b, place, type, loop.index);
    emit_store(b, pointer, load_place(r, place, part_type(r->module, type, 0)));
    end_counted_loop(b, loop);
    emit_statement(b, OP_RETURN, emit_load(b, array));
}

static void build_store(Rewriter *r, uint32_t variant) {
    Builder *b = r->b;
    Place place = place_in_helper(r->module, variant);
    Value value = 2;
    Type type = type_of(b, value);
    if (!takes_loop(r->module, type)) {
        value = take_as_transposed(&place, type) ? emit1(b, OP_TRANSPOSE, value) : value;
        store_parts(r, place, value);
        return;
    }
    Value array = emit_variable(b, intern_string(r->module, "array"), type, value);
    CountedLoop loop = begin_element_loop(b, type);
    Value element = emit_load(b, emit_element(b, array, loop.index));
    store_place(r, element_place(b, place, type, loop.index), element);
    end_counted_loop(b, loop);
}

static const Helper load_helper = {"load", build_load, {"offset"}};
static const Helper store_helper = {"store", build_store, {"offset", "value"}};

// As in load_particles_Particle.
static void name_helper(Module *module, FunctionId id, Place place, Type type) {
    const TypeInfo *info = type_info(module, type);
    const char *what = info->kind == KIND_ARRAY ? "array" : "matrix";
    const char *name =
        format_text(module->context, "%.*s_%.*s_%s",
                    NAME_ARGUMENTS(&module->names, function_at(module, id)->name),
                    NAME_ARGUMENTS(&module->names, global_at(module, place.global)->name),
                    info->kind == KIND_STRUCT ? name_text(module, info->name) : what);
    function_at(module, id)->name = intern_string(module, name);
}

// Stores `value`, or loads if there is none.
static Value call_access_helper(Rewriter *r, Place place, Type type, Value value) {
    Module *module = r->module;
    uint32_t unit = form_of(module, place) == FORM_VIEWS
                        ? 1
                        : smaller_of(alignment_of(place), type_info(module, type)->alignment);
    Value arguments[] = {place_offset(r->b, place, unit), value};
    place.scale = unit;
    Value variant = describe_place(module, place);
    FunctionId next = module->functions.count;
    Value call = value ? call_helper(r, &store_helper, variant, TYPE_VOID, arguments, 2)
                       : call_helper(r, &load_helper, variant, type, arguments, 1);
    if (r->b->code[call].detail == next)
        name_helper(module, next, place, type);
    return call;
}

Value load_place(Rewriter *r, Place place, Type type) {
    Builder *b = r->b;
    switch (route_for(r->module, place, type)) {
    case ROUTE_HELPER: return call_access_helper(r, place, type, 0);
    case ROUTE_PARTS: return load_parts(r, place, type);
    case ROUTE_BOOLS: return emit_convert(b, load_words(b, place, rows_of(type)), TYPE_BOOL);
    case ROUTE_VIEW: return emit_load(b, emit_view(b, place, type));
    case ROUTE_WORDS:
        return emit_bitcast(b, load_words(b, place, fixed_types[type].size / WORD), type);
    default: return load_small(b, place, type);
    }
}

void store_place(Rewriter *r, Place place, Value value) {
    Builder *b = r->b;
    Type type = type_of(b, value);
    switch (route_for(r->module, place, type)) {
    case ROUTE_HELPER: call_access_helper(r, place, type, value); break;
    case ROUTE_PARTS: store_parts(r, place, value); break;
    case ROUTE_BOOLS: store_words(b, place, emit_convert(b, value, TYPE_U32)); break;
    case ROUTE_VIEW: emit_store(b, emit_view(b, place, type), value); break;
    case ROUTE_WORDS:
        type = VECTOR_TYPE(TYPE_U32, fixed_types[type].size / WORD);
        store_words(b, place, emit_bitcast(b, value, type));
        break;
    default: store_small(b, place, value);
    }
}
