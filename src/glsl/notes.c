// One table for all that the parser looks up by something other than a name's scope. A search
// through a list would take quadratic time in a shader that declares very many of a thing.
#include "glsl/parser.h"

uint32_t *glsl_note(Parser *p, NoteKind kind, uint64_t key) {
    if (!p->note_table.slots)
        init_table(p->context, &p->note_table, 0);
    uint32_t hash = finish_hash(mix_hash(kind, key ^ key >> 32));
    Slot *slot = first_slot(&p->note_table, hash);
    for (; slot->id; slot = next_slot(&p->note_table, slot)) {
        Note *note = &p->notes.items[slot->id - 1];
        if (note->key == key && note->kind == kind)
            return &note->value;
    }
    ARRAY_PUSH(p->context, &p->notes, (Note){key, kind});
    fill_slot(p->context, &p->note_table, slot, hash, p->notes.count);
    return &ARRAY_LAST(&p->notes).value;
}
