#include "ir/print.h"

#include "base/digits.h"
#include "base/numbers.h"
#include "base/text.h"

#include <math.h>

#define APPEND_FORMAT(text, ...) append_string(text, format_text((text)->context, __VA_ARGS__))

static const char *const operation_ids[OP_COUNT] = {
    "NONE",
#define OPERATION(id, ...) #id,
#include "ir/operations.def"
};

static void describe_float(Text *text, double value, uint32_t width) {
    char digits[MOST_NUMBER_LENGTH];
    if (isfinite(value))
        append_bytes(text, digits, (size_t)(write_float(digits, value, width) - digits));
    else
        APPEND_FORMAT(text, "%s%s", value < 0 ? "-" : "", isnan(value) ? "nan" : "inf");
}

static const char *literal_suffix(Type scalar) {
    switch (scalar) {
    case TYPE_I32: return "i";
    case TYPE_U32: return "u";
    case TYPE_F32: return "f";
    case TYPE_F16: return "h";
    default: return "";
    }
}

static void describe_scalar(Text *text, const Constant *constant) {
    Type type = constant->type;
    if (type == TYPE_BOOL)
        append_string(text, constant->bits ? "true" : "false");
    else if (is_made_of(type, FLOATS))
        describe_float(text, bits_to_double(constant->bits), bit_width(type));
    else if (is_made_of(type, SIGNED_INTEGERS))
        APPEND_FORMAT(text, "%lld", (long long)constant->bits);
    else
        append_unsigned(text, constant->bits);
    append_string(text, literal_suffix(type));
}

static const char *constructor_name(const Module *module, Type type) {
    if (is_vector(type))
        return format_text(module->context, "vec%u", rows_of(type));
    if (is_matrix(type))
        return format_text(module->context, "mat%ux%u", columns_of(type), rows_of(type));
    return type_name(module, type);
}

// `limit` is the length of the text after which elements are left out.
static void describe_constant(Text *text, const Module *module, Value value, uint32_t limit) {
    const Constant *constant = constant_at(module, value);
    if (is_scalar(constant->type)) {
        describe_scalar(text, constant);
        return;
    }
    APPEND_FORMAT(text, "%s(", constructor_name(module, constant->type));
    if (constant->count == 0 && is_vector(constant->type))
        describe_scalar(text, &(Constant){scalar_of(constant->type)});
    for (uint32_t i = 0; i < constant->count; i++) {
        append_string(text, i ? ", " : "");
        if (text->count > limit) {
            append_string(text, "...");
            break;
        }
        describe_constant(text, module, constant->elements[i], limit);
    }
    append_character(text, ')');
}

const char *constant_text(const Module *module, Value value) {
    enum { ENOUGH_TO_RECOGNISE = 100 };
    Text text = {module->context};
    describe_constant(&text, module, value, ENOUGH_TO_RECOGNISE);
    return finish_text(&text);
}

static const char *any_type_name(const Module *module, Type type) {
    bool exists = pointee_of(type) < FIRST_TABLE_TYPE + module->types.count &&
                  space_of(type) < SPACE_COUNT && access_of(type) <= ACCESS_READ_WRITE &&
                  (pointee_of(type) < NUMERIC_TYPE_END || pointee_of(type) >= FIRST_TABLE_TYPE);
    return exists ? type_name(module, type) : format_text(module->context, "?%u", type);
}

static const char *operand_text(const Module *module, Value value) {
    if (is_constant(value) && value - CONSTANT_BIT < module->constants.count)
        return constant_text(module, value);
    return format_text(module->context, "%%%u", value);
}

// The name that an instruction's `detail` leads to, if any.
static Name detail_name(const Module *module, const Instruction *instruction) {
    uint32_t detail = instruction->detail;
    switch (instruction->op) {
    case OP_PARAMETER:
    case OP_VARIABLE:
    case OP_LET: return detail < module->names.records.count ? detail : 0;
    case OP_GLOBAL: return detail < module->globals.count ? global_at(module, detail)->name : 0;
    case OP_OVERRIDE:
        return detail < module->overrides.count ? override_at(module, detail)->name : 0;
    case OP_CALL: return detail < module->functions.count ? function_at(module, detail)->name : 0;
    default: return 0;
    }
}

