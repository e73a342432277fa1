// What Metal has beyond WebGPU, but for mesh shading and rays. Only a module that may hold any of
// it pays for these spellings.
#include "ir/textures.h"
#include "text/msl/metal.h"

// ---- Integers of other widths ----

// C++ computes with an int where a scalar is narrower, and that int must not overflow.
static const Spelling narrowed[] = {
    [OP_NEGATE] = {PATTERN("$T(0 - $-0)", PRIMARY)},
    [OP_COMPLEMENT] = {PATTERN("$T(~$-0)", PRIMARY)},
    [OP_ADD] = {PATTERN("$T($+0 + $+1)", PRIMARY)},
    [OP_SUBTRACT] = {PATTERN("$T($+0 - $+1)", PRIMARY)},
    [OP_MULTIPLY] = {PATTERN("$T(uint($0) * uint($1))", PRIMARY)},
    [OP_DIVIDE] = {PATTERN("$T($+0 / $-1)", PRIMARY)},
    [OP_REMAINDER] = {PATTERN("$T($+0 % $-1)", PRIMARY)},
    [OP_AND] = {PATTERN("$T($-0 & $-1)", PRIMARY)},
    [OP_OR] = {PATTERN("$T($-0 | $-1)", PRIMARY)},
    [OP_XOR] = {PATTERN("$T($-0 ^ $-1)", PRIMARY)},
    [OP_SHIFT_LEFT] = {PATTERN("$T(uint($0) << $-1)", PRIMARY)},
    [OP_SHIFT_RIGHT] = {PATTERN("$T($-0 >> $-1)", PRIMARY)},
};

// The operands of a shift of vectors must be equally wide.
static const Spelling *choose_for_width(Printer *p, const Instruction *instruction) {
    static const Spelling left = {PATTERN("$-0 << $T($1)", SHIFT)};
    static const Spelling right = {PATTERN("$-0 >> $T($1)", SHIFT)};
    (void)p;
    Op op = instruction->op;
    Type type = instruction->type;
    if (!is_made_of(type, INTEGERS) || bit_width(type) == 32)
        return &metal_spellings[op];
    if (is_scalar(type))
        return bit_width(type) < 32 ? &narrowed[op] : NULL;
    if (op == OP_SHIFT_LEFT || op == OP_SHIFT_RIGHT)
        return op == OP_SHIFT_LEFT ? &left : &right;
    return NULL;
}

// ---- Atomics ----

static void print_texel_method(Printer *p, const TextureOperands *texel, const char *name) {
    print_value(p, texel->of[ROLE_TEXTURE], AS_BASE);
    put(p, name);
}

// Apple's GPUs may lose a fragment's texture atomics unless the function could also write to the
// texture:
// https://projects.blender.org/blender/blender/commit/aa95220576706122d79c91c7f5c522e6c7416425
static void print_write_that_never_runs(Printer *p, const TextureOperands *texel, Type texel_type) {
    next_statement(p);
    put(p, "if (");
    print_texel_method(p, texel, ".get_width() == 0u) ");
    print_texel_method(p, texel, ".write(");
    print_value(p, zero_constant(p->module, texel_type), ANYWHERE);
    put(p, ", ");
    print_metal_texel_place(p, texel);
    put(p, ")");
}

static const char *texel_method_for(const Instruction *atomic, bool is_wide) {
    switch (atomic->op) {
    case OP_ATOMIC_LOAD: return ".atomic_load(";
    case OP_ATOMIC_STORE: return ".atomic_store(";
    case OP_ATOMIC_ADD: return ".atomic_fetch_add(";
    case OP_ATOMIC_SUB: return ".atomic_fetch_sub(";
    case OP_ATOMIC_MIN: return is_wide ? ".atomic_min(" : ".atomic_fetch_min(";
    case OP_ATOMIC_MAX: return is_wide ? ".atomic_max(" : ".atomic_fetch_max(";
    case OP_ATOMIC_AND: return ".atomic_fetch_and(";
    case OP_ATOMIC_OR: return ".atomic_fetch_or(";
    case OP_ATOMIC_XOR: return ".atomic_fetch_xor(";
    case OP_ATOMIC_EXCHANGE: return ".atomic_exchange(";
    default: return ".atomic_compare_exchange_weak(";
    }
}

static void print_as_texel(Printer *p, Type texel_type, Value value) {
    print_type(p, texel_type);
    put(p, "(");
    print_value(p, value, ANYWHERE);
    put(p, ")");
}

