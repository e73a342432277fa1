// Loads, stores and conversions (GLSL 4.1.10).
#include "glsl/parser.h"

enum { MOST_UNROLLED_ELEMENTS = 16 };

// ---- Implicit conversions ----

#define TO(scalar) SCALAR_BIT(TYPE_##scalar)
enum {
    FROM_64 = TO(U64) | TO(F64),
    FROM_32 = TO(U32) | TO(I64) | TO(F32) | FROM_64,
    FROM_16 = TO(U16) | TO(I32) | TO(F16) | FROM_32,
    FROM_8 = TO(U8) | TO(I16) | FROM_16
};

// As GL_EXT_shader_explicit_arithmetic_types has them, which agrees with GLSL 4.
static const Conversions widening = {{
    [TYPE_BOOL >> 4] = TO(BOOL),
    [TYPE_I8 >> 4] = TO(I8) | FROM_8,
    [TYPE_U8 >> 4] = FROM_8,
    [TYPE_I16 >> 4] = TO(I16) | FROM_16,
    [TYPE_U16 >> 4] = FROM_16,
    [TYPE_I32 >> 4] = TO(I32) | FROM_32,
    [TYPE_U32 >> 4] = FROM_32,
    [TYPE_I64 >> 4] = TO(I64) | FROM_64,
    [TYPE_U64 >> 4] = FROM_64,
    [TYPE_F16 >> 4] = TO(F16) | TO(F32) | TO(F64),
    [TYPE_F32 >> 4] = TO(F32) | TO(F64),
    [TYPE_F64 >> 4] = TO(F64),
}};

const Conversions *glsl_conversions(const Unit *unit) {
    return unit->is_es && !(unit->extensions & EXTENSION_CONVERSIONS) ? &no_conversions : &widening;
}

Type glsl_common_scalar(const Parser *p, Type first, Type second) {
    uint32_t shared = p->conversions->to[first >> 4] & p->conversions->to[second >> 4];
    uint32_t present = shared & (SCALAR_BIT(first) | SCALAR_BIT(second));
    if (!present && is_made_of(first, FLOATS) != is_made_of(second, FLOATS))
        shared &= FLOATS;
    return shared ? lowest_bit(present ? present : shared) << 4 : 0;
}

Value glsl_convert_scalars(Parser *p, Value value, Type scalar) {
    Type from = type_of(&p->b, value);
    if (scalar_of(from) == scalar)
        return value;
    if (is_constant(value) && from == TYPE_I32 && scalar == TYPE_F32)
        return float_constant(p->module, scalar, (double)constant_integer(p->module, value));
    return fold_or_emit(p, OP_CONVERT, with_scalar(from, scalar), 0, value, 0);
}

Value glsl_try_implicit(Parser *p, Value value, Type type) {
    Type from = type_of(&p->b, value);
    if (from == type)
        return value;
    return converts_to(p->conversions, from, type) ? glsl_convert_scalars(p, value, scalar_of(type))
                                                   : 0;
}

Value glsl_implicit(Parser *p, Operand operand, Type type, const char *role) {
    Value value = value_of(p, operand);
    if (operand.type == type)
        return value;
    value = glsl_try_implicit(p, value, type);
    if (!value)
        REFUSE(p, operand.at, "%s must be %s, not %s%s", role, glsl_type_text(p, type),
               glsl_type_text(p, operand.type),
               converts_to(&widening, operand.type, type) ? ": GLSL ES has no implicit conversions"
                                                          : "");
    return value;
}

// ---- Between a value and its form in memory ----

static Value reshape(Parser *p, Value value, Type type);

static Value reshape_in_loop(Parser *p, Value value, Type type) {
    Builder *b = &p->b;
    Module *module = p->module;
    Value copy = emit_variable(b, intern_string(module, "copy"), type, 0);
    CountedLoop loop = begin_counted_loop(b, u32_constant(module, 0),
                                          u32_constant(module, type_info(module, type)->count),
                                          u32_constant(module, 1));
    Value element =
        reshape(p, emit_element(b, value, loop.index), type_info(module, type)->element);
    emit_store(b, emit_element(b, copy, loop.index), element);
    end_counted_loop(b, loop);
    return emit_load(b, copy);
}

static Value reshape(Parser *p, Value value, Type type) {
    Type from = type_of(&p->b, value);
    if (from == type)
        return value;
    if (is_numeric(type)) // A buffer reference is stored as its address.
        return is_numeric(from) ? glsl_convert_scalars(p, value, scalar_of(type))
                                : emit_member(&p->b, value, 0);
    if (is_numeric(from))
        return emit_construct(&p->b, type, &value, 1);
    uint32_t count = type_info(p->module, type)->count;
    if (count > MOST_UNROLLED_ELEMENTS && kind_of(p->module, type) == KIND_ARRAY)
        return reshape_in_loop(p, value, type);
    uint32_t first = p->values.count;
    for (uint32_t i = 0; i < count; i++) {
        Value part =
            is_constant(value) ? constant_element(p->module, value, i) : emit_part(&p->b, value, i);
        part = reshape(p, part, part_type(p->module, type, i));
        ARRAY_PUSH(p->context, &p->values, part);
    }
    p->values.count = first;
    return glsl_compose(p, type, p->values.items + first, count);
}

