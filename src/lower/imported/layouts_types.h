// The types that make_layouts_natural gives to buffers. The source's own are called logical.
#ifndef KRAIT_LOWER_IMPORTED_LAYOUTS_TYPES_H
#define KRAIT_LOWER_IMPORTED_LAYOUTS_TYPES_H

#include "ir/module.h"

typedef struct StoredStruct {
    Type type;
    bool is_known, has_leading_filler; // The second holds of what is nested in it too.
} StoredStruct;

typedef struct StoredTypes {
    Module *module;
    uint32_t logical_count;
    StoredStruct *structs; // By table type.
    Table wrapper_table;
} StoredTypes;

bool has_awkward_layouts(const Module *module);
StoredTypes *start_stored_types(Module *module);

// The type for a variable with this pointer type, or zero if there is none.
Type stored_variable_type(StoredTypes *types, Type pointer);

// Lays out afresh the logical types that were not natural, once no buffer has them.
void forget_awkward_layouts(StoredTypes *types);

// Whether a stored type is only there to give its one member a stride.
static inline bool is_stride_wrapper(const Module *module, Type stored) {
    const TypeInfo *info = type_info(module, stored);
    return info->kind == KIND_STRUCT && info->count == 1 && info->members[0].size;
}

// Whether the member is a row-major matrix, or arrays of them.
bool is_stored_by_rows(const Module *module, const Member *member);

#endif
