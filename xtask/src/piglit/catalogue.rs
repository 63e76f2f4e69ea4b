//! The command line of every test that piglit knows, from its own profiles.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::Path;

use anyhow::{Context, Result};
use flate2::read::GzDecoder;
use roxmltree::{Document, Node};

/// Test names and their command lines.
pub type Catalogue = BTreeMap<String, Vec<String>>;

/// Reads the profiles of the piglit that is installed in `root`.
pub fn load(root: &Path) -> Result<Catalogue> {
    let mut catalogue = Catalogue::new();
    for profile in ["opengl", "shader", "glslparser"] {
        let path = root.join(format!("tests/{profile}.xml.gz"));
        let file = File::open(&path).with_context(|| format!("no {}: install Debian's piglit", path.display()))?;
        let xml = std::io::read_to_string(GzDecoder::new(file))?;
        for test in Document::parse(&xml)?.root_element().children().filter(Node::is_element) {
            let name = test.attribute("name").context("a test has no name")?;
            let command = command_line(test, root).with_context(|| format!("{name} has no command"))?;
            catalogue.insert(name.to_owned(), command);
        }
    }
    Ok(catalogue)
}

/// The command as piglit's framework would complete it.
fn command_line(test: Node, root: &Path) -> Option<Vec<String>> {
    let option = |name| test.children().find(|option| option.attribute("name") == Some(name))?.attribute("value");
    let kind = test.attribute("type")?;
    let mut words = match kind {
        "asm_parser" => strings(&["'asmparsertest'", option("type_")?, option("filename")?].concat()),
        _ => strings(option("command")?),
    };
    let mut locate = |index: usize, folder: &str| {
        words[index] = root.join(folder).join(&words[index]).display().to_string();
    };
    locate(0, "bin");
    match kind {
        "shader" | "glsl_parser" => locate(1, ""),
        "gl_builtin" => locate(1, "tests"),
        "asm_parser" => locate(2, ""),
        _ => {}
    }
    if matches!(kind, "gl" | "shader") {
        words.push("-auto".into());
        words.extend((option("run_concurrent") == Some("True")).then(|| "-fbo".into()));
    }
    Some(words)
}

/// Whether a test's own command or file says that its shader must not compile, link or load.
pub fn demands_refusal(command: &[String]) -> bool {
    let has_line = |file: &str, start: &str| {
        let text = fs::read(file).unwrap_or_default();
        String::from_utf8_lossy(&text).lines().any(|line| line.starts_with(start))
    };
    match command {
        [program, _, verdict, ..] if program.ends_with("/glslparsertest") => verdict == "fail",
        [program, _, file] if program.ends_with("/asmparsertest") => has_line(file, "# FAIL"),
        [program, file, ..] if program.ends_with("/shader_runner") => has_line(file, "link error"),
        _ => false,
    }
}

/// The quoted strings in a Python literal such as `['a', 'b c']`.
fn strings(literal: &str) -> Vec<String> {
    literal.split('\'').skip(1).step_by(2).map(str::to_owned).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn command(xml: &str) -> Vec<String> {
        command_line(Document::parse(xml).unwrap().root_element(), Path::new("/p")).unwrap()
    }

    #[test]
    fn concurrent_tests_draw_off_screen() {
        let test = r#"<Test type="gl"><option name="command" value="['a', 'b c']"/>
                      <option name="run_concurrent" value="True"/></Test>"#;
        assert_eq!(command(test), ["/p/bin/a", "b c", "-auto", "-fbo"]);
        assert_eq!(command(&test.replace("True", "False")), ["/p/bin/a", "b c", "-auto"]);
    }

    #[test]
    fn a_parser_test_demands_a_refusal_only_if_it_expects_failure() {
        let command = |verdict: &str| ["/p/bin/glslparsertest", "/p/a.frag", verdict, "1.10"].map(str::to_owned);
        assert!(demands_refusal(&command("fail")));
        assert!(!demands_refusal(&command("pass")));
    }

    #[test]
    fn assembly_tests_name_their_target_and_file() {
        let test = r#"<Test type="asm_parser"><option name="type_" value="'ARBvp1.0'"/>
                      <option name="filename" value="'tests/x.txt'"/></Test>"#;
        assert_eq!(command(test), ["/p/bin/asmparsertest", "ARBvp1.0", "/p/tests/x.txt"]);
    }
}
