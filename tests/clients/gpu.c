/* A GPU that runs out of memory or lacks something, by way of vulkan.c. */
#define GL_GLEXT_PROTOTYPES
#include "check.h"
#include "glx.h"
#include "vulkan.h"
#include <glob.h>
#include <unistd.h>

enum { SIDE = 2048, BYTES = 4 * SIDE * SIDE };

static Window window;

static GLenum define_texture(GLuint name, const void *texels) {
    glBindTexture(GL_TEXTURE_2D, name);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, SIDE, SIDE, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels);
    return glGetError();
}

static void check_drawing_works(void) {
    draw_red_over_blue();
    glXSwapBuffers(display, window);
    glXWaitGL();
    CHECK(x_pixel(window, 5, 5) == RED && gl_pixel(5, 5) == BLUE && glGetError() == GL_NO_ERROR);
}

static void objects_do_not_fit(void) {
    CHECK(define_texture(1, NULL) == GL_NO_ERROR);
    gpu_room = BYTES / 2;
    /* Memory comes in blocks, and the last may have room for a few more. */
    GLuint name = 2;
    GLenum error;
    while (!(error = define_texture(name, NULL))) CHECK(name++ < 5);
    CHECK(error == GL_OUT_OF_MEMORY);
    GLint width = -1;
    glGetTexLevelParameteriv(GL_TEXTURE_2D, 0, GL_TEXTURE_WIDTH, &width);
    CHECK(width == 0);
    glBindRenderbufferEXT(GL_RENDERBUFFER, 1);
    glRenderbufferStorageEXT(GL_RENDERBUFFER, GL_RGBA8, SIDE, SIDE);
    CHECK(glGetError() == GL_OUT_OF_MEMORY);
    check_drawing_works();

    /* Deleting makes room at once, even if the GPU has yet to draw with what is deleted. */
    glBindTexture(GL_TEXTURE_2D, 1);
    glCopyTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 0, 0, 8, 8);
    glFlush();
    glDeleteTextures(1, (GLuint[]){1});
    CHECK(define_texture(name, NULL) == GL_NO_ERROR);
    check_drawing_works();
}

static GLuint texels[SIDE][SIDE];

/* Gives the bound texture a number in each row, which is its colour. */
static void upload_rows(void) {
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++) texels[y][x] = y;
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, SIDE, SIDE, GL_BGRA, GL_UNSIGNED_BYTE, texels);
}

static void check_rows(void) {
    glEnable(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glTexEnvi(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, GL_REPLACE);
    for (int y = 0; y < SIDE; y += 89) {
        glTexCoord2f(0.99, (y + 0.5) / SIDE);
        glRectf(-1, -1, 1, 1);
        CHECK(gl_pixel(0, 0) == y);
    }
    glDisable(GL_TEXTURE_2D);
}

static void transfers_do_not_fit(void) {
    /* The texture fits, and its texels' way there does not. */
    CHECK(define_texture(1, NULL) == GL_NO_ERROR);
    gpu_room = BYTES / 2;
    draw_red_over_blue();
    upload_rows();
    CHECK(gl_pixel(5, 5) == BLUE && gl_pixel(5, 25) == RED);
    glFinish();
    CHECK(glGetError() == GL_NO_ERROR);
    check_rows();
    glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels);
    CHECK(glGetError() == GL_OUT_OF_MEMORY);
    check_drawing_works();
}

/* The batch's vertices have no room, and its upload must outlive them. */
static void draws_do_not_fit(void) {
    /* A program that has waited in the last two frames has its draws flushed in parts, each of which would fit. */
    for (int frame = 0; frame < 2; frame++) {
        draw_red_over_blue();
        glXSwapBuffers(display, window);
    }
    CHECK(define_texture(1, NULL) == GL_NO_ERROR);
    gpu_room = 0;
    /* Memory comes in blocks. These take what is left of them. */
    for (GLuint name = 2; !define_texture(name, NULL); name++) CHECK(name < 9);
    glBindTexture(GL_TEXTURE_2D, 1);
    static GLshort positions[200000][2];
    glVertexPointer(2, GL_SHORT, 0, positions);
    glEnableClientState(GL_VERTEX_ARRAY);
    for (int draw = 0; draw < 4; draw++) {
        /* Draws of the same vertices would share them. */
        positions[0][0] = draw;
        glDrawArrays(GL_TRIANGLES, 0, 200000);
    }
    upload_rows();
    glFinish();
    CHECK(glGetError() == GL_OUT_OF_MEMORY);
    check_rows();
    check_drawing_works();
}

