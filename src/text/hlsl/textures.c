// Texture types and their methods, and the functions that ask for a resource's size.
#include "text/hlsl/parts.h"

#include "ir/textures.h"
#include "text/minify/minify.h"

// ---- Types ----

// Every device can load from a storage texture that is declared with one 32-bit channel, and only
// some from one with more.
static bool has_one_channel(Texture texture) {
    return (texture.flags & TEXTURE_DEPTH) ||
           (texture.format && format_table[texture.format].channels == 1);
}

static void print_texel_type(Printer *p, const TypeInfo *info) {
    if (info->element == TYPE_U64)
        require_shader_model(p, 66, "a 64-bit texture", NOWHERE);
    const char *format = info->texture.format ? format_table[info->texture.format].name : "";
    if (strstr(format, "norm"))
        put(p, strstr(format, "snorm") ? "snorm " : "unorm ");
    print_type(p, VECTOR_TYPE(info->element, has_one_channel(info->texture) ? 1 : 4));
}

void print_hlsl_texture_type(Printer *p, const TypeInfo *info) {
    static const char *const shapes[] = {"Texture1D", "Texture2D", "Texture3D", "TextureCube"};
    Texture texture = info->texture;
    if (texture.flags & TEXTURE_STORAGE)
        put(p, "RW");
    put(p, texture.flags & TEXTURE_BUFFER ? "Buffer" : shapes[texture.dimension]);
    if (texture.flags & TEXTURE_MULTISAMPLED)
        put(p, "MS");
    put(p, texture.flags & TEXTURE_ARRAYED ? "Array<" : "<");
    print_texel_type(p, info);
    put(p, ">");
}

static Texture texture_of(const Printer *p, const TextureOperands *operands) {
    return type_info(p->module, value_type(p, operands->of[ROLE_TEXTURE]))->texture;
}

// ---- Methods ----

static void print_further(Printer *p, Value operand) {
    if (!operand)
        return;
    put(p, ", ");
    print_value(p, operand, ANYWHERE);
}

// The coordinates, the layer and `level` are one vector.
static void print_location(Printer *p, const TextureOperands *operands, Type scalar, Value level) {
    Value coordinates = operands->of[ROLE_COORDINATES];
    Value layer = operands->of[ROLE_LAYER];
    if (!layer && !level) {
        print_value(p, coordinates, ANYWHERE);
        return;
    }
    print_type(p, VECTOR_TYPE(scalar, rows_of(value_type(p, coordinates)) + !!layer + !!level));
    put(p, "(");
    print_value(p, coordinates, ANYWHERE);
    print_further(p, layer);
    print_further(p, level);
    put(p, ")");
}

static const char *sampling_method(const Printer *p, Op op, Value component) {
    static const char *const gathers[] = {".GatherRed(", ".GatherGreen(", ".GatherBlue(",
                                          ".GatherAlpha("};
    switch (op) {
    case OP_TEXTURE_SAMPLE: return ".Sample(";
    case OP_TEXTURE_SAMPLE_BIAS: return ".SampleBias(";
    case OP_TEXTURE_SAMPLE_COMPARE: return ".SampleCmp(";
    case OP_TEXTURE_SAMPLE_COMPARE_LEVEL: return ".SampleCmpLevelZero(";
    case OP_TEXTURE_SAMPLE_GRAD: return ".SampleGrad(";
    case OP_TEXTURE_SAMPLE_LEVEL: return ".SampleLevel(";
    case OP_TEXTURE_GATHER_COMPARE: return ".GatherCmp(";
    default: return component ? gathers[constant_integer(p->module, component)] : ".Gather(";
    }
}

// Only SPIR-V and GLSL have these.
static const char *further_comparison(Printer *p, const Value *of, uint32_t at) {
    if (!of[ROLE_REFERENCE] || !(of[ROLE_LEVEL] || of[ROLE_BIAS] || of[ROLE_GRADIENT_X]))
        return NULL;
    require_shader_model(p, of[ROLE_LEVEL] ? 67 : 68,
                         "a depth comparison with a level, bias or gradient", at);
    if (of[ROLE_LEVEL])
        return ".SampleCmpLevel(";
    return of[ROLE_BIAS] ? ".SampleCmpBias(" : ".SampleCmpGrad(";
}

// HLSL's arguments after the location come in the order of the roles.
void print_hlsl_sampling(Printer *p, const Instruction *instruction) {
    TextureOperands operands = texture_operands(instruction);
    print_value(p, operands.of[ROLE_TEXTURE], AS_BASE);
    const char *method = further_comparison(p, operands.of, instruction->at);
    put(p, method ? method : sampling_method(p, instruction->op, operands.of[ROLE_COMPONENT]));
    print_value(p, operands.of[ROLE_SAMPLER], ANYWHERE);
    put(p, ", ");
    print_location(p, &operands, TYPE_F32, 0);
    for (Role role = ROLE_REFERENCE; role <= ROLE_OFFSET; role++)
        print_further(p, operands.of[role]);
    if (operands.of[ROLE_LEAST_LEVEL] && !operands.of[ROLE_OFFSET] &&
        texture_of(p, &operands).dimension != DIMENSION_CUBE)
        put(p, ", 0");
    print_further(p, operands.of[ROLE_LEAST_LEVEL]);
    put(p, ")");
}

