/* A device that is lost and replaced, by way of vulkan.c. */
#define GL_GLEXT_PROTOTYPES
#include "check.h"
#include "glx.h"
#include "vulkan.h"
#include <fcntl.h>
#include <glob.h>
#include <malloc.h>
#include <pthread.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { BLACK = 0, SIDE = 64 };

static Window window;
static GLXContext context;

static void show_frames(int count) {
    for (int frame = 0; frame < count; frame++) {
        draw_red_over_blue();
        glXSwapBuffers(display, window);
    }
}

static void check_window_shows_frames(void) {
    clear(GREEN);
    glXSwapBuffers(display, window);
    glXWaitGL();
    CHECK(x_pixel(window, 5, 5) == GREEN);
    show_frames(1);
    glXWaitGL();
    CHECK(x_pixel(window, 5, 5) == RED && gl_pixel(5, 5) == BLUE && glGetError() == GL_NO_ERROR);
}

/* Resets the GPU, and gives the current context work by which it finds out. */
static void lose_device(void) {
    int openings = gpu_openings;
    glFinish();
    gpu_reset();
    glClear(GL_COLOR_BUFFER_BIT);
    glFinish();
    CHECK(gpu_openings == openings + 1 && glGetError() == GL_NO_ERROR);
}

/* Texels of BGRA, with any alpha. They last until the thread's next call. */
static const GLuint *solid(GLuint argb) {
    static _Thread_local GLuint texels[SIDE * SIDE];
    for (int at = 0; at < SIDE * SIDE; at++) texels[at] = argb;
    return texels;
}

static void bind_texture(GLenum target, GLuint name, GLenum filter) {
    glBindTexture(target, name);
    glTexParameteri(target, GL_TEXTURE_MIN_FILTER, filter);
    glTexParameteri(target, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
}

static void define_solid(GLuint name, int rgb) {
    bind_texture(GL_TEXTURE_2D, name, GL_NEAREST);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, SIDE, SIDE, 0, GL_BGRA, GL_UNSIGNED_BYTE, solid(rgb));
}

static void patch(int x, int y, int side, int rgb) {
    glTexSubImage2D(GL_TEXTURE_2D, 0, x, y, side, side, GL_BGRA, GL_UNSIGNED_BYTE, solid(rgb));
}

/* The colour that a draw gets from a texture at these coordinates. */
static int sample_at(GLenum target, GLuint name, float s, float t, float r) {
    glBindTexture(target, name);
    glEnable(target);
    glColor3f(1, 1, 1);
    glTexCoord3f(s, t, r);
    glRectf(-1, -1, 1, 1);
    glDisable(target);
    return gl_pixel(0, 0);
}

static int sample(GLuint name) {
    return sample_at(GL_TEXTURE_2D, name, 0.5, 0.5, 0);
}

/* Everything that waits for the GPU, or makes something on it. None of it hangs or fails, whenever the loss comes. */
static void play_frame(void) {
    static GLuint name = 100;
    GLuint is_ready = GL_FALSE;
    glBeginQuery(GL_SAMPLES_PASSED, 1);
    glEnable(GL_FOG);
    draw_red_over_blue();
    glDisable(GL_FOG);
    glEndQuery(GL_SAMPLES_PASSED);
    GLsync fence = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    glXSwapBuffers(display, window);
    while (!is_ready) glGetQueryObjectuiv(1, GL_QUERY_RESULT_AVAILABLE, &is_ready);
    CHECK(glClientWaitSync(fence, 0, GL_TIMEOUT_IGNORED) != GL_TIMEOUT_EXPIRED);
    glDeleteSync(fence);
    glWindowPos2i(0, 0);
    glCopyPixels(0, 0, 8, 8, GL_COLOR);
    glDrawPixels(2, 2, GL_BGRA, GL_UNSIGNED_BYTE, solid(GREEN));
    glBitmap(1, 1, 0, 0, 0, 0, (GLubyte[]){0x80});
    gl_pixel(0, 0);
    define_solid(name++, WHITE);
    glFinish();
    CHECK(glGetError() == GL_NO_ERROR);
}

