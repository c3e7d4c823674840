//! Access to embedded little-endian tables.

/// A table that starts on a cache line.
#[repr(align(64))]
#[derive(Debug)]
pub(crate) struct CacheAligned<T: ?Sized>(pub(crate) T);

/// Returns element `index` of `bytes`, read as an array of little-endian `u16`.
#[inline(always)]
pub(crate) const fn read_u16(bytes: &[u8], index: usize) -> u16 {
    u16::from_le_bytes(bytes.as_chunks().0[index])
}
