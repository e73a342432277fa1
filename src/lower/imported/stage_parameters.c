// Turns stage variables into an entry point's parameters and result, the way of WGSL.
//
//     in vec2 uv; out vec4 color;            fn shade(uv: vec2f) -> vec4f { ... }
//     vec4 shade() { ... uv ... }            @fragment fn main(@location(0) uv: vec2f)
//     void main() { color = shade(); }           -> @location(0) vec4f {
//                                                return shade(uv);
//
// An input never changes, so it is handed down to each function that uses it. That keeps a uniform
// builtin uniform, which a private variable would not. An output is a part of the variable that the
// entry point returns. If its shape differs it has a variable of its own, which is a private one if
// another function uses it, and is copied there at the end. A lone output that only the last
// statement stores, as this one, needs no variable: its value is returned.
#include "ir/imported.h"
#include "ir/uses.h"
#include "lower/imported/crossings.h"
#include "lower/imported/steps.h"
#include "lower/stage_variables.h"

typedef struct StageGlobal {
    Space space;    // As it was. SPACE_NONE for any other variable.
    bool is_shared; // An output that a function other than an entry point uses.
    uint64_t rank;  // Lists are in this order, which saves HLSL from making another.
    FunctionId listed_for;
    // In the current function: an input's value, and an output's own variable or else its crossing.
    Value value;
    uint32_t crossing;
} StageGlobal;

typedef struct Stages {
    StageGlobal *globals;
    IdArray *used; // By function: the stage variables that it uses, itself or through calls.
    Crossings inputs, outputs;
    Value result;            // The entry point's variable,
    bool returns_last_store; // unless it needs none.
    IdArray operands;
    GlobalId point_size; // If it is dropped, until that has been said.
} Stages;

// ---- Who uses what ----

static void note_stage_use(Module *module, Stages *s, FunctionId function, GlobalId id) {
    StageGlobal *global = &s->globals[id];
    if (!global->space || global->listed_for == function)
        return;
    global->listed_for = function;
    if (global->space == SPACE_OUTPUT && !function_at(module, function)->stage) {
        Type *pointer = &global_at(module, id)->pointer;
        *pointer = pointer_to(pointee_of(*pointer), SPACE_PRIVATE, ACCESS_READ_WRITE);
        global->is_shared = true;
    }
    IdArray *used = &s->used[function];
    ARRAY_PUSH(module->context, used, id);
    for (uint32_t i = used->count - 1; i && s->globals[used->items[i - 1]].rank > global->rank;
         i--) {
        used->items[i] = used->items[i - 1];
        used->items[i - 1] = id;
    }
}

static void find_stage_uses(Module *module, Stages *s, FunctionId id, GlobalId position) {
    const Function *function = references_of(module, id);
    for (uint32_t i = 0; i < function->reference_count; i++) {
        const Instruction *use = &function->code[function->references[i]];
        if (use->op == OP_GLOBAL)
            note_stage_use(module, s, id, use->detail);
        for (uint32_t j = 0; use->op == OP_CALL && j < s->used[use->detail].count; j++)
            note_stage_use(module, s, id, s->used[use->detail].items[j]);
    }
    // A vertex shader must give a position.
    if (function->stage == KRAIT_VERTEX)
        note_stage_use(module, s, id, position);
}

// ---- Signatures ----

static void set_parameters(Rewriter *r, Parameter *parameters, uint32_t count) {
    Function *function = function_at(r->module, r->function);
    for (Value value = 1; value <= function->parameter_count; value++)
        r->map[value] = value;
    function->parameters = parameters;
    function->parameter_count = count;
    emit_parameters(r->b);
}

static void take_inputs_as_parameters(Rewriter *r, Stages *s) {
    const Function *function = function_at(r->module, r->function);
    const IdArray *used = &s->used[r->function];
    uint32_t count = function->parameter_count;
    Parameter *parameters = ALLOCATE(r->module->context, Parameter, count + used->count);
    for (uint32_t i = 0; i < count; i++)
        parameters[i] = function->parameters[i];
    for (uint32_t i = 0; i < used->count; i++) {
        const Global *global = global_at(r->module, used->items[i]);
        if (s->globals[used->items[i]].space != SPACE_INPUT)
            continue;
        parameters[count++] = (Parameter){global->name, pointee_of(global->pointer), global->at};
        s->globals[used->items[i]].value = count;
    }
    set_parameters(r, parameters, count);
}

