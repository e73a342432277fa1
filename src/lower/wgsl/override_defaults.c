// A `?:` among specialisation constants is a `select`, which evaluates both sides. WGSL would
// refuse the pipeline for what the side not taken does, so a divisor or a shift count is made
// harmless:
//
//     COUNT > 0 ? 8 / COUNT : 1        select(1, 8 / select(COUNT, 1, COUNT == 0), COUNT > 0)
#include "lower/wgsl/steps.h"

static Value guard_operand(Rewriter *r, void *state, Instruction *instruction) {
    (void)state;
    Builder *b = r->b;
    Value *operand = &instruction->operands[1];
    Type type = type_of(b, *operand);
    if (is_constant(*operand) || !is_made_of(type, INTEGERS))
        return KEEP;
    b->flags |= FLAG_OVERRIDE;
    if (instruction->op == OP_DIVIDE || instruction->op == OP_REMAINDER) {
        Value is_zero = emit2(b, OP_EQUAL, *operand, zero_constant(r->module, type));
        *operand = emit3(b, OP_SELECT, *operand, integer_constant(r->module, type, 1), is_zero);
    } else {
        Value last = integer_constant(r->module, type, bit_width(instruction->type) - 1);
        *operand = emit2(b, OP_AND, *operand, last);
    }
    return KEEP;
}

static const Lowering guards = {
    .name = "override defaults",
    .ops = OPS(OP_DIVIDE, OP_REMAINDER, OP_SHIFT_LEFT, OP_SHIFT_RIGHT),
    .rewrite = guard_operand,
};

void guard_override_defaults(Module *module) {
    IdArray functions = module->order;
    module->order = (IdArray){0};
    bool selects = false;
    for (OverrideId id = 1; id < module->overrides.count; id++) {
        FunctionId initializer = override_at(module, id)->initializer;
        if (initializer)
            ARRAY_PUSH(module->context, &module->order, initializer);
        selects |= has_op(&function_at(module, initializer)->ops, OP_SELECT);
    }
    if (selects)
        run_step(module, &(Pass){&guards}, 1);
    module->order = functions;
}