static void print_texel_exchange(Printer *p, const Instruction *atomic,
                                 const TextureOperands *texel, Type texel_type) {
    Identifier expected = new_temporary(p);
    print_declaration(p, texel_type, expected);
    put(p, " = ");
    print_as_texel(p, texel_type, atomic->operands[1]);
    print_pattern(p, "\n$R.", atomic);
    put_identifier(p, member_name(p, atomic->type, 1));
    put(p, " = ");
    print_texel_method(p, texel, texel_method_for(atomic, false));
    print_metal_texel_place(p, texel);
    put(p, ", &");
    put_identifier(p, expected);
    put(p, ", ");
    print_as_texel(p, texel_type, atomic->operands[2]);
    print_pattern(p, ")\n$R.", atomic);
    put_identifier(p, member_name(p, atomic->type, 0));
    put(p, " = ");
    put_identifier(p, expected);
    put(p, ".x");
}

// Its TEXEL_POINTER comes directly before it, and is printed only here.
static void print_texel_atomic(Printer *p, const Instruction *atomic) {
    const Instruction *pointer = &p->code[atomic->operands[0]];
    TextureOperands texel = texture_operands(pointer);
    Type texel_type = VECTOR_TYPE(pointee_of(pointer->type), 4);
    if (atomic->op == OP_ATOMIC_COMPARE_EXCHANGE_WEAK) {
        print_texel_exchange(p, atomic, &texel, texel_type);
    } else {
        if (atomic->type != TYPE_VOID)
            print_pattern(p, bit_width(texel_type) == 64 ? "" : "$R = ", atomic);
        print_texel_method(p, &texel, texel_method_for(atomic, bit_width(texel_type) == 64));
        print_metal_texel_place(p, &texel);
        if (atomic->count > 1) {
            put(p, ", ");
            print_as_texel(p, texel_type, atomic->operands[1]);
        }
        put(p, atomic->type != TYPE_VOID && bit_width(texel_type) != 64 ? ").x" : ")");
    }
    if (!p->function->stage || p->function->stage == KRAIT_FRAGMENT)
        print_write_that_never_runs(p, &texel, texel_type);
}

static const Spelling *choose_atomic(Printer *p, const Instruction *atomic) {
    static const Spelling on_texel = {CUSTOM(print_texel_atomic, PRIMARY),
                                      .flags = SPELLED_AS_STATEMENT};
    static const Spelling least = {
        PATTERN("atomic_min_explicit(&$0, $1, memory_order_relaxed)", PRIMARY)};
    static const Spelling most = {
        PATTERN("atomic_max_explicit(&$0, $1, memory_order_relaxed)", PRIMARY)};
    Type pointer = value_type(p, atomic->operands[0]);
    if (space_of(pointer) == SPACE_TEXEL) {
        Type texel = pointee_of(pointer);
        if (texel != TYPE_I32 && texel != TYPE_U32 && texel != TYPE_U64)
            refuse_feature(p->module->context, atomic->at, "an atomic on a float or i64 texel",
                           "MSL", NULL);
        require_metal(p, 31, "a texture atomic", atomic->at);
        return &on_texel;
    }
    Type held = type_info(p->module, pointee_of(pointer))->element;
    if (held == TYPE_I64 || (held == TYPE_F32 && space_of(pointer) != SPACE_STORAGE))
        refuse_feature(p->module->context, atomic->at,
                       held == TYPE_I64 ? "an atomic i64" : "an atomic f32 in workgroup memory",
                       "MSL", NULL);
    if (held == TYPE_U64)
        return atomic->op == OP_ATOMIC_MIN ? &least : &most;
    return &metal_spellings[atomic->op];
}

// ---- SIMD-group matrices (MSL #6.7) ----

// Metal's are row-major unless transposed.
static void print_matrix_access(Printer *p, const Instruction *access) {
    print_pattern(p, access->op == OP_COOPERATIVE_LOAD ? "simdgroup_load($R" : "simdgroup_store($3",
                  access);
    print_pattern(p, ", &$.0[$1], $2, ulong2(0UL), ", access);
    put(p, access->detail ? "false)" : "true)");
}

// They can only be multiplied, so the rest is done with a diagonal matrix.
static void print_matrix_arithmetic(Printer *p, const Instruction *instruction) {
    if (instruction->op == OP_COOPERATIVE_SCALE) {
        print_pattern(p, "simdgroup_multiply($R, $T($1), $0)", instruction);
        return;
    }
    Type scalar = type_info(p->module, instruction->type)->element;
    print_pattern(p, "simdgroup_multiply_accumulate($R, $T(", instruction);
    print_value(p,
                float_constant(p->module, scalar, instruction->op == OP_COOPERATIVE_ADD ? 1 : -1),
                ANYWHERE);
    print_pattern(p, "), $1, $0)", instruction);
}

static void print_cooperative_type(Printer *p, Type type) {
    uint32_t at = first_mention(p->module, type);
    if (type_info(p->module, type)->count != 8 * 8)
        refuse_feature(p->module->context, at, "a cooperative matrix that is not 8x8", "MSL", NULL);
    require_metal(p, 23, "a cooperative matrix", at);
    put(p, "simdgroup_");
    print_type(p, type_info(p->module, type)->element);
    put(p, "8x8");
}

// ---- The rest ----

