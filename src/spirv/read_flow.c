// From blocks to brackets (SPIR-V #StructuredControlFlow).
//
// The walk follows one path until it leaves the innermost construct, and then takes up that
// construct's next part. A branch is a jump (BREAK, CONTINUE), or the end of a part, or leads to a
// block that nothing else has claimed and so simply goes on there.
//
// A conditional branch with no merge block has at least one exit. If that is a jump, it becomes
// `if (c) { break; }`. Otherwise both sides become the arms of an IF, which we call a fork.
//
// Two things need a flag: a break out of a loop from inside a switch, and arms of a selection that
// join before its merge block. What follows the join goes in a second IF, which tests the flag.
#include "spirv/reader.h"

#include <stdlib.h>

typedef enum FrameKind { FRAME_BODY, FRAME_IF, FRAME_FORK, FRAME_LOOP, FRAME_SWITCH } FrameKind;

// An open construct. The indices of other frames are zero for none.
typedef struct Frame {
    FrameKind kind;
    uint32_t header, merge;
    uint32_t next;            // The block of the ELSE or the CONTINUING, or the case fallen into.
    uint32_t owner;           // The innermost frame that is no fork, this one included,
    uint32_t loop, breakable; // and likewise the innermost loop, and loop or switch.
    Value opening;
    uint32_t join; // Of an IF.
    Value flag;    // Says that an IF's join was reached, or to break again after a switch.
    uint32_t outermost_switch; // Within the innermost loop. Those inside it share its flag.
    uint32_t first_case, case_end, case_cursor;
    bool is_merged, in_second_part, within_continuing;
    bool is_always_entered; // An IF that no way leads past, although its condition seems to.
    bool has_branched;      // In a loop's body.
    bool breaks_loop;       // From inside a switch.
} Frame;

typedef struct SwitchCase {
    uint32_t target;
    Value constant; // Zero for the default.
    bool is_done;
} SwitchCase;

// In the order in which they are preferred as the jump of a conditional branch.
typedef enum Exit {
    EXIT_BREAK,
    EXIT_BREAK_LOOP, // From inside a switch.
    EXIT_CONTINUE,
    EXIT_MERGE, // Of an IF. This and those below are no jumps.
    EXIT_FALL,
    EXIT_REPEAT,
    EXIT_NONE
} Exit;

static Frame *top_frame(const Reader *r) {
    return &ARRAY_LAST(&r->frames);
}

static Frame *frame_at(const Reader *r, uint32_t index) {
    return &r->frames.items[index];
}

static BasicBlock *block_at(const Reader *r, uint32_t index) {
    return &r->blocks.items[index];
}

// ---- Frames ----

static void start_region(Reader *r) {
    ARRAY_LAST(&r->region_starts) = r->b.count - 1;
}

// Its opening instruction is the last.
static Frame *open_frame(Reader *r, FrameKind kind, uint32_t merge) {
    uint32_t index = r->frames.count;
    const Frame *outer = top_frame(r);
    Frame frame = {kind, r->block, merge, .opening = r->b.count - 1};
    frame.owner = kind == FRAME_FORK ? outer->owner : index;
    frame.loop = kind == FRAME_LOOP ? index : outer->loop;
    frame.breakable = kind >= FRAME_LOOP ? index : outer->breakable;
    frame.outermost_switch = kind == FRAME_LOOP ? 0 : outer->outermost_switch;
    if (kind == FRAME_SWITCH && !frame.outermost_switch)
        frame.outermost_switch = index;
    frame.within_continuing = outer->within_continuing;
    frame_at(r, outer->loop)->has_branched = true;
    block_at(r, merge)->claims++;
    ARRAY_PUSH(r->context, &r->frames, frame);
    ARRAY_PUSH(r->context, &r->region_starts, frame.opening);
    return top_frame(r);
}

static Frame close_frame(Reader *r, Op end) {
    Frame frame = *top_frame(r);
    block_at(r, frame.merge)->claims--;
    r->frames.count--;
    r->region_starts.count--;
    emit_statement(&r->b, end, 0);
    return frame;
}

