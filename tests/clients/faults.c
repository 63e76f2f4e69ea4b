/* What programs do to a driver at the worst moment. */
#define GL_GLEXT_PROTOTYPES
#include "check.h"
#include "glx.h"
#include <dirent.h>
#include <malloc.h>
#include <pthread.h>
#include <sys/wait.h>
#include <unistd.h>

#ifndef CONTEXTS
#define CONTEXTS 40
#endif

static Window open_double_buffered(void) {
    return open_window((int[]){GLX_RGBA, GLX_DOUBLEBUFFER, None});
}

static void check_window_works(Window window) {
    clear(GREEN);
    glXSwapBuffers(display, window);
    glXWaitGL();
    CHECK(x_pixel(window, 5, 5) == GREEN && glGetError() == GL_NO_ERROR && !take_error());
}

static void windows_change_in_mid_frame(void) {
    Window window = open_double_buffered();
    for (int frame = 0; frame < 12; frame++) {
        draw_red_over_blue();
        if (frame % 3 == 0) XResizeWindow(display, window, frame % 2 ? 1 : 200, 10 + frame);
        if (frame % 4 == 1) XUnmapWindow(display, window);
        if (frame % 4 == 3) XMapWindow(display, window);
        XSync(display, False);
        glRectf(0, 0, 1, 1);
        glXSwapBuffers(display, window);
    }
    XResizeWindow(display, window, 20, 20);
    glXWaitX();
    check_window_works(window);

    /* Frames are still on their way to the window when it goes. */
    for (int frame = 0; frame < 3; frame++) draw_red_over_blue(), glXSwapBuffers(display, window);
    draw_red_over_blue();
    XDestroyWindow(display, window);
    XSync(display, False);
    for (int frame = 0; frame < 2; frame++) draw_red_over_blue(), glXSwapBuffers(display, window);
    CHECK(take_error() == glx_error(BAD_CURRENT_DRAWABLE));
    check_window_works(open_double_buffered());
}

static void call_gl(void) {
    GLuint name = 0;
    glGenTextures(1, &name);
    draw_red_over_blue();
    glFinish();
}

static void the_display_closes_first(void) {
    for (int round = 0; round < 2; round++) {
        open_display();
        Window window = open_double_buffered();
        check_window_works(window);
        draw_red_over_blue();
        glXSwapBuffers(display, window);
        draw_red_over_blue();
        XCloseDisplay(display);
        call_gl();
    }
}

static void calls_need_no_context(void) {
    call_gl();
    CHECK(!glGetString(GL_VERSION) && glGetError() == GL_NO_ERROR);
    Window window = open_double_buffered();
    clear(GREEN);
    CHECK(glXMakeCurrent(display, None, NULL));
    call_gl();
    glXWaitGL();
    glXWaitX();
    glXSwapBuffers(display, window);
    CHECK(((PFNGLXSWAPINTERVALSGIPROC)glXGetProcAddress((const GLubyte *)"glXSwapIntervalSGI"))(1) == GLX_BAD_CONTEXT);
    while (x_pixel(window, 5, 5) != GREEN) usleep(1000);
}

static void exit_handlers_call_gl(void) {
    atexit(call_gl);
    check_window_works(open_double_buffered());
    draw_red_over_blue();
}

static void read_results(void) {
    GLuint samples = 0;
    glGetQueryObjectuiv(1, GL_QUERY_RESULT, &samples);
    if (samples != 32 * 16 || gl_pixel(0, 31) != RED) _exit(1);
}

static void exit_handlers_read_results(void) {
    atexit(read_results);
    open_double_buffered();
    /* Twice, so that the GPU's driver has nothing left to compile. */
    for (int round = 0; round < 2; round++) {
        glFinish();
        glBeginQuery(GL_SAMPLES_PASSED, 1);
        draw_red_over_blue();
        glEndQuery(GL_SAMPLES_PASSED);
    }
}

/* The number of entries in a folder. */
static int entries(const char *path) {
    DIR *folder = opendir(path);
    int count = -2;
    while (readdir(folder)) count++;
    closedir(folder);
    return count;
}

static void fork_after_a_swap(void (*in_child)(void)) {
    Window window = open_double_buffered();
    check_window_works(window);
    draw_red_over_blue();
    glXSwapBuffers(display, window);
    pid_t child = fork();
    if (!child) alarm(20), in_child(), exit(0);
    int status = -1;
    CHECK(waitpid(child, &status, 0) == child && status == 0);
    check_window_works(window);
}

static void do_nothing(void) {}

static void children_exit(void) {
    fork_after_a_swap(do_nothing);
}

