// Lays the table of flags out for other programs: man, three shells, and editors of option files.
#include "flags.h"

#include <stdio.h>
#include <string.h>

// Prints `text` with `escape` before each of its characters that is in `special`.
static void print_escaped(const char *text, const char *special, const char *escape) {
    for (; *text; text++)
        printf("%s%c", strchr(special, *text) ? escape : "", *text);
}

static void print_choices(const Flag *flag, const char *joint) {
    for (const Choice *choice = flag->choices; choice && choice->name; choice++)
        printf("%s%s", choice == flag->choices ? "" : joint, choice->name);
}

static void print_man_flag(const Flag *flag) {
    printf(".TP\n\\fB");
    if (flag->short_name)
        printf("\\%s, ", flag->short_name);
    print_escaped(flag->name, "-", "\\");
    printf("\\fR \\fI%s\\fR\n\\&", flag->placeholder ? flag->placeholder : "");
    print_escaped(flag->help, "-", "\\");
    printf(flag->choices ? ": " : "");
    print_choices(flag, ", ");
    printf(".\n");
}

static void print_man_page(void) {
    char inputs[FORMAT_LIST_SIZE];
    char outputs[FORMAT_LIST_SIZE];
    printf(".TH KRAIT 1 \"\" \"krait " KRAIT_VERSION "\"\n"
           ".SH NAME\nkrait \\- translate and validate shaders\n"
           ".SH SYNOPSIS\n.B krait\n[\\fIflags\\fR] \\fIINPUT\\fR [\\fIOUTPUT\\fR...]\n"
           ".SH DESCRIPTION\n%s\n.PP\nInputs: %s.\n.PP\nOutputs: %s.\n.SH OPTIONS\n",
           description, list_formats(inputs, READ), list_formats(outputs, WRITE));
    for (const Flag *flag = flags; flag->name; flag++) {
        if (flag->heading)
            printf(".SS %s\n", flag->heading);
        if (flag->help)
            print_man_flag(flag);
    }
    printf(".SH EXIT STATUS\n0 on success, and 1 when a shader or the call is wrong.\n"
           ".SH EXAMPLES\n.nf\n");
    print_escaped(examples, "-", "\\");
    printf(".fi\n");
}

static void print_bash(void) {
    printf("_krait() {\n    local words=\n    case $3 in\n");
    for (const Flag *flag = flags; flag->name; flag++) {
        if (!flag->choices)
            continue;
        printf("    %s) words='", flag->name);
        print_choices(flag, " ");
        printf("' ;;\n");
    }
    printf("    *) [[ $2 != -* ]] || words='");
    for (const Flag *flag = flags; flag->name; flag++)
        printf(" %s", flag->name);
    printf("' ;;\n    esac\n    COMPREPLY=($(compgen -W \"$words\" -- \"$2\"))\n}\n"
           "complete -o default -F _krait krait\n");
}

static void print_zsh(void) {
    printf("#compdef krait\n_arguments");
    for (const Flag *flag = flags; flag->name; flag++) {
        printf(" \\\n    '*%s%s[", flag->name, flag->placeholder ? "=" : "");
        print_escaped(flag->help ? flag->help : "", "'", "'\\'");
        printf(flag->placeholder ? "]:value:%s" : "]", flag->choices ? "(" : "_files");
        print_choices(flag, " ");
        printf(flag->choices ? ")'" : "'");
    }
    printf(" \\\n    '*:file:_files'\n");
}

static void print_fish(void) {
    for (const Flag *flag = flags; flag->name; flag++) {
        printf("complete -c krait -l %s", flag->name + 2);
        if (flag->short_name)
            printf(" -s %s", flag->short_name + 1);
        printf(" -d '");
        print_escaped(flag->help ? flag->help : "", "'", "\\");
        printf(flag->placeholder ? "' %s" : "'", flag->choices ? "-x -a '" : "-r");
        print_choices(flag, " ");
        printf(flag->choices ? "'\n" : "\n");
    }
}

static void print_schema_value(const Flag *flag) {
    printf("{\"type\": %s",
           flag->placeholder ? "[\"string\", \"number\", \"boolean\"]" : "\"boolean\"");
    if (flag->choices) {
        printf(", \"examples\": [\"");
        print_choices(flag, "\", \"");
        printf("\"]");
    }
    printf("}");
}

void print_config_schema(void) {
    printf("{\n  \"$schema\": \"https://json-schema.org/draft/2020-12/schema\",\n"
           "  \"title\": \"Options for krait\",\n  \"type\": \"object\",\n"
           "  \"properties\": {\n    \"$schema\": {\"type\": \"string\"}");
    for (const Flag *flag = flags; flag->name; flag++) {
        if (flag->is_call)
            continue;
        printf(",\n    \"%s\": {\"description\": \"%s\", \"anyOf\": [", flag->name + 2,
               flag->help ? flag->help : "As in naga-cli");
        print_schema_value(flag);
        if (flag->repeats) {
            printf(", {\"type\": \"object\"}, {\"type\": \"array\", \"items\": ");
            print_schema_value(flag);
            printf("}");
        }
        printf("]}");
    }
    printf("\n  }\n}\n");
}

void print_document(Document document) {
    static void (*const printers[])(void) = {[MAN_PAGE] = print_man_page,
                                             [BASH_COMPLETIONS] = print_bash,
                                             [ZSH_COMPLETIONS] = print_zsh,
                                             [FISH_COMPLETIONS] = print_fish};
    printers[document]();
}
