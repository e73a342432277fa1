// How MSL spells operations, and from which version.
#include "text/msl/metal.h"

// ---- Arithmetic ----

static const Spelling *choose_remainder(Printer *p, const Instruction *instruction) {
    static const Spelling plain = {CALL("fmod")};
    static const Spelling widened = {PATTERN("fmod($T($0), $T($1))", PRIMARY)};
    if (!is_made_of(instruction->type, FLOATS))
        return NULL;
    const Value *operands = instruction->operands;
    return value_type(p, operands[0]) == value_type(p, operands[1]) ? &plain : &widened;
}

// In C++, & and | of two bools give an int.
static const Spelling *choose_bitwise(Printer *p, const Instruction *instruction) {
    static const Spelling both = {
        INFIX("&&", LOGICAL_AND, AS_CONDITION | LOGICAL_AND, AS_CONDITION), .skippable = 2};
    static const Spelling either = {
        INFIX("||", LOGICAL_OR, AS_CONDITION | LOGICAL_OR, AS_CONDITION), .skippable = 2};
    (void)p;
    if (instruction->type != TYPE_BOOL)
        return NULL;
    return instruction->op == OP_AND ? &both : &either;
}

// The fast tanh, which is the default, divides one infinity by another for large arguments.
static const Spelling *choose_tanh(Printer *p, const Instruction *instruction) {
    static const Spelling precise = {CALL("precise::tanh")};
    (void)p;
    return scalar_of(instruction->type) == TYPE_F32 ? &precise : NULL;
}

static const Spelling *choose_length(Printer *p, const Instruction *instruction) {
    static const Spelling length = {CALL("abs")};
    static const Spelling distance = {PATTERN("abs($0 - $+1)", PRIMARY)};
    if (is_vector(value_type(p, instruction->operands[0])))
        return NULL;
    return instruction->op == OP_LENGTH ? &length : &distance;
}

static void print_quantized(Printer *p, const Instruction *instruction) {
    print_pattern(p, "$T(", instruction);
    print_type(p, with_scalar(instruction->type, TYPE_F16));
    print_pattern(p, "($0))", instruction);
}

// With no bit found, clz gives the width and the difference is all ones.
static void print_leading_bit(Printer *p, const Instruction *instruction) {
    print_pattern(p, "$T($T(", instruction);
    put_unsigned(p, bit_width(instruction->type) - 1);
    if (is_made_of(instruction->type, UNSIGNED_INTEGERS))
        print_pattern(p, ") - clz($0))", instruction);
    else
        print_pattern(p, ") - clz(select($0, $T(~$-0), $-0 < $T(0))))", instruction);
}

static const Spelling *choose_leading_bit(Printer *p, const Instruction *instruction) {
    static const Spelling usual = {PATTERN("31u - clz($0)", SUM)};
    static const Spelling once = {CUSTOM(print_leading_bit, PRIMARY)};
    static const Spelling repeated = {CUSTOM(print_leading_bit, PRIMARY), .repeated = 1};
    (void)p;
    if (scalar_of(instruction->type) == TYPE_U32)
        return &usual;
    return is_made_of(instruction->type, UNSIGNED_INTEGERS) ? &once : &repeated;
}

// ---- Results with two members ----

static void print_result_member(Printer *p, const Instruction *instruction, uint32_t index) {
    print_pattern(p, "$R.", instruction);
    put_identifier(p, member_name(p, instruction->type, index));
}

static void print_split(Printer *p, const Instruction *instruction) {
    print_result_member(p, instruction, 0);
    print_pattern(p, instruction->op == OP_FREXP ? " = frexp($0, " : " = modf($0, ", instruction);
    print_result_member(p, instruction, 1);
    put(p, ")");
}

static void print_compare_exchange(Printer *p, const Instruction *instruction) {
    print_result_member(p, instruction, 0);
    print_pattern(p, " = $1\n", instruction);
    print_result_member(p, instruction, 1);
    print_pattern(p, " = atomic_compare_exchange_weak_explicit(&$0, &", instruction);
    print_result_member(p, instruction, 0);
    print_pattern(p, ", $2, memory_order_relaxed, memory_order_relaxed)", instruction);
}

// ---- Fences ----

