// Prints the words that our own writer made, so it checks nothing.
#include "base/characters.h"
#include "base/digits.h"
#include "base/numbers.h"
#include "base/text.h"
#include "spirv/assembly.h"
#include "spirv/grammar.h"

#include <math.h>

typedef struct Disassembler {
    Text text;
    const uint32_t *instruction, *next, *end;
    const uint32_t **types; // By id: the instruction that declares its type, or else itself.
} Disassembler;

COLD static _Noreturn void refuse_newer(const Disassembler *d, const char *kind, uint32_t number) {
    fail(d->text.context, span_at(NOWHERE),
         "this module cannot be written as text, since krait has no name for its %s %u: write a "
         ".spv, and give that to spirv-dis",
         kind, number);
}

static void print_id(Disassembler *d, uint32_t id) {
    append_character(&d->text, '%');
    append_unsigned(&d->text, id);
}

static void print_quoted(Disassembler *d) {
    const char *text = (const char *)d->next;
    d->next += strlen(text) / 4 + 1;
    append_character(&d->text, '"');
    for (Character next; *text; text += next.size) {
        next = read_character(text);
        bool is_layout = *text == '\t' || *text == '\n' || (*text == '\r' && text[1] == '\n');
        if (*text == '"' || *text == '\\')
            append_character(&d->text, '\\');
        // The syntax has no escape for a control character. Only an entry point's name matters.
        if (!is_control_code(next.code) || is_layout)
            append_bytes(&d->text, text, next.size);
        else if ((d->instruction[0] & 0xFFFF) != SpvOpEntryPoint)
            append_character(&d->text, '?');
        else
            fail(d->text.context, span_at(NOWHERE),
                 "this module cannot be written as text, since an entry point's name has a control "
                 "character or is not UTF-8: write a .spv");
    }
    append_character(&d->text, '"');
}

static void print_float_bits(Disassembler *d, uint64_t bits, uint32_t width) {
    static const char *const exponents[] = {"p+16", "p+128", "p+1024"};
    double value = width == 32 ? bits_to_float((uint32_t)bits) : bits_to_double(bits);
    if (width == 16)
        value = half_bits_to_double((uint16_t)bits);
    if (isfinite(value)) {
        char digits[MOST_NUMBER_LENGTH];
        // spirv-as reads a half as a float, and then rounds towards zero.
        const char *end = write_float(digits, value, larger_of(width, 32));
        append_bytes(&d->text, digits, (size_t)(end - digits));
        return;
    }
    append_string(&d->text, bits >> (width - 1) & 1 ? "-" : "");
    append_string(&d->text, isnan(value) ? "0x1.8" : "0x1");
    append_string(&d->text, exponents[width / 32]);
}

// It has the type of the instruction's first operand.
static void print_typed_number(Disassembler *d) {
    const uint32_t *type = d->types[d->instruction[1]];
    uint32_t width = type[2];
    uint64_t bits = *d->next++;
    if (width == 64)
        bits |= (uint64_t)*d->next++ << 32;
    if ((type[0] & 0xFFFF) == SpvOpTypeFloat) {
        print_float_bits(d, bits, width);
    } else if (type[3] && (bits >> (width - 1) & 1)) {
        append_character(&d->text, '-');
        append_unsigned(&d->text, (0 - bits) & UINT64_MAX >> (64 - width));
    } else {
        append_unsigned(&d->text, bits);
    }
}

static void print_operand_list(Disassembler *d, const uint8_t *operands);

static const GrammarEnumerant *print_enumerant(Disassembler *d, const GrammarKind *kind,
                                               uint32_t value) {
    const GrammarEnumerant *enumerant = find_enumerant(kind, value);
    if (!enumerant)
        refuse_newer(d, kind->name, value);
    append_grammar_name(&d->text, kind->names + enumerant->name);
    return enumerant;
}

