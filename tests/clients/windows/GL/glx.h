/* The few X and GLX calls of the benchmark's scenes, on Win32, so that one source draws on both systems. */
#include <getopt.h>

#include "../window.h"

typedef char Display;
typedef HDC Window;
typedef int GLXContext;
typedef struct { int depth, visual; } XVisualInfo;
typedef struct { int colormap; } XSetWindowAttributes;

#define XOpenDisplay(name) &(Display){0}
#define DefaultRootWindow(display) NULL
#define glXChooseVisual(...) &(XVisualInfo){0}
#define XCreateColormap(...) 0
#define XCreateWindow(display, parent, x, y, width, height, ...) usual_window(width, height)
#define XMapWindow(...)
#define XSync(...)
#define glXCreateContext(...) 0
#define glXMakeCurrent(display, window, context) new_current_context(window)
/* Only the first frame is saved. The scenes' own end has the same `glFinish`. */
#define glXSwapBuffers(display, window) exit(!SwapBuffers(window) || (glFinish(), glGetError()) != GL_NO_ERROR)