static void describe_detail(Text *text, const Module *module, const Instruction *instruction) {
    uint32_t detail = instruction->detail;
    Op op = instruction->op;
    if (detail_name(module, instruction)) {
        APPEND_FORMAT(text, " '%s'", name_text(module, detail_name(module, instruction)));
    } else if (op == OP_SWIZZLE || op == OP_STORE_SWIZZLE) {
        append_string(text, " .");
        for (uint32_t i = 0; i < smaller_of(swizzle_count(detail), 4); i++)
            append_character(text, "xyzw"[swizzle_component(detail, i)]);
    } else if (detail || op == OP_MEMBER || op == OP_MEMBER_POINTER) {
        APPEND_FORMAT(text, " #%u", detail);
    }
}

const char *instruction_text(const Module *module, const Instruction *code, Value value) {
    static const char *const flag_names[] = {"override", "precise", "relaxed", "non-uniform"};
    const Instruction *instruction = &code[value];
    Text text = {module->context};
    if (instruction->type != TYPE_VOID)
        APPEND_FORMAT(&text, "%%%u: %s = ", value, any_type_name(module, instruction->type));
    append_string(&text, instruction->op < OP_COUNT ? operation_ids[instruction->op] : "?");
    describe_detail(&text, module, instruction);
    for (uint32_t i = 0; i < instruction->count; i++)
        APPEND_FORMAT(&text, "%s %s", i ? "," : "",
                      operand_text(module, operands_of(instruction)[i]));
    for (uint32_t i = 0; i < COUNT_OF(flag_names); i++)
        if (instruction->flags & FLAG_OVERRIDE << i)
            APPEND_FORMAT(&text, " [%s]", flag_names[i]);
    return finish_text(&text);
}

const char *function_text(const Module *module, FunctionId id, Value first, Value end) {
    const Function *function = function_at(module, id);
    Text text = {module->context};
    APPEND_FORMAT(&text, "function #%u '%s' -> %s", id, name_text(module, function->name),
                  any_type_name(module, function->result));
    int depth = 1;
    for (Value value = 1; value < smaller_of(end, function->count); value++) {
        Op op = function->code[value].op;
        depth -= closes_bracket(op) && depth > 1;
        bool divides = op == OP_ELSE || op == OP_CONTINUING || op == OP_CASE;
        if (value >= first)
            APPEND_FORMAT(&text, "\n%5u%*s%s", value, 2 * (depth - divides), "",
                          instruction_text(module, function->code, value));
        depth += opens_bracket(op);
    }
    return finish_text(&text);
}

static void describe_override(Text *text, const Module *module, OverrideId id) {
    const Override *override = override_at(module, id);
    APPEND_FORMAT(text, "override #%u '%s': %s", id, name_text(module, override->name),
                  type_name(module, override->type));
    if (override->constant)
        APPEND_FORMAT(text, " = %s", constant_text(module, override->constant));
    else if (override->initializer)
        APPEND_FORMAT(text, " = %s", function_text(module, override->initializer, 1, UINT32_MAX));
    append_character(text, '\n');
}

static void describe_global(Text *text, const Module *module, GlobalId id) {
    const Global *global = global_at(module, id);
    APPEND_FORMAT(text, "global #%u '%s': %s", id, name_text(module, global->name),
                  type_name(module, global->pointer));
    if (global->has_binding)
        APPEND_FORMAT(text, " at %u:%u", global->group, global->binding);
    if (global->initial.constant)
        APPEND_FORMAT(text, " = %s", constant_text(module, global->initial.constant));
    else if (global->initial.override)
        APPEND_FORMAT(text, " = override #%u", global->initial.override);
    append_character(text, '\n');
}

const char *module_text(const Module *module) {
    Text text = {module->context};
    for (OverrideId id = 1; id < module->overrides.count; id++)
        describe_override(&text, module, id);
    for (GlobalId id = 1; id < module->globals.count; id++)
        describe_global(&text, module, id);
    for (uint32_t i = 0; i < module->order.count; i++)
        APPEND_FORMAT(&text, "\n%s\n",
                      function_text(module, module->order.items[i], 1, UINT32_MAX));
    return finish_text(&text);
}
