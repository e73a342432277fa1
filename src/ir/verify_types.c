#include "ir/verify_types.h"

#include "ir/native.h"
#include "ir/textures.h"

// An instruction with the types of its first operands, which are zero past the last.
typedef struct Typed {
    Module *module;
    const Function *function;
    const Instruction *instruction;
    Type result;
    uint32_t count, detail;
    Type first, second;
} Typed;

bool is_concrete_type(const Module *module, Type type) {
    Type pointee = pointee_of(type);
    if (pointee >= FIRST_TABLE_TYPE + module->types.count || space_of(type) >= SPACE_COUNT)
        return false;
    if (is_pointer(type) && (!space_of(type) || !access_of(type)))
        return false;
    return type == TYPE_VOID || !type_has(module, pointee, HAS_ABSTRACT | HAS_NO_VALUE);
}

static Type type_of_operand(const Typed *t, uint32_t index) {
    if (index >= t->count)
        return 0;
    return type_in(t->module, t->function->code, operands_of(t->instruction)[index]);
}

static bool is_integer_scalar(Type type) {
    return is_scalar(type) && is_made_of(type, INTEGERS);
}

static bool is_statement_of(const Typed *t, uint32_t count) {
    return t->result == TYPE_VOID && t->count == count;
}

static bool has_whole_value(const Module *module, Type type) {
    return !type_has(module, type, HAS_RUNTIME_SIZE | HAS_OVERRIDE_SIZE | HAS_BUFFER);
}

static bool is_well_constructed(const Typed *t) {
    const TypeInfo *info = type_info(t->module, t->result);
    if (info->kind == KIND_SCALAR || info->kind == KIND_ATOMIC ||
        (info->flags & (NOT_CONSTRUCTIBLE & ~HAS_ATOMIC)))
        return false;
    bool of_scalars = is_matrix(t->result) && is_scalar(t->first);
    uint32_t filled = 0;
    for (uint32_t i = 0; i < t->count; i++) {
        Type part = type_of_operand(t, i);
        if (info->kind == KIND_VECTOR) {
            if (!is_numeric(part) || is_matrix(part) || scalar_of(part) != info->element)
                return false;
            filled += rows_of(part);
        } else if (of_scalars ? part != scalar_of(t->result)
                              : i >= info->count || part != part_type(t->module, t->result, i)) {
            return false;
        }
    }
    if (info->kind == KIND_VECTOR)
        return filled == info->count || filled == 1;
    return t->count == info->count * (of_scalars ? rows_of(t->result) : 1);
}

// A part of a composite is a value, and a part of what a pointer leads to is a like pointer.
static bool selects_part(const Typed *t, bool by_pointer, bool by_member) {
    const TypeInfo *whole = type_info(t->module, pointee_of(t->first));
    if (is_pointer(t->first) != by_pointer || t->count != (by_member ? 1 : 2))
        return false;
    if (by_member)
        return whole->kind == KIND_STRUCT && t->detail < whole->count &&
               t->result == with_pointee(t->first, whole->members[t->detail].type);
    bool has_elements = whole->kind == KIND_VECTOR || whole->kind == KIND_MATRIX ||
                        whole->kind == KIND_ARRAY ||
                        (whole->kind == KIND_COOPERATIVE_MATRIX && by_pointer);
    return has_elements && is_integer_scalar(t->second) &&
           t->result == with_pointee(t->first, whole->element);
}

static bool is_swizzle_of(Type vector, uint32_t swizzle, Type result, bool may_repeat) {
    uint32_t count = swizzle_count(swizzle);
    if (!is_vector(vector) || count < 2 || count > 4)
        return false;
    uint32_t seen = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t component = swizzle_component(swizzle, i);
        if (component >= rows_of(vector) || (!may_repeat && (seen >> component & 1)))
            return false;
        seen |= 1U << component;
    }
    return result == VECTOR_TYPE(scalar_of(vector), count);
}

static bool has_bits(Type type) {
    return is_made_of(type, NUMBERS) && !is_matrix(type);
}

