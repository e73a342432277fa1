// Zeroes the workgroup variables that a compute entry point uses, before its own code runs.
//
// The invocations share the work. Nested arrays count as one long one, so that all have a part:
//
//     var<workgroup> tile: array<array<f32, 16>, 16>;      // with 64 invocations
//     for (var i = local_index; i < 256; i += 64) { tile[i / 16][i % 16] = 0; }
//     workgroupBarrier();
#include "ir/imported.h"
#include "lower/harden_steps.h"

enum { MOST_UNROLLED = 4 };

typedef struct WorkgroupZeroing {
    Uses uses;
    bool has_input_variables;
    Builder *b;
    Value first;          // The first instruction for this variable.
    uint32_t invocations; // Zero if a kept override decides it.
    Value local_index;

    // The open bracket, in which `item` takes each value below `items` in some invocation, or below
    // that many times `length`, the kept override that sizes the whole variable.
    uint32_t items;
    OverrideId length;
    Value item;
    CountedLoop loop; // All zeros unless the bracket is one.
    uint32_t turns;   // If not zero there is no bracket, and each invocation has so many items.

    // The way to the part being zeroed: a member's index at each structure, anything at an array.
    GlobalId global;
    uint32_t path[MOST_TYPE_DEPTH + 1];
} WorkgroupZeroing;

// A task shader starts its payload, and a mesh shader is given it.
static bool is_workgroup_global(const Module *module, GlobalId id, krait_stage stage) {
    Space space = space_of(global_at(module, id)->pointer);
    return space == SPACE_WORKGROUP || (space == SPACE_TASK_PAYLOAD && stage == KRAIT_TASK);
}

static void *start_workgroup_zeroing(Rewriter *r, const void *settings) {
    for (GlobalId id = 1; id < r->module->globals.count; id++) {
        if (!is_workgroup_global(r->module, id, KRAIT_TASK))
            continue;
        WorkgroupZeroing *z = ALLOCATE_ZEROED(r->module->context, WorkgroupZeroing, 1);
        z->has_input_variables = ((const Hardening *)settings)->target.has_input_variables;
        return z;
    }
    return NULL;
}

static bool uses_workgroup_memory(Rewriter *r, void *state, const Function *function) {
    Uses *uses = &((WorkgroupZeroing *)state)->uses;
    if (!has_workgroups(function->stage))
        return false;
    find_uses(r->module, r->function, uses);
    for (uint32_t i = 0; i < uses->globals.count; i++)
        if (is_workgroup_global(r->module, uses->globals.items[i], function->stage))
            return true;
    return false;
}

// ---- The invocation's index ----

static bool is_local_index(Interface interface) {
    return interface.builtin == BUILTIN_LOCAL_INVOCATION_INDEX;
}

// Zero if the entry point does not receive it.
static Value emit_given_index(Rewriter *r) {
    const Parameter *parameters = function_at(r->module, r->function)->parameters;
    for (Value old = 1; old < r->old_count && r->old[old].op == OP_PARAMETER; old++) {
        if (is_local_index(parameters[old - 1].interface))
            return r->map[old];
        const TypeInfo *info = type_info(r->module, r->old[old].type);
        for (uint32_t j = 0; info->kind == KIND_STRUCT && j < info->count; j++)
            if (is_local_index(info->members[j].interface))
                return emit_member(r->b, r->map[old], j);
    }
    return 0;
}

static Value load_local_index(Builder *b) {
    Builtin builtin = BUILTIN_LOCAL_INVOCATION_INDEX;
    GlobalId variable = builtin_variable(b->module, builtin, SPACE_INPUT, 0, b->at);
    return emit_load(b, emit_global(b, variable));
}

