// Variables at global scope: private and shared ones, resources, and stage inputs and outputs.
#include "glsl/parser.h"

enum { MOST_LINKED_VARIABLES = 4096 };

static GlobalId add_linked(Parser *p, Global global, Name link_name, Type type) {
    if (p->linked.count == MOST_LINKED_VARIABLES)
        REFUSE(p, global.at, "there can be at most %d resources, inputs and outputs",
               MOST_LINKED_VARIABLES);
    GlobalId id = add_global(p->module, global);
    ARRAY_PUSH(p->context, &p->linked, (Linked){link_name, id, type, p->shader.stage});
    return id;
}

void glsl_add_implicit_array(Parser *p, GlobalId id) {
    ARRAY_PUSH(p->context, &p->shader.implicit_arrays, (ImplicitArray){id});
    *glsl_note(p, NOTE_IMPLICIT, id) = p->shader.implicit_arrays.count;
}

static void note_if_unsized(Parser *p, GlobalId id) {
    const Global *global = global_at(p->module, id);
    const TypeInfo *info = type_info(p->module, pointee_of(global->pointer));
    if (info->kind == KIND_ARRAY && is_unsized(p->module, info->element))
        REFUSE(p, global->at, "only the first size of an array can be left out");
    if (is_unsized(p->module, pointee_of(global->pointer)))
        glsl_add_implicit_array(p, id);
}

// ---- Stage inputs and outputs ----

static bool needs_flat(const Module *module, Type type) {
    const TypeInfo *info = type_info(module, glsl_innermost(module, type));
    for (uint32_t i = 0; info->kind == KIND_STRUCT && i < info->count; i++)
        if (!info->members[i].interface.interpolation && needs_flat(module, info->members[i].type))
            return true;
    return info->kind != KIND_STRUCT &&
           (!is_made_of(glsl_innermost(module, type), FLOATS) || (info->flags & HAS_64_BIT));
}

static uint8_t checked_component(Parser *p, const Qualifiers *qualifiers, Type type, uint32_t at) {
    if (!has_layout(qualifiers, LAYOUT_COMPONENT))
        return 0;
    Type part = glsl_innermost(p->module, type);
    uint32_t first = qualifiers->values[LAYOUT_COMPONENT];
    uint32_t width = type_has(p->module, part, HAS_64_BIT) ? 2 : 1;
    if (!is_numeric(part) || is_matrix(part) || first % width || first + rows_of(part) * width > 4)
        REFUSE(p, at, "%s cannot start at component %u", glsl_type_text(p, type), first);
    return (uint8_t)first;
}

Interface glsl_interface(Parser *p, const Qualifiers *qualifiers, Type type, uint32_t at) {
    uint32_t words = qualifiers->words;
    Interface interface = {.location = layout_or(qualifiers, LAYOUT_LOCATION, 0)};
    interface.component = checked_component(p, qualifiers, type, at);
    if (has_layout(qualifiers, LAYOUT_LOCATION))
        interface.flags |= INTERFACE_LOCATION;
    if (layout_or(qualifiers, LAYOUT_INDEX, 0))
        interface.flags |= INTERFACE_BLEND_SOURCE_1;
    if (words & WORD_PER_PRIMITIVE)
        interface.flags |= INTERFACE_PER_PRIMITIVE;
    if (words & WORD_PER_VERTEX)
        interface.flags |= INTERFACE_PER_VERTEX;
    if (words & (WORD_FLAT | WORD_NOPERSPECTIVE))
        interface.interpolation = words & WORD_FLAT ? INTERPOLATION_FLAT : INTERPOLATION_LINEAR;
    if ((words & SAMPLING_WORDS) && !(words & WORD_FLAT)) {
        interface.sampling = words & WORD_SAMPLE ? SAMPLING_SAMPLE : SAMPLING_CENTROID;
        interface.interpolation =
            words & WORD_NOPERSPECTIVE ? INTERPOLATION_LINEAR : INTERPOLATION_PERSPECTIVE;
    }
    return interface;
}

