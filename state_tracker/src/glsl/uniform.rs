//! The values of uniforms (section 2.15.3).

use afterglow_shader::glsl::DataType;
use afterglow_shader::ir::Scalar;

use super::Glsl;
use super::executable::{Executable, Location};
use crate::limits::TEXTURE_IMAGE_UNITS;
use crate::state::Dirty;
use crate::{Context, Error, Number, Result, Value, command};

/// The location of a uniform that is not active, to which anything may be written.
const NOWHERE: i32 = -1;

impl Glsl {
    /// Finds where `count` elements go, and how many of them fit.
    #[inline]
    fn destination(&self, location: i32, count: usize) -> Result<Option<(&Executable, Location, usize)>> {
        let executable = self.executable().ok_or_else(|| invalid_operation!("no program is in use"))?;
        if location == NOWHERE {
            return Ok(None);
        }
        let found = executable.location(location)?;
        if found.remaining.is_none() && count > 1 {
            return Err(invalid_operation!(
                "the uniform at location {location} is no array, and {count} values are given"
            ));
        }
        Ok(Some((executable, found, count.min(found.remaining.unwrap_or(1).into()))))
    }
}

#[cold]
fn mismatch(location: i32, declared: DataType, given: DataType) -> Error {
    invalid_operation!("the uniform at location {location} is `{declared}`, and the call gives `{given}`")
}

impl Context {
    /// `glUniform{1234}{if}` and `glUniform{1234}{if}v`, of `i32` or `f32`.
    #[command(listed)]
    #[inline]
    pub fn uniform<T: Number + Send + Sync, const N: usize>(&mut self, location: i32, elements: &[[T; N]]) -> Result {
        let Some((executable, found, count)) = self.glsl.destination(location, elements.len())? else { return Ok(()) };
        let given = DataType::Vector(if T::INTEGER { Scalar::Int } else { Scalar::Float }, N as u8);
        let vectors = elements[..count].iter().map(|element| element.map(T::to_f32));
        let changed = match found.ty {
            declared if declared == given => executable.store(found.slot, vectors),
            DataType::Vector(Scalar::Bool, size) if usize::from(size) == N => {
                executable.store(found.slot, vectors.map(|vector| vector.map(|part| f32::from(part != 0.0))))
            }
            DataType::Sampler(_) if given == DataType::Vector(Scalar::Int, 1) => {
                if let Some(unit) =
                    vectors.clone().flatten().find(|unit| !(0.0..TEXTURE_IMAGE_UNITS as f32).contains(unit))
                {
                    return Err(invalid_value!(
                        "there are {TEXTURE_IMAGE_UNITS} texture image units, so {unit} is not one"
                    ));
                }
                if executable.store(found.slot, vectors) {
                    self.dirty |= Dirty::TEXTURES;
                }
                false
            }
            declared => return Err(mismatch(location, declared, given)),
        };
        if changed {
            self.dirty |= Dirty::PARAMETERS;
        }
        Ok(())
    }

    /// `glUniformMatrix*fv`, for `C` columns of `R` rows. With `transpose`, each matrix's numbers go row by row.
    #[command(listed)]
    #[inline]
    pub fn uniform_matrix<const C: usize, const R: usize>(
        &mut self,
        location: i32,
        transpose: bool,
        matrices: &[[[f32; R]; C]],
    ) -> Result {
        let Some((executable, found, count)) = self.glsl.destination(location, matrices.len())? else { return Ok(()) };
        let given = DataType::Matrix { columns: C as u8, rows: R as u8 };
        if found.ty != given {
            return Err(mismatch(location, found.ty, given));
        }
        let changed = if transpose {
            let columns = |matrix: &[[f32; R]; C]| -> [[f32; R]; C] {
                std::array::from_fn(|column| std::array::from_fn(|row| matrix.as_flattened()[row * C + column]))
            };
            executable.store(found.slot, matrices[..count].iter().flat_map(columns))
        } else {
            executable.store(found.slot, matrices[..count].as_flattened().iter().copied())
        };
        if changed {
            self.dirty |= Dirty::PARAMETERS;
        }
        Ok(())
    }

    /// `glGetUniformfv` and `glGetUniformiv`
    #[command]
    pub fn get_uniform(&mut self, program: u32, location: i32) -> Result<Value> {
        let executable = self.shared.glsl.lock().program(program)?.executable()?;
        let Location { ty, slot, .. } = executable.location(location)?;
        let column = |slot| executable.value(slot).to_array().into_iter().take(ty.rows().into());
        Ok(Value::list((slot..slot + u16::from(ty.columns())).flat_map(column)))
    }
}
