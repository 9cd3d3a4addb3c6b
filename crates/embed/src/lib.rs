//! The embedding model: fetching it, running it, and scanning its vectors. It knows no vault.

mod encoder;
mod error;
mod folder;
mod hub;
mod index;
mod install;
mod model;
mod need;
mod release;
mod tokenizer;
mod transfer;
mod vector;
mod weights;

pub use error::{ModelError, Result};
pub use folder::ModelFolder;
pub use index::Index;
pub use install::Source;
pub use model::EmbeddingModel;
pub use release::{DOWNLOAD_BYTES, MODEL_NAME, VECTOR_KIND};
pub use vector::{DIMENSIONS, Embedding, Vector};