static void print_texel(Printer *p, const TextureOperands *operands) {
    print_value(p, operands->of[ROLE_TEXTURE], AS_BASE);
    put(p, "[");
    print_location(p, operands, TYPE_U32, 0);
    put(p, "]");
}

void print_hlsl_texel_pointer(Printer *p, const Instruction *instruction) {
    TextureOperands operands = texture_operands(instruction);
    print_texel(p, &operands);
}

void print_hlsl_texture_load(Printer *p, const Instruction *instruction) {
    TextureOperands operands = texture_operands(instruction);
    Texture texture = texture_of(p, &operands);
    if (!(texture.flags & TEXTURE_STORAGE)) {
        print_value(p, operands.of[ROLE_TEXTURE], AS_BASE);
        put(p, ".Load(");
        print_location(p, &operands, TYPE_I32, operands.of[ROLE_LEVEL]);
        print_further(p, operands.of[ROLE_SAMPLE]);
        put(p, ")");
    } else if (has_one_channel(texture)) {
        print_pattern(p, "$T(", instruction);
        print_texel(p, &operands);
        put(p, ", 0, 0, 1)");
    } else {
        print_texel(p, &operands);
    }
}

void print_hlsl_texture_store(Printer *p, const Instruction *instruction) {
    TextureOperands operands = texture_operands(instruction);
    bool is_narrow = has_one_channel(texture_of(p, &operands));
    print_texel(p, &operands);
    put(p, " = ");
    print_value(p, operands.of[ROLE_TEXEL], is_narrow ? AS_BASE : ANYWHERE);
    if (is_narrow)
        put(p, ".x");
}

// ---- Sizes ----

static bool takes_level(Texture texture) {
    return !(texture.flags & (TEXTURE_STORAGE | TEXTURE_MULTISAMPLED | TEXTURE_BUFFER));
}

// They are not overloads, because FXC finds those on textures ambiguous.
void begin_size_query(Printer *p, Type resource) {
    HlslOutput *output = p->state;
    uint32_t i = 0;
    while (i < output->size_queries.count && output->size_queries.items[i].resource != resource)
        i++;
    if (i == output->size_queries.count) {
        const char *name = is_pointer(resource) ? "buffer_size" : "texture_size";
        SizeQuery query = {resource, claim_inner_name(p, intern_string(p->module, name))};
        ARRAY_PUSH(p->module->context, &output->size_queries, query);
    }
    put_identifier(p, output->size_queries.items[i].name);
    put(p, "(");
}

// A texture's query gives its width, its height, its depth or layers, and its levels or samples.
void print_hlsl_texture_query(Printer *p, const Instruction *instruction) {
    TextureOperands operands = texture_operands(instruction);
    begin_size_query(p, value_type(p, operands.of[ROLE_TEXTURE]));
    print_values(p, instruction->operands, instruction->count);
    if (takes_level(texture_of(p, &operands)) && !operands.of[ROLE_LEVEL])
        put(p, ", 0u");
    if (instruction->op == OP_TEXTURE_DIMENSIONS)
        put_bytes(p, ").xyz", 2 + rows_of(instruction->type));
    else
        put(p, instruction->op == OP_TEXTURE_NUM_LAYERS ? ").z" : ").w");
}

static void print_texture_extents(Printer *p, Texture texture) {
    put(p, takes_level(texture) ? "level, size.x" : "size.x");
    if (texture.dimension != DIMENSION_1D)
        put(p, ", size.y");
    if (texture.dimension == DIMENSION_3D || (texture.flags & TEXTURE_ARRAYED))
        put(p, ", size.z");
    if (!(texture.flags & (TEXTURE_STORAGE | TEXTURE_BUFFER)))
        put(p, ", size.w");
}

static void define_size_query(Printer *p, SizeQuery query) {
    bool is_buffer = is_pointer(query.resource);
    Texture texture = type_info(p->module, query.resource)->texture;
    separate(p);
    put(p, is_buffer ? "uint " : "uint4 ");
    put_identifier(p, query.name);
    put(p, "(");
    print_type(p, query.resource);
    put(p, !is_buffer && takes_level(texture) ? " resource, uint level)" : " resource)");
    open_block(p);
    put_line(p, is_buffer ? "uint size;" : "uint4 size = (uint4)0u;");
    begin_line(p);
    put(p, "resource.GetDimensions(");
    if (is_buffer)
        put(p, "size");
    else
        print_texture_extents(p, texture);
    put(p, ")");
    end_statement(p);
    put_line(p, "return size;");
    close_block(p);
    end_line(p);
}

void define_size_queries(Printer *p) {
    const HlslOutput *output = p->state;
    for (uint32_t i = 0; i < output->size_queries.count; i++)
        define_size_query(p, output->size_queries.items[i]);
}
