// Module-scope variables: resources, stage inputs and outputs, and builtins.
#include "spirv/counterparts.h"
#include "spirv/reader.h"

// ---- Builtins ----

// These need no variable of their own in the IR, so each use gets a local one.
static Value computed_builtin(Reader *r, uint32_t builtin) {
    switch (builtin) {
    case SpvBuiltInHelperInvocation: return emit_operation(&r->b, OP_IS_HELPER_INVOCATION, NULL, 0);
    case SpvBuiltInSubgroupEqMask: return emit_subgroup_mask(&r->b, OP_EQUAL);
    case SpvBuiltInSubgroupGeMask: return emit_subgroup_mask(&r->b, OP_GREATER_EQUAL);
    case SpvBuiltInSubgroupGtMask: return emit_subgroup_mask(&r->b, OP_GREATER);
    case SpvBuiltInSubgroupLeMask: return emit_subgroup_mask(&r->b, OP_LESS_EQUAL);
    case SpvBuiltInSubgroupLtMask: return emit_subgroup_mask(&r->b, OP_LESS);
    default:
        refuse_spirv_feature(r, "the builtin %s", enumerant_text(r->context, "BuiltIn", builtin));
    }
}

Definition *store_type_of(Reader *r, const Definition *variable) {
    return type_definition(r, pointee_id(r, instruction_of(r, variable)[1]));
}

uint32_t mesh_length(const Module *module, Type type, Builtin builtin) {
    const TypeInfo *info = type_info(module, type);
    bool is_own_array = builtin == BUILTIN_SAMPLE_MASK || !builtin_table[builtin].type;
    if (info->kind != KIND_ARRAY || (is_own_array && is_scalar(info->element)))
        return 0;
    return info->count;
}

Value builtin_pointer(Reader *r, const Definition *variable, uint32_t member) {
    const Definition *owner = store_type_of(r, variable);
    Type type = owner->value;
    if ((member != NO_MEMBER) != ((owner->traits & TRAIT_BUILTINS) != 0))
        refuse_spirv_feature(r, "this use of a whole block of builtins");
    if (member != NO_MEMBER && kind_of(r->module, type) == KIND_ARRAY)
        owner = type_definition(r, instruction_of(r, owner)[2]);
    Decorations own;
    find_decorations(r, member == NO_MEMBER ? variable : owner, member, &own);
    require_spirv(r, own.present & DECORATION_BIT(BuiltIn), "this member is no builtin");
    Space space = (Space)variable->value;
    Builtin builtin = builtin_from_spirv(own.builtin, space);
    // From SPIR-V 1.6, a volatile one says whether the invocation has been demoted since it began.
    if (!builtin ||
        (builtin == BUILTIN_HELPER_INVOCATION && (own.present & DECORATION_BIT(Volatile)))) {
        Value value = computed_builtin(r, own.builtin);
        return emit_variable(&r->b, 0, type_of(&r->b, value), value);
    }
    uint32_t length = space == SPACE_OUTPUT ? mesh_length(r->module, type, builtin) : 0;
    if (length)
        type = part_type(r->module, type, 0);
    if (member != NO_MEMBER)
        type = part_type(r->module, owner->value, member);
    uint32_t count = type_info(r->module, type)->count;
    GlobalId id = length ? mesh_builtin_variable(r->module, builtin, count, length, r->b.at)
                         : builtin_variable(r->module, builtin, space, count, r->b.at);
    Global *global = global_at(r->module, id);
    if (own.present & DECORATION_BIT(Invariant))
        global->interface.flags |= INTERFACE_INVARIANT;
    Type expected = pointee_of(global->pointer);
    expected = length ? part_type(r->module, expected, 0) : expected;
    if (builtin != BUILTIN_SAMPLE_MASK && builtin != BUILTIN_HIT_VERTICES &&
        unsigned_type(type) != expected)
        refuse_spirv_type(r, expected, type);
    return emit_global(&r->b, id);
}

// ---- Stage inputs and outputs ----

static void check_stage_type(const Reader *r, Type type) {
    require_spirv(r, !type_has(r->module, type, HAS_BOOL | HAS_8_BIT | NOT_CONSTRUCTIBLE),
                  "a stage's input or output cannot have this type");
}

// An output's initial value is stored by the entry point, since entry points share builtins.
static void initialise_builtins(Reader *r, const Definition *variable, Value initial) {
    const Definition *whole = store_type_of(r, variable);
    if (!(whole->traits & TRAIT_BUILTINS)) {
        store_through(r, builtin_pointer(r, variable, NO_MEMBER), initial);
        return;
    }
    for (uint32_t i = 0; i < type_info(r->module, whole->value)->count; i++) {
        Value part = part_of_value(r, initial, i);
        // A zero would bring in a builtin that the shader may never use.
        if (!is_constant(part) || !is_zero_constant(r->module, part))
            store_through(r, builtin_pointer(r, variable, i), part);
    }
}

