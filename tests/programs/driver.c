// Takes a stream of shaders through the library, for harness/driver.py.
//
// A request is a job. A reply is `ok` and the sizes of the data and the message, those two, the
// diagnostics, and what was written.
#include "job.h"
#include "ledger.h"
#include "records.h"

#include <locale.h>
#include <string.h>

// What the header promises of every result, whatever the shader.
static void check_contract(const krait_result *result, const krait_options *options) {
    krait_language target = options->view ? KRAIT_WGSL : options->target; // A view is text.
    bool has_error = false;
    for (size_t index = 0; index < result->diagnostic_count; index++) {
        has_error |= result->diagnostics[index].severity == KRAIT_ERROR;
        // Such an error must not pass for the rejection that a case expects.
        if (strstr(result->diagnostics[index].message, "internal error"))
            give_up(result->diagnostics[index].message);
    }
    if (result->ok == has_error)
        give_up("`ok` disagrees with the diagnostics");
    if ((result->data != NULL) != (result->ok && target != KRAIT_NO_LANGUAGE))
        give_up("`data` disagrees with `ok` and the target");
    if (result->data && target != KRAIT_SPIRV && strlen(result->data) != result->size)
        give_up("the text does not end at `size`");
}

static void reply_name(const char *name) {
    reply_number((uint32_t)strlen(name));
    reply_text(name);
}

static void reply_entry_point(const krait_entry_point *entry) {
    reply_name(entry->source_name);
    reply_name(entry->name);
    reply_number(entry->stage);
    reply_bytes(entry->workgroup_size, sizeof entry->workgroup_size);
    reply_number((uint32_t)entry->resource_count);
    for (size_t index = 0; index < entry->resource_count; index++) {
        const krait_resource *resource = &entry->resources[index];
        const krait_binding *place = &resource->place;
        const uint32_t numbers[] = {resource->kind, place->part,         place->group,
                                    place->binding, place->target_group, place->target_binding};
        reply_name(resource->name);
        reply_bytes(numbers, sizeof numbers);
        reply_number(place->element);
        reply_number(resource->has_size_index);
        reply_number(resource->size_index);
        reply_number(resource->offset);
        reply_number(resource->has_sampler);
        if (resource->has_sampler) {
            reply_number(resource->sampler.group);
            reply_number(resource->sampler.binding);
        }
    }
}

static void reply_result(const krait_result *result) {
    reply_number(result->ok);
    reply_number((uint32_t)result->size);
    reply_number((uint32_t)strlen(result->message));
    reply_bytes(result->data, result->size);
    reply_text(result->message);
    reply_number((uint32_t)result->diagnostic_count);
    for (size_t index = 0; index < result->diagnostic_count; index++) {
        const krait_diagnostic *diagnostic = &result->diagnostics[index];
        reply_number(diagnostic->severity);
        reply_number(diagnostic->line);
        reply_number(diagnostic->column);
        reply_name(diagnostic->message);
    }
    reply_number(result->version);
    reply_number((uint32_t)result->entry_point_count);
    for (size_t index = 0; index < result->entry_point_count; index++)
        reply_entry_point(&result->entry_points[index]);
}

// The library is called in the environment's locale, as by many a host. The command has none.
static locale_t host_locale;

static void answer(char *request, size_t size) {
    Job job = read_job(request, size);
    Ledger ledger = {0};
    krait_options *options = &job.settings.options;
    options->allocator = ledger_allocator(&ledger);
    uselocale(host_locale);
    krait_result result = krait_translate(job.source, job.size, options);
    uselocale(LC_GLOBAL_LOCALE);
    check_contract(&result, options);
    reply_result(&result);
    krait_result_free(&result);
    if (ledger.blocks || ledger.bytes)
        give_up("the library leaked memory");
    free_settings(&job.settings);
}

int main(void) {
    host_locale = newlocale(LC_ALL_MASK, "", (locale_t)0);
    serve(answer);
    if (host_locale)
        freelocale(host_locale);
    return 0;
}
