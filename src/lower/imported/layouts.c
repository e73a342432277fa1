// Pointers into a buffer get stored types. Values keep their logical ones, and are converted where
// they are loaded or stored.
#include "lower/imported/layouts.h"

#include "ir/uses.h"
#include "lower/byte_access.h"
#include "lower/imported/layouts_types.h"
#include "lower/imported/steps.h"

enum {
    BUFFER_SPACES = SPACE_BIT(SPACE_UNIFORM) | SPACE_BIT(SPACE_STORAGE) | SPACE_BIT(SPACE_IMMEDIATE)
};

typedef enum RouteKind {
    ROUTE_PLAIN, // The pointer's stored type is its logical one.
    ROUTE_STORED,
    ROUTE_ROWS,  // The same, to a row-major matrix or arrays of them.
    ROUTE_COLUMN // To a column of such a matrix. The new value points to the matrix.
} RouteKind;

typedef struct Route {
    RouteKind kind;
    Value column;
} Route;

typedef struct Layouts {
    const Type *stored_types; // By global. Zero: it keeps its type.
    uint32_t global_count;
    ARRAY(Route) routes; // By old value.
} Layouts;

// ---- Values ----

enum { BY_ROWS = 1 << 0, STORES = 1 << 1 }; // A conversion's `way`.

static Value convert(Rewriter *r, Value value, Type to, uint32_t way);

static Value without_wrapper(Builder *b, Value value) {
    bool is_wrapped = is_stride_wrapper(b->module, pointee_of(type_of(b, value)));
    return is_wrapped ? emit_member(b, value, 0) : value;
}

// Between a matrix and an array of its padded columns.
static Value convert_columns(Rewriter *r, Value value, Type to, uint32_t way) {
    Value columns[4];
    uint32_t count = type_info(r->module, to)->count;
    for (uint32_t i = 0; i < count; i++)
        columns[i] = convert(r, emit_part(r->b, value, i), part_type(r->module, to, i), way);
    return emit_construct(r->b, to, columns, count);
}

static Value convert_matrix(Rewriter *r, Value value, Type to, uint32_t way) {
    if (way & STORES) {
        if (way & BY_ROWS)
            value = emit1(r->b, OP_TRANSPOSE, value);
        return is_matrix(to) ? value : convert_columns(r, value, to, STORES);
    }
    if (!is_matrix(type_of(r->b, value)))
        value = convert_columns(r, value, way & BY_ROWS ? transposed_type(to) : to, 0);
    return way & BY_ROWS ? emit1(r->b, OP_TRANSPOSE, value) : value;
}

static Value convert_members(Rewriter *r, Value value, Type to, uint32_t way) {
    Module *module = r->module;
    Type logical = way & STORES ? type_of(r->b, value) : to;
    uint32_t count = type_info(module, logical)->count;
    uint32_t filler_count = type_info(module, type_of(r->b, value))->count - count;
    Value *parts = ALLOCATE(module->context, Value, count);
    for (uint32_t i = 0; i < count; i++) {
        bool by_rows = is_stored_by_rows(module, &type_info(module, logical)->members[i]);
        parts[i] = convert(r, emit_member(r->b, value, filler_count + i), part_type(module, to, i),
                           (way & STORES) | by_rows);
    }
    return emit_construct(r->b, to, parts, count);
}

static Value convert_elements(Rewriter *r, Value value, Type to, uint32_t way) {
    Builder *b = r->b;
    Module *module = r->module;
    Value result = emit_variable(b, intern_string(module, "result"), to, 0);
    Value first = u32_constant(module, 0);
    Value end = u32_constant(module, type_info(module, to)->count);
    CountedLoop loop = begin_counted_loop(b, first, end, u32_constant(module, 1));
    Value element = convert(r, emit_element(b, value, loop.index), part_type(module, to, 0), way);
    emit_store(b, emit_element(b, result, loop.index), element);
    end_counted_loop(b, loop);
    return emit_load(b, result);
}

static void build_conversion(Rewriter *r, uint32_t way) {
    Type to = function_at(r->module, r->function)->result;
    Value result = kind_of(r->module, to) == KIND_STRUCT ? convert_members(r, 1, to, way)
                                                         : convert_elements(r, 1, to, way);
    emit_statement(r->b, OP_RETURN, result);
}

