// SPIR-V's grammar: each instruction's name and operands, and each enumeration's values.
#ifndef KRAIT_SPIRV_GRAMMAR_H
#define KRAIT_SPIRV_GRAMMAR_H

#include "base/text.h"
#include "spirv/generated/constants.h"

enum { HEADER_WORDS = 5, MOST_IDS = 4194303, DIRECT_OPCODES = 404 };

// A list of operands is bytes that end in a zero.
enum {
    OPERAND_TYPE = 1,
    OPERAND_RESULT,
    OPERAND_ID,
    OPERAND_INTEGER,
    OPERAND_STRING,
    OPERAND_NUMBER,      // Of the instruction's type.
    OPERAND_FUNCTION,    // Of an extended set.
    OPERAND_OPCODE,      // Of OpSpecConstantOp; that instruction's operands follow.
    OPERAND_CASE,        // A number of the selector's type, and a label.
    OPERAND_MEMBER,      // A structure, and an index.
    OPERAND_ENUMERATION, // Plus an index into grammar_kinds.
};

enum { OPERAND_KIND_MASK = 63, IS_OPTIONAL = 64, IS_REPEATED = 128 };

// A `name` is an offset into grammar_names or its kind's `names`, and `operands` one into
// grammar_operands.
typedef struct GrammarInstruction {
    uint16_t opcode, name, operands;
    uint16_t least_words, most_words; // Both are zero for an opcode that has no instruction.
} GrammarInstruction;

typedef struct GrammarEnumerant {
    uint32_t value;
    uint16_t name, operands;
} GrammarEnumerant;

// An enumeration. The last is the functions of GLSL.std.450.
typedef struct GrammarKind {
    const char *name, *names;
    const GrammarEnumerant *enumerants;
    uint16_t count;
    bool is_mask;
} GrammarKind;

extern const GrammarInstruction grammar_instructions[];
extern const GrammarKind grammar_kinds[];
extern const uint32_t grammar_sorted_count;
extern const uint32_t grammar_instruction_count;
extern const uint32_t grammar_kind_count;
extern const uint8_t grammar_operands[];
extern const char grammar_names[];

const GrammarInstruction *search_grammar(uint32_t opcode);

// An opcode that the grammar lacks gets a row with no name.
static inline const GrammarInstruction *grammar_of(uint32_t opcode) {
    return opcode < DIRECT_OPCODES ? &grammar_instructions[opcode] : search_grammar(opcode);
}

const GrammarEnumerant *find_enumerant(const GrammarKind *kind, uint32_t value); // Or NULL.

// Names are held with their commonest words in a byte each, which halves them.
void append_grammar_name(Text *text, const char *name);
const char *grammar_name_text(Context *context, const char *name);
bool is_grammar_name(const char *name, const char *text, size_t length);

// For messages. What the grammar lacks is given as a number. After naming another `kind`, run
// tools/generate_spirv.py.
const char *opcode_text(Context *context, uint32_t opcode);
const char *enumerant_text(Context *context, const char *kind, uint32_t value);

#endif
