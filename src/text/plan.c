// Decides which values are printed where they are used, and which are declared first.
//
// Inlining moves a value's evaluation to its user's, and in C's family the order among a user's
// operands is open. So a value is inlined only if nothing between it and its user writes what it
// reads, or touches what it writes. The user takes on its effects, and is judged in turn. Declaring
// a value where it stands is always right, so a later use may still decide on that.
//
//     x + change_x()      becomes      int _1 = x;  ... _1 + change_x()
//
// A pointer cannot be declared. When it is stale or costly to repeat, its indices are.
#include "text/features.h"
#include "text/planner.h"

// ---- Counting uses ----

static bool is_handle(const Module *module, Type type) {
    return !is_numeric(type) && type_has(module, type, HAS_HANDLE);
}

static bool is_reference_type(const Printer *p, Type type) {
    return is_pointer(type) ? !p->dialect->has_pointers : is_handle(p->module, type);
}

static bool can_drop(const Planner *planner, const Instruction *instruction) {
    const Printer *p = planner->p;
    Op op = instruction->op;
    if (instruction->type == TYPE_VOID)
        return op == OP_IGNORE && (p->dialect->is_c_like || planner->is_expression);
    if (op == OP_GLOBAL && (instruction->detail == p->function->payload ||
                            instruction->detail == p->function->mesh_output))
        return true; // An attribute mentions it.
    if (planner->keeps_unused || op == OP_PARAMETER || op == OP_END_IF)
        return false;
    if (op == OP_VARIABLE || op == OP_LET)
        return !instruction->detail || (op == OP_LET && is_reference_type(p, instruction->type));
    return !(traits_of(op) & WRITES_MEMORY);
}

// Index zero takes constants, and the operands that are not there.
static ALWAYS_INLINE void count_use(uint32_t *uses, Value operand) {
    uses[is_constant(operand) ? 0 : operand]++;
}

// Backwards, so that what only dropped instructions use is dropped too.
static void count_uses(const Planner *planner, uint32_t count) {
    uint32_t *uses = memset(planner->uses, 0, count * sizeof(uint32_t));
    for (Value value = count - 1; value; value--) {
        const Instruction *instruction = &planner->code[value];
        if (!uses[value] && can_drop(planner, instruction)) {
            uses[value] = NEVER_NEEDED;
            continue;
        }
        if (UNLIKELY(instruction->count > 2)) {
            const Value *operands = operands_of(instruction);
            for (uint32_t i = 0; i < instruction->count; i++)
                count_use(uses, operands[i]);
        } else {
            count_use(uses, instruction->operands[0]);
            count_use(uses, instruction->operands[1]);
        }
    }
}

// ---- Operations ----

COLD static _Noreturn void refuse_operation(const Printer *p, const Instruction *instruction) {
    Context *context = p->module->context;
    refuse_feature(context, instruction->at,
                   format_text(context, "'%s'", operation_table[instruction->op].name),
                   p->dialect->name, NULL);
}

NEVER_INLINE static const Spelling *choose_spelling(Planner *planner, const Spelling *spelling,
                                                    const Instruction *instruction) {
    if (spelling->form == FORM_NONE && (traits_of(instruction->op) & IS_CALLABLE))
        spelling = planner->p->dialect->other_calls;
    while (spelling && spelling->form == FORM_CHOICE)
        spelling = spelling->choose(planner->p, instruction);
    if (!spelling || spelling->form == FORM_NONE)
        spelling = &common_spellings[instruction->op];
    if (spelling->form == FORM_NONE)
        refuse_operation(planner->p, instruction);
    for (uint32_t rest = spelling->repeated | spelling->skippable; rest; rest &= rest - 1) {
        uint32_t i = lowest_bit(rest);
        Value operand = i < instruction->count ? operands_of(instruction)[i] : CONSTANT_BIT;
        if (is_constant(operand))
            continue;
        const Plan *plan = &planner->plans[operand];
        if (spelling->repeated >> i & 1 ? !is_cheap(plan) : must_be_evaluated(plan->effects))
            hold_in_place(planner, operand);
    }
    return spelling;
}