/* Plays a frame in which `fault` costs the device, and more until there is a new one. */
static void play_through(atomic_bool *fault) {
    define_solid(1, GREEN);
    show_frames(8);
    glFinish();
    gpu_is_missing = 1;
    *fault = 1;
    play_frame();
    *fault = 0;
    gpu_is_missing = 0;
    CHECK(gpu_openings > 1);
    for (int openings = gpu_openings; gpu_openings == openings;) play_frame();
    CHECK(sample(1) == GREEN && sample(100) == WHITE);
    check_window_shows_frames();
    CHECK(gpu_devices == 1);
}

static void a_submission_finds_it_lost(void) {
    play_through(&gpu_refuses_work);
}

static void a_wait_finds_it_lost(void) {
    play_through(&gpu_hangs);
}

static void wgpu_gives_it_up(void) {
    play_through(&gpu_fails_one_submission);
}

static void the_compiler_fails(void) {
    define_solid(1, GREEN);
    glFinish();
    gpu_refuses_one_pipeline = 1;
    sample(1);
    glFinish();
    CHECK(gpu_openings == 2 && sample(1) == GREEN);
}

/* A program that only swaps never waits for the GPU. */
static void swaps_find_it_lost(void) {
    gpu_reset();
    for (int frame = 0; frame < 6; frame++) {
        glRectf(-1, -1, 1, 1);
        glXSwapBuffers(display, window);
    }
    CHECK(gpu_openings == 2);
    check_window_shows_frames();
}

enum Texture { PLAIN = 1, PATCHED, MIPMAP, GENERATED, COMPRESSED, CUBE, VOLUME, DEPTH, BORDER, FLOATS, REDEFINED };

static void define_textures(void) {
    static GLuint noise[SIDE * SIDE * 8];
    for (size_t at = 0; at < sizeof noise / sizeof *noise; at++) noise[at] = at * 2654435761u;
    define_solid(PLAIN, GREEN);

    /* There are so many pieces that the backup merges them, and they leave some of the image alone. */
    bind_texture(GL_TEXTURE_2D, PATCHED, GL_NEAREST);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB8, SIDE, SIDE, 0, GL_BGRA, GL_UNSIGNED_BYTE, NULL);
    for (int step = 0; step < 1500; step++) patch(step % 17, step % 13, step % 50 ? 3 : 40, step);

    /* The smallest level comes first, so the levels are gathered by copying. */
    bind_texture(GL_TEXTURE_2D, MIPMAP, GL_NEAREST_MIPMAP_NEAREST);
    for (int level = 6; level >= 0; level--) {
        int side = SIDE >> level;
        glTexImage2D(GL_TEXTURE_2D, level, GL_RGBA8, side, side, 0, GL_RGBA, GL_UNSIGNED_BYTE, noise + level);
    }
    sample(MIPMAP);

    bind_texture(GL_TEXTURE_2D, GENERATED, GL_NEAREST_MIPMAP_NEAREST);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_SRGB8_ALPHA8, SIDE, SIDE, 0, GL_RGBA, GL_UNSIGNED_BYTE, noise);
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexSubImage2D(GL_TEXTURE_2D, 6, 0, 0, 1, 1, GL_BGRA, GL_UNSIGNED_BYTE, solid(RED));

    /* Each block of DXT1 starts with the colour that its indices of 0 choose: here blue, and then red. */
    GLenum dxt1 = GL_COMPRESSED_RGB_S3TC_DXT1_EXT;
    bind_texture(GL_TEXTURE_2D, COMPRESSED, GL_NEAREST);
    glCompressedTexImage2D(GL_TEXTURE_2D, 0, dxt1, 8, 4, 0, 16, (GLushort[8]){0x001f, [4] = 0x001f});
    sample(COMPRESSED);
    glCompressedTexSubImage2D(GL_TEXTURE_2D, 0, 4, 0, 4, 4, dxt1, 8, (GLushort[4]){0xf800});

    bind_texture(GL_TEXTURE_CUBE_MAP, CUBE, GL_NEAREST_MIPMAP_NEAREST);
    glTexParameteri(GL_TEXTURE_CUBE_MAP, GL_GENERATE_MIPMAP, GL_TRUE);
    for (int face = 0; face < 6; face++) {
        GLenum target = GL_TEXTURE_CUBE_MAP_POSITIVE_X + face;
        glTexImage2D(target, 0, GL_RGB8, SIDE, SIDE, 0, GL_RGBA, GL_UNSIGNED_BYTE, noise + face);
    }

    bind_texture(GL_TEXTURE_3D, VOLUME, GL_NEAREST_MIPMAP_NEAREST);
    glTexImage3D(GL_TEXTURE_3D, 0, GL_RGBA8, SIDE, SIDE, 8, 0, GL_RGBA, GL_UNSIGNED_BYTE, noise);
    glTexSubImage3D(GL_TEXTURE_3D, 0, 1, 2, 3, 4, 4, 2, GL_BGRA, GL_UNSIGNED_BYTE, solid(BLUE));
    glGenerateMipmap(GL_TEXTURE_3D);

    bind_texture(GL_TEXTURE_2D, DEPTH, GL_NEAREST);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH24_STENCIL8, SIDE, SIDE, 0, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8, noise);

    bind_texture(GL_TEXTURE_2D, BORDER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_BORDER);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 6, 6, 1, GL_BGRA, GL_UNSIGNED_BYTE, solid(RED));
    patch(0, 0, 4, BLUE);
    sample(BORDER);

    bind_texture(GL_TEXTURE_2D, FLOATS, GL_NEAREST);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA16F, SIDE, SIDE, 0, GL_RGBA, GL_UNSIGNED_BYTE, noise);

    define_solid(REDEFINED, RED);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB8, SIDE, SIDE, 0, GL_BGRA, GL_UNSIGNED_BYTE, NULL);
    CHECK(glGetError() == GL_NO_ERROR);
}