// ---- Branches ----

static bool is_case_of(const Reader *r, const Frame *frame, uint32_t target) {
    uint32_t index = block_at(r, target)->own_case - 1;
    return frame->kind == FRAME_SWITCH && index >= frame->first_case && index < frame->case_end;
}

static Exit classify_exit(const Reader *r, uint32_t target) {
    const Frame *top = top_frame(r);
    const Frame *owner = frame_at(r, top->owner);
    const Frame *loop = frame_at(r, top->loop);
    if (owner->kind == FRAME_IF && target == owner->merge)
        return EXIT_MERGE;
    if (target == frame_at(r, top->breakable)->merge)
        return EXIT_BREAK;
    if (target == loop->merge)
        return EXIT_BREAK_LOOP;
    if (target == (loop->in_second_part ? loop->header : loop->next))
        return loop->in_second_part ? EXIT_REPEAT : EXIT_CONTINUE;
    return is_case_of(r, owner, target) ? EXIT_FALL : EXIT_NONE;
}

// A flag's variable escapes, so it is declared, as false, at the start of the function. Whatever
// acts on it lowers it again.
static void raise_flag(Reader *r, Frame *frame, const char *name) {
    Value yes = bool_constant(r->module, true);
    if (frame->flag)
        emit_store(&r->b, frame->flag, yes);
    else
        frame->flag = emit_variable(&r->b, intern_string(r->module, name), TYPE_BOOL, yes);
    r->has_escapes = true;
}

// Leaves the innermost switch; each that it is in then tests the flag.
static void break_loop_from_switch(Reader *r) {
    raise_flag(r, frame_at(r, top_frame(r)->outermost_switch), "leaves_loop");
    frame_at(r, top_frame(r)->breakable)->breaks_loop = true;
    emit_statement(&r->b, OP_BREAK, 0);
}

static void emit_jump(Reader *r, Exit exit) {
    const Frame *top = top_frame(r);
    Frame *left = frame_at(r, exit == EXIT_BREAK ? top->breakable : top->loop);
    require_spirv(r, left->kind != FRAME_LOOP || !left->in_second_part,
                  "only its last block can leave a continue construct");
    left->is_merged |= exit != EXIT_CONTINUE;
    if (exit == EXIT_BREAK_LOOP)
        break_loop_from_switch(r);
    else
        emit_statement(&r->b, exit == EXIT_BREAK ? OP_BREAK : OP_CONTINUE, 0);
}

// Returns the block to go on with, or zero if the path ends here.
static uint32_t follow_branch(Reader *r, uint32_t target) {
    Exit exit = classify_exit(r, target);
    Frame *top = top_frame(r);
    Frame *owner = frame_at(r, top->owner);
    if (exit == EXIT_NONE) {
        require_spirv(r, !block_at(r, target)->claims && !block_at(r, target)->depth,
                      "this branch does not follow the rules of structured control flow");
        return target;
    }
    if (exit == EXIT_MERGE || (exit == EXIT_BREAK && top->kind == FRAME_SWITCH)) {
        owner->is_merged = true;
    } else if (exit == EXIT_FALL) {
        require_spirv(r, !owner->next || owner->next == target, "a case falls into two others");
        owner->next = target;
    } else if (exit == EXIT_REPEAT) {
        require_spirv(r, top->kind == FRAME_LOOP, "a loop can repeat only from its last block");
    } else if (exit != EXIT_CONTINUE || owner->kind != FRAME_LOOP) {
        emit_jump(r, exit);
    }
    return 0;
}

// The same for a branch in the source, which may lead to where the other arm of an IF leads too.
static uint32_t take_branch(Reader *r, uint32_t target) {
    Frame *owner = frame_at(r, top_frame(r)->owner);
    const BasicBlock *block = block_at(r, target);
    bool awaits_others = block->branches_in > block->edge_count || target == owner->next;
    if (owner->kind == FRAME_IF && owner->next && !owner->join && awaits_others && !block->claims &&
        !block->depth)
        owner->join = target;
    if (target != owner->join)
        return follow_branch(r, target);
    raise_flag(r, owner, "joins");
    return 0;
}

