/* Gives a 32-bit program Microsoft's 64-bit FXC, since the tests can fetch no 32-bit one. The bytecode is the same.
 *
 * Built with -DLIBRARY, this is a d3dcompiler_47.dll that passes each D3DCompile down a pipe. Built without, it is the
 * program at the other end, fxc/relay.exe, which has the real DLL beside it.
 * With FXC_TIMES set, standard error gets the CPU time that FXC takes over each shader.
 */
#define COBJMACROS
#include <windows.h>

#include <d3dcommon.h>
#include <stdio.h>

/* The source follows it. */
struct request { char entry_point[64], target[16]; UINT flags, length; };
/* The bytecode follows it, or else the errors. */
struct reply { HRESULT result; UINT length; };

static BOOL send_bytes(HANDLE pipe, const void *bytes, DWORD length) {
    return !length || WriteFile(pipe, bytes, length, &(DWORD){0}, NULL);
}

static BOOL receive_bytes(HANDLE pipe, void *bytes, DWORD length) {
    for (DWORD done = 0, count; done < length; done += count)
        if (!ReadFile(pipe, (char *)bytes + done, length - done, &count, NULL) || !count) return FALSE;
    return TRUE;
}

#ifdef LIBRARY
/* From Wine's d3dcompiler_43.dll. */
HRESULT WINAPI D3DCreateBlob(SIZE_T length, ID3DBlob **blob);

static HANDLE requests, replies;

/* The program ends when this process does, and so closes the pipe. */
static BOOL start_program(void) {
    STARTUPINFOA startup = {.cb = sizeof startup, .dwFlags = STARTF_USESTDHANDLES};
    startup.hStdError = GetStdHandle(STD_ERROR_HANDLE);
    if (!CreatePipe(&startup.hStdInput, &requests, NULL, 0) || !CreatePipe(&replies, &startup.hStdOutput, NULL, 0)) return FALSE;
    SetHandleInformation(startup.hStdInput, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    SetHandleInformation(startup.hStdOutput, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    BOOL has_started =
        CreateProcessA("fxc\\relay.exe", NULL, NULL, NULL, TRUE, DETACHED_PROCESS, NULL, NULL, &startup, &(PROCESS_INFORMATION){0});
    CloseHandle(startup.hStdInput);
    CloseHandle(startup.hStdOutput);
    return has_started;
}

static HRESULT relay(const struct request *request, const void *source, ID3DBlob **code, ID3DBlob **errors) {
    struct reply reply;
    if (!requests && !start_program()) return E_FAIL;
    if (!send_bytes(requests, request, sizeof *request) || !send_bytes(requests, source, request->length)) return E_FAIL;
    if (!receive_bytes(replies, &reply, sizeof reply)) return E_FAIL;
    ID3DBlob **blob = SUCCEEDED(reply.result) ? code : errors;
    if (FAILED(D3DCreateBlob(reply.length, blob))) return E_OUTOFMEMORY;
    return receive_bytes(replies, ID3D10Blob_GetBufferPointer(*blob), reply.length) ? reply.result : E_FAIL;
}

__declspec(dllexport) HRESULT WINAPI D3DCompile(const void *source, SIZE_T length, const char *name, const void *defines,
    void *includes, const char *entry_point, const char *target, UINT flags, UINT effect_flags, ID3DBlob **code, ID3DBlob **errors) {
    static SRWLOCK lock = SRWLOCK_INIT;
    (void)name;
    if (defines || includes || effect_flags) return E_NOTIMPL;
    struct request request = {.flags = flags, .length = length};
    lstrcpynA(request.entry_point, entry_point, sizeof request.entry_point);
    lstrcpynA(request.target, target, sizeof request.target);
    AcquireSRWLockExclusive(&lock);
    HRESULT result = relay(&request, source, code, errors);
    ReleaseSRWLockExclusive(&lock);
    return result;
}
#else
#include <d3dcompiler.h>

static double cpu_milliseconds(void) {
    FILETIME created, ended, kernel, user;
    GetThreadTimes(GetCurrentThread(), &created, &ended, &kernel, &user);
    return (kernel.dwLowDateTime + (double)user.dwLowDateTime) / 1e4;
}

int main(void) {
    HANDLE requests = GetStdHandle(STD_INPUT_HANDLE), replies = GetStdHandle(STD_OUTPUT_HANDLE);
    for (struct request request; receive_bytes(requests, &request, sizeof request);) {
        char *source = malloc(request.length);
        if (!source || !receive_bytes(requests, source, request.length)) return 1;
        ID3DBlob *code = NULL, *errors = NULL;
        double start = cpu_milliseconds();
        HRESULT result =
            D3DCompile(source, request.length, NULL, NULL, NULL, request.entry_point, request.target, request.flags, 0, &code, &errors);
        if (getenv("FXC_TIMES")) fprintf(stderr, "FXC: %s %s %.0f ms\n", request.target, request.entry_point, cpu_milliseconds() - start);
        fflush(stderr);
        ID3DBlob *blob = SUCCEEDED(result) ? code : errors;
        struct reply reply = {result, blob ? ID3D10Blob_GetBufferSize(blob) : 0};
        if (!send_bytes(replies, &reply, sizeof reply)) return 1;
        if (blob && !send_bytes(replies, ID3D10Blob_GetBufferPointer(blob), reply.length)) return 1;
        if (code) ID3D10Blob_Release(code);
        if (errors) ID3D10Blob_Release(errors);
        free(source);
    }
}
#endif
