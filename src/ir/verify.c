// The rules of module.h: order, brackets and visibility here, and types in verify_types.c.
#include "ir/verify.h"

#include "ir/print.h"
#include "ir/verify_types.h"

// An open IF, LOOP or SWITCH. The first on the stack stands for the whole body.
typedef struct OpenBracket {
    Value opening;
    Value divider;        // The latest ELSE, CONTINUING or CASE.
    Value part;           // Where the values that are visible in it start.
    Value first_continue; // Of a loop.
    uint32_t default_count;
    bool is_entered;   // Control can reach its start,
    bool is_left;      // what follows its end,
    bool is_continued; // and a loop's CONTINUING.
} OpenBracket;

typedef struct Verifier {
    Module *module;
    const char *stage;
    bool *is_ordered;        // By function: it has come up in the order.
    OverrideId override_end; // The body may mention only those before this.
    FunctionId function;
    const Instruction *code;
    Value position;
    IdArray depths; // By value: the index of the bracket that it is in.
    ARRAY(OpenBracket) brackets;
    bool is_reached;
} Verifier;

COLD static _Noreturn void refuse_module(const Verifier *v, Name name, const char *rule) {
    fail(v->module->context, span_at(NOWHERE), "internal error after %s, at '%s': %s", v->stage,
         name_text(v->module, name), rule);
}

COLD static _Noreturn void refuse_instruction(const Verifier *v, const char *rule) {
    enum { LINES_BEFORE = 16, LINES_AFTER = 3 };
    Module *module = v->module;
    report(module->context, KRAIT_ERROR, span_at(v->code[v->position].at),
           "internal error after %s, in '%s' at instruction %u (%s): %s", v->stage,
           name_text(module, function_at(module, v->function)->name), v->position,
           instruction_text(module, v->code, v->position), rule);
    Value first = larger_of(v->position, LINES_BEFORE) - LINES_BEFORE;
    report(module->context, KRAIT_NOTE, span_at(NOWHERE), "%s",
           function_text(module, v->function, first, v->position + LINES_AFTER + 1));
    leave(module->context);
}

static void require(const Verifier *v, bool holds, const char *rule) {
    if (!holds)
        refuse_instruction(v, rule);
}

static Op op_at(const Verifier *v, Value value) {
    return value < function_at(v->module, v->function)->count ? v->code[value].op : OP_NONE;
}

static bool is_in_continuing(const Verifier *v, const OpenBracket *bracket) {
    return op_at(v, bracket->divider) == OP_CONTINUING;
}

// ---- Operands ----

static bool is_concrete_constant(const Module *module, Value value) {
    return value > CONSTANT_BIT && value - CONSTANT_BIT < module->constants.count &&
           is_concrete_type(module, constant_at(module, value)->type);
}

static void verify_operand(const Verifier *v, Value value) {
    if (is_constant(value)) {
        require(v, is_concrete_constant(v->module, value), "a constant must exist and be concrete");
        return;
    }
    require(v, value && value < v->position, "an operand must be made before it is used");
    require(v, v->code[value].type != TYPE_VOID, "an operand must be a value");
    uint32_t depth = v->depths.items[value];
    require(v, depth < v->brackets.count && value > v->brackets.items[depth].part,
            "an operand's part of a bracket has ended");
    const OpenBracket *bracket = &v->brackets.items[depth];
    require(v,
            !is_in_continuing(v, bracket) || !bracket->first_continue ||
                value < bracket->first_continue || value > bracket->divider,
            "a CONTINUE skips an operand that the CONTINUING uses");
}

static void verify_operands(const Verifier *v, const Instruction *instruction) {
    const Value *operands = operands_of(instruction);
    for (uint32_t i = 0; i < instruction->count; i++)
        verify_operand(v, operands[i]);
    for (uint32_t i = instruction->count; i < INLINE_OPERANDS; i++)
        require(v, !operands[i], "the operands past its count must be zero");
}

static void verify_override_flag(const Verifier *v, const Instruction *instruction) {
    Op op = instruction->op;
    if (!(instruction->flags & FLAG_OVERRIDE)) {
        require(v, op != OP_OVERRIDE, "it must be flagged as an override-expression");
        return;
    }
    require(v, op == OP_OVERRIDE || op == OP_END_IF || (traits_of(op) & IS_FOLDABLE),
            "it cannot be an override-expression");
    for (uint32_t i = 0; i < instruction->count; i++) {
        Value operand = operands_of(instruction)[i];
        require(v, is_constant(operand) || (v->code[operand].flags & FLAG_OVERRIDE),
                "an override-expression cannot use a run-time value");
    }
}

