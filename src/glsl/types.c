// Reading types (GLSL 4.1), and naming them.
#include "glsl/builtins.h"

StructFacts *glsl_facts(Parser *p, Type type) {
    uint32_t index = type - FIRST_TABLE_TYPE;
    while (p->facts.count <= index)
        ARRAY_PUSH(p->context, &p->facts, (StructFacts){0});
    return &p->facts.items[index];
}

bool glsl_is_reference(const Parser *p, Type type) {
    return type - FIRST_TABLE_TYPE < p->facts.count &&
           p->facts.items[type - FIRST_TABLE_TYPE].is_reference;
}

Type glsl_innermost(const Module *module, Type type) {
    while (kind_of(module, type) == KIND_ARRAY)
        type = type_info(module, type)->element;
    return type;
}

bool glsl_starts_type(const Parser *p, Token token) {
    if (!is_identifier(token.kind))
        return token.kind == TOKEN_TYPE || token.kind == TOKEN_STRUCT;
    const Symbol *symbol = symbol_of(p, token.value);
    return symbol ? symbol->kind == SYMBOL_TYPE : token.kind >= TOKEN_OPAQUE_TYPE;
}

// ---- Arrays ----

static uint32_t checked_length(Parser *p, Value length, uint32_t at) {
    if (!length || !is_scalar(type_of(&p->b, length)) ||
        !is_made_of(type_of(&p->b, length), INTEGERS))
        REFUSE(p, at, "the size of an array must be a constant integer");
    int64_t count = constant_integer(p->module, length);
    if (count <= 0 || count > INT32_MAX)
        REFUSE(p, at, "the size of an array must be from 1 to %d, not %lld", INT32_MAX,
               (long long)count);
    return (uint32_t)count;
}

Type glsl_parse_dimensions(Parser *p, Type element, bool keeps_override) {
    uint32_t at = p->next->at;
    if (!accept_token(p, TOKEN_LEFT_BRACKET))
        return element;
    if (element == TYPE_VOID || element == TYPE_RAY_QUERY)
        REFUSE(p, at, "there are no arrays of %s", glsl_type_text(p, element));
    uint32_t count = 0;
    OverrideId count_override = 0;
    if (p->next->kind != TOKEN_RIGHT_BRACKET) {
        Value start = p->b.count;
        Operand size = glsl_parse_assignment(p);
        Value length = value_of(p, size);
        if (keeps_override && (size.type == TYPE_I32 || size.type == TYPE_U32))
            count_override = glsl_extract_override(p, start, length, size.at);
        if (!count_override)
            count = checked_length(p, glsl_settle(p, start, length), size.at);
    }
    expect_token(p, TOKEN_RIGHT_BRACKET);
    enter_nesting(p);
    element = glsl_parse_dimensions(p, element, false);
    p->depth--;
    return array_type_with(p->module, element, count, count_override, 0, at);
}

Type glsl_sized_like(Parser *p, Type type, Type model) {
    TypeInfo info = *type_info(p->module, type);
    if (!(info.flags & HAS_RUNTIME_SIZE) || kind_of(p->module, model) != KIND_ARRAY)
        return type;
    uint32_t count = info.count ? info.count : type_info(p->module, model)->count;
    Type element = glsl_sized_like(p, info.element, type_info(p->module, model)->element);
    return array_type(p->module, element, count, p->b.at);
}

// ---- Structures ----

static void add_member(Parser *p, uint32_t first, Member member) {
    if (member.type == TYPE_VOID || member.type == TYPE_RAY_QUERY)
        REFUSE(p, member.at, "a member cannot be %s", glsl_type_text(p, member.type));
    if (p->members.count - first == MOST_MEMBERS)
        REFUSE(p, member.at, "there can be at most %d members", MOST_MEMBERS);
    ARRAY_PUSH(p->context, &p->members, member);
}

// Each name is marked in its own record, for just as long as this takes.
static void check_distinct_members(Parser *p, MemberList list) {
    const uint32_t mark = 1U << 31;
    NameRecord *names = p->module->names.records.items;
    const Member *repeated = list.members;
    for (; repeated < list.members + list.count && names[repeated->name].binding < mark; repeated++)
        names[repeated->name].binding += mark;
    for (const Member *member = list.members; member < repeated; member++)
        names[member->name].binding -= mark;
    if (repeated < list.members + list.count)
        REFUSE(p, repeated->at, "there is already a member '%s'",
               name_text(p->module, repeated->name));
}

// '{' (qualifiers type (name dimensions) % ',' ';')+ '}'
MemberList glsl_parse_members(Parser *p, bool is_block) {
    uint32_t first = p->members.count;
    enter_nesting(p);
    expect_token(p, TOKEN_LEFT_BRACE);
    do {
        Qualifiers qualifiers;
        glsl_parse_qualifiers(p, &qualifiers);
        if (!is_block)
            allow_qualifiers(p, &qualifiers, 0, 0, "a member of a structure");
        Type type = glsl_parse_type(p);
        do {
            Token name = expect_identifier(p);
            add_member(p, first,
                       (Member){name.value, glsl_parse_dimensions(p, type, false), name.at});
            if (is_block)
                ARRAY_PUSH(p->context, &p->member_qualifiers, qualifiers);
            else if (type_has(p->module, ARRAY_LAST(&p->members).type, HAS_RUNTIME_SIZE))
                REFUSE(p, name.at, "an array in a structure needs a size");
        } while (accept_token(p, TOKEN_COMMA));
        expect_token(p, TOKEN_SEMICOLON);
    } while (!accept_token(p, TOKEN_RIGHT_BRACE));
    p->depth--;
    MemberList list = {p->members.items + first, p->member_qualifiers.items,
                       p->members.count - first};
    p->members.count = first;
    p->member_qualifiers.count -= is_block ? list.count : 0;
    check_distinct_members(p, list);
    return list;
}

