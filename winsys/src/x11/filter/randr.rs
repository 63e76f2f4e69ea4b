//! RandR: version 1.2's modes for each monitor, version 1.1's sizes for the whole screen, and gamma ramps.
//!
//! The filter cannot ask the server anything, since the program may hold a grab. It need not: a program has to ask for the
//! modes itself before it can name one, and the filter remembers the replies.

use std::collections::BTreeMap;

use afterglow_present::GammaRamp;
use afterglow_renderer::Rect;
use parking_lot::Mutex;
use x11rb::protocol::randr::*;

use super::MESSAGE_BYTES;
use super::stream::{Request, Root, Verdict, bytes_of, parse};
use crate::common::desktop::{self, ModeChange, USUAL_MODES, USUAL_RATE};

/// The ID of the first of the usual modes. Clients' IDs stay far below it, and the protocol keeps the higher bits clear.
const FIRST_ADDED_MODE: Mode = 0x1fff_ff00;

/// What the server has said.
struct Known {
    /// The sizes of the real modes.
    modes: BTreeMap<Mode, [u32; 2]>,
    crtcs: BTreeMap<Crtc, GetCrtcInfoReply>,
    /// Version 1.1's sizes as the program has been given them, the real ones first.
    sizes: Vec<[u32; 2]>,
    real_size_count: usize,
    real_size: [u32; 2],
}

static KNOWN: Mutex<Known> = Mutex::new(Known {
    modes: BTreeMap::new(),
    crtcs: BTreeMap::new(),
    sizes: Vec::new(),
    real_size_count: 0,
    real_size: [0; 2],
});

pub fn judge(request: Request) -> Option<Verdict> {
    let for_gamma = desktop::emulates_gamma().then(|| judge_gamma(request)).flatten();
    for_gamma.or_else(|| desktop::emulates_modes().then(|| judge_modes(request))?)
}

fn judge_gamma(Request { header, body, .. }: Request) -> Option<Verdict> {
    match header.minor_opcode {
        GET_CRTC_GAMMA_SIZE_REQUEST => {
            Some(Verdict::answer(GetCrtcGammaSizeReply { size: GammaRamp::LEVELS as u16, ..Default::default() }))
        }
        GET_CRTC_GAMMA_REQUEST => {
            let [red, green, blue] = desktop::gamma_ramp().unwrap_or_default().0.map(Vec::from);
            Some(Verdict::answer(GetCrtcGammaReply { red, green, blue, ..Default::default() }))
        }
        SET_CRTC_GAMMA_REQUEST => {
            let ramp = SetCrtcGammaRequest::try_parse_request(header, body).ok()?;
            desktop::set_gamma_ramp(GammaRamp::resampled([&ramp.red, &ramp.green, &ramp.blue])?);
            Some(Verdict::Drop)
        }
        _ => None,
    }
}

fn judge_modes(Request { header, body, root }: Request) -> Option<Verdict> {
    match header.minor_opcode {
        // The two replies have the same layout.
        GET_SCREEN_RESOURCES_REQUEST | GET_SCREEN_RESOURCES_CURRENT_REQUEST => Some(Verdict::edit(add_modes)),
        GET_OUTPUT_INFO_REQUEST => Some(Verdict::edit(offer_modes)),
        GET_CRTC_INFO_REQUEST => {
            let crtc = GetCrtcInfoRequest::try_parse_request(header, body).ok()?.crtc;
            Some(Verdict::edit(move |reply| describe_crtc(crtc, reply)))
        }
        SET_CRTC_CONFIG_REQUEST => set_crtc(&SetCrtcConfigRequest::try_parse_request(header, body).ok()?, root),
        // A game shrinks the screen to its mode before it says which that is. A smaller mode works without.
        SET_SCREEN_SIZE_REQUEST => Some(Verdict::Drop),
        GET_SCREEN_INFO_REQUEST => Some(Verdict::edit_bytes(add_sizes)),
        SET_SCREEN_CONFIG_REQUEST => set_size(&SetScreenConfigRequest::try_parse_request(header, body).ok()?, root),
        _ => None,
    }
}

fn added_modes() -> impl Iterator<Item = (Mode, [u32; 2])> {
    (FIRST_ADDED_MODE..).zip(USUAL_MODES)
}

fn add_modes(mut reply: GetScreenResourcesReply) -> Option<GetScreenResourcesReply> {
    let real = reply.modes.iter().map(|mode| (mode.id, [mode.width, mode.height].map(u32::from)));
    KNOWN.lock().modes = real.collect();
    for (id, [width, height]) in added_modes() {
        let name = format!("{width}x{height}");
        let dot_clock = width * height * u32::from(USUAL_RATE);
        let [width, height, name_len] = [width as u16, height as u16, name.len() as u16];
        let timed = ModeInfo { dot_clock, htotal: width, vtotal: height, ..Default::default() };
        reply.modes.push(ModeInfo { id, width, height, name_len, ..timed });
        reply.names.extend(name.bytes());
    }
    Some(reply)
}

fn offer_modes(mut reply: GetOutputInfoReply) -> Option<GetOutputInfoReply> {
    let known = KNOWN.lock();
    let real = Vec::from_iter(reply.modes.iter().filter_map(|mode| known.modes.get(mode).copied()));
    let largest = *real.iter().max_by_key(|[width, height]| width * height)?;
    let missing = Vec::from_iter(desktop::missing_modes(&real, largest));
    reply.modes.extend(added_modes().filter(|(_, size)| missing.contains(size)).map(|(id, _)| id));
    Some(reply)
}

fn area_of(crtc: &GetCrtcInfoReply) -> Rect {
    Rect::new(crtc.x.into(), crtc.y.into(), crtc.width.into(), crtc.height.into())
}

