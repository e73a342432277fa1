// Evaluating override-expressions (WGSL #override-expr).
//
// An override counts when the chosen functions mention it, however indirectly, and even in code
// that cannot run. Each that counts and was given no value has its default evaluated. Within an
// expression, && and || skip their right side. Defaults mention only earlier overrides, so one walk
// backwards finds those that count, and one forwards evaluates them.
#include "ir/evaluate.h"
#include "ir/uses.h"
#include "lower/rewrite.h"
#include "lower/specialise.h"
#include "lower/specialise_parts.h"

typedef struct Filling {
    Module *module;
    Value *values;       // By override.
    bool *is_needed;     // By override.
    IdArray sized_types; // Those that are used and have an override for a length, with repeats.
    // For the body last folded, by instruction: its constant, HANDLED if it is gone, or KEEP.
    Value *folded;
    IdArray operands;
    Value **bodies; // By function: its `folded`, if it mentions an override.
    OpSet changed;  // The operations of the instructions that are folded or gone.
} Filling;

// ---- Which overrides count ----

// Only a variable's whole store type can have an override for a length, or a mesh output's members.
static void note_length(Filling *f, Type pointer) {
    const TypeInfo *info = type_info(f->module, pointee_of(pointer));
    if (!(info->flags & HAS_OVERRIDE_SIZE))
        return;
    if (info->kind != KIND_STRUCT)
        f->is_needed[info->count_override] = true;
    for (uint32_t i = 0; info->kind == KIND_STRUCT && i < info->count; i++)
        note_length(f, info->members[i].type);
    ARRAY_PUSH(f->module->context, &f->sized_types, pointee_of(pointer));
}

static void note_mentions(Filling *f, FunctionId id) {
    const Function *function = references_of(f->module, id);
    for (uint32_t i = 0; i < COUNT_OF(function->workgroup_size); i++)
        f->is_needed[function->workgroup_size[i].override] = true;
    f->is_needed[function->subgroup_size.override] = true;
    for (uint32_t i = 0; i < function->parameter_count; i++)
        note_length(f, function->parameters[i].type);
    for (uint32_t i = 0; i < function->reference_count; i++) {
        const Instruction *use = &function->code[function->references[i]];
        if (use->op == OP_OVERRIDE)
            f->is_needed[use->detail] = true;
        if (use->op == OP_GLOBAL) {
            f->is_needed[global_at(f->module, use->detail)->initial.override] = true;
            note_length(f, use->type);
        }
    }
}

static void find_needed_overrides(Filling *f, const IdArray *functions) {
    const Module *module = f->module;
    for (uint32_t i = 0; i < functions->count; i++)
        note_mentions(f, functions->items[i]);
    for (OverrideId id = module->overrides.count - 1; id; id--)
        if (f->is_needed[id] && override_at(module, id)->initializer)
            note_mentions(f, override_at(module, id)->initializer);
}

bool *overrides_needed_by(Module *module, const IdArray *functions) {
    Filling f = {module, NULL, ALLOCATE_ZEROED(module->context, bool, module->overrides.count)};
    find_needed_overrides(&f, functions);
    return f.is_needed;
}

static void require_values(const Filling *f) {
    const Module *module = f->module;
    for (OverrideId id = 1; id < module->overrides.count; id++) {
        const Override *override = override_at(module, id);
        if (!f->is_needed[id] || f->values[id] || override->constant || override->initializer)
            continue;
        const char *name = name_text(module, override->name);
        report(module->context, KRAIT_ERROR, span_at(override->at),
               "override '%s' has no default, so it needs a value%s", name,
               override->has_id ? format_text(module->context, " by the key '%u'", override->id)
                                : "");
    }
    stop_after_errors(module->context);
}

// ---- Folding a body ----

static Value folded_value(const Filling *f, Value value) {
    return is_constant(value) || !f->folded[value] ? value : f->folded[value];
}

// The ELSE or END_IF that ends the part of an IF that starts at `position`.
static Value end_of_branch(const Instruction *code, Value position) {
    uint32_t depth = 0;
    for (position++; depth || (code[position].op != OP_ELSE && code[position].op != OP_END_IF);
         position++)
        depth += opens_bracket(code[position].op) - closes_bracket(code[position].op);
    return position;
}

