//! Cluster-robust standard errors, for deals that are correlated within independent batches.
//!
//! An equity is the ratio `Σx / Σd` of the batches' share sums `x` and deal counts `d`. By the delta
//! method, its variance is `Σ(x - equity × d)² / (Σd)²`.

use rustc_hash::FxHashMap;

use super::shares::ShareSums;
use crate::cards::{Card, CardSet};

/// An equity that is reported with a standard error.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Statistic {
    Player(usize),
    Combo { player: usize, cards: CardSet },
    NextCard { player: usize, card: Card },
}

/// The sums of `x²`, `x × d` and `d²` over the clusters.
#[derive(Clone, Copy, Debug, Default)]
struct SecondMoments {
    share_squares: f64,
    cross_products: f64,
    deal_squares: f64,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct ClusterMoments {
    cluster_count: f64,
    moments: FxHashMap<Statistic, SecondMoments>,
}

impl ClusterMoments {
    /// Adds one cluster, given its sums for each statistic.
    pub(crate) fn add_cluster(&mut self, sums: impl Iterator<Item = (Statistic, ShareSums)>) {
        self.cluster_count += 1.0;
        for (statistic, ShareSums { deal_weight, sum, .. }) in sums {
            let moments = self.moments.entry(statistic).or_default();
            moments.share_squares += sum * sum;
            moments.cross_products += sum * deal_weight;
            moments.deal_squares += deal_weight * deal_weight;
        }
    }

    /// Returns the standard error of `statistic`, whose sums over all clusters are `total`, or 0 if
    /// there are fewer than two clusters.
    pub(crate) fn compute_std_error(&self, statistic: Statistic, total: ShareSums) -> f64 {
        let Some(moments) = self.moments.get(&statistic).filter(|_| self.cluster_count > 1.0)
        else {
            return 0.0;
        };
        let equity = total.compute_mean();
        let squared_residuals = moments.share_squares - 2.0 * equity * moments.cross_products
            + equity * equity * moments.deal_squares;
        let bessel_correction = self.cluster_count / (self.cluster_count - 1.0);
        (squared_residuals.max(0.0) * bessel_correction).sqrt() / total.deal_weight
    }

    /// Returns the standard error of a `statistic` that may have very few deals. It is at least that
    /// of independent deals with one more win and one more loss.
    pub(crate) fn compute_smoothed_std_error(&self, statistic: Statistic, total: ShareSums) -> f64 {
        total.compute_smoothed_std_error().max(self.compute_std_error(statistic, total))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn std_error_of_unequal_clusters_follows_the_delta_method() {
        let mut clusters = ClusterMoments::default();
        for (deal_count, share_sum) in [(10.0, 2.0), (30.0, 18.0), (0.0, 0.0)] {
            let sums = ShareSums::from_totals(deal_count, share_sum);
            clusters.add_cluster(std::iter::once((Statistic::Player(0), sums)));
        }
        // The equity is 1/2, so the residuals are -3, 3 and 0.
        let actual =
            clusters.compute_std_error(Statistic::Player(0), ShareSums::from_totals(40.0, 20.0));
        assert!((actual - (18.0_f64 * 1.5).sqrt() / 40.0).abs() < 1e-12);
    }
}
