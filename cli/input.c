#include "input.h"

#include "complain.h"
#include "system.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static bool read_stream(Input *input, FILE *stream) {
    size_t capacity = (size_t)32 << 10;
    do {
        capacity *= 2;
        input->data = resize(input->data, capacity);
        input->size += fread(input->data + input->size, 1, capacity - input->size, stream);
    } while (input->size == capacity);
    return !ferror(stream) || complain("cannot read '%s': %s", input->name, strerror(errno));
}

static bool read_file(Input *input, const char *path) {
    if (kind_of_path(path) == PATH_FOLDER)
        return complain("cannot read '%s': it is a folder", path);
    FILE *stream = fopen(path, "rb");
    if (!stream)
        return complain("cannot read '%s': %s", path, strerror(errno));
    bool ok = read_stream(input, stream);
    fclose(stream);
    return ok;
}

static bool starts_with(const Input *input, const char *bytes) {
    return input->size >= strlen(bytes) && memcmp(input->data, bytes, strlen(bytes)) == 0;
}

// Does what a browser's decoder does before WebGPU sees the text.
static bool decode_text(Input *input) {
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    if (starts_with(input, "\xFF\xFE") || starts_with(input, "\xFE\xFF"))
        return complain("'%s' is UTF-16; save it as UTF-8", input->name);
    if (starts_with(input, "\x03\x02\x23\x07") || starts_with(input, "\x07\x23\x02\x03"))
        return complain("'%s' holds SPIR-V; give --input-kind spv", input->name);
    if (starts_with(input, byte_order_mark)) {
        input->size -= strlen(byte_order_mark);
        memmove(input->data, input->data + strlen(byte_order_mark), input->size);
    }
    return true;
}

char *read_text_file(const char *path) {
    Input input = {.name = path};
    if (!read_file(&input, path) || !input.data || !decode_text(&input)) {
        free(input.data);
        return NULL;
    }
    input.data[input.size] = '\0';
    return input.data;
}

bool read_input(Input *input, const char *path, const Settings *settings) {
    bool from_stdin = strcmp(path, "-") == 0;
    *input = (Input){.name = path, .format = settings->input_kind};
    if (from_stdin)
        input->name = settings->stdin_name ? settings->stdin_name : "<stdin>";
    else if (!read_file(input, path))
        return false;
    if (!input->format)
        input->format = format_of_path(input->name, READ);
    if (!input->format || (from_stdin && !read_stream(input, stdin)))
        return false;
    return (input->format->language == KRAIT_SPIRV && !input->format->is_assembly) ||
           decode_text(input);
}

void suggest_language(const Input *input) {
    static const struct {
        krait_language language;
        const char *sign, *advice;
    } signs[] = {
        {KRAIT_SPIRV, "OpMemoryModel ", "looks like SPIR-V assembly; give --input-kind spvasm"},
        {KRAIT_GLSL, "void main", "looks like GLSL; give --input-kind vert, frag or comp"},
        {KRAIT_WGSL, "\nfn ", "looks like WGSL; give --input-kind wgsl"},
        {KRAIT_WGSL, " fn ", "looks like WGSL; give --input-kind wgsl"},
    };
    input->data[input->size] = '\0';
    bool is_binary = input->format->language == KRAIT_SPIRV && !input->format->is_assembly;
    const char *advice = NULL;
    for (size_t index = 0; index < sizeof signs / sizeof *signs; index++) {
        if (!strstr(input->data, signs[index].sign))
            continue;
        if (signs[index].language == input->format->language && !is_binary)
            return;
        advice = advice ? advice : signs[index].advice;
    }
    if (advice)
        warn_about(input->name, advice);
}
