//! The names of the workspace's library packages.

/// The libraries that build without `std`.
pub const NO_STD_LIBRARIES: [&str; 4] =
    ["cardfold-cards", "cardfold-poker", "cardfold-colored", "cardfold-paperfold"];

/// All other libraries.
pub const STD_LIBRARIES: [&str; 7] = [
    "cardfold-support",
    "cardfold-table",
    "cardfold-ranges",
    "cardfold-equity",
    "cardfold-history",
    "cardfold-blackjack",
    "cardfold-plot",
];

/// Returns a Cargo `--package` argument for each of `packages`.
pub fn to_package_arguments(packages: &[&str]) -> Vec<String> {
    packages.iter().map(|package| format!("--package={package}")).collect()
}
