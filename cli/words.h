// The small grammar of flag values: names, numbers and lists.
#ifndef KRAIT_CLI_WORDS_H
#define KRAIT_CLI_WORDS_H

#include <stdbool.h>
#include <stdint.h>

// One of the names that a flag allows. A list of them ends with a NULL name.
typedef struct Choice {
    const char *name;
    uint32_t value;
} Choice;

// Ignores letter case, hyphens and underscores, since Naga's versions differ in them.
bool same_word(const char *one, const char *other);

bool find_choice(const Choice *choices, const char *word, uint32_t *value);

// Looks `word` up, or complains about `flag` with the list of choices.
bool choose(const char *flag, const Choice *choices, const char *word, uint32_t *value);

// Ends `*text` at the first `separator`, moves it past that, and returns what came before, without
// the spaces around it. After the last piece `*text` is NULL, and then so is the result.
char *cut(char **text, char separator);

// Reads a whole decimal number. NULL is not one.
bool read_number(const char *text, uint32_t *number);

// The fewest letters to add, drop or change to turn one short word into the other.
unsigned edit_distance(const char *one, const char *other);

#endif