static void verify_detail(const Verifier *v, const Instruction *instruction) {
    const Module *module = v->module;
    uint32_t id = instruction->detail;
    switch (instruction->op) {
    case OP_PARAMETER:
    case OP_VARIABLE:
    case OP_LET: require(v, id < module->names.records.count, "its name must exist"); break;
    case OP_GLOBAL: require(v, id && id < module->globals.count, "its variable must exist"); break;
    case OP_OVERRIDE: require(v, id && id < v->override_end, "its override must be earlier"); break;
    case OP_CALL:
        require(v, id < module->functions.count && v->is_ordered[id],
                "its callee must come earlier in the order");
        require(v, !function_at(module, id)->stage, "nothing may call an entry point");
        break;
    default: break;
    }
}

// ---- Brackets ----

static OpenBracket *innermost(const Verifier *v, Op opening) {
    OpenBracket *bracket = &ARRAY_LAST(&v->brackets);
    require(v, op_at(v, bracket->opening) == opening, "it is not directly in its kind of bracket");
    return bracket;
}

static void open_bracket(Verifier *v, const Instruction *instruction) {
    OpenBracket bracket = {v->position, .part = v->position, .is_entered = v->is_reached};
    ARRAY_PUSH(v->module->context, &v->brackets, bracket);
    if (instruction->op == OP_SWITCH) {
        require(v, op_at(v, v->position + 1) == OP_CASE, "a CASE must come next");
        v->is_reached = false;
    }
}

static void begin_branch(Verifier *v, OpenBracket *bracket) {
    bracket->is_left |= v->is_reached;
    bracket->divider = bracket->part = v->position;
    v->is_reached = bracket->is_entered;
}

static void close_bracket(Verifier *v, bool is_reached) {
    v->is_reached = is_reached || ARRAY_LAST(&v->brackets).is_left;
    v->brackets.count--;
}

static void verify_end_of_if(Verifier *v, const Instruction *end) {
    const OpenBracket *bracket = innermost(v, OP_IF);
    Value first = v->code[bracket->divider].operands[0];
    require(v, end->type == (first ? type_in(v->module, v->code, first) : TYPE_VOID),
            "the ELSE and the END_IF must yield the same type, or neither anything");
    require(v, !first || v->code[bracket->opening].detail >= SHAPE_AND,
            "an IF that yields must have the shape of an operator");
    close_bracket(v, v->is_reached || (!bracket->divider && bracket->is_entered));
}

static void verify_case(Verifier *v, const Instruction *instruction) {
    OpenBracket *bracket = innermost(v, OP_SWITCH);
    Type selector = type_in(v->module, v->code, v->code[bracket->opening].operands[0]);
    for (uint32_t i = 0; i < instruction->count; i++) {
        Value value = operands_of(instruction)[i];
        require(v, is_constant(value) && constant_at(v->module, value)->type == selector,
                "it must have constants of the selector's type");
    }
    bracket->default_count += instruction->detail;
    begin_branch(v, bracket);
}

// The loop or switch that a jump goes to, or the whole body for a RETURN.
static OpenBracket *jump_target(const Verifier *v, Op op) {
    OpenBracket *bracket = &ARRAY_LAST(&v->brackets);
    for (; bracket->opening; bracket--) {
        Op opening = op_at(v, bracket->opening);
        require(v, !is_in_continuing(v, bracket), "only BREAK_IF may leave a CONTINUING");
        if ((opening == OP_LOOP && op != OP_RETURN) || (opening == OP_SWITCH && op == OP_BREAK))
            return bracket;
    }
    require(v, op == OP_RETURN, "it is in nothing that it could leave");
    return bracket;
}

static void verify_jump(Verifier *v, Op op) {
    OpenBracket *target = jump_target(v, op);
    if (op == OP_CONTINUE && !target->first_continue)
        target->first_continue = v->position;
    *(op == OP_CONTINUE ? &target->is_continued : &target->is_left) |= v->is_reached;
    v->is_reached = false;
}

static void verify_loop_part(Verifier *v, Op op) {
    OpenBracket *loop = innermost(v, OP_LOOP);
    if (op == OP_END_LOOP) {
        close_bracket(v, false);
        return;
    }
    if (op == OP_BREAK_IF)
        require(v, loop->divider && op_at(v, v->position + 1) == OP_END_LOOP,
                "it must be the last of a CONTINUING");
    else
        require(v, !loop->divider, "it must not follow the loop's CONTINUING");
    if (op == OP_CONTINUING) {
        loop->divider = v->position;
        v->is_reached |= loop->is_continued;
    } else {
        loop->is_left |= v->is_reached;
    }
}

static void verify_control_flow(Verifier *v, const Instruction *instruction) {
    switch (instruction->op) {
    case OP_IF:
    case OP_LOOP:
    case OP_SWITCH: open_bracket(v, instruction); break;
    case OP_ELSE:
        require(v, !innermost(v, OP_IF)->divider, "an IF has at most one ELSE");
        begin_branch(v, innermost(v, OP_IF));
        break;
    case OP_END_IF: verify_end_of_if(v, instruction); break;
    case OP_CASE: verify_case(v, instruction); break;
    case OP_END_SWITCH:
        require(v, innermost(v, OP_SWITCH)->default_count == 1, "a SWITCH has exactly one default");
        close_bracket(v, v->is_reached);
        break;
    case OP_CONTINUING:
    case OP_BREAK_IF:
    case OP_BREAK_UNLESS:
    case OP_END_LOOP: verify_loop_part(v, instruction->op); break;
    case OP_BREAK:
    case OP_CONTINUE:
    case OP_RETURN: verify_jump(v, instruction->op); break;
    case OP_TERMINATE:
    case OP_UNREACHABLE: v->is_reached = false; break;
    default: break;
    }
}

