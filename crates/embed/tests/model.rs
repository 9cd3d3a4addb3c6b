//! The real model, beside its reference implementation.
//!
//! `reference.jsonl` has the first values of what `transformers` makes of each text, in float32.

use std::error::Error;
use std::ops::ControlFlow;
use std::path::Path;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde::Deserialize;
use vouchsafe_embed::{DIMENSIONS, Embedding, EmbeddingModel, Index, ModelFolder, Source, Vector};

#[derive(Deserialize)]
struct Reference {
    text: String,
    times: usize,
    first: Vec<f32>,
}

/// It is fetched once, into the folder that the end-to-end tests use too.
fn real_model() -> Result<EmbeddingModel, Box<dyn Error>> {
    let folder = ModelFolder::within(&Path::new(env!("CARGO_TARGET_TMPDIR")).join("../models"));
    folder.install(&Source::hub(), |_| ControlFlow::Continue(()))?;
    Ok(EmbeddingModel::load(&folder)?)
}

#[track_caller]
fn assert_near(ours: &[f32], expected: &[f32], about: &str) {
    let gap = ours.iter().zip(expected).map(|(a, b)| (a - b).abs()).sum::<f32>();
    assert!(gap / (expected.len() as f32) < 2e-5, "{about}: off by {gap} in all");
}

#[test]
fn the_model_gives_the_reference_embeddings_and_the_stored_centre() {
    let model = real_model().unwrap();
    let lines = include_str!("reference.jsonl").lines();
    let cases: Vec<Reference> = lines.map(|line| serde_json::from_str(line).unwrap()).collect();
    let texts: Vec<_> = cases.iter().map(|case| case.text.repeat(case.times)).collect();
    let texts: Vec<_> = texts.iter().map(String::as_str).collect();
    let together = model.embed_in_background(&texts).unwrap();
    assert_eq!(together.len(), cases.len());
    for (case, embedding) in cases.iter().zip(&together) {
        assert_near(&embedding.0, &case.first, &case.text);
        if case.times == 1 {
            assert_near(&model.embed_query(&case.text).unwrap().0, &embedding.0, &case.text);
        }
    }

    for odd in ["", " \n", "\0\u{feff}", "<s></s><pad>", &"x".repeat(4000), &"\u{fdfa}".repeat(600)]
    {
        let Embedding(values) = model.embed_query(odd).unwrap();
        assert_near(&[values.iter().map(|value| value * value).sum()], &[1.0], odd);
    }

    let everyday: Vec<_> = include_str!("everyday.txt").lines().collect();
    let embeddings = model.embed_in_background(&everyday).unwrap();
    let mean_at = |at| embeddings.iter().map(|e| e.0[at]).sum::<f32>() / everyday.len() as f32;
    let stored = include_str!("../src/centre.txt").split_whitespace();
    let stored: Vec<f32> = stored.map(|value| value.parse().unwrap()).collect();
    assert_eq!(stored.len(), DIMENSIONS);
    assert_near(&std::array::from_fn::<_, DIMENSIONS, _>(mean_at), &stored, "the centre");
}

fn any_vector() -> impl Strategy<Value = Vector> {
    let extremes = prop_oneof![Just(i8::MIN), Just(i8::MAX)].prop_map(|all| [all; DIMENSIONS]);
    prop_oneof![prop::array::uniform(any::<i8>()), extremes].prop_map(Vector)
}

fn cosine(one: &Vector, other: &Vector) -> f64 {
    let dot = |a: &Vector, b: &Vector| -> f64 {
        a.0.iter().zip(b.0).map(|(a, b)| f64::from(*a) * f64::from(b)).sum()
    };
    dot(one, other) / (dot(one, one) * dot(other, other)).sqrt()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 32,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_scan_gives_each_row_its_cosine_or_none(
        vectors in prop::collection::btree_map(0..1500_usize, any_vector(), 0..12),
        query in any_vector(),
    ) {
        let mut index = Index::default();
        for (row, vector) in vectors.iter().rev() {
            index.put(*row, &query);
            index.put(*row, &Vector::from_bytes(&vector.to_bytes()).unwrap());
        }
        let scanned = index.scan(&query);
        prop_assert_eq!(scanned.len(), vectors.keys().last().map_or(0, |last| last + 1));
        for (row, scaled) in scanned.into_iter().enumerate() {
            prop_assert_eq!(scaled == i16::MIN, !vectors.contains_key(&row));
            if let Some(vector) = vectors.get(&row) {
                let expected = cosine(vector, &query) * f64::from(i16::MAX);
                prop_assert!((f64::from(scaled) - expected).abs() < 1.5);
            }
        }
    }
}
