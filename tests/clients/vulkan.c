/* A libvulkan.so.1 that passes everything to the real one, LOADER, and makes the GPU fail when a client says so. */
#include "vulkan.h"
#include <dlfcn.h>
#include <pthread.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#define VK_NO_PROTOTYPES
#include <vulkan/vulkan_core.h>

enum { SUCCESS = 0, OUT_OF_DEVICE_MEMORY = -2, INITIALIZATION_FAILED = -3, DEVICE_LOST = -4, UNKNOWN = -13 };

atomic_llong gpu_room = INT64_MAX / 2;
atomic_bool gpu_refuses_work, gpu_hangs, gpu_is_missing, gpu_fails_one_submission, gpu_refuses_one_pipeline;
atomic_int gpu_openings, gpu_devices, gpu_texture_size;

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

/* The open devices, each of which stays lost once it is. */
enum { MOST_DEVICES = 64 };
static struct Device {
    _Atomic(void *) handle, queue;
    atomic_bool is_lost;
} devices[MOST_DEVICES];

/* The device that has this handle or this queue. */
static struct Device *find(void *handle) {
    for (int at = 0; at < MOST_DEVICES; at++)
        if (devices[at].handle == handle || (handle && devices[at].queue == handle)) return &devices[at];
    abort();
}

void gpu_reset(void) {
    for (int at = 0; at < MOST_DEVICES; at++) devices[at].is_lost = 1;
}

static int (*real_create)(void *, const void *, const void *, void **);
static void (*real_destroy)(void *, const void *);
static void (*real_get_queue)(void *, uint32_t, uint32_t, void **);
static int (*real_counter)(void *, uint64_t, uint64_t *);
static int (*real_wait_idle)(void *);

static int create(void *adapter, const void *info, const void *allocator, void **handle) {
    gpu_openings++;
    int result = gpu_is_missing ? INITIALIZATION_FAILED : real_create(adapter, info, allocator, handle);
    if (result != SUCCESS) return result;
    struct Device *device = find(NULL);
    device->is_lost = 0;
    device->handle = *handle;
    gpu_devices++;
    return SUCCESS;
}

static void destroy(void *handle, const void *allocator) {
    struct Device *device = find(handle);
    device->queue = NULL;
    device->handle = NULL;
    real_destroy(handle, allocator);
    gpu_devices--;
}

static void get_queue(void *device, uint32_t family, uint32_t index, void **queue) {
    real_get_queue(device, family, index, queue);
    find(device)->queue = *queue;
}

static int submit(void *queue, uint32_t count, const void *submissions, uint64_t fence) {
    if (atomic_exchange(&gpu_fails_one_submission, 0)) return OUT_OF_DEVICE_MEMORY;
    static atomic_int submissions_so_far;
    const char *fatal = getenv("GPU_RESET_AT_SUBMISSION");
    if (gpu_refuses_work || (fatal && ++submissions_so_far == atoi(fatal))) gpu_reset();
    return find(queue)->is_lost ? DEVICE_LOST : real_submit(queue, count, submissions, fence);
}

static int wait_for(void *device, const void *semaphores, uint64_t timeout) {
    int result = real_wait(device, semaphores, timeout);
    if (gpu_hangs) gpu_reset();
    return find(device)->is_lost ? DEVICE_LOST : result;
}

static int counter(void *device, uint64_t semaphore, uint64_t *value) {
    return find(device)->is_lost ? DEVICE_LOST : real_counter(device, semaphore, value);
}

/* The real device has not been lost, and has to finish before its objects are destroyed. */
static int wait_idle(void *queue) {
    int result = real_wait_idle(queue);
    return find(queue)->is_lost ? DEVICE_LOST : result;
}

static void (*real_set_scissor)(void *, uint32_t, uint32_t, const void *);

static void ignore_scissor(void *commands, uint32_t first, uint32_t count, const void *rectangles) {
    const int32_t everything[] = {0, 0, 4096, 4096};
    (void)rectangles;
    real_set_scissor(commands, first, count, everything);
}

static int (*real_compile)(void *, uint64_t, uint32_t, const void *, const void *, uint64_t *);

static int compile(void *device, uint64_t cache, uint32_t count, const void *infos, const void *allocator, uint64_t *made) {
    if (!atomic_exchange(&gpu_refuses_one_pipeline, 0)) return real_compile(device, cache, count, infos, allocator, made);
    memset(made, 0, count * sizeof *made);
    return UNKNOWN;
}

static void *device_address(void *device, const char *name) {
    void *real = real_device_address(device, name);
    if (!strcmp(name, "vkAllocateMemory")) return real_allocate = real, allocate;
    if (!strcmp(name, "vkFreeMemory")) return real_free = real, release;
    if (!strcmp(name, "vkQueueSubmit")) return real_submit = real, submit;
    if (!strcmp(name, "vkWaitSemaphores")) return real_wait = real, wait_for;
    if (!strcmp(name, "vkGetSemaphoreCounterValue")) return real_counter = real, counter;
    if (!strcmp(name, "vkQueueWaitIdle")) return real_wait_idle = real, wait_idle;
    if (!strcmp(name, "vkGetDeviceQueue")) return real_get_queue = real, get_queue;
    if (!strcmp(name, "vkCmdSetScissor") && getenv("GPU_IGNORES_SCISSOR")) return real_set_scissor = real, ignore_scissor;
    if (!strcmp(name, "vkCreateGraphicsPipelines")) return real_compile = real, compile;
    if (!strcmp(name, "vkDestroyDevice")) return real_destroy = real, destroy;
    return real;
}

static void (*real_properties)(void *, VkPhysicalDeviceProperties *);

/* Makes the adapter pass for another of the same name, which may have other limits. */
static void properties(void *adapter, VkPhysicalDeviceProperties *answer) {
    real_properties(adapter, answer);
    VkPhysicalDeviceLimits *limits = &answer->limits;
    if (getenv("GPU_DEVICE_ID")) answer->deviceID = atoi(getenv("GPU_DEVICE_ID"));
    if (getenv("GPU_COLOR_SAMPLES")) limits->framebufferColorSampleCounts = atoi(getenv("GPU_COLOR_SAMPLES"));
    if (getenv("GPU_DEPTH_SAMPLES")) limits->framebufferDepthSampleCounts = atoi(getenv("GPU_DEPTH_SAMPLES"));
    if (gpu_texture_size) limits->maxImageDimension2D = gpu_texture_size;
}

void *vkGetInstanceProcAddr(void *instance, const char *name) {
    void *(*address)(void *, const char *) = dlsym(dlopen(LOADER, RTLD_NOW), "vkGetInstanceProcAddr");
    void *real = address(instance, name);
    if (real && !strcmp(name, "vkGetDeviceProcAddr")) return real_device_address = real, device_address;
    if (real && !strcmp(name, "vkCreateDevice")) return real_create = real, create;
    if (real && !strcmp(name, "vkGetPhysicalDeviceProperties")) return real_properties = real, properties;
    return real;
}
