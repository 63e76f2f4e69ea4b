# A project for the system's OpenGL. With FIND_AFTERGLOW it has been given the one line that a port would add.
cmake_minimum_required(VERSION 3.16)
project(game C)

if(FIND_AFTERGLOW)
  find_package(Afterglow 0.1 REQUIRED COMPONENTS OpenGL)
  add_executable(own_context ../game.c ../offscreen.c)
  target_link_libraries(own_context Afterglow::Afterglow X11)
endif()

find_package(OpenGL REQUIRED)
add_executable(game ../game.c ../xlib.c)
target_compile_definitions(game PRIVATE WITH_GLU)
target_link_libraries(game OpenGL::GLU OpenGL::GL X11)
