//! Which configs a screen has, and which of its visuals stands for each.

use afterglow_renderer::Device;
use afterglow_state_tracker::objects::framebuffer::{ColorFormat, DepthStencil, DrawableConfig};

use crate::common::config;
use crate::x11::{VisualGroup, VisualKind};

/// A combination of buffers that a screen offers.
pub struct Offer {
    pub buffers: DrawableConfig,
    /// Without any, it cannot be used for windows.
    pub visuals: Option<VisualGroup>,
}

/// What a screen with these visuals offers. Toolkits that choose for themselves take the first of equals, so
/// `TrueColor` comes before the other visuals.
pub fn offers(device: &Device, groups: &[VisualGroup]) -> Vec<Offer> {
    let mut offers = Vec::from_iter(groups.iter().flat_map(|group| share_out(device, group)));
    // Pbuffers need no visual, so they can have every 8-bit combination on any screen.
    for buffers in config::combinations_with_srgb(device, ColorFormat::Rgb8) {
        let is_opaque = |offer: &&Offer| offer.visuals.as_ref().is_some_and(|it| it.kind != VisualKind::Translucent);
        if !offers.iter().filter(is_opaque).any(|offer| offer.buffers == buffers) {
            offers.push(Offer { buffers, visuals: None });
        }
    }
    offers
}

/// Gives each of the group's visuals to one combination, for as long as they last.
fn share_out(device: &Device, group: &VisualGroup) -> Vec<Offer> {
    let mut all = config::combinations_with_srgb(device, group.color);
    all.retain(|buffers| buffers.alpha || group.kind != VisualKind::Translucent);
    let mut claims = Vec::from_iter(0..all.len());
    claims.sort_by_key(|&index| claim(&all[index]));

    let mut ids = vec![Vec::new(); all.len()];
    for (nth, &id) in group.ids.iter().enumerate() {
        // A program may pick any visual by Xlib alone, so those that are left over stand for the fullest config too.
        ids[*claims.get(nth).unwrap_or(&claims[0])].push(id);
    }
    let offer = |(buffers, ids)| Offer { buffers, visuals: Some(VisualGroup { ids, ..*group }) };
    all.into_iter().zip(ids).filter(|(_, ids)| !ids.is_empty()).map(offer).collect()
}

/// The least has first call on a visual. That is a combination with every buffer, so the default visual can do
/// everything, and a server with few visuals still meets most requests.
fn claim(buffers: &DrawableConfig) -> impl Ord + use<> {
    let lacks_alpha = !buffers.alpha && buffers.color != ColorFormat::Rgb565;
    let depth_rank = match buffers.depth_stencil {
        DepthStencil::Depth24Stencil8 => 0,
        DepthStencil::Depth32 => 1,
        DepthStencil::None => 2,
        DepthStencil::Depth24 => 3,
        DepthStencil::Depth16 => 4,
    };
    let is_full = !lacks_alpha && depth_rank == 0 && buffers.accumulation;
    let lacks_srgb = buffers.color != ColorFormat::Srgb8;
    (!is_full, buffers.accumulation, lacks_srgb, buffers.samples, depth_rank, !buffers.double_buffered, lacks_alpha)
}
