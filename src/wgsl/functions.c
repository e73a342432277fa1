// Function declarations (WGSL #function-declaration-sec).
#include "wgsl/parser.h"

#include "ir/native.h"

enum { MOST_PARAMETERS = 255 };

static krait_stage chosen_stage(const Parser *p, const Attributes *attributes) {
    uint32_t stages = attributes->present >> ATTRIBUTE_VERTEX;
    if (stages & (stages - 1))
        fail(p->context,
             token_span(attributes->names[ATTRIBUTE_VERTEX + lowest_bit(stages & (stages - 1))]),
             "a function can be the entry point of only one stage");
    return stages ? (krait_stage)(KRAIT_VERTEX + lowest_bit(stages)) : KRAIT_NO_STAGE;
}

static void check_invocation_count(const Parser *p, const Function *function) {
    double count = 1;
    for (uint32_t i = 0; i < COUNT_OF(function->workgroup_size); i++)
        if (function->workgroup_size[i].constant)
            count *= (double)constant_integer(p->module, function->workgroup_size[i].constant);
    if (count > UINT32_MAX)
        fail(p->context, span_at(function->at),
             "this workgroup has more invocations than a u32 can count");
}

static void set_sizes(const Parser *p, Function *function, const Attributes *attributes) {
    enum {
        SIZES = ATTRIBUTE_BIT(ATTRIBUTE_WORKGROUP_SIZE) | ATTRIBUTE_BIT(ATTRIBUTE_SUBGROUP_SIZE)
    };
    if (!has_workgroups(function->stage)) {
        if (attributes->present & SIZES) {
            const Token *name = attributes->names[lowest_bit(attributes->present & SIZES)];
            fail(p->context, token_span(name), "'@%s' needs '@compute' beside it",
                 token_text(p, name));
        }
        return;
    }
    if (!has_attribute(attributes, ATTRIBUTE_WORKGROUP_SIZE))
        fail(p->context, span_at(function->at), "a '@%s' function needs a '@workgroup_size'",
             stage_names[function->stage]);
    memcpy(function->workgroup_size, attributes->workgroup_size, sizeof function->workgroup_size);
    check_invocation_count(p, function);
    if (has_attribute(attributes, ATTRIBUTE_SUBGROUP_SIZE))
        function->subgroup_size = attributes->subgroup_size;
}

static void require_stage(const Parser *p, const Attributes *attributes, Attribute attribute,
                          bool is_met, const char *stages) {
    if (has_attribute(attributes, attribute) && !is_met)
        fail(p->context, token_span(attributes->names[attribute]), "'@%s' needs %s beside it",
             token_text(p, attributes->names[attribute]), stages);
}

static void set_wgpu_attributes(const Parser *p, Function *function, const Attributes *attributes) {
    krait_stage stage = function->stage;
    require_stage(p, attributes, ATTRIBUTE_PAYLOAD, stage == KRAIT_TASK || stage == KRAIT_MESH,
                  "'@task' or '@mesh'");
    require_stage(p, attributes, ATTRIBUTE_INCOMING_PAYLOAD, stage >= KRAIT_ANY_HIT,
                  "'@any_hit', '@closest_hit' or '@miss'");
    require_stage(p, attributes, ATTRIBUTE_EARLY_DEPTH_TEST, stage == KRAIT_FRAGMENT,
                  "'@fragment'");
    require_stage(p, attributes, ATTRIBUTE_TASK, attributes->payload, "'@payload(...)'");
    if (stage >= KRAIT_ANY_HIT && !attributes->payload)
        fail(p->context, span_at(function->at), "'@%s' needs '@incoming_payload(...)'",
             stage_names[stage]);
    function->payload = attributes->payload;
    function->mesh_output = attributes->mesh_output;
    if (has_attribute(attributes, ATTRIBUTE_EARLY_DEPTH_TEST)) {
        function->depth_promises = attributes->depth_promises;
        function->has_early_fragment_tests = !attributes->depth_promises;
    }
}

// parameter: attribute* name ':' type
static Parameter parse_parameter(Parser *p, krait_stage stage) {
    Attributes attributes;
    parse_attributes(p, &attributes, stage ? INTERFACE_ATTRIBUTES : 0,
                     stage ? "a parameter" : "a parameter, unless the function is an entry point");
    const Token *name = expect_token(p, TOKEN_NAME, "the name of a parameter");
    const Token *start = expect_token(p, TOKEN_COLON, "':' and a type") + 1;
    Type type = parse_type(p);
    if (space_of(type) > SPACE_PRIVATE)
        require_features(p, KRAIT_FEATURE_UNRESTRICTED_POINTER_PARAMETERS, name);
    if (!is_pointer(type) &&
        (!type_has(p->module, type, HAS_HANDLE) || kind_of(p->module, type) == KIND_RAY_QUERY))
        require_constructible(p, type, "a parameter", span_from(p, start));
    if (attributes.present)
        check_interface_attributes(p, &attributes, type);
    ARRAY_PUSH(p->context, &p->parameter_names, name);
    return (Parameter){name->payload, type, name->at, attributes.interface};
}