static bool is_same_interface(Interface a, Interface b) {
    return a.flags == b.flags && a.location == b.location && a.component == b.component &&
           a.interpolation == b.interpolation && a.sampling == b.sampling;
}

static bool is_same_struct(const TypeInfo *a, const TypeInfo *b) {
    bool is_same =
        a->kind == KIND_STRUCT && a->name == b->name && a->count == b->count && a->size == b->size;
    for (uint32_t i = 0; is_same && i < a->count; i++) {
        const Member *first = &a->members[i];
        const Member *second = &b->members[i];
        is_same = first->name == second->name && first->type == second->type &&
                  first->offset == second->offset &&
                  first->matrix_stride == second->matrix_stride &&
                  first->is_row_major == second->is_row_major &&
                  is_same_interface(first->interface, second->interface);
    }
    return is_same;
}

Type glsl_share_struct(Parser *p, Type type) {
    if (!p->is_program)
        return type;
    const TypeInfo *info = type_info(p->module, type);
    uint64_t key = mix_hash(0, key_pair(info->name, info->size));
    for (const Member *member = info->members; member < info->members + info->count; member++) {
        Interface own = member->interface;
        key = mix_hash(key, key_pair(member->name, member->type));
        key = mix_hash(key, key_pair(member->offset + member->is_row_major, own.location));
        key = mix_hash(key, key_pair(member->matrix_stride, own.flags | own.component << 8 |
                                                                own.interpolation << 16 |
                                                                (uint32_t)own.sampling << 24));
    }
    Type *earlier = glsl_note(p, NOTE_STRUCT, key);
    if (!*earlier)
        *earlier = type;
    bool is_shared =
        *earlier < p->shader.first_type && is_same_struct(type_info(p->module, *earlier), info);
    return is_shared ? *earlier : type;
}

Type glsl_struct_type(Parser *p, Name name, MemberList list) {
    Member *members = copy_bytes(p->context, list.members, list.count * sizeof(Member));
    return glsl_share_struct(p, struct_type(p->module, name, members, list.count));
}

// 'struct' name? members
static Type parse_struct(Parser *p) {
    bool has_name = p->next->kind != TOKEN_LEFT_BRACE;
    Token name = has_name ? expect_identifier(p)
                          : make_token(TOKEN_NAME, intern_string(p->module, "Unnamed"), 0);
    Type type = glsl_struct_type(p, name.value, glsl_parse_members(p, false));
    if (has_name)
        glsl_declare(p, name, SYMBOL_TYPE, type, 0);
    return type;
}

// ---- Any type ----

static Type opaque_type(Parser *p, Token word) {
    uint32_t value = word_value(p->module, word.value);
    if (!value)
        REFUSE(p, word.at, "%s is not supported: neither Vulkan nor WebGPU has it",
               glsl_token_text(p->module, word));
    Texture texture = {(uint8_t)(value >> 8 & 15), (uint8_t)(value >> 12)};
    texture.access = texture.flags & TEXTURE_STORAGE ? ACCESS_READ_WRITE : ACCESS_NONE;
    return texture_type(p->module, value & 0xFF, texture);
}

static Type parse_named_type(Parser *p) {
    Token token = *p->next;
    if (!glsl_starts_type(p, token)) {
        if (is_identifier(token.kind) && !symbol_of(p, token.value))
            glsl_refuse_undeclared(p, token);
        glsl_expected(p, "a type");
    }
    p->next++;
    switch (meaning_of(p, token)) {
    case TOKEN_STRUCT: return parse_struct(p);
    case TOKEN_NAME: return symbol_of(p, token.value)->type;
    case TOKEN_OPAQUE_TYPE: return opaque_type(p, token);
    default: break;
    }
    Type type = word_value(p->module, token.value);
    if (type == TYPE_RAY_QUERY ||
        (type == TYPE_ACCELERATION_STRUCTURE && p->shader.stage < KRAIT_RAY_GENERATION))
        note_ray_queries(p->module);
    return type ? type : glsl_parse_matrix_type(p);
}

Type glsl_parse_type(Parser *p) {
    Type type =
        p->next->kind == TOKEN_TYPE ? word_value(p->module, p->next++->value) : parse_named_type(p);
    return p->next->kind == TOKEN_LEFT_BRACKET ? glsl_parse_dimensions(p, type, false) : type;
}

const char *glsl_type_text(const Parser *p, Type type) {
    const char *sizes = "";
    const TypeInfo *info = type_info(p->module, type);
    for (; info->kind == KIND_ARRAY; info = type_info(p->module, type = info->element))
        sizes = info->count ? format_text(p->context, "%s[%u]", sizes, info->count)
                            : format_text(p->context, "%s[]", sizes);
    const char *name = info->kind == KIND_STRUCT ? name_text(p->module, info->name) : NULL;
    bool is_texture = info->kind == KIND_TEXTURE;
    uint32_t value =
        is_texture ? OPAQUE(info->element, info->texture.dimension, info->texture.flags) : type;
    for (const Word *word = glsl_words->words;
         !name && word < glsl_words->words + glsl_words->count; word++)
        if (word->value == value &&
            (is_texture ? word->kind == TOKEN_OPAQUE_TYPE
                        : word->kind == TOKEN_TYPE || word->kind == TOKEN_LATER_TYPE))
            name = glsl_words->text + word->offset;
    return format_text(p->context, "%s%s", name ? name : type_name(p->module, type), sizes);
}
