//! An instruction's name with its suffixes, such as `MADHC_SAT`.

use crate::Stage;
use crate::assembly::opcode::{Suffixes, Writes};
use crate::assembly::{Clamp, Generation, Opcode, Options};

pub struct Mnemonic {
    pub opcode: Opcode,
    pub is_fixed_point: bool,
    pub clamp: Option<Clamp>,
    pub sets_condition: Option<u8>,
}

impl Mnemonic {
    /// What `word` spells in programs of `stage` with `options`.
    pub fn parse(word: &str, stage: Stage, options: &Options) -> Option<Self> {
        let Options { language, generation, .. } = *options;
        let offered = Opcode::ALL.iter().filter(|&&opcode| language.has(opcode, stage, generation));
        // One name can be the start of another, as `DP2` is of `DP2A`, but no suffix completes it.
        offered.into_iter().find_map(|&opcode| {
            let suffixes = word.strip_prefix(opcode.name())?;
            match stage {
                _ if suffixes.is_empty() => {
                    Some(Self { opcode, is_fixed_point: false, clamp: None, sets_condition: None })
                }
                _ if opcode.suffixes() == Suffixes::Bare => None,
                Stage::Vertex => Self::of_vertex(opcode, suffixes, generation),
                Stage::Fragment => Self::of_fragment(opcode, suffixes, generation),
            }
        })
    }

    fn of_vertex(opcode: Opcode, suffixes: &str, generation: Generation) -> Option<Self> {
        let can_saturate = generation == Generation::Nv40 && opcode.writes() == Writes::Vector;
        let saturating = suffixes.strip_suffix("_SAT").filter(|_| can_saturate);
        let sets_condition = match (saturating.unwrap_or(suffixes), generation) {
            ("", _) => None,
            ("C", Generation::Nv30 | Generation::Nv40) | ("C0", Generation::Nv40) => Some(0),
            ("C1", Generation::Nv40) => Some(1),
            _ => return None,
        };
        Some(Self { opcode, is_fixed_point: false, clamp: saturating.map(|_| Clamp::Unsigned), sets_condition })
    }

    fn of_fragment(opcode: Opcode, suffixes: &str, generation: Generation) -> Option<Self> {
        let (suffixes, saturation) = match suffixes.split_once('_') {
            None => (suffixes, None),
            Some((rest, "SAT")) => (rest, Some(Clamp::Unsigned)),
            Some((rest, "SSAT")) if generation == Generation::Nv40 => (rest, Some(Clamp::Signed)),
            Some(_) => return None,
        };
        // The GeForce FX did not have these four in hardware, so they got their suffixes a generation later.
        let is_late = matches!(opcode, Opcode::Cmp | Opcode::Scs | Opcode::Swz | Opcode::Xpd);
        if !suffixes.is_empty() && generation < if is_late { Generation::Nv40 } else { Generation::Nv30 } {
            return None;
        }
        let setting = suffixes.strip_suffix('C');
        let is_fixed_point = match setting.unwrap_or(suffixes) {
            "" => false,
            "R" | "H" if opcode.suffixes() >= Suffixes::Float => false,
            "X" if opcode.suffixes() == Suffixes::All => true,
            _ => return None,
        };
        Some(Self { opcode, is_fixed_point, clamp: saturation, sets_condition: setting.map(|_| 0) })
    }
}
