/* Contexts on the page's canvas, and the turns that a program's own loop has to give the page. */
#pragma once

#include <stdbool.h>

struct afterglow_context;

/* Null if it cannot be made, and then the console says why. */
struct afterglow_context *afterglow_create_context(int samples, bool is_srgb, struct afterglow_context *share);
void afterglow_destroy_context(struct afterglow_context *context);

/* `context` may be null. */
void afterglow_make_current(struct afterglow_context *context);
struct afterglow_context *afterglow_current_context(void);

/* Shows the back buffer, and waits for `interval` of the display's frames. Even with none, the page gets a turn. */
void afterglow_swap(struct afterglow_context *context, int interval);

/* Whether the current context has an extension. */
bool afterglow_has_extension(const char *name);

/* Whether a program that asks for this version of OpenGL can be served. Many ask for a later one first. */
bool afterglow_accepts_version(int major, int minor);

/* Waits for a time, or for one turn of the page's event loop if that is 0. */
void afterglow_sleep(double milliseconds);

/* Gives the page a turn if it has had none for a while, so that input reaches a loop that neither swaps nor sleeps. */
void afterglow_yield_if_overdue(void);

/* How many turns these functions have given the page. */
unsigned afterglow_turns(void);

/* Whether the page's style has made the canvas another size than its picture, and which. */
bool afterglow_canvas_is_stretched(int *width, int *height);
