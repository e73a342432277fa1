// It goes backwards, so that what only dropped instructions use is dropped too. Operations and
// constants come at random, so the usual path has no branch on either.
#include "lower/liveness.h"

enum {
    LEADS_ON = 1 << 3,
    IS_BRACKET = 1 << 4,
    IS_VARIABLE = 1 << 5,
    ESCAPES = IS_READ | NEEDS_MEMORY
};

// What an operation does with its first operand. The table holds how that differs from ESCAPES.
#define ROLE(flags) ((flags) ^ ESCAPES)
static const uint8_t roles[OP_COUNT] = {
    [OP_LOAD] = ROLE(IS_READ),
    [OP_STORE] = ROLE(IS_ASSIGNED),
    [OP_STORE_SWIZZLE] = ROLE(NEEDS_MEMORY),
    [OP_MEMBER_POINTER] = ROLE(LEADS_ON),
    [OP_ELEMENT_POINTER] = ROLE(LEADS_ON),
    [OP_VARIABLE] = IS_VARIABLE,
    [OP_IF] = IS_BRACKET,
    [OP_ELSE] = IS_BRACKET,
    [OP_END_IF] = IS_BRACKET,
    [OP_LOOP] = IS_BRACKET,
    [OP_CONTINUING] = IS_BRACKET,
    [OP_END_LOOP] = IS_BRACKET,
    [OP_SWITCH] = IS_BRACKET,
    [OP_CASE] = IS_BRACKET,
    [OP_END_SWITCH] = IS_BRACKET,
};

typedef struct Search {
    Liveness found;
    const Instruction *code;
    Value part_end;  // Of the part of a bracket that it is in.
    bool has_unread; // Some variable is only written.
} Search;

// Constants get the place of value zero.
static ALWAYS_INLINE ValueUses *uses_of(ValueUses *uses, Value value) {
    return &uses[value & ((value >> 31) - 1)];
}

static ALWAYS_INLINE void note_escape(ValueUses *uses, Value operand) {
    uses_of(uses, operand)->count++;
    uses_of(uses, operand)->flags |= ESCAPES;
}

static ALWAYS_INLINE void note_base(ValueUses *base, ValueUses own, uint32_t role, Value user,
                                    Value part_end) {
    uint32_t if_access = -(uint32_t)((role & LEADS_ON) != 0);
    uint32_t inherited = own.flags & if_access;
    uint32_t is_read_outside = -(uint32_t)(base->last >= part_end);
    // A store to a part, a use before the store, and a store that may be bypassed.
    uint32_t faults = (inherited | base->flags | (role & is_read_outside)) & IS_ASSIGNED;
    base->flags |= role | (inherited & ESCAPES) | faults * (NEEDS_MEMORY / IS_ASSIGNED);
    base->last = larger_of(larger_of(base->last, user), own.last & if_access);
    base->count += 1 + (own.count & if_access);
}

// A constant that a store is sure to replace does not count as its value.
static void note_variable(Search *s, Value variable) {
    ValueUses *uses = &s->found.uses[variable];
    Value initial = s->code[variable].operands[0];
    if (uses->flags & IS_ASSIGNED ? initial && !is_constant(initial)
                                  : !initial || uses->last >= s->part_end)
        uses->flags |= NEEDS_MEMORY;
    s->has_unread |= !(uses->flags & IS_READ);
    s->found.has_mere_names |= !(uses->flags & NEEDS_MEMORY);
}

// No pointer is made at the end of a part, so its `last` can hold the end of the part around it.
static void note_unusual(Search *s, Value value) {
    ValueUses *uses = s->found.uses;
    Op op = s->code[value].op;
    if (op == OP_VARIABLE) {
        note_variable(s, value);
    } else if (opens_bracket(op)) {
        s->part_end = uses[s->part_end].last;
    } else {
        uses[value].last = closes_bracket(op) ? s->part_end : uses[s->part_end].last;
        s->part_end = value;
    }
}

static bool has_effect(const Instruction *instruction) {
    Op op = instruction->op;
    if (instruction->type == TYPE_VOID)
        return op != OP_IGNORE;
    return op == OP_PARAMETER || op == OP_END_IF ||
           (traits_of(op) & (WRITES_MEMORY | NEEDS_WORKGROUP));
}

static void drop_value(Liveness *found, const Instruction *code, Value value) {
    found->is_dropped[value] = true;
    found->dropped_count++;
    Op op = code[value].op;
    found->dropped_parts += op == OP_ELEMENT ? is_constant(code[value].operands[1])
                                             : op >= OP_CONSTRUCT && op <= OP_SWIZZLE;
}

// The two flags only save time when they are false.
static ALWAYS_INLINE void search_body(Search *s, uint32_t count, bool with_variables,
                                      bool with_dropped_stores) {
    ValueUses *uses = memset(s->found.uses, 0, count * sizeof(ValueUses));
    const Instruction *code = s->code;
    s->found = (Liveness){uses, s->found.is_dropped};
    s->part_end = count;
    for (Value value = count - 1; value; value--) {
        const Instruction *next = &code[value];
        uint32_t role = ROLE(roles[next->op]);
        if ((with_dropped_stores && s->found.is_dropped[value]) ||
            (UNLIKELY(!(uses[value].count | (role & (IS_ASSIGNED | IS_BRACKET)))) &&
             !has_effect(next))) {
            drop_value(&s->found, code, value);
            continue;
        }
        if (with_variables && UNLIKELY(role & (IS_BRACKET | IS_VARIABLE)))
            note_unusual(s, value);
        if (UNLIKELY(next->count > 2)) {
            for (uint32_t i = 0; i < next->count; i++)
                note_escape(uses, operands_of(next)[i]);
            continue;
        }
        ValueUses *base = uses_of(uses, next->operands[0]);
        if (with_variables)
            note_base(base, uses[value], role, value, s->part_end);
        else
            base->count++;
        note_escape(uses, next->operands[1]);
    }
}

static void drop_unread_stores(const Search *s, uint32_t count) {
    for (Value value = 1; value < count; value++) {
        if (s->code[value].op != OP_STORE && s->code[value].op != OP_STORE_SWIZZLE)
            continue;
        Value root = pointer_root(s->code, s->code[value].operands[0]);
        s->found.is_dropped[value] =
            s->code[root].op == OP_VARIABLE && !(s->found.uses[root].flags & IS_READ);
    }
}

Liveness find_liveness(Context *context, const Function *function) {
    Search s = {{ALLOCATE(context, ValueUses, function->count),
                 ALLOCATE_ZEROED(context, bool, function->count)},
                function->code};
    if (has_op(&function->ops, OP_VARIABLE))
        search_body(&s, function->count, true, false);
    else
        search_body(&s, function->count, false, false);
    if (s.has_unread) {
        drop_unread_stores(&s, function->count);
        search_body(&s, function->count, true, true);
    }
    return s.found;
}
