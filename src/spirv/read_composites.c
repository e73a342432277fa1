// Making composites and taking them apart.
#include "spirv/reader.h"

// A composite with more parts than this is changed in a variable, and not made anew.
enum { MOST_REBUILT_PARTS = 8 };

static bool is_composite(const TypeInfo *info) {
    return info->kind >= KIND_VECTOR && info->kind <= KIND_STRUCT;
}

static ALWAYS_INLINE Type checked_part_type(const Reader *r, Type type, uint32_t index) {
    const TypeInfo *info = type_info(r->module, type);
    if (UNLIKELY(!is_composite(info) || index >= info->count))
        refuse_spirv(r, "%s has no part %u", type_name(r->module, type), index);
    return info->kind == KIND_STRUCT ? info->members[index].type : info->element;
}

static ALWAYS_INLINE Operand part_of_operand(Reader *r, Operand whole, uint32_t index) {
    bool is_component = is_vector(whole.type) && index < rows_of(whole.type);
    Type type = is_component ? scalar_of(whole.type) : checked_part_type(r, whole.type, index);
    if (UNLIKELY(is_constant(whole.value)))
        return (Operand){constant_element(r->module, whole.value, index), type};
    if (!is_component && kind_of(r->module, whole.type) == KIND_STRUCT)
        return (Operand){emit_typed(&r->b, OP_MEMBER, type, index, whole.value, 0), type};
    Value position = index_constant(r, index);
    return (Operand){emit_typed(&r->b, OP_ELEMENT, type, 0, whole.value, position), type};
}

NEVER_INLINE Value part_of_value(Reader *r, Value composite, uint32_t index) {
    return part_of_operand(r, (Operand){composite, type_of(&r->b, composite)}, index).value;
}

// An index out of range is valid SPIR-V for as long as it never runs, but is an error in WGSL.
Value index_in_range(Reader *r, uint32_t id, uint32_t count) {
    Operand index = typed_operand(r, id);
    bool is_plain = index.type == TYPE_I32 || index.type == TYPE_U32;
    require_spirv(r, is_plain || (is_scalar(index.type) && is_made_of(index.type, INTEGERS)),
                  "an index must be an integer");
    if (!is_constant(index.value))
        return is_plain ? index.value : resized_integer(r, index.value, TYPE_I32);
    uint64_t number = constant_at(r->module, index.value)->bits;
    if (number > (count ? count - 1 : INT32_MAX))
        return index_constant(r, 0);
    return is_plain ? index.value : index_constant(r, (uint32_t)number);
}

static Value make_composite(Reader *r, Type type, const Value *parts, uint32_t count) {
    Value common_bits = parts[0];
    Value differences = 0;
    for (uint32_t i = 1; i < count; i++) {
        common_bits &= parts[i];
        differences |= parts[i] ^ parts[0];
    }
    bool has_each = count == type_info(r->module, type)->count;
    if (is_constant(common_bits) && has_each)
        return composite_constant(r->module, type, parts, count);
    bool is_splat = !differences && has_each && is_vector(type);
    return emit_list(&r->b, OP_CONSTRUCT, type, 0, parts, is_splat ? 1 : count);
}

// From the reader's `parts`, which it pops.
static Value finish_composite(Reader *r, Type type, uint32_t first) {
    uint32_t count = r->parts.count - first;
    r->parts.count = first;
    return make_composite(r, type, r->parts.items + first, count);
}

typedef struct VectorParts {
    Value items[4];
    uint32_t count;
} VectorParts;

// Adds components of a vector, as one part or as constants.
static void add_components(Reader *r, VectorParts *parts, Value vector, uint32_t components,
                           uint32_t count) {
    uint32_t swizzle = make_swizzle(components, count);
    if (is_constant(vector) || count <= 1) {
        for (uint32_t i = 0; i < count; i++)
            parts->items[parts->count++] = part_of_value(r, vector, swizzle_component(swizzle, i));
        return;
    }
    Type type = r->b.code[vector].type;
    if (swizzle != SWIZZLE_IN_ORDER(rows_of(type)))
        vector =
            emit_typed(&r->b, OP_SWIZZLE, VECTOR_TYPE(scalar_of(type), count), swizzle, vector, 0);
    parts->items[parts->count++] = vector;
}

