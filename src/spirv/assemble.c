// instruction: ('%'name '=')? Opcode operand*
//
// Line breaks mean nothing: an instruction's operands end where the next one starts.
#include "base/numbers.h"
#include "spirv/assembly.h"
#include "spirv/grammar.h"

#include <math.h>

// An id's `word`: how numbers of its type, or of the type that it is, are written.
enum {
    WIDTH_MASK = 0xFF,
    IS_FLOAT_NUMBER = 1 << 8,
    IS_SIGNED_NUMBER = 1 << 9,
    IS_GLSL_SET = 1 << 10,
    IS_PRINTING_SET = 1 << 11
};

typedef struct Token {
    const char *text;
    uint32_t length; // Zero at the end.
} Token;

typedef struct Assembler {
    Context *context;
    const Source *source;
    Token token, next;
    Names *ids;      // An id is its name's number.
    Names mnemonics; // Each `word` is one more than an index into grammar_instructions.
    IdArray words, places;
    uint32_t start;  // Of the instruction.
    uint32_t result; // Its id, until that has been written.
} Assembler;

static Span span_of_token(const Assembler *a, Token token) {
    return (Span){a->source->start + (uint32_t)(token.text - a->source->text), token.length};
}

COLD static _Noreturn void refuse_token(const Assembler *a, const char *expected) {
    enum { LONGEST_SHOWN = 60 };
    if (!a->token.length)
        fail(a->context, span_of_token(a, a->token), "expected %s, but the text ends", expected);
    fail(a->context, span_of_token(a, a->token), "expected %s, not '%.*s'", expected,
         (int)smaller_of(a->token.length, LONGEST_SHOWN), a->token.text);
}

// ---- Tokens ----

static bool is_blank(char character) {
    return character == ' ' || (character >= '\t' && character <= '\r');
}

static Token scan_token(const Assembler *a, const char *text) {
    const char *end = a->source->text + a->source->size;
    for (bool in_comment = false; text < end; text++) {
        in_comment = *text == ';' || (in_comment && *text != '\n' && *text != '\r');
        if (!in_comment && !is_blank(*text))
            break;
    }
    const char *stop = text;
    if (text < end && *text == '"') {
        for (stop++; stop < end && *stop != '"'; stop++)
            stop += *stop == '\\';
        if (stop++ >= end)
            fail(a->context, span_of_token(a, (Token){text, 1}), "this string has no end");
    } else {
        while (stop < end && !is_blank(*stop) && *stop != ';')
            stop++;
    }
    return (Token){text, (uint32_t)(stop - text)};
}

static void advance_token(Assembler *a) {
    a->token = a->next;
    a->next = scan_token(a, a->token.text + a->token.length);
}

static bool is_spelled(Token token, const char *word) {
    return strlen(word) == token.length && memcmp(token.text, word, token.length) == 0;
}

static bool is_mnemonic(Token token) {
    return token.length > 2 && memcmp(token.text, "Op", 2) == 0 && token.text[2] >= 'A' &&
           token.text[2] <= 'Z';
}

static bool has_operand(const Assembler *a) {
    return a->token.length && !is_mnemonic(a->token) && !is_spelled(a->next, "=");
}

static NameRecord *record_for(Assembler *a, Names *names, const char *text, uint32_t length) {
    NameRecord record = describe_name(text, length);
    Slot *slot = find_name_slot(names, &record);
    Name name = slot->id ? slot->id : add_name(a->context, names, slot, &record);
    return &names->records.items[name];
}

// ---- Operands ----

static void put_word(Assembler *a, uint32_t word) {
    ARRAY_PUSH(a->context, &a->words, word);
}

static uint32_t take_id(Assembler *a) {
    if (a->token.length < 2 || a->token.text[0] != '%')
        refuse_token(a, "an id");
    const NameRecord *record = record_for(a, a->ids, a->token.text + 1, a->token.length - 1);
    advance_token(a);
    return (uint32_t)(record - a->ids->records.items);
}

