/* Gives a GLFW 3 window to Afterglow, on X11, Wayland, Windows and macOS. Make the window with the hint GLFW_CLIENT_API
 * set to GLFW_NO_API.
 *
 * The function is in this header, so the library does not depend on GLFW. afterglow.h has the rest of the API.
 *
 * SPDX-License-Identifier: MIT OR Apache-2.0
 */
#ifndef AFTERGLOW_GLFW_H
#define AFTERGLOW_GLFW_H

#include <GLFW/glfw3.h>

#include "afterglow.h"

#ifdef __cplusplus
extern "C" {
#endif

/* GLFW's native functions are declared here under names of our own. <GLFW/glfw3native.h> would need each window
 * system's headers, and can be included only once. */
#if defined _WIN32
#ifndef GLFW_EXPOSE_NATIVE_WIN32
#define GLFW_EXPOSE_NATIVE_WIN32
#endif
#include <GLFW/glfw3native.h>
#elif defined __APPLE__
void *afterglow_glfw_cocoa_window(GLFWwindow *window) __asm__("_glfwGetCocoaWindow");
#else
/* A build of GLFW may lack either window system. A weak reference to a function that it lacks is null. */
__attribute__((weak)) void *afterglow_glfw_x11_display(void) __asm__("glfwGetX11Display");
__attribute__((weak)) unsigned long afterglow_glfw_x11_window(GLFWwindow *window) __asm__("glfwGetX11Window");
__attribute__((weak)) void *afterglow_glfw_wayland_display(void) __asm__("glfwGetWaylandDisplay");
__attribute__((weak)) void *afterglow_glfw_wayland_surface(GLFWwindow *window) __asm__("glfwGetWaylandWindow");
#endif

/* Before version 3.4, a build of GLFW has only one window system. */
#if GLFW_VERSION_MAJOR > 3 || GLFW_VERSION_MINOR >= 4
#define AFTERGLOW_GLFW_MAY_USE(platform) (glfwGetPlatform() == (platform))
#else
#define AFTERGLOW_GLFW_MAY_USE(platform) 1
#endif

/* Makes a context of the window's size in pixels, or returns NULL and leaves the reason for afterglow_get_error. */
static __inline afterglow_context *afterglow_create_glfw(GLFWwindow *window, const afterglow_options *options) {
    int width, height;

    if (!window) return afterglow_fail("afterglow_create_glfw", "the window is NULL");
    if (glfwGetWindowAttrib(window, GLFW_CLIENT_API) != GLFW_NO_API)
        return afterglow_fail("afterglow_create_glfw", "the window has a context already: hint GLFW_NO_API");
    glfwGetFramebufferSize(window, &width, &height);

#if defined _WIN32
    if (AFTERGLOW_GLFW_MAY_USE(GLFW_PLATFORM_WIN32))
        return afterglow_create_win32(glfwGetWin32Window(window), width, height, options);
#elif defined __APPLE__
    if (AFTERGLOW_GLFW_MAY_USE(GLFW_PLATFORM_COCOA))
        return afterglow_create_nswindow(afterglow_glfw_cocoa_window(window), width, height, options);
#else
    if (afterglow_glfw_x11_window && AFTERGLOW_GLFW_MAY_USE(GLFW_PLATFORM_X11)) {
        unsigned long id = afterglow_glfw_x11_window(window);
        return afterglow_create_xlib(afterglow_glfw_x11_display(), id, width, height, options);
    }
    if (afterglow_glfw_wayland_surface && AFTERGLOW_GLFW_MAY_USE(GLFW_PLATFORM_WAYLAND)) {
        void *surface = afterglow_glfw_wayland_surface(window);
        return afterglow_create_wayland(afterglow_glfw_wayland_display(), surface, width, height, options);
    }
#endif
    return afterglow_fail("afterglow_create_glfw", "GLFW's platform has no window that Afterglow can draw in");
}

#undef AFTERGLOW_GLFW_MAY_USE

#ifdef __cplusplus
}
#endif

#endif