static void check_stage_variable(Parser *p, const Qualifiers *qualifiers, Type type, uint32_t at) {
    krait_stage stage = p->shader.stage;
    bool is_fragment = stage == KRAIT_FRAGMENT;
    bool is_output = qualifiers->words & WORD_OUT;
    bool is_varying = is_fragment != is_output;
    const char *what = is_output ? "this stage's output" : "this stage's input";
    if (stage > KRAIT_FRAGMENT && !(stage == KRAIT_MESH && is_output))
        REFUSE(p, at, "%s shaders have no %s of their own", stage_names[stage],
               is_output ? "outputs" : "inputs");
    if (stage == KRAIT_VERTEX)
        allow_qualifiers(p, qualifiers, ~(uint32_t)WORD_PER_PRIMITIVE, UINT32_MAX, what);
    allow_qualifiers(
        p, qualifiers,
        (is_output ? WORD_OUT | WORD_INVARIANT : WORD_IN) | (is_varying ? STAGE_WORDS : 0),
        STAGE_LAYOUTS | (is_fragment && is_output ? LAYOUT_BIT(LAYOUT_INDEX) : 0), what);
    Type part = glsl_innermost(p->module, type);
    if (type_has(p->module, type, HAS_BOOL | HAS_HANDLE | HAS_8_BIT) ||
        (!is_varying && !is_fragment && !is_numeric(part)) ||
        (is_fragment && is_output && type_has(p->module, type, HAS_MATRIX | HAS_64_BIT)))
        REFUSE(p, at, "%s cannot be %s", what, glsl_type_text(p, type));
    if (is_fragment && !is_output &&
        !(qualifiers->words & (WORD_FLAT | WORD_PER_VERTEX | WORD_PER_PRIMITIVE)) &&
        needs_flat(p->module, type))
        REFUSE(p, at, "%s with integers or doubles must be 'flat'", what);
    if ((qualifiers->words & WORD_PER_VERTEX) &&
        (!is_fragment || kind_of(p->module, type) != KIND_ARRAY))
        REFUSE(p, at, "only an array that is a fragment shader's input can be 'pervertexEXT'");
}

static Type mesh_output_type(Parser *p, const Qualifiers *qualifiers, Type type, uint32_t at) {
    TypeInfo info = *type_info(p->module, type);
    uint32_t length = glsl_mesh_length(p, qualifiers->words & WORD_PER_PRIMITIVE, at);
    if (info.kind != KIND_ARRAY || (info.count && info.count != length))
        REFUSE(p, at, "this output of a mesh shader must be an array of %u, or without a size",
               length);
    return array_type(p->module, info.element, length, at);
}

// The global comes with its store type in place of its pointer's.
GlobalId glsl_add_stage_variable(Parser *p, const Qualifiers *qualifiers, Global global,
                                 Name link_name) {
    Type type = global.pointer;
    check_stage_variable(p, qualifiers, type, global.at);
    if ((qualifiers->words & WORD_PER_VERTEX) && is_unsized(p->module, type))
        type = array_type(p->module, type_info(p->module, type)->element, 3, global.at);
    if (p->shader.stage == KRAIT_MESH)
        type = mesh_output_type(p, qualifiers, type, global.at);
    bool is_output = qualifiers->words & WORD_OUT;
    global.pointer = pointer_to(type, is_output ? SPACE_OUTPUT : SPACE_INPUT,
                                is_output ? ACCESS_READ_WRITE : ACCESS_READ);
    global.interface = glsl_interface(p, qualifiers, type, global.at);
    GlobalId id = add_linked(p, global, link_name, type);
    note_if_unsized(p, id);
    return id;
}

// ---- Resources ----