fn describe_crtc(crtc: Crtc, reply: GetCrtcInfoReply) -> Option<GetCrtcInfoReply> {
    let mut known = KNOWN.lock();
    known.crtcs.insert(crtc, reply.clone());
    let emulated = desktop::emulated_mode().filter(|mode| mode.monitor == area_of(&reply))?;
    let mut modes = known.modes.iter().map(|(id, size)| (*id, *size)).chain(added_modes());
    let (mode, [width, height]) = modes.find(|(_, size)| *size == emulated.size)?;
    Some(GetCrtcInfoReply { mode, width: width as u16, height: height as u16, ..reply })
}

fn set_crtc(request: &SetCrtcConfigRequest, root: Root) -> Option<Verdict> {
    let success = Verdict::answer(SetCrtcConfigReply { status: SetConfig::SUCCESS, ..Default::default() });
    // A game turns the monitor off while it resizes the screen.
    if request.mode == x11rb::NONE {
        return Some(success);
    }
    let mut known = KNOWN.lock();
    let crtc = known.crtcs.get(&request.crtc);
    let monitor = crtc.map_or(Rect::sized(root.size), area_of);
    if crtc.is_some_and(|crtc| crtc.mode == request.mode) {
        desktop::restore_mode();
        return Some(success);
    }
    let added = added_modes().find(|(id, _)| *id == request.mode).map(|(_, size)| size);
    let size = added.or_else(|| known.modes.get(&request.mode).copied())?;
    let fits_screen = Rect::sized(root.size).contains(Rect::new(monitor.x, monitor.y, size[0], size[1]));
    if desktop::change_mode(size, monitor, added.is_none() && fits_screen && root.has_real_modes)
        == ModeChange::Emulated
    {
        return Some(success);
    }
    // The game may ask for the desktop's mode back without looking again.
    if let Some(crtc) = known.crtcs.get_mut(&request.crtc) {
        *crtc = GetCrtcInfoReply { mode: request.mode, width: size[0] as u16, height: size[1] as u16, ..crtc.clone() };
    }
    None
}

/// The reply to `GetScreenInfo`. x11rb misreads it, by taking its count of rates for a count of lists of rates.
struct ScreenInfo {
    header: [u8; MESSAGE_BYTES],
    sizes: Vec<ScreenSize>,
    /// For each size, a count and then that many rates. There are none for a client of version 1.0.
    rates: Vec<u16>,
}

impl ScreenInfo {
    /// Where these 16-bit fields are in the header.
    const SIZE_COUNT: usize = 20;
    const CURRENT_SIZE: usize = 22;
    const RATE_COUNT: usize = 28;

    fn parse(reply: &[u8]) -> Option<Self> {
        let (header, lists) = reply.split_first_chunk()?;
        let mut info = Self { header: *header, sizes: Vec::new(), rates: Vec::new() };
        let (sizes, rates) = lists.split_at_checked(info.field(Self::SIZE_COUNT) * size_of::<ScreenSize>())?;
        info.sizes = sizes.chunks(size_of::<ScreenSize>()).map_while(parse).collect();
        info.rates = rates.chunks(2).take(info.field(Self::RATE_COUNT)).map_while(parse).collect();
        Some(info)
    }

    fn field(&self, offset: usize) -> usize {
        u16::from_ne_bytes([self.header[offset], self.header[offset + 1]]).into()
    }

    fn set_field(&mut self, offset: usize, value: usize) {
        self.header[offset..offset + 2].copy_from_slice(&(value as u16).to_ne_bytes());
    }

    fn into_bytes(mut self) -> Vec<u8> {
        self.set_field(Self::SIZE_COUNT, self.sizes.len());
        self.set_field(Self::RATE_COUNT, self.rates.len());
        let sizes = self.sizes.into_iter().flat_map(bytes_of);
        self.header.into_iter().chain(sizes).chain(self.rates.into_iter().flat_map(u16::to_ne_bytes)).collect()
    }
}

fn add_sizes(reply: &[u8]) -> Option<Vec<u8>> {
    let mut info = ScreenInfo::parse(reply)?;
    let pixels = |size: &ScreenSize| [size.width, size.height].map(u32::from);
    let current = *info.sizes.get(info.field(ScreenInfo::CURRENT_SIZE))?;
    let real = Vec::from_iter(info.sizes.iter().map(pixels));
    let has_rates = !info.rates.is_empty();
    for [width, height] in desktop::missing_modes(&real, pixels(&current)) {
        info.sizes.push(ScreenSize { width: width as u16, height: height as u16, ..current });
        info.rates.extend(has_rates.then_some([1, USUAL_RATE]).into_iter().flatten());
    }
    let mut known = KNOWN.lock();
    known.sizes = info.sizes.iter().map(pixels).collect();
    known.real_size_count = real.len();
    known.real_size = pixels(&current);
    let emulated = desktop::emulated_mode().and_then(|mode| known.sizes.iter().position(|size| *size == mode.size));
    if let Some(index) = emulated {
        info.set_field(ScreenInfo::CURRENT_SIZE, index);
    }
    Some(info.into_bytes())
}

fn set_size(request: &SetScreenConfigRequest, root: Root) -> Option<Verdict> {
    let mut known = KNOWN.lock();
    let index = usize::from(request.size_id);
    let size = *known.sizes.get(index)?;
    let is_real = index < known.real_size_count && root.has_real_modes;
    if desktop::change_mode(size, Rect::sized(known.real_size), is_real) == ModeChange::LeftToSystem {
        known.real_size = size;
        return None;
    }
    Some(Verdict::answer(SetScreenConfigReply {
        status: SetConfig::SUCCESS,
        new_timestamp: request.timestamp,
        config_timestamp: request.config_timestamp,
        root: root.id,
        ..Default::default()
    }))
}