/* Every texel of those that the GPU holds as they are. Returns how many there are. */
static size_t read_textures(GLuint *texels) {
    const struct {
        GLenum target;
        enum Texture name;
    } all[] = {{GL_TEXTURE_2D, PLAIN},     {GL_TEXTURE_2D, PATCHED},    {GL_TEXTURE_2D, MIPMAP},
               {GL_TEXTURE_2D, GENERATED}, {GL_TEXTURE_CUBE_MAP, CUBE}, {GL_TEXTURE_3D, VOLUME},
               {GL_TEXTURE_2D, DEPTH},     {GL_TEXTURE_2D, FLOATS},     {GL_TEXTURE_2D, REDEFINED}};
    size_t count = 0;
    for (size_t at = 0; at < sizeof all / sizeof *all; at++) {
        int is_cube = all[at].name == CUBE, is_depth = all[at].name == DEPTH;
        glBindTexture(all[at].target, all[at].name);
        for (int face = 0; face < (is_cube ? 6 : 1); face++)
            for (int level = 0; level <= 6; level++) {
                GLenum target = is_cube ? (GLenum)GL_TEXTURE_CUBE_MAP_POSITIVE_X + face : all[at].target;
                GLint width, depth;
                glGetTexLevelParameteriv(target, level, GL_TEXTURE_WIDTH, &width);
                glGetTexLevelParameteriv(target, level, GL_TEXTURE_DEPTH, &depth);
                glGetTexImage(target, level, is_depth ? GL_DEPTH_STENCIL : GL_RGBA,
                              is_depth ? GL_UNSIGNED_INT_24_8 : GL_UNSIGNED_BYTE, texels + count);
                count += width * width * depth;
            }
    }
    return count;
}

