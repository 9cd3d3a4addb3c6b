//! A vault's vectors in memory, and the scan that compares a query with them all.

use std::hint::black_box;

use rten_simd::ops::BitOps;
use rten_simd::{Isa, SimdOp};

use crate::{DIMENSIONS, Vector};

const BLOCK_ROWS: usize = 512;
const CACHE_LINE_BYTES: usize = 64;
/// Asking this early for the next vectors lets memory and arithmetic overlap.
const READ_AHEAD_BYTES: usize = 2048;

/// A block never moves, so growing leaves behind no copy of a vector that is later forgotten.
struct Block {
    vectors: Box<[[i8; DIMENSIONS]]>,
    /// One over each vector's length, or zero for a row without one.
    scales: Box<[f32]>,
}

impl Drop for Block {
    fn drop(&mut self) {
        self.vectors.fill([0; DIMENSIONS]);
        black_box(&self.vectors);
    }
}

#[derive(Default)]
pub struct Index {
    /// Nothing for a stretch of rows without a vector, which then costs no memory and no time.
    blocks: Vec<Option<Block>>,
    rows: usize,
}

impl Index {
    pub fn put(&mut self, row: usize, vector: &Vector) {
        self.rows = self.rows.max(row + 1);
        self.blocks.resize_with(self.rows.div_ceil(BLOCK_ROWS), || None);
        let block = self.blocks[row / BLOCK_ROWS].get_or_insert_with(|| Block {
            vectors: vec![[0; DIMENSIONS]; BLOCK_ROWS].into(),
            scales: vec![0.0; BLOCK_ROWS].into(),
        });
        block.vectors[row % BLOCK_ROWS] = vector.0;
        block.scales[row % BLOCK_ROWS] = vector.length().max(1.0).recip();
    }

    pub fn remove(&mut self, row: usize) {
        if let Some(Some(block)) = self.blocks.get_mut(row / BLOCK_ROWS) {
            block.vectors[row % BLOCK_ROWS] = [0; DIMENSIONS];
            block.scales[row % BLOCK_ROWS] = 0.0;
        }
    }

    /// Each row's cosine with `query`, scaled to `i16::MAX`, or `i16::MIN` if it has no vector.
    pub fn scan(&self, query: &Vector) -> Vec<i16> {
        let mut cosines = Scan { blocks: &self.blocks, query }.dispatch();
        cosines.truncate(self.rows);
        cosines
    }
}

/// Compiled once for each instruction set, of which `dispatch` picks the best that the CPU has.
struct Scan<'a> {
    blocks: &'a [Option<Block>],
    query: &'a Vector,
}

impl SimdOp for Scan<'_> {
    type Output = Vec<i16>;

    #[inline(always)]
    fn eval<I: Isa>(self, isa: I) -> Vec<i16> {
        let most = f32::from(i16::MAX);
        let unit = most / self.query.length().max(1.0);
        let query = self.query.0.map(i16::from);
        let mut cosines = vec![i16::MIN; self.blocks.len() * BLOCK_ROWS];
        let mut dots = [0; BLOCK_ROWS];
        for (block, cosines) in self.blocks.iter().zip(cosines.chunks_exact_mut(BLOCK_ROWS)) {
            let Some(block) = block else { continue };
            for (vector, sum) in block.vectors.iter().zip(&mut dots) {
                for line in (0..DIMENSIONS).step_by(CACHE_LINE_BYTES) {
                    isa.i8().prefetch(vector.as_ptr().wrapping_add(READ_AHEAD_BYTES + line));
                }
                *sum = dot(vector, &query);
            }
            for ((sum, scale), cosine) in dots.iter().zip(&block.scales).zip(cosines) {
                let scaled = (*sum as f32 * scale * unit).max(-most);
                *cosine = if *scale == 0.0 { i16::MIN } else { scaled as i16 };
            }
        }
        cosines
    }
}

/// In this shape the compiler uses the instructions that multiply and add pairs of 16-bit lanes.
#[inline(always)]
fn dot(vector: &[i8; DIMENSIONS], query: &[i16; DIMENSIONS]) -> i32 {
    let mut sum = 0_i32;
    for at in 0..DIMENSIONS {
        sum = sum.wrapping_add(i32::from(vector[at]).wrapping_mul(i32::from(query[at])));
    }
    sum
}
