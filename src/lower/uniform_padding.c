// In a constant buffer a scalar or vector follows directly unless it would cross a 16-byte row.
// Anything else starts a row, and what follows may share its last.
#include "lower/uniform_padding.h"

#include "lower/byte_access.h"
#include "lower/padding_members.h"

enum { ROW = 16, WIDEST_GAP = 256 };

typedef struct BufferStruct {
    bool is_in_buffer, is_nested;
} BufferStruct;

// Up to its last byte. A nested structure is padded to whole rows.
static uint32_t packed_size(const Module *module, Type type) {
    const TypeInfo *info = type_info(module, type);
    if (info->kind == KIND_ARRAY || info->kind == KIND_MATRIX)
        return info->size - info->stride + packed_size(module, info->element);
    return info->kind == KIND_STRUCT ? (uint32_t)round_up(info->size, ROW) : info->size;
}

bool fits_constant_buffer(const Module *module, Type type) {
    const TypeInfo *info = type_info(module, type);
    if (!fits_uniform_layout(module, type) || (info->flags & HAS_64_BIT))
        return false;
    if (info->kind != KIND_STRUCT)
        return info->stride == round_up(type_info(module, info->element)->size, ROW);
    uint32_t end = 0;
    for (const Member *member = info->members; member < info->members + info->count; member++) {
        // Padding could not cross a stage's interface.
        bool has_interface = member->interface.builtin || member->interface.flags;
        if (member->offset - end > WIDEST_GAP || member->is_row_major ||
            member->matrix_stride > ROW || has_interface)
            return false;
        end = member->offset + type_info(module, member->type)->size;
    }
    return info->size - end <= WIDEST_GAP;
}

static void mark_buffer_structs(const Module *module, BufferStruct *structs, Type type,
                                bool is_nested) {
    const TypeInfo *info = type_info(module, type);
    if (info->kind == KIND_ARRAY)
        mark_buffer_structs(module, structs, info->element, true);
    if (info->kind != KIND_STRUCT)
        return;
    BufferStruct *marks = &structs[type - FIRST_TABLE_TYPE];
    for (uint32_t i = 0; !marks->is_in_buffer && i < info->count; i++)
        mark_buffer_structs(module, structs, info->members[i].type, true);
    marks->is_in_buffer = true;
    marks->is_nested |= is_nested;
}

// Whether the member would fall short of its offset, after something that ends at `end`.
static bool needs_filler(const Module *module, const Member *member, uint32_t end) {
    const TypeInfo *info = type_info(module, member->type);
    if (info->kind != KIND_SCALAR && info->kind != KIND_VECTOR)
        return round_up(end, ROW) != member->offset;
    end = (uint32_t)round_up(end, fixed_types[scalar_of(member->type)].size);
    return (end % ROW + info->size > ROW ? round_up(end, ROW) : end) != member->offset;
}

static void pad_for_buffer(Module *module, Padding *padding, Type type, bool is_nested) {
    const TypeInfo *info = type_info(module, type);
    Gap *gaps = ALLOCATE(module->context, Gap, info->count + 1);
    bool has_gaps = false;
    uint32_t end = 0;
    for (uint32_t i = 0; i < info->count; i++) {
        const Member *member = &info->members[i];
        bool falls_short = needs_filler(module, member, end);
        gaps[i] = (Gap){end, falls_short ? member->offset : end};
        has_gaps |= falls_short;
        end = member->offset + packed_size(module, member->type);
    }
    gaps[info->count] = (Gap){end, is_nested ? packed_size(module, type) : end};
    if (has_gaps || end < gaps[info->count].end)
        pad_struct(module, padding, type, gaps);
}

static void *start_uniform_padding(Rewriter *r, const void *settings) {
    (void)settings;
    Module *module = r->module;
    BufferStruct *structs = NULL;
    for (GlobalId id = 1; id < module->globals.count; id++) {
        Type pointer = global_at(module, id)->pointer;
        // Members that leave no gap and fit a constant buffer are packed as they are.
        if ((space_of(pointer) != SPACE_UNIFORM && space_of(pointer) != SPACE_IMMEDIATE) ||
            !type_has(module, pointee_of(pointer), HAS_PADDING))
            continue;
        if (!structs)
            structs = ALLOCATE_ZEROED(module->context, BufferStruct, module->types.count);
        mark_buffer_structs(module, structs, pointee_of(pointer), false);
    }
    Padding padding = {0};
    for (uint32_t i = 0; structs && i < module->types.count; i++)
        if (structs[i].is_in_buffer)
            pad_for_buffer(module, &padding, FIRST_TABLE_TYPE + i, structs[i].is_nested);
    return finish_padding(module, &padding);
}

const Lowering uniform_padding = {
    .name = "uniform padding",
    .ops = OPS(PADDED_OPS),
    .start = start_uniform_padding,
    .wants = has_members,
    .rewrite = skip_padding,
};
