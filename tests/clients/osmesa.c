/* OSMesa: drawing into the program's own memory. */
#define GL_GLEXT_PROTOTYPES
#include "check.h"
#include <GL/osmesa.h>
#include <math.h>
#include <pthread.h>
#include <sys/mman.h>

static OSMesaContext use(OSMesaContext context, void *buffer, GLenum type, int width, int height) {
    CHECK(context && OSMesaMakeCurrent(context, buffer, type, width, height) && OSMesaGetCurrentContext() == context);
    check_renderer();
    return context;
}

static OSMesaContext use_rgba(void *buffer, int width, int height) {
    return use(OSMesaCreateContext(OSMESA_RGBA, NULL), buffer, GL_UNSIGNED_BYTE, width, height);
}

static int rgb(const GLubyte *pixel) { return pixel[0] << 16 | pixel[1] << 8 | pixel[2]; }

static int integer(GLint name) {
    GLint value = -1;
    OSMesaGetIntegerv(name, &value);
    return value;
}

/* Three pixels in a row, of any type. */
typedef union {
    GLubyte bytes[3 * 4 * 4];
    GLushort shorts[3 * 4];
    GLfloat floats[3 * 4];
} Row;

static float channel(const Row *row, GLenum type, int index) {
    if (type == GL_FLOAT) return row->floats[index];
    return type == GL_UNSIGNED_SHORT ? row->shorts[index] / 65535.f : row->bytes[index] / 255.f;
}

static void every_format_and_type_is_written_and_read(void) {
    const struct {
        GLenum name;
        int channels;
        float expected[4];
    } formats[] = {{OSMESA_RGBA, 4, {.2, .4, .6, .8}}, {OSMESA_BGRA, 4, {.6, .4, .2, .8}}, {OSMESA_ARGB, 4, {.8, .2, .4, .6}},
                   {OSMESA_RGB, 3, {.2, .4, .6}}, {OSMESA_BGR, 3, {.6, .4, .2}}};
    const GLenum types[] = {GL_UNSIGNED_BYTE, GL_UNSIGNED_SHORT, GL_FLOAT};
    for (int f = 0; f < 5; f++) {
        for (int t = 0; t < 3; t++) {
            int channels = formats[f].channels;
            Row row = {{0}};
            OSMesaContext context = use(OSMesaCreateContext(formats[f].name, NULL), &row, types[t], 2, 1);
            CHECK(integer(OSMESA_FORMAT) == (int)formats[f].name && integer(OSMESA_TYPE) == (int)types[t]);
            CHECK(gl_integer(GL_ALPHA_BITS) == (channels == 4 ? 8 : 0) && !gl_integer(GL_DOUBLEBUFFER));
            glClearColor(.2, .4, .6, .8);
            glClear(GL_COLOR_BUFFER_BIT);
            glFinish();
            for (int index = 0; index < 3 * channels; index++) {
                float expected = index < 2 * channels ? formats[f].expected[index % channels] : 0;
                CHECK(fabsf(channel(&row, types[t], index) - expected) < 1e-4);
            }
            OSMesaDestroyContext(context);

            context = use(OSMesaCreateContext(formats[f].name, NULL), &row, types[t], 2, 1);
            glRectf(-1, -1, 0, 1);
            CHECK(gl_pixel(0, 0) == WHITE && gl_pixel(1, 0) == 0x336699);
            OSMesaDestroyContext(context);
        }
    }

    GLushort packed[2][3] = {{0x07e0, 0x07e0, 0x07e0}};
    use(OSMesaCreateContext(OSMESA_RGB_565, NULL), packed, GL_UNSIGNED_SHORT_5_6_5, 3, 2);
    glRectf(-1, 0, 1, 1);
    CHECK(gl_integer(GL_GREEN_BITS) == 6 && gl_pixel(2, 0) == GREEN);
    draw_red_over_blue();
    glFlush();
    CHECK(packed[0][2] == 0x001f && packed[1][0] == 0xf800);
}

