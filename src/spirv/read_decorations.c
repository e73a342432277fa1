// Names and decorations. They come before what they describe, so each id keeps a list of them.
#include "spirv/reader.h"

// Strings are read in place.
#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
#error "the SPIR-V reader needs a little-endian host"
#endif

// Nothing but padding follows a string's NUL, so the last byte of its last word is zero.
const char *string_operand(const Reader *r, uint32_t index, uint32_t *end) {
    uint32_t last = end ? index : r->length - 1;
    while (last < r->length && r->in[last] >> 24)
        last++;
    require_spirv(r, last < r->length, "a string has no end");
    if (end)
        *end = last + 1;
    return (const char *)(r->in + index);
}

static Name intern_in_place(Reader *r, const char *text, size_t length) {
    if (!length)
        return 0;
    NameRecord record = describe_name(text, (uint32_t)length);
    Slot *slot = find_name_slot(&r->module->names, &record);
    return slot->id ? slot->id : add_name(r->context, &r->module->names, slot, &record);
}

Name name_at_word(Reader *r, uint32_t word) {
    const char *text = (const char *)(r->input.words + word);
    return word ? intern_in_place(r, text, strlen(text)) : 0;
}

Name name_of_id(Reader *r, const Definition *definition) {
    uint32_t word = decoration_operand(r, definition, NAME_NUMBER);
    if (!word || definition->kind != ID_FUNCTION)
        return name_at_word(r, word);
    // glslang adds a function's signature to its name: "blur(vf2;f1;".
    const char *text = (const char *)(r->input.words + word);
    return intern_in_place(r, text, strcspn(text, "("));
}

// ---- Recording ----

// By a decoration's number: where in Decorations its one operand goes, if it has one.
#define FIELD(name) (offsetof(Decorations, name) - offsetof(Decorations, no_operand))
static const uint8_t operand_fields[64] = {
    [SpvDecorationSpecId] = FIELD(special_id),
    [SpvDecorationArrayStride] = FIELD(array_stride),
    [SpvDecorationMatrixStride] = FIELD(matrix_stride),
    [SpvDecorationBuiltIn] = FIELD(builtin),
    [SpvDecorationLocation] = FIELD(location),
    [SpvDecorationComponent] = FIELD(component),
    [SpvDecorationIndex] = FIELD(index),
    [SpvDecorationBinding] = FIELD(binding),
    [SpvDecorationDescriptorSet] = FIELD(set),
    [SpvDecorationOffset] = FIELD(offset),
    [SpvDecorationInputAttachmentIndex] = FIELD(attachment),
    [NAME_NUMBER] = FIELD(name_word),
};
#undef FIELD

// Of the others below 64: the ones that we read, and the hints that we drop.
#define WITHOUT_OPERAND                                                                       \
    (DECORATION_BIT(RelaxedPrecision) | DECORATION_BIT(Block) | DECORATION_BIT(BufferBlock) | \
     DECORATION_BIT(RowMajor) | DECORATION_BIT(NoPerspective) | DECORATION_BIT(Flat) |        \
     DECORATION_BIT(Centroid) | DECORATION_BIT(Sample) | DECORATION_BIT(Invariant) |          \
     DECORATION_BIT(Volatile) | DECORATION_BIT(Coherent) | DECORATION_BIT(NonWritable) |      \
     DECORATION_BIT(NonReadable))
#define HINTS                                                                                 \
    (DECORATION_BIT(ColMajor) | DECORATION_BIT(GLSLShared) | DECORATION_BIT(GLSLPacked) |     \
     DECORATION_BIT(Restrict) | DECORATION_BIT(Aliased) | DECORATION_BIT(Uniform) |           \
     DECORATION_BIT(UniformId) | DECORATION_BIT(FPFastMathMode) | DECORATION_BIT(Alignment) | \
     DECORATION_BIT(NoContraction) | DECORATION_BIT(LinkageAttributes))

static bool is_hint(uint32_t decoration) {
    switch (decoration) {
    case SpvDecorationNoSignedWrap:
    case SpvDecorationNoUnsignedWrap:
    case SpvDecorationNonUniform:
    case SpvDecorationRestrictPointer:
    case SpvDecorationAliasedPointer:
    case SpvDecorationCounterBuffer:
    case SpvDecorationUserSemantic:
    case SpvDecorationUserTypeGOOGLE: return true;
    default: return decoration < 64 && (HINTS >> decoration & 1);
    }
}

void attach_decoration(Reader *r, Definition *target, Decoration decoration) {
    decoration.previous = target->decorations;
    target->decorations = r->decorations.count;
    ARRAY_PUSH(r->context, &r->decorations, decoration);
}

static uint32_t member_operand(const Reader *r, uint32_t index) {
    require_spirv(r, index < r->length && r->in[index] < EXECUTION_MODE,
                  "a member is out of range");
    return r->in[index];
}

// Its place in `present`, or NAME_NUMBER if it is not one that is kept there.
static uint32_t decoration_number(uint32_t decoration) {
    if (decoration < NAME_NUMBER)
        return operand_fields[decoration] | (WITHOUT_OPERAND >> decoration & 1) ? decoration
                                                                                : NAME_NUMBER;
    if (decoration == SpvDecorationPerVertexKHR)
        return PER_VERTEX_NUMBER;
    return decoration == SpvDecorationPerPrimitiveEXT ? PER_PRIMITIVE_NUMBER : NAME_NUMBER;
}

