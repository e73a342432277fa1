// The instructions of a block: each goes to the file that knows it.
#include "spirv/reader.h"

enum { EXTENDED_WITH_FORWARD_REFERENCES = 4433 }; // Newer than our grammar.

bool has_no_meaning(const Reader *r) {
    uint32_t opcode = opcode_in(r->in);
    if ((opcode != SpvOpExtInst && opcode != EXTENDED_WITH_FORWARD_REFERENCES) || r->length < 5)
        return false;
    return definition_of_kind(r, r->in[3], ID_SET, "an instruction set")->value ==
           SET_WITHOUT_MEANING;
}

void require_line_information(Reader *r, uint32_t merge_word, uint32_t end) {
    go_to_word(r, merge_word);
    for (uint32_t word = merge_word + r->length; word < end; word += r->length) {
        go_to_word(r, word);
        require_spirv(r, is_debug_information(r), "only a branch can follow a merge instruction");
    }
}

bool is_debug_information(const Reader *r) {
    uint32_t opcode = opcode_in(r->in);
    return opcode == SpvOpLine || opcode == SpvOpNoLine || opcode == SpvOpNop || has_no_meaning(r);
}

Value read_computation(Reader *r, uint32_t opcode) {
    switch (opcode) {
    case SpvOpVectorShuffle: return read_vector_shuffle(r);
    case SpvOpCompositeConstruct: return read_composite_construct(r);
    case SpvOpCompositeExtract: return read_composite_extract(r);
    case SpvOpCompositeInsert: return read_composite_insert(r);
    case SpvOpVectorExtractDynamic: return read_dynamic_component(r, false);
    case SpvOpVectorInsertDynamic: return read_dynamic_component(r, true);
    case SpvOpSelect: return read_select(r);
    case SpvOpCopyLogical: return copy_logically(r, operand_at(r, 3), value_type(r, r->in[1]));
    default: return read_arithmetic(r, opcode);
    }
}

// A copy is another name for the same thing.
static Value read_copy(Reader *r) {
    Definition source = *definition_of(r, r->in[3]);
    if (source.kind == ID_HANDLE || source.kind == ID_SAMPLED_IMAGE) {
        define_id(r, r->in[2], source.kind, usable_definition(r, r->in[3])->value);
    } else if (definition_of(r, r->in[1])->kind == ID_POINTER_TYPE) {
        copy_pointer(r);
    } else {
        return operand_at(r, 3);
    }
    return 0;
}

static Value read_undefined(Reader *r) {
    return zero_constant(r->module, value_type(r, r->in[1]));
}

static bool is_in_range(uint32_t opcode, SpvOp first, SpvOp last) {
    return opcode >= first && opcode <= last;
}

static Value read_by_family(Reader *r, uint32_t opcode) {
    if (is_in_range(opcode, SpvOpSampledImage, SpvOpImageQuerySamples) ||
        is_in_range(opcode, SpvOpImageSparseSampleImplicitLod, SpvOpImageSparseTexelsResident) ||
        opcode == SpvOpImageSparseRead)
        return read_image_instruction(r, opcode);
    if (is_in_range(opcode, SpvOpAtomicLoad, SpvOpAtomicXor) || opcode == SpvOpAtomicFAddEXT)
        return read_atomic(r, opcode);
    if (is_in_range(opcode, SpvOpGroupNonUniformElect, SpvOpGroupNonUniformQuadSwap))
        return read_subgroup_instruction(r, opcode);
    Value value = UNLIKELY(opcode >= DIRECT_OPCODES) ? read_native_result(r, opcode) : 0;
    if (UNLIKELY(r->has_matrices) && !value)
        value = read_matrix_computation(r, opcode);
    return value ? value : read_computation(r, opcode);
}

static Value read_rare_result(Reader *r, uint32_t opcode) {
    switch (opcode) {
    case SpvOpPtrAccessChain:
    case SpvOpInBoundsPtrAccessChain: read_access_chain(r, true); return 0;
    case SpvOpFunctionCall: return read_call(r);
    case SpvOpPhi: return read_phi(r);
    case SpvOpCopyObject: return read_copy(r);
    case SpvOpUndef: return read_undefined(r);
    case SpvOpArrayLength: return read_array_length(r);
    case SpvOpConvertPtrToU: return read_address_conversion(r, false);
    case SpvOpConvertUToPtr: return read_address_conversion(r, true);
    case SpvOpImageTexelPointer: return read_image_instruction(r, opcode);
    case SpvOpIsHelperInvocationEXT: return emit_operation(&r->b, OP_IS_HELPER_INVOCATION, NULL, 0);
    default: return read_by_family(r, opcode);
    }
}

