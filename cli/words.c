#include "words.h"

#include "complain.h"

#include <ctype.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *skip_joints(const char *text) {
    while (*text == '-' || *text == '_')
        text++;
    return text;
}

bool same_word(const char *one, const char *other) {
    for (;; one++, other++) {
        one = skip_joints(one);
        other = skip_joints(other);
        if (tolower((unsigned char)*one) != tolower((unsigned char)*other))
            return false;
        if (!*one)
            return true;
    }
}

bool find_choice(const Choice *choices, const char *word, uint32_t *value) {
    for (const Choice *choice = choices; choice->name; choice++) {
        if (same_word(choice->name, word)) {
            *value = choice->value;
            return true;
        }
    }
    return false;
}

bool choose(const char *flag, const Choice *choices, const char *word, uint32_t *value) {
    if (find_choice(choices, word, value))
        return true;
    char list[1024] = "";
    for (const Choice *choice = choices; choice->name; choice++) {
        const char *joint = choice[1].name ? ", " : " or ";
        size_t used = strlen(list);
        snprintf(list + used, sizeof list - used, "%s%s", used ? joint : "", choice->name);
    }
    return complain("%s takes %s, not '%s'", flag, list, word);
}

char *cut(char **text, char separator) {
    if (!*text)
        return NULL;
    char *start = *text + strspn(*text, " ");
    char *end = strchr(start, separator);
    *text = end ? end + 1 : NULL;
    if (!end)
        end = start + strlen(start);
    while (end > start && end[-1] == ' ')
        end--;
    *end = '\0';
    return start;
}

bool read_number(const char *text, uint32_t *number) {
    if (text && *text == '+')
        text++;
    if (!text || !isdigit((unsigned char)*text))
        return false;
    char *end = NULL;
    unsigned long long value = strtoull(text, &end, 10);
    *number = (uint32_t)value;
    return !*end && value <= UINT32_MAX;
}

static unsigned smaller(unsigned one, unsigned other) {
    return one < other ? one : other;
}

unsigned edit_distance(const char *one, const char *other) {
    enum { LONGEST = 63 };
    size_t length = strlen(other);
    if (length > LONGEST)
        return UINT_MAX;
    unsigned row[LONGEST + 1];
    for (unsigned column = 0; column <= length; column++)
        row[column] = column;
    for (; *one; one++) {
        unsigned diagonal = row[0]++;
        for (size_t column = 1; column <= length; column++) {
            unsigned changed = diagonal + (*one != other[column - 1]);
            diagonal = row[column];
            row[column] = smaller(changed, smaller(row[column], row[column - 1]) + 1);
        }
    }
    return row[length];
}
