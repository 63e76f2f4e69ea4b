/* OpenGL ES 1.1 through glvnd's libGLESv1_CM. */
#include <GLES/gl.h>
#include <GLES/glext.h>

#include "check.h"
#include "egl.h"

#define REFUSED(call, error) (call, CHECK(glGetError() == error))

enum { ONE = 1 << 16 };

static EGLSurface pbuffer;

/* As an OpenGL ES program starts: on EGL's defaults. The picture is 8 pixels square. */
static void start(void) {
    EGLint count = 0;
    egl = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, NULL);
    CHECK(eglInitialize(egl, NULL, NULL));
    CHECK(eglChooseConfig(egl, (EGLint[]){EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_NONE}, &config, 1, &count) && count);
    CHECK(context = eglCreateContext(egl, config, EGL_NO_CONTEXT, NULL));
    bind(pbuffer = eglCreatePbufferSurface(egl, config, (EGLint[]){EGL_WIDTH, 8, EGL_HEIGHT, 8, EGL_NONE}));
    CHECK(!strcmp((const char *)glGetString(GL_VERSION), "OpenGL ES-CM 1.1"));
    glMatrixMode(GL_PROJECTION);
    glOrthox(0, 8 * ONE, 0, 8 * ONE, -ONE, ONE);
    glMatrixMode(GL_MODELVIEW);
    glEnableClientState(GL_VERTEX_ARRAY);
}

