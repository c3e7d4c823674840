//! Perfect hashes from a [`RankKey`] to a table slot, by the hash-and-displace method.
//!
//! The top bits of a key select a bucket. The bucket's displacement is added to the low bits, and
//! the sum is scaled to the slot count. The generator chooses displacements without collisions.

use super::bytes::{CacheAligned, read_u16};
use super::rank_key::RankKey;

pub(crate) const FIVE_CARD_HASH: PerfectHash =
    PerfectHash { first_bucket: 0, bucket_bit_count: 9, first_slot: 0, slot_count: 8192 };
pub(super) const SIX_CARD_HASH: PerfectHash = FIVE_CARD_HASH.allocate_next_hash(11, 24_576);
pub(super) const SEVEN_CARD_HASH: PerfectHash = SIX_CARD_HASH.allocate_next_hash(12, 65_536);

pub(super) const TOTAL_BUCKET_COUNT: usize =
    SEVEN_CARD_HASH.first_bucket + (1 << SEVEN_CARD_HASH.bucket_bit_count);
pub(crate) const TOTAL_SLOT_COUNT: usize = SEVEN_CARD_HASH.first_slot + SEVEN_CARD_HASH.slot_count;

static DISPLACEMENTS: CacheAligned<[u8; 2 * TOTAL_BUCKET_COUNT]> =
    CacheAligned(*include_bytes!("../../tables/displacements.bin"));

/// The hash for hands of one size, as its ranges in the shared bucket and slot arrays.
#[derive(Clone, Copy)]
pub(crate) struct PerfectHash {
    first_bucket: usize,
    bucket_bit_count: u32,
    pub(super) first_slot: usize,
    pub(crate) slot_count: usize,
}

impl PerfectHash {
    /// Returns a hash whose buckets and slots directly follow those of `self`.
    const fn allocate_next_hash(self, bucket_bit_count: u32, slot_count: usize) -> Self {
        let first_bucket = self.first_bucket + (1 << self.bucket_bit_count);
        let first_slot = self.first_slot + self.slot_count;
        Self { first_bucket, bucket_bit_count, first_slot, slot_count }
    }

    #[inline(always)]
    pub(super) const fn compute_bucket(self, key: RankKey) -> usize {
        self.first_bucket + (key.to_bits() >> (u32::BITS - self.bucket_bit_count)) as usize
    }

    #[inline(always)]
    pub(super) const fn compute_displaced_slot(self, key: RankKey, displacement: u16) -> usize {
        let displaced_hash = key.get_low_hash().wrapping_add(displacement) as usize;
        self.first_slot + ((displaced_hash * self.slot_count) >> u16::BITS)
    }

    #[inline(always)]
    pub(crate) const fn compute_slot(self, key: RankKey) -> usize {
        self.compute_displaced_slot(key, read_u16(&DISPLACEMENTS.0, self.compute_bucket(key)))
    }
}