static bool is_buffer_operation(const Typed *t, uint32_t count) {
    bool fits = t->count == count && is_pointer(t->first) &&
                kind_of(t->module, pointee_of(t->first)) == KIND_BUFFER &&
                t->result == with_pointee(t->first, pointee_of(t->result));
    for (uint32_t i = 1; i < count; i++)
        fits &= is_integer_scalar(type_of_operand(t, i));
    return fits;
}

static bool matches_callee(const Typed *t) {
    const Function *callee = function_at(t->module, t->detail);
    bool matches = t->result == callee->result && t->count == callee->parameter_count;
    for (uint32_t i = 0; matches && i < t->count; i++)
        matches = type_of_operand(t, i) == callee->parameters[i].type;
    return matches;
}

static bool resolves_to_result(const Typed *t) {
    Type types[ROLE_COUNT];
    if (t->count > COUNT_OF(types))
        return false;
    for (uint32_t i = 0; i < t->count; i++)
        types[i] = type_of_operand(t, i);
    return t->result == resolve_operation(t->module, t->instruction->op, t->detail, types, t->count,
                                          &no_conversions);
}

static const char *unless(bool holds, const char *rule) {
    return holds ? NULL : rule;
}

static const char *broken_value_rule(const Typed *t) {
    switch (t->instruction->op) {
    case OP_CONSTRUCT: return unless(is_well_constructed(t), "its parts must make up its type");
    case OP_MEMBER: return unless(selects_part(t, false, true), "it must give a value's member");
    case OP_ELEMENT: return unless(selects_part(t, false, false), "it must give a value's element");
    case OP_SWIZZLE:
        return unless(t->count == 1 && is_swizzle_of(t->first, t->detail, t->result, true),
                      "it must give two to four of a vector's components");
    case OP_CONVERT:
        return unless(t->count == 1 && is_numeric(t->first) && is_numeric(t->result) &&
                          shape_of(t->first) == shape_of(t->result),
                      "it must keep the shape of a scalar, vector or matrix");
    case OP_BITCAST:
        return unless(t->count == 1 && has_bits(t->first) && has_bits(t->result) &&
                          fixed_types[t->first].size == fixed_types[t->result].size,
                      "it must be between numbers of one size");
    default: return unless(resolves_to_result(t), "no overload has these operands and this type");
    }
}

static bool is_interpolation(const Typed *t, Type where) {
    return t->count == (where ? 2 : 1) && t->second == where && space_of(t->first) == SPACE_INPUT &&
           t->result == pointee_of(t->first) && is_made_of(t->result, FLOATS);
}

static bool converts_address(const Typed *t, Type address, Type pointer) {
    return t->count == 1 && address == VECTOR_TYPE(TYPE_U32, 2) &&
           space_of(pointer) == SPACE_ADDRESS;
}

static const char *broken_memory_rule(const Typed *t) {
    Type pointee = pointee_of(t->first);
    bool is_writable = access_of(t->first) & ACCESS_WRITE;
    switch (t->instruction->op) {
    case OP_LOAD:
        return unless(t->count == 1 && (access_of(t->first) & ACCESS_READ) &&
                          t->result == pointee && has_whole_value(t->module, pointee),
                      "it must give the value that a readable pointer leads to");
    case OP_STORE:
        return unless(is_statement_of(t, 2) && is_writable && t->second == pointee,
                      "it must take a writable pointer, and a value of the type that it leads to");
    case OP_STORE_SWIZZLE:
        return unless(is_statement_of(t, 2) && is_writable &&
                          is_swizzle_of(pointee, t->detail, t->second, false),
                      "it must take a writable pointer to a vector, and distinct components");
    case OP_MEMBER_POINTER: return unless(selects_part(t, true, true), "it must lead to a member");
    case OP_ELEMENT_POINTER:
        return unless(selects_part(t, true, false), "it must lead to an element");
    case OP_BUFFER_VIEW:
        return unless(is_buffer_operation(t, 2), "it must view a buffer at an offset");
    case OP_BUFFER_ARRAY_VIEW:
        return unless(is_buffer_operation(t, 3), "it must view a buffer at an offset and a size");
    case OP_BUFFER_NARROW:
        return unless(is_buffer_operation(t, 1) &&
                          kind_of(t->module, pointee_of(t->result)) == KIND_BUFFER,
                      "it must be between pointers to buffers");
    case OP_INTERPOLATE_AT_CENTROID: return unless(is_interpolation(t, 0), "it must read an input");
    case OP_INTERPOLATE_AT_SAMPLE:
        return unless(is_interpolation(t, TYPE_I32), "it must read an input at a sample");
    case OP_INTERPOLATE_AT_OFFSET:
        return unless(is_interpolation(t, VECTOR_TYPE(TYPE_F32, 2)),
                      "it must read an input at an offset");
    case OP_ADDRESS_TO_POINTER:
        return unless(converts_address(t, t->first, t->result), "it must follow a vec2u");
    case OP_POINTER_TO_ADDRESS:
        return unless(converts_address(t, t->result, t->first), "it must give a vec2u");
    default: return broken_value_rule(t);
    }
}

