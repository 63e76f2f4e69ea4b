//! Selection and feedback. The context keeps their arrays, since it writes them long after they are named.

pub use afterglow_state_tracker::state::FeedbackType;
pub use afterglow_state_tracker::state::RenderMode;
use afterglow_state_tracker::client::Sink;

use super::table::sized;

enums! {
    /// What starts each item that is fed back.
    pub enum FeedbackToken {
        Point = POINT_TOKEN, Line = LINE_TOKEN, LineReset = LINE_RESET_TOKEN, Polygon = POLYGON_TOKEN,
        Bitmap = BITMAP_TOKEN, DrawPixel = DRAW_PIXEL_TOKEN, CopyPixel = COPY_PIXEL_TOKEN,
        PassThrough = PASS_THROUGH_TOKEN,
    }
}

/// A record of selection: something was drawn inside the view volume under these names.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hit {
    /// The least window z, with `u32::MAX` for 1.
    pub near: u32,
    /// The greatest window z.
    pub far: u32,
    /// The name stack, bottom first.
    pub names: Vec<u32>,
}

/// The whole records among `words`.
fn hits(mut words: &[u32]) -> Vec<Hit> {
    let next = || {
        let (&[count, near, far], rest) = words.split_first_chunk()?;
        let names;
        (names, words) = rest.split_at_checked(count as usize)?;
        Some(Hit { near, far, names: names.to_vec() })
    };
    std::iter::from_fn(next).collect()
}

impl crate::Context {
    /// The records of the last selection, as far as they fitted.
    ///
    /// ```
    /// # use afterglow::*;
    /// # let gl = Context::offscreen([1, 1], Config::default())?;
    /// gl.select_buffer(64);
    /// gl.render_mode(RenderMode::Select);
    /// gl.push_name(7);
    /// gl.rect(0.0, 0.0, 0.5, 0.5);
    /// gl.load_name(8);
    /// gl.rect(2.0, 2.0, 3.0, 3.0); // Outside the view.
    /// assert_eq!(gl.render_mode(RenderMode::Render), 1);
    /// assert_eq!(gl.selected()[0].names, [7]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn selected(&self) -> Vec<Hit> {
        self.with(|gl| hits(gl.selected()))
    }

    /// The values of the last feedback, as far as they fitted: each item is a [`FeedbackToken`] and what follows it.
    pub fn fed_back(&self) -> Vec<f32> {
        self.with(|gl| gl.fed_back().to_vec())
    }
}

commands! {
    /// Switches between drawing, selection and feedback. It returns how many hits or values the mode that it leaves has
    /// made, or -1 if they did not all fit.
    "glRenderMode" fn render_mode(mode: RenderMode) -> i32;
    /// Makes room for `size` words of hits, which [`selected`](Self::selected) reads. A hit takes three, and one for
    /// each name.
    "glSelectBuffer" fn select_buffer(size: usize) = |gl| gl.select_buffer(sized(size)?, Sink::default());
    /// Empties the stack of names that selection reports with each hit.
    "glInitNames" fn init_names();
    /// Adds a name to the top of selection's stack.
    "glPushName" fn push_name(name: u32);
    /// Removes the top name of selection's stack.
    "glPopName" fn pop_name();
    /// Replaces the top name of selection's stack, so that what is drawn next is reported under `name`.
    "glLoadName" fn load_name(name: u32);
    /// Makes room for `size` values of transformed primitives, which [`fed_back`](Self::fed_back) reads.
    "glFeedbackBuffer" fn feedback_buffer(size: usize, ty: FeedbackType)
        = |gl| gl.feedback_buffer(sized(size)?, ty, Sink::default());
    /// Puts a marker among the values that are fed back.
    "glPassThrough" fn pass_through(token: f32);
}