static void textures_keep_their_texels(void) {
    static GLuint before[40 * SIDE * SIDE], after[40 * SIDE * SIDE];
    define_textures();
    size_t count = read_textures(before);
    CHECK(count > 20 * SIDE * SIDE && before[0] == GREEN);
    for (int loss = 0; loss < 2; loss++) {
        /* The first time, it is the reading of a texture that finds the device lost. */
        loss ? lose_device() : gpu_reset();
        memset(after, 0, sizeof after);
        CHECK(read_textures(after) == count && !memcmp(before, after, sizeof before));
        CHECK(sample(PLAIN) == GREEN && sample_at(GL_TEXTURE_2D, BORDER, -0.1, 0.5, 0) == RED && sample(BORDER) == BLUE);
        CHECK(sample_at(GL_TEXTURE_2D, COMPRESSED, 0.2, 0.5, 0) == BLUE);
        CHECK(sample_at(GL_TEXTURE_2D, COMPRESSED, 0.8, 0.5, 0) == RED);
        CHECK(sample_at(GL_TEXTURE_3D, VOLUME, 2.5 / SIDE, 3.5 / SIDE, 3.5 / 8) == BLUE);
    }
    check_window_shows_frames();
    CHECK(gpu_openings == 3 && gpu_devices == 1);
}

/* Enough quads over the viewport to be kept on the GPU. */
enum { VERTICES = 256 };

static void compile_list(GLuint name, int rgb) {
    glNewList(name, GL_COMPILE);
    glBegin(GL_QUADS);
    for (int vertex = 0; vertex < VERTICES; vertex++) {
        /* Under flat shading, a quad whose vertices differ needs a mesh of its own. */
        glColor4ub(rgb >> 16, rgb >> 8, rgb, vertex);
        glVertex2i((vertex + 1) & 2 ? 1 : -1, vertex & 2 ? 1 : -1);
    }
    glEnd();
    glEndList();
}

static void define_objects(void) {
    compile_list(1, GREEN);
    static GLshort corners[VERTICES][2];
    for (int vertex = 0; vertex < VERTICES; vertex++) {
        corners[vertex][0] = (vertex + 1) & 2 ? 1 : -1;
        corners[vertex][1] = vertex & 2 ? 1 : -1;
    }
    glBindBuffer(GL_ARRAY_BUFFER, 1);
    glBufferData(GL_ARRAY_BUFFER, sizeof corners, corners, GL_STATIC_DRAW);
    glVertexPointer(2, GL_SHORT, 0, NULL);
    glEnableClientState(GL_VERTEX_ARRAY);
    const char *text = "!!ARBfp1.0\nMOV result.color, program.local[0];\nEND";
    glProgramStringARB(GL_FRAGMENT_PROGRAM_ARB, GL_PROGRAM_FORMAT_ASCII_ARB, strlen(text), text);
    glProgramLocalParameter4fARB(GL_FRAGMENT_PROGRAM_ARB, 0, 0, 0, 1, 1);
    GLubyte stipple[128];
    memset(stipple, 0xaa, sizeof stipple);
    glPolygonStipple(stipple);
    glScissor(0, 0, 16, 32);
}

/* It draws everything several times, since some things reach the GPU only then. */
static void check_objects(GLuint program) {
    for (int round = 0; round < 5; round++) {
        clear(BLACK);
        glShadeModel(round % 2 ? GL_FLAT : GL_SMOOTH);
        glCallList(1);
        CHECK(gl_pixel(0, 0) == GREEN);

        glColor3f(1, 0, 0);
        glDrawArrays(GL_QUADS, 0, VERTICES);
        CHECK(gl_pixel(0, 0) == RED);

        glEnable(GL_FRAGMENT_PROGRAM_ARB);
        glEnable(GL_SCISSOR_TEST);
        glRectf(-1, -1, 1, 1);
        glDisable(GL_SCISSOR_TEST);
        glDisable(GL_FRAGMENT_PROGRAM_ARB);
        CHECK(gl_pixel(15, 0) == BLUE && gl_pixel(16, 0) == RED);

        glUseProgram(program);
        glEnable(GL_POLYGON_STIPPLE);
        glRectf(-1, -1, 1, 1);
        glDisable(GL_POLYGON_STIPPLE);
        glUseProgram(0);
        CHECK(gl_pixel(0, 0) == WHITE && gl_pixel(1, 0) == BLUE);

        glWindowPos2i(0, 0);
        glBitmap(2, 1, 0, 0, 0, 0, (GLubyte[]){0x40});
        CHECK(gl_pixel(0, 0) == WHITE && gl_pixel(1, 0) == RED);

        glAccum(GL_LOAD, 1);
        clear(BLACK);
        glAccum(GL_RETURN, 1);
        CHECK(gl_pixel(0, 0) == WHITE && glGetError() == GL_NO_ERROR);
    }
}