static Value make_vector(Reader *r, Type type, const VectorParts *parts) {
    return parts->count == 1 ? parts->items[0]
                             : make_composite(r, type, parts->items, parts->count);
}

// The vector that a value is a fixed component of, or zero.
static ALWAYS_INLINE Value vector_behind(const Reader *r, Value value) {
    const Instruction *element = &r->b.code[is_constant(value) ? 0 : value];
    bool is_fixed = element->op == OP_ELEMENT && is_constant(element->operands[1]);
    return is_fixed && is_vector(type_of(&r->b, element->operands[0])) ? element->operands[0] : 0;
}

static uint32_t component_of(const Reader *r, Value element) {
    return (uint32_t)constant_integer(r->module, r->b.code[element].operands[1]);
}

// glslang and DXC take a vector apart to put it in a longer one: vec4(p.x, p.y, p.z, 1).
static Value join_components(Reader *r, Type type, const Value *given, uint32_t count) {
    Value vectors[5] = {vector_behind(r, given[0])};
    bool has_run = false;
    for (uint32_t i = 1; i < count; i++) {
        vectors[i] = vector_behind(r, given[i]);
        has_run |= (vectors[i] != 0) & (vectors[i] == vectors[i - 1]);
    }
    if (!has_run && count > 1)
        return make_composite(r, type, given, count);
    VectorParts parts = {0};
    for (uint32_t i = 0, end = 1; i < count; i = end++) {
        while (vectors[end] == vectors[i] && vectors[i] && given[end] != given[i])
            end++;
        if (end == i + 1) {
            parts.items[parts.count++] = given[i];
            continue;
        }
        uint32_t components = 0;
        for (uint32_t j = end; j-- > i;)
            components = components << 2 | component_of(r, given[j]);
        add_components(r, &parts, vectors[i], components, end - i);
    }
    return make_vector(r, type, &parts);
}

// Slang takes a stored matrix apart, scalar by scalar, to transpose it. Zero if this is not that.
static Value as_transpose(Reader *r, Type type, const Value *columns) {
    Value rows[4];
    Type transposed = transposed_type(type);
    for (uint32_t i = 0; i < columns_of(type); i++) {
        const Instruction *column = &r->b.code[is_constant(columns[i]) ? 0 : columns[i]];
        if (column->op != OP_CONSTRUCT || column->count != rows_of(type) || column->flags)
            return 0;
        for (uint32_t j = 0; j < column->count; j++) {
            Value row = vector_behind(r, column->operands[j]);
            if (!row || (i && row != rows[j]) || component_of(r, column->operands[j]) != i ||
                rows_of(type_of(&r->b, row)) != columns_of(type))
                return 0;
            rows[j] = row;
        }
    }
    Value matrix = emit_construct(&r->b, transposed, rows, rows_of(type));
    return emit_typed(&r->b, OP_TRANSPOSE, type, 0, matrix, 0);
}

Value read_composite_construct(Reader *r) {
    Type type = value_type(r, r->in[1]);
    Type scalar = is_vector(type) ? scalar_of(type) : 0;
    uint32_t first = r->parts.count;
    uint32_t count = r->length - 3;
    uint32_t filled = 0;
    if (!count && kind_of(r->module, type) == KIND_STRUCT)
        return zero_constant(r->module, type);
    for (uint32_t i = 0; i < count; i++) {
        Operand part = typed_operand(r, r->in[3 + i]);
        if (scalar && part.type - scalar < 4) // That scalar, or a vector of it.
            filled += rows_of(part.type);
        else
            require_type(r, part.type, checked_part_type(r, type, filled++));
        push_part(r, part.value);
    }
    require_spirv(r, filled == type_info(r->module, type)->count && count,
                  "the operands do not make up the whole composite");
    r->parts.count = first;
    const Value *parts = r->parts.items + first;
    if (scalar)
        return join_components(r, type, parts, count);
    Value transpose = is_matrix(type) ? as_transpose(r, type, parts) : 0;
    return transpose ? transpose : make_composite(r, type, parts, count);
}

