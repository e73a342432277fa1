// krait-stress starve|starve-some|threads: puts each job under strain, and gives up if the
// library's answer is not what it should be. A reply is the number of calls that were judged.
#include "job.h"
#include "ledger.h"
#include "records.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { THREAD_COUNT = 4, CALLS_PER_THREAD = 4 };

static bool same_output(const krait_result *one, const krait_result *other) {
    return one->ok == other->ok && one->size == other->size &&
           (!one->data || !other->data || memcmp(one->data, other->data, one->size) == 0);
}

// Parses from a copy that is gone before anything is written, as the header allows.
static krait_result parse_copy(const Job *job, const krait_options *options) {
    char *copy = malloc(job->size + 1);
    if (!copy)
        give_up("out of memory");
    memcpy(copy, job->source, job->size);
    krait_result parsed = krait_parse(copy, job->size, options);
    memset(copy, '?', job->size);
    free(copy);
    return parsed;
}

// ---- Every allocation fails in turn ----

static void judge_starved(krait_result *result, const krait_result *expected, bool refused) {
    if (!result->ok && result->data)
        give_up("a failure has data");
    bool blames_memory = !result->ok && strstr(result->message, "memory");
    if (!(refused && blames_memory) && !same_output(result, expected))
        give_up("a refused allocation gave neither the usual result nor an error that says so");
    krait_result_free(result);
}

// Returns whether the library got as far as the request that `ledger` refuses.
static bool starve_once(const Job *job, const krait_result *expected, Ledger ledger, bool halves) {
    krait_options options = job->settings.options;
    options.allocator = ledger_allocator(&ledger);
    krait_result first =
        halves ? parse_copy(job, &options) : krait_translate(job->source, job->size, &options);
    krait_result second =
        halves && first.ok ? krait_write(first.module, &options) : (krait_result){0};
    bool refused = ledger.requests >= ledger.refuse_from;
    judge_starved(halves && first.ok ? &second : &first, expected, refused);
    krait_result_free(&first);
    if (ledger.blocks || ledger.bytes)
        give_up("the library leaked memory");
    return refused;
}

// Under ASan every allocation is a request, and a large shader has too many to try each.
static bool skips_requests;

static uint32_t starve(const Job *job, const krait_result *expected) {
    uint32_t refusals = 0;
    for (int halves = 0; halves <= 1; halves++) {
        // One request fails and later ones are granted; then all from that one on fail.
        for (size_t at = 1;
             starve_once(job, expected, (Ledger){.refuse_from = at, .refuse_up_to = at}, halves);
             at += skips_requests && at >= 16 ? at / 2 : 1) {
            Ledger for_good = {.refuse_from = at, .refuse_up_to = SIZE_MAX};
            starve_once(job, expected, for_good, halves);
            refusals += 2;
        }
    }
    return refusals;
}

// ---- Many threads share one module ----

typedef struct Shared {
    const Job *job;
    const krait_module *module;
    const krait_result *expected;
} Shared;

static void *call_repeatedly(void *argument) {
    const Shared *shared = argument;
    const Job *job = shared->job;
    for (int call = 0; call < CALLS_PER_THREAD; call++) {
        krait_result result = shared->module && call > 0
                                  ? krait_write(shared->module, &job->settings.options)
                                  : krait_translate(job->source, job->size, &job->settings.options);
        if (!same_output(&result, shared->expected))
            give_up("a thread got a different result");
        krait_result_free(&result);
    }
    return NULL;
}

static uint32_t share(const Job *job, const krait_result *expected) {
    krait_result parsed = parse_copy(job, &job->settings.options);
    Shared shared = {job, parsed.module, expected};
    pthread_t threads[THREAD_COUNT];
    for (int index = 0; index < THREAD_COUNT; index++)
        if (pthread_create(&threads[index], NULL, call_repeatedly, &shared) != 0)
            give_up("cannot start a thread");
    for (int index = 0; index < THREAD_COUNT; index++)
        pthread_join(threads[index], NULL);
    krait_result_free(&parsed);
    return THREAD_COUNT * CALLS_PER_THREAD;
}

static uint32_t (*strain)(const Job *job, const krait_result *expected);

static void answer(char *request, size_t size) {
    Job job = read_job(request, size);
    krait_result expected = krait_translate(job.source, job.size, &job.settings.options);
    reply_number(strain(&job, &expected));
    krait_result_free(&expected);
    free_settings(&job.settings);
}

int main(int count, char **arguments) {
    if (count != 2)
        give_up("usage: krait-stress starve|starve-some|threads");
    strain = strcmp(arguments[1], "threads") == 0 ? share : starve;
    skips_requests = strcmp(arguments[1], "starve-some") == 0;
    serve(answer);
    return 0;
}