static void state_and_objects_go_on_working(void) {
    window = open_window((int[]){GLX_RGBA, GLX_DOUBLEBUFFER, GLX_ACCUM_RED_SIZE, 8, None});
    define_objects();
    use_fragment_shader("uniform vec4 color; void main() { gl_FragColor = color; }");
    GLuint program = gl_integer(GL_CURRENT_PROGRAM);
    glUniform4f(glGetUniformLocation(program, "color"), 1, 1, 1, 1);
    glUseProgram(0);
    check_objects(program);
    lose_device();
    check_objects(program);
}

static void what_was_only_drawn_comes_back_black(void) {
    bind_texture(GL_TEXTURE_2D, 1, GL_NEAREST);
    glCopyTexImage2D(GL_TEXTURE_2D, 0, GL_RGB8, 0, 0, 8, 8, 0);
    CHECK(sample(1) == BLUE);
    bind_texture(GL_TEXTURE_2D, 2, GL_NEAREST);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 32, 32, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    define_solid(3, GREEN);
    glBindRenderbufferEXT(GL_RENDERBUFFER, 1);
    glRenderbufferStorageEXT(GL_RENDERBUFFER, GL_DEPTH_COMPONENT24, 32, 32);
    glBindFramebufferEXT(GL_FRAMEBUFFER, 1);
    glFramebufferTexture2DEXT(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, 2, 0);
    glFramebufferRenderbufferEXT(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, 1);
    clear(RED);

    gpu_reset();
    glFinish();
    CHECK(glCheckFramebufferStatusEXT(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE && gl_pixel(0, 0) == BLACK);
    GLuint copied[8 * 8];
    glBindTexture(GL_TEXTURE_2D, 1);
    glGetTexImage(GL_TEXTURE_2D, 0, GL_BGRA, GL_UNSIGNED_BYTE, copied);
    CHECK(copied[0] == 0xff000000);

    /* The second rectangle fails the depth test. */
    glEnable(GL_DEPTH_TEST);
    glClear(GL_DEPTH_BUFFER_BIT);
    CHECK(sample(3) == GREEN && sample(1) == GREEN);
    glDisable(GL_DEPTH_TEST);
    glBindFramebufferEXT(GL_FRAMEBUFFER, 0);
    CHECK(sample(2) == GREEN && glGetError() == GL_NO_ERROR);
}

static void queries_and_fences_end(void) {
    /* Another context keeps the lost device open, and with it the counts that it owes. */
    new_context(choose(True, GLX_DEPTH_SIZE, 0), NULL);
    glBeginQuery(GL_SAMPLES_PASSED, 1);
    draw_red_over_blue();
    glEndQuery(GL_SAMPLES_PASSED);
    GLsync submitted = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    glBeginQuery(GL_SAMPLES_PASSED, 2);
    glFlush();
    usleep(100000);
    gpu_reset();
    GLsync dropped = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    glFinish();
    CHECK(gpu_openings == 2);

    glRectf(-1, -1, 1, 1);
    glEndQuery(GL_SAMPLES_PASSED);
    GLuint is_ready, samples;
    glGetQueryObjectuiv(1, GL_QUERY_RESULT_AVAILABLE, &is_ready);
    glGetQueryObjectuiv(2, GL_QUERY_RESULT, &samples);
    CHECK(is_ready && samples == 32 * 32);
    CHECK(glClientWaitSync(submitted, 0, 0) == GL_ALREADY_SIGNALED);
    CHECK(glClientWaitSync(dropped, 0, 0) == GL_ALREADY_SIGNALED && glGetError() == GL_NO_ERROR);
}

static void every_context_follows(void) {
    GLXFBConfig config = choose(False, GLX_DEPTH_SIZE, 0);
    GLXPbuffer pbuffer = new_pbuffer(config, 8);
    GLXContext sharing = new_context(config, context), apart = new_context(config, NULL);
    Pixmap pixmap = XCreatePixmap(display, window, 8, 8, 24);
    GLXPixmap on_pixmap = glXCreatePixmap(display, config, pixmap, NULL);
    bind(on_pixmap, apart);
    define_solid(0, BLUE);
    clear(GREEN);
    glXWaitGL();
    /* This context's texture has no name by the time of the loss. */
    bind(pbuffer, sharing);
    define_solid(1, RED);
    glEnable(GL_TEXTURE_2D);
    bind(window, context);
    glDeleteTextures(1, (GLuint[]){1});
    define_solid(2, GREEN);
    compile_list(1, WHITE);
    for (int call = 0; call < 3; call++) glCallList(1);

    lose_device();
    bind(pbuffer, sharing);
    glRectf(-1, -1, 1, 1);
    CHECK(gl_pixel(0, 0) == RED && sample(2) == GREEN);
    bind(on_pixmap, apart);
    CHECK(gl_pixel(0, 0) == GREEN && sample(0) == BLUE);
    bind(pbuffer, new_context(config, context));
    CHECK(sample(2) == GREEN);
    bind(window, context);
    check_window_shows_frames();
    /* The list has not been called since, and must not keep the lost device open. */
    CHECK(gpu_openings == 2 && gpu_devices == 1);
    glCallList(1);
    CHECK(gl_pixel(0, 0) == WHITE);
    window = open_window((int[]){GLX_RGBA, GLX_DOUBLEBUFFER, None});
    check_window_shows_frames();
}

enum { LOADERS = 2, MOST_LOADED = 2000 };
static atomic_bool is_loading = 1;
static GLuint loaded[LOADERS];

/* Gives each of its textures its own name for a colour, and draws a list between them. */
static void *load_textures(void *count) {
    GLuint *own = count;
    GLXFBConfig config = choose(False, GLX_DEPTH_SIZE, 0);
    bind(new_pbuffer(config, 8), new_context(config, context));
    while (is_loading && *own < MOST_LOADED) {
        GLuint name = 1 + (own - loaded) * MOST_LOADED + (*own)++;
        define_solid(name, WHITE);
        glCallList(1);
        patch(SIDE / 2, SIDE / 2, 2, name);
        if (name % 8 == 0) sample(name);
        usleep(2000);
    }
    glFinish();
    CHECK(glGetError() == GL_NO_ERROR && glXMakeCurrent(display, None, NULL));
    return NULL;
}

static void threads_load_textures_through_losses(void) {
    compile_list(1, WHITE);
    pthread_t threads[LOADERS];
    for (int at = 0; at < LOADERS; at++) CHECK(!pthread_create(&threads[at], NULL, load_textures, &loaded[at]));
    for (int loss = 0; loss < 5; loss++) {
        show_frames(8);
        lose_device();
    }
    is_loading = 0;
    for (int at = 0; at < LOADERS; at++) CHECK(!pthread_join(threads[at], NULL) && loaded[at] > 0);
    for (int at = 0; at < LOADERS; at++)
        for (int name = 1 + at * MOST_LOADED, end = name + loaded[at]; name < end; name++)
            CHECK(sample_at(GL_TEXTURE_2D, name, 0.51, 0.51, 0) == name);
}

static size_t count_files(const char *pattern) {
    glob_t files;
    size_t count = glob(pattern, 0, NULL, &files) ? 0 : files.gl_pathc;
    globfree(&files);
    return count;
}

static size_t heap_in_use(void) {
    struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

static void losses_leave_nothing_behind(void) {
    size_t threads = 0, descriptors = 0, heap = 0;
    long long room = 0;
    define_solid(1, GREEN);
    compile_list(1, WHITE);
    for (int loss = 1; loss <= 12; loss++) {
        lose_device();
        for (int frame = 0; frame < 6; frame++) {
            glBeginQuery(GL_SAMPLES_PASSED, 1);
            glCallList(1);
            glEndQuery(GL_SAMPLES_PASSED);
            CHECK(sample(1) == GREEN);
            show_frames(1);
        }
        glFinish();
        CHECK(gpu_devices == 1);
        if (loss == 4) {
            threads = count_files("/proc/self/task/*");
            descriptors = count_files("/proc/self/fd/*");
            heap = heap_in_use();
            room = gpu_room;
        }
    }
    /* A thread that has been told to end may take a moment, and the alarm ends the wait for one that never does. */
    while (count_files("/proc/self/task/*") > threads) usleep(1000);
    CHECK(count_files("/proc/self/fd/*") <= descriptors && gpu_room >= room && heap_in_use() < heap + (4 << 20));
}

/* The bytes that the file of the textures' copies takes. */
static long long size_of_copies(void) {
    for (int descriptor = 0; descriptor < 256; descriptor++) {
        char path[64], name[64] = {0};
        struct stat status;
        snprintf(path, sizeof path, "/proc/self/fd/%d", descriptor);
        if (readlink(path, name, sizeof name - 1) > 0 && strstr(name, "afterglow-textures")) {
            CHECK(!fstat(descriptor, &status) && fcntl(descriptor, F_GETFD) == FD_CLOEXEC);
            return status.st_blocks * 512LL;
        }
    }
    return 0;
}

static void copies_go_with_their_textures(void) {
    enum { TEXTURES = 100, BYTES = 4 * SIDE * SIDE };
    for (int round = 0; round < 5; round++)
        for (GLuint name = 1; name <= TEXTURES; name++) define_solid(name, round);
    CHECK(size_of_copies() == TEXTURES * BYTES);
    for (GLuint name = 1; name <= TEXTURES; name++) glDeleteTextures(1, &name);
    glFinish();
    CHECK(size_of_copies() == 0);
}

static void a_videos_last_frame_is_kept(void) {
    define_solid(1, WHITE);
    for (int frame = 1; frame <= 30; frame++) {
        patch(8, 8, 48, frame);
        show_frames(1);
    }
    show_frames(70);
    lose_device();
    CHECK(sample(1) == 30 && sample_at(GL_TEXTURE_2D, 1, 0, 0, 0) == WHITE);
}

static void the_copies_have_no_room(void) {
    CHECK(!setrlimit(RLIMIT_FSIZE, &(struct rlimit){4 * SIDE * SIDE, RLIM_INFINITY}));
    define_solid(1, GREEN);
    define_solid(2, RED);
    CHECK(sample(2) == RED);
    lose_device();
    CHECK(sample(1) == GREEN && sample(2) == BLACK);
}

static double seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec + now.tv_nsec * 1e-9;
}

static void the_driver_is_away_for_a_while(void) {
    gpu_is_missing = 1;
    gpu_reset();
    double start = seconds();
    while (gpu_openings < 5) play_frame();
    /* Each frame has many calls that could try. A slow machine only makes the three waits longer. */
    CHECK(seconds() - start >= 0.1 + 0.2 + 0.4);
    GLXContext made_meanwhile = new_context(choose(True, GLX_DEPTH_SIZE, 0), context);
    define_textures();
    /* The GPU would make this one's smaller levels, and they would be read back to be compressed. */
    bind_texture(GL_TEXTURE_2D, 50, GL_NEAREST_MIPMAP_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_GENERATE_MIPMAP, GL_TRUE);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_COMPRESSED_RGB_S3TC_DXT1_EXT, 16, 4, 0, GL_BGRA, GL_UNSIGNED_BYTE, solid(BLUE));
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_BASE_LEVEL, 4);
    gpu_is_missing = 0;
    for (int openings = gpu_openings; gpu_openings == openings;) play_frame();
    check_window_shows_frames();
    bind(window, made_meanwhile);
    CHECK(sample(PLAIN) == GREEN && sample_at(GL_TEXTURE_2D, COMPRESSED, 0.8, 0.5, 0) == RED && sample(50) == BLUE);
}

