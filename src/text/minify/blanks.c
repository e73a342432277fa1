// Leaving out the blanks that keep no two tokens apart.
#include "base/characters.h"
#include "base/comments.h"
#include "text/minify/minifier.h"

static bool signs_need_blank(char last, char first) {
    if (first == last)
        return strchr("+-&|<>=/:[]", first) != NULL;
    return (first == '*' && last == '/') || (first == '>' && last == '-') ||
           (first == ':' && (last == '<' || last == '%'));
}

// ---- The printer's text ----

static bool needs_blank(char last, char first) {
    return is_word_character(first) ? is_word_character(last) : signs_need_blank(last, first);
}

// Few others can be needed: the printer puts no other two signs together that would join.
static ALWAYS_INLINE bool is_doubtful(const char *blank) {
    return ((blank[-1] == blank[1]) & (blank[1] != '}')) | (blank[-1] == '/') |
           ((uint8_t)blank[-1] <= ' ');
}

// The bytes at the ends of a block only show what is beside the others.
enum { INNER_BYTES = BLOCK_BYTES - 2 };

// All but those directly between two words.
static uint64_t mark_loose_blanks(const char *inner) {
    uint64_t words = mark_block(inner - 1, are_word_characters);
    uint64_t loose = mark_block(inner - 1, are_ascii_blanks) & ~(words << 1 & words >> 1);
    return loose << 1 >> 2;
}

static ALWAYS_INLINE char *put_block_part(char *cursor, const char *text, const char *end) {
    memcpy(cursor, text, BLOCK_BYTES);
    return cursor + (end - text);
}

static const char *copy_directives(char **cursor, const char *text) {
    while (*(text = skip_ascii_blanks(text)) == '#') {
        size_t length = strcspn(text, "\n") + 1;
        *cursor = (char *)memcpy(*cursor, text, length) + length;
        text += length;
    }
    return text;
}

// A block at a time, so that no branch depends on where the blanks are.
char *copy_without_blanks(char *cursor, const char *text, const char *end) {
    text = copy_directives(&cursor, text);
    for (const char *inner = text; inner < end; inner = text) {
        for (uint64_t rest = mark_loose_blanks(inner); rest; rest &= rest - 1) {
            const char *blank = inner + lowest_bit(rest);
            cursor = put_block_part(cursor, text, blank);
            if (UNLIKELY(is_doubtful(blank)) && needs_blank(cursor[-1], blank[1]))
                *cursor++ = ' ';
            text = blank + 1;
        }
        const char *next = end - inner < INNER_BYTES ? end : inner + INNER_BYTES;
        cursor = put_block_part(cursor, text, next);
        text = next;
    }
    return cursor;
}

// ---- The source itself ----

static bool is_blank(Character character) {
    enum { LEFT_TO_RIGHT_MARK = 0x200E, RIGHT_TO_LEFT_MARK = 0x200F };
    return character.code <= ' ' || is_line_break(character.code) ||
           character.code == LEFT_TO_RIGHT_MARK || character.code == RIGHT_TO_LEFT_MARK;
}

static const char *skip_blanks_and_comments(const char *text) {
    for (;;) {
        text = skip_ascii_blanks(text);
        const char *end = *text == '/' ? end_of_comment(text, true) : NULL;
        if (!end && (uint8_t)*text >= 0x80 && is_blank(read_character(text)))
            end = text + read_character(text).size;
        if (!end)
            return text;
        text = end;
    }
}

char *copy_stripped_source(char *cursor, const char *limit, const char *text) {
    for (const char *end = text; *(text = skip_blanks_and_comments(end));) {
        *cursor = ' ';
        cursor += text != end &&
                  (is_word_character(*text) ? is_word_character(cursor[-1]) || cursor[-1] == '.'
                                            : signs_need_blank(cursor[-1], *text));
        end = is_name_character(*text) ? skip_name_characters(text) : text + 1;
        if (end - text >= limit - cursor)
            return NULL;
        while (text < end)
            *cursor++ = *text++;
    }
    return cursor;
}
