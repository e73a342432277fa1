// Variables, access chains, loads and stores, and buffer addresses.
#include "spirv/reader.h"

static bool is_stage_pointer(Type pointer) {
    return space_of(pointer) == SPACE_INPUT || space_of(pointer) == SPACE_OUTPUT;
}

// An image's type has the variable's access mode, and a builtin's the IR's signedness. What is
// done with those is checked against the IR's type.
void require_pointer_to(Reader *r, Type pointer, uint32_t type_id) {
    const Definition *declared = definition_of(r, type_id);
    Type pointee = pointee_of(pointer);
    require_spirv(r, is_pointer(pointer), "this must be a pointer");
    if ((declared->kind == ID_TYPE || declared->kind == ID_SPECIAL_ARRAY) &&
        declared->value == pointee)
        return;
    if (type_has(r->module, pointee, HAS_OVERRIDE_SIZE))
        return;
    Type type = type_definition(r, type_id)->value;
    bool may_differ = is_stage_pointer(pointer) || space_of(pointer) == SPACE_HANDLE;
    if (type != pointee && (!may_differ || kind_of(r->module, type) != kind_of(r->module, pointee)))
        refuse_spirv_type(r, type, pointee);
}

static ALWAYS_INLINE void define_pointer(Reader *r, Value pointer) {
    require_pointer_to(r, r->b.code[pointer].type, pointee_id(r, r->in[1]));
    define_id(r, r->in[2], ID_POINTER, pointer);
}

void read_local_variable(Reader *r) {
    require_spirv(r, r->in[3] == SpvStorageClassFunction && r->block == r->entry_block,
                  "a function's variables are in its first block, and in the Function class");
    uint32_t type_id = pointee_id(r, r->in[1]);
    bool is_query = type_definition(r, type_id)->value == TYPE_RAY_QUERY;
    if (is_query)
        note_ray_queries(r->module);
    Type type = is_query ? TYPE_RAY_QUERY : value_type(r, type_id);
    Value initial = r->length > 4 ? operand_of_type(r, r->in[4], type) : 0;
    Name name = name_of_id(r, definition_of(r, r->in[2]));
    define_id(r, r->in[2], ID_POINTER, emit_variable(&r->b, name, type, initial));
}

void copy_pointer(Reader *r) {
    define_pointer(r, pointer_of_id(r, r->in[3]));
}

// ---- Buffer addresses ----

static Value offset_address(Reader *r, Value address, Value index, uint32_t stride) {
    Builder *b = &r->b;
    require_spirv(r, stride && stride <= INT32_MAX, "this pointer type needs an ArrayStride");
    Value offset;
    if (bit_width(type_of(b, index)) == 64) {
        offset =
            emit2(b, OP_MULTIPLY, index, integer_constant(r->module, type_of(b, index), stride));
        offset = emit_bitcast(b, offset, ADDRESS_TYPE);
    } else {
        index = resized_integer(r, index, TYPE_I32);
        Halves bytes = emit_wide_multiply(b, index, integer_constant(r->module, TYPE_I32, stride));
        offset = emit_construct(b, signed_type(ADDRESS_TYPE), (Value[]){bytes.low, bytes.high}, 2);
        offset = emit_bitcast(b, offset, ADDRESS_TYPE);
    }
    Value sum = emit2(b, OP_ADD, address, offset);
    Value low = emit_part(b, sum, 0);
    Value carry = emit_convert(b, emit2(b, OP_LESS, low, emit_part(b, address, 0)), TYPE_U32);
    Value high = emit2(b, OP_ADD, emit_part(b, sum, 1), carry);
    return emit_construct(b, ADDRESS_TYPE, (Value[]){low, high}, 2);
}

// The start of an OpPtrAccessChain: the base, moved by a number of whole elements.
COLD static Value neighbouring_pointer(Reader *r) {
    if (!(definition_of(r, r->in[1])->traits & TRAIT_ADDRESS))
        refuse_spirv_feature(r, "arithmetic on a pointer that is no buffer address");
    Value address = operand_of_type(r, r->in[3], ADDRESS_TYPE);
    uint32_t type = instruction_of(r, definition_of(r, r->in[3]))[1];
    Value index = operand_in_form(r, 4, FORM_SIGNED);
    require_spirv(r, is_scalar(type_of(&r->b, index)), "an index must be a scalar");
    uint32_t stride = decoration_operand(r, definition_of(r, type), SpvDecorationArrayStride);
    address = offset_address(r, address, index, stride);
    return emit_typed(&r->b, OP_ADDRESS_TO_POINTER, addressed_pointer(r, type), 0, address, 0);
}