// What ties the parts of a bracket together is in verify.c.
static const char *broken_control_rule(const Typed *t) {
    Type returned = t->function->result;
    switch (t->instruction->op) {
    case OP_IF:
    case OP_BREAK_IF:
    case OP_BREAK_UNLESS:
        return unless(is_statement_of(t, 1) && t->first == TYPE_BOOL, "it must test one bool");
    case OP_ELSE:
        return unless(t->result == TYPE_VOID && t->count <= 1, "it takes at most one operand");
    case OP_END_IF:
        return unless(is_statement_of(t, 0) ||
                          (t->count == 1 && t->result == t->first && !is_pointer(t->result)),
                      "it must have the type of what it yields, which is no pointer");
    case OP_SWITCH:
        return unless(is_statement_of(t, 1) && is_integer_scalar(t->first),
                      "it must select by one integer");
    case OP_CASE:
        return unless(t->result == TYPE_VOID && t->detail <= 1 && t->count + t->detail > 0,
                      "it must have a constant or be the default");
    case OP_RETURN:
        return unless(returned == TYPE_VOID ? is_statement_of(t, 0)
                                            : is_statement_of(t, 1) && t->first == returned,
                      "it must return what the function declares");
    case OP_LOOP:
    case OP_CONTINUING:
    case OP_END_LOOP:
    case OP_END_SWITCH:
    case OP_BREAK:
    case OP_CONTINUE:
    case OP_DISCARD:
    case OP_TERMINATE:
    case OP_UNREACHABLE: return unless(is_statement_of(t, 0), "it has no operands and no value");
    case OP_CALL: return unless(matches_callee(t), "it must match the callee's signature");
    default: return broken_memory_rule(t);
    }
}

static bool is_cooperative(const Typed *t, Type type) {
    return is_cooperative_matrix(t->module, type);
}

static bool accesses_cooperatively(const Typed *t, Type matrix) {
    return is_cooperative(t, matrix) && is_pointer(t->first) && t->second == TYPE_U32 &&
           type_of_operand(t, 2) == TYPE_U32 &&
           is_numeric(type_info(t->module, pointee_of(t->first))->element);
}