COLD static void extract_handle(Reader *r) {
    Value array = usable_definition(r, r->in[3])->value;
    require_spirv(r, r->length == 5, "an array of images or samplers takes one index");
    checked_part_type(r, pointee_of(type_of(&r->b, array)), r->in[4]);
    define_id(r, r->in[2], ID_HANDLE, emit_part(&r->b, array, r->in[4]));
}

Value read_composite_extract(Reader *r) {
    if (UNLIKELY(definition_of(r, r->in[3])->kind == ID_HANDLE)) {
        extract_handle(r);
        return 0;
    }
    Operand part = typed_operand(r, r->in[3]);
    if (r->length == 5)
        return part_of_operand(r, part, r->in[4]).value;
    for (uint32_t i = 4; i < r->length; i++)
        part.value = part_of_value(r, part.value, r->in[i]);
    return part.value;
}

// ---- Vectors ----

Value read_vector_shuffle(Reader *r) {
    Type type = result_type(r);
    Value sources[2];
    uint32_t sizes[2];
    for (uint32_t i = 0; i < 2; i++) {
        Operand source = typed_operand(r, r->in[3 + i]);
        require_spirv(r, is_vector(source.type) && scalar_of(source.type) == scalar_of(type),
                      "a shuffle takes vectors of its result's scalar");
        sources[i] = source.value;
        sizes[i] = rows_of(source.type);
    }
    require_spirv(r, is_vector(type) && rows_of(type) == r->length - 5,
                  "a shuffle has one index for each component of its result");
    VectorParts parts = {0};
    Value source = sources[0]; // Of the current run of components.
    uint32_t components = 0;
    uint32_t count = 0;
    for (uint32_t i = 5; i < r->length; i++) {
        uint32_t index = r->in[i] == UINT32_MAX ? 0 : r->in[i]; // Undefined.
        require_spirv(r, index < sizes[0] + sizes[1], "a shuffle's index is out of range");
        bool is_second = index >= sizes[0];
        if (sources[is_second] != source) {
            add_components(r, &parts, source, components, count);
            source = sources[is_second];
            components = count = 0;
        }
        components |= (is_second ? index - sizes[0] : index) << 2 * count++;
    }
    add_components(r, &parts, source, components, count);
    return make_vector(r, type, &parts);
}

// ---- Inserting ----

static Value with_component(Reader *r, Value vector, uint32_t index, Value component) {
    Type type = type_of(&r->b, vector);
    uint32_t after = (SWIZZLE_IN_ORDER(rows_of(type)) & 255) >> 2 * (index + 1);
    VectorParts parts = {0};
    add_components(r, &parts, vector, SWIZZLE_IN_ORDER(index) & 255, index);
    parts.items[parts.count++] = component;
    add_components(r, &parts, vector, after, rows_of(type) - index - 1);
    return make_vector(r, type, &parts);
}

static Value insert_in_variable(Reader *r, Value whole, uint32_t index, Value part) {
    Value variable = emit_variable(&r->b, 0, type_of(&r->b, whole), whole);
    emit_store(&r->b, emit_part(&r->b, variable, index), part);
    return emit_load(&r->b, variable);
}

