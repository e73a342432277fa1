// Control flow: brackets become structured constructs.
//
// Code that control cannot reach is left out. SPIR-V still wants every merge block and continue
// target that a header names, so one that nothing reaches holds only its terminator.
#include "spirv/writer.h"

enum { MOST_NESTED_CONSTRUCTS = 1023, MOST_SWITCH_LITERALS = 16383 };

void spirv_begin_block(SpirvWriter *w, Id label) {
    PUT(w, code, SpvOpLabel, label);
    w->block = label;
}

static void branch_to(SpirvWriter *w, Id label) {
    PUT(w, code, SpvOpBranch, label);
    w->block = 0;
}

static bool ends_part(Op op) {
    return closes_bracket(op) || op == OP_ELSE || op == OP_CONTINUING || op == OP_CASE;
}

// The instruction that ends the part of a bracket that `position` is in, or the function's end.
static Value end_of_part(const SpirvWriter *w, Value position) {
    for (uint32_t depth = 0; position < w->body_count; position++) {
        Op op = w->body[position].op;
        if (op < OP_IF || op > OP_END_SWITCH)
            continue;
        if (!depth && ends_part(op))
            break;
        depth += (uint32_t)opens_bracket(op) - (uint32_t)closes_bracket(op);
    }
    return position;
}

static Construct *open_construct(SpirvWriter *w, const Instruction *instruction) {
    if (UNLIKELY(w->constructs.count > MOST_NESTED_CONSTRUCTS))
        fail(w->context, span_at(instruction->at),
             "SPIR-V allows control flow to nest at most %d deep, and each 'else if' is a level",
             MOST_NESTED_CONSTRUCTS);
    ARRAY_RESERVE(w->context, &w->constructs, 1);
    Construct *construct = &w->constructs.items[w->constructs.count++];
    *construct = (Construct){.header = w->block,
                             .merge = w->next_id++,
                             .loop = construct[-1].loop,
                             .breakable = construct[-1].breakable,
                             .reuse_count = w->reuses.count,
                             .within_continuing = construct[-1].within_continuing};
    return construct;
}

// A continuing block must lead to its back edge by every path, even one that is never taken.
static void close_construct(SpirvWriter *w, const Construct *construct) {
    spirv_forget(w, construct->reuse_count);
    spirv_begin_block(w, construct->merge);
    w->constructs.count--;
    if (!construct->is_merged && !construct[-1].within_continuing) {
        spirv_begin(w, &w->code, SpvOpUnreachable, 0);
        w->block = 0;
    }
}

static void branch_to_merge(SpirvWriter *w, Construct *construct) {
    construct->is_merged = true;
    branch_to(w, construct->merge);
}

// ---- IF ----

// Both targets start as the merge block. An arm with nothing to do can leave its own so.
static void begin_arm(SpirvWriter *w, Construct *construct, const Instruction *first) {
    Value result = first->operands[0];
    bool is_last = first->op == OP_END_IF && construct->in_second_part;
    bool is_first = first->op == OP_ELSE && first[1].op != OP_END_IF;
    construct->has_empty_arm =
        (is_first || is_last) && (!result || is_constant(result) || w->ids[result] < LAID_OUT);
    if (construct->has_empty_arm) {
        w->block = construct->header;
        return;
    }
    w->code.start[construct->offset + construct->in_second_part] = w->next_id;
    spirv_begin_block(w, w->next_id++);
}

static void end_arm(SpirvWriter *w, Construct *construct, Value result) {
    if (w->block && result) {
        construct->phi[construct->phi_count++] = spirv_id(w, result);
        construct->phi[construct->phi_count++] = w->block;
    }
    if (construct->has_empty_arm)
        construct->is_merged = true;
    else if (w->block)
        branch_to_merge(w, construct);
}

static void write_spirv_if(SpirvWriter *w, const Instruction *instruction) {
    Id condition = spirv_id(w, instruction->operands[0]);
    Construct *construct = open_construct(w, instruction);
    PUT(w, code, SpvOpSelectionMerge, construct->merge, SpvSelectionControlNoneMask);
    PUT(w, code, SpvOpBranchConditional, condition, construct->merge, construct->merge);
    construct->offset = section_size(&w->code) - 2;
    begin_arm(w, construct, instruction + 1);
}

static void write_spirv_else(SpirvWriter *w, Construct *construct, const Instruction *instruction) {
    end_arm(w, construct, instruction->operands[0]);
    spirv_forget(w, construct->reuse_count);
    construct->in_second_part = true;
    begin_arm(w, construct, instruction + 1);
}

static Id end_spirv_if(SpirvWriter *w, Construct *construct, const Instruction *instruction) {
    end_arm(w, construct, instruction->operands[0]);
    construct->is_merged |= !construct->in_second_part;
    close_construct(w, construct);
    if (!construct->phi_count)
        return 0;
    return spirv_put_value(w, SpvOpPhi, instruction->type, construct->phi, construct->phi_count);
}

// ---- LOOP ----

static void write_spirv_loop(SpirvWriter *w, const Instruction *instruction) {
    Construct *loop = open_construct(w, instruction);
    loop->loop = loop->breakable = w->constructs.count - 1;
    loop->offset = section_size(&w->code);
    loop->header = w->next_id++;
    loop->next = w->next_id++;
    Id body = w->next_id++;
    branch_to(w, loop->header);
    spirv_begin_block(w, loop->header);
    PUT(w, code, SpvOpLoopMerge, loop->merge, loop->next, SpvLoopControlNoneMask);
    branch_to(w, body);
    spirv_begin_block(w, body);
}

static void branch_to_continuing(SpirvWriter *w, Construct *loop) {
    loop->is_continued = true;
    branch_to(w, loop->next);
}