// Of the id that is the instruction's word `index`.
static uint32_t traits_at(const Assembler *a, uint32_t index) {
    uint32_t id = a->start + index < a->words.count ? a->words.items[a->start + index] : 0;
    return id < a->ids->records.count ? a->ids->records.items[id].word : 0;
}

static bool is_hexadecimal(const char *text) {
    return text[0] == '0' && (text[1] | 0x20) == 'x';
}

// A hexadecimal number gives the bits, so it may set a signed type's highest.
static uint64_t parse_integer(const Assembler *a, uint32_t width, bool is_signed) {
    const char *end = a->token.text + a->token.length;
    bool is_negative = a->token.text[0] == '-';
    const char *text = a->token.text + is_negative;
    uint32_t base = is_hexadecimal(text) ? 16 : 10;
    uint64_t most = UINT64_MAX >> (64 - width);
    if (is_negative || (is_signed && base == 10))
        most = most / 2 + is_negative;
    uint64_t number = 0;
    text += base == 16 ? 2 : 0;
    bool fits = text < end && (is_signed || !is_negative);
    for (; fits && text < end; text++) {
        uint32_t digit = hexadecimal_digit(*text);
        fits = digit < base && number <= (most - digit) / base;
        number = number * base + digit;
    }
    if (!fits)
        refuse_token(a, format_text(a->context, "%s integer of %u bits",
                                    is_signed ? "a signed" : "an unsigned", width));
    return is_negative ? 0 - number : number;
}

static uint64_t bits_of_float(double value, uint32_t width) {
    if (width == 16)
        return double_to_half_bits(value);
    return width == 32 ? float_to_bits((float)round_to_width(value, 32)) : double_to_bits(value);
}

// Infinities and NaNs are written with the exponent that follows the largest: 0x1.8p+128.
static uint64_t parse_float(const Assembler *a, uint32_t width) {
    bool is_negative = a->token.text[0] == '-';
    const char *text = a->token.text + is_negative;
    const char *end = a->token.text + a->token.length;
    bool is_hex = is_hexadecimal(text);
    FloatText number = is_hex ? read_hexadecimal_float(text + 2) : read_decimal_float(text);
    if (number.end != end || !(is_digit(text[0]) || (text[0] == '.' && is_digit(text[1]))))
        refuse_token(a, "a floating-point number");
    uint64_t bits = bits_of_float(number.value, width);
    if (isinf(round_to_width(number.value, width))) {
        if (!is_hex)
            refuse_token(a, format_text(a->context, "a number that fits in %u bits", width));
        bool has_payload = false;
        for (const char *digit = text + 3; digit < end && (*digit | 0x20) != 'p'; digit++)
            has_payload |= *digit != '.' && *digit != '0';
        bits = has_payload ? bits | bits >> 1 : bits;
    }
    return bits | (uint64_t)is_negative << (width - 1);
}

static void take_number(Assembler *a, uint32_t traits) {
    uint32_t width = traits & WIDTH_MASK;
    bool is_float = traits & IS_FLOAT_NUMBER;
    if (!is_power_of_two(width) || width > 64 || width < (is_float ? 16U : 8U))
        fail(a->context, span_of_token(a, a->token),
             "this number's type must be declared before it, as an integer or a float");
    uint64_t bits =
        is_float ? parse_float(a, width) : parse_integer(a, width, traits & IS_SIGNED_NUMBER);
    put_word(a, (uint32_t)bits);
    if (width == 64)
        put_word(a, (uint32_t)(bits >> 32));
    advance_token(a);
}

static void take_string(Assembler *a) {
    if (a->token.text[0] != '"')
        refuse_token(a, "a string");
    uint32_t word = 0;
    uint32_t count = 0;
    for (uint32_t i = 1; i + 1 < a->token.length; i++) {
        i += a->token.text[i] == '\\';
        word |= (uint32_t)(uint8_t)a->token.text[i] << count++ % 4 * 8;
        if (count % 4 == 0) {
            put_word(a, word);
            word = 0;
        }
    }
    put_word(a, word);
    advance_token(a);
}

