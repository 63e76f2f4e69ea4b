//! What a frame depends on: the time, the window's size and the player's input.

use std::cell::Cell;
use std::collections::HashSet;
use std::hash::Hash;

use winit::event::{ElementState, MouseScrollDelta, WindowEvent};
use winit::keyboard::PhysicalKey;

use super::options::Options;
use super::{Key, MouseButton};

/// How far a touchpad has to scroll to count as one notch of a wheel.
const PIXELS_PER_NOTCH: f32 = 40.0;

/// The time, the window's size, and the input since the last frame.
#[derive(Debug)]
#[non_exhaustive]
pub struct Frame {
    /// The seconds since the first frame.
    pub seconds: f32,
    /// The seconds since the last frame. It is 0 in the first.
    pub delta: f32,
    /// How many frames came before it.
    pub number: u64,
    /// The window's width and height in pixels. Neither is 0.
    pub size: [u32; 2],
    /// Where the pointer is, in pixels from the window's lower left corner, as OpenGL counts them. It is `None` while the
    /// pointer is elsewhere.
    #[doc(alias("glutMotionFunc", "glutPassiveMotionFunc"))]
    pub pointer: Option<[f32; 2]>,
    /// How many pixels the pointer has moved to the right and up since the last frame.
    pub motion: [f32; 2],
    /// How many notches the wheel has turned away from the player since the last frame.
    pub wheel: f32,
    /// What has been typed since the last frame, by the keyboard's layout, and with repeats.
    pub text: String,
    keys: Switches<Key>,
    buttons: Switches<MouseButton>,
    is_last: Cell<bool>,
}

impl Frame {
    /// The window's width over its height.
    pub fn aspect(&self) -> f64 {
        f64::from(self.size[0]) / f64::from(self.size[1])
    }

    /// Whether a key is held. Keys are named by their places on an American keyboard.
    #[doc(alias("glutKeyboardFunc", "glutSpecialFunc"))]
    pub fn is_down(&self, key: Key) -> bool {
        self.keys.down.contains(&key)
    }

    /// Whether a key has gone down since the last frame, even if it is up again.
    pub fn was_pressed(&self, key: Key) -> bool {
        self.keys.pressed.contains(&key)
    }

    /// Whether a key has come up since the last frame.
    pub fn was_released(&self, key: Key) -> bool {
        self.keys.released.contains(&key)
    }

    /// Whether a button of the mouse is held.
    #[doc(alias = "glutMouseFunc")]
    pub fn is_button_down(&self, button: MouseButton) -> bool {
        self.buttons.down.contains(&button)
    }

    /// Whether a button of the mouse has gone down since the last frame, even if it is up again.
    pub fn was_clicked(&self, button: MouseButton) -> bool {
        self.buttons.pressed.contains(&button)
    }

    /// Whether a button of the mouse has come up since the last frame.
    pub fn was_button_released(&self, button: MouseButton) -> bool {
        self.buttons.released.contains(&button)
    }

    /// Closes the window once this frame is drawn.
    pub fn quit(&self) {
        self.is_last.set(true);
    }

    pub(super) fn first(options: &Options) -> Self {
        Self {
            seconds: options.seconds,
            delta: 0.0,
            number: 0,
            size: options.size,
            pointer: None,
            motion: [0.0; 2],
            wheel: 0.0,
            text: String::new(),
            keys: Switches::new(),
            buttons: Switches::new(),
            is_last: Cell::new(false),
        }
    }

    pub(super) fn is_last(&self) -> bool {
        self.is_last.get()
    }

    /// Adds an event to the input.
    pub(super) fn note(&mut self, event: &WindowEvent) {
        match event {
            // winit makes up presses for the keys that are held as the window gets the focus, such as the Tab of Alt+Tab.
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => {
                if let PhysicalKey::Code(key) = event.physical_key
                    && !event.repeat
                {
                    self.keys.set(key, event.state);
                }
                let typed = event.text.as_deref().filter(|_| event.state.is_pressed()).unwrap_or_default();
                self.text.extend(typed.chars().filter(|character| !character.is_control()));
            }
            &WindowEvent::MouseInput { button, state, .. } => self.buttons.set(button, state),
            WindowEvent::CursorMoved { position, .. } => {
                let [x, y] = [position.x as f32, self.size[1] as f32 - position.y as f32];
                if let Some([old_x, old_y]) = self.pointer.replace([x, y]) {
                    self.motion = [self.motion[0] + x - old_x, self.motion[1] + y - old_y];
                }
            }
            WindowEvent::CursorLeft { .. } => self.pointer = None,
            WindowEvent::MouseWheel { delta: MouseScrollDelta::LineDelta(_, notches), .. } => self.wheel += notches,
            WindowEvent::MouseWheel { delta: MouseScrollDelta::PixelDelta(pixels), .. } => {
                self.wheel += pixels.y as f32 / PIXELS_PER_NOTCH;
            }
            // The releases go to another window.
            WindowEvent::Focused(false) => {
                self.keys.release_all();
                self.buttons.release_all();
            }
            _ => {}
        }
    }

    /// Forgets what has happened, and keeps what still holds.
    pub(super) fn advance(&mut self) {
        self.number += 1;
        self.motion = [0.0; 2];
        self.wheel = 0.0;
        self.text.clear();
        self.keys.advance();
        self.buttons.advance();
    }
}

/// Keys or buttons.
#[derive(Debug)]
struct Switches<T> {
    down: HashSet<T>,
    /// Those that have gone down since the last frame.
    pressed: HashSet<T>,
    /// Those that have come up since the last frame.
    released: HashSet<T>,
}

impl<T: Copy + Eq + Hash> Switches<T> {
    fn new() -> Self {
        Self { down: HashSet::new(), pressed: HashSet::new(), released: HashSet::new() }
    }

    fn set(&mut self, switch: T, state: ElementState) {
        if state.is_pressed() {
            self.down.insert(switch);
            self.pressed.insert(switch);
        } else if self.down.remove(&switch) {
            self.released.insert(switch);
        }
    }

    fn release_all(&mut self) {
        self.released.extend(self.down.drain());
    }

    fn advance(&mut self) {
        self.pressed.clear();
        self.released.clear();
    }
}
