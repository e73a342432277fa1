// From ids to the IR's values, beyond the short ways in reader.h, and between SPIR-V's integers,
// whose signedness means nothing, and the IR's.
#include "ir/evaluate.h"
#include "spirv/reader.h"

Definition *usable_definition(Reader *r, uint32_t id) {
    Definition *definition = definition_of(r, id);
    uint32_t block = definition->block;
    if (block == r->block || !block)
        return definition;
    if (r->block == NO_BLOCK || !r->block)
        refuse_spirv_id(r, id, "a constant");
    if (block < r->entry_block || block >= r->block_end)
        refuse_spirv(r, "%s belongs to another function", id_text(r, id));
    // What is visible in the IR dominates, unless a CONTINUE has skipped it.
    bool is_visible = is_region_open(r, r->blocks.items[block].region);
    if ((!is_visible || r->in_continuing) && !dominates_here(r, block))
        refuse_spirv(r, "the definition of %s does not dominate this use", id_text(r, id));
    r->has_escapes |= !is_visible;
    return definition;
}

Operand distant_value(Reader *r, uint32_t id) {
    const Definition *definition = definition_of(r, id);
    switch (definition->kind) {
    case ID_VALUE: return (Operand){usable_definition(r, id)->value, definition->type};
    case ID_SPECIAL:
    case ID_EXPRESSION:
    case ID_MATRIX_CONSTANT: {
        Value value = definition->kind == ID_MATRIX_CONSTANT ? read_matrix_constant(r, id)
                                                             : compute_special(r, id);
        return (Operand){value, type_of(&r->b, value)};
    }
    case ID_POINTER: {
        Value pointer = usable_definition(r, id)->value;
        if (space_of(r->b.code[pointer].type) != SPACE_ADDRESS)
            break;
        return (Operand){emit_typed(&r->b, OP_POINTER_TO_ADDRESS, ADDRESS_TYPE, 0, pointer, 0),
                         ADDRESS_TYPE};
    }
    default: break;
    }
    refuse_spirv_id(r, id, "a value");
}

Type addressed_pointer(Reader *r, uint32_t address_type) {
    const Definition *pointee = type_definition(r, pointee_id(r, address_type));
    require_layout(r, pointee);
    if (pointee->traits & (TRAIT_COHERENT | TRAIT_VOLATILE))
        refuse_spirv_feature(r, "coherent or volatile memory behind a buffer address");
    return pointer_to(pointee->value, SPACE_ADDRESS, ACCESS_READ_WRITE);
}

Value distant_pointer(Reader *r, uint32_t id) {
    Definition *definition = definition_of(r, id);
    if (definition->kind == ID_VARIABLE) {
        if (!definition->block)
            ARRAY_PUSH(r->context, &r->mentioned, id);
        definition->block = r->block;
        return definition->value = emit_global(&r->b, definition->global);
    }
    switch (definition->kind) {
    case ID_PRIVATE_QUERY: return private_query_pointer(r, definition);
    case ID_POINTER: return usable_definition(r, id)->value;
    case ID_BUILTIN: return builtin_pointer(r, definition, NO_MEMBER);
    case ID_VALUE: {
        uint32_t type = instruction_of(r, definition)[1];
        if (!(definition_of(r, type)->traits & TRAIT_ADDRESS))
            break;
        Value address = typed_operand(r, id).value;
        return emit_typed(&r->b, OP_ADDRESS_TO_POINTER, addressed_pointer(r, type), 0, address, 0);
    }
    default: break;
    }
    refuse_spirv_id(r, id, "a pointer");
}

Value operand_among(Reader *r, uint32_t index, uint32_t scalars) {
    Operand operand = typed_operand(r, r->in[index]);
    if (UNLIKELY(!is_made_of(operand.type, scalars) || is_matrix(operand.type)))
        refuse_spirv(r, "this instruction cannot take %s, which has the type %s",
                     id_text(r, r->in[index]), type_name(r->module, operand.type));
    return operand.value;
}

static Value converted(Reader *r, Op op, Value value, Type type) {
    if (!is_constant(value))
        return emit_typed(&r->b, op, type, 0, value, 0);
    return evaluate(r->module, &(Application){op, type, 0, &value, 1, span_at(r->b.at)});
}

Value with_signedness(Reader *r, Value value, Type type) {
    Type own = type_of(&r->b, value);
    if (own == type)
        return value;
    if (unsigned_type(own) != unsigned_type(type))
        refuse_spirv_type(r, type, own);
    if (is_constant(value) && is_scalar(type))
        return integer_constant(r->module, type, constant_integer(r->module, value));
    return converted(r, OP_BITCAST, value, type);
}

Value resized_integer(Reader *r, Value value, Type scalar) {
    Type own = type_of(&r->b, value);
    Type type = with_scalar(own, scalar);
    if (!is_made_of(own, INTEGERS) || !is_made_of(scalar, INTEGERS) || !is_scalar(scalar))
        refuse_spirv(r, "this needs integers, and has %s and %s", type_name(r->module, own),
                     type_name(r->module, scalar));
    if (bit_width(own) != bit_width(type))
        value = converted(r, OP_CONVERT, value,
                          own == signed_type(own) ? signed_type(type) : unsigned_type(type));
    return with_signedness(r, value, type);
}
