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
#include "text/planner.h"

// What plan_instruction does with an instruction. These are numbered densely, so that takes one
// jump.
typedef enum Route {
    ROUTE_OPERATION,
    ROUTE_DROPPED,
    ROUTE_ACCESS,
    ROUTE_LOAD,
    ROUTE_POINTER,
    ROUTE_UNUSUAL_POINTER,
    ROUTE_GLOBAL,
    ROUTE_OVERRIDE,
    ROUTE_VARIABLE,
    ROUTE_LET,
    ROUTE_IGNORE,
    ROUTE_PARAMETER, // From here on, they stay even if nothing uses them.
    ROUTE_STORE,
    ROUTE_OPENING,
    ROUTE_PART,
    ROUTE_CLOSING,
    ROUTE_JUMP
} Route;

static const uint8_t routes[OP_COUNT] = {
    [OP_MEMBER] = ROUTE_ACCESS,
    [OP_ELEMENT] = ROUTE_ACCESS,
    [OP_SWIZZLE] = ROUTE_ACCESS,
    [OP_LOAD] = ROUTE_LOAD,
    [OP_MEMBER_POINTER] = ROUTE_POINTER,
    [OP_ELEMENT_POINTER] = ROUTE_POINTER,
    [OP_TEXEL_POINTER] = ROUTE_UNUSUAL_POINTER,
    [OP_BUFFER_VIEW] = ROUTE_UNUSUAL_POINTER,
    [OP_BUFFER_ARRAY_VIEW] = ROUTE_UNUSUAL_POINTER,
    [OP_BUFFER_NARROW] = ROUTE_UNUSUAL_POINTER,
    [OP_GLOBAL] = ROUTE_GLOBAL,
    [OP_OVERRIDE] = ROUTE_OVERRIDE,
    [OP_VARIABLE] = ROUTE_VARIABLE,
    [OP_LET] = ROUTE_LET,
    [OP_IGNORE] = ROUTE_IGNORE,
    [OP_PARAMETER] = ROUTE_PARAMETER,
    [OP_STORE] = ROUTE_STORE,
    [OP_STORE_SWIZZLE] = ROUTE_STORE,
    [OP_IF] = ROUTE_OPENING,
    [OP_LOOP] = ROUTE_OPENING,
    [OP_SWITCH] = ROUTE_OPENING,
    [OP_ELSE] = ROUTE_PART,
    [OP_CONTINUING] = ROUTE_PART,
    [OP_CASE] = ROUTE_PART,
    [OP_END_IF] = ROUTE_CLOSING,
    [OP_END_LOOP] = ROUTE_CLOSING,
    [OP_END_SWITCH] = ROUTE_CLOSING,
    [OP_BREAK] = ROUTE_JUMP,
    [OP_BREAK_IF] = ROUTE_JUMP,
    [OP_BREAK_UNLESS] = ROUTE_JUMP,
    [OP_CONTINUE] = ROUTE_JUMP,
    [OP_RETURN] = ROUTE_JUMP,
    [OP_UNREACHABLE] = ROUTE_JUMP,
};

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
    if (planner->keeps_unused)
        return false;
    if (op == OP_VARIABLE || op == OP_LET)
        return !instruction->detail || (op == OP_LET && is_reference_type(p, instruction->type));
    return !(traits_of(op) & WRITES_MEMORY);
}

// What is no value adds nothing to its user. One shared count would be a chain of slow stores.
static ALWAYS_INLINE void count_use(Plan *plans, Value operand, Value user) {
    plans[1 + (size_t)smaller_of(operand - 1, user - 1)].uses += operand - 1 < user - 1;
}

// Backwards, so that what only dropped instructions use is dropped too. It leaves each one's route
// as its form.
static void count_uses(const Planner *planner, uint32_t count) {
    Plan *plans = memset(planner->plans, 0, count * sizeof(Plan));
    for (Value value = count - 1; value; value--) {
        const Instruction *instruction = &planner->code[value];
        uint8_t route = plans[value].form = routes[instruction->op];
        if (UNLIKELY(plans[value].uses + (route >= ROUTE_PARAMETER) == 0) &&
            can_drop(planner, instruction)) {
            plans[value].form = ROUTE_DROPPED;
            continue;
        }
        if (UNLIKELY(instruction->count > 2)) {
            for (uint32_t i = 0; i < instruction->count; i++)
                count_use(plans, operands_of(instruction)[i], value);
            continue;
        }
        count_use(plans, instruction->operands[0], value);
        count_use(plans, instruction->operands[1], value);
    }
}