static void declare_result(Rewriter *r, const Crossings *outputs) {
    Module *module = r->module;
    uint32_t count = outputs->items.count;
    Member *members = ALLOCATE(module->context, Member, count);
    for (uint32_t i = 0; i < count; i++)
        members[i] = outputs->items.items[i].member;
    Function *function = function_at(module, r->function);
    if (count == 1 && members[0].interface.builtin != BUILTIN_CLIP_DISTANCES) {
        function->result = members[0].type;
        function->result_interface = members[0].interface;
    } else if (count) {
        const char *name = function->stage == KRAIT_VERTEX ? "VertexOutput" : "FragmentOutput";
        function->result = struct_type(module, intern_string(module, name), members, count);
    }
}

static void declare_stage_values(Rewriter *r, Stages *s) {
    Module *module = r->module;
    const IdArray *used = &s->used[r->function];
    Type result = function_at(module, r->function)->result;
    if (s->outputs.items.count && !s->returns_last_store) {
        Name name = is_numeric(result) ? s->outputs.items.items[0].member.name
                                       : intern_string(module, "output");
        // WGSL's variables start as zero. Elsewhere, `harden` would copy the body just for this.
        bool has_zero =
            r->options->target != KRAIT_WGSL && !(r->options->unchecked & KRAIT_ZEROED_VARIABLES);
        s->result = emit_variable(r->b, name, result, has_zero ? zero_constant(module, result) : 0);
    }
    for (uint32_t i = 0; i < used->count; i++) {
        GlobalId id = used->items[i];
        StageGlobal *own = &s->globals[id];
        const Global *global = global_at(module, id);
        if (own->space == SPACE_INPUT)
            own->value = gather_input(&s->inputs, r->b, id);
        else if (!own->is_shared && !(own->crossing = whole_crossing(&s->outputs, id)))
            own->value = emit_variable(r->b, global->name, pointee_of(global->pointer), 0);
    }
}

// MSL would group them later, but that takes another copy of the body. Where it must change the
// signature anyway, they are left to it.
static bool groups_located_inputs(const krait_options *options, const Crossings *inputs) {
    if (options->target != KRAIT_MSL || options->msl.vertex_buffer_count)
        return false;
    for (uint32_t i = 0; i < inputs->items.count; i++) {
        Interface interface = inputs->items.items[i].member.interface;
        if (interface.builtin ? interface.builtin == BUILTIN_HELPER_INVOCATION
                              : interface.flags != INTERFACE_LOCATION)
            return false;
    }
    return true;
}

static void take_crossings(Rewriter *r, Crossings *inputs) {
    Module *module = r->module;
    bool groups = groups_located_inputs(r->options, inputs);
    Crossing *crossings = inputs->items.items;
    Parameter *parameters = ALLOCATE(module->context, Parameter, inputs->items.count);
    Member *members = ALLOCATE(module->context, Member, groups * inputs->items.count);
    uint32_t count = 0;
    uint32_t member_count = 0;
    for (uint32_t i = 0; i < inputs->items.count; i++) {
        bool is_grouped = groups && !crossings[i].member.interface.builtin;
        if (is_grouped)
            members[member_count++] = crossings[i].member;
        else
            parameters[count++] = crossing_parameter(inputs, i);
        crossings[i].value = is_grouped ? 0 : count;
    }
    if (member_count)
        parameters[count++] =
            located_inputs(module, function_at(module, r->function), members, member_count);
    set_parameters(r, parameters, count);
    for (uint32_t i = 0, member = 0; member < member_count; i++)
        if (!crossings[i].value)
            crossings[i].value = emit_member(r->b, count, member++);
}

static void begin_entry_signature(Rewriter *r, Stages *s, krait_stage stage) {
    Module *module = r->module;
    const IdArray *used = &s->used[r->function];
    check_distances(module, used);
    start_crossings(&s->inputs, stage);
    start_crossings(&s->outputs, stage);
    for (uint32_t i = 0; i < used->count; i++)
        add_crossings(s->globals[used->items[i]].space == SPACE_INPUT ? &s->inputs : &s->outputs,
                      used->items[i]);
    if (r->options->target == KRAIT_WGSL) {
        check_blend_sources(&s->inputs);
        check_blend_sources(&s->outputs);
    }
    declare_result(r, &s->outputs);
    take_crossings(r, &s->inputs);
    declare_stage_values(r, s);
}

static bool change_stage_signature(Rewriter *r, void *state) {
    krait_stage stage = function_at(r->module, r->function)->stage;
    if (stage)
        begin_entry_signature(r, state, stage);
    else
        take_inputs_as_parameters(r, state);
    return true;
}

// ---- Bodies ----

static Value stage_variable_value(Builder *b, const Stages *s, GlobalId id) {
    const StageGlobal *own = &s->globals[id];
    // Earlier passes in the walk then see HANDLED as that store's pointer, and must leave it be.
    if (own->crossing && s->returns_last_store)
        return HANDLED;
    if (own->crossing)
        return crossing_pointer(b, s->result, own->crossing);
    return own->is_shared ? emit_global(b, id) : own->value;
}

