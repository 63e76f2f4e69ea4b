/* Gives an SDL 2 window to Afterglow, on X11, Wayland, Windows and macOS. Make the window without SDL_WINDOW_OPENGL.
 *
 * The function is in this header, so the library does not depend on SDL. afterglow.h has the rest of the API.
 *
 * SPDX-License-Identifier: MIT OR Apache-2.0
 */
#ifndef AFTERGLOW_SDL2_H
#define AFTERGLOW_SDL2_H

#include <SDL.h>
#include <SDL_syswm.h>

#include "afterglow.h"

/* Makes a context of the window's size in pixels, or returns NULL and leaves the reason for afterglow_get_error. */
static __inline afterglow_context *afterglow_create_sdl2(SDL_Window *window, const afterglow_options *options) {
    SDL_SysWMinfo native;
    int width, height;

    SDL_VERSION(&native.version);
    if (!SDL_GetWindowWMInfo(window, &native)) return afterglow_fail("afterglow_create_sdl2", SDL_GetError());
#if SDL_VERSION_ATLEAST(2, 26, 0)
    SDL_GetWindowSizeInPixels(window, &width, &height);
#else
    SDL_GL_GetDrawableSize(window, &width, &height);
#endif

    switch (native.subsystem) {
#ifdef SDL_VIDEO_DRIVER_X11
    case SDL_SYSWM_X11:
        return afterglow_create_xlib(native.info.x11.display, native.info.x11.window, width, height, options);
#endif
#ifdef SDL_VIDEO_DRIVER_WAYLAND
    case SDL_SYSWM_WAYLAND:
        return afterglow_create_wayland(native.info.wl.display, native.info.wl.surface, width, height, options);
#endif
#ifdef SDL_VIDEO_DRIVER_WINDOWS
    case SDL_SYSWM_WINDOWS:
        return afterglow_create_win32(native.info.win.window, width, height, options);
#endif
#ifdef SDL_VIDEO_DRIVER_COCOA
    case SDL_SYSWM_COCOA:
        /* The NSWindow is the only member. Objective-C's reference counting would refuse a cast of the member itself. */
        return afterglow_create_nswindow(*(void **)(void *)&native.info.cocoa, width, height, options);
#endif
    default:
        return afterglow_fail("afterglow_create_sdl2", "SDL's video driver has no window that Afterglow can draw in");
    }
}

#endif
