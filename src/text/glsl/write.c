// The GLSL dialect: names, signatures, and the variables at module scope.
#include "text/glsl/write.h"

#include "text/glsl/writer.h"

#include "text/glsl/generated/glsl_output_words.h"

// Drivers define a macro for each of their extensions, and WebGL keeps two prefixes for itself.
static bool refuses_glsl_name(const NameRecord *name) {
    return name_starts_with(name, "gl_") || name_starts_with(name, "GL_") ||
           name_starts_with(name, "webgl_") || name_starts_with(name, "_webgl_");
}

static bool is_stage_variable(const Global *global) {
    return space_of(global->pointer) == SPACE_INPUT || space_of(global->pointer) == SPACE_OUTPUT;
}

// A texture or sampler without a binding has been replaced by its pairs.
static bool is_declared_resource(const Global *global) {
    return global->has_binding || space_of(global->pointer) == SPACE_IMMEDIATE;
}

// Varyings come first, since their names may be what links the stages. A variable that nothing
// mentions gets a name that is never printed, so that it takes no other's.
static void name_globals(Printer *p) {
    GlslWriter *w = glsl_writer(p);
    Module *module = p->module;
    Name main = p->function_names[w->entry] = intern_string(module, "main");
    for (GlobalId id = 1; id < module->globals.count; id++)
        p->global_names[id] = main;
    const GlobalId *ids = w->uses.globals.items;
    for (uint32_t i = 0; i < w->uses.globals.count; i++)
        if (is_stage_variable(global_at(module, ids[i])))
            p->global_names[ids[i]] = name_glsl_stage_variable(p, global_at(module, ids[i]));
    for (uint32_t i = 0; i < w->uses.globals.count; i++) {
        Space space = space_of(global_at(module, ids[i])->pointer);
        if (is_declared_resource(global_at(module, ids[i])))
            name_glsl_resource(p, ids[i]);
        else if (space == SPACE_PRIVATE || space == SPACE_WORKGROUP || space == SPACE_TASK_PAYLOAD)
            p->global_names[ids[i]] = 0; // The printer names it.
    }
}

static void start_glsl(Printer *p) {
    const Function *entry = function_at(p->module, glsl_writer(p)->entry);
    if (entry->stage == KRAIT_COMPUTE)
        meet_glsl_need(p, NEED_COMPUTE, entry->at);
    if (entry->stage == KRAIT_TASK || entry->stage == KRAIT_MESH)
        meet_glsl_need(p, NEED_MESH, entry->at);
    adjust_glsl_spellings(p);
    name_globals(p);
}

// An integer keeps all its bits: a test of only its low 16 could not stand for a bounds check.
static bool is_relaxed_value(const Instruction *instruction) {
    return (instruction->flags & FLAG_RELAXED) &&
           !is_made_of(pointee_of(instruction->type), INTEGERS);
}

// An operation in GLSL has the precision of its operands, where the IR's has its own.
static bool would_lose_precision(const Instruction *code, const Instruction *instruction) {
    if (is_relaxed_value(instruction) || instruction->op < OP_CONVERT ||
        instruction->op > OP_FWIDTH_FINE || !is_made_of(instruction->type, NUMBERS))
        return false;
    bool has_relaxed = false;
    for (uint32_t i = 0; i < instruction->count; i++) {
        Value operand = operands_of(instruction)[i];
        if (!is_constant(operand) && !is_relaxed_value(&code[operand]))
            return false;
        has_relaxed |= !is_constant(operand);
    }
    return has_relaxed;
}

static bool keeps_precision(const Function *function) {
    for (Value i = 1; i < function->count; i++)
        if (would_lose_precision(function->code, &function->code[i]))
            return false;
    return true;
}

// Whether the function being printed may have `mediump` variables.
static bool may_relax(const Printer *p) {
    GlslWriter *w = glsl_writer(p);
    if (!is_glsl_es(p) || p->module->language == KRAIT_WGSL)
        return false;
    if (w->judged_function != p->function)
        w->keeps_precision = keeps_precision(p->function);
    w->judged_function = p->function;
    return w->keeps_precision;
}

