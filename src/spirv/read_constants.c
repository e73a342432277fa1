// Constants, and specialisation constants.
//
// An OpSpecConstant is an override. What is computed from one is translated where it is used, as an
// override-expression. Where the IR needs a plain constant, the overrides involved are settled, at
// the caller's value or else their default, so that no other use can disagree.
#include "ir/print.h"
#include "ir/settle.h"
#include "spirv/reader.h"

// Only an array's length, inside an expression's type, starts one expression within another.
enum { MOST_EXPRESSION_DEPTH = 100 };

typedef struct Waiting {
    uint32_t id, next_word;
} Waiting;

Value literal_constant(Reader *r, Type scalar, const uint32_t *words) {
    Module *module = r->module;
    uint64_t bits = bit_width(scalar) == 64 ? (uint64_t)words[1] << 32 | words[0] : words[0];
    if (scalar == TYPE_F32)
        bits = double_to_bits(bits_to_float(words[0]));
    else if (scalar == TYPE_F16)
        bits = double_to_bits(half_bits_to_double((uint16_t)bits));
    else if (scalar != TYPE_F64)
        bits = wrap_integer(scalar, bits);
    return scalar_constant(module, scalar, bits);
}

static Value read_scalar_constant(Reader *r, uint32_t opcode, Type type) {
    if (opcode != SpvOpConstant && opcode != SpvOpSpecConstant)
        return of_type(r,
                       bool_constant(r->module, opcode == SpvOpConstantTrue ||
                                                    opcode == SpvOpSpecConstantTrue),
                       type);
    require_spirv(r, is_scalar(type) && type != TYPE_BOOL, "this constant must be a number");
    require_spirv(r, r->length == (bit_width(type) == 64 ? 5 : 4),
                  "this constant has the wrong number of words for its type");
    return literal_constant(r, type, r->in + 3);
}

// ---- Declarations ----

// Several constants may share a SpecId: glslang makes one more for a workgroup size.
static OverrideId declare_special(Reader *r, uint32_t special_id, Value initial) {
    if (!r->special_ids.slots)
        init_table(r->context, &r->special_ids, 8);
    uint32_t hash = special_id * 0x9E3779B1U; // No two ids have the same.
    Name name = name_of_id(r, definition_of(r, r->in[2]));
    Slot *slot = first_slot(&r->special_ids, hash);
    for (; slot->id; slot = next_slot(&r->special_ids, slot)) {
        const Override *first = override_at(r->module, slot->id);
        if (slot->hash != hash)
            continue;
        if (component_bits(r->module, first->constant, 0) != component_bits(r->module, initial, 0))
            report(r->context, KRAIT_WARNING, span_at(r->b.at),
                   "specialisation constant %u is declared with two defaults; the first, %s, holds",
                   special_id, constant_text(r->module, first->constant));
        return slot->id;
    }
    if (!name)
        name = intern_string(r->module, format_text(r->context, "constant_%u", special_id));
    Type type = constant_at(r->module, initial)->type;
    OverrideId id =
        add_override(r->module, (Override){name, type, r->b.at, true, special_id, initial});
    fill_slot(r->context, &r->special_ids, slot, hash, id);
    return id;
}

static bool has_special_parts(const Reader *r) {
    for (uint32_t i = 3; i < r->length; i++)
        if (definition_of(r, r->in[i])->kind != ID_VALUE)
            return true;
    return false;
}

static Value read_composite_constant(Reader *r, Type type) {
    const TypeInfo *info = type_info(r->module, type);
    uint32_t count = r->length - 3;
    if (!count && info->kind == KIND_STRUCT)
        return zero_constant(r->module, type);
    require_spirv(r, info->kind != KIND_SCALAR && count == info->count,
                  "this constant does not have one operand for each part of its type");
    ARRAY_RESERVE(r->context, &r->parts, count);
    Value *parts = r->parts.items + r->parts.count;
    for (uint32_t i = 0; i < count; i++) {
        const Definition *part = definition_of_kind(r, r->in[3 + i], ID_VALUE, "a constant");
        require_type(r, part->type, part_type(r->module, type, i));
        parts[i] = part->value;
    }
    return composite_constant(r->module, type, parts, count);
}

