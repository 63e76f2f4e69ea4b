/* A process that has no room for large allocations. Each case runs once for each that it makes, and that one fails. */
#define GL_GLEXT_PROTOTYPES
#include "check.h"
#include "egl.h"
#include <errno.h>
#include <stdatomic.h>
#include <unistd.h>

enum { LARGE = 2 << 20, SIDE = 1024, BYTES = 4 * SIDE * SIDE, VERTICES = 600000 };

/* How many more large allocations succeed before one fails. */
static atomic_int countdown = -1;

static int fails(size_t size) {
    return size >= LARGE && countdown-- == 0;
}

void *__libc_malloc(size_t), *__libc_calloc(size_t, size_t), *__libc_realloc(void *, size_t);
void *__libc_memalign(size_t, size_t);

void *malloc(size_t size) {
    return fails(size) ? NULL : __libc_malloc(size);
}

void *calloc(size_t count, size_t size) {
    return fails(count * size) ? NULL : __libc_calloc(count, size);
}

void *realloc(void *old, size_t size) {
    return fails(size) ? NULL : __libc_realloc(old, size);
}

int posix_memalign(void **memory, size_t alignment, size_t size) {
    return (*memory = fails(size) ? NULL : __libc_memalign(alignment, size)) ? 0 : ENOMEM;
}

/* Pixels, vertices that are all at the origin, and indices that are all 0. */
static GLubyte zeros[4 * BYTES];

static void define_texture(GLenum format) {
    glTexImage2D(GL_TEXTURE_2D, 0, format, SIDE, SIDE, 0, GL_RGB, GL_UNSIGNED_BYTE, zeros);
}

static void textures(void) {
    define_texture(GL_RGB8);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, SIDE, SIDE, GL_BGRA, GL_UNSIGNED_BYTE, zeros);
    glGetTexImage(GL_TEXTURE_2D, 0, GL_RGB, GL_UNSIGNED_BYTE, zeros);
    glTexImage3D(GL_TEXTURE_3D, 0, GL_RGBA8, SIDE, SIDE / 2, 2, 0, GL_RGBA, GL_UNSIGNED_BYTE, zeros);
    glGetTexImage(GL_TEXTURE_3D, 0, GL_RGBA, GL_UNSIGNED_BYTE, zeros);
}

/* An upload finds another way, and so raises no error. */
static void uploads(void) {
    static GLubyte green[SIDE][SIDE][3];
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++) green[y][x][1] = 255;
    glEnable(GL_TEXTURE_2D);
    glColor3f(1, 1, 1);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    const GLenum formats[] = {GL_RGB8, GL_COMPRESSED_RGB_S3TC_DXT1_EXT};
    for (int i = 0; i < 2; i++) {
        glTexImage2D(GL_TEXTURE_2D, 0, formats[i], SIDE, SIDE, 0, GL_RGB, GL_UNSIGNED_BYTE, green);
        CHECK(glGetError() == GL_NO_ERROR);
        for (int row = 0; row < SIDE; row += SIDE / 4 - 1) {
            glTexCoord2f(0.5, (row + 0.5) / SIDE);
            /* A texture that could not be decoded for a draw is whole at the next. */
            do glRectf(-1, -1, -0.9, -0.9);
            while (glGetError() == GL_OUT_OF_MEMORY);
            CHECK(gl_pixel(0, 0) == GREEN);
        }
    }
}

static void compressed_textures(void) {
    glCompressedTexImage2D(GL_TEXTURE_2D, 0, GL_COMPRESSED_RGBA_S3TC_DXT5_EXT, 2 * SIDE, SIDE, 0, BYTES / 2, zeros);
    glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, zeros);
    define_texture(GL_COMPRESSED_RGBA_S3TC_DXT5_EXT);
}

static void pixel_buffers(void) {
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 1);
    glBufferData(GL_PIXEL_PACK_BUFFER, BYTES, NULL, GL_STREAM_COPY);
    glReadPixels(0, 0, SIDE, SIDE, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 1);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, SIDE, SIDE, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    glCompressedTexImage2D(GL_TEXTURE_2D, 0, GL_COMPRESSED_RGBA_S3TC_DXT5_EXT, 2 * SIDE, SIDE, 0, BYTES / 2, NULL);
}

