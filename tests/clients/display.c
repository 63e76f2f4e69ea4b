/* A Vulkan loader that passes everything to the real one, LOADER, and puts a real display's manners on its swapchains.
 *
 * It paces FIFO at 60 Hz, and fails in the ways that display.h lists. On Windows it sends the window messages and sets
 * its pixel format, as drivers there do. It aborts at an order of calls that a real driver may not survive. */
#ifdef _WIN32
#define VK_USE_PLATFORM_WIN32_KHR
#else
#define VK_USE_PLATFORM_XCB_KHR
#define VK_USE_PLATFORM_WAYLAND_KHR
#include <dlfcn.h>
#endif
#define VK_NO_PROTOTYPES
#include <vulkan/vulkan.h>

#include "display.h"
#include <pthread.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { REFRESH_MICROSECONDS = 16667, MOST_SURFACES = 64 };

struct Monitor monitor;

static struct Surface {
    VkSurfaceKHR handle;
    /* An X window's ID, a `wl_surface *` or an `HWND`. */
    uintptr_t window;
    /* Only an X window has one. */
    void *connection;
    bool is_lost;

    VkSwapchainKHR swapchain;
    bool is_out_of_date, is_fifo;
    /* As many as were asked for, which may be fewer than the real driver has made. */
    int images;
    /* The refresh at which the last frame will be shown. */
    long long last_refresh;
} surfaces[MOST_SURFACES];

static pthread_mutex_t surfaces_lock = PTHREAD_MUTEX_INITIALIZER;
static PFN_vkGetInstanceProcAddr real_instance_address;
static VkPhysicalDevice headless_gpu;

#define REAL(name) static PFN_##name real_##name
REAL(vkGetDeviceProcAddr);
REAL(vkEnumeratePhysicalDevices);
REAL(vkGetPhysicalDeviceProperties);
REAL(vkCreateInstance);
REAL(vkDestroySurfaceKHR);
REAL(vkGetPhysicalDeviceSurfaceSupportKHR);
REAL(vkGetPhysicalDeviceSurfaceCapabilitiesKHR);
REAL(vkGetPhysicalDeviceSurfacePresentModesKHR);
REAL(vkCreateSwapchainKHR);
REAL(vkDestroySwapchainKHR);
REAL(vkAcquireNextImageKHR);
REAL(vkQueuePresentKHR);

static void forbid(bool happened, const char *what) {
    if (happened) fprintf(stderr, "the display objects: %s\n", what), abort();
}

static long long refresh_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (now.tv_sec * 1000000LL + now.tv_nsec / 1000) / REFRESH_MICROSECONDS;
}

static struct Surface *find_surface(VkSurfaceKHR handle) {
    for (int n = 0; n < MOST_SURFACES; n++)
        if (surfaces[n].handle == handle) return &surfaces[n];
    return forbid(true, "there is no such surface"), NULL;
}

static struct Surface *find_swapchain(VkSwapchainKHR handle) {
    for (int n = 0; n < MOST_SURFACES; n++)
        if (surfaces[n].swapchain == handle) return &surfaces[n];
    return forbid(true, "there is no such swapchain"), NULL;
}

static VkResult add_surface(VkResult result, const VkSurfaceKHR *handle, uintptr_t window, void *connection) {
    pthread_mutex_lock(&surfaces_lock);
    if (result == VK_SUCCESS)
        *find_surface(VK_NULL_HANDLE) = (struct Surface){.handle = *handle, .window = window, .connection = connection};
    pthread_mutex_unlock(&surfaces_lock);
    return result;
}

#ifdef _WIN32
REAL(vkCreateWin32SurfaceKHR);

static VkResult VKAPI_CALL vkCreateWin32SurfaceKHR(VkInstance instance, const VkWin32SurfaceCreateInfoKHR *info,
                                                   const VkAllocationCallbacks *allocator, VkSurfaceKHR *handle) {
    VkResult result = real_vkCreateWin32SurfaceKHR(instance, info, allocator, handle);
    return add_surface(result, handle, (uintptr_t)info->hwnd, NULL);
}

static bool window_exists(const struct Surface *surface) {
    return IsWindow((HWND)surface->window);
}

