// `mediump` and `lowp` (GLSL ES 4.7), as the IR's relaxed variables and operations.
//
// More precision than was asked for is never wrong. So only variables of floats are relaxed, and
// operations on nothing else; integers, uniforms, members, parameters and samplers stay `highp`.
#include "glsl/parser.h"

// In desktop OpenGL the qualifiers mean nothing.
static bool asks_for_less(const Parser *p, uint32_t words) {
    return (words & WORD_RELAXED) && (p->shader.unit.is_es || !p->shader.unit.is_opengl);
}

// A default that a function lowers is ignored, and one that it raises outlasts its scope.
void glsl_set_float_precision(Parser *p, uint32_t words) {
    bool *is_relaxed = &p->shader.relaxes_floats;
    *is_relaxed = asks_for_less(p, words) && (*is_relaxed || !p->is_in_function);
}

static bool is_relaxed_declaration(const Parser *p, uint32_t words, Type type) {
    return (words & WORD_PRECISION ? asks_for_less(p, words) : p->shader.relaxes_floats) &&
           is_made_of(glsl_innermost(p->module, type), SCALAR_BIT(TYPE_F32));
}

void glsl_note_constant_precision(Parser *p, uint32_t words, Type type) {
    p->shader.has_high_constant |=
        !is_made_of(type, INTEGERS | BOOLS) && !is_relaxed_declaration(p, words, type);
}

void glsl_relax_variable(Parser *p, uint32_t words, Token name) {
    const Symbol *symbol = symbol_of(p, name.value);
    if (!symbol || !is_relaxed_declaration(p, words, symbol->type))
        return;
    if (symbol->kind == SYMBOL_LOCAL)
        p->b.code[symbol->id].flags |= FLAG_RELAXED;
    else if (symbol->kind == SYMBOL_GLOBAL && !(words & (WORD_SHARED | WORD_PAYLOAD)))
        global_at(p->module, symbol->id)->qualifiers |= QUALIFIER_RELAXED;
    p->shader.has_relaxed = true;
}

static bool points_into_relaxed(const Module *module, const Instruction *code, Value pointer) {
    while (code[pointer].op == OP_ELEMENT_POINTER)
        pointer = code[pointer].operands[0];
    if (code[pointer].op == OP_GLOBAL)
        return global_at(module, code[pointer].detail)->qualifiers & QUALIFIER_RELAXED;
    return code[pointer].flags & FLAG_RELAXED;
}

static bool has_precision_of_operands(Op op) {
    return op == OP_CONSTRUCT || op == OP_ELEMENT || op == OP_SWIZZLE ||
           (op >= OP_NEGATE && op <= OP_MIX) || (op >= OP_LENGTH && op <= OP_TRANSPOSE) ||
           (op >= OP_DPDX && op <= OP_FWIDTH_FINE);
}

// A literal has no precision, but once folded it cannot be told from a `highp` constant.
bool glsl_is_relaxed(const Parser *p, const Instruction *code, const Instruction *instruction) {
    if (!is_made_of(instruction->type, SCALAR_BIT(TYPE_F32)))
        return false;
    if (instruction->op == OP_LOAD)
        return points_into_relaxed(p->module, code, instruction->operands[0]);
    bool is_relaxed = false;
    for (uint32_t i = 0; i < instruction->count; i++) {
        Value operand = operands_of(instruction)[i];
        if (is_made_of(type_in(p->module, code, operand), INTEGERS | BOOLS))
            continue;
        if (is_constant(operand) ? p->shader.has_high_constant
                                 : !(code[operand].flags & FLAG_RELAXED))
            return false;
        is_relaxed |= !is_constant(operand);
    }
    return is_relaxed && has_precision_of_operands(instruction->op);
}