static void return_outputs(Rewriter *r, const Stages *s) {
    Builder *b = r->b;
    const IdArray *used = &s->used[r->function];
    if (s->returns_last_store) { // This is an earlier return.
        emit_statement(b, OP_RETURN,
                       zero_constant(r->module, function_at(r->module, r->function)->result));
        return;
    }
    for (uint32_t i = 0; i < used->count; i++) {
        GlobalId id = used->items[i];
        if (s->globals[id].space != SPACE_OUTPUT)
            continue;
        if (!s->globals[id].crossing)
            scatter_output(&s->outputs, b, s->result, id,
                           emit_load(b, stage_variable_value(b, s, id)));
        if (global_at(r->module, id)->interface.builtin == BUILTIN_POSITION)
            convert_position(b, crossing_pointer(b, s->result, whole_crossing(&s->outputs, id)), 0);
    }
    emit_statement(b, OP_RETURN, emit_load(b, s->result));
}

static bool returns_outputs(const Rewriter *r, const Stages *s) {
    return function_at(r->module, r->function)->stage && s->outputs.items.count;
}

static void return_at_end(Rewriter *r, void *state) {
    if (returns_outputs(r, state) && r->b->code[r->b->count - 1].op != OP_RETURN)
        return_outputs(r, state);
}

// The CALL is changed where it stands, for `termination` to see.
static void pass_inputs(Rewriter *r, Stages *s, Instruction *call) {
    const IdArray *used = &s->used[call->detail];
    uint32_t count = call->count;
    ARRAY_RESERVE(r->module->context, &s->operands, count + used->count + 1);
    memcpy(s->operands.items, operands_of(call), count * sizeof(Value));
    for (uint32_t i = 0; i < used->count; i++)
        if (s->globals[used->items[i]].space == SPACE_INPUT)
            s->operands.items[count++] = s->globals[used->items[i]].value;
    Value longer = emit_call(r->b, call->detail, s->operands.items, count);
    *call = r->b->code[longer];
    r->b->count--;
}

static Value rewrite_call_or_return(Rewriter *r, void *state, Instruction *instruction) {
    Stages *s = state;
    if (instruction->op == OP_CALL && s->used[instruction->detail].count)
        pass_inputs(r, s, instruction);
    if (instruction->op == OP_CALL || !returns_outputs(r, s))
        return KEEP;
    return_outputs(r, s);
    return HANDLED;
}

// An input is nearly always loaded at once, and that needs no turn of its own.
static Value rewrite_stage_mention(Rewriter *r, const Stages *s, GlobalId id) {
    Value value = stage_variable_value(r->b, s, id);
    const Instruction *next = &r->old[r->position + 1];
    if (s->globals[id].space == SPACE_INPUT && r->position + 1 < r->old_count &&
        next->op == OP_LOAD && next->operands[0] == r->position)
        r->map[++r->position] = value;
    return value;
}

// A pointer into an input has become the value that it led to.
static Value rewrite_stage_access(Rewriter *r, void *state, Instruction *instruction) {
    Value base = instruction->operands[0];
    if (instruction->op == OP_GLOBAL)
        return rewrite_stage_mention(r, state, instruction->detail);
    if (instruction->op == OP_IGNORE)
        return HANDLED;
    if (is_pointer(type_of(r->b, base))) {
        if (instruction->op != OP_LOAD)
            retype_pointer(r->b, instruction);
        return KEEP;
    }
    if (instruction->op == OP_MEMBER_POINTER)
        return emit_member(r->b, base, instruction->detail);
    return instruction->op == OP_ELEMENT_POINTER
               ? emit_element(r->b, base, instruction->operands[1])
               : base;
}

static Value check_point_size(Rewriter *r, void *state, Instruction *store) {
    Stages *s = state;
    const Instruction *target = &r->old[r->old[r->position].operands[0]];
    if (target->op != OP_GLOBAL || target->detail != s->point_size ||
        store->operands[1] == float_constant(r->module, TYPE_F32, 1))
        return KEEP;
    s->point_size = 0;
    report(r->module->context, KRAIT_WARNING, span_at(store->at),
           "the point size is dropped: as in WebGPU, every point will be one pixel");
    return KEEP;
}

// ---- A fragment shader that ends with the only store to its only output ----

static bool is_only_output(const Module *module, const Stages *s, FunctionId entry, GlobalId id) {
    const Global *global = global_at(module, id);
    uint32_t outputs = 0;
    for (uint32_t i = 0; i < s->used[entry].count; i++)
        outputs += s->globals[s->used[entry].items[i]].space == SPACE_OUTPUT;
    Type type = pointee_of(global->pointer);
    return outputs == 1 && space_of(global->pointer) == SPACE_OUTPUT &&
           !global->interface.builtin && !global->interface.component &&
           (is_scalar(type) || is_vector(type));
}

