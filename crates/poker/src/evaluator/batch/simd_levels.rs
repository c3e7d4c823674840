//! The SIMD levels that this CPU supports, so that tests can check each against the same results.

use alloc::vec::Vec;

use fearless_simd::{Level, dispatch};

use super::driver::Batch;

/// Returns one evaluator for each SIMD level that this CPU supports, in ascending order.
pub fn list_simd_levels() -> Vec<Batch> {
    let best_level = Batch::new().simd_level;
    let intermediate_levels = cfg_select! {
        any(target_arch = "x86", target_arch = "x86_64") => {
            [best_level.as_sse4_2().map(Level::Sse4_2), best_level.as_avx2().map(Level::Avx2)]
        }
        _ => [None],
    };
    let levels = [Level::baseline()].into_iter().chain(intermediate_levels.into_iter().flatten());
    let mut batches: Vec<Batch> =
        levels.chain([best_level]).map(|simd_level| Batch { simd_level }).collect();
    batches.dedup_by_key(|batch| get_simd_level_name(*batch));
    batches
}

/// Returns the name of the SIMD level of `batch`, such as "Avx2".
pub fn get_simd_level_name(batch: Batch) -> &'static str {
    let type_path = dispatch!(batch.simd_level, simd => core::any::type_name_of_val(&simd));
    type_path.rsplit("::").next().unwrap_or(type_path)
}

#[cfg(test)]
mod tests {
    use cardfold_cards::{Card, CardSet};

    use super::*;
    use crate::evaluator::value::Value;

    /// If the kernel rejected every block, the scalar fallback would still return correct values.
    #[test]
    fn kernel_evaluates_all_but_the_tail_on_every_level() {
        let deck: Vec<Card> = CardSet::FULL.descending().collect();
        let hands: Vec<[Card; 7]> = deck.array_windows().copied().cycle().take(322).collect();
        for batch in list_simd_levels() {
            assert_eq!(batch.evaluate_simd_prefix(&hands, &mut [Value::MIN; 322]), 320);
        }
    }
}