// ---- Loads and stores ----

static void require_whole_value(Parser *p, Operand place) {
    if (type_has(p->module, place.type, HAS_HANDLE))
        REFUSE(p, place.at, "a value of type %s can only be passed to a function",
               glsl_type_text(p, place.type));
    if (type_has(p->module, place.type, HAS_RUNTIME_SIZE | HAS_OVERRIDE_SIZE))
        REFUSE(p, place.at, "%s has no constant size, so only its parts can be used",
               glsl_type_text(p, place.type));
}

Value glsl_load(Parser *p, Operand operand) {
    require_whole_value(p, operand);
    Value value = emit_load(&p->b, operand.value);
    if (operand.swizzle)
        value = emit_swizzle(&p->b, value, operand.swizzle);
    return reshape(p, value, operand.type);
}

COLD static _Noreturn void refuse_store(Parser *p, Operand place) {
    static const char *const reasons[SPACE_COUNT] = {
        [SPACE_UNIFORM] = "a uniform",
        [SPACE_IMMEDIATE] = "a push constant",
        [SPACE_HANDLE] = "a uniform",
        [SPACE_TASK_PAYLOAD] = "an input of the shader",
        [SPACE_INPUT] = "an input of the shader",
        [SPACE_HIT_ATTRIBUTE] = "an input of the shader",
        [SPACE_SHADER_RECORD] = "a shader record",
        [SPACE_STORAGE] = "readonly memory",
        [SPACE_ADDRESS] = "readonly memory"};
    const char *reason =
        place.flags & OPERAND_PLACE ? reasons[space_of(type_of(&p->b, place.value))] : NULL;
    if (!reason)
        reason = is_constant(place.value) || (place.flags & OPERAND_READ_ONLY) ? "a constant"
                                                                               : "not a variable";
    REFUSE(p, place.at, "this cannot be assigned to: it is %s", reason);
}

static void check_distinct_components(Parser *p, Operand place) {
    uint32_t seen = 0;
    for (uint32_t i = 0; i < swizzle_count(place.swizzle); i++) {
        uint32_t bit = 1U << swizzle_component(place.swizzle, i);
        if (seen & bit)
            REFUSE(p, place.at, "a swizzle that repeats a component cannot be assigned to");
        seen |= bit;
    }
}

bool glsl_check_writable(Parser *p, Operand place) {
    if (UNLIKELY(place.flags == OPERAND_PARAMETER)) {
        p->is_parameter_written[pointer_root(p->b.code, place.value)] = true;
        p->needs_second_pass = true;
        return false;
    }
    if (place.flags != OPERAND_PLACE || !(access_of(p->b.code[place.value].type) & ACCESS_WRITE))
        refuse_store(p, place);
    if (place.swizzle)
        check_distinct_components(p, place);
    else if (!is_numeric(place.type))
        require_whole_value(p, place);
    return true;
}

// Other invocations may be writing the components that a swizzle leaves out.
static void store_swizzle(Parser *p, Operand place, Value value) {
    Builder *b = &p->b;
    Space space = space_of(type_of(b, place.value));
    if (space == SPACE_FUNCTION || space == SPACE_PRIVATE || space == SPACE_OUTPUT) {
        emit_typed(b, OP_STORE_SWIZZLE, TYPE_VOID, place.swizzle, place.value, value);
        return;
    }
    for (uint32_t i = 0; i < swizzle_count(place.swizzle); i++) {
        Value pointer = emit_part(b, place.value, swizzle_component(place.swizzle, i));
        emit_store(b, pointer,
                   is_constant(value) ? constant_element(p->module, value, i)
                                      : emit_part(b, value, i));
    }
}

void glsl_store(Parser *p, Operand place, Value value) {
    if (!glsl_check_writable(p, place))
        return;
    Type stored = pointee_of(p->b.code[place.value].type);
    if (place.swizzle)
        store_swizzle(p, place, glsl_convert_scalars(p, value, scalar_of(stored)));
    else
        emit_store(&p->b, place.value, stored == place.type ? value : reshape(p, value, stored));
}

void glsl_hoist(Parser *p, Value position, const Value *values, uint32_t count) {
    Builder *b = &p->b;
    uint32_t length = b->count - position;
    const Instruction *old =
        copy_bytes(p->context, b->code + position, length * sizeof(Instruction));
    Value *map = ALLOCATE(p->context, Value, length);
    for (uint32_t i = 0, hoisted = 0; i < length; i++) {
        bool is_hoisted = hoisted < count && values[hoisted] == position + i;
        map[i] = position + (is_hoisted ? hoisted++ : i + count - hoisted);
        b->code[map[i]] = old[i];
    }
    for (Instruction *instruction = b->code + position; instruction < b->code + b->count;
         instruction++) {
        Value *operands = (Value *)operands_of(instruction);
        for (uint32_t i = 0; i < instruction->count; i++)
            if (operands[i] >= position && !is_constant(operands[i]))
                operands[i] = map[operands[i] - position];
    }
}
