//! The `dump` setting, which writes each shader that a program uses to files.

use std::error::Error;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{fs, io};

use afterglow_renderer::handover::{Pipeline, Recipient};
use afterglow_shader::back::Language;
use afterglow_shader::ir::Program;
use afterglow_shader::listing::{Form, Listing};
use afterglow_shader::naga::ShaderStage;
use afterglow_shader::{LinkKey, Stage, link};
use afterglow_state_tracker::ShaderObserver;

use crate::thread::Uncancellable;

#[derive(Debug)]
pub(crate) struct ShaderDump {
    pub folder: PathBuf,
}

struct DumpFile {
    extension: String,
    contents: Vec<u8>,
}

impl ShaderObserver for ShaderDump {
    /// Writes the text as it was given, so that `afterglow shader` can read it back.
    fn assembly_text(&self, stage: Stage, text: &[u8]) {
        let _uncancellable = Uncancellable::begin();
        let extension = if stage == Stage::Vertex { "vp" } else { "fp" };
        self.write(&[DumpFile { extension: extension.into(), contents: text.into() }]);
    }

    /// Writes both stages in every form, and the state that they are linked under.
    fn linked(&self, vertex: &Program, fragment: &Program, key: &LinkKey) {
        let _uncancellable = Uncancellable::begin();
        let mut files = vec![DumpFile { extension: "key".into(), contents: format!("{key:#?}\n").into() }];
        for stage in [Stage::Vertex, Stage::Fragment] {
            for form in Form::ALL {
                let listing = in_form(Listing { vertex, fragment, key }, stage, form);
                files.push(DumpFile {
                    extension: format!("{stage:?}.{}", form.extension()).to_lowercase(),
                    contents: listing.unwrap_or_else(|error| error.to_string().into()),
                });
            }
        }
        self.write(&files);
    }
}

/// A stage in one form. A graphics API's language is what wgpu would hand over there, whichever API is drawing.
fn in_form(listing: Listing<'_>, stage: Stage, form: Form) -> Result<Vec<u8>, Box<dyn Error + Send + Sync>> {
    let recipient = match form {
        Form::Shader(Language::Spirv) => Recipient::Vulkan10,
        Form::Shader(Language::Msl) => Recipient::Metal,
        Form::Shader(Language::Hlsl) => Recipient::Fxc,
        _ => return listing.write(stage, form),
    };
    let key = LinkKey { capabilities: recipient.adapt(listing.key.capabilities), ..listing.key.clone() };
    let mut pipeline = Pipeline::linked(recipient, link(listing.vertex, listing.fragment, &key)?);
    // As in a game, which loads the C library.
    pipeline.bounds_loops = false;
    let stage = if stage == Stage::Vertex { ShaderStage::Vertex } else { ShaderStage::Fragment };
    Ok(pipeline.write(stage)?.code)
}

impl ShaderDump {
    fn write(&self, files: &[DumpFile]) {
        if let Err(error) = self.try_write(files) {
            log::warn!("AFTERGLOW_DUMP: cannot write to {}: {error}", self.folder.display());
        }
    }

    /// The files share the next number, which counts the shaders of all contexts.
    fn try_write(&self, files: &[DumpFile]) -> io::Result<()> {
        static NEXT: AtomicUsize = AtomicUsize::new(1);
        let stem = format!("{}-{:04}", std::process::id(), NEXT.fetch_add(1, Ordering::Relaxed));
        fs::create_dir_all(&self.folder)?;
        for DumpFile { extension, contents } in files {
            fs::write(self.folder.join(format!("{stem}.{extension}")), contents)?;
        }
        Ok(())
    }
}
