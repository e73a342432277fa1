// The rules for a mesh shader's output variable.
#include "wgsl/parser.h"

#include "ir/native.h"

#define INDEX_BUILTINS \
    (BUILTIN_BIT(POINT_INDEX) | BUILTIN_BIT(LINE_INDICES) | BUILTIN_BIT(TRIANGLE_INDICES))

static void check_output_members(const Parser *p, const Global *output) {
    Type type = pointee_of(output->pointer);
    const TypeInfo *info = type_info(p->module, type);
    bool is_whole = info->kind == KIND_STRUCT && info->count == 4;
    for (uint32_t builtin = BUILTIN_VERTICES; builtin <= BUILTIN_PRIMITIVE_COUNT; builtin++)
        is_whole = is_whole && find_builtin_member(p->module, type, (Builtin)builtin) < info->count;
    if (!is_whole)
        fail(p->context, span_at(output->at),
             "a mesh shader's output must be a structure of just the builtins 'vertices', "
             "'primitives', 'vertex_count' and 'primitive_count'");
}

// Returns the array's member.
static const Member *check_elements(Parser *p, Side *side, Type output, Builtin array,
                                    uint64_t allowed) {
    const Member *member =
        &type_info(p->module, output)->members[find_builtin_member(p->module, output, array)];
    Type element = type_info(p->module, member->type)->element;
    side->is_per_primitive = array == BUILTIN_PRIMITIVES;
    side->builtins = 0;
    check_side(p, side, (Interface){0}, element, member->at);
    uint64_t strays = side->builtins & ~(allowed | BUILTIN_BIT(NONE));
    if (strays)
        fail(p->context, span_at(member->at), "'@builtin(%s)' cannot be among a mesh's %s",
             builtin_table[lowest_bit(strays)].name, builtin_table[array].name);
    return member;
}

// Vertices and primitives share one set of locations.
void check_mesh_output(Parser *p, const Function *entry) {
    const Global *output = global_at(p->module, entry->mesh_output);
    check_output_members(p, output);
    Type type = pointee_of(output->pointer);
    Side side = {entry, true, .set = new_set(p)};
    const Member *member = check_elements(p, &side, type, BUILTIN_VERTICES,
                                          BUILTIN_BIT(POSITION) | BUILTIN_BIT(CLIP_DISTANCES));
    if (!has_builtin(&side, BUILTIN_POSITION))
        fail(p->context, span_at(member->at), "a mesh's vertices must have '@builtin(position)'");
    member =
        check_elements(p, &side, type, BUILTIN_PRIMITIVES,
                       INDEX_BUILTINS | BUILTIN_BIT(CULL_PRIMITIVE) | BUILTIN_BIT(PRIMITIVE_INDEX));
    if (!is_power_of_two(side.builtins & INDEX_BUILTINS))
        fail(p->context, span_at(member->at),
             "a mesh's primitives must have exactly one of the builtins 'triangle_indices', "
             "'line_indices' and 'point_index'");
}
