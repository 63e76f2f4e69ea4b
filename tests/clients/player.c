/* A game that changes the display mode and the gamma, on a screen of 1920x1080. */
#include "check.h"
#include "glx.h"
#include "xvfb.h"
#include <X11/extensions/XInput2.h>
#include <X11/extensions/XTest.h>
#include <X11/extensions/Xrandr.h>
#include <X11/extensions/xf86vmode.h>
#include <X11/keysym.h>
#include <xcb/xcb.h>

enum { WIDTH = 640, HEIGHT = 480, SCREEN_WIDTH = 1920, SCREEN_HEIGHT = 1080, GREY = 0x404040, LIGHTER = 0x808080 };

static Window root, window;

static void start(void) {
    start_server(24, "-screen 0 1920x1080x24");
    open_display();
    root = DefaultRootWindow(display);
}

static Window create_window(Window parent, XVisualInfo *visual, int colors) {
    XSetWindowAttributes attributes = {
        .colormap = XCreateColormap(display, root, visual->visual, colors),
        .override_redirect = True,
        .event_mask = ButtonPressMask | PointerMotionMask | KeyPressMask | KeyReleaseMask | StructureNotifyMask,
    };
    Window created = XCreateWindow(display, parent, 0, 0, WIDTH, HEIGHT, 0, 24, InputOutput, visual->visual,
                                   CWColormap | CWOverrideRedirect | CWEventMask, &attributes);
    XMapWindow(display, created);
    return created;
}

/* SDL 1.2 draws in a window inside another. */
static void open_game(int is_nested) {
    XVisualInfo *visual = glXChooseVisual(display, 0, (int[]){GLX_RGBA, GLX_DOUBLEBUFFER, None});
    window = create_window(is_nested ? create_window(root, visual, AllocNone) : root, visual, AllocNone);
    bind(window, glXCreateContext(display, visual, NULL, True));
    glOrtho(0, WIDTH, HEIGHT, 0, -1, 1);
}

static void swap(void) {
    glXSwapBuffers(display, window);
    glXWaitGL();
}

/* XCB by itself is told the truth. */
static int really_has_size(Window asked, int width, int height) {
    XSync(display, False);
    xcb_connection_t *xcb = xcb_connect(NULL, NULL);
    xcb_get_geometry_reply_t *geometry = xcb_get_geometry_reply(xcb, xcb_get_geometry(xcb, asked), NULL);
    xcb_disconnect(xcb);
    return geometry->width == width && geometry->height == height;
}

static int seems_to_have_size(Window asked, int width, int height) {
    XWindowAttributes attributes;
    return XGetWindowAttributes(display, asked, &attributes) && attributes.width == width && attributes.height == height;
}

static XEvent next_event(int type) {
    for (XEvent event;;) {
        XNextEvent(display, &event);
        if (event.type == ConfigureNotify) CHECK(event.xconfigure.width == WIDTH && event.xconfigure.height == HEIGHT);
        if (event.type == type) return event;
    }
}

