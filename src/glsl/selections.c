// Selecting parts: members, swizzles, elements and `.length()` (GLSL 5.5 to 5.7).
#include "glsl/parser.h"

#include "base/suggest.h"

static bool is_place(Operand operand) {
    return operand.flags & OPERAND_PLACE;
}

static bool has_elements(TypeKind kind) {
    return (kind >= KIND_VECTOR && kind <= KIND_ARRAY) || kind == KIND_COOPERATIVE_MATRIX;
}

static Operand select_element(Parser *p, Operand base, Value index, Type type) {
    if (is_constant(base.value))
        base.value = fold_or_emit(p, OP_ELEMENT, type, 0, base.value, index);
    else
        base.value = emit_element(&p->b, base.value, index);
    base.type = type;
    base.swizzle = 0;
    return base;
}

// ---- Swizzles ----

// A letter's set, from 1, and its component.
#define LETTERS(set, a, b, c, d) \
    [a] = (set) << 2, [b] = (set) << 2 | 1, [c] = (set) << 2 | 2, [d] = (set) << 2 | 3
static const uint8_t swizzle_letters[128] = {
    LETTERS(1, 'x', 'y', 'z', 'w'), LETTERS(2, 'r', 'g', 'b', 'a'), LETTERS(3, 's', 't', 'p', 'q')};

// In terms of the vector beneath any swizzle that `base` has already.
static uint32_t read_swizzle(Parser *p, Operand base, Token field) {
    const NameRecord *name = &p->module->names.records.items[field.value];
    uint32_t set = swizzle_letters[name->head & 127] >> 2;
    uint32_t components = 0;
    for (uint32_t i = 0; i < name->length; i++) {
        uint32_t letter = swizzle_letters[name->text[i] & 127];
        if (!set || letter >> 2 != set || i == 4)
            REFUSE(p, field.at,
                   "%s is not a swizzle: that has up to four letters, all from xyzw, rgba or stpq",
                   glsl_token_text(p->module, field));
        if ((letter & 3) >= rows_of(base.type))
            REFUSE(p, field.at, "%s has no component '%c'", glsl_type_text(p, base.type),
                   name->text[i]);
        components |= (base.swizzle ? swizzle_component(base.swizzle, letter & 3) : letter & 3)
                      << 2 * i;
    }
    return make_swizzle(components, name->length);
}

static Operand select_swizzle(Parser *p, Operand base, Token field) {
    uint32_t swizzle = read_swizzle(p, base, field);
    uint32_t count = swizzle_count(swizzle);
    Type type = VECTOR_TYPE(scalar_of(base.type), count);
    if (is_scalar(base.type))
        return count == 1 ? base
                          : (Operand){emit_splat(&p->b, value_of(p, base), count), type, base.at};
    if (count == 1)
        return select_element(p, base, u32_constant(p->module, swizzle & 3), type);
    if (is_place(base))
        base.swizzle = swizzle == SWIZZLE_IN_ORDER(rows_of(pointee_of(type_of(&p->b, base.value))))
                           ? 0
                           : (uint16_t)swizzle;
    else
        base.value = fold_or_emit(p, OP_SWIZZLE, type, swizzle, base.value, 0);
    base.type = type;
    return base;
}

// ---- Members ----

static Operand follow_reference(Parser *p, Operand base) {
    Builder *b = &p->b;
    StructFacts facts = *glsl_facts(p, base.type);
    if (!facts.target)
        REFUSE(p, base.at, "the block %s has no definition yet", glsl_type_text(p, base.type));
    Value reference = value_of(p, base);
    bool is_fresh = !is_constant(reference) && b->code[reference].op == OP_CONSTRUCT;
    Value address = is_fresh ? b->code[reference].operands[0] : emit_member(b, reference, 0);
    return (Operand){emit_typed(b, OP_ADDRESS_TO_POINTER, facts.target_pointer, 0, address, 0),
                     facts.target, base.at, OPERAND_PLACE};
}