// The same resource as an earlier stage declared it, or zero. With a binding, its name is no
// matter.
static GlobalId shared_resource(Parser *p, const Global *global, Name link_name, Type type) {
    for (uint32_t i = 0; i < p->linked.count && p->linked.items[i].stage != p->shader.stage; i++) {
        const Linked *linked = &p->linked.items[i];
        Global *earlier = global_at(p->module, linked->global);
        if (linked->name != link_name || space_of(earlier->pointer) != space_of(global->pointer))
            continue;
        bool is_same = linked->type == type && earlier->pointer == global->pointer &&
                       !is_unsized(p->module, type);
        if ((earlier->has_binding && global->has_binding) ||
            space_of(global->pointer) == SPACE_IMMEDIATE)
            return is_same && earlier->group == global->group && earlier->binding == global->binding
                       ? linked->global
                       : 0;
        if (!is_same)
            REFUSE(p, global->at, "another stage declares '%s' differently",
                   name_text(p->module, link_name));
        if (global->has_binding)
            *earlier = *global;
        return linked->global;
    }
    return 0;
}

GlobalId glsl_add_resource(Parser *p, const Qualifiers *qualifiers, Global global, Name link_name,
                           Type type) {
    global.has_binding = has_layout(qualifiers, LAYOUT_BINDING);
    p->lacks_bindings |= !global.has_binding && space_of(global.pointer) != SPACE_IMMEDIATE;
    global.group = layout_or(qualifiers, LAYOUT_SET, 0);
    global.binding = layout_or(qualifiers, LAYOUT_BINDING, 0);
    global.qualifiers = (qualifiers->words & WORD_COHERENT ? QUALIFIER_COHERENT : 0) |
                        (qualifiers->words & WORD_VOLATILE ? QUALIFIER_VOLATILE : 0);
    global.is_binding_array = kind_of(p->module, type) == KIND_ARRAY;
    if (global.is_binding_array &&
        kind_of(p->module, type_info(p->module, type)->element) == KIND_ARRAY)
        REFUSE(p, global.at, "an array of resources can have only one dimension");
    GlobalId id = p->is_program ? shared_resource(p, &global, link_name, type) : 0;
    if (!id)
        note_if_unsized(p, id = add_linked(p, global, link_name, type));
    return id;
}

GlobalId glsl_add_handle(Parser *p, const Qualifiers *qualifiers, Token name, Type type) {
    const TypeInfo *info = type_info(p->module, glsl_innermost(p->module, type));
    bool is_attachment = info->kind == KIND_TEXTURE && (info->texture.flags & TEXTURE_SUBPASS);
    if (is_attachment != has_layout(qualifiers, LAYOUT_ATTACHMENT) ||
        (is_attachment && p->shader.stage != KRAIT_FRAGMENT))
        REFUSE(p, name.at,
               "a subpass input is for fragment shaders, and needs an input_attachment_index, "
               "which nothing else has");
    Global global = {name.value, pointer_to(type, SPACE_HANDLE, ACCESS_READ), name.at};
    global.attachment = layout_or(qualifiers, LAYOUT_ATTACHMENT, 0);
    return glsl_add_resource(p, qualifiers, global, name.value, type);
}

static void declare_uniform(Parser *p, const Qualifiers *qualifiers, Token name, Type type) {
    enum {
        HANDLE_LAYOUTS = BINDING_LAYOUTS | LAYOUT_BIT(LAYOUT_FORMAT) | LAYOUT_BIT(LAYOUT_ATTACHMENT)
    };
    bool has_handle = type_has(p->module, type, HAS_HANDLE);
    bool is_handle = has_handle && !is_bundle_type(p->module, type);
    allow_qualifiers(p, qualifiers, WORD_UNIFORM | (is_handle ? MEMORY_WORDS : 0),
                     LAYOUT_BIT(LAYOUT_LOCATION) | (is_handle ? HANDLE_LAYOUTS : 0),
                     is_handle ? "a texture or sampler" : "a uniform outside a block");
    if (is_handle) {
        type = glsl_qualify_image(p, type, qualifiers);
        glsl_declare(p, name, SYMBOL_GLOBAL, type, glsl_add_handle(p, qualifiers, name, type))
            ->flags = OPERAND_PLACE;
    } else if (has_handle) {
        glsl_declare_bundle(p, qualifiers, name, type);
    } else {
        Symbol *symbol = glsl_declare(p, name, SYMBOL_LOOSE, type, 0);
        symbol->member = glsl_add_loose_uniform(p, name, type);
        symbol->flags = OPERAND_PLACE;
    }
}

