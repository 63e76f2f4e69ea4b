//! The HUD: the frame rate, a graph of frame times, and what each frame asks of GL and of the GPU.

use std::collections::VecDeque;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use afterglow_renderer::{Counters, Recorder};
use afterglow_settings::{Corner, HudPart, Settings};
use web_time::Instant;

use super::effects::{FrameImage, Overlay};
use super::rgba_image::{Color, LETTER, RgbaImage};

/// Figures that changed in every frame could not be read.
const REFRESH: Duration = Duration::from_millis(500);
/// The window's height for each step of magnification.
const HEIGHT_PER_ZOOM: u32 = 540;

const MARGIN: usize = 8;
const LEFT: usize = 2 * MARGIN;
const RIGHT: usize = LEFT + BARS * BAR;
const BARS: usize = 96;
const BAR: usize = 2;
const GRAPH_HEIGHT: usize = 36;
/// The heights of the HUD's parts, each with the gap below it.
const RATE_ROW: usize = 2 * LETTER + 6;
const GRAPH_ROW: usize = GRAPH_HEIGHT + 8;
const ROW: usize = LETTER + 4;
/// With the same margin on each side of the panel.
const WIDTH: usize = RIGHT + 2 * MARGIN;

const PANEL: Color = [14, 15, 24, 216];
const WELL: Color = [34, 36, 52, 228];
const RULE: Color = [78, 82, 108, 240];
const LABEL: Color = [158, 164, 190, 255];
const VALUE: Color = [240, 242, 250, 255];
const GLOW: Color = [255, 158, 74, 255];
const COMPILE: Color = [198, 140, 255, 255];
const SMOOTH: Color = [96, 214, 150, 255];
const SLOW: Color = [244, 204, 92, 255];
const JERKY: Color = [246, 104, 98, 255];

/// The seconds that a frame has at 60 a second.
const SIXTIETH: f32 = 1.0 / 60.0;

/// A frame that has been shown.
#[derive(Clone, Copy)]
struct Frame {
    time: Duration,
    work: Counters,
}

/// The frames since the figures last changed.
#[derive(Clone, Copy, Default)]
struct Span {
    frames: u32,
    time: Duration,
    work: Counters,
}

/// A line of the HUD with one number.
struct Row {
    part: HudPart,
    label: &'static str,
    value: u64,
    color: Color,
}

pub(super) struct Hud {
    content: Vec<HudPart>,
    /// 0 to go by the picture's height.
    zoom: u32,
    corner: Corner,
    /// The renderer sends its totals at the end of each frame, a frame or so after the swap.
    channel: (Sender<Counters>, Receiver<Counters>),
    totals: Counters,
    last_swap: Instant,
    /// The times of the frames whose totals are yet to come.
    pending: VecDeque<Duration>,
    /// The newest is last.
    history: VecDeque<Frame>,
    /// The present span's frames and time, and the totals at its start.
    open: Span,
    shown: Option<Span>,
    image: FrameImage,
}

impl Hud {
    /// `totals` are the device's so far.
    pub fn new(settings: &Settings, totals: Counters) -> Self {
        Self {
            content: settings.hud_content.clone(),
            zoom: settings.hud_size,
            corner: settings.hud_corner,
            channel: mpsc::channel(),
            totals,
            last_swap: Instant::now(),
            pending: VecDeque::new(),
            history: VecDeque::with_capacity(BARS),
            open: Span { work: totals, ..Span::default() },
            shown: None,
            image: FrameImage::default(),
        }
    }

    /// Notes a swap, and draws the HUD for a picture of `size`. There is none if the GPU has no room for it.
    pub fn next_frame(&mut self, recorder: &mut Recorder, size: [u32; 2]) -> Option<Overlay> {
        while let Ok(totals) = self.channel.1.try_recv() {
            let time = self.pending.pop_front().unwrap_or_default();
            self.count(time, totals);
        }
        // The renderer is never further behind. Any others were not shown.
        self.pending.truncate(2);
        let now = Instant::now();
        self.pending.push_back(now - std::mem::replace(&mut self.last_swap, now));

        let pixels = self.paint().pixels;
        let image = self.image.upload(recorder, [WIDTH, pixels.len() / WIDTH].map(|side| side as u32), &pixels)?;
        let zoom = if self.zoom == 0 { (size[1] / HEIGHT_PER_ZOOM).max(1) } else { self.zoom };
        Some(Overlay { image, zoom, corner: self.corner })
    }

    /// Where the renderer is to send its totals at the end of each frame.
    pub fn counters(&self) -> Sender<Counters> {
        self.channel.0.clone()
    }

    fn count(&mut self, time: Duration, totals: Counters) {
        if self.history.len() == BARS {
            self.history.pop_front();
        }
        self.history.push_back(Frame { time, work: totals - self.totals });
        self.totals = totals;
        self.open = Span { frames: self.open.frames + 1, time: self.open.time + time, ..self.open };
        if self.open.time >= REFRESH || self.shown.is_none() {
            self.shown = Some(Span { work: totals - self.open.work, ..self.open });
            self.open = Span { work: totals, ..Span::default() };
        }
    }

    /// The time of a frame in the span that is shown, in seconds.
    fn frame_time(&self) -> f32 {
        let Span { frames, time, .. } = self.shown.unwrap_or_default();
        (time / frames.max(1)).as_secs_f32()
    }

