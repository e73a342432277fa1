// Reading qualifiers (GLSL 4.3 to 4.10). What they do is with the declarations.
#include "glsl/builtins.h"

#include "base/suggest.h"

enum { LARGEST_LAYOUT_VALUE = INT32_MAX };

// Desktop GLSL takes the words of a layout in any letter case.
COLD static uint32_t find_unusual_layout(Parser *p, Token token) {
    if (token.kind < TOKEN_NAME)
        glsl_expected(p, "a layout qualifier");
    char *text = (char *)name_text(p->module, token.value);
    for (char *letter = text; *letter; letter++)
        *letter = (char)(*letter >= 'A' && *letter <= 'Z' ? *letter | 0x20 : *letter);
    if (strcmp(text, "shared") == 0)
        return LAYOUT_CHOICE(LAYOUT_PACKING, PACKING_STD140);
    Suggestion nearest = start_suggestion(text, (uint32_t)strlen(text));
    for (const Word *word = glsl_words->words; word < glsl_words->words + glsl_words->count;
         word++) {
        if (word->kind == TOKEN_LAYOUT_NAME && strcmp(text, glsl_words->text + word->offset) == 0)
            return word->value;
        if (word->kind == TOKEN_LAYOUT_NAME)
            consider_name(&nearest, glsl_words->text + word->offset, word->length);
    }
    REFUSE(p, token.at, "the layout qualifier %s is not supported%s",
           glsl_token_text(p->module, token), suggestion_text(p->context, &nearest));
}

static bool ends_item(uint32_t kind) {
    return (kind == TOKEN_COMMA) | (kind == TOKEN_RIGHT_PARENTHESIS);
}

static uint32_t parse_layout_value(Parser *p, Layout layout, Token word) {
    expect_token(p, TOKEN_ASSIGN);
    uint32_t at = p->next->at;
    bool is_plain = p->next->kind == TOKEN_CONSTANT && ends_item(p->next[1].kind) &&
                    constant_at(p->module, p->next->value)->type == TYPE_I32;
    int64_t value = is_plain ? constant_integer(p->module, p->next++->value)
                             : glsl_parse_integer(p, "a layout qualifier's value");
    int64_t least = layout >= LAYOUT_MAX_VERTICES && layout < LAYOUT_LOCAL_SIZE_ID;
    int64_t most = LARGEST_LAYOUT_VALUE;
    if (layout == LAYOUT_INDEX || layout == LAYOUT_COMPONENT)
        most = layout == LAYOUT_INDEX ? 1 : 3;
    else if (layout == LAYOUT_LOCATION || layout == LAYOUT_CONSTANT_ID ||
             layout >= LAYOUT_LOCAL_SIZE_ID)
        most = UINT16_MAX;
    if (value < least || value > most)
        REFUSE(p, at, "%s must be from %lld to %lld, not %lld", glsl_token_text(p->module, word),
               (long long)least, (long long)most, (long long)value);
    if ((layout == LAYOUT_ALIGN || layout == LAYOUT_REFERENCE_ALIGN) &&
        !is_power_of_two((uint64_t)value))
        REFUSE(p, at, "%s must be a power of two", glsl_token_text(p->module, word));
    return (uint32_t)value;
}

// 'layout' '(' (word ('=' constant)?) % ',' ')'
static void parse_layouts(Parser *p, Qualifiers *qualifiers) {
    expect_token(p, TOKEN_LEFT_PARENTHESIS);
    do {
        Token word = *p->next;
        uint32_t meaning = word.kind == TOKEN_LAYOUT_NAME ? word_value(p->module, word.value)
                                                          : find_unusual_layout(p, word);
        Layout layout = meaning & 0xFF;
        p->next++;
        if (layout >= LAYOUT_VALUE_COUNT)
            qualifiers->layouts |= LAYOUT_BIT(layout);
        else
            set_layout(qualifiers, layout,
                       layout < LAYOUT_PACKING ? parse_layout_value(p, layout, word)
                                               : meaning >> 8);
    } while (accept_token(p, TOKEN_COMMA));
    expect_token(p, TOKEN_RIGHT_PARENTHESIS);
}

static uint32_t word_in_stage(Parser *p, Token token) {
    uint32_t word = word_value(p->module, token.value);
    if (!(word & (WORD_ATTRIBUTE | WORD_VARYING)))
        return word;
    krait_stage stage = p->shader.stage;
    if (p->is_in_function || stage > KRAIT_FRAGMENT ||
        (word == WORD_ATTRIBUTE && stage != KRAIT_VERTEX))
        REFUSE(p, token.at, "%s is only for global variables of vertex%s shaders",
               glsl_token_text(p->module, token), word == WORD_VARYING ? " and fragment" : "");
    return word == WORD_VARYING && stage == KRAIT_VERTEX ? WORD_OUT : WORD_IN;
}

