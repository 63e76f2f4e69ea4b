//! The fences of `NV_fence`, which came before sync objects.

use std::time::Duration;

use afterglow_renderer::Fence;

use super::Context;
use crate::base::{Result, Value};
use crate::command;

gl_enum! {
    /// What a fence of `NV_fence` waits for.
    pub enum FenceCondition {
        AllCompleted = ALL_COMPLETED_NV,
    }

    /// A property of such a fence.
    pub enum FenceParameterName {
        Status = FENCE_STATUS_NV,
        Condition = FENCE_CONDITION_NV,
    }
}

impl Context {
    fn named_fence(&self, name: u32) -> Result<Fence> {
        self.objects
            .fences
            .get(name)
            .cloned()
            .ok_or_else(|| invalid_operation!("{name} is not a fence that has been set"))
    }

    /// `glGenFencesNV`
    #[command]
    pub fn gen_fences_nv(&mut self, names: &mut [u32]) -> Result {
        names.fill_with(|| self.objects.fences.generate());
        Ok(())
    }

    /// `glDeleteFencesNV`
    #[command]
    pub fn delete_fences_nv(&mut self, names: &[u32]) -> Result {
        names.iter().for_each(|&name| drop(self.objects.fences.remove(name)));
        Ok(())
    }

    /// `glIsFenceNV`
    #[command]
    pub fn is_fence_nv(&mut self, name: u32) -> Result<bool> {
        Ok(self.objects.fences.get(name).is_some())
    }

    /// `glSetFenceNV`
    #[command(listed)]
    pub fn set_fence_nv(&mut self, name: u32, condition: FenceCondition) -> Result {
        let FenceCondition::AllCompleted = condition;
        if name == 0 {
            return Err(invalid_operation!("0 names no fence"));
        }
        self.follow_device();
        self.objects.fences.insert(name, self.drawer.recorder().fence());
        Ok(())
    }

    /// `glTestFenceNV`
    #[command]
    pub fn test_fence_nv(&mut self, name: u32) -> Result<bool> {
        let fence = self.named_fence(name)?;
        Ok(self.drawer.recorder().wait_for(&fence, Duration::ZERO))
    }

    /// `glFinishFenceNV`
    #[command]
    pub fn finish_fence_nv(&mut self, name: u32) -> Result {
        let fence = self.named_fence(name)?;
        self.drawer.recorder().wait_for(&fence, Duration::MAX);
        Ok(())
    }

    /// `glGetFenceivNV`
    #[command]
    pub fn get_fence(&mut self, fence: u32, name: FenceParameterName) -> Result<Value> {
        match name {
            FenceParameterName::Status => self.test_fence_nv(fence).map(Value::from),
            FenceParameterName::Condition => self.named_fence(fence).map(|_| FenceCondition::AllCompleted.into()),
        }
    }
}
