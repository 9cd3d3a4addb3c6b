//! Tells a prompt that memory may help with from an acknowledgement, a general question, or a
//! remark on what is already on the screen.

use std::sync::LazyLock;

use crate::{DIMENSIONS, Vector};

/// A weight for each dimension, and then the bias. `examples/fit_need.rs` writes them.
static WEIGHTS: LazyLock<Vec<f32>> = LazyLock::new(|| {
    include_str!("need.txt").split_whitespace().filter_map(|value| value.parse().ok()).collect()
});

impl Vector {
    /// The log-odds that the prompt of which this is the vector needs any memory.
    pub fn need(&self) -> f32 {
        let dot: f32 = self.direction().iter().zip(WEIGHTS.iter()).map(|(x, w)| x * w).sum();
        dot + WEIGHTS.get(DIMENSIONS).unwrap_or(&0.0)
    }

    /// At a length of 1.
    pub fn direction(&self) -> [f32; DIMENSIONS] {
        let length = self.length().max(1.0);
        self.0.map(|value| f32::from(value) / length)
    }
}
