//! XFree86-VidMode, by which the Linux games of 1997 to 2005 change the mode and the gamma.

use afterglow_present::GammaRamp;
use afterglow_renderer::Rect;
use parking_lot::Mutex;
use x11rb::protocol::xf86vidmode::*;

use super::stream::{Request, Verdict, bytes_of};
use crate::common::desktop::{self, ModeChange, USUAL_RATE};

/// The protocol's gammas are in these units.
const GAMMA_OF_ONE: u32 = 10_000;

/// The sizes of the server's modes, with the current one first.
static REAL_MODES: Mutex<Vec<[u32; 2]>> = Mutex::new(Vec::new());
/// The gammas that the game last set.
static GAMMAS: Mutex<[u32; 3]> = Mutex::new([GAMMA_OF_ONE; 3]);

/// Whether there is any use in supplying the extension to a server that lacks it.
pub fn is_wanted() -> bool {
    desktop::emulates_modes() || desktop::emulates_gamma()
}

/// Takes a request to a server that has the extension.
pub fn judge(request: Request) -> Option<Verdict> {
    match request.header.minor_opcode {
        SET_GAMMA_REQUEST..=GET_GAMMA_RAMP_SIZE_REQUEST => desktop::emulates_gamma().then(|| answer(request)),
        GET_ALL_MODE_LINES_REQUEST => Some(Verdict::edit(|reply| Some(add_modes(reply)))),
        GET_MODE_LINE_REQUEST => desktop::emulated_mode().map(|mode| describe_current(mode.size)),
        SWITCH_TO_MODE_REQUEST => (switch_mode(request)? == ModeChange::Emulated).then_some(Verdict::Drop),
        // The monitor still shows all of the desktop, so there is nothing to pan.
        SET_VIEW_PORT_REQUEST => desktop::emulated_mode().map(|_| Verdict::Drop),
        _ => None,
    }
}

/// Answers a request as a server would whose only mode is the screen's size.
pub fn answer(request: Request) -> Verdict {
    let screen = request.root.size;
    match request.header.minor_opcode {
        QUERY_VERSION_REQUEST => {
            Verdict::answer(QueryVersionReply { major_version: 2, minor_version: 2, ..Default::default() })
        }
        GET_PERMISSIONS_REQUEST => Verdict::answer(GetPermissionsReply {
            permissions: Permission::READ | Permission::WRITE,
            ..Default::default()
        }),
        GET_ALL_MODE_LINES_REQUEST => {
            Verdict::answer(add_modes(GetAllModeLinesReply { modeinfo: vec![mode_line(screen)], ..Default::default() }))
        }
        GET_MODE_LINE_REQUEST => describe_current(desktop::emulated_mode().map_or(screen, |mode| mode.size)),
        SWITCH_TO_MODE_REQUEST => {
            switch_mode(request);
            Verdict::Drop
        }
        SET_GAMMA_REQUEST..=GET_GAMMA_RAMP_SIZE_REQUEST => answer_gamma(request).unwrap_or(Verdict::Drop),
        // In each of these replies, zeros say that all is well or that a list is empty.
        GET_VIEW_PORT_REQUEST | GET_MONITOR_REQUEST | VALIDATE_MODE_LINE_REQUEST | GET_DOT_CLOCKS_REQUEST => {
            Verdict::Answer(bytes_of(GetViewPortReply::default()))
        }
        _ => Verdict::Drop,
    }
}

fn answer_gamma(Request { header, body, .. }: Request) -> Option<Verdict> {
    match header.minor_opcode {
        SET_GAMMA_REQUEST => {
            let SetGammaRequest { red, green, blue, .. } = SetGammaRequest::try_parse_request(header, body).ok()?;
            *GAMMAS.lock() = [red, green, blue];
            let gammas = [red, green, blue].map(|gamma| (gamma as f32 / GAMMA_OF_ONE as f32).clamp(0.1, 10.0));
            desktop::set_gamma_ramp(GammaRamp::of_gammas(gammas));
            Some(Verdict::Drop)
        }
        GET_GAMMA_REQUEST => {
            let [red, green, blue] = *GAMMAS.lock();
            Some(Verdict::answer(GetGammaReply { red, green, blue, ..Default::default() }))
        }
        SET_GAMMA_RAMP_REQUEST => {
            let ramp = SetGammaRampRequest::try_parse_request(header, body).ok()?;
            desktop::set_gamma_ramp(GammaRamp::resampled([&ramp.red, &ramp.green, &ramp.blue])?);
            Some(Verdict::Drop)
        }
        GET_GAMMA_RAMP_REQUEST => {
            // The program has room for as many entries as it asks for, and an odd number is padded.
            let size = GetGammaRampRequest::try_parse_request(header, body).map_or(0, |request| request.size);
            let last = usize::from(size).saturating_sub(1).max(1);
            let resample = |entries: [u16; GammaRamp::LEVELS]| {
                Vec::from_iter((0..usize::from(size).next_multiple_of(2)).map(|at| entries[at.min(last) * 255 / last]))
            };
            let [red, green, blue] = desktop::gamma_ramp().unwrap_or_default().0.map(resample);
            Some(Verdict::answer(GetGammaRampReply { size, red, green, blue, ..Default::default() }))
        }
        _ => Some(Verdict::answer(GetGammaRampSizeReply { size: GammaRamp::LEVELS as u16, ..Default::default() })),
    }
}

fn mode_line([width, height]: [u32; 2]) -> ModeInfo {
    let kilohertz = width * height * u32::from(USUAL_RATE) / 1000;
    let [width, height] = [width as u16, height as u16];
    ModeInfo {
        dotclock: kilohertz,
        hdisplay: width,
        htotal: width,
        vdisplay: height,
        vtotal: height,
        ..Default::default()
    }
}

fn describe_current(size: [u32; 2]) -> Verdict {
    let ModeInfo { dotclock, hdisplay, htotal, vdisplay, vtotal, .. } = mode_line(size);
    Verdict::answer(GetModeLineReply { dotclock, hdisplay, htotal, vdisplay, vtotal, ..Default::default() })
}

fn add_modes(mut reply: GetAllModeLinesReply) -> GetAllModeLinesReply {
    let real = Vec::from_iter(reply.modeinfo.iter().map(|mode| [mode.hdisplay, mode.vdisplay].map(u32::from)));
    if let Some(&current) = real.first() {
        // Servers list the larger modes first.
        let missing = Vec::from_iter(desktop::missing_modes(&real, current));
        reply.modeinfo.extend(missing.into_iter().rev().map(mode_line));
    }
    *REAL_MODES.lock() = real;
    reply
}

fn switch_mode(Request { header, body, root }: Request) -> Option<ModeChange> {
    let mode = SwitchToModeRequest::try_parse_request(header, body).ok()?;
    let size = [mode.hdisplay, mode.vdisplay].map(u32::from);
    let mut real = REAL_MODES.lock();
    let index = real.iter().position(|real| *real == size);
    let change = desktop::change_mode(
        size,
        Rect::sized(real.first().copied().unwrap_or(root.size)),
        index.is_some() && root.has_real_modes,
    );
    if let (ModeChange::LeftToSystem, Some(index)) = (change, index) {
        real.swap(0, index);
    }
    Some(change)
}
