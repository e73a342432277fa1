// Gives everything a name that the target accepts: the author's, wherever it can.
//
// No name ever hides another, so the targets' rules of scope do not matter. One that is reserved
// or in use gets a number: `color_1`. Names that we make never equal one that the author chose,
// and temporaries, `_1`, have a form that no other name is allowed.
#include "base/digits.h"
#include "base/scan.h"
#include "text/internal.h"
#include "text/minify/minify.h"

enum {
    IS_CHECKED = 1 << 0,
    IS_TAKEN = 1 << 1,
    BARS_MEMBERS = 1 << 2,
    IS_MALFORMED = 1 << 3,
    IS_ONLY_LOCAL = 1 << 4,
    ALL_FLAGS = 31
};

enum { LONGEST_NAME = 200 }; // GLSL ES allows 1,024 characters, and WebGL 1 had 256.

struct NameUse {
    uint32_t flags : 5;
    uint32_t is_member : 1;
    uint32_t number : 26; // The last that was added to it.
    Name repaired;        // What stands for it if it is malformed, once that is known.
    Type member_of;       // The last structure with such a member.
};

struct Claim {
    Name name, stem;
    uint32_t previous_number; // The stem's.
};

static const NameRecord *record_of(const Printer *p, Name name) {
    return &p->module->names.records.items[name];
}

static void cover_new_names(Printer *p) {
    uint32_t more = p->module->names.records.count - p->name_uses.count;
    ARRAY_RESERVE(p->module->context, &p->name_uses, more + 8);
    memset(p->name_uses.items + p->name_uses.count, 0, more * sizeof(NameUse));
    p->name_uses.count += more;
}

void start_naming(Printer *p) {
    p->first_made_name = p->module->names.records.count;
    cover_new_names(p);
}

// ---- What a target accepts ----

// C++ keeps `__` and `_X` for itself, GLSL `__`, and we `_1`.
static bool has_usable_start(const char *text, uint32_t length, bool is_c_like) {
    if (text[0] != '_')
        return length && !is_digit(text[0]);
    uint32_t digits_end = 1;
    while (digits_end < length && is_digit(text[digits_end]))
        digits_end++;
    return digits_end < length && text[1] != '_' &&
           !(is_c_like && text[1] >= 'A' && text[1] <= 'Z');
}

// Sixteen at a time, with one in common so that no `__` is cut.
static bool has_usable_characters(const NameRecord *record, bool is_c_like) {
    uint32_t faults = 0;
    for (uint32_t i = 0; i < record->length; i += 15) {
        uint64_t low = load_little_endian(record->text + i);
        uint64_t high = load_little_endian(record->text + smaller_of(i + 8, record->length));
        uint32_t underscores = mark_halves(low, high, are_underscores) * is_c_like;
        faults |=
            (~mark_halves(low, high, are_name_characters) | (underscores & underscores << 1)) &
            ((1U << smaller_of(record->length - i, 16)) - 1);
    }
    return !faults;
}

static bool is_well_formed(const Printer *p, const NameRecord *record) {
    const Dialect *dialect = p->dialect;
    const char *text = record->text;
    if (!has_usable_start(text, record->length, dialect->is_c_like))
        return false;
    if (!dialect->is_c_like && p->module->language == KRAIT_WGSL)
        return true;
    if (record->length > LONGEST_NAME)
        return false;
    if (!has_usable_characters(record, dialect->is_c_like))
        return false;
    return !dialect->refuses_name || !dialect->refuses_name(record);
}