static Value negated(Reader *r, Value condition) {
    if (is_constant(condition))
        return bool_constant(r->module, is_zero_constant(r->module, condition));
    return emit_typed(&r->b, OP_NOT, TYPE_BOOL, 0, condition, 0);
}

static uint32_t open_if(Reader *r, Value condition, uint32_t yes, uint32_t no, uint32_t merge) {
    bool swaps = classify_exit(r, yes) == EXIT_MERGE || yes == merge;
    emit_statement(&r->b, OP_IF, swaps ? negated(r, condition) : condition);
    open_frame(r, merge ? FRAME_IF : FRAME_FORK, merge)->next = swaps ? yes : no;
    r->module->may_have_long_chains |= r->frames.count > MOST_CHAIN_LINKS;
    return take_branch(r, swaps ? no : yes);
}

static void emit_conditional_jump(Reader *r, Value condition, bool jumps_if, Exit exit) {
    Frame *top = top_frame(r);
    if (top->kind == FRAME_LOOP && !top->has_branched && !top->in_second_part &&
        exit == EXIT_BREAK && !jumps_if) {
        if (!r->b.code[top->opening].detail)
            r->b.code[top->opening].detail = SHAPE_WHILE;
        emit_statement(&r->b, OP_BREAK_UNLESS, condition);
        top->is_merged = true;
    } else {
        emit_statement(&r->b, OP_IF, jumps_if ? condition : negated(r, condition));
        emit_jump(r, exit);
        emit_statement(&r->b, OP_END_IF, 0);
    }
    frame_at(r, top->loop)->has_branched = true;
}

static uint32_t read_conditional(Reader *r, uint32_t merge) {
    Value condition = operand_of_type(r, r->in[1], TYPE_BOOL);
    uint32_t yes = label_operand(r, r->in[2]);
    uint32_t no = label_operand(r, r->in[3]);
    note_edge(r, yes);
    note_edge(r, no);
    if (merge && yes == no) {
        emit_statement(&r->b, OP_IF, bool_constant(r->module, true));
        open_frame(r, FRAME_IF, merge)->is_always_entered = true;
    }
    if (yes == no)
        return take_branch(r, yes);
    if (merge)
        return open_if(r, condition, yes, no, merge);
    Exit if_yes = classify_exit(r, yes);
    Exit if_no = classify_exit(r, no);
    bool jumps_if = if_yes < if_no;
    Exit exit = jumps_if ? if_yes : if_no;
    if (exit > EXIT_CONTINUE)
        return open_if(r, condition, yes, no, 0);
    if (exit == EXIT_BREAK && (jumps_if ? if_no : if_yes) == EXIT_REPEAT &&
        top_frame(r)->kind == FRAME_LOOP) {
        emit_statement(&r->b, OP_BREAK_IF, jumps_if ? condition : negated(r, condition));
        top_frame(r)->is_merged = true;
        return 0;
    }
    emit_conditional_jump(r, condition, jumps_if, exit);
    return take_branch(r, jumps_if ? no : yes);
}

// ---- Switches ----

static int compare_numbers(uint32_t a, uint32_t b) {
    return (a > b) - (a < b);
}

static int compare_case_constants(const void *left, const void *right) {
    return compare_numbers(((const SwitchCase *)left)->constant,
                           ((const SwitchCase *)right)->constant);
}

static int compare_case_targets(const void *left, const void *right) {
    int order =
        compare_numbers(((const SwitchCase *)left)->target, ((const SwitchCase *)right)->target);
    return order ? order : compare_case_constants(left, right);
}

