/* What a compositor uses: GLX_EXT_texture_from_pixmap, GLX_MESA_copy_sub_buffer and GLX_SGIX_fbconfig. */
#define GL_GLEXT_PROTOTYPES
#include "check.h"
#include "glx.h"
#include "xvfb.h"

#define FUNCTION(type, name) ((type)glXGetProcAddress((const GLubyte *)#name))
#define bind_tex_image FUNCTION(PFNGLXBINDTEXIMAGEEXTPROC, glXBindTexImageEXT)
#define release_tex_image FUNCTION(PFNGLXRELEASETEXIMAGEEXTPROC, glXReleaseTexImageEXT)
#define copy_sub_buffer FUNCTION(PFNGLXCOPYSUBBUFFERMESAPROC, glXCopySubBufferMESA)

enum { WIDTH = 5, HEIGHT = 4, BAD_PIXMAP = 3 };

static GLXFBConfig config;
static GLXContext context;

static void start(int depth) {
    start_server(depth, server_options());
    open_display();
    CHECK(strstr(glXQueryExtensionsString(display, 0), "GLX_EXT_texture_from_pixmap"));
    config = choose(False, GLX_BIND_TO_TEXTURE_RGBA_EXT, True);
    context = new_context(config, NULL);
    bind(new_pbuffer(config, 8), context);
}

static void fill(Pixmap pixmap, unsigned long pixel, int top, int rows) {
    GC gc = XCreateGC(display, pixmap, GCForeground, &(XGCValues){.foreground = pixel});
    XFillRectangle(display, pixmap, gc, 0, top, WIDTH, rows);
    XFreeGC(display, gc);
}

static Pixmap two_colours(int depth, unsigned long top, unsigned long bottom) {
    Pixmap pixmap = XCreatePixmap(display, DefaultRootWindow(display), WIDTH, HEIGHT, depth);
    fill(pixmap, top, 0, HEIGHT / 2);
    fill(pixmap, bottom, HEIGHT / 2, HEIGHT / 2);
    return pixmap;
}

static GLXPixmap wrap(Pixmap pixmap, int format, int target) {
    int attributes[] = {GLX_TEXTURE_FORMAT_EXT, format, GLX_TEXTURE_TARGET_EXT, target, None};
    return glXCreatePixmap(display, config, pixmap, attributes);
}

/* The last texel of a row, as 0xAARRGGBB. */
static unsigned texel(GLenum target, int row) {
    unsigned texels[HEIGHT][WIDTH] = {{0}};
    glGetTexImage(target, 0, GL_BGRA, GL_UNSIGNED_INT_8_8_8_8_REV, texels);
    return texels[row][WIDTH - 1];
}

static int drawable_value(GLXDrawable drawable, int name) {
    unsigned value = ~0u;
    glXQueryDrawable(display, drawable, name, &value);
    return value;
}

static void pixmaps_of_every_depth_become_textures(void) {
    static const struct {
        int depth;
        unsigned long red, blue;
    } screens[] = {{16, 0xf800, 0x1f}, {24, RED, BLUE}, {30, 0x3ff00000, 0x3ff}};
    for (int i = 0; i < 3; i++) {
        start(screens[i].depth);
        int is_inverted = False;
        CHECK(!glXGetFBConfigAttrib(display, config, GLX_Y_INVERTED_EXT, &is_inverted) && is_inverted);
        Pixmap pixmap = two_colours(screens[i].depth, screens[i].red, screens[i].blue);
        bind_tex_image(display, wrap(pixmap, GLX_TEXTURE_FORMAT_RGBA_EXT, GLX_TEXTURE_2D_EXT), GLX_FRONT_EXT, NULL);
        CHECK(texel(GL_TEXTURE_2D, 0) == 0xffff0000 && texel(GL_TEXTURE_2D, HEIGHT - 1) == 0xff0000ff);
        CHECK(!take_error() && glGetError() == GL_NO_ERROR);
        XCloseDisplay(display);
        wait_for_server_to_end();
    }
}