static void talk_to_window(const struct Surface *surface) {
    SendMessageA((HWND)surface->window, WM_NULL, 0, 0);
}

/* The format is one of the GPU driver's own, which has far more than Afterglow. */
static bool claim_window(const struct Surface *surface) {
    enum { DRIVERS_FORMAT = 9999 };
    HDC dc = GetDC((HWND)surface->window);
    if (GetPixelFormat(dc) == 0) SetPixelFormat(dc, DRIVERS_FORMAT, NULL);
    bool is_claimed = GetPixelFormat(dc) == DRIVERS_FORMAT;
    ReleaseDC((HWND)surface->window, dc);
    return is_claimed;
}
#else
REAL(vkCreateXcbSurfaceKHR);
REAL(vkCreateWaylandSurfaceKHR);

static VkResult vkCreateXcbSurfaceKHR(VkInstance instance, const VkXcbSurfaceCreateInfoKHR *info,
                                      const VkAllocationCallbacks *allocator, VkSurfaceKHR *handle) {
    VkResult result = real_vkCreateXcbSurfaceKHR(instance, info, allocator, handle);
    return add_surface(result, handle, info->window, info->connection);
}

static VkResult vkCreateWaylandSurfaceKHR(VkInstance instance, const VkWaylandSurfaceCreateInfoKHR *info,
                                          const VkAllocationCallbacks *allocator, VkSurfaceKHR *handle) {
    VkResult result = real_vkCreateWaylandSurfaceKHR(instance, info, allocator, handle);
    return add_surface(result, handle, (uintptr_t)info->surface, NULL);
}

/* A Wayland surface cannot be asked. */
static bool window_exists(const struct Surface *surface) {
    if (!surface->connection) return true;
    xcb_generic_error_t *error = NULL;
    free(xcb_get_geometry_reply(surface->connection, xcb_get_geometry(surface->connection, surface->window), &error));
    bool exists = !error;
    free(error);
    return exists;
}

static void talk_to_window(const struct Surface *surface) {
    (void)surface;
}

static bool claim_window(const struct Surface *surface) {
    (void)surface;
    return true;
}
#endif

/* The headless GPU is the real one again, as a second instance finds it. */
static VkResult VKAPI_CALL vkCreateInstance(const VkInstanceCreateInfo *info, const VkAllocationCallbacks *allocator,
                                            VkInstance *instance) {
    VkInstance second;
    if (monitor.has_headless_gpu && !headless_gpu && real_vkCreateInstance(info, allocator, &second) == VK_SUCCESS) {
        PFN_vkVoidFunction enumerate = real_instance_address(second, "vkEnumeratePhysicalDevices");
        ((PFN_vkEnumeratePhysicalDevices)enumerate)(second, &(uint32_t){1}, &headless_gpu);
    }
    return real_vkCreateInstance(info, allocator, instance);
}

static VkResult VKAPI_CALL vkEnumeratePhysicalDevices(VkInstance instance, uint32_t *count, VkPhysicalDevice *gpus) {
    if (!headless_gpu) return real_vkEnumeratePhysicalDevices(instance, count, gpus);
    *count = 2;
    if (!gpus) return VK_SUCCESS;
    gpus[0] = headless_gpu;
    real_vkEnumeratePhysicalDevices(instance, &(uint32_t){1}, &gpus[1]);
    return VK_SUCCESS;
}

static void VKAPI_CALL vkGetPhysicalDeviceProperties(VkPhysicalDevice gpu, VkPhysicalDeviceProperties *properties) {
    real_vkGetPhysicalDeviceProperties(gpu, properties);
    if (!headless_gpu) return;
    bool is_headless = gpu == headless_gpu;
    properties->deviceType = is_headless ? VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU : VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU;
    strcpy(properties->deviceName, is_headless ? "Headless GPU" : "Wired GPU");
}

static VkResult VKAPI_CALL vkGetPhysicalDeviceSurfaceSupportKHR(VkPhysicalDevice gpu, uint32_t family,
                                                                VkSurfaceKHR handle, VkBool32 *is_supported) {
    *is_supported = VK_FALSE;
    return gpu == headless_gpu ? VK_SUCCESS : real_vkGetPhysicalDeviceSurfaceSupportKHR(gpu, family, handle, is_supported);
}

