//! The values of uniforms (section 2.15.3).

use afterglow_shader::glsl::{DataType, Scalar};

use super::{Executable, Glsl, Location};
use crate::base::limits::TEXTURE_IMAGE_UNITS;
use crate::base::{Error, Number, Result, Value};
use crate::state::Dirty;

/// The location of a uniform that is not active, to which anything may be written.
const NOWHERE: i32 = -1;

/// Where the elements of a `glUniform` call go.
struct UniformRun<'a> {
    executable: &'a Executable,
    first: Location,
    /// How many of them fit.
    count: usize,
}

/// `group`, if a store has `changed` anything.
#[inline]
fn dirty_if(changed: bool, group: Dirty) -> Dirty {
    if changed { group } else { Dirty::empty() }
}

impl Glsl {
    /// Finds where `count` elements go, unless that is nowhere.
    #[inline]
    fn run_at(&self, location: i32, count: usize) -> Result<Option<UniformRun<'_>>> {
        let executable = self.executable().ok_or_else(|| invalid_operation!("no program is in use"))?;
        if location == NOWHERE {
            return Ok(None);
        }
        let first = executable.location(location)?;
        if first.remaining.is_none() && count > 1 {
            return Err(invalid_operation!(
                "the uniform at location {location} is no array, and {count} values are given"
            ));
        }
        Ok(Some(UniformRun { executable, first, count: count.min(first.remaining.unwrap_or(1).into()) }))
    }

    /// Sets scalars, vectors or samplers of the program in use.
    #[inline]
    pub fn set_vectors<T: Number, const N: usize>(&self, location: i32, elements: &[[T; N]]) -> Result<Dirty> {
        let Some(UniformRun { executable, first, count }) = self.run_at(location, elements.len())? else {
            return Ok(Dirty::empty());
        };
        let scalar = match (T::INTEGER, T::UNSIGNED) {
            (false, _) => Scalar::Float,
            (true, false) => Scalar::Int,
            (true, true) => Scalar::Uint,
        };
        let given = DataType::Vector(scalar, N as u8);
        let vectors = elements[..count].iter().map(|element| element.map(T::to_f32));
        match first.ty {
            declared if declared == given && T::INTEGER => {
                let bits = |part: T| f32::from_bits(part.widen() as i64 as u32);
                let vectors = elements[..count].iter().map(|element| element.map(bits));
                Ok(dirty_if(executable.store(first.slot, vectors), Dirty::PARAMETERS))
            }
            declared if declared == given => Ok(dirty_if(executable.store(first.slot, vectors), Dirty::PARAMETERS)),
            DataType::Vector(Scalar::Bool, size) if usize::from(size) == N => {
                let booleans = vectors.map(|vector| vector.map(|part| f32::from(part != 0.0)));
                Ok(dirty_if(executable.store(first.slot, booleans), Dirty::PARAMETERS))
            }
            DataType::Sampler(_) if given == DataType::Vector(Scalar::Int, 1) => {
                let units = 0.0..TEXTURE_IMAGE_UNITS as f32;
                if let Some(unit) = vectors.clone().flatten().find(|unit| !units.contains(unit)) {
                    return Err(invalid_value!(
                        "there are {TEXTURE_IMAGE_UNITS} texture image units, so {unit} is not one"
                    ));
                }
                Ok(dirty_if(executable.store(first.slot, vectors), Dirty::TEXTURES))
            }
            declared => Err(mismatch(location, declared, given)),
        }
    }

    /// Sets matrices of `C` columns and `R` rows. With `transpose`, each matrix's numbers go row by row.
    #[inline]
    pub fn set_matrices<const C: usize, const R: usize>(
        &self,
        location: i32,
        transpose: bool,
        matrices: &[[[f32; R]; C]],
    ) -> Result<Dirty> {
        let Some(UniformRun { executable, first, count }) = self.run_at(location, matrices.len())? else {
            return Ok(Dirty::empty());
        };
        let given = DataType::Matrix { columns: C as u8, rows: R as u8 };
        if first.ty != given {
            return Err(mismatch(location, first.ty, given));
        }
        let changed = if transpose {
            let columns = |matrix: &[[f32; R]; C]| -> [[f32; R]; C] {
                std::array::from_fn(|column| std::array::from_fn(|row| matrix.as_flattened()[row * C + column]))
            };
            executable.store(first.slot, matrices[..count].iter().flat_map(columns))
        } else {
            executable.store(first.slot, matrices[..count].as_flattened().iter().copied())
        };
        Ok(dirty_if(changed, Dirty::PARAMETERS))
    }
}

#[cold]
fn mismatch(location: i32, declared: DataType, given: DataType) -> Error {
    invalid_operation!("the uniform at location {location} is `{declared}`, and the call gives `{given}`")
}

impl Executable {
    /// What `glGetUniform` returns.
    pub fn uniform_value(&self, location: i32) -> Result<Value> {
        let Location { ty, slot, .. } = self.location(location)?;
        let column = |slot| self.value(slot).to_array().into_iter().take(ty.rows().into());
        let stored = (slot..slot + u16::from(ty.columns())).flat_map(column);
        Ok(match ty {
            DataType::Vector(Scalar::Int, _) => Value::list(stored.map(|part| part.to_bits().cast_signed())),
            DataType::Vector(Scalar::Uint, _) => Value::list(stored.map(f32::to_bits)),
            _ => Value::list(stored),
        })
    }
}