static bool is_well_typed_native(const Typed *t) {
    enum { VEC3U = VECTOR_TYPE(TYPE_U32, 3) };
    bool has_query =
        is_pointer(t->first) && kind_of(t->module, pointee_of(t->first)) == KIND_RAY_QUERY;
    switch (t->instruction->op) {
    case OP_SET_MESH_COUNTS:
        return is_statement_of(t, 2) && t->first == TYPE_U32 && t->second == TYPE_U32;
    case OP_SET_MESH_VERTEX:
    case OP_SET_MESH_PRIMITIVE:
        return is_statement_of(t, 2) && t->first == TYPE_U32 &&
               kind_of(t->module, t->second) == KIND_STRUCT;
    case OP_EMIT_MESH_TASKS: return is_statement_of(t, 1) && t->first == VEC3U;
    case OP_RAY_QUERY_INITIALIZE:
        return is_statement_of(t, 3) && has_query &&
               kind_of(t->module, t->second) == KIND_ACCELERATION_STRUCTURE &&
               type_of_operand(t, 2) == t->module->ray_description;
    case OP_RAY_QUERY_GENERATE: return is_statement_of(t, 2) && has_query && t->second == TYPE_F32;
    case OP_TRACE_RAY:
        return is_statement_of(t, 4) &&
               kind_of(t->module, t->first) == KIND_ACCELERATION_STRUCTURE &&
               t->second == t->module->ray_description &&
               space_of(type_of_operand(t, 2)) >= SPACE_RAY_PAYLOAD &&
               type_of_operand(t, 3) == VEC3U;
    case OP_COOPERATIVE_LOAD: return t->count == 3 && accesses_cooperatively(t, t->result);
    case OP_COOPERATIVE_STORE:
        return is_statement_of(t, 4) && accesses_cooperatively(t, type_of_operand(t, 3));
    case OP_COOPERATIVE_MULTIPLY_ADD:
        return t->count == 3 &&
               can_multiply_and_add(t->module, t->first, t->second, type_of_operand(t, 2)) &&
               can_multiply_and_add(t->module, t->first, t->second, t->result);
    case OP_COOPERATIVE_FILL:
        return is_cooperative(t, t->result) && t->first == type_info(t->module, t->result)->element;
    case OP_COOPERATIVE_LENGTH: return is_cooperative(t, t->first) && t->result == TYPE_U32;
    case OP_COOPERATIVE_EACH:
        return is_cooperative(t, t->result) && is_cooperative(t, t->first) &&
               (t->count == 1 || t->second == t->first);
    case OP_REPORT_INTERSECTION:
        return t->result == TYPE_BOOL && t->first == TYPE_F32 && t->second == TYPE_U32;
    case OP_EXECUTE_CALLABLE:
        return is_statement_of(t, 2) && t->first == TYPE_U32 &&
               space_of(t->second) >= SPACE_CALLABLE_DATA;
    case OP_COOPERATIVE_ADD:
    case OP_COOPERATIVE_SUBTRACT:
        return is_cooperative(t, t->result) && t->first == t->result && t->second == t->result;
    case OP_COOPERATIVE_SCALE:
        return is_cooperative(t, t->result) && t->first == t->result &&
               t->second == type_info(t->module, t->result)->element;
    case OP_DEBUG_PRINT:
        return t->result == TYPE_VOID && t->detail < t->module->names.records.count;
    default:
        return has_query && t->count == 1 &&
               t->result == ray_query_result_type(t->module, t->instruction->op, t->detail);
    }
}

static bool declares_variable(const Typed *t) {
    Type pointee = pointee_of(t->result);
    return t->result == pointer_to(pointee, SPACE_FUNCTION, ACCESS_READ_WRITE) &&
           has_whole_value(t->module, pointee) &&
           (t->count == 0 || (t->count == 1 && t->first == pointee));
}

const char *broken_type_rule(Module *module, const Function *function, Value value) {
    const Instruction *instruction = &function->code[value];
    Typed t = {
        module, function, instruction, instruction->type, instruction->count, instruction->detail};
    t.first = type_of_operand(&t, 0);
    t.second = type_of_operand(&t, 1);
    if (!is_concrete_type(module, t.result))
        return "its type must exist and be concrete";
    if ((instruction->op == OP_PARAMETER) != (value <= function->parameter_count))
        return "the parameters, and only they, must come first";
    switch (instruction->op) {
    case OP_PARAMETER:
        return unless(t.count == 0 && t.result == function->parameters[value - 1].type,
                      "it must have the type that the function declares");
    case OP_VARIABLE:
        return unless(declares_variable(&t), "it must be a function pointer to its initial value");
    case OP_LET: return unless(t.count == 1 && t.result == t.first, "it must keep its type");
    case OP_GLOBAL:
        return unless(t.count == 0 && t.result == global_at(module, t.detail)->pointer,
                      "it must have the variable's pointer type");
    case OP_OVERRIDE:
        return unless(t.count == 0 && t.result == override_at(module, t.detail)->type,
                      "it must have the override's type");
    case OP_FALL_THROUGH: return "a finished module has none";
    case OP_IGNORE: return unless(is_statement_of(&t, 1), "it has one operand and no value");
    default:
        if (traits_of(instruction->op) & IS_NATIVE)
            return unless(is_well_typed_native(&t),
                          "its operands must be those that native.h lists");
        return broken_control_rule(&t);
    }
}