/* The picture has to fill the part of the screen that AREA gives, and the game must not notice. */
static void check_enlarged(void) {
    int left, top, width, height;
    CHECK(sscanf(getenv("AREA"), "%d %d %d %d", &left, &top, &width, &height) == 4);
    GLint viewport[4];
    glGetIntegerv(GL_VIEWPORT, viewport);
    CHECK(viewport[2] == WIDTH && viewport[3] == HEIGHT && seems_to_have_size(window, WIDTH, HEIGHT));

    clear(BLUE);
    glColor3f(1, 0, 0);
    glRectf(0, 0, WIDTH / 2, HEIGHT / 2);
    /* It misses the centres of the game's pixels. */
    glRectf(400.55, 0, 401.45, HEIGHT);
    CHECK(gl_pixel(WIDTH / 2 - 1, HEIGHT - 1) == RED && gl_pixel(WIDTH / 2, HEIGHT - 1) == BLUE);
    swap();
    int right = left + width - 1, bottom = top + height - 1, middle = left + width / 2;
    CHECK(x_pixel(root, left, top) == RED && x_pixel(root, right, bottom) == BLUE);
    CHECK(x_pixel(root, middle - 1, top + height / 2 - 1) == RED && x_pixel(root, middle, top + height / 2) == BLUE);
    CHECK(!left || (x_pixel(root, left - 1, top) == 0 && x_pixel(root, right + 1, top) == 0));
    CHECK(!top || (x_pixel(root, left, top - 1) == 0 && x_pixel(root, left, bottom + 1) == 0));
    int shows_sliver = x_pixel(root, left + 401 * width / WIDTH, top) != BLUE;
    CHECK(shows_sliver == !getenv("AFTERGLOW_SHARP"));

    XTestFakeMotionEvent(display, 0, left + width / 4, top + height * 3 / 4, 0);
    XTestFakeButtonEvent(display, 1, True, 0);
    XTestFakeButtonEvent(display, 1, False, 0);
    XButtonEvent click = next_event(ButtonPress).xbutton;
    CHECK(click.x == WIDTH / 4 && click.y == HEIGHT * 3 / 4 && click.x_root == click.x);

    XWarpPointer(display, None, window, 0, 0, 0, 0, 321, 239);
    XMotionEvent motion = next_event(MotionNotify).xmotion;
    CHECK(motion.x == 321 && motion.y == 239);
    int x, y, unused;
    CHECK(XQueryPointer(display, window, &(Window){0}, &(Window){0}, &unused, &unused, &x, &y, &(unsigned){0}));
    CHECK(x == 321 && y == 239);

    unsigned char mask[XIMaskLen(XI_Motion)] = {0};
    XISetMask(mask, XI_Motion);
    CHECK(XIQueryVersion(display, &(int){2}, &(int){0}) == Success);
    XISelectEvents(display, window, &(XIEventMask){XIAllMasterDevices, sizeof mask, mask}, 1);
    XTestFakeMotionEvent(display, 0, right, bottom, 0);
    XEvent event = next_event(GenericEvent);
    CHECK(XGetEventData(display, &event.xcookie));
    XIDeviceEvent *device = event.xcookie.data;
    CHECK(device->event_x == WIDTH - 1 && device->event_y == HEIGHT - 1);
    CHECK(really_has_size(root, SCREEN_WIDTH, SCREEN_HEIGHT) && !take_error());
}

static void check_restored(void) {
    swap();
    CHECK(really_has_size(window, WIDTH, HEIGHT) && seems_to_have_size(root, SCREEN_WIDTH, SCREEN_HEIGHT));
}

static RRMode randr_mode(unsigned width, unsigned height) {
    XRRScreenResources *resources = XRRGetScreenResources(display, root);
    XRROutputInfo *output = XRRGetOutputInfo(display, resources, resources->outputs[0]);
    for (XRRModeInfo *mode = resources->modes; mode < resources->modes + resources->nmode; mode++)
        for (int nth = 0; nth < output->nmode; nth++)
            if (output->modes[nth] == mode->id && mode->width == width && mode->height == height) return mode->id;
    return None;
}

/* As SDL 2 does it. */
static void set_randr_mode(int width, int height) {
    RRMode mode = randr_mode(width, height);
    XRRScreenResources *resources = XRRGetScreenResourcesCurrent(display, root);
    RRCrtc crtc = resources->crtcs[0];
    CHECK(mode && XRRGetCrtcInfo(display, resources, crtc)->mode != mode);
    XGrabServer(display);
    CHECK(XRRSetCrtcConfig(display, resources, crtc, CurrentTime, 0, 0, None, RR_Rotate_0, NULL, 0) == Success);
    XRRSetScreenSize(display, root, width, height, 100, 100);
    CHECK(XRRSetCrtcConfig(display, resources, crtc, CurrentTime, 0, 0, mode, RR_Rotate_0, resources->outputs, 1) == Success);
    XUngrabServer(display);
    XRRCrtcInfo *now = XRRGetCrtcInfo(display, resources, crtc);
    CHECK(now->mode == mode && (int)now->width == width && seems_to_have_size(root, width, height));
}

static void randr_changes_the_mode(void) {
    start();
    CHECK(!randr_mode(2560, 1440));
    set_randr_mode(WIDTH, HEIGHT);
    open_game(0);
    check_enlarged();
    set_randr_mode(SCREEN_WIDTH, SCREEN_HEIGHT);
    check_restored();
}

