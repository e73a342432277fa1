/* FXC and DXC. MinGW has no header for DXC, so the methods that we call are declared here. */
#define COBJMACROS
#include "tools.h"

#include <d3dcompiler.h>

/* DXC's blobs have the same methods as FXC's. */
static Bytes bytes_of(ID3DBlob *blob) {
    if (!blob)
        return (Bytes){"", 0};
    return (Bytes){ID3D10Blob_GetBufferPointer(blob), ID3D10Blob_GetBufferSize(blob)};
}

static void release(void *object) {
    if (object)
        IUnknown_Release((IUnknown *)object);
}

static void reply_with_blobs(HRESULT status, ID3DBlob *messages, ID3DBlob *code) {
    reply(bytes_of(messages), bytes_of(SUCCEEDED(status) ? code : NULL));
    release(messages);
    release(code);
}

void run_fxc(const char *library, const Request *request) {
    static pD3DCompile compile;
    if (!compile)
        compile = find_function(library, "D3DCompile");
    ID3DBlob *code = NULL;
    ID3DBlob *messages = NULL;
    HRESULT status =
        compile(request->input.data, request->input.size, "hlsl", NULL, NULL, request->words[0],
                request->words[1], strtoul(request->words[2], NULL, 10), 0, &code, &messages);
    reply_with_blobs(status, messages, code);
}

typedef struct DxcResult {
    const struct {
        IUnknownVtbl unknown;
        HRESULT (*get_status)(struct DxcResult *self, HRESULT *status);
        HRESULT (*get_code)(struct DxcResult *self, ID3DBlob **code);
        HRESULT (*get_messages)(struct DxcResult *self, ID3DBlob **messages);
    } *methods;
} DxcResult;

typedef struct DxcBuffer {
    Bytes bytes;
    UINT encoding;
} DxcBuffer;

typedef struct DxcCompiler {
    const struct {
        IUnknownVtbl unknown;
        HRESULT(*compile)
        (struct DxcCompiler *self, const DxcBuffer *source, WCHAR **arguments, UINT32 count,
         void *includer, const GUID *interface_id, DxcResult **result);
        HRESULT(*disassemble)
        (struct DxcCompiler *self, const DxcBuffer *code, const GUID *interface_id,
         DxcResult **result);
    } *methods;
} DxcCompiler;

static const GUID compiler_class = {
    0x73e22d93, 0xe6ce, 0x47f3, {0xb5, 0xbf, 0xf0, 0x66, 0x4f, 0x39, 0xc1, 0xb0}};
static const GUID compiler_interface = {
    0x228b4687, 0x5a6a, 0x4730, {0x90, 0x0c, 0x97, 0x02, 0xb2, 0x20, 0x3f, 0x54}};
static const GUID result_interface = {
    0x58346cda, 0xdde7, 0x4497, {0x94, 0x61, 0x6f, 0x87, 0xaf, 0x5e, 0x06, 0x59}};

static DxcCompiler *the_dxc(const char *library) {
    static DxcCompiler *compiler;
    HRESULT (*create)(const GUID *, const GUID *, DxcCompiler **) =
        find_function(library, "DxcCreateInstance");
    if (!compiler && FAILED(create(&compiler_class, &compiler_interface, &compiler)))
        give_up("cannot create DXC");
    return compiler;
}

static void reply_with_result(HRESULT outcome, DxcResult *result) {
    if (FAILED(outcome))
        give_up("DXC failed without a result");
    HRESULT status = E_FAIL;
    ID3DBlob *code = NULL;
    ID3DBlob *messages = NULL;
    result->methods->get_status(result, &status);
    result->methods->get_code(result, &code);
    result->methods->get_messages(result, &messages);
    reply_with_blobs(status, messages, code);
    release(result);
}

void run_dxc(const char *library, const Request *request) {
    enum { LONGEST_WORD = 256 };
    static WCHAR texts[MOST_WORDS][LONGEST_WORD];
    DxcCompiler *compiler = the_dxc(library);
    WCHAR *arguments[MOST_WORDS];
    for (uint32_t i = 0; i < request->count; i++) {
        MultiByteToWideChar(CP_UTF8, 0, request->words[i], -1, texts[i], LONGEST_WORD);
        arguments[i] = texts[i];
    }
    DxcResult *result = NULL;
    HRESULT outcome =
        compiler->methods->compile(compiler, &(DxcBuffer){request->input, CP_UTF8}, arguments,
                                   request->count, NULL, &result_interface, &result);
    reply_with_result(outcome, result);
}

void list_dxil(const char *library, const Request *request) {
    DxcCompiler *compiler = the_dxc(library);
    DxcResult *result = NULL;
    HRESULT outcome = compiler->methods->disassemble(compiler, &(DxcBuffer){request->input, 0},
                                                     &result_interface, &result);
    reply_with_result(outcome, result);
}
