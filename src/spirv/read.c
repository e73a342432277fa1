// The pass over the module, and how the reader refuses one.
#include "base/text.h"
#include "ir/uses.h"
#include "spirv/reader.h"

#include <stdarg.h>
#include <stdio.h>

// ---- Refusals ----

enum { LONGEST_REFUSAL = 400 };

void refuse_spirv(const Reader *r, const char *format, ...) {
    char rule[LONGEST_REFUSAL];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(rule, sizeof rule, format, arguments);
    va_end(arguments);
    fail(r->context, span_at(r->b.at), "invalid SPIR-V: %s", rule);
}

// The extensions name a feature even when it is newer than our grammar.
void refuse_spirv_feature(const Reader *r, const char *format, ...) {
    char feature[LONGEST_REFUSAL];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(feature, sizeof feature, format, arguments);
    va_end(arguments);
    Text extensions = {r->context};
    for (uint32_t i = 0; i < r->extensions.count; i++) {
        append_string(&extensions, i ? ", " : "; the module uses ");
        append_string(&extensions, (const char *)(r->input.words + r->extensions.items[i] + 1));
    }
    fail(r->context, span_at(r->b.at), "%s is not supported%s", feature, finish_text(&extensions));
}

const char *id_text(const Reader *r, uint32_t id) {
    if (r->input.id_names)
        return format_text(r->context, "%%%.*s", NAME_ARGUMENTS(r->input.id_names, id));
    return format_text(r->context, "%%%u", id);
}

void refuse_spirv_id(const Reader *r, uint32_t id, const char *expected) {
    const Definition *definition = definition_of(r, id);
    if (!definition->kind)
        refuse_spirv(r, "%s is not defined before it is used", id_text(r, id));
    refuse_spirv(r, "%s must be %s, but comes from this kind of instruction: %s", id_text(r, id),
                 expected, opcode_text(r->context, opcode_in(instruction_of(r, definition))));
}

void refuse_spirv_type(const Reader *r, Type expected, Type found) {
    refuse_spirv(r, "the type here must be %s, not %s", type_name(r->module, expected),
                 type_name(r->module, found));
}

// ---- The source ----

static const char *describe_spirv_place(Context *context, const Source *source, uint32_t offset) {
    uint32_t word = 0;
    if (offset < HEADER_WORDS * 4 || offset + 4 > source->size)
        return format_text(context, "word %u", offset / 4);
    memcpy(&word, source->text + offset, sizeof word);
    return format_text(context, "word %u (%s)", offset / 4, opcode_text(context, word & 0xFFFF));
}

static uint32_t reversed_bytes(uint32_t word) {
    return word << 24 | (word & 0xFF00) << 8 | (word >> 8 & 0xFF00) | word >> 24;
}

SpirvWords take_spirv_source(Context *context) {
    Source *source = &context->sources.items[0];
    source->is_binary = true;
    source->describe_place = describe_spirv_place;
    uint32_t count = source->size / 4;
    uint32_t magic = 0;
    memcpy(&magic, source->text, count ? sizeof magic : 0);
    if (magic != SpvMagicNumber && magic != reversed_bytes(SpvMagicNumber))
        fail(context, span_at(0), "this is not SPIR-V: it does not start with the magic number");
    if (magic != SpvMagicNumber || (uintptr_t)source->text % sizeof magic) {
        uint32_t *copy = copy_bytes(context, source->text, source->size);
        for (uint32_t i = 0; magic != SpvMagicNumber && i < count; i++)
            copy[i] = reversed_bytes(copy[i]);
        source->text = (const char *)copy;
    }
    if (source->size % 4 || count < HEADER_WORDS)
        fail(context, span_at(count * 4), "invalid SPIR-V: the module is cut short, at %u bytes",
             source->size);
    return (SpirvWords){(const uint32_t *)source->text, count};
}

static void read_header(Reader *r) {
    const uint32_t *words = r->input.words;
    go_to_word(r, 1);
    if ((words[1] & 0xFFFF00FF) != 0x10000 || words[1] > 0x10600)
        refuse_spirv_feature(r, "SPIR-V %u.%u", words[1] >> 16, words[1] >> 8 & 255);
    go_to_word(r, 3);
    if (words[3] - 1 >= MOST_IDS)
        refuse_spirv(r, "the bound on ids is %u, and must be from 1 to %d", words[3], MOST_IDS);
    r->bound = words[3];
}

// ---- The reader's own memory ----

// Each list, with room for what a small module needs. They lie together, and leave one hole.
#define FOR_EACH_LIST(DO)                                      \
    DO(decorations, smaller_of(r->input.count / 12, 512) + 4); \
    DO(entry_points, 2);                                       \
    DO(extensions, 2);                                         \
    DO(functions, 2);                                          \
    DO(translations, 2);                                       \
    DO(blocks, 2 + r->input.count / 128);                      \
    DO(region_starts, 4);                                      \
    DO(parts, 16);                                             \
    DO(mentioned, 24);                                         \
    DO(phis, 0);                                               \
    DO(moves, 0)

static void allocate_tables(Reader *r) {
    r->ids = ALLOCATE_ZEROED(r->context, Definition, r->bound);
    r->ids[0].kind = ID_OTHER; // It stands in for an id that is out of bounds, so none can take it.
#define START_LIST(list, room) \
    r->list.capacity = (room), r->list.items = allocate(r->context, (room) * sizeof *r->list.items)
    FOR_EACH_LIST(START_LIST);
    ARRAY_PUSH(r->context, &r->decorations, (Decoration){0});
    ARRAY_PUSH(r->context, &r->blocks, (BasicBlock){0});
}

