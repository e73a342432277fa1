// The table of flags, which both the parser and --help read.
#ifndef KRAIT_CLI_FLAGS_H
#define KRAIT_CLI_FLAGS_H

#include "settings.h"
#include "words.h"

// A flag's value, or one item of a list.
typedef struct Value {
    char *text;
    uint32_t choice; // What the text stands for, if the flag has choices.
    bool is_whole;   // From JSON, where a comma is just a character.
} Value;

typedef struct Flag {
    const char *heading; // Starts a group in --help.
    const char *name, *short_name;
    const char *placeholder; // NULL if the flag takes no value.
    const char *help;        // NULL keeps one of Naga's second spellings out of --help.
    const Choice *choices;
    bool is_open; // `apply` also gets a value that is none of the choices.
    bool repeats; // Each use adds to a list.
    bool list;    // Commas separate values, and each is applied in turn.
    bool is_call; // It says what to do and not how, so options in JSON cannot have it.
    bool (*apply)(Settings *settings, Value value);
    // With no `apply`: the offset in Settings of the string that takes the value, or else of the
    // bool that the flag turns on.
    size_t field;
} Flag;

extern const Flag flags[]; // Ends with a NULL name.

bool apply_value(Settings *settings, const Flag *flag, Value value);

// `kind` is "flag" or "option".
bool complain_of_unknown(const char *kind, const char *name);

// ---- The table, laid out ----

extern const char description[], examples[];

void print_help(void);
void print_config_schema(void);
void print_document(Document document);

// ---- For reading values ----

// Makes room for one more item at the end of a list that only the settings own.
void *grow_list(const void *items, size_t count, size_t item_size);

bool read_slot(char *text, uint32_t *group, uint32_t *binding); // G:B

// Reads G:B, G:B/PART or PART, and then =G:B, or complains. An element of an array is G:B.N.
bool read_binding(const char *flag, char *text, krait_binding *binding);

#endif
