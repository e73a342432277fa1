// WGSL evaluates what it can when a shader or a pipeline is created, and makes errors of results
// that elsewhere are merely undefined, even in code that never runs. So an operation on constants
// is done here, and an operand that could draw such an error is hidden behind a `let`:
//
//     if (COUNT > 0) mean = sum / COUNT;       if COUNT > 0 { let _1 = COUNT; mean = sum / _1; }
#include "ir/evaluate.h"
#include "ir/ranges.h"
#include "lower/wgsl/steps.h"

static bool is_early(const Instruction *code, Value value) {
    return is_constant(value) || (code[value].flags & FLAG_OVERRIDE);
}

static bool has_early_operands(const Instruction *code, const Instruction *instruction) {
    const Value *operands = operands_of(instruction);
    for (uint32_t i = 0; i < instruction->count; i++)
        if (!is_early(code, operands[i]))
            return false;
    return true;
}

// ---- Operands that are checked by themselves ----

// Whether an operand is known early, and may have a component outside the range.
static bool may_be_outside(const Module *module, const Instruction *code, Value value, int64_t low,
                           int64_t high) {
    if (!is_constant(value))
        return is_early(code, value);
    for (uint32_t i = 0; i < rows_of(constant_at(module, value)->type); i++) {
        int64_t component = (int64_t)component_bits(module, value, i);
        if (component < low || component > high)
            return true;
    }
    return false;
}

static bool may_be_zero(const Module *module, const Instruction *code, Value value) {
    for (uint32_t i = 0; is_constant(value) && i < rows_of(constant_at(module, value)->type); i++)
        if (!component_bits(module, value, i))
            return true;
    return !is_constant(value) && is_early(code, value);
}

static bool may_be_bad_bounds(const Module *module, const Instruction *code, Op op,
                              const Value *bounds) {
    if (!is_constant(bounds[0]) || !is_constant(bounds[1]))
        return is_early(code, bounds[0]) && is_early(code, bounds[1]);
    Type type = constant_at(module, bounds[0])->type;
    for (uint32_t i = 0; i < rows_of(type); i++) {
        uint64_t low = component_bits(module, bounds[0], i);
        uint64_t high = component_bits(module, bounds[1], i);
        bool is_bad = is_made_of(type, SIGNED_INTEGERS) ? (int64_t)low > (int64_t)high : low > high;
        if (is_made_of(type, FLOATS))
            is_bad = op == OP_CLAMP ? bits_to_double(low) > bits_to_double(high)
                                    : bits_to_double(low) == bits_to_double(high);
        if (is_bad)
            return true;
    }
    return false;
}

static bool may_be_bad_field(const Module *module, const Instruction *code, const Value *field) {
    if (!is_constant(field[0]) || !is_constant(field[1]))
        return is_early(code, field[0]) && is_early(code, field[1]);
    return constant_integer(module, field[0]) + constant_integer(module, field[1]) > 32;
}

static bool may_be_bad_index(const Module *module, const Instruction *code, const Value *operands) {
    if (!is_early(code, operands[1]))
        return false;
    uint32_t count = type_info(module, pointee_of(type_in(module, code, operands[0])))->count;
    return may_be_outside(module, code, operands[1], 0, count ? count - 1 : INT32_MAX);
}

// The operand to hide, or zero: it is never the first. is_suspect must know of each operation.
static uint32_t refusable_operand(const Module *module, const Instruction *code,
                                  const Instruction *instruction) {
    enum { LAST_IN_SUBGROUP = 127, LARGEST_HALF_EXPONENT = 16, LARGEST_EXPONENT = 128 };
    const Value *operands = instruction->operands;
    switch (instruction->op) {
    case OP_ELEMENT:
    case OP_ELEMENT_POINTER: return may_be_bad_index(module, code, operands);
    case OP_DIVIDE:
    case OP_REMAINDER:
        return is_made_of(instruction->type, INTEGERS) && may_be_zero(module, code, operands[1]);
    case OP_SHIFT_LEFT:
    case OP_SHIFT_RIGHT:
        return may_be_outside(module, code, operands[1], 0, bit_width(instruction->type) - 1);
    case OP_CLAMP: return may_be_bad_bounds(module, code, OP_CLAMP, operands + 1);
    case OP_SMOOTHSTEP: return may_be_bad_bounds(module, code, OP_SMOOTHSTEP, operands);
    case OP_EXTRACT_BITS: return may_be_bad_field(module, code, operands + 1);
    case OP_INSERT_BITS: return may_be_bad_field(module, code, operands + 2) ? 2 : 0;
    case OP_LDEXP:
        return may_be_outside(module, code, operands[1], INT32_MIN,
                              bit_width(instruction->type) == 16 ? LARGEST_HALF_EXPONENT
                                                                 : LARGEST_EXPONENT);
    case OP_SUBGROUP_SHUFFLE:
    case OP_SUBGROUP_SHUFFLE_XOR:
    case OP_SUBGROUP_SHUFFLE_UP:
    case OP_SUBGROUP_SHUFFLE_DOWN:
        return may_be_outside(module, code, operands[1], 0, LAST_IN_SUBGROUP);
    default: return 0;
    }
}

// ---- Whole expressions ----

