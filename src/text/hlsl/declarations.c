// HLSL's types, structures and module-scope variables.
#include "text/hlsl/parts.h"

#include "lower/hlsl/resources.h"

// ---- Types ----

// A storage buffer is bytes, but for the indices of samplers.
static void print_buffer_type(Printer *p, Type pointer) {
    if (kind_of(p->module, pointee_of(pointer)) == KIND_ARRAY)
        put(p, "StructuredBuffer<uint>");
    else
        put(p, access_of(pointer) & ACCESS_WRITE ? "RWByteAddressBuffer" : "ByteAddressBuffer");
}

void print_hlsl_type(Printer *p, Type type) {
    const TypeInfo *info = type_info(p->module, type);
    if (space_of(type) == SPACE_STORAGE) {
        print_buffer_type(p, type);
    } else if (is_pointer(type)) {
        put(p, space_of(type) == SPACE_HANDLE ? "" : "inout ");
        print_type(p, pointee_of(type));
    } else if (info->kind == KIND_TEXTURE) {
        print_hlsl_texture_type(p, info);
    } else if (info->kind == KIND_SAMPLER) {
        put(p, type == TYPE_SAMPLER ? "SamplerState" : "SamplerComparisonState");
    } else if (info->kind == KIND_ACCELERATION_STRUCTURE || info->kind == KIND_RAY_QUERY) {
        if (((HlslOutput *)p->state)->model.number < 65)
            require_shader_model(p, 65, "a ray query", first_mention(p->module, type));
        put(p, info->kind == KIND_RAY_QUERY ? "RayQuery<RAY_FLAG_NONE>"
                                            : "RaytracingAccelerationStructure");
    } else if (type == TYPE_VOID) {
        put(p, "void");
    } else {
        print_type(p, info->element);
    }
}

void print_hlsl_type_suffix(Printer *p, Type type) {
    if (space_of(type) != SPACE_STORAGE)
        print_array_lengths(p, pointee_of(type));
}

void declare_hlsl_type(Printer *p, Type type) {
    const TypeInfo *info = type_info(p->module, type);
    if (info->kind != KIND_STRUCT)
        return;
    StructRole role = ((const HlslOutput *)p->state)->struct_roles[type - FIRST_TABLE_TYPE];
    separate(p);
    put(p, "struct ");
    put_identifier(p, struct_name(p, type));
    open_block(p);
    for (uint32_t i = 0; i < info->count; i++) {
        const Member *member = &info->members[i];
        begin_line(p);
        if (role)
            print_hlsl_modifiers(p, member->interface, member->type, role);
        print_declaration(p, member->type, member_name(p, type, i));
        if (role)
            print_hlsl_semantic(p, member->interface, role, member->at);
        end_statement(p);
    }
    close_block(p);
    end_statement(p);
}

// ---- Variables ----

static void print_register(Printer *p, const Global *global) {
    char letter = register_letter(p->module, global);
    put_colon(p);
    put(p, "register(");
    put_bytes(p, &letter, 1);
    put_unsigned(p, global->binding);
    if (global->group) {
        put(p, ", space");
        put_unsigned(p, global->group);
    }
    put(p, ")");
}

// A constant buffer's own name is in a namespace apart.
static void declare_constant_buffer(Printer *p, const Global *global, Name name) {
    enum { LARGEST_CONSTANT_BUFFER = 65536 };
    Type type = pointee_of(global->pointer);
    if (type_info(p->module, type)->size > LARGEST_CONSTANT_BUFFER)
        refuse_feature(p->module->context, global->at, "a uniform buffer of more than 64 KiB",
                       "HLSL", NULL);
    put(p, "cbuffer ");
    put_identifier(p, name);
    print_register(p, global);
    put(p, " { ");
    print_declaration(p, type, name);
    put(p, "; }");
}

static void declare_variable(Printer *p, const Global *global, Name name) {
    Space space = space_of(global->pointer);
    if (space != SPACE_PRIVATE && type_has(p->module, pointee_of(global->pointer), HAS_MATRIX))
        ((HlslOutput *)p->state)->has_matrix_in_memory = true;
    if (space == SPACE_UNIFORM || space == SPACE_IMMEDIATE) {
        declare_constant_buffer(p, global, name);
    } else if (global->has_binding) {
        if (global->is_binding_array && !type_info(p->module, pointee_of(global->pointer))->count)
            require_shader_model(p, 60, "a binding array with no length", global->at);
        if ((global->qualifiers & (QUALIFIER_COHERENT | QUALIFIER_VOLATILE)) &&
            register_letter(p->module, global) == 'u')
            put(p, "globallycoherent ");
        print_declaration(p, global->pointer, name);
        print_register(p, global);
    } else {
        put(p, space == SPACE_WORKGROUP ? "groupshared " : "static ");
        print_declaration(p, pointee_of(global->pointer), name);
    }
    if (global->initial.constant) {
        put(p, " = ");
        print_initializer(p, global->initial.constant);
    }
    end_statement(p);
}

void declare_hlsl_globals(Printer *p) {
    for (GlobalId id = 1; id < p->module->globals.count; id++)
        if (space_of(global_at(p->module, id)->pointer) == SPACE_TASK_PAYLOAD)
            declare_payload(p, id);
        else if (p->used_globals[id])
            declare_variable(p, global_at(p->module, id), p->global_names[id]);
    define_size_queries(p);
}