static void rows_have_a_length_and_an_order(void) {
    GLubyte picture[2][5][4] = {{{0}}};
    OSMesaContext context = use_rgba(picture, 3, 2);
    CHECK(integer(OSMESA_WIDTH) == 3 && integer(OSMESA_HEIGHT) == 2 && integer(OSMESA_MAX_WIDTH) >= 2048);
    CHECK(integer(OSMESA_Y_UP) == 1 && integer(OSMESA_ROW_LENGTH) == 0);
    OSMesaPixelStore(OSMESA_ROW_LENGTH, 5);
    OSMesaPixelStore(OSMESA_Y_UP, 0);
    OSMesaPixelStore(OSMESA_ROW_LENGTH, -1);
    CHECK(integer(OSMESA_Y_UP) == 0 && integer(OSMESA_ROW_LENGTH) == 5);
    draw_red_over_blue();

    GLint width, height, format;
    void *buffer;
    CHECK(OSMesaGetColorBuffer(context, &width, &height, &format, &buffer));
    CHECK(width == 3 && height == 2 && format == OSMESA_RGBA && buffer == picture);
    CHECK(rgb(picture[0][2]) == RED && rgb(picture[1][0]) == BLUE && rgb(picture[0][3]) == 0 && rgb(picture[1][4]) == 0);

    /* What the program writes between two flushes is kept. */
    memcpy(picture[1][1], "\0\377\0\377", 4);
    glColor3f(1, 1, 1);
    glRectf(-1, 0, 1, 1);
    glFinish();
    CHECK(rgb(picture[0][1]) == WHITE && rgb(picture[1][1]) == GREEN && rgb(picture[1][2]) == BLUE);
}

static void depths_are_copied(void) {
    for (int bits = 16; bits <= 32; bits += 8) {
        GLubyte picture[2][3][4];
        OSMesaContext context = OSMesaCreateContextExt(OSMESA_RGBA, bits, 0, 0, NULL);
        CHECK(use(context, picture, GL_UNSIGNED_BYTE, 3, 2) && gl_integer(GL_DEPTH_BITS) == bits);
        glEnable(GL_DEPTH_TEST);
        glClear(GL_DEPTH_BUFFER_BIT);
        glTranslatef(0, 0, -.5);
        draw_red_over_blue();
        glPixelTransferf(GL_DEPTH_SCALE, 0);

        for (int y_up = 1; y_up >= 0; y_up--) {
            GLint width, height, size;
            void *depths;
            OSMesaPixelStore(OSMESA_Y_UP, y_up);
            CHECK(OSMesaGetDepthBuffer(context, &width, &height, &size, &depths));
            CHECK(width == 3 && height == 2 && size == (bits == 16 ? 2 : 4));
            for (int index = 0; index < 6; index++) {
                double depth = size == 2 ? ((GLushort *)depths)[index] : ((GLuint *)depths)[index];
                CHECK(fabs(depth / (ldexp(1, bits) - 1) - (index >= 3 ? .25 : 1)) < 1e-4);
            }
        }
        OSMesaDestroyContext(context);
    }
}

