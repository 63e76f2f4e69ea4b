#pragma once

#include <GL/freeglut_ext.h>
