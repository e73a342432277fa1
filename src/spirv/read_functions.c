// Functions: finding their blocks, translating those that are called, and their phis.
#include "spirv/reader.h"

// ---- The outline, made in the pass over the module ----

static bool is_terminator(uint32_t opcode) {
    return (opcode >= SpvOpBranch && opcode <= SpvOpUnreachable) ||
           opcode == SpvOpTerminateInvocation || opcode == SpvOpEmitMeshTasksEXT ||
           opcode == SpvOpIgnoreIntersectionKHR || opcode == SpvOpTerminateRayKHR;
}

// Steps over instructions that cannot shape a block. Their operands are checked if they are read.
static uint32_t skip_plain_instructions(const Reader *r, uint32_t word) {
    const uint32_t *words = r->input.words;
    uint32_t last = word;
    while (word < r->input.count && opcode_in(words + word) < SpvOpPhi &&
           opcode_in(words + word) != SpvOpFunctionEnd && words[word] >> 16) {
        last = word;
        word += words[word] >> 16;
    }
    return word > r->input.count ? last : word;
}

// Returns the word after the block. One that ends in a terminator which we lack has no `last_word`.
static uint32_t outline_block(Reader *r) {
    BasicBlock block = {r->word, .first_phi = r->phis.count};
    r->block = r->blocks.count;
    define_id(r, r->in[1], ID_LABEL, 0);
    uint32_t word = block.word + r->length;
    for (; (word = skip_plain_instructions(r, word)) < r->input.count; word += r->length) {
        enter_instruction(r, word);
        uint32_t opcode = opcode_in(r->in);
        if (opcode == SpvOpLabel || opcode == SpvOpFunctionEnd)
            break;
        if (is_terminator(opcode)) {
            block.last_word = word;
            word += r->length;
            break;
        }
        if (opcode == SpvOpPhi)
            ARRAY_PUSH(r->context, &r->phis, (Phi){word});
        else if (opcode == SpvOpLoopMerge || opcode == SpvOpSelectionMerge)
            block.merge_word = word;
    }
    block.phi_end = r->phis.count;
    block.body_end = block.merge_word ? block.merge_word : block.last_word;
    block.body_end = block.body_end ? block.body_end : word;
    ARRAY_PUSH(r->context, &r->blocks, block);
    return word;
}

uint32_t outline_function(Reader *r) {
    SourceFunction function = {r->word, r->blocks.count, .first_phi = r->phis.count};
    define_id(r, r->in[2], ID_FUNCTION, r->functions.count);
    uint32_t word = function.word + r->length;
    for (;;) {
        require_spirv(r, word < r->input.count, "the module ends inside a function");
        enter_instruction(r, word);
        uint32_t opcode = opcode_in(r->in);
        if (opcode == SpvOpLabel) {
            word = outline_block(r);
            continue;
        }
        word += r->length;
        if (opcode == SpvOpFunctionEnd)
            break;
        if (opcode == SpvOpFunctionParameter && function.first_block == r->blocks.count)
            function.parameter_count++;
        else
            require_spirv(r, is_debug_information(r), "this instruction must be inside a block");
    }
    r->block = 0;
    function.block_end = r->blocks.count;
    function.phi_end = r->phis.count;
    ARRAY_PUSH(r->context, &r->functions, function);
    return word;
}

// ---- Asking for a translation ----

// Makes the next OpFunctionParameter the current instruction.
static void go_to_next_parameter(Reader *r) {
    do
        go_to_word(r, r->word + r->length);
    while (opcode_in(r->in) != SpvOpFunctionParameter);
}

// The parameter is the current instruction.
static Parameter declare_parameter(Reader *r, Type given) {
    bool is_by_pointer = definition_of(r, r->in[1])->kind == ID_POINTER_TYPE;
    uint32_t type_id = is_by_pointer ? pointee_id(r, r->in[1]) : r->in[1];
    if (is_by_pointer || space_of(given) == SPACE_HANDLE)
        require_pointer_to(r, given, type_id);
    else if (given != value_type(r, type_id))
        refuse_spirv_type(r, value_type(r, type_id), given);
    return (Parameter){name_of_id(r, definition_of(r, r->in[2])), given, r->b.at};
}

