//! Tables for low hands of distinct ranks, whose value depends only on a rank mask.

use cardfold_cards::RankSet;

/// The eight-or-better value, or 0, indexed by the ace-low mask of the ranks ace to eight.
pub(crate) static EIGHT_OR_BETTER_VALUES: [u16; 256] = build_low_table(5, 5);

/// Returns the mask of `ranks` rotated so that the ace is bit 0 and the king is bit 12.
#[inline(always)]
pub(crate) const fn to_ace_low_mask(ranks: RankSet) -> usize {
    ((ranks.bits() << 1 | ranks.bits() >> 12) & RankSet::FULL.bits()) as usize
}

/// Returns the value of each mask. Masks of `min_size` to `max_size` ranks are numbered from 1,
/// by increasing size and then by decreasing mask. A larger mask has the value of its `max_size`
/// lowest ranks, and a smaller one has 0.
pub(super) const fn build_low_table<const MASK_COUNT: usize>(
    min_size: u32,
    max_size: u32,
) -> [u16; MASK_COUNT] {
    let mut values = [0; MASK_COUNT];
    let (mut size, mut value) = (min_size, 0);
    while size <= max_size {
        let mut mask = MASK_COUNT;
        while mask > 0 {
            mask -= 1;
            if mask.count_ones() == size {
                value += 1;
                values[mask] = value;
            }
        }
        size += 1;
    }
    let mut mask = 1;
    while mask < MASK_COUNT {
        if mask.count_ones() > max_size {
            values[mask] = values[mask ^ mask.isolate_highest_one()];
        }
        mask += 1;
    }
    values
}
