//! Hides from a game that its window has been enlarged: in the sizes that it hears of, and in the pointer's place.

use std::collections::BTreeMap;

use afterglow_present::Placement;
use parking_lot::Mutex;
use x11rb::properties::WmSizeHints;
use x11rb::protocol::xinput::{self, Fp1616, XIQueryPointerReply, XIQueryPointerRequest, XIWarpPointerRequest};
use x11rb::protocol::xproto::*;

use super::stream::{Request, Root, Verdict, bytes_of, parse};
use crate::common::desktop::{self, EmulatedMode};

/// A window that the `window-scale` setting enlarges.
#[derive(Clone, Copy)]
struct Scaled {
    factor: u32,
    /// Its real size, as last seen.
    size: [u32; 2],
    /// A window manager takes its time, and until then the window is as the game made it.
    has_grown: bool,
}

static SCALED: Mutex<BTreeMap<Window, Scaled>> = Mutex::new(BTreeMap::new());

/// The mode that a window has been seen to show. A program that changes the mode and draws without OpenGL has none, and
/// its pointer is left alone.
static SHOWN_MODE: Mutex<Option<EmulatedMode>> = Mutex::new(None);

/// Notes that `window`, which has `size`, is about to become `factor` times as large.
pub fn note_scaled(window: Window, size: [u32; 2], factor: u32) {
    SCALED.lock().insert(window, Scaled { factor, size, has_grown: false });
}

/// Notes that a window with OpenGL's pictures covers the monitor.
pub fn note_shown(mode: EmulatedMode) {
    *SHOWN_MODE.lock() = Some(mode);
}

/// Where the picture lies in a window whose real size is `size`, if that is not the size that the game knows.
pub fn placement(window: Window, size: [u32; 2]) -> Option<Placement> {
    if let Some(mode) = desktop::emulated_mode().filter(|mode| mode.monitor.size() == size) {
        return Some(mode.placement());
    }
    let mut windows = SCALED.lock();
    let scaled = windows.get_mut(&window)?;
    scaled.has_grown |= size != scaled.size;
    scaled.size = size;
    scaled.placement()
}

impl Scaled {
    fn placement(&self) -> Option<Placement> {
        self.has_grown.then(|| Placement::in_window(self.size, self.factor))
    }
}

/// `hints`, for a window that is `factor` times as large.
pub fn scaled_hints(hints: WmSizeHints, factor: u32) -> WmSizeHints {
    let scale = |side: i32| side.saturating_mul(factor as i32);
    let scaled = |size: Option<(i32, i32)>| size.map(|(width, height)| (scale(width), scale(height)));
    WmSizeHints { min_size: scaled(hints.min_size), max_size: scaled(hints.max_size), ..hints }
}

/// How the coordinates of a window, which may be the root, differ from the game's.
#[derive(Clone, Copy)]
struct View {
    placement: Placement,
    /// Where the enlarged area starts in the window.
    origin: [i32; 2],
}

impl View {
    /// `corner` is where the window is on the desktop, if that is known.
    fn of(window: Window, corner: Option<[i32; 2]>, root: Root) -> Option<Self> {
        let shown = *SHOWN_MODE.lock();
        match desktop::emulated_mode().filter(|mode| shown == Some(*mode)) {
            Some(mode) if window == root.id => Some(Self { placement: mode.placement(), origin: mode.origin() }),
            Some(mode) if corner.is_none_or(|corner| corner == mode.origin()) => {
                Some(Self { placement: mode.placement(), origin: [0; 2] })
            }
            _ => Some(Self { placement: SCALED.lock().get(&window)?.placement()?, origin: [0; 2] }),
        }
    }

    fn convert(self, point: [i32; 2], convert: fn(&Placement, [i32; 2]) -> [i32; 2]) -> [i32; 2] {
        let converted = convert(&self.placement, [0, 1].map(|axis| point[axis] - self.origin[axis]));
        [0, 1].map(|axis| converted[axis] + self.origin[axis])
    }
}