    /// The rows that the player has chosen.
    fn rows(&self) -> Vec<Row> {
        let Span { frames, work, .. } = self.shown.unwrap_or_default();
        let frames = u64::from(frames.max(1));
        let each = |total: u64| (total + frames / 2) / frames;
        let rows = [
            Row { part: HudPart::Calls, label: "GL calls", value: each(work.gl_calls.calls), color: VALUE },
            Row { part: HudPart::Draws, label: "GL draws", value: each(work.gl_calls.draws), color: VALUE },
            Row { part: HudPart::Draws, label: "GPU draws", value: each(work.draws), color: GLOW },
            Row { part: HudPart::Passes, label: "Passes", value: each(work.passes), color: VALUE },
            Row { part: HudPart::Compiles, label: "Compiles", value: self.totals.pipelines, color: COMPILE },
        ];
        rows.into_iter().filter(|row| self.content.contains(&row.part)).collect()
    }

    fn paint(&self) -> RgbaImage {
        let height_of = |part, height| if self.content.contains(&part) { height } else { 0 };
        let rows = self.rows();
        let graph_top = LEFT + height_of(HudPart::Fps, RATE_ROW);
        let rows_top = graph_top + height_of(HudPart::Graph, GRAPH_ROW);
        let panel_bottom = rows_top + rows.len() * ROW + 4;

        let mut image = RgbaImage::new([WIDTH, panel_bottom + MARGIN]);
        image.fill([MARGIN; 2], [RIGHT, panel_bottom - MARGIN], PANEL);
        image.fill([MARGIN; 2], [RIGHT, 2], GLOW);
        if self.content.contains(&HudPart::Fps) {
            self.paint_rate(&mut image);
        }
        if self.content.contains(&HudPart::Graph) {
            self.paint_graph(&mut image, graph_top);
        }
        for (nth, Row { label, value, color, .. }) in rows.into_iter().enumerate() {
            image.text([LEFT, rows_top + nth * ROW], 1, LABEL, label);
            image.text_before([RIGHT, rows_top + nth * ROW], color, &value.to_string());
        }
        image
    }

    fn paint_rate(&self, image: &mut RgbaImage) {
        let seconds = self.frame_time();
        let rate = if seconds > 0.0 { seconds.recip().min(9999.0) } else { 0.0 };
        let rate = format!("{rate:.*}", usize::from(rate < 9.95));
        image.text([LEFT, LEFT], 2, VALUE, &rate);
        image.text([LEFT + 2 * LETTER * rate.len() + 4, LEFT + LETTER - 1], 1, LABEL, "fps");
        image.text_before([RIGHT, LEFT + LETTER - 1], VALUE, &format!("{:.1} ms", seconds * 1000.0));
    }

    /// A bar for each frame, and a rule at 60 a second. One long stall does not flatten the rest: it is cut off.
    fn paint_graph(&self, image: &mut RgbaImage, top: usize) {
        let mut times: Vec<_> = self.history.iter().map(|frame| frame.time).collect();
        times.sort_unstable();
        let usual = times.get(times.len() / 2).map_or(0.0, Duration::as_secs_f32);
        // It doubles in steps, so that the bars stand still.
        let full = SIXTIETH * ((2.0 * usual / SIXTIETH).round() as u32).next_power_of_two().max(2) as f32;
        let height = |seconds: f32| ((seconds / full * GRAPH_HEIGHT as f32).round() as usize).clamp(1, GRAPH_HEIGHT);
        let bottom = top + GRAPH_HEIGHT;

        image.fill([LEFT, top], [BARS * BAR, GRAPH_HEIGHT], WELL);
        image.fill([LEFT, bottom - height(SIXTIETH)], [BARS * BAR, 1], RULE);
        for (age, Frame { time, work }) in self.history.iter().rev().enumerate() {
            let seconds = time.as_secs_f32();
            // A display's own rhythm wavers a little.
            let color = match seconds / SIXTIETH {
                _ if work.pipelines > 0 => COMPILE,
                ..1.1 => SMOOTH,
                ..2.1 => SLOW,
                _ => JERKY,
            };
            let corner = [RIGHT - (age + 1) * BAR, bottom - height(seconds)];
            image.fill(
                corner,
                [BAR, height(seconds)],
                std::array::from_fn(|at| if at < 3 { color[at] / 2 } else { 255 }),
            );
            image.fill(corner, [BAR, height(seconds).min(2)], color);
        }
    }
}

#[cfg(test)]
mod tests {
    use afterglow_renderer::CallCounts;

    use super::*;

    #[test]
    fn the_figures_are_those_of_one_frame_in_the_last_half_second() {
        let mut hud = Hud::new(&Settings::default(), Counters::default());
        for frames in 1..=26 {
            // The first frame loads the level.
            let gl_calls = CallCounts { calls: 90_000 + 3000 * frames, draws: 500 * frames };
            let totals =
                Counters { gl_calls, draws: 7 * frames, passes: 2 * frames, pipelines: 5, ..Counters::default() };
            hud.count(Duration::from_millis(if frames == 1 { 900 } else { 20 }), totals);
        }
        assert_eq!(hud.frame_time(), 0.02);
        assert_eq!(Vec::from_iter(hud.rows().iter().map(|row| row.value)), [3000, 500, 7, 2, 5]);

        let pixels = hud.paint().pixels;
        let top = LEFT + RATE_ROW;
        let column = |age| (top..top + GRAPH_HEIGHT).map(move |y| y * WIDTH + RIGHT - 1 - age * BAR);
        let tip = |age, color| column(age).position(|at| pixels[at] == color);
        // 20 ms of the 33 that fit, and the first frame at full height.
        assert_eq!([tip(0, SLOW), tip(25, COMPILE)], [Some(GRAPH_HEIGHT - 22), Some(0)]);
    }
}