// Whether no values of overrides make an error of it, given that its last operand does not.
static bool is_total(const Instruction *instruction) {
    Op op = instruction->op;
    if (op >= OP_CONSTRUCT && op <= OP_SWIZZLE)
        return true;
    if (op == OP_CONVERT)
        return !is_made_of(instruction->type, SCALAR_BIT(TYPE_F16));
    if (op == OP_NEGATE || op == OP_SELECT || op == OP_MIN || op == OP_MAX)
        return true;
    bool is_operator = op >= OP_BITCAST && op <= OP_ANY;
    return is_operator && !is_made_of(instruction->type, FLOATS) && op != OP_SHIFT_LEFT &&
           op != OP_DIVIDE && op != OP_REMAINDER;
}

static bool is_evaluated_early(const Instruction *code, const Instruction *instruction) {
    return (traits_of(instruction->op) & IS_FOLDABLE) && has_early_operands(code, instruction);
}

static bool needs_rewriting(const Module *module, const Instruction *code,
                            const Instruction *instruction) {
    if (refusable_operand(module, code, instruction))
        return true;
    return is_evaluated_early(code, instruction) &&
           (!(instruction->flags & FLAG_OVERRIDE) || !is_total(instruction));
}

// Whether it may matter, unless it is an INSERT_BITS. Without overrides this has no branches, since
// constants come at random.
static ALWAYS_INLINE bool is_suspect(const Instruction *code, const Instruction *instruction,
                                     bool has_overrides) {
    static const bool checks_second[OP_COUNT] = {[OP_ELEMENT] = true,
                                                 [OP_ELEMENT_POINTER] = true,
                                                 [OP_DIVIDE] = true,
                                                 [OP_REMAINDER] = true,
                                                 [OP_SHIFT_LEFT] = true,
                                                 [OP_SHIFT_RIGHT] = true,
                                                 [OP_CLAMP] = true,
                                                 [OP_EXTRACT_BITS] = true,
                                                 [OP_LDEXP] = true,
                                                 [OP_SUBGROUP_SHUFFLE] = true,
                                                 [OP_SUBGROUP_SHUFFLE_XOR] = true,
                                                 [OP_SUBGROUP_SHUFFLE_UP] = true,
                                                 [OP_SUBGROUP_SHUFFLE_DOWN] = true};
    const Value *operands = instruction->operands;
    bool has_list = instruction->count > INLINE_OPERANDS;
    bool checks = checks_second[instruction->op];
    if (has_overrides)
        return has_list || is_early(code, operands[0]) || (checks && is_early(code, operands[1]));
    return is_constant(operands[0] | (operands[1] & (uint32_t)checks << 31)) | has_list;
}

static bool has_early_evaluation(Rewriter *r, void *state, const Function *function) {
    enum { BATCH = 64 };
    (void)state;
    const Instruction *code = function->code;
    bool always = has_op(&function->ops, OP_INSERT_BITS);
    bool has_overrides = has_op(&function->ops, OP_OVERRIDE);
    for (Value first = 0; first < function->count; first += BATCH) {
        uint64_t suspects = 0;
        for (Value value = smaller_of(first + BATCH, function->count); value-- > first;)
            suspects =
                suspects << 1 | (uint64_t)(always | is_suspect(code, &code[value], has_overrides));
        for (; suspects; suspects &= suspects - 1) {
            const Instruction *next = &code[first + lowest_bit(suspects)];
            bool picks = next->op == OP_ELEMENT || next->op == OP_ELEMENT_POINTER;
            if (picks && !is_early(code, next->operands[0]) &&
                is_constant_index_inside(r->module, code, next))
                continue;
            if (needs_rewriting(r->module, code, next))
                return true;
        }
    }
    return false;
}

static Value with_hidden_operand(Builder *b, Instruction *instruction, uint32_t index) {
    Value *operand = &instruction->operands[index];
    *operand = emit_typed(b, OP_LET, type_of(b, *operand), 0, *operand, 0);
    instruction->flags &= 255 & ~FLAG_OVERRIDE;
    return KEEP;
}

static Value rewrite_early_value(Rewriter *r, void *state, Instruction *instruction) {
    (void)state;
    const Instruction *code = r->b->code;
    if (instruction->op == OP_OVERRIDE)
        return KEEP;
    instruction->flags &= 255 & ~FLAG_OVERRIDE;
    const Value *operands = operands_of(instruction);
    bool is_whole = is_evaluated_early(code, instruction);
    uint32_t first_override = 0;
    while (is_whole && first_override < instruction->count && is_constant(operands[first_override]))
        first_override++;
    if (is_whole && first_override == instruction->count)
        return evaluate(r->module,
                        &(Application){instruction->op, instruction->type, instruction->detail,
                                       operands, instruction->count, span_at(instruction->at)});
    uint32_t refusable = refusable_operand(r->module, code, instruction);
    if (refusable)
        return with_hidden_operand(r->b, instruction, refusable);
    if (is_whole && !is_total(instruction))
        return with_hidden_operand(r->b, instruction, first_override);
    instruction->flags |= is_whole ? FLAG_OVERRIDE : 0;
    return KEEP;
}

const Lowering late_evaluation = {"late evaluation", .wants = has_early_evaluation,
                                  .rewrite = rewrite_early_value};