static ALWAYS_INLINE const Spelling *spelling_of(Planner *planner, const Instruction *instruction) {
    const Spelling *spelling = &planner->p->dialect->spellings[instruction->op];
    if (spelling->form == FORM_NONE && common_spellings[instruction->op].form != FORM_NONE)
        return &common_spellings[instruction->op];
    if (spelling->form != FORM_NONE && spelling->form != FORM_CHOICE && !spelling->repeated &&
        !spelling->skippable)
        return spelling;
    return choose_spelling(planner, spelling, instruction);
}

static bool initializes_next(const Planner *planner, Value value) {
    const Instruction *next = &planner->code[value + 1];
    return planner->uses[value] == 1 && value + 1 < planner->p->function->count &&
           (next->op == OP_LET || next->op == OP_VARIABLE) && next->operands[0] == value;
}

void plan_unusual_value(Planner *planner, Value value) {
    if (planner->is_expression && planner->plans[value].weight > MOST_WEIGHT)
        plan_operator_chain(planner->p, value);
    const Plan *plan = &planner->plans[value];
    const Instruction *instruction = &planner->code[value];
    uint32_t uses = planner->uses[value];
    bool must_declare =
        plan->spelling->flags || (instruction->flags & planner->p->dialect->bound_flags);
    if (instruction->type == TYPE_VOID || (!uses && !plan->spelling->flags))
        make_statement(planner, value, PLAN_STATEMENT);
    else if (plan->spelling->flags == SPELLED_AS_INITIALIZER && initializes_next(planner, value))
        return;
    else if (plan->kind == PLAN_INLINED &&
             (must_declare || plan->weight > planner->most_weight ||
              (uses > 1 && !is_cheap(plan) && !planner->is_expression)))
        make_statement(planner, value, PLAN_BOUND);
}

static void plan_operation(Planner *planner, Value value) {
    const Instruction *instruction = &planner->code[value];
    Plan plan = {spelling_of(planner, instruction), .kind = PLAN_INLINED};
    uint32_t traits = traits_of(instruction->op);
    if (UNLIKELY(traits & (READS_MEMORY | WRITES_MEMORY | NEEDS_QUAD | NEEDS_SUBGROUP))) {
        plan.effects = own_effects(planner, instruction, traits);
        planner->effects |= plan.effects;
    }
    use_operands(planner, value, &plan);
    plan.weight += OPERATION_WEIGHT;
    finish_value(planner, value, &plan);
}

static ALWAYS_INLINE uint16_t access_weight(const Plan *plan) {
    return plan->spelling->form == FORM_BUILT_IN ? ACCESS_WEIGHT : OPERATION_WEIGHT;
}

static void plan_access(Planner *planner, Value value) {
    Plan plan = {spelling_of(planner, &planner->code[value]), .kind = PLAN_INLINED};
    use_operands(planner, value, &plan);
    plan.weight += access_weight(&plan);
    finish_value(planner, value, &plan);
}

static void plan_pointer(Planner *planner, Value value, PlanKind kind, uint8_t flags) {
    const Instruction *instruction = &planner->code[value];
    Plan plan = {spelling_of(planner, instruction), .kind = (uint8_t)kind, .flags = flags};
    plan.memory = planner->plans[instruction->operands[0]].memory;
    use_operands(planner, value, &plan);
    plan.weight += kind == PLAN_REFERENCE ? ACCESS_WEIGHT : OPERATION_WEIGHT;
    finish_value(planner, value, &plan);
}

static void plan_load(Planner *planner, Value value) {
    const Instruction *instruction = &planner->code[value];
    Value pointer = instruction->operands[0];
    Space space = space_of(planner->code[pointer].type);
    Plan plan = {spelling_of(planner, instruction), .effects = planner->plans[pointer].memory,
                 .kind = space == SPACE_HANDLE ? PLAN_REFERENCE : PLAN_INLINED};
    planner->effects |= plan.effects;
    use_operand(planner, pointer, value, &plan);
    // Another invocation may write between two loads, so these are never repeated.
    bool is_shared =
        space == SPACE_STORAGE || space == SPACE_WORKGROUP || space == SPACE_TASK_PAYLOAD;
    plan.weight += is_shared ? OPERATION_WEIGHT : access_weight(&plan);
    finish_value(planner, value, &plan);
}