static void *draw_and_end(void *context) {
    GLubyte *picture = mmap(NULL, 4096, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    use(context, picture, GL_UNSIGNED_BYTE, 4, 4);
    clear(RED);
    munmap(picture, 4096);
    return NULL;
}

/* Each buffer is made unusable with drawing still to be flushed, so touching it would end the program. */
static void a_freed_buffer_is_left_alone(void) {
    GLubyte *pages = mmap(NULL, 2 * 4096, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    OSMesaContext context = use_rgba(pages, 4, 4);
    clear(RED);
    mprotect(pages, 4096, PROT_NONE);
    use(context, pages + 4096, GL_UNSIGNED_BYTE, 8, 6);
    glViewport(0, 0, 8, 6);
    draw_red_over_blue();
    glFinish();
    CHECK(rgb(pages + 4096) == BLUE && rgb(pages + 4096 + 4 * (8 * 6 - 1)) == RED);
    clear(GREEN);
    mprotect(pages + 4096, 4096, PROT_NONE);
    OSMesaDestroyContext(context);
    CHECK(!OSMesaGetCurrentContext() && !glGetString(GL_RENDERER));

    pthread_t thread;
    context = OSMesaCreateContext(OSMESA_RGBA, NULL);
    CHECK(!pthread_create(&thread, NULL, draw_and_end, context) && !pthread_join(thread, NULL));
    GLubyte picture[2][2][4];
    use(context, picture, GL_UNSIGNED_BYTE, 2, 2);
    clear(GREEN);
    glFinish();
    CHECK(rgb(picture[1][1]) == GREEN);
}

static void contexts_take_attributes_and_share(void) {
    GLubyte pictures[2][2][4] = {{{0}}};
    OSMesaContext first = use_rgba(pictures[0], 1, 2);
    CHECK(gl_integer(GL_DEPTH_BITS) == 24 && gl_integer(GL_STENCIL_BITS) == 8 && !gl_integer(GL_ACCUM_RED_BITS));
    glNewList(1, GL_COMPILE_AND_EXECUTE);
    draw_red_over_blue();
    glEndList();

    const int attributes[] = {OSMESA_FORMAT, OSMESA_BGRA, OSMESA_ACCUM_BITS, 16, OSMESA_CONTEXT_MAJOR_VERSION, 2, 0};
    use(OSMesaCreateContextAttribs(attributes, first), pictures[1], GL_UNSIGNED_BYTE, 1, 2);
    CHECK(rgb(pictures[0][1]) == RED && !gl_integer(GL_DEPTH_BITS) && gl_integer(GL_ACCUM_RED_BITS) == 16);
    ((void (*)(GLuint))OSMesaGetProcAddress("glCallList"))(1);
    OSMesaContext (*get_current)(void) = (void *)OSMesaGetProcAddress("OSMesaGetCurrentContext");
    CHECK(get_current() == OSMesaGetCurrentContext());
    CHECK(OSMesaMakeCurrent(NULL, NULL, 0, 0, 0) && !OSMesaGetCurrentContext() && rgb(pictures[1][1]) == BLUE);
}

static void mistakes_are_refused(void) {
    CHECK(!OSMesaCreateContext(OSMESA_COLOR_INDEX, NULL) && !OSMesaCreateContextExt(OSMESA_RGBA, -1, 0, 0, NULL));
    CHECK(!OSMesaCreateContextAttribs((int[]){OSMESA_CONTEXT_MAJOR_VERSION, 3, 0}, NULL));
    CHECK(!OSMesaCreateContextAttribs((int[]){OSMESA_PROFILE, OSMESA_CORE_PROFILE, 0}, NULL));
    CHECK(!OSMesaCreateContextAttribs((int[]){OSMESA_WIDTH, 1, 0}, NULL) && !OSMesaGetProcAddress("glDispatchCompute"));

    GLubyte picture[4];
    GLint number = -1;
    void *buffer = picture;
    OSMesaContext context = OSMesaCreateContextAttribs((int[]){0}, NULL);
    CHECK(!OSMesaGetColorBuffer(context, &number, &number, &number, &buffer) && !number && !buffer);
    use(context, picture, GL_UNSIGNED_BYTE, 1, 1);
    CHECK(!OSMesaGetDepthBuffer(context, &number, &number, &number, &buffer));
    CHECK(!OSMesaMakeCurrent(context, NULL, GL_UNSIGNED_BYTE, 1, 1));
    CHECK(!OSMesaMakeCurrent(context, picture, GL_UNSIGNED_SHORT_5_6_5, 1, 1));
    CHECK(!OSMesaMakeCurrent(context, picture, GL_UNSIGNED_BYTE, 0, 1));
    CHECK(!OSMesaMakeCurrent(context, picture, GL_UNSIGNED_BYTE, 1, integer(OSMESA_MAX_HEIGHT) + 1));
    CHECK(OSMesaGetCurrentContext() == context && integer(OSMESA_WIDTH) == 1);
    OSMesaDestroyContext(context);
    CHECK(!OSMesaMakeCurrent(context, picture, GL_UNSIGNED_BYTE, 1, 1) && !OSMesaCreateContext(OSMESA_RGBA, context));
}

/* The test reads the log. */
static void what_afterglow_lacks_is_logged(void) {
    GLfloat picture[4];
    OSMesaContext context = OSMesaCreateContext(OSMESA_RGBA, NULL);
    OSMesaPostprocess(context, "pp_celshade", 1);
    use(context, picture, GL_FLOAT, 1, 1);
    OSMesaColorClamp(GL_FALSE);
}

int main(int argc, char **argv) {
    RUN_IF_NAMED(every_format_and_type_is_written_and_read);
    RUN_IF_NAMED(rows_have_a_length_and_an_order);
    RUN_IF_NAMED(depths_are_copied);
    RUN_IF_NAMED(a_freed_buffer_is_left_alone);
    RUN_IF_NAMED(contexts_take_attributes_and_share);
    RUN_IF_NAMED(mistakes_are_refused);
    RUN_IF_NAMED(what_afterglow_lacks_is_logged);
    return 2;
}
