#include "config.h"

#include "complain.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef struct Reader {
    Settings *settings;
    const char *name;
    char *at;
    unsigned line;
    const Flag *flag; // The one whose value is being read.
} Reader;

static bool expected(const Reader *reader, const char *what) {
    return complain("%s:%u: expected %s", reader->name, reader->line, what);
}

static char peek(Reader *reader) {
    for (; *reader->at && strchr(" \t\r\n", *reader->at); reader->at++)
        reader->line += *reader->at == '\n';
    return *reader->at;
}

static bool take(Reader *reader, char mark) {
    bool found = peek(reader) == mark;
    reader->at += found;
    return found;
}

// Zero stands for a bad escape too: a flag's value cannot hold a NUL.
static uint32_t read_unit(Reader *reader) {
    char digits[5] = "";
    if (strncmp(reader->at, "\\u", 2) != 0 || strspn(reader->at + 2, "0123456789abcdefABCDEF") < 4)
        return 0;
    memcpy(digits, reader->at + 2, 4);
    reader->at += 6;
    return (uint32_t)strtoull(digits, NULL, 16);
}

static uint32_t read_escape(Reader *reader) {
    static const char letters[] = "\"\\/bfnrt", meanings[] = "\"\\/\b\f\n\r\t";
    const char *letter = reader->at[1] ? strchr(letters, reader->at[1]) : NULL;
    if (letter) {
        reader->at += 2;
        return (uint32_t)meanings[letter - letters];
    }
    uint32_t unit = read_unit(reader);
    if (unit >> 11 != 0xD800 >> 11)
        return unit;
    uint32_t low = read_unit(reader);
    bool is_pair = unit < 0xDC00 && low >> 10 == 0xDC00 >> 10;
    return is_pair ? 0x10000 + ((unit - 0xD800) << 10) + (low - 0xDC00) : 0;
}

static char *put_utf8(char *out, uint32_t code) {
    int trailing = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    *out++ = (char)((trailing ? 0xFF80 >> trailing : 0) | code >> 6 * trailing);
    while (trailing--)
        *out++ = (char)(0x80 | (code >> 6 * trailing & 0x3F));
    return out;
}

// Each of these writes a value's text at `out`, behind the place that has been read up to.
static bool read_string(Reader *reader, char *out) {
    if (!take(reader, '"'))
        return expected(reader, "a string");
    while (*reader->at != '"') {
        if ((unsigned char)*reader->at < ' ')
            return expected(reader, "the end of the string");
        if (*reader->at != '\\') {
            *out++ = *reader->at++;
            continue;
        }
        uint32_t code = read_escape(reader);
        if (!code)
            return expected(reader, "a valid escape after \\");
        out = put_utf8(out, code);
    }
    reader->at++;
    *out = '\0';
    return true;
}

static bool read_scalar(Reader *reader, char *out) {
    if (peek(reader) == '"')
        return read_string(reader, out);
    size_t length = strspn(reader->at, "+-.0123456789Eaeflrstu");
    memmove(out, reader->at, length);
    out[length] = '\0';
    reader->at += length;
    bool is_number = isdigit((unsigned char)out[*out == '-']);
    return is_number || strcmp(out, "true") == 0 || strcmp(out, "false") == 0 ||
           expected(reader, "a string, a number, true or false");
}

// The mark before a value has been read, so there is room there for one more byte: a number's NUL.
static bool read_item(Reader *reader) {
    char *text = reader->at - 1;
    if (!read_scalar(reader, text))
        return false;
    const Flag *flag = reader->flag;
    if (flag->placeholder)
        return apply_value(reader->settings, flag, (Value){text, .is_whole = true});
    if (strcmp(text, "true") != 0 && strcmp(text, "false") != 0)
        return complain("%s takes true or false, not '%s'", flag->name, text);
    *(bool *)((char *)reader->settings + flag->field) = *text == 't';
    return true;
}

static bool read_key(Reader *reader, char *out) {
    return read_string(reader, out) && (take(reader, ':') || expected(reader, "':'"));
}

static bool read_pair(Reader *reader) {
    char *text = reader->at;
    if (!read_key(reader, text))
        return false;
    char *end = text + strlen(text);
    *end = '=';
    return read_scalar(reader, end + 1) &&
           apply_value(reader->settings, reader->flag, (Value){text, .is_whole = true});
}

static bool read_sequence(Reader *reader, bool (*read_one)(Reader *), char closing) {
    if (take(reader, closing))
        return true;
    do {
        if (!read_one(reader))
            return false;
    } while (take(reader, ','));
    return take(reader, closing) || expected(reader, closing == '}' ? "',' or '}'" : "',' or ']'");
}

static bool skip_string(Reader *reader) {
    return read_string(reader, reader->at);
}

static bool read_option(Reader *reader) {
    char *key = reader->at;
    if (!read_key(reader, key))
        return false;
    if (strcmp(key, "$schema") == 0)
        return skip_string(reader);
    const Flag *flag = flags;
    while (flag->name && (flag->is_call || !same_word(flag->name, key)))
        flag++;
    if (!flag->name)
        return complain_of_unknown("option", key);
    reader->flag = flag;
    if (flag->repeats && take(reader, '['))
        return read_sequence(reader, read_item, ']');
    if (flag->repeats && take(reader, '{'))
        return read_sequence(reader, read_pair, '}');
    return read_item(reader);
}

bool read_config(Settings *settings, const char *name, char *text) {
    Reader reader = {settings, name, text, 1};
    if (!take(&reader, '{'))
        return expected(&reader, "a JSON object");
    return read_sequence(&reader, read_option, '}') &&
           (!peek(&reader) || expected(&reader, "nothing after the object"));
}
