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

GlobalId glsl_payload_at(const Parser *p, Space space, int64_t location) {
    for (uint32_t i = 0; i < p->shader.sent.count; i++) {
        Payload payload = p->shader.sent.items[i];
        Space own = space_of(global_at(p->module, payload.global)->pointer);
        if (payload.location == location && (own == space || own == space + 1))
            return payload.global;
    }
    return 0;
}

static void give_location(Parser *p, Space space, Payload payload, uint32_t at) {
    enum { MOST_PAYLOADS = 1024 };
    Space sending = space >= SPACE_CALLABLE_DATA ? SPACE_CALLABLE_DATA : SPACE_RAY_PAYLOAD;
    if (glsl_payload_at(p, sending, payload.location))
        REFUSE(p, at, "another payload already has the location %u", payload.location);
    if (p->shader.sent.count == MOST_PAYLOADS)
        REFUSE(p, at, "there can be at most %d payloads", MOST_PAYLOADS);
    ARRAY_PUSH(p->context, &p->shader.sent, payload);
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
        give_location(p, space, (Payload){id, qualifiers->values[LAYOUT_LOCATION]}, name.at);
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
