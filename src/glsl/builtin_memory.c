// Atomics, barriers and interpolation (GLSL 8.11, 8.14.2, 8.16 and 8.17), with the scopes and
// semantics of GL_KHR_memory_scope_semantics.
#include "glsl/builtins.h"

#include "ir/expansions.h"

// The values of gl_Scope*, gl_Semantics* and gl_StorageSemantics*.
enum {
    SCOPE_WORKGROUP = 2,
    SCOPE_SUBGROUP = 3,
    SCOPE_INVOCATION = 4,
    SEMANTICS_ACQUIRE = 2 | 8,
    SEMANTICS_RELEASE = 4 | 8,
    STORAGE_BUFFER = 0x40,
    STORAGE_SHARED = 0x100,
    STORAGE_IMAGE = 0x800
};

typedef struct Ordering {
    uint32_t orders; // ORDERS_ bits.
    uint32_t semantics;
} Ordering;

static uint32_t take_word(Call *call) {
    return (uint32_t)constant_integer(call->b->module,
                                      glsl_take_constant(call, TYPE_I32, "a scope or semantics"));
}

// A scope, and then `count` pairs of storage classes and semantics.
static Ordering take_ordering(Call *call, uint32_t count) {
    uint32_t scope = take_word(call);
    uint32_t storage = 0;
    Ordering ordering = {0};
    for (uint32_t i = 0; i < count; i++) {
        storage |= take_word(call);
        ordering.semantics |= take_word(call);
    }
    ordering.orders = (storage & STORAGE_BUFFER ? ORDERS_STORAGE : 0) |
                      (storage & STORAGE_SHARED ? ORDERS_WORKGROUP : 0) |
                      (storage & STORAGE_IMAGE ? ORDERS_TEXTURES : 0);
    if (ordering.orders && (scope < SCOPE_WORKGROUP || scope > SCOPE_INVOCATION))
        ordering.orders |= ORDERS_FOR_DEVICE;
    return ordering;
}

static void emit_memory_barrier(Call *call, uint32_t orders) {
    if (!has_workgroups(call->p->shader.stage))
        orders = (orders & ~(uint32_t)ORDERS_WORKGROUP) | ORDERS_FOR_DEVICE;
    if (orders & ~(uint32_t)ORDERS_FOR_DEVICE)
        emit_typed(call->b, OP_MEMORY_BARRIER, TYPE_VOID, orders, 0, 0);
}

Value glsl_call_atomic(Call *call, Value pointer) {
    Type type = pointee_of(type_of(call->b, pointer));
    const OperationInfo *info = &operation_table[call->op];
    if (!is_scalar(type) || !is_made_of(type, info->scalars) || bit_width(type) < 32)
        return 0;
    Value operands[3] = {pointer};
    for (uint32_t i = 1; i < info->operand_count; i++)
        operands[i] = glsl_take(call, type);
    Ordering ordering = {0};
    if (remaining_count(call) || call->op == OP_ATOMIC_LOAD || call->op == OP_ATOMIC_STORE)
        ordering = take_ordering(call, call->op == OP_ATOMIC_COMPARE_EXCHANGE ? 2 : 1);
    if (ordering.semantics & SEMANTICS_RELEASE)
        emit_memory_barrier(call, ordering.orders);
    Value result = emit_operation(call->b, call->op, operands, info->operand_count);
    if (ordering.semantics & SEMANTICS_ACQUIRE)
        emit_memory_barrier(call, ordering.orders);
    return result;
}

static Value call_atomic(Call *call) {
    if (!is_scalar(next_type(call)) || next_type(call) == TYPE_BOOL)
        return 0;
    Operand place = *call->next++;
    Space space = space_of(type_of(call->b, place.value));
    if (space != SPACE_STORAGE && space != SPACE_WORKGROUP && space != SPACE_ADDRESS &&
        space != SPACE_TASK_PAYLOAD)
        REFUSE(call->p, place.at, "an atomic function needs a buffer or shared variable");
    if (call->op != OP_ATOMIC_LOAD)
        glsl_check_writable(call->p, place);
    return glsl_call_atomic(call, place.value);
}

static Value take_interpolation_place(Call *call) {
    enum { VEC2F = VECTOR_TYPE(TYPE_F32, 2) };
    if (call->op != OP_INTERPOLATE_AT_OFFSET)
        return call->op == OP_INTERPOLATE_AT_SAMPLE ? glsl_take(call, TYPE_I32) : 0;
    Value offset = glsl_take(call, VEC2F);
    if (!glsl_window_is_flipped(call->p))
        return offset;
    Value signs[] = {float_constant(call->b->module, TYPE_F32, 1),
                     float_constant(call->b->module, TYPE_F32, -1)};
    return fold_or_emit(call->p, OP_MULTIPLY, VEC2F, 0, offset,
                        glsl_compose(call->p, VEC2F, signs, 2));
}

static Value call_interpolate(Call *call) {
    Builder *b = call->b;
    glsl_require_stage(call, KRAIT_FRAGMENT);
    if (!is_made_of(next_type(call), FLOATS) || is_matrix(next_type(call)))
        return 0;
    Operand input = *call->next++;
    if (space_of(type_of(b, input.value)) != SPACE_INPUT)
        REFUSE(call->p, input.at, "only an input of the shader can be interpolated");
    // Drivers do not all take a pointer to one component.
    Instruction last = b->code[input.value];
    bool is_component =
        last.op == OP_ELEMENT_POINTER && is_vector(pointee_of(type_of(b, last.operands[0])));
    Value pointer = is_component ? last.operands[0] : input.value;
    Value where = take_interpolation_place(call);
    Value value = emit_typed(b, call->op, pointee_of(type_of(b, pointer)), 0, pointer, where);
    if (is_component)
        return emit_element(b, value, last.operands[1]);
    return input.swizzle ? emit_swizzle(b, value, input.swizzle) : value;
}

static void call_scoped_barrier(Call *call) {
    bool is_for_subgroup = take_word(call) == SCOPE_SUBGROUP;
    Ordering ordering = take_ordering(call, 1);
    if (is_for_subgroup) {
        emit_memory_barrier(call, ordering.orders);
        emit_statement(call->b, OP_SUBGROUP_BARRIER, 0);
    } else {
        glsl_require_stage(call, KRAIT_COMPUTE);
        emit_control_barrier(call->b, ordering.orders);
    }
}

Value glsl_call_memory(Call *call, Form form) {
    switch (form) {
    case FORM_ATOMIC: return call_atomic(call);
    case FORM_INTERPOLATE: return call_interpolate(call);
    case FORM_BARRIER:
        glsl_require_stage(call, KRAIT_COMPUTE);
        emit_statement(call->b, OP_WORKGROUP_BARRIER, 0);
        break;
    case FORM_MEMORY_BARRIER:
        emit_memory_barrier(call,
                            remaining_count(call) ? take_ordering(call, 1).orders : call->detail);
        break;
    case FORM_SCOPED_BARRIER: call_scoped_barrier(call); break;
    case FORM_NO_ARGUMENTS:
        if (traits_of(call->op) & IS_FRAGMENT_ONLY)
            glsl_require_stage(call, KRAIT_FRAGMENT);
        return emit_operation(call->b, call->op, NULL, 0);
    default: return 0;
    }
    return NO_RESULT;
}