static bool ends_with_only_store(Rewriter *r, void *state, const Function *function) {
    Stages *s = state;
    const Instruction *code = function->code;
    const Instruction *last = &code[function->count - 1];
    Value mention = last->operands[0];
    s->returns_last_store = false;
    if (function->stage != KRAIT_FRAGMENT || last->op != OP_STORE ||
        code[mention].op != OP_GLOBAL ||
        !is_only_output(r->module, s, r->function, code[mention].detail))
        return false;
    // The mention and the store count one each. Any other use would be another mention, or have
    // this one as its first operand: no call is passed an output.
    uint32_t uses = 0;
    for (const Instruction *next = code; next <= last; next++)
        uses += (next->type == code[mention].type) + (next->operands[0] == mention);
    return s->returns_last_store = uses == 2;
}

static Value return_stored_value(Rewriter *r, void *state, Instruction *store) {
    (void)state;
    emit_statement(r->b, OP_RETURN, store->operands[1]);
    return HANDLED;
}

// ---- The hooks ----

static bool uses_stage_variables(Rewriter *r, void *state, const Function *function) {
    (void)function;
    return ((const Stages *)state)->used[r->function].count;
}

static const Lowering stage_signatures = {
    .name = "stage signatures",
    .ops = OPS(OP_CALL, OP_RETURN),
    .wants = uses_stage_variables,
    .signature = change_stage_signature,
    .leave = return_at_end,
    .rewrite = rewrite_call_or_return,
};

static const Lowering stage_accesses = {
    .name = "stage accesses",
    .ops = OPS(OP_GLOBAL, OP_LET, OP_MEMBER_POINTER, OP_ELEMENT_POINTER, OP_LOAD, OP_IGNORE),
    .wants = uses_stage_variables,
    .rewrite = rewrite_stage_access,
    .subjects = POINTERS_INTO(SPACE_BIT(SPACE_INPUT) | SPACE_BIT(SPACE_OUTPUT)),
};

static const Lowering returned_stores = {
    .name = "returned stores",
    .ops = OPS(OP_STORE),
    .wants = ends_with_only_store,
    .rewrite = return_stored_value,
    .subjects = POINTERS_INTO(SPACE_BIT(SPACE_OUTPUT)),
};

static const Lowering dropped_point_sizes = {
    .name = "point sizes",
    .ops = OPS(OP_STORE),
    .rewrite = check_point_size,
    .subjects = POINTERS_INTO(SPACE_BIT(SPACE_OUTPUT)),
};

static Stages *find_stage_variables(Module *module) {
    Context *context = module->context;
    Stages *s = ALLOCATE_ZEROED(context, Stages, 1);
    s->globals = ALLOCATE_ZEROED(context, StageGlobal, module->globals.count);
    s->used = ALLOCATE_ZEROED(context, IdArray, module->functions.count);
    s->inputs.module = s->outputs.module = module;
    s->inputs.space = SPACE_INPUT;
    s->outputs.space = SPACE_OUTPUT;
    for (GlobalId id = 1; id < module->globals.count; id++) {
        const Global *global = global_at(module, id);
        Space space = space_of(global->pointer);
        s->globals[id].space = space == SPACE_INPUT || space == SPACE_OUTPUT ? space : SPACE_NONE;
        s->globals[id].rank = stage_rank(global->interface) << 32 | id;
        if (global->interface.builtin == BUILTIN_POINT_SIZE &&
            !target_keeps(module, KEEPS_POINT_SIZE))
            s->point_size = id;
    }
    return s;
}

void lower_stage_parameters(SharedWalk *walk) {
    Module *module = walk->module;
    const void *kept =
        target_keeps(module, KEEPS_STAGE_VARIABLES) ? keep_stage_variables(module) : NULL;
    if (kept) {
        join_walk(walk, &opengl_stage, kept);
        return;
    }
    GlobalId position = 0;
    for (uint32_t i = 0; i < module->order.count && !position; i++) {
        const Function *function = function_at(module, module->order.items[i]);
        if (function->stage == KRAIT_VERTEX)
            position = builtin_variable(module, BUILTIN_POSITION, SPACE_OUTPUT, 0, function->at);
    }
    Stages *s = find_stage_variables(module);
    for (uint32_t i = 0; i < module->order.count; i++)
        find_stage_uses(module, s, module->order.items[i], position);
    join_walk(walk, &stage_signatures, s);
    join_walk(walk, &stage_accesses, s);
    join_walk(walk, &returned_stores, s);
    if (s->point_size)
        join_walk(walk, &dropped_point_sizes, s);
}
