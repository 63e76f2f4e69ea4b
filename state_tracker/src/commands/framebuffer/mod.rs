//! The commands of the default framebuffer and of framebuffer objects (section 4.2 and ARB_framebuffer_object).

mod attachment;
mod blit;
mod clear;
mod object;
mod query;
mod renderbuffer;
mod selection;
mod window;

pub(super) use window::WindowUse;
