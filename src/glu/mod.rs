//! What GLU and GLUT gave beside OpenGL: cameras, picking, shapes, text, mipmaps and the tessellator.
//!
//! Most of it is methods of [`Context`](crate::Context), which call OpenGL's own, so a display list can record them.
//!
//! | In C | Here |
//! |---|---|
//! | `gluPerspective`, `gluOrtho2D` | [`perspective`](crate::Context::perspective), [`ortho_2d`](crate::Context::ortho_2d) |
//! | A whole reshape function | [`load_perspective`](crate::Context::load_perspective), [`load_ortho_2d`](crate::Context::load_ortho_2d) |
//! | `gluLookAt`, `gluPickMatrix` | [`look_at`](crate::Context::look_at), [`pick_matrix`](crate::Context::pick_matrix) |
//! | `gluProject`, `gluUnProject` | [`View`] |
//! | `gluSphere`, `gluCylinder`, `gluDisk` | [`Quadric`] |
//! | `gluTess…` | [`Tessellator`] |
//! | `gluBuild2DMipmaps` | [`build_mipmaps`](crate::Context::build_mipmaps) |
//! | `glutSolidTorus`, `glutWireTeapot` and their like | [`solid_torus`](crate::Context::solid_torus), [`wire_teapot`](crate::Context::wire_teapot) |
//! | `glutBitmapCharacter`, `glutStrokeCharacter` | [`bitmap_text`](crate::Context::bitmap_text), [`stroke_text`](crate::Context::stroke_text) |

mod bitmap_font;
mod camera;
mod grid;
mod images;
mod polyhedra;
mod quadric;
mod shapes;
mod stroke_font;
mod teapot;
mod tessellator;

pub use bitmap_font::bitmap_text_size;
pub use camera::View;
pub use quadric::{DrawStyle, Normals, Orientation, Quadric};
pub use stroke_font::stroke_text_width;
pub use tessellator::{Tessellation, Tessellator, WindingRule};
