//! The commands of lights, materials and the shading model (section 2.14).

use crate::base::{Listed, Params, Profile, Result, Value};
use crate::command;
use crate::commands::{Context, Node, es1};
use crate::state::{
    ColorMaterial, Dirty, Face, LightModelParam, LightName, LightParam, MaterialChange, MaterialParam, ProvokingVertex,
    ShadeModel,
};

impl Context {
    /// `glShadeModel`
    #[command(listed)]
    pub fn shade_model(&mut self, model: ShadeModel) -> Result {
        self.dirty.assign(&mut self.state.lighting.shade_model, model, Dirty::LIGHTING);
        Ok(())
    }

    /// `glProvokingVertexEXT`
    #[command(listed)]
    pub fn provoking_vertex(&mut self, vertex: ProvokingVertex) -> Result {
        self.dirty.assign(&mut self.state.lighting.provoking_vertex, vertex, Dirty::LIGHTING);
        Ok(())
    }

    /// `glLight`
    #[command(listed)]
    pub fn light(&mut self, which: LightName, name: LightParam, value: Params) -> Result {
        let modelview = self.state.matrices.modelview.top;
        self.dirty |= self.state.lighting.lights[which.index()].set(name, value, modelview)?;
        Ok(())
    }

    /// `glGetLight`
    #[command]
    pub fn get_light(&mut self, which: LightName, name: LightParam) -> Result<Value> {
        Ok(self.state.lighting.lights[which.index()].get(name))
    }

    /// `glLightModel`
    #[command(listed)]
    pub fn light_model(&mut self, name: LightModelParam, value: Params) -> Result {
        self.dirty |= self.state.lighting.set_model(name, value)?;
        Ok(())
    }

    /// `glMaterial`
    pub fn material(&mut self, face: Face, name: MaterialParam, value: Params) -> Result<Listed> {
        if self.profile() == Profile::OpenGlEs1 {
            es1::check_material(face)?;
        }
        let change = MaterialChange::new(face, name, value);
        if !self.lists.is_recording() {
            self.change_material(change?);
            return Ok(Listed);
        }
        match change {
            Ok(change) => self.record_node(Node::Material(Box::new(change))),
            // The error belongs to the call of the list.
            Err(_) => self.record(move |_| MaterialChange::new(face, name, value).map(drop)),
        }
    }

    pub(crate) fn change_material(&mut self, change: MaterialChange) {
        for slot in change.slots() {
            if self.state.lighting.materials[slot] != change.value && !self.state.tracks_color(slot) {
                self.material_will_change(slot);
                self.state.lighting.materials[slot] = change.value;
                self.dirty |= Dirty::MATERIAL;
            }
        }
    }

    /// `glGetMaterial`
    #[command]
    pub fn get_material(&mut self, face: Face, name: MaterialParam) -> Result<Value> {
        self.state.get_material(face, name)
    }

    /// `glColorMaterial`
    #[command(listed)]
    pub fn color_material(&mut self, face: Face, name: MaterialParam) -> Result {
        self.dirty |= self.state.set_color_material(ColorMaterial { face, parameter: name })?;
        Ok(())
    }
}
