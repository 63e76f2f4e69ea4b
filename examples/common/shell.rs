//! The command line, the winit window and the PNG file.

use std::fs::File;
use std::sync::Arc;
use std::time::Instant;

use winit::application::ApplicationHandler;
use winit::dpi::PhysicalSize;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::{Window, WindowId};

use super::Result;

const SIZE: [u32; 2] = [640, 480];
const USAGE: &str = "the options are --png FILE, to save the first frame, and --still, to show only that frame";

/// What a frame in a window depends on.
pub struct Frame {
    pub size: [u32; 2],
    pub seconds: f32,
    pub pointer: Option<[f32; 2]>,
}

pub type Redraw = Box<dyn FnMut(Frame) -> Result>;
type Open = fn(Arc<Window>) -> Result<Redraw>;

/// Runs what `open` gives in a window, or saves the RGBA pixels that `picture` gives.
pub fn run(title: &'static str, open: Open, picture: fn([u32; 2]) -> Result<Vec<u8>>) -> Result {
    let start = match &std::env::args_os().skip(1).collect::<Vec<_>>()[..] {
        [] => Some(Instant::now()),
        [flag] if flag == "--still" => None,
        [flag, path] if flag == "--png" => return save(&picture(SIZE)?, File::create(path)?),
        _ => return Err(USAGE.into()),
    };
    let mut app = App { title, open, start, pointer: None, running: None, result: Ok(()) };
    EventLoop::new()?.run_app(&mut (&mut app as &mut dyn ApplicationHandler))?;
    app.result
}

fn save(rgba: &[u8], file: File) -> Result {
    let mut png = png::Encoder::new(file, SIZE[0], SIZE[1]);
    png.set_color(png::ColorType::Rgb);
    png.set_compression(png::Compression::Fast);
    let rgb = Vec::from_iter(rgba.as_chunks().0.iter().map(|&[red, green, blue, _]| [red, green, blue]));
    Ok(png.write_header()?.write_image_data(rgb.as_flattened())?)
}

struct App {
    title: &'static str,
    open: Open,
    /// `None` if time stands still.
    start: Option<Instant>,
    pointer: Option<[f32; 2]>,
    running: Option<(Redraw, Arc<Window>)>,
    result: Result,
}

impl App {
    fn open(&mut self, events: &ActiveEventLoop) -> Result {
        let attributes = Window::default_attributes().with_title(format!("Afterglow: {}", self.title));
        let window = Arc::new(events.create_window(attributes.with_inner_size(PhysicalSize::<u32>::from(SIZE)))?);
        self.running = Some(((self.open)(window.clone())?, window));
        Ok(())
    }

    fn stop_on_error(&mut self, events: &ActiveEventLoop, result: Result) {
        if result.is_err() {
            self.result = result;
            events.exit();
        }
    }
}

impl ApplicationHandler for App {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        let result = self.open(events);
        self.stop_on_error(events, result);
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some((redraw, window)) = &mut self.running else { return };
        let size = <[u32; 2]>::from(window.inner_size()).map(|side| side.max(1));
        match event {
            WindowEvent::CloseRequested => events.exit(),
            WindowEvent::CursorMoved { position, .. } => {
                let (x, y) = (position.x as f32 / size[0] as f32, position.y as f32 / size[1] as f32);
                self.pointer = Some([2.0 * x - 1.0, 1.0 - 2.0 * y]);
            }
            WindowEvent::RedrawRequested => {
                let seconds = self.start.map_or(0.0, |start| start.elapsed().as_secs_f32());
                let result = redraw(Frame { size, seconds, pointer: self.pointer });
                window.request_redraw();
                self.stop_on_error(events, result);
            }
            _ => {}
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.running = None;
    }
}
