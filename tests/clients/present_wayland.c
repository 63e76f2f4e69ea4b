/* EGL windows on Weston, through the stand-in for a real display, display.c. */
#include "check.h"
#include "display.h"
#include "egl.h"
#include "xdg-shell.h"
#include <unistd.h>
#include <wayland-client.h>
#include <wayland-egl.h>

enum { OWN_SIDE = 24 };

static struct wl_display *display;
static struct wl_compositor *compositor;
static struct xdg_wm_base *shell;
static struct wl_surface *native;
static struct xdg_toplevel *toplevel;
static struct wl_egl_window *window;
static EGLSurface surface;
static int width = OWN_SIDE, height = OWN_SIDE;

static void add_global(void *unused, struct wl_registry *registry, uint32_t name, const char *type, uint32_t version) {
    (void)unused, (void)version;
    if (!strcmp(type, wl_compositor_interface.name))
        compositor = wl_registry_bind(registry, name, &wl_compositor_interface, 4);
    if (!strcmp(type, xdg_wm_base_interface.name)) shell = wl_registry_bind(registry, name, &xdg_wm_base_interface, 1);
}

static void suggest_size(void *unused, struct xdg_toplevel *from, int new_width, int new_height, struct wl_array *states) {
    (void)unused, (void)from;
    int is_maximised = 0;
    uint32_t *state;
    wl_array_for_each(state, states) is_maximised |= *state == XDG_TOPLEVEL_STATE_MAXIMIZED;
    width = is_maximised ? new_width : OWN_SIDE;
    height = is_maximised ? new_height : OWN_SIDE;
}

/* Weston disconnects a maximised window whose next picture is of another size. */
static void agree_to_size(void *unused, struct xdg_surface *role, uint32_t serial) {
    (void)unused;
    xdg_surface_ack_configure(role, serial);
    if (window) wl_egl_window_resize(window, width, height, 0, 0);
}

static void start(void) {
    static const struct wl_registry_listener on_registry = {.global = add_global};
    static const struct xdg_surface_listener on_role = {.configure = agree_to_size};
    static const struct xdg_toplevel_listener on_toplevel = {.configure = suggest_size};
    CHECK(display = wl_display_connect(NULL));
    wl_registry_add_listener(wl_display_get_registry(display), &on_registry, NULL);
    wl_display_roundtrip(display);
    native = wl_compositor_create_surface(compositor);
    struct xdg_surface *role = xdg_wm_base_get_xdg_surface(shell, native);
    xdg_surface_add_listener(role, &on_role, NULL);
    toplevel = xdg_surface_get_toplevel(role);
    xdg_toplevel_add_listener(toplevel, &on_toplevel, NULL);
    wl_surface_commit(native);
    wl_display_roundtrip(display);

    start_egl(EGL_PLATFORM_WAYLAND_KHR, display, EGL_WINDOW_BIT);
    window = wl_egl_window_create(native, width, height);
    surface = eglCreatePlatformWindowSurface(egl, config, window, NULL);
    bind(surface);
}

static void swap(void) {
    clear(GREEN);
    CHECK(eglSwapBuffers(egl, surface) && glGetError() == GL_NO_ERROR);
}

/* It never sets the viewport, which would be a hint that the size has changed. */
static void a_window_is_maximised_and_back(void) {
    start();
    for (int change = 1; change <= 10; change++) {
        swap();
        CHECK(monitor.presents == change);
        int is_maximised = change % 2;
        is_maximised ? xdg_toplevel_set_maximized(toplevel) : xdg_toplevel_unset_maximized(toplevel);
        while ((width != OWN_SIDE) != is_maximised) CHECK(wl_display_dispatch(display) >= 0);
    }
    swap();
    CHECK(wl_display_roundtrip(display) >= 0 && surface_value(surface, EGL_WIDTH) == OWN_SIDE);
}

static void a_lost_surface_costs_no_frame(void) {
    start();
    swap();
    monitor.surface_is_lost = 1;
    swap();
    CHECK(wl_display_roundtrip(display) >= 0 && monitor.presents == 2 && monitor.swapchains_made == 2);
}

static void a_refused_window_is_asked_again(void) {
    monitor.refuses = 1;
    start();
    for (int frame = 0; frame < 10; frame++) swap();
    CHECK(!monitor.presents);
    monitor.refuses = 0;
    for (int frame = 0; frame < 1000 && !monitor.presents; frame++) swap();
    CHECK(monitor.presents);
}

static void the_swapchain_goes_before_the_window(void) {
    start();
    swap();
    CHECK(eglDestroySurface(egl, surface) && !monitor.swapchains_alive);

    surface = eglCreatePlatformWindowSurface(egl, config, window, NULL);
    bind(surface);
    swap();
    wl_egl_window_destroy(window);
    CHECK(monitor.swapchains_made == 2 && !monitor.swapchains_alive);
    wl_surface_destroy(native);
    CHECK(!eglSwapBuffers(egl, surface) && eglGetError() == EGL_BAD_NATIVE_WINDOW);
    CHECK(eglReleaseThread() && eglTerminate(egl));
}

static void the_adapter_is_one_that_can_present(void) {
    monitor.has_headless_gpu = 1;
    start();
    CHECK(strstr((const char *)glGetString(GL_RENDERER), "Wired GPU"));
    swap();
    CHECK(monitor.presents == 1);
}

int main(int argc, char **argv) {
    /* A deadlock fails the test, instead of holding up the rest. */
    alarm(120);
    RUN_IF_NAMED(a_window_is_maximised_and_back);
    RUN_IF_NAMED(a_lost_surface_costs_no_frame);
    RUN_IF_NAMED(a_refused_window_is_asked_again);
    RUN_IF_NAMED(the_swapchain_goes_before_the_window);
    RUN_IF_NAMED(the_adapter_is_one_that_can_present);
    return 2;
}
