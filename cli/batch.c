#include "batch.h"

#include "complain.h"
#include "paths.h"
#include "system.h"
#include "translate.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

typedef struct Task {
    const char *input;
    char *output;
    Report report;
    bool is_done, ok;
} Task;

typedef struct Batch {
    const Settings *settings;
    Report *report;
    Task *tasks;
    size_t count, started, reported;
    bool has_terminal, shows_progress;
    time_t shown_at;
} Batch;

// The input's extension stays, so that a.vert and a.frag do not meet.
static char *output_path(const Settings *settings, const char *input) {
    const char *folder = settings->output_folder;
    char *stem = join_path(folder, strlen(folder), input + folder_length(input));
    char *path = printed("%s.%s", stem, settings->output_kind->name);
    free(stem);
    return path;
}

static int compare_outputs(const void *one, const void *other) {
    return strcmp(((const Task *)one)->output, ((const Task *)other)->output);
}

static bool outputs_differ(const Batch *batch) {
    size_t size = batch->count * sizeof(Task);
    Task *sorted = memcpy(resize(NULL, size), batch->tasks, size);
    qsort(sorted, batch->count, sizeof(Task), compare_outputs);
    bool ok = true;
    for (const Task *task = sorted + 1; ok && task < sorted + batch->count; task++)
        if (compare_outputs(task - 1, task) == 0)
            ok = complain("'%s' and '%s' would both be written to '%s'", task[-1].input,
                          task->input, task->output);
    free(sorted);
    return ok;
}

static bool prepare_outputs(Batch *batch) {
    const Settings *settings = batch->settings;
    if (!settings->output_kind)
        return complain("--output-folder needs --output-kind");
    for (Task *task = batch->tasks; task < batch->tasks + batch->count; task++)
        task->output = output_path(settings, task->input);
    return outputs_differ(batch) &&
           (kind_of_path(settings->output_folder) == PATH_FOLDER ||
            make_folder(settings->output_folder) ||
            complain("cannot make the folder '%s': %s", settings->output_folder, strerror(errno)));
}

static void hide_progress(Batch *batch) {
    if (batch->shows_progress)
        fputs("\r\033[K", stderr);
    batch->shows_progress = false;
}

static void report_finished(Batch *batch) {
    for (; batch->reported < batch->count && batch->tasks[batch->reported].is_done;
         batch->reported++) {
        Report *part = &batch->tasks[batch->reported].report;
        if (part->size)
            hide_progress(batch);
        merge_report(batch->report, part);
        flush_report(batch->report);
    }
    if (batch->has_terminal && time(NULL) > batch->shown_at) {
        fprintf(stderr, "\r%lu of %lu files\r", (unsigned long)batch->reported,
                (unsigned long)batch->count);
        batch->shows_progress = true;
        batch->shown_at = time(NULL);
    }
}

static void work(void *user) {
    Batch *batch = user;
    lock_threads();
    while (batch->started < batch->count) {
        Task *task = &batch->tasks[batch->started++];
        unlock_threads();
        const char *output = task->output;
        task->ok = translate(batch->settings, &task->report, task->input, &output, output != NULL);
        lock_threads();
        task->is_done = true;
        report_finished(batch);
    }
    unlock_threads();
}

static bool run_tasks(Batch *batch) {
    const Settings *settings = batch->settings;
    size_t thread_count = settings->job_count ? settings->job_count : processor_count();
    run_on_threads(thread_count < batch->count ? thread_count : batch->count, work, batch);
    hide_progress(batch);
    bool ok = true;
    for (const Task *task = batch->tasks; task < batch->tasks + batch->count; task++) {
        ok = ok && task->ok;
        if (!task->ok && !settings->json)
            complain("%s failed for '%s'", task->output ? "translation" : "validation",
                     task->input);
    }
    return ok;
}

bool run_batch(const Settings *settings, Report *report) {
    if (settings->depfile_path || (settings->before_compaction && !settings->bulk_validate))
        return complain("--depfile and --before-compaction are for one input at a time");
    Batch batch = {settings,
                   report,
                   resize(NULL, settings->path_count * sizeof(Task)),
                   settings->path_count,
                   .has_terminal = is_color_terminal(stderr),
                   .shown_at = time(NULL)};
    for (size_t index = 0; index < batch.count; index++)
        batch.tasks[index] =
            (Task){settings->paths[index], .report = {report->format, .is_held = true}};
    bool ok = (!settings->output_folder || prepare_outputs(&batch)) && run_tasks(&batch);
    for (size_t index = 0; index < batch.count; index++)
        free(batch.tasks[index].output);
    free(batch.tasks);
    return ok;
}
