//! Limits the number of threads that a workload uses.

use anyhow::Result;

/// Runs `operation` in a new Rayon pool of `thread_count` threads.
pub fn run_in_thread_pool<T: Send>(
    thread_count: usize,
    operation: impl FnOnce() -> T + Send,
) -> Result<T> {
    Ok(rayon::ThreadPoolBuilder::new().num_threads(thread_count).build()?.install(operation))
}
