//! The numeric types of a range's weights: a float, or an array of floats for several ranges.

/// One combo's weight: an `f32`, an `f64`, or an array of up to 16 of either for several ranges.
#[expect(private_bounds, reason = "the private supertrait seals the trait")]
pub trait Weight: Arithmetic {}

impl<T: Arithmetic> Weight for T {}

/// Element-wise arithmetic, which `core::ops` does not provide for arrays.
pub(crate) trait Arithmetic: Copy {
    type Scalar: Copy + 'static;
    const ZERO: Self;
    /// For each 4-bit suit mask, a factor of 1 for its suits and 0 for the others.
    const SUIT_FACTORS: &'static [[Self::Scalar; 4]; 16];

    fn convert_scalar(value: f64) -> Self::Scalar;
    fn add_weight(self, other: Self) -> Self;
    fn subtract_weight(self, other: Self) -> Self;
    fn scale_weight(self, factor: Self::Scalar) -> Self;

    #[inline(always)]
    fn accumulate_weight(&mut self, other: Self) {
        *self = self.add_weight(other);
    }
}

macro_rules! impl_float_arithmetic {
    ($($float:ty),+) => {$(
        impl Arithmetic for $float {
            type Scalar = Self;
            const ZERO: Self = 0.0;
            const SUIT_FACTORS: &'static [[Self; 4]; 16] = &{
                let mut factors = [[0.0; 4]; 16];
                let mut entry_index = 0;
                while entry_index < 64 {
                    let (mask, suit) = (entry_index / 4, entry_index % 4);
                    factors[mask][suit] = (mask >> suit & 1) as Self;
                    entry_index += 1;
                }
                factors
            };

            #[inline(always)]
            fn convert_scalar(value: f64) -> Self {
                value as Self
            }

            #[inline(always)]
            fn add_weight(self, other: Self) -> Self {
                self + other
            }

            #[inline(always)]
            fn subtract_weight(self, other: Self) -> Self {
                self - other
            }

            #[inline(always)]
            fn scale_weight(self, factor: Self) -> Self {
                self * factor
            }
        }
    )+};
}

impl_float_arithmetic!(f32, f64);

impl<T: Arithmetic, const N: usize> Arithmetic for [T; N] {
    type Scalar = T::Scalar;
    const ZERO: Self = [T::ZERO; N];
    const SUIT_FACTORS: &'static [[T::Scalar; 4]; 16] = T::SUIT_FACTORS;

    #[inline(always)]
    fn convert_scalar(value: f64) -> T::Scalar {
        T::convert_scalar(value)
    }

    #[inline(always)]
    fn add_weight(mut self, other: Self) -> Self {
        for lane in 0..N {
            self[lane] = self[lane].add_weight(other[lane]);
        }
        self
    }

    #[inline(always)]
    fn subtract_weight(mut self, other: Self) -> Self {
        for lane in 0..N {
            self[lane] = self[lane].subtract_weight(other[lane]);
        }
        self
    }

    #[inline(always)]
    fn scale_weight(mut self, factor: T::Scalar) -> Self {
        for element in &mut self {
            *element = element.scale_weight(factor);
        }
        self
    }
}

/// Returns `compute_weight` of each suit index.
///
/// The calls are unrolled by hand, because the compiler would vectorize a loop across the suits,
/// whereas an array weight must be vectorized across its own elements.
#[inline(always)]
pub(super) fn map_suits<W>(compute_weight: impl Fn(usize) -> W) -> [W; 4] {
    [compute_weight(0), compute_weight(1), compute_weight(2), compute_weight(3)]
}

/// Returns the four `suit_weights`, with 0 for each suit that is not in `suit_mask`.
#[inline(always)]
pub(super) fn mask_suits<W: Arithmetic>(suit_weights: &[W], suit_mask: u8) -> [W; 4] {
    let factors = W::SUIT_FACTORS[usize::from(suit_mask % 16)];
    map_suits(
        #[inline(always)]
        |suit| suit_weights[suit].scale_weight(factors[suit]),
    )
}

/// Adds `addends` to `sums`, suit by suit.
#[inline(always)]
pub(super) fn add_by_suit<W: Arithmetic>(sums: &mut [W; 4], addends: &[W; 4]) {
    *sums = map_suits(
        #[inline(always)]
        |suit| sums[suit].add_weight(addends[suit]),
    );
}