static void give_back_tables(Reader *r) {
    give_back(r->context, r->ids, r->bound * sizeof(Definition));
#define END_LIST(list, room) GIVE_BACK_ARRAY(r->context, &r->list)
    FOR_EACH_LIST(END_LIST);
}

// ---- Module scope ----

void check_odd_length(const Reader *r) {
    const GrammarInstruction *grammar = grammar_of(opcode_in(r->in));
    require_spirv(r, r->length, "an instruction has a length of zero");
    require_spirv(r, r->length <= r->input.count - r->word,
                  "the module ends inside this instruction");
    if (grammar->name)
        refuse_spirv(r, "this instruction has too %s operands",
                     r->length < grammar->least_words ? "few" : "many");
}

static bool starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

static void read_set_import(Reader *r) {
    const char *name = string_operand(r, 2, NULL);
    ExtendedSet set = SET_UNKNOWN;
    if (strcmp(name, "GLSL.std.450") == 0)
        set = SET_GLSL;
    else if (strcmp(name, "NonSemantic.DebugPrintf") == 0)
        set = SET_PRINTING;
    else if (starts_with(name, "NonSemantic.") || starts_with(name, "OpenCL.DebugInfo.") ||
             strcmp(name, "DebugInfo") == 0)
        set = SET_WITHOUT_MEANING;
    define_id(r, r->in[1], ID_SET, set);
}

static void read_memory_model(const Reader *r) {
    if (r->in[1] != SpvAddressingModelLogical &&
        r->in[1] != SpvAddressingModelPhysicalStorageBuffer64)
        refuse_spirv_feature(r, "the addressing model %s, which is OpenCL's,",
                             enumerant_text(r->context, "AddressingModel", r->in[1]));
}

static void read_module_instruction(Reader *r, uint32_t opcode) {
    switch (opcode) {
    case SpvOpNop:
    case SpvOpCapability: // What a module uses counts, and not what it declares.
    case SpvOpSource:
    case SpvOpSourceContinued:
    case SpvOpSourceExtension:
    case SpvOpModuleProcessed:
    case SpvOpLine:
    case SpvOpNoLine: break;
    case SpvOpExtension:
        string_operand(r, 1, NULL);
        ARRAY_PUSH(r->context, &r->extensions, r->word);
        break;
    case SpvOpExtInstImport: read_set_import(r); break;
    case SpvOpMemoryModel: read_memory_model(r); break;
    case SpvOpEntryPoint: note_entry_point(r); break;
    case SpvOpExecutionMode:
    case SpvOpExecutionModeId: note_execution_mode(r); break;
    case SpvOpString:
    case SpvOpDecorationGroup: define_id(r, r->in[1], ID_OTHER, 0); break;
    case SpvOpName:
    case SpvOpMemberName: read_debug_name(r, opcode == SpvOpMemberName); break;
    case SpvOpDecorate:
    case SpvOpDecorateId:
    case SpvOpDecorateString: read_decoration(r, false); break;
    case SpvOpMemberDecorate:
    case SpvOpMemberDecorateString: read_decoration(r, true); break;
    case SpvOpGroupDecorate:
    case SpvOpGroupMemberDecorate: apply_decoration_group(r, opcode != SpvOpGroupDecorate); break;
    case SpvOpTypePointer: read_pointer_type(r, false); break;
    case SpvOpConstant: read_number_declaration(r); break;
    case SpvOpVariable: read_global_variable(r); break;
    case SpvOpTypeCooperativeMatrixKHR:
    case SpvOpTypeRayQueryKHR:
    case SpvOpTypeAccelerationStructureKHR: read_type_declaration(r); break;
    case SpvOpUndef: read_constant_declaration(r); break;
    default:
        if (opcode >= SpvOpTypeVoid && opcode <= SpvOpTypeForwardPointer)
            read_type_declaration(r);
        else if (opcode >= SpvOpConstantTrue && opcode <= SpvOpSpecConstantOp)
            read_constant_declaration(r);
        else if (!has_no_meaning(r) && opcode >= DIRECT_OPCODES)
            refuse_spirv_feature(r, "%s", opcode_text(r->context, opcode));
        else if (!has_no_meaning(r))
            refuse_spirv(r, "this instruction must be inside a function");
    }
}

Module *read_spirv(Context *context, SpirvWords input) {
    Module *module = create_module(context, KRAIT_SPIRV, input.count); // A word is like a letter.
    Reader reader = {.b.module = module, .module = module, .context = context, .input = input};
    Reader *r = &reader;
    module->convention = CONVENTION_VULKAN;
    r->effort_left = (uint64_t)input.count * EFFORT_PER_WORD + FIXED_EFFORT;
    read_header(r);
    allocate_tables(r);
    for (uint32_t word = HEADER_WORDS; word < input.count;) {
        enter_instruction(r, word);
        if (opcode_in(r->in) == SpvOpFunction) {
            word = outline_function(r);
        } else {
            word += r->length;
            read_module_instruction(r, opcode_in(r->in));
        }
    }
    define_array_lengths(r);
    declare_entry_points(r);
    uint32_t root_count = r->translations.count;
    FunctionId *roots = ALLOCATE(context, FunctionId, root_count);
    for (uint32_t i = 0; i < root_count; i++)
        roots[i] = r->translations.items[i].function;
    translate_functions(r);
    order_functions(module, roots, root_count);
    check_entry_points(r);
    give_back_tables(r);
    return module;
}