static void draw_square(void) {
    static const GLbyte corners[] = {0, 0, 8, 0, 0, 8, 8, 8}, coordinates[] = {0, 0, 1, 0, 0, 1, 1, 1};
    glVertexPointer(2, GL_BYTE, 0, corners);
    glTexCoordPointer(2, GL_BYTE, 0, coordinates);
    glEnableClientState(GL_TEXTURE_COORD_ARRAY);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

static GLfixed gl_fixed(GLenum name) {
    GLfixed values[16] = {-1};
    glGetFixedv(name, values);
    return values[0];
}

static void fixed_point_numbers_draw_and_convert(void) {
    start();
    GLfixed corners[] = {0, 0, ONE / 2, 0, 0, ONE / 2, ONE / 2, ONE / 2}, colors[4][4] = {0};
    for (int i = 0; i < 4; i++) colors[i][1] = ONE / 5;
    glClearColorx(0, 0, ONE, ONE);
    glClear(GL_COLOR_BUFFER_BIT);
    glTranslatex(2 * ONE, 0, 0);
    glScalef(8, 8, 1);
    glVertexPointer(2, GL_FIXED, 0, corners);
    glColorPointer(4, GL_FIXED, 0, colors);
    glEnableClientState(GL_COLOR_ARRAY);
    glDrawElements(GL_TRIANGLE_STRIP, 4, GL_UNSIGNED_BYTE, (GLubyte[]){0, 1, 2, 3});
    CHECK(gl_pixel(2, 0) == 0x003300 && gl_pixel(5, 3) == 0x003300);
    CHECK(gl_pixel(1, 0) == BLUE && gl_pixel(6, 3) == BLUE && gl_pixel(5, 4) == BLUE);

    /* Enumerants are not scaled. Integers and booleans are. */
    GLfixed values[4] = {0};
    glFogx(GL_FOG_MODE, GL_LINEAR);
    glFogx(GL_FOG_END, 5 * ONE / 2);
    CHECK(gl_fixed(GL_FOG_MODE) == GL_LINEAR && gl_fixed(GL_FOG_END) == 5 * ONE / 2);
    CHECK(gl_fixed(GL_VERTEX_ARRAY_TYPE) == GL_FIXED && gl_fixed(GL_MAX_LIGHTS) == 8 * ONE && gl_fixed(GL_DITHER) == ONE);
    glTexEnvxv(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, (GLfixed[]){GL_ADD});
    glTexEnvx(GL_TEXTURE_ENV, GL_RGB_SCALE, 2 * ONE);
    glGetTexEnvxv(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, values);
    glGetTexEnvxv(GL_TEXTURE_ENV, GL_RGB_SCALE, values + 1);
    CHECK(values[0] == GL_ADD && values[1] == 2 * ONE);
    glMaterialxv(GL_FRONT_AND_BACK, GL_EMISSION, (GLfixed[]){ONE / 4, 0, 0, ONE});
    glGetMaterialxv(GL_BACK, GL_EMISSION, values);
    CHECK(values[0] == ONE / 4 && values[3] == ONE);
    glLoadIdentity();
    glClipPlanef(GL_CLIP_PLANE5, (GLfloat[]){0, -1.5f, 0, 1e9f});
    glGetClipPlanex(GL_CLIP_PLANE5, values);
    CHECK(values[1] == -3 * ONE / 2 && values[3] == 0x7fffffff);
    glGetIntegerv(GL_PROJECTION_MATRIX_FLOAT_AS_INT_BITS_OES, colors[0]);
    CHECK(colors[0][0] == 0x3e800000 && glGetError() == GL_NO_ERROR);
}

static void arrays_size_points(void) {
    start();
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, 8, (GLfixed[]){2 * ONE, 4 * ONE}, GL_STATIC_DRAW);
    glPointSizePointerOES(GL_FIXED, 0, NULL);
    glBindBuffer(GL_ARRAY_BUFFER, 0);
    glVertexPointer(2, GL_SHORT, 0, (GLshort[]){1, 1, 6, 6});
    glEnableClientState(GL_POINT_SIZE_ARRAY_OES);
    CHECK(glIsEnabled(GL_POINT_SIZE_ARRAY_OES) && gl_integer(GL_POINT_SIZE_ARRAY_BUFFER_BINDING_OES) == (int)buffer);
    clear(BLUE);
    glDrawArrays(GL_POINTS, 0, 2);
    CHECK(gl_pixel(0, 0) == WHITE && gl_pixel(1, 1) == WHITE && gl_pixel(2, 2) == BLUE);
    CHECK(gl_pixel(3, 3) == BLUE && gl_pixel(4, 4) == WHITE && gl_pixel(7, 7) == WHITE);

    /* A sprite's image starts at its top, and the array's sizes are attenuated. */
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB, 1, 2, 0, GL_RGB, GL_UNSIGNED_BYTE, (GLubyte[]){255, 0, 0, 0, 0, 255, 0});
    glTexParameterx(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameterx(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glTexEnvx(GL_POINT_SPRITE_OES, GL_COORD_REPLACE_OES, GL_TRUE);
    glEnable(GL_TEXTURE_2D);
    glEnable(GL_POINT_SPRITE_OES);
    glPointParameterxv(GL_POINT_DISTANCE_ATTENUATION, (GLfixed[]){4 * ONE, 0, 0});
    clear(BLUE);
    glDrawArrays(GL_POINTS, 1, 1);
    CHECK(gl_pixel(4, 4) == BLUE && gl_pixel(5, 5) == GREEN && gl_pixel(6, 6) == RED && gl_pixel(7, 7) == BLUE);

    glDisableClientState(GL_POINT_SIZE_ARRAY_OES);
    glPointSizex(8 * ONE);
    glDrawArrays(GL_POINTS, 1, 1);
    CHECK(gl_pixel(4, 4) == GREEN && gl_pixel(3, 3) == BLUE && glGetError() == GL_NO_ERROR);
}

static void palettes_expand(void) {
    start();
    glEnable(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    /* Red and green, as each kind of palette stores them on a little-endian machine. */
    static const GLubyte entries[5][8] = {
        {255, 0, 0, 0, 255, 0}, {255, 0, 0, 255, 0, 255, 0, 255}, {0x00, 0xf8, 0xe0, 0x07},
        {0x0f, 0xf0, 0x0f, 0x0f}, {0x01, 0xf8, 0xc1, 0x07},
    };
    CHECK(gl_integer(GL_NUM_COMPRESSED_TEXTURE_FORMATS) == 10);
    for (int n = 0; n < 10; n++) {
        GLenum format = GL_PALETTE4_RGB8_OES + n;
        int palette = (n < 5 ? 16 : 256) * (int[]){3, 4, 2, 2, 2}[n % 5], size = palette + (n < 5 ? 3 : 5);
        GLubyte data[1024 + 5] = {0};
        memcpy(data, entries[n % 5], sizeof *entries);
        /* Two rows of two texels, of which the second is green, and then a green level of one. */
        memcpy(data + palette, n < 5 ? (GLubyte[5]){0x01, 0x00, 0x10} : (GLubyte[5]){0, 1, 0, 0, 1}, 5);
        REFUSED(glCompressedTexImage2D(GL_TEXTURE_2D, -1, format, 2, 2, 0, size - 1, data), GL_INVALID_VALUE);
        REFUSED(glCompressedTexImage2D(GL_TEXTURE_2D, -2, format, 2, 2, 0, size + 1, data), GL_INVALID_VALUE);
        glCompressedTexImage2D(GL_TEXTURE_2D, -1, format, 2, 2, 0, size, data);
        draw_square();
        CHECK(gl_pixel(0, 0) == RED && gl_pixel(7, 0) == GREEN && gl_pixel(7, 7) == RED);
        glViewport(0, 0, 1, 1);
        draw_square();
        glViewport(0, 0, 8, 8);
        CHECK(gl_pixel(0, 0) == GREEN && gl_integer(GL_UNPACK_ALIGNMENT) == 4);
        REFUSED(glCompressedTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 2, 2, format, size, data), GL_INVALID_OPERATION);
        REFUSED(glCopyTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 0, 0, 1, 1), GL_INVALID_OPERATION);
    }

    GLubyte rgb[4] = {0};
    GLenum format = gl_integer(GL_IMPLEMENTATION_COLOR_READ_FORMAT_OES);
    glReadPixels(7, 7, 1, 1, format, gl_integer(GL_IMPLEMENTATION_COLOR_READ_TYPE_OES), rgb);
    CHECK(format == GL_RGB && rgb[0] == 255 && glGetError() == GL_NO_ERROR);
}

