#include "base/names.h"

void init_names(Context *context, Names *names, uint32_t expected_count) {
    ARRAY_RESERVE(context, &names->records, expected_count);
    ARRAY_PUSH(context, &names->records, (NameRecord){.text = ""});
    init_table(context, &names->table, expected_count);
}

Name intern_text(Context *context, Names *names, const char *text, size_t length) {
    return intern_allocated_text(context, names,
                                 memcpy(allocate(context, length + 8), text, length), length);
}

Name intern_allocated_text(Context *context, Names *names, char *text, size_t length) {
    memset(text + length, 0, 8);
    NameRecord record = describe_name(text, (uint32_t)length);
    Slot *slot = find_name_slot(names, &record);
    if (!slot->id)
        return add_name(context, names, slot, &record);
    give_back(context, text, length + 8);
    return slot->id;
}