static void rectangles(void) {
    glDrawPixels(SIDE, SIDE, GL_BGRA, GL_UNSIGNED_BYTE, zeros);
}

static void use_array(void) {
    glVertexPointer(2, GL_FLOAT, 0, zeros);
    glEnableClientState(GL_VERTEX_ARRAY);
}

static void arrays(void) {
    use_array();
    glDrawArrays(GL_TRIANGLES, 0, VERTICES / 4);
    glDrawArrays(GL_TRIANGLES, 0, VERTICES);
    glDrawElements(GL_TRIANGLES, VERTICES, GL_UNSIGNED_SHORT, zeros);
}

static void selection(void) {
    use_array();
    glEdgeFlagPointer(0, zeros);
    glEnableClientState(GL_EDGE_FLAG_ARRAY);
    glSelectBuffer(8, (GLuint *)zeros + BYTES / 2);
    glRenderMode(GL_SELECT);
    glDrawArrays(GL_TRIANGLES, 0, VERTICES / 4);
    glRenderMode(GL_RENDER);
}

static void lists(void) {
    use_array();
    glNewList(1, GL_COMPILE);
    define_texture(GL_RGBA8);
    glDrawArrays(GL_TRIANGLES, 0, VERTICES);
    glEndList();
    glCallList(1);
}

static void long_primitives(void) {
    glEnable(GL_LIGHTING);
    glBegin(GL_TRIANGLES);
    for (int i = 0; i < VERTICES / 4; i++) glVertex2f(0, 0);
    /* Each vertex so far then needs room for the colour that it had. */
    glMaterialfv(GL_FRONT, GL_DIFFUSE, (GLfloat[]){1, 0, 0, 1});
    glEnd();
}

static void long_lists(void) {
    glNewList(1, GL_COMPILE);
    long_primitives();
    glBegin(GL_TRIANGLES);
    for (int i = 0; i < VERTICES / 4; i++) glVertex2f(0, 0);
    glEnd();
    glEndList();
}

/* Returns how many of the failures were errors. */
static int fail_each_allocation(void (*calls)(void)) {
    start_egl(EGL_PLATFORM_SURFACELESS_MESA, NULL, EGL_PBUFFER_BIT);
    EGLSurface surface = eglCreatePbufferSurface(egl, config, (EGLint[]){EGL_WIDTH, SIDE, EGL_HEIGHT, SIDE, EGL_NONE});
    int refusals = 0;
    for (int successes = 0, has_failed = 1; has_failed; successes++) {
        bind(surface);
        clear(GREEN);
        glFinish();
        countdown = successes;
        calls();
        glFinish();
        has_failed = atomic_exchange(&countdown, -1) < 0;
        GLenum error = glGetError();
        CHECK(error == GL_NO_ERROR || (has_failed && error == GL_OUT_OF_MEMORY));
        refusals += error == GL_OUT_OF_MEMORY;

        CHECK(eglDestroyContext(egl, context) && (context = eglCreateContext(egl, config, EGL_NO_CONTEXT, NULL)));
        bind(surface);
        draw_red_over_blue();
        CHECK(gl_pixel(0, 0) == BLUE && gl_pixel(0, SIDE - 1) == RED && glGetError() == GL_NO_ERROR);
    }
    return refusals;
}

#define FAIL_IF_NAMED(function) \
    if (argc == 2 && !strcmp(argv[1], #function)) return CHECK(fail_each_allocation(function) > 0), 0

int main(int argc, char **argv) {
    /* A hang is a failure too. */
    alarm(240);
    if (argc == 2 && !strcmp(argv[1], "uploads")) return CHECK(fail_each_allocation(uploads) == 0), 0;
    FAIL_IF_NAMED(textures);
    FAIL_IF_NAMED(compressed_textures);
    FAIL_IF_NAMED(pixel_buffers);
    FAIL_IF_NAMED(rectangles);
    FAIL_IF_NAMED(arrays);
    FAIL_IF_NAMED(selection);
    FAIL_IF_NAMED(lists);
    FAIL_IF_NAMED(long_primitives);
    FAIL_IF_NAMED(long_lists);
    return 2;
}
