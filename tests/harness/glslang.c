// glslang as a shared library, for the tests and the benchmark: GLSL to SPIR-V for Vulkan 1.1.
#include "../../bench/rival.h"

#include <glslang/Include/glslang_c_interface.h>
#include <glslang/Public/resource_limits_c.h>
#include <stdlib.h>
#include <string.h>

// Gets the words, or else glslang's messages.
typedef void Receiver(bool ok, const void *data, size_t size);

bool compile_glsl(const char *text, const char *file_name, Receiver *receive);
RivalTranslate rival_translate;

static glslang_stage_t stage_of(const char *file_name) {
    static const struct {
        const char *extension;
        glslang_stage_t stage;
    } stages[] = {{".vert", GLSLANG_STAGE_VERTEX},      {".frag", GLSLANG_STAGE_FRAGMENT},
                  {".task", GLSLANG_STAGE_TASK},        {".mesh", GLSLANG_STAGE_MESH},
                  {".rgen", GLSLANG_STAGE_RAYGEN},      {".rahit", GLSLANG_STAGE_ANYHIT},
                  {".rchit", GLSLANG_STAGE_CLOSESTHIT}, {".rmiss", GLSLANG_STAGE_MISS},
                  {".rint", GLSLANG_STAGE_INTERSECT},   {".rcall", GLSLANG_STAGE_CALLABLE}};
    for (size_t i = 0; i < sizeof stages / sizeof *stages; i++)
        if (strcmp(strrchr(file_name, '.'), stages[i].extension) == 0)
            return stages[i].stage;
    return GLSLANG_STAGE_COMPUTE;
}

static bool give_messages(const char *log, Receiver *receive) {
    if (receive)
        receive(false, log, strlen(log));
    return false;
}

static bool link_shader(glslang_shader_t *shader, const glslang_input_t *input, Receiver *receive) {
    glslang_program_t *program = glslang_program_create();
    glslang_program_add_shader(program, shader);
    bool ok = glslang_program_link(program, input->messages) ||
              give_messages(glslang_program_get_info_log(program), receive);
    if (ok)
        glslang_program_SPIRV_generate(program, input->stage);
    if (ok && receive)
        receive(true, glslang_program_SPIRV_get_ptr(program),
                4 * glslang_program_SPIRV_get_size(program));
    glslang_program_delete(program);
    return ok;
}

bool compile_glsl(const char *text, const char *file_name, Receiver *receive) {
    static bool is_started;
    is_started = is_started || glslang_initialize_process();
    glslang_input_t input = {.language = GLSLANG_SOURCE_GLSL,
                             .stage = stage_of(file_name),
                             .client = GLSLANG_CLIENT_VULKAN,
                             .client_version = GLSLANG_TARGET_VULKAN_1_1,
                             .target_language = GLSLANG_TARGET_SPV,
                             .target_language_version = GLSLANG_TARGET_SPV_1_3,
                             .code = text,
                             .default_version = 100,
                             .default_profile = GLSLANG_NO_PROFILE,
                             .messages = GLSLANG_MSG_SPV_RULES_BIT | GLSLANG_MSG_VULKAN_RULES_BIT,
                             .resource = glslang_default_resource()};
    if (strstr(text, "GL_EXT_mesh_shader") || strstr(text, "GL_EXT_ray_"))
        input.target_language_version = GLSLANG_TARGET_SPV_1_4;
    glslang_shader_t *shader = glslang_shader_create(&input);
    // The interface parses only what it has preprocessed; this spares it a second pass.
    glslang_shader_set_preprocessed_code(shader, text);
    bool ok = glslang_shader_parse(shader, &input)
                  ? link_shader(shader, &input, receive)
                  : give_messages(glslang_shader_get_info_log(shader), receive);
    glslang_shader_delete(shader);
    return ok;
}

// Its memory is not counted.
bool rival_translate(const RivalJob *job, size_t *peak_bytes) {
    if (peak_bytes)
        *peak_bytes = 0;
    char *text = calloc(job->size + 1, 1);
    bool ok = text && compile_glsl(memcpy(text, job->source, job->size), job->file_name, NULL);
    free(text);
    return ok;
}