/* The new program inherits no connection to the X server. */
static void exec_and_look_for_sockets(void) {
    const char *script = "for n in 3 4 5 6 7 8 9 10 11 12; do [ ! -S /proc/$$/fd/$n ] || "
                         "{ ls -l /proc/$$/fd >&2; exit 1; }; done";
    CHECK(execl("/bin/sh", "sh", "-c", script, NULL) != -1);
}

static void children_exec(void) {
    fork_after_a_swap(exec_and_look_for_sockets);
}

static GLXFBConfig off_screen;
static GLXContext first;

/* Redefines, deletes and draws with the same names as the other thread. */
static void *churn(void *unused) {
    bind(new_pbuffer(off_screen, 4), new_context(off_screen, first));
    glEnable(GL_TEXTURE_2D);
    glEnableClientState(GL_VERTEX_ARRAY);
    static const GLubyte texels[8 * 8 * 4];
    for (int round = 0; round < 300; round++) {
        GLuint name = 1 + round % 3, doomed = 1 + round % 5;
        glBindTexture(GL_TEXTURE_2D, name);
        glTexParameteri(GL_TEXTURE_2D, GL_GENERATE_MIPMAP, GL_TRUE);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 1 << round % 4, 8, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels);
        glBindBuffer(GL_ARRAY_BUFFER, name);
        glBufferData(GL_ARRAY_BUFFER, 8 << round % 4, texels, GL_STREAM_DRAW);
        glVertexPointer(2, GL_FLOAT, 0, NULL);
        glDrawArrays(GL_TRIANGLES, 0, 6);
        glNewList(name, GL_COMPILE);
        glRectf(-1, -1, 1, 1);
        glEndList();
        glCallList(doomed);
        glDeleteTextures(1, &doomed);
        glDeleteBuffers(1, &doomed);
        glDeleteLists(doomed, 1);
        if (round % 16 == 0) glFlush();
    }
    glDisable(GL_TEXTURE_2D);
    draw_red_over_blue();
    CHECK(gl_pixel(0, 3) == RED && glGetError() == GL_NO_ERROR && glXMakeCurrent(display, None, NULL));
    return unused;
}

static void threads_share_objects(void) {
    off_screen = choose(False, GLX_DRAWABLE_TYPE, GLX_PBUFFER_BIT);
    first = new_context(off_screen, NULL);
    pthread_t thread;
    CHECK(!pthread_create(&thread, NULL, churn, NULL));
    churn(NULL);
    CHECK(!pthread_join(thread, NULL));
}

/* Everything from opening the device to a draw with a deeply nested shader. */
static void *draw_with_shader(void *unused) {
    enum { DEPTH = 40 };
    char source[64 * DEPTH] = "uniform float zero; float f(float x) { return x * zero; } void main() { float g = 0.0;";
    for (int i = 0; i < DEPTH / 2; i++) strcat(source, "if (zero < 1.0) {");
    strcat(source, "g = 1.0 + ");
    for (int i = 0; i < DEPTH / 2; i++) strcat(source, "f(1.0 + ");
    strcat(source, "zero");
    for (int i = 0; i < DEPTH; i++) strcat(source, i < DEPTH / 2 ? ")" : ";}");
    strcat(source, "gl_FragColor = vec4(0.0, g, 0.0, 1.0); }");

    Window window = open_double_buffered();
    use_fragment_shader(source);
    glRectf(-1, -1, 1, 1);
    CHECK(gl_pixel(0, 0) == GREEN);
    check_window_works(window);
    return unused;
}

static void small_stacks_compile_shaders(void) {
    pthread_attr_t attributes;
    pthread_t thread;
    CHECK(!pthread_attr_init(&attributes) && !pthread_attr_setstacksize(&attributes, 256 << 10));
    CHECK(!pthread_create(&thread, &attributes, draw_with_shader, NULL) && !pthread_join(thread, NULL));
}

struct Usage {
    long kilobytes;
    int threads, descriptors;
};

static struct Usage after_contexts(int count) {
    for (int i = 0; i < count; i++) {
        Window window = open_double_buffered();
        GLXContext context = glXGetCurrentContext();
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 256, 256, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
        draw_red_over_blue();
        check_window_works(window);
        CHECK(glXMakeCurrent(display, None, NULL));
        glXDestroyContext(display, context);
        XDestroyWindow(display, window);
    }
    struct mallinfo2 heap = mallinfo2();
    return (struct Usage){(heap.uordblks + heap.hblkhd) >> 10, entries("/proc/self/task"), entries("/proc/self/fd")};
}

