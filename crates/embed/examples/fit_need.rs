//! Prints `src/need.txt`: a logistic regression on the vectors of labelled prompts.
//!
//! It reads rows `{query, relevant}` from its input, and needs the model to be installed.

use std::error::Error;
use std::io::{Write, stdin, stdout};

use serde::Deserialize;
use vouchsafe_embed::{DIMENSIONS, EmbeddingModel, ModelFolder};

/// Times the weights' squares, beside the summed loss.
const PENALTY: f32 = 0.1;
const STEPS: usize = 5000;
/// Over the number of prompts.
const STEP_SIZE: f32 = 3.0;

#[derive(Deserialize)]
struct Row {
    query: String,
    relevant: Vec<String>,
}

fn main() -> Result<(), Box<dyn Error>> {
    let model = EmbeddingModel::load(&ModelFolder::of_user()?)?;
    let mut samples = Vec::new();
    for line in stdin().lines() {
        let Row { query, relevant } = serde_json::from_str(&line?)?;
        samples.push((model.embed_query(&query)?.centred().direction(), !relevant.is_empty()));
    }
    let (mut weights, mut bias) = ([0.0; DIMENSIONS], 0.0);
    let step = STEP_SIZE / samples.len() as f32;
    for _ in 0..STEPS {
        let (mut slopes, mut bias_slope) = (weights.map(|weight| 2.0 * PENALTY * weight), 0.0);
        for (vector, is_needed) in &samples {
            let odds = bias + vector.iter().zip(&weights).map(|(x, w)| x * w).sum::<f32>();
            let error = (1.0 + (-odds).exp()).recip() - f32::from(*is_needed);
            slopes.iter_mut().zip(vector).for_each(|(slope, x)| *slope += error * x);
            bias_slope += error;
        }
        weights.iter_mut().zip(slopes).for_each(|(weight, slope)| *weight -= step * slope);
        bias -= step * bias_slope;
    }
    let values = Vec::from_iter(weights.iter().chain([&bias]).map(|value| format!("{value:.2}")));
    for line in values.chunks(16) {
        writeln!(stdout(), "{}", line.join(" "))?;
    }
    Ok(())
}
