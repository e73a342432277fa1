#include "ir/uses.h"

const Function *references_of(Module *module, FunctionId id) {
    static const bool is_reference[OP_COUNT] = {
        [OP_GLOBAL] = true, [OP_OVERRIDE] = true, [OP_CALL] = true};
    Function *function = function_at(module, id);
    if (function->references)
        return function;
    Value *references = ALLOCATE(module->context, Value, function->count);
    uint32_t count = 0;
    const Instruction *code = function->code;
    for (Value value = 1, end = function->count; value < end; value++) {
        references[count] = value;
        count += is_reference[code[value].op];
    }
    shrink_allocation(module->context, references, function->count * sizeof(Value),
                      count * sizeof(Value));
    function->references = references;
    function->reference_count = count;
    return function;
}

typedef struct Visit {
    FunctionId function;
    uint32_t next_reference;
} Visit;

static Value call_being_followed(const Module *module, const Visit *visit) {
    return function_at(module, visit->function)->references[visit->next_reference - 1];
}

COLD static const char *function_text(const Module *module, const Function *function) {
    return function->name ? format_text(module->context, "'%s'", name_text(module, function->name))
                          : "a function with no name";
}

// The last visit has just called a function that is still on the stack.
COLD static _Noreturn void refuse_recursion(const Module *module, const Visit *stack,
                                            uint32_t depth, FunctionId callee) {
    krait_severity severity = KRAIT_ERROR;
    for (const Visit *visit = stack + depth - 1;; visit--, severity = KRAIT_NOTE) {
        const Function *caller = function_at(module, visit->function);
        const Instruction *call = &caller->code[call_being_followed(module, visit)];
        report(module->context, severity, span_at(call->at), "%s%s calls %s",
               severity == KRAIT_ERROR ? "recursion is not allowed: " : "",
               function_text(module, caller),
               function_text(module, function_at(module, call->detail)));
        if (visit->function == callee)
            leave(module->context);
    }
}

// Zero after the last.
static FunctionId next_callee(Module *module, Visit *visit) {
    if (!has_op(&function_at(module, visit->function)->ops, OP_CALL))
        return 0;
    const Function *function = references_of(module, visit->function);
    while (visit->next_reference < function->reference_count) {
        const Instruction *use = &function->code[function->references[visit->next_reference++]];
        if (use->op == OP_CALL)
            return use->detail;
    }
    return 0;
}

void order_functions(Module *module, const FunctionId *roots, uint32_t count) {
    enum { UNSEEN, OPEN, DONE };
    Context *context = module->context;
    uint8_t *states = ALLOCATE_ZEROED(context, uint8_t, module->functions.count);
    Visit *stack = ALLOCATE(context, Visit, module->functions.count);
    IdArray order = {ALLOCATE(context, FunctionId, module->functions.count), 0,
                     module->functions.count};
    for (uint32_t i = 0; i < count; i++) {
        uint32_t depth = 0;
        if (states[roots[i]] == UNSEEN)
            stack[depth++] = (Visit){roots[i], 0};
        while (depth) {
            Visit *visit = &stack[depth - 1];
            states[visit->function] = OPEN;
            FunctionId callee = next_callee(module, visit);
            if (!callee) {
                states[visit->function] = DONE;
                order.items[order.count++] = visit->function;
                depth--;
            } else if (states[callee] == OPEN) {
                refuse_recursion(module, stack, depth, callee);
            } else if (states[callee] == UNSEEN) {
                stack[depth++] = (Visit){callee, 0};
            }
        }
    }
    module->order = order;
}

// Each list has room for one more than there can be.
static ALWAYS_INLINE void note_use(const Module *module, Uses *uses, uint32_t kind, uint32_t id) {
    IdArray *found = &uses->functions;
    uint32_t *stamp = &uses->stamps.items[id];
    if (kind != MENTIONS_FUNCTION) {
        found = kind == MENTIONS_GLOBAL ? &uses->globals : &uses->overrides;
        stamp += module->functions.count + (kind == MENTIONS_GLOBAL ? 0 : module->globals.count);
    }
    found->items[found->count] = id;
    found->count += *stamp != uses->search;
    *stamp = uses->search;
}

static void search_body(Module *module, Uses *uses, FunctionId id) {
    const Function *function = references_of(module, id);
    add_ops(&uses->ops, &function->ops);
    uses->steps += function->reference_count;
    for (uint32_t i = 0; i < function->reference_count; i++) {
        const Instruction *use = &function->code[function->references[i]];
        if (use->op == OP_GLOBAL)
            note_use(module, uses, MENTIONS_GLOBAL, use->detail);
        else if (use->op == OP_CALL)
            note_use(module, uses, MENTIONS_FUNCTION, use->detail);
        else
            note_use(module, uses, MENTIONS_OVERRIDE, use->detail);
    }
}