static void the_format_and_the_target_are_the_pixmaps(void) {
    start(24);
    Pixmap pixmap = two_colours(32, 0x80402010, 0);
    GLXPixmap with_alpha = wrap(pixmap, GLX_TEXTURE_FORMAT_RGBA_EXT, GLX_TEXTURE_RECTANGLE_EXT);
    GLXPixmap opaque = wrap(pixmap, GLX_TEXTURE_FORMAT_RGB_EXT, GLX_TEXTURE_2D_EXT);
    CHECK(drawable_value(with_alpha, GLX_TEXTURE_TARGET_EXT) == GLX_TEXTURE_RECTANGLE_EXT);
    CHECK(drawable_value(opaque, GLX_TEXTURE_FORMAT_EXT) == GLX_TEXTURE_FORMAT_RGB_EXT);
    CHECK(drawable_value(opaque, GLX_MIPMAP_TEXTURE_EXT) == False);

    /* None of this bears on binding. */
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 100);
    glPixelTransferf(GL_RED_SCALE, 0);
    glNewList(1, GL_COMPILE);
    bind_tex_image(display, with_alpha, GLX_FRONT_EXT, NULL);
    bind_tex_image(display, opaque, GLX_FRONT_EXT, NULL);
    glEndList();
    glPixelTransferf(GL_RED_SCALE, 1);
    CHECK(texel(GL_TEXTURE_RECTANGLE, 0) == 0x80402010 && texel(GL_TEXTURE_2D, 0) == 0xff402010);

    Pixmap row = XCreatePixmap(display, pixmap, WIDTH, 1, 24);
    fill(row, GREEN, 0, 1);
    bind_tex_image(display, wrap(row, GLX_TEXTURE_FORMAT_RGB_EXT, GLX_TEXTURE_1D_EXT), GLX_FRONT_EXT, NULL);
    CHECK(texel(GL_TEXTURE_1D, 0) == 0xff00ff00 && !take_error());
}

static void draw_textured(float left, float right) {
    glTexCoord2f(0.5, 0.1);
    glRectf(left, -1, right, 1);
}