static void parse_parameters(Parser *p, Function *function) {
    ARRAY(Parameter) parameters = {0};
    expect_token(p, TOKEN_OPEN_PARENTHESIS, "'('");
    if (!next_is(p, TOKEN_CLOSE_PARENTHESIS)) {
        do {
            Parameter parameter = parse_parameter(p, function->stage);
            ARRAY_PUSH(p->context, &parameters, parameter);
        } while (list_goes_on(p, TOKEN_CLOSE_PARENTHESIS));
    }
    expect_token(p, TOKEN_CLOSE_PARENTHESIS, "',' or ')'");
    if (parameters.count > MOST_PARAMETERS)
        fail(p->context, span_at(function->at), "this has more than the limit of %d parameters",
             MOST_PARAMETERS);
    shrink_allocation(p->context, parameters.items, parameters.capacity * sizeof(Parameter),
                      parameters.count * sizeof(Parameter));
    function->parameters = parameters.items;
    function->parameter_count = parameters.count;
}

// result: '->' attribute* type
static void parse_result(Parser *p, Function *function) {
    Attributes attributes;
    parse_attributes(p, &attributes, function->stage ? INTERFACE_ATTRIBUTES : 0,
                     function->stage ? "a result"
                                     : "a result, unless the function is an entry point");
    const Token *start = p->token;
    function->result = parse_type(p);
    function->result_interface = attributes.interface;
    require_constructible(p, function->result, "a function's result", span_from(p, start));
    if (attributes.present)
        check_interface_attributes(p, &attributes, function->result);
}

// header: attribute* 'fn' name '(' (parameter ',')* parameter? ')' result?
FunctionHeader parse_function_header(Parser *p) {
    enum { ALLOWED = ATTRIBUTE_BIT(ATTRIBUTE_COUNT) - ATTRIBUTE_BIT(ATTRIBUTE_DIAGNOSTIC) };
    Attributes attributes;
    parse_attributes(p, &attributes, ALLOWED, "a function");
    p->token++;
    const Token *name = expect_token(p, TOKEN_NAME, "a name");
    Function function = {name->payload, name->at, TYPE_VOID, .stage = chosen_stage(p, &attributes),
                         .must_use = has_attribute(&attributes, ATTRIBUTE_MUST_USE)};
    FunctionHeader header = {.filters = attributes.filters, .first_name = p->parameter_names.count};
    set_sizes(p, &function, &attributes);
    if (attributes.present)
        set_wgpu_attributes(p, &function, &attributes);
    parse_parameters(p, &function);
    if (accept_token(p, TOKEN_ARROW))
        parse_result(p, &function);
    else if (function.must_use)
        fail(p->context, token_span(attributes.names[ATTRIBUTE_MUST_USE]),
             "'@must_use' needs a function that returns a value");
    if (!next_is(p, TOKEN_OPEN_BRACE) && !next_is(p, TOKEN_AT))
        refuse_token(p, function.result == TYPE_VOID ? "'->' or '{'" : "'{'");
    if (function.stage)
        check_entry_interface(p, &function);
    header.id = add_function(p->module, &function);
    header.body = p->token;
    return header;
}

// The parameters share the scope of the outermost block.
void parse_function_body(Parser *p, const FunctionHeader *header) {
    p->token = header->body;
    p->b.flags = header->filters;
    p->nesting.jumps = RETURNS;
    p->has_failed = false;
    OuterBlock outer = parse_block_start(p);

    const Function *function = function_at(p->module, header->id);
    uint32_t filters = p->b.flags;
    uint32_t token_count = p->token[-1].payload;
    begin_body(&p->b, p->module, header->id,
               function->parameter_count + token_count - token_count / 4);
    p->b.flags = filters;
    emit_parameters(&p->b);
    for (uint32_t i = 0; i < function->parameter_count; i++)
        declare_name(p, p->parameter_names.items[header->first_name + i], BOUND_PARAMETER,
                     (Expression){i + 1, function->parameters[i].type});
    if (function->payload)
        emit_global(&p->b, function->payload);
    if (function->mesh_output)
        emit_global(&p->b, function->mesh_output);

    Behaviour behaviour = parse_statements(p);
    parse_block_end(p, outer);
    function = function_at(p->module, header->id);
    if ((behaviour & GOES_ON) && function->result != TYPE_VOID && !p->has_failed)
        fail(p->context, token_span(p->token - 1),
             "'%s' must return %s, but can get here without a 'return'",
             name_text(p->module, function->name), type_name(p->module, function->result));
    if (p->module->enabled & KRAIT_FEATURE_WGPU_BINDING_ARRAY)
        mark_non_uniform_bindings(p->module, function, p->b.code, p->b.count);
    finish_body(&p->b);
}
