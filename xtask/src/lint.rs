//! Checks formatting and lints in every workspace and feature set.

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::packages::{NO_STD_LIBRARIES, STD_LIBRARIES, to_package_arguments};
use crate::python::VirtualEnvironment;

/// Runs rustfmt, clippy and rustdoc with warnings denied, and then the Python package's lints.
pub fn run_lints(shell: &Shell) -> Result<()> {
    cmd!(shell, "cargo fmt --all --check").run()?;
    cmd!(shell, "cargo clippy --locked --workspace --all-targets --all-features -- -D warnings")
        .run()?;
    // `xtask/bench` and `xtask/checksum` are separate workspaces.
    for (directory, features) in [("bench", "ours,peers"), ("checksum", "")] {
        let manifest_argument = &format!("--manifest-path=xtask/{directory}/Cargo.toml");
        cmd!(shell, "cargo fmt --check {manifest_argument}").run()?;
        cmd!(shell, "cargo clippy --locked {manifest_argument} --target-dir target")
            .arg(format!("--features={features}"))
            .args(["--", "-D", "warnings"])
            .run()?;
    }
    let packages = &to_package_arguments(&[&NO_STD_LIBRARIES[..], &STD_LIBRARIES].concat());
    let feature_sets: [&[&str]; 3] =
        [&["--no-default-features"], &["--no-default-features", "--features=serde"], &[]];
    for features in feature_sets {
        cmd!(shell, "cargo clippy --locked {packages...} {features...} -- -D warnings").run()?;
    }
    cmd!(shell, "cargo doc --locked --workspace --all-features --no-deps --lib")
        .env("RUSTDOCFLAGS", "-D warnings")
        .run()?;
    match VirtualEnvironment::new(shell)? {
        Some(environment) => environment.run_lints(shell)?,
        None => println!("SKIPPED: the Python package's lints require Python 3.10 or later"),
    }
    Ok(())
}
