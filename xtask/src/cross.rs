//! Checks cross-compilation targets, and skips those whose toolchain is not installed.

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

use crate::packages::{NO_STD_LIBRARIES, to_package_arguments};

const ARM_TARGET: &str = "aarch64-unknown-linux-gnu";
const ARM_LINKER: &str = "aarch64-linux-gnu-gcc";
const WASM_TARGET: &str = "wasm32-unknown-unknown";

/// Name filters for the slowest tests, which are skipped because emulation is about 30 times
/// slower.
const SLOW_TEST_FILTERS: [&str; 3] = ["all_six", "all_seven", "generated"];

/// A Node.js script that loads the WebAssembly module in its argument and prints its checksum.
const WASM_CHECKSUM_SCRIPT: &str = "\
    WebAssembly.instantiate(require('fs').readFileSync(process.argv[1]))\
    .then(({ instance }) => BigInt.asUintN(64, instance.exports.compute_checksum()))\
    .then((checksum) => console.log(checksum.toString()))";

/// A check of one compilation target.
struct TargetCheck {
    target: &'static str,
    required_programs: &'static [&'static str],
    success_message: &'static str,
    run_check: fn(&Shell) -> Result<()>,
}

const TARGET_CHECKS: [TargetCheck; 3] = [
    TargetCheck {
        target: ARM_TARGET,
        required_programs: &[ARM_LINKER, "qemu-aarch64"],
        success_message: "the library tests pass under QEMU, with the slowest skipped",
        run_check: run_arm_tests,
    },
    TargetCheck {
        target: WASM_TARGET,
        required_programs: &["node"],
        success_message: "the checksum equals the native checksum, with and without SIMD",
        run_check: compare_wasm_checksum,
    },
    TargetCheck {
        target: WASM_TARGET,
        required_programs: &[],
        success_message: "the no_std crates build without std",
        run_check: build_without_std,
    },
];

/// Runs each check whose target and programs are installed, and prints the status of every check.
pub fn run_checks(shell: &Shell) -> Result<()> {
    let is_missing = |program: &&&str| shell.cmd(program).arg("--version").quiet().read().is_err();
    let mut report_lines = Vec::new();
    for TargetCheck { target, required_programs, success_message, run_check } in TARGET_CHECKS {
        let status = if !shell.path_exists(get_library_directory(shell, target)?) {
            "SKIPPED: the target is not installed".into()
        } else if let Some(program) = required_programs.iter().find(is_missing) {
            format!("SKIPPED: {program} is not installed")
        } else {
            run_check(shell)?;
            success_message.into()
        };
        report_lines.push(format!("{target}: {status}"));
    }
    println!("\n{}", report_lines.join("\n"));
    Ok(())
}

/// Returns the directory of the standard library for `target`. It exists if `target` is installed.
fn get_library_directory(shell: &Shell, target: &str) -> Result<String> {
    Ok(cmd!(shell, "rustc --print target-libdir --target {target}").read()?)
}

fn run_arm_tests(shell: &Shell) -> Result<()> {
    let emulator_command = "qemu-aarch64 -L /usr/aarch64-linux-gnu";
    cmd!(shell, "cargo test --target {ARM_TARGET} --workspace --exclude cardfold --exclude xtask")
        .args(["--all-features", "--tests", "--"])
        .args(SLOW_TEST_FILTERS.map(|filter| format!("--skip={filter}")))
        .env("CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER", ARM_LINKER)
        .env("CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER", emulator_command)
        .run()?;
    Ok(())
}

/// Checks that `xtask/checksum` returns the same number natively and in WebAssembly.
fn compare_wasm_checksum(shell: &Shell) -> Result<()> {
    let cargo_arguments =
        ["--manifest-path", "xtask/checksum/Cargo.toml", "--target-dir", "target", "--release"];
    let native_checksum = cmd!(shell, "cargo run {cargo_arguments...}").read()?;
    for rustflags in ["", "-C target-feature=+simd128"] {
        cmd!(shell, "cargo build {cargo_arguments...} --lib --target {WASM_TARGET}")
            .env("RUSTFLAGS", rustflags)
            .run()?;
        let module_path = format!("target/{WASM_TARGET}/release/checksum.wasm");
        let wasm_checksum = cmd!(shell, "node -e {WASM_CHECKSUM_SCRIPT} {module_path}").read()?;
        ensure!(
            wasm_checksum == native_checksum,
            "the WebAssembly checksum with RUSTFLAGS={rustflags:?} is {wasm_checksum}, but the \
             native checksum is {native_checksum}"
        );
    }
    Ok(())
}

/// Builds the `no_std` libraries against a sysroot without `std`, so that any use of `std` fails.
fn build_without_std(shell: &Shell) -> Result<()> {
    let sysroot = shell.current_dir().join("target/sysroot-without-std");
    let output_directory =
        shell.create_dir(sysroot.join(format!("lib/rustlib/{WASM_TARGET}/lib")))?;
    for library_path in shell.read_dir(get_library_directory(shell, WASM_TARGET)?)? {
        let file_name = library_path.file_name().unwrap_or_default().to_string_lossy();
        if library_path.is_file() && !file_name.starts_with("libstd-") {
            shell.copy_file(&library_path, &output_directory)?;
        }
    }
    cmd!(shell, "cargo build --target {WASM_TARGET} --no-default-features --features serde")
        .args(to_package_arguments(&NO_STD_LIBRARIES))
        .env("CARGO_ENCODED_RUSTFLAGS", format!("--sysroot={}", sysroot.display()))
        .run()?;
    Ok(())
}
