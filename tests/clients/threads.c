/* Contexts that share objects between threads, in programs that are less careful than appendix D asks. */
#define _GNU_SOURCE
#define GL_GLEXT_PROTOTYPES
#include "check.h"
#include "glx.h"
#include <pthread.h>
#include <semaphore.h>
#include <unistd.h>

static GLXFBConfig config;
static GLXContext first, second;

static void run(void *(*work)(void *)) {
    pthread_t thread;
    CHECK(!pthread_create(&thread, NULL, work, NULL) && !pthread_join(thread, NULL));
}

/* Texture 1 is plain, 2 compressed, 3 given smallest level first, 4 given its mipmaps by the driver, and 5 depth. */
enum { TEXTURES = 5, DEPTH_TEXTURE = 5 };

static void define_textures(void) {
    GLuint green[16];
    GLfloat far[16];
    for (int i = 0; i < 16; i++) green[i] = 0xff00ff00, far[i] = 1;
    for (GLuint name = 1; name <= TEXTURES; name++) {
        glBindTexture(GL_TEXTURE_2D, name);
        int has_mipmaps = name == 3 || name == 4;
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, has_mipmaps ? GL_NEAREST_MIPMAP_NEAREST : GL_NEAREST);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
        glTexParameterf(GL_TEXTURE_2D, GL_TEXTURE_MIN_LOD, has_mipmaps ? 2 : 0);
        if (name == 2) {
            GLubyte block[8] = {0xe0, 0x07};
            glCompressedTexImage2D(GL_TEXTURE_2D, 0, GL_COMPRESSED_RGB_S3TC_DXT1_EXT, 4, 4, 0, sizeof block, block);
        } else if (name == DEPTH_TEXTURE) {
            glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT, 4, 4, 0, GL_DEPTH_COMPONENT, GL_FLOAT, far);
        } else {
            for (int level = name == 3 ? 2 : 0; level >= 0; level--)
                glTexImage2D(GL_TEXTURE_2D, level, GL_RGBA, 4 >> level, 4 >> level, 0, GL_RGBA, GL_UNSIGNED_BYTE, green);
        }
        if (name == 4) glGenerateMipmap(GL_TEXTURE_2D);
    }
}

static void draw_texture(GLuint name) {
    glEnable(GL_TEXTURE_2D);
    glBindTexture(GL_TEXTURE_2D, name);
    glRectf(-1, -1, 1, 1);
}

static void check_textures(void) {
    for (GLuint name = 1; name <= TEXTURES; name++) {
        draw_texture(name);
        CHECK(gl_pixel(0, 0) == (name == DEPTH_TEXTURE ? WHITE : GREEN) && glGetError() == GL_NO_ERROR);
    }
}

static void *check_textures_in_second(void *unused) {
    bind(new_pbuffer(config, 4), second);
    check_textures();
    return unused;
}

static void first_use_by_two_threads(void) {
    define_textures();
    glFinish();
    for (GLuint name = 1; name <= TEXTURES; name++) draw_texture(name);
    /* Nothing has changed since glFinish, so this context owes the other no flush. */
    run(check_textures_in_second);
}

static sem_t loaded, shown;

static void *load_and_stay(void *unused) {
    bind(new_pbuffer(config, 1), second);
    define_textures();
    sem_post(&loaded);
    sem_wait(&shown);
    /* New texels for a texture that has been drawn with, as from a video decoder. */
    glBindTexture(GL_TEXTURE_2D, 1);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 1, 1, GL_RGB, GL_UNSIGNED_BYTE, (GLubyte[]){0, 0, 255});
    sem_post(&loaded);
    for (;;) pause();
    return unused;
}

static void a_loader_never_flushes(void) {
    pthread_t thread;
    CHECK(!sem_init(&loaded, 0, 0) && !sem_init(&shown, 0, 0) && !pthread_create(&thread, NULL, load_and_stay, NULL));
    sem_wait(&loaded);
    check_textures();
    sem_post(&shown);
    sem_wait(&loaded);
    draw_texture(1);
    CHECK(gl_pixel(0, 0) == BLUE);
}