static void print_fence(Printer *p, const Instruction *fence) {
    put(p, "metal::atomic_thread_fence(mem_flags::mem_none");
    if (fence->detail & ORDERS_WORKGROUP)
        put(p, " | mem_flags::mem_threadgroup");
    if (fence->detail & ORDERS_STORAGE)
        put(p, " | mem_flags::mem_device");
    if (fence->detail & ORDERS_TEXTURES)
        put(p, " | mem_flags::mem_texture");
    put(p, ", metal::memory_order_seq_cst, metal::thread_scope_");
    put(p, fence->detail & ORDERS_FOR_DEVICE ? "device)" : "threadgroup)");
}

// ---- Qualified memory. A packed vector is unpacked when read, since few functions take one. ----

static bool is_packed(const Printer *p, Value value) {
    const Instruction *instruction = &p->code[value];
    while (instruction->op == OP_LET)
        instruction = &p->code[instruction->operands[0]];
    if (instruction->op == OP_GLOBAL)
        return global_at(p->module, instruction->detail)->qualifiers & QUALIFIER_PACKED;
    if (instruction->op != OP_MEMBER_POINTER && instruction->op != OP_MEMBER)
        return false;
    Type structure = pointee_of(value_type(p, instruction->operands[0]));
    return type_info(p->module, structure)->members[instruction->detail].qualifiers &
           QUALIFIER_PACKED;
}

static bool goes_through_packed(const Printer *p, const Instruction *instruction) {
    Value pointer = instruction->operands[0];
    return is_vector(pointee_of(p->code[pointer].type)) && is_packed(p, pointer);
}

static bool is_volatile_scalar(const Printer *p, Value pointer) {
    Type type = p->code[pointer].type;
    return metal_of(p)->has_volatile_buffers && space_of(type) == SPACE_STORAGE &&
           is_scalar(pointee_of(type)) &&
           (global_at(p->module, p->code[pointer_root(p->code, pointer)].detail)->qualifiers &
            QUALIFIER_VOLATILE) &&
           !is_vector(pointee_of(p->code[p->code[pointer].operands[0]].type));
}

static const Spelling *choose_load(Printer *p, const Instruction *instruction) {
    static const Spelling unpacked = {PATTERN("$T($0)", PRIMARY)};
    static const Spelling afresh = {
        PATTERN("(const volatile device coherent(device) $T&)$.0", UNARY)};
    if (is_volatile_scalar(p, instruction->operands[0]))
        return &afresh;
    return goes_through_packed(p, instruction) ? &unpacked : NULL;
}

static void print_unpacked_member(Printer *p, const Instruction *instruction) {
    print_pattern(p, "$T($.0.", instruction);
    put_identifier(p, member_name(p, value_type(p, instruction->operands[0]), instruction->detail));
    put(p, ")");
}

static const Spelling *choose_member(Printer *p, const Instruction *instruction) {
    static const Spelling unpacked = {CUSTOM(print_unpacked_member, PRIMARY)};
    bool unpacks = is_vector(instruction->type) && is_packed(p, (Value)(instruction - p->code));
    return unpacks ? &unpacked : NULL;
}

// Before MSL 2.1 a packed vector has no named components.
static const Spelling *choose_element(Printer *p, const Instruction *instruction) {
    static const Spelling indexed = {PATTERN("$.0[$1]", PRIMARY)};
    return goes_through_packed(p, instruction) ? &indexed : NULL;
}

static const Spelling *choose_swizzle_store(Printer *p, const Instruction *instruction) {
    if (goes_through_packed(p, instruction))
        require_metal(p, 21, "assigning to a swizzle of a packed vector", instruction->at);
    return NULL;
}

static void print_narrow_store(Printer *p, const Instruction *store) {
    Value pointer = store->operands[0];
    uint32_t qualifiers =
        global_at(p->module, p->code[pointer_root(p->code, pointer)].detail)->qualifiers;
    put(p, "(");
    print_metal_reference(p, p->code[pointer].type, qualifiers | QUALIFIER_PACKED, "&");
    print_pattern(p, ")$.0 = $1", store);
}