static void print_glsl_qualifiers(Printer *p, const Instruction *instruction) {
    if (instruction->flags & FLAG_PRECISE) {
        meet_glsl_need(p, NEED_PRECISE, instruction->at);
        put(p, "precise ");
    }
    Type type = pointee_of(instruction->type);
    if (is_relaxed_value(instruction) && is_made_of(type, NUMBERS) && may_relax(p))
        put(p, "mediump ");
}

static void print_glsl_signature(Printer *p, FunctionId id) {
    print_type(p, function_at(p->module, id)->result);
    put(p, " ");
    print_name_and_parameters(p, id);
}

static void declare_variable(Printer *p, GlobalId id) {
    const Global *global = global_at(p->module, id);
    if (space_of(global->pointer) == SPACE_WORKGROUP)
        put(p, "shared ");
    if (space_of(global->pointer) == SPACE_TASK_PAYLOAD)
        put(p, "taskPayloadSharedEXT ");
    print_glsl_declaration(p, pointee_of(global->pointer), p->global_names[id]);
    if (global->initial.constant) {
        put(p, " = ");
        print_initializer(p, global->initial.constant);
    }
    end_statement(p);
}

static void declare_glsl_globals(Printer *p) {
    const Module *module = p->module;
    const Function *entry = function_at(module, glsl_writer(p)->entry);
    declare_glsl_stage(p);
    const IdArray *mentioned = &glsl_writer(p)->uses.globals;
    for (uint32_t i = 0; i < mentioned->count; i++)
        if (is_stage_variable(global_at(module, mentioned->items[i])))
            declare_glsl_stage_variable(p, mentioned->items[i]);
    separate(p);
    for (GlobalId id = 1; id < module->globals.count; id++) {
        // Both stages must declare their payload, used or not.
        if (!(p->used_globals[id] || id == entry->payload) ||
            is_stage_variable(global_at(module, id)))
            continue;
        if (is_declared_resource(global_at(module, id)))
            declare_glsl_resource(p, id);
        else
            declare_variable(p, id);
    }
}

static const Dialect glsl_dialect = {
    .name = "GLSL",
    .spellings = glsl_spellings,
    .other_calls = &glsl_other_calls,
    .numeric_names = glsl_numeric_names,
    .literals = glsl_literals,
    .words = &glsl_output_words,
    .is_c_like = true,
    .bound_flags = FLAG_PRECISE,
    .lines = LINES_NUMBERED,
    .constant_keyword = "const ",
    .aggregate_open = "$T(",
    .aggregate_close = ")",
    .start = start_glsl,
    .refuses_name = refuses_glsl_name,
    .print_qualifiers = print_glsl_qualifiers,
    .print_non_finite = print_glsl_non_finite,
    .print_type = print_glsl_type,
    .print_signature = print_glsl_signature,
    .declare_globals = declare_glsl_globals,
    .declare_type = declare_glsl_type,
    .print_header = print_glsl_header,
};

void write_glsl(Module *module, uint32_t version, krait_result *result) {
    FunctionId entry = ARRAY_LAST(&module->order);
    GlslWriter writer = {version,
                         0,
                         0,
                         entry,
                         function_at(module, entry)->stage,
                         .block_names =
                             ALLOCATE_ZEROED(module->context, Name, module->globals.count)};
    find_uses(module, entry, &writer.uses);
    Printer p;
    print_module(&p, module, &glsl_dialect, &writer, result);
    // A later version spells some things otherwise, but needs no other lowering.
    while (writer.next_version > writer.version) {
        writer.version = writer.next_version;
        writer.extensions = 0;
        print_module(&p, module, &glsl_dialect, &writer, result);
    }
    report_glsl_entry_point(&p, result);
}