static Value add_local_index(Builder *b) {
    Function *entry = function_at(b->module, b->function);
    Name name = intern_string(b->module, "local_index");
    Parameter *parameters = ALLOCATE(b->module->context, Parameter, entry->parameter_count + 1);
    for (uint32_t i = 0; i < entry->parameter_count; i++)
        parameters[i] = entry->parameters[i];
    parameters[entry->parameter_count++] =
        (Parameter){name, TYPE_U32, entry->at, {BUILTIN_LOCAL_INVOCATION_INDEX}};
    entry->parameters = parameters;
    return emit_typed(b, OP_PARAMETER, TYPE_U32, name, 0, 0);
}

// ---- Sharing the work ----

// Even a lone invocation tests its index. DXC would make an initial value of stores that have
// neither a test nor a run-time index, and drivers ignore that in workgroup memory.
static bool tests_index(const WorkgroupZeroing *z) {
    return z->items == 1 ? z->invocations : z->items && z->items < z->invocations;
}

static void end_shared_work(WorkgroupZeroing *z) {
    if (z->loop.counter)
        end_counted_loop(z->b, z->loop);
    else if (tests_index(z))
        emit_statement(z->b, OP_END_IF, 0);
    z->loop = (CountedLoop){0};
}

static Value emit_invocation_count(const WorkgroupZeroing *z) {
    if (z->invocations)
        return u32_constant(z->b->module, z->invocations);
    const Early *size = function_at(z->b->module, z->b->function)->workgroup_size;
    Value count = emit_size(z->b, size[0]);
    for (uint32_t axis = 1; axis < 3; axis++)
        count = emit2(z->b, OP_MULTIPLY, count, emit_size(z->b, size[axis]));
    return count;
}

// Neighbours with the same number of items have one bracket.
static void share_work(WorkgroupZeroing *z, uint32_t items) {
    Module *module = z->b->module;
    const TypeInfo *whole = type_info(module, pointee_of(global_at(module, z->global)->pointer));
    OverrideId length = whole->kind == KIND_ARRAY && !whole->count ? whole->count_override : 0;
    if (items == z->items && length == z->length)
        return;
    end_shared_work(z);
    z->items = items;
    z->length = length;
    z->item = z->local_index;
    bool is_even = z->invocations && items % z->invocations == 0 && items > 1 && !length;
    z->turns = is_even && items / z->invocations <= MOST_UNROLLED ? items / z->invocations : 0;
    if (z->turns)
        return;
    Value end = u32_constant(module, items);
    if (length) {
        end = emit2(z->b, OP_MULTIPLY, emit_size(z->b, (Early){0, length}), end);
    } else if (tests_index(z)) {
        emit_statement(z->b, OP_IF, emit2(z->b, OP_LESS, z->local_index, end));
        return;
    }
    // A type is smaller than 4 GiB, so the counter cannot wrap.
    z->loop = begin_counted_loop(z->b, z->local_index, end, emit_invocation_count(z));
    z->item = z->loop.index;
}

// A buffer is zeroed as words. Every target rounds its size up to those.
static Type type_to_zero(Module *module, GlobalId id) {
    const Global *global = global_at(module, id);
    const TypeInfo *info = type_info(module, pointee_of(global->pointer));
    if (info->kind != KIND_BUFFER)
        return pointee_of(global->pointer);
    return array_type(module, TYPE_U32, (info->count - 1) / 4 + 1, global->at);
}

// The item's index in an array of `count` elements that hold `inner` items each. A count of zero is
// the kept length.
static Value emit_item_index(const WorkgroupZeroing *z, uint32_t count, uint32_t inner) {
    Module *module = z->b->module;
    Value index = z->item;
    if (count == 1)
        return u32_constant(module, 0);
    if (inner > 1)
        index = emit2(z->b, OP_DIVIDE, index, u32_constant(module, inner));
    if (count && (count * inner < z->items || z->length))
        index = emit2(z->b, OP_REMAINDER, index, u32_constant(module, count));
    return index;
}

