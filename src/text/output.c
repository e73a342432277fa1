// The printer's characters and layout.
#include "base/digits.h"
#include "text/internal.h"
#include "text/minify/minify.h"

enum { LONGEST_OUTPUT = 128 << 20 };

void grow_output(Printer *p, size_t more) {
    size_t used = (size_t)(p->cursor - p->start);
    if (p->cursor < p->limit && more < (size_t)(p->limit - p->cursor))
        return;
    if (used + more > LONGEST_OUTPUT)
        fail(p->module->context, span_at(NOWHERE),
             "the %s would be longer than the limit of %d MiB", p->dialect->name,
             LONGEST_OUTPUT >> 20);
    uint32_t capacity = p->start ? (uint32_t)(p->limit - p->start) + OUTPUT_SLACK : 0;
    p->start =
        grow_items(p->module->context, p->start, &capacity, used + more + OUTPUT_SLACK + 1, 1);
    p->cursor = p->start + used;
    p->limit = p->start + capacity - OUTPUT_SLACK;
}

void put_unsigned(Printer *p, uint64_t number) {
    p->cursor = write_digits(output_room(p), number);
}

void put_hexadecimal(Printer *p, uint64_t number) {
    uint32_t count = 1;
    while (count < 16 && number >> count * 4)
        count++;
    put(p, "0x");
    while (count--)
        put_bytes(p, &"0123456789abcdef"[number >> count * 4 & 15], 1);
}

NEVER_INLINE static void put_temporary(Printer *p, uint32_t number) {
    char *cursor = output_room(p);
    *cursor = '_';
    p->cursor = write_digits(cursor + 1, number);
}

NEVER_INLINE static void put_long_name(Printer *p, const NameRecord *record) {
    put_bytes(p, record->text, record->length);
}

void put_identifier(Printer *p, Identifier identifier) {
    if (identifier & TEMPORARY_BIT) {
        if (p->minifier)
            put_placeholder(p, identifier);
        else
            put_temporary(p, identifier - TEMPORARY_BIT);
        return;
    }
    const NameRecord *record = &p->module->names.records.items[identifier];
    const char *text = record->text;
    uint32_t length = record->length;
    char *cursor = p->cursor;
    if (UNLIKELY(length > 24 || cursor >= p->limit)) {
        put_long_name(p, record);
        return;
    }
    // Three pieces that may overlap, since a branch on the length would often be mispredicted.
    uint32_t last = larger_of(length, 8) - 8;
    p->cursor = cursor + length;
    memcpy(cursor, text, 8);
    memcpy(cursor + last / 2, text + last / 2, 8);
    memcpy(cursor + last, text + last, 8);
}

// ---- Layout ----

void begin_line(Printer *p) {
    enum { AT_ONCE = 32 };
    size_t length = (size_t)p->indent * p->indent_width;
    if (UNLIKELY(length > AT_ONCE)) {
        grow_output(p, length);
        memset(p->cursor, ' ', length);
        p->cursor += length;
        return;
    }
    char *cursor = output_room(p);
    memset(cursor, ' ', AT_ONCE);
    p->cursor = cursor + length;
}

void end_line(Printer *p) {
    p->next_line++;
    put(p, "\n");
}

void end_statement(Printer *p) {
    p->next_line++;
    put(p, ";\n");
    p->cursor -= 1 - p->blank_width;
}

void next_statement(Printer *p) {
    end_statement(p);
    begin_line(p);
}

void continue_on_next_line(Printer *p) {
    if (p->minifier)
        return;
    end_line(p);
    p->indent++;
    begin_line(p);
    p->indent--;
}

void put_line(Printer *p, const char *text) {
    begin_line(p);
    put(p, text);
    end_line(p);
}

void separate(Printer *p) {
    if (!p->minifier && output_offset(p) > p->section + 1 && p->cursor[-2] != '\n')
        end_line(p);
}

void open_block(Printer *p) {
    p->indent++;
    p->next_line++;
    put_spaced(p, " {\n", "{  ");
}

void close_block(Printer *p) {
    p->indent--;
    begin_line(p);
    put(p, "}");
}
