// The variables that one stage hands to another: a task's payload (GL_EXT_mesh_shader), and a ray's
// payloads, hit attributes and callable data (GL_EXT_ray_tracing).
#include "glsl/parser.h"

void glsl_claim_space(Parser *p, Space space, uint32_t at) {
    Shader *shader = &p->shader;
    if (!stage_has_space(shader->stage, space))
        REFUSE(p, at, "%s shaders have no %s variables", stage_names[shader->stage],
               space_names[space]);
    if (is_single_space(space) && (shader->spaces >> space & 1))
        REFUSE(p, at, "a shader can have only one %s variable", space_names[space]);
    shader->spaces |= 1U << space;
}

GlobalId glsl_payload_at(Parser *p, Space space, uint32_t location) {
    return *glsl_note(p, NOTE_PAYLOAD, key_pair(space, location));
}

static void give_location(Parser *p, GlobalId id, Space space, uint32_t location) {
    Space sending = space >= SPACE_CALLABLE_DATA ? SPACE_CALLABLE_DATA : SPACE_RAY_PAYLOAD;
    GlobalId *holder = glsl_note(p, NOTE_PAYLOAD, key_pair(sending, location));
    if (*holder)
        REFUSE(p, global_at(p->module, id)->at, "another payload already has the location %u",
               location);
    *holder = id;
}

GlobalId glsl_add_payload(Parser *p, const Qualifiers *qualifiers, Token name, Type type) {
    Space space = qualifiers->space;
    bool is_sent = space != SPACE_TASK_PAYLOAD && space != SPACE_HIT_ATTRIBUTE;
    allow_qualifiers(p, qualifiers, WORD_PAYLOAD, is_sent ? LAYOUT_BIT(LAYOUT_LOCATION) : 0,
                     space == SPACE_HIT_ATTRIBUTE ? "a hit's attributes" : "a payload");
    glsl_claim_space(p, space, name.at);
    if (type_has(p->module, type, NOT_CONSTRUCTIBLE))
        REFUSE(p, name.at, "a payload must be plain data with a size, not %s",
               glsl_type_text(p, type));
    GlobalId id = add_global(
        p->module, (Global){name.value, pointer_to(type, space, ACCESS_READ_WRITE), name.at});
    if (has_layout(qualifiers, LAYOUT_LOCATION))
        give_location(p, id, space, qualifiers->values[LAYOUT_LOCATION]);
    if (space == SPACE_TASK_PAYLOAD || space == SPACE_INCOMING_PAYLOAD)
        p->shader.payload = id;
    return id;
}

uint16_t glsl_payload_flags(const Parser *p, const Qualifiers *qualifiers) {
    krait_stage stage = p->shader.stage;
    bool is_input = stage == KRAIT_MESH ||
                    (qualifiers->space == SPACE_HIT_ATTRIBUTE && stage != KRAIT_INTERSECTION);
    return OPERAND_PLACE | (is_input ? OPERAND_READ_ONLY : 0);
}