void read_decoration(Reader *r, bool of_member) {
    Definition *target = definition_of(r, r->in[1]);
    uint32_t member = of_member ? member_operand(r, 2) : NO_MEMBER;
    uint32_t index = 2 + of_member;
    require_spirv(r, !target->kind || target->kind == ID_OTHER,
                  "a decoration must come before what it decorates");
    uint32_t decoration = r->in[index];
    uint32_t number = decoration_number(decoration);
    if (decoration == SpvDecorationRelaxedPrecision && member == NO_MEMBER) {
        target->flags |= FLAG_RELAXED;
    } else if (number != NAME_NUMBER) {
        require_spirv(r, r->length == index + 1 + (operand_fields[number] != 0),
                      "this decoration has the wrong number of operands");
        attach_decoration(r, target, (Decoration){number, r->in[r->length - 1], member});
    } else if (decoration == SpvDecorationNoContraction) {
        target->flags |= FLAG_PRECISE;
    } else if (decoration == SpvDecorationNonUniform) {
        target->flags |= FLAG_NON_UNIFORM;
    } else if (!is_hint(decoration)) {
        refuse_spirv_feature(r, "the decoration %s",
                             enumerant_text(r->context, "Decoration", decoration));
    }
}

// Names stay in the source, and are read in blocks that may reach past their end.
void read_debug_name(Reader *r, bool of_member) {
    enum { SHORTEST_FUNCTION = 9 };
    Definition *target = definition_of(r, r->in[1]);
    uint32_t member = of_member ? member_operand(r, 2) : NO_MEMBER;
    uint32_t index = 2 + of_member;
    string_operand(r, index, NULL);
    require_spirv(r, r->input.count - r->word - r->length >= SHORTEST_FUNCTION,
                  "the module ends too soon after this name");
    attach_decoration(r, target, (Decoration){NAME_NUMBER, r->word + index, member});
}

void apply_decoration_group(Reader *r, bool to_members) {
    const Definition *group = definition_of(r, r->in[1]);
    for (uint32_t index = 2; index < r->length; index += 1 + to_members) {
        Definition *target = definition_of(r, r->in[index]);
        uint32_t member = to_members ? member_operand(r, index + 1) : NO_MEMBER;
        target->flags |= to_members ? 0 : group->flags;
        for (uint32_t i = group->decorations; i; i = r->decorations.items[i].previous) {
            Decoration decoration = r->decorations.items[i];
            spend_effort(r, 1);
            if (decoration.member == NO_MEMBER && decoration.number != NAME_NUMBER)
                attach_decoration(r, target,
                                  (Decoration){decoration.number, decoration.operand, member});
        }
    }
}

// ---- Gathering ----

static void gather_decoration(const Decoration *decoration, Decorations *all) {
    char *field =
        (char *)all + offsetof(Decorations, no_operand) + operand_fields[decoration->number];
    memcpy(field, &decoration->operand, sizeof decoration->operand);
    all->present |= (uint64_t)1 << decoration->number;
}

uint32_t decoration_operand(Reader *r, const Definition *definition, uint32_t number) {
    for (uint32_t i = definition->decorations; i; i = r->decorations.items[i].previous) {
        const Decoration *decoration = &r->decorations.items[i];
        if (decoration->number == number && decoration->member == NO_MEMBER)
            return decoration->operand;
        spend_effort(r, 1);
    }
    return 0;
}

void find_decorations(Reader *r, const Definition *definition, uint32_t member, Decorations *all) {
    *all = (Decorations){0};
    uint32_t steps = 0;
    for (uint32_t i = definition->decorations; i; i = r->decorations.items[i].previous, steps++)
        if (r->decorations.items[i].member == member)
            gather_decoration(&r->decorations.items[i], all);
    spend_effort(r, steps);
}

Decorations *member_decorations(Reader *r, const Definition *definition, uint32_t count) {
    Decorations *all = ALLOCATE_ZEROED(r->context, Decorations, count + 1);
    for (uint32_t i = definition->decorations; i; i = r->decorations.items[i].previous) {
        const Decoration *decoration = &r->decorations.items[i];
        uint32_t index = decoration->member + 1; // Zero for NO_MEMBER.
        if (index > count)
            refuse_spirv(r, "the structure has no member %u", decoration->member);
        gather_decoration(decoration, &all[index]);
    }
    return all;
}

void read_interface(const Reader *r, const Decorations *decorations, Interface *interface) {
    enum { MOST_LOCATIONS = 1 << 16 };
    uint64_t present = decorations->present;
    require_spirv(r, decorations->component < 4 && decorations->index < 2,
                  "a Component or Index is out of range");
    if (decorations->location >= MOST_LOCATIONS)
        fail(r->context, span_at(r->b.at), "this goes past the limit of %d locations",
             MOST_LOCATIONS);
    *interface = (Interface){.location = decorations->location,
                             .component = (uint8_t)decorations->component};
    if (present & DECORATION_BIT(Flat))
        interface->interpolation = INTERPOLATION_FLAT;
    else if (present & DECORATION_BIT(NoPerspective))
        interface->interpolation = INTERPOLATION_LINEAR;
    if (present & DECORATION_BIT(Sample))
        interface->sampling = SAMPLING_SAMPLE;
    else if (present & DECORATION_BIT(Centroid))
        interface->sampling = SAMPLING_CENTROID;
    interface->flags = (present & DECORATION_BIT(Location) ? INTERFACE_LOCATION : 0) |
                       (present & DECORATION_BIT(Invariant) ? INTERFACE_INVARIANT : 0) |
                       (present & PER_VERTEX_BIT ? INTERFACE_PER_VERTEX : 0) |
                       (present & PER_PRIMITIVE_BIT ? INTERFACE_PER_PRIMITIVE : 0) |
                       (decorations->index ? INTERFACE_BLEND_SOURCE_1 : 0);
}
