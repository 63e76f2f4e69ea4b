/* An X server of the client's own, for cases that need it to be unusual or to restart. */
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

static pid_t server;

/* Starts a server that ends with its last client, and names it in DISPLAY. `options` go on its command line. Its number
 * is the same each time, and far above those that other tests' servers are given. */
static inline void start_server(int depth, const char *options) {
    int ready[2];
    char name[16], command[256], number[16];
    CHECK(!pipe(ready));
    snprintf(name, sizeof name, ":%d", 1000 + getpid() % 50000);
    snprintf(command, sizeof command, "exec Xvfb %s -displayfd %d -nolisten tcp -terminate -screen 0 1280x1024x%d %s",
             name, ready[1], depth, options);
    if (!(server = fork())) {
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        execl("/bin/sh", "sh", "-c", command, NULL);
        _exit(1);
    }
    close(ready[1]);
    /* The server closes the pipe once it has written its number. */
    CHECK(read(ready[0], number, sizeof number) > 0);
    while (read(ready[0], number, sizeof number) > 0) {}
    close(ready[0]);
    setenv("DISPLAY", name, 1);
}

/* It returns only once every connection to the server is closed. */
static inline void wait_for_server_to_end(void) {
    CHECK(waitpid(server, NULL, 0) == server);
}

static inline void kill_server(void) {
    CHECK(!kill(server, SIGTERM));
    wait_for_server_to_end();
}

/* The options for this run's servers. */
static inline const char *server_options(void) {
    const char *options = getenv("SERVER_OPTIONS");
    return options ? options : "";
}
