// The table of operations, and overload resolution (WGSL #overload-resolution-section).
//
// No search is needed. The operands that share T each allow a set of scalars; T's scalar is the
// most preferred one in the intersection.
#include "ir/textures.h"

// Shorthands for the table.
enum {
    ONLY_F32 = SCALAR_BIT(TYPE_F32),
    ONLY_U32 = SCALAR_BIT(TYPE_U32),
    CONCRETE_INTEGERS = INTEGERS & ~ABSTRACTS,
    CONCRETE_NUMBERS = NUMBERS & ~ABSTRACTS,
    IS_BUILTIN_CALL = IS_CALLABLE | IS_MUST_USE,
    IS_MATH = IS_BUILTIN_CALL | IS_FOLDABLE,
    IS_DERIVATIVE = IS_FRAGMENT_ONLY | NEEDS_QUAD,
    IS_TEXTURE_READ = IS_BUILTIN_CALL | IS_TEXTURE,
    IS_ATOMIC_UPDATE = IS_CALLABLE | IS_ATOMIC | READS_MEMORY | WRITES_MEMORY,
    IS_BARRIER = IS_COMPUTE_ONLY | NEEDS_WORKGROUP | READS_MEMORY | WRITES_MEMORY,
    IS_SUBGROUP_CALL = IS_BUILTIN_CALL | IS_NOT_FOR_VERTEX | NEEDS_SUBGROUP
};

const OperationInfo operation_table[OP_COUNT] = {
    {"", "", 0, 0, 0, 0},
#define OPERATION(id, name, signature, ...) \
    {name, signature, (sizeof(signature) > 3 ? sizeof(signature) : 3) - 3, __VA_ARGS__},
#include "ir/operations.def"
};

const Conversions no_conversions = {{0, 1 << 1, 1 << 2, 1 << 3, 1 << 4, 1 << 5, 1 << 6, 1 << 7,
                                     1 << 8, 1 << 9, 1 << 10, 1 << 11, 1 << 12, 1 << 13, 1 << 14}};

uint32_t traits_of_set(const OpSet *set) {
    uint32_t traits = 0;
    for (uint32_t i = 0; i < COUNT_OF(set->words); i++)
        for (uint64_t bits = set->words[i]; bits; bits &= bits - 1)
            traits |= operation_table[i * 64 + lowest_bit(bits)].traits;
    return traits;
}

// `allowed` is what every operand can become; `present` is what some operand is already.
static Type choose_scalar(uint32_t allowed, uint32_t present) {
    if (!allowed)
        return 0;
    return lowest_bit(allowed & present ? allowed & present : allowed) << 4;
}

static Type with_either_sign(const Conversions *conversions, Type type) {
    if (!is_numeric(type))
        return 0;
    uint32_t allowed = conversions->to[type >> 4] & (SCALAR_BIT(TYPE_I32) | ONLY_U32);
    return with_scalar(type, choose_scalar(allowed, SCALAR_BIT(type)));
}

// What an atomic operation sees through a pointer. Plain integers count, as in SPIR-V and GLSL.
static Type atomic_value(const Module *module, Type pointer) {
    if (!is_pointer(pointer))
        return 0;
    const TypeInfo *info = type_info(module, pointee_of(pointer));
    return info->kind == KIND_ATOMIC ? info->element : pointee_of(pointer);
}

// Finds T, or returns zero.
static Type bind_type(const Module *module, const OperationInfo *info, const Type *operands,
                      const Conversions *conversions) {
    uint32_t allowed = info->scalars;
    uint32_t present = 0;
    uint32_t shape = 0;
    for (uint32_t i = 0; i < info->operand_count; i++) {
        char letter = info->signature[2 + i];
        Type type = letter == 'A' ? atomic_value(module, operands[i]) : operands[i];
        if (!is_numeric(type))
            return 0;
        if (letter != 'T' && letter != 'M' && letter != 'N' && letter != 'S' && letter != 'A')
            continue;
        allowed &= letter == 'A' ? SCALAR_BIT(type) : conversions->to[type >> 4];
        present |= SCALAR_BIT(type);
        shape = shape ? shape : shape_of(type);
    }
    Type scalar = choose_scalar(shape > 3 ? allowed & FLOATS : allowed, present);
    return scalar && (info->shapes >> shape & 1) ? scalar | shape : 0;
}

// The type that a letter stands for. `given` is the operand's own.
static Type letter_type(Module *module, char letter, Type bound, Type given,
                        const Conversions *conversions) {
    switch (letter) {
    case 'T': return bound;
    case 'S': return scalar_of(bound);
    case 'M': return is_scalar(given) && !is_matrix(bound) ? scalar_of(bound) : bound;
    case 'N': return is_scalar(given) ? scalar_of(bound) : bound;
    case 'B': return with_scalar(bound, TYPE_BOOL);
    case 'C': return is_scalar(given) ? TYPE_BOOL : with_scalar(bound, TYPE_BOOL);
    case 'U': return with_scalar(bound, TYPE_U32);
    case 'E':
        return with_scalar(bound,
                           is_made_of(given, conversions->to[TYPE_ABSTRACT_INT >> 4] & ABSTRACTS)
                               ? TYPE_ABSTRACT_INT
                               : TYPE_I32);
    case 'A': return given;
    case 'X': return transposed_type(bound);
    case 'F': return result_struct_type(module, RESULT_FREXP, bound);
    case 'D': return result_struct_type(module, RESULT_MODF, bound);
    case 'R': return result_struct_type(module, RESULT_EXCHANGE, bound);
    case 'b': return TYPE_BOOL;
    case 'i': return TYPE_I32;
    case 'u': return TYPE_U32;
    case 'n': return scalar_of(with_either_sign(conversions, given));
    case '2': return VECTOR_TYPE(TYPE_F32, 2);
    case '4': return VECTOR_TYPE(TYPE_F32, 4);
    case 'x': return VECTOR_TYPE(TYPE_I32, 4);
    case 'y': return VECTOR_TYPE(TYPE_U32, 4);
    default: return TYPE_VOID;
    }
}