static FunctionId declare_function(Reader *r, const SourceFunction *source, const Value *arguments,
                                   bool is_entry_point) {
    Cursor caller = save_cursor(r);
    go_to_word(r, source->word);
    if (source->first_block == source->block_end)
        refuse_spirv_feature(r, "a function that another module defines");
    Parameter *parameters = ALLOCATE(r->context, Parameter, source->parameter_count);
    Function function = {is_entry_point ? 0 : name_of_id(r, definition_of(r, r->in[2])), r->b.at,
                         result_type(r) == TYPE_VOID ? TYPE_VOID : value_type(r, r->in[1]),
                         .parameter_count = source->parameter_count, .parameters = parameters};
    for (uint32_t i = 0; i < source->parameter_count; i++) {
        go_to_next_parameter(r);
        parameters[i] = declare_parameter(r, type_of(&r->b, arguments[i]));
    }
    restore_cursor(r, caller);
    return add_function(r->module, &function);
}

static bool takes_arguments(const Reader *r, FunctionId id, const Value *arguments) {
    const Function *function = function_at(r->module, id);
    for (uint32_t i = 0; i < function->parameter_count; i++)
        if (function->parameters[i].type != type_of(&r->b, arguments[i]))
            return false;
    return true;
}

FunctionId request_function(Reader *r, uint32_t id, const Value *arguments, uint32_t count,
                            uint32_t entry_point) {
    uint32_t index = definition_of_kind(r, id, ID_FUNCTION, "a function")->value;
    const SourceFunction *source = &r->functions.items[index];
    if (count != source->parameter_count)
        refuse_spirv(r, "the function takes %u arguments, not %u", source->parameter_count, count);
    Slot *slot = NULL;
    uint64_t state = mix_hash(0, index);
    if (!entry_point) {
        if (!r->translation_table.slots)
            init_table(r->context, &r->translation_table, r->functions.count);
        for (uint32_t i = 0; i < count; i++)
            state = mix_hash(state, type_of(&r->b, arguments[i]));
        slot = first_slot(&r->translation_table, finish_hash(state));
        for (; slot->id; slot = next_slot(&r->translation_table, slot)) {
            Translation known = r->translations.items[slot->id - 1];
            if (known.source == index && takes_arguments(r, known.function, arguments))
                return known.function;
        }
    }
    FunctionId function = declare_function(r, source, arguments, entry_point);
    ARRAY_PUSH(r->context, &r->translations, (Translation){index, function, entry_point});
    if (slot)
        fill_slot(r->context, &r->translation_table, slot, finish_hash(state),
                  r->translations.count);
    return function;
}

static Value argument_at(Reader *r, uint32_t index) {
    const Definition *definition = definition_of(r, r->in[index]);
    switch (definition->kind) {
    case ID_HANDLE: return usable_definition(r, r->in[index])->value;
    case ID_SAMPLED_IMAGE: refuse_spirv(r, "the result of an OpSampledImage cannot be an argument");
    case ID_POINTER:
        if (space_of(r->b.code[usable_definition(r, r->in[index])->value].type) == SPACE_ADDRESS)
            return operand_at(r, index);
        return pointer_of_id(r, r->in[index]);
    case ID_VARIABLE:
    case ID_PRIVATE_QUERY:
    case ID_BUILTIN: return pointer_of_id(r, r->in[index]);
    default: return operand_at(r, index);
    }
}

Value read_call(Reader *r) {
    uint32_t first = r->parts.count;
    uint32_t count = r->length - 4;
    for (uint32_t i = 0; i < count; i++)
        push_part(r, argument_at(r, 4 + i));
    const Value *arguments = r->parts.items + first;
    FunctionId callee = request_function(r, r->in[3], arguments, count, 0);
    r->parts.count = first;
    return emit_call(&r->b, callee, arguments, count);
}

// ---- Phis ----

uint32_t label_operand(const Reader *r, uint32_t id) {
    uint32_t block = definition_of_kind(r, id, ID_LABEL, "a label")->block;
    require_spirv(r, block >= r->entry_block && block < r->block_end,
                  "this label is in another function");
    return block;
}

// Gives each predecessor the list of what it must store.
static void distribute_phis(Reader *r, const SourceFunction *source) {
    r->moves.count = 0;
    for (uint32_t index = source->phi_end; index-- > source->first_phi;) {
        Phi *phi = &r->phis.items[index];
        *phi = (Phi){phi->word};
        go_to_word(r, phi->word);
        require_spirv(r, r->length % 2 && r->length > 3, "a phi has pairs of a value and a block");
        for (uint32_t i = 3; i < r->length; i += 2) {
            BasicBlock *predecessor = &r->blocks.items[label_operand(r, r->in[i + 1])];
            ARRAY_PUSH(r->context, &r->moves, (Move){index, r->in[i], predecessor->first_move});
            predecessor->first_move = r->moves.count;
        }
    }
}