static void collect_cases(Reader *r, Type selector) {
    uint32_t first = r->cases.count;
    uint32_t width = bit_width(selector) == 64 ? 2 : 1;
    require_spirv(r, (r->length - 3) % (width + 1) == 0, "a case has a number and a label");
    ARRAY_PUSH(r->context, &r->cases, (SwitchCase){label_operand(r, r->in[2])});
    for (uint32_t i = 3; i < r->length; i += width + 1) {
        Value constant = literal_constant(r, selector, r->in + i);
        ARRAY_PUSH(r->context, &r->cases,
                   (SwitchCase){label_operand(r, r->in[i + width]), constant});
    }
    SwitchCase *cases = r->cases.items + first;
    uint32_t count = r->cases.count - first;
    qsort(cases, count, sizeof *cases, compare_case_constants);
    for (uint32_t i = 1; i < count; i++)
        require_spirv(r, cases[i].constant != cases[i - 1].constant, "two cases have one number");
    qsort(cases, count, sizeof *cases, compare_case_targets);
}

static void open_switch(Reader *r, uint32_t merge) {
    Value selector = operand_among(r, 1, INTEGERS);
    require_spirv(r, merge && is_scalar(type_of(&r->b, selector)),
                  "a switch needs an OpSelectionMerge and a scalar selector");
    uint32_t first = r->cases.count;
    collect_cases(r, type_of(&r->b, selector));
    emit_statement(&r->b, OP_SWITCH, selector);
    Frame *frame = open_frame(r, FRAME_SWITCH, merge);
    frame->first_case = frame->case_cursor = first;
    frame->case_end = r->cases.count;
    for (uint32_t i = first; i < frame->case_end; i++) {
        uint32_t target = r->cases.items[i].target;
        note_edge(r, target);
        if (classify_exit(r, target) == EXIT_NONE && follow_branch(r, target)) {
            block_at(r, target)->own_case = i + 1;
            block_at(r, target)->claims++;
        }
    }
}

// First come the cases that nothing falls into, each with its chain, and then any that are left.
static bool find_next_case(const Reader *r, Frame *frame) {
    for (;; frame->case_cursor++) {
        if (frame->case_cursor == frame->case_end) {
            if (frame->in_second_part)
                return false;
            frame->in_second_part = true;
            frame->case_cursor = frame->first_case;
        }
        const SwitchCase *candidate = &r->cases.items[frame->case_cursor];
        bool waits =
            block_at(r, candidate->target)->branches_in && is_case_of(r, frame, candidate->target);
        if (!candidate->is_done && (frame->in_second_part || !waits))
            return true;
    }
}

static uint32_t begin_case(Reader *r, uint32_t index) {
    Frame *frame = top_frame(r);
    uint32_t target = r->cases.items[index].target;
    uint32_t first = r->parts.count;
    bool is_default = !r->cases.items[index].constant;
    require_spirv(r, !r->cases.items[index].is_done, "a case is fallen into from two others");
    for (; index < frame->case_end && r->cases.items[index].target == target; index++) {
        r->cases.items[index].is_done = true;
        if (r->cases.items[index].constant)
            push_part(r, r->cases.items[index].constant);
    }
    emit_parts(r, OP_CASE, TYPE_VOID, is_default, first);
    start_region(r);
    frame->next = 0;
    if (!is_case_of(r, frame, target))
        return follow_branch(r, target);
    block_at(r, target)->own_case = 0;
    block_at(r, target)->claims--;
    return target;
}

// After a switch that was left in order to leave the loop.
static void pass_break_on(Reader *r, const Frame *closed) {
    Frame *top = top_frame(r);
    bool is_outermost = !top->outermost_switch;
    Value flag = is_outermost ? closed->flag : frame_at(r, top->outermost_switch)->flag;
    if (closed->is_merged)
        emit_statement(&r->b, OP_IF, emit_load(&r->b, flag));
    if (is_outermost)
        emit_store(&r->b, flag, bool_constant(r->module, false));
    else
        frame_at(r, top->breakable)->breaks_loop = true;
    emit_statement(&r->b, OP_BREAK, 0);
    if (closed->is_merged)
        emit_statement(&r->b, OP_END_IF, 0);
}

// ---- The ends of parts. Each returns the block to go on with, or zero to end another part. ----

