//! `wglUseFontOutlines`: glyphs as lines or solids, one unit to the em, with their fronts at z = 0.

use std::ffi::c_int;
use std::ptr;

use afterglow_state_tracker::commands::ListMode;
use afterglow_state_tracker::vertices::Primitive;
use afterglow_state_tracker::{self as gl, Context as Gl};
use lyon_tessellation::geometry_builder::simple_builder;
use lyon_tessellation::math::{Point, point};
use lyon_tessellation::path::{Event, Path};
use lyon_tessellation::{FillOptions, FillTessellator, VertexBuffers};
use windows_sys::Win32::Foundation::ERROR_INVALID_PARAMETER;
use windows_sys::Win32::Graphics::Gdi::*;
use windows_sys::Win32::Graphics::OpenGL::{GLYPHMETRICSFLOAT, POINTFLOAT};
use windows_sys::core::BOOL;

use super::consts::{WGL_FONT_LINES, WGL_FONT_POLYGONS};
use super::error::{Error, attempt};
use super::font::{self, Encoding, Font, NO_FONT, Run};
use crate::common::ffi::Out;

/// The size that outlines are read at, at which a pixel is a design unit of most fonts.
const EM: f32 = 2048.0;

/// A glyph in pixels, with its curves flattened.
#[derive(Default)]
struct Outline {
    path: Path,
    metrics: GLYPHMETRICS,
}

impl Outline {
    /// `None` if the font has no outlines.
    fn read(font: &Font, encoding: Encoding, code: u16, tolerance: f32) -> Option<Self> {
        let get = match encoding {
            Encoding::Ansi => GetGlyphOutlineA,
            Encoding::Wide => GetGlyphOutlineW,
        };
        let one = FIXED { fract: 0, value: 1 };
        let identity = MAT2 { eM11: one, eM22: one, ..Default::default() };
        let mut metrics = GLYPHMETRICS::default();
        let mut get = |size, words: *mut i32| {
            // SAFETY: GDI checks its handles, and `words` has room for `size` bytes.
            let size = unsafe { get(font.dc, code.into(), GGO_NATIVE, &mut metrics, size, words.cast(), &identity) };
            (size != GDI_ERROR.cast_unsigned()).then_some(size)
        };
        let size = get(0, ptr::null_mut())?;
        let mut words = vec![0; size.div_ceil(4) as usize];
        if size > 0 {
            get(size, words.as_mut_ptr())?;
        }
        Some(Self { path: parse(&words, tolerance)?, metrics })
    }

    fn metrics(&self) -> GLYPHMETRICSFLOAT {
        let GLYPHMETRICS { gmBlackBoxX, gmBlackBoxY, gmptGlyphOrigin: origin, gmCellIncX, gmCellIncY } = self.metrics;
        GLYPHMETRICSFLOAT {
            gmfBlackBoxX: gmBlackBoxX as f32 / EM,
            gmfBlackBoxY: gmBlackBoxY as f32 / EM,
            gmfptGlyphOrigin: POINTFLOAT { x: origin.x as f32 / EM, y: origin.y as f32 / EM },
            gmfCellIncX: f32::from(gmCellIncX) / EM,
            gmfCellIncY: f32::from(gmCellIncY) / EM,
        }
    }

    /// The edges, each with the glyph on its left. TrueType and PostScript fonts run opposite ways.
    fn edges(&self) -> Vec<[Point; 2]> {
        let edge = |event| match event {
            Event::Line { from, to } | Event::End { last: from, first: to, .. } if from != to => Some([from, to]),
            _ => None,
        };
        let mut edges = Vec::from_iter(self.path.iter().filter_map(edge));
        if edges.iter().map(|[from, to]| from.to_vector().cross(to.to_vector())).sum::<f32>() < 0.0 {
            edges.iter_mut().for_each(|edge| edge.reverse());
        }
        edges
    }

    /// The inside, anticlockwise.
    fn triangles(&self) -> Vec<[Point; 3]> {
        let mut mesh = VertexBuffers::new();
        // A glyph that cannot be filled is left without a face.
        let _ = FillTessellator::new().tessellate_path(
            &self.path,
            &FillOptions::non_zero(),
            &mut simple_builder(&mut mesh),
        );
        let corners =
            mesh.indices.as_chunks::<3>().0.iter().map(|it| it.map(|index| mesh.vertices[usize::from(index)]));
        corners.map(|[a, b, c]| if (b - a).cross(c - a) < 0.0 { [a, c, b] } else { [a, b, c] }).collect()
    }

    fn draw_lines(&self, gl: &mut Gl, back: f32) -> gl::Result {
        gl.begin(Primitive::Lines)?;
        for [from, to] in self.edges() {
            vertices(gl, [(from, 0.0), (to, 0.0)])?;
            if back != 0.0 {
                vertices(gl, [(from, 0.0), (from, back), (from, back), (to, back)])?;
            }
        }
        gl.end().map(drop)
    }

