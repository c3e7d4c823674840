//! Timing loops.

use std::hint::black_box;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use crate::checksum::hash_value_order;
use crate::inputs::generate_vertex_indices;
use crate::workload::TARGET_RMS_ERROR;

/// The minimum total time for which [`measure_min_time`] repeats an operation.
const MIN_MEASUREMENT_DURATION: Duration = Duration::from_millis(150);

/// The time and the result of one workload.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Measurement {
    pub seconds: f64,
    /// The numbers that the runner compares between cardfold and the peer.
    pub result: Vec<f64>,
}

/// Repeats `operation` for at least 150 ms. Returns its minimum time in seconds and its last
/// output.
pub fn measure_min_time<T>(mut operation: impl FnMut() -> T) -> (f64, T) {
    let measurement_start = Instant::now();
    let mut min_seconds = f64::MAX;
    loop {
        let iteration_start = Instant::now();
        let output = black_box(operation());
        min_seconds = min_seconds.min(iteration_start.elapsed().as_secs_f64());
        if measurement_start.elapsed() > MIN_MEASUREMENT_DURATION {
            return (min_seconds, output);
        }
    }
}

/// Times `operation`, whose return value is the measurement's result.
pub fn measure_operation(operation: impl FnMut() -> Vec<f64>) -> Measurement {
    let (seconds, result) = measure_min_time(operation);
    Measurement { seconds, result }
}

/// Times one pass that calls `evaluate` on each of `hands` and stores every value.
#[inline(always)]
pub fn measure_evaluator<T>(hands: &[T], evaluate: impl Fn(&T) -> u16) -> Measurement {
    let mut values = vec![0; hands.len()];
    let (seconds, ()) = measure_min_time(|| {
        values.iter_mut().zip(black_box(hands)).for_each(|(value, hand)| *value = evaluate(hand));
        black_box(&mut values);
    });
    Measurement { seconds, result: vec![hash_value_order(&values)] }
}

/// Returns the mean time per call of `operation` over `inputs`, with every call writing to
/// `buffer`.
///
/// The result is the mean of `compute_checksum` over the outputs, from a second, untimed pass.
#[inline(always)]
pub fn measure_mean_call_time<T, B>(
    inputs: &[T],
    mut buffer: B,
    operation: impl Fn(&T, &mut B),
    compute_checksum: impl Fn(&B) -> f64,
) -> Measurement {
    let (seconds, ()) = measure_min_time(|| {
        for input in black_box(inputs) {
            operation(input, &mut buffer);
            black_box(&mut buffer);
        }
    });
    let mut checksum_total = 0.0;
    for input in inputs {
        operation(input, &mut buffer);
        checksum_total += compute_checksum(&buffer);
    }
    let call_count = inputs.len() as f64;
    Measurement { seconds: seconds / call_count, result: vec![checksum_total / call_count] }
}

/// Extrapolates the time that `sample_equities` needs to reach [`TARGET_RMS_ERROR`].
///
/// `sample_equities` takes a seed. Its players must have identical ranges, so that the exact equity
/// of each is the reciprocal of the player count.
pub fn measure_time_to_target_error(sample_equities: impl FnMut(u64) -> Vec<f64>) -> Measurement {
    const RUN_COUNT: u64 = 24;
    let start_time = Instant::now();
    let runs: Vec<Vec<f64>> = (0..RUN_COUNT).map(sample_equities).collect();
    let seconds_per_run = start_time.elapsed().as_secs_f64() / RUN_COUNT as f64;

    let exact_equity = 1.0 / runs[0].len() as f64;
    let equities = runs.concat();
    let squared_errors = equities.iter().map(|equity| (equity - exact_equity).powi(2));
    let mean_squared_error = squared_errors.sum::<f64>() / equities.len() as f64;
    let seconds = seconds_per_run * mean_squared_error / TARGET_RMS_ERROR.powi(2);
    Measurement { seconds, result: runs[0].clone() }
}

/// Returns the mean time per call of `compute_vertex` over random 64-bit vertex indices.
pub fn measure_vertex_time(compute_vertex: impl Fn(u64) -> (i64, i64)) -> Measurement {
    let indices = generate_vertex_indices();
    let (seconds, checksum) = measure_min_time(|| {
        let vertices = black_box(&indices).iter().map(|&index| compute_vertex(index));
        vertices.map(|(x, y)| x + 3 * y).sum::<i64>()
    });
    Measurement { seconds: seconds / indices.len() as f64, result: vec![checksum as f64] }
}
