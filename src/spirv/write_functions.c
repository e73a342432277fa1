// Functions and calls.
#include "spirv/write_operations.h"

enum { MOST_LOCAL_VARIABLES = 524287, DECORATED_FLAGS = FLAG_PRECISE | FLAG_RELAXED };

Id spirv_write_call(SpirvWriter *w, const Instruction *instruction) {
    WrittenFunction *callee = &w->functions[instruction->detail];
    if (callee->stamp != w->stamp)
        ARRAY_PUSH(w->context, &w->uses.mentions, instruction->detail | MENTIONS_FUNCTION);
    callee->stamp = w->stamp;
    uint32_t first = w->parts.count;
    spirv_push_part(w, callee->id);
    const Value *arguments = operands_of(instruction);
    for (uint32_t i = 0; i < instruction->count; i++)
        spirv_push_part(w, spirv_id(w, arguments[i]));
    return spirv_put_parts(w, &w->code, SpvOpFunctionCall, spirv_type(w, instruction->type), first);
}

Id spirv_write_demotion(SpirvWriter *w, const Instruction *instruction) {
    spirv_require(w, SpvCapabilityDemoteToHelperInvocation);
    if (instruction->op == OP_IS_HELPER_INVOCATION)
        return spirv_put_value(w, SpvOpIsHelperInvocationEXT, TYPE_BOOL, NULL, 0);
    spirv_begin(w, &w->code, SpvOpDemoteToHelperInvocation, 0);
    return 0;
}

// The slow way round an instruction: with its line, and with decorations on all that it computes.
static Id write_annotated(SpirvWriter *w, const Instruction *instruction) {
    if (w->debug)
        spirv_write_line(w, instruction->at);
    Id first = w->next_id;
    Id id = spirv_spellings[instruction->op].write(w, instruction);
    if (id < first || id >= LAID_OUT || instruction->op == OP_GLOBAL)
        return id;
    Op op = instruction->op;
    if ((instruction->flags & FLAG_PRECISE) &&
        ((op >= OP_NEGATE && op <= OP_REMAINDER) || op == OP_DOT || op == OP_FMA))
        DECORATE(w, id, SpvDecorationNoContraction);
    if ((instruction->flags & FLAG_RELAXED) && spirv_may_relax(w, instruction->type))
        DECORATE(w, id, SpvDecorationRelaxedPrecision);
    return id;
}

static void write_spirv_body(SpirvWriter *w, Value position) {
    const Instruction *body = w->body;
    Id *ids = w->ids;
    uint32_t debug = w->debug ? DECORATED_FLAGS : 0;
    for (uint32_t count = w->body_count; position < count;) {
        const Instruction *instruction = &body[position];
        SpirvOperation *write = spirv_spellings[instruction->op].write;
        if (!write)
            position = spirv_write_flow(w, position);
        else if (UNLIKELY((instruction->flags | debug) & DECORATED_FLAGS))
            ids[position++] = write_annotated(w, instruction);
        else
            ids[position++] = write(w, instruction);
    }
}

static Id begin_spirv_function(SpirvWriter *w, const Function *function) {
    Id signature = spirv_function_type(w, function);
    Id id = PUT_VALUE(w, SpvOpFunction, function->result, SpvFunctionControlNoneMask, signature);
    if (w->keeps_names)
        spirv_name(w, id, function->name);
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        Type type = function->parameters[i].type;
        Id type_id = is_pointer(type) ? spirv_pointer_type(w, type) : spirv_type(w, type);
        w->ids[i + 1] = spirv_put_result(w, &w->code, SpvOpFunctionParameter, type_id, NULL, 0);
        if (space_of(type) == SPACE_ADDRESS)
            DECORATE(w, w->ids[i + 1], SpvDecorationAliased);
        if (w->keeps_names)
            spirv_name(w, w->ids[i + 1], function->parameters[i].name);
    }
    spirv_begin_block(w, w->next_id++);
    return id;
}

void spirv_write_function(SpirvWriter *w, FunctionId id) {
    const Function *function = function_at(w->module, id);
    WrittenFunction *written = &w->functions[id];
    w->function = id;
    w->stamp++;
    w->body = function->code;
    w->body_count = function->count;
    w->copies = NULL;
    w->variable_count = 0;
    uint32_t first_mention = w->uses.mentions.count;
    written->id = begin_spirv_function(w, function);
    uint32_t first_block = section_size(&w->code);
    write_spirv_body(w, function->parameter_count + 1);
    if (w->block)
        spirv_begin(w, &w->code, function->result == TYPE_VOID ? SpvOpReturn : SpvOpUnreachable, 0);
    spirv_begin(w, &w->code, SpvOpFunctionEnd, 0);
    spirv_check_limit(w, w->variable_count, MOST_LOCAL_VARIABLES, "variables in a function",
                      function->at);
    spirv_insert(w, &w->code, first_block, &w->variables);
    spirv_forget(w, 0);
    set_shortcut(w->module, &w->uses, id, first_mention);
}