    fn draw_solid(&self, gl: &mut Gl, back: f32) -> gl::Result {
        let triangles = self.triangles();
        gl.begin(Primitive::Triangles)?;
        gl.normal([0.0, 0.0, 1.0, 0.0].into())?;
        vertices(gl, triangles.iter().flatten().map(|&corner| (corner, 0.0)))?;
        if back != 0.0 {
            gl.normal([0.0, 0.0, -1.0, 0.0].into())?;
            vertices(gl, triangles.iter().flatten().rev().map(|&corner| (corner, back)))?;
            for [from, to] in self.edges() {
                let along = (to - from).normalize();
                gl.normal([along.y, -along.x, 0.0, 0.0].into())?;
                vertices(gl, [(from, 0.0), (from, back), (to, back), (from, 0.0), (to, back), (to, 0.0)])?;
            }
        }
        gl.end().map(drop)
    }
}

fn vertices(gl: &mut Gl, vertices: impl IntoIterator<Item = (Point, f32)>) -> gl::Result {
    vertices.into_iter().try_for_each(|(at, z)| gl.vertex([at.x / EM, at.y / EM, z, 1.0].into()).map(drop))
}

/// Reads a run of `TTPOLYGONHEADER`s, each with its `TTPOLYCURVE`s. Coordinates have 16 bits of fraction.
fn parse(mut words: &[i32], tolerance: f32) -> Option<Path> {
    let fixed = |&[x, y]: &[i32; 2]| point(x as f32, y as f32) / 65536.0;
    let mut path = Path::builder().flattened(tolerance);
    while let [bytes, ..] = *words {
        let (contour, rest) = words.split_at_checked(usize::try_from(bytes).ok()? / 4)?;
        let (&[_, _, x, y], mut curves) = contour.split_first_chunk()?;
        path.begin(fixed(&[x, y]));
        while let [header, rest @ ..] = curves {
            let kind = header.cast_unsigned() & 0xffff;
            let count = header.cast_unsigned() >> 16;
            let (coordinates, rest) = rest.split_at_checked(2 * count as usize)?;
            let points = Vec::from_iter(coordinates.as_chunks().0.iter().map(fixed));
            match kind {
                // Between two control points there is a point of the curve, halfway.
                TT_PRIM_QSPLINE => (2..).zip(points.array_windows()).for_each(|(used, &[control, next])| {
                    path.quadratic_bezier_to(control, if used == count { next } else { control.lerp(next, 0.5) });
                }),
                TT_PRIM_CSPLINE => points.as_chunks::<3>().0.iter().for_each(|&[first, second, to]| {
                    path.cubic_bezier_to(first, second, to);
                }),
                _ => points.iter().for_each(|&to| {
                    path.line_to(to);
                }),
            }
            curves = rest;
        }
        path.close();
        words = rest;
    }
    Some(path.build())
}

fn use_outlines(dc: HDC, run: Run, deviation: f32, extrusion: f32, format: c_int, out: Out<GLYPHMETRICSFLOAT>) -> BOOL {
    const NAME: &str = "wglUseFontOutlines";
    attempt(NAME, || {
        if !(deviation >= 0.0 && extrusion >= 0.0) {
            return Err(Error(ERROR_INVALID_PARAMETER, "the deviation or the extrusion is negative"));
        }
        let draw = match format {
            WGL_FONT_LINES => Outline::draw_lines,
            WGL_FONT_POLYGONS => Outline::draw_solid,
            _ => return Err(Error(ERROR_INVALID_PARAMETER, "there is no such format")),
        };
        let font = Font::new(dc, |font| (font.lfHeight, font.lfWidth) = (-EM as i32, 0))?;
        let read = |code| Outline::read(&font, run.encoding, code, (deviation * EM).clamp(1.0, EM));
        read(b' '.into()).ok_or(NO_FONT)?;
        let lists = Vec::from_iter(run.lists().map(|(list, code)| (list, code.and_then(read).unwrap_or_default())));
        // SAFETY: the caller has room for each character of the run.
        unsafe { out.write_all(lists.iter().map(|(_, outline)| outline.metrics())) };
        font::compile(NAME, |gl| {
            lists.iter().try_for_each(|(list, outline)| {
                gl.new_list(*list, ListMode::Compile)?;
                let cell = outline.metrics();
                let drawn =
                    draw(outline, gl, -extrusion).and_then(|()| gl.translate(cell.gmfCellIncX, cell.gmfCellIncY, 0.0));
                gl.end_list().and(drawn.map(drop))
            })
        })
    })
}

macro_rules! entry_point {
    ($name:ident, $encoding:expr) => {
        #[unsafe(no_mangle)]
        extern "system" fn $name(
            dc: HDC,
            first: u32,
            count: u32,
            list_base: u32,
            deviation: f32,
            extrusion: f32,
            format: c_int,
            metrics: Out<GLYPHMETRICSFLOAT>,
        ) -> BOOL {
            use_outlines(
                dc,
                Run { encoding: $encoding, first, count, list_base },
                deviation,
                extrusion,
                format,
                metrics,
            )
        }
    };
}

entry_point!(wglUseFontOutlinesA, Encoding::Ansi);
entry_point!(wglUseFontOutlinesW, Encoding::Wide);
