// Interface blocks (GLSL 4.3.9), and the buffer references that are declared like them.
#include "glsl/parser.h"

#include <stdlib.h>

enum { DEFAULT_REFERENCE_ALIGNMENT = 16 };

typedef struct InterfaceBlock {
    Qualifiers *qualifiers;
    Token name;
    MemberList list;
    Type type, stored; // In GLSL, and in the IR.
    uint32_t end;
} InterfaceBlock;

// ---- Blocks in memory ----

static void check_memory_member(Parser *p, const InterfaceBlock *block, uint32_t index) {
    const Member *member = &block->list.members[index];
    bool is_buffer = block->qualifiers->words & WORD_BUFFER;
    allow_qualifiers(p, &block->list.qualifiers[index],
                     is_buffer ? WORD_BUFFER | MEMORY_WORDS : WORD_UNIFORM,
                     (MEMORY_LAYOUTS & ~LAYOUT_BIT(LAYOUT_PACKING)) | LAYOUT_BIT(LAYOUT_OFFSET),
                     "a member of this block");
    if (type_has(p->module, member->type, HAS_HANDLE))
        REFUSE(p, member->at, "a block cannot hold %s", glsl_type_text(p, member->type));
    bool may_be_unsized =
        is_buffer && index + 1 == block->list.count && is_unsized(p->module, member->type);
    if (type_has(p->module,
                 may_be_unsized ? type_info(p->module, member->type)->element : member->type,
                 HAS_RUNTIME_SIZE))
        REFUSE(p, member->at, "only the last member of a buffer can be an array without a size");
}

static uint64_t end_of_member(const Module *module, const Member *member) {
    if (is_unsized(module, member->type))
        return UINT64_MAX;
    return (uint64_t)member->offset +
           (member->size ? member->size : type_info(module, member->type)->size);
}

static int compare_offsets(const void *first, const void *second) {
    const Member *a = first;
    const Member *b = second;
    if (a->offset != b->offset)
        return a->offset < b->offset ? -1 : 1;
    return (a->at > b->at) - (a->at < b->at);
}

// Vulkan lets offsets come in any order.
COLD static void check_no_overlap(Parser *p, const Member *members, uint32_t count) {
    Member *sorted = copy_bytes(p->context, members, count * sizeof(Member));
    qsort(sorted, count, sizeof(Member), compare_offsets);
    for (const Member *member = sorted + 1; member < sorted + count; member++) {
        const Member *later = member->at < member[-1].at ? member - 1 : member;
        const Member *other = later == member ? member - 1 : member;
        if (member->offset < end_of_member(p->module, member - 1))
            REFUSE(p, later->at, "'%s' overlaps '%s'", name_text(p->module, later->name),
                   name_text(p->module, other->name));
    }
}

static void lay_out_block(Parser *p, InterfaceBlock *block) {
    Member *declared = block->list.members;
    uint32_t count = block->list.count;
    Member *members = copy_bytes(p->context, declared, count * sizeof(Member));
    uint32_t next = 0;
    uint32_t alignment = 1;
    uint32_t shared_words = WORD_READONLY;
    bool has_own_types = false;
    bool is_in_order = true;
    for (uint32_t i = 0; i < count; i++) {
        Qualifiers *own = &block->list.qualifiers[i];
        check_memory_member(p, block, i);
        glsl_inherit_layouts(own, block->qualifiers, MEMORY_LAYOUTS);
        alignment = larger_of(alignment, glsl_place_member(p, &members[i], own, &next));
        is_in_order &= members[i].offset >= block->end;
        block->end = larger_of(block->end, next);
        has_own_types |= members[i].type != declared[i].type;
        shared_words &= own->words;
        block->qualifiers->words |= own->words & (WORD_COHERENT | WORD_VOLATILE);
    }
    if (!is_in_order)
        check_no_overlap(p, members, count);
    block->qualifiers->words |= shared_words;
    Type stored = struct_type_at_offsets(p->module, block->name.value, members, count,
                                         (uint32_t)round_up(block->end, alignment));
    block->type = block->stored = glsl_share_struct(p, stored);
    if (has_own_types)
        block->type = glsl_struct_type(p, block->name.value, block->list);
}