static void print_enumeration(Disassembler *d, const GrammarKind *kind) {
    uint32_t value = *d->next++;
    if (!kind->is_mask || !value) {
        print_operand_list(d, grammar_operands + print_enumerant(d, kind, value)->operands);
        return;
    }
    for (uint32_t bits = value; bits; bits &= bits - 1) {
        append_string(&d->text, bits == value ? "" : "|");
        print_enumerant(d, kind, 1U << lowest_bit(bits));
    }
    for (; value; value &= value - 1)
        print_operand_list(d, grammar_operands +
                                  find_enumerant(kind, 1U << lowest_bit(value))->operands);
}

static void print_extended_function(Disassembler *d) {
    const uint32_t *set = d->types[d->instruction[3]];
    if (strcmp((const char *)(set + 2), "GLSL.std.450") == 0)
        print_enumeration(d, &grammar_kinds[grammar_kind_count - 1]);
    else
        append_unsigned(&d->text, *d->next++);
}

static void print_one_operand(Disassembler *d, uint32_t kind) {
    append_character(&d->text, ' ');
    switch (kind) {
    case OPERAND_TYPE:
    case OPERAND_ID:
    case OPERAND_MEMBER: print_id(d, *d->next++); break;
    case OPERAND_INTEGER: append_unsigned(&d->text, *d->next++); break;
    case OPERAND_STRING: print_quoted(d); break;
    case OPERAND_NUMBER:
    case OPERAND_CASE: print_typed_number(d); break;
    case OPERAND_FUNCTION: print_extended_function(d); break;
    case OPERAND_OPCODE: {
        const GrammarInstruction *inner = grammar_of(*d->next++);
        append_string(&d->text, grammar_name_text(d->text.context, grammar_names + inner->name) +
                                    strlen("Op"));
        print_operand_list(d, grammar_operands + inner->operands + 2);
        break;
    }
    default: print_enumeration(d, &grammar_kinds[kind - OPERAND_ENUMERATION]);
    }
    if (kind == OPERAND_CASE || kind == OPERAND_MEMBER)
        print_one_operand(d, kind == OPERAND_CASE ? OPERAND_ID : OPERAND_INTEGER);
}

static void print_operand_list(Disassembler *d, const uint8_t *operands) {
    for (; *operands && d->next < d->end; operands += !(*operands & IS_REPEATED)) {
        if (*operands == OPERAND_RESULT)
            d->next++;
        else
            print_one_operand(d, *operands & OPERAND_KIND_MASK);
    }
}

// Opcodes line up in one column, as in spirv-dis.
static void print_one_instruction(Disassembler *d) {
    static const char margin[] = "               ";
    const uint32_t *words = d->instruction;
    const GrammarInstruction *grammar = grammar_of(words[0] & 0xFFFF);
    const uint8_t *operands = grammar_operands + grammar->operands;
    if (!grammar->name)
        refuse_newer(d, "opcode", words[0] & 0xFFFF);
    bool has_type = operands[0] == OPERAND_TYPE;
    if (has_type || operands[0] == OPERAND_RESULT) {
        uint32_t id = words[1 + has_type];
        char digits[MOST_NUMBER_LENGTH];
        size_t length = (size_t)(write_digits(digits, id) - digits) + strlen("% = ");
        d->types[id] = has_type ? d->types[words[1]] : words;
        append_string(&d->text, margin + length);
        print_id(d, id);
        append_string(&d->text, " = ");
    } else {
        append_string(&d->text, margin);
    }
    append_grammar_name(&d->text, grammar_names + grammar->name);
    print_operand_list(d, operands);
    append_character(&d->text, '\n');
}

void disassemble_spirv(Context *context, krait_result *result) {
    const uint32_t *words = result->data;
    const uint32_t *end = words + result->size / 4;
    Disassembler d = {{context}, .types = ALLOCATE_ZEROED(context, const uint32_t *, words[3])};
    append_string(&d.text, format_text(context, "; SPIR-V\n; Version: 1.%u\n; Bound: %u\n",
                                       words[1] >> 8 & 255, words[3]));
    for (d.instruction = words + HEADER_WORDS; d.instruction < end; d.instruction = d.end) {
        d.next = d.instruction + 1;
        d.end = d.instruction + (d.instruction[0] >> 16);
        print_one_instruction(&d);
    }
    result->data = finish_text(&d.text);
    result->size = d.text.count;
}
