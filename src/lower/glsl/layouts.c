// Which variables GLSL can declare with their own types, and what padding that takes.
//
// std430 is WGSL's layout without @size and @align, whose gaps become padding members. std140 also
// rounds arrays, matrices and structures to 16 bytes. A plain uniform has no layout: the host sets
// it member by member. Whatever does not fit goes to byte_access.
#include "lower/glsl/steps.h"
#include "lower/padding_members.h"

enum { ROW = 16, WIDEST_GAP = 256, MOST_UNIFORMS = 64 };

// Sets of rules.
enum { STD140 = 1 << 0, STD430 = 1 << 1, PLAIN = 1 << 2 };

typedef struct Layout {
    uint32_t alignment; // Under std430.
    uint8_t held_in;    // The rules of the variables that hold the type.
    uint8_t fits;       // The rules that can give all its parts their offsets.
    bool has_gaps;
} Layout;

static uint8_t rules_of(Type pointer) {
    switch (space_of(pointer)) {
    case SPACE_UNIFORM: return STD140;
    case SPACE_STORAGE: return STD430;
    case SPACE_IMMEDIATE: return PLAIN;
    default: return 0;
    }
}

static Layout layout_of(const Module *module, const Layout *layouts, Type type) {
    if (type >= FIRST_TABLE_TYPE)
        return layouts[type - FIRST_TABLE_TYPE];
    const TypeInfo *info = type_info(module, type);
    bool is_packed = !is_matrix(type) || rows_of(type) != 3;
    return (Layout){info->alignment, 0,
                    STD430 | (is_matrix(type) && info->stride % ROW ? 0 : STD140) |
                        (is_packed && bit_width(type) == 32 ? PLAIN : 0)};
}

static bool is_rounded_in_std140(Type type) {
    return !is_scalar(type) && !is_vector(type);
}

// Where the rules put something of this alignment that follows `end`.
static uint32_t next_offset(uint32_t rules, uint32_t end, uint32_t alignment, bool is_rounded) {
    return (uint32_t)round_up(end, rules == STD140 && is_rounded ? larger_of(alignment, ROW)
                                                                 : alignment);
}

// The bytes to fill between two members, or after the last if `index` is their count. Padding would
// start later in std140 than in std430 after a structure, so there it can serve only one of them.
static Gap judge_gap(const Module *module, const Layout *layouts, Type type, uint32_t index,
                     Layout *layout) {
    const TypeInfo *info = type_info(module, type);
    const Member *next = index < info->count ? &info->members[index] : NULL;
    const Member *last = index ? &info->members[index - 1] : NULL;
    uint32_t end = last ? last->offset + type_info(module, last->type)->size : 0;
    uint32_t row_end = next_offset(STD140, end, 1, last && is_rounded_in_std140(last->type));
    uint32_t alignment =
        next ? layout_of(module, layouts, next->type).alignment : layout->alignment;
    bool is_rounded = !next || is_rounded_in_std140(next->type);
    uint32_t wanted = next ? next->offset : info->size;
    uint32_t in_std430 = next_offset(STD430, end, alignment, false);
    uint32_t in_std140 = next_offset(STD140, row_end, alignment, is_rounded);

    if (wanted < end || wanted % alignment || wanted - end > WIDEST_GAP)
        layout->fits &= PLAIN;
    if (next && (wanted < in_std140 || (is_rounded && wanted % ROW)))
        layout->fits &= (uint8_t)~STD140;
    if ((layout->held_in & STD430) && in_std430 < wanted) {
        if (row_end != end)
            layout->fits &= (uint8_t)~STD140;
        return (Gap){end, wanted};
    }
    return (layout->held_in & STD140) && in_std140 < wanted ? (Gap){row_end, wanted} : (Gap){0, 0};
}

static void judge_struct(const Module *module, Layout *layouts, Type type, Layout *layout) {
    const TypeInfo *info = type_info(module, type);
    layout->fits =
        info->size <= MOST_UNIFORMS * sizeof(uint32_t) ? STD140 | STD430 | PLAIN : STD140 | STD430;
    for (const Member *member = info->members; member < info->members + info->count; member++) {
        Layout part = layout_of(module, layouts, member->type);
        layout->alignment = larger_of(layout->alignment, part.alignment);
        layout->fits &= member->is_row_major || member->matrix_stride ? 0 : part.fits;
    }
    for (uint32_t i = 0; i < info->count + !(info->flags & HAS_RUNTIME_SIZE); i++) {
        Gap gap = judge_gap(module, layouts, type, i, layout);
        layout->has_gaps |= gap.start < gap.end;
        if ((gap.start | gap.end) % 4) // Only an f16 could fill it.
            layout->fits &= PLAIN;
    }
}