static uint32_t check_name(const Printer *p, Name name) {
    const NameRecord *record = record_of(p, name);
    uint32_t index =
        UNLIKELY(may_be_word(p->dialect->words, record)) ? find_word(p->dialect->words, record) : 0;
    if (!index)
        return is_well_formed(p, record) ? IS_CHECKED : IS_CHECKED | IS_MALFORMED;
    const Word *word = &p->dialect->words->words[index];
    if (word->kind == RESERVED)
        return IS_CHECKED | IS_TAKEN | BARS_MEMBERS;
    if (word->value ? has_op(&p->ops, (Op)word->value) : word->kind == PREDECLARED)
        return IS_CHECKED | IS_TAKEN;
    return word->kind == SHADOWABLE ? IS_CHECKED | IS_ONLY_LOCAL : IS_CHECKED;
}

static ALWAYS_INLINE NameUse *use_of(Printer *p, Name name) {
    if (UNLIKELY(name >= p->name_uses.count))
        cover_new_names(p);
    NameUse *use = &p->name_uses.items[name];
    if (!use->flags)
        use->flags = check_name(p, name) & ALL_FLAGS;
    return use;
}

// Writes a character beyond ASCII as "u3B8", and returns the bytes that it had.
static uint32_t spell_character(const char *text, uint32_t length, char **cursor) {
    uint32_t lead = (uint8_t)text[0];
    uint32_t count = smaller_of(2U + (lead >= 0xE0) + (lead >= 0xF0), length);
    uint32_t code = lead & 0x7FU >> count;
    for (uint32_t i = 1; i < count; i++)
        code = code << 6 | ((uint8_t)text[i] & 0x3F);
    *(*cursor)++ = 'u';
    for (int shift = 20; shift >= 0; shift -= 4)
        if (code >> shift)
            *(*cursor)++ = "0123456789ABCDEF"[code >> shift & 15];
    return count;
}

// glslang names a function "blur(vf2;f1;", and DXC a structure "type.Light".
NEVER_INLINE static Name repair_name(Printer *p, Name name) {
    enum { PREFIX = 2, ROOM = 32 };
    NameRecord record = *record_of(p, name);
    char buffer[LONGEST_NAME] = "v_";
    char *text = buffer + PREFIX;
    char *cursor = text;
    for (uint32_t i = 0; i < record.length && cursor < buffer + LONGEST_NAME - ROOM;) {
        char character = record.text[i];
        if (character == '(' && i)
            break;
        if ((uint8_t)character >= 0xC0) {
            i += spell_character(record.text + i, record.length - i, &cursor);
            continue;
        }
        // Other characters become one `_`. The prefix keeps that from coming first.
        char kept = (char)('_' ^ ((character ^ '_') & -is_name_character(character)));
        *cursor = kept;
        cursor += (kept != '_') | (cursor[-1] != '_');
        i++;
    }
    cursor -= cursor > text && cursor[-1] == '_';
    uint32_t length = (uint32_t)(cursor - text);
    if (!length)
        return intern_string(p->module, "unnamed");
    record = describe_name(text, length);
    if (is_digit(*text) || (p->dialect->refuses_name && p->dialect->refuses_name(&record)))
        text = buffer;
    return intern_text(p->module->context, &p->module->names, text, (size_t)(cursor - text));
}

static Name acceptable_name(Printer *p, Name wanted) {
    NameUse *use = use_of(p, wanted);
    if (UNLIKELY(use->flags & IS_MALFORMED) && !use->repaired)
        use->repaired = repair_name(p, wanted);
    return use->repaired ? use->repaired : wanted;
}

// Zero if the author has that name too.
static Name numbered_name(Printer *p, Name stem, uint32_t number) {
    char text[LONGEST_NAME + MOST_NUMBER_LENGTH];
    const NameRecord *record = record_of(p, stem);
    if (record->length > LONGEST_NAME - 12)
        record = record_of(p, repair_name(p, stem));
    memcpy(text, record->text, record->length);
    char *cursor = text + record->length;
    cursor -= cursor[-1] == '_';
    *cursor++ = '_';
    cursor = write_digits(cursor, number);
    Name name = intern_text(p->module->context, &p->module->names, text, (size_t)(cursor - text));
    return name < p->first_made_name ? 0 : acceptable_name(p, name);
}