static void read_special_scalar(Reader *r, Value initial) {
    Decorations own;
    find_decorations(r, definition_of(r, r->in[2]), NO_MEMBER, &own);
    if (own.present & DECORATION_BIT(SpecId))
        define_id(r, r->in[2], ID_SPECIAL, declare_special(r, own.special_id, initial));
    else
        define_value(r, r->in[2], initial, result_type(r));
}

void read_number_declaration(Reader *r) {
    Type type = result_type(r);
    define_value(r, r->in[2], read_scalar_constant(r, SpvOpConstant, type), type);
}

void read_constant_declaration(Reader *r) {
    uint32_t opcode = opcode_in(r->in);
    if (r->length < 3 || opcode == SpvOpConstantSampler)
        refuse_spirv_feature(r, "%s", opcode_text(r->context, opcode));
    // An optimiser leaves these behind, and nothing valid uses them.
    if (opcode == SpvOpUndef && (definition_of(r, r->in[1])->kind == ID_POINTER_TYPE ||
                                 type_has(r->module, result_type(r), NOT_CONSTRUCTIBLE))) {
        define_id(r, r->in[2], ID_OTHER, 0);
        return;
    }
    Type type = value_type(r, r->in[1]);
    const Definition *definition = definition_of(r, r->in[2]);
    if (definition->decorations &&
        decoration_operand(r, definition, SpvDecorationBuiltIn) == SpvBuiltInWorkgroupSize)
        r->workgroup_size = r->in[2];
    if (UNLIKELY(r->has_matrices) && declares_matrix_constant(r, type))
        define_id(r, r->in[2], ID_MATRIX_CONSTANT, 0);
    else if (opcode == SpvOpUndef || opcode == SpvOpConstantNull)
        define_value(r, r->in[2], zero_constant(r->module, type), type);
    else if (opcode <= SpvOpConstantFalse)
        define_value(r, r->in[2], read_scalar_constant(r, opcode, type), type);
    else if (opcode >= SpvOpSpecConstantTrue && opcode <= SpvOpSpecConstant)
        read_special_scalar(r, read_scalar_constant(r, opcode, type));
    else if (opcode == SpvOpConstantComposite ||
             (opcode == SpvOpSpecConstantComposite && !has_special_parts(r)))
        define_value(r, r->in[2], read_composite_constant(r, type), type);
    else if (opcode == SpvOpSpecConstantComposite || opcode == SpvOpSpecConstantOp)
        define_id(r, r->in[2], ID_EXPRESSION, 0);
    else
        refuse_spirv_feature(r, "%s", opcode_text(r->context, opcode));
}

// ---- Expressions ----

static bool can_be_special(uint32_t opcode) {
    return opcode == SpvOpVectorShuffle || opcode == SpvOpCompositeExtract ||
           opcode == SpvOpCompositeInsert || (opcode >= SpvOpConvertFToU && opcode <= SpvOpSMod) ||
           (opcode >= SpvOpLogicalEqual && opcode <= SpvOpNot);
}

// Makes the operation inside an OpSpecConstantOp the current instruction.
static uint32_t enter_special_operation(Reader *r) {
    uint32_t opcode = r->in[3];
    if (!can_be_special(opcode))
        refuse_spirv_feature(r, "%s on specialisation constants", opcode_text(r->context, opcode));
    uint32_t *words = copy_bytes(r->context, r->in + 1, --r->length * sizeof(uint32_t));
    words[0] = r->length << 16 | opcode;
    words[1] = r->in[1];
    words[2] = r->in[2];
    r->in = words;
    require_spirv(r,
                  r->length >= grammar_of(opcode)->least_words &&
                      r->length <= grammar_of(opcode)->most_words,
                  "this operation has the wrong number of operands");
    return opcode;
}