static void read_memory_block(Parser *p, InterfaceBlock *block) {
    Qualifiers *qualifiers = block->qualifiers;
    bool is_buffer = qualifiers->words & WORD_BUFFER;
    bool is_pushed = has_layout(qualifiers, LAYOUT_PUSH_CONSTANT);
    uint32_t layouts = is_pushed ? LAYOUT_BIT(LAYOUT_PUSH_CONSTANT) : BINDING_LAYOUTS;
    if (has_layout(qualifiers, LAYOUT_SHADER_RECORD))
        allow_qualifiers(p, qualifiers, WORD_BUFFER | WORD_UNIFORM | MEMORY_WORDS,
                         LAYOUT_BIT(LAYOUT_SHADER_RECORD) | MEMORY_LAYOUTS, "a shader record");
    else if (is_buffer)
        allow_qualifiers(p, qualifiers, WORD_BUFFER | MEMORY_WORDS,
                         BINDING_LAYOUTS | MEMORY_LAYOUTS | LAYOUT_BIT(LAYOUT_REFERENCE) |
                             LAYOUT_BIT(LAYOUT_REFERENCE_ALIGN),
                         "a buffer");
    else
        allow_qualifiers(p, qualifiers, WORD_UNIFORM | MEMORY_WORDS, layouts | MEMORY_LAYOUTS,
                         is_pushed ? "a block of push constants" : "a uniform block");
    if (!is_pushed)
        glsl_inherit_layouts(qualifiers,
                             is_buffer ? &p->shader.buffer_defaults : &p->shader.uniform_defaults,
                             MEMORY_LAYOUTS);
    if (!has_layout(qualifiers, LAYOUT_PACKING))
        set_layout(qualifiers, LAYOUT_PACKING,
                   is_buffer || is_pushed ? PACKING_STD430 : PACKING_STD140);
    block->list = glsl_parse_members(p, true);
    lay_out_block(p, block);
}

static Access buffer_access(const Qualifiers *qualifiers) {
    return qualifiers->words & (WORD_READONLY | WORD_UNIFORM) ? ACCESS_READ : ACCESS_READ_WRITE;
}

static GlobalId add_memory_block(Parser *p, const InterfaceBlock *block, Token name, Type type) {
    const Qualifiers *qualifiers = block->qualifiers;
    Space space = qualifiers->words & WORD_BUFFER ? SPACE_STORAGE : SPACE_UNIFORM;
    if (has_layout(qualifiers, LAYOUT_SHADER_RECORD)) {
        glsl_claim_space(p, SPACE_SHADER_RECORD, name.at);
        if (type != block->type || type_has(p->module, type, HAS_RUNTIME_SIZE))
            REFUSE(p, name.at, "a shader record must be one block, with a size");
        Type pointer = pointer_to(block->stored, SPACE_SHADER_RECORD, ACCESS_READ);
        return add_global(p->module, (Global){name.value, pointer, name.at});
    }
    if (has_layout(qualifiers, LAYOUT_PUSH_CONSTANT)) {
        if (p->shader.has_push_constants || type != block->type)
            REFUSE(p, name.at, "a shader can have only one block of push constants");
        p->shader.has_push_constants = true;
        space = SPACE_IMMEDIATE;
    }
    Type stored = type == block->type ? block->stored
                                      : array_type(p->module, block->stored,
                                                   type_info(p->module, type)->count, name.at);
    Global global = {name.value, pointer_to(stored, space, buffer_access(qualifiers)), name.at};
    return glsl_add_resource(p, qualifiers, global, block->name.value, type);
}

// ---- Buffer references (GL_EXT_buffer_reference) ----

static Type declare_reference(Parser *p, Token name) {
    const Symbol *earlier = symbol_of(p, name.value);
    if (earlier && earlier->kind == SYMBOL_TYPE && glsl_is_reference(p, earlier->type) &&
        !glsl_facts(p, earlier->type)->target)
        return earlier->type;
    Member *address = ALLOCATE(p->context, Member, 1);
    *address = (Member){intern_string(p->module, "address"), VECTOR_TYPE(TYPE_U32, 2), name.at};
    Type type = glsl_share_struct(p, struct_type(p->module, name.value, address, 1));
    *glsl_facts(p, type) = (StructFacts){.is_reference = true};
    glsl_declare(p, name, SYMBOL_TYPE, type, 0);
    return type;
}

static void define_reference(Parser *p, Type reference, const InterfaceBlock *block) {
    StructFacts *facts = glsl_facts(p, reference);
    facts->target = block->type;
    facts->target_pointer =
        pointer_to(block->stored, SPACE_ADDRESS, buffer_access(block->qualifiers));
    if (!type_has(p->module, block->stored, HAS_RUNTIME_SIZE))
        facts->target_size =
            (uint32_t)round_up(block->end, layout_or(block->qualifiers, LAYOUT_REFERENCE_ALIGN,
                                                     DEFAULT_REFERENCE_ALIGNMENT));
}

// ---- Blocks of stage inputs and outputs ----

static void redeclare_builtin_block(Parser *p, const InterfaceBlock *block) {
    for (uint32_t i = 0; i < block->list.count; i++) {
        const Member *member = &block->list.members[i];
        Token name = word_token(p->module, member->name, member->at);
        Qualifiers *own = &block->list.qualifiers[i];
        own->words |= block->qualifiers->words;
        glsl_redeclare_builtin(p, own, name, member->type);
    }
    if (p->shader.stage == KRAIT_MESH && accept_token(p, TOKEN_VARIABLE))
        glsl_parse_dimensions(p, TYPE_I32, false);
}