void mention_interface(Reader *r, uint32_t id) {
    const Definition *variable = definition_of(r, id);
    if (variable->kind < ID_VARIABLE || variable->kind > ID_PRIVATE_QUERY)
        refuse_spirv_id(r, id, "a variable");
    const uint32_t *declaration = instruction_of(r, variable);
    if (declaration[3] == SpvStorageClassTaskPayloadWorkgroupEXT ||
        declaration[3] == SpvStorageClassIncomingRayPayloadKHR) {
        function_at(r->module, r->b.function)->payload = variable->global;
        pointer_of_id(r, id);
    }
    if (declaration[3] != SpvStorageClassOutput)
        return;
    Value initial = declaration[0] >> 16 > 4 ? typed_operand(r, declaration[4]).value : 0;
    if (initial)
        of_type(r, initial, store_type_of(r, variable)->value);
    if (initial && function_at(r->module, r->b.function)->stage == KRAIT_MESH)
        refuse_spirv_feature(r, "an initial value for a mesh shader's output");
    if (variable->kind == ID_BUILTIN && initial)
        initialise_builtins(r, variable, initial);
    else if (initial)
        emit_store(&r->b, pointer_of_id(r, id), initial);
    else if (variable->kind == ID_VARIABLE)
        pointer_of_id(r, id); // The next stage may read it although nothing writes it.
}

// ---- Resources ----

static Type with_texture_access(Reader *r, Type type, Access access) {
    const TypeInfo *info = type_info(r->module, type);
    if (info->kind == KIND_ARRAY) {
        uint32_t count = info->count;
        return array_type(r->module, with_texture_access(r, info->element, access), count, r->b.at);
    }
    if (info->kind != KIND_TEXTURE || !(info->texture.flags & TEXTURE_STORAGE))
        return type;
    Texture texture = info->texture;
    texture.access = (uint8_t)access;
    return texture_type(r->module, info->element, texture);
}

static Type handle_pointer(Reader *r, Type type, uint64_t decorations) {
    require_spirv(r, type_has(r->module, type, HAS_HANDLE) && type != TYPE_RAY_QUERY,
                  "a UniformConstant variable must hold images or samplers");
    Access access = decorations & DECORATION_BIT(NonReadable) ? ACCESS_WRITE : ACCESS_READ_WRITE;
    if (decorations & DECORATION_BIT(NonWritable))
        access = ACCESS_READ;
    return pointer_to(with_texture_access(r, type, access), SPACE_HANDLE, ACCESS_READ);
}

void require_layout(const Reader *r, const Definition *type) {
    require_spirv(r, !(type->traits & TRAIT_NO_LAYOUT),
                  "a buffer's type needs every Offset, ArrayStride and MatrixStride, and no bool");
    require_spirv(r, !(type->traits & TRAIT_OVERLAPS),
                  "a buffer's members must not overlap, and must be aligned to their scalars");
}

static Type buffer_pointer(Reader *r, const Definition *whole, const Definition *block,
                           uint64_t decorations) {
    require_spirv(r, block->traits & (TRAIT_BLOCK | TRAIT_BUFFER_BLOCK),
                  "a buffer's type must be a structure that is decorated as a block");
    require_spirv(r,
                  !(block->traits & TRAIT_BUFFER_BLOCK) || r->in[3] != SpvStorageClassPushConstant,
                  "push constants cannot be a BufferBlock");
    require_layout(r, block);
    bool is_record = r->in[3] == SpvStorageClassShaderRecordBufferKHR;
    if (r->in[3] == SpvStorageClassStorageBuffer ||
        (!is_record && (block->traits & TRAIT_BUFFER_BLOCK))) {
        bool is_read_only =
            (decorations & DECORATION_BIT(NonWritable)) || (block->traits & TRAIT_READ_ONLY);
        return pointer_to(whole->value, SPACE_STORAGE,
                          is_read_only ? ACCESS_READ : ACCESS_READ_WRITE);
    }
    require_spirv(r, !type_has(r->module, block->value, HAS_RUNTIME_SIZE),
                  "only a storage buffer can hold a runtime-sized array");
    Space space = r->in[3] == SpvStorageClassUniform ? SPACE_UNIFORM : SPACE_IMMEDIATE;
    return pointer_to(whole->value, is_record ? SPACE_SHADER_RECORD : space, ACCESS_READ);
}

