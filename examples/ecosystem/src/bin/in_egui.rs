//! Old drawing code inside egui: `glBegin` draws in a texture, which egui shows like any other image.
//!
//! egui's own OpenGL painter runs on the same context, so it does not matter which wgpu egui has moved to.

use std::num::NonZeroU32;
use std::sync::Arc;

use afterglow::runner::{self, Frame, MouseButton, Runner};
use afterglow::*;
use egui_glow::glow;

const PICTURE: [u32; 2] = [400, 400];

struct Viewer {
    egui: egui::Context,
    painter: egui_glow::Painter,
    framebuffer: u32,
    picture: egui::TextureId,
    color: [f32; 3],
    angle: f32,
    shows_wires: bool,
}

impl Viewer {
    fn new(gl: &Context) -> runner::Result<Self> {
        gl.make_current();
        // SAFETY: each address is that of the named function, and a context is current.
        let functions = unsafe { glow::Context::from_loader_function(raw::get_proc_address) };
        let mut painter = egui_glow::Painter::new(Arc::new(functions), "", None, false)?;
        let (framebuffer, texture) = create_target(gl);
        let picture = painter.register_native_texture(glow::NativeTexture(NonZeroU32::try_from(texture)?));
        let egui = egui::Context::default();
        Ok(Self { egui, painter, framebuffer, picture, color: [0.9, 0.3, 0.2], angle: -20.0, shows_wires: false })
    }

    /// The old code. It starts from OpenGL's first state, which egui's painter does not leave.
    fn draw_teapot(&self, gl: &Context) {
        gl.viewport(0, 0, PICTURE[0], PICTURE[1]);
        gl.clear_color(0.1, 0.12, 0.2, 1.0);
        gl.clear(ClearMask::COLOR | ClearMask::DEPTH);
        gl.enable_all(&[Capability::DepthTest, Capability::Lighting, Capability::Light0, Capability::ColorMaterial]);
        gl.load_perspective(40.0, 1.0, 20.0);
        gl.look_at([0, 2, 5], [0, 0, 0], [0, 1, 0]);
        gl.rotate(self.angle, 0.0, 1.0, 0.0);
        gl.color(self.color);
        if self.shows_wires { gl.wire_teapot(1.0) } else { gl.solid_teapot(1.0) }
    }

    fn lay_out(&mut self, ui: &mut egui::Ui) {
        egui::Panel::left("controls").show(ui, |ui| {
            ui.heading("Teapot");
            ui.add(egui::Slider::new(&mut self.angle, -180.0..=180.0).suffix("°"));
            ui.checkbox(&mut self.shows_wires, "Wires");
            ui.color_edit_button_rgb(&mut self.color);
        });
        egui::CentralPanel::default().show(ui, |ui| {
            // OpenGL's textures have their bottom row first.
            let upright = egui::Rect::from_min_max(egui::pos2(0.0, 1.0), egui::pos2(1.0, 0.0));
            ui.add(egui::Image::new((self.picture, PICTURE.map(|side| side as f32).into())).uv(upright));
        });
    }

    fn draw(&mut self, gl: &Context, frame: &Frame) {
        let egui = self.egui.clone();
        let mut output = egui.run_ui(input(frame), |ui| self.lay_out(ui));

        gl.push_attrib(AttribMask::all());
        gl.bind_framebuffer(FramebufferTarget::Framebuffer, self.framebuffer);
        self.draw_teapot(gl);
        gl.bind_framebuffer(FramebufferTarget::Framebuffer, 0);
        gl.pop_attrib();

        gl.push_attrib(AttribMask::all());
        let meshes = egui.tessellate(output.shapes, output.pixels_per_point);
        self.painter.paint_and_update_textures(
            frame.size,
            output.pixels_per_point,
            &meshes,
            &mut output.textures_delta,
        );
        gl.use_program(0);
        gl.pop_attrib();
    }
}

impl Drop for Viewer {
    fn drop(&mut self) {
        self.painter.destroy();
    }
}

/// A framebuffer with depth, and the texture that holds its colours.
fn create_target(gl: &Context) -> (u32, u32) {
    let [mut texture, mut depth, mut framebuffer] = [[0]; 3];
    gl.gen_textures(&mut texture);
    gl.bind_texture(TextureTarget::Texture2d, texture[0]);
    gl.tex_parameter(TextureTarget::Texture2d, TexParameter::MinFilter(Filter::Linear));
    let image = ImageTarget::Texture2d;
    gl.tex_image(image, 0, InternalFormat::Rgba8, PICTURE, 0, PixelFormat::Rgba, PixelType::UnsignedByte, Null);

    gl.gen_renderbuffers(&mut depth);
    gl.bind_renderbuffer(depth[0]);
    gl.renderbuffer_storage(InternalFormat::DepthComponent24, PICTURE);

    let target = FramebufferTarget::Framebuffer;
    gl.gen_framebuffers(&mut framebuffer);
    gl.bind_framebuffer(target, framebuffer[0]);
    gl.framebuffer_texture_2d(target, Attachment::Color0, image, texture[0], 0);
    gl.framebuffer_renderbuffer(target, Attachment::Depth, depth[0]);
    gl.bind_framebuffer(target, 0);
    (framebuffer[0], texture[0])
}

/// The pointer, which is all the input that these controls need. egui counts from the top left corner.
fn input(frame: &Frame) -> egui::RawInput {
    let [width, height] = frame.size.map(|side| side as f32);
    let mut events = vec![egui::Event::PointerGone];
    if let Some([x, y]) = frame.pointer {
        let pos = egui::pos2(x, height - y);
        let button = |pressed| egui::Event::PointerButton {
            pos,
            button: egui::PointerButton::Primary,
            pressed,
            modifiers: Default::default(),
        };
        events = vec![egui::Event::PointerMoved(pos)];
        events.extend(frame.was_clicked(MouseButton::Left).then(|| button(true)));
        events.extend(frame.was_button_released(MouseButton::Left).then(|| button(false)));
    }
    let screen_rect = Some(egui::Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(width, height)));
    egui::RawInput { screen_rect, time: Some(frame.seconds.into()), events, ..Default::default() }
}

fn main() -> runner::Result {
    Runner::new("Inside egui").with_size([640, 420]).run_with(Viewer::new, Viewer::draw)
}
