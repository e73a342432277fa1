#include "lower/rewrite.h"

#include "ir/verify.h"

typedef struct ActivePass {
    const Lowering *lowering;
    void *state;
    OpSet ops;
} ActivePass;

typedef struct BuiltHelper {
    const Helper *helper;
    uint32_t variant;
    FunctionId function;
} BuiltHelper;

struct Step {
    ActivePass passes[MOST_PASSES];
    uint32_t pass_count;
    // The rest is cleared for the first pass, since most steps find nothing to do.
    uint16_t interested[OP_COUNT]; // For each operation, the passes that asked for it.
    IdArray order;                 // The module's next one.
    IdArray spare_map;
    ARRAY(BuiltHelper) helpers;
    Table helper_table;
};

Value emit_copy(Builder *b, const Instruction *instruction) {
    if (UNLIKELY(b->count == b->capacity))
        grow_body(b);
    b->code[b->count] = *instruction;
    add_op(&b->ops, instruction->op);
    return b->count++;
}

// Without a branch, since constants come and go at random. They read the map's zero.
static ALWAYS_INLINE Value mapped(const Value *map, Value old) {
    Value constant_mask = 0 - (old >> 31);
    return map[old & ~constant_mask] | (old & constant_mask);
}

static NEVER_INLINE void map_many_operands(const Rewriter *r, Instruction *instruction) {
    uint32_t count = instruction->count;
    Value *operands = instruction->operands;
    if (count > INLINE_OPERANDS)
        operands = instruction->list =
            copy_bytes(r->module->context, instruction->list, count * sizeof(Value));
    for (uint32_t i = 0; i < count; i++)
        operands[i] = mapped(r->map, operands[i]);
}

static ALWAYS_INLINE void copy_mapped(const Rewriter *r, const Value *map, Instruction *copy,
                                      const Instruction *old) {
    *copy = *old;
    if (UNLIKELY(old->count > 2)) {
        map_many_operands(r, copy);
        return;
    }
    copy->operands[0] = mapped(map, old->operands[0]);
    copy->operands[1] = mapped(map, old->operands[1]);
}

static Value offer(Rewriter *r, uint32_t passes, const Instruction *old) {
    Instruction instruction;
    copy_mapped(r, r->map, &instruction, old);
    r->b->at = old->at;
    r->b->flags = old->flags & ~(uint32_t)FLAG_OVERRIDE;
    for (; passes; passes &= passes - 1) {
        const ActivePass *pass = &r->step->passes[lowest_bit(passes)];
        Value result = pass->lowering->rewrite(r, pass->state, &instruction);
        if (result != KEEP)
            return result;
        if (instruction.op != old->op)
            break; // The others asked for the old operation.
    }
    return emit_copy(r->b, &instruction);
}

// Copies instructions up to the first that a pass asked for, and returns that one's position.
static NEVER_INLINE Value copy_run(Rewriter *r, uint32_t passes, Value first) {
    Builder *b = r->b;
    while (UNLIKELY(b->capacity - b->count < r->old_count - first))
        grow_body(b);
    const uint16_t *interested = r->step->interested;
    const Instruction *old = r->old + first;
    const Instruction *end = r->old + r->old_count;
    Instruction *copy = b->code + b->count;
    Value *map = r->map;
    Value *entry = map + first;
    Value count = b->count;
    for (; old < end && !(interested[old->op] & passes); old++) {
        copy_mapped(r, map, copy++, old);
        *entry++ = count++;
    }
    b->count = count;
    return (Value)(entry - map);
}

static void walk_body(Rewriter *r, uint32_t passes, Value first) {
    for (Value position = first; (position = copy_run(r, passes, position)) < r->old_count;
         position = r->position + 1) {
        const Instruction *old = &r->old[position];
        r->position = position;
        r->map[position] = offer(r, r->step->interested[old->op] & passes, old);
    }
}

// The operations that are copied without being offered.
static OpSet ops_passed_over(const Step *step, uint32_t passes, OpSet ops) {
    for (; passes; passes &= passes - 1) {
        const ActivePass *pass = &step->passes[lowest_bit(passes)];
        for (uint32_t i = 0; pass->lowering->rewrite && i < COUNT_OF(ops.words); i++)
            ops.words[i] &= ~pass->ops.words[i];
    }
    return ops;
}

