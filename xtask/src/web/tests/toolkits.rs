//! The programs of `tests/web/`, which are plain desktop programs, built with the documented flags.

use std::fs;

use anyhow::{Result, ensure};

use super::{Tests, ensure_alert};
use crate::process::succeed;
use crate::web::browser::{Button, Key};
use crate::web::bundle::Bundle;
use crate::web::{Browser, Server, debian_source, folder, site};

const RED: [u8; 3] = [255, 0, 0];
const GREEN: [u8; 3] = [0, 255, 0];
const BLUE: [u8; 3] = [0, 0, 255];

impl Tests<'_> {
    pub(super) fn toolkits(&mut self, bundle: &Bundle) -> Result<()> {
        let server = Server::start(&folder("toolkits")?, 0)?;
        // Returns the address of the program's page.
        let build = |name: &str, flags: &[&str]| -> Result<String> {
            let script = folder("toolkits")?.join(format!("{name}.js"));
            let mut emcc = bundle.emcc(&script)?;
            if name == "sdl2" {
                // Emscripten would download nearly the same release itself.
                let source = debian_source("libsdl2", Some("trixie"))?;
                emcc.env("EMCC_LOCAL_PORTS", format!("sdl2={}", source.display()));
            }
            succeed(emcc.arg(crate::workspace().join(format!("tests/web/{name}.c"))).args(flags))?;
            fs::write(script.with_extension("html"), site::program_page(name, "width: 100vw; height: 100vh;"))?;
            Ok(server.address(&format!("{name}.html")))
        };

        if !self.options.is_sample() {
            self.test("c sdl2", |browser| use_quadrants(browser, &build("sdl2", &["-O2", "-sUSE_SDL=2"])?));
            self.test("c main loop", |browser| {
                use_quadrants(browser, &build("glfw", &["-O0", "-sUSE_GLFW=3", "-DPORTED"])?)
            });
        }
        self.test("c glfw", |browser| use_quadrants(browser, &build("glfw", &["-O3", "-sUSE_GLFW=3"])?));
        self.test("c glut", |browser| use_quadrants(browser, &build("glut", &["-O2", "-lglut", "-lGL"])?));
        self.test("c glut menus and shapes", |browser| use_menus(browser, &build("glut_menus", &["-O2"])?));
        self.test("c without WebGPU or JSPI", |browser| {
            let page = build("glut", &["-O2"])?;
            browser.open_after("delete Navigator.prototype.gpu", &page)?;
            ensure_alert(browser, "WebGPU")?;
            browser.open_after("delete WebAssembly.Suspending", &page)?;
            ensure_alert(browser, "JSPI")
        });
        Ok(())
    }
}

/// `tests/web/quadrants.h` says what the program draws and prints.
fn use_quadrants(browser: &mut Browser, page: &str) -> Result<()> {
    browser.open(page)?;
    browser.wait_for_line("renderer Afterglow")?;
    browser.wait_for_line("debug message 7")?;
    browser.wait_for_frames(30)?;
    for [width, height] in [[400, 300], [520, 200]] {
        browser.resize([width, height])?;
        browser.wait_for_line(&format!("size {width} {height}"))?;
        browser.wait_for_frames(3)?;
        let picture = browser.picture("quadrants")?;
        let at = |x: u32, y: u32| picture.pixels[(y * width + x) as usize];
        let about_the_middle =
            [at(width / 2 - 1, height / 2 - 1), at(width / 2, height / 2 - 1), at(width / 2, height / 2)];
        ensure!(about_the_middle == [RED, GREEN, BLUE], "the picture has {about_the_middle:?}");

        browser.click(Button::Left, [f64::from(width) - 20.0, 30.0])?;
        browser.wait_for_line(&format!("click {} 30 on 0 255 0", width - 20))?;
        browser.press(Key::A)?;
        browser.wait_for_line(&format!("key a, {} samples", width * height / 4))?;
    }
    browser.press(Key::LEFT)?;
    browser.wait_for_line("key left").map(drop)
}

fn use_menus(browser: &mut Browser, page: &str) -> Result<()> {
    let choose = |browser: &mut Browser, label: &str| {
        let middle = format!(
            "[...document.querySelectorAll('[role=menuitem]')].filter(item => item.textContent.startsWith('{label}'))
                .map(item => item.getBoundingClientRect()).map(box => [box.x + 9, box.y + 9])[0] ?? null"
        );
        let at = browser.wait_for(label, |browser| browser.evaluate(&middle))?;
        browser.click(Button::Left, at)
    };
    browser.open(page)?;
    browser.resize([640, 480])?;
    browser.wait_for_line("renderer Afterglow")?;
    browser.wait_for_line("every cell has ink")?;
    browser.wait_for_line("timer 5")?;
    browser.picture("glut-shapes")?;

    browser.click(Button::Right, [100.0, 100.0])?;
    choose(browser, "Colour")?;
    choose(browser, "<b>Blue")?;
    browser.wait_for_line("chosen 3")?;
    // The program has one buffer, and never flushes.
    browser.wait_for("blue", |browser| Ok((browser.picture("glut-menus")?.pixels[0] == BLUE).then_some(())))
}