static uint32_t go_to_merge(Reader *r, const Frame *closed) {
    return closed->is_merged ? follow_branch(r, closed->merge) : 0;
}

static uint32_t end_case(Reader *r) {
    Frame *frame = top_frame(r);
    if (frame->next) {
        emit_statement(&r->b, OP_FALL_THROUGH, 0);
        return begin_case(r, block_at(r, frame->next)->own_case - 1);
    }
    if (find_next_case(r, frame))
        return begin_case(r, frame->case_cursor);
    Frame closed = close_frame(r, OP_END_SWITCH);
    r->cases.count = closed.first_case;
    if (closed.breaks_loop)
        pass_break_on(r, &closed);
    return go_to_merge(r, &closed);
}

static void drop_if_last(Reader *r, Op divider) {
    r->b.count -= r->b.code[r->b.count - 1].op == divider;
}

static uint32_t open_join(Reader *r, const Frame *closed) {
    emit_statement(&r->b, OP_IF, emit_load(&r->b, closed->flag));
    Frame *frame = open_frame(r, FRAME_IF, closed->merge);
    frame->header = closed->header;
    frame->is_merged = closed->is_merged;
    frame->is_always_entered = true;
    emit_store(&r->b, closed->flag, bool_constant(r->module, false));
    return follow_branch(r, closed->join);
}

static uint32_t end_arm(Reader *r) {
    Frame *frame = top_frame(r);
    if (frame->next) {
        uint32_t target = frame->next;
        frame->next = 0;
        emit_statement(&r->b, OP_ELSE, 0);
        start_region(r);
        return take_branch(r, target);
    }
    drop_if_last(r, OP_ELSE);
    Frame closed = close_frame(r, OP_END_IF);
    if (closed.join)
        return open_join(r, &closed);
    if (closed.is_always_entered && !closed.is_merged)
        emit_statement(&r->b, OP_UNREACHABLE, 0);
    return go_to_merge(r, &closed);
}

static uint32_t end_loop_part(Reader *r) {
    Frame *frame = top_frame(r);
    if (!frame->in_second_part) {
        BasicBlock *continuing = block_at(r, frame->next);
        continuing->claims--;
        if (frame->next != frame->header && continuing->edge_count) {
            require_spirv(r, !continuing->claims && !continuing->depth,
                          "a continue target belongs to another construct too");
            frame->in_second_part = frame->within_continuing = true;
            emit_statement(&r->b, OP_CONTINUING, 0);
            return frame->next;
        }
    }
    drop_if_last(r, OP_CONTINUING);
    check_phis(r, frame->header);
    Frame closed = close_frame(r, OP_END_LOOP);
    return go_to_merge(r, &closed);
}

static uint32_t end_part(Reader *r) {
    const Frame *frame = top_frame(r);
    go_to_word(r, block_at(r, frame->header)->last_word);
    if (frame->kind == FRAME_LOOP)
        return end_loop_part(r);
    return frame->kind == FRAME_SWITCH ? end_case(r) : end_arm(r);
}

// ---- Blocks ----

static bool follows_own_phi(const Reader *r, const BasicBlock *header) {
    return header->first_phi < header->phi_end &&
           r->phis.items[header->phi_end - 1].variable == r->b.count - 1;
}

// Opens a loop, or returns a selection's merge block.
static uint32_t read_merge(Reader *r, const BasicBlock *block) {
    go_to_word(r, block->merge_word);
    uint32_t merge = label_operand(r, r->in[1]);
    require_spirv(r, !block_at(r, merge)->depth, "a merge block must come after its header");
    if (opcode_in(r->in) == SpvOpSelectionMerge)
        return merge;
    uint32_t continuing = label_operand(r, r->in[2]);
    require_spirv(r, continuing != merge, "a loop's merge block cannot be its continue target");
    declare_phis(r, merge);
    declare_phis(r, continuing);
    emit_typed(&r->b, OP_LOOP, TYPE_VOID, follows_own_phi(r, block) ? SHAPE_FOR_DECLARING : 0, 0,
               0);
    open_frame(r, FRAME_LOOP, merge)->next = continuing;
    block_at(r, continuing)->claims++;
    return 0;
}

