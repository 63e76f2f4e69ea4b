/* Those of freeglut's additions to GLUT that Afterglow has in a web page. */
#pragma once

#include <GL/glut.h>

#define GLUT_ACTION_ON_WINDOW_CLOSE 0x01F9
#define GLUT_ACTION_EXIT 0
#define GLUT_ACTION_GLUTMAINLOOP_RETURNS 1
#define GLUT_ACTION_CONTINUE_EXECUTION 2

#define GLUT_DEBUG 1
#define GLUT_FORWARD_COMPATIBLE 2
#define GLUT_CORE_PROFILE 1
#define GLUT_COMPATIBILITY_PROFILE 2

#ifdef __cplusplus
extern "C" {
#endif

void glutInitContextVersion(int major, int minor);
void glutInitContextFlags(int flags);
void glutInitContextProfile(int profile);

void glutCloseFunc(void (*callback)(void));
void glutMainLoopEvent(void);
void glutLeaveMainLoop(void);
void glutSetOption(GLenum option, int value);
void glutLeaveFullScreen(void);
void glutMouseWheelFunc(void (*callback)(int wheel, int direction, int x, int y));

int glutBitmapHeight(void *font);
void glutBitmapString(void *font, const unsigned char *text);
void glutStrokeString(void *font, const unsigned char *text);

void glutSolidCylinder(GLdouble radius, GLdouble height, GLint slices, GLint stacks);
void glutWireCylinder(GLdouble radius, GLdouble height, GLint slices, GLint stacks);

typedef void (*GLUTproc)(void);
GLUTproc glutGetProcAddress(const char *name);

#ifdef __cplusplus
}
#endif