static Type resolve_signature(Module *module, const OperationInfo *info, Type *operands,
                              const Conversions *conversions) {
    Type bound = info->scalars ? bind_type(module, info, operands, conversions) : TYPE_VOID;
    if (!bound)
        return 0;
    for (uint32_t i = 0; i < info->operand_count; i++) {
        char letter = info->signature[2 + i];
        Type wanted = letter_type(module, letter, bound, operands[i], conversions);
        if (!converts_to(conversions, operands[i], wanted) ||
            (letter == 'A' && atomic_value(module, wanted) != bound))
            return 0;
        operands[i] = wanted;
    }
    return letter_type(module, info->signature[0], bound, 0, conversions);
}

static Type resolve_matrix_multiply(Type *operands, const Conversions *conversions) {
    Type left = operands[0];
    Type right = operands[1];
    if (!is_numeric(left) || !is_numeric(right) || is_scalar(left) || is_scalar(right))
        return 0;
    Type scalar = choose_scalar(FLOATS & conversions->to[left >> 4] & conversions->to[right >> 4],
                                SCALAR_BIT(left) | SCALAR_BIT(right));
    if (!scalar)
        return 0;
    operands[0] = with_scalar(left, scalar);
    operands[1] = with_scalar(right, scalar);
    if (is_matrix(left))
        return columns_of(left) == rows_of(right)
                   ? MATRIX_TYPE(scalar, columns_of(right), rows_of(left))
                   : 0;
    return is_matrix(right) && rows_of(left) == rows_of(right)
               ? VECTOR_TYPE(scalar, columns_of(right))
               : 0;
}

// Any roles will do here: which ones an operation may have is each language's own rule.
static Type resolve_texture(const Module *module, Op op, uint32_t roles, Type *operands,
                            uint32_t count, const Conversions *conversions) {
    uint32_t texture_index = roles & ROLE_BIT(ROLE_COMPONENT) ? 1 : 0;
    if (texture_index >= count || kind_of(module, operands[texture_index]) != KIND_TEXTURE)
        return 0;
    const TypeInfo *texture = type_info(module, operands[texture_index]);
    uint32_t i = 0;
    for (; roles && i < count; roles &= roles - 1, i++) {
        if (i == texture_index)
            continue;
        bool any_sign;
        Type wanted = texture_operand_type(op, texture, (Role)lowest_bit(roles), &any_sign);
        if (module->language != KRAIT_WGSL && kind_of(module, wanted) == KIND_SAMPLER &&
            kind_of(module, operands[i]) == KIND_SAMPLER)
            continue;
        if (any_sign)
            wanted = with_scalar(wanted, scalar_of(with_either_sign(conversions, operands[i])));
        if (!converts_to(conversions, operands[i], wanted) || (any_sign && !is_numeric(wanted)))
            return 0;
        operands[i] = wanted;
    }
    return roles || i < count ? 0 : texture_result_type(op, texture);
}

static Type resolve_on_pointer(const Module *module, Op op, Type pointer) {
    if (!is_pointer(pointer))
        return 0;
    const TypeInfo *info = type_info(module, pointee_of(pointer));
    if (op == OP_ARRAY_LENGTH)
        return info->kind == KIND_ARRAY && (info->flags & HAS_RUNTIME_SIZE) ? TYPE_U32 : 0;
    if (op == OP_BUFFER_LENGTH)
        return info->kind == KIND_BUFFER ? TYPE_U32 : 0;
    if (op != OP_WORKGROUP_UNIFORM_LOAD || space_of(pointer) != SPACE_WORKGROUP)
        return 0;
    if (info->kind == KIND_ATOMIC)
        return info->element;
    return info->flags & NOT_CONSTRUCTIBLE ? 0 : pointee_of(pointer);
}

Type resolve_operation(Module *module, Op op, uint32_t detail, Type *operands, uint32_t count,
                       const Conversions *conversions) {
    const OperationInfo *info = &operation_table[op];
    if (info->signature[0])
        return count == info->operand_count ? resolve_signature(module, info, operands, conversions)
                                            : 0;
    if (info->traits & IS_TEXTURE)
        return resolve_texture(module, op, detail, operands, count, conversions);
    if (op == OP_MATRIX_MULTIPLY)
        return count == 2 ? resolve_matrix_multiply(operands, conversions) : 0;
    return count == 1 ? resolve_on_pointer(module, op, operands[0]) : 0;
}
