//! Gathers instructions into passes, under the rules of the extension's "Errors" section.

use super::{Argument, Arithmetic, Channel, Constant, Coordinates, Op, Pair, Pass, Route, Shader, Source};
use super::{CONSTANTS, PAIRS_PER_PASS};

/// Why an instruction, or a whole shader, is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each message is its variant's description")]
pub enum Error {
    #[error("a shader has at most two passes")]
    TooManyPasses,
    #[error("a pass has at most {PAIRS_PER_PASS} pairs of instructions")]
    TooManyPairs,
    #[error("this pass has already loaded the register")]
    RegisterRoutedTwice,
    #[error("a register can be a coordinate only in the second pass")]
    RegisterInFirstPass,
    #[error("a register has no q coordinate")]
    RegisterHasNoQ,
    #[error("a shader reads either r or q from a set of texture coordinates, never both")]
    BothRAndQ,
    #[error("the secondary interpolator has no alpha")]
    SecondaryAlpha,
    #[error("an instruction reads at most two different constants")]
    ThreeConstants,
    #[error("an alpha dot product must directly follow the same colour operation")]
    LoneAlphaDot,
    #[error("only an alpha DOT4 can be paired with a colour DOT4")]
    AlphaAfterDot4,
    #[error("the first of two passes cannot read the primary or secondary colour")]
    ColorInFirstPass,
    #[error("the shader has no instructions")]
    Empty,
}

/// A shader between `glBeginFragmentShaderATI` and `glEndFragmentShaderATI`. A refused instruction changes nothing.
#[derive(Clone, Debug, Default)]
pub struct Definition {
    /// The first pass, once the second has begun.
    finished: Option<Pass>,
    current: Pass,
    constants: [Option<[f32; 4]>; CONSTANTS],
}

impl Definition {
    /// Adds a routing instruction. One that follows arithmetic starts the second pass.
    pub fn route(&mut self, route: Route) -> Result<(), Error> {
        let starts_pass = !self.current.pairs.is_empty();
        if starts_pass && self.finished.is_some() {
            return Err(Error::TooManyPasses);
        }
        if !starts_pass && self.current.routes.iter().any(|other| other.destination == route.destination) {
            return Err(Error::RegisterRoutedTwice);
        }
        match route.coordinates {
            Coordinates::Register(_) if !starts_pass && self.finished.is_none() => {
                return Err(Error::RegisterInFirstPass);
            }
            Coordinates::Register(_) if route.swizzle.reads_q() => return Err(Error::RegisterHasNoQ),
            _ => {}
        }
        let earlier = self.finished.iter().chain([&self.current]).flat_map(|pass| &pass.routes);
        if earlier
            .filter(|other| other.coordinates == route.coordinates)
            .any(|other| other.swizzle.reads_q() != route.swizzle.reads_q())
        {
            return Err(Error::BothRAndQ);
        }
        if starts_pass {
            self.finished = Some(std::mem::take(&mut self.current));
        }
        self.current.routes.push(route);
        Ok(())
    }

    /// Adds a colour instruction, which starts a pair. `mask` says which of red, green and blue it writes.
    pub fn color(&mut self, instruction: Arithmetic, mask: [bool; 3]) -> Result<(), Error> {
        check_arguments(&instruction.arguments, instruction.op == Op::Dot4)?;
        self.start_pair(Pair { color: Some((instruction, mask)), alpha: None })
    }

    /// Adds an alpha instruction, which completes the pair of a colour instruction just before it.
    pub fn alpha(&mut self, instruction: Arithmetic) -> Result<(), Error> {
        check_arguments(&instruction.arguments, true)?;
        let open = self.current.pairs.last_mut().filter(|pair| pair.alpha.is_none());
        let color_op = open.as_ref().and_then(|pair| pair.color.as_ref()).map(|(color, _)| color.op);
        if color_op != Some(instruction.op) {
            if instruction.op.is_dot_product() {
                return Err(Error::LoneAlphaDot);
            }
            if color_op == Some(Op::Dot4) {
                return Err(Error::AlphaAfterDot4);
            }
        }
        match open {
            Some(pair) => pair.alpha = Some(instruction),
            None => self.start_pair(Pair { color: None, alpha: Some(instruction) })?,
        }
        Ok(())
    }

    /// Gives the shader its own value of a constant, which hides the context's.
    pub fn set_constant(&mut self, constant: Constant, value: [f32; 4]) {
        self.constants[constant.index()] = Some(value);
    }

    /// Ends the definition.
    pub fn finish(self) -> Result<Shader, Error> {
        let is_color = |argument: &Argument| matches!(argument.source, Source::Primary | Source::Secondary);
        if self.finished.iter().flat_map(Pass::arguments).any(is_color) {
            return Err(Error::ColorInFirstPass);
        }
        if self.current.routes.is_empty() && self.current.pairs.is_empty() {
            return Err(Error::Empty);
        }
        Ok(Shader { passes: self.finished.into_iter().chain([self.current]).collect(), constants: self.constants })
    }

    fn start_pair(&mut self, pair: Pair) -> Result<(), Error> {
        self.current.pairs.try_push(pair).map_err(|_| Error::TooManyPairs)
    }
}

fn check_arguments(arguments: &[Argument], reads_alpha: bool) -> Result<(), Error> {
    let takes_alpha = |argument: &Argument| argument.replicate.map_or(reads_alpha, |channel| channel == Channel::Alpha);
    if arguments.iter().any(|argument| argument.source == Source::Secondary && takes_alpha(argument)) {
        return Err(Error::SecondaryAlpha);
    }
    if let [a, b, c] = arguments
        && let [Source::Constant(a), Source::Constant(b), Source::Constant(c)] = [a.source, b.source, c.source]
        && a != b
        && b != c
        && a != c
    {
        return Err(Error::ThreeConstants);
    }
    Ok(())
}
