//! The gallery: a static site with each example live beside its source.

use std::fs;
use std::path::PathBuf;

use anyhow::Result;
use html_escape::encode_safe;

use super::modules::Modules;
use crate::gallery::picture;
use crate::workspace;

/// In a browser, the glow crate calls only WebGL.
const LEFT_OUT: &str = "glow";

pub fn examples() -> Result<Vec<String>> {
    Ok(picture::examples(workspace())?.into_iter().filter(|name| name != LEFT_OUT).collect())
}

/// Returns its folder.
pub fn build(modules: &Modules) -> Result<PathBuf> {
    let site = super::folder("site")?;
    modules.write_examples(&site)?;
    fs::write(site.join("style.css"), include_str!("pages/style.css"))?;
    let mut cards = String::new();
    for name in examples()? {
        let source = fs::read_to_string(workspace().join(format!("examples/{name}.rs")))?;
        fs::write(site.join(format!("{name}.html")), example_page(&name, &source))?;
        fs::copy(picture::reference(workspace(), &name), site.join(format!("{name}.png")))?;
        cards += &format!(
            "<a href=\"{name}.html\"><img src=\"{name}.png\" alt=\"\" width=\"320\" height=\"240\"><h2>{name}</h2><p>{}</p></a>\n",
            summary(&source)
        );
    }
    fs::write(site.join("index.html"), format!(include_str!("pages/index.html"), cards = cards))?;
    Ok(site)
}

pub fn example_page(name: &str, source: &str) -> String {
    format!(include_str!("pages/example.html"), name = name, summary = summary(source), source = encode_safe(source))
}

/// A page for the C program `NAME.js`. Each `argument` in the page's address is one of the program's.
pub fn program_page(name: &str, canvas_style: &str) -> String {
    format!(include_str!("pages/program.html"), name = name, canvas_style = canvas_style)
}

/// The first paragraph of an example's documentation, as HTML.
fn summary(source: &str) -> String {
    let lines = Vec::from_iter(source.lines().map_while(|line| line.strip_prefix("//! ")));
    let text = encode_safe(&lines.join(" ")).into_owned();
    let marked =
        |(index, part): (usize, &str)| if index % 2 == 1 { format!("<code>{part}</code>") } else { part.into() };
    text.split('`').enumerate().map(marked).collect()
}

#[test]
fn a_source_stays_text() {
    let page = example_page("x", "//! A `<b>` tag.\n//!\n//! More.\nlet a = \"</pre><script>\";");
    assert!(page.contains("<p>A <code>&lt;b&gt;</code> tag.</p>"));
    assert!(!page.contains("</pre><script>"));
}