COLD static _Noreturn void refuse_member(Parser *p, Type type, Token field) {
    const NameRecord *records = p->module->names.records.items;
    const TypeInfo *info = type_info(p->module, type);
    Suggestion nearest = start_suggestion(records[field.value].text, records[field.value].length);
    for (uint32_t i = 0; info->kind == KIND_STRUCT && i < info->count; i++)
        consider_name(&nearest, records[info->members[i].name].text,
                      records[info->members[i].name].length);
    REFUSE(p, field.at, "%s has no member %s%s", glsl_type_text(p, type),
           glsl_token_text(p->module, field), suggestion_text(p->context, &nearest));
}

// At least the structure's count of members, if it has no such one.
static uint32_t find_member(Parser *p, Type type, Name name) {
    enum { MOST_SEARCHED = 64 };
    const TypeInfo *info = type_info(p->module, type);
    uint32_t index = 0;
    if (info->count <= MOST_SEARCHED) {
        while (index < info->count && info->members[index].name != name)
            index++;
        return index;
    }
    if (!*glsl_note(p, NOTE_MEMBER, key_pair(type, info->members->name)))
        for (; index < info->count; index++)
            *glsl_note(p, NOTE_MEMBER, key_pair(type, info->members[index].name)) = index + 1;
    return *glsl_note(p, NOTE_MEMBER, key_pair(type, name)) - 1;
}

static Operand select_member(Parser *p, Operand base, Token field) {
    if (glsl_is_reference(p, base.type))
        base = follow_reference(p, base);
    const TypeInfo *info = type_info(p->module, base.type);
    uint32_t index =
        info->kind == KIND_STRUCT ? find_member(p, base.type, field.value) : UINT32_MAX;
    if (index >= info->count)
        refuse_member(p, base.type, field);
    if (base.flags & OPERAND_BUNDLE)
        return glsl_bundle_part(p, base, index);
    base.type = info->members[index].type;
    base.value = is_constant(base.value) ? constant_element(p->module, base.value, index)
                                         : emit_member(&p->b, base.value, index);
    return base;
}

// ---- Lengths ----

// Finding the place of an array of constant length leaves no code, so the result is a constant.
static void drop_place(Parser *p, Value pointer) {
    const Instruction *code = p->b.code;
    while (pointer == p->b.count - 1 &&
           (code[pointer].op == OP_GLOBAL || code[pointer].op == OP_MEMBER_POINTER ||
            code[pointer].op == OP_ELEMENT_POINTER)) {
        p->b.count--;
        pointer = code[pointer].operands[0];
    }
}

static Value length_of(Parser *p, Operand base, Token method) {
    TypeInfo info = *type_info(p->module, base.type);
    if (strcmp(name_text(p->module, method.value), "length") != 0 || !has_elements(info.kind))
        REFUSE(p, method.at, "%s has no method %s", glsl_type_text(p, base.type),
               glsl_token_text(p->module, method));
    if (info.kind == KIND_COOPERATIVE_MATRIX) {
        Value matrix = zero_constant(p->module, base.type);
        Value length = emit_typed(&p->b, OP_COOPERATIVE_LENGTH, TYPE_U32, 0, matrix, 0);
        return emit_convert(&p->b, length, TYPE_I32);
    }
    if (!info.count && !info.count_override) {
        if (p->b.code[base.value].op != OP_MEMBER_POINTER ||
            space_of(type_of(&p->b, base.value)) != SPACE_STORAGE)
            REFUSE(p, method.at,
                   "the length of this array is not known: it was declared without a size");
        return emit_convert(&p->b, emit1(&p->b, OP_ARRAY_LENGTH, base.value), TYPE_I32);
    }
    if (is_place(base))
        drop_place(p, base.value);
    return info.count ? integer_constant(p->module, TYPE_I32, info.count)
                      : glsl_emit_override(p, info.count_override, TYPE_I32);
}