static const GrammarEnumerant *enumerant_named(const Assembler *a, const GrammarKind *kind,
                                               Token name) {
    for (uint32_t i = 0; i < kind->count; i++)
        if (is_grammar_name(kind->names + kind->enumerants[i].name, name.text, name.length))
            return &kind->enumerants[i];
    fail(a->context, span_of_token(a, name), "'%.*s' is not a %s that krait knows",
         (int)name.length, name.text, kind->name);
}

static void take_operands(Assembler *a, const uint8_t *operands);

// The operands of a mask's bits follow in the order of the bits.
static void take_enumeration(Assembler *a, const GrammarKind *kind) {
    const char *end = a->token.text + a->token.length;
    uint32_t value = 0;
    for (const char *text = a->token.text; text <= end;) {
        const char *bar = kind->is_mask ? memchr(text, '|', (size_t)(end - text)) : NULL;
        Token name = {text, (uint32_t)((bar ? bar : end) - text)};
        value |= enumerant_named(a, kind, name)->value;
        text += name.length + 1;
    }
    advance_token(a);
    put_word(a, value);
    if (!kind->is_mask)
        take_operands(a, grammar_operands + find_enumerant(kind, value)->operands);
    for (; kind->is_mask && value; value &= value - 1)
        take_operands(a,
                      grammar_operands + find_enumerant(kind, 1U << lowest_bit(value))->operands);
}

// The reader ignores every other set or refuses it, so their words are not needed.
static void take_function(Assembler *a) {
    if (traits_at(a, 3) & IS_GLSL_SET) {
        take_enumeration(a, &grammar_kinds[grammar_kind_count - 1]);
        return;
    }
    if (traits_at(a, 3) & IS_PRINTING_SET) {
        if (is_spelled(a->token, "DebugPrintf")) {
            put_word(a, 1);
            advance_token(a);
        } else {
            take_number(a, 32);
        }
        return;
    }
    put_word(a, 0);
    while (has_operand(a))
        advance_token(a);
}

static const GrammarInstruction *instruction_named(Assembler *a, Token name) {
    NameRecord *record = record_for(a, &a->mnemonics, name.text, name.length);
    const char *whole =
        record->word ? "" : format_text(a->context, "Op%.*s", (int)name.length, name.text);
    for (uint32_t i = 0; !record->word && i < grammar_instruction_count; i++)
        if (grammar_instructions[i].name &&
            is_grammar_name(grammar_names + grammar_instructions[i].name, whole, strlen(whole)))
            record->word = i + 1;
    if (!record->word)
        refuse_token(a, "an instruction that krait knows");
    advance_token(a);
    return &grammar_instructions[record->word - 1];
}

static void take_inner_operation(Assembler *a) {
    Token name = a->token;
    const GrammarInstruction *instruction = instruction_named(a, name);
    const uint8_t *operands = grammar_operands + instruction->operands;
    if (operands[0] != OPERAND_TYPE || instruction->opcode == SpvOpSpecConstantOp)
        fail(a->context, span_of_token(a, name), "this cannot compute a specialisation constant");
    put_word(a, instruction->opcode);
    take_operands(a, operands + 2);
}

static void take_operand(Assembler *a, uint32_t kind) {
    if (!has_operand(a))
        refuse_token(a, "another operand");
    switch (kind) {
    case OPERAND_TYPE:
    case OPERAND_ID: put_word(a, take_id(a)); break;
    case OPERAND_INTEGER: take_number(a, 32); break;
    case OPERAND_STRING: take_string(a); break;
    case OPERAND_NUMBER: take_number(a, traits_at(a, 1)); break;
    case OPERAND_FUNCTION: take_function(a); break;
    case OPERAND_OPCODE: take_inner_operation(a); break;
    case OPERAND_CASE:
        take_number(a, traits_at(a, 1));
        take_operand(a, OPERAND_ID);
        break;
    case OPERAND_MEMBER:
        take_operand(a, OPERAND_ID);
        take_operand(a, OPERAND_INTEGER);
        break;
    default: take_enumeration(a, &grammar_kinds[kind - OPERAND_ENUMERATION]);
    }
}

