//! The SIMD width of the kernels, and their specialization by player count.

pub(crate) const LANE_COUNT: usize = 16;

/// One hand value, or one weight, for each of 16 deals.
pub(crate) type Lanes = [i16; LANE_COUNT];

/// Calls `$function` with the smallest supported const capacity that holds `$player_count` players.
macro_rules! dispatch_capacity {
    ($player_count:expr, $function:ident::<$simd:ty>($($argument:expr),*)) => {
        match $player_count {
            2 => $function::<$simd, 2>($($argument),*),
            3 => $function::<$simd, 3>($($argument),*),
            4..=9 => $function::<$simd, 9>($($argument),*),
            _ => $function::<$simd, { $crate::spot::setup::MAX_PLAYERS }>($($argument),*),
        }
    };
}
pub(crate) use dispatch_capacity;
