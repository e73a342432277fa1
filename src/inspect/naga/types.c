// Types, address spaces and stage bindings, in Naga's spelling.
#include "inspect/naga/exporter.h"
#include "ir/native.h"

const char *naga_size(uint32_t count) {
    static const char *const names[] = {"", "", "Bi", "Tri", "Quad"};
    return names[count];
}

const char *naga_scalar_kind(Type scalar) {
    if (is_made_of(scalar, INTEGERS))
        return is_made_of(scalar, SIGNED_INTEGERS) ? "Sint" : "Uint";
    return is_made_of(scalar, FLOATS) ? "Float" : "Bool";
}

static const char *scalar_text(const Exporter *e, Type type) {
    if (type_has(e->module, type, HAS_8_BIT))
        refuse_for_naga(e, "8-bit integers");
    return format_text(e->context, "(kind: %s, width: %u)", naga_scalar_kind(type),
                       is_made_of(type, BOOLS) ? 1 : bit_width(type) / 8);
}

const char *naga_space(const Exporter *e, Type pointer) {
    static const char *const names[SPACE_COUNT] = {[SPACE_FUNCTION] = "Function",
                                                   [SPACE_PRIVATE] = "Private",
                                                   [SPACE_WORKGROUP] = "WorkGroup",
                                                   [SPACE_UNIFORM] = "Uniform",
                                                   [SPACE_IMMEDIATE] = "Immediate",
                                                   [SPACE_HANDLE] = "Handle",
                                                   [SPACE_TASK_PAYLOAD] = "TaskPayload",
                                                   [SPACE_RAY_PAYLOAD] = "RayPayload",
                                                   [SPACE_INCOMING_PAYLOAD] = "IncomingRayPayload"};
    if (space_of(pointer) == SPACE_STORAGE)
        return access_of(pointer) == ACCESS_READ ? "Storage(access: (\"LOAD\"))"
                                                 : "Storage(access: (\"LOAD | STORE\"))";
    if (!names[space_of(pointer)])
        refuse_for_naga(
            e, format_text(e->context, "the address space '%s'", space_names[space_of(pointer)]));
    return names[space_of(pointer)];
}

// ---- Stage bindings ----

// "vertex_index" is "VertexIndex", but for these.
static void append_builtin(const Exporter *e, Text *text, Interface interface) {
    static const char *const irregular[BUILTIN_COUNT] = {
        [BUILTIN_WORKGROUP_ID] = "WorkGroupId",
        [BUILTIN_NUM_WORKGROUPS] = "NumWorkGroups",
        [BUILTIN_CULL_DISTANCES] = "CullDistance",
        [BUILTIN_BARYCENTRIC] = "Barycentric(perspective: true)",
        [BUILTIN_BARYCENTRIC_LINEAR] = "Barycentric(perspective: false)",
        [BUILTIN_RAY_T_MIN] = "RayTmin",
        [BUILTIN_GLOBAL_INVOCATION_INDEX] = "",
        [BUILTIN_WORKGROUP_INDEX] = "",
        [BUILTIN_LAYER] = "",
        [BUILTIN_VIEWPORT_INDEX] = "",
        [BUILTIN_SAMPLE_POSITION] = "",
        [BUILTIN_HELPER_INVOCATION] = "",
        [BUILTIN_SHADING_RATE] = ""};
    const char *name = builtin_table[interface.builtin].name;
    const char *own = irregular[interface.builtin];
    if (own && !*own)
        refuse_for_naga(e, format_text(e->context, "the builtin '%s'", name));
    append_string(text, own ? own : "");
    for (const char *next = name; !own && *next; next++)
        if (*next != '_')
            append_character(text, (char)(next == name || next[-1] == '_' ? *next - 32 : *next));
    if (interface.builtin == BUILTIN_POSITION)
        append_pattern(text, "(invariant: $b)", interface.flags & INTERFACE_INVARIANT);
}

static void append_location(Text *text, Type type, Interface interface) {
    static const char *const interpolations[] = {"Perspective", "Perspective", "Linear", "Flat"};
    static const char *const samplings[] = {"None",         "Some(Center)", "Some(Centroid)",
                                            "Some(Sample)", "Some(First)",  "Some(Either)"};
    const char *interpolation = interpolations[interface.interpolation];
    if (interface.flags & INTERFACE_PER_VERTEX)
        interpolation = "PerVertex";
    else if (!is_made_of(type, FLOATS))
        interpolation = "Flat";
    else if (!interface.sampling && interface.interpolation != INTERPOLATION_FLAT)
        interface.sampling = SAMPLING_CENTER;
    const char *source = interface.flags & INTERFACE_BLEND_SOURCE_0 ? "Some(0)" : "None";
    source = interface.flags & INTERFACE_BLEND_SOURCE_1 ? "Some(1)" : source;
    append_pattern(text,
                   "Some(Location(location: $u, interpolation: Some($s), sampling: $s, "
                   "blend_src: $s, per_primitive: $b))",
                   interface.location, interpolation, samplings[interface.sampling], source,
                   interface.flags & INTERFACE_PER_PRIMITIVE);
}

