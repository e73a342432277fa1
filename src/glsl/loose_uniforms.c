// The uniforms that OpenGL has outside any block become the members of one, in std140.
//
// Its type is known only when every stage has been read. Until then its variable has a stand-in.
#include "glsl/parser.h"

static Type loose_pointer(Type type) {
    return pointer_to(type, SPACE_UNIFORM, ACCESS_READ);
}

uint32_t glsl_add_loose_uniform(Parser *p, Token name, Type type) {
    LooseUniforms *loose = &p->loose;
    uint32_t *number = glsl_note(p, NOTE_LOOSE, name.value);
    uint32_t index = *number ? *number - 1 : loose->members.count;
    *number = index + 1;
    if (index < loose->members.count && loose->types.items[index] != type)
        REFUSE(p, name.at, "the uniform %s is already declared as %s",
               glsl_token_text(p->module, name), glsl_type_text(p, loose->types.items[index]));
    if (index < loose->members.count)
        return index;
    if (type_has(p->module, type, HAS_RUNTIME_SIZE))
        REFUSE(p, name.at, "an array that is uniform needs a size");
    if (index == MOST_MEMBERS)
        REFUSE(p, name.at, "there can be at most %d uniforms outside blocks", MOST_MEMBERS);
    if (!loose->global)
        loose->global = add_global(p->module, (Global){intern_string(p->module, "uniforms"),
                                                       loose_pointer(TYPE_U32), name.at});
    Member member = {name.value, type, name.at};
    glsl_place_member(p, &member, &(Qualifiers){0}, &loose->end);
    ARRAY_PUSH(p->context, &loose->members, member);
    ARRAY_PUSH(p->context, &loose->types, type);
    return index;
}

Value glsl_emit_loose_uniform(Parser *p, uint32_t index) {
    Type pointer = loose_pointer(p->loose.members.items[index].type);
    return emit_typed(&p->b, OP_MEMBER_POINTER, pointer, index, emit_global(&p->b, p->loose.global),
                      0);
}

void glsl_close_loose_uniforms(Parser *p) {
    Module *module = p->module;
    const LooseUniforms *loose = &p->loose;
    Type type =
        struct_type_at_offsets(module, intern_string(module, "Uniforms"), loose->members.items,
                               loose->members.count, (uint32_t)round_up(loose->end, 16));
    global_at(module, loose->global)->pointer = loose_pointer(type);
    glsl_retype_globals(p, 1);
}
