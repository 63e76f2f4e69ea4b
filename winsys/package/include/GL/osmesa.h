/* Afterglow's declarations of OSMesa, for systems whose Mesa no longer has that API.
 *
 * A context draws into memory that the program supplies. The picture is there after glFlush or glFinish.
 *
 * SPDX-License-Identifier: MIT OR Apache-2.0
 */
#ifndef OSMESA_H
#define OSMESA_H

#include <GL/gl.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The version of the API, by which programs tell which functions there are. */
#define OSMESA_MAJOR_VERSION 11
#define OSMESA_MINOR_VERSION 2
#define OSMESA_PATCH_VERSION 0

/* Formats. The letters are in the order of the channels' addresses. Afterglow refuses colour indices. */
#define OSMESA_RGBA GL_RGBA
#define OSMESA_BGRA 0x1
#define OSMESA_ARGB 0x2
#define OSMESA_RGB GL_RGB
#define OSMESA_BGR 0x4
#define OSMESA_RGB_565 0x5
#define OSMESA_COLOR_INDEX GL_COLOR_INDEX

/* For OSMesaPixelStore and OSMesaGetIntegerv. */
#define OSMESA_ROW_LENGTH 0x10 /* The pixels from one row's start to the next. The default, 0, means the width. */
#define OSMESA_Y_UP 0x11       /* Whether the bottom row comes first, as it does by default. */

/* For OSMesaGetIntegerv. */
#define OSMESA_WIDTH 0x20
#define OSMESA_HEIGHT 0x21
#define OSMESA_FORMAT 0x22
#define OSMESA_TYPE 0x23
#define OSMESA_MAX_WIDTH 0x24
#define OSMESA_MAX_HEIGHT 0x25

/* For OSMesaCreateContextAttribs, which also takes OSMESA_FORMAT. */
#define OSMESA_DEPTH_BITS 0x30
#define OSMESA_STENCIL_BITS 0x31
#define OSMESA_ACCUM_BITS 0x32
#define OSMESA_PROFILE 0x33
#define OSMESA_CORE_PROFILE 0x34
#define OSMESA_COMPAT_PROFILE 0x35
#define OSMESA_CONTEXT_MAJOR_VERSION 0x36
#define OSMESA_CONTEXT_MINOR_VERSION 0x37

typedef struct osmesa_context *OSMesaContext;
typedef void (*OSMESAproc)(void);

/* Each gives an OpenGL 2.1 context, or NULL. The first has 24 bits of depth and 8 of stencil. The last takes names and
 * values in turn, up to a 0, and has only the buffers that they ask for. */
OSMesaContext OSMesaCreateContext(GLenum format, OSMesaContext share);
OSMesaContext OSMesaCreateContextExt(GLenum format, GLint depth, GLint stencil, GLint accumulation, OSMesaContext share);
OSMesaContext OSMesaCreateContextAttribs(const int *attributes, OSMesaContext share);
void OSMesaDestroyContext(OSMesaContext context);

/* `type` is GL_UNSIGNED_BYTE, GL_UNSIGNED_SHORT or GL_FLOAT, or for OSMESA_RGB_565 GL_UNSIGNED_SHORT_5_6_5. With a NULL
 * context and buffer, the thread is left without a context. */
GLboolean OSMesaMakeCurrent(OSMesaContext context, void *buffer, GLenum type, GLsizei width, GLsizei height);
OSMesaContext OSMesaGetCurrentContext(void);

/* These apply to the current context. */
void OSMesaPixelStore(GLint name, GLint value);
void OSMesaGetIntegerv(GLint name, GLint *value);

/* The first gives the program's own buffer. The second gives a copy, which belongs to the context. */
GLboolean OSMesaGetColorBuffer(OSMesaContext context, GLint *width, GLint *height, GLint *format, void **buffer);
GLboolean OSMesaGetDepthBuffer(OSMesaContext context, GLint *width, GLint *height, GLint *value_size, void **buffer);

/* A function of OpenGL or of this header, or NULL. */
OSMESAproc OSMesaGetProcAddress(const char *name);

/* Afterglow always clamps colours, and has no filters. Its log says so to a program that asks otherwise. */
void OSMesaColorClamp(GLboolean enable);
void OSMesaPostprocess(OSMesaContext context, const char *filter, unsigned strength);

#ifdef __cplusplus
}
#endif

#endif
