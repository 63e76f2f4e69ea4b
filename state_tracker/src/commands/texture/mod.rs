//! The commands of texture objects (section 3.8).

mod binding;
mod compressed;
mod copy;
mod edit;
mod native;
mod palette;
mod query;
mod sampler;
mod specify;
mod storage;

pub use compressed::*;
use edit::*;
pub use palette::ColorTableName;
pub use query::*;