// What has no override behind it any more is a constant.
static Value folded_if_settled(Reader *r, Value start, Value value) {
    for (Value position = start; position < r->b.count; position++)
        if (r->b.code[position].op == OP_OVERRIDE)
            return value;
    Value constant = fold_code(r->module, r->b.code, start, r->b.count, value);
    r->b.count = constant ? start : r->b.count;
    return constant ? constant : value;
}

static Value compute_expression(Reader *r) {
    if (++r->expression_depth > MOST_EXPRESSION_DEPTH)
        refuse_spirv(r, "specialisation constants nest deeper than the limit of %d",
                     MOST_EXPRESSION_DEPTH);
    uint32_t block = r->block;
    r->block = NO_BLOCK;
    Value start = r->b.count;
    bool is_operation = opcode_in(r->in) == SpvOpSpecConstantOp;
    Value value =
        read_computation(r, is_operation ? enter_special_operation(r) : SpvOpCompositeConstruct);
    r->block = block;
    r->expression_depth--;
    return folded_if_settled(r, start, value);
}

// The words of the current instruction that are the ids of its operands end here.
static uint32_t operand_end(const Reader *r) {
    uint32_t opcode = opcode_in(r->in) == SpvOpSpecConstantOp ? r->in[3] : SpvOpNop;
    if (opcode == SpvOpCompositeExtract)
        return smaller_of(r->length, 5);
    bool has_literals = opcode == SpvOpVectorShuffle || opcode == SpvOpCompositeInsert;
    return has_literals ? smaller_of(r->length, 6) : r->length;
}

// The next operand that is an expression and has no value yet, or zero.
static uint32_t next_needed(Reader *r, Waiting *waiting) {
    uint32_t first = opcode_in(r->in) == SpvOpSpecConstantOp ? 4 : 3;
    for (uint32_t i = larger_of(waiting->next_word, first); i < operand_end(r); i++) {
        const Definition *operand = definition_of(r, r->in[i]);
        if (operand->kind != ID_EXPRESSION || operand->stamp == r->stamp)
            continue;
        if (operand->word >= r->word)
            refuse_spirv(r, "%s is not defined before it is used", id_text(r, r->in[i]));
        waiting->next_word = i + 1;
        return r->in[i];
    }
    return 0;
}

// Operands come first, from a stack of our own, since a chain of them can be of any length.
static void compute_with_operands(Reader *r, uint32_t id) {
    uint32_t base = r->waiting.count;
    ARRAY_PUSH(r->context, &r->waiting, (Waiting){id});
    while (r->waiting.count > base) {
        Definition *definition = definition_of(r, ARRAY_LAST(&r->waiting).id);
        go_to_word(r, definition->word);
        uint32_t operand = next_needed(r, &ARRAY_LAST(&r->waiting));
        if (operand) {
            ARRAY_PUSH(r->context, &r->waiting, (Waiting){operand});
            continue;
        }
        r->waiting.count--;
        r->b.flags = FLAG_OVERRIDE;
        Value value = compute_expression(r);
        definition->value = of_type(r, value, result_type(r));
        definition->stamp = r->stamp;
    }
}

Value compute_special(Reader *r, uint32_t id) {
    Definition *definition = definition_of(r, id);
    if (definition->kind == ID_EXPRESSION && definition->stamp == r->stamp)
        return definition->value;
    Cursor user = save_cursor(r);
    r->b.flags = FLAG_OVERRIDE;
    Value value;
    if (definition->kind == ID_SPECIAL) {
        const Override *override = override_at(r->module, definition->value);
        value = !override->has_id
                    ? override->constant
                    : emit_typed(&r->b, OP_OVERRIDE, override->type, definition->value, 0, 0);
        go_to_word(r, definition->word);
        value = with_signedness(r, value, result_type(r));
    } else {
        compute_with_operands(r, id);
        value = definition->value;
    }
    restore_cursor(r, user);
    return value;
}

