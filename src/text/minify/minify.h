// Minified text, for every dialect.
//
// The printer writes its usual text, but with the shortest numbers, and with a hole for each name
// that no host binds by. In WGSL, each type and constant is a hole too, in case it is common enough
// to get a name. At the end the commonest get the shortest names, and the needless blanks go.
#ifndef KRAIT_TEXT_MINIFY_MINIFY_H
#define KRAIT_TEXT_MINIFY_MINIFY_H

#include "text/printer.h"

// ---- holes.c ----

// Sets the printer's `minifier`, and decides which names stay. Without an entry point the module is
// a library, and all of its do.
void start_minifying(Printer *p);

// For something at module scope whose name means nothing to a host. It works without minifying too.
Identifier claim_inner_name(Printer *p, Name wanted);

// NULL if the structure's members keep their names.
const Identifier *member_placeholders(Printer *p, Type type);

// Has the type, those in it, and their members keep their names.
void keep_type_names(Printer *p, Type type);

void begin_minified_function(Printer *p);

// It is in scope until `p->claims.count` falls below what this leaves.
Identifier local_placeholder(Printer *p);

void put_placeholder(Printer *p, Identifier placeholder);

// Around a type or a constant that could have a name. `phrase` is what the first returned.
uint32_t begin_phrase(Printer *p);
void end_phrase(Printer *p, uint32_t phrase, bool is_type);

// ---- numbers.c ----

// One that is finite. `is_typed`: its place has TYPES_NUMBERS.
void put_short_number(Printer *p, Type scalar, uint64_t bits, bool is_typed);

// ---- minify.c ----

// Makes the result's text from the printer's sections, and replaces the placeholders among the
// names of variables.
void minify_text(Printer *p, krait_result *result);

#endif