static void begin_continuing(SpirvWriter *w, Construct *loop) {
    if (w->block)
        branch_to_continuing(w, loop);
    spirv_forget(w, loop->reuse_count);
    spirv_begin_block(w, loop->next);
    loop->in_second_part = loop->within_continuing = true;
    if (!loop->is_continued)
        branch_to(w, loop->header);
}

static void end_spirv_loop(SpirvWriter *w, Construct *loop) {
    if (!loop->in_second_part)
        begin_continuing(w, loop);
    if (w->block)
        branch_to(w, loop->header);
    spirv_insert(w, &w->code, loop->offset, &loop->preamble);
    close_construct(w, loop);
}

static void write_loop_test(SpirvWriter *w, Construct *loop, const Instruction *instruction) {
    Id condition = spirv_id(w, instruction->operands[0]);
    loop->is_merged = true;
    if (instruction->op == OP_BREAK_IF) {
        PUT(w, code, SpvOpBranchConditional, condition, loop->merge, loop->header);
        w->block = 0;
        return;
    }
    Id rest = w->next_id++;
    PUT(w, code, SpvOpBranchConditional, condition, rest, loop->merge);
    spirv_begin_block(w, rest);
}

// ---- SWITCH ----

static void push_case_targets(SpirvWriter *w, const Instruction *label, Id target) {
    const Value *selectors = operands_of(label);
    for (uint32_t i = 0; i < label->count; i++) {
        const Constant *selector = constant_at(w->module, selectors[i]);
        spirv_push_part(w, (uint32_t)selector->bits);
        if (bit_width(selector->type) == 64)
            spirv_push_part(w, (uint32_t)(selector->bits >> 32));
        spirv_push_part(w, target);
    }
}

// The cases get consecutive labels.
static void write_spirv_switch(SpirvWriter *w, Value position) {
    const Instruction *instruction = &w->body[position];
    Id selector = spirv_id(w, instruction->operands[0]);
    Construct *construct = open_construct(w, instruction);
    construct->breakable = w->constructs.count - 1;
    construct->next = w->next_id;
    uint32_t first = w->parts.count;
    spirv_push_part(w, selector);
    spirv_push_part(w, 0);
    size_t literal_count = 0;
    for (position++; w->body[position].op == OP_CASE; position = end_of_part(w, position + 1)) {
        const Instruction *label = &w->body[position];
        if (label->detail) {
            w->parts.items[first + 1] = w->next_id++;
        } else {
            push_case_targets(w, label, w->next_id++);
            literal_count += label->count;
        }
    }
    spirv_check_limit(w, literal_count, MOST_SWITCH_LITERALS, "case values in a switch",
                      instruction->at);
    PUT(w, code, SpvOpSelectionMerge, construct->merge, SpvSelectionControlNoneMask);
    spirv_put(w, &w->code, SpvOpSwitch, w->parts.items + first, w->parts.count - first);
    w->parts.count = first;
    w->block = 0;
}

static void end_case(SpirvWriter *w, Construct *construct) {
    if (w->block)
        branch_to_merge(w, construct);
    spirv_forget(w, construct->reuse_count);
}

// ---- Leaving the function ----

static void end_invocation(SpirvWriter *w, const Instruction *instruction) {
    if (instruction->op == OP_UNREACHABLE)
        spirv_begin(w, &w->code, SpvOpUnreachable, 0);
    else if (instruction->op == OP_EMIT_MESH_TASKS)
        spirv_launch_meshes(w, instruction);
    else if (instruction->op == OP_TERMINATE && instruction->detail)
        spirv_end_any_hit(w, instruction);
    else if (instruction->op == OP_TERMINATE)
        spirv_begin(w, &w->code, w->version >= 16 ? SpvOpTerminateInvocation : SpvOpKill, 0);
    else if (instruction->count)
        PUT(w, code, SpvOpReturnValue, spirv_id(w, instruction->operands[0]));
    else
        spirv_begin(w, &w->code, SpvOpReturn, 0);
    w->block = 0;
}

Value spirv_write_flow(SpirvWriter *w, Value position) {
    const Instruction *instruction = &w->body[position];
    Construct *constructs = w->constructs.items;
    Construct *inner = &ARRAY_LAST(&w->constructs);
    if (w->debug && !ends_part(instruction->op))
        spirv_write_line(w, instruction->at);
    switch (instruction->op) {
    case OP_IF: write_spirv_if(w, instruction); break;
    case OP_ELSE: write_spirv_else(w, inner, instruction); break;
    case OP_END_IF: w->ids[position] = end_spirv_if(w, inner, instruction); break;
    case OP_LOOP: write_spirv_loop(w, instruction); break;
    case OP_CONTINUING: begin_continuing(w, inner); break;
    case OP_END_LOOP: end_spirv_loop(w, inner); break;
    case OP_SWITCH: write_spirv_switch(w, position); break;
    case OP_CASE:
        end_case(w, inner);
        spirv_begin_block(w, inner->next++);
        break;
    case OP_END_SWITCH:
        end_case(w, inner);
        close_construct(w, inner);
        break;
    case OP_BREAK: branch_to_merge(w, &constructs[inner->breakable]); break;
    case OP_BREAK_IF:
    case OP_BREAK_UNLESS: write_loop_test(w, inner, instruction); break;
    case OP_CONTINUE: branch_to_continuing(w, &constructs[inner->loop]); break;
    case OP_RETURN:
    case OP_TERMINATE:
    case OP_EMIT_MESH_TASKS:
    case OP_UNREACHABLE: end_invocation(w, instruction); break;
    default:
        fail(w->context, span_at(instruction->at), "'%s' cannot be written as SPIR-V",
             operation_table[instruction->op].name);
    }
    return w->block ? position + 1 : end_of_part(w, position + 1);
}
