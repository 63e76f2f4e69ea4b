/* A half-transparent red that fills a Wayland window, which Weston saves in the working directory. The argument says
 * how the window is made: with `alpha`, with alpha and `EGL_PRESENT_OPAQUE_EXT`, or with `no_alpha`. */
#include "check.h"
#include "egl.h"
#include "wayland.h"
#include <wayland-egl.h>

/* A second surface of opaque blue lies under the red one. */
static struct wl_subcompositor *subcompositor;

static void find_subcompositor(void *unused, struct wl_registry *registry, uint32_t name, const char *type, uint32_t version) {
    (void)unused, (void)version;
    if (!strcmp(type, wl_subcompositor_interface.name))
        subcompositor = wl_registry_bind(registry, name, &wl_subcompositor_interface, 1);
}

static void fill(struct wl_surface *native, int alpha_bits, int opaque, float red, float blue, float alpha) {
    EGLint count = 0;
    CHECK(eglChooseConfig(egl, (EGLint[]){EGL_ALPHA_SIZE, alpha_bits, EGL_NONE}, &config, 1, &count) && count == 1);
    context = eglCreateContext(egl, config, EGL_NO_CONTEXT, NULL);
    EGLAttrib attributes[] = {EGL_PRESENT_OPAQUE_EXT, opaque, EGL_NONE};
    EGLSurface surface = eglCreatePlatformWindowSurface(egl, config, wl_egl_window_create(native, 64, 48), attributes);
    bind(surface);
    glClearColor(red, 0, blue, alpha);
    glClear(GL_COLOR_BUFFER_BIT);
    CHECK(eglSwapBuffers(egl, surface) && eglWaitClient());
}

int main(int argc, char **argv) {
    CHECK(argc == 2);
    struct wl_surface *below = open_surface(), *above = wl_compositor_create_surface(compositor);
    static const struct wl_registry_listener on_registry = {.global = find_subcompositor};
    wl_registry_add_listener(wl_display_get_registry(display), &on_registry, NULL);
    wl_display_roundtrip(display);
    wl_subcompositor_get_subsurface(subcompositor, above, below);

    start_egl(EGL_PLATFORM_WAYLAND_KHR, display, EGL_WINDOW_BIT);
    CHECK(strstr(eglQueryString(egl, EGL_EXTENSIONS), "EGL_EXT_present_opaque"));
    fill(above, strcmp(argv[1], "no_alpha") ? 8 : 0, !strcmp(argv[1], "EGL_PRESENT_OPAQUE_EXT"), 0.4, 0, 0.4);
    fill(below, 0, EGL_FALSE, 0, 1, 1);
    wl_display_roundtrip(display);
    CHECK(system("weston-screenshooter") == 0);
    CHECK(eglReleaseThread() && eglTerminate(egl));
}
