//! The Rust API and the runner, in the gallery's own pages.

use std::fs;

use anyhow::{Result, ensure};

use super::Tests;
use crate::gallery::picture::{self, Picture};
use crate::web::browser::{Button, Key};
use crate::web::modules::Modules;
use crate::web::{Browser, Server, folder, site};

impl Tests<'_> {
    pub(super) fn rust(&mut self, modules: &Modules) -> Result<()> {
        let names = Vec::from_iter(site::examples()?.into_iter().step_by(self.options.every.get()));
        site::build(modules)?;
        // It is outside the site, which is published.
        let checks = site::example_page("checks", "").replace("<title>", "<base href=\"site/\"><title>");
        fs::write(folder("")?.join("checks.html"), checks)?;
        let server = Server::start(&folder("")?, 0)?;
        let page = |name: &str| server.address(&format!("site/{name}.html?still"));

        for name in names {
            self.test(&format!("rust example {name}"), |browser| example_matches(browser, &page(&name), &name));
        }
        self.test("rust input", |browser| input_reaches_the_runner(browser, &page("shapes")));
        self.test("rust checks", |browser| {
            browser.open(&server.address("checks.html"))?;
            browser.wait_for_line("checked").map(drop)
        });
        self.test("rust without WebGPU", |browser| {
            browser.open_after("delete Navigator.prototype.gpu", &page("torus"))?;
            super::ensure_alert(browser, "WebGPU")
        });
        Ok(())
    }
}

fn example_matches(browser: &mut Browser, page: &str, name: &str) -> Result<()> {
    // It would show if drawing leant on JSPI.
    browser.open_after("delete WebAssembly.Suspending; delete WebAssembly.promising", page)?;
    browser.wait_for_frames(12)?;
    let reference = Picture::open(&picture::reference(crate::workspace(), name))?;
    let difference = browser.picture(name)?.halved().difference(&reference);
    ensure!(difference.is_small(), "it is too far from the native picture: {difference:?}");
    Ok(())
}

/// In `shapes`, W shows wires and dragging turns the shapes.
fn input_reaches_the_runner(browser: &mut Browser, page: &str) -> Result<()> {
    let next_picture =
        |browser: &mut Browser, name: &str| browser.wait_for_frames(4).and_then(|()| browser.picture(name));
    browser.open(page)?;
    let first = next_picture(browser, "input-first")?;
    browser.click(Button::Left, [10.0, 10.0])?;
    ensure!(next_picture(browser, "input-clicked")?.difference(&first).is_small(), "a click has changed the picture");

    browser.press(Key::W)?;
    let pressed = next_picture(browser, "input-pressed")?;
    ensure!(!pressed.difference(&first).is_small(), "a key has changed nothing");

    browser.hold(Button::Left, [100.0, 100.0])?;
    browser.drag(Button::Left, [200.0, 150.0])?;
    browser.wait_for_frames(2)?;
    browser.release(Button::Left, [200.0, 150.0])?;
    let dragged = next_picture(browser, "input-dragged")?;
    ensure!(!dragged.difference(&pressed).is_small(), "a drag has changed nothing");

    // The page has a margin of 24 pixels.
    browser.resize([320 + 48, 600])?;
    let resized = next_picture(browser, "input-resized")?;
    ensure!(
        browser.evaluate::<[u32; 2]>("[canvas.width, canvas.height]")? == [320, 240],
        "the canvas has not followed"
    );
    ensure!(resized.pixels.iter().any(|pixel| pixel != &resized.pixels[0]), "the resized canvas is blank");
    Ok(())
}
