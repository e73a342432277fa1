/* What main.c and the tools that it serves need of each other. */
#ifndef TOOLS_H
#define TOOLS_H

#include <stdint.h>
#include <windows.h>

enum { MOST_WORDS = 256 };

typedef struct Bytes {
    const void *data;
    size_t size;
} Bytes;

typedef struct Request {
    Bytes input;
    uint32_t count;
    const char *words[MOST_WORDS]; /* After the tool's name. */
} Request;

_Noreturn void give_up(const char *message);
void *find_function(const char *library, const char *name);
void reply(Bytes messages, Bytes output);

/* Each replies once. */
void run_fxc(const char *library, const Request *request);
void run_dxc(const char *library, const Request *request);
void list_dxil(const char *library, const Request *request);
void run_vkd3d(const Request *request);

#endif
