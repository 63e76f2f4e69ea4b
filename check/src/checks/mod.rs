//! The checks. Each draws a few cases, and works out from the specification what they should look like.
//!
//! A case may expect only what every conforming GPU gives. So edges lie between pixels, and a filter's weight, the end
//! of a line and a partly covered pixel each have a range. Section numbers are OpenGL 2.1's.

mod assembly;
mod blending;
mod depth;
mod framebuffers;
mod geometry;
mod glsl;
mod limits;
mod mipmaps;
mod multisampling;
mod pixels;
mod points_and_lines;
mod queries;
mod shading;
mod stencil;
mod texture_formats;
mod textures;

// Each file of checks takes all of these.
use afterglow_state_tracker::AnyEnum;
use afterglow_state_tracker::consts::*;
use glam::{Vec4, vec4};

// The colours hide the enumerants of the same names.
use crate::expected::{BLUE, GREEN, RED, *};
use crate::gl::{Array, Buffers, Gl, Target};
use crate::sheet::{Outcome, Sheet};

/// A picture that is known in advance.
pub struct Check {
    /// Its name in the report and on the command line.
    pub name: &'static str,
    /// What it draws.
    pub about: &'static str,
    /// The samples that its default framebuffer is to have, if the adapter can.
    pub(crate) window_samples: u32,
    draw: fn(&mut Sheet<'_>),
}

impl Check {
    pub(crate) const fn new(name: &'static str, about: &'static str, draw: fn(&mut Sheet<'_>)) -> Self {
        Self { name, about, window_samples: 0, draw }
    }

    const fn with_samples(self, window_samples: u32) -> Self {
        Self { window_samples, ..self }
    }

    /// Draws it in a new context, whose default framebuffer is of [`SHEET_SIZE`](crate::SHEET_SIZE).
    pub fn run(&self, gl: &Gl) -> Outcome {
        let mut sheet = Sheet::new(gl);
        (self.draw)(&mut sheet);
        sheet.finish()
    }
}

/// The name of an enumerant, for the name of a case.
fn name_of(enumerant: u32) -> String {
    AnyEnum(enumerant).to_string()
}

/// Every check. The simplest come first, and those that strain the GPU last.
pub static CHECKS: &[Check] = &[
    Check::new("primitives", "Each kind of filled primitive and of index", geometry::primitives),
    Check::new("orientation", "Which way is up and which face is front", geometry::orientation),
    Check::new("vertex-arrays", "Vertex formats, and vertices that stay on the GPU", geometry::vertex_arrays),
    Check::new("merged-draws", "Thousands of draws, each with its own matrix", geometry::merged_draws),
    Check::new("clip-planes", "User clip planes, and the near and far planes", geometry::clip_planes),
    Check::new("interpolation", "Smooth, flat and perspective-correct values", shading::interpolation),
    Check::new("lighting", "Fixed function's lights", shading::lighting),
    Check::new("fog", "The three modes of fog", shading::fog),
    Check::new("combiners", "Texture environments", shading::combiners),
    Check::new("points", "Sized, smooth and textured points", points_and_lines::points),
    Check::new("lines", "Thin, wide, stippled and smooth lines, and outlines", points_and_lines::lines),
    Check::new("depth-formats", "The depth test and its precision in each format", depth::formats),
    Check::new("depth-range", "A reversed range, depth clamp and written depths", depth::range),
    Check::new("invariance", "The same depths by every path", depth::invariance),
    Check::new("polygon-offset", "Decals in each depth format", depth::polygon_offset),
    Check::new("stencil", "Stencil operations, and separate state for each face", stencil::operations),
    Check::new("blending", "Factors, equations and constants", blending::blending),
    Check::new("masks", "The alpha test, write masks and partial clears", blending::masks),
    Check::new("logic-ops", "All sixteen, and primitives that overlap", blending::logic_ops),
    Check::new("srgb", "sRGB textures and framebuffers", blending::srgb),
    Check::new("sample-counts", "Each number of samples, and resolving them", multisampling::counts),
    Check::new("sample-coverage", "Coverage, and operations on single samples", multisampling::coverage),
    Check::new("multisampled-window", "A window that asks for four samples", multisampling::window).with_samples(4),
    Check::new("occlusion-queries", "Exact counts of samples", queries::occlusion),
    Check::new("texture-formats", "Formats that wgpu lacks", texture_formats::fixed_point),
    Check::new("s3tc", "Compressed textures", texture_formats::s3tc),
    Check::new("float-textures", "Filtering and blending 16-bit and float formats", texture_formats::float),
    Check::new("texture-targets", "1D, 3D, cube, rectangle and array textures", textures::targets),
    Check::new("texture-wrap", "Linear filters, wrap modes and borders", textures::wrap),
    Check::new("texture-updates", "Uploads and copies between draws", textures::updates),
    Check::new("shadow-maps", "Depth textures and their comparisons", textures::shadow_maps),
    Check::new("mipmaps", "Choosing, mixing and generating levels", mipmaps::levels),
    Check::new("lod-bias", "Each way to bias the level", mipmaps::bias),
    Check::new("explicit-lod", "Lookups at a given level, in both stages", mipmaps::explicit_levels),
    Check::new("discard", "Mipmaps and derivatives beside discarded pixels", mipmaps::beside_discards),
    Check::new("attachments", "Framebuffers that wgpu does not have", framebuffers::attachments),
    Check::new("blits", "Scaled, flipped and overlapping copies", framebuffers::blits),
    Check::new("pixel-rectangles", "Images, bitmaps and the accumulation buffer", pixels::rectangles),
    Check::new("depth-transfers", "Reading and writing a part of the depth buffer", pixels::depth),
    Check::new("stencil-transfers", "Reading and writing a part of the stencil buffer", pixels::stencil),
    Check::new("arb-programs", "Assembly programs in both stages", assembly::arb),
    Check::new("zero-times-infinity", "Products that assembly programs expect to be 0", assembly::zero_times_infinity),
    Check::new("ati-shaders", "ATI_fragment_shader", assembly::ati),
    Check::new("glsl", "Functions, indexing and built-in variables", glsl::language),
    Check::new("lookups-in-loops", "Blurs and parallax searches", glsl::lookups_in_loops),
    Check::new("largest-sizes", "The largest textures, and every draw buffer", limits::sizes),
    Check::new("all-attributes", "Every attribute and varying", limits::attributes),
    Check::new("all-textures", "Every texture unit, with stipples and borders", limits::textures),
    Check::new("all-uniforms", "Every uniform and program parameter", limits::uniforms),
    Check::new("all-limits", "All of those limits at once", limits::together),
];
