// Syntax errors, and finding what is written twice.
#include "wgsl/parser.h"

static const char *source_at(const Parser *p, uint32_t at) {
    return p->source->text + (at - p->source->start);
}

const char *token_text(const Parser *p, const Token *token) {
    if (token->kind == TOKEN_MINUS_MINUS)
        return "--";
    return format_text(p->context, "%.*s", (int)token->length, source_at(p, token->at));
}

static const char *token_advice(const Token *token) {
    switch (token->kind) {
    case TOKEN_PLUS_PLUS: return "; this can only end a statement, as in 'i++;'";
    case TOKEN_STRING: return "; WGSL has no strings";
    case TOKEN_DIAGNOSTIC:
    case TOKEN_ENABLE:
    case TOKEN_REQUIRES: return "; directives must come before all declarations";
    default: return "";
    }
}

void refuse_token(const Parser *p, const char *wanted) {
    const Token *token = p->token;
    if (token->kind == TOKEN_INVALID)
        leave(p->context);
    if (token->kind == TOKEN_END)
        fail(p->context, token_span(token), "expected %s, but the text ends here", wanted);
    bool is_keyword =
        token->kind >= TOKEN_TRUE && token->kind != TOKEN_SEMICOLON && token->kind != TOKEN_AT;
    fail(p->context, token_span(token), "expected %s, found %s'%s'%s", wanted,
         is_keyword ? "the keyword " : "", token_text(p, token), token_advice(token));
}

// At the end of a line it has only been forgotten, and parsing can go on.
void report_missing_semicolon(const Parser *p) {
    const Token *last = p->token - 1;
    bool ends_line = memchr(source_at(p, last->at), '\n', p->token->at - last->at);
    if (!ends_line && !next_is(p, TOKEN_CLOSE_BRACE))
        refuse_token(p, "';'");
    report(p->context, KRAIT_ERROR, token_span(last), "expected ';' after '%s'",
           token_text(p, last));
}

void refuse_depth(const Parser *p) {
    fail(p->context, token_span(p->token), "this nests deeper than the limit of %d",
         MOST_EXPRESSION_DEPTH);
}

void reset_after_error(Parser *p) {
    p->operands.count = p->depth = 0;
    p->is_skipped = false;
    p->has_failed = true;
}

const Token *declared_name(const Token *keyword) {
    const Token *token = keyword + 1;
    for (uint32_t depth = token->kind == TOKEN_OPEN_TEMPLATE; depth; token += !depth) {
        token++;
        depth +=
            (uint32_t)(token->kind == TOKEN_OPEN_TEMPLATE) - (token->kind == TOKEN_CLOSE_TEMPLATE);
    }
    return token->kind == TOKEN_NAME ? token : NULL;
}

bool is_spelt(const Parser *p, const Token *name, const char *text) {
    const NameRecord *record = record_of(p, name);
    return strlen(text) == record->length && memcmp(text, record->text, record->length) == 0;
}

// Returns an earlier sighting of the same, or NULL.
static const Sighting *index_sighting(Parser *p, const Sighting *added) {
    Table *table = &p->sighting_table;
    uint32_t hash = finish_hash(mix_hash(mix_hash(0, added->set), added->key));
    Slot *slot = first_slot(table, hash);
    for (; slot->id; slot = next_slot(table, slot)) {
        const Sighting *sighting = &p->sightings.items[slot->id - 1];
        if (sighting->set == added->set && sighting->key == added->key)
            return sighting;
    }
    fill_slot(p->context, table, slot, hash, (uint32_t)(added - p->sightings.items) + 1);
    return NULL;
}

// Most sets are small, and are filled one at a time, so a bit for each key shows that it is new.
uint32_t find_earlier(Parser *p, uint32_t set, uint64_t key, uint32_t at) {
    ARRAY_PUSH(p->context, &p->sightings, (Sighting){key, set, at});
    if (set >= p->newest_set) {
        uint64_t keys = set == p->newest_set ? p->newest_keys : 0;
        p->newest_set = set;
        p->newest_keys = keys | (uint64_t)1 << (key - (key >> 16) + (key >> 32) * 16) % 64;
        if (!UNLIKELY(p->newest_keys == keys))
            return NOWHERE;
    }
    if (!p->sighting_table.slots)
        init_table(p->context, &p->sighting_table, p->sightings.count * 2);
    const Sighting *earlier = NULL;
    while (p->indexed_sightings < p->sightings.count)
        earlier = index_sighting(p, &p->sightings.items[p->indexed_sightings++]);
    return earlier ? earlier->at : NOWHERE;
}

void note_first(const Parser *p, uint32_t earlier) {
    report(p->context, KRAIT_NOTE, span_at(earlier), "the first is here");
}
