// A whole module, and the types that it uses.
//
// Each section is printed before those that it depends on, which then know what they must declare.
// At the end the sections are put in the opposite order.
#include "text/features.h"
#include "text/internal.h"
#include "text/minify/minify.h"

// ---- Types ----

void use_type(Printer *p, Type type) {
    type = pointee_of(type);
    if (type < FIRST_TABLE_TYPE || type_use(p, type)->is_used)
        return;
    type_use(p, type)->is_used = true;
    const TypeInfo *info = type_info(p->module, type);
    if (info->kind == KIND_ARRAY)
        use_type(p, info->element);
    for (uint32_t i = 0; info->kind == KIND_STRUCT && i < info->count; i++)
        if (info->members[i].type >= FIRST_TABLE_TYPE)
            use_type(p, info->members[i].type);
}

Identifier struct_name(Printer *p, Type type) {
    TypeUse *use = type_use(p, type);
    if (UNLIKELY(!use->name))
        use->name = name_structure(p, type);
    return use->name;
}

Identifier member_name(Printer *p, Type type, uint32_t index) {
    TypeUse *use = type_use(p, type);
    if (UNLIKELY(!use->members))
        use->members = name_members(p, type);
    return use->members[index];
}

NEVER_INLINE static void print_table_type(Printer *p, Type type) {
    if (is_numeric(type)) {
        Context *context = p->module->context;
        refuse_feature(context, first_mention(p->module, type),
                       format_text(context, "the type %s", type_name(p->module, type)),
                       p->dialect->name, NULL);
    }
    use_type(p, type);
    if (kind_of(p->module, type) == KIND_STRUCT)
        put_identifier(p, struct_name(p, type));
    else
        p->dialect->print_type(p, type);
}

static ALWAYS_INLINE void spell_type(Printer *p, Type type) {
    if (!is_numeric(type) || !p->dialect->numeric_names[type].length) {
        print_table_type(p, type);
        return;
    }
    p->used_scalars |= SCALAR_BIT(type);
    put_short(p, &p->dialect->numeric_names[type]);
}

// A structure has a name already, and an array of what a builtin returns cannot have one.
NEVER_INLINE static void print_type_as_phrase(Printer *p, Type type) {
    if (!is_numeric(type) &&
        (kind_of(p->module, type) == KIND_STRUCT || is_builtin_result(p->module, type))) {
        print_table_type(p, type);
        return;
    }
    uint32_t phrase = begin_phrase(p);
    spell_type(p, type);
    end_phrase(p, phrase, true);
}

void print_type(Printer *p, Type type) {
    if (UNLIKELY(p->has_phrases))
        print_type_as_phrase(p, type);
    else
        spell_type(p, type);
}

void print_array_lengths(Printer *p, Type type) {
    for (const TypeInfo *info = type_info(p->module, type); info->kind == KIND_ARRAY;
         info = type_info(p->module, info->element)) {
        put(p, "[");
        if (info->count)
            put_unsigned(p, info->count);
        put(p, "]");
    }
}

void print_declaration(Printer *p, Type type, Identifier name) {
    if (!p->dialect->is_c_like) {
        put_identifier(p, name);
        put(p, ": ");
        print_type(p, type);
        return;
    }
    print_type(p, type);
    put(p, " ");
    put_identifier(p, name);
    if (!is_numeric(type) && p->dialect->print_type_suffix)
        p->dialect->print_type_suffix(p, type);
}

// A type's parts have lower numbers than it has.
static void declare_types(Printer *p) {
    for (uint32_t i = 0; i < p->types.count; i++) {
        TypeKind kind = kind_of(p->module, i + FIRST_TABLE_TYPE);
        if (p->types.items[i].is_used && (kind == KIND_STRUCT || kind == KIND_ARRAY))
            p->dialect->declare_type(p, i + FIRST_TABLE_TYPE);
    }
}

// ---- The module ----