static Value convert(Rewriter *r, Value value, Type to, uint32_t way) {
    static const Helper helpers[] = {{"from_stored", build_conversion, {"value"}},
                                     {"to_stored", build_conversion, {"value"}}};
    if ((way & STORES) && is_stride_wrapper(r->module, to)) {
        value = convert(r, value, part_type(r->module, to, 0), way);
        return emit_construct(r->b, to, &value, 1);
    }
    if (!(way & STORES))
        value = without_wrapper(r->b, value);
    Type from = type_of(r->b, value);
    if (from == to && !(way & BY_ROWS))
        return value;
    if (is_matrix(way & STORES ? from : to))
        return convert_matrix(r, value, to, way);
    return call_helper(r, &helpers[(way & STORES) != 0], way, to, &value, 1);
}

// HLSL's compilers multiply by transposes throughout. The two cancel.
static Value multiply_untransposed(Builder *b, const Instruction *product) {
    Value factors[2];
    for (uint32_t i = 0; i < 2; i++) {
        factors[i] = product->operands[i];
        if (!is_constant(factors[i]) && b->code[factors[i]].op == OP_TRANSPOSE)
            factors[i] = b->code[factors[i]].operands[0];
        else if (is_matrix(type_of(b, factors[i])))
            return KEEP;
    }
    Value result = emit2(b, OP_MATRIX_MULTIPLY, factors[1], factors[0]);
    return is_matrix(product->type) ? emit1(b, OP_TRANSPOSE, result) : result;
}

// ---- Pointers ----

static Value emit_stored_element(Builder *b, Value pointer, Value index) {
    return without_wrapper(b, emit_element(b, pointer, index));
}

static Value emit_column_component(Builder *b, Value matrix, Route route, Value row) {
    return emit_element(b, emit_stored_element(b, matrix, row), route.column);
}

static Value load_column(Builder *b, Value matrix, Route route, Type type) {
    Value components[4];
    for (uint32_t i = 0; i < rows_of(type); i++)
        components[i] =
            emit_load(b, emit_column_component(b, matrix, route, u32_constant(b->module, i)));
    return emit_construct(b, type, components, rows_of(type));
}

static void store_column(Builder *b, const Instruction *store, Route route) {
    Value value = store->operands[1];
    uint32_t count = rows_of(type_of(b, value));
    uint32_t swizzle = store->op == OP_STORE ? SWIZZLE_IN_ORDER(count) : store->detail;
    for (uint32_t i = 0; i < count; i++) {
        Value row = u32_constant(b->module, swizzle_component(swizzle, i));
        Value pointer = emit_column_component(b, store->operands[0], route, row);
        emit_store(b, pointer, count == 1 ? value : emit_part(b, value, i));
    }
}

static Value access_column(Builder *b, const Instruction *access, Route route) {
    if (access->op == OP_ELEMENT_POINTER)
        return emit_column_component(b, access->operands[0], route, access->operands[1]);
    if (access->op == OP_LOAD)
        return load_column(b, access->operands[0], route, access->type);
    store_column(b, access, route);
    return HANDLED;
}

static Value route_to(const Rewriter *r, Layouts *layouts, Value pointer, bool by_rows) {
    bool is_logical = type_of(r->b, pointer) == r->old[r->position].type;
    RouteKind kind = is_logical ? ROUTE_PLAIN : ROUTE_STORED;
    layouts->routes.items[r->position].kind = by_rows ? ROUTE_ROWS : kind;
    return pointer;
}

static Value access_stored(Rewriter *r, Layouts *layouts, const Instruction *access, Value base) {
    Builder *b = r->b;
    Value pointer = access->operands[0];
    Type logical = pointee_of(r->old[base].type);
    Type stored = pointee_of(type_of(b, pointer));
    bool by_rows = layouts->routes.items[base].kind == ROUTE_ROWS;
    switch (access->op) {
    case OP_MEMBER_POINTER: {
        const TypeInfo *info = type_info(r->module, logical);
        uint32_t index = access->detail + type_info(r->module, stored)->count - info->count;
        by_rows = is_stored_by_rows(r->module, &info->members[access->detail]);
        return route_to(r, layouts, emit_member(b, pointer, index), by_rows);
    }
    case OP_ELEMENT_POINTER:
        if (!by_rows || !is_matrix(logical))
            return route_to(r, layouts, emit_stored_element(b, pointer, access->operands[1]),
                            by_rows);
        layouts->routes.items[r->position] = (Route){ROUTE_COLUMN, access->operands[1]};
        return pointer;
    case OP_LOAD: return convert(r, emit_load(b, pointer), logical, by_rows);
    default:
        emit_store(b, pointer, convert(r, access->operands[1], stored, STORES | by_rows));
        return HANDLED;
    }
}

