//! What the examples share: a winit window to draw in, or with `--png FILE` one frame drawn off screen.

use std::error::Error;
use std::fs::File;
use std::sync::Arc;
use std::time::Instant;

use afterglow::{Config, Context};
use winit::application::ApplicationHandler;
use winit::dpi::PhysicalSize;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::{Window, WindowId};

pub type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

const SIZE: [u32; 2] = [640, 480];

/// A picture that changes with time.
pub trait Example: Sized {
    const TITLE: &str;

    fn new(gl: &Context) -> Result<Self>;

    fn draw(&self, gl: &Context, seconds: f32);
}

pub fn run<E: Example>() -> Result {
    match &std::env::args_os().skip(1).collect::<Vec<_>>()[..] {
        [] => {
            let mut app = App::<E> { running: None, result: Ok(()) };
            EventLoop::new()?.run_app(&mut app)?;
            app.result
        }
        [flag, path] if flag == "--png" => save::<E>(File::create(path)?),
        _ => Err("the only option is --png FILE".into()),
    }
}

fn save<E: Example>(file: File) -> Result {
    let gl = Context::offscreen(SIZE, Config::default())?;
    E::new(&gl)?.draw(&gl, 0.0);
    gl.get_error()?;
    let mut png = png::Encoder::new(file, SIZE[0], SIZE[1]);
    png.set_color(png::ColorType::Rgba);
    Ok(png.write_header()?.write_image_data(&gl.screenshot()?)?)
}

struct App<E> {
    running: Option<Running<E>>,
    result: Result,
}

struct Running<E> {
    example: E,
    gl: Context,
    window: Arc<Window>,
    start: Instant,
}

impl<E: Example> Running<E> {
    fn open(events: &ActiveEventLoop) -> Result<Self> {
        let attributes = Window::default_attributes().with_title(E::TITLE);
        let window = Arc::new(events.create_window(attributes.with_inner_size(PhysicalSize::<u32>::from(SIZE)))?);
        let gl = Context::for_window(window.clone(), window.inner_size().into(), Config::default())?;
        Ok(Self { example: E::new(&gl)?, gl, window, start: Instant::now() })
    }

    fn redraw(&self) {
        let PhysicalSize { width, height } = self.window.inner_size();
        self.gl.resize([width, height]);
        self.gl.viewport(0, 0, width, height);
        self.example.draw(&self.gl, self.start.elapsed().as_secs_f32());
        self.gl.swap_buffers();
        self.window.request_redraw();
    }
}

impl<E: Example> ApplicationHandler for App<E> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        self.result = Running::open(events).map(|running| self.running = Some(running)).inspect_err(|_| events.exit());
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match (event, &self.running) {
            (WindowEvent::CloseRequested, _) => events.exit(),
            (WindowEvent::RedrawRequested, Some(running)) => running.redraw(),
            _ => {}
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.running = None;
    }
}