bool is_compound_assignment(const Printer *p, Value store) {
    const Value *operands = p->code[store].operands;
    if (is_constant(operands[1]))
        return false;
    const Instruction *operation = &p->code[operands[1]];
    Op op = operation->op;
    if (op < OP_ADD || op > OP_SHIFT_RIGHT || !is_inlined(p, operands[1], op))
        return false;
    // FXC has no `&=` on a bool.
    if (p->dialect->is_c_like && (op == OP_MATRIX_MULTIPLY || is_matrix(operation->type) ||
                                  is_made_of(operation->type, BOOLS)))
        return false;
    Value load = operation->operands[0];
    return is_inlined(p, load, OP_LOAD) && p->code[load].operands[0] == operands[0] &&
           has_common_spelling(p, store);
}

static void plan_store(Planner *planner, Value value) {
    const Instruction *instruction = &planner->code[value];
    Plan *pointer = &planner->plans[instruction->operands[0]];
    Plan *plan = &planner->plans[value];
    *plan = (Plan){spelling_of(planner, instruction), .effects = pointer->memory << WRITE_SHIFT,
                   .kind = PLAN_STATEMENT};
    planner->effects |= plan->effects;
    use_operand(planner, instruction->operands[1], value, plan);
    if ((pointer->flags & WAS_USED) && instruction->op == OP_STORE &&
        is_compound_assignment(planner->p, value))
        pointer->flags &= (uint8_t)~WAS_USED;
    use_operand(planner, instruction->operands[0], value, plan);
    planner->last_statement = planner->fence = value;
}

// ---- Names ----

static uint32_t memory_of(Type pointer, uint32_t private_memory) {
    switch (space_of(pointer)) {
    case SPACE_FUNCTION:
    case SPACE_PRIVATE:
    case SPACE_OUTPUT: return private_memory;
    case SPACE_STORAGE: return access_of(pointer) == ACCESS_READ ? 0 : SHARED_MEMORY;
    case SPACE_TASK_PAYLOAD:
    case SPACE_WORKGROUP: return SHARED_MEMORY;
    default: return 0;
    }
}

static uint8_t pointer_flags(const Planner *planner, Type type, uint8_t flags) {
    return planner->p->dialect->has_pointers && space_of(type) != SPACE_NONE &&
                   space_of(type) != SPACE_HANDLE
               ? flags
               : 0;
}

static void plan_name(Planner *planner, Value value, Identifier name, uint32_t memory) {
    uint8_t flags = pointer_flags(planner, planner->code[value].type, IS_ADDRESSED);
    planner->plans[value] =
        (Plan){NULL, name, .memory = memory, .kind = PLAN_NAMED, .flags = flags};
    if (UNLIKELY(!planner->uses[value]))
        make_statement(planner, value, PLAN_STATEMENT);
}

static void plan_global(Planner *planner, Value value) {
    const Instruction *instruction = &planner->code[value];
    GlobalId id = instruction->detail;
    planner->p->used_globals[id] = true;
    plan_name(planner, value, planner->p->global_names[id],
              memory_of(instruction->type, 1U << (LOCAL_BITS + id % PRIVATE_BITS)));
}

// Two parameters may point to the same variable, or to a private one.
static void plan_parameter(Planner *planner, Value value) {
    Type type = planner->code[value].type;
    uint32_t private_memory = space_of(type) == SPACE_FUNCTION ? 0 : PRIVATE_MEMORY;
    if (planner->p->module->language != KRAIT_WGSL)
        private_memory = PRIVATE_MEMORY;
    planner->plans[value] = (Plan){.memory = memory_of(type, CALLER_MEMORY | private_memory),
                                   .kind = PLAN_NAMED,
                                   .flags = pointer_flags(planner, type, IS_ADDRESS)};
}

static void plan_variable(Planner *planner, Value value) {
    Plan *plan = plan_statement(planner, value);
    plan->memory = 1U << planner->variable_count++ % LOCAL_BITS;
    plan->flags = pointer_flags(planner, planner->code[value].type, IS_ADDRESSED);
}

