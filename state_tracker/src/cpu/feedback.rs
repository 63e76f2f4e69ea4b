//! Feedback: what would have been rasterised, as tokens (section 5.3).

use afterglow_shader::Attribute;
use glam::Vec4;

use super::mode::ResultArray;
use super::setup::{Draw, Setup, Shape};
use super::{RenderMode, Workspace};
use crate::client::Sink;
use crate::vertex::VertexSource;
use crate::{Context, Enumerant, Result, command, consts};

gl_enum! {
    /// What is fed back of each vertex (table 5.2).
    #[derive(Default)]
    pub enum FeedbackType {
        #[default]
        Xy = _2D,
        Xyz = _3D,
        XyzColor = _3D_COLOR,
        XyzColorTexture = _3D_COLOR_TEXTURE,
        XyzwColorTexture = _4D_COLOR_TEXTURE,
    }

    /// The commands that draw at the raster position.
    pub(crate) enum PixelToken {
        Bitmap = BITMAP_TOKEN,
        Draw = DRAW_PIXEL_TOKEN,
        Copy = COPY_PIXEL_TOKEN,
    }
}

impl FeedbackType {
    fn coordinates(self) -> usize {
        match self {
            Self::Xy => 2,
            Self::Xyz | Self::XyzColor | Self::XyzColorTexture => 3,
            Self::XyzwColorTexture => 4,
        }
    }

    /// What follows the coordinates.
    fn attributes(self) -> &'static [Attribute] {
        match self {
            Self::Xy | Self::Xyz => &[],
            Self::XyzColor => &[Attribute::Color],
            Self::XyzColorTexture | Self::XyzwColorTexture => &[Attribute::Color, Attribute::TexCoord(0)],
        }
    }
}

#[derive(Debug, Default)]
pub(crate) struct Feedback {
    pub array: ResultArray<f32>,
    pub ty: FeedbackType,
}

impl Feedback {
    fn number(&mut self, number: u32) {
        self.array.write(&[number as f32]);
    }

    fn vertex(&mut self, window: Vec4, value: impl Fn(Attribute) -> Vec4) {
        self.array.write(&window.to_array()[..self.ty.coordinates()]);
        self.ty.attributes().iter().for_each(|&attribute| self.array.write(&value(attribute).to_array()));
    }
}

impl Context {
    /// `glFeedbackBuffer`. With a null `array`, the values are only kept for [`Self::fed_back`].
    #[command]
    pub fn feedback_buffer(&mut self, size: usize, ty: FeedbackType, array: Sink<'static>) -> Result {
        if self.cpu.mode == RenderMode::Feedback {
            return Err(invalid_operation!("the feedback array cannot change during feedback"));
        }
        self.cpu.feedback = Feedback { array: ResultArray::new(size, array), ty };
        Ok(())
    }

    /// The values of the last feedback.
    pub fn fed_back(&self) -> &[f32] {
        self.cpu.feedback.array.values()
    }

    /// `glPassThrough`
    #[command(listed)]
    pub fn pass_through(&mut self, token: f32) -> Result {
        if self.cpu.mode == RenderMode::Feedback {
            self.cpu.feedback.array.write(&[consts::PASS_THROUGH_TOKEN as f32, token]);
        }
        Ok(())
    }

    /// Whether the render mode keeps a bitmap or a pixel rectangle from being drawn. Feedback gets its token.
    pub(crate) fn divert_pixels(&mut self, token: PixelToken) -> bool {
        let raster = &self.state.current.raster;
        if self.cpu.mode == RenderMode::Feedback && raster.valid {
            self.cpu.feedback.number(token.to_gl());
            self.cpu.feedback.vertex(raster.window, |attribute| raster.get(attribute));
        }
        !self.cpu.is_rendering()
    }

    pub(super) fn draw_feedback(&mut self, workspace: &mut Workspace, draw: Draw<impl VertexSource>) -> Result {
        let Workspace { stages, vertices, outline, .. } = workspace;
        stages.shade(self, draw.source, self.cpu.feedback.ty.attributes().iter().copied().collect(), vertices)?;
        let setup = Setup::new(self, vertices);
        let feedback = &mut self.cpu.feedback;
        setup.run(draw, vertices, outline, |vertices, piece| {
            let write = |feedback: &mut Feedback, vertex| {
                let window = setup.window.report(vertices.position(vertex));
                feedback.vertex(window, |attribute| vertices.get(vertex, piece.paint, attribute));
            };
            match piece.shape {
                Shape::Point(point) => {
                    feedback.number(consts::POINT_TOKEN);
                    write(feedback, point);
                }
                Shape::Segment { ends, resets_stipple } => {
                    feedback.number(if resets_stipple { consts::LINE_RESET_TOKEN } else { consts::LINE_TOKEN });
                    ends.into_iter().for_each(|end| write(feedback, end));
                }
                Shape::Polygon(outline) => {
                    feedback.number(consts::POLYGON_TOKEN);
                    feedback.number(outline.edges.len() as u32);
                    outline.edges.iter().for_each(|edge| write(feedback, edge.start));
                }
            }
            Ok(())
        })
    }
}