static void each_api_refuses_what_only_the_other_has(void) {
    enum { QUADS = 7, TEXTURE_3D = 0x806F, CLAMP = 0x2900, UNSIGNED_INT = 0x1405, ACCUM_BUFFER_BIT = 0x200 };
    void (*shade_model)(GLenum) = (void *)eglGetProcAddress("glShadeModel"), (*load_name)(GLuint);
    load_name = (void *)eglGetProcAddress("glLoadName");
    GLubyte bytes[64] = {0};
    start();
    CHECK(!strstr((const char *)glGetString(GL_EXTENSIONS), "GL_ARB"));
    REFUSED(load_name(1), GL_INVALID_OPERATION);
    REFUSED(shade_model(GL_FLAT), GL_NO_ERROR);
    REFUSED(glDrawArrays(QUADS, 0, 0), GL_INVALID_ENUM);
    REFUSED(glDrawElements(GL_POINTS, 0, UNSIGNED_INT, bytes), GL_INVALID_ENUM);
    REFUSED(glEnable(TEXTURE_3D), GL_INVALID_ENUM);
    REFUSED(glEnable(GL_COLOR_ARRAY), GL_INVALID_ENUM);
    REFUSED(glActiveTexture(GL_TEXTURE0 + gl_integer(GL_MAX_TEXTURE_UNITS)), GL_INVALID_ENUM);
    REFUSED(glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, CLAMP), GL_INVALID_ENUM);
    REFUSED(glTexEnvi(GL_TEXTURE_ENV, GL_SRC0_RGB, GL_TEXTURE1), GL_INVALID_ENUM);
    REFUSED(glMaterialf(GL_FRONT, GL_SHININESS, 1), GL_INVALID_ENUM);
    REFUSED(glBlendFunc(GL_SRC_COLOR, GL_ONE), GL_INVALID_ENUM);
    REFUSED(glClear(ACCUM_BUFFER_BIT), GL_INVALID_VALUE);
    REFUSED(glColorPointer(3, GL_FLOAT, 0, bytes), GL_INVALID_VALUE);
    REFUSED(glColorPointer(4, GL_SHORT, 0, bytes), GL_INVALID_ENUM);
    REFUSED(glReadPixels(0, 0, 1, 1, GL_ALPHA, GL_UNSIGNED_BYTE, bytes), GL_INVALID_OPERATION);
    GLenum paletted = GL_PALETTE4_RGB8_OES;
    REFUSED(glTexImage2D(GL_TEXTURE_2D, 0, paletted, 1, 1, 0, paletted, GL_UNSIGNED_BYTE, bytes), GL_INVALID_VALUE);
    REFUSED(glTexImage2D(GL_TEXTURE_2D, 0, 4, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, bytes), GL_INVALID_VALUE);
    REFUSED(glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 3, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, bytes), GL_INVALID_VALUE);
    REFUSED(glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 1, 1, 0, GL_RGBA, GL_FLOAT, bytes), GL_INVALID_ENUM);
    REFUSED(glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, bytes), GL_INVALID_OPERATION);
    REFUSED(glCopyTexImage2D(GL_TEXTURE_2D, 0, GL_RGB, 0, 0, 2, 2, 0), GL_NO_ERROR);
    REFUSED(glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 1, 1, GL_RGB, GL_UNSIGNED_SHORT_5_6_5, bytes), GL_NO_ERROR);
    REFUSED(glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, bytes), GL_INVALID_OPERATION);

    EGLint value = 0, es_3[] = {EGL_CONTEXT_CLIENT_VERSION, 3, EGL_NONE};
    CHECK(eglQueryContext(egl, context, EGL_CONTEXT_CLIENT_TYPE, &value) && value == EGL_OPENGL_ES_API);
    CHECK(!eglCreateContext(egl, config, EGL_NO_CONTEXT, es_3) && eglGetError() == EGL_BAD_MATCH);
    bind(EGL_NO_SURFACE);
    REFUSED(glClear(GL_COLOR_BUFFER_BIT), GL_INVALID_FRAMEBUFFER_OPERATION_OES);
    CHECK(eglBindAPI(EGL_OPENGL_API));
    CHECK(!eglCreateContext(egl, config, context, NULL) && eglGetError() == EGL_BAD_CONTEXT);
    context = eglCreateContext(egl, config, EGL_NO_CONTEXT, NULL);
    bind(pbuffer);
    CHECK(!strncmp((const char *)glGetString(GL_VERSION), "2.1 ", 4));
    REFUSED(load_name(1), GL_NO_ERROR);
    REFUSED(glLineWidthx(ONE), GL_INVALID_OPERATION);
    REFUSED(glColorPointer(4, GL_FIXED, 0, bytes), GL_INVALID_ENUM);
    REFUSED(glVertexPointer(2, GL_BYTE, 0, bytes), GL_INVALID_ENUM);
    REFUSED(glEnableClientState(GL_POINT_SIZE_ARRAY_OES), GL_INVALID_ENUM);
    REFUSED(glCompressedTexImage2D(GL_TEXTURE_2D, 0, GL_PALETTE4_RGBA4_OES, 1, 1, 0, 33, bytes), GL_INVALID_ENUM);
}

