//! The winit window and its loop.

use std::sync::Arc;
use std::time::Instant;

use winit::application::ApplicationHandler;
use winit::dpi::PhysicalSize;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::{Window, WindowId};

use super::options::Options;
use super::{Frame, Redraw, Result};

type Open = Box<dyn FnOnce(Arc<Window>) -> Result<Redraw>>;

/// Gives `open` a window, and calls what it returns for each frame until the window is closed.
///
/// It is not generic, so winit's loop is compiled here once, and not in each program.
pub fn run(title: String, options: Options, open: Open) -> Result {
    let advice = |error| format!("cannot open a window ({error}); `--png FILE` needs none");
    let events = EventLoop::new().map_err(advice)?;
    let frame = Frame::first(&options);
    let mut app = App { title, options, open: Some(open), running: None, frame, result: Ok(()) };
    events.run_app(&mut app)?;
    app.result
}

struct App {
    title: String,
    options: Options,
    /// It is taken when the window is made.
    open: Option<Open>,
    running: Option<Running>,
    frame: Frame,
    result: Result,
}

struct Running {
    /// It comes first, so that what draws in the window goes before the window.
    redraw: Redraw,
    window: Arc<Window>,
    /// When the first frame began.
    start: Option<Instant>,
}

impl App {
    fn open(&mut self, events: &ActiveEventLoop) -> Result {
        let Some(open) = self.open.take() else { return Ok(()) };
        let size = PhysicalSize::<u32>::from(self.options.size);
        let attributes = Window::default_attributes().with_title(&self.title).with_inner_size(size);
        let window = Arc::new(events.create_window(attributes)?);
        self.running = Some(Running { redraw: open(window.clone())?, window, start: None });
        Ok(())
    }

    fn draw(&mut self, events: &ActiveEventLoop) -> Result {
        let Some(Running { redraw, window, start }) = &mut self.running else { return Ok(()) };
        if !self.options.is_still {
            let now = Instant::now();
            let seconds = self.options.seconds + (now - *start.get_or_insert(now)).as_secs_f32();
            self.frame.delta = seconds - self.frame.seconds;
            self.frame.seconds = seconds;
        }
        self.frame.size = <[u32; 2]>::from(window.inner_size()).map(|side| side.max(1));
        redraw(&self.frame)?;
        if self.frame.is_last() {
            events.exit();
        } else {
            window.request_redraw();
        }
        self.frame.advance();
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
        match event {
            WindowEvent::CloseRequested => events.exit(),
            WindowEvent::RedrawRequested if !events.exiting() => {
                let result = self.draw(events);
                self.stop_on_error(events, result);
            }
            other => self.frame.note(&other),
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.running = None;
    }
}