// ---- Claiming ----

NEVER_INLINE static Claim find_other_name(Printer *p, Name wanted, uint32_t obstacles) {
    Name stem = acceptable_name(p, wanted);
    Claim claim = {stem, stem, use_of(p, stem)->number};
    for (; !claim.name || (use_of(p, claim.name)->flags & obstacles); obstacles = IS_TAKEN)
        claim.name = numbered_name(p, stem, ++p->name_uses.items[stem].number);
    return claim;
}

static ALWAYS_INLINE Claim claim_name(Printer *p, Name wanted, uint32_t obstacles) {
    Claim claim = {wanted, wanted};
    if (UNLIKELY(use_of(p, wanted)->flags & (obstacles | IS_MALFORMED)))
        claim = find_other_name(p, wanted, obstacles);
    p->name_uses.items[claim.name].flags |= IS_TAKEN;
    return claim;
}

Name claim_global_name(Printer *p, Name wanted) {
    return claim_name(p, wanted, IS_TAKEN | IS_ONLY_LOCAL).name;
}

Identifier new_temporary(Printer *p) {
    return p->minifier ? local_placeholder(p) : ++p->temporary_count | TEMPORARY_BIT;
}

Identifier claim_local_name(Printer *p, Name wanted) {
    if (!wanted || p->minifier)
        return new_temporary(p);
    Claim claim = claim_name(p, wanted, IS_TAKEN);
    ARRAY_PUSH(p->module->context, &p->claims, claim);
    return claim.name;
}

void release_names(Printer *p, uint32_t scope) {
    NameUse *uses = p->name_uses.items;
    for (uint32_t i = p->minifier ? 0 : p->claims.count; i > scope; i--) {
        const Claim *claim = &p->claims.items[i - 1];
        uses[claim->name].flags &= ALL_FLAGS & ~IS_TAKEN;
        if (claim->name != claim->stem)
            uses[claim->stem].number = claim->previous_number & 0x3FFFFFF;
    }
    p->claims.count = scope;
}

bool is_name_in_use(const Printer *p, Name name) {
    return name < p->name_uses.count && (p->name_uses.items[name].flags & IS_TAKEN);
}

void reserve_name(Printer *p, const char *text) {
    use_of(p, intern_string(p->module, text))->flags |= IS_TAKEN | BARS_MEMBERS;
}

// ---- Module scope ----

static void name_once(Printer *p, Identifier *name, Name wanted, const char *otherwise,
                      bool is_bound) {
    if (*name)
        return;
    wanted = wanted ? wanted : intern_string(p->module, otherwise);
    *name = is_bound ? claim_global_name(p, wanted) : claim_inner_name(p, wanted);
}

Identifier override_name(Printer *p, OverrideId id) {
    const Override *override = override_at(p->module, id);
    // An expression that is only another override needs no name of its own.
    const Function *initializer = function_at(p->module, override->initializer);
    if (!override->name && !override->has_id && initializer->count == 3 &&
        initializer->code[1].op == OP_OVERRIDE &&
        override_at(p->module, initializer->code[1].detail)->name)
        return override_name(p, initializer->code[1].detail);
    name_once(p, &p->override_names[id], override->name, override->has_id ? "setting" : "derived",
              override->name && (!override->has_id || p->dialect->is_c_like));
    return p->override_names[id];
}

static void name_functions(Printer *p, bool entry_points) {
    const Module *module = p->module;
    for (uint32_t i = 0; i < module->order.count; i++) {
        FunctionId id = module->order.items[i];
        const Function *function = function_at(module, id);
        if ((function->stage != KRAIT_NO_STAGE) == entry_points)
            name_once(p, &p->function_names[id], function->name, "routine", entry_points);
    }
}