static void read_rare_statement(Reader *r, uint32_t opcode) {
    switch (opcode) {
    case SpvOpCopyMemory: read_copy_memory(r); break;
    case SpvOpImageWrite: read_image_instruction(r, opcode); break;
    case SpvOpAtomicStore: read_atomic(r, opcode); break;
    case SpvOpControlBarrier: read_barrier(r, true); break;
    case SpvOpMemoryBarrier: read_barrier(r, false); break;
    case SpvOpDemoteToHelperInvocation: emit_statement(&r->b, OP_DISCARD, 0); break;
    default:
        if (!is_debug_information(r) && !read_native_statement(r, opcode))
            refuse_spirv_feature(r, "%s in a block", opcode_text(r->context, opcode));
    }
}

// What comes next cannot be predicted, so the usual instructions are told apart in a single jump.
static ALWAYS_INLINE Value read_instruction(Reader *r, uint32_t opcode, bool has_result) {
    enum { RARE, LOAD, STORE, CHAIN, VARIABLE, EXTENDED, EXTRACT, CONSTRUCT, SHUFFLE, ARITHMETIC };
    static const uint8_t usual[256] = {
        [SpvOpLoad] = LOAD,
        [SpvOpStore] = STORE,
        [SpvOpAccessChain] = CHAIN,
        [SpvOpInBoundsAccessChain] = CHAIN,
        [SpvOpVariable] = VARIABLE,
        [SpvOpCompositeExtract] = EXTRACT,
        [SpvOpCompositeConstruct] = CONSTRUCT,
        [SpvOpVectorShuffle] = SHUFFLE,
        [SpvOpExtInst] = EXTENDED,
        [SpvOpIAdd] = ARITHMETIC,
        [SpvOpFAdd] = ARITHMETIC,
        [SpvOpISub] = ARITHMETIC,
        [SpvOpFSub] = ARITHMETIC,
        [SpvOpIMul] = ARITHMETIC,
        [SpvOpFMul] = ARITHMETIC,
        [SpvOpFDiv] = ARITHMETIC,
        [SpvOpDot] = ARITHMETIC,
        [SpvOpFNegate] = ARITHMETIC,
        [SpvOpVectorTimesScalar] = ARITHMETIC,
        [SpvOpVectorTimesMatrix] = ARITHMETIC,
        [SpvOpMatrixTimesVector] = ARITHMETIC,
        [SpvOpMatrixTimesMatrix] = ARITHMETIC,
    };
    uint32_t way = usual[smaller_of(opcode, COUNT_OF(usual) - 1)];
    switch (UNLIKELY(r->has_matrices) && way > EXTENDED ? RARE : way) {
    case LOAD: return read_load(r);
    case STORE: read_store(r); return 0;
    case CHAIN: read_access_chain(r, false); return 0;
    case VARIABLE: read_local_variable(r); return 0;
    case EXTRACT: return read_composite_extract(r);
    case CONSTRUCT: return read_composite_construct(r);
    case SHUFFLE: return read_vector_shuffle(r);
    case EXTENDED: return read_extended_instruction(r);
    case ARITHMETIC: return read_arithmetic(r, opcode);
    default: break;
    }
    if (has_result)
        return read_rare_result(r, opcode);
    read_rare_statement(r, opcode);
    return 0;
}

// A value that the author named keeps its name.
NEVER_INLINE static void define_unusual_result(Reader *r, Value value, Type type) {
    Name name = type != TYPE_VOID && opcode_in(r->in) != SpvOpPhi
                    ? name_of_id(r, definition_of(r, r->in[2]))
                    : 0;
    value = name ? emit_typed(&r->b, OP_LET, type, name, value, 0) : value;
    define_id(r, r->in[2], type == TYPE_VOID ? ID_OTHER : ID_VALUE, value)->type = type;
}

static ALWAYS_INLINE void define_result(Reader *r, Definition *definition, Value value) {
    Type type = result_type(r);
    of_type(r, value, type);
    if (UNLIKELY(definition->kind | definition->decorations) || type == TYPE_VOID) {
        define_unusual_result(r, value, type);
        return;
    }
    definition->kind = ID_VALUE;
    definition->value = value;
    definition->type = type;
    definition->block = r->block;
    definition->word = r->word;
}

void read_block_body(Reader *r, uint32_t word, uint32_t end) {
    while (word < end) {
        go_to_word(r, word);
        word += r->length;
        uint32_t opcode = opcode_in(r->in);
        const GrammarInstruction *grammar = grammar_of(opcode);
        check_word_count(r, grammar);
        // Without a result this is id zero, which has no flags.
        bool has_result = grammar_operands[grammar->operands] == OPERAND_TYPE;
        uint32_t id = r->in[(size_t)has_result * 2] & (0U - has_result);
        Definition *definition = &r->ids[id & (0U - (id < r->bound))];
        r->b.flags = definition->flags;
        Value value = read_instruction(r, opcode, has_result);
        if (value)
            define_result(r, definition, value);
    }
    r->b.flags = 0;
}
