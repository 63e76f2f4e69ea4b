# Makes find_package(OpenGL) give Afterglow, with no change to the project:
#
#     cmake -C /path/to/ReplaceOpenGL.cmake -S . -B build
#
# CMake's own module still defines OpenGL::GL and the variables, and finds the headers, GLU and EGL. It searches only for
# the libraries that are not in the cache already.

get_filename_component(_afterglow_library "${CMAKE_CURRENT_LIST_DIR}/../../libafterglow.so" ABSOLUTE)

foreach(_afterglow_variable OPENGL_gl_LIBRARY OPENGL_opengl_LIBRARY OPENGL_glx_LIBRARY OSMESA_LIBRARY)
  set(${_afterglow_variable} "${_afterglow_library}" CACHE FILEPATH "Afterglow, in place of the system's library" FORCE)
endforeach()
