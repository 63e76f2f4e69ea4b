//! Matrices that are tracked into the vertex programs' parameters (NV_vertex_program, 2.14.5).

use std::collections::BTreeMap;
use std::ops::Range;

use afterglow_shader::assembly::NV_VERTEX_PARAMETERS;
use afterglow_shader::{Matrix, MatrixForm};

use super::EnvParameters;
use crate::base::limits::{PROGRAM_MATRICES, TEXTURE_UNITS};
use crate::base::{AnyEnum, Enumerant, Nth, Result, consts};
use crate::state::{Dirty, ImageUnit, Matrices};

gl_enum! {
    impl MatrixForm {
        Plain = IDENTITY_NV, Inverse = INVERSE_NV, Transpose = TRANSPOSE_NV, InverseTranspose = INVERSE_TRANSPOSE_NV
    }
}

gl_enum! {
    /// What can be asked about the tracking of four parameters.
    pub enum TrackMatrixName { Matrix = TRACK_MATRIX_NV, Transform = TRACK_MATRIX_TRANSFORM_NV }
}

/// The rows of a matrix, which take a parameter each.
const ROWS: usize = 4;

/// A matrix, and the name that `glGetTrackMatrixivNV` gives it.
#[derive(Clone, Copy)]
pub(crate) struct TrackedMatrix {
    matrix: Matrix,
    name: AnyEnum,
}

impl TrackedMatrix {
    /// `GL_TEXTURE` stands for the matrix of the unit that is `active` now.
    pub fn parse(name: AnyEnum, active: ImageUnit) -> Result<Option<Self>> {
        let name = if name.0 == consts::TEXTURE { active.name() } else { name };
        let unit = Nth::<{ consts::TEXTURE0 }, TEXTURE_UNITS>::from_gl(name.0);
        let program = Nth::<{ consts::MATRIX0_NV }, PROGRAM_MATRICES>::from_gl(name.0);
        let matrix = match (name.0, unit, program) {
            (consts::NONE, ..) => return Ok(None),
            (consts::MODELVIEW, ..) => Matrix::ModelView,
            (consts::PROJECTION, ..) => Matrix::Projection,
            (consts::MODELVIEW_PROJECTION_NV, ..) => Matrix::ModelViewProjection,
            (_, Some(unit), _) => Matrix::Texture(unit.index() as u8),
            (_, _, Some(nth)) => Matrix::Program(nth.index() as u8),
            _ => return Err(invalid_enum!("{name} is not a matrix that can be tracked")),
        };
        Ok(Some(Self { matrix, name }))
    }
}

#[derive(Clone, Copy)]
struct Track {
    matrix: Option<TrackedMatrix>,
    form: MatrixForm,
}

/// What each group of four parameters has last been told to track, by the number of its first.
#[derive(Default)]
pub(crate) struct Tracking(BTreeMap<usize, Track>);

fn group_at(address: u32) -> Result<usize> {
    let first = address as usize;
    if !first.is_multiple_of(ROWS) || first >= NV_VERTEX_PARAMETERS {
        return Err(invalid_value!("{address} is not a multiple of 4 that is less than {NV_VERTEX_PARAMETERS}"));
    }
    Ok(first)
}

impl Tracking {
    #[inline]
    pub fn is_unused(&self) -> bool {
        self.0.is_empty()
    }

    pub fn set(&mut self, address: u32, matrix: Option<TrackedMatrix>, form: MatrixForm) -> Result {
        self.0.insert(group_at(address)?, Track { matrix, form });
        Ok(())
    }

    pub fn get(&self, address: u32, name: TrackMatrixName) -> Result<AnyEnum> {
        let track = self.0.get(&group_at(address)?).copied().unwrap_or(Track { matrix: None, form: MatrixForm::Plain });
        Ok(match name {
            TrackMatrixName::Matrix => track.matrix.map_or(AnyEnum(consts::NONE), |matrix| matrix.name),
            TrackMatrixName::Transform => track.form.name(),
        })
    }

    /// Refuses a change to `parameters` if any of them is tracking a matrix.
    #[inline]
    pub fn require_untracked(&self, parameters: Range<usize>) -> Result {
        if self.is_unused() || parameters.is_empty() {
            return Ok(());
        }
        let first_group = parameters.start - parameters.start % ROWS;
        match self.0.range(first_group..parameters.end).find(|(_, track)| track.matrix.is_some()) {
            Some((first, _)) => Err(invalid_operation!("parameters {first} to {} track a matrix", first + ROWS - 1)),
            None => Ok(()),
        }
    }

    /// Copies each tracked matrix into its parameters.
    pub fn update(&self, matrices: &Matrices, parameters: &mut EnvParameters) -> Dirty {
        let mut dirty = Dirty::empty();
        for (&first, track) in &self.0 {
            if let Some(TrackedMatrix { matrix, .. }) = track.matrix {
                dirty |= parameters.store(first..first + ROWS, &matrices.rows(matrix, track.form).to_cols_array_2d());
            }
        }
        dirty
    }
}