static Type stored_type_of(const Layouts *layouts, GlobalId id) {
    return id < layouts->global_count ? layouts->stored_types[id] : 0;
}

static Value rewrite_layout(Rewriter *r, void *state, Instruction *instruction) {
    Layouts *layouts = state;
    if (instruction->op == OP_MATRIX_MULTIPLY)
        return multiply_untransposed(r->b, instruction);
    if (instruction->op == OP_GLOBAL) {
        if (!stored_type_of(layouts, instruction->detail))
            return KEEP;
        return route_to(r, layouts, emit_global(r->b, instruction->detail), false);
    }
    Value base = r->old[r->position].operands[0];
    Route route = is_constant(base) ? (Route){ROUTE_PLAIN} : layouts->routes.items[base];
    if (route.kind == ROUTE_PLAIN)
        return KEEP;
    if (instruction->op == OP_LET) {
        layouts->routes.items[r->position] = route;
        return instruction->operands[0];
    }
    return route.kind == ROUTE_COLUMN ? access_column(r->b, instruction, route)
                                      : access_stored(r, layouts, instruction, base);
}

static bool uses_retyped_buffer(Rewriter *r, void *state, const Function *function) {
    Layouts *layouts = state;
    function = references_of(r->module, r->function);
    for (uint32_t i = 0; i < function->reference_count; i++) {
        const Instruction *use = &function->code[function->references[i]];
        if (use->op == OP_GLOBAL && stored_type_of(layouts, use->detail)) {
            layouts->routes.count = 0;
            ARRAY_RESERVE(r->module->context, &layouts->routes, function->count);
            memset(layouts->routes.items, 0, function->count * sizeof(Route));
            return true;
        }
    }
    return false;
}

static const Lowering natural_layouts = {
    .name = "natural layouts",
    .ops = OPS(OP_GLOBAL, OP_LET, OP_MEMBER_POINTER, OP_ELEMENT_POINTER, OP_LOAD, OP_STORE,
               OP_STORE_SWIZZLE, OP_MATRIX_MULTIPLY),
    .wants = uses_retyped_buffer,
    .rewrite = rewrite_layout,
    .subjects = POINTERS_INTO(BUFFER_SPACES) | FLOATS,
};

// ---- Variables ----

// Words, or a wrapper that pads each element, would hide that the elements are bindings.
static void require_array_of_blocks(const Module *module, const Global *global, Type stored) {
    Type block = part_type(module, pointee_of(global->pointer), 0);
    if (!stored ||
        type_info(module, part_type(module, stored, 0))->name != type_info(module, block)->name)
        refuse_for_target(module, global->at, "an array of buffers with this layout");
}

void make_layouts_natural(SharedWalk *walk) {
    Module *module = walk->module;
    Context *context = module->context;
    uint32_t count = module->globals.count;
    if (!has_awkward_layouts(module))
        return;
    StoredTypes *types = start_stored_types(module);
    Type *stored_types = ALLOCATE_ZEROED(context, Type, count);
    bool *needs_words = ALLOCATE_ZEROED(context, bool, count);
    bool retypes = false;
    bool uses_words = false;
    for (GlobalId id = 1; id < count; id++) {
        const Global *global = global_at(module, id);
        Type pointer = global->pointer;
        bool was_split = global->is_binding_array && !global->has_binding;
        if (!(SPACE_BIT(space_of(pointer)) & BUFFER_SPACES) || was_split)
            continue;
        Type stored = stored_variable_type(types, pointer);
        if (global->is_binding_array)
            require_array_of_blocks(module, global, stored);
        uses_words |= needs_words[id] = !stored;
        stored_types[id] = stored == pointee_of(pointer) ? 0 : stored;
        retypes |= stored_types[id] != 0;
    }
    if (uses_words) {
        ByteAccess words = {.chosen = needs_words, .quad_spaces = 1U << SPACE_UNIFORM};
        finish_walk(walk);
        run_step(module, &(Pass){&byte_access, &words}, 1);
    }
    walk->stored_types = types;
    if (!retypes)
        return;
    for (GlobalId id = 1; id < count; id++)
        if (stored_types[id])
            global_at(module, id)->pointer =
                with_pointee(global_at(module, id)->pointer, stored_types[id]);
    join_walk(walk, &natural_layouts,
              copy_bytes(context, &(Layouts){stored_types, count}, sizeof(Layouts)));
}