void append_naga_binding(Exporter *e, Text *text, Type type, Interface interface) {
    if (interface.builtin) {
        append_string(text, "Some(BuiltIn(");
        append_builtin(e, text, interface);
        append_string(text, "))");
    } else if (interface.flags & INTERFACE_LOCATION) {
        append_location(text, type, interface);
    } else {
        append_string(text, "None");
    }
}

// ---- Types ----

// An array of buffers has the type of any other array, and Naga's must differ. So it gets a twin,
// with a stride that no other can have.
Type naga_variable_type(Exporter *e, const Global *global) {
    const TypeInfo *info = type_info(e->module, pointee_of(global->pointer));
    if (!global->is_binding_array)
        return pointee_of(global->pointer);
    return array_type_with(e->module, info->element, info->count, info->count_override,
                           BINDING_STRIDE, global->at);
}

// "rgb10a2unorm" is "Rgb10a2Unorm": a capital at the start, and after the last digit.
static void append_format(Text *text, const char *name) {
    size_t kind = strlen(name);
    while (name[kind - 1] > '9')
        kind--;
    for (size_t i = 0; name[i]; i++)
        append_character(text, (char)(i == 0 || i == kind ? name[i] - 32 : name[i]));
}

static void append_image(const Exporter *e, Text *text, const TypeInfo *info) {
    static const char *const dimensions[] = {"D1", "D2", "D3", "Cube"};
    static const char *const accesses[] = {"", "LOAD", "STORE", "LOAD | STORE"};
    Texture texture = info->texture;
    bool is_multisampled = texture.flags & TEXTURE_MULTISAMPLED;
    append_pattern(text, "Image(dim: $s, arrayed: $b, class: ", dimensions[texture.dimension],
                   texture.flags & TEXTURE_ARRAYED);
    if (texture.flags & TEXTURE_EXTERNAL) {
        append_string(text, "External)");
    } else if (texture.flags & TEXTURE_DEPTH) {
        append_pattern(text, "Depth(multi: $b))", is_multisampled);
    } else if (!(texture.flags & TEXTURE_STORAGE)) {
        append_pattern(text, "Sampled(kind: $s, multi: $b))", naga_scalar_kind(info->element),
                       is_multisampled);
    } else {
        if (!texture.format)
            refuse_for_naga(e, "a storage texture with no format");
        append_string(text, "Storage(format: ");
        append_format(text, format_table[texture.format].name);
        append_pattern(text, ", access: (\"$s\")))",
                       info->count ? "LOAD | STORE | ATOMIC" : accesses[texture.access]);
    }
}

static void append_array(Exporter *e, Text *text, const TypeInfo *info) {
    bool holds_bindings = is_binding_array_type(info);
    const char *size = info->count ? "Constant($u)" : "Dynamic";
    size = info->count_override ? "Pending($u)" : size;
    append_ron(e, text, holds_bindings ? "BindingArray(base: $t, size: " : "Array(base: $t, size: ",
               info->element);
    append_pattern(text, size,
                   info->count_override ? e->override_handles[info->count_override] - 1
                                        : info->count);
    append_pattern(text, holds_bindings ? ")" : ", stride: $u)", info->stride);
}

static void append_structure(Exporter *e, Text *text, const TypeInfo *info) {
    append_string(text, "Struct(members: [");
    for (uint32_t i = 0; i < info->count; i++) {
        const Member *member = &info->members[i];
        append_ron(e, text, "(name: $n, ty: $t, binding: ", member->name, member->type);
        append_naga_binding(e, text, member->type, member->interface);
        append_pattern(text, ", offset: $u),", member->offset);
    }
    append_pattern(text, "], span: $u)", info->size);
}

static void append_cooperative_matrix(const Exporter *e, Text *text, const TypeInfo *info) {
    static const char *const roles[] = {"A", "B", "C"};
    Cooperative form = cooperative_form(info);
    const char *side = form.rows == 8 ? "Eight" : "Sixteen";
    append_pattern(text, "CooperativeMatrix(columns: $s, rows: $s, scalar: $s, role: $s)", side,
                   side, scalar_text(e, form.scalar), roles[form.role]);
}

