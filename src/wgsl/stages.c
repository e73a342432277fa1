// What each stage may use, itself or through the functions that it calls.
#include "wgsl/parser.h"

#include "ir/uses.h"

typedef struct StageCheck {
    Parser *p;
    const Function *entry;
    Uses uses;
    Uses *reach; // For the rarer searches that need every function.
} StageCheck;

typedef bool UseTest(const Instruction *code, const Instruction *use, uint32_t wanted);

static bool has_traits(const Instruction *code, const Instruction *use, uint32_t traits) {
    (void)code;
    return traits_of(use->op) & traits;
}

static bool is_operation(const Instruction *code, const Instruction *use, uint32_t op) {
    (void)code;
    return use->op == op;
}

static bool mentions_global(const Instruction *code, const Instruction *use, uint32_t global) {
    return is_operation(code, use, OP_GLOBAL) && use->detail == global;
}

static bool is_cooperative(const Instruction *code, const Instruction *use, uint32_t unused) {
    (void)unused;
    return has_traits(code, use, IS_NATIVE) && has_traits(code, use, NEEDS_SUBGROUP);
}

static bool writes_to_space(const Instruction *code, const Instruction *use, uint32_t space) {
    return use->op != OP_CALL && has_traits(code, use, WRITES_MEMORY) && use->count &&
           !is_constant(operands_of(use)[0]) && space_of(code[operands_of(use)[0]].type) == space;
}

// The first instruction that the entry point reaches and that passes the test, or NULL.
static const Instruction *find_use(const StageCheck *check, UseTest *test, uint32_t wanted) {
    find_uses(check->p->module, check->uses.functions.items[0], check->reach);
    for (uint32_t i = 0; i < check->reach->functions.count; i++) {
        const Function *function = function_at(check->p->module, check->reach->functions.items[i]);
        for (const Instruction *use = function->code; use < function->code + function->count; use++)
            if (test(function->code, use, wanted))
                return use;
    }
    return NULL;
}

COLD static Span span_of_use(const StageCheck *check, UseTest *test, uint32_t wanted) {
    const Instruction *use = find_use(check, test, wanted);
    return span_at(use ? use->at : NOWHERE);
}

COLD static void note_entry_point(const StageCheck *check) {
    report(check->p->context, KRAIT_NOTE, span_at(check->entry->at),
           "the %s shader '%s' reaches it", stage_names[check->entry->stage],
           name_text(check->p->module, check->entry->name));
}

static void refuse_operation(const StageCheck *check, const Instruction *use) {
    Context *context = check->p->context;
    const char *problem = format_text(
        context, "'%s' cannot be used in %s %s shader%s", operation_table[use->op].name,
        check->entry->stage == KRAIT_ANY_HIT ? "an" : "a", stage_names[check->entry->stage],
        use->op == OP_TEXTURE_SAMPLE ? "; use 'textureSampleLevel'" : "");
    if (!(traits_of(use->op) & IS_NOT_FOR_VERTEX))
        report(context, KRAIT_ERROR, span_at(use->at), "%s", problem);
    else if (!report_extra(context, span_at(use->at), "%s", problem))
        return;
    note_entry_point(check);
}

static void check_operations(const StageCheck *check) {
    krait_stage stage = check->entry->stage;
    uint32_t traits = traits_of_set(&check->uses.ops);
    uint32_t refused = (stage == KRAIT_FRAGMENT ? 0 : IS_FRAGMENT_ONLY) |
                       (has_workgroups(stage) ? 0 : IS_COMPUTE_ONLY);
    if (!(traits & refused) && stage == KRAIT_VERTEX)
        refused = IS_NOT_FOR_VERTEX;
    const Instruction *use = traits & refused ? find_use(check, has_traits, refused) : NULL;
    if (!use && has_op(&check->uses.ops, OP_TRACE_RAY) &&
        (stage < KRAIT_RAY_GENERATION || stage == KRAIT_ANY_HIT))
        use = find_use(check, is_operation, OP_TRACE_RAY);
    if (!use && (traits & IS_NATIVE) && !has_workgroups(stage))
        use = find_use(check, is_cooperative, 0);
    if (use)
        refuse_operation(check, use);
    use = stage == KRAIT_MESH ? find_use(check, writes_to_space, SPACE_TASK_PAYLOAD) : NULL;
    if (use) {
        report(check->p->context, KRAIT_ERROR, span_at(use->at),
               "a mesh shader can only read its payload");
        note_entry_point(check);
    }
}