static void describe_stage_members(Parser *p, InterfaceBlock *block) {
    Qualifiers *outer = block->qualifiers;
    Member *members = block->list.members;
    bool has_location = has_layout(outer, LAYOUT_LOCATION);
    for (uint32_t i = 0; i < block->list.count; i++) {
        const Qualifiers *own = &block->list.qualifiers[i];
        allow_qualifiers(p, own, (outer->words & (WORD_IN | WORD_OUT)) | STAGE_WORDS, STAGE_LAYOUTS,
                         "a member of this block");
        if (type_has(p->module, members[i].type, HAS_RUNTIME_SIZE))
            REFUSE(p, members[i].at, "an array in a block of inputs or outputs needs a size");
        if (!has_location &&
            has_layout(own, LAYOUT_LOCATION) != has_layout(block->list.qualifiers, LAYOUT_LOCATION))
            REFUSE(p, members[i].at,
                   "the block needs a location, or else all of its members or none do");
        if (own->words & ~outer->words & WORD_PER_PRIMITIVE)
            REFUSE(p, members[i].at, "'perprimitiveEXT' is supported on a block, not on a member");
        members[i].interface = glsl_interface(p, own, members[i].type, members[i].at);
    }
    if (!has_location && (members->interface.flags & INTERFACE_LOCATION))
        set_layout(outer, LAYOUT_LOCATION, members->interface.location);
    block->type = glsl_struct_type(p, block->name.value, block->list);
}

// ---- Any block ----

// (name dimensions)?
static void declare_instance(Parser *p, const InterfaceBlock *block) {
    bool has_name = p->next->kind != TOKEN_SEMICOLON;
    Token name = has_name ? expect_identifier(p) : block->name;
    Type type = glsl_parse_dimensions(p, block->type, false);
    GlobalId id = 0;
    uint16_t flags = OPERAND_PLACE;
    if (block->stored) {
        id = add_memory_block(p, block, name, type);
    } else if (block->qualifiers->words & WORD_PAYLOAD) {
        id = glsl_add_payload(p, block->qualifiers, name, type);
        flags = glsl_payload_flags(p, block->qualifiers);
    } else {
        id = glsl_add_stage_variable(p, block->qualifiers, (Global){name.value, type, name.at},
                                     block->name.value);
        type = pointee_of(global_at(p->module, id)->pointer);
        ARRAY_LAST(&p->linked).symbol = has_name ? p->symbols.count : 0;
    }
    if (has_name)
        glsl_declare(p, name, SYMBOL_GLOBAL, type, id)->flags = flags;
    for (uint32_t i = 0; !has_name && i < block->list.count; i++) {
        const Member *member = &block->list.members[i];
        Symbol *symbol = glsl_declare(p, make_token(TOKEN_NAME, member->name, member->at),
                                      SYMBOL_MEMBER, member->type, id);
        symbol->member = i;
        symbol->flags = flags;
    }
}

static void parse_reference_block(Parser *p, InterfaceBlock *block) {
    Type reference = declare_reference(p, block->name);
    if (p->next->kind == TOKEN_SEMICOLON)
        return;
    read_memory_block(p, block);
    define_reference(p, reference, block);
    if (p->next->kind != TOKEN_SEMICOLON)
        declare_instance(p, block);
}

// name members instance? ';'
void glsl_parse_block(Parser *p, Qualifiers *qualifiers) {
    InterfaceBlock block = {qualifiers, *p->next++};
    if (has_layout(qualifiers, LAYOUT_REFERENCE)) {
        parse_reference_block(p, &block);
    } else if (qualifiers->words & (WORD_UNIFORM | WORD_BUFFER)) {
        read_memory_block(p, &block);
        declare_instance(p, &block);
    } else if (qualifiers->words & WORD_PAYLOAD) {
        block.list = glsl_parse_members(p, false);
        block.type = glsl_struct_type(p, block.name.value, block.list);
        declare_instance(p, &block);
    } else if (!(qualifiers->words & (WORD_IN | WORD_OUT))) {
        REFUSE(p, block.name.at, "a block must be 'uniform', 'buffer', 'in' or 'out'");
    } else {
        block.list = glsl_parse_members(p, true);
        if (block.name.kind == TOKEN_BUILTIN_BLOCK) {
            redeclare_builtin_block(p, &block);
        } else {
            describe_stage_members(p, &block);
            declare_instance(p, &block);
        }
    }
    expect_token(p, TOKEN_SEMICOLON);
}
