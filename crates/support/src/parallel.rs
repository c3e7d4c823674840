//! Data parallelism whose results do not depend on the thread count.

#[cfg(feature = "threads")]
mod pool;

use alloc::vec::Vec;

#[cfg(feature = "threads")]
pub use pool::{count_available_threads, start_thread_pool};

/// Applies `map_item` to each of `items`, and returns the results in the order of `items`.
///
/// It runs on rayon's thread pool if `use_threads` is true, the `threads` feature is enabled, and
/// there are at least two items and two threads. Otherwise it runs on the calling thread.
///
/// ```
/// let squares = cardfold_support::parallel::map_in_order(1..4, true, |number| number * number);
/// assert_eq!(squares, [1, 4, 9]);
/// ```
pub fn map_in_order<I, T>(
    items: I,
    use_threads: bool,
    map_item: impl Fn(I::Item) -> T + Sync,
) -> Vec<T>
where
    I: IntoIterator<Item: Send, IntoIter: ExactSizeIterator>,
    T: Send,
{
    let items = items.into_iter();
    if use_threads && items.len() > 1 {
        #[cfg(feature = "threads")]
        if count_available_threads() > 1 {
            use rayon::prelude::*;
            // Items differ in cost, so small tasks balance the load.
            const TARGET_TASK_COUNT: usize = 256;
            let max_items_per_task = items.len().div_ceil(TARGET_TASK_COUNT);
            return items
                .collect::<Vec<_>>()
                .into_par_iter()
                .with_max_len(max_items_per_task)
                .map(&map_item)
                .collect();
        }
    }
    items.map(map_item).collect()
}