static Value emit_item_pointer(const WorkgroupZeroing *z, uint32_t depth) {
    Builder *b = z->b;
    Value pointer = emit_global(b, z->global);
    Type whole = with_pointee(type_of(b, pointer), type_to_zero(b->module, z->global));
    if (whole != type_of(b, pointer))
        pointer = emit_typed(b, OP_BUFFER_VIEW, whole, 0, pointer, u32_constant(b->module, 0));
    uint32_t inner = z->items;
    for (uint32_t i = 0; i < depth; i++) {
        const TypeInfo *info = type_info(b->module, pointee_of(type_of(b, pointer)));
        if (info->kind == KIND_STRUCT) {
            pointer = emit_member(b, pointer, z->path[i]);
        } else {
            inner /= larger_of(info->count, 1);
            pointer = emit_element(b, pointer, emit_item_index(z, info->count, inner));
        }
    }
    return pointer;
}

static void zero_item(WorkgroupZeroing *z, Type type, uint32_t depth, uint32_t turn) {
    Module *module = z->b->module;
    if (turn)
        z->item = emit2(z->b, OP_ADD, z->local_index, u32_constant(module, turn * z->invocations));
    Value pointer = emit_item_pointer(z, depth);
    bool is_atomic = kind_of(module, type) == KIND_ATOMIC;
    emit_typed(z->b, is_atomic ? OP_ATOMIC_STORE : OP_STORE, TYPE_VOID, 0, pointer,
               zero_constant(module, is_atomic ? part_type(module, type, 0) : type));
    if (turn)
        z->item = z->local_index;
}

// The variable holds `items` of this type at the path's first `depth` steps.
static void zero_parts(WorkgroupZeroing *z, Type type, uint32_t depth, uint32_t items) {
    Module *module = z->b->module;
    TypeInfo info = *type_info(module, type);
    if (info.kind == KIND_ARRAY) {
        zero_parts(z, info.element, depth + 1, items * larger_of(info.count, 1));
    } else if (info.kind == KIND_STRUCT && (info.flags & (HAS_ARRAY | HAS_ATOMIC))) {
        for (z->path[depth] = 0; z->path[depth] < info.count; z->path[depth]++)
            zero_parts(z, info.members[z->path[depth]].type, depth + 1, items);
    } else {
        share_work(z, items);
        for (uint32_t turn = 0; turn < larger_of(z->turns, 1); turn++)
            zero_item(z, type, depth, turn);
        limit_parts(z->b, z->first);
    }
}

static bool take_local_index(Rewriter *r, void *state) {
    WorkgroupZeroing *z = state;
    if (z->has_input_variables)
        return false;
    emit_parameters(r->b);
    for (Value value = 1; value < r->b->count; value++)
        r->map[value] = value;
    z->local_index = emit_given_index(r);
    if (!z->local_index)
        z->local_index = add_local_index(r->b);
    return true;
}

static void zero_workgroup_memory(Rewriter *r, void *state) {
    WorkgroupZeroing *z = state;
    z->b = r->b;
    if (z->has_input_variables) {
        z->local_index = emit_given_index(r);
        z->local_index = z->local_index ? z->local_index : load_local_index(r->b);
    }
    const Function *entry = function_at(r->module, r->function);
    const Early *size = entry->workgroup_size;
    bool is_kept = size[0].override || size[1].override || size[2].override;
    z->invocations = is_kept ? 0 : workgroup_invocations(r->module, entry);
    z->items = 0;
    for (uint32_t i = 0; i < z->uses.globals.count; i++) {
        z->global = z->uses.globals.items[i];
        if (!is_workgroup_global(r->module, z->global, entry->stage))
            continue;
        z->first = r->b->count;
        r->b->at = global_at(r->module, z->global)->at;
        zero_parts(z, type_to_zero(r->module, z->global), 0, 1);
    }
    end_shared_work(z);
    emit_statement(r->b, OP_WORKGROUP_BARRIER, 0);
}

const Lowering zero_workgroup = {
    .name = "zero_workgroup",
    .ops = OPS(OP_NONE),
    .start = start_workgroup_zeroing,
    .wants = uses_workgroup_memory,
    .signature = take_local_index,
    .enter = zero_workgroup_memory,
};
