/* A libvulkan.so.1 that passes everything to the real one, LOADER, and makes the GPU fail when gpu.c says so. */
#include <dlfcn.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { SUCCESS = 0, OUT_OF_DEVICE_MEMORY = -2, DEVICE_LOST = -4 };

/* The bytes that are left. */
atomic_llong gpu_room = INT64_MAX / 2;
/* Whether submissions fail, and whether waits do. */
atomic_bool gpu_refuses_work, gpu_hangs;

struct AllocateInfo {
    int type;
    const void *next;
    uint64_t size;
};

static void *(*real_device_address)(void *, const char *);
static int (*real_allocate)(void *, const struct AllocateInfo *, const void *, uint64_t *);
static void (*real_free)(void *, uint64_t, const void *);
static int (*real_submit)(void *, uint32_t, const void *, uint64_t);
static int (*real_wait)(void *, const void *, uint64_t);

enum { MOST_ALLOCATIONS = 4096 };
static struct {
    uint64_t memory, size;
} allocations[MOST_ALLOCATIONS];
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

/* Replaces the first allocation of `old` memory, and accounts for the difference. */
static void replace(uint64_t old, uint64_t memory, uint64_t size) {
    pthread_mutex_lock(&lock);
    int at = 0;
    while (at < MOST_ALLOCATIONS - 1 && allocations[at].memory != old) at++;
    gpu_room += allocations[at].size - size;
    allocations[at].memory = memory, allocations[at].size = size;
    pthread_mutex_unlock(&lock);
}

static int allocate(void *device, const struct AllocateInfo *info, const void *allocator, uint64_t *memory) {
    int result = (long long)info->size > gpu_room ? OUT_OF_DEVICE_MEMORY : real_allocate(device, info, allocator, memory);
    if (result == SUCCESS) replace(0, *memory, info->size);
    return result;
}

static void release(void *device, uint64_t memory, const void *allocator) {
    replace(memory, 0, 0);
    real_free(device, memory, allocator);
}

static int submit(void *queue, uint32_t count, const void *submissions, uint64_t fence) {
    return gpu_refuses_work ? DEVICE_LOST : real_submit(queue, count, submissions, fence);
}

static int wait_for(void *device, const void *semaphores, uint64_t timeout) {
    int result = real_wait(device, semaphores, timeout);
    return gpu_hangs ? DEVICE_LOST : result;
}

static void *device_address(void *device, const char *name) {
    void *real = real_device_address(device, name);
    if (!strcmp(name, "vkAllocateMemory")) return real_allocate = real, allocate;
    if (!strcmp(name, "vkFreeMemory")) return real_free = real, release;
    if (!strcmp(name, "vkQueueSubmit")) return real_submit = real, submit;
    if (!strcmp(name, "vkWaitSemaphores")) return real_wait = real, wait_for;
    return real;
}

static void (*real_properties)(void *, uint32_t *);

/* Makes the adapter pass for another of the same name. The fourth word is its device ID. */
static void properties(void *adapter, uint32_t *answer) {
    real_properties(adapter, answer);
    if (getenv("GPU_DEVICE_ID")) answer[3] = atoi(getenv("GPU_DEVICE_ID"));
}

void *vkGetInstanceProcAddr(void *instance, const char *name) {
    void *(*address)(void *, const char *) = dlsym(dlopen(LOADER, RTLD_NOW), "vkGetInstanceProcAddr");
    void *real = address(instance, name);
    if (real && !strcmp(name, "vkGetDeviceProcAddr")) return real_device_address = real, device_address;
    if (real && !strcmp(name, "vkGetPhysicalDeviceProperties")) return real_properties = real, properties;
    return real;
}
