//! `glRasterPos` and `glWindowPos` (section 2.13).

use crate::state::Dirty;
use glam::{Vec4, vec4};

use crate::base::Result;
use crate::command;
use crate::commands::Context;
use crate::derive::Snapshot;
use crate::state::{FogCoordSource, RasterPosition, saturate};

impl Context {
    /// `glRasterPos`
    #[command(listed)]
    pub fn raster_pos(&mut self, position: Vec4) -> Result {
        self.objects.programs.assembly.follow_matrices(&self.state.matrices, &mut self.dirty);
        // It needs no framebuffer, so only the programs and their textures are resolved.
        self.objects.resolve_programs(&self.state, self.options.dialect, &mut self.dirty, self.drawer.recorder())?;
        self.drawer.invalidate(self.dirty);
        // A new target has yet to be resolved in full, by the next draw.
        self.dirty &= Dirty::FRAMEBUFFER;
        match self.drawer.raster_position(&Snapshot::new(&self.state, &self.objects), position)? {
            Some(raster) => self.move_raster(raster),
            None => self.state.current.raster.valid = false,
        }
        Ok(())
    }

    /// `glWindowPos`. Only `MESA_window_pos` has spellings that give a w other than 1.
    #[command(listed)]
    pub fn window_pos(&mut self, position: Vec4) -> Result {
        let [near, far] = self.state.viewport.depth_range;
        let window = vec4(position.x, position.y, near + saturate(position.z) * (far - near), position.w);
        let mut raster = RasterPosition::new(window, |attribute| self.state.current.get(attribute));
        if self.state.clamps.vertex.applies(self.draws_to_floats()) {
            raster.color = raster.color.map(saturate);
            raster.secondary_color = raster.secondary_color.map(saturate);
        }
        if self.state.fog.source != FogCoordSource::FogCoord {
            raster.distance = 0.0;
        }
        self.move_raster(raster);
        Ok(())
    }

    fn move_raster(&mut self, raster: RasterPosition) {
        self.state.current.raster = raster;
        if let Some(selection) = self.selection() {
            selection.hit(raster.window.z);
        }
    }
}