// NULL if the entry point may use the variable.
static const char *reason_against(const Function *entry, GlobalId id, Space space) {
    bool casts_rays = entry->stage >= KRAIT_RAY_GENERATION && entry->stage != KRAIT_ANY_HIT;
    if (space == SPACE_WORKGROUP && !has_workgroups(entry->stage))
        return "is workgroup memory, which only a compute shader has";
    if (space == SPACE_RAY_PAYLOAD && !casts_rays)
        return "is a ray payload, which only a shader that can trace rays has";
    if ((space == SPACE_TASK_PAYLOAD || space == SPACE_INCOMING_PAYLOAD) && id != entry->payload)
        return "is a payload, but not the one that the entry point names";
    return NULL;
}

static bool is_writable_resource(const Module *module, Type pointer) {
    const TypeInfo *info = type_info(module, pointee_of(pointer));
    if (info->kind == KIND_ARRAY && (info->flags & HAS_HANDLE))
        info = type_info(module, info->element);
    if (info->kind == KIND_TEXTURE)
        return info->texture.access & ACCESS_WRITE;
    return space_of(pointer) == SPACE_STORAGE && (access_of(pointer) & ACCESS_WRITE);
}

static void check_space(const StageCheck *check, GlobalId id) {
    const Module *module = check->p->module;
    const Global *global = global_at(module, id);
    krait_stage stage = check->entry->stage;
    const char *reason = reason_against(check->entry, id, space_of(global->pointer));
    if (reason) {
        report(module->context, KRAIT_ERROR, span_of_use(check, mentions_global, id), "'%s' %s",
               name_text(module, global->name), reason);
        note_entry_point(check);
    }
    if (stage == KRAIT_VERTEX && is_writable_resource(module, global->pointer) &&
        report_extra(module->context, span_of_use(check, mentions_global, id),
                     "a vertex shader cannot use '%s', which is writable storage",
                     name_text(module, global->name)))
        note_entry_point(check);
}

// Immediates have no binding, but likewise only one can be used.
static void check_binding(const StageCheck *check, const Global *global, uint32_t set) {
    Parser *p = check->p;
    if (!global->has_binding && space_of(global->pointer) != SPACE_IMMEDIATE)
        return;
    uint64_t key =
        global->has_binding ? (uint64_t)global->group << 32 | global->binding : UINT64_MAX;
    uint32_t earlier = find_earlier(p, set, key, global->at);
    if (earlier == NOWHERE)
        return;
    const char *entry = name_text(p->module, check->entry->name);
    if (global->has_binding)
        report(p->context, KRAIT_ERROR, span_at(global->at),
               "'%s' uses two variables at '@group(%u) @binding(%u)'", entry, global->group,
               global->binding);
    else
        report(p->context, KRAIT_ERROR, span_at(global->at),
               "'%s' uses more than one 'var<immediate>'", entry);
    report(p->context, KRAIT_NOTE, span_at(earlier), "the other is here");
}

void check_entry_uses(Parser *p) {
    StageCheck check = {p, .reach = &(Uses){.lists_functions = true}};
    for (FunctionId id = 1; id < p->module->functions.count; id++) {
        check.entry = function_at(p->module, id);
        if (!check.entry->stage)
            continue;
        find_uses(p->module, id, &check.uses);
        check_operations(&check);
        uint32_t set = new_set(p);
        for (uint32_t i = 0; i < check.uses.globals.count; i++) {
            check_space(&check, check.uses.globals.items[i]);
            check_binding(&check, global_at(p->module, check.uses.globals.items[i]), set);
        }
    }
}