static void print_log(Printer *p, const Instruction *log) {
    put(p, "os_log_default.log(\"");
    for (const char *next = name_text(p->module, log->detail); *next; next++) {
        if (strchr("\"\\?", *next)) // Two question marks may start a trigraph.
            put(p, "\\");
        if ((uint8_t)*next < ' ' || (*next == ' ' && p->minifier))
            put(p, format_text(p->module->context, "\\%03o", (unsigned)*next));
        else
            put_bytes(p, next, 1);
    }
    print_pattern(p, log->count ? "\", $A)" : "\")", log);
}

static const Spelling *choose_binding(Printer *p, const Instruction *element) {
    static const Spelling handle = {PATTERN("$.0[$1].item", PRIMARY)};
    static const Spelling buffer = {PATTERN("(*$.0[$1].item)", PRIMARY)};
    const Instruction *array = &p->code[element->operands[0]];
    while (array->op == OP_LET)
        array = &p->code[array->operands[0]];
    if (array->op != OP_GLOBAL || !global_at(p->module, array->detail)->is_binding_array)
        return &packed_element;
    return space_of(array->type) == SPACE_HANDLE ? &handle : &buffer;
}

static void print_vertex_values(Printer *p, const Instruction *member) {
    static const char *const corners[] = {"first), ", "second), ", "third)}"};
    print_pattern(p, "$T{", member);
    for (uint32_t i = 0; i < COUNT_OF(corners); i++) {
        print_pattern(p, "$.0.", member);
        put_identifier(p, member_name(p, value_type(p, member->operands[0]), member->detail));
        put(p, ".get(vertex_index::");
        put(p, corners[i]);
    }
}

static const Spelling *choose_input(Printer *p, const Instruction *member) {
    static const Spelling per_vertex = {CUSTOM(print_vertex_values, PRIMARY), .repeated = 1};
    Type structure = value_type(p, member->operands[0]);
    Interface interface = type_info(p->module, structure)->members[member->detail].interface;
    if ((interface.flags & INTERFACE_PER_VERTEX) && metal_boundary_of(p, structure))
        return &per_vertex;
    return &packed_member;
}

void print_metal_native_type(Printer *p, Type type) {
    if (kind_of(p->module, type) == KIND_COOPERATIVE_MATRIX)
        print_cooperative_type(p, type);
    else
        print_metal_ray_type(p, type);
}

// ---- The table ----

static const struct {
    uint16_t first, last;
    Spelling spelling;
} native_rows[] = {
    {OP_NEGATE, OP_NEGATE, {CHOICE(choose_for_width)}},
    {OP_COMPLEMENT, OP_MULTIPLY, {CHOICE(choose_for_width)}},
    {OP_DIVIDE, OP_SHIFT_RIGHT, {CHOICE(choose_for_width)}},
    {OP_ELEMENT_POINTER, OP_ELEMENT_POINTER, {CHOICE(choose_binding)}},
    {OP_MEMBER, OP_MEMBER, {CHOICE(choose_input)}},
    {OP_ATOMIC_LOAD, OP_ATOMIC_COMPARE_EXCHANGE_WEAK, {CHOICE(choose_atomic)}},
    {OP_TEXEL_POINTER, OP_TEXEL_POINTER, {PATTERN("", PRIMARY), .repeated = UINT16_MAX}},
    {OP_WORKGROUP_BARRIER, OP_WORKGROUP_BARRIER, {CHOICE(choose_metal_mesh_operation)}},
    {OP_SET_MESH_COUNTS, OP_EMIT_MESH_TASKS, {CHOICE(choose_metal_mesh_operation)}},
    {OP_RAY_QUERY_INITIALIZE, OP_RAY_QUERY_FIELD, {CHOICE(choose_metal_ray_operation)}},
    {OP_COOPERATIVE_LOAD,
     OP_COOPERATIVE_STORE,
     {CUSTOM(print_matrix_access, PRIMARY), .flags = SPELLED_AS_STATEMENT}},
    {OP_COOPERATIVE_MULTIPLY_ADD,
     OP_COOPERATIVE_MULTIPLY_ADD,
     {PATTERN("simdgroup_multiply_accumulate($R, $0, $1, $2)", PRIMARY),
      .flags = SPELLED_AS_STATEMENT}},
    {OP_COOPERATIVE_ADD,
     OP_COOPERATIVE_SCALE,
     {CUSTOM(print_matrix_arithmetic, PRIMARY), .flags = SPELLED_AS_STATEMENT}},
    {OP_DEBUG_PRINT, OP_DEBUG_PRINT, {CUSTOM(print_log, PRIMARY)}},
};

void spell_native_operations(Printer *p) {
    for (uint32_t i = 0; i < COUNT_OF(native_rows); i++)
        for (uint32_t op = native_rows[i].first; op <= native_rows[i].last; op++)
            p->spellings[op] = &native_rows[i].spelling;
}