static void take_operands(Assembler *a, const uint8_t *operands) {
    for (; *operands; operands++) {
        uint32_t kind = *operands & OPERAND_KIND_MASK;
        if (kind == OPERAND_RESULT)
            put_word(a, a->result);
        else if (kind == *operands || has_operand(a))
            take_operand(a, kind);
        while ((*operands & IS_REPEATED) && has_operand(a))
            take_operand(a, kind);
    }
}

// ---- Instructions ----

static uint32_t traits_of_result(const Assembler *a, const GrammarInstruction *instruction) {
    const uint32_t *words = a->words.items + a->start;
    switch (instruction->opcode) {
    case SpvOpTypeInt: return smaller_of(words[2], WIDTH_MASK) | (words[3] ? IS_SIGNED_NUMBER : 0);
    case SpvOpTypeFloat: return smaller_of(words[2], WIDTH_MASK) | IS_FLOAT_NUMBER;
    case SpvOpExtInstImport:
        if (strcmp((const char *)(words + 2), "NonSemantic.DebugPrintf") == 0)
            return IS_PRINTING_SET;
        return strcmp((const char *)(words + 2), "GLSL.std.450") == 0 ? IS_GLSL_SET : 0;
    default: return grammar_operands[instruction->operands] == OPERAND_TYPE ? traits_at(a, 1) : 0;
    }
}

static void take_instruction(Assembler *a) {
    a->result = 0;
    if (is_spelled(a->next, "=")) {
        a->result = take_id(a);
        advance_token(a);
    }
    if (!is_mnemonic(a->token))
        refuse_token(a, "an instruction");
    Span span = span_of_token(a, a->token);
    const GrammarInstruction *instruction =
        instruction_named(a, (Token){a->token.text + 2, a->token.length - 2});
    const uint8_t *operands = grammar_operands + instruction->operands;
    if ((operands[0] == OPERAND_TYPE || operands[0] == OPERAND_RESULT) != (a->result != 0))
        fail(a->context, span, "this instruction %s",
             a->result ? "has no result" : "needs '%id ='");
    a->start = a->words.count;
    put_word(a, 0);
    take_operands(a, operands);
    uint32_t length = a->words.count - a->start;
    if (length > UINT16_MAX)
        fail(a->context, span, "this instruction has more than the limit of %d words", UINT16_MAX);
    a->words.items[a->start] = length << 16 | instruction->opcode;
    if (a->result)
        a->ids->records.items[a->result].word = traits_of_result(a, instruction);
    while (a->places.count < a->words.count)
        ARRAY_PUSH(a->context, &a->places, span.at);
}

SpirvWords assemble_spirv(Context *context, const Source *source) {
    Assembler a = {context, source, .ids = ALLOCATE_ZEROED(context, Names, 1)};
    init_names(context, a.ids, source->size / 64 + 8);
    init_names(context, &a.mnemonics, 64);
    const uint32_t header[HEADER_WORDS] = {SpvMagicNumber, 0x10600};
    for (uint32_t i = 0; i < HEADER_WORDS; i++) {
        put_word(&a, header[i]);
        ARRAY_PUSH(context, &a.places, NOWHERE);
    }
    bool has_mark = memcmp(source->text, "\xEF\xBB\xBF", 3) == 0;
    a.next = scan_token(&a, source->text + (has_mark ? 3 : 0));
    for (advance_token(&a); a.token.length;)
        take_instruction(&a);
    a.words.items[3] = a.ids->records.count;
    uint32_t count = a.words.count;
    put_word(&a, 0);
    put_word(&a, 0);
    return (SpirvWords){a.words.items, count, a.places.items, a.ids};
}
