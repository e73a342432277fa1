/* Serves Microsoft's HLSL compilers to gpu/direct3d.py. It is built for Windows and runs under
 * wine.
 *
 *     direct3d.exe FXC_DLL DXC_DLL
 *
 * A request is two u32 sizes, a line of words and an input. A reply is two u32 sizes, the messages
 * and the output, which is empty after an error. The lines are:
 *
 *     fxc ENTRY PROFILE FLAGS      from HLSL to DXBC
 *     dxc ARGUMENT...              from HLSL to DXIL
 *     list                         from DXIL to LLVM's assembly
 *     vkd3d BINDING...             from DXBC to SPIR-V: see vkd3d.c
 */
#include "tools.h"

#include <fcntl.h>
#include <io.h>
#include <stdio.h>

enum { SECONDS_FOR_A_REQUEST = 60, TICKS_IN_A_SECOND = 10000000 };

static volatile LONG deadline = LONG_MAX;

_Noreturn void give_up(const char *message) {
    fprintf(stderr, "%s\n", message);
    fflush(stderr);
    _exit(EXIT_FAILURE);
}

void *find_function(const char *library, const char *name) {
    FARPROC function = GetProcAddress(LoadLibraryA(library), name);
    if (!function)
        give_up(name);
    return (void *)function;
}

void reply(Bytes messages, Bytes output) {
    uint32_t sizes[] = {(uint32_t)messages.size, (uint32_t)output.size};
    fwrite(sizes, sizeof sizes, 1, stdout);
    fwrite(messages.data, 1, messages.size, stdout);
    fwrite(output.data, 1, output.size, stdout);
    fflush(stdout);
}

static LONG seconds_used(void) {
    FILETIME unused;
    FILETIME user;
    GetProcessTimes(GetCurrentProcess(), &unused, &unused, &unused, &user);
    return (LONG)(((uint64_t)user.dwHighDateTime << 32 | user.dwLowDateTime) / TICKS_IN_A_SECOND);
}

static DWORD WINAPI watch_time(void *unused) {
    (void)unused;
    while (seconds_used() <= deadline)
        Sleep(1000);
    give_up("hang: the time limit passed");
}

static LONG WINAPI report_crash(EXCEPTION_POINTERS *exception) {
    (void)exception;
    give_up("crash");
}

static char *read_part(uint32_t size) {
    char *bytes = calloc(size + 1, 1);
    if (!bytes || fread(bytes, 1, size, stdin) != size)
        give_up("cannot read a request");
    return bytes;
}

int main(int count, char **arguments) {
    if (count != 3)
        give_up("usage: direct3d.exe FXC_DLL DXC_DLL");
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(_fileno(stdout), _O_BINARY);
    SetUnhandledExceptionFilter(report_crash);
    CreateThread(NULL, 0, watch_time, NULL, 0, NULL);
    for (uint32_t sizes[2]; fread(sizes, sizeof sizes, 1, stdin) == 1;) {
        char *line = read_part(sizes[0]);
        char *input = read_part(sizes[1]);
        Request request = {{input, sizes[1]}};
        const char *tool = strtok(line, " ");
        while (request.count < MOST_WORDS && (request.words[request.count] = strtok(NULL, " ")))
            request.count++;
        deadline = seconds_used() + SECONDS_FOR_A_REQUEST;
        if (strcmp(tool, "fxc") == 0)
            run_fxc(arguments[1], &request);
        else if (strcmp(tool, "dxc") == 0)
            run_dxc(arguments[2], &request);
        else if (strcmp(tool, "list") == 0)
            list_dxil(arguments[2], &request);
        else
            run_vkd3d(&request);
        free(line);
        free(input);
    }
    return 0;
}
