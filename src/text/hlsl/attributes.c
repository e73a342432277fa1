// The attributes that FXC needs on loops and switches.
//
// It tries to unroll two kinds of loop, and may fail (X3511), unless they are marked `[loop]`:
//
//   - one that never repeats, along with every loop inside it;
//   - one that takes a derivative. That succeeds if the loop is short, unless a loop around it is
//     not to be unrolled (X3531). So those are left alone only in a module where all are short.
//
// When it unrolls the first kind inside another loop, it can lose a `return`.
//
// It drops a whole switch if all that the cases do is write to workgroup memory or to an array.
// Under `[branch]` it makes a chain of `if`s instead, which it can nest only so deep, and from
// which it can lose a `return` too.
#include "text/hlsl/parts.h"

#include "ir/ranges.h"
#include "ir/uses.h"

#include <stdlib.h>

// What code holds, itself or through calls.
enum { HOLDS_LOOP = 1 << 0, HOLDS_DERIVATIVE = 1 << 1, HOLDS_OVERLOOKED_WRITE = 1 << 2 };

static bool is_overlooked_write(const Module *module, const Instruction *code,
                                const Instruction *write) {
    if (write->op != OP_STORE && write->op != OP_STORE_SWIZZLE &&
        !(traits_of(write->op) & IS_ATOMIC))
        return false;
    Type variable = code[pointer_root(code, write->operands[0])].type;
    return space_of(variable) == SPACE_WORKGROUP ||
           type_has(module, pointee_of(variable), HAS_ARRAY);
}

static uint32_t holdings_of(const HlslOutput *output, const Instruction *instruction) {
    if (instruction->op == OP_CALL)
        return output->holdings[instruction->detail];
    if (instruction->op == OP_LOOP)
        return HOLDS_LOOP;
    return traits_of(instruction->op) & NEEDS_QUAD ? HOLDS_DERIVATIVE : 0;
}

typedef struct LoopSurvey {
    uint32_t holdings;
    const Instruction *body_end;
    bool has_test, returns;
} LoopSurvey;

static LoopSurvey survey_loop(const HlslOutput *output, const Instruction *loop) {
    LoopSurvey survey = {0};
    for (uint32_t depth = 1; depth;) {
        Op op = (++loop)->op;
        survey.holdings |= holdings_of(output, loop);
        survey.has_test |= depth == 1 && op == OP_BREAK_UNLESS;
        survey.returns |= op == OP_RETURN;
        if (depth == 1 && !survey.body_end && (op == OP_CONTINUING || op == OP_END_LOOP))
            survey.body_end = loop;
        depth += (op == OP_LOOP) - (op == OP_END_LOOP);
    }
    return survey;
}

// Whether a loop's body may end in a jump on every path. `if c { break; }` alone does not.
static bool ends_in_jump(const Instruction *end) {
    const Instruction *last = end - 1;
    while (last->op == OP_END_IF || last->op == OP_END_SWITCH)
        last--;
    if (last->op != OP_BREAK && last->op != OP_RETURN)
        return false;
    return last == end - 1 || last[-1].op != OP_IF;
}

// `for (var i = 0; i < 8; i++)`, with constants throughout.
static bool is_short_loop(Ranges *ranges, Value loop) {
    enum { MOST_UNROLLED = 32 };
    const Module *module = ranges->module;
    const Instruction *code = ranges->code;
    const LoopFacts *facts = facts_of_loop(ranges, loop);
    if (facts->counter != loop - 1 || !facts->store || !is_finite_loop(ranges, facts))
        return false;
    Value first = code[facts->counter].operands[0];
    Value next = code[facts->store].operands[1];
    return is_constant(first) && is_constant(facts->bound) && !is_constant(next) &&
           is_constant(code[next].operands[1]) &&
           is_made_of(constant_at(module, first)->type,
                      SCALAR_BIT(TYPE_I32) | SCALAR_BIT(TYPE_U32)) &&
           llabs(constant_integer(module, facts->bound) - constant_integer(module, first)) <=
               MOST_UNROLLED;
}

