//! Afterglow as a loadable OpenGL driver.
