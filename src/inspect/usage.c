// Each function is summed up once, after those that it calls. What a callee does to its parameters
// becomes the caller's deeds; what it does to globals is collected for each entry point.
#include "inspect/usage.h"

#include "ir/textures.h"

#define PARAMETER_ROOT 0x80000000U

// Returns the deed's index if it is new, and otherwise zero.
static uint32_t add_deed(Usage *usage, Deed deed) {
    Context *context = usage->module->context;
    uint32_t hash = finish_hash(mix_hash(mix_hash(deed.function, deed.root), deed.sampler));
    Slot *slot = first_slot(&usage->table, hash);
    for (; slot->id; slot = next_slot(&usage->table, slot)) {
        Deed *known = &usage->deeds.items[slot->id];
        if (known->function == deed.function && known->root == deed.root &&
            known->sampler == deed.sampler) {
            known->ways |= deed.ways;
            return 0;
        }
    }
    ARRAY_PUSH(context, &usage->deeds, deed);
    fill_slot(context, &usage->table, slot, hash, usage->deeds.count - 1);
    return usage->deeds.count - 1;
}

// Zero for a function's own variable, and for what a buffer address leads to.
static uint32_t root_of(const Instruction *code, Value value) {
    while (!is_constant(value) && code[value].count && code[value].op != OP_VARIABLE &&
           code[value].op != OP_ADDRESS_TO_POINTER && code[value].op != OP_CALL)
        value = operands_of(&code[value])[0];
    if (is_constant(value))
        return 0;
    if (code[value].op == OP_PARAMETER)
        return PARAMETER_ROOT | (value - 1);
    return code[value].op == OP_GLOBAL ? code[value].detail : 0;
}

static void note_deed(Usage *usage, Deed deed) {
    if (deed.root && deed.ways)
        add_deed(usage, deed);
}

static uint32_t ways_of(uint32_t traits) {
    return (traits & (READS_MEMORY | NEEDS_WORKGROUP) ? IS_READ : 0) |
           (traits & WRITES_MEMORY ? IS_WRITTEN : 0);
}

static void note_texture(Usage *usage, FunctionId id, const Instruction *code, Value value) {
    const Instruction *instruction = &code[value];
    TextureOperands operands = texture_operands(instruction);
    Deed deed = {id, root_of(code, operands.of[ROLE_TEXTURE])};
    deed.ways = ways_of(traits_of(instruction->op));
    if (!deed.ways && operands.of[ROLE_COORDINATES] && instruction->op != OP_TEXEL_POINTER)
        deed.ways = IS_READ | IS_SAMPLED | (operands.of[ROLE_REFERENCE] ? IS_COMPARED : 0);
    if (operands.of[ROLE_SAMPLER])
        deed.sampler = root_of(code, operands.of[ROLE_SAMPLER]);
    note_deed(usage, deed);
}

static uint32_t root_in_caller(const Instruction *code, const Instruction *call, uint32_t root) {
    return root & PARAMETER_ROOT ? root_of(code, operands_of(call)[root - PARAMETER_ROOT]) : root;
}

static void note_call(Usage *usage, FunctionId id, const Instruction *code, Value value) {
    const Instruction *call = &code[value];
    for (uint32_t i = usage->first_deeds[call->detail]; i < usage->deed_ends[call->detail]; i++) {
        Deed deed = usage->deeds.items[i];
        if ((deed.root | deed.sampler) & PARAMETER_ROOT)
            note_deed(usage, (Deed){id, root_in_caller(code, call, deed.root),
                                    root_in_caller(code, call, deed.sampler), deed.ways});
    }
}

static void sum_up(Usage *usage, FunctionId id) {
    const Function *function = function_at(usage->module, id);
    const Instruction *code = function->code;
    usage->first_deeds[id] = usage->deeds.count;
    for (Value value = 1; value < function->count; value++) {
        const Instruction *instruction = &code[value];
        uint32_t traits = traits_of(instruction->op);
        if (!(traits & (IS_TEXTURE | READS_MEMORY | WRITES_MEMORY)) || !instruction->count)
            continue;
        if (traits & IS_TEXTURE) {
            note_texture(usage, id, code, value);
        } else if (instruction->op == OP_CALL) {
            note_call(usage, id, code, value);
        } else {
            Value pointer = instruction->operands[0];
            Space space = space_of(type_in(usage->module, code, pointer));
            if (space > SPACE_WORKGROUP && space != SPACE_HANDLE)
                note_deed(usage, (Deed){id, root_of(code, pointer), 0, ways_of(traits)});
        }
    }
    usage->deed_ends[id] = usage->deeds.count;
}

Usage find_usage(Module *module) {
    Context *context = module->context;
    Usage usage = {module};
    usage.first_deeds = ALLOCATE_ZEROED(context, uint32_t, 2 * module->functions.count);
    usage.deed_ends = usage.first_deeds + module->functions.count;
    usage.ways = ALLOCATE(context, uint8_t, module->globals.count);
    init_table(context, &usage.table, module->globals.count);
    ARRAY_RESERVE(context, &usage.deeds, 2 * module->globals.count);
    usage.deeds.count = 1;
    for (uint32_t i = 0; i < module->order.count; i++)
        sum_up(&usage, module->order.items[i]);
    return usage;
}

static void collect_deed(Usage *usage, FunctionId entry, Deed deed) {
    if ((deed.root | deed.sampler) & PARAMETER_ROOT)
        return;
    usage->ways[deed.root] |= (uint8_t)deed.ways;
    usage->ways[deed.sampler] |= (uint8_t)deed.ways;
    // Under a function that does not exist, so as to drop repeats.
    deed.function = usage->module->functions.count + entry;
    uint32_t pair = deed.sampler ? add_deed(usage, deed) : 0;
    if (pair)
        ARRAY_PUSH(usage->module->context, &usage->pairs, pair);
}

void focus_usage(Usage *usage, FunctionId entry) {
    usage->uses.lists_functions = true;
    find_uses(usage->module, entry, &usage->uses);
    usage->pairs.count = 0;
    usage->ways[0] = 0;
    for (uint32_t i = 0; i < usage->uses.globals.count; i++)
        usage->ways[usage->uses.globals.items[i]] = 0;
    for (uint32_t i = 0; i < usage->uses.functions.count; i++) {
        FunctionId id = usage->uses.functions.items[i];
        for (uint32_t j = usage->first_deeds[id]; j < usage->deed_ends[id]; j++)
            collect_deed(usage, entry, usage->deeds.items[j]);
    }
}
