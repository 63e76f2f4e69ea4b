//! The winit window and its loop.

use std::cell::RefCell;
use std::pin::Pin;
use std::rc::Rc;
use std::sync::Arc;

use web_time::Instant;
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::ActiveEventLoop;
use winit::window::{Window, WindowId};

use super::options::Options;
use super::{Frame, Redraw, Result, RunError, platform};

type Open = Box<dyn FnOnce(Arc<Window>) -> Pin<Box<dyn Future<Output = Result<Redraw>>>>>;

pub fn boxed(open: impl AsyncFnOnce(Arc<Window>) -> Result<Redraw> + 'static) -> Open {
    Box::new(|window| Box::pin(async { open(window).await }))
}

/// Gives `open` a window, and calls what it returns for each frame until the window is closed.
///
/// It is not generic, so winit's loop is compiled here once, and not in each program.
pub fn run(title: String, options: Options, open: Open) -> Result {
    let frame = Frame::first(&options);
    let failure = Failure::default();
    platform::run_loop(App {
        title,
        options,
        open: Some(open),
        running: Rc::default(),
        frame,
        failure: failure.clone(),
    })?;
    failure.0.take().map_or(Ok(()), Err)
}

struct App {
    title: String,
    options: Options,
    /// It is taken when the window is made.
    open: Option<Open>,
    /// The task that `open` starts fills it in, which in a browser is some time later.
    running: Rc<RefCell<Option<Running>>>,
    frame: Frame,
    failure: Failure,
}

/// Why the run is to end, once there is a reason.
#[derive(Clone, Default)]
struct Failure(Rc<RefCell<Option<RunError>>>);

impl Failure {
    fn note(&self, result: Result) {
        if let Err(error) = result {
            platform::show_error(&error);
            self.0.replace(Some(error));
        }
    }

    fn has_come(&self) -> bool {
        self.0.borrow().is_some()
    }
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
        let attributes = platform::placed(Window::default_attributes().with_title(&self.title), self.options.size)?;
        let window = Arc::new(events.create_window(attributes)?);
        let running = self.running.clone();
        let failure = self.failure.clone();
        platform::start(async move {
            let opened = open(window.clone()).await;
            window.request_redraw();
            failure.note(opened.map(|redraw| *running.borrow_mut() = Some(Running { redraw, window, start: None })));
        });
        Ok(())
    }

    fn draw(&mut self, events: &ActiveEventLoop) -> Result {
        let mut running = self.running.borrow_mut();
        let Some(Running { redraw, window, start }) = &mut *running else { return Ok(()) };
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
        self.failure.note(result);
        if self.failure.has_come() {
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
        self.running.take();
    }
}