static void judge_array(const Module *module, const Layout *layouts, const TypeInfo *info,
                        Layout *layout) {
    Layout element = layout_of(module, layouts, info->element);
    uint32_t size = type_info(module, info->element)->size;
    layout->alignment = element.alignment;
    layout->fits =
        element.fits &
        ((info->stride == next_offset(STD140, size, element.alignment, true) ? STD140 : 0) |
         (info->stride == round_up(size, element.alignment) ? STD430 : 0));
}

static void mark_held(Layout *layouts, Type type, uint8_t rules) {
    if (type >= FIRST_TABLE_TYPE)
        layouts[type - FIRST_TABLE_TYPE].held_in |= rules;
}

// A type's parts have lower numbers than it has, so neither walk needs recursion.
static Layout *find_layouts(const Module *module) {
    Layout *layouts = ALLOCATE_ZEROED(module->context, Layout, module->types.count);
    for (GlobalId id = 1; id < module->globals.count; id++)
        mark_held(layouts, pointee_of(global_at(module, id)->pointer),
                  rules_of(global_at(module, id)->pointer));
    for (uint32_t i = module->types.count; i--;) {
        const TypeInfo *info = &module->types.items[i];
        if (info->kind == KIND_ARRAY)
            mark_held(layouts, info->element, layouts[i].held_in);
        for (uint32_t j = 0; layouts[i].held_in && info->kind == KIND_STRUCT && j < info->count;
             j++)
            mark_held(layouts, info->members[j].type, layouts[i].held_in);
    }
    for (uint32_t i = 0; i < module->types.count; i++) {
        const TypeInfo *info = &module->types.items[i];
        if (!layouts[i].held_in)
            continue;
        if (info->kind == KIND_STRUCT)
            judge_struct(module, layouts, FIRST_TABLE_TYPE + i, &layouts[i]);
        else if (info->kind == KIND_ARRAY)
            judge_array(module, layouts, info, &layouts[i]);
        else if (info->kind == KIND_ATOMIC)
            layouts[i] = layout_of(module, layouts, info->element);
    }
    return layouts;
}

GlslLayouts judge_glsl_layouts(Module *module) {
    const Layout *layouts = find_layouts(module);
    GlslLayouts result = {ALLOCATE_ZEROED(module->context, bool, module->globals.count)};
    for (GlobalId id = 1; id < module->globals.count; id++) {
        Type pointer = global_at(module, id)->pointer;
        uint8_t rules = rules_of(pointer);
        result.by_bytes[id] =
            rules && !(layout_of(module, layouts, pointee_of(pointer)).fits & rules);
    }
    for (uint32_t i = 0; i < module->types.count; i++)
        result.has_gaps |= layouts[i].has_gaps;
    return result;
}

static void *start_glsl_padding(Rewriter *r, const void *settings) {
    (void)settings;
    Module *module = r->module;
    Layout *layouts = find_layouts(module);
    Padding padding = {.has_only_scalars = true};
    for (uint32_t i = 0, type_count = module->types.count; i < type_count; i++) {
        const TypeInfo *info = &module->types.items[i];
        if (!layouts[i].has_gaps)
            continue;
        Gap *gaps = ALLOCATE_ZEROED(module->context, Gap, info->count + 1);
        for (uint32_t j = 0; j < info->count + !(info->flags & HAS_RUNTIME_SIZE); j++)
            gaps[j] = judge_gap(module, layouts, FIRST_TABLE_TYPE + i, j, &layouts[i]);
        pad_struct(module, &padding, FIRST_TABLE_TYPE + i, gaps);
    }
    return finish_padding(module, &padding);
}

const Lowering glsl_padding = {"GLSL's padding", OPS(PADDED_OPS), start_glsl_padding, has_members,
                               .rewrite = skip_padding};