/* The crop rectangle mirrors the texture. Neither the viewport, the matrices nor culling has a say, and all are kept. */
static void a_texture_is_drawn_into_a_framebuffer_object(void) {
    start();
    GLuint framebuffer, renderbuffer;
    ((PFNGLGENFRAMEBUFFERSOESPROC)eglGetProcAddress("glGenFramebuffersOES"))(1, &framebuffer);
    ((PFNGLBINDFRAMEBUFFEROESPROC)eglGetProcAddress("glBindFramebufferOES"))(GL_FRAMEBUFFER_OES, framebuffer);
    ((PFNGLGENRENDERBUFFERSOESPROC)eglGetProcAddress("glGenRenderbuffersOES"))(1, &renderbuffer);
    ((PFNGLBINDRENDERBUFFEROESPROC)eglGetProcAddress("glBindRenderbufferOES"))(GL_RENDERBUFFER_OES, renderbuffer);
    ((PFNGLRENDERBUFFERSTORAGEOESPROC)eglGetProcAddress("glRenderbufferStorageOES"))(
        GL_RENDERBUFFER_OES, GL_RGB565_OES, 16, 16);
    ((PFNGLFRAMEBUFFERRENDERBUFFEROESPROC)eglGetProcAddress("glFramebufferRenderbufferOES"))(
        GL_FRAMEBUFFER_OES, GL_COLOR_ATTACHMENT0_OES, GL_RENDERBUFFER_OES, renderbuffer);
    glClear(GL_COLOR_BUFFER_BIT);

    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB, 2, 1, 0, GL_RGB, GL_UNSIGNED_BYTE, (GLubyte[]){255, 0, 0, 0, 255, 0});
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteriv(GL_TEXTURE_2D, GL_TEXTURE_CROP_RECT_OES, (GLint[]){2, 0, -2, 1});
    glEnable(GL_TEXTURE_2D);
    glEnable(GL_CULL_FACE);
    glCullFace(GL_FRONT_AND_BACK);
    glScalef(3, 3, 3);
    PFNGLDRAWTEXIOESPROC draw_tex = (PFNGLDRAWTEXIOESPROC)eglGetProcAddress("glDrawTexiOES");
    REFUSED(draw_tex(10, 12, 0, 2, 1), GL_NO_ERROR);
    REFUSED(draw_tex(10, 12, 0, 0, 1), GL_INVALID_VALUE);

    GLubyte row[16];
    glReadPixels(9, 12, 4, 1, GL_RGBA, GL_UNSIGNED_BYTE, row);
    CHECK(!memcmp(row, (GLubyte[]){0, 0, 0, 255, 0, 255, 0, 255, 255, 0, 0, 255, 0, 0, 0, 255}, sizeof row));
    CHECK(glIsEnabled(GL_CULL_FACE) && gl_fixed(GL_MODELVIEW_MATRIX) == 3 * ONE);
}

int main(int argc, char **argv) {
    RUN_IF_NAMED(a_texture_is_drawn_into_a_framebuffer_object);
    RUN_IF_NAMED(fixed_point_numbers_draw_and_convert);
    RUN_IF_NAMED(arrays_size_points);
    RUN_IF_NAMED(palettes_expand);
    RUN_IF_NAMED(each_api_refuses_what_only_the_other_has);
    return 2;
}
