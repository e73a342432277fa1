#include "lower/rewrite.h"

#include "ir/verify.h"

typedef struct ActivePass {
    const Lowering *lowering;
    void *state;
    uint32_t subjects;
} ActivePass;

typedef struct BuiltHelper {
    const Helper *helper;
    uint32_t variant;
    FunctionId function;
} BuiltHelper;

struct Step {
    ActivePass passes[MOST_PASSES];
    uint32_t pass_count;
    OpSet present;
    // These are cleared if a pass has started, since most steps find nothing to do,
    IdArray order; // The module's next one.
    IdArray scratch;
    ARRAY(BuiltHelper) helpers;
    Table helper_table;
    uint32_t indexed; // The passes that are in the tables below.
    // and these when a function is walked.
    uint16_t interested[OP_COUNT]; // For each operation, the passes that asked for it.
    uint16_t by_subject[32];       // Likewise, of those that are `particular` about it.
    uint32_t particular;
};

Value emit_copy(Builder *b, const Instruction *instruction) {
    if (UNLIKELY(b->count >= b->capacity))
        grow_body(b);
    b->code[b->count] = *instruction;
    add_op(&b->ops, instruction->op);
    b->scalars |= scalar_hint(instruction->type);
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

// A list of operands is always a new copy, so its instruction counts as changed.
static ALWAYS_INLINE bool is_same(const Instruction *a, const Instruction *b) {
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): no bit is padding.
    return memcmp(a, b, sizeof *a) == 0;
}

// Carries the instructions from `first` up to `end` over as they are.
static ALWAYS_INLINE void copy_except(Rewriter *r, Value first, Value end, const bool *is_dropped) {
    Builder *b = r->b;
    while (UNLIKELY(b->capacity < b->count + (end - first)))
        grow_body(b);
    const Instruction *old = r->old;
    Instruction *code = b->code;
    Value *map = r->map;
    Value count = b->count;
    for (Value position = first; position < end; position++) {
        copy_mapped(r, map, &code[count], &old[position]);
        map[position] = count;
        count += !is_dropped || !is_dropped[position];
    }
    b->count = count;
}

static NEVER_INLINE void copy_run(Rewriter *r, Value first, Value end) {
    if (UNLIKELY(r->is_dropped))
        copy_except(r, first, end, r->is_dropped);
    else
        copy_except(r, first, end, NULL);
}

// Until the new body differs, it is the old one, and each value maps to itself.
static ALWAYS_INLINE void pass_over(Rewriter *r, Value first, Value end) {
    if (has_own_code(r->b))
        copy_run(r, first, end);
    else
        r->b->count = end;
}

static void offer(Rewriter *r, uint32_t passes, Value position) {
    Builder *b = r->b;
    const Instruction *old = &r->old[position];
    Instruction instruction;
    copy_mapped(r, r->map, &instruction, old);
    r->position = position;
    b->at = old->at;
    b->flags = old->flags & ~(uint32_t)FLAG_OVERRIDE;
    Value result = KEEP;
    // Once the operation has changed, it is no longer what the others asked for.
    for (; passes && result == KEEP && instruction.op == old->op; passes &= passes - 1) {
        const ActivePass *pass = &r->step->passes[lowest_bit(passes)];
        result = pass->lowering->rewrite(r, pass->state, &instruction);
    }
    if (!has_own_code(b)) {
        if (result == KEEP && r->position == position && is_same(&instruction, old)) {
            b->count++;
            add_op(&b->ops, old->op);
            return;
        }
        grow_body(b);
    }
    r->map[position] = result == KEEP ? emit_copy(b, &instruction) : result;
}

static ALWAYS_INLINE uint32_t subject_of(const Rewriter *r, const Instruction *instruction) {
    Value first = operands_of(instruction)[0];
    Type type = type_in(r->module, r->old, first ? first : (Value)(instruction - r->old));
    return (smaller_of(type, NUMERIC_TYPE_END) >> 4) + is_pointer(type) +
           smaller_of(space_of(type), 15);
}

// The instructions to offer: their positions, and the passes that each goes to.
typedef struct Offers {
    Value *positions;
    uint32_t *passes;
    uint32_t count;
} Offers;