static void old_randr_changes_the_size(void) {
    start();
    XRRScreenConfiguration *config = XRRGetScreenInfo(display, root);
    int count, wanted = 0, rates;
    XRRScreenSize *sizes = XRRConfigSizes(config, &count);
    while (sizes[wanted].width != WIDTH || sizes[wanted].height != HEIGHT) CHECK(++wanted < count);
    CHECK(*XRRConfigRates(config, wanted, &rates) == 60 && rates == 1);
    CHECK(XRRSetScreenConfig(display, config, root, wanted, RR_Rotate_0, CurrentTime) == Success);
    CHECK(XRRConfigCurrentConfiguration(XRRGetScreenInfo(display, root), &(Rotation){0}) == wanted);
    open_game(1);
    /* Wine confines the pointer to an unseen window of the mode's size. */
    Window fence = XCreateWindow(display, root, 0, 0, 1, 1, 0, 0, InputOnly, CopyFromParent, 0, NULL);
    XResizeWindow(display, fence, WIDTH, HEIGHT);
    XMapWindow(display, fence);
    XLowerWindow(display, fence);
    CHECK(XGrabPointer(display, window, True, 0, GrabModeAsync, GrabModeAsync, fence, None, CurrentTime) == GrabSuccess);
    check_enlarged();
    CHECK(XRRSetScreenConfig(display, config, root, 0, RR_Rotate_0, CurrentTime) == Success);
    check_restored();
}

/* As Quake III does it. */
static void vidmode_changes_the_mode(void) {
    start();
    XF86VidModeModeInfo **modes;
    int major, minor, count, wanted = 0;
    CHECK(XF86VidModeQueryVersion(display, &major, &minor) && major == 2);
    CHECK(XF86VidModeGetAllModeLines(display, 0, &count, &modes) && modes[0]->hdisplay == SCREEN_WIDTH);
    while (modes[wanted]->hdisplay != WIDTH || modes[wanted]->vdisplay != HEIGHT) CHECK(++wanted < count);
    XF86VidModeSwitchToMode(display, 0, modes[wanted]);
    XF86VidModeSetViewPort(display, 0, 0, 0);
    XF86VidModeModeLine line;
    CHECK(XF86VidModeGetModeLine(display, 0, &(int){0}, &line) && line.hdisplay == WIDTH);
    open_game(0);
    check_enlarged();
    XF86VidModeSwitchToMode(display, 0, modes[0]);
    check_restored();
}

static void only_real_modes_are_listed(void) {
    start();
    CHECK(randr_mode(SCREEN_WIDTH, SCREEN_HEIGHT) && !randr_mode(WIDTH, HEIGHT));
}

static void a_window_is_scaled(void) {
    start();
    open_game(0);
    check_enlarged();
    XResizeWindow(display, window, 300, 200);
    CHECK(really_has_size(window, 600, 400) && seems_to_have_size(window, 300, 200));
}

/* What the window shows for a grey. The game's own buffer keeps it. */
static int shown_grey(void) {
    clear(GREY);
    swap();
    CHECK(gl_pixel(0, 0) == GREY);
    return x_pixel(window, 5, 5);
}

/* Doubles red, leaves green, and takes blue away. */
static void fill_ramp(unsigned short *red, unsigned short *green, unsigned short *blue) {
    for (int level = 0; level < 256; level++) {
        red[level] = level < 128 ? level * 2 * 257 : 0xffff;
        green[level] = level << 8;
        blue[level] = 0;
    }
}

/* Prints what each of the three calls makes of a grey. */
static void ramps_are_set(void) {
    start();
    open_game(0);
    XF86VidModeSetGamma(display, 0, &(XF86VidModeGamma){2, 2, 2});
    XF86VidModeGamma gamma;
    CHECK(XF86VidModeGetGamma(display, 0, &gamma) && gamma.green == 2);
    printf("%06x ", shown_grey());

    unsigned short ramp[3][256], read[3][256];
    int size;
    fill_ramp(ramp[0], ramp[1], ramp[2]);
    CHECK(XF86VidModeGetGammaRampSize(display, 0, &size) && size == 256);
    XF86VidModeSetGammaRamp(display, 0, size, ramp[0], ramp[1], ramp[2]);
    CHECK(XF86VidModeGetGammaRamp(display, 0, size, read[0], read[1], read[2]) && !memcmp(ramp, read, sizeof ramp));
    printf("%06x ", shown_grey());

    if (getenv("AFTERGLOW_GAME_GAMMA")) return;
    RRCrtc crtc = XRRGetScreenResources(display, root)->crtcs[0];
    XRRCrtcGamma *of_crtc = XRRGetCrtcGamma(display, crtc);
    CHECK(XRRGetCrtcGammaSize(display, crtc) == 256 && of_crtc->size == 256);
    fill_ramp(of_crtc->blue, of_crtc->green, of_crtc->red);
    XRRSetCrtcGamma(display, crtc, of_crtc);
    XFlush(display);
    printf("%06x", shown_grey());
}