// A function of its own that returns the constant, or one component of it.
static FunctionId build_initializer(Reader *r, uint32_t id, uint32_t index) {
    Builder outer = r->b;
    uint32_t block = r->block;
    FunctionId function = add_function(r->module, &(Function){.at = outer.at});
    begin_body(&r->b, r->module, function, 8);
    r->block = NO_BLOCK;
    r->stamp++;
    Value value = typed_operand(r, id).value;
    r->b.flags = FLAG_OVERRIDE;
    if (index != NO_MEMBER)
        value = part_of_value(r, value, index);
    r->b.flags = 0;
    function_at(r->module, function)->result = type_of(&r->b, value);
    emit_statement(&r->b, OP_RETURN, value);
    finish_body(&r->b);
    r->stamp++;
    r->block = block;
    r->b = outer;
    return function;
}

static Value returned_value(const Function *function) {
    return function->code[function->count - 1].operands[0];
}

Value settled_constant(Reader *r, uint32_t id) {
    const Definition *definition = definition_of(r, id);
    if (definition->kind == ID_VALUE && !definition->block)
        return definition->value;
    FunctionId initializer = build_initializer(r, id, NO_MEMBER);
    const Function *function = function_at(r->module, initializer);
    spend_effort(r, r->module->overrides.count);
    Value value =
        fold_code(r->module, function->code, 1, function->count - 1, returned_value(function));
    if (!value)
        refuse_spirv_id(r, id, "a constant");
    return value;
}

uint64_t settled_integer(Reader *r, uint32_t id) {
    const Constant *constant = constant_at(r->module, settled_constant(r, id));
    if (!is_scalar(constant->type) || !is_made_of(constant->type, INTEGERS))
        refuse_spirv_id(r, id, "an integer constant");
    return constant->bits;
}

Early early_operand(Reader *r, uint32_t id, uint32_t index) {
    const Definition *definition = definition_of(r, id);
    const uint32_t *declaration = instruction_of(r, definition);
    if (definition->kind == ID_EXPRESSION && index != NO_MEMBER &&
        opcode_in(declaration) == SpvOpSpecConstantComposite && declaration[0] >> 16 > 3 + index)
        return early_operand(r, declaration[3 + index], NO_MEMBER);
    FunctionId initializer = build_initializer(r, id, index);
    const Function *function = function_at(r->module, initializer);
    Value result = returned_value(function);
    if (is_constant(result))
        return (Early){result};
    if (function->code[result].op == OP_OVERRIDE)
        return (Early){0, function->code[result].detail};
    Override expression = {0, function->result, r->b.at, .initializer = initializer};
    return (Early){0, add_override(r->module, expression)};
}

// ---- Lengths of workgroup arrays ----

OverrideId length_override(Reader *r, uint32_t id) {
    Type type = type_definition(r, instruction_of(r, definition_of(r, id))[1])->value;
    require_spirv(r, is_scalar(type) && is_made_of(type, INTEGERS), "a length must be an integer");
    OverrideId override = add_override(r->module, (Override){0, type, r->b.at});
    ARRAY_PUSH(r->context, &r->lengths, override);
    ARRAY_PUSH(r->context, &r->lengths, id);
    return override;
}

void define_array_lengths(Reader *r) {
    for (uint32_t i = 0; i < r->lengths.count; i += 2) {
        OverrideId length = r->lengths.items[i];
        r->b.at = override_at(r->module, length)->at;
        FunctionId initializer = build_initializer(r, r->lengths.items[i + 1], NO_MEMBER);
        const Function *function = function_at(r->module, initializer);
        for (Value position = 1; position < function->count; position++)
            require_spirv(r,
                          function->code[position].op != OP_OVERRIDE ||
                              function->code[position].detail < length,
                          "an array's length uses a constant that is declared after it");
        if (is_constant(returned_value(function)))
            check_array_length(r, constant_at(r->module, returned_value(function))->bits);
        override_at(r->module, length)->initializer = initializer;
    }
}