static Value phi_variable(Reader *r, const Phi *phi) {
    r->has_escapes |= !is_region_open(r, phi->region);
    return phi->variable;
}

static void declare_phi(Reader *r, Phi *phi, Type type, Value initial) {
    const Definition *definition = definition_of(r, r->in[2]);
    r->b.flags = definition->flags;
    phi->variable = emit_variable(&r->b, name_of_id(r, definition), type, initial);
    phi->region = current_region(r);
    r->b.flags = 0;
}

void declare_phis(Reader *r, uint32_t index) {
    const BasicBlock *block = &r->blocks.items[index];
    Cursor header = save_cursor(r);
    for (uint32_t i = block->first_phi; i < block->phi_end; i++) {
        Phi *phi = &r->phis.items[i];
        go_to_word(r, phi->word);
        spend_effort(r, 1);
        if (!phi->variable)
            declare_phi(r, phi, value_type(r, r->in[1]), 0);
    }
    restore_cursor(r, header);
}

// Only the start of a phi's block loads its variable, and every way there stores to it. So a block
// can store for all its successors before it picks one.
void store_phis(Reader *r) {
    for (uint32_t next = r->blocks.items[r->block].first_move; next;) {
        Move move = r->moves.items[next - 1];
        Phi *phi = &r->phis.items[move.phi];
        next = move.next;
        go_to_word(r, phi->word);
        Type type = value_type(r, r->in[1]);
        Value value = operand_of_type(r, move.source, type);
        phi->store_count++;
        if (phi->variable)
            emit_store(&r->b, phi_variable(r, phi), value);
        else
            declare_phi(r, phi, type, value);
    }
}

void check_phis(Reader *r, uint32_t index) {
    const BasicBlock *block = &r->blocks.items[index];
    for (uint32_t i = block->first_phi; i < block->phi_end; i++) {
        if (!block->edge_count || r->phis.items[i].store_count != block->edge_count) {
            go_to_word(r, r->phis.items[i].word);
            refuse_spirv(r, "a phi must have one value for each predecessor of its block");
        }
    }
}

Value read_phi(Reader *r) {
    return emit_load(&r->b, phi_variable(r, &r->phis.items[r->next_phi++]));
}

// ---- Translating ----

static void define_parameters(Reader *r, const SourceFunction *source) {
    emit_parameters(&r->b);
    go_to_word(r, source->word);
    for (Value value = 1; value <= source->parameter_count; value++) {
        go_to_next_parameter(r);
        IdKind kind = is_pointer(r->b.code[value].type) ? ID_HANDLE : ID_VALUE;
        if (definition_of(r, r->in[1])->kind == ID_POINTER_TYPE)
            kind = ID_POINTER;
        define_id(r, r->in[2], kind, value)->type = r->b.code[value].type;
    }
}

static void translate_function(Reader *r, Translation translation) {
    const SourceFunction *source = &r->functions.items[translation.source];
    uint32_t size = r->blocks.items[source->block_end - 1].body_end - source->word;
    go_to_word(r, source->word);
    spend_effort(r, size);
    begin_body(&r->b, r->module, translation.function, size / 4 + 16);
    r->block = r->entry_block = source->first_block;
    r->block_end = source->block_end;
    r->has_escapes = false;
    r->stamp++;
    for (uint32_t block = r->entry_block; block < r->block_end; block++)
        memset(&r->blocks.items[block].first_move, 0,
               sizeof(BasicBlock) - offsetof(BasicBlock, first_move));
    distribute_phis(r, source);
    define_parameters(r, source);
    if (translation.entry_point)
        begin_entry_point(r, &translation);
    read_control_flow(r);
    finish_body(&r->b);
    while (r->mentioned.count)
        r->ids[r->mentioned.items[--r->mentioned.count]].block = 0;
    if (r->has_escapes)
        carry_escaping_values(r->module, translation.function);
}

void translate_functions(Reader *r) {
    for (uint32_t i = 0; i < r->translations.count; i++)
        translate_function(r, r->translations.items[i]);
}
