//! The input and output streams of a batch.

use std::io::Read;
use std::path::Path;

use anyhow::Result;

use super::sink::Sink;
use crate::input::open_input;
use crate::progress::{ByteProgress, ProgressReader};

pub type BatchInput = ProgressReader<Box<dyn Read>>;

/// Opens the input at `path`, and the sink for its results.
pub fn open_streams(path: &Path, keep_going: bool) -> Result<(BatchInput, Sink)> {
    raise_allocator_thresholds();
    let input = open_input(path)?;
    let progress = ByteProgress::new(input.size_bytes);
    Ok((progress.wrap_reader(input.reader), Sink::new(progress, keep_going)?))
}

/// Stops glibc from returning each block's buffers to the kernel and page-faulting them in again,
/// which takes up to 40% of a batch's time. As `mallopt(3)` describes, freeing one large allocation
/// raises the mmap and trim thresholds.
fn raise_allocator_thresholds() {
    const ALLOCATION_BYTES: usize = 16 << 20;
    drop(std::hint::black_box(Vec::<u8>::with_capacity(ALLOCATION_BYTES)));
}
