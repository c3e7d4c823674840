//! Workload definitions, input generators, timers and checksums that both benchmark binaries use.

pub mod checksum;
pub mod inputs;
pub mod timing;
pub mod workload;