static void read_resource(Reader *r, Global *global, const Definition *whole,
                          const Decorations *own) {
    const Definition *part = whole;
    global->has_binding =
        r->in[3] != SpvStorageClassPushConstant && r->in[3] != SpvStorageClassShaderRecordBufferKHR;
    global->is_binding_array =
        global->has_binding && kind_of(r->module, whole->value) == KIND_ARRAY;
    if (global->is_binding_array)
        part = type_definition(r, instruction_of(r, whole)[2]);
    if (kind_of(r->module, part->value) == KIND_ARRAY && global->has_binding)
        refuse_spirv_feature(r, "an array of arrays of resources");
    global->pointer = r->in[3] == SpvStorageClassUniformConstant
                          ? handle_pointer(r, whole->value, own->present)
                          : buffer_pointer(r, whole, part, own->present);
    require_spirv(r, !global->has_binding || (own->present & DECORATION_BIT(Binding)),
                  "a resource needs a Binding");
    if ((own->set | own->binding) > INT32_MAX)
        fail(r->context, span_at(r->b.at), "this goes past the limit of %d for a set or binding",
             INT32_MAX);
    global->group = own->set;
    global->binding = own->binding;
    global->attachment = own->attachment;
    if ((own->present & DECORATION_BIT(Coherent)) || (part->traits & TRAIT_COHERENT))
        global->qualifiers |= QUALIFIER_COHERENT;
    if ((own->present & DECORATION_BIT(Volatile)) || (part->traits & TRAIT_VOLATILE))
        global->qualifiers |= QUALIFIER_VOLATILE;
}

// ---- Any variable ----

static void read_plain_variable(Reader *r, Global *global, uint32_t type_id, Space space) {
    Type type = space == SPACE_WORKGROUP ? workgroup_type(r, type_id) : value_type(r, type_id);
    require_spirv(r, !type_has(r->module, type, NOT_CONSTRUCTIBLE & ~HAS_OVERRIDE_SIZE),
                  "a workgroup variable cannot have this type");
    if (definition_of(r, type_id)->traits & TRAIT_BLOCK && space == SPACE_WORKGROUP)
        refuse_spirv_feature(r, "workgroup memory with an explicit layout");
    global->pointer = pointer_to(type, space, ACCESS_READ_WRITE);
    // A workgroup variable's initial value can only be zero, which all of them get.
    if (r->length == 4 || space != SPACE_PRIVATE)
        return;
    Early initial = global->initial = early_operand(r, r->in[4], NO_MEMBER);
    Type found = initial.constant ? constant_at(r->module, initial.constant)->type
                                  : override_at(r->module, initial.override)->type;
    if (found != type)
        refuse_spirv_type(r, type, found);
}

void read_global_variable(Reader *r) {
    const Definition *definition = definition_of(r, r->in[2]);
    uint32_t type_id = pointee_id(r, r->in[1]);
    uint32_t storage = r->in[3];
    require_spirv(r, storage == instruction_of(r, definition_of(r, r->in[1]))[2] && r->length <= 5,
                  "a variable's storage class must be its type's");
    Decorations own;
    find_decorations(r, definition, NO_MEMBER, &own);
    Global global = {name_at_word(r, own.name_word), .at = r->b.at};
    global.qualifiers = definition->flags & FLAG_RELAXED ? QUALIFIER_RELAXED : 0;
    if (storage == SpvStorageClassInput || storage == SpvStorageClassOutput) {
        const Definition *type = type_definition(r, type_id);
        Space space = storage == SpvStorageClassInput ? SPACE_INPUT : SPACE_OUTPUT;
        if ((own.present & DECORATION_BIT(BuiltIn)) || (type->traits & TRAIT_BUILTINS)) {
            define_id(r, r->in[2], ID_BUILTIN, space);
            return;
        }
        read_interface(r, &own, &global.interface);
        global.pointer =
            pointer_to(type->value, space, space == SPACE_INPUT ? ACCESS_READ : ACCESS_READ_WRITE);
        check_stage_type(r, type->value);
    } else if (storage == SpvStorageClassPrivate && definition_of(r, type_id)->kind == ID_TYPE &&
               definition_of(r, type_id)->value == TYPE_RAY_QUERY) {
        define_id(r, r->in[2], ID_PRIVATE_QUERY, 0);
        return;
    } else if (native_space(storage)) {
        read_plain_variable(r, &global, type_id, native_space(storage));
    } else if (storage == SpvStorageClassPrivate || storage == SpvStorageClassWorkgroup) {
        read_plain_variable(r, &global, type_id,
                            storage == SpvStorageClassPrivate ? SPACE_PRIVATE : SPACE_WORKGROUP);
    } else if (storage == SpvStorageClassUniformConstant || storage == SpvStorageClassUniform ||
               storage == SpvStorageClassStorageBuffer || storage == SpvStorageClassPushConstant ||
               storage == SpvStorageClassShaderRecordBufferKHR) {
        read_resource(r, &global, type_definition(r, type_id), &own);
    } else {
        refuse_spirv_feature(r, "a module-scope variable in the storage class %s",
                             enumerant_text(r->context, "StorageClass", storage));
    }
    Definition *variable = define_id(r, r->in[2], ID_VARIABLE, 0);
    variable->global = add_global(r->module, global);
}
