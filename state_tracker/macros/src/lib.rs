//! The attribute that declares an OpenGL command in Afterglow's state tracker.