/// A coordinate as the protocol has it.
trait Coordinate: Copy {
    fn pixel(self) -> i32;
    fn of_pixel(pixel: i32) -> Self;
}

impl Coordinate for i16 {
    fn pixel(self) -> i32 {
        self.into()
    }

    fn of_pixel(pixel: i32) -> Self {
        pixel as Self
    }
}

impl Coordinate for Fp1616 {
    fn pixel(self) -> i32 {
        self >> 16
    }

    fn of_pixel(pixel: i32) -> Self {
        pixel << 16
    }
}

/// Moves the pointer's place in `window`, and on the desktop, to where the game expects it. `None` if it is there.
fn move_pointer<C: Coordinate>(
    window: Window,
    in_window: [&mut C; 2],
    on_desktop: [&mut C; 2],
    root: Root,
) -> Option<()> {
    let real = in_window.each_ref().map(|coordinate| coordinate.pixel());
    let corner = [0, 1].map(|axis| on_desktop[axis].pixel() - real[axis]);
    let game = View::of(window, Some(corner), root)?.convert(real, Placement::to_game);
    for (axis, (in_window, on_desktop)) in in_window.into_iter().zip(on_desktop).enumerate() {
        *in_window = C::of_pixel(game[axis]);
        *on_desktop = C::of_pixel(corner[axis] + game[axis]);
    }
    Some(())
}

/// The verdict on a question about the pointer. The core protocol's reply and X Input's name their fields alike.
macro_rules! pointer_reply_edit {
    ($reply:ty, $window:expr, $root:expr) => {
        Verdict::edit(move |mut reply: $reply| {
            move_pointer($window, [&mut reply.win_x, &mut reply.win_y], [&mut reply.root_x, &mut reply.root_y], $root)?;
            Some(reply)
        })
    };
}

/// Where the pointer has to go to be at the game's `point` of `window`. With no window, the point is an offset.
fn warp<C: Coordinate>(window: Window, point: [C; 2], root: Root) -> Option<[C; 2]> {
    let view = View::of(window, None, root)?;
    let real = view.convert(point.map(C::pixel), Placement::to_window);
    let start = if window == x11rb::NONE { view.convert([0; 2], Placement::to_window) } else { [0; 2] };
    Some([0, 1].map(|axis| C::of_pixel(real[axis] - start[axis])))
}

fn game_size(window: Window, real: [u16; 2]) -> Option<[u16; 2]> {
    Some(placement(window, real.map(u32::from))?.game_size.map(|side| side as u16))
}

fn factor_of(window: Window) -> Option<u32> {
    Some(SCALED.lock().get(&window)?.factor)
}

/// The sides that `window` gets when the game asks for `asked`. `None` if they are the same.
fn real_size(window: Window, asked: [Option<u32>; 2]) -> Option<[Option<u32>; 2]> {
    // Not only the picture's window is meant to fill the screen. Wine confines the pointer to another, which is unseen.
    if let Some(mode) = desktop::emulated_mode().filter(|mode| mode.size.map(Some) == asked) {
        return Some(mode.monitor.size().map(Some));
    }
    let factor = factor_of(window)?;
    Some(asked.map(|side| side.map(|side| side.saturating_mul(factor))))
}