static void read_return(Reader *r, bool has_value) {
    Type result = function_at(r->module, r->b.function)->result;
    require_spirv(r, !top_frame(r)->within_continuing, "a continue construct cannot return");
    if (has_value) {
        emit_statement(&r->b, OP_RETURN, operand_of_type(r, r->in[1], result));
        return;
    }
    require_spirv(r, result == TYPE_VOID, "this function must return a value");
    if (r->frames.count > 1)
        emit_statement(&r->b, OP_RETURN, 0);
}

static uint32_t read_terminator(Reader *r, uint32_t merge) {
    uint32_t opcode = opcode_in(r->in);
    require_spirv(r, !merge || opcode == SpvOpBranchConditional || opcode == SpvOpSwitch,
                  "an OpSelectionMerge must come before a conditional branch or a switch");
    switch (opcode) {
    case SpvOpBranch:
        note_edge(r, label_operand(r, r->in[1]));
        return take_branch(r, label_operand(r, r->in[1]));
    case SpvOpBranchConditional: return read_conditional(r, merge);
    case SpvOpSwitch: open_switch(r, merge); break;
    case SpvOpReturn:
    case SpvOpReturnValue: read_return(r, opcode == SpvOpReturnValue); break;
    case SpvOpEmitMeshTasksEXT:
    case SpvOpIgnoreIntersectionKHR:
    case SpvOpTerminateRayKHR:
        require_spirv(r, !top_frame(r)->within_continuing,
                      "a continue construct cannot end the shader");
        read_native_terminator(r, opcode);
        break;
    case SpvOpUnreachable: emit_statement(&r->b, OP_UNREACHABLE, 0); break;
    default: emit_statement(&r->b, OP_TERMINATE, 0);
    }
    return 0;
}

static uint32_t read_block(Reader *r, uint32_t index) {
    BasicBlock *block = block_at(r, index);
    r->block = index;
    r->stamp++;
    r->next_phi = block->first_phi;
    settle_dominator(r, index);
    check_phis(r, index);
    uint32_t merge = block->merge_word ? read_merge(r, block) : 0;
    block->region = current_region(r);
    r->in_continuing = top_frame(r)->within_continuing;
    read_block_body(r, block->word + 2, block->body_end);
    require_spirv(r, block->last_word, "a block must end in a branch or the like");
    if (block->merge_word)
        require_line_information(r, block->merge_word, block->last_word);
    store_phis(r);
    if (merge && r->phis.count)
        declare_phis(r, merge);
    go_to_word(r, block->last_word);
    return read_terminator(r, merge);
}

// A join, and a case that another falls into, must wait for their other predecessors.
static void count_branches(Reader *r) {
    for (uint32_t index = r->entry_block; index < r->block_end; index++) {
        BasicBlock *block = block_at(r, index);
        if (!block->last_word)
            continue;
        go_to_word(r, block->last_word);
        bool is_conditional = opcode_in(r->in) == SpvOpBranchConditional;
        if (is_conditional || opcode_in(r->in) == SpvOpBranch)
            block_at(r, label_operand(r, r->in[1 + is_conditional]))->branches_in++;
        if (is_conditional && r->in[3] != r->in[2])
            block_at(r, label_operand(r, r->in[3]))->branches_in++;
        if (opcode_in(r->input.words + block->merge_word) == SpvOpLoopMerge)
            block->branches_in--; // Its back edge.
    }
}

void read_control_flow(Reader *r) {
    count_branches(r);
    r->frames.count = r->region_starts.count = 0;
    ARRAY_PUSH(r->context, &r->frames, (Frame){FRAME_BODY});
    ARRAY_PUSH(r->context, &r->region_starts, 0);
    for (uint32_t next = r->entry_block; next || r->frames.count > 1;)
        next = next ? read_block(r, next) : end_part(r);
}
