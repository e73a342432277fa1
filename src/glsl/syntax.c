// Errors of syntax.
#include "glsl/parser.h"

void glsl_expected(Parser *p, const char *what) {
    REFUSE(p, p->next->at, "expected %s, not %s", what, glsl_token_text(p->module, *p->next));
}

void glsl_expected_sign(Parser *p, TokenKind kind) {
    glsl_expected(p, format_text(p->context, "'%s'", glsl_sign_text(kind)));
}

void glsl_too_deep(Parser *p) {
    report(p->context, KRAIT_ERROR, span_at(p->next->at), "this nests deeper than the limit of %d",
           MOST_NESTING);
    longjmp(*p->context->on_fatal, 1);
}

void glsl_explain_error(Parser *p) {
    const Unit *unit = &p->shader.unit;
    const Diagnostic *error = &ARRAY_LAST(&p->context->diagnostics);
    for (uint32_t i = 0; error->severity == KRAIT_ERROR && i < unit->expanded.count; i++) {
        const MacroUse *use = &unit->expanded.items[i];
        if (use->at == error->span.at) {
            report(p->context, KRAIT_NOTE, span_at(use->defined_at),
                   "in the expansion of the macro '%s'", name_text(p->module, use->name));
            return;
        }
    }
}

void glsl_skip_brackets(Parser *p) {
    uint32_t depth = 0;
    do {
        switch (p->next->kind) {
        case TOKEN_LEFT_PARENTHESIS:
        case TOKEN_LEFT_BRACKET:
        case TOKEN_LEFT_BRACE: depth++; break;
        case TOKEN_RIGHT_PARENTHESIS:
        case TOKEN_RIGHT_BRACKET:
        case TOKEN_RIGHT_BRACE: depth -= depth != 0; break;
        case TOKEN_END: return;
        default: break;
        }
        p->next++;
    } while (depth);
}