static void drop_instructions(Filling *f, Value first, Value last) {
    for (Value position = first; position <= last; position++)
        f->folded[position] = HANDLED;
}

// If the IF starts an override-expression, drops all of it but the END_IF and the side that counts.
static void fold_short_circuit(Filling *f, const Instruction *code, Value opening) {
    Value condition = folded_value(f, code[opening].operands[0]);
    Value divider = is_constant(condition) && code[opening].detail >= SHAPE_AND
                        ? end_of_branch(code, opening)
                        : 0;
    if (code[divider].op != OP_ELSE)
        return;
    Value end = end_of_branch(code, divider);
    if (!(code[end].flags & FLAG_OVERRIDE))
        return;
    bool takes_first = !is_zero_constant(f->module, condition);
    drop_instructions(f, opening, takes_first ? opening : divider);
    drop_instructions(f, divider, takes_first ? end - 1 : divider);
    // Until the walk gets there, the END_IF holds the value that it will yield.
    f->folded[end] = code[takes_first ? divider : end].operands[0];
}

// Computes an override-expression. For anything else, raises the errors of its constant operands.
static Value fold_operation(Filling *f, const Instruction *code, const Instruction *instruction) {
    ARRAY_RESERVE(f->module->context, &f->operands, instruction->count);
    // The front end has checked the rest, but a constant index only once its array has a length.
    bool has_news = f->sized_types.count || (instruction->flags & FLAG_OVERRIDE);
    for (uint32_t i = 0; i < instruction->count; i++) {
        f->operands.items[i] = folded_value(f, operands_of(instruction)[i]);
        has_news |= f->operands.items[i] != operands_of(instruction)[i];
    }
    if (!has_news)
        return KEEP;
    Application application = {instruction->op,   instruction->type,  instruction->detail,
                               f->operands.items, instruction->count, span_at(instruction->at)};
    if (instruction->flags & FLAG_OVERRIDE)
        return evaluate(f->module, &application);
    check_constant_operands(f->module, code, &application);
    return KEEP;
}

static void fold_body(Filling *f, const Function *function) {
    Value *folded = f->folded = ALLOCATE_ZEROED(f->module->context, Value, function->count);
    for (Value position = 1; position < function->count; position++) {
        const Instruction *instruction = &function->code[position];
        if (folded[position] == HANDLED)
            continue;
        if (folded[position])
            folded[position] = folded_value(f, folded[position]);
        else if (instruction->op == OP_OVERRIDE)
            folded[position] = f->values[instruction->detail];
        else if (instruction->op == OP_IF)
            fold_short_circuit(f, function->code, position);
        else if (instruction->count)
            folded[position] = fold_operation(f, function->code, instruction);
    }
}

static Value default_of(Filling *f, const Override *override) {
    if (!override->initializer)
        return override->constant;
    const Function *function = function_at(f->module, override->initializer);
    fold_body(f, function);
    return folded_value(f, function->code[function->count - 1].operands[0]);
}

static void evaluate_defaults(Filling *f) {
    for (OverrideId id = 1; id < f->module->overrides.count; id++)
        if (f->is_needed[id] && !f->values[id])
            f->values[id] = default_of(f, override_at(f->module, id));
}

// A default that fails is an error only for a pipeline that needs it.
static void try_default(Filling *f, OverrideId id) {
    Context *context = f->module->context;
    const Function *initializer = function_at(f->module, override_at(f->module, id)->initializer);
    for (Value value = 1; value < initializer->count; value++)
        if (initializer->code[value].op == OP_OVERRIDE &&
            !f->values[initializer->code[value].detail])
            return;
    const Context before = *context;
    jmp_buf on_error;
    context->on_error = &on_error;
    if (!setjmp(on_error))
        f->values[id] = default_of(f, override_at(f->module, id));
    context->on_error = before.on_error;
    context->error_count = before.error_count;
    context->diagnostics.count = before.diagnostics.count;
}

const Value *known_override_values(Module *module) {
    Filling f = {module, ALLOCATE_ZEROED(module->context, Value, module->overrides.count)};
    for (OverrideId id = 1; id < module->overrides.count; id++)
        try_default(&f, id);
    return f.values;
}