// ---- Any of them ----

static void declare_plain(Parser *p, const Qualifiers *qualifiers, Token name, Type type,
                          Value initial) {
    bool is_shared = qualifiers->words & WORD_SHARED;
    allow_qualifiers(p, qualifiers,
                     is_shared ? WORD_SHARED | WORD_COHERENT | WORD_VOLATILE : WORD_CONST, 0,
                     is_shared ? "a shared variable" : "a global variable");
    if (type_has(p->module, type, HAS_HANDLE))
        REFUSE(p, name.at, "a variable of type %s must be uniform", glsl_type_text(p, type));
    if (is_shared && !has_workgroups(p->shader.stage))
        REFUSE(p, name.at, "only compute shaders have shared variables");
    if (is_shared && initial && !(is_constant(initial) && is_zero_constant(p->module, initial)))
        REFUSE(p, name.at, "a shared variable cannot have an initial value other than zero");
    Global global = {
        name.value,
        pointer_to(type, is_shared ? SPACE_WORKGROUP : SPACE_PRIVATE, ACCESS_READ_WRITE), name.at};
    global.initial.constant = is_constant(initial) && !is_shared ? initial : 0;
    GlobalId id = add_global(p->module, global);
    if (initial && !is_constant(initial))
        emit_store(&p->b, emit_global(&p->b, id), initial);
    note_if_unsized(p, id);
    glsl_declare(p, name, SYMBOL_GLOBAL, type, id)->flags =
        OPERAND_PLACE | (qualifiers->words & WORD_CONST ? OPERAND_READ_ONLY : 0);
}

void glsl_declare_global(Parser *p, const Qualifiers *qualifiers, Token name, Type type,
                         Value initial) {
    uint32_t words = qualifiers->words;
    if (initial && (words & (WORD_IN | WORD_OUT | WORD_PAYLOAD)))
        REFUSE(p, name.at, "an input or output cannot have an initial value");
    if (initial && (words & WORD_UNIFORM))
        report(p->context, KRAIT_WARNING, span_at(name.at),
               "the initial value of a uniform is not kept: the host must write it to the buffer");
    if (type == TYPE_RAY_QUERY)
        REFUSE(p, name.at, "a ray query is supported only as a local variable or a parameter");
    if (name.kind == TOKEN_VARIABLE) {
        glsl_redeclare_builtin(p, qualifiers, name, type);
    } else if (words & (WORD_IN | WORD_OUT)) {
        GlobalId id =
            glsl_add_stage_variable(p, qualifiers, (Global){name.value, type, name.at}, name.value);
        ARRAY_LAST(&p->linked).symbol = p->symbols.count;
        glsl_declare(p, name, SYMBOL_GLOBAL, pointee_of(global_at(p->module, id)->pointer), id)
            ->flags = OPERAND_PLACE;
    } else if (words & WORD_PAYLOAD) {
        GlobalId id = glsl_add_payload(p, qualifiers, name, type);
        glsl_declare(p, name, SYMBOL_GLOBAL, type, id)->flags = glsl_payload_flags(p, qualifiers);
    } else if (words & WORD_UNIFORM) {
        declare_uniform(p, qualifiers, name, type);
    } else {
        declare_plain(p, qualifiers, name, type, initial);
    }
}
