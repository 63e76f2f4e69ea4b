//! The visuals of a screen that can show OpenGL's pictures.

use afterglow_state_tracker::objects::framebuffer::ColorFormat;
use x11rb::protocol::xproto::{Screen, VisualClass, Visualid, Visualtype};

use super::{Server, Window};

/// What a window's visual does with its pixels.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum VisualKind {
    /// It has the screen's depth, and shows them as they are.
    TrueColor,
    /// It has the screen's depth, and sends each channel through a colormap. SDL sets a game's gamma that way.
    DirectColor,
    /// It is `TrueColor` of depth 32, which a compositor blends with the desktop by its alpha.
    Translucent,
}

/// Visuals that differ only in their IDs. A server has many, so that each can stand for one combination of buffers.
pub struct VisualGroup {
    pub kind: VisualKind,
    pub color: ColorFormat,
    /// There is at least one. The screen's default visual comes first.
    pub ids: Vec<Visualid>,
}

impl Server {
    /// A screen's groups, in the order of [`VisualKind`]. `None` if there is no such screen.
    pub fn visual_groups(&self, screen: i32) -> Option<Vec<VisualGroup>> {
        let screen = self.screen(screen)?;
        let kinds = [VisualKind::TrueColor, VisualKind::DirectColor, VisualKind::Translucent];
        Some(kinds.into_iter().filter_map(|kind| VisualGroup::of(screen, kind)).collect())
    }
}

impl Window {
    /// Whether its visual is a [translucent](VisualKind::Translucent) one.
    pub fn is_translucent(&self) -> bool {
        let groups = self.connection.server.visual_groups(self.screen()).unwrap_or_default();
        groups.iter().any(|group| group.kind == VisualKind::Translucent && group.ids.contains(&self.visual()))
    }
}

impl VisualGroup {
    fn of(screen: &Screen, kind: VisualKind) -> Option<Self> {
        let (depth, class) = match kind {
            VisualKind::TrueColor => (screen.root_depth, VisualClass::TRUE_COLOR),
            VisualKind::DirectColor => (screen.root_depth, VisualClass::DIRECT_COLOR),
            VisualKind::Translucent if screen.root_depth == 32 => return None,
            VisualKind::Translucent => (32, VisualClass::TRUE_COLOR),
        };
        let of_depth = screen.allowed_depths.iter().filter(|allowed| allowed.depth == depth);
        let mut visuals = Vec::from_iter(of_depth.flat_map(|allowed| &allowed.visuals).filter(|it| it.class == class));
        // A server that has a recent Mesa also lists visuals with red and blue exchanged. It copies their pixels to the
        // screen as they are, so such a window would show the wrong colours.
        let all = screen.allowed_depths.iter().flat_map(|allowed| &allowed.visuals);
        let root_masks = all.filter(|visual| visual.visual_id == screen.root_visual).map(masks).next();
        visuals.sort_by_key(|visual| (visual.visual_id != screen.root_visual, Some(masks(visual)) != root_masks));
        let first = *visuals.first()?;
        visuals.retain(|visual| masks(visual) == masks(first));
        Some(Self { kind, color: color_format(first), ids: visuals.iter().map(|visual| visual.visual_id).collect() })
    }
}

fn masks(visual: &Visualtype) -> [u32; 3] {
    [visual.red_mask, visual.green_mask, visual.blue_mask]
}

/// The smallest format that has all of a visual's bits.
fn color_format(visual: &Visualtype) -> ColorFormat {
    match visual.green_mask.count_ones() {
        ..=6 => ColorFormat::Rgb565,
        7..=8 => ColorFormat::Rgb8,
        _ => ColorFormat::Rgb10,
    }
}

#[cfg(test)]
mod tests {
    use x11rb::protocol::xproto::Depth;

    use super::*;

    #[test]
    fn visuals_with_red_and_blue_exchanged_are_left_out() {
        let visual = |visual_id, red_mask: u32| Visualtype {
            visual_id,
            class: VisualClass::TRUE_COLOR,
            red_mask,
            green_mask: 0xff00,
            blue_mask: red_mask ^ 0xff00ff,
            ..Visualtype::default()
        };
        let allowed_depths = vec![
            Depth { depth: 24, visuals: vec![visual(1, 0xff), visual(2, 0xff0000), visual(3, 0xff0000)] },
            Depth { depth: 32, visuals: vec![visual(4, 0xff), visual(5, 0xff0000)] },
        ];
        let screen = Screen { root_depth: 24, root_visual: 3, allowed_depths, ..Screen::default() };
        assert_eq!(VisualGroup::of(&screen, VisualKind::TrueColor).unwrap().ids, [3, 2]);
        assert_eq!(VisualGroup::of(&screen, VisualKind::Translucent).unwrap().ids, [5]);
    }
}