// Without branches, since what the passes ask for comes at random.
static void find_offers(const Rewriter *r, uint32_t passes, Offers *offers) {
    const Step *step = r->step;
    const Instruction *next = &r->old[r->position + 1];
    size_t count = 0;
    for (Value position = r->position + 1, end = r->old_count; position < end; position++) {
        offers->positions[count] = position;
        count += (step->interested[next++->op] & (uint16_t)passes) != 0;
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        const Instruction *old = &r->old[offers->positions[i]];
        uint32_t takers = step->interested[old->op] & passes;
        if (passes & step->particular)
            takers &= ~step->particular | step->by_subject[subject_of(r, old)];
        offers->positions[kept] = offers->positions[i];
        offers->passes[kept] = takers;
        kept += takers != 0;
    }
    offers->count = kept;
}

static void walk_body(Rewriter *r, uint32_t passes, uint32_t *scratch) {
    Offers offers = {scratch, scratch + r->old_count};
    find_offers(r, passes, &offers);
    for (uint32_t i = 0; i < offers.count; i++) {
        if (offers.positions[i] <= r->position ||
            (UNLIKELY(r->is_dropped) && r->is_dropped[offers.positions[i]]))
            continue;
        pass_over(r, r->position + 1, offers.positions[i]);
        offer(r, offers.passes[i], offers.positions[i]);
    }
    pass_over(r, r->position + 1, r->old_count);
    r->position = r->old_count - 1;
}

static const OpSet *ops_shown_to(const Lowering *lowering) {
    static const OpSet every_op = {{UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX}};
    return share_ops(&lowering->ops, &every_op) ? &lowering->ops : &every_op;
}

// The operations that may be copied without being offered.
static OpSet ops_passed_over(const Step *step, uint32_t passes, OpSet ops) {
    for (passes &= ~step->particular; passes; passes &= passes - 1) {
        const Lowering *lowering = step->passes[lowest_bit(passes)].lowering;
        const OpSet *shown = ops_shown_to(lowering);
        for (uint32_t i = 0; lowering->rewrite && i < COUNT_OF(ops.words); i++)
            ops.words[i] &= ~shown->words[i];
    }
    return ops;
}