static void the_drivers_own_copies_do_not_fit(void) {
    CHECK(define_texture(1, NULL) == GL_NO_ERROR);
    gpu_room = BYTES / 2;
    glBindFramebufferEXT(GL_FRAMEBUFFER, 1);
    glFramebufferTexture2DEXT(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, 1, 0);
    /* A blit within one image goes by way of another. */
    glBlitFramebuffer(0, 0, SIDE, SIDE, SIDE, SIDE, 0, 0, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glFinish();
    CHECK(glGetError() == GL_OUT_OF_MEMORY);
    glBindFramebufferEXT(GL_FRAMEBUFFER, 0);
    check_drawing_works();
}

static void a_mesh_fits_only_once(void) {
    /* Each takes 20 bytes with its index, on the GPU and again on the way there. */
    enum { VERTICES = 4 << 20 };
    static GLshort positions[VERTICES][2];
    gpu_room = 30 * VERTICES;
    glVertexPointer(2, GL_SHORT, 0, positions);
    glEnableClientState(GL_VERTEX_ARRAY);
    glDrawArrays(GL_TRIANGLES, 0, VERTICES);
    CHECK(glGetError() == GL_OUT_OF_MEMORY);
    check_drawing_works();
}

/* The cache is saved a second after the last new pipeline. */
static void pipelines_are_saved(void) {
    glob_t files;
    while (glob("afterglow/pipelines/client-*", 0, NULL, &files)) usleep(10000);
}

/* A game that was only ever tried on GPUs with four samples asks for them without looking at the limit. */
static void there_is_no_multisampling(void) {
    CHECK(gl_integer(GL_MAX_SAMPLES) == 1);
    window = open_window((int[]){GLX_RGBA, GLX_DOUBLEBUFFER, GLX_DEPTH_SIZE, 24, None});
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_ALWAYS);
    check_drawing_works();

    glBindFramebuffer(GL_FRAMEBUFFER, 1);
    GLenum formats[] = {GL_RGBA8, GL_DEPTH_COMPONENT24}, points[] = {GL_COLOR_ATTACHMENT0, GL_DEPTH_ATTACHMENT};
    for (int n = 0; n < 2; n++) {
        glBindRenderbuffer(GL_RENDERBUFFER, n + 1);
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, 4, formats[n], 32, 32);
        CHECK(glGetError() == GL_INVALID_VALUE);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, points[n], GL_RENDERBUFFER, n + 1);
    }
    clear(WHITE);
    glColor3f(0, 1, 0);
    glRectf(-1, -1, 1, 1);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    glBlitFramebuffer(0, 0, 32, 32, 0, 0, 32, 32, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    CHECK(gl_pixel(5, 5) == GREEN && glGetError() == GL_NO_ERROR);
}

int main(int argc, char **argv) {
    /* A hang is a failure too. */
    alarm(30);
    open_display();
    window = open_window((int[]){GLX_RGBA, GLX_DOUBLEBUFFER, None});
    check_drawing_works();
    RUN_IF_NAMED(objects_do_not_fit);
    RUN_IF_NAMED(transfers_do_not_fit);
    RUN_IF_NAMED(draws_do_not_fit);
    RUN_IF_NAMED(pipelines_are_saved);
    RUN_IF_NAMED(there_is_no_multisampling);
    RUN_IF_NAMED(the_drivers_own_copies_do_not_fit);
    RUN_IF_NAMED(a_mesh_fits_only_once);
    return 2;
}