// A float3 has room for a fourth component, and storing one may overwrite that padding.
static const Spelling *choose_store(Printer *p, const Instruction *instruction) {
    static const Spelling narrow = {CUSTOM(print_narrow_store, PRIMARY)};
    Type pointer = p->code[instruction->operands[0]].type;
    bool is_wide = space_of(pointer) == SPACE_STORAGE && is_vector(pointee_of(pointer)) &&
                   rows_of(pointee_of(pointer)) == 3 && !is_packed(p, instruction->operands[0]);
    return is_wide && !(p->options->unchecked & KRAIT_PADDING) ? &narrow : NULL;
}

static bool may_store_beside_padding(const Module *module) {
    for (GlobalId id = 1; id < module->globals.count; id++) {
        Type pointer = global_at(module, id)->pointer;
        if (space_of(pointer) == SPACE_STORAGE && (access_of(pointer) & ACCESS_WRITE) &&
            type_has(module, pointee_of(pointer), HAS_PADDING))
            return true;
    }
    return false;
}

const Spelling packed_member = {CHOICE(choose_member)};
const Spelling packed_element = {CHOICE(choose_element)};

void spell_qualified_memory(Printer *p) {
    static const Spelling load = {CHOICE(choose_load)};
    static const Spelling store = {CHOICE(choose_store)};
    static const Spelling swizzle_store = {CHOICE(choose_swizzle_store)};
    const Metal *metal = metal_of(p);
    if (metal->has_packed_vectors || metal->has_volatile_buffers)
        p->spellings[OP_LOAD] = &load;
    if (may_store_beside_padding(p->module))
        p->spellings[OP_STORE] = &store;
    if (metal->has_packed_vectors) {
        p->spellings[OP_STORE_SWIZZLE] = &swizzle_store;
        p->spellings[OP_MEMBER] = &packed_member;
        p->spellings[OP_ELEMENT_POINTER] = &packed_element;
    }
}

// ---- The table ----

#define ATOMIC(name) {PATTERN("atomic_" name "_explicit(&$0, $1, memory_order_relaxed)", PRIMARY)}
#define WITH_LANE(name) {PATTERN(name "($0, ushort($1))", PRIMARY)}

const Spelling metal_spellings[OP_COUNT] = {
#include "text/msl/spellings.def"
};

// ---- Versions: the first that has the operation on both macOS and iOS ----

static const struct {
    uint16_t first, last, version;
} operation_versions[] = {
    {OP_EXTRACT_BITS, OP_INSERT_BITS, 12},
    {OP_TEXTURE_BARRIER, OP_TEXTURE_BARRIER, 20},
    {OP_REVERSE_BITS, OP_REVERSE_BITS, 21},
    {OP_DISCARD, OP_DISCARD, 23},
    {OP_IS_HELPER_INVOCATION, OP_IS_HELPER_INVOCATION, 23},
    {OP_SUBGROUP_BARRIER, OP_SUBGROUP_BARRIER, 20},
    {OP_TEXTURE_QUERY_LEVEL, OP_TEXTURE_QUERY_LEVEL, 23},
    {OP_MEMORY_BARRIER, OP_MEMORY_BARRIER, 32},
    {OP_DEBUG_PRINT, OP_DEBUG_PRINT, 32},
    {OP_SUBGROUP_ELECT, OP_QUAD_SWAP_DIAGONAL, 23},
};

COLD static void require_for_operation(Printer *p, Op op, uint32_t version) {
    const Module *module = p->module;
    const char *feature = op == OP_DISCARD
                              ? "a native 'discard'"
                              : format_text(module->context, "'%s'", operation_table[op].name);
    for (uint32_t i = 0; i < module->order.count; i++) {
        const Function *function = function_at(module, module->order.items[i]);
        for (Value value = 1; value < function->count; value++)
            if (function->code[value].op == op)
                require_metal(p, version, feature, function->code[value].at);
    }
}

void require_metal_operations(Printer *p) {
    for (uint32_t i = 0; i < COUNT_OF(operation_versions); i++) {
        uint32_t version = operation_versions[i].version;
        for (Op op = operation_versions[i].first; op <= operation_versions[i].last; op++)
            if (UNLIKELY(has_op(&p->ops, op)) && metal_of(p)->version.number < version)
                require_for_operation(p, op, version);
    }
}
