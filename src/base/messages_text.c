// A diagnostic as text for a terminal:
//
//     blur.wgsl:7:13: error: 'radious' is not declared; did you mean 'radius'?
//         7 |     let r = radious * 2;
//           |             ^^^^^^^
//           = note: one that has no place of its own
#include "base/characters.h"
#include "base/messages.h"

enum {
    TAB_COLUMNS = 4,
    // Of a long line, only so many bytes show before the marker, and so many columns in all.
    MOST_BYTES_BEFORE = 100,
    MOST_COLUMNS = 160,
    MOST_MARKED_LINES = 3
};

typedef struct MessagePrinter {
    Text *text;
    bool color;
    const char *accent; // The severity's colour.
} MessagePrinter;

static const char bold_style[] = "\033[1m";
static const char margin_style[] = "\033[0;34m";
static const char no_style[] = "\033[0m";

static void set_message_style(const MessagePrinter *printer, const char *style) {
    if (printer->color)
        append_string(printer->text, style);
}

static void append_repeated(Text *text, char character, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        append_character(text, character);
}

// Returns the columns that it takes.
static uint32_t append_visibly(Text *text, const char *bytes, Character character) {
    if (!is_unprintable(character.code)) {
        append_bytes(text, bytes, character.size);
        return display_width(character.code);
    }
    const char *spelling = character.code == NO_CHARACTER
                               ? format_text(text->context, "<%02X>", (uint8_t)*bytes)
                               : format_text(text->context, "<U+%04X>", character.code);
    append_string(text, spelling);
    return (uint32_t)strlen(spelling);
}

static void append_string_visibly(Text *text, const char *string) {
    for (;;) {
        size_t plain = 0;
        while (string[plain] >= ' ' && string[plain] <= '~')
            plain++;
        append_bytes(text, string, plain);
        string += plain;
        if (!*string)
            return;
        Character character = read_character(string);
        append_visibly(text, string, character);
        string += character.size;
    }
}

// A line of zero leaves the number out.
static void print_margin(const MessagePrinter *printer, uint32_t line, uint32_t last_line,
                         char rule) {
    int width = 5;
    for (uint32_t rest = last_line / 100000; rest; rest /= 10)
        width++;
    set_message_style(printer, margin_style);
    append_string(printer->text,
                  format_text(printer->text->context, "%*.0u %c ", width, line, rule));
    set_message_style(printer, no_style);
}

// What is left to show of a diagnostic's span.
typedef struct Excerpt {
    const Source *source;
    uint32_t offset, line; // Of the next character.
    uint32_t start, end;
    uint32_t last_line; // That may show.
} Excerpt;

typedef struct Marker {
    uint32_t start, end; // In columns.
} Marker;

static bool is_at_line_end(const Excerpt *excerpt) {
    return excerpt->offset >= excerpt->source->size ||
           is_line_break(read_character(excerpt->source->text + excerpt->offset).code);
}

// Returns the columns that its ellipsis takes.
static uint32_t skip_far_start(Text *text, Excerpt *excerpt) {
    if (excerpt->offset + MOST_BYTES_BEFORE >= excerpt->start)
        return 0;
    excerpt->offset = excerpt->start - MOST_BYTES_BEFORE / 2;
    while (excerpt->offset < excerpt->start &&
           (excerpt->source->text[excerpt->offset] & 0xC0) == 0x80)
        excerpt->offset++;
    append_string(text, "...");
    return 3;
}

