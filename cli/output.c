// Each file is first written as a draft beside its destination, and the drafts are renamed only
// once all are complete. Pipes and devices cannot be taken back, so they come in between.
#include "output.h"

#include "complain.h"
#include "paths.h"
#include "programs.h"
#include "system.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static bool complain_of(const Output *output) {
    return complain("cannot write '%s': %s", output->path, strerror(errno));
}

static bool write_stream(const Output *output, FILE *stream) {
    size_t size = output->result.size;
    return (fwrite(output->result.data, 1, size, stream) == size && fflush(stream) == 0) ||
           complain_of(output);
}

static bool write_and_close(const Output *output, FILE *stream) {
    if (!stream)
        return complain_of(output);
    bool written = write_stream(output, stream);
    bool closed = fclose(stream) == 0;
    return written && (closed || complain_of(output));
}

// Takes the first name that is free: other runs may be writing to the same folder.
static FILE *open_draft(Output *output) {
    for (unsigned attempt = 0;; attempt++) {
        char *draft = printed("%.*s.krait-%u.tmp", (int)folder_length(output->destination),
                              output->destination, attempt);
        FILE *stream = create_file(draft);
        if (stream) {
            output->draft = draft;
            return stream;
        }
        int cause = errno;
        free(draft);
        errno = cause;
        if (cause != EEXIST)
            return NULL;
    }
}

static bool is_stdout(const Output *output) {
    return strcmp(output->path, "-") == 0;
}

static bool write_draft(Output *output) {
    PathKind kind = is_stdout(output) ? PATH_DEVICE : kind_of_path(output->path);
    if (kind == PATH_DEVICE)
        return true;
    if (kind == PATH_FOLDER)
        return complain("cannot write '%s': it is a folder", output->path);
    if (kind == PATH_FILE ? !may_write(output->path) : errno != ENOENT)
        return complain_of(output);
    output->destination = resolve_path(output->path);
    return write_and_close(output, open_draft(output));
}

static bool write_device(const Output *output) {
    if (output->draft)
        return true;
    if (is_stdout(output))
        return write_stream(output, stdout);
    return write_and_close(output, fopen(output->path, "wb"));
}

static bool publish_draft(Output *output) {
    if (output->draft && !replace_file(output->draft, output->destination))
        return complain_of(output);
    free(output->draft);
    output->draft = NULL;
    return true;
}

bool save_outputs(const Settings *settings, Output *outputs, size_t count) {
    bool ok = true;
    for (size_t index = 0; ok && index < count; index++)
        ok = write_draft(&outputs[index]);
    for (size_t index = 0; ok && index < count; index++)
        ok = run_programs(settings, &outputs[index]);
    for (size_t index = 0; ok && index < count; index++)
        ok = write_device(&outputs[index]);
    for (size_t index = 0; index < count; index++)
        ok = finish_programs(settings, &outputs[index], ok);
    for (size_t index = 0; ok && index < count; index++)
        ok = publish_draft(&outputs[index]);
    for (size_t index = 0; index < count; index++) {
        if (outputs[index].draft)
            remove(outputs[index].draft);
        free(outputs[index].draft);
        free(outputs[index].destination);
    }
    return ok;
}
