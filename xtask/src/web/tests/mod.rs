//! `cargo xtask web test`. Each test also fails if the console has an error or a warning.

mod play;
mod rust;
mod toolkits;

use std::num::NonZeroUsize;

use anyhow::{Result, ensure};

use super::bundle::Bundle;
use super::modules::Modules;
use super::scenes::{self, Driver, Native};
use super::{Browser, Server};
use crate::tally::Tally;

#[derive(clap::Args)]
pub struct Options {
    /// Run only the tests whose names have this text
    #[arg(default_value = "")]
    filter: String,
    /// Run about one in this many of the examples and the scenes, and leave out the game and SDL, which are slow to build
    #[arg(long, value_name = "N", default_value = "1")]
    every: NonZeroUsize,
    /// The native driver, whose pictures the scenes must match
    #[command(flatten)]
    native: crate::Build,
}

impl Options {
    fn is_sample(&self) -> bool {
        self.every.get() > 1
    }
}

struct Tests<'a> {
    options: &'a Options,
    tally: Tally<'a>,
    browser: Browser,
}

impl Tests<'_> {
    fn test(&mut self, name: &str, test: impl FnOnce(&mut Browser) -> Result<()>) {
        self.tally.test(name, || test(&mut self.browser).and_then(|()| self.browser.ensure_no_complaint()));
    }

    fn scenes(&mut self, bundle: &Bundle) -> Result<()> {
        let name_of = |scene: &scenes::Scene| format!("scene {}", scene.name);
        let mut chosen = Vec::from_iter(scenes::all()?.into_iter().step_by(self.options.every.get()));
        chosen.retain(|scene| self.tally.chooses(&name_of(scene)));
        if chosen.is_empty() {
            return Ok(());
        }
        let native = Native::prepare(self.options.native.command()?)?;
        let server = Server::start(&scenes::build(bundle, Driver::Afterglow)?, 0)?;
        for scene in chosen {
            self.test(&name_of(&scene), |browser| {
                scene.compare_with_native(&scene.run(browser, &server, Driver::Afterglow)?, &native)
            });
        }
        Ok(())
    }
}

/// Waits for the page to say that the browser lacks `feature`.
fn ensure_alert(browser: &mut Browser, feature: &str) -> Result<()> {
    let find = "document.querySelector('[role=alert]')?.textContent ?? null";
    let alert: String = browser.wait_for("an alert", |browser| browser.evaluate(find))?;
    ensure!(alert.contains(feature), "the page says {alert:?}");
    browser.complaints.clear();
    Ok(())
}

pub fn run(options: &Options, modules: &Modules) -> Result<()> {
    let mut tests = Tests { options, tally: Tally::new(&options.filter), browser: Browser::start()? };
    tests.rust(modules)?;
    let bundle = Bundle::build(modules)?;
    tests.toolkits(&bundle)?;
    tests.scenes(&bundle)?;
    if !options.is_sample() {
        tests.test("game", |browser| play::billiards(browser, &bundle));
    }
    tests.tally.finish()
}