static Marker print_source_line(Text *text, Excerpt *excerpt) {
    uint32_t column = skip_far_start(text, excerpt);
    Marker marker = {column, column};
    // Characters without width must not keep the line going.
    for (uint32_t shown = 0; !is_at_line_end(excerpt); shown++) {
        if (larger_of(column, shown) >= MOST_COLUMNS && excerpt->offset > excerpt->start) {
            append_string(text, "...");
            break;
        }
        const char *bytes = excerpt->source->text + excerpt->offset;
        Character character = read_character(bytes);
        bool is_indentation = marker.start == column && (*bytes == ' ' || *bytes == '\t') &&
                              excerpt->offset > excerpt->start;
        uint32_t width = TAB_COLUMNS - column % TAB_COLUMNS;
        if (*bytes == '\t')
            append_repeated(text, ' ', width);
        else
            width = append_visibly(text, bytes, character);
        column += width;
        if (excerpt->offset < excerpt->start || is_indentation)
            marker.start = column;
        if (excerpt->offset < excerpt->end)
            marker.end = column;
        excerpt->offset += character.size;
    }
    append_character(text, '\n');
    return marker;
}

static void print_marker(const MessagePrinter *printer, const Excerpt *excerpt, Marker marker) {
    print_margin(printer, 0, excerpt->last_line, '|');
    append_repeated(printer->text, ' ', marker.start);
    set_message_style(printer, printer->accent);
    append_repeated(printer->text, '^', larger_of(marker.end, marker.start + 1) - marker.start);
    set_message_style(printer, no_style);
    append_character(printer->text, '\n');
}

// Returns whether the span goes on in a line that is to show.
static bool enter_next_line(Excerpt *excerpt) {
    if (!is_at_line_end(excerpt) || excerpt->line == excerpt->last_line)
        return false;
    const char *bytes = excerpt->source->text + excerpt->offset;
    excerpt->offset += bytes[0] == '\r' && bytes[1] == '\n' ? 2 : read_character(bytes).size;
    excerpt->line++;
    return excerpt->offset < excerpt->end;
}

static void print_excerpt(const MessagePrinter *printer, const krait_diagnostic *diagnostic,
                          Place place) {
    Excerpt excerpt = {place.source,
                       place.line_start,
                       diagnostic->line,
                       diagnostic->offset,
                       diagnostic->offset + diagnostic->length,
                       diagnostic->line + MOST_MARKED_LINES - 1};
    do {
        print_margin(printer, excerpt.line, excerpt.last_line, '|');
        Marker marker = print_source_line(printer->text, &excerpt);
        if (excerpt.line == diagnostic->line || marker.end > marker.start)
            print_marker(printer, &excerpt, marker);
    } while (enter_next_line(&excerpt));
}

static void print_location(const MessagePrinter *printer, const krait_diagnostic *diagnostic,
                           Place place) {
    Text *text = printer->text;
    bool has_name = diagnostic->file_name[0];
    set_message_style(printer, bold_style);
    append_string_visibly(text, diagnostic->file_name);
    if (diagnostic->line)
        append_string(text, format_text(text->context, "%s%u:%u", has_name ? ":" : "",
                                        diagnostic->line, diagnostic->column));
    else if (place.source && place.source->is_binary)
        append_string(text, format_text(text->context, "%s%s", has_name ? ", " : "",
                                        place.source->describe_place(text->context, place.source,
                                                                     diagnostic->offset)));
    if (has_name || place.source)
        append_string(text, ": ");
}

void append_text_message(Text *text, const krait_diagnostic *diagnostic, Place place, bool color) {
    static const char *const accents[] = {"\033[1;31m", "\033[1;35m", "\033[1;32m", "\033[1;36m"};
    MessagePrinter printer = {text, color, accents[diagnostic->severity]};
    bool is_note = diagnostic->severity == KRAIT_NOTE;
    if (is_note && !place.source)
        print_margin(&printer, 0, 0, '=');
    else
        print_location(&printer, diagnostic, place);
    set_message_style(&printer, printer.accent);
    append_string(text, severity_names[diagnostic->severity]);
    append_string(text, ": ");
    set_message_style(&printer, no_style);
    set_message_style(&printer, is_note ? "" : bold_style);
    append_string_visibly(text, diagnostic->message);
    set_message_style(&printer, is_note ? "" : no_style);
    append_character(text, '\n');
    if (place.source && diagnostic->line)
        print_excerpt(&printer, diagnostic, place);
}
