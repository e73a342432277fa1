// krait-bench ROUNDS [RIVAL | threads] < JOBS
//
// Prints a line for each job: whether krait translated it, its least time in nanoseconds and its
// peak memory, then the same for the rival, which is a shared library. A round takes every job
// through one translator and then through the other, as an engine does at start-up. Repeating one
// shader instead would let the processor learn its branches.
//
// With `threads` it prints one such line: the CPU time for all jobs on one thread, and the mean of
// two threads that each do all at once.
#define _XOPEN_SOURCE 700

#include "complain.h"
#include "job.h"
#include "ledger.h"
#include "records.h"
#include "rival.h"
#include "words.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

typedef struct Measure {
    bool ok;
    long long nanoseconds;
    size_t peak_bytes;
} Measure;

enum { KRAIT, RIVAL, SIDE_COUNT };

typedef struct Entry {
    char *request, *source;
    Job job;
    Measure measures[SIDE_COUNT];
} Entry;

typedef struct Entries {
    Entry *items;
    size_t count;
} Entries;

// Each counts memory only when `peak_bytes` is not NULL.
typedef bool Translate(const Job *job, size_t *peak_bytes);

static RivalTranslate *rival_translate;

static bool run_krait(const Job *job, size_t *peak_bytes) {
    Ledger ledger = {0};
    krait_options options = job->settings.options;
    if (peak_bytes)
        options.allocator = ledger_allocator(&ledger);
    krait_result result = krait_translate(job->source, job->size, &options);
    bool ok = result.ok;
    krait_result_free(&result);
    if (peak_bytes)
        *peak_bytes = ledger.peak_bytes;
    return ok;
}

static bool run_rival(const Job *job, size_t *peak_bytes) {
    const krait_options *options = &job->settings.options;
    RivalJob rival_job = {job->source,        job->size,
                          options->input,     options->target,
                          options->file_name, options->entry_point,
                          options->overrides, options->override_count};
    return rival_translate(&rival_job, peak_bytes);
}

static void load_rival(const char *path) {
    void *library = dlopen(path, RTLD_NOW);
    void *symbol = library ? dlsym(library, "rival_translate") : NULL;
    if (!symbol)
        give_up(dlerror());
    memcpy((void *)&rival_translate, (void *)&symbol, sizeof symbol);
}

static long long now(clockid_t clock) {
    struct timespec time;
    clock_gettime(clock, &time);
    return time.tv_sec * 1000000000LL + time.tv_nsec;
}

static void keep_least(Measure *measure, long long nanoseconds) {
    if (!measure->nanoseconds || nanoseconds < measure->nanoseconds)
        measure->nanoseconds = nanoseconds;
}

// Reading the CPU clock is a system call, which would add a microsecond. So a short job goes by the
// wall clock, and some round will find it uninterrupted.
static void time_once(Translate *translate, const Job *job, Measure *measure) {
    enum { SHORT_NANOSECONDS = 300000 };
    if (!measure->ok)
        return;
    bool is_short = measure->nanoseconds && measure->nanoseconds < SHORT_NANOSECONDS;
    clockid_t clock = is_short ? CLOCK_MONOTONIC : CLOCK_THREAD_CPUTIME_ID;
    long long start = now(clock);
    translate(job, NULL);
    keep_least(measure, now(clock) - start);
}

static void measure_all(Entries entries, uint32_t rounds) {
    Translate *const translators[SIDE_COUNT] = {run_krait, run_rival};
    int sides = rival_translate ? SIDE_COUNT : 1;
    // Round zero finds what each side can translate, and counts its memory.
    for (uint32_t round = 0; round <= rounds; round++) {
        // The first job finds the caches full of the other side, so they take turns at being first.
        size_t first = entries.count * round / (rounds + 1);
        for (int side = 0; side < sides; side++) {
            for (size_t i = 0; i < entries.count; i++) {
                Entry *entry = &entries.items[(first + i) % entries.count];
                Measure *measure = &entry->measures[side];
                if (round == 0)
                    measure->ok = translators[side](&entry->job, &measure->peak_bytes);
                else
                    time_once(translators[side], &entry->job, measure);
            }
        }
    }
}

static void print_measures(const Measure *measures) {
    for (const Measure *measure = measures; measure < measures + SIDE_COUNT; measure++)
        printf("%d %lld %zu ", measure->ok, measure->nanoseconds, measure->peak_bytes);
    printf("\n");
}

static void *run_all(void *user) {
    const Entries *entries = user;
    for (size_t i = 0; i < entries->count; i++)
        run_krait(&entries->items[i].job, NULL);
    return NULL;
}

static long long time_threads(Entries entries, int count) {
    pthread_t threads[2];
    long long start = now(CLOCK_PROCESS_CPUTIME_ID);
    for (int i = 0; i < count; i++)
        if (pthread_create(&threads[i], NULL, run_all, &entries))
            give_up("cannot start a thread");
    for (int i = 0; i < count; i++)
        pthread_join(threads[i], NULL);
    return (now(CLOCK_PROCESS_CPUTIME_ID) - start) / count;
}

static void compare_threads(Entries entries, uint32_t rounds) {
    Measure measures[SIDE_COUNT] = {{true}, {true}};
    for (uint32_t round = 0; round < rounds * SIDE_COUNT; round++)
        keep_least(&measures[round % 2], time_threads(entries, 1 + (int)(round % 2)));
    print_measures(measures);
}

int main(int argument_count, char **arguments) {
    uint32_t rounds = 0;
    if (argument_count < 2 || !read_number(arguments[1], &rounds))
        give_up("usage: krait-bench ROUNDS [RIVAL | threads] < JOBS");
    bool compares_threads = argument_count > 2 && strcmp(arguments[2], "threads") == 0;
    if (argument_count > 2 && !compares_threads)
        load_rival(arguments[2]);

    Entries entries = {0};
    size_t size = 0;
    for (char *request = read_request(&size); request; request = read_request(&size)) {
        entries.items = resize(entries.items, (entries.count + 1) * sizeof(Entry));
        Job job = read_job(request, size);
        // As a caller's is: the words of SPIR-V would be out of line after the flags.
        char *source = memcpy(resize(NULL, job.size + 1), job.source, job.size);
        job.source = source;
        entries.items[entries.count++] = (Entry){.request = request, .source = source, .job = job};
    }
    if (compares_threads)
        compare_threads(entries, rounds);
    else
        measure_all(entries, rounds);
    for (Entry *entry = entries.items; entry < entries.items + entries.count; entry++) {
        if (!compares_threads)
            print_measures(entry->measures);
        free_settings(&entry->job.settings);
        free(entry->request);
        free(entry->source);
    }
    free(entries.items);
    return 0;
}