// `word` is that of the next index.
static Value insert_part(Reader *r, Value whole, uint32_t word, Value object) {
    Type type = type_of(&r->b, whole);
    uint32_t index = r->in[word];
    Type replaced = checked_part_type(r, type, index);
    Value part = word + 1 == r->length
                     ? of_type(r, object, replaced)
                     : insert_part(r, part_of_value(r, whole, index), word + 1, object);
    if (is_vector(type))
        return with_component(r, whole, index, part);
    uint32_t count = type_info(r->module, type)->count;
    if (count > MOST_REBUILT_PARTS && r->block != NO_BLOCK)
        return insert_in_variable(r, whole, index, part);
    spend_effort(r, count);
    uint32_t first = r->parts.count;
    for (uint32_t i = 0; i < count; i++)
        push_part(r, i == index ? part : part_of_value(r, whole, i));
    return finish_composite(r, type, first);
}

Value read_composite_insert(Reader *r) {
    Value object = operand_at(r, 3);
    require_spirv(r, r->length > 5, "an insertion needs an index");
    return insert_part(r, operand_at(r, 4), 5, object);
}

Value read_dynamic_component(Reader *r, bool inserts) {
    Value vector = operand_at(r, 3);
    Type type = type_of(&r->b, vector);
    require_spirv(r, is_vector(type), "this instruction takes a vector");
    Value index = index_in_range(r, r->in[inserts ? 5 : 4], rows_of(type));
    if (!inserts)
        return emit_element(&r->b, vector, index);
    Value component = operand_of_type(r, r->in[4], scalar_of(type));
    Value variable = emit_variable(&r->b, 0, type, vector);
    emit_store(&r->b, emit_element(&r->b, variable, index), component);
    return emit_load(&r->b, variable);
}

// ---- Whole values ----

Value read_select(Reader *r) {
    Type type = value_type(r, r->in[1]);
    Value condition = operand_among(r, 3, BOOLS);
    Value if_true = operand_of_type(r, r->in[4], type);
    Value if_false = operand_of_type(r, r->in[5], type);
    if (is_scalar(type) || is_vector(type))
        return emit3(&r->b, OP_SELECT, if_false, if_true, condition);
    if (r->block == NO_BLOCK)
        refuse_spirv_feature(r, "choosing a composite by a specialisation constant");
    emit_typed(&r->b, OP_IF, TYPE_VOID, SHAPE_CHOICE, of_type(r, condition, TYPE_BOOL), 0);
    emit_statement(&r->b, OP_ELSE, if_true);
    return emit_typed(&r->b, OP_END_IF, type, 0, if_false, 0);
}

static Value copy_array_in_loop(Reader *r, Value array, Type type) {
    Builder *b = &r->b;
    Value source = emit_variable(b, 0, type_of(b, array), array);
    Value copy = emit_variable(b, 0, type, 0);
    Value zero = index_constant(r, 0);
    Value end = index_constant(r, type_info(r->module, type)->count);
    CountedLoop loop = begin_counted_loop(b, zero, end, index_constant(r, 1));
    Value element = emit_load(b, emit_element(b, source, loop.index));
    element = copy_logically(r, element, part_type(r->module, type, 0));
    emit_store(b, emit_element(b, copy, loop.index), element);
    end_counted_loop(b, loop);
    return emit_load(b, copy);
}

// Between types that differ in layout or, for a builtin, in signedness.
Value copy_logically(Reader *r, Value value, Type type) {
    Type own = type_of(&r->b, value);
    if (own == type || is_numeric(own))
        return with_signedness(r, value, type);
    TypeKind kind = kind_of(r->module, type);
    uint32_t count = type_info(r->module, type)->count;
    if (kind != kind_of(r->module, own) || count != type_info(r->module, own)->count)
        refuse_spirv_type(r, type, own);
    if (kind == KIND_ARRAY && count > MOST_REBUILT_PARTS)
        return copy_array_in_loop(r, value, type);
    uint32_t first = r->parts.count;
    for (uint32_t i = 0; i < count; i++) {
        spend_effort(r, 1);
        push_part(r, copy_logically(r, part_of_value(r, value, i), part_type(r->module, type, i)));
    }
    return finish_composite(r, type, first);
}