// ---- Functions and the module ----

static void verify_instruction(Verifier *v, const Function *function) {
    const Instruction *instruction = &v->code[v->position];
    require(v, instruction->op && instruction->op < OP_COUNT, "its operation must exist");
    require(v, has_op(&function->ops, instruction->op), "the function's `ops` must include it");
    require(v,
            !(scalar_hint(instruction->type) & ~function->scalars) ||
                pointee_of(instruction->type) >= NUMERIC_TYPE_END,
            "the function's `scalars` must include its type's");
    verify_operands(v, instruction);
    verify_detail(v, instruction);
    verify_override_flag(v, instruction);
    const char *rule = broken_type_rule(v->module, function, v->position);
    require(v, !rule, rule);
    verify_control_flow(v, instruction);
    v->depths.items[v->position] = v->brackets.count - 1;
}

static void verify_function(Verifier *v, FunctionId id) {
    const Function *function = function_at(v->module, id);
    if (function->count <= function->parameter_count || function->code[0].op != OP_NONE)
        refuse_module(v, function->name, "a body must start with OP_NONE and its parameters");
    if (!is_concrete_type(v->module, function->result))
        refuse_module(v, function->name, "a function's result must be concrete, or TYPE_VOID");
    v->function = id;
    v->code = function->code;
    v->is_reached = true;
    v->brackets.count = 0;
    ARRAY_PUSH(v->module->context, &v->brackets, (OpenBracket){0});
    ARRAY_RESERVE(v->module->context, &v->depths, function->count);
    for (v->position = 1; v->position < function->count; v->position++)
        verify_instruction(v, function);
    v->position--;
    require(v, v->brackets.count == 1, "the body ends inside a bracket");
    require(v, !v->is_reached || function->result == TYPE_VOID,
            "a function that returns a value must not run off its end");
}

// The type of an Early, or zero if it is neither of the two.
static Type verified_early_type(const Verifier *v, Name owner, Early early) {
    const Module *module = v->module;
    if (early.override ? early.constant || early.override >= module->overrides.count
                       : early.constant && !is_concrete_constant(module, early.constant))
        refuse_module(v, owner, "an Early must be a concrete constant or an override, not both");
    if (early.override)
        return override_at(module, early.override)->type;
    return early.constant ? constant_at(module, early.constant)->type : 0;
}

static void verify_override(Verifier *v, OverrideId id) {
    const Override *override = override_at(v->module, id);
    Type type = verified_early_type(v, override->name, (Early){override->constant});
    if (override->initializer) {
        v->override_end = id;
        verify_function(v, override->initializer);
        type = function_at(v->module, override->initializer)->result;
    }
    if (!is_concrete_type(v->module, override->type) || (type && type != override->type))
        refuse_module(v, override->name, "an override and its default have one concrete type");
}

static void verify_global(const Verifier *v, const Global *global) {
    if (!is_pointer(global->pointer) || !is_concrete_type(v->module, global->pointer) ||
        space_of(global->pointer) == SPACE_FUNCTION)
        refuse_module(v, global->name, "a variable must have a concrete pointer type of its scope");
    Type initial = verified_early_type(v, global->name, global->initial);
    if (initial && initial != pointee_of(global->pointer))
        refuse_module(v, global->name, "a variable's initial value must have its store type");
}

static void verify_entry_point(const Verifier *v, const Function *function) {
    for (uint32_t i = 0; i <= COUNT_OF(function->workgroup_size); i++) {
        Early early = i ? function->workgroup_size[i - 1] : function->subgroup_size;
        Type type = verified_early_type(v, function->name, early);
        if (type && type != TYPE_I32 && type != TYPE_U32)
            refuse_module(v, function->name, "workgroup and subgroup sizes must be i32 or u32");
    }
}

void verify_module(Module *module, const char *stage) {
    Verifier v = {module, stage, ALLOCATE_ZEROED(module->context, bool, module->functions.count)};
    for (OverrideId id = 1; id < module->overrides.count; id++)
        verify_override(&v, id);
    for (GlobalId id = 1; id < module->globals.count; id++)
        verify_global(&v, global_at(module, id));
    v.override_end = module->overrides.count;
    for (uint32_t i = 0; i < module->order.count; i++) {
        FunctionId id = module->order.items[i];
        if (!id || id >= module->functions.count || v.is_ordered[id])
            refuse_module(&v, 0, "the order must list functions that exist, once each");
        verify_entry_point(&v, function_at(module, id));
        verify_function(&v, id);
        v.is_ordered[id] = true;
    }
}
