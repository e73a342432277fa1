// Structure declarations (WGSL #struct-types).
#include "wgsl/parser.h"

enum { MOST_MEMBERS = 16383 };

static void check_member_type(const Parser *p, const Member *member, const Token *start) {
    Type type = member->type;
    const TypeInfo *info = type_info(p->module, type);
    uint32_t allowed = HAS_ATOMIC | (info->kind == KIND_ARRAY ? HAS_RUNTIME_SIZE : 0);
    if (member->interface.builtin == BUILTIN_VERTICES ||
        member->interface.builtin == BUILTIN_PRIMITIVES)
        allowed = HAS_OVERRIDE_SIZE;
    if (info->flags & NOT_CONSTRUCTIBLE & ~allowed)
        refuse_unconstructible(p, type, "a member", span_from(p, start));
}

static void set_layout(const Parser *p, Member *member, const Attributes *attributes) {
    const TypeInfo *info = type_info(p->module, member->type);
    if (has_attribute(attributes, ATTRIBUTE_ALIGN)) {
        member->alignment = attributes->numbers[ATTRIBUTE_ALIGN];
        if (member->alignment < info->alignment)
            fail(p->context, token_span(attributes->names[ATTRIBUTE_ALIGN]),
                 "%s must be aligned to at least %u bytes, not %u",
                 type_name(p->module, member->type), info->alignment, member->alignment);
    }
    if (has_attribute(attributes, ATTRIBUTE_SIZE)) {
        Span span = token_span(attributes->names[ATTRIBUTE_SIZE]);
        member->size = attributes->numbers[ATTRIBUTE_SIZE];
        if (info->flags & HAS_RUNTIME_SIZE)
            fail(p->context, span, "'@size' cannot be put on an array with no length");
        if (member->size < info->size)
            fail(p->context, span, "%s takes %u bytes, so its '@size' cannot be %u",
                 type_name(p->module, member->type), info->size, member->size);
    }
}

// member: attribute* name ':' type
static void parse_member(Parser *p, Member *member, uint32_t name_set) {
    enum {
        ALLOWED = INTERFACE_ATTRIBUTES | ATTRIBUTE_BIT(ATTRIBUTE_BLEND_SRC) |
                  ATTRIBUTE_BIT(ATTRIBUTE_ALIGN) | ATTRIBUTE_BIT(ATTRIBUTE_SIZE)
    };
    Attributes attributes;
    parse_attributes(p, &attributes, ALLOWED, "a member");
    const Token *name = expect_token(p, TOKEN_NAME, "the name of a member");
    const Token *start = expect_token(p, TOKEN_COLON, "':' and a type") + 1;
    *member = (Member){name->payload, .at = name->at};
    member->type = parse_type(p);
    member->interface = attributes.interface;
    check_member_type(p, member, start);
    if (attributes.present) {
        set_layout(p, member, &attributes);
        check_interface_attributes(p, &attributes, member->type);
    }
    uint32_t earlier = find_earlier(p, name_set, member->name, member->at);
    if (earlier != NOWHERE) {
        report(p->context, KRAIT_ERROR, token_span(name), "two members are named '%s'",
               token_text(p, name));
        note_first(p, earlier);
    }
}

// struct: 'struct' name '{' (member ',')* member? '}'
Type parse_struct(Parser *p) {
    enum { FEWEST_MEMBER_TOKENS = 4 };
    p->token++;
    const Token *name = expect_token(p, TOKEN_NAME, "a name");
    const Token *brace = expect_token(p, TOKEN_OPEN_BRACE, "'{'");
    if (next_is(p, TOKEN_CLOSE_BRACE))
        fail(p->context, token_span(name), "a structure must have at least one member");
    size_t room = brace->payload / FEWEST_MEMBER_TOKENS + 1;
    Member *members = ALLOCATE(p->context, Member, room);
    uint32_t count = 0;
    uint32_t name_set = new_set(p);
    do {
        if (count && type_has(p->module, members[count - 1].type, HAS_RUNTIME_SIZE))
            fail(p->context, span_at(members[count - 1].at),
                 "an array with no length must be the last member");
        parse_member(p, &members[count++], name_set);
    } while (list_goes_on(p, TOKEN_CLOSE_BRACE));
    shrink_allocation(p->context, members, room * sizeof(Member), count * sizeof(Member));
    if (next_is(p, TOKEN_SEMICOLON))
        fail(p->context, token_span(p->token), "members are separated by ',', not ';'");
    expect_token(p, TOKEN_CLOSE_BRACE, "',' or '}'");
    if (count > MOST_MEMBERS)
        fail(p->context, token_span(name), "this has more than the limit of %d members",
             MOST_MEMBERS);
    check_member_locations(p, members, count);
    return struct_type(p->module, name->payload, members, count);
}
