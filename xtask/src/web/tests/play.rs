//! Plays the game: through its menus to the table, and then a break.

use std::thread;
use std::time::Duration;

use anyhow::{Result, ensure};

use crate::gallery::picture::Picture;
use crate::web::browser::{Button, Key};
use crate::web::bundle::Bundle;
use crate::web::{Browser, Server, game};

/// Where to click: the title, "English", "Training" and "8-Ball".
const MENU_PATH: [[f64; 2]; 4] = [[400.0, 300.0], [400.0, 258.0], [275.0, 280.0], [325.0, 280.0]];

/// The time that the game takes to slide a menu in, or to move its camera.
const ANIMATION: Duration = Duration::from_secs(2);

pub fn billiards(browser: &mut Browser, bundle: &Bundle) -> Result<()> {
    let server = Server::start(&game::build(bundle)?, 0)?;
    browser.open(&server.address(""))?;
    // It shows a frame for each thing that it loads.
    browser.wait_for_frames(120)?;
    for place in MENU_PATH {
        browser.click(Button::Left, place)?;
        thread::sleep(ANIMATION);
        browser.wait_for_frames(3)?;
    }

    // The camera circles the table behind the menus, and rests only in play.
    let racked = picture_at_rest(browser, "game-racked")?;
    // One press aims at the rack, and the length of the next is the strength of the shot.
    browser.press(Key::SPACE)?;
    let aimed = picture_at_rest(browser, "game-aimed")?;
    ensure!(!aimed.difference(&racked).is_small(), "the camera has not gone behind the cue ball");

    browser.press_for(Key::SPACE, ANIMATION)?;
    thread::sleep(ANIMATION);
    let rolling = browser.picture("game-rolling")?;
    let broken = picture_at_rest(browser, "game-broken")?;
    ensure!(!broken.difference(&rolling).is_small(), "no ball has rolled");
    Ok(())
}

fn picture_at_rest(browser: &mut Browser, name: &str) -> Result<Picture> {
    browser.wait_for("a picture at rest", |browser| {
        let before = browser.picture(name)?;
        thread::sleep(ANIMATION);
        browser.wait_for_frames(2)?;
        Ok(Some(browser.picture(name)?).filter(|after| after.pixels == before.pixels))
    })
}