static bool has_long_derivative_loop(const HlslOutput *output, Ranges *ranges) {
    for (Value value = 1; value < ranges->count; value++) {
        if (ranges->code[value].op != OP_LOOP)
            continue;
        LoopSurvey survey = survey_loop(output, &ranges->code[value]);
        if ((survey.holdings & HOLDS_DERIVATIVE) &&
            (ends_in_jump(survey.body_end) || !is_short_loop(ranges, value)))
            return true;
    }
    return false;
}

void survey_for_attributes(Printer *p) {
    Module *module = p->module;
    HlslOutput *output = p->state;
    output->holdings = ALLOCATE_ZEROED(module->context, uint8_t, module->functions.count);
    Ranges ranges = {0};
    for (uint32_t i = 0; i < module->order.count; i++) {
        FunctionId id = module->order.items[i];
        const Function *function = references_of(module, id);
        uint32_t holdings = (has_op(&function->ops, OP_LOOP) ? HOLDS_LOOP : 0) |
                            (traits_of_set(&function->ops) & NEEDS_QUAD ? HOLDS_DERIVATIVE : 0);
        for (uint32_t j = 0; j < function->reference_count; j++)
            holdings |= holdings_of(output, &function->code[function->references[j]]);
        for (Value value = 1;
             has_op(&p->ops, OP_SWITCH) && !function->stage && value < function->count; value++)
            if (is_overlooked_write(module, function->code, &function->code[value]))
                holdings |= HOLDS_OVERLOOKED_WRITE;
        output->holdings[id] = (uint8_t)holdings;
        if (output->pins_derivatives || !(holdings & HOLDS_DERIVATIVE) ||
            !has_op(&function->ops, OP_LOOP))
            continue;
        begin_ranges(&ranges, module, id);
        output->pins_derivatives = has_long_derivative_loop(output, &ranges);
    }
}

static bool needs_branches(const Printer *p, const Instruction *next) {
    enum { MOST_BRANCHES = 48 };
    uint32_t holdings = 0;
    uint32_t cases = 0;
    for (uint32_t depth = 1; depth;) {
        Op op = (++next)->op;
        holdings |= is_overlooked_write(p->module, p->code, next) ? HOLDS_OVERLOOKED_WRITE
                                                                  : holdings_of(p->state, next);
        if (op == OP_RETURN)
            return false;
        cases += op == OP_CASE && depth == 1;
        depth += (op == OP_SWITCH) - (op == OP_END_SWITCH);
    }
    // A derivative cannot be taken under `[branch]`.
    return (holdings & (HOLDS_OVERLOOKED_WRITE | HOLDS_DERIVATIVE)) == HOLDS_OVERLOOKED_WRITE &&
           cases <= MOST_BRANCHES;
}

// `[loop]` can crash FXC if it proves that the loop's test fails at once.
static bool must_stay_loop(const Printer *p, const Instruction *loop) {
    const HlslOutput *output = p->state;
    LoopSurvey survey = survey_loop(output, loop);
    if ((survey.holdings & HOLDS_DERIVATIVE) && output->pins_derivatives)
        return true;
    bool may_lose_return = survey.returns && p->indent > 1;
    return ((survey.holdings & HOLDS_LOOP) || may_lose_return) && ends_in_jump(survey.body_end) &&
           (survey.returns || !survey.has_test);
}

void print_hlsl_attributes(Printer *p, const Instruction *instruction) {
    const HlslOutput *output = p->state;
    if (!output->holdings)
        return;
    if (instruction->op == OP_LOOP ? must_stay_loop(p, instruction)
                                   : needs_branches(p, instruction))
        put_line(p, instruction->op == OP_LOOP ? "[loop]" : "[branch]");
}