static void textures_come_before_their_second_context(void) {
    bind(new_pbuffer(config, 4), new_context(config, NULL));
    define_textures();
    second = new_context(config, glXGetCurrentContext());
    run(check_textures_in_second);
}

static void uploads_keep_their_place_among_draws(void) {
    define_textures();
    draw_texture(1);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 1, 1, GL_RGB, GL_UNSIGNED_BYTE, (GLubyte[]){0, 0, 255});
    glRectf(0, -1, 1, 1);
    CHECK(gl_pixel(0, 0) == GREEN && gl_pixel(3, 0) == BLUE);
}

static GLsync fence;

static void *draw_to_texture_and_stay(void *unused) {
    bind(new_pbuffer(config, 1), second);
    glBindFramebufferEXT(GL_FRAMEBUFFER, 1);
    glFramebufferTexture2DEXT(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, 1, 0);
    clear(RED);
    fence = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    sem_post(&loaded);
    for (;;) pause();
    return unused;
}

static void a_fence_is_never_flushed(void) {
    pthread_t thread;
    define_textures();
    CHECK(!sem_init(&loaded, 0, 0) && !pthread_create(&thread, NULL, draw_to_texture_and_stay, NULL));
    sem_wait(&loaded);
    GLenum status = glClientWaitSync(fence, 0, GL_TIMEOUT_IGNORED);
    CHECK(status == GL_ALREADY_SIGNALED || status == GL_CONDITION_SATISFIED);
    draw_texture(1);
    CHECK(gl_pixel(0, 0) == RED);
    glDeleteSync(fence);
    CHECK(glClientWaitSync(fence, 0, 0) == GL_WAIT_FAILED && glGetError() == GL_INVALID_VALUE);
}

static GLXPbuffer handed_over;

static void *draw_and_end(void *unused) {
    bind(handed_over = new_pbuffer(config, 4), second);
    draw_red_over_blue();
    return unused;
}

static void a_thread_ends_with_its_context_current(void) {
    run(draw_and_end);
    bind(handed_over, second);
    CHECK(gl_pixel(0, 0) == BLUE && gl_pixel(0, 3) == RED && !take_error());
}

static void *draw_while_cancelled(void *unused) {
    Window window = open_window((int[]){GLX_RGBA, GLX_DOUBLEBUFFER, None});
    second = glXGetCurrentContext();
    handed_over = window;
    /* At a window's first swap, glvnd itself waits for the server. */
    glXSwapBuffers(display, window);
    /* The thread ends at the first cancellation point from here on that is not the driver's. */
    pthread_cancel(pthread_self());
    use_fragment_shader("void main() { gl_FragColor = gl_Color; }");
    glViewport(0, 0, 33, 33);
    draw_red_over_blue();
    glXSwapBuffers(display, window);
    glFinish();
    gl_pixel(0, 0);
    pthread_testcancel();
    CHECK(!"cancelled");
    return unused;
}

static void a_thread_is_cancelled(void) {
    run(draw_while_cancelled);
    bind(handed_over, second);
    CHECK(gl_pixel(0, 0) == BLUE && gl_pixel(0, 31) == RED);
}

int main(int argc, char **argv) {
    /* A hang is a failure too. */
    alarm(60);
    open_display();
    config = choose(False, GLX_DRAWABLE_TYPE, GLX_PBUFFER_BIT);
    first = new_context(config, NULL);
    second = new_context(config, first);
    bind(new_pbuffer(config, 4), first);
    RUN_IF_NAMED(first_use_by_two_threads);
    RUN_IF_NAMED(a_loader_never_flushes);
    RUN_IF_NAMED(textures_come_before_their_second_context);
    RUN_IF_NAMED(uploads_keep_their_place_among_draws);
    RUN_IF_NAMED(a_fence_is_never_flushed);
    RUN_IF_NAMED(a_thread_ends_with_its_context_current);
    RUN_IF_NAMED(a_thread_is_cancelled);
    return 2;
}