// ---- Putting the values in place ----

static void fill_early(const Filling *f, Early *early) {
    if (early->override && f->is_needed[early->override])
        *early = (Early){f->values[early->override]};
}

// WGSL #array-types and #buffer-types.
static void check_filled_length(const Module *module, Type type, long long length) {
    const TypeInfo *info = type_info(module, type);
    int unit = module->enabled & KRAIT_FEATURE_F16 ? 2 : 4;
    const char *rule = NULL;
    if (length <= 0)
        rule = "must be at least 1";
    else if (info->kind == KIND_BUFFER && length % unit)
        rule = unit == 2 ? "must be a multiple of 2" : "must be a multiple of 4";
    else if (length > UINT32_MAX / info->stride)
        rule = "must leave it smaller than 4 GiB";
    if (rule)
        fail(module->context, span_at(override_at(module, info->count_override)->at),
             "the length of %s %s, but is %lld", type_name(module, type), rule, length);
}

static void lay_out_again(Module *module, Type type) {
    TypeInfo info = *type_info(module, type);
    if (!(info.flags & HAS_OVERRIDE_SIZE))
        return;
    Member *members = copy_bytes(module->context, info.members, info.count * sizeof(Member));
    struct_type(module, info.name, members, info.count);
    module->types.items[type - FIRST_TABLE_TYPE] = module->types.items[--module->types.count];
}

// A type keeps its number, so that no instruction has to change. It keeps its `count_override` too,
// and so stays apart from the type of the same length that an author could have written.
static void fill_lengths(const Filling *f) {
    Module *module = f->module;
    for (uint32_t i = 0; i < f->sized_types.count; i++) {
        Type type = f->sized_types.items[i];
        TypeInfo *info = &module->types.items[type - FIRST_TABLE_TYPE];
        if (info->kind == KIND_STRUCT) {
            lay_out_again(module, type);
            continue;
        }
        long long length = constant_integer(module, f->values[info->count_override]);
        check_filled_length(module, type, length);
        info->count = (uint32_t)length;
        info->size = info->count * info->stride;
        info->flags &= (uint16_t)~HAS_OVERRIDE_SIZE;
    }
}

static void fold_function(Filling *f, FunctionId id) {
    const Function *function = function_at(f->module, id);
    bool mentions_override = has_op(&function->ops, OP_OVERRIDE);
    if (mentions_override || f->sized_types.count)
        fold_body(f, function);
    f->bodies[id] = mentions_override ? f->folded : NULL;
    for (Value position = 1; mentions_override && position < function->count; position++)
        if (f->folded[position])
            add_op(&f->changed, function->code[position].op);
}

static bool wants_filling(Rewriter *r, void *state, const Function *function) {
    (void)function;
    return ((const Filling *)state)->bodies[r->function];
}

static Value replace_folded(Rewriter *r, void *state, Instruction *instruction) {
    (void)instruction;
    return ((const Filling *)state)->bodies[r->function][r->position];
}

static void fill_bodies(Filling *f) {
    Module *module = f->module;
    f->bodies = ALLOCATE(module->context, Value *, module->functions.count);
    for (uint32_t i = 0; i < module->order.count; i++)
        fold_function(f, module->order.items[i]);
    Lowering filling = {"specialise", f->changed, .wants = wants_filling,
                        .rewrite = replace_folded};
    run_step(module, &(Pass){&filling, f}, 1);
}

void fill_overrides(Module *module, Value *values) {
    Filling f = {module, values, ALLOCATE_ZEROED(module->context, bool, module->overrides.count)};
    find_needed_overrides(&f, &module->order);
    require_values(&f);
    evaluate_defaults(&f);
    fill_lengths(&f);
    for (GlobalId id = 1; id < module->globals.count; id++)
        fill_early(&f, &global_at(module, id)->initial);
    for (uint32_t i = 0; i < module->order.count; i++) {
        Function *function = function_at(module, module->order.items[i]);
        for (uint32_t j = 0; j < COUNT_OF(function->workgroup_size); j++)
            fill_early(&f, &function->workgroup_size[j]);
        fill_early(&f, &function->subgroup_size);
    }
    fill_bodies(&f);
}
