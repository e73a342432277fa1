#include "base/table.h"

void init_table(Context *context, Table *table, uint32_t expected_count) {
    uint32_t bits = 4;
    while ((1U << bits) / 2 < expected_count)
        bits++;
    table->slots = ALLOCATE_ZEROED(context, Slot, 1U << bits);
    table->mask = (1U << bits) - 1;
    table->shift = 32 - bits;
    table->room = (1U << bits) / 2;
}

// Gives the table slots of its own, in this context.
void copy_table(Context *context, Table *table) {
    table->slots = copy_bytes(context, table->slots, sizeof(Slot) * (table->mask + 1));
}

void grow_table(Context *context, Table *table) {
    Table old = *table;
    init_table(context, table, old.mask + 1);
    // Half the slots are empty, at random, so they are squeezed out without a branch.
    uint32_t count = 0;
    for (uint32_t i = 0; i <= old.mask; i++) {
        old.slots[count] = old.slots[i];
        count += old.slots[i].id != 0;
    }
    for (uint32_t i = 0; i < count; i++) {
        Slot *slot = first_slot(table, old.slots[i].hash);
        while (slot->id)
            slot = next_slot(table, slot);
        *slot = old.slots[i];
    }
    table->room -= count;
    give_back(context, old.slots, sizeof(Slot) * (old.mask + 1));
}