static void begin_signature(Rewriter *r, uint32_t passes, uint32_t parameter_count) {
    for (; passes; passes &= passes - 1) {
        const ActivePass *pass = &r->step->passes[lowest_bit(passes)];
        if (pass->lowering->signature && pass->lowering->signature(r, pass->state))
            return;
    }
    emit_parameters(r->b);
    for (Value value = 1; value <= parameter_count; value++)
        r->map[value] = value;
}

// Step after step copies a large body. Its arrays come in few sizes, so that two can take turns.
enum { LARGE_BODY = 512 };

static uint32_t expected_count(uint32_t old_count) {
    uint32_t count = old_count + old_count / 4 + 24;
    return old_count < LARGE_BODY ? count
                                  : (uint32_t)round_up(count, 1U << (highest_bit(count) - 2));
}

static void replace_body(const Rewriter *r) {
    Function old = *function_at(r->module, r->b->function);
    if (r->old_count < LARGE_BODY)
        finish_body(r->b);
    else
        finish_body_untrimmed(r->b);
    drop_body(r->module, &old);
}

static void rewrite_function(const Rewriter *outer, FunctionId source, FunctionId destination,
                             uint32_t passes) {
    Step *step = outer->step;
    const Function *function = function_at(outer->module, source);
    uint32_t parameter_count = function->parameter_count;
    IdArray map = step->spare_map;
    step->spare_map = (IdArray){0};
    ARRAY_RESERVE(outer->module->context, &map, function->count);

    Builder builder;
    Rewriter r = {&builder,        outer->module,   outer->options, source, function->code,
                  function->count, parameter_count, map.items,      step};
    r.map[0] = 0;
    begin_body(&builder, r.module, destination, expected_count(r.old_count));
    builder.ops = ops_passed_over(step, passes, function->ops);
    begin_signature(&r, passes, parameter_count);
    for (uint32_t rest = passes; rest; rest &= rest - 1) {
        const ActivePass *pass = &step->passes[lowest_bit(rest)];
        if (pass->lowering->enter)
            pass->lowering->enter(&r, pass->state);
    }
    walk_body(&r, passes, r.position + 1);
    for (uint32_t rest = passes; rest; rest &= rest - 1) {
        const ActivePass *pass = &step->passes[lowest_bit(rest)];
        if (pass->lowering->leave)
            pass->lowering->leave(&r, pass->state);
    }
    replace_body(&r);
    step->spare_map = map;
}

void rewrite_copy(Rewriter *r, FunctionId source, FunctionId copy) {
    rewrite_function(r, source, copy, (1U << r->step->pass_count) - 1);
    ARRAY_PUSH(r->module->context, &r->step->order, copy);
}

static bool asks_for_any(const Lowering *lowering, const OpSet *present) {
    bool any = !lowering->ops;
    for (const Op *op = lowering->ops; op && *op; op++)
        any |= has_op(present, *op);
    return any;
}

static void add_active_pass(Step *step, const Lowering *lowering, void *state) {
    if (!step->pass_count)
        memset(step->interested, 0, sizeof *step - offsetof(Step, interested));
    uint16_t bit = (uint16_t)((lowering->rewrite != NULL) << step->pass_count);
    ActivePass *pass = &step->passes[step->pass_count++];
    *pass = (ActivePass){lowering, state};
    if (!lowering->ops) {
        memset(&pass->ops, 0xFF, sizeof pass->ops);
        for (uint32_t op = 0; op < OP_COUNT; op++)
            step->interested[op] |= bit;
    }
    for (const Op *op = lowering->ops; op && *op; op++) {
        add_op(&pass->ops, *op);
        step->interested[*op] |= bit;
    }
}

static void start_pass(Rewriter *r, const Pass *pass, const OpSet *present) {
    const Lowering *lowering = pass->lowering;
    if (!lowering->wants && !asks_for_any(lowering, present))
        return;
    void *state = lowering->start ? lowering->start(r, pass->settings) : (void *)pass->settings;
    if (state || !lowering->start)
        add_active_pass(r->step, lowering, state);
}

