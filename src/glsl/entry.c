// What is left when a shader has been read to its end: sizes that only its uses give, and the entry
// point. That is `main`, with whatever must run before and after it.
#include "glsl/parser.h"

void glsl_retype_globals(const Parser *p, FunctionId first) {
    for (FunctionId id = first; id < p->module->functions.count; id++) {
        const Function *function = function_at(p->module, id);
        Instruction *code = (Instruction *)function->code;
        for (Value i = 1; has_op(&function->ops, OP_GLOBAL) && i < function->count; i++)
            if (code[i].op == OP_GLOBAL)
                code[i].type = global_at(p->module, code[i].detail)->pointer;
    }
}

static void size_implicit_arrays(Parser *p) {
    for (uint32_t i = 0; i < p->shader.implicit_arrays.count; i++) {
        const ImplicitArray *array = &p->shader.implicit_arrays.items[i];
        Global *global = global_at(p->module, array->global);
        if (array->has_variable_index && global->is_binding_array)
            continue;
        if (array->has_variable_index)
            REFUSE(
                p, global->at,
                "this array has an index that is not constant, so it must be declared with a size");
        Type element = type_info(p->module, pointee_of(global->pointer))->element;
        global->pointer =
            with_pointee(global->pointer,
                         array_type(p->module, element, larger_of(array->count, 1), global->at));
    }
    glsl_retype_globals(p, p->shader.first_function);
}

static bool is_float_arithmetic(const Instruction *instruction) {
    Op op = instruction->op;
    return is_made_of(instruction->type, FLOATS) &&
           ((op >= OP_ADD && op <= OP_DIVIDE) || op == OP_DOT || op == OP_FMA);
}

bool glsl_mark_binding_choice(const Parser *p, const Instruction *code, Instruction *step) {
    if (step->op != OP_ELEMENT_POINTER || is_constant(step->operands[1]))
        return false;
    const Instruction *base = &code[step->operands[0]];
    bool is_choice = base->op == OP_GLOBAL ? global_at(p->module, base->detail)->is_binding_array
                                           : space_of(base->type) == SPACE_HANDLE;
    step->flags |= is_choice ? FLAG_NON_UNIFORM : 0;
    return is_choice;
}

// To be precise or non-uniform where it was not asked for is never wrong, so `precise` is for the
// whole shader, and so is a nonuniformEXT outside an index.
static void amend_instruction(const Parser *p, const Instruction *code, Instruction *instruction) {
    if (p->shader.has_precise && is_float_arithmetic(instruction))
        instruction->flags |= FLAG_PRECISE;
    if (p->shader.has_relaxed && glsl_is_relaxed(p, code, instruction))
        instruction->flags |= FLAG_RELAXED;
    if (p->shader.loose_marks)
        glsl_mark_binding_choice(p, code, instruction);
}

static void amend_functions(const Parser *p) {
    for (FunctionId id = p->shader.first_function; id < p->module->functions.count; id++) {
        const Function *function = function_at(p->module, id);
        for (Value i = 1; i < function->count; i++)
            amend_instruction(p, function->code, (Instruction *)&function->code[i]);
    }
}

// The next stage, or the pipeline, may expect an output that nothing writes.
static void mention_unused_outputs(Parser *p) {
    for (Linked *linked = p->linked.items; linked < p->linked.items + p->linked.count; linked++) {
        if (linked->stage != p->shader.stage)
            continue;
        linked->is_used = !linked->symbol || p->symbols.items[linked->symbol].is_used;
        if (!linked->is_used &&
            space_of(global_at(p->module, linked->global)->pointer) == SPACE_OUTPUT)
            emit_statement(&p->b, OP_IGNORE, emit_global(&p->b, linked->global));
    }
}

static GlobalId position_to_flip(const Parser *p) {
    bool keeps_rows = p->context->options->glsl_input.convention == KRAIT_CONVENTION_OPENGL_ROWS;
    if (keeps_rows && p->shader.stage == KRAIT_MESH)
        REFUSE(p, NOWHERE, "a mesh shader cannot keep OpenGL's order of rows");
    return keeps_rows ? p->shader.builtins[BUILTIN_POSITION][true] : 0;
}

static FunctionId find_main(Parser *p) {
    const Symbol *symbol = symbol_of(p, p->main);
    if (!symbol || symbol->kind != SYMBOL_FUNCTION ||
        !function_at(p->module, p->overloads.items[symbol->id].function)->code)
        REFUSE(p, p->next->at, "the shader has no function 'main'");
    return p->overloads.items[symbol->id].function;
}

// Adds the body of `main`, which has no parameters, to the code that runs before it.
static void append_body(Builder *b, const Function *main) {
    uint32_t shift = b->count - 1;
    for (const Instruction *old = main->code + 1; old < main->code + main->count; old++) {
        b->at = old->at;
        b->flags = old->flags;
        Value value = emit_list(b, old->op, old->type, old->detail, operands_of(old), old->count);
        Value *operands = (Value *)operands_of(&b->code[value]);
        for (uint32_t i = 0; i < old->count; i++)
            operands[i] += is_constant(operands[i]) ? 0 : shift;
    }
}

static FunctionId make_entry_point(Parser *p, FunctionId main) {
    Builder *b = &p->b;
    GlobalId position = position_to_flip(p);
    function_at(p->module, b->function)->at = b->at = function_at(p->module, main)->at;
    mention_unused_outputs(p);
    glsl_mention_mesh_interface(p);
    if (b->count == 1 && !position)
        return main;
    if (position) {
        function_at(p->module, main)->name = intern_string(p->module, "main_body");
        emit_call(b, main, NULL, 0);
        Value y = emit_part(b, emit_global(b, position), 1);
        emit_store(b, y, emit1(b, OP_NEGATE, emit_load(b, y)));
    } else {
        append_body(b, function_at(p->module, main));
    }
    finish_body(b);
    return b->function;
}

FunctionId glsl_finish_shader(Parser *p) {
    static const char *const names[] = {"", "vertex_main", "fragment_main"};
    const Shader *shader = &p->shader;
    if (p->is_program && shader->stage > KRAIT_FRAGMENT)
        REFUSE(p, p->next->at, "a program is one vertex shader and one fragment shader");
    FunctionId id = make_entry_point(p, find_main(p));
    if (shader->implicit_arrays.count)
        size_implicit_arrays(p);
    if (shader->has_precise || shader->loose_marks || shader->has_relaxed)
        amend_functions(p);
    if (shader->has_image_arguments)
        glsl_specialise_image_parameters(p);
    for (uint32_t axis = 0; has_workgroups(shader->stage) && axis < 3; axis++)
        function_at(p->module, id)->workgroup_size[axis] = glsl_workgroup_size(p, axis);
    Function *entry = function_at(p->module, id);
    entry->name = p->is_program ? intern_string(p->module, names[shader->stage]) : p->main;
    entry->stage = shader->stage;
    entry->payload = shader->payload;
    entry->has_early_fragment_tests = has_layout(&shader->stage_layouts, LAYOUT_EARLY_TESTS);
    return id;
}
