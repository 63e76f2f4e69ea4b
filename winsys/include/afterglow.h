/* Afterglow: OpenGL 1.0 to 2.1 on Vulkan, Metal and DX12.
 *
 * Make a context for a window or off screen, make it current, and call OpenGL. The library exports the OpenGL
 * functions, so link it in place of libGL and keep including <GL/gl.h>:
 *
 *     cc game.c $(pkg-config --cflags --libs afterglow)
 *
 * afterglow_sdl2.h, afterglow_sdl3.h and afterglow_glfw.h make a context for a toolkit's window. On Linux a program
 * needs none of these headers: once it is linked, the contexts of its toolkit, of GLX and of EGL are Afterglow's.
 *
 * A function that fails returns NULL or 0, changes nothing, and leaves its reason for afterglow_get_error. Any thread
 * may call any function. Later versions only add functions, flags, and fields at the end of afterglow_options.
 *
 * SPDX-License-Identifier: MIT OR Apache-2.0
 */
#ifndef AFTERGLOW_H
#define AFTERGLOW_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Goes up by one whenever this header gains something. */
#define AFTERGLOW_API_VERSION 2

/* An OpenGL 2.1 context and its default framebuffer, which has 8-bit RGBA, 24 bits of depth, 8 of stencil and an
 * accumulation buffer. Its colours are converted to sRGB while GL_FRAMEBUFFER_SRGB is enabled. */
typedef struct afterglow_context afterglow_context;

/* Starts with GL_DEBUG_OUTPUT enabled. */
#define AFTERGLOW_DEBUG 0x1u
/* Has no back buffer: glFlush shows what was drawn. */
#define AFTERGLOW_SINGLE_BUFFERED 0x2u

/* Zero is every field's default, and a NULL pointer to options means all the defaults:
 *
 *     afterglow_options options = {.struct_size = sizeof options, .samples = 4};
 */
typedef struct afterglow_options {
    /* sizeof(afterglow_options), by which the library knows which fields the program has. */
    uint32_t struct_size;
    /* Any of the flags above. */
    uint32_t flags;
    /* A context with which to share textures, buffers, programs and display lists. */
    afterglow_context *share;
    /* Asks for multisampling, with the adapter's nearest number of samples. */
    uint32_t samples;
    /* Must be zero. */
    uint32_t reserved;
} afterglow_options;

/* Each of these makes a context, which is not current yet. `width` and `height` are the window's size now, in pixels.
 * The window and its display must outlive the context, and nothing else may draw to the window with a GPU. */

/* Needs no window and no display. Read the picture with glReadPixels. */
afterglow_context *afterglow_create_offscreen(int width, int height, const afterglow_options *options);
/* A Display * and a Window. */
afterglow_context *afterglow_create_xlib(void *display, unsigned long window, int width, int height,
                                         const afterglow_options *options);
/* An xcb_connection_t * and an xcb_window_t. */
afterglow_context *afterglow_create_xcb(void *connection, uint32_t window, int width, int height,
                                        const afterglow_options *options);
/* A struct wl_display * and a struct wl_surface *. */
afterglow_context *afterglow_create_wayland(void *display, void *surface, int width, int height,
                                            const afterglow_options *options);
/* An HWND. */
afterglow_context *afterglow_create_win32(void *window, int width, int height, const afterglow_options *options);
/* An NSView *, which gets a Metal layer. Only the main thread may call this one. */
afterglow_context *afterglow_create_cocoa(void *view, int width, int height, const afterglow_options *options);
/* An NSWindow *, whose content view is taken as afterglow_create_cocoa takes one. Since API version 2. */
afterglow_context *afterglow_create_nswindow(void *window, int width, int height, const afterglow_options *options);

/* Destroys a context, after which its window may go. It fails if the context is current in another thread. NULL does
 * nothing. */
int afterglow_destroy(afterglow_context *context);

/* Makes a context the one that this thread's OpenGL calls reach, or with NULL leaves the thread without one. It fails
 * if the context is current in another thread. Release a context before its thread ends. */
int afterglow_make_current(afterglow_context *context);

/* Shows the back buffer, which keeps its contents. For a Cocoa view, only the main thread may call it. */
int afterglow_swap_buffers(afterglow_context *context);

/* Makes each swap wait for this many of the display's frames, from 0 to 16. A window starts with 1. */
int afterglow_set_swap_interval(afterglow_context *context, int frames);

/* Gives the default framebuffer a new size, after which draw all of it again. Call it whenever the window's size
 * changes. The viewport stays as it is. */
int afterglow_resize(afterglow_context *context, int width, int height);

/* The OpenGL function called `name`, or NULL if Afterglow has none. It needs no context, and serves them all. */
void *afterglow_get_proc_address(const char *name);

/* Why the last of these functions to fail on this thread did, as a UTF-8 sentence, or "" if none has. The string lasts
 * until the thread's next failure. OpenGL's own errors are glGetError's. */
const char *afterglow_get_error(void);

/* Records that `function` has failed for `reason`, and returns NULL. It is for functions that make a context by way of
 * these, as those of the toolkits' headers do. Since API version 2. */
afterglow_context *afterglow_fail(const char *function, const char *reason);

#ifdef __cplusplus
}
#endif

#endif