// '.' name ('(' ')')?
Operand glsl_parse_field(Parser *p, Operand base) {
    Token field = expect_identifier(p);
    if (accept_token(p, TOKEN_LEFT_PARENTHESIS)) {
        expect_token(p, TOKEN_RIGHT_PARENTHESIS);
        return (Operand){length_of(p, base, field), TYPE_I32, base.at};
    }
    return is_numeric(base.type) && !is_matrix(base.type) ? select_swizzle(p, base, field)
                                                          : select_member(p, base, field);
}

// ---- Elements ----

static void note_implicit_index(Parser *p, Operand base, Value index) {
    const Instruction *root = &p->b.code[base.value];
    uint32_t number = root->op == OP_GLOBAL ? *glsl_note(p, NOTE_IMPLICIT, root->detail) : 0;
    if (!number)
        return;
    ImplicitArray *array = &p->shader.implicit_arrays.items[number - 1];
    if (is_constant(index))
        array->count = larger_of(array->count, (uint32_t)constant_integer(p->module, index) + 1);
    else
        array->has_variable_index = true;
}

static void check_index(Parser *p, Operand base, Operand index) {
    const TypeInfo *info = type_info(p->module, base.type);
    if (!is_scalar(index.type) || !is_made_of(index.type, INTEGERS))
        REFUSE(p, index.at, "an index must be an integer, not %s", glsl_type_text(p, index.type));
    if (is_constant(index.value) &&
        constant_at(p->module, index.value)->bits >= (info->count ? info->count : INT32_MAX))
        REFUSE(p, index.at, "the index %lld is outside %s",
               (long long)constant_integer(p->module, index.value), glsl_type_text(p, base.type));
    if (!info->count)
        note_implicit_index(p, base, index.value);
}

// An index into a swizzled place picks one of the swizzle's components.
static Value unswizzle_index(Parser *p, uint32_t swizzle, Value index) {
    Value components[4];
    for (uint32_t i = 0; i < swizzle_count(swizzle); i++)
        components[i] = u32_constant(p->module, swizzle_component(swizzle, i));
    Value table = composite_constant(p->module, VECTOR_TYPE(TYPE_U32, swizzle_count(swizzle)),
                                     components, swizzle_count(swizzle));
    return fold_or_emit(p, OP_ELEMENT, TYPE_U32, 0, table, index);
}

// '[' expression ']'
Operand glsl_parse_index(Parser *p, Operand base) {
    TypeKind kind = kind_of(p->module, base.type);
    bool is_reference = glsl_is_reference(p, base.type);
    if (!has_elements(kind) && !is_reference)
        REFUSE(p, p->next[-1].at, "%s cannot be indexed", glsl_type_text(p, base.type));
    Value start = p->b.count;
    uint32_t marks = p->shader.non_uniform_marks;
    uint32_t loose_marks = p->shader.loose_marks;
    Operand index = glsl_parse_expression(p);
    index.value = value_of(p, index);
    expect_token(p, TOKEN_RIGHT_BRACKET);
    if (is_reference)
        return value_operand(
            p, glsl_binary(p, make_token(TOKEN_PLUS, 0, index.at), value_of(p, base), index.value),
            base.at);
    if ((base.flags & OPERAND_BUNDLE) && !(index.value = glsl_settle(p, start, index.value)))
        REFUSE(p, index.at, "an array of structures with samplers in them needs a constant index");
    check_index(p, base, index);
    if (base.flags & OPERAND_BUNDLE)
        return glsl_bundle_part(p, base, (uint32_t)constant_integer(p->module, index.value));
    if (bit_width(index.type) != 32)
        index.value = glsl_convert_scalars(p, index.value, TYPE_U32);
    if (base.swizzle)
        index.value = unswizzle_index(p, base.swizzle, index.value);
    p->b.at = base.at;
    if (kind == KIND_COOPERATIVE_MATRIX && !is_place(base)) // Only a pointer reaches a component.
        base = glsl_place_of_matrix(p, base);
    Operand element =
        select_element(p, base, index.value, type_info(p->module, base.type)->element);
    if (p->shader.non_uniform_marks != marks && is_place(element) &&
        glsl_mark_binding_choice(p, p->b.code, &p->b.code[element.value]))
        p->shader.loose_marks = loose_marks;
    return element;
}