bool has_users(const Printer *p, const Instruction *instruction) {
    return p->plans[instruction - p->code].uses;
}

// ---- Operations ----

NEVER_INLINE static const Spelling *choose_spelling(Planner *planner, const Spelling *spelling,
                                                    const Instruction *instruction) {
    while (spelling->form == FORM_CHOICE) {
        spelling = spelling->choose(planner->p, instruction);
        if (!spelling || spelling->form == FORM_NONE)
            spelling = common_spelling(instruction->op);
    }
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

static ALWAYS_INLINE const Spelling *settle(Planner *planner, const Spelling *spelling,
                                            const Instruction *instruction) {
    if (UNLIKELY((spelling->form == FORM_CHOICE) + spelling->repeated + spelling->skippable))
        return choose_spelling(planner, spelling, instruction);
    return spelling;
}

static ALWAYS_INLINE const Spelling *spelling_of(Planner *planner, const Instruction *instruction) {
    return settle(planner, planner->p->spellings[instruction->op], instruction);
}

static ALWAYS_INLINE const Spelling *access_spelling(Planner *planner, const Instruction *access) {
    const Spelling *spelling = planner->p->spellings[access->op];
    uint32_t way = is_constant(access->operands[0]) + 2U * is_constant(access->operands[1]);
    return settle(planner, spelling->skipped >> way & 1 ? &common_spellings[access->op] : spelling,
                  access);
}

static bool initializes_next(const Planner *planner, Value value) {
    const Instruction *next = &planner->code[value + 1];
    return value + 1 < planner->p->function->count &&
           (next->op == OP_LET || next->op == OP_VARIABLE) && next->operands[0] == value;
}

// A path such as `light.color.x` is repeated, but not many times over.
static bool is_worth_a_name(const Plan *plan, Type type, uint32_t uses) {
    return uses > 1 && (!is_cheap(plan) ||
                        (is_numeric(type) && (uses - 1) * (plan->weight - 1U) >= OPERATION_WEIGHT));
}

void plan_unusual_value(Planner *planner, Value value, uint32_t uses) {
    if (planner->is_expression && planner->plans[value].weight > MOST_WEIGHT)
        plan_operator_chain(planner->p, value);
    const Plan *plan = &planner->plans[value];
    const Instruction *instruction = &planner->code[value];
    uint32_t flags = plan->spelling->flags;
    if (plan->effects > READS)
        planner->fence = value;
    if (instruction->type == TYPE_VOID || (!uses && !flags))
        make_statement(planner, value, PLAN_STATEMENT);
    else if (flags == SPELLED_AS_INITIALIZER && uses == 1 && initializes_next(planner, value))
        return;
    else if (plan->kind == PLAN_INLINED &&
             (flags || (instruction->flags & planner->bound_flags) ||
              plan->weight > planner->most_weight ||
              (!planner->is_expression && is_worth_a_name(plan, instruction->type, uses))))
        make_statement(planner, value, PLAN_BOUND);
}

static ALWAYS_INLINE void plan_operation(Planner *planner, Value value) {
    const Instruction *instruction = &planner->code[value];
    const Spelling *spelling = spelling_of(planner, instruction);
    uint32_t traits = traits_of(instruction->op);
    uint32_t effects = 0;
    if (UNLIKELY(traits & (READS_MEMORY | WRITES_MEMORY | NEEDS_QUAD | NEEDS_SUBGROUP))) {
        effects = own_effects(planner, instruction, traits);
        planner->effects |= effects;
    }
    Burden burden = use_operands(planner, value);
    finish_value(planner, value, PLAN_INLINED, spelling,
                 (Burden){burden.effects | effects, burden.weight + OPERATION_WEIGHT});
}

static ALWAYS_INLINE uint32_t access_weight(const Spelling *spelling) {
    return spelling->form > FORM_CHOICE ? ACCESS_WEIGHT : OPERATION_WEIGHT;
}

static ALWAYS_INLINE void plan_access(Planner *planner, Value value) {
    const Spelling *spelling = access_spelling(planner, &planner->code[value]);
    Burden burden = use_operands(planner, value);
    burden.weight += access_weight(spelling);
    finish_value(planner, value, PLAN_INLINED, spelling, burden);
}

static void plan_pointer(Planner *planner, Value value, PlanKind kind, uint8_t flags) {
    const Instruction *instruction = &planner->code[value];
    const Spelling *spelling = access_spelling(planner, instruction);
    planner->plans[value].flags = flags;
    planner->plans[value].memory = planner->plans[instruction->operands[0]].memory;
    Burden burden = use_operands(planner, value);
    burden.weight += kind == PLAN_REFERENCE ? ACCESS_WEIGHT : OPERATION_WEIGHT;
    finish_value(planner, value, kind, spelling, burden);
}

static ALWAYS_INLINE void plan_load(Planner *planner, Value value) {
    // Another invocation may write between two loads, so these are never repeated.
    enum {
        SHARED_SPACES =
            SPACE_BIT(SPACE_STORAGE) | SPACE_BIT(SPACE_WORKGROUP) | SPACE_BIT(SPACE_TASK_PAYLOAD)
    };
    const Instruction *instruction = &planner->code[value];
    Value pointer = instruction->operands[0];
    Space space = space_of(planner->code[pointer].type);
    const Spelling *spelling = spelling_of(planner, instruction);
    Burden burden = {planner->plans[pointer].memory};
    planner->effects |= burden.effects;
    // In `v[change_v()]`, FXC reads the vector first.
    if (UNLIKELY(planner->plans[pointer].effects >> WRITE_SHIFT & burden.effects))
        pin_reference(planner, pointer);
    use_operand(planner, pointer, value, &burden);
    burden.weight +=
        larger_of((SHARED_SPACES >> space & 1) * OPERATION_WEIGHT, access_weight(spelling));
    finish_value(planner, value, PLAN_INLINED + (space == SPACE_HANDLE), spelling, burden);
    Plan *plan = &planner->plans[value];
    if (plan->form == FORM_LOAD && !(planner->plans[pointer].flags & IS_ADDRESS) &&
        value - pointer <= UINT16_MAX) {
        plan->form = planner->plans[pointer].form;
        plan->back = (uint16_t)(value - pointer);
    }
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
    plan->spelling = spelling_of(planner, instruction);
    Burden burden = {pointer->memory << WRITE_SHIFT};
    planner->effects |= burden.effects;
    use_operand(planner, instruction->operands[1], value, &burden);
    if (was_inlined(pointer) && instruction->op == OP_STORE &&
        is_compound_assignment(planner->p, value))
        pointer->stale_from = instruction->operands[0];
    use_operand(planner, instruction->operands[0], value, &burden);
    give_name(planner, value, PLAN_STATEMENT)->effects = burden.effects;
    planner->last_statement = planner->fence = value;
}

// ---- Names ----

static uint32_t memory_of(Type pointer, uint32_t private_memory) {
    enum {
        OWN = SPACE_BIT(SPACE_FUNCTION) | SPACE_BIT(SPACE_PRIVATE) | SPACE_BIT(SPACE_OUTPUT),
        SHARED = SPACE_BIT(SPACE_TASK_PAYLOAD) | SPACE_BIT(SPACE_WORKGROUP)
    };
    uint32_t shared = SHARED | (access_of(pointer) != ACCESS_READ) * SPACE_BIT(SPACE_STORAGE);
    Space space = space_of(pointer);
    return (OWN >> space & 1) * private_memory | (shared >> space & 1) * SHARED_MEMORY;
}

static uint8_t pointer_flags(const Planner *planner, Type type, uint8_t flags) {
    return (uint8_t)((planner->addressed_spaces >> space_of(type) & 1) * flags);
}

static ALWAYS_INLINE void plan_name(Planner *planner, Value value, Identifier name,
                                    uint32_t memory) {
    if (UNLIKELY(!planner->plans[value].uses))
        make_statement(planner, value, PLAN_STATEMENT);
    else
        give_name(planner, value, PLAN_NAMED);
    Plan *plan = &planner->plans[value];
    plan->name = name;
    plan->memory = memory;
    plan->flags = pointer_flags(planner, planner->code[value].type, IS_ADDRESSED);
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
    Plan *plan = give_name(planner, value, PLAN_NAMED);
    plan->memory = memory_of(type, CALLER_MEMORY | private_memory);
    plan->flags = pointer_flags(planner, type, IS_ADDRESS);
}

static void plan_variable(Planner *planner, Value value) {
    Plan *plan = plan_statement(planner, value);
    plan->memory = 1U << planner->variable_count++ % LOCAL_BITS;
    plan->flags = pointer_flags(planner, planner->code[value].type, IS_ADDRESSED);
}

// A `let` of a reference is only another way to its operand: see print_alias.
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

static void plan_unusual_pointer(Planner *planner, Value value) {
    const Instruction *instruction = &planner->code[value];
    bool is_view = instruction->op != OP_TEXEL_POINTER;
    uint8_t flags = is_view ? pointer_flags(planner, instruction->type, IS_ADDRESS) : 0;
    plan_pointer(planner, value, flags ? PLAN_INLINED : PLAN_REFERENCE, flags);
    if (!is_view)
        planner->plans[value].memory = SHARED_MEMORY;
}

static void plan_instruction(Planner *planner, Value value) {
    const Instruction *instruction = &planner->code[value];
    switch ((Route)planner->plans[value].form) {
    case ROUTE_OPERATION: plan_operation(planner, value); break;
    case ROUTE_DROPPED: break;
    case ROUTE_ACCESS: plan_access(planner, value); break;
    case ROUTE_LOAD: plan_load(planner, value); break;
    case ROUTE_POINTER:
        plan_pointer(planner, value, PLAN_REFERENCE,
                     pointer_flags(planner, instruction->type, IS_ADDRESSED));
        break;
    case ROUTE_UNUSUAL_POINTER: plan_unusual_pointer(planner, value); break;
    case ROUTE_GLOBAL: plan_global(planner, value); break;
    case ROUTE_OVERRIDE:
        plan_name(planner, value, override_name(planner->p, instruction->detail), 0);
        break;
    case ROUTE_VARIABLE: plan_variable(planner, value); break;
    case ROUTE_LET: plan_let(planner, value); break;
    case ROUTE_IGNORE: plan_statement(planner, value); break;
    case ROUTE_PARAMETER: plan_parameter(planner, value); break;
    case ROUTE_STORE: plan_store(planner, value); break;
    case ROUTE_OPENING: plan_opening(planner, value); break;
    case ROUTE_PART: plan_part(planner, value); break;
    case ROUTE_CLOSING: plan_closing(planner, value); break;
    case ROUTE_JUMP: plan_jump(planner, value); break;
    }
}

static const Plan constant_plan = {
    .stale_from = NEVER_STALE, .kind = PLAN_STATEMENT, .form = FORM_CONSTANT};

void reserve_plans(Printer *p, uint32_t count) {
    if (count < p->plan_capacity)
        return;
    p->plan_capacity = larger_of(count + 1, p->plan_capacity * 2);
    p->plans = ALLOCATE(p->module->context, Plan, p->plan_capacity);
    p->plans[0] = constant_plan;
}

static void link_statements(Plan *plans, uint32_t count) {
    plans[count] = (Plan){.next_statement = count, .kind = PLAN_STATEMENT};
    for (Value value = count - 1, next = count; value; value--) {
        next = smaller_of(next, value | -(uint32_t)(plans[value].kind < PLAN_BOUND));
        plans[value].next_statement = next;
    }
}

void plan_body(Printer *p, FunctionId id, bool is_expression) {
    const Function *function = function_at(p->module, id);
    uint32_t count = function->count;
    reserve_plans(p, count);
    p->function = function;
    p->code = function->code;
    p->has_filters = false;
    enum { UNADDRESSED = SPACE_BIT(SPACE_NONE) | SPACE_BIT(SPACE_HANDLE) };
    // In WGSL a mention is a use, which decides a pipeline's layout.
    Planner planner = {p,
                       function->code,
                       p->plans,
                       .bound_flags = p->dialect->bound_flags,
                       .addressed_spaces = p->dialect->has_pointers ? ~(uint32_t)UNADDRESSED : 0,
                       .most_weight = is_expression ? MOST_EXPRESSION_WEIGHT : MOST_WEIGHT,
                       .is_expression = is_expression,
                       .keeps_unused = !p->dialect->is_c_like && !is_expression &&
                                       p->module->language == KRAIT_WGSL};
    count_uses(&planner, count);
    p->plans[0] = constant_plan;
    for (Value value = 1; value < count; value++)
        plan_instruction(&planner, value);
    link_statements(p->plans, count);
    if (!is_expression)
        p->function_effects[id] = planner.effects & ~(LOCAL_MEMORY | LOCAL_MEMORY << WRITE_SHIFT);
}