static void append_pointer(Exporter *e, Text *text, Type type, TypeForm form) {
    Type pointee = pointee_of(type);
    if (form != AS_VALUE_POINTER) {
        append_ron(e, text, "Pointer(base: $t, space: $s)", pointee, naga_space(e, type));
        return;
    }
    append_pattern(text,
                   is_vector(pointee) ? "ValuePointer(size: Some($s)" : "ValuePointer(size: None",
                   naga_size(rows_of(pointee)));
    append_pattern(text, ", scalar: $s, space: $s)", scalar_text(e, pointee), naga_space(e, type));
}

void append_naga_inner(Exporter *e, Text *text, Type type, TypeForm form) {
    const TypeInfo info = *type_info(e->module, type);
    switch ((TypeKind)info.kind) {
    case KIND_SCALAR: append_pattern(text, "Scalar($s)", scalar_text(e, type)); break;
    case KIND_ATOMIC:
        if (is_vector(info.element))
            refuse_for_naga(e, "atomic<vec2u>");
        append_pattern(text, "Atomic($s)", scalar_text(e, info.element));
        break;
    case KIND_VECTOR:
        append_pattern(text, "Vector(size: $s, scalar: $s)", naga_size(info.count),
                       scalar_text(e, type));
        break;
    case KIND_MATRIX:
        append_pattern(text, "Matrix(columns: $s, rows: $s, scalar: $s)", naga_size(info.count),
                       naga_size(rows_of(type)), scalar_text(e, type));
        break;
    case KIND_ARRAY: append_array(e, text, &info); break;
    case KIND_STRUCT: append_structure(e, text, &info); break;
    case KIND_TEXTURE: append_image(e, text, &info); break;
    case KIND_SAMPLER: append_pattern(text, "Sampler(comparison: $b)", type != TYPE_SAMPLER); break;
    case KIND_ACCELERATION_STRUCTURE:
        append_pattern(text, "AccelerationStructure(vertex_return: $b)", type & WITH_VERTEX_RETURN);
        break;
    case KIND_RAY_QUERY:
        append_pattern(text, "RayQuery(vertex_return: $b)", type & WITH_VERTEX_RETURN);
        break;
    case KIND_COOPERATIVE_MATRIX: append_cooperative_matrix(e, text, &info); break;
    case KIND_POINTER: append_pointer(e, text, type, form); break;
    default: refuse_for_naga(e, format_text(e->context, "the type %s", type_name(e->module, type)));
    }
}

// Naga's writers know the results of builtins by their place in `special_types`.
static void list_as_predeclared(Exporter *e, const TypeInfo *info, uint32_t handle) {
    const char *scalar = scalar_text(e, info->element);
    Text *text = &e->predeclared;
    if (info->result_struct == RESULT_EXCHANGE) {
        append_pattern(text, "AtomicCompareExchangeWeakResult($s): $u,", scalar, handle);
        return;
    }
    append_string(text, info->result_struct == RESULT_FREXP ? "FrexpResult" : "ModfResult");
    append_pattern(text, is_vector(info->element) ? "(size: Some($s)" : "(size: None",
                   naga_size(rows_of(info->element)));
    append_pattern(text, ", scalar: $s): $u,", scalar, handle);
}

static uint32_t list_type(Exporter *e, Type type) {
    const TypeInfo info = *type_info(e->module, type);
    bool is_result = info.kind == KIND_STRUCT && info.result_struct;
    Name name = info.kind == KIND_STRUCT ? info.name : 0;
    Text text = {e->context};
    append_ron(e, &text, "(name: $n, inner: ",
               is_result ? intern_string(e->module, type_name(e->module, type)) : name);
    append_naga_inner(e, &text, type, BY_VALUE);
    append_string(&text, "),");
    uint32_t handle = intern_text(e->context, &e->types, text.items, text.count) - 1;
    if (handle == e->listed_types.count) {
        ARRAY_PUSH(e->context, &e->listed_types, type);
        if (is_result)
            list_as_predeclared(e, &info, handle);
    }
    return handle;
}

uint32_t naga_type(Exporter *e, Type type) {
    if (is_pointer(type))
        return list_type(e, type);
    while (e->type_handles.count <= type)
        ARRAY_PUSH(e->context, &e->type_handles, 0);
    if (!e->type_handles.items[type]) {
        uint32_t handle = list_type(e, type);
        e->type_handles.items[type] = handle + 1;
    }
    return e->type_handles.items[type] - 1;
}
