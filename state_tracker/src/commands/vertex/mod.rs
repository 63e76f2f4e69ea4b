//! The commands that make vertices (sections 2.6 to 2.8, 2.13 and 5.1).

mod array;
mod array_bounds;
mod array_copy;
mod array_object;
mod array_range;
mod draw;
mod draw_borrowed;
mod evaluator;
mod evaluator_grid;
mod immediate;
mod interleaved;
mod nv_attributes;
mod raster_position;