Value read_address_conversion(Reader *r, bool to_address) {
    Value value = operand_among(r, 3, INTEGERS);
    if (to_address) {
        value = resized_integer(r, operand_in_form(r, 3, FORM_UNSIGNED), TYPE_U64);
        return emit_bitcast(&r->b, of_type(r, value, TYPE_U64), ADDRESS_TYPE);
    }
    value = emit_bitcast(&r->b, of_type(r, value, ADDRESS_TYPE), TYPE_U64);
    return resized_integer(r, value, result_type(r));
}

// ---- Access chains ----

static uint32_t member_index(Reader *r, uint32_t id) {
    const Definition *definition = definition_of_kind(r, id, ID_VALUE, "a constant");
    if (definition->block || (definition->type != TYPE_I32 && definition->type != TYPE_U32))
        refuse_spirv_id(r, id, "a 32-bit integer constant");
    return (uint32_t)constant_integer(r->module, definition->value);
}

static ALWAYS_INLINE Value step_into(Reader *r, Value pointer, uint32_t id) {
    Type type = r->b.code[pointer].type;
    const TypeInfo *info = type_info(r->module, pointee_of(type));
    if (info->kind == KIND_STRUCT) {
        uint32_t index = member_index(r, id);
        require_spirv(r, index < info->count, "the structure has no such member");
        return emit_typed(&r->b, OP_MEMBER_POINTER, with_pointee(type, info->members[index].type),
                          index, pointer, 0);
    }
    require_spirv(r,
                  (info->kind >= KIND_VECTOR && info->kind <= KIND_ARRAY) ||
                      info->kind == KIND_COOPERATIVE_MATRIX,
                  "this access chain has too many indices");
    Type part = with_pointee(type, info->element);
    Value index = index_in_range(r, id, info->count);
    return emit_typed(&r->b, OP_ELEMENT_POINTER, part, 0, pointer, index);
}

static bool is_builtin_block(Reader *r, const Definition *definition) {
    return definition->kind == ID_BUILTIN &&
           (store_type_of(r, definition)->traits & TRAIT_BUILTINS);
}

// In a mesh shader's array of blocks, the member comes after the element.
NEVER_INLINE static Value step_into_builtins(Reader *r, const Definition *base, uint32_t *index) {
    if (kind_of(r->module, store_type_of(r, base)->value) != KIND_ARRAY)
        return builtin_pointer(r, base, member_index(r, r->in[(*index)++]));
    Value array = builtin_pointer(r, base, r->length > 5 ? member_index(r, r->in[5]) : NO_MEMBER);
    *index += 2;
    return step_into(r, array, r->in[4]);
}

void read_access_chain(Reader *r, bool has_element) {
    const Definition *base = definition_of(r, r->in[3]);
    uint32_t index = 4;
    Value pointer;
    if (UNLIKELY(has_element)) {
        pointer = neighbouring_pointer(r);
        index++;
    } else if (is_builtin_block(r, base) && r->length > index) {
        pointer = step_into_builtins(r, base, &index);
    } else {
        pointer = pointer_of_id(r, r->in[3]);
    }
    for (; index < r->length; index++)
        pointer = step_into(r, pointer, r->in[index]);
    define_pointer(r, pointer);
}

Value read_array_length(Reader *r) {
    Value pointer = pointer_of_id(r, r->in[3]);
    Type type = type_of(&r->b, pointer);
    const TypeInfo *info = type_info(r->module, pointee_of(type));
    require_spirv(r,
                  space_of(type) == SPACE_STORAGE && info->kind == KIND_STRUCT &&
                      r->in[4] == info->count - 1,
                  "only the last member of a storage buffer has a length");
    return emit1(&r->b, OP_ARRAY_LENGTH, emit_member(&r->b, pointer, r->in[4]));
}

// ---- Loads and stores ----

// Vulkan's memory model marks each access, and the IR marks the variable. Behind a parameter, that
// could be any.
void qualify_variable(Reader *r, Value pointer, uint32_t qualifiers) {
    Space space = space_of(r->b.code[pointer].type);
    if (space == SPACE_ADDRESS && qualifiers)
        refuse_spirv_feature(r, "coherent or volatile memory behind a buffer address");
    if ((space != SPACE_STORAGE && space != SPACE_HANDLE) || !qualifiers)
        return;
    const Instruction *root = &r->b.code[pointer_root(r->b.code, pointer)];
    if (root->op == OP_GLOBAL) {
        global_at(r->module, root->detail)->qualifiers |= (uint8_t)qualifiers;
        return;
    }
    spend_effort(r, r->module->globals.count);
    for (GlobalId id = 1; id < r->module->globals.count; id++)
        if (space_of(global_at(r->module, id)->pointer) == space)
            global_at(r->module, id)->qualifiers |= (uint8_t)qualifiers;
}