/* Prints what a grey is shown as before the colormap is filled, and after. */
static void a_colormap_is_filled(void) {
    open_display();
    root = DefaultRootWindow(display);
    GLXFBConfig config = choose(True, GLX_X_VISUAL_TYPE, GLX_DIRECT_COLOR);
    window = create_window(root, glXGetVisualFromFBConfig(display, config), AllocAll);
    bind(window, new_context(config, NULL));
    printf("%06x ", shown_grey());

    unsigned short ramp[3][256];
    fill_ramp(ramp[0], ramp[1], ramp[2]);
    XWindowAttributes attributes;
    XGetWindowAttributes(display, window, &attributes);
    for (int level = 0; level < 256; level++) {
        XColor color = {level * 0x010101, ramp[0][level], ramp[1][level], ramp[2][level], DoRed | DoGreen | DoBlue, 0};
        XStoreColor(display, attributes.colormap, &color);
    }
    printf("%06x", shown_grey());
}

/* Presses a key with Ctrl and Shift, and waits until the game has heard of it. */
static void press(KeySym symbol) {
    KeySym keys[] = {XK_Control_L, XK_Shift_L, symbol};
    for (int step = 0; step < 6; step++)
        XTestFakeKeyEvent(display, XKeysymToKeycode(display, keys[step < 3 ? step : 5 - step]), step < 3, 10);
    for (int released = 0; released < 3; released++) next_event(KeyRelease);
}

/* Prints whether each corner has the HUD, in rows from the top: at first, and after each of four keys. */
static void keys_are_pressed(void) {
    start();
    open_game(0);
    XSetInputFocus(display, window, RevertToNone, CurrentTime);
    KeySym keys[] = {NoSymbol, XK_F12, XK_F11, XK_F12, XK_h};
    for (int nth = 0; nth < 5; nth++) {
        if (keys[nth]) press(keys[nth]);
        shown_grey();
        for (int corner = 0; corner < 4; corner++)
            printf("%d", x_pixel(window, corner & 1 ? WIDTH - 20 : 20, corner & 2 ? HEIGHT - 20 : 20) != GREY);
        printf(" ");
    }
}

static GLXContext ask_for(int major, int minor) {
    PFNGLXCREATECONTEXTATTRIBSARBPROC create = (void *)glXGetProcAddress((const GLubyte *)"glXCreateContextAttribsARB");
    int attributes[] = {GLX_CONTEXT_MAJOR_VERSION_ARB, major, GLX_CONTEXT_MINOR_VERSION_ARB, minor, None};
    return create(display, choose(True, GLX_RED_SIZE, 8), NULL, True, attributes);
}

static void opengl_3_is_needed(void) {
    start();
    CHECK(!ask_for(3, 3));
}

static void opengl_3_is_only_tried(void) {
    start();
    CHECK(!ask_for(3, 3) && !ask_for(3, 0) && ask_for(2, 1));
}

int main(int argc, char **argv) {
    RUN_IF_NAMED(randr_changes_the_mode);
    RUN_IF_NAMED(old_randr_changes_the_size);
    RUN_IF_NAMED(vidmode_changes_the_mode);
    RUN_IF_NAMED(only_real_modes_are_listed);
    RUN_IF_NAMED(a_window_is_scaled);
    RUN_IF_NAMED(ramps_are_set);
    RUN_IF_NAMED(a_colormap_is_filled);
    RUN_IF_NAMED(keys_are_pressed);
    RUN_IF_NAMED(opengl_3_is_needed);
    RUN_IF_NAMED(opengl_3_is_only_tried);
    return 2;
}
