/* What game.c asks of a toolkit. Each of the other files is one toolkit, used as its own manual says.
 *
 * With OWN_CONTEXT defined, a toolkit makes only the window, and Afterglow's header for it makes the context. */
#include <stdio.h>
#include <stdlib.h>

enum { WIDTH = 160, HEIGHT = 120 };

/* Makes a context current. Returns whether it has a window. */
int open_window(void);
void swap_buffers(void);
void close_window(void);

#define REQUIRE(holds, reason) ((holds) ? (void)0 : (fprintf(stderr, "%s: %s\n", #holds, reason), exit(1)))
