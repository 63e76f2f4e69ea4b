/* Puts many HLSL files through FXC or DXC in one process, with the arguments that wgpu gives them.
 *
 * Usage: compile.exe fxc|dxc
 *
 * Each line of standard input is "FILE ENTRY_POINT PROFILE". The answer is one line: "ok" or "refused", the
 * milliseconds of CPU time, and the compiler's message with a tab in place of each line break. */
#define COBJMACROS
#include <windows.h>

#include <d3dcompiler.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* MinGW has no header for DXC. These are the first methods of IDxcCompiler3 and of IDxcOperationResult. DXC's blobs
 * begin with the same methods as FXC's. */
typedef struct {
    const void *text;
    SIZE_T size;
    UINT encoding;
} DxcBuffer;

typedef struct DxcResult {
    const struct {
        IUnknownVtbl unknown;
        HRESULT(WINAPI *get_status)(struct DxcResult *, HRESULT *);
        HRESULT(WINAPI *get_result)(struct DxcResult *, ID3DBlob **);
        HRESULT(WINAPI *get_errors)(struct DxcResult *, ID3DBlob **);
    } *methods;
} DxcResult;

typedef struct DxcCompiler {
    const struct {
        IUnknownVtbl unknown;
        HRESULT(WINAPI *compile)(struct DxcCompiler *, const DxcBuffer *, const WCHAR **arguments, UINT32 count,
                                 void *include_handler, const GUID *, DxcResult **);
    } *methods;
} DxcCompiler;

typedef HRESULT(WINAPI *DxcCreateInstance)(const GUID *class_id, const GUID *interface_id, DxcCompiler **);

static const GUID DXC_CLASS = {0x73e22d93, 0xe6ce, 0x47f3, {0xb5, 0xbf, 0xf0, 0x66, 0x4f, 0x39, 0xc1, 0xb0}};
static const GUID DXC_COMPILER = {0x228b4687, 0x5a6a, 0x4730, {0x90, 0x0c, 0x97, 0x02, 0xb2, 0x20, 0x3f, 0x54}};
static const GUID DXC_RESULT = {0x58346cda, 0xdde7, 0x4497, {0x94, 0x61, 0x6f, 0x87, 0xaf, 0x5e, 0x06, 0x59}};

typedef struct {
    char file[MAX_PATH];
    char entry_point[128];
    char profile[16];
    char *text;
    size_t size;
} Job;

static pD3DCompile fxc;
static DxcCompiler *dxc;

static void require(int holds, const char *what) {
    if (!holds) {
        fprintf(stderr, "compile.exe: cannot %s\n", what);
        exit(2);
    }
}

static void *function_of(const char *library, const char *name) {
    HMODULE module = LoadLibraryA(library);
    require(module != NULL, "load the compiler's DLL");
    return (void *)GetProcAddress(module, name);
}

static void read_text(Job *job) {
    FILE *file = fopen(job->file, "rb");
    require(file != NULL, "open a shader");
    fseek(file, 0, SEEK_END);
    job->size = ftell(file);
    rewind(file);
    job->text = malloc(job->size);
    require(job->text && fread(job->text, 1, job->size, file) == job->size, "read a shader");
    fclose(file);
}

static BOOL compile_with_fxc(const Job *job, ID3DBlob **message) {
    ID3DBlob *code = NULL;
    HRESULT status = fxc(job->text, job->size, "shader", NULL, NULL, job->entry_point, job->profile,
                         D3DCOMPILE_ENABLE_STRICTNESS, 0, &code, message);
    if (code)
        ID3D10Blob_Release(code);
    return SUCCEEDED(status);
}

static BOOL compile_with_dxc(const Job *job, ID3DBlob **message) {
    WCHAR entry_point[ARRAYSIZE(job->entry_point)];
    WCHAR profile[ARRAYSIZE(job->profile)];
    mbstowcs(entry_point, job->entry_point, ARRAYSIZE(entry_point));
    mbstowcs(profile, job->profile, ARRAYSIZE(profile));
    const WCHAR *arguments[] = {L"-E", entry_point, L"-T", profile, L"-HV", L"2018", L"-no-warnings", L"-Ges"};
    DxcBuffer source = {job->text, job->size, CP_UTF8};
    DxcResult *result;
    HRESULT status = dxc->methods->compile(dxc, &source, arguments, ARRAYSIZE(arguments), NULL, &DXC_RESULT, &result);
    if (FAILED(status))
        return FALSE;
    result->methods->get_status(result, &status);
    result->methods->get_errors(result, message);
    IUnknown_Release((IUnknown *)result);
    /* wgpu takes any message at all for a refusal. */
    BOOL is_silent = !*message || !ID3D10Blob_GetBufferSize(*message) || !*(char *)ID3D10Blob_GetBufferPointer(*message);
    return SUCCEEDED(status) && is_silent;
}

static unsigned long cpu_milliseconds(void) {
    FILETIME created, ended, kernel, user;
    GetProcessTimes(GetCurrentProcess(), &created, &ended, &kernel, &user);
    ULARGE_INTEGER ticks = {.u = {user.dwLowDateTime, user.dwHighDateTime}};
    return ticks.QuadPart / 10000;
}

static void print_on_one_line(ID3DBlob *message) {
    const char *text = ID3D10Blob_GetBufferPointer(message);
    for (SIZE_T i = 0; i < ID3D10Blob_GetBufferSize(message) && text[i]; i++)
        putchar(text[i] == '\n' || text[i] == '\r' ? '\t' : text[i]);
}

int main(int argc, char **argv) {
    require(argc == 2, "run without the name of a compiler");
    /* A crash must end the process, and not wait for someone to answer a debugger's dialogue. */
    SetErrorMode(SEM_NOGPFAULTERRORBOX);
    if (strcmp(argv[1], "fxc") == 0) {
        fxc = function_of("d3dcompiler_47.dll", "D3DCompile");
    } else {
        DxcCreateInstance create = function_of("dxcompiler.dll", "DxcCreateInstance");
        require(SUCCEEDED(create(&DXC_CLASS, &DXC_COMPILER, &dxc)), "start DXC");
    }
    puts("ready");
    fflush(stdout);

    Job job;
    while (scanf("%259s %127s %15s", job.file, job.entry_point, job.profile) == 3) {
        read_text(&job);
        ID3DBlob *message = NULL;
        unsigned long start = cpu_milliseconds();
        BOOL is_accepted = fxc ? compile_with_fxc(&job, &message) : compile_with_dxc(&job, &message);
        printf("%s %lu ", is_accepted ? "ok" : "refused", cpu_milliseconds() - start);
        if (message) {
            print_on_one_line(message);
            ID3D10Blob_Release(message);
        }
        putchar('\n');
        fflush(stdout);
        free(job.text);
    }
    return 0;
}