static uint32_t passes_for(Rewriter *r, FunctionId id) {
    uint32_t passes = 0;
    r->function = id;
    for (uint32_t i = 0; i < r->step->pass_count; i++) {
        const ActivePass *pass = &r->step->passes[i];
        const Function *function = function_at(r->module, id);
        if (pass->lowering->wants ? pass->lowering->wants(r, pass->state, function)
                                  : share_ops(&pass->ops, &function->ops))
            passes |= 1U << i;
    }
    return passes;
}

void run_step(Module *module, const Pass *passes, uint32_t count) {
    Step step;
    step.pass_count = 0;
    Rewriter r = {.module = module, .options = module->context->options, .step = &step};
    OpSet present = {{0}};
    for (uint32_t i = 0; i < module->order.count; i++)
        add_ops(&present, &function_at(module, module->order.items[i])->ops);
    for (uint32_t i = 0; i < count; i++)
        start_pass(&r, &passes[i], &present);
    if (!step.pass_count)
        return;

    ARRAY_RESERVE(module->context, &step.order, module->order.count);
    for (uint32_t i = 0; i < module->order.count; i++) {
        FunctionId id = module->order.items[i];
        uint32_t active = passes_for(&r, id);
        if (active)
            rewrite_function(&r, id, id, active);
        ARRAY_PUSH(module->context, &step.order, id);
    }
    GIVE_BACK_ARRAY(module->context, &step.spare_map);
    module->order = step.order;
    verify_if_enabled(module, step.passes[0].lowering->name);
}

static bool has_signature(const Rewriter *r, FunctionId id, Type result, const Value *arguments,
                          uint32_t count) {
    const Function *function = function_at(r->module, id);
    bool same = function->result == result && function->parameter_count == count;
    for (uint32_t i = 0; same && i < count; i++)
        same = function->parameters[i].type == type_of(r->b, arguments[i]);
    return same;
}

static FunctionId declare_helper(const Rewriter *r, const Helper *helper, Type result,
                                 const Value *arguments, uint32_t count) {
    Module *module = r->module;
    Parameter *parameters = ALLOCATE(module->context, Parameter, count);
    for (uint32_t i = 0; i < count; i++) {
        const char *name =
            i < COUNT_OF(helper->parameter_names) ? helper->parameter_names[i] : NULL;
        parameters[i] = (Parameter){name ? intern_string(module, name) : 0,
                                    type_of(r->b, arguments[i]), r->b->at};
    }
    return add_function(module, &(Function){.name = intern_string(module, helper->name),
                                            .at = r->b->at,
                                            .result = result,
                                            .parameter_count = count,
                                            .parameters = parameters});
}

static void build_helper(const Rewriter *r, BuiltHelper built) {
    Builder builder;
    Rewriter inner = {.b = &builder,
                      .module = r->module,
                      .options = r->options,
                      .function = built.function,
                      .step = r->step};
    begin_body(&builder, r->module, built.function, 16);
    emit_parameters(&builder);
    built.helper->build(&inner, built.variant);
    finish_body(&builder);
    ARRAY_PUSH(r->module->context, &r->step->order, built.function);
}

Value call_helper(Rewriter *r, const Helper *helper, uint32_t variant, Type result,
                  const Value *arguments, uint32_t count) {
    Step *step = r->step;
    Context *context = r->module->context;
    if (!step->helper_table.slots)
        init_table(context, &step->helper_table, 8);
    uint64_t state = mix_hash(mix_hash(0, (uintptr_t)helper), (uint64_t)variant << 32 | result);
    for (uint32_t i = 0; i < count; i++)
        state = mix_hash(state, type_of(r->b, arguments[i]));
    Slot *slot = first_slot(&step->helper_table, finish_hash(state));
    for (; slot->id; slot = next_slot(&step->helper_table, slot)) {
        BuiltHelper built = step->helpers.items[slot->id - 1];
        if (built.helper == helper && built.variant == variant &&
            has_signature(r, built.function, result, arguments, count))
            return emit_call(r->b, built.function, arguments, count);
    }
    BuiltHelper built = {helper, variant, declare_helper(r, helper, result, arguments, count)};
    ARRAY_PUSH(context, &step->helpers, built);
    fill_slot(context, &step->helper_table, slot, finish_hash(state), step->helpers.count);
    build_helper(r, built);
    return emit_call(r->b, built.function, arguments, count);
}