static void add_word(Parser *p, Qualifiers *qualifiers, Token token) {
    static const uint32_t rivals[] = {INTERPOLATION_WORDS, SAMPLING_WORDS, WORD_PRECISION,
                                      WORD_PAYLOAD};
    uint32_t word = word_in_stage(p, token);
    if (word & WORD_PAYLOAD) {
        qualifiers->space = (Space)(word - WORD_PAYLOAD);
        word = WORD_PAYLOAD;
    } else if (word == RELAXED_PRECISION) {
        word = WORD_PRECISION | WORD_RELAXED;
    }
    for (uint32_t i = 0; qualifiers->words && i < COUNT_OF(rivals); i++)
        if ((word & rivals[i]) && (qualifiers->words & rivals[i]))
            REFUSE(p, token.at, "%s follows another qualifier of its kind",
                   glsl_token_text(p->module, token));
    qualifiers->words |= word;
    p->shader.has_precise |= word == WORD_PRECISE;
    p->shader.loose_marks += word == WORD_NON_UNIFORM;
}

void glsl_parse_qualifiers(Parser *p, Qualifiers *qualifiers) {
    qualifiers->at = p->next->at;
    qualifiers->words = qualifiers->layouts = 0;
    for (;;) {
        Token token = *p->next;
        if (token.kind == TOKEN_LAYOUT && p->next[1].kind == TOKEN_LEFT_PARENTHESIS) {
            p->next++;
            parse_layouts(p, qualifiers);
        } else if (token.kind == TOKEN_QUALIFIER || meaning_of(p, token) == TOKEN_LATER_QUALIFIER) {
            p->next++;
            add_word(p, qualifiers, token);
        } else {
            return;
        }
    }
}

void glsl_inherit_layouts(Qualifiers *qualifiers, const Qualifiers *outer, uint32_t layouts) {
    for (layouts &= outer->layouts & ~qualifiers->layouts; layouts; layouts &= layouts - 1)
        set_layout(qualifiers, lowest_bit(layouts), outer->values[lowest_bit(layouts)]);
}

void glsl_refuse_qualifier(Parser *p, const Qualifiers *qualifiers, uint32_t words,
                           uint32_t layouts, const char *what) {
    static const char *const choices[] = {"a packing", "a matrix order", "an image format",
                                          "a depth layout", "a kind of primitive"};
    uint32_t at = qualifiers->at;
    uint32_t bit = lowest_bit(words ? words : layouts);
    if (!words && bit - LAYOUT_PACKING < COUNT_OF(choices))
        REFUSE(p, at, "%s cannot have %s", what, choices[bit - LAYOUT_PACKING]);
    uint32_t value = 1U << bit | (1U << bit == WORD_PAYLOAD ? qualifiers->space : 0);
    const Word *word = glsl_words->words;
    while (words ? (word->kind != TOKEN_QUALIFIER && word->kind != TOKEN_LATER_QUALIFIER) ||
                       word->value != value
                 : word->kind != TOKEN_LAYOUT_NAME || word->value != bit)
        word++;
    REFUSE(p, at, "%s cannot have the qualifier '%s'", what, glsl_words->text + word->offset);
}

Type glsl_qualify_image(Parser *p, Type type, const Qualifiers *qualifiers) {
    TypeInfo info = *type_info(p->module, type);
    if (info.kind == KIND_ARRAY)
        return array_type(p->module, glsl_qualify_image(p, info.element, qualifiers), info.count,
                          qualifiers->at);
    if (info.kind != KIND_TEXTURE || !(info.texture.flags & TEXTURE_STORAGE)) {
        allow_qualifiers(p, qualifiers, ~(uint32_t)MEMORY_WORDS, ~LAYOUT_BIT(LAYOUT_FORMAT),
                         "a variable that is no image");
        return type;
    }
    info.texture.format = (uint8_t)layout_or(qualifiers, LAYOUT_FORMAT, FORMAT_NONE);
    p->module->is_native |= info.element == TYPE_U64;
    if (info.texture.format && format_table[info.texture.format].scalar != info.element)
        REFUSE(p, qualifiers->at, "this format has texels of %s, which do not suit %s",
               glsl_type_text(p, format_table[info.texture.format].scalar),
               glsl_type_text(p, type));
    if (qualifiers->words & (WORD_READONLY | WORD_WRITEONLY))
        info.texture.access = qualifiers->words & WORD_WRITEONLY ? ACCESS_WRITE : ACCESS_READ;
    return texture_type(p->module, info.element, info.texture);
}
