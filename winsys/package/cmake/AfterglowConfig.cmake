# find_package(Afterglow) defines the target Afterglow::Afterglow, which has the library and afterglow.h.
#
# find_package(Afterglow COMPONENTS OpenGL) also makes the project's find_package(OpenGL), which must come later, give
# Afterglow as OpenGL::GL. ReplaceOpenGL.cmake does that for a project that is not to be changed.

get_filename_component(Afterglow_LIBRARY "${CMAKE_CURRENT_LIST_DIR}/../../libafterglow.so" ABSOLUTE)
get_filename_component(Afterglow_INCLUDE_DIR "${CMAKE_CURRENT_LIST_DIR}/@TO_PREFIX@/include" ABSOLUTE)

if(NOT TARGET Afterglow::Afterglow)
  add_library(Afterglow::Afterglow SHARED IMPORTED)
  set_target_properties(Afterglow::Afterglow PROPERTIES
    IMPORTED_LOCATION "${Afterglow_LIBRARY}"
    IMPORTED_SONAME "libafterglow.so.0"
    INTERFACE_INCLUDE_DIRECTORIES "${Afterglow_INCLUDE_DIR};${Afterglow_INCLUDE_DIR}/afterglow")
endif()

foreach(_afterglow_component IN LISTS Afterglow_FIND_COMPONENTS)
  if(_afterglow_component STREQUAL "OpenGL" AND TARGET OpenGL::GL AND NOT OPENGL_gl_LIBRARY STREQUAL Afterglow_LIBRARY)
    set(Afterglow_FOUND FALSE)
    set(Afterglow_NOT_FOUND_MESSAGE "OpenGL::GL is the system's already. Find Afterglow before OpenGL.")
  elseif(_afterglow_component STREQUAL "OpenGL")
    include("${CMAKE_CURRENT_LIST_DIR}/ReplaceOpenGL.cmake")
    set(Afterglow_OpenGL_FOUND TRUE)
  elseif(Afterglow_FIND_REQUIRED_${_afterglow_component})
    set(Afterglow_FOUND FALSE)
    set(Afterglow_NOT_FOUND_MESSAGE "Afterglow has no component called ${_afterglow_component}.")
  endif()
endforeach()