NEVER_INLINE void read_memory_access(Reader *r, Value pointer, uint32_t index) {
    uint32_t access = r->in[index];
    uint32_t shares =
        SpvMemoryAccessMakePointerAvailableMask | SpvMemoryAccessMakePointerVisibleMask;
    qualify_variable(r, pointer,
                     (access & SpvMemoryAccessVolatileMask ? QUALIFIER_VOLATILE : 0) |
                         (access & shares ? QUALIFIER_COHERENT : 0));
}

static ALWAYS_INLINE Value load_through(Reader *r, Value pointer) {
    Type type = pointee_of(r->b.code[pointer].type);
    if (UNLIKELY(!is_numeric(type)) && type_has(r->module, type, NOT_CONSTRUCTIBLE))
        refuse_spirv_feature(r, "loading all of %s", type_name(r->module, type));
    return emit_typed(&r->b, OP_LOAD, type, 0, pointer, 0);
}

static ALWAYS_INLINE void store_operand(Reader *r, Value pointer, Operand stored) {
    Type type = r->b.code[pointer].type;
    require_spirv(r, access_of(type) & ACCESS_WRITE, "this stores to memory that is read-only");
    if (UNLIKELY(stored.type != pointee_of(type)) && is_stage_pointer(type))
        stored.value = copy_logically(r, stored.value, pointee_of(type));
    else
        require_type(r, stored.type, pointee_of(type));
    emit_store(&r->b, pointer, stored.value);
}

NEVER_INLINE void store_through(Reader *r, Value pointer, Value value) {
    store_operand(r, pointer, (Operand){value, type_of(&r->b, value)});
}

static Type builtin_block_type(Reader *r, const Definition *variable) {
    Type type = store_type_of(r, variable)->value;
    if (kind_of(r->module, type) != KIND_STRUCT)
        refuse_spirv_feature(r, "copying a whole array of blocks of builtins");
    return type;
}

COLD static Value load_builtin_block(Reader *r, const Definition *variable) {
    Type type = builtin_block_type(r, variable);
    uint32_t first = r->parts.count;
    for (uint32_t i = 0; i < type_info(r->module, type)->count; i++) {
        Value part = emit_load(&r->b, builtin_pointer(r, variable, i));
        push_part(r, copy_logically(r, part, part_type(r->module, type, i)));
    }
    return emit_parts(r, OP_CONSTRUCT, type, 0, first);
}

COLD static void store_builtin_block(Reader *r, const Definition *variable, Value value) {
    Type type = builtin_block_type(r, variable);
    of_type(r, value, type);
    for (uint32_t i = 0; i < type_info(r->module, type)->count; i++) {
        Value part = part_of_value(r, value, i);
        store_through(r, builtin_pointer(r, variable, i), part);
    }
}

Value read_load(Reader *r) {
    if (UNLIKELY(is_builtin_block(r, definition_of(r, r->in[3]))))
        return load_builtin_block(r, definition_of(r, r->in[3]));
    Value pointer = pointer_of_id(r, r->in[3]);
    Type type = r->b.code[pointer].type;
    if (space_of(type) == SPACE_HANDLE) {
        require_pointer_to(r, type, r->in[1]);
        r->b.code[pointer].flags |= r->b.flags & FLAG_NON_UNIFORM;
        define_id(r, r->in[2], ID_HANDLE, pointer);
        return 0;
    }
    if (UNLIKELY(r->length > 4))
        read_memory_access(r, pointer, 4);
    Value value = load_through(r, pointer);
    if (UNLIKELY(pointee_of(type) != result_type(r)) && is_stage_pointer(type))
        return copy_logically(r, value, value_type(r, r->in[1]));
    return value;
}

void read_store(Reader *r) {
    Operand stored = typed_operand(r, r->in[2]);
    if (UNLIKELY(is_builtin_block(r, definition_of(r, r->in[1])))) {
        store_builtin_block(r, definition_of(r, r->in[1]), stored.value);
        return;
    }
    Value pointer = pointer_of_id(r, r->in[1]);
    if (UNLIKELY(r->length > 3))
        read_memory_access(r, pointer, 3);
    store_operand(r, pointer, stored);
}

// The source's access operands, if it has its own, follow the target's. Taking it as coherent
// whenever there may be such is simpler than finding them, and never wrong.
void read_copy_memory(Reader *r) {
    Value target = pointer_of_id(r, r->in[1]);
    Value source = pointer_of_id(r, r->in[2]);
    if (r->length > 3) {
        read_memory_access(r, target, 3);
        read_memory_access(r, source, 3);
    }
    if (r->length > 4 && space_of(r->b.code[source].type) == SPACE_STORAGE)
        qualify_variable(r, source, QUALIFIER_COHERENT);
    Value value = load_through(r, source);
    Type type = pointee_of(r->b.code[target].type);
    store_through(r, target,
                  is_stage_pointer(r->b.code[source].type) ? copy_logically(r, value, type)
                                                           : value);
}