static void the_program_hangs_every_device(void) {
    gpu_hangs = 1;
    double start = seconds();
    while (gpu_openings < 3) {
        draw_red_over_blue();
        glFinish();
    }
    /* The third device has been lost too, in the draw that Afterglow makes on each new one. */
    gpu_hangs = 0;
    while (gpu_openings == 3) play_frame();
    CHECK(seconds() - start >= 1);
    check_window_shows_frames();
}

static void the_new_adapter_is_smaller(void) {
    define_solid(1, GREEN);
    glBindTexture(GL_TEXTURE_2D, 2);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 8192, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    int size_before = gl_integer(GL_MAX_TEXTURE_SIZE);
    gpu_texture_size = 4096;
    lose_device();
    CHECK(gl_integer(GL_MAX_TEXTURE_SIZE) == size_before);
    glDeleteTextures(1, (GLuint[]){2});
    while (gl_integer(GL_MAX_TEXTURE_SIZE) != 4096) show_frames(1);
    CHECK(sample(1) == GREEN);
    check_window_shows_frames();
}

static void delete_context(void) {
    glXMakeCurrent(display, None, NULL);
    glXDestroyContext(display, context);
}

/* No device is opened for an exit handler, since the GPU's driver may be gone. */
static void lose_device_at_exit(void) {
    int openings = gpu_openings;
    gpu_reset();
    gl_pixel(0, 0);
    glFinish();
    delete_context();
    if (gpu_openings != openings) _exit(1);
}

