/* The functions of libafterglow.js. Those that wait suspend the program, and the page's event loop runs meanwhile. */
#pragma once

/* The address of the driver's function called `name`, or null. */
void *afterglow_page_find(const void *host, const char *name);

/* Waits until afterglow_page_resume is called. */
void afterglow_page_suspend(void);
void afterglow_page_resume(void);

/* Waits until the browser is about to paint. */
void afterglow_page_wait_for_frame(void);

/* Waits for one turn of the event loop. */
void afterglow_page_yield(void);

/* Calls `task` from the event loop, on a stack that may be suspended. */
void afterglow_page_start_task(void (*task)(void));

/* Writes a sentence in front of the canvas, and in the console. */
void afterglow_page_show_error(const char *message);

/* Where the canvas's picture is in the browser's window, in CSS pixels. */
struct afterglow_box {
    int left, top, width, height;
};
void afterglow_page_get_canvas_box(struct afterglow_box *box);

void afterglow_page_set_canvas_style(const char *property, const char *value);

/* Keeps the browser's own menu from opening over the canvas. */
void afterglow_page_claim_right_button(void);

/* Draws a character in a CSS font, and returns its advance. `coverage` gets `side` rows of `side` bytes, the top one first.
 * The character's origin is `origin` pixels from the left and from the bottom. */
int afterglow_page_draw_glyph(const char *font, int character, int side, int origin, unsigned char *coverage);

/* Shows the items that have been added as a pop-up menu, and waits. Returns the index of the chosen one, or -1. */
void afterglow_page_add_menu_item(const char *label);
int afterglow_page_choose_menu_item(int x, int y);