static void take_shortcut(Module *module, Uses *uses, const Shortcut *shortcut) {
    add_ops(&uses->ops, &shortcut->ops);
    uses->steps += shortcut->end - shortcut->first;
    for (uint32_t i = shortcut->first; i < shortcut->end; i++) {
        uint32_t kind = uses->mentions.items[i] & (MENTIONS_FUNCTION | MENTIONS_OVERRIDE);
        note_use(module, uses, kind, uses->mentions.items[i] - kind);
    }
}

static const Shortcut *shortcut_for(const Uses *uses, FunctionId id) {
    bool is_set = id < uses->shortcuts.count && uses->shortcuts.items[id].is_set;
    return is_set ? &uses->shortcuts.items[id] : NULL;
}

static void search_from(Module *module, FunctionId root, Uses *uses) {
    uses->search++;
    uses->functions.count = uses->globals.count = uses->overrides.count = 0;
    uses->ops = (OpSet){{0}};
    note_use(module, uses, MENTIONS_FUNCTION, root);
    for (uint32_t i = 0; i < uses->functions.count; i++) {
        const Shortcut *shortcut = shortcut_for(uses, uses->functions.items[i]);
        if (shortcut)
            take_shortcut(module, uses, shortcut);
        else
            search_body(module, uses, uses->functions.items[i]);
    }
}

Shortcut *set_shortcut(Module *module, Uses *uses, FunctionId id, uint32_t first) {
    ARRAY_RESERVE(module->context, &uses->shortcuts,
                  module->functions.count - uses->shortcuts.count);
    while (uses->shortcuts.count <= id)
        uses->shortcuts.items[uses->shortcuts.count++].is_set = false;
    uses->shortcuts.items[id] = (Shortcut){first, uses->mentions.count, true};
    return &uses->shortcuts.items[id];
}

static void flatten_function(Module *module, Uses *uses, FunctionId id) {
    search_from(module, id, uses);
    uint32_t first = uses->mentions.count;
    for (uint32_t i = 0; i < uses->globals.count; i++)
        ARRAY_PUSH(module->context, &uses->mentions, uses->globals.items[i] | MENTIONS_GLOBAL);
    for (uint32_t i = 0; i < uses->overrides.count; i++)
        ARRAY_PUSH(module->context, &uses->mentions, uses->overrides.items[i] | MENTIONS_OVERRIDE);
    set_shortcut(module, uses, id, first)->ops = uses->ops;
}

// Many entry points over one long chain of calls would cost their product. A list for every
// function would too, if each in the chain adds a variable. So we make lists, callees first, but
// spend no more on them than the searches have just cost.
COLD static void make_shortcuts(Module *module, Uses *uses, FunctionId root) {
    const IdArray *order = &module->order;
    for (uint64_t limit = uses->steps * 2; uses->steps < limit; uses->flattened++) {
        if (uses->flattened == order->count || order->items[uses->flattened] == root)
            break;
        if (!function_at(module, order->items[uses->flattened])->stage)
            flatten_function(module, uses, order->items[uses->flattened]);
    }
    uses->steps = 0;
}

// Lowerings add functions and variables between searches, so this leaves room for some.
static void make_room_for_searches(Module *module, Uses *uses) {
    IdArray *const lists[] = {&uses->functions, &uses->globals, &uses->overrides};
    const uint32_t counts[] = {module->functions.count, module->globals.count,
                               module->overrides.count};
    uint32_t total = 0;
    for (uint32_t i = 0; i < COUNT_OF(lists); i++) {
        lists[i]->capacity = counts[i] + counts[i] / 4 + 1;
        lists[i]->items = ALLOCATE(module->context, uint32_t, lists[i]->capacity);
        total += lists[i]->capacity;
    }
    uses->stamps = (IdArray){ALLOCATE_ZEROED(module->context, uint32_t, total), total, total};
}

void find_uses(Module *module, FunctionId root, Uses *uses) {
    enum { FREE_STEPS = 4096 };
    if (module->functions.count > uses->functions.capacity ||
        module->globals.count > uses->globals.capacity ||
        module->overrides.count > uses->overrides.capacity)
        make_room_for_searches(module, uses);
    if ((uses->flattened || uses->steps > FREE_STEPS) && !uses->lists_functions)
        make_shortcuts(module, uses, root);
    search_from(module, root, uses);
}