// In C++, a member that has a type's name hides that type from the members after it.
static void keep_members_from_type_names(Printer *p) {
    for (uint32_t i = 0; i < p->module->types.count; i++) {
        const TypeInfo *info = &p->module->types.items[i];
        if (info->kind == KIND_STRUCT && info->name &&
            (!p->renames_module_scope || type_use(p, FIRST_TABLE_TYPE + i)->keeps_names))
            use_of(p, acceptable_name(p, info->name))->flags |= BARS_MEMBERS;
    }
}

// Lowerings leave structures that nothing uses, so one is named only when it is printed.
Identifier name_structure(Printer *p, Type type) {
    Name wanted = type_info(p->module, type)->name;
    wanted = wanted ? wanted : intern_string(p->module, "Structure");
    if (p->renames_module_scope && !type_use(p, type)->keeps_names)
        return claim_inner_name(p, wanted);
    Name name = claim_global_name(p, wanted);
    if (!p->dialect->is_c_like)
        return name;
    while (use_of(p, name)->is_member)
        name = claim_global_name(p, wanted);
    use_of(p, name)->flags |= BARS_MEMBERS;
    return name;
}

// An imported module's stage variables have become parameters, which will want their names. Only
// GLSL output has such variables again.
static bool is_superseded(const Printer *p, const Global *global) {
    Space space = space_of(global->pointer);
    return (space == SPACE_INPUT || space == SPACE_OUTPUT) && p->module->language != KRAIT_WGSL &&
           p->options->target != KRAIT_GLSL;
}

static void name_variable(Printer *p, GlobalId id) {
    const Global *global = global_at(p->module, id);
    if (p->dialect->hands_globals_down && global->name && !p->renames_module_scope)
        p->global_names[id] = claim_name(p, global->name, IS_TAKEN).name;
    name_once(p, &p->global_names[id], global->name, "global",
              p->dialect->is_c_like && space_of(global->pointer) > SPACE_WORKGROUP);
}

// The names that a host refers to come first.
void name_module(Printer *p) {
    const Module *module = p->module;
    name_functions(p, true);
    for (OverrideId id = 1; !p->dialect->is_c_like && id < module->overrides.count; id++)
        if (override_at(module, id)->name || override_at(module, id)->has_id)
            override_name(p, id);
    for (GlobalId id = 1; id < module->globals.count; id++)
        if (!is_superseded(p, global_at(module, id)))
            name_variable(p, id);
    if (p->dialect->is_c_like)
        keep_members_from_type_names(p);
    name_functions(p, false);
}

static ALWAYS_INLINE bool suits_member(Printer *p, Name name, Type type) {
    const NameUse *use = use_of(p, name);
    return name && !(use->flags & (BARS_MEMBERS | IS_MALFORMED)) && use->member_of != type;
}

NEVER_INLINE static Name rename_member(Printer *p, Name wanted, Type type, uint32_t index) {
    Name stem = wanted ? acceptable_name(p, wanted) : intern_string(p->module, "member");
    Name name = wanted ? stem : 0;
    // A name that others share goes by its index, which keeps the search short.
    uint32_t number = wanted && use_of(p, stem)->member_of != type ? 1 : index;
    while (!suits_member(p, name, type))
        name = numbered_name(p, stem, number++);
    use_of(p, stem)->member_of = type;
    return name;
}

const Identifier *name_members(Printer *p, Type type) {
    const Identifier *placeholders = p->renames_module_scope ? member_placeholders(p, type) : NULL;
    if (placeholders)
        return placeholders;
    const TypeInfo *info = type_info(p->module, type);
    Name *names = ALLOCATE(p->module->context, Name, info->count);
    for (uint32_t i = 0; i < info->count; i++) {
        Name name = info->members[i].name;
        if (UNLIKELY(!suits_member(p, name, type)))
            name = rename_member(p, name, type, i);
        p->name_uses.items[name].member_of = type;
        p->name_uses.items[name].is_member = true;
        names[i] = name;
    }
    return names;
}