static void VKAPI_CALL vkDestroySurfaceKHR(VkInstance instance, VkSurfaceKHR handle,
                                           const VkAllocationCallbacks *allocator) {
    pthread_mutex_lock(&surfaces_lock);
    struct Surface *surface = find_surface(handle);
    forbid(surface->swapchain, "a surface is destroyed before its swapchain");
    *surface = (struct Surface){0};
    pthread_mutex_unlock(&surfaces_lock);
    real_vkDestroySurfaceKHR(instance, handle, allocator);
}

static VkResult VKAPI_CALL vkGetPhysicalDeviceSurfaceCapabilitiesKHR(VkPhysicalDevice gpu, VkSurfaceKHR handle,
                                                                     VkSurfaceCapabilitiesKHR *capabilities) {
    if (find_surface(handle)->is_lost) return VK_ERROR_SURFACE_LOST_KHR;
    VkResult result = real_vkGetPhysicalDeviceSurfaceCapabilitiesKHR(gpu, handle, capabilities);
    capabilities->minImageCount = 2;
    if (monitor.is_minimised)
        capabilities->currentExtent = capabilities->minImageExtent = capabilities->maxImageExtent = (VkExtent2D){0, 0};
    return result;
}

static VkResult VKAPI_CALL vkGetPhysicalDeviceSurfacePresentModesKHR(VkPhysicalDevice gpu, VkSurfaceKHR handle,
                                                                     uint32_t *count, VkPresentModeKHR *modes) {
    if (!monitor.has_only_fifo) return real_vkGetPhysicalDeviceSurfacePresentModesKHR(gpu, handle, count, modes);
    *count = 1;
    if (modes) modes[0] = VK_PRESENT_MODE_FIFO_KHR;
    return VK_SUCCESS;
}

static VkResult VKAPI_CALL vkCreateSwapchainKHR(VkDevice device, const VkSwapchainCreateInfoKHR *info,
                                                const VkAllocationCallbacks *allocator, VkSwapchainKHR *handle) {
    struct Surface *surface = find_surface(info->surface);
    talk_to_window(surface);
    for (int n = 0; n < MOST_SURFACES; n++) {
        bool is_taken = surfaces[n].window == surface->window && surfaces[n].swapchain;
        forbid(is_taken, "a window is given a second swapchain");
    }
    /* wgpu takes this answer for a lost device. */
    if (monitor.is_minimised || monitor.lacks_memory) return VK_ERROR_OUT_OF_HOST_MEMORY;
    if (surface->is_lost) return VK_ERROR_SURFACE_LOST_KHR;
    if (monitor.refuses || !claim_window(surface)) return VK_ERROR_INITIALIZATION_FAILED;
    VkResult result = real_vkCreateSwapchainKHR(device, info, allocator, handle);
    if (result != VK_SUCCESS) return result;

    surface->swapchain = *handle;
    surface->is_out_of_date = false;
    surface->is_fifo = info->presentMode == VK_PRESENT_MODE_FIFO_KHR || info->presentMode == VK_PRESENT_MODE_FIFO_RELAXED_KHR;
    surface->images = info->minImageCount;
    surface->last_refresh = 0;
    monitor.is_suboptimal = false;
    monitor.present_mode = info->presentMode;
    monitor.alpha_mode = info->compositeAlpha;
    monitor.swapchains_made++;
    monitor.swapchains_alive++;
    return VK_SUCCESS;
}

static void VKAPI_CALL vkDestroySwapchainKHR(VkDevice device, VkSwapchainKHR handle,
                                             const VkAllocationCallbacks *allocator) {
    struct Surface *surface = find_swapchain(handle);
    /* Nothing can come first if a program destroys a window that it is drawing in. */
    bool has_excuse = getenv("WINDOWS_ARE_DESTROYED_WHILE_CURRENT");
    forbid(!has_excuse && !window_exists(surface), "a swapchain is destroyed after its window");
    talk_to_window(surface);
    surface->swapchain = VK_NULL_HANDLE;
    monitor.swapchains_alive--;
    real_vkDestroySwapchainKHR(device, handle, allocator);
}

