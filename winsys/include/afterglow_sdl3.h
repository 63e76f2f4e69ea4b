/* Gives an SDL 3 window to Afterglow, on X11, Wayland, Windows and macOS. Make the window without SDL_WINDOW_OPENGL.
 *
 * The function is in this header, so the library does not depend on SDL. afterglow.h has the rest of the API.
 *
 * SPDX-License-Identifier: MIT OR Apache-2.0
 */
#ifndef AFTERGLOW_SDL3_H
#define AFTERGLOW_SDL3_H

#include <SDL3/SDL.h>

#include "afterglow.h"

/* Makes a context of the window's size in pixels, or returns NULL and leaves the reason for afterglow_get_error. */
static __inline afterglow_context *afterglow_create_sdl3(SDL_Window *window, const afterglow_options *options) {
    SDL_PropertiesID native = SDL_GetWindowProperties(window);
    void *handle;
    int width, height;

    if (!native || !SDL_GetWindowSizeInPixels(window, &width, &height))
        return afterglow_fail("afterglow_create_sdl3", SDL_GetError());

    if ((handle = SDL_GetPointerProperty(native, SDL_PROP_WINDOW_X11_DISPLAY_POINTER, NULL)) != NULL) {
        unsigned long id = (unsigned long)SDL_GetNumberProperty(native, SDL_PROP_WINDOW_X11_WINDOW_NUMBER, 0);
        return afterglow_create_xlib(handle, id, width, height, options);
    }
    if ((handle = SDL_GetPointerProperty(native, SDL_PROP_WINDOW_WAYLAND_DISPLAY_POINTER, NULL)) != NULL) {
        void *surface = SDL_GetPointerProperty(native, SDL_PROP_WINDOW_WAYLAND_SURFACE_POINTER, NULL);
        return afterglow_create_wayland(handle, surface, width, height, options);
    }
    if ((handle = SDL_GetPointerProperty(native, SDL_PROP_WINDOW_WIN32_HWND_POINTER, NULL)) != NULL)
        return afterglow_create_win32(handle, width, height, options);
    if ((handle = SDL_GetPointerProperty(native, SDL_PROP_WINDOW_COCOA_WINDOW_POINTER, NULL)) != NULL)
        return afterglow_create_nswindow(handle, width, height, options);
    return afterglow_fail("afterglow_create_sdl3", "SDL's video driver has no window that Afterglow can draw in");
}

#endif