// A `let` of a reference is only another way to its operand: see print_expression.
static void plan_let(Planner *planner, Value value) {
    const Instruction *instruction = &planner->code[value];
    Value operand = instruction->operands[0];
    if (is_numeric(instruction->type)) {
        plan_statement(planner, value);
    } else if (is_reference_type(planner->p, instruction->type)) {
        plan_pointer(planner, value, PLAN_REFERENCE, 0);
        pin_reference(planner, value);
        planner->plans[value].name =
            planner->code[operand].op == OP_LET ? planner->plans[operand].name : operand;
    } else {
        Plan *plan = plan_statement(planner, value);
        plan->flags = pointer_flags(planner, instruction->type, IS_ADDRESS);
        plan->memory = plan->flags ? planner->plans[operand].memory : 0;
    }
}

// ---- The body ----

static void plan_instruction(Planner *planner, Value value) {
    Printer *p = planner->p;
    const Instruction *instruction = &planner->code[value];
    switch ((Op)instruction->op) {
    case OP_PARAMETER: plan_parameter(planner, value); break;
    case OP_VARIABLE: plan_variable(planner, value); break;
    case OP_LET: plan_let(planner, value); break;
    case OP_GLOBAL: plan_global(planner, value); break;
    case OP_OVERRIDE: plan_name(planner, value, override_name(p, instruction->detail), 0); break;
    case OP_IGNORE: plan_statement(planner, value); break;
    case OP_IF:
    case OP_ELSE:
    case OP_END_IF:
    case OP_LOOP:
    case OP_CONTINUING:
    case OP_END_LOOP:
    case OP_SWITCH:
    case OP_CASE:
    case OP_END_SWITCH:
    case OP_BREAK:
    case OP_BREAK_IF:
    case OP_BREAK_UNLESS:
    case OP_CONTINUE:
    case OP_RETURN:
    case OP_UNREACHABLE: plan_control_flow(planner, value); break;
    case OP_LOAD: plan_load(planner, value); break;
    case OP_STORE:
    case OP_STORE_SWIZZLE: plan_store(planner, value); break;
    case OP_MEMBER_POINTER:
    case OP_ELEMENT_POINTER:
        plan_pointer(planner, value, PLAN_REFERENCE,
                     pointer_flags(planner, instruction->type, IS_ADDRESSED));
        break;
    case OP_TEXEL_POINTER:
        plan_pointer(planner, value, PLAN_REFERENCE, 0);
        planner->plans[value].memory = SHARED_MEMORY;
        break;
    case OP_BUFFER_VIEW:
    case OP_BUFFER_ARRAY_VIEW:
    case OP_BUFFER_NARROW:
        plan_pointer(planner, value, p->dialect->has_pointers ? PLAN_INLINED : PLAN_REFERENCE,
                     pointer_flags(planner, instruction->type, IS_ADDRESS));
        break;
    case OP_MEMBER:
    case OP_ELEMENT:
    case OP_SWIZZLE: plan_access(planner, value); break;
    default: plan_operation(planner, value);
    }
}

void plan_body(Printer *p, FunctionId id, bool is_expression) {
    const Function *function = function_at(p->module, id);
    uint32_t count = function->count;
    if (count >= p->plan_capacity) {
        p->plan_capacity = larger_of(count + 1, p->plan_capacity * 2);
        p->plans = ALLOCATE(p->module->context, Plan, p->plan_capacity);
        p->use_counts = ALLOCATE(p->module->context, uint32_t, p->plan_capacity);
    }
    p->function = function;
    p->code = function->code;
    p->has_filters = false;
    // In WGSL a mention is a use, which decides a pipeline's layout.
    Planner planner = {p,
                       function->code,
                       p->plans,
                       p->use_counts,
                       .most_weight = is_expression ? MOST_EXPRESSION_WEIGHT : MOST_WEIGHT,
                       .is_expression = is_expression,
                       .keeps_unused = !p->dialect->is_c_like && !is_expression &&
                                       p->module->language == KRAIT_WGSL};
    count_uses(&planner, count);
    p->plans[0] = p->plans[count] = (Plan){.kind = PLAN_STATEMENT};
    for (Value value = 1; value < count; value++) {
        if (UNLIKELY(planner.uses[value] == NEVER_NEEDED))
            p->plans[value] = (Plan){.kind = PLAN_DROPPED};
        else
            plan_instruction(&planner, value);
    }
    if (!is_expression)
        p->function_effects[id] = planner.effects & ~(LOCAL_MEMORY | LOCAL_MEMORY << WRITE_SHIFT);
}