static void each_binding_takes_the_pixmap_as_it_is_then(void) {
    start(24);
    Pixmap pixmap = two_colours(24, RED, BLUE);
    int attributes[] = {GLX_TEXTURE_FORMAT_EXT, GLX_TEXTURE_FORMAT_RGB_EXT, GLX_MIPMAP_TEXTURE_EXT, True, None};
    GLXPixmap wrapped = glXCreatePixmap(display, config, pixmap, attributes);
    CHECK(drawable_value(wrapped, GLX_TEXTURE_TARGET_EXT) == GLX_TEXTURE_2D_EXT);
    CHECK(drawable_value(wrapped, GLX_MIPMAP_TEXTURE_EXT) == True);
    glEnable(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    XGrabServer(display);
    bind_tex_image(display, wrapped, GLX_FRONT_EXT, NULL);
    draw_textured(-1, 0);
    release_tex_image(display, wrapped, GLX_FRONT_EXT);
    fill(pixmap, GREEN, 0, HEIGHT);
    bind_tex_image(display, wrapped, GLX_FRONT_EXT, NULL);
    draw_textured(0, 1);
    XUngrabServer(display);
    CHECK(gl_pixel(0, 0) == RED && gl_pixel(7, 0) == GREEN);

    unsigned smallest = 0;
    glGenerateMipmapEXT(GL_TEXTURE_2D);
    glGetTexImage(GL_TEXTURE_2D, 2, GL_BGRA, GL_UNSIGNED_INT_8_8_8_8_REV, &smallest);
    CHECK(smallest == 0xff00ff00);

    /* What OpenGL has drawn in the pixmap counts too, without a flush. */
    glDisable(GL_TEXTURE_2D);
    bind(wrapped, context);
    glViewport(0, 0, WIDTH, HEIGHT);
    draw_red_over_blue();
    bind_tex_image(display, wrapped, GLX_FRONT_EXT, NULL);
    CHECK(texel(GL_TEXTURE_2D, 0) == 0xffff0000 && texel(GL_TEXTURE_2D, HEIGHT - 1) == 0xff0000ff && !take_error());
}

static void mistakes_are_x_errors(void) {
    start(24);
    Pixmap pixmap = two_colours(24, RED, BLUE);
    CHECK(!wrap(pixmap, GL_RGBA, GLX_TEXTURE_2D_EXT) && take_error() == BadValue);
    CHECK(!wrap(pixmap, GLX_TEXTURE_FORMAT_RGB_EXT, GL_TEXTURE_2D) && take_error() == BadValue);
    CHECK(!wrap(pixmap, GLX_TEXTURE_FORMAT_RGB_EXT, GLX_TEXTURE_1D_EXT) && take_error() == BadValue);

    GLXPixmap plain = glXCreatePixmap(display, config, pixmap, NULL);
    bind_tex_image(display, plain, GLX_FRONT_EXT, NULL);
    CHECK(take_error() == BadMatch);
    release_tex_image(display, plain, GLX_FRONT_EXT);
    CHECK(take_error() == BadMatch);
    bind_tex_image(display, glXGetCurrentDrawable(), GLX_FRONT_EXT, NULL);
    CHECK(take_error() == glx_error((enum GlxError)BAD_PIXMAP));

    GLXPixmap wrapped = wrap(pixmap, GLX_TEXTURE_FORMAT_RGB_EXT, GLX_TEXTURE_2D_EXT);
    bind_tex_image(display, wrapped, GLX_BACK_EXT, NULL);
    CHECK(take_error() == BadValue);

    /* A pixmap that has gone leaves the texture as it was. */
    bind_tex_image(display, wrapped, GLX_FRONT_EXT, NULL);
    XFreePixmap(display, pixmap);
    bind_tex_image(display, wrapped, GLX_FRONT_EXT, NULL);
    CHECK(texel(GL_TEXTURE_2D, 0) == 0xffff0000);
    CHECK(glXMakeCurrent(display, None, NULL));
    bind_tex_image(display, plain, GLX_FRONT_EXT, NULL);
    XSync(display, False);
    CHECK(!take_error());
}

static void part_of_the_back_buffer_is_shown(void) {
    start(24);
    CHECK(strstr(glXQueryExtensionsString(display, 0), "GLX_MESA_copy_sub_buffer"));
    Window window = open_window((int[]){GLX_RGBA, GLX_DOUBLEBUFFER, None});
    clear(RED);
    glXSwapBuffers(display, window);
    clear(GREEN);
    glEnable(GL_SCISSOR_TEST);
    glScissor(0, 0, 0, 0);
    copy_sub_buffer(display, window, 4, 0, 8, 8);
    copy_sub_buffer(display, window, 30, 30, 100, 100);
    glXWaitGL();
    CHECK(x_pixel(window, 4, 31) == GREEN && x_pixel(window, 11, 24) == GREEN && x_pixel(window, 31, 0) == GREEN);
    CHECK(x_pixel(window, 3, 31) == RED && x_pixel(window, 11, 23) == RED && gl_pixel(20, 20) == GREEN);
}

static void sgix_objects_work_with_glx_functions(void) {
    start_server(24, "");
    open_display();
    CHECK(strstr(glXQueryExtensionsString(display, 0), "GLX_SGIX_fbconfig"));
    PFNGLXCHOOSEFBCONFIGSGIXPROC choose_sgix = FUNCTION(PFNGLXCHOOSEFBCONFIGSGIXPROC, glXChooseFBConfigSGIX);
    int count = 0, stencil_bits = 0;
    config = choose_sgix(display, 0, (int[]){GLX_STENCIL_SIZE, 1, GLX_DOUBLEBUFFER, False, None}, &count)[0];
    CHECK(!glXGetFBConfigAttrib(display, config, GLX_STENCIL_SIZE, &stencil_bits) && stencil_bits == 8);
    XVisualInfo *visual = FUNCTION(PFNGLXGETVISUALFROMFBCONFIGSGIXPROC, glXGetVisualFromFBConfigSGIX)(display, config);
    CHECK(FUNCTION(PFNGLXGETFBCONFIGFROMVISUALSGIXPROC, glXGetFBConfigFromVisualSGIX)(display, visual) == config);

    Pixmap pixmap = two_colours(24, RED, BLUE);
    GLXPixmap wrapped =
        FUNCTION(PFNGLXCREATEGLXPIXMAPWITHCONFIGSGIXPROC, glXCreateGLXPixmapWithConfigSGIX)(display, config, pixmap);
    context = FUNCTION(PFNGLXCREATECONTEXTWITHCONFIGSGIXPROC, glXCreateContextWithConfigSGIX)(
        display, config, GLX_RGBA_TYPE_SGIX, NULL, True);
    CHECK(drawable_value(wrapped, GLX_WIDTH) == WIDTH);
    bind(wrapped, context);
    CHECK(gl_pixel(0, 0) == BLUE && gl_integer(GL_STENCIL_BITS) == 8 && !take_error());

    int all = 0;
    CHECK(choose_sgix(display, 0, NULL, &count) && glXGetFBConfigs(display, 0, &all) && count == all);
}

int main(int argc, char **argv) {
    /* A hang is a failure too. */
    alarm(120);
    RUN_IF_NAMED(pixmaps_of_every_depth_become_textures);
    RUN_IF_NAMED(the_format_and_the_target_are_the_pixmaps);
    RUN_IF_NAMED(each_binding_takes_the_pixmap_as_it_is_then);
    RUN_IF_NAMED(mistakes_are_x_errors);
    RUN_IF_NAMED(part_of_the_back_buffer_is_shown);
    RUN_IF_NAMED(sgix_objects_work_with_glx_functions);
    return 2;
}