// A copy of a function may have other parameters than its source.
static void begin_signature(Rewriter *r, uint32_t passes) {
    bool has_signature = false;
    for (; passes && !has_signature; passes &= passes - 1) {
        const ActivePass *pass = &r->step->passes[lowest_bit(passes)];
        has_signature = pass->lowering->signature && pass->lowering->signature(r, pass->state);
    }
    if (!has_signature && r->function == r->b->function)
        r->b->count += r->position;
    else if (!has_signature)
        emit_parameters(r->b);
    if (!has_own_code(r->b) && (has_signature || r->function != r->b->function))
        grow_body(r->b);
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

// Most passes that start find no function to take part in, so this waits until one does.
static void index_pass(Step *step, uint32_t index) {
    const ActivePass *pass = &step->passes[index];
    uint16_t bit = (uint16_t)((pass->lowering->rewrite != NULL) << index);
    step->particular |= pass->subjects ? bit : 0;
    for (uint32_t rest = pass->subjects; rest; rest &= rest - 1)
        step->by_subject[lowest_bit(rest)] |= bit;
    const OpSet *shown = ops_shown_to(pass->lowering);
    for (uint32_t word = 0; word < COUNT_OF(shown->words); word++)
        for (uint64_t rest = shown->words[word] & step->present.words[word]; rest; rest &= rest - 1)
            step->interested[word * 64 + lowest_bit(rest)] |= bit;
}

static void index_passes(Step *step, uint32_t passes) {
    if (!step->indexed)
        clear_bytes(step->interested, sizeof *step - offsetof(Step, interested));
    for (uint32_t rest = passes & ~step->indexed; rest; rest &= rest - 1)
        index_pass(step, lowest_bit(rest));
    step->indexed |= passes;
}

static void rewrite_function(const Rewriter *outer, FunctionId source, FunctionId destination,
                             uint32_t passes) {
    Step *step = outer->step;
    const Function *function = function_at(outer->module, source);
    uint32_t count = function->count;
    index_passes(step, passes);
    IdArray scratch = step->scratch;
    step->scratch = (IdArray){0};
    ARRAY_RESERVE(outer->module->context, &scratch, (size_t)count * 3);

    Builder builder;
    Rewriter r = {&builder,
                  outer->module,
                  outer->options,
                  source,
                  function->code,
                  count,
                  function->parameter_count,
                  scratch.items,
                  step};
    for (Value value = 0; value < count; value++)
        r.map[value] = value;
    begin_body_from(&builder, r.module, destination, expected_count(count), r.old);
    builder.ops = ops_passed_over(step, passes, function->ops);
    builder.scalars = function->scalars;
    add_op(&builder.ops, OP_PARAMETER);
    begin_signature(&r, passes);
    for (uint32_t rest = passes; rest; rest &= rest - 1) {
        const ActivePass *pass = &step->passes[lowest_bit(rest)];
        if (pass->lowering->enter)
            pass->lowering->enter(&r, pass->state);
    }
    walk_body(&r, passes, scratch.items + count);
    for (uint32_t rest = passes; rest; rest &= rest - 1) {
        const ActivePass *pass = &step->passes[lowest_bit(rest)];
        if (pass->lowering->leave)
            pass->lowering->leave(&r, pass->state);
    }
    if (has_own_code(&builder))
        replace_body(&r);
    step->scratch = scratch;
}

void rewrite_copy(Rewriter *r, FunctionId source, FunctionId copy) {
    rewrite_function(r, source, copy, (1U << r->step->pass_count) - 1);
    ARRAY_PUSH(r->module->context, &r->step->order, copy);
}

bool wants_every_function(Rewriter *r, void *state, const Function *function) {
    (void)r;
    (void)state;
    (void)function;
    return true;
}

void choose_subjects(Rewriter *r, uint32_t subjects) {
    r->step->passes[r->step->pass_count].subjects = subjects;
}

static void start_pass(Rewriter *r, const Pass *pass, const OpSet *present) {
    const Lowering *lowering = pass->lowering;
    if (!lowering->wants && !share_ops(&lowering->ops, present))
        return;
    ActivePass *active = &r->step->passes[r->step->pass_count];
    *active = (ActivePass){lowering, (void *)pass->settings, lowering->subjects};
    if (lowering->start)
        active->state = lowering->start(r, pass->settings);
    r->step->pass_count += active->state || !lowering->start;
}

static uint32_t passes_for(Rewriter *r, FunctionId id) {
    uint32_t passes = 0;
    r->function = id;
    for (uint32_t i = 0; i < r->step->pass_count; i++) {
        const ActivePass *pass = &r->step->passes[i];
        const Function *function = function_at(r->module, id);
        const Lowering *lowering = pass->lowering;
        bool takes_part =
            lowering->wants
                ? lowering->wants(r, pass->state, function)
                : share_ops(&lowering->ops, &function->ops) &
                      (!lowering->results | ((lowering->results & function->scalars) != 0));
        passes |= (uint32_t)takes_part << i;
    }
    return passes;
}

void run_step(Module *module, const Pass *passes, uint32_t count) {
    Step step;
    step.pass_count = 0;
    Rewriter r = {.module = module, .options = module->context->options, .step = &step};
    OpSet present = ops_of_module(module);
    uint32_t function_count = module->order.count; // A pass may add some as it starts.
    for (uint32_t i = 0; i < count; i++)
        start_pass(&r, &passes[i], &present);
    if (!step.pass_count)
        return;

    clear_bytes(&step.order, offsetof(Step, interested) - offsetof(Step, order));
    step.present = module->order.count == function_count ? present : ops_of_module(module);
    step.order.capacity = module->order.count;
    step.order.items = ALLOCATE(module->context, FunctionId, module->order.count);
    for (uint32_t i = 0; i < module->order.count; i++) {
        FunctionId id = module->order.items[i];
        uint32_t active = passes_for(&r, id);
        if (active)
            rewrite_function(&r, id, id, active);
        ARRAY_PUSH(module->context, &step.order, id);
    }
    GIVE_BACK_ARRAY(module->context, &step.scratch);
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
