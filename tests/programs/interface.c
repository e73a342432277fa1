// Checks the promises of krait.h that no flag of the command can reach.
#include "krait.h"

#include <stdio.h>
#include <string.h>

#define CHECK(condition) check(condition, #condition, __LINE__)

static const char compute_shader[] = "@compute @workgroup_size(1) fn main() {}";
static int failure_count;

static bool check(bool holds, const char *condition, int line) {
    if (!holds) {
        printf("line %d: %s\n", line, condition);
        failure_count++;
    }
    return holds;
}

static krait_result translate(const char *source, const krait_options *options) {
    return krait_translate(source, strlen(source), options);
}

static void zero_options_only_validate(void) {
    const krait_options *const choices[] = {NULL, &(krait_options){0}};
    for (int index = 0; index < 2; index++) {
        krait_result good = translate(compute_shader, choices[index]);
        CHECK(good.ok && !good.data && !good.size && !good.diagnostic_count && !good.module);
        CHECK(good.message && !*good.message);
        krait_result_free(&good);
        krait_result bad = translate("fn", choices[index]);
        CHECK(!bad.ok && bad.diagnostic_count == 1 && *bad.message);
        krait_result_free(&bad);
    }
}

static void the_source_ends_at_its_size(void) {
    krait_result result = krait_translate("const a = 1; nonsense", strlen("const a = 1;"), NULL);
    CHECK(result.ok);
    krait_result_free(&result);
    result = krait_translate(NULL, 0, NULL);
    CHECK(result.ok);
    krait_result_free(&result);
}

static void a_result_may_be_freed_twice(void) {
    krait_result result = translate(compute_shader, &(krait_options){.target = KRAIT_SPIRV});
    CHECK(result.ok && result.size % 4 == 0 && (uintptr_t)result.data % 4 == 0);
    krait_result_free(&result);
    CHECK(!result.ok && !result.data && !result.size);
    krait_result_free(&result);
}

// SPIR-V is read where it lies, unless the module is kept.
static void words_may_lie_anywhere_and_go_after_the_call(void) {
    krait_result words = translate(compute_shader, &(krait_options){.target = KRAIT_SPIRV});
    const krait_options options = {.input = KRAIT_SPIRV, .target = KRAIT_WGSL};
    uint32_t room[256];
    for (size_t offset = 0; offset < 4 && CHECK(words.size < sizeof room); offset++) {
        const void *copy = memcpy((char *)room + offset, words.data, words.size);
        krait_result direct = krait_translate(copy, words.size, &options);
        krait_result parsed = krait_parse(copy, words.size, &options);
        memset(room, 0, sizeof room);
        krait_result written = krait_write(parsed.module, &options);
        if (CHECK(direct.ok && written.ok)) {
            CHECK(strstr(direct.data, "fn main()") && strcmp(direct.data, written.data) == 0);
            CHECK(strcmp(direct.entry_points[0].name, "main") == 0);
        }
        krait_result_free(&direct);
        krait_result_free(&written);
        krait_result_free(&parsed);
    }
    krait_result_free(&words);
}

static void a_failed_parse_has_no_module(void) {
    krait_result result = krait_parse("fn", 2, NULL);
    CHECK(!result.ok && !result.module);
    krait_result_free(&result);
}

static void diagnostics_count_bytes_code_points_and_utf16(void) {
    char file_name[] = "first.wgsl";
    // Two bytes and one UTF-16 unit on the first line; four bytes and two units on the second.
    const char *source = "// \xC3\xA9\n/*\xF0\x9F\x90\x8D*/ const a = n\xC3\xB6ne;";
    krait_result result = translate(source, &(krait_options){.file_name = file_name});
    file_name[0] = '?';
    if (CHECK(result.diagnostic_count >= 1)) {
        const krait_diagnostic *error = result.diagnostics;
        CHECK(error->severity == KRAIT_ERROR && strcmp(error->file_name, "first.wgsl") == 0);
        CHECK(error->line == 2 && error->column == 17 && error->utf16_column == 18);
        CHECK(error->offset == 25 && error->length == 5);
        CHECK(error->utf16_offset == 22 && error->utf16_length == 4);
        CHECK(strstr(result.message, "first.wgsl:2:17"));
    }
    krait_result_free(&result);
}

static void options_out_of_range_are_errors(void) {
    const krait_options choices[] = {
        {.input = KRAIT_MSL},
        {.target = KRAIT_SPIRV, .spirv.version = 17},
        {.target = KRAIT_SPIRV, .spirv.version = 9},
        {.target = KRAIT_SPIRV, .entry_point = ""},
    };
    for (size_t index = 0; index < sizeof choices / sizeof *choices; index++) {
        krait_result result = translate(compute_shader, &choices[index]);
        CHECK(!result.ok && *result.message && !strstr(result.message, "internal error"));
        krait_result_free(&result);
    }
}

static void features_are_found_by_name(void) {
    CHECK(krait_feature_named("f16") == KRAIT_FEATURE_F16);
    CHECK(krait_feature_named("subgroup_id") == KRAIT_FEATURE_SUBGROUP_ID);
    CHECK(krait_feature_named("f1") == 0 && krait_feature_named("") == 0);
}

int main(void) {
    zero_options_only_validate();
    the_source_ends_at_its_size();
    a_result_may_be_freed_twice();
    words_may_lie_anywhere_and_go_after_the_call();
    a_failed_parse_has_no_module();
    diagnostics_count_bytes_code_points_and_utf16();
    options_out_of_range_are_errors();
    features_are_found_by_name();
    return failure_count != 0;
}