/// Takes a request of the core protocol.
pub fn judge(Request { header, body, root }: Request) -> Option<Verdict> {
    match header.major_opcode {
        GET_GEOMETRY_REQUEST => {
            let window = GetGeometryRequest::try_parse_request(header, body).ok()?.drawable;
            Some(Verdict::edit(move |reply: GetGeometryReply| {
                let [width, height] = game_size(window, [reply.width, reply.height])?;
                Some(GetGeometryReply { width, height, ..reply })
            }))
        }
        QUERY_POINTER_REQUEST => {
            let window = QueryPointerRequest::try_parse_request(header, body).ok()?.window;
            Some(pointer_reply_edit!(QueryPointerReply, window, root))
        }
        WARP_POINTER_REQUEST => {
            let request = WarpPointerRequest::try_parse_request(header, body).ok()?;
            let [dst_x, dst_y] = warp(request.dst_window, [request.dst_x, request.dst_y], root)?;
            Some(Verdict::replace(WarpPointerRequest { dst_x, dst_y, ..request }, 0))
        }
        CONFIGURE_WINDOW_REQUEST => {
            let mut request = ConfigureWindowRequest::try_parse_request(header, body).ok()?;
            let values = request.value_list.to_mut();
            [values.width, values.height] = real_size(request.window, [values.width, values.height])?;
            Some(Verdict::replace(request, 0))
        }
        CHANGE_PROPERTY_REQUEST => {
            let mut request = ChangePropertyRequest::try_parse_request(header, body).ok()?;
            let factor =
                factor_of(request.window).filter(|_| request.property == u32::from(AtomEnum::WM_NORMAL_HINTS))?;
            let hints = bytes_of(scaled_hints(parse(&request.data)?, factor));
            request.data.to_mut().iter_mut().zip(hints).for_each(|(byte, new)| *byte = new);
            Some(Verdict::replace(request, 0))
        }
        DESTROY_WINDOW_REQUEST => {
            SCALED.lock().remove(&DestroyWindowRequest::try_parse_request(header, body).ok()?.window);
            None
        }
        _ => None,
    }
}

/// Takes a request of the X Input extension.
pub fn judge_xinput(Request { header, body, root }: Request) -> Option<Verdict> {
    match header.minor_opcode {
        xinput::XI_QUERY_POINTER_REQUEST => {
            let window = XIQueryPointerRequest::try_parse_request(header, body).ok()?.window;
            Some(pointer_reply_edit!(XIQueryPointerReply, window, root))
        }
        xinput::XI_WARP_POINTER_REQUEST => {
            let request = XIWarpPointerRequest::try_parse_request(header, body).ok()?;
            let [dst_x, dst_y] = warp(request.dst_win, [request.dst_x, request.dst_y], root)?;
            Some(Verdict::replace(XIWarpPointerRequest { dst_x, dst_y, ..request }, header.major_opcode))
        }
        _ => None,
    }
}

/// The type of an event of the X Input extension, whose opcode is `xinput`.
pub fn xinput_type(event: &[u8], xinput: Option<u8>) -> Option<u16> {
    let generic: GeGenericEvent = parse(event)?;
    (generic.response_type & 0x7f == GE_GENERIC_EVENT && Some(generic.extension) == xinput)
        .then_some(generic.event_type)
}

/// Raw motion has no place, and is left as it is. So turning with the mouse keeps its speed.
pub fn filter_event(bytes: &[u8], xinput: Option<u8>, root: Root) -> Option<Vec<u8>> {
    macro_rules! with_pointer_moved {
        ($type:ty) => {{
            let mut event: $type = parse(bytes)?;
            let in_window = [&mut event.event_x, &mut event.event_y];
            move_pointer(event.event, in_window, [&mut event.root_x, &mut event.root_y], root)?;
            Some(bytes_of(event))
        }};
    }
    // The top bit says only that a client has sent the event.
    match (bytes[0] & 0x7f, xinput_type(bytes, xinput)) {
        (KEY_PRESS_EVENT..=MOTION_NOTIFY_EVENT, _) => with_pointer_moved!(ButtonPressEvent),
        (ENTER_NOTIFY_EVENT | LEAVE_NOTIFY_EVENT, _) => with_pointer_moved!(EnterNotifyEvent),
        (_, Some(xinput::KEY_PRESS_EVENT..=xinput::MOTION_EVENT)) => with_pointer_moved!(xinput::ButtonPressEvent),
        (_, Some(xinput::ENTER_EVENT | xinput::LEAVE_EVENT)) => with_pointer_moved!(xinput::EnterEvent),
        (CONFIGURE_NOTIFY_EVENT, _) => {
            let event: ConfigureNotifyEvent = parse(bytes)?;
            let [width, height] = game_size(event.window, [event.width, event.height])?;
            Some(bytes_of(ConfigureNotifyEvent { width, height, ..event }))
        }
        _ => None,
    }
}
