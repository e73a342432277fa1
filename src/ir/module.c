#include "ir/module.h"

// With its unused first item.
#define START_ARRAY(context, array, room)                                                   \
    ((array).capacity = (room), (array).count = 1,                                          \
     (array).items = memset(allocate(context, (array).capacity * sizeof *(array).items), 0, \
                            sizeof *(array).items))

Module *create_module(Context *context, krait_language language, size_t size) {
    Module *module = ALLOCATE(context, Module, 1);
    *module = (Module){.context = context, .language = language};
    // Distinct names and constants grow more slowly than the text.
    uint32_t scale = smaller_of((uint32_t)size, 4096) + (uint32_t)size / 8;
    init_names(context, &module->names, 16 + scale / 40);
    init_table(context, &module->type_table, 8);
    init_table(context, &module->constant_table, 16 + scale / 48);
    START_ARRAY(context, module->constants, 16 + scale / 96);
    START_ARRAY(context, module->overrides, 1);
    START_ARRAY(context, module->globals, 8);
    START_ARRAY(context, module->functions, 4);
    return module;
}

#define COPY_ARRAY(context, array)     \
    ((array).capacity = (array).count, \
     (array).items = copy_bytes(context, (array).items, (array).count * sizeof *(array).items))

Module *fork_module(Context *context, const Module *original) {
    Module *module = copy_bytes(context, original, sizeof *original);
    for (uint32_t i = 0; context != original->context && i < original->context->sources.count; i++)
        ARRAY_PUSH(context, &context->sources, original->context->sources.items[i]);
    context->line_marks = original->context->line_marks;
    module->context = context;
    memset(&module->converted, 0, sizeof module->converted);
    module->converted_table = (Table){0};
    COPY_ARRAY(context, module->names.records);
    COPY_ARRAY(context, module->types);
    COPY_ARRAY(context, module->constants);
    COPY_ARRAY(context, module->named_constants);
    COPY_ARRAY(context, module->globals);
    COPY_ARRAY(context, module->overrides);
    COPY_ARRAY(context, module->functions);
    for (FunctionId id = 0; id < module->functions.count; id++)
        function_at(module, id)->room = 0; // The original still needs its bodies.
    COPY_ARRAY(context, module->order);
    copy_table(context, &module->names.table);
    copy_table(context, &module->type_table);
    copy_table(context, &module->constant_table);
    return module;
}

// The memory limit keeps these ids small enough for an instruction's `detail`.

GlobalId add_global(Module *module, Global global) {
    ARRAY_PUSH(module->context, &module->globals, global);
    return module->globals.count - 1;
}

OverrideId add_override(Module *module, Override override) {
    ARRAY_PUSH(module->context, &module->overrides, override);
    return module->overrides.count - 1;
}

FunctionId add_function(Module *module, const Function *function) {
    ARRAY_PUSH(module->context, &module->functions, *function);
    ARRAY_LAST(&module->functions).room = 0;
    return module->functions.count - 1;
}

FunctionId copy_function(Module *module, FunctionId original) {
    function_at(module, original)->room = 0;
    Function copy = *function_at(module, original);
    return add_function(module, &copy);
}

OpSet ops_of_module(const Module *module) {
    OpSet ops = {{0}};
    for (uint32_t i = 0; i < module->order.count; i++)
        add_ops(&ops, &function_at(module, module->order.items[i])->ops);
    return ops;
}

Name affixed_name(Module *module, const char *prefix, Name name, const char *suffix) {
    const NameRecord *record = &module->names.records.items[name];
    size_t before = strlen(prefix);
    size_t after = strlen(suffix);
    char *text = allocate(module->context, before + record->length + after + 8);
    memcpy(text, prefix, before + 1);
    memcpy(text + before, record->text, record->length);
    memcpy(text + before + record->length, suffix, after + 1);
    return intern_allocated_text(module->context, &module->names, text,
                                 before + record->length + after);
}

const char *name_text(const Module *module, Name name) {
    const NameRecord *record = &module->names.records.items[name];
    char *text = allocate(module->context, record->length + 1);
    memcpy(text, record->text, record->length);
    text[record->length] = '\0';
    return text;
}

const char *global_label(const Module *module, const Global *global) {
    if (global->name || !global->has_binding)
        return name_text(module, global->name);
    return format_text(module->context, "@group(%u) @binding(%u)", global->source_group,
                       global->source_binding);
}

uint64_t input_builtins(const Module *module, const Function *entry) {
    uint64_t present = 0;
    for (uint32_t i = 0; i < entry->parameter_count; i++) {
        const TypeInfo *info = type_info(module, entry->parameters[i].type);
        present |= (uint64_t)(info->kind != KIND_STRUCT) << entry->parameters[i].interface.builtin;
        for (uint32_t j = 0; info->kind == KIND_STRUCT && j < info->count; j++)
            present |= (uint64_t)1 << info->members[j].interface.builtin;
    }
    return present;
}

Value pointer_root(const Instruction *code, Value pointer) {
    while (code[pointer].op != OP_VARIABLE && code[pointer].op != OP_ADDRESS_TO_POINTER &&
           code[pointer].count)
        pointer = code[pointer].operands[0];
    return pointer;
}