static void children_and_exit_follow(void) {
    define_solid(1, GREEN);
    lose_device();
    pid_t child = fork();
    if (!child) {
        /* Requests on the parent's connection would put the parent's replies out of step. */
        open_display();
        /* It has the parent's file of copies too, and must leave that alone. */
        bind(window, context);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, SIDE, SIDE, 0, GL_BGRA, GL_UNSIGNED_BYTE, solid(RED));
        delete_context();
        exit(0);
    }
    int status;
    CHECK(waitpid(child, &status, 0) == child && status == 0);
    lose_device();
    CHECK(sample(1) == GREEN);

    show_frames(8);
    atexit(lose_device_at_exit);
}

/* The cache is saved a second after the last new pipeline, and when a device goes. */
static void the_new_device_saves_its_pipelines(void) {
    lose_device();
    glob_t files;
    CHECK(!glob("afterglow/pipelines/client-*", 0, NULL, &files) && !unlink(files.gl_pathv[0]));
    glEnable(GL_FOG);
    show_frames(1);
    while (!count_files("afterglow/pipelines/client-*")) usleep(10000);
}

int main(int argc, char **argv) {
    /* A hang is a failure too. */
    alarm(120);
    open_display();
    window = open_window((int[]){GLX_RGBA, GLX_DOUBLEBUFFER, None});
    context = glXGetCurrentContext();
    check_window_shows_frames();
    RUN_IF_NAMED(a_submission_finds_it_lost);
    RUN_IF_NAMED(a_wait_finds_it_lost);
    RUN_IF_NAMED(wgpu_gives_it_up);
    RUN_IF_NAMED(the_compiler_fails);
    RUN_IF_NAMED(swaps_find_it_lost);
    RUN_IF_NAMED(textures_keep_their_texels);
    RUN_IF_NAMED(state_and_objects_go_on_working);
    RUN_IF_NAMED(what_was_only_drawn_comes_back_black);
    RUN_IF_NAMED(queries_and_fences_end);
    RUN_IF_NAMED(every_context_follows);
    RUN_IF_NAMED(threads_load_textures_through_losses);
    RUN_IF_NAMED(losses_leave_nothing_behind);
    RUN_IF_NAMED(copies_go_with_their_textures);
    RUN_IF_NAMED(a_videos_last_frame_is_kept);
    RUN_IF_NAMED(the_copies_have_no_room);
    RUN_IF_NAMED(the_driver_is_away_for_a_while);
    RUN_IF_NAMED(the_program_hangs_every_device);
    RUN_IF_NAMED(the_new_adapter_is_smaller);
    RUN_IF_NAMED(children_and_exit_follow);
    RUN_IF_NAMED(the_new_device_saves_its_pipelines);
    return 2;
}
