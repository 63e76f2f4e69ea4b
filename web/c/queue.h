/* Input on its way from the page's event handlers to the program's own loop, where a callback is free to wait. */
#pragma once

#include <stdbool.h>

struct afterglow_event {
    /* Calls the program. */
    void (*deliver)(const struct afterglow_event *event);
    void *window;
    /* A double holds each type of argument that a callback has exactly. */
    double arguments[5];
};

void afterglow_post(struct afterglow_event event);
bool afterglow_has_events(void);

/* Delivers the events, the oldest first. */
void afterglow_deliver_events(void);