static void contexts_leave_nothing_behind(void) {
    struct Usage before = after_contexts(10), after = after_contexts(CONTEXTS);
    fprintf(stderr, "heap %ld to %ld KiB, threads %d to %d, descriptors %d to %d\n", before.kilobytes, after.kilobytes,
            before.threads, after.threads, before.descriptors, after.descriptors);
    CHECK(after.kilobytes < before.kilobytes + 2048);
    CHECK(after.threads <= before.threads && after.descriptors <= before.descriptors);
}

enum { SIDE = 64, SECRET = 0x5a };
static GLubyte bytes[4 * SIDE * SIDE];

/* Checks what has been read into `bytes`, and leaves them full of the secret. */
static void check_no_secret(void) {
    CHECK(glGetError() == GL_NO_ERROR && !memchr(bytes, SECRET, sizeof bytes));
    memset(bytes, SECRET, sizeof bytes);
}

static void check_and_fill_framebuffer(void) {
    static const GLenum reads[][2] = {{GL_RGBA, GL_UNSIGNED_BYTE}, {GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8}};
    for (int i = 0; i < 2; i++) glReadPixels(0, 0, SIDE, SIDE, reads[i][0], reads[i][1], bytes), check_no_secret();
    glClearColor(SECRET / 255.f, SECRET / 255.f, SECRET / 255.f, SECRET / 255.f);
    glClearDepth(SECRET / 255.);
    glClearStencil(SECRET);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
}

/* Each round's objects take the memory that the last round filled and freed. */
static void new_objects_hold_nothing_old(void) {
    static const GLenum formats[] = {GL_RGBA8, GL_RGB8, GL_COMPRESSED_RGBA_S3TC_DXT5_EXT};
    GLXFBConfig config = choose(False, GLX_STENCIL_SIZE, 8);
    memset(bytes, SECRET, sizeof bytes);
    for (int round = 0; round < 3; round++) {
        GLXPbuffer pbuffer = new_pbuffer(config, SIDE);
        GLXContext context = new_context(config, NULL);
        bind(pbuffer, context);
        check_and_fill_framebuffer();

        glBindFramebufferEXT(GL_FRAMEBUFFER, 1);
        for (GLuint name = 1; name <= 2; name++) {
            glBindRenderbufferEXT(GL_RENDERBUFFER, name);
            glRenderbufferStorage(GL_RENDERBUFFER, name == 1 ? GL_RGBA8 : GL_DEPTH24_STENCIL8, SIDE, SIDE);
            GLenum attachment = name == 1 ? GL_COLOR_ATTACHMENT0 : GL_DEPTH_STENCIL_ATTACHMENT;
            glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, name);
        }
        check_and_fill_framebuffer();

        for (GLuint name = 1; name <= 3; name++) {
            glBindTexture(GL_TEXTURE_2D, name);
            glTexImage2D(GL_TEXTURE_2D, 0, formats[name - 1], SIDE, SIDE, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
            /* Defining a part must not make the rest count as defined. */
            glTexSubImage2D(GL_TEXTURE_2D, 0, 4, 4, 4, 4, GL_RGBA, GL_UNSIGNED_BYTE, (GLubyte[64]){0});
            glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, bytes);
            check_no_secret();
            glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, SIDE, SIDE, GL_RGBA, GL_UNSIGNED_BYTE, bytes);
        }

        glBindBuffer(GL_ARRAY_BUFFER, 1);
        glBufferData(GL_ARRAY_BUFFER, sizeof bytes, NULL, GL_STATIC_DRAW);
        glGetBufferSubData(GL_ARRAY_BUFFER, 0, sizeof bytes, bytes);
        check_no_secret();
        glBufferSubData(GL_ARRAY_BUFFER, 0, sizeof bytes, bytes);

        glFinish();
        CHECK(glXMakeCurrent(display, None, NULL));
        glXDestroyContext(display, context);
        glXDestroyPbuffer(display, pbuffer);
    }
}

int main(int argc, char **argv) {
    /* A hang is a failure too. */
    alarm(120);
    closefrom(3);
    RUN_IF_NAMED(the_display_closes_first);
    open_display();
    RUN_IF_NAMED(windows_change_in_mid_frame);
    RUN_IF_NAMED(calls_need_no_context);
    RUN_IF_NAMED(exit_handlers_call_gl);
    RUN_IF_NAMED(exit_handlers_read_results);
    RUN_IF_NAMED(children_exit);
    RUN_IF_NAMED(children_exec);
    RUN_IF_NAMED(threads_share_objects);
    RUN_IF_NAMED(small_stacks_compile_shaders);
    RUN_IF_NAMED(contexts_leave_nothing_behind);
    RUN_IF_NAMED(new_objects_hold_nothing_old);
    return 2;
}
