// debugPrintfEXT (GL_EXT_debug_printf), the only use of a string outside directives.
#include "glsl/builtins.h"

#include "base/text.h"

// C's, after the backslash. Moves past it.
static uint32_t read_escape(const char **text) {
    static const char letters[] = "abfnrtv";
    uint32_t base = **text == 'x' ? 16 : 8;
    const char *digits = *text + (base == 16);
    if (hexadecimal_digit(*digits) >= base) {
        const char *letter = strchr(letters, *(*text)++);
        return (uint8_t)(letter ? "\a\b\f\n\r\t\v"[letter - letters] : (*text)[-1]);
    }
    uint32_t code = 0;
    for (*text = digits; hexadecimal_digit(**text) < base && (base == 16 || *text < digits + 3);)
        code = (code * base + hexadecimal_digit(*(*text)++)) & 0xFF;
    return code;
}

static Name read_format(Parser *p, Name string) {
    Text format = {p->context};
    for (const char *next = name_text(p->module, string); *next;) {
        char character = *next++;
        if (character == '\\' && *next)
            character = (char)read_escape(&next);
        append_character(&format, character);
    }
    return intern_string(p->module, finish_text(&format));
}

Value glsl_parse_print(Parser *p, Token name) {
    Name format = read_format(p, p->next[1].value);
    uint32_t first = p->values.count;
    p->next += 2;
    while (accept_token(p, TOKEN_COMMA)) {
        Operand argument = glsl_parse_assignment(p);
        if (!is_scalar(argument.type) && !is_vector(argument.type))
            REFUSE(p, argument.at, "only scalars and vectors can be printed, not %s",
                   glsl_type_text(p, argument.type));
        Value value = value_of(p, argument);
        ARRAY_PUSH(p->context, &p->values, value);
    }
    expect_token(p, TOKEN_RIGHT_PARENTHESIS);
    uint32_t count = p->values.count - first;
    p->values.count = first;
    p->b.at = name.at;
    return emit_list(&p->b, OP_DEBUG_PRINT, TYPE_VOID, format, p->values.items + first, count);
}