/* One image is on the screen, and each queued frame holds another. */
static void wait_for_free_image(const struct Surface *surface) {
    long long free_at = surface->last_refresh - (surface->images - 2);
    if (surface->is_fifo && refresh_now() < free_at) {
        monitor.waits++;
        while (refresh_now() < free_at) usleep(500);
    }
    while (monitor.is_frozen) {
        monitor.is_waited_for = true;
        usleep(500);
    }
    monitor.is_waited_for = false;
}

static VkResult VKAPI_CALL vkAcquireNextImageKHR(VkDevice device, VkSwapchainKHR handle, uint64_t timeout,
                                                 VkSemaphore semaphore, VkFence fence, uint32_t *index) {
    struct Surface *surface = find_swapchain(handle);
    talk_to_window(surface);
    if (monitor.on_acquire) monitor.on_acquire();
    surface->is_lost |= atomic_exchange(&monitor.surface_is_lost, false);
    surface->is_out_of_date |= atomic_exchange(&monitor.mode_changes, false) || monitor.is_minimised;
    if (surface->is_lost) return VK_ERROR_SURFACE_LOST_KHR;
    if (surface->is_out_of_date) return VK_ERROR_OUT_OF_DATE_KHR;
    if (monitor.is_covered) return VK_TIMEOUT;

    wait_for_free_image(surface);
    VkResult result = real_vkAcquireNextImageKHR(device, handle, timeout, semaphore, fence, index);
    bool is_suboptimal = monitor.is_suboptimal || monitor.is_always_suboptimal;
    return result == VK_SUCCESS && is_suboptimal ? VK_SUBOPTIMAL_KHR : result;
}

static VkResult VKAPI_CALL vkQueuePresentKHR(VkQueue queue, const VkPresentInfoKHR *info) {
    struct Surface *surface = find_swapchain(info->pSwapchains[0]);
    talk_to_window(surface);
    if (surface->is_fifo) {
        long long now = refresh_now();
        surface->last_refresh = (surface->last_refresh > now ? surface->last_refresh : now) + 1;
        int queued = surface->last_refresh - now;
        if (queued > monitor.longest_queue) monitor.longest_queue = queued;
    }
    /* A driver takes its time, which shows up a present that is still under way when the swap has returned. */
    usleep(1000);
    VkResult result = real_vkQueuePresentKHR(queue, info);
    monitor.presents++;
    return result;
}

#define REPLACE(function) \
    if (real && !strcmp(name, #function)) return real_##function = (PFN_##function)real, (PFN_vkVoidFunction)function

static PFN_vkVoidFunction VKAPI_CALL vkGetDeviceProcAddr(VkDevice device, const char *name) {
    PFN_vkVoidFunction real = real_vkGetDeviceProcAddr(device, name);
    REPLACE(vkCreateSwapchainKHR);
    REPLACE(vkDestroySwapchainKHR);
    REPLACE(vkAcquireNextImageKHR);
    REPLACE(vkQueuePresentKHR);
    return real;
}

PFN_vkVoidFunction VKAPI_CALL vkGetInstanceProcAddr(VkInstance instance, const char *name) {
#ifdef _WIN32
    void *address = GetProcAddress(LoadLibraryA(LOADER), "vkGetInstanceProcAddr");
#else
    void *address = dlsym(dlopen(LOADER, RTLD_NOW), "vkGetInstanceProcAddr");
#endif
    real_instance_address = (PFN_vkGetInstanceProcAddr)address;
    PFN_vkVoidFunction real = real_instance_address(instance, name);
    REPLACE(vkGetDeviceProcAddr);
    REPLACE(vkCreateInstance);
    REPLACE(vkEnumeratePhysicalDevices);
    REPLACE(vkGetPhysicalDeviceProperties);
    REPLACE(vkDestroySurfaceKHR);
    REPLACE(vkGetPhysicalDeviceSurfaceSupportKHR);
    REPLACE(vkGetPhysicalDeviceSurfaceCapabilitiesKHR);
    REPLACE(vkGetPhysicalDeviceSurfacePresentModesKHR);
#ifdef _WIN32
    REPLACE(vkCreateWin32SurfaceKHR);
#else
    REPLACE(vkCreateXcbSurfaceKHR);
    REPLACE(vkCreateWaylandSurfaceKHR);
#endif
    return real;
}