static void print_functions(Printer *p) {
    for (uint32_t i = 0; i < p->module->order.count; i++)
        print_function(p, p->module->order.items[i]);
    p->prints_lines = false;
}

static void start_printer(Printer *p, Module *module, const Dialect *dialect, void *state) {
    enum { INDENT_WIDTH = 4, BYTES_PER_INSTRUCTION = 10, BYTES_PER_DECLARATION = 96 };
    Context *context = module->context;
    clear_bytes(p, offsetof(Printer, spellings));
    p->module = module;
    p->dialect = dialect;
    p->state = state;
    p->options = context->options;
    p->indent_width = p->options->minify ? 0 : INDENT_WIDTH;
    p->blank_width = !p->options->minify;
    p->prints_lines = p->options->debug && !p->options->minify && dialect->lines != LINES_NONE;

    uint32_t longest = 0;
    size_t size = (size_t)BYTES_PER_DECLARATION *
                  (module->types.count + module->globals.count + module->order.count);
    for (uint32_t i = 0; i < module->order.count; i++) {
        const Function *function = function_at(module, module->order.items[i]);
        add_ops(&p->ops, &function->ops);
        size += (size_t)BYTES_PER_INSTRUCTION * function->count;
        longest = larger_of(longest, function->count);
    }
    for (OverrideId id = 1; id < module->overrides.count; id++)
        add_ops(&p->ops, &function_at(module, override_at(module, id)->initializer)->ops);
    gather_spellings(p);
    reserve_plans(p, longest);

    uint32_t function_count = module->functions.count;
    p->global_names =
        ALLOCATE_ZEROED(context, Identifier,
                        module->globals.count * 2 + function_count * 2 + module->overrides.count);
    p->function_names = p->global_names + module->globals.count;
    p->function_effects = p->function_names + function_count;
    p->override_names = p->function_effects + function_count;
    p->used_globals = (bool *)(p->override_names + module->overrides.count);
    p->types.items = ALLOCATE_ZEROED(context, TypeUse, module->types.count);
    p->types.count = p->types.capacity = module->types.count;
    start_naming(p);

    p->start = p->cursor = allocate(context, size + OUTPUT_SLACK);
    p->limit = p->start + size;
}

// An empty line goes between sections.
static void reverse_sections(Printer *p) {
    const uint32_t *ends = p->section_ends;
    uint32_t count = SECTION_COUNT;
    uint32_t front_size = ends[count - 1] - ends[0];
    grow_output(p, count);
    const char *front = copy_bytes(p->module->context, p->start + ends[0], front_size);
    for (uint32_t i = 1; i < count; i++)
        front_size += ends[i] > ends[i - 1];
    memmove(p->start + front_size, p->start, ends[0]);
    char *cursor = p->start;
    for (uint32_t i = count - 1; i; i--) {
        uint32_t size = ends[i] - ends[i - 1];
        if (!size)
            continue;
        memcpy(cursor, front + (ends[i - 1] - ends[0]), size);
        cursor[size] = '\n';
        cursor += size + 1;
    }
    p->cursor = cursor + ends[0] - (front_size && !ends[0]);
    *p->cursor = '\0';
}

void print_module(Printer *p, Module *module, const Dialect *dialect, void *state,
                  krait_result *result) {
    start_printer(p, module, dialect, state);
    if (p->options->minify)
        start_minifying(p);
    if (dialect->start)
        dialect->start(p);
    name_module(p);

    void (*const sections[SECTION_COUNT])(Printer *) = {print_functions, dialect->declare_globals,
                                                        declare_constants, declare_types,
                                                        dialect->print_header};
    for (uint32_t i = 0; i < SECTION_COUNT; i++) {
        sections[i](p);
        if (!p->minifier && output_offset(p) > p->section + 1 && p->cursor[-2] == '\n')
            p->cursor--;
        p->section = p->section_ends[i] = output_offset(p);
    }
    if (p->minifier) {
        module->finish_minifying(p, result);
        return;
    }
    reverse_sections(p);
    result->data = p->start;
    result->size = output_offset(p);
}
